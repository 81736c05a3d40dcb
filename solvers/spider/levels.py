"""The spider's built-in boxes, how hard a box is, and making new ones of a given grade.

descent:    a move down. A box forces as many as the path to the spout that has the fewest.
false lead: a ladder that the best path does not climb, but to which the spider could walk from that
            path without changing level.
"""

import json
from collections.abc import Generator, Iterable
from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

import assets
from solvers.jobs import Work
from solvers.search.loop import Entry, Strategy, expansions
from solvers.search.method import Algorithm, Method, Ties
from solvers.search.problem import Problem
from solvers.spider.formats import parse_mazes
from solvers.spider.maze import BITS, DOWN, LETTERS, OPPOSITE, UP, Maze, Place
from solvers.spider.solver import solve
from solvers.stable_random import StableRandom

FILE = assets.ROOT / "spider" / "levels.json"
_STEPS = (0, -1, 0), (0, 0, 1), (0, 1, 0), (0, 0, -1), (1, 0, 0), (-1, 0, 0)  # by direction
_WINDING = 0.85  # how often carving goes on from the newest chamber, and not from a random one
_DAILY_SIZE = 4, 5, 5
_DAILY_DESCENTS = 6
_DAILY_TRIES = 40


class BuiltInBox(NamedTuple):
    name: str
    pack: str
    maze: Maze
    best: int  # the fewest moves
    tip: str  # a sentence on what it teaches, or on where it comes from


class Difficulty(NamedTuple):
    """How hard a box is. Descents count first, so two of these can be compared."""

    descents: int
    false_leads: int


@cache
def built_in_boxes() -> tuple[BuiltInBox, ...]:
    """Return the boxes that come with Frontier, in the order in which they are played."""
    boxes = []
    for row in json.loads(FILE.read_text("utf-8"))["levels"]:
        (maze,) = parse_mazes(row["text"]).mazes
        boxes.append(BuiltInBox(row["name"], row["pack"], maze, row["best"], row["tip"]))
    return tuple(boxes)


def forced_descents(maze: Maze) -> int:
    """Return the fewest moves down on any path to the spout, which must be within reach."""
    goal = maze.cell(maze.goal)
    costs = {entry.node: entry.g for entry in _flood(maze, maze.cell(maze.start), range(6))}
    return int(costs[goal])


def difficulty(maze: Maze) -> Difficulty:
    """Return a box's forced descents and false leads. The spout must be within reach."""
    path = _best_path(maze)
    near: set[int] = set()
    for cell in path[:-1]:
        if cell not in near:
            near.update(entry.node for entry in _flood(maze, cell, range(UP)))
    ladders = (cell for cell in near if maze.exits.item(cell) & BITS[UP])
    false = [cell for cell in ladders if not {cell, maze.step(cell, UP)} <= set(path)]
    return Difficulty(forced_descents(maze), len(false))


def designing_daily(day: str) -> Generator[Work, None, Maze]:
    """Make the box of a day, from its ISO date. It is the same on every computer."""
    return designing(_DAILY_SIZE, _DAILY_DESCENTS, _DAILY_TRIES, f"spider {day}")


def designing(size: Place, descents: int, tries: int, seed: str) -> Generator[Work, None, Maze]:
    """Make a box without loops that forces just so many descents, by hill climbing.

    One opening is moved at a time. Once the descents are right, it goes on for so many more tries
    to add false leads. It never ends if the size is too small for the descents.
    """
    rng = StableRandom(seed)

    def merit(box: Maze) -> tuple[int, int]:
        error = abs(forced_descents(box) - descents)
        return -error, 0 if error else difficulty(box).false_leads

    maze = _random_box(size, rng)
    record = merit(maze)
    tried = 0
    while tried < tries:
        yield Work("Building a box", tried / tries)
        changed = _with_opening_moved(maze, rng)
        if (score := merit(changed)) >= record:
            maze, record = changed, score
        tried += record[0] == 0
    return maze


def open_passage(maze: Maze, cell: int, direction: int) -> int:
    """Open the way from a cell in a direction, both ways, and return the cell that it leads to."""
    beyond = cell + maze.offsets[direction]
    maze.exits[cell] |= BITS[direction]
    maze.exits[beyond] |= BITS[OPPOSITE[direction]]
    return beyond


def _random_box(size: Place, rng: StableRandom) -> Maze:
    """Return a box without loops, from a drain at the bottom to a spout at the top."""
    levels, rows, columns = size
    start = 0, rows - 1, rng.randrange(columns)
    goal = levels - 1, 0, rng.randrange(columns)
    maze = Maze(size, start, goal, np.zeros(levels * rows * columns, np.uint8))
    growing = [start]
    joined = {start}
    while growing:
        index = -1 if rng.random() < _WINDING else rng.randrange(len(growing))
        options = [way for way in _ways_within(size, growing[index]) if way[1] not in joined]
        if not options:
            del growing[index]
            continue
        direction, place = rng.choice(options)
        open_passage(maze, maze.cell(growing[index]), direction)
        growing.append(place)
        joined.add(place)
    return maze


def _with_opening_moved(maze: Maze, rng: StableRandom) -> Maze:
    """Return a copy with a random wall opened, and one opening shut on the loop that this makes."""
    cell = rng.randrange(len(maze))
    direction, beyond = rng.choice(_ways_within(maze.size, maze.place(cell)))
    loop = _best_path(replace(maze, start=maze.place(cell), goal=beyond))
    changed = replace(maze, exits=maze.exits.copy())
    one, other = rng.choice(list(pairwise(loop)))
    shut = next(way for way, far in maze.neighbours(one) if far == other)
    changed.exits[one] ^= BITS[shut]
    changed.exits[other] ^= BITS[OPPOSITE[shut]]
    open_passage(changed, cell, direction)
    return changed


def _ways_within(size: Place, place: Place) -> list[tuple[int, Place]]:
    """List each direction that stays inside a box, walls or no walls, with where it leads."""
    level, row, column = place
    beside = ((level + up, row + south, column + east) for up, south, east in _STEPS)
    return [
        (direction, other)
        for direction, other in enumerate(beside)
        if all(0 <= at < side for at, side in zip(other, size, strict=True))
    ]


def _best_path(maze: Maze) -> list[int]:
    """List the cells of a shortest path from the drain to the spout."""
    directions = map(LETTERS.index, solve(maze) or "")
    return list(accumulate(directions, maze.step, initial=maze.cell(maze.start)))


class _Descents(Problem[int]):
    """A search in some directions that has no goal, and in which only a move down costs."""

    def __init__(self, maze: Maze, start: int, directions: range) -> None:
        self.start = start
        self._maze = maze
        self._directions = directions

    def is_goal(self, node: int) -> bool:
        return False

    def neighbours(self, node: int) -> Iterable[tuple[int, float]]:
        ways = self._maze.neighbours(node)
        return [(cell, way == DOWN) for way, cell in ways if way in self._directions]


def _flood(maze: Maze, start: int, directions: range) -> list[Entry[int]]:
    """List the cells that these directions lead to, each with the fewest descents as its g."""
    method = Method(Algorithm.DIJKSTRA, ties=Ties.OLDEST)
    return [entry for entry, _ in expansions(Strategy(_Descents(maze, start, directions), method))]
