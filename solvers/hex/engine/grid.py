"""The board as the kernels see it: one flat array, with a border of stones for the four edges.

A spot is an index into that array. Every cell is a spot, and so is each place in the border.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.kernels import kernel

Stones = NDArray[np.int8]
Numbers = NDArray[np.int64]

EMPTY, BLACK, WHITE = 0, 1, 2  # a colour's opponent is 3 minus it


class Grid(NamedTuple):
    """The geometry of one size of board."""

    size: int
    stride: int  # the spots in a row, with the border's two
    cells: Numbers  # the spots of the board's cells, row by row
    ring: Numbers  # the offsets of a spot's six neighbours in circular order, listed twice
    mirror: Numbers  # each spot's image across the long diagonal
    blank: Stones  # the empty board with its border


@cache
def grid_of(size: int) -> Grid:
    """Return the grid for a size of board. It is shared, so copy `blank` before changing it."""
    stride = size + 2
    spots = np.arange(stride * stride, dtype=np.int64).reshape(stride, stride)
    cells = spots[1:-1, 1:-1].ravel()
    ring = np.array([1, 1 - stride, -stride, -1, stride - 1, stride] * 2, np.int64)
    blank = np.zeros((stride, stride), np.int8)
    blank[:, [0, -1]] = WHITE
    blank[[0, -1]] = BLACK
    return Grid(size, stride, cells, ring, spots.T.ravel(), blank.ravel())


def aligned(rows: int, columns: int, kind: type[np.generic]) -> NDArray[Any]:
    """Return an array of zeros that begins on a cache line, so that vectors load quickly."""
    size = rows * columns * np.dtype(kind).itemsize
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(kind).reshape(rows, columns)


@kernel
def wins(grid: Grid, stones: Stones, spot: int, seen: Stones, stack: Numbers) -> bool:
    """Return whether the chain of the stone on this spot joins its colour's two edges.

    `seen` and `stack` are scratch memory.
    """
    colour = stones[spot]
    touches_near = touches_far = False
    for other in range(len(seen)):
        seen[other] = grid.blank[other]
    seen[spot] = colour
    stack[0] = spot
    count = 1
    while count:
        count -= 1
        spot = stack[count]
        line = spot // grid.stride if colour == BLACK else spot % grid.stride
        touches_near = touches_near or line == 1
        touches_far = touches_far or line == grid.size
        for offset in grid.ring[:6]:
            if stones[spot + offset] == colour and not seen[spot + offset]:
                seen[spot + offset] = colour
                stack[count] = spot + offset
                count += 1
    return touches_near and touches_far
