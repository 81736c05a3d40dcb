"""Depth-first, breadth-first, Dijkstra, greedy and A*: one loop with five frontiers.

trail:    a way from the start to some vertex, kept as that vertex and the trail before it.
frontier: the trails found but not yet followed.
visited:  a vertex is visited when a trail to it leaves the frontier.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic

from solvers.graph.graph import Edge, Graph, V
from solvers.graph.searchers import MinHeap, Queue, Searcher, Stack
from solvers.graph.trace import Trace

Estimate = Callable[[V], float]  # of the cost still to go from a vertex


class NoPath(LookupError):
    """The goal cannot be reached from the start."""


class NegativeWeight(ValueError):
    """Dijkstra and A* are wrong on negative weights, so they refuse them."""


@dataclass(frozen=True)
class Path(Generic[V]):
    """The vertices from start to goal, both included, and the edges between them."""

    vertices: tuple[V, ...]
    edges: tuple[Edge[V], ...]

    @property
    def cost(self) -> float:
        """The sum of the edges' weights."""
        return sum(edge.weight for edge in self.edges)


@dataclass(slots=True, eq=False, repr=False)
class _Trail(Generic[V]):
    end: V
    cost: float = 0
    before: "_Trail[V] | None" = None


def reachable(graph: Graph[V], start: V, *, trace: Trace[V] | None = None) -> set[V]:
    """Every vertex that can be reached from `start`, itself included. Depth first."""
    return {trail.end for trail in _depth_first(graph, start, trace)}


def is_reachable(graph: Graph[V], start: V, goal: V, *, trace: Trace[V] | None = None) -> bool:
    """Whether any path leads from `start` to `goal`. Depth first, stopping at the goal."""
    graph.require(goal)
    return any(trail.end == goal for trail in _depth_first(graph, start, trace))


def depth_first_path(
    graph: Graph[V], start: V, goal: V, *, trace: Trace[V] | None = None
) -> Path[V]:
    """The first path that depth-first search finds, however long. Raises `NoPath`."""
    return _path_to(goal, graph, start, _depth_first(graph, start, trace))


def breadth_first_path(
    graph: Graph[V], start: V, goal: V, *, trace: Trace[V] | None = None
) -> Path[V]:
    """A path with the fewest edges, whatever they weigh. Raises `NoPath`."""
    # The first trail to a vertex has the fewest edges, so no later one replaces it.
    trails = _explore(graph, start, Queue(), lambda old, cost, visited: False, trace)
    return _path_to(goal, graph, start, trails)


def dijkstra(graph: Graph[V], start: V, *, trace: Trace[V] | None = None) -> dict[V, float]:
    """The least cost to each vertex that can be reached, nearest first."""
    return {trail.end: trail.cost for trail in _best_first(graph, start, lambda _: 0, trace)}


def dijkstra_path(graph: Graph[V], start: V, goal: V, *, trace: Trace[V] | None = None) -> Path[V]:
    """A path of least cost. Raises `NoPath`."""
    return a_star(graph, start, goal, lambda _: 0, trace=trace)


def a_star(
    graph: Graph[V], start: V, goal: V, estimate: Estimate[V], *, trace: Trace[V] | None = None
) -> Path[V]:
    """A path of least cost, provided that `estimate(vertex)` never exceeds the cost still to go.

    >>> from solvers.graph import UGraph
    >>> line = UGraph((n, n + 1) for n in range(-50, 50))
    >>> trace = Trace()
    >>> a_star(line, 0, 3, lambda n: abs(3 - n), trace=trace).cost, trace.order()
    (3, [0, 1, 2, 3])
    """
    return _path_to(goal, graph, start, _best_first(graph, start, estimate, trace))


def greedy_path(
    graph: Graph[V], start: V, goal: V, estimate: Estimate[V], *, trace: Trace[V] | None = None
) -> Path[V]:
    """Always go on from the vertex that seems nearest to the goal, whatever it cost to reach."""
    heap: MinHeap[_Trail[V]] = MinHeap(key=lambda trail: estimate(trail.end))
    trails = _explore(graph, start, heap, lambda old, cost, visited: False, trace)
    return _path_to(goal, graph, start, trails)


def _depth_first(graph: Graph[V], start: V, trace: Trace[V] | None) -> Iterator[_Trail[V]]:
    # The newest trail to a vertex is the deepest, so it replaces one that is still waiting.
    return _explore(graph, start, Stack(), lambda old, cost, visited: not visited, trace)


def _best_first(
    graph: Graph[V], start: V, estimate: Estimate[V], trace: Trace[V] | None
) -> Iterator[_Trail[V]]:
    if edge := graph.negative_edge():
        ends = f"from {edge.source!r} to {edge.target!r}"
        raise NegativeWeight(f"the edge {ends} weighs {edge.weight}")
    # Among equal totals, the trail that has come furthest is the nearest to the goal.
    heap: MinHeap[_Trail[V]] = MinHeap(key=lambda t: (t.cost + estimate(t.end), -t.cost))
    # A cheaper trail reopens even a visited vertex, which an inconsistent estimate needs.
    return _explore(graph, start, heap, lambda old, cost, visited: cost < old.cost, trace)


def _explore(
    graph: Graph[V],
    start: V,
    frontier: Searcher[_Trail[V]],
    replaces: Callable[[_Trail[V], float, bool], bool],
    trace: Trace[V] | None,
) -> Iterator[_Trail[V]]:
    """Yield the trail to each vertex as it is visited.

    `replaces(old, cost, visited)` says whether a new trail of that cost takes an old one's place.
    """
    graph.require(start)
    best: dict[V, _Trail[V]] = {}
    visited: set[V] = set()

    def reach(trail: _Trail[V]) -> None:
        best[trail.end] = trail
        frontier.add(trail)
        if trace is not None:
            trace.reach(trail.end, trail.before.end if trail.before else None, trail.cost)

    reach(_Trail(start))
    while frontier:
        trail = frontier.remove()
        if best[trail.end] is not trail:
            continue  # it was replaced while it waited
        visited.add(trail.end)
        if trace is not None:
            trace.visit(trail.end, trail.cost)
        yield trail
        for vertex, edge in _lightest_edges(graph, trail.end).items():
            cost = trail.cost + edge.weight
            if vertex not in best or replaces(best[vertex], cost, vertex in visited):
                reach(_Trail(vertex, cost, trail))


def _lightest_edges(graph: Graph[V], vertex: V) -> dict[V, Edge[V]]:
    """The edge to take to each neighbour: of parallel ones, the lightest."""
    lightest: dict[V, Edge[V]] = {}
    for edge in graph.edges_from(vertex):
        if edge.target not in lightest or edge.weight < lightest[edge.target].weight:
            lightest[edge.target] = edge
    return lightest


def _path_to(goal: V, graph: Graph[V], start: V, trails: Iterator[_Trail[V]]) -> Path[V]:
    graph.require(goal)
    trail = next((trail for trail in trails if trail.end == goal), None)
    if trail is None:
        raise NoPath(f"no path from {start!r} to {goal!r}")
    edges = []
    while trail.before:
        edges.append(_lightest_edges(graph, trail.before.end)[trail.end])
        trail = trail.before
    edges.reverse()
    return Path((start, *(edge.target for edge in edges)), tuple(edges))
