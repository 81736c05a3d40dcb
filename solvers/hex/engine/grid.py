"""The board as the kernels see it: one flat array, with a border of stones for the four edges."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.kernels import kernel

Stones = NDArray[np.int8]
Numbers = NDArray[np.int64]

EMPTY, BLACK, WHITE = 0, 1, 2  # a colour's opponent is 3 minus it


class Grid(NamedTuple):
    size: int
    stride: int
    cells: Numbers  # the spots of the board proper, row by row
    ring: Numbers  # the offsets of a spot's neighbours in turn, twice round
    mirror: Numbers  # each spot's image across the long diagonal
    blank: Stones


@cache
def grid_of(size: int) -> Grid:
    stride = size + 2
    spots = np.arange(stride * stride, dtype=np.int64).reshape(stride, stride)
    cells = spots[1:-1, 1:-1].ravel()
    ring = np.array([1, 1 - stride, -stride, -1, stride - 1, stride] * 2, np.int64)
    blank = np.zeros((stride, stride), np.int8)
    blank[:, [0, -1]], blank[[0, -1]] = WHITE, BLACK
    return Grid(size, stride, cells, ring, spots.T.ravel(), blank.ravel())


def aligned(rows: int, columns: int, kind: type[np.generic]) -> NDArray[Any]:
    """Zeros that begin on a cache line, since a vector that straddles two is slow to load."""
    size = rows * columns * np.dtype(kind).itemsize
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(kind).reshape(rows, columns)


@kernel
def wins(grid: Grid, stones: Stones, spot: int, seen: Stones, stack: Numbers) -> bool:
    """Whether the chain of the stone on this spot joins its colour's two edges."""
    colour, count = stones[spot], 1
    low, high = False, False
    for other in range(len(seen)):
        seen[other] = grid.blank[other]
    stack[0], seen[spot] = spot, colour
    while count:
        count -= 1
        spot = stack[count]
        line = spot // grid.stride if colour == BLACK else spot % grid.stride
        low, high = low or line == 1, high or line == grid.size
        for offset in grid.ring[:6]:
            if stones[spot + offset] == colour and not seen[spot + offset]:
                stack[count], seen[spot + offset] = spot + offset, colour
                count += 1
    return low and high
