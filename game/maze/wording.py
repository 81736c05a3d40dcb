"""What the searchers are called, and how costs are written."""

from typing import NamedTuple

from solvers.maze import Algorithm


class About(NamedTuple):
    icon: str
    method: str
    tip: str


SEARCHERS = {
    Algorithm.STACK: About("layers", "Depth first: newest cell next", "It finds some path"),
    Algorithm.QUEUE: About(
        "arrow-right-to-line", "Breadth first: oldest cell next", "It finds the fewest steps"
    ),
    Algorithm.HEAP: About("network", "A*: lowest g + h next", "It finds the least cost"),
    Algorithm.DIJKSTRA: About(
        "target", "A heap: lowest g next", "It finds the least cost, blindly"
    ),
    Algorithm.GREEDY: About(
        "zap", "A heap: lowest h next", "It is quick, and often takes a detour"
    ),
}


def amount(cost: float) -> str:
    """
    >>> amount(1200), amount(2 ** 0.5)
    ('1,200', '1.4')
    """
    return f"{cost:,.1f}".removesuffix(".0")
