"""Hex by brute force, sharing no code with the package."""

import random
from functools import cache

from solvers.hex import Place, Position, SetUp, Stone

AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))


@cache
def joins(cells, size, axis):
    reached = [cell for cell in cells if cell[axis] == 0]
    for x, y in reached:
        reached += [c for dx, dy in AROUND if (c := (x + dx, y + dy)) in cells and c not in reached]
    return any(cell[axis] == size - 1 for cell in reached)


@cache
def _wins(mine, empty, size, axis, moving):
    if joins(mine, size, axis) or not joins(mine | empty, size, axis):
        return joins(mine, size, axis)
    if moving:
        return any(_wins(mine | {c}, empty - {c}, size, axis, False) for c in empty)
    return all(_wins(mine, empty - {c}, size, axis, True) for c in empty)


def winning_moves(position):
    mine, empty = (frozenset(position.cells(s)) for s in (position.to_move, Stone.EMPTY))
    axis = int(position.to_move is Stone.BLACK)
    return {c for c in empty if _wins(mine | {c}, empty - {c}, position.size, axis, False)}


def random_position(seed, size, empty):
    """Unfinished, with that many empty cells and either colour to move."""
    chance = random.Random(seed)
    while True:
        cells = chance.sample(Position.empty(size).cells(Stone.EMPTY), size * size - empty)
        stones = tuple(Place(Stone(1 + index % 2), cell) for index, cell in enumerate(cells))
        position = Position.empty(size).play(SetUp(stones, Stone(1 + seed % 2)))
        if not position.winner:
            return position
