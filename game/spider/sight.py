"""The part of a maze that is on screen, with all that is marked on it.

A sight holds no arrays and never changes, so a thread can paint it while the game goes on.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from game.ui import theme
from solvers.spider import Maze
from solvers.spider.maze import Place
from solvers.spider.watch import Recording

UNVISITED = "#485365"
_MOST = (6, 10, 10)  # levels, rows and columns
_SHADES = 12

Hop = tuple[Place, Place]


class Part(NamedTuple):
    levels: range
    rows: range
    columns: range

    def holds(self, place: Place) -> bool:
        return all(n in side for n, side in zip(place, self, strict=True))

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


def chambers_of(
    maze: Maze, part: Part, search: Recording | None, step: int
) -> dict[Place, Chamber]:
    cells = {place: maze.cell(place) for level in part.levels for place in part.places(level)}
    if not search:
        return {place: Chamber(maze.exits.item(cell)) for place, cell in cells.items()}
    chambers, visited_at = {}, search.visited_at.item
    expanded = min(step, len(search) - (search.path is not None))  # the goal adds nothing
    for place, cell in cells.items():
        if (when := visited_at(cell)) < step:
            shade = _SHADES * when // len(search) / _SHADES
            floor = theme.mix(theme.VISITED_EARLY, theme.VISITED_LATE, shade)
            chambers[place] = Chamber(maze.exits.item(cell), floor, search.distance.item(cell))
        else:
            met = when == 0 or any(
                visited_at(other) < expanded for _, other in maze.neighbours(cell)
            )
            chambers[place] = Chamber(maze.exits.item(cell), frontier=met)
    return chambers


def hops_of(maze: Maze, part: Part, cells: Iterable[int]) -> frozenset[Hop]:
    """The moves between these cells that touch the part."""
    hops = pairwise(map(maze.place, cells))
    return frozenset((a, b) for a, b in hops if part.holds(a) or part.holds(b))
