"""The region of a maze that is on screen, with all that is marked on it.

`BoardContents` holds no arrays and never changes, so a thread can paint it while the game goes on.
"""

import math
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import pairwise, product
from typing import NamedTuple

from solvers.search.trace import NEVER
from solvers.spider import Maze
from solvers.spider.maze import Place
from solvers.spider.watch import WatchedSearch

DEFAULT_SPAN = 10  # the rows and columns in view at the usual zoom
_MAX_LEVELS = 6  # in the exploded view
_SHADES = 12  # for visited chambers, from early to late

Hop = tuple[Place, Place]  # one move, from a place to its neighbour
Spot = tuple[float, float, float]  # a place, or anywhere between places


class Weather(Enum):
    """The weather around the box: rain during a search, and sun once the spout is reached."""

    CLOUDY = auto()
    RAIN = auto()
    SUN = auto()


class Region(NamedTuple):
    """A box of chambers within a maze."""

    levels: range
    rows: range
    columns: range

    def contains(self, spot: Spot) -> bool:
        """Return whether the chamber nearest to a spot is in the region."""
        return all(round(n) in side for n, side in zip(spot, self, strict=True))

    def places(self, level: int) -> Iterator[Place]:
        """Yield the region's places on one level, row by row."""
        return product([level], self.rows, self.columns)


class Chamber(NamedTuple):
    """How one chamber looks at one step of a search."""

    exits: int
    shade: float | None = None  # if it has been visited: how late, from 0 to 1
    distance: int | None = None  # if it has been visited: its g
    frontier: bool = False


# The steps that reach and that visit a chamber, and its looks before, between and after them.
Timeline = tuple[int, int, tuple[Chamber, ...]]


class BoardContents(NamedTuple):
    """All that a picture of a region shows. Pictures are cached by it."""

    region: Region
    chambers: dict[Place, Chamber]
    best: frozenset[Hop] = frozenset()  # the hint, or the path that a search found
    trail: frozenset[Hop] = frozenset()  # the spider's own latest moves


def region_around(maze: Maze, focus: Place, before: Region | None) -> Region:
    """Return the region for the exploded view: the one `before`, moved if the focus needs that."""
    spans = _MAX_LEVELS, DEFAULT_SPAN, DEFAULT_SPAN
    sides_before = before or (range(0),) * 3
    return Region(*map(side_around, focus, maze.size, spans, sides_before))


def margin_for(span: int) -> int:
    """Return how many chambers are kept between the focus and the edge of a view this wide."""
    return 1 if span > 2 else 0


def side_around(at: int, size: int, most: int, before: range) -> range:
    """Return the range of up to `most` chambers to show along one axis, with `at` in it.

    It is the range `before` until `at` comes to its edge, so that the view seldom jumps.
    """
    margin = margin_for(most)
    if max(0, at - margin) in before and min(size - 1, at + margin) in before:
        return before
    return side_from(at - most // 2, size, most)


def side_from(first: int, size: int, most: int) -> range:
    """Return a range of up to `most` chambers from `first`, shifted to fit within `size`.

    >>> side_from(-1, 4, 3), side_from(9, 4, 3), side_from(2, 4, 10)
    (range(0, 3), range(1, 4), range(0, 4))
    """
    first = max(0, min(size - most, first))
    return range(first, min(size, first + most))


class ChamberTimelines:
    """How each chamber of a region looks at any step of a search, worked out once."""

    def __init__(
        self,
        maze: Maze,
        region: Region,
        search: WatchedSearch | None,
        before: Iterable["ChamberTimelines"] = (),
    ) -> None:
        self._search = search
        # How many steps of the search had come when the timelines were made.
        self._known_steps = math.inf if not search or search.complete else len(search)
        places = product(region.levels, region.rows, region.columns)
        kept: dict[Place, Timeline] = {}  # Reusing these, a pan costs only what it uncovers.
        for other in before:
            if other._search is search and other._known_steps == self._known_steps:
                kept |= other._timelines
        self._timelines: dict[Place, Timeline] = {
            place: kept.get(place) or _timeline(maze, maze.cell(place), search) for place in places
        }

    def serves(self, search: WatchedSearch | None, step: int) -> bool:
        """Return whether these timelines are right for this step of this search.

        They are not if they were made while it was running, and it has since got further.
        """
        behind = search and self._known_steps < (math.inf if search.complete else step)
        return search is self._search and not behind

    def at(self, step: int) -> dict[Place, Chamber]:
        """Return how each chamber looks after so many steps of the search."""
        return {
            place: looks[(step > reached) + (step > visited)]
            for place, (reached, visited, looks) in self._timelines.items()
        }


def _timeline(maze: Maze, cell: int, search: WatchedSearch | None) -> Timeline:
    """Return the steps that reach and visit a cell, and its looks before, between and after."""
    unreached = Chamber(maze.exits.item(cell))
    if not search:
        return NEVER, NEVER, (unreached,)
    visited = search.visited_at(cell)
    # The goal, which is expanded last, adds nothing to the frontier.
    expanded = len(search) if search.path is None else len(search) - 1
    around = (search.visited_at(other) for _, other in maze.neighbours(cell))
    reached = min((when for when in around if when < expanded), default=NEVER)
    if visited == 0:  # The start is on the frontier before the first step.
        reached = -1
    done = unreached
    if visited != NEVER:
        shade = _SHADES * visited // len(search if search.complete else maze) / _SHADES
        done = Chamber(unreached.exits, shade, search.distance.item(visited))
    return reached, visited, (unreached, unreached._replace(frontier=True), done)


def hops_of(maze: Maze, region: Region, cells: Iterable[int]) -> frozenset[Hop]:
    """Return the moves along a path of cells that have either end in the region."""
    hops = pairwise(map(maze.place, cells))
    return frozenset((a, b) for a, b in hops if region.contains(a) or region.contains(b))
