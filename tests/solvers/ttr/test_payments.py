"""Which cards pay for a route, and which tickets a station can still complete."""

from dataclasses import replace
from itertools import combinations, product

import networkx as nx
import pytest

from solvers import Limit, ttr
from solvers.ttr import BuildStation, Claim, Status
from solvers.ttr.advice.payments import advise_payment
from solvers.ttr.planner.paths import report_tickets
from tests.solvers.ttr.tables import EUROPE, L, random_game, route, stored_position, table


@pytest.mark.parametrize("playouts", [0, 400])
def test_a_grey_route_is_not_paid_with_the_cards_that_the_plan_needs(playouts):
    hints = ttr.advise(stored_position("payment"), Limit(playouts=playouts)).moves
    claims = [hint.move for hint in hints if isinstance(hint.move, Claim)]
    (claim,) = (each for each in claims if each.route.cities == route("Duluth", "Omaha").cities)
    assert claim.pay == {"yellow": 2}
    assert len({claim.route for claim in claims}) == len(claims)


def test_payments_are_ordered_by_what_they_leave_and_the_spare_cards_are_counted():
    view = table({"hand": {"blue": 3, "pink": 5, "yellow": 2, L: 1}}).view()
    ways = view.payments(route("Duluth", "Omaha"))
    others = [route("Chicago", "Omaha"), route("Denver", "Omaha")]  # 4 blue and 4 pink
    advice = advise_payment(view, ways, others)
    assert advice.ways[0] == advice.advised == {"yellow": 2}
    assert advice.spare == {"blue": 0, "pink": 1, "yellow": 2}
    assert advise_payment(view, ways, []).advised is None  # three colours are as good
    hinted = advise_payment(view, ways, others, {"pink": 2})
    assert (hinted.ways[0], hinted.advised, len(hinted.ways)) == ({"pink": 2},) * 2 + (len(ways),)


def test_a_ticket_that_one_station_completes_is_open_and_the_station_is_weighed():
    advice = ttr.advise(stored_position("station"), Limit(playouts=0))
    report = ttr.write_advice(advice)["tickets"][0]
    assert (report["status"], report["stations_needed"], report["trains_needed"]) == ("open", 1, 0)
    stations = [hint for hint in advice.moves if isinstance(hint.move, BuildStation)]
    assert any("completes Erzurum – Kobenhavn" in hint.why for hint in stations)


def fewest_stations(view, ticket):
    """Try every city for up to one new station, and every route for each station to lend."""
    free = [city for city in view.board.cities if city not in view.station_owners]
    theirs = [each for each, seat in view.owners.items() if seat != view.seat]
    graph = nx.MultiGraph()
    graph.add_nodes_from(view.board.cities)
    graph.add_weighted_edges_from((*each[:2], 0) for each in view.routes)
    graph.add_weighted_edges_from((*each[:2], each.length) for each in view.open_routes)
    for count in range(min(1, view.stations_left) + 1):
        for cities in combinations(free, count):
            cities = (*view.players[view.seat].stations, *cities)
            choices = [[each for each in theirs if city in each.cities] for city in cities]
            for lent in product(*filter(None, choices)):
                keys = [(*each[:2], graph.add_edge(*each[:2], weight=0)) for each in lent]
                near = nx.single_source_dijkstra_path_length(graph, ticket.a, view.trains)
                graph.remove_edges_from(keys)
                if ticket.b in near:
                    return count
    return None


def test_the_stations_that_a_ticket_needs_agree_with_a_brute_force():
    state = list(random_game(4, 2, EUROPE))[-25]
    seen = set()
    for seat in range(4):
        view = state.view(seat)
        own = replace(view.players[seat], stations=view.players[seat].stations[: seat % 2])
        view = replace(view, players=(*view.players[:seat], own, *view.players[seat + 1 :]))
        for report in report_tickets(view, EUROPE.tickets[seat::5]):
            needs = None if report.status is Status.IMPOSSIBLE else report.stations_needed
            assert fewest_stations(view, report.ticket) == (needs if needs in (0, 1) else None)
            seen.add(needs)
    assert {0, 1} < seen
