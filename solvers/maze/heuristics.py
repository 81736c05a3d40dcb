"""Estimates of the cost between two cells, from how far across and down they lie."""

import math
from collections.abc import Callable

from solvers.maze.grid import DIAGONAL, STRAIGHT, Cell

HEURISTICS: dict[str, Callable[[int, int], float]] = {
    "manhattan": lambda dx, dy: STRAIGHT * (dx + dy),
    "euclidean": lambda dx, dy: STRAIGHT * math.hypot(dx, dy),
    "octile": lambda dx, dy: STRAIGHT * abs(dx - dy) + DIAGONAL * min(dx, dy),
    "chebyshev": lambda dx, dy: STRAIGHT * max(dx, dy),
    "zero": lambda dx, dy: 0,
}


def default_heuristic(diagonal: bool) -> str:
    """Return the name of the heuristic that is exact on open ground."""
    return "octile" if diagonal else "manhattan"


def units_apart(heuristic: str, a: Cell, b: Cell) -> float:
    """Estimate the cost between two cells, in units of which a plain step has `STRAIGHT`.

    >>> [units_apart(name, (0, 0), (3, 4)) / STRAIGHT for name in ("manhattan", "euclidean")]
    [7.0, 5.0]
    """
    return HEURISTICS[heuristic](abs(a[0] - b[0]), abs(a[1] - b[1]))
