"""The classic searches of a graph. Each is the loop of `solvers.search` with another frontier."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from solvers.graph.graph import Edge, Graph, V
from solvers.search.frontiers import MinHeap
from solvers.search.loop import Entry, Strategy, expansions
from solvers.search.method import Algorithm, Duplicates, Method, Ties
from solvers.search.problem import Problem

if TYPE_CHECKING:
    from solvers.search.trace import Trace

Estimate = Callable[[V], float]  # of the cost still to go from a vertex

METHODS = {
    Algorithm.DFS: Method(Algorithm.DFS, ties=Ties.NEWEST),
    Algorithm.BFS: Method(Algorithm.BFS, ties=Ties.OLDEST),
    Algorithm.DIJKSTRA: Method(Algorithm.DIJKSTRA, ties=Ties.OLDEST),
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
    return {entry.node for entry in _visits(graph, start, None, Algorithm.DFS, None, trace)}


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
    visits = _visits(graph, start, None, Algorithm.DIJKSTRA, None, trace)
    return {entry.node: entry.g for entry in visits}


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
    """Search for a path by any algorithm. Only A* and greedy search use the estimate."""
    graph.require(goal)
    visits = list(_visits(graph, start, goal, algorithm, estimate, trace))
    order = [entry.node for entry in visits]
    if order[-1] != goal:
        return Result(None, order)
    vertices = tuple(visits[-1].path())
    edges = tuple(_lightest_edges(graph, a)[b] for a, b in pairwise(vertices))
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
        return [(end, edge.weight) for end, edge in _lightest_edges(self._graph, node).items()]


def _visits(
    graph: Graph[V],
    start: V,
    goal: V | None,
    algorithm: Algorithm,
    estimate: Estimate[V] | None,
    trace: Trace | None,
) -> Iterator[Entry[V]]:
    """Yield the way to each vertex as it is visited. A `trace` is filled when the search ends."""
    method = METHODS[algorithm]
    # These heaps leave exact ties to their own layout, where the lab's go by age. A graph's answers
    # among equally good paths depend on that, and so do Ticket to Ride's plans.
    frontier: MinHeap[Entry[Any]] | None = None
    if algorithm is Algorithm.GREEDY:
        frontier = MinHeap(key=lambda entry: entry.h)
    elif method.key:
        if edge := graph.negative_edge():
            ends = f"from {edge.source!r} to {edge.target!r}"
            raise NegativeWeight(f"the edge {ends} weighs {edge.weight}")
        # Among equal totals, the way that has come furthest is the nearest to the goal.
        frontier = MinHeap(key=lambda entry: (entry.g + entry.h, -entry.g))
    problem = _PathProblem(graph, start, goal)
    heuristic = estimate if method.informed else None
    strategy = Strategy(problem, method, heuristic, keep_edge_order=True, skip_dead_ends=False)
    if trace is None:
        yield from (entry for entry, _ in expansions(strategy, frontier))
        return
    from solvers.search.tracing import EventLog  # which needs NumPy, as nothing else here does

    log = EventLog(strategy, frontier)
    yield from (entry for entry, _ in expansions(strategy, frontier, log.observe))
    trace.__dict__ = vars(log.finish())  # which also drops what an earlier search left cached


def _lightest_edges(graph: Graph[V], vertex: V) -> dict[V, Edge[V]]:
    """Return the edge to take to each neighbour, which of parallel edges is the lightest."""
    lightest: dict[V, Edge[V]] = {}
    for edge in graph.edges_from(vertex):
        if edge.target not in lightest or edge.weight < lightest[edge.target].weight:
            lightest[edge.target] = edge
    return lightest
