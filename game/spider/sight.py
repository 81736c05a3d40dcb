"""The part of a maze that is on screen, with all that is marked on it.

A sight holds no arrays and never changes, so a thread can paint it while the game goes on.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from solvers.search.trace import NEVER
from solvers.spider import Maze
from solvers.spider.maze import Place
from solvers.spider.watch import Flood

DEFAULT_SPAN = 10  # rows and columns in sight
_MAX_LEVELS = 6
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
    shade: float | None = None  # if it has been visited: how late, from 0 to 1
    distance: int | None = None
    frontier: bool = False


History = tuple[int, int, tuple[Chamber, ...]]


class Sight(NamedTuple):
    part: Part
    chambers: dict[Place, Chamber]
    best: frozenset[Hop] = frozenset()
    trail: frozenset[Hop] = frozenset()


def part_around(maze: Maze, focus: Place, before: Part | None) -> Part:
    mosts, befores = (_MAX_LEVELS, DEFAULT_SPAN, DEFAULT_SPAN), before or (range(0),) * 3
    return Part(*map(side_around, focus, maze.size, mosts, befores))


def side_around(at: int, size: int, most: int, before: range) -> range:
    """Stay with the side shown until the focus comes to its edge, so that the view seldom jumps."""
    margin = most > 2
    if max(0, at - margin) in before and min(size - 1, at + margin) in before:
        return before
    return side_from(at - most // 2, size, most)


def side_from(first: int, size: int, most: int) -> range:
    """
    >>> side_from(-1, 4, 3), side_from(9, 4, 3), side_from(2, 4, 10)
    (range(0, 3), range(1, 4), range(0, 4))
    """
    first = max(0, min(size - most, first))
    return range(first, min(size, first + most))


class Chambers:
    """How each chamber of a part looks at any step of a search, worked out once."""

    def __init__(
        self, maze: Maze, part: Part, search: Flood | None, before: Iterable["Chambers"] = ()
    ) -> None:
        self._search = search
        self._known = math.inf if not search or search.complete else len(search)  # steps
        places = product(part.levels, part.rows, part.columns)
        kept: dict[Place, History] = {}  # so that a pan costs only what it uncovers
        for other in before:
            if other._search is search and other._known == self._known:
                kept |= other._histories
        self._histories: dict[Place, History] = {
            place: kept.get(place) or _history(maze, maze.cell(place), search) for place in places
        }

    def serves(self, search: Flood | None, step: int) -> bool:
        """A search that was still running may since have got further than these know."""
        behind = search and self._known < (math.inf if search.complete else step)
        return search is self._search and not behind

    def at(self, step: int) -> dict[Place, Chamber]:
        return {
            place: looks[(step > met) + (step > visited)]
            for place, (met, visited, looks) in self._histories.items()
        }


def _history(maze: Maze, cell: int, search: Flood | None) -> History:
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
        done = Chamber(unmet.exits, shade, search.distance.item(visited))
    return met, visited, (unmet, unmet._replace(frontier=True), done)


def hops_of(maze: Maze, part: Part, cells: Iterable[int]) -> frozenset[Hop]:
    """The moves between these cells that touch the part."""
    hops = pairwise(map(maze.place, cells))
    return frozenset((a, b) for a, b in hops if part.holds(a) or part.holds(b))
