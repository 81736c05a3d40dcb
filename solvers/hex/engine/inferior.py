"""Inferior cells: those that need not be played, as their six neighbours alone show.

dead:       a stone there would help neither side.
captured:   two cells, either of which makes the other dead if one side takes it. That side can
            always answer one with the other, so it may as well have both.
vulnerable: a move that the opponent's reply would make dead. It is never the only way to win.
"""

from itertools import product

import numpy as np

from solvers.hex.engine.grid import BLACK, EMPTY, WHITE, Grid, Numbers, Stones
from solvers.kernels import inlined, kernel, subroutine

# The rings of neighbours that make a cell dead: x is one colour, o the other, and . anything.
_DEADLY_RINGS = ("xxxx..", "xxx.o.", "xx.oo.")


def _dead_rings() -> Stones:
    """Return a table that says, for each code of `_ring`, whether the middle cell is dead."""
    dead = np.zeros(4**6, np.int8)
    for pattern, turn, colour in product(_DEADLY_RINGS, range(6), (BLACK, WHITE)):
        meaning = {"x": [colour], "o": [3 - colour], ".": [EMPTY, BLACK, WHITE]}
        for ring in product(*(meaning[letter] for letter in pattern[turn:] + pattern[:turn])):
            dead[sum(stone << 2 * place for place, stone in enumerate(ring))] = True
    return dead


DEAD = _dead_rings()


@inlined
def _ring(grid: Grid, stones: Stones, spot: int) -> int:
    """Return a code for a spot's six neighbours, with two bits for the stone on each."""
    code = 0
    for turn in range(6):
        code |= stones[spot + grid.ring[turn]] << 2 * turn
    return code


@kernel
def fill_in(grid: Grid, stones: Stones, captured: Stones) -> None:
    """Put stones on dead and captured cells, which leaves the winner as it was.

    `captured` is overwritten with only the stones that were put on captured cells.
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
            if not ring:
                continue
            for turn in range(3):  # half of the neighbours, so that each pair is met once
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
    """Return the spot of a reply that would make this move dead, or 0 if there is none."""
    ring = _ring(grid, stones, spot)
    for turn in range(6):
        if stones[spot + grid.ring[turn]] == EMPTY and DEAD[ring | (3 - colour) << 2 * turn]:
            return int(spot + grid.ring[turn])
    return 0


@subroutine
def captures(grid: Grid, stones: Stones, move: int, colour: int, found: Numbers) -> int:
    """Write to `found` the nearby cells that a move would capture, and return how many."""
    count = 0
    stones[move] = colour  # the board is put back at the end
    for offset in grid.ring[:6]:
        spot = move + offset
        ring = _ring(grid, stones, spot) if stones[spot] == EMPTY else 0
        if not ring:
            continue
        for turn in range(6):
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
