"""Moving a cursor with the arrow keys, among scattered things or on a grid."""

from collections.abc import Mapping
from typing import TypeVar

from game.ui.layout import Point

T = TypeVar("T")
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


def next_toward(places: Mapping[T, Point], here: T | None, arrow: str) -> T:
    """Return the nearest thing from `here` in an arrow's direction.

    Past the last, it comes round to the far side.

    >>> next_toward({"a": (0, 0), "b": (9, 1), "c": (2, 8)}, "a", "Right")
    'b'
    """
    dx, dy = ARROWS[arrow]
    along = {thing: (x * dx + y * dy, x * dy - y * dx) for thing, (x, y) in places.items()}
    if here in along:
        forward, aside = along[here]
        beyond = {thing: place for thing, place in along.items() if place > along[here]}
        ahead = {thing: f - forward + 2 * abs(a - aside) for thing, (f, a) in beyond.items()}
        if ahead:
            return min(ahead, key=ahead.__getitem__)
    return min(along, key=along.__getitem__)


def step_within(cell: tuple[int, int], arrow: str, width: int, height: int) -> tuple[int, int]:
    """Return the next cell of a grid in an arrow's direction, or the same cell at the edge.

    >>> step_within((0, 0), "Right", 2, 2), step_within((0, 0), "Up", 2, 2)
    ((1, 0), (0, 0))
    """
    dx, dy = ARROWS[arrow]
    return max(0, min(width - 1, cell[0] + dx)), max(0, min(height - 1, cell[1] + dy))
