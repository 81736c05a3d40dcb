import json
import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

import networkx as nx
import pytest

from solvers import BadInput, IllegalMove, Limit, ttr
from solvers.ttr import BuildStation, Claim, Holding, Keep, PayTunnel, Phase, Status, Withdraw
from tests.solvers.ttr.tables import EUROPE, L, random_game, table


def route(a, b):
    return EUROPE.between(a, b)[0]


def chain(*cities):
    return tuple(route(a, b) for a, b in pairwise(cities))


def europe(*players, **rest):
    return table(*players, board=EUROPE, ticket_deck=EUROPE.tickets[:3], **rest)


def test_the_board_has_the_published_totals():
    graph = nx.Graph((r.a, r.b, {"weight": r.length}) for r in EUROPE.routes)
    assert (len(graph), graph.size(), len(EUROPE.routes)) == (47, 90, 101)
    assert nx.minimum_spanning_tree(graph).size("weight") == 108
    assert (sum(t.points for t in EUROPE.tickets), len(EUROPE.long_tickets)) == (444, 6)
    assert route("Petrograd", "Stockholm").points == 21
    assert [EUROPE.city(name) for name in ("København", "MÜNCHEN", "Vienna")] == [
        "Kobenhavn",
        "Munchen",
        "Wien",
    ]


def test_each_is_dealt_one_long_ticket_and_opening_discards_leave_the_game():
    state = ttr.new_game(3, 4, EUROPE)
    for _ in range(3):
        offered = state.view().offered
        assert [t in EUROPE.long_tickets for t in offered] == [True, False, False, False]
        state = state.play(Keep(offered[1:3]))
    assert len(state.ticket_deck) == 40 - 9
    state = state.play(ttr.DrawTickets())
    assert len(state.play(Keep(state.view().offered[:1])).ticket_deck) == 30


def test_a_ferry_needs_its_locomotives():
    ferry = route("Palermo", "Smyrna")
    view = europe({"hand": {"red": 6, L: 1}}).view()
    assert "2 locomotives and 4 cards of one colour" in view.objection(Claim(ferry, {"red": 6}))
    view = europe({"hand": {"red": 6, L: 3}}).view()
    assert view.payments(ferry) == [{"red": 4, L: 2}, {"red": 3, L: 3}]


@pytest.mark.parametrize(
    ("pay", "turned", "extra"),
    [
        ({"blue": 2}, ["red", "red", "green"], 0),
        ({"blue": 2}, ["blue", L, "green"], 2),
        ({"blue": 1, L: 1}, ["blue", "blue", "blue"], 3),
        ({L: 2}, ["blue", "blue", L], 1),
        ({"blue": 2}, ["blue"], 1),
        ({"blue": 2}, [], 0),
    ],
)
def test_a_tunnel_costs_a_card_for_each_match(pay, turned, extra):
    tunnel, hand = route("Munchen", "Venezia"), {"blue": 5, L: 3}
    state = europe({"hand": hand}, deck=turned).play(Claim(tunnel, pay))
    if extra:
        assert (state.phase, state.seat, state.view().tunnel.extra) == (Phase.TUNNEL, 0, extra)
        withdrawn = state.play(Withdraw())
        assert (withdrawn.seat, withdrawn.players[0].hand, withdrawn.players[0].routes) == (
            1,
            hand,
            (),
        )
        if pay == {L: 2}:
            with pytest.raises(IllegalMove, match="1 locomotive more"):
                state.play(PayTunnel({"blue": 1}))
        state = state.play(state.view().legal_moves()[0])
    assert (state.seat, state.players[0].routes) == (1, (tunnel,))
    assert sum(state.players[0].hand.values()) == 8 - 2 - extra


def test_stations_cost_one_two_three_and_a_city_takes_one():
    state = europe({"hand": {"red": 7}}, {"hand": {"blue": 9}})
    for price, (mine, theirs) in enumerate(
        [("Wien", "Roma"), ("Riga", "Kyiv"), ("Paris", "Sofia")], 1
    ):
        assert state.view().objection(BuildStation(mine, {"red": price + 1}))
        state = state.play(BuildStation(mine, {"red": price}))
        assert "already" in state.view().objection(BuildStation(mine, {"blue": price}))
        state = state.play(BuildStation(theirs, {"blue": price}))
    assert "no station left" in state.view().objection(BuildStation("Cadiz", {"red": 1}))


