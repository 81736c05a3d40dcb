"""USA 1910's three games and Nordic Countries, against the published counts and rules."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, combinations_with_replacement

import networkx as nx
import pytest

from solvers import BadInput, Limit, ttr
from solvers.ttr import Claim, Phase, TakeCard, load_board
from solvers.ttr.rules.cards import COLOURS
from solvers.ttr.rules.piles import Piles
from solvers.ttr.rules.scoring import holding
from tests.solvers.ttr.tables import L, chain, table

NORDIC, MEGA = load_board("nordic"), load_board("usa-mega")
USA_TRACKS = 36, 78, 100, 309, 93, 0, 0, 0


@pytest.mark.parametrize(
    ("name", "checksums"),
    [
        ("usa-1910", (*USA_TRACKS, 35, 391, 1)),
        ("usa-mega", (*USA_TRACKS, 69, 754, 2)),
        ("usa-big-cities", (*USA_TRACKS, 35, 389, 2)),
        ("nordic", (39, 67, 81, 207, 37, 10, 24, 30, 46, 460, 0)),
    ],
)
def test_the_checksums(name, checksums):
    board, graph = load_board(name), nx.MultiGraph()
    routes, tickets = board.routes, board.tickets
    graph.add_weighted_edges_from((r.a, r.b, r.length) for r in routes)
    assert checksums == (
        len(board.cities),
        len({r.cities for r in routes}),
        len(routes),
        sum(r.length for r in routes),
        sum(r.length for r in routes if r.colour == "grey"),
        sum(r.tunnel for r in routes),
        sum(r.ferry > 0 for r in routes),
        sum(r.ferry for r in routes),
        len(tickets),
        sum(t.points for t in tickets),
        sum(t.points - nx.dijkstra_path_length(graph, t.a, t.b) for t in tickets),
    )


@pytest.mark.parametrize(
    ("name", "dealt", "kept", "drawn", "trains", "returned"),
    [
        ("usa-1910", 3, 2, 3, 45, 2),
        ("usa-mega", 5, 3, 4, 45, 4),
        ("usa-big-cities", 4, 2, 4, 45, 4),
        ("nordic", 5, 2, 3, 40, 0),
    ],
)
def test_the_deal(name, dealt, kept, drawn, trains, returned):
    state = ttr.new_game(2, 5, name)
    view = state.view()
    assert (len(view.offered), view.keep_at_least, view.trains) == (dealt, kept, trains)
    for _ in range(2):
        state = state.play(ttr.Keep(state.view().offered[:kept]))
    assert state.view().ticket_deck == view.ticket_deck + returned
    view = state.play(ttr.DrawTickets()).view()
    assert (len(view.offered), view.keep_at_least) == (drawn, 1)


def test_nordic_is_for_three_at_most():
    with pytest.raises(BadInput, match="2 to 3 players, not 4"):
        ttr.new_game(4, 0, "nordic")
    with pytest.raises(BadInput, match="the game is for 2 to 3"):
        ttr.read_position({"map": "nordic", "tickets": [], "players": [{"routes": []}] * 4})


@pytest.mark.parametrize(("seats", "is_open"), [(2, False), (3, True)])
def test_unlike_halves_are_still_a_double(seats, is_open):
    tunnel, ferry = NORDIC.between("Kristiansand", "Stavanger")
    view = table({}, {"routes": (tunnel,)}, seats=seats, board=NORDIC).view()
    assert (ferry in view.open_routes) == is_open


def test_a_nordic_locomotive_is_one_card_and_resets_nothing():
    piles = replace(Piles.new(0, may_reset=False), deck=(L,) * 9, face_up=(L, L, "red", L, L))
    state = table(board=NORDIC, piles=piles).play(TakeCard(L))
    assert state.phase is Phase.SECOND_CARD
    state = state.play(TakeCard(L))
    assert (state.players[0].hand, state.seat, state.piles.resets) == ({L: 2}, 1, 0)
    assert any(ttr.new_game(2, seed, NORDIC).piles.face_up.count(L) > 2 for seed in range(150))


def pays(route, cards):
    """Return whether the cards pay for a Nordic route, by filling its spaces one at a time."""

    def fills(spaces, left, colour):
        if not spaces:
            return not left
        wild = route.tunnel or route.ferry
        singles = [(L,)] if wild else []
        if spaces > route.ferry:
            singles.append((colour,))
        size = 0  # how many cards of any kind may fill one space
        if route.ferry:
            size = 3
        elif route.length == 9:
            size = 4
        sets = set(combinations(sorted(left.elements()), size)) if size else ()
        ways = (Counter(way) for way in (*singles, *sets))
        room = left.total() - spaces
        return any(
            way <= left and way.total() - 1 <= room and fills(spaces - 1, left - way, colour)
            for way in ways
        )

    colours = set(cards) - {L} | {"red"} if route.colour == "grey" else [route.colour]
    return any(fills(route.length, Counter(cards), colour) for colour in colours)


@pytest.mark.parametrize(
    "ends",
    [("Oslo", "Göteborg"), ("Oslo", "Lillehammer"), ("Oslo", "Ålborg"), ("Göteborg", "Ålborg")],
)
def test_every_set_of_cards_pays_exactly_when_the_rules_say_so(ends):
    (route,) = NORDIC.between(*ends)
    kinds = [L, "black", "red" if route.colour == "grey" else route.colour]
    view = table({"hand": dict.fromkeys(kinds, 10)}, board=NORDIC).view()
    for size in range(11):
        for cards in combinations_with_replacement(kinds, size):
            assert (view.objection(Claim(route, Counter(cards))) is None) == pays(route, cards)


def test_the_long_route_takes_any_four_cards_for_one():
    (route,) = NORDIC.between("Murmansk", "Lieksa")
    view = table({"hand": {"blue": 8, "red": 5, "pink": 2, L: 1}}, board=NORDIC).view()
    assert view.objection(Claim(route, {"blue": 7, "red": 5, "pink": 2, L: 1})) is None
    assert view.objection(Claim(route, {"blue": 8, L: 1})) is not None
    assert "do not hold" in view.objection(Claim(route, {"blue": 9}))
    assert route.points == 27


def test_a_way_to_pay_is_listed_whenever_one_exists():
    chance = random.Random(1)
    for route in chance.choices([r for r in NORDIC.routes if r.length < 4], k=120):
        cards = chance.choices([L, *COLOURS], k=chance.randrange(7))
        view = table({"hand": Counter(cards)}, board=NORDIC).view()
        subsets = {part for size in range(7) for part in combinations(sorted(cards), size)}
        assert bool(view.payments(route)) == any(pays(route, part) for part in subsets)
        assert not any(view.objection(Claim(route, pay)) for pay in view.payments(route))


@pytest.mark.parametrize(
    ("board", "ends", "hand", "words"),
    [
        ("europe", ("London", "Amsterdam"), {"red": 3, L: 1}, "you lack 1 locomotive"),
        ("europe", ("Palermo", "Smyrna"), {"red": 3}, "you lack 2 locomotives and 1 red card"),
        ("nordic", ("Oslo", "Ålborg"), {"white": 2, "red": 2}, "lack 1 locomotive, and too few"),
        ("nordic", ("Oslo", "Göteborg"), {"orange": 1, L: 1}, "only on tunnels and ferries"),
    ],
)
def test_a_route_that_cannot_be_paid_says_what_is_missing(board, ends, hand, words):
    view = table({"hand": hand}, board=load_board(board)).view()
    assert words in view.obstacle(view.board.between(*ends)[0])


def test_everyone_tied_gets_the_globetrotter_and_the_longer_path_breaks_the_tie():
    def held(board, *cities):
        ticket = ttr.Ticket(*sorted(cities[:2]), 5)
        return holding(board, chain(*cities), [ticket], [])

    lines = ("Denver", "Omaha"), ("Boston", "Montreal", "Toronto"), ("Houston", "El Paso")
    mega = ttr.write_outcome(ttr.score([held(MEGA, *cities) for cities in lines]))
    assert [(p["bonus"], p["globetrotter"]) for p in mega["players"]] == [(15, 15)] * 2 + [(25, 15)]
    board = load_board("usa-1910")
    four, five = (
        held(board, "Denver", "Omaha"),
        held(board, "Chicago", "Duluth", "Omaha", "Kansas City"),
    )
    assert (four.routes[0].points, sum(r.points for r in five.routes)) == (7, 7)
    longest = holding(board, chain("Houston", "El Paso", "Phoenix"), [], [])
    assert ttr.score([four, five, longest]).winners == (1,)


def test_the_hint_names_the_globetrotter_when_a_ticket_wins_it():
    mine = {
        "routes": chain("Denver", "Santa Fe"),
        "tickets": (MEGA.ticket("Denver", "El Paso"),),
        "hand": {"red": 2},
    }
    state = table(mine, {"tickets": MEGA.tickets[:1]}, board=MEGA, ticket_deck=(), turns_left=1)
    first = ttr.advise(state.view(), Limit(playouts=50)).moves[0]
    assert "1 completed ticket for the Globetrotter bonus of 15" in first.why
