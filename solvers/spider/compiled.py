"""The jobs of `plain.py` for large files, by kernels."""

from collections.abc import Generator

import numpy as np
from numpy.typing import NDArray

from solvers.spider import kernels
from solvers.spider.maze import LETTERS, Maze

_BATCH = 1 << 20
_FIRST_QUEUE = 1 << 10
WAYS = bytes.maketrans(LETTERS.encode(), bytes(range(6)))


def read_rows(
    data: bytes, position: int, columns: int, exits: NDArray[np.uint8]
) -> tuple[int, int]:
    return kernels.read_rows(np.frombuffer(data, np.uint8), position, columns, exits)


def first_fault(maze: Maze) -> int:
    return kernels.first_fault(maze.exits, *maze.size)


def shortest_path(maze: Maze) -> Generator[float, None, bytes | None]:
    start, goal = maze.cell(maze.start), maze.cell(maze.goal)
    cells, offsets = maze.exits.copy(), np.array(maze.offsets, np.int64)
    queue, ends = np.empty(_FIRST_QUEUE, np.int64), np.array([0, 1], np.int64)
    queue[0], cells[start] = start << 6 | cells.item(start), kernels.ENTERED
    while True:
        kernels.breadth_first(cells, offsets, queue, ends, goal, _BATCH)
        head, tail = ends.tolist()
        if cells[goal] >= kernels.ENTERED:
            letters = np.empty(tail, np.uint8)
            return letters[kernels.trace_back(cells, offsets, start, goal, letters) :].tobytes()
        if head == tail:
            return None
        if 2 * (tail - head) > len(queue):
            queue = np.tile(queue, 4)  # so each entry is where the larger ring will look for it
        yield head / len(maze)


def follow(maze: Maze, letters: bytes) -> tuple[int, int]:
    ways = np.frombuffer(letters.translate(WAYS), np.uint8)
    return kernels.follow(maze.exits, np.array(maze.offsets, np.int64), maze.cell(maze.start), ways)
