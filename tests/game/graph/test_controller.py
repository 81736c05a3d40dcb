import pytest

from game.graph.controller import GraphController
from game.graph.match import GraphMatch
from solvers.graph.algorithms import Algorithm


@pytest.fixture
def game(host):
    game = host.control(GraphController, GraphMatch("roads", "A:C:9\nA:B:2\nB:C:3"))
    game.pick("A")
    game.pick("C")
    return game


def test_an_answer_is_kept_on_its_node(game):
    answer = game.answer
    game.amend(algorithm=Algorithm.BFS)
    assert (answer.path.vertices, game.answer.path.vertices) == (("A", "B", "C"), ("A", "C"))
    game.undo()
    assert game.answer is answer


def test_another_goal_after_an_undo_keeps_the_old_line(game):
    game.undo()
    game.pick("B")
    (old,) = game.match.other_lines()
    assert game.match.describe(old.parent.state, old.move) == "Dijkstra, from A to C"
    game.go_to(old)
    assert game.answer.path.cost == 5


def test_a_refused_algorithm_says_why_and_changes_nothing(host, game):
    game.amend(algorithm=Algorithm.A_STAR)
    assert "needs an estimate" in host.notices[-1]
    assert game.match.cursor == 2
