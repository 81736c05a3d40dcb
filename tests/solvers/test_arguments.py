"""A program that misuses the library is told so, and cannot spoil what others share."""

import math

import pytest

from solvers import BadInput, IllegalMove, Limit, hex, maze, planks, spider, ttr
from solvers.graph import Graph, UGraph, load_graph
from solvers.hex.rules import board_graph

GRID = maze.parse_maze("S..\n..G")
LEVEL, OTHER_LEVEL = (planks.built_in_puzzles()[n].level for n in (1, 9))
BOARD = hex.Position.empty(3)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Limit(seconds=math.nan), BadInput, "seconds"),
        (lambda: Limit(seconds=0), BadInput, "seconds"),
        (lambda: Limit(playouts=-1), BadInput, "playouts"),
        (lambda: hex.advise(BOARD, threads=-1), BadInput, "threads"),
        (lambda: BOARD[3, 0], IndexError, "off the 3x3 board"),
        (lambda: BOARD.play(hex.Place(hex.Stone.EMPTY, (0, 0))), IllegalMove, "Black or White"),
        (lambda: BOARD.play("a1"), IllegalMove, "not a move"),
        (lambda: ttr.new_game(6), BadInput, "2 to 5"),
        (lambda: ttr.new_game(1), BadInput, "2 to 5"),
        (lambda: ttr.read_table({"players": []}), BadInput, "0 are listed"),
        (lambda: ttr.new_game().view(-1), BadInput, "seats 0 to 1"),
        (lambda: ttr.new_game().play({"draw": "deck"}), IllegalMove, "not a move"),
        (lambda: ttr.write_move("deck"), TypeError, "not a move"),
        (lambda: ttr.score([]), BadInput, "player"),
        (lambda: GRID.painted([(1, 0)], 17), BadInput, "up to 9"),
        (lambda: maze.Maze((b"\1\1", b"\1"), (0, 0), (1, 0)), BadInput, "one length"),
        (lambda: LEVEL.replay([("hop", (2, 1))]), IllegalMove, "walk, lift or lay"),
        (lambda: planks.solve(LEVEL, OTHER_LEVEL.initial), BadInput, "state"),
        (lambda: Graph({"AB": []}), TypeError, "tuple"),
    ],
)
def test_a_wrong_argument_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_view_cannot_deal_its_owner_cards():
    state = ttr.new_game()
    state.view().hand["red"] = 12
    state.view().players[1].known_cards["red"] = 12
    assert state == ttr.new_game()


def test_what_is_built_in_cannot_be_spoiled():
    spider.built_in_mazes().clear()
    board_graph(3).remove_vertex((1, 1))
    assert len(spider.built_in_mazes()) == 2
    assert len(board_graph(3).neighbours((1, 1))) == 6


@pytest.mark.parametrize("edge", [("a", "b", "road"), ("a", None), ("a", [])])
def test_a_refused_edge_leaves_the_graph_as_it_was(edge):
    graph = Graph()
    with pytest.raises((TypeError, ValueError)):
        graph.add_edge(*edge)
    assert (graph.vertices(), graph.edges()) == ([], [])


def test_what_one_function_gives_another_takes():
    roads = UGraph([("a", "b", 2, "lane")])
    assert UGraph(roads.edges()).edges() == roads.edges()
    assert ttr.new_game(board="europe").board == ttr.load_board("europe")
    written = planks.write_actions(planks.solve(LEVEL).actions)
    assert LEVEL.replay(written).at == LEVEL.goal
    assert maze.solve(maze.Maze.from_costs([[1, 1]], [0, 0], [1, 0])).cost == 1


def test_the_library_is_as_lenient_as_the_commands():
    typed = {"Tickets": [], "HAND": {"red": 2}, "Players": [{"Routes": []}] * 2}
    assert ttr.read_position(typed).hand == {"red": 2}
    assert len(load_graph("a:b\rb:c", "colon").graph.edges()) == 2
    assert maze.parse_maze("S..\r..G") == GRID


def test_a_verdict_is_true_only_if_it_is_valid():
    box = spider.built_in_mazes()["The small example"]
    assert spider.check(box, spider.solve(box))
    assert not spider.check(box, "U")
    assert spider.check(box, "no path").reason == "there is a path of 22 moves"


@pytest.mark.parametrize("engine", hex.Engine)
def test_hex_names_a_move_with_no_playouts(engine):
    assert hex.advise(BOARD, Limit(playouts=0), engine=engine).moves


def test_a_hex_bot_repeats_under_a_count():
    position, limit = hex.Position.empty(7).after("c4", "e3"), Limit(playouts=60)
    best = hex.advise(position, limit).moves[0].cell
    assert [hex.choose_move(position, limit=limit).cell for _ in range(2)] == [best, best]
