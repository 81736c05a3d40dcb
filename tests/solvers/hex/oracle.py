"""Hex by brute force, sharing no code with the package."""

import random
from functools import cache

from solvers.hex import Place, Position, SetUp, Stone

AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))


def _bits(cells, size, axis):
    """A row of bits for each step along the axis. A spare bit keeps the rows apart."""
    return sum(1 << cell[axis] * (size + 1) + cell[1 - axis] for cell in cells)


@cache
def _joins(cells, size):
    reached, before = cells % 2**size, 0
    while reached != before:
        before = reached
        for step in (1, size, size + 1):
            reached |= (reached << step | reached >> step) & cells
    return reached >> (size - 1) * (size + 1) > 0


def joins(cells, size, axis):
    return _joins(_bits(cells, size, axis), size)


@cache
def _wins(mine, empty, size, moving):
    if _joins(mine, size) or not _joins(mine | empty, size):
        return _joins(mine, size)
    untried = empty
    while cell := untried & -untried:
        untried ^= cell
        if _wins(mine | cell * moving, empty ^ cell, size, not moving) == moving:
            return moving
    return not moving


def winning_moves(position):
    size, axis = position.size, int(position.to_move is Stone.BLACK)
    mine = _bits(position.cells(position.to_move), size, axis)
    cells = {cell: _bits([cell], size, axis) for cell in position.cells(Stone.EMPTY)}
    empty = sum(cells.values())
    return {cell for cell, bit in cells.items() if _wins(mine | bit, empty ^ bit, size, False)}


def random_position(seed, size, empty):
    """Unfinished, with that many empty cells and either colour to move."""
    chance = random.Random(seed)
    while True:
        cells = chance.sample(Position.empty(size).cells(Stone.EMPTY), size * size - empty)
        stones = tuple(Place(Stone(1 + index % 2), cell) for index, cell in enumerate(cells))
        position = Position.empty(size).play(SetUp(stones, Stone(1 + seed % 2)))
        if not position.winner:
            return position
