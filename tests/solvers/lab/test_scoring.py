"""A heuristic's score, against networkx and the levels' own best costs."""

import networkx as nx
import pytest

from solvers import BadInput, lab, planks
from solvers.maze.shots.levels import built_in_levels
from tests.solvers.lab.problems import random_graph


def test_a_score_agrees_with_networkx():
    problems = {str(seed): random_graph(seed) for seed in range(40)}
    score = lab.score_heuristic(lambda problem, node: problem.heuristic()(node) / 2, problems)
    for problem, level in zip(problems.values(), score.levels, strict=True):
        graph = nx.DiGraph()
        graph.add_nodes_from(problem.places)
        for node in set(problem.places) - {problem.goal}:
            graph.add_weighted_edges_from((node, *edge) for edge in problem.neighbours(node))
        so_far = nx.single_source_dijkstra_path_length(graph, problem.start)
        left = nx.single_source_dijkstra_path_length(graph.reverse(), problem.goal)
        too_high = {n for n in so_far.keys() & left if problem.heuristic()(n) / 2 > left[n]}
        assert (level.best, bool(level.counterexample)) == (left.get(problem.start), bool(too_high))
        if wrong := level.counterexample:
            assert (wrong.node in too_high, wrong.cost) == (True, left[wrong.node])
        elif level.best is not None:
            nearer = [sum(g < level.best + more for g in so_far.values()) for more in (0, 0.5)]
            assert level.cost == level.best and nearer[0] < level.dijkstra <= nearer[1]
    assert {bool(level.counterexample) for level in score.levels} == {False, True}


def test_the_mazes_levels_are_all_scored(monkeypatch):
    levels = built_in_levels()[:12]
    monkeypatch.setattr("solvers.lab.scoring.built_in_levels", lambda: levels)
    score = lab.score_heuristic(lambda problem, node: problem.heuristic()(node), "maze")
    assert [level.cost for level in score.levels] == [level.best for level in levels]
    assert score.expanded == score.ours < score.dijkstra
    assert str(score).endswith("Admissible and consistent.")


def test_a_level_that_is_too_large_is_not_said_to_be_proved(monkeypatch):
    puzzles = planks.built_in_puzzles()[:13]
    monkeypatch.setattr("solvers.lab.scoring.built_in_puzzles", lambda: puzzles)
    score = lab.score_heuristic(lambda problem, state: 0, "planks", max_nodes=20)
    assert [level.best for level in score.levels] == [puzzle.par for puzzle in puzzles]
    assert score.admissible and "as far as is known" in str(score)
    assert not lab.score_heuristic(lambda problem, state: 1, "planks", max_nodes=1).admissible


@pytest.mark.parametrize("value", [None, "3", float("nan")])
def test_a_heuristic_that_gives_no_number_is_refused(value):
    with pytest.raises(BadInput, match=r"^1\. .*no number"):
        lab.score_heuristic(lambda problem, node: value, "maze")
