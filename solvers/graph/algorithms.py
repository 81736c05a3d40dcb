"""The searches for a path, chosen by name."""

from enum import StrEnum

from solvers.graph import search
from solvers.graph.graph import Graph, V
from solvers.graph.search import Estimate, NoPath, Path
from solvers.graph.searchers import MinHeap
from solvers.graph.trace import Trace


class Algorithm(StrEnum):
    DFS = "DFS"
    BFS = "BFS"
    DIJKSTRA = "Dijkstra"
    A_STAR = "A*"


_UNINFORMED = {
    Algorithm.DFS: search.depth_first_path,
    Algorithm.BFS: search.breadth_first_path,
    Algorithm.DIJKSTRA: search.dijkstra_path,
}


def traced_path(
    graph: Graph[V], start: V, goal: V, algorithm: Algorithm, estimate: Estimate[V] = lambda _: 0
) -> tuple[Trace[V], Path[V] | None]:
    """What the search did, and its path if it found one. Only A* uses the estimate."""
    trace = Trace[V]()
    try:
        if algorithm is Algorithm.A_STAR:
            return trace, search.a_star(graph, start, goal, estimate, trace=trace)
        return trace, _UNINFORMED[algorithm](graph, start, goal, trace=trace)
    except NoPath:
        return trace, None


def traced_greedy_path(
    graph: Graph[V], start: V, goal: V, estimate: Estimate[V]
) -> tuple[Trace[V], Path[V] | None]:
    """Always go on from the vertex that seems nearest to the goal, whatever it cost to reach."""
    trace = Trace[V]()
    heap: MinHeap[search._Trail[V]] = MinHeap(key=lambda trail: estimate(trail.end))
    trails = search._explore(graph, start, heap, lambda old, cost, visited: False, trace)
    try:
        return trace, search._path_to(goal, graph, start, trails)
    except NoPath:
        return trace, None
