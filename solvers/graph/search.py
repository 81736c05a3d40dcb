"""The classic searches of a graph. Each is a search of `solvers.search`, run on its edges."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from solvers.graph.graph import Edge, Graph, V
from solvers.search.frontiers import MinHeap
from solvers.search.loop import Entry, Search, Strategy
from solvers.search.method import Algorithm, Container, Duplicates, Method, Ties
from solvers.search.problem import Problem
from solvers.search.running import run

if TYPE_CHECKING:
    from solvers.search.trace import Trace

Estimate = Callable[[V], float]  # of the cost still to go from a vertex

METHODS = {algorithm: Method(algorithm, ties=Ties.OLDEST) for algorithm in Algorithm} | {
    Algorithm.DFS: Method(Algorithm.DFS, ties=Ties.NEWEST),
    Algorithm.A_STAR: Method(Algorithm.A_STAR, ties=Ties.LOWEST_H),
    Algorithm.GREEDY: Method(Algorithm.GREEDY, ties=Ties.OLDEST, duplicates=Duplicates.KEEP_FIRST),
}


class NoPath(LookupError):
    """The goal cannot be reached from the start."""


class NegativeWeight(ValueError):
    """A graph has a negative weight, on which Dijkstra and A* would be wrong."""


@dataclass(frozen=True)
class Path(Generic[V]):
    """A way through a graph: the vertices from start to goal, and the edges between them."""

    vertices: tuple[V, ...]
    edges: tuple[Edge[V], ...]

    @property
    def cost(self) -> float:
        """The sum of the edges' weights."""
        return sum(edge.weight for edge in self.edges)


class Result(NamedTuple, Generic[V]):
    """What a search for a path found, if anything, and the vertices that it visited in turn."""

    path: Path[V] | None
    order: list[V]


def reachable(graph: Graph[V], start: V, *, trace: Trace | None = None) -> set[V]:
    """Return every vertex that can be reached from `start`, itself included. It is depth first."""
    return {entry.node for entry, _ in _search(graph, start, None, Algorithm.DFS, None, trace)}


def is_reachable(graph: Graph[V], start: V, goal: V, *, trace: Trace | None = None) -> bool:
    """Return whether any path leads from `start` to `goal`. It stops when it finds one."""
    return find_path(graph, start, goal, Algorithm.DFS, trace=trace).path is not None


def depth_first_path(graph: Graph[V], start: V, goal: V, *, trace: Trace | None = None) -> Path[V]:
    """Return the first path that depth-first search finds, however long. Raises `NoPath`."""
    return _require_path(graph, start, goal, Algorithm.DFS, None, trace)


def breadth_first_path(
    graph: Graph[V], start: V, goal: V, *, trace: Trace | None = None
) -> Path[V]:
    """Return a path with the fewest edges, whatever they weigh. Raises `NoPath`."""
    return _require_path(graph, start, goal, Algorithm.BFS, None, trace)


def dijkstra(graph: Graph[V], start: V, *, trace: Trace | None = None) -> dict[V, float]:
    """Return the least cost to each vertex that can be reached, the nearest first."""
    visits = _search(graph, start, None, Algorithm.DIJKSTRA, None, trace)
    return {entry.node: entry.g for entry, _ in visits}


def dijkstra_path(graph: Graph[V], start: V, goal: V, *, trace: Trace | None = None) -> Path[V]:
    """Return a path of least cost. Raises `NoPath`."""
    return _require_path(graph, start, goal, Algorithm.DIJKSTRA, None, trace)


def a_star(
    graph: Graph[V], start: V, goal: V, estimate: Estimate[V], *, trace: Trace | None = None
) -> Path[V]:
    """Return a path of least cost, if `estimate(vertex)` never exceeds the cost still to go.

    >>> from solvers.graph import Trace, UGraph
    >>> line = UGraph((n, n + 1) for n in range(-50, 50))
    >>> trace = Trace()
    >>> a_star(line, 0, 3, lambda n: abs(3 - n), trace=trace).cost, trace.order()
    (3, [0, 1, 2, 3])
    """
    return _require_path(graph, start, goal, Algorithm.A_STAR, estimate, trace)


