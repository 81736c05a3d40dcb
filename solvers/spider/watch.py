"""Recording a search so that any moment of it can be shown, and distances for hints.

A search of twenty million cells takes seconds, and its record hundreds of megabytes. So it comes in
pieces, and can be shown from the first on.
"""

from collections.abc import Generator
from enum import StrEnum
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.jobs import finish
from solvers.spider import plain
from solvers.spider.generate import PLAIN_CARVING, new_maze
from solvers.spider.maze import Maze

KERNELS = "solvers.spider.watch"
NEVER = np.iinfo(np.int32).max
PLAIN_CELLS = 220_000  # up to here no kernel is needed, as none is to read the file
_NO_GOAL, _PLAIN_PIECE = -1, 10_000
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


def needs_kernels(maze: Maze) -> bool:
    return len(maze) > PLAIN_CELLS


def _flooding(
    maze: Maze, start: int, goal: int, algorithm: Algorithm
) -> Generator[Piece, None, Piece]:
    flood = _flooding_compiled if needs_kernels(maze) else _flooding_plainly
    return flood(maze, start, goal, algorithm)


def _flooding_plainly(
    maze: Maze, start: int, goal: int, algorithm: Algorithm
) -> Generator[Piece, None, Piece]:
    def distance(cell: int) -> int:
        return sum(abs(a - b) for a, b in zip(maze.place(cell), maze.goal, strict=True))

    def to_front(cell: int, other: int) -> bool:
        if algorithm is Algorithm.A_STAR:
            return distance(other) < distance(cell)
        return algorithm is Algorithm.DFS

    search, first, ways_in = plain.visits(maze, start, goal, to_front), 0, dict[int, int]()
    steps = list(islice(search, _PLAIN_PIECE))
    while True:
        order, distances, frontier, ways = np.array(steps, np.int32).T
        ways_in.update(zip(order.tolist(), ways.tolist(), strict=True))
        if not (steps := list(islice(search, _PLAIN_PIECE))):
            break
        yield Piece(first, order, distances, frontier)
        first += len(order)
    found, way_back = goal in ways_in, bytearray()
    while found and goal != start:
        way_back.append(ways_in[goal])
        goal -= maze.offsets[ways_in[goal]]
    path = _path(maze, start, bytes(way_back[::-1])) if found else None
    return Piece(first, order, distances, frontier, True, path)


def _flooding_compiled(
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
        path = None
        if found:
            path = _path(maze, start, _read_off(cells, offsets, start, goal, distance.item(-1)))
        piece = Piece(first, order, distance, frontier, ended, path)
        if ended:
            return piece
        yield piece
        first += steps


def _read_off(
    cells: NDArray[np.uint8], offsets: NDArray[np.int64], start: int, goal: int, moves: int
) -> bytes:
    from solvers.spider import compiled, kernels

    letters = np.empty(moves, np.uint8)
    kernels.trace_back(cells, offsets, start, goal, letters)
    return letters.tobytes().translate(compiled.WAYS)


def _path(maze: Maze, start: int, ways: bytes) -> Path:
    moves, offsets = len(ways), np.array(maze.offsets, np.int64)
    whole_miles = np.frombuffer(ways, np.uint8)[: moves - moves % _MILE].reshape(-1, _MILE)
    return Path(ways, list(accumulate(offsets[whole_miles].sum(1).tolist(), initial=start)))


def warm_up() -> None:
    from solvers.spider import compiled

    maze = new_maze(2, 1, PLAIN_CARVING)
    compiled.follow(maze, finish(compiled.shortest_path(maze)) or b"")
    compiled.first_fault(maze)
    compiled.read_rows(b"", 0, 1, maze.exits)
    finish(_flooding_compiled(maze, 0, 1, Algorithm.BFS))
