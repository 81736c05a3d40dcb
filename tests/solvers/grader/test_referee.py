"""The referee, against a brute-force list of every run that a correct search can make.

Set `REFEREE_GRAPHS` for a longer run.
"""

import os
import random
from itertools import product
from math import inf

import networkx as nx
import pytest

from solvers.grader.problems import Arc, SearchProblem
from solvers.grader.referee import Referee
from solvers.lab import Algorithm

GRAPHS = int(os.environ.get("REFEREE_GRAPHS", 5))


def small_problem(seed):
    """With loops, free edges, many ties, and an h that is often inconsistent."""
    chance = random.Random(seed)
    size = chance.choice([4, 5, 5])
    pairs = chance.sample(list(product(range(size), repeat=2)), size + 3)
    pairs = dict.fromkeys([(0, 1), (0, 2), *(pair for pair in pairs if pair != (0, size - 1))])
    edges = tuple(Arc(a, b, chance.choice([0, 1, 1, 2, 4])) for a, b in pairs)
    h = (*(chance.choice([0, 1, 1, 5]) for _ in range(size - 1)), 0)
    return SearchProblem("small", 0, size - 1, h, edges)


def every_run(search):
    """The expansions of `search(choose)`, for every sequence of choices that it can make."""
    runs, scripts = set(), [()]
    while scripts:
        script, made = scripts.pop(), []

        def choose(options, script=script, made=made):
            if len(made) >= len(script):
                scripts.extend((*made, other) for other in range(1, len(options)))
            made.append(script[len(made)] if len(made) < len(script) else 0)
            return options[made[-1]]

        runs.add(tuple(search(choose)))
    return runs


def shuffled(items, choose):
    items = list(items)
    return [items.pop(choose(range(len(items)))) for _ in range(len(items))]


def dfs_runs(problem):
    after = {a: [b for x, b, _ in problem.edges if x == a] for a in range(len(problem.h))}

    def recursive(choose):
        order = []

        def visit(node):
            order.append(node)
            unseen = (each for each in shuffled(after[node], choose) if each not in order)
            return node == problem.goal or any(map(visit, unseen))

        visit(0)
        return order

    def with_stack(choose, marks, prints_stale):
        order, stack, pushed = [], [0], {0}
        while stack and problem.goal not in order:
            node = stack.pop()
            if node in order:
                order += [node] * prints_stale
                continue
            order.append(node)
            left_out = {"push": pushed, "pop": order, "never": ()}[marks]
            stack += shuffled([each for each in after[node] if each not in left_out], choose)
            pushed.update(after[node])
        return order

    runs = every_run(recursive)
    for settings in product(["push", "pop", "never"], [False, True]):
        runs |= every_run(lambda choose, settings=settings: with_stack(choose, *settings))
    return runs


def best_first_runs(problem, algorithm):
    def key(entry):
        node, g = entry
        return {"A*": g + problem.h[node], "Greedy": problem.h[node]}.get(algorithm, g)

    def search(choose, pushes, prints_stale, reopens, early):
        order, frontier, best, closed = [], [(0, 0)], {0: 0}, set()
        while frontier and problem.goal not in order:
            least = min(map(key, frontier))
            entry = choose(sorted({each for each in frontier if key(each) == least}))
            frontier.remove(entry)
            node = entry[0]
            if node in closed:
                order += [node] * prints_stale
                continue
            order.append(node)
            closed.add(node)
            for a, other, cost in problem.edges:
                if a != node or node == problem.goal:
                    continue
                if early and other == problem.goal:
                    return [*order, other]
                g, old = best[node] + (1 if algorithm == "BFS" else cost), best.get(other, inf)
                if g < old and reopens:
                    closed.discard(other)
                if other not in closed:
                    best[other] = min(g, old)
                if pushes == "decrease-key" and g < old and other not in closed:
                    frontier = [each for each in frontier if each[0] != other] + [(other, g)]
                wanted = {"<": g < old, "<=": g <= old, "unvisited": True}.get(pushes)
                if pushes == "all" or (wanted and other not in closed):
                    frontier.append((other, g))
        return order

    both = [False, True]
    every = product(
        ["decrease-key", "<", "<=", "unvisited", "all"],
        both,
        both[: 1 + (algorithm in ("A*", "Greedy"))],
        both[: 1 + (algorithm == "BFS")],
    )
    return set().union(*(every_run(lambda choose, s=s: search(choose, *s)) for s in every))


def following(problem, algorithm, nodes):
    """A referee that has followed these expansions, and the first fault that it has found."""
    referee = Referee(problem.for_referee, [algorithm], lambda id: problem.h[int(id)])
    return referee, next(filter(None, (referee.expand(str(node)) for node in nodes)), None)


@pytest.mark.parametrize("algorithm", ["DFS", "BFS", "Dijkstra", "A*", "Greedy"])
def test_a_step_is_allowed_just_when_some_correct_search_takes_it(algorithm):
    algorithm = Algorithm(algorithm)
    for seed in range(GRAPHS):
        problem = small_problem(seed)
        runs = dfs_runs(problem) if algorithm == "DFS" else best_first_runs(problem, algorithm)
        beginnings = {run[:length] for run in runs for length in range(len(run) + 1)}
        for begun in beginnings:
            referee, fault = following(problem, algorithm, begun)
            assert (fault, referee.finish() is None) == (None, begun in runs), (seed, begun)
            for node in range(len(problem.h)):
                if (*begun, node) not in beginnings:
                    _, fault = following(problem, algorithm, (*begun, node))
                    assert fault and fault.step == len(begun) + 1, (seed, begun, node)


@pytest.mark.parametrize("algorithm", ["DFS", "BFS", "Dijkstra"])
def test_a_path_passes_just_when_it_is_real_and_as_good_as_promised(algorithm):
    algorithm = Algorithm(algorithm)
    for seed in range(GRAPHS):
        problem = small_problem(seed)
        runs = dfs_runs(problem) if algorithm == "DFS" else best_first_runs(problem, algorithm)
        run = max(sorted(runs), key=lambda each: len(set(each)))
        graph = nx.DiGraph()
        graph.add_nodes_from(range(len(problem.h)))
        graph.add_weighted_edges_from(problem.edges)
        if problem.goal not in run:
            right = [[]]
        elif algorithm == "DFS":
            right = list(nx.all_simple_paths(graph, 0, problem.goal))
        else:
            weight = "weight" if algorithm == "Dijkstra" else None
            right = list(nx.all_shortest_paths(graph, 0, problem.goal, weight))
        middles = (each for n in range(3) for each in product(range(len(problem.h)), repeat=n))
        for path in [[], [0], [problem.goal], *([0, *each, problem.goal] for each in middles)]:
            fault = following(problem, algorithm, run)[0].finish(list(map(str, path)))
            assert (fault is None) == (path in right and set(path) <= set(run)), (seed, path)


def test_a_node_whose_h_is_unknown_is_not_ordered_as_if_it_were_0():
    problem = SearchProblem("fork", 0, 2, (0, 0, 0), (Arc(0, 1, 1), Arc(0, 2, 5)))
    for h, is_allowed in (({"2": 0}, True), ({"1": 9, "2": 0}, True), ({"1": 0, "2": 0}, False)):
        referee = Referee(problem.for_referee, [Algorithm.A_STAR], h.get)
        assert (referee.expand("0"), referee.expand("2") is None) == (None, is_allowed)