def test_a_station_lends_the_one_best_route_and_not_for_the_longest_path():
    tickets = EUROPE.ticket("Paris", "Wien"), EUROPE.ticket("Paris", "Zagrab")
    mine = Holding(
        chain("Paris", "Zurich", "Munchen") + chain("Venezia", "Zagrab"), tickets, ["Munchen"], 2
    )
    theirs = Holding(chain("Wien", "Munchen", "Venezia"), (), (), 3)
    first, second = ttr.score([mine, theirs]).scores
    assert (first.ticket_points, first.borrowed) == (8 - 7, chain("Munchen", "Wien"))
    assert (first.longest_path.trains, first.station_points, second.station_points) == (5, 8, 12)


def test_a_tie_goes_to_fewer_stations_before_the_longest_path():
    long = Holding(chain("Cadiz", "Madrid"), (), ["Riga"], 2)  # 4 + 10 + 8
    short = chain("Roma", "Venezia") + chain("Kyiv", "Wilno") + chain("Rostov", "Sochi")
    thrifty = Holding(short + chain("Brest", "Dieppe") + chain("Berlin", "Essen"), (), (), 3)
    outcome = ttr.score([long, thrifty])
    assert ([s.total for s in outcome.scores], outcome.winners) == ([22, 22], (1,))


@pytest.mark.parametrize("players", [2, 5])
def test_random_games_keep_their_cards_survive_json_and_score_as_brute_force_does(players):
    states = list(random_game(players, players, EUROPE))
    assert any(state.phase is Phase.TUNNEL for state in states)
    for state in states:
        piles, view = state.piles, state.view()
        cards = sum(
            (Counter(p.hand) for p in state.players),
            Counter(piles.deck + piles.face_up + piles.discards),
        )
        assert cards.total() == 110
        if view.tunnel:
            written = json.loads(json.dumps(ttr.write_position(view)))
            assert ttr.write_position(ttr.read_position(written)) == written
            for move in view.legal_moves():
                assert ttr.read_move(ttr.write_move(move), view) == move
    end, chance = states[-1], random.Random(players)
    cities = iter(chance.sample(EUROPE.cities, 15))
    end = replace(
        end,
        players=tuple(
            replace(p, stations=(next(cities), next(cities), next(cities)), tickets=EUROPE.tickets)
            for p in end.players
        ),
    )
    for player, score in zip(end.players, end.outcome().scores, strict=True):
        foreign = [r.cities for p in end.players if p is not player for r in p.routes]
        choices = [[(city, city), *(r for r in foreign if city in r)] for city in player.stations]

        def points(lent, player=player):
            graph = nx.Graph([*(r.cities for r in player.routes), *lent])
            graph.add_nodes_from(EUROPE.cities)
            return sum(
                t.points * (1 if nx.has_path(graph, t.a, t.b) else -1) for t in player.tickets
            )

        assert score.ticket_points == max(map(points, product(*choices)))


def test_the_planner_builds_a_station_for_a_ticket_that_is_cut_off():
    me = {
        "routes": chain("Paris", "Dieppe", "London"),
        "hand": {"red": 1},
        "tickets": (EUROPE.ticket("Edinburgh", "Paris"),),
    }
    state = europe(me, {"routes": chain("Edinburgh", "London")}, turns_left=2)
    advice = ttr.advise(state.view(), Limit(playouts=0))
    assert (advice.tickets[0].status, advice.tickets[0].stations_needed) == (Status.OPEN, 1)
    assert "lends you Edinburgh – London" in advice.moves[0].why
    after = state.play(advice.moves[0].move)
    assert ttr.advise(after.view(0), Limit(playouts=0)).tickets[0].status is Status.DONE


def test_bots_play_a_whole_game():
    state, levels = ttr.new_game(2, 2, EUROPE), ["easy", "hard"]
    while not state.over:
        state = state.play(ttr.choose_move(state.view(), levels[state.seat]))
    assert state.turns_left == 0
    assert all(score.completed for score in state.outcome().scores)


@pytest.mark.parametrize(
    ("name", "stations", "cause"),
    [("usa", ["Denver"], "this map has none"), ("europe", ["Wien", "Vienna"], "two stations")],
)
def test_impossible_stations_are_refused(name, stations, cause):
    with pytest.raises(BadInput, match=cause):
        ttr.read_table(
            {"map": name, "players": [{"routes": [], "tickets": [], "stations": stations}]}
        )
