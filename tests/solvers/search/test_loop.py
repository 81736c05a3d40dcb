"""The search loop and its traces, against a search that keeps its frontier in a list."""

import heapq
from math import inf

import pytest

from solvers import lab
from solvers.errors import LimitReached
from solvers.jobs import finish
from solvers.search import tracing
from solvers.search.loop import Strategy, expansions
from solvers.search.method import Algorithm, Duplicates, Method, Ties
from solvers.search.problem import Problem
from solvers.search.trace import Snapshot
from tests.solvers.lab.problems import LOOPS, random_graph

TAKES_NEW_WAY = {
    Duplicates.KEEP_FIRST: lambda new, old: False,
    Duplicates.KEEP_CHEAPEST: lambda new, old: new < old,
    Duplicates.KEEP_NEWEST_CHEAPEST: lambda new, old: new <= old,
    Duplicates.KEEP_NEWEST: lambda new, old: True,
}


def plain_snapshots(problem, method):
    """Yield the search before its first expansion, and after each. Ties go by age."""
    h = problem.heuristic()
    keys = {"Dijkstra": lambda n: waiting[n], "Greedy": h, "A*": lambda n: waiting[n] + h(n)}
    algorithm = method.algorithm
    newest_first = algorithm == "DFS" if algorithm not in keys else method.ties == "newest"
    backward = algorithm not in keys and newest_first != (method.ties == "newest")
    waiting, visited, came_from = {problem.start: 0}, {}, {}
    yield Snapshot({}, dict(waiting), {}, None)
    while waiting and problem.goal not in visited:
        by_age = list(waiting)[::-1] if newest_first else list(waiting)
        node = min(by_age, key=keys.get(algorithm, lambda n: 0))
        visited[node] = g = waiting.pop(node)
        edges = [] if node == problem.goal else list(problem.neighbours(node))
        for other, cost in edges[::-1] if backward else edges:
            if other in visited:
                takes = algorithm == "A*" and g + cost < visited[other]
            elif other in waiting:
                takes = TAKES_NEW_WAY[method.duplicates](g + cost, waiting[other])
            else:
                takes = True
            if takes:
                visited.pop(other, None)
                waiting.pop(other, None)
                waiting[other], came_from[other] = g + cost, node
        yield Snapshot(dict(visited), dict(waiting), dict(came_from), node)


@pytest.mark.parametrize("duplicates", Duplicates)
@pytest.mark.parametrize("algorithm", LOOPS)
def test_each_rule_for_duplicates_is_that_of_a_plain_search(algorithm, duplicates):
    for seed in range(24):
        problem = random_graph(seed)
        method = Method(algorithm, ties=[Ties.OLDEST, Ties.NEWEST][seed % 2], duplicates=duplicates)
        expected = list(plain_snapshots(problem, method))
        sizes = [len(snapshot.frontier) for snapshot in expected[1:]]

        trace = tracing.search(problem, method)
        assert [trace.at(step) for step in range(len(trace) + 1)] == expected
        assert trace.frontier_sizes.tolist() == sizes

        # With no trace, the heap keeps the entries that have been replaced.
        untraced = [(entry.node, size) for entry, size in expansions(Strategy(problem, method))]
        assert untraced == list(zip(trace.order(), sizes, strict=True))


def test_the_seeded_graphs_tell_all_the_rules_apart():
    def ends(rule):
        method = Method(Algorithm.GREEDY, ties=Ties.OLDEST, duplicates=rule)
        return str([list(plain_snapshots(random_graph(n), method))[-1] for n in range(0, 24, 2)])

    assert len(set(map(ends, Duplicates))) == len(Duplicates)


class TupleFrontier:
    """A frontier as a student would write it, whose ties fall through to the entries."""

    def __init__(self):
        self.heap = []
        self.added = []

    def add(self, entry):
        self.added.append(entry.node)
        heapq.heappush(self.heap, (entry.f, entry))

    def remove(self):
        return heapq.heappop(self.heap)[1]

    def __len__(self):
        return len(self.heap)


def test_a_frontier_of_tuples_is_a_star_with_the_oldest_first():
    for seed in range(24):
        problem = random_graph(seed)
        own = tracing.search(problem, frontier=TupleFrontier())
        right = tracing.search(problem, Method(ties=Ties.OLDEST))
        assert (own.order(), own.path(), own.cost) == (right.order(), right.path(), right.cost)


@pytest.mark.parametrize("ties", Ties)
@pytest.mark.parametrize("algorithm", LOOPS)
def test_somebodys_frontier_gets_neighbours_in_the_problems_order(algorithm, ties):
    problem = lab.GraphProblem([("S", "B"), ("S", "T"), ("S", "A")], "S", "T")
    frontier = TupleFrontier()
    tracing.search(problem, Method(algorithm, ties=ties), frontier=frontier)
    assert frontier.added == ["S", "B", "T", "A"]


def test_an_algorithm_may_be_named_in_text_but_not_misspelt():
    problem = random_graph(0)
    for name, algorithm in (("astar", Algorithm.A_STAR), ("DFS", Algorithm.DFS)):
        trace = tracing.search(problem, Method(name))
        assert trace.method.algorithm is algorithm
        assert trace.order() == tracing.search(problem, Method(algorithm)).order()
    with pytest.raises(ValueError, match="A-star"):
        tracing.search(problem, Method("A-star"))


def test_a_node_whose_h_is_infinite_is_left_out():
    problem = lab.GraphProblem([("S", "A"), ("A", "T")], "S", "T")
    trace = tracing.search(problem, heuristic=lambda node: inf if node == "A" else 0)
    assert (trace.order(), trace.found) == (["S"], False)


class Countdown(Problem):
    """The numbers from a start down to a goal."""

    def __init__(self, start, goal):
        self.start, self.goal = start, goal

    def is_goal(self, node):
        return node == self.goal

    def neighbours(self, node):
        return [(node - 1, 1)]


def test_a_trace_in_parts_has_the_expansions_but_no_snapshots():
    problem = Countdown(4, 0)
    steps = expansions(Strategy(problem, Method(Algorithm.BFS)))
    making = tracing.trace_in_parts(problem, steps, nodes=5, part_size=3)
    first, last = next(making), finish(making)
    assert (first.order(), first.finished, first.found) == ([4, 3, 2], False, False)
    assert (last.first, last.order(), last.path(), last.cost) == (3, [1, 0], [4, 3, 2, 1, 0], 4)
    assert (first.frontier_sizes.tolist(), last.frontier_sizes.tolist()) == ([1, 1, 1], [1, 0])
    assert last.node_with(3) == 3
    with pytest.raises(ValueError, match="no events"):
        last.at(len(last))


def test_a_step_beyond_a_trace_is_refused():
    trace = tracing.search(Countdown(2, 0))
    for step in (-1, 4):
        with pytest.raises(IndexError, match="between 0 and 3"):
            trace.at(step)


def test_a_node_is_found_by_any_id():
    trace = tracing.search(Countdown(1, -3))
    assert [trace.node_with(id) for id in (1, -1, -3, -4, 2**40)] == [0, 2, 4, None, None]


def test_a_search_too_large_for_a_trace_is_cut_short_or_refused(monkeypatch):
    problem = random_graph(0)
    whole = tracing.search(problem, method := Method(Algorithm.BFS))
    monkeypatch.setattr(tracing, "MAX_ROWS", 2)
    cut = tracing.search(problem, method)
    assert (len(cut), cut.finished, cut.found, whole.finished) == (1, False, False, True)
    with pytest.raises(LimitReached):
        finish(tracing.adding_events(problem, method, whole.order()))
