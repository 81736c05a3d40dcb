"""The searches with no single frontier, and the loop's other settings, against networkx."""

import random
import sys
from itertools import pairwise
from math import inf

import networkx as nx
import pytest

from solvers import lab, maze, planks, spider
from solvers.errors import BadInput, LimitReached
from solvers.graph import Graph, MinHeap, NegativeWeight, UGraph
from solvers.graph.search import find_path
from solvers.search import depth_first
from solvers.search.loop import Event
from solvers.search.method import Algorithm, Method, Ties
from tests.solvers.lab.problems import random_graph

IDDFS, IDA_STAR, BOTH = Algorithm.IDDFS, Algorithm.IDA_STAR, Algorithm.BIDIRECTIONAL


def twins(seed):
    """A graph with cycles, loops, parallel and free edges, its twin, and an admissible h."""
    chance = random.Random(seed)
    size = chance.randint(1, 14)
    graph, oracle = chance.choice([(Graph(), nx.MultiDiGraph()), (UGraph(), nx.MultiGraph())])
    unit = chance.choice([1, 0.1, 1e-12])
    for vertex in range(size):
        graph.add_vertex(vertex)
        oracle.add_node(vertex)
    for _ in range(chance.randint(0, 3 * size)):
        a, b, weight = chance.randrange(size), chance.randrange(size), unit * chance.randint(0, 9)
        graph.add_edge(a, b, weight)
        oracle.add_edge(a, b, weight=weight)
    left = nx.shortest_path_length(oracle, target=size - 1, weight="weight")
    h = {vertex: 0.999 * chance.random() * left.get(vertex, 50) for vertex in graph}
    return graph, oracle, size - 1, h.get


def test_paths_match_networkx():
    without_path = 0
    for seed in range(500):
        graph, oracle, goal, h = twins(seed)
        paths = {a: find_path(graph, 0, goal, a, h).path for a in list(Algorithm)[5:]}
        if not nx.has_path(oracle, 0, goal):
            assert set(paths.values()) == {None}
            without_path += 1
            continue
        for path in paths.values():
            assert (path.vertices[0], path.vertices[-1]) == (0, goal)
            assert nx.is_simple_path(oracle, path.vertices)
        assert len(paths[IDDFS].edges) == nx.shortest_path_length(oracle, 0, goal)
        least = pytest.approx(nx.dijkstra_path_length(oracle, 0, goal), rel=1e-9, abs=0)
        assert paths[IDA_STAR].cost == least and paths[BOTH].cost == least
    assert 50 < without_path < 250


def oracle_of(problem):
    graph = nx.DiGraph()
    graph.add_nodes_from(problem.places)
    for a in problem.places:
        graph.add_weighted_edges_from((a, *edge) for edge in sorted(problem.neighbours(a)))
    return graph


def textbook_deepening(graph, start, goal, step, h):
    """Korf's IDA*, by Python's own recursion. Returns the visits, and each round's bound."""
    visits, bounds = [], [h(start)]

    def visit(path, g):
        if g + h(path[-1]) > bounds[-1]:
            return g + h(path[-1])
        visits.append(path[-1])
        lowest = inf
        if path[-1] == goal:
            return None
        for other in sorted(set(graph[path[-1]]) - set(path)):
            if (cut := visit([*path, other], g + step(path[-1], other))) is None:
                return None
            lowest = min(lowest, cut)
        return lowest

    while (bound := visit([start], 0)) not in (None, inf):
        bounds.append(bound)
    return visits, bounds


def test_avoiding_only_the_path_is_the_textbooks_search():
    problems = [each for each in map(random_graph, range(90)) if len(each.places) <= 8]
    for problem in problems:
        graph, ends = oracle_of(problem), (problem.start, problem.goal)
        for algorithm, step, h in (
            (IDDFS, lambda a, b: 1, lambda node: 0),
            (IDA_STAR, lambda a, b, graph=graph: graph[a][b]["weight"], problem.heuristic()),
        ):
            trace = lab.search(problem, Method(algorithm, remember=False))
            bounds = trace.rows["g"][trace.rows_of(Event.ROUND)].tolist()
            assert (trace.order(), bounds) == textbook_deepening(graph, *ends, step, h)
    assert len(problems) > 20


def test_the_labs_traces_match_networkx():
    for seed in range(60):
        problem = random_graph(seed)
        graph, ties = oracle_of(problem), list(Ties)[seed % 4]
        costs = nx.single_source_dijkstra_path_length(graph, problem.start)
        whole = lab.search(problem, Method(Algorithm.RECURSIVE_DFS, stop_at_goal=False))
        assert whole.order() == list(nx.dfs_preorder_nodes(graph, problem.start))
        returns = [whole.ids[whole.row(row).node] for row in whole.rows_of(Event.RETURNED)]
        assert returns == list(nx.dfs_postorder_nodes(graph, problem.start))

        method = Method(Algorithm.DIJKSTRA, ties=ties, stop_at_goal=False, decrease_key=False)
        lazy = lab.search(problem, method)
        assert (lazy.at(len(lazy)).visited, lazy.found) == (costs, False)
        assert len(lazy.rows_of(Event.STALE)) == len(lazy.rows_of(Event.BETTER))
        for algorithm in (IDA_STAR, BOTH):
            trace = lab.search(problem, Method(algorithm, "zero", ties=ties))
            assert trace.cost == costs.get(problem.goal)
            assert not trace.found or nx.path_weight(graph, trace.path(), "weight") == trace.cost


def test_the_games_are_searched_backward_or_say_why_not():
    cave = maze.shotgun(maze.new_maze(9, 9, seed=2)).painted([(3, 3), (5, 4), (7, 7)], 4)
    for problem in (lab.MazeProblem(cave, True), lab.SpiderProblem(spider.new_maze(2, 3, 3))):
        trace = lab.search(problem, Method(BOTH))
        steps = [dict(problem.neighbours(a))[b] for a, b in pairwise(trace.path())]
        assert trace.cost == pytest.approx(lab.search(problem).cost) == pytest.approx(sum(steps))
    with pytest.raises(BadInput, match="no single goal"):
        lab.search(lab.PlanksProblem(planks.built_in_puzzles()[0].level), Method(BOTH))


@pytest.mark.parametrize("algorithm", [IDA_STAR, BOTH])
def test_a_negative_edge_or_anothers_frontier_is_refused(algorithm):
    with pytest.raises(NegativeWeight):
        find_path(Graph([(0, 1, -1)]), 0, 1, algorithm)
    with pytest.raises(BadInput, match="negative edge"):
        lab.search(lab.GraphProblem([(0, 1, -1)], 0, 1), Method(algorithm))
    with pytest.raises(BadInput, match="no single frontier"):
        lab.search(random_graph(0), Method(algorithm), frontier=MinHeap())


def test_a_recursion_may_be_deeper_than_pythons():
    length = 2 * sys.getrecursionlimit()
    line = Graph(pairwise(range(length + 1)))
    assert find_path(line, 0, length, Algorithm.RECURSIVE_DFS).path.cost == length


def test_deepening_ends_on_a_clique_and_gives_up_on_a_long_line(monkeypatch):
    clique = UGraph([*nx.complete_graph(30).edges, (98, 99)])
    assert find_path(clique, 0, 99, IDDFS).path is find_path(clique, 0, 99, IDA_STAR).path is None
    monkeypatch.setattr(depth_first, "MAX_EDGES", 1000)
    with pytest.raises(LimitReached, match="IDDFS gave up in round 45, after 1,000 edges; BFS"):
        find_path(Graph(pairwise(range(99))), 0, 98, IDDFS)
