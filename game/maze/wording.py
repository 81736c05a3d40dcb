"""What the searchers and the directions are called, and how costs are written."""

from typing import NamedTuple

from solvers.maze import Algorithm
from solvers.maze.grid import COMPASS, STEPS

_COMPASS_POINTS = {"N": "north", "E": "east", "S": "south", "W": "west"}


class SearcherInfo(NamedTuple):
    """How the window presents a searcher: its icon, a line on its method, and a tooltip."""

    icon: str
    method: str
    tip: str


SEARCHERS = {
    Algorithm.STACK: SearcherInfo("layers", "Depth first: newest cell next", "It finds some path"),
    Algorithm.QUEUE: SearcherInfo(
        "arrow-right-to-line",
        "Breadth first: oldest cell next",
        "It crosses the fewest squares, whatever each one costs",
    ),
    Algorithm.HEAP: SearcherInfo("network", "A*: lowest g + h next", "It finds the least cost"),
    Algorithm.DIJKSTRA: SearcherInfo(
        "target", "A heap: lowest g next", "It finds the least cost, with no h"
    ),
    Algorithm.GREEDY: SearcherInfo(
        "zap", "A heap: lowest h next", "It is quick, and often takes a detour"
    ),
}


def direction_name(dx: int, dy: int) -> str:
    """Return the name of one step's direction.

    >>> direction_name(1, -1)
    'north-east'
    """
    return "-".join(_COMPASS_POINTS[letter] for letter in COMPASS[STEPS.index((dx, dy))])


def format_cost(cost: float) -> str:
    """Format a cost with commas, and with one decimal unless that is 0.

    >>> format_cost(1200), format_cost(2 ** 0.5)
    ('1,200', '1.4')
    """
    return f"{cost:,.1f}".removesuffix(".0")
