"""The spider's maze as a problem for the lab and for trace files."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

import msgspec
import numpy as np

from solvers.documents import convert
from solvers.errors import BadInput
from solvers.search.problem import ZERO, Heuristic, Id, Point, Shape, StoredProblem, block, line
from solvers.spider.maze import BITS, EAST, SOUTH, Maze, Place
from solvers.spider.methods import manhattan
from solvers.spider.plain import first_bad_exit

MAX_CHAMBERS = 4_000_000
_MAX_DRAWN = 25_000  # the most chambers whose walls Posthoc is asked to draw
_HEURISTICS = {
    "manhattan": Heuristic("Manhattan", "Levels plus rows plus columns, as if no wall stood"),
    "euclidean": Heuristic("Euclidean", "The straight line through the box"),
    "zero": ZERO,
}


class _ProblemJson(msgspec.Struct):
    """A spider problem as a save or a trace file holds it."""

    size: Place
    start: Place
    goal: Place
    exits: bytes  # one for each chamber, in base 64


class SpiderProblem(StoredProblem[Place]):
    """A path to the spout. Nodes are (level, row, column), and an id is a chamber's cell."""

    kind = "spider"
    reversible = True

    def __init__(self, maze: Maze, start: Place | None = None) -> None:
        if len(maze) > MAX_CHAMBERS:
            raise BadInput(f"the lab takes a maze of up to {MAX_CHAMBERS:,} chambers")
        self.maze = maze
        self.start = start or maze.start
        self.goal = maze.goal
        levels, rows, columns = maze.size
        # The levels are drawn side by side, so many in a row that the whole is about 3 by 2.
        self.levels_in_a_row = max(1, min(levels, round(math.sqrt(1.5 * levels * rows / columns))))

    def is_goal(self, node: Place) -> bool:
        return node == self.goal

    def neighbours(self, node: Place) -> Iterable[tuple[Place, float]]:
        maze = self.maze
        return [(maze.place(cell), 1) for _, cell in maze.neighbours(maze.cell(node))]

    @property
    def _heuristics(self) -> Mapping[str, Heuristic]:
        return _HEURISTICS

    def _estimate(self, name: str) -> Callable[[Place], float]:
        if name == "euclidean":
            return lambda place: math.dist(place, self.goal)
        return lambda place: manhattan(place, self.goal)

    @property
    def goal_id(self) -> Id:
        return self.id_of(self.goal)

    def id_of(self, node: Place) -> Id:
        inside = all(0 <= at < side for at, side in zip(node, self.maze.size, strict=True))
        return int(self.maze.cell(node)) if inside else str(node)

    def node_of(self, id: Id) -> Place | None:
        return self.maze.place(id) if isinstance(id, int) and 0 <= id < len(self.maze) else None

    def name(self, id: Id) -> str:
        return str(self.node_of(id) or id)

    def corner(self, level: int) -> tuple[int, int]:
        """Return the top left corner of a level, in the drawing of all levels side by side."""
        down, right = divmod(level, self.levels_in_a_row)
        return right * (self.maze.size[2] + 1), down * (self.maze.size[1] + 1)

    def place(self, id: Id) -> Point:
        level, row, column = self.node_of(id) or (0, -2, -2)
        x, y = self.corner(level)
        return x + column + 0.5, y + row + 0.5

    def shapes(self) -> list[Shape]:
        levels, rows, columns = self.maze.size
        shapes = [block(*self.corner(n), columns, rows, 0.1) for n in range(levels)[:_MAX_DRAWN]]
        if len(self.maze) > _MAX_DRAWN:
            return shapes
        for cell, exits in enumerate(self.maze.exits.tolist()):
            x, y = (n + 0.5 for n in self.place(cell))  # the chamber's south-east corner
            for direction, end in ((EAST, (x, y - 1)), (SOUTH, (x - 1, y))):
                if not exits & BITS[direction]:
                    shapes.append(line((x, y), end, 0.1))
        return shapes

    def write(self) -> Any:
        exits = self.maze.exits.tobytes()
        return msgspec.to_builtins(_ProblemJson(self.maze.size, self.start, self.goal, exits))

    @classmethod
    def read(cls, value: Any) -> Self:
        given = convert(value, _ProblemJson)
        ends = zip(given.start + given.goal, 2 * given.size, strict=True)
        if math.prod(given.size) != len(given.exits) or not all(0 <= n < side for n, side in ends):
            raise BadInput("the exits, the start and the goal must fit the size")
        maze = Maze(given.size, given.start, given.goal, np.frombuffer(given.exits, np.uint8))
        if (cell := first_bad_exit(maze)) >= 0:
            raise BadInput(f"exits: chamber {maze.place(cell)} has one with no way back")
        return cls(maze)
