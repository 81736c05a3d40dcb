"""New mazes, with exactly one way between any two cells."""

import math
import random
from collections.abc import Generator

import numpy as np

from solvers.errors import BadInput
from solvers.jobs import Work, finish
from solvers.spider import plain
from solvers.spider.maze import MAX_CELLS, Maze, Place, spell

PLAIN_CARVING = 20_000  # cells, up to which it needs no kernel
_BATCH = 400_000


def new_maze(levels: int = 5, rows: int = 4, columns: int = 4, seed: int = 0) -> Maze:
    """Make a maze without loops, from a corner at the bottom to the opposite one at the top."""
    return finish(generating((levels, rows, columns), seed))


def generating(size: Place, seed: int) -> Generator[Work, None, Maze]:
    if min(size) < 1 or math.prod(size) > MAX_CELLS:
        raise BadInput(f"{spell(size)} is not from 1x1x1 to the limit of {MAX_CELLS:,} cells")
    exits = np.zeros(math.prod(size), np.uint8)
    chance = random.Random(seed).getrandbits(63)
    maze = Maze(size, (0, size[1] - 1, size[2] - 1), (size[0] - 1, 0, 0), exits)
    if len(maze) <= PLAIN_CARVING:
        plain.carve(maze, chance)
        return maze
    from solvers.spider import kernels

    state = np.array([maze.cell(maze.start), chance, 1], np.int64)
    back = np.zeros_like(exits)
    sides = np.array(size, np.int64)
    offsets = np.array(maze.offsets, np.int64)
    while state[kernels.CARVED] < len(exits):
        kernels.carve(exits, back, sides, offsets, state, _BATCH)
        yield Work("Carving the maze", int(state[kernels.CARVED]) / len(exits))
    return maze
