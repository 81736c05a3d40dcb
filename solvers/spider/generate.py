"""Generates mazes that have exactly one path between any two cells."""

import math
import random
from collections.abc import Generator

import numpy as np

from solvers.errors import BadInput
from solvers.jobs import Work, finish
from solvers.spider import plain
from solvers.spider.maze import MAX_CELLS, Maze, Place, format_size

PLAIN_CARVING = 20_000  # A maze of up to this many cells is carved without a kernel.
_BATCH = 400_000  # cells carved between two reports of progress


def new_maze(levels: int = 5, rows: int = 4, columns: int = 4, seed: int = 0) -> Maze:
    """Make a maze without loops, from a corner at the bottom to the opposite one at the top."""
    return finish(generating((levels, rows, columns), seed))


def generating(size: Place, seed: int) -> Generator[Work, None, Maze]:
    """Carve a new maze of this size, yielding progress, and return it."""
    if min(size) < 1 or math.prod(size) > MAX_CELLS:
        raise BadInput(f"{format_size(size)} is not from 1x1x1 to the limit of {MAX_CELLS:,} cells")
    exits = np.zeros(math.prod(size), np.uint8)
    random_state = random.Random(seed).getrandbits(63)
    levels, rows, columns = size
    maze = Maze(size, start=(0, rows - 1, columns - 1), goal=(levels - 1, 0, 0), exits=exits)
    if len(maze) <= PLAIN_CARVING:
        plain.carve(maze, random_state)
        return maze
    from solvers.spider import kernels

    state = np.array([maze.cell(maze.start), random_state, 1], np.int64)
    back = np.zeros_like(exits)
    sides = np.array(size, np.int64)
    offsets = np.array(maze.offsets, np.int64)
    while state[kernels.CARVED] < len(exits):
        kernels.carve(exits, back, sides, offsets, state, _BATCH)
        yield Work("Carving the maze", int(state[kernels.CARVED]) / len(exits))
    return maze
