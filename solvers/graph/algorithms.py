"""The searches for a path, chosen by name."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial

from solvers.graph import search
from solvers.graph.graph import Graph, V
from solvers.graph.search import Estimate, NoPath, Path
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
    if algorithm is Algorithm.A_STAR:
        return traced(partial(search.a_star, graph, start, goal, estimate))
    return traced(partial(_UNINFORMED[algorithm], graph, start, goal))


def traced(find: Callable[..., Path[V]]) -> tuple[Trace[V], Path[V] | None]:
    trace = Trace[V]()
    try:
        return trace, find(trace=trace)
    except NoPath:
        return trace, None
