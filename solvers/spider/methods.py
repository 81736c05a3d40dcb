"""The spider's three searches. The kernels, the search loop and the lab all follow these."""

from solvers.search.method import Algorithm, Duplicates, Method, Ties
from solvers.spider.maze import Place

METHODS = {
    Algorithm.BFS: Method(Algorithm.BFS, ties=Ties.OLDEST),
    Algorithm.DFS: Method(Algorithm.DFS, ties=Ties.NEWEST),
    Algorithm.A_STAR: Method(
        Algorithm.A_STAR, ties=Ties.NEWEST, duplicates=Duplicates.KEEP_NEWEST_CHEAPEST
    ),
}


def manhattan(a: Place, b: Place) -> int:
    """Return the number of moves between two places, if no wall stood in the way."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2])
