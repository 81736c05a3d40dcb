import random
from functools import cache
from itertools import combinations

import pytest

from solvers import BadInput, ttr
from solvers.ttr import Route
from solvers.ttr.formats.own_maps import choose_board, write_map
from tests.solvers.ttr.tables import USA

ROUTES = (
    "Mill:Pond:2:red\nMill:Pond:2:red\nPond:Åby Inn:3:None\nÅby Inn:Mill:6:Purple\nFar:Away:1\n"
)
TICKETS = "mill:aby inn\nMill:Far:9\n"


def test_doubles_colours_and_points_are_read():
    board = ttr.parse_map(ROUTES, TICKETS)
    assert len(board.between("Mill", "Pond")) == 2
    assert [route.colour for route in board.routes] == ["red", "red", "grey", "pink", "grey"]
    assert board.tickets == (("Mill", "Åby Inn", 5), ("Far", "Mill", 9))


def test_files_as_people_save_them(tmp_path, as_saved):
    for name, text in (("routes.txt", ROUTES), ("tickets.txt", TICKETS)):
        (tmp_path / name).write_bytes(as_saved(text))
    board = choose_board(tmp_path / "routes.txt", tmp_path / "tickets.txt")
    assert board == ttr.parse_map(ROUTES, TICKETS, "routes")


def test_the_usa_written_as_an_own_map_is_the_same_board():
    board = ttr.parse_map(*write_map(USA))
    assert (board.routes, board.tickets, board.city("St. Louis")) == (
        USA.routes,
        USA.tickets,
        "Saint Louis",
    )


@pytest.mark.parametrize(
    ("routes", "tickets", "cause"),
    [
        ("A:B:1\n\nA:C", "A:B", "routes: line 3: .* is not a route"),
        ("A:B:0", "A:B", "line 1: the length must be a whole number from 1 to 9"),
        ("A:B:2:mauve", "A:B", 'line 1: unknown colour "mauve"'),
        ("A:a:2", "A:B", "line 1: both ends are A"),
        ("A:B:2\nA:B:3", "A:B", "line 2: .* already has a grey track"),
        ("Mill:B:2", "B:Mil", 'tickets: line 1: unknown city "Mil"; did you mean "Mill"'),
        ("A:B:2\nC:D:1", "A:D", "line 1: no routes join A and D"),
        ("A:B:2", "A:B\nB:A:4", "line 2: .* listed twice"),
        ("A:B:2", "", "it holds no tickets"),
        ("".join(f"A{n}:B{n}:1\n" for n in range(61)), "A0:B0", "line 61: .* 120 cities"),
    ],
)
def test_a_bad_line_gets_its_number_and_cause(routes, tickets, cause):
    with pytest.raises(BadInput, match=cause):
        ttr.parse_map(routes, tickets)


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize(
    "texts", [(ROUTES, TICKETS), ("A:B:1", "A:B"), ("A:B:9:red\nB:C:9", "A:C")]
)
def test_small_maps_play_to_an_end(texts, players):
    state = ttr.new_game(players, 1, ttr.parse_map(*texts))
    while not state.over:
        view = ttr.read_position(ttr.write_position(state.view()))
        move = ttr.choose_move(view, ["hard", "easy"][state.seat % 2])
        state = state.play(ttr.read_move(ttr.write_move(move), state.view()))
        assert state.turn < 400
    assert state.outcome().winners


@pytest.mark.parametrize("seed", range(12))
def test_the_longest_path_through_a_dense_network_matches_brute_force(seed):
    chance = random.Random(seed)
    pairs = chance.sample(list(combinations("ABCDEFG", 2)), 14) + [("A", "X")] * (seed % 2)
    routes = [Route(a, b, "grey", chance.randint(1, 4), n) for n, (a, b) in enumerate(pairs)]

    @cache
    def onward(city, used):
        steps = [r for r in routes if city in r.cities and r not in used]
        return max(
            (r.length + onward(r.a if r.b == city else r.b, used | {r}) for r in steps), default=0
        )

    line = ttr.longest_path(routes)
    assert line.trains == max(onward(city, frozenset()) for city in "ABCDEFGX")
    assert len(set(line.routes)) == len(line.routes)
    assert all({*r.cities} == {*line.cities[i : i + 2]} for i, r in enumerate(line.routes))


def test_the_densest_network_is_scored():
    routes = [Route(a, b, "grey", 1, n) for n, (a, b) in enumerate(combinations("ABCDEFGHIJ", 2))]
    assert ttr.longest_path(routes).trains == 45 - 4  # eight of the ten odd cities lose a route


def test_a_long_ladder_is_scored():
    rails = [(f"{side}{n:02}", f"{side}{n + 1:02}") for side in "AB" for n in range(14)]
    pairs = rails + [(f"A{n:02}", f"B{n:02}") for n in range(15)]
    routes = [Route(a, b, "grey", 1, n) for n, (a, b) in enumerate(pairs)]
    assert ttr.longest_path(routes).trains == 43 - 12  # 24 of the 26 odd cities lose a route
