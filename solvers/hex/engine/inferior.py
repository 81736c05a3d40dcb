"""Cells that cannot matter, known from their six neighbours alone.

dead:       a stone there would help neither side.
captured:   two cells, either of which makes the other dead if one side takes it. That side can
            always answer one with the other, so it may as well have both.
vulnerable: a move that the opponent's reply would make dead. It is never the only way to win.
"""

from itertools import product

import numpy as np

from solvers.hex.engine.grid import BLACK, EMPTY, WHITE, Grid, Numbers, Stones
from solvers.kernels import inlined, kernel, subroutine

# Round a dead cell: x is one colour, o the other, and . anything.
_DEADLY_RINGS = ("xxxx..", "xxx.o.", "xx.oo.")


def _dead_rings() -> Stones:
    """By a ring's code: two bits for each neighbour in turn."""
    dead = np.zeros(4**6, np.int8)
    for pattern, turn, colour in product(_DEADLY_RINGS, range(6), (BLACK, WHITE)):
        meaning = {"x": [colour], "o": [3 - colour], ".": [EMPTY, BLACK, WHITE]}
        for ring in product(*(meaning[letter] for letter in pattern[turn:] + pattern[:turn])):
            dead[sum(stone << 2 * place for place, stone in enumerate(ring))] = True
    return dead


DEAD = _dead_rings()


@inlined
def _ring(grid: Grid, stones: Stones, spot: int) -> int:
    code = 0
    for turn in range(6):
        code |= stones[spot + grid.ring[turn]] << 2 * turn
    return code


@kernel
def fill_in(grid: Grid, stones: Stones, captured: Stones) -> None:
    """Put stones on dead and captured cells, which leaves the winner as it was.

    `captured` is left with the stones on captured cells alone.
    """
    captured[:] = EMPTY
    changed = True
    while changed:
        changed = False
        for spot in grid.cells:
            ring = _ring(grid, stones, spot) if stones[spot] == EMPTY else 0
            if DEAD[ring]:
                stones[spot] = BLACK
                changed = True
            for turn in range(3 if ring else 0):
                other = spot + grid.ring[turn]
                for colour in (BLACK, WHITE):
                    both_empty = stones[spot] == EMPTY and stones[other] == EMPTY
                    if both_empty and DEAD[ring | colour << 2 * turn]:
                        back = _ring(grid, stones, other) | colour << 2 * (turn + 3)
                        if DEAD[back]:
                            stones[spot] = stones[other] = colour
                            captured[spot] = captured[other] = colour
                            changed = True


@kernel
def killer(grid: Grid, stones: Stones, spot: int, colour: int) -> int:
    """The reply that would make a move dead, or 0 if the move is not vulnerable."""
    ring = _ring(grid, stones, spot)
    for turn in range(6):
        if stones[spot + grid.ring[turn]] == EMPTY and DEAD[ring | (3 - colour) << 2 * turn]:
            return int(spot + grid.ring[turn])
    return 0


@subroutine
def captures(grid: Grid, stones: Stones, move: int, colour: int, found: Numbers) -> int:
    """List in `found` the cells that a move would capture beside it. Returns how many."""
    count, stones[move] = 0, colour
    for offset in grid.ring[:6]:
        spot = move + offset
        ring = _ring(grid, stones, spot) if stones[spot] == EMPTY else 0
        for turn in range(6 if ring else 0):
            other = spot + grid.ring[turn]
            if stones[spot] == stones[other] == EMPTY and DEAD[ring | colour << 2 * turn]:
                back = _ring(grid, stones, other) | colour << 2 * ((turn + 3) % 6)
                if DEAD[back]:
                    stones[spot] = stones[other] = colour
                    found[count], found[count + 1] = spot, other
                    count += 2
    stones[move] = EMPTY
    for spot in found[:count]:
        stones[spot] = EMPTY
    return count
