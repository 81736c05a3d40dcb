"""The lab's trace against a plain search, and its checks against networkx."""

import random
import re
from itertools import groupby
from math import inf

import networkx as nx
import pytest

from solvers import lab, maze, planks, spider
from solvers.graph import MinHeap
from solvers.jobs import finish
from solvers.lab import Algorithm, Method, Ties
from solvers.lab.checks import checking
from solvers.lab.code import live_values, pseudocode
from solvers.lab.moment import Moment, StepSize, stopping_steps
from solvers.lab.narration import explain
from solvers.lab.table import steps_csv
from solvers.search.method import Duplicates
from solvers.search.trace import NONE
from tests.solvers.lab.problems import LOOPS, plain_search, random_graph


def shown(problem, moment):
    trace = moment.trace
    nodes = list(map(problem.node_of, trace.ids))
    statuses = [each for node in range(len(nodes)) if (each := moment.status_of(node))]
    assert {s.node for s in statuses if not s.visited} == {s.node for s in moment.frontier()}
    return (
        [nodes[each.node] for each in moment.frontier()],
        {nodes[each.node]: each.g for each in statuses},
        {nodes[each.node]: nodes[each.parent] for each in statuses if each.parent != NONE},
    )


def check_every_step(problem, method):
    trace = lab.search(problem, method)
    moments = [Moment(trace, step) for step in stopping_steps(trace, StepSize.LINE)]
    states = [state for state, _ in groupby(shown(problem, moment) for moment in moments)]
    assert states == list(plain_search(problem, method))
    for moment in moments:
        assert moment.frontier(2) == moment.frontier()[:2]
        assert explain(moment, True).headline and explain(moment, False).headline
        assert all(live_values(moment).values())
        if heap := moment.heap():
            assert heap[0].node == moment.frontier(1)[0].node
            assert all(heap[(slot - 1) // 2].key <= heap[slot].key for slot in range(1, len(heap)))
            assert len({e.node for e in heap} & {s.node for s in moment.frontier()}) == len(heap)
        assert len(heap) == min(15, len(moment.waiting)) * bool(method.key)


@pytest.mark.parametrize("ties", Ties)
@pytest.mark.parametrize("algorithm", LOOPS)
def test_at_every_step_the_frontier_and_costs_are_a_plain_searchs(algorithm, ties):
    for seed in range(4):
        chance = random.Random(f"{algorithm} {ties} {seed}")
        method = Method(algorithm, None, chance.choice([1, 1, 2.5]), ties, chance.random() < 0.7)
        check_every_step(random_graph(chance.random()), method)


@pytest.mark.parametrize("algorithm", LOOPS)
def test_so_they_are_in_the_games(algorithm):
    cave = maze.shotgun(maze.new_maze(7, 7, seed=2)).painted([(3, 3)], 4)
    for problem in (lab.MazeProblem(cave, True), lab.SpiderProblem(spider.new_maze(2, 3, 3))):
        check_every_step(problem, Method(algorithm, ties=Ties.LOWEST_H))


def test_a_heap_of_more_than_four_levels():
    star = [("S", f"v{n}", n * 7 % 23) for n in range(24)] + [
        ("v1", f"v{n}", 1) for n in range(2, 9)
    ]
    check_every_step(
        lab.GraphProblem([*star, ("v3", "T", 30)], "S", "T"), Method(Algorithm.DIJKSTRA)
    )


@pytest.mark.parametrize("heuristic", ["patterns", "gaps", "zero"])
def test_the_planks_take_their_par(heuristic):
    for puzzle in planks.built_in_puzzles()[:14]:
        trace = lab.search(lab.PlanksProblem(puzzle.level), Method(heuristic=heuristic))
        assert trace.cost == puzzle.par


def test_the_reason_for_the_next_node_is_true():
    said = set()
    for seed in range(25):
        trace = lab.search(random_graph(seed))
        for moment in (
            Moment(trace, int(step)) for step in stopping_steps(trace, StepSize.EXPANSION)[:-1]
        ):
            words, keys = explain(moment, False).headline, [s.g + s.h for s in moment.frontier()]
            assert (
                words[0]
                == trace.ids[moment.frontier(1)[0].node]
                == trace.order()[moment.expansions]
            )
            reason = (
                "alone" if len(keys) == 1 else "ties" if keys.count(min(keys)) > 1 else "lowest"
            )
            assert reason in words
            assert re.findall(r"f = (\d+)", words) == [f"{min(keys):g}"] * (reason != "alone")
            said.add(reason)
    assert len(said) == 3


def test_the_pseudocode_does_not_say_that_an_equal_way_reopens_a_node():
    method = Method(duplicates=Duplicates.KEEP_NEWEST_CHEAPEST)
    assert pseudocode(method)[6].text == "if new < g[v], or = and v waits:"


def test_a_layer_is_the_expansions_of_one_depth():
    trace = lab.search(
        lab.MazeProblem(maze.Maze.from_costs([[1] * 3] * 3, (0, 0), (2, 2))), Method(Algorithm.BFS)
    )
    assert [Moment(trace, s).expansions for s in stopping_steps(trace, StepSize.LAYER)] == [
        0,
        1,
        3,
        6,
        8,
        9,
    ]


@pytest.mark.parametrize("lightest", [1, -1])
def test_the_checks_agree_with_networkx(lightest):
    faults = set()
    for seed in range(60):
        problem, graph = random_graph(seed, lightest), nx.DiGraph()
        graph.add_nodes_from(problem.places)
        graph.add_weighted_edges_from(
            (a, *edge) for a in problem.places for edge in problem.neighbours(a)
        )
        if problem.has_negative_edge:
            graph.remove_edges_from(list(graph.out_edges(problem.goal)))
        graph = graph.subgraph({problem.start, *nx.descendants(graph, problem.start)}).copy()
        result, h = finish(checking(problem, [Method()])), problem.heuristic()
        consistent = all(h(a) <= cost + h(b) for a, b, cost in graph.edges(data="weight"))
        near = set(graph)
        graph.add_node(problem.goal)
        graph.remove_edges_from(list(graph.out_edges(problem.goal)))
        try:
            left = nx.single_source_bellman_ford_path_length(
                graph.subgraph({problem.goal, *nx.ancestors(graph, problem.goal)}).reverse(),
                problem.goal,
            )
        except nx.NetworkXUnbounded:
            assert result.least_cost == -inf
            continue
        over, inconsistency, _ = result.faults[0]
        assert result.least_cost == left.get(problem.start, inf)
        assert (over is None) == all(h(node) <= cost for node, cost in left.items() if node in near)
        assert (inconsistency is None) == consistent
        assert over is None or h(over.id) == over.h > over.cost_to_goal == left[over.id]
        faults.add((over is None, inconsistency is None))
    assert len(faults) >= 2


def test_a_students_heuristic_and_frontier_are_used():
    problem = lab.MazeProblem(maze.shotgun(maze.new_maze(15, 15, seed=1)))
    blind = lab.search(problem, heuristic=lambda cell: 0)
    assert blind.order() == lab.search(problem, Method(Algorithm.DIJKSTRA)).order()
    own = lab.search(problem, frontier=MinHeap(key=lambda entry: (entry.h, entry.serial)))
    assert own.order() == lab.search(problem, Method(Algorithm.GREEDY, ties=Ties.OLDEST)).order()
    assert (blind.method, own.method) == (None, None)


def test_the_table_of_steps_keeps_names_as_text():
    trace = lab.search(
        lab.GraphProblem([("=1+1", 'a,"b"', 2)], "=1+1", 'a,"b"'), Method(Algorithm.BFS)
    )
    assert steps_csv(trace).decode("utf-8-sig").splitlines()[1:] == [
        "0,start,'=1+1,,0,0,0,",
        "1,expanded,'=1+1,,0,0,0,",
        '1,added,"a,""b""",\'=1+1,2,0,2,',
        '2,expanded,"a,""b""",\'=1+1,2,0,2,',
    ]
