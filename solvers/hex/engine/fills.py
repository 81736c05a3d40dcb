"""The flat engine's fills at machine speed. A row of the board is a word, with a bit a cell."""

from typing import NamedTuple

import numpy as np
from numba import uint64 as unsigned

from solvers.hex.engine.grid import Numbers
from solvers.hex.rules import Position, Stone
from solvers.kernels import inlined, kernel

_STONES, _FILLED, _REACHED = range(3)  # the three boards in `rows`
_WINS, _VISITS = range(2)  # the columns of `tally`


class Fills(NamedTuple):
    rows: Numbers
    moves: Numbers  # each empty cell, as its row << 32 | its bit
    cells: Numbers  # the same, to be shuffled
    random_state: Numbers
    tally: Numbers


class Filler:
    """One thread's fills. `tally` has the wins and the visits of each empty cell."""

    def __init__(self, position: Position, seed: int) -> None:
        # For White the board is mirrored, so that the mover always joins north to south.
        order = 1 if position.to_move is Stone.BLACK else -1
        rows = np.zeros((3, position.size), np.int64)
        for cell in position.cells(position.to_move):
            column, row = cell[::order]
            rows[_STONES, row] |= 1 << column
        empty = (cell[::order] for cell in position.cells(Stone.EMPTY))
        moves = np.array([row << 32 | 1 << column for column, row in empty], np.int64)
        self.tally = np.zeros((len(moves), 2), np.int64)
        self._work = Fills(rows, moves, moves.copy(), np.array([seed], np.int64), self.tally)
        self.run(0, 0)

    def run(self, first: int, last: int) -> None:
        """Make the fills with these numbers; the moves take turns."""
        self._work.cells[:] = self._work.moves
        fill(self._work, first, last)


@inlined
def _spread(reached: int, stones: int) -> int:
    """A Kogge-Stone fill along a row, through unbroken stones: the reach doubles each time."""
    left = right = stones
    for shift in (1, 2, 4, 8, 16):
        reached |= (reached << shift) & left | (reached >> shift) & right
        left, right = left & left << shift, right & right >> shift
    return reached


@inlined
def _north_reaches_south(rows: Numbers, reached: Numbers) -> bool:
    """Go down while the flood grows, and back up a row whenever it could grow there."""
    reached[:] = 0
    reached[0] = rows[0]
    row, last = 1, len(rows) - 1
    while True:
        above, below = reached[unsigned(row - 1)], reached[unsigned(row + 1)] if row < last else 0
        stones = rows[unsigned(row)]
        now = _spread((above | above >> 1 | below | below << 1) & stones, stones)
        reached[unsigned(row)] = now
        if not now or row == last:
            return bool(now)
        row += -1 if (now | now << 1) & rows[unsigned(row - 1)] & ~above else 1


@kernel
def fill(work: Fills, first: int, last: int) -> None:
    rows, moves, cells, random_state, tally = work
    stones, filled = rows[_STONES], rows[_FILLED]
    state, count = unsigned(random_state[0]), len(moves)
    for number in range(first, last):
        move = moves[number % count]
        for row in range(len(stones)):
            filled[row] = stones[row]
        place = 0
        while cells[unsigned(place)] != move:
            place += 1
        # A Fisher-Yates shuffle, only as far as the mover's share, with the move itself first.
        for dealt in range(1 + (count - 1) // 2):
            cell = cells[unsigned(place)]
            cells[unsigned(place)], cells[unsigned(dealt)] = cells[unsigned(dealt)], cell
            filled[unsigned(cell >> 32)] |= cell & 0xFFFFFFFF
            # Knuth's linear congruential generator.
            state = state * unsigned(6364136223846793005) + unsigned(1442695040888963407)
            place = dealt + 1 + int(np.int64(state >> unsigned(32)) * (count - dealt - 1) >> 32)
        tally[number % count, _WINS] += _north_reaches_south(filled, rows[_REACHED])
        tally[number % count, _VISITS] += 1
    random_state[0] = np.int64(state)
