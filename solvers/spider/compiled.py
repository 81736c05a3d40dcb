"""The backend for large mazes, which reads, checks and searches them by kernels.

`plain.py` has the same functions without kernels.
"""

from collections.abc import Generator

import numpy as np
from numpy.typing import NDArray

from solvers.jobs import finish
from solvers.search.method import Algorithm
from solvers.search.trace import Trace
from solvers.spider import kernels
from solvers.spider.kernels import FOUND, HEAD, TAIL, WAITING, Expansions
from solvers.spider.maze import LETTERS, Maze

_BATCH = 1 << 20  # expansions between two reports of progress
_PART = 1 << 17  # expansions in a part of a trace
_FIRST_RING = 1 << 10  # the entries that a frontier's ring buffer holds at first
_LETTER_TO_DIRECTION = bytes.maketrans(LETTERS.encode(), bytes(range(6)))


def read_rows(
    data: bytes, position: int, columns: int, exits: NDArray[np.uint8]
) -> tuple[int, int]:
    """Parse rows of cells from `position` into `exits`, until it is full or a row is bad.

    Returns the position after the last good row, and the number of good rows.
    """
    return kernels.read_rows(np.frombuffer(data, np.uint8), position, columns, exits)


def first_bad_exit(maze: Maze) -> int:
    """Return the first cell with an exit that has no way back, or -1."""
    return kernels.first_bad_exit(maze.exits, *maze.size)


def shortest_path(maze: Maze) -> Generator[float, None, bytes | None]:
    """Search breadth first, yielding the share of the maze visited.

    Returns the letters of a shortest path, or None if there is no path.
    """
    search = _CompiledSearch(maze, maze.cell(maze.start), maze.cell(maze.goal), Algorithm.BFS)
    while True:
        search.advance(_BATCH, _NOT_RECORDED)
        if search.finished:
            return search.letters()
        yield search.steps / len(maze)


def tracing(
    maze: Maze, start: int, goal: int, algorithm: Algorithm
) -> Generator[Trace, None, Trace]:
    """Search between two cells. The trace is yielded in parts, and the last is returned."""
    search = _CompiledSearch(maze, start, goal, algorithm)
    while True:
        first = search.steps
        columns = np.empty((3, min(_PART, len(maze))), np.int32)
        search.advance(columns.shape[1], columns)
        cells, distances, frontier_sizes = columns[:, : search.steps - first]
        part = Trace(
            ids=range(len(maze)),
            expanded=cells,
            g=distances,
            frontier_sizes=frontier_sizes,
            first=first,
            finished=search.finished,
        )
        letters = search.letters()
        if letters is not None:
            offsets = np.array(maze.offsets, np.int32)[_as_directions(letters)]
            part.path_nodes = np.append(start, offsets).cumsum(dtype=np.int32)
        if search.finished:
            return part
        yield part


def follow_moves(maze: Maze, letters: bytes) -> tuple[int, int]:
    """Make these moves from the start. Returns the cell reached, and how many could be made."""
    offsets = np.array(maze.offsets, np.int64)
    return kernels.follow_moves(maze.exits, offsets, maze.cell(maze.start), _as_directions(letters))


_NOT_RECORDED = np.zeros((3, 0), np.int32)


class _CompiledSearch:
    """The arrays of one search by a kernel, which goes on a batch at a time."""

    def __init__(self, maze: Maze, start: int, goal: int, algorithm: Algorithm) -> None:
        self.steps = 0  # expansions so far
        self._start = start
        self._goal = goal
        self._algorithm = algorithm
        self._cells = maze.exits.copy()
        self._offsets = np.array(maze.offsets, np.int64)
        self._ring = np.empty(_FIRST_RING, np.int64)
        self._state = np.zeros(kernels.STATE_SIZE, np.int64)
        self._state[TAIL] = self._state[WAITING] = self._state[kernels.LAYER_END] = 1
        if algorithm is Algorithm.BFS:
            self._ring[0] = start << 6 | self._cells.item(start)
            self._cells[start] = kernels.ENTERED
        else:
            self._ring[0] = start << 3

    @property
    def finished(self) -> bool:
        return bool(self._state[FOUND] or not self._state[WAITING])

    def advance(self, count: int, columns: NDArray[np.int32]) -> None:
        """Expand up to `count` cells, and write them to the `columns` of a trace if it has any."""
        done = 0
        while done < count and not self.finished:
            if 2 * (self._state[TAIL] - self._state[HEAD]) > len(self._ring):
                # Tiling puts each entry where the larger ring will look for it.
                self._ring = np.tile(self._ring, 4)
            arrays = self._cells, self._offsets, self._ring, self._state
            into = Expansions(columns[0, done:], columns[1, done:], columns[2, done:])
            if self._algorithm is Algorithm.BFS:
                done += kernels.breadth_first(*arrays, self._goal, count - done, into)
            else:
                informed = self._algorithm is Algorithm.A_STAR
                done += kernels.newest_first(*arrays, self._goal, informed, into)
        self.steps += done

    def letters(self) -> bytes | None:
        """Return the moves of the path, or None if the goal has not been found."""
        if not self._state[FOUND]:
            return None
        letters = np.empty(self.steps, np.uint8)
        first = kernels.reconstruct_path(
            self._cells, self._offsets, self._start, self._goal, letters
        )
        return letters[first:].tobytes()


def _as_directions(letters: bytes) -> NDArray[np.uint8]:
    """Convert the letters of moves to their direction numbers."""
    return np.frombuffer(letters.translate(_LETTER_TO_DIRECTION), np.uint8)


def warm_up() -> None:
    """Run every kernel once, so that each is compiled or loaded from the cache."""
    maze = Maze((1, 1, 2), (0, 0, 0), (0, 0, 1), np.zeros(2, np.uint8))
    size = np.array(maze.size, np.int64)
    offsets = np.array(maze.offsets, np.int64)
    state = np.array([0, 0, 1], np.int64)
    kernels.carve(maze.exits, np.zeros(2, np.uint8), size, offsets, state, 1)
    follow_moves(maze, finish(shortest_path(maze)) or b"")
    first_bad_exit(maze)
    read_rows(b"", 0, 1, maze.exits)
    finish(tracing(maze, 0, 1, Algorithm.DFS))
