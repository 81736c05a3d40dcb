"""Recording a search so that any moment of it can be shown, and distances for hints.

A search of twenty million cells takes seconds, and its record hundreds of megabytes. So it comes in
pieces, and can be shown from the first on.
"""

from collections.abc import Generator
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.jobs import finish
from solvers.spider.generate import new_maze
from solvers.spider.maze import Maze

KERNELS = "solvers.spider.watch"
NEVER = np.iinfo(np.int32).max
_NO_GOAL = -1
_PIECE, _FIRST_RING, _MILE = 1 << 17, 1 << 10, 1 << 10  # steps, entries and moves

Numbers = NDArray[np.int32]


class Algorithm(StrEnum):
    BFS = "BFS"
    DFS = "DFS"
    A_STAR = "A*"


class Path(NamedTuple):
    ways: bytes
    milestones: list[int]  # the cell after every `_MILE` moves, from the start on

    def cells(self, maze: Maze, first: int, last: int) -> list[int]:
        """Where the spider is after `first` moves, and so on up to `last` or the goal."""
        mile, skipped = divmod(first, _MILE)
        offsets = (maze.offsets[way] for way in self.ways[mile * _MILE : last])
        return list(accumulate(offsets, initial=self.milestones[mile]))[skipped:]


class Piece(NamedTuple):
    """Some steps of a search. Each visits one cell."""

    first: int  # how many came before
    order: Numbers
    distance: Numbers  # by the way that the search came
    frontier: Numbers  # its size after the step
    last: bool = False
    path: Path | None = None  # with the last piece, if there is one


class Recording:
    """The pieces of a search that have come so far."""

    def __init__(self, maze: Maze, algorithm: Algorithm) -> None:
        self.algorithm, self.complete = algorithm, False
        self.path: Path | None = None
        # The system hands out zeroed memory only as it is written, so this takes no time.
        self.order, self.distance, self.frontier, self._turns = np.zeros((4, len(maze)), np.int32)
        self._steps = 0

    def __len__(self) -> int:
        return self._steps

    def add(self, piece: Piece) -> None:
        end = piece.first + len(piece.order)
        steps = slice(piece.first, end)
        self.order[steps], self.distance[steps] = piece.order, piece.distance
        self.frontier[steps] = piece.frontier
        self._turns[piece.order] = np.arange(piece.first + 1, end + 1, dtype=np.int32)
        self._steps, self.complete, self.path = max(self._steps, end), piece.last, piece.path

    def visited_at(self, cell: int) -> int:
        """How many steps came before the one that visited the cell, or `NEVER`."""
        return turn - 1 if (turn := self._turns.item(cell)) else NEVER


def recording(maze: Maze, start: int, algorithm: Algorithm) -> Generator[Piece, None, Piece]:
    return _flooding(maze, start, maze.cell(maze.goal), algorithm)


def measuring(maze: Maze) -> Generator[Piece, None, Piece]:
    """Every cell's distance from the goal. One search answers all later hints."""
    return _flooding(maze, maze.cell(maze.goal), _NO_GOAL, Algorithm.BFS)


def _flooding(
    maze: Maze, start: int, goal: int, algorithm: Algorithm
) -> Generator[Piece, None, Piece]:
    from solvers.spider import kernels

    cells, offsets = maze.exits.copy(), np.array(maze.offsets, np.int64)
    ring, ends = np.empty(_FIRST_RING, np.int64), np.array([0, 1, 1], np.int64)
    ring[0] = start << 3
    number, first = list(Algorithm).index(algorithm), 0
    while True:
        into, steps = np.empty((3, min(_PIECE, len(maze))), np.int32), 0
        ended = found = False
        while steps < into.shape[1] and not ended:
            if 2 * (ends[kernels.TAIL] - ends[kernels.HEAD]) > len(ring):
                ring = np.tile(ring, 4)  # so each entry is where the larger ring will look for it
            rest = kernels.Record(*into[:, steps:])
            steps += kernels.record(cells, offsets, ring, ends, goal, number, rest)
            found = goal != _NO_GOAL and bool(cells[goal] & kernels.ENTERED)
            ended = found or not ends[kernels.WAITING]
        order, distance, frontier = into[:, :steps]
        path = _read_off(cells, offsets, start, goal, distance.item(-1)) if found else None
        piece = Piece(first, order, distance, frontier, ended, path)
        if ended:
            return piece
        yield piece
        first += steps


def _read_off(
    cells: NDArray[np.uint8], offsets: NDArray[np.int64], start: int, goal: int, moves: int
) -> Path:
    from solvers.spider import compiled, kernels

    letters = np.empty(moves, np.uint8)
    kernels.trace_back(cells, offsets, start, goal, letters)
    ways = letters.tobytes().translate(compiled.WAYS)
    whole_miles = np.frombuffer(ways, np.uint8)[: moves - moves % _MILE].reshape(-1, _MILE)
    return Path(ways, list(accumulate(offsets[whole_miles].sum(1).tolist(), initial=start)))


def warm_up() -> None:
    finish(recording(new_maze(2, 1, 1), 0, Algorithm.BFS))