def find_path(
    graph: Graph[V],
    start: V,
    goal: V,
    algorithm: Algorithm,
    estimate: Estimate[V] | None = None,
    trace: Trace | None = None,
) -> Result[V]:
    """Search for a path by any algorithm. Only A*, IDA* and greedy search use the estimate.

    Iterative deepening raises `LimitReached` on a graph that would take it too long.
    """
    graph.require(goal)
    search = _search(graph, start, goal, algorithm, estimate, trace)
    order = []
    try:
        while True:
            order.append(next(search)[0].node)
    except StopIteration as end:
        way: Entry[V] | None = end.value
    if way is None:
        return Result(None, order)
    vertices = tuple(way.path())
    choices = (graph.edges_between(a, b) for a, b in pairwise(vertices))
    edges = tuple(min(parallel, key=lambda edge: edge.weight) for parallel in choices)
    return Result(Path(vertices, edges), order)


def _require_path(
    graph: Graph[V],
    start: V,
    goal: V,
    algorithm: Algorithm,
    estimate: Estimate[V] | None,
    trace: Trace | None,
) -> Path[V]:
    """Return the path that `find_path` finds, or raise `NoPath`."""
    path = find_path(graph, start, goal, algorithm, estimate, trace).path
    if path is None:
        raise NoPath(f"no path from {start!r} to {goal!r}")
    return path


class _PathProblem(Problem[V]):
    """A path between two vertices. With None for its goal, a search visits all that it can."""

    def __init__(self, graph: Graph[V], start: V, goal: V | None) -> None:
        graph.require(start)
        self._graph = graph
        self.start = start
        self._goal = goal

    def is_goal(self, node: V) -> bool:
        return node == self._goal

    def neighbours(self, node: V) -> Iterable[tuple[V, float]]:
        lightest: dict[V, float] = {}  # of parallel edges, only the lightest is taken
        for end, weight in self._graph.weighted_neighbours(node):
            if end not in lightest or weight < lightest[end]:
                lightest[end] = weight
        return lightest.items()

    @property
    def backward_start(self) -> V | None:
        return self._goal

    def predecessors(self, node: V) -> Iterable[tuple[V, float]]:
        if not self._graph.directed:
            return self.neighbours(node)
        return self._incoming.get(node, {}).items()

    @cached_property
    def _incoming(self) -> dict[V, dict[V, float]]:
        """The weight of the lightest edge to each vertex, by the vertex that it comes from."""
        incoming: dict[V, dict[V, float]] = {}
        for edge in self._graph.edges():
            weights = incoming.setdefault(edge.target, {})
            weights[edge.source] = min(edge.weight, weights.get(edge.source, edge.weight))
        return incoming


def refuses_negative_weights(algorithm: Algorithm) -> bool:
    """Return whether an algorithm promises the least cost, which a negative weight would spoil."""
    return METHODS[algorithm].key in ("g", "f")


def _search(
    graph: Graph[V],
    start: V,
    goal: V | None,
    algorithm: Algorithm,
    estimate: Estimate[V] | None,
    trace: Trace | None,
) -> Search[V]:
    """Yield each visit, and return the way to the goal. A `trace` is filled when it ends."""
    method = METHODS[algorithm]
    if refuses_negative_weights(algorithm) and (edge := graph.negative_edge()):
        ends = f"from {edge.source!r} to {edge.target!r}"
        raise NegativeWeight(f"the edge {ends} weighs {edge.weight}")
    # These heaps leave exact ties to their own layout, where the lab's go by age. A graph's answers
    # among equally good paths depend on that, and so do Ticket to Ride's plans.
    frontier: MinHeap[Entry[Any]] | None = None
    if algorithm is Algorithm.GREEDY:
        frontier = MinHeap(key=lambda entry: entry.h)
    elif method.container is Container.HEAP:
        # Among equal totals, the way that has come furthest is the nearest to the goal.
        frontier = MinHeap(key=lambda entry: (entry.g + entry.h, -entry.g))
    problem = _PathProblem(graph, start, goal)
    heuristic = estimate if method.informed else None
    strategy = Strategy(problem, method, heuristic, keep_edge_order=True, skip_dead_ends=False)
    if trace is None:
        return (yield from run(strategy, frontier))
    from solvers.search.tracing import EventLog  # which needs NumPy, as nothing else here does

    log = EventLog(strategy, frontier)
    way = yield from run(strategy, frontier, log.observe)
    trace.__dict__ = vars(log.finish())  # which also drops what an earlier search left cached
    return way
