"""The maze's five searchers, and the `Method` by which the search loop runs each."""

from enum import StrEnum

from solvers.search import method
from solvers.search.method import Duplicates, Method, Ties


class Algorithm(StrEnum):
    """A searcher of the maze, named after its frontier or its priority."""

    STACK = "stack"  # depth first
    QUEUE = "queue"  # breadth first: the fewest steps
    HEAP = "heap"  # A*, by f: the least cost
    DIJKSTRA = "dijkstra"  # by g: the least cost
    GREEDY = "greedy"  # by h


RACERS = (Algorithm.STACK, Algorithm.QUEUE, Algorithm.HEAP)  # those in a race or an evaluation

# A heap takes the newest of equal entries first, so that the search runs on toward the goal.
METHODS = {
    Algorithm.STACK: Method(method.Algorithm.DFS, ties=Ties.NEWEST),
    Algorithm.QUEUE: Method(method.Algorithm.BFS, ties=Ties.OLDEST),
    Algorithm.HEAP: Method(
        method.Algorithm.A_STAR,
        ties=Ties.NEWEST,
        reopen=False,
        duplicates=Duplicates.KEEP_NEWEST_CHEAPEST,
    ),
    Algorithm.DIJKSTRA: Method(
        method.Algorithm.DIJKSTRA, ties=Ties.NEWEST, duplicates=Duplicates.KEEP_NEWEST_CHEAPEST
    ),
    Algorithm.GREEDY: Method(
        method.Algorithm.GREEDY, ties=Ties.NEWEST, duplicates=Duplicates.KEEP_NEWEST
    ),
}
