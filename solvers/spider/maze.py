"""A box of chambers, as a graph.

place:     (level, row, column), from 0, with level 0 at the bottom.
cell:      a place as one number, in the order of the file. It is a vertex of the graph.
direction: a number from 0 to 5, in the order of `LETTERS`.
exits:     a cell's six bits, which say where the spider can go. They are its edges, so a cell's
           neighbours are found by adding an offset, and no list of edges is ever built.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from solvers.errors import IllegalMove
from solvers.graph import Graph

Place = tuple[int, int, int]

LETTERS = "NESWUD"
NAMES = ("north", "east", "south", "west", "up", "down")
NORTH, EAST, SOUTH, WEST, UP, DOWN = range(6)
OPPOSITE = (SOUTH, WEST, NORTH, EAST, DOWN, UP)
BITS = (32, 16, 8, 4, 2, 1)
MAX_CELLS = 200_000_000
NO_GOAL = -1  # for a search that is to visit every cell within reach


@dataclass(frozen=True, eq=False)
class Maze:
    """A box of chambers. It does not check its own walls, but `parse_mazes` does."""

    size: Place  # levels, rows, columns
    start: Place
    goal: Place
    exits: NDArray[np.uint8]  # by cell

    def __len__(self) -> int:
        return len(self.exits)

    @cached_property
    def offsets(self) -> tuple[int, ...]:
        """What a move adds to a cell's number, for each direction in the order of `LETTERS`."""
        _, rows, columns = self.size
        return -columns, 1, columns, -1, rows * columns, -rows * columns

    def cell(self, place: Place) -> int:
        """Return the number of the cell at this place."""
        return (place[0] * self.size[1] + place[1]) * self.size[2] + place[2]

    def place(self, cell: int) -> Place:
        """Return the level, row and column of this cell."""
        rest, column = divmod(cell, self.size[2])
        return *divmod(rest, self.size[1]), column

    def neighbours(self, cell: int) -> Iterator[tuple[int, int]]:
        """Yield each direction that is open from a cell, with the cell that it leads to."""
        exits = self.exits.item(cell)
        return (
            (direction, cell + self.offsets[direction])
            for direction in range(6)
            if exits & BITS[direction]
        )

    def step(self, cell: int, direction: int) -> int:
        """Return the cell that a move in this direction leads to. Raises `IllegalMove`."""
        if not self.exits.item(cell) & BITS[direction]:
            barrier = {UP: "the ceiling", DOWN: "the floor"}.get(direction, "a wall")
            raise IllegalMove(f"{barrier} is in the way")
        return cell + self.offsets[direction]

    def directions_along(self, cells: NDArray[np.int32]) -> bytes:
        """Return the direction of each move of a path through these cells."""
        moves = np.diff(cells)
        directions = np.zeros(len(moves), np.uint8)
        # Where a side has length 1, two directions share an offset, and the later is meant.
        for direction in (EAST, WEST, SOUTH, NORTH, UP, DOWN):
            directions[moves == self.offsets[direction]] = direction
        return directions.tobytes()

    def to_graph(self) -> Graph[Place]:
        """Return the maze as a graph of places. Each edge's label is the letter of its move."""
        graph: Graph[Place] = Graph()
        for cell in range(len(self)):
            graph.add_vertex(self.place(cell))
            for direction, other in self.neighbours(cell):
                graph.add_edge(self.place(cell), self.place(other), 1, LETTERS[direction])
        return graph


def format_size(size: Place) -> str:
    """Return a size as the commands take it, such as "5x4x4"."""
    return "x".join(map(str, size))
