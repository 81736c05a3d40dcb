"""The part of a maze that is on screen, with all that is marked on it.

A sight holds no arrays and never changes, so a thread can paint it while the game goes on.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from game.ui import theme
from solvers.spider import Maze
from solvers.spider.maze import Place
from solvers.spider.watch import NEVER, Recording

UNVISITED = "#485365"
_MOST = (6, 10, 10)  # levels, rows and columns
_SHADES = 12

Hop = tuple[Place, Place]
Spot = tuple[float, float, float]  # a place, or anywhere between places


class Part(NamedTuple):
    levels: range
    rows: range
    columns: range

    def holds(self, spot: Spot) -> bool:
        return all(round(n) in side for n, side in zip(spot, self, strict=True))

    def places(self, level: int) -> Iterator[Place]:
        return product([level], self.rows, self.columns)


class Chamber(NamedTuple):
    exits: int
    floor: theme.Colour = UNVISITED
    distance: int | None = None  # if it has been visited
    frontier: bool = False


class Sight(NamedTuple):
    part: Part
    chambers: dict[Place, Chamber]
    best: frozenset[Hop] = frozenset()
    trail: frozenset[Hop] = frozenset()


def part_around(maze: Maze, focus: Place, before: Part | None) -> Part:
    """Stay with the part shown until the focus comes to its edge, so that the view seldom jumps."""
    sides = []
    for axis, (at, size, most) in enumerate(zip(focus, maze.size, _MOST, strict=True)):
        needed = max(0, at - 1), min(size - 1, at + 1)
        if before and all(n in before[axis] for n in needed):
            sides.append(before[axis])
        else:
            first = max(0, min(size - most, at - most // 2))
            sides.append(range(first, min(size, first + most)))
    return Part(*sides)


class Chambers:
    """How each chamber of a part looks at any step of a search, worked out once."""

    def __init__(self, maze: Maze, part: Part, search: Recording | None) -> None:
        self.part, self._search = part, search
        self._known = math.inf if not search or search.complete else len(search)  # steps
        places = product(part.levels, part.rows, part.columns)
        self._histories = {place: _history(maze, maze.cell(place), search) for place in places}

    def serves(self, part: Part, search: Recording | None, step: int) -> bool:
        """A search that was still running may since have got further than these know."""
        behind = search and self._known < (math.inf if search.complete else step)
        return part == self.part and search is self._search and not behind

    def at(self, step: int) -> dict[Place, Chamber]:
        return {
            place: looks[(step > met) + (step > visited)]
            for place, (met, visited, looks) in self._histories.items()
        }


def _history(
    maze: Maze, cell: int, search: Recording | None
) -> tuple[int, int, tuple[Chamber, ...]]:
    """The steps that meet and visit a cell, and its looks before, between and after them."""
    unmet = Chamber(maze.exits.item(cell))
    if not search:
        return NEVER, NEVER, (unmet,)
    visited = search.visited_at(cell)
    expanded = len(search) - (search.path is not None)  # the goal adds nothing to the frontier
    around = (search.visited_at(other) for _, other in maze.neighbours(cell))
    met = min((when for when in around if when < expanded), default=NEVER) if visited else -1
    done = unmet
    if visited != NEVER:
        shade = _SHADES * visited // len(search if search.complete else maze) / _SHADES
        floor = theme.mix(theme.VISITED_EARLY, theme.VISITED_LATE, shade)
        done = Chamber(unmet.exits, floor, search.distance.item(visited))
    return met, visited, (unmet, unmet._replace(frontier=True), done)


def hops_of(maze: Maze, part: Part, cells: Iterable[int]) -> frozenset[Hop]:
    """The moves between these cells that touch the part."""
    hops = pairwise(map(maze.place, cells))
    return frozenset((a, b) for a, b in hops if part.holds(a) or part.holds(b))
