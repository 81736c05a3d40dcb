import math
from itertools import combinations

import pytest

from game.ttr.geometry import geometry
from solvers import BadInput, ttr
from solvers.notes import collecting
from solvers.ttr.formats.own_maps import choose_board, parse_map, write_map
from solvers.ttr.formats.positions import read_board, write_board
from solvers.ttr.planner.plan import make_plan
from solvers.ttr.rules.board import MAPS
from tests.solvers.ttr.tables import EUROPE, USA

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
        ("A:A:2", "A:B", "line 1: both ends are A"),
        ("St Ives:St. Ives:2", "St Ives:st-ives", 'could be "St Ives" or "St. Ives"'),
        ("पटना:B:2", "पाटन:B", "unknown city"),
        ("C1_11:B:2", "C11_1:B", "unknown city"),
        ("from,to,length\nA,B,2,5", "A:B", "line 2: it has more cells than the header"),
        ("from,to,length,trains\nA,B,2,3", "A:B", 'line 1: .*"length" and "trains"'),
        ('from,to,length\n"A,B,2', "A:B", "line 2: broken CSV"),
        ("from,to,length,x1,y1\nA,B,2,0,0", "A:B", "B has no x"),
        ("a,b,length,x1\nA,B,2,0\nA,C,2,1", "A:B", "line 3: the x of A is 1 here, but 0 above"),
        ("a,b,length,lat a\nA,B,2,nan", "A:B", "line 2: the latitude must be a number"),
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


@pytest.mark.parametrize(
    "twins",
    [("पटना", "पाटन"), ("Ås", "As"), ("A-1", "A1"), ("Mill", "mill"), ("Saint Paul", "St Paul")],
)
def test_names_that_differ_are_different_cities(twins):
    near, far = twins
    board = ttr.parse_map(f"Hub:{far}:6\nInn:{near}:2\nInn:Hub:5", f"inn:{far}\ninn:{near}")
    view = ttr.read_position({"tickets": [["INN", far]], "players": [{"routes": []}] * 2}, board)
    assert (len(board.cities), make_plan(view).trains) == (4, 11)


def test_joiners_notes_and_counts_with_a_point_are_read():
    port = "قلب\u200cگل"
    board = ttr.parse_map(f"#note\n#by: me\n#1:{port}:3.0\nB:{port}:1", f"#B:{port}\n#1:B:4.0")
    assert (board.cities, board.tickets) == (("#1", "B", port), (("#1", "B", 4),))
    assert board.city("قلب گل") == port
    assert read_board(write_board(board)) == board


@pytest.mark.parametrize("mark", ",;\t")
def test_a_sheet_is_the_same_map(tmp_path, as_saved, mark):
    rows = [line.split(":") for line in ROUTES.splitlines()]
    routes = "".join(f'{"".join(colour)},"{b}",new,{n}.0,{a}\n' for a, b, n, *colour in rows)
    sheets = (
        f"My isle,,,,\n,,,,\nColor,To,Notes,Length (trains),From\n{routes},,,,\n",
        "City 1,City 2,Points\nmill,aby inn,5\nMill,Far,9\n",
    )
    for name, text in zip(("isle.csv", "tickets.csv"), sheets, strict=True):
        (tmp_path / name).write_bytes(as_saved(text.replace(",", mark)))
    board = choose_board(tmp_path / "isle.csv", tmp_path / "tickets.csv")
    assert board == ttr.parse_map(ROUTES, TICKETS, "isle")


def test_a_sheet_keeps_its_tunnels_and_ferries():
    board = choose_board(MAPS / "europe/routes.csv", MAPS / "europe/tickets.csv")
    assert read_board(write_board(board)).routes == EUROPE.routes


def test_coordinates_place_the_cities_and_are_saved(tmp_path):
    files = {
        "routes": "from;to;length\nDenver;Omaha;2\nOmaha;Miami;3\nMiami;Boston;1",
        "tickets": "Denver:Miami",
        "cities": "Name;Lat;Lon\ndenver;-17,5;-179\nOmaha;-17,5;179\nMiami;-20;179\nBoston;-20;179",
    }
    for name, text in files.items():
        (tmp_path / f"isle_{name}.csv").write_text(text)
    board = choose_board(tmp_path / "isle_routes.csv", tmp_path / "isle_tickets.csv")
    assert read_board(write_board(board)) == board
    at = geometry(board).places
    assert at["Denver"][0] > at["Omaha"][0] and at["Miami"][1] > at["Omaha"][1]
    assert at["Denver"][1] == pytest.approx(at["Omaha"][1], abs=15)
    assert min(math.dist(a, b) for a, b in combinations(at.values(), 2)) > 45


def read_noting(routes, tickets):
    with collecting() as notes:
        return parse_map(routes, tickets), "; ".join(notes)


@pytest.mark.parametrize("colour", ["Track colour", "Farbe"])
@pytest.mark.parametrize("points", ["pts", "Ticket value", "Reward", "distance"])
def test_a_column_is_found_by_a_word_of_its_heading_or_by_its_cells(colour, points):
    routes = f"id,from,to,length,{colour},remark\n7,Mill,Pond,2,red,old\n8,Pond,Inn,3,blue,\n"
    board, said = read_noting(routes, f"No.,from,to,{points}\n1,Mill,Inn,20\n")
    assert [route.colour for route in board.routes] == ["red", "blue"]
    assert board.tickets[0].points == 20
    assert f'"{colour}" is taken as the colour' in said
    assert '"remark" is left out' in said


def test_two_columns_that_could_be_the_points_are_refused():
    with pytest.raises(BadInput, match='"Reward" and "Penalty" could each be the points'):
        parse_map("Mill:Inn:2", "from,to,Reward,Penalty\nMill,Inn,20,5\n")


def test_a_ticket_without_points_is_mentioned_but_a_blank_cell_is_refused():
    with pytest.raises(BadInput, match="line 3: the points are blank"):
        parse_map("A:B:2\nB:C:1", "from,to,points\nA,B,9\nA,C,")
    assert "1 ticket without points" in read_noting("A:B:2\nB:C:1", "A:B:9\nA:C")[1]


def test_colours_may_be_letters_where_those_are_clear():
    board = parse_map("A:B:2:X\nB:C:3:K\nC:D:1:B\nD:E:1:G", "A:C")
    assert [route.colour for route in board.routes] == ["grey", "black", "blue", "green"]
    with pytest.raises(BadInput, match="B may be blue or black"):
        parse_map("A:B:2:R\nB:C:3:B", "A:C")


def test_a_column_with_no_heading_is_read_and_a_mistake_in_one_is_refused():
    board = parse_map("from,to,length,\nA,B,2,red\nB,C,3,blue", "Von;Nach;\nA;C;20")
    assert (board.routes[0].colour, board.tickets[0].points) == ("red", 20)
    with pytest.raises(BadInput, match="line 3: the points"):
        parse_map("A:B:2\nB:C:3", "from,to,Punkte\nA,C,20\nA,B,?")
