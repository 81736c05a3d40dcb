import random
from dataclasses import replace
from itertools import combinations

import networkx as nx
import pytest

from game.ttr.geometry import geometry
from solvers import Limit
from solvers.jobs import finish
from solvers.ttr import Status, advise
from solvers.ttr.planner.paths import report_tickets
from solvers.ttr.planner.plan import cards_needed, make_plan, planning
from solvers.ttr.planner.steiner import Distances, steiner_forest
from solvers.ttr.planner.watch import ALGORITHMS, watch
from tests.solvers.ttr.tables import USA, L, chain, random_game, route, table


def joins_all(edges, pairs):
    sets = nx.utils.UnionFind()
    for a, b, *_ in edges:
        sets.union(a, b)
    return all(sets[a] == sets[b] for a, b in pairs)


@pytest.mark.parametrize("seed", range(40))
def test_the_steiner_forest_matches_trying_every_set_of_edges(seed):
    chance = random.Random(seed)
    links = [(a, b, chance.randint(1, 6)) for a, b in nx.gnm_random_graph(8, 11, seed).edges]
    pairs = [tuple(chance.sample(range(8), 2)) for _ in range(chance.randint(2, 4))]
    possible = [pair for pair in pairs if joins_all(links, [pair])]
    subsets = (s for size in range(8) for s in combinations(links, size))
    cheapest_first = sorted((sum(link[2] for link in s), s) for s in subsets)
    least = next(cost for cost, s in cheapest_first if joins_all(s, possible))
    forest = steiner_forest(Distances(8, links), pairs)
    assert (forest.cost, forest.exact) == (least, True)
    assert joins_all([links[index] for index in forest.links], possible)


def todays_board(state):
    """Seat 0's graph, worked out afresh from the rules."""
    graph, mine = nx.Graph(), state.players[0].routes
    graph.add_nodes_from(USA.cities)
    taken = [r for player in state.players for r in player.routes]
    for r in USA.routes:
        closed = len(state.players) < 4 and any(t.cities == r.cities for t in taken)
        if r not in taken and not closed:
            graph.add_edge(*r.cities, trains=r.length, routes=1)
    graph.add_edges_from((r.cities for r in mine), trains=0, routes=0)
    return graph


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_ticket_reports_and_watched_searches_match_networkx(players):
    for state in list(random_game(players, players))[40::45]:
        view, graph = state.view(0), todays_board(state)
        for report in report_tickets(view, USA.tickets):
            a, b = report.ticket.cities
            costs = [watch(view, a, b, how, geometry(USA).places).cost for how in ALGORITHMS]
            if not nx.has_path(graph, a, b):
                assert (report.status, report.trains_needed) == (Status.IMPOSSIBLE, None)
                assert costs == [None] * 4
                continue
            trains = nx.shortest_path_length(graph, a, b, "trains")
            assert report.trains_needed == costs[2] == costs[3] == trains <= min(costs)
            assert report.routes_needed == nx.shortest_path_length(graph, a, b, "routes")
            assert report.status == (
                "done" if not trains else "open" if trains <= view.trains else "impossible"
            )


def test_the_plan_shares_routes_between_tickets():
    tickets = (USA.ticket("Los Angeles", "New York"), USA.ticket("Los Angeles", "Chicago"))
    advice = advise(table({"tickets": tickets}).view(), Limit(playouts=0))
    assert [report.trains_needed for report in advice.tickets] == [20, 15]
    assert (advice.plan.trains, advice.plan.exact) == (20, True)  # through Chicago


@pytest.mark.parametrize(("count", "exact"), [(6, True), (20, False)])
def test_a_plan_joins_its_tickets_and_says_whether_it_is_exact(count, exact):
    tickets = random.Random(1).sample(USA.tickets, count)
    plan = make_plan(table({"tickets": tuple(tickets)}).view())
    assert plan.exact is exact
    assert joins_all(plan.routes, [ticket.cities for ticket in tickets])


def test_a_threat_is_what_replanning_without_the_route_would_cost():
    state = table({"tickets": (USA.ticket("Denver", "El Paso"), USA.ticket("Boston", "Miami"))})
    plan = make_plan(state.view())
    assert plan.threats
    extra = {threat.route: threat.extra_trains for threat in plan.threats}
    for lost in plan.routes:
        rival = replace(state.players[1], routes=(lost,))
        replanned = make_plan(replace(state, players=(state.players[0], rival)).view())
        assert replanned.trains - plan.trains == extra.get(lost, 0)


def test_the_last_way_into_a_city_is_the_worst_threat():
    ticket = USA.ticket("Boston", "Miami")
    state = table({"tickets": (ticket,)}, {"routes": chain("Atlanta", "Miami", "New Orleans")})
    worst = make_plan(state.view()).threats[0]
    assert (worst.route, worst.tickets_lost) == (route("Charleston", "Miami"), (ticket,))


@pytest.mark.parametrize("seed", range(3))
def test_out_of_time_the_plan_and_its_threats_are_estimates_that_can_be_built(seed):
    tickets = (*random.Random(seed).sample(USA.tickets[:16], 5), USA.ticket("Los Angeles", "Miami"))
    view = table({"tickets": tickets}, {"routes": chain("Atlanta", "Miami", "New Orleans")}).view()
    best, hurried = make_plan(view), finish(planning(view, deadline=0))
    assert best.exact and not any(each.exact for each in (hurried, *hurried.threats))
    assert joins_all(hurried.routes, [ticket.cities for ticket in tickets])
    assert hurried.threats[0].tickets_lost == best.threats[0].tickets_lost != ()
    costs = {threat.route: best.trains + threat.extra_trains for threat in best.threats}
    for threat in hurried.threats[1:]:
        assert hurried.trains + threat.extra_trains >= costs.get(threat.route, best.trains)


def test_seconds_cover_the_plan():
    view = table({"tickets": USA.tickets[:8]}).view()
    assert not advise(view, Limit(seconds=1e-6)).plan.exact


def test_cards_needed_give_grey_routes_the_sets_left_over():
    routes = chain("Helena", "Denver", "Santa Fe", "Phoenix")  # 4 green, 2 grey, 3 grey
    assert cards_needed(routes, {"green": 1, "red": 3, "blue": 1, L: 1}) == {"green": 3, "grey": 1}
