"""What the searchers are called, and how costs are written."""

from typing import NamedTuple

from solvers.maze import Algorithm


class SearcherInfo(NamedTuple):
    """How the window presents a searcher: its icon, a line on its method, and a tooltip."""

    icon: str
    method: str
    tip: str


SEARCHERS = {
    Algorithm.STACK: SearcherInfo("layers", "Depth first: newest cell next", "It finds some path"),
    Algorithm.QUEUE: SearcherInfo(
        "arrow-right-to-line", "Breadth first: oldest cell next", "It finds the fewest steps"
    ),
    Algorithm.HEAP: SearcherInfo("network", "A*: lowest g + h next", "It finds the least cost"),
    Algorithm.DIJKSTRA: SearcherInfo(
        "target", "A heap: lowest g next", "It finds the least cost, with no h"
    ),
    Algorithm.GREEDY: SearcherInfo(
        "zap", "A heap: lowest h next", "It is quick, and often takes a detour"
    ),
}


def format_cost(cost: float) -> str:
    """Format a cost with commas, and with one decimal unless that is 0.

    >>> format_cost(1200), format_cost(2 ** 0.5)
    ('1,200', '1.4')
    """
    return f"{cost:,.1f}".removesuffix(".0")
