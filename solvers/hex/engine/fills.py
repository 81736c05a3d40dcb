"""The flat engine's random fills as a kernel. A row of the board is a word, with a bit a cell."""

from typing import NamedTuple

import numpy as np
from numba import uint64 as unsigned

from solvers.hex.engine.grid import Numbers
from solvers.hex.rules import Position, Stone
from solvers.kernels import inlined, kernel

_STONES, _FILLED, _REACHED = range(3)  # the three boards in `rows`
_WINS, _VISITS = range(2)  # the columns of `tally`


class FillMemory(NamedTuple):
    """One thread's memory for the fills."""

    rows: Numbers  # the mover's stones, the same after a fill, and those joined to the north edge
    moves: Numbers  # each empty cell, as its row << 32 | its bit
    cells: Numbers  # a copy of `moves`, which is shuffled
    random_state: Numbers
    tally: Numbers  # the wins and the visits of each move


class Filler:
    """Makes one thread's fills of a position. `tally` has each empty cell's wins and visits."""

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
        self._memory = FillMemory(rows, moves, moves.copy(), np.array([seed], np.int64), self.tally)
        self.run(0, 0)  # this loads the kernel, so that no timed run has to

    def run(self, first: int, last: int) -> None:
        """Make the fills numbered from `first` up to `last`. Each tries the next move in turn."""
        self._memory.cells[:] = self._memory.moves
        fill(self._memory, first, last)


@inlined
def _spread(reached: int, stones: int) -> int:
    """Return the reached cells of a row, spread both ways through unbroken runs of stones.

    This is a Kogge-Stone fill, in which the reach doubles at each step.
    """
    left = right = stones
    for step in range(5):
        shift = 1 << step
        reached |= (reached << shift) & left | (reached >> shift) & right
        left &= left << shift
        right &= right >> shift
    return reached


@inlined
def _north_reaches_south(rows: Numbers, reached: Numbers) -> bool:
    """Return whether the stones in `rows` join the first row to the last. `reached` must be all 0.

    The flood fill goes down while it grows, and back up a row whenever it could grow there.
    """
    last = len(rows) - 1
    reached[0] = rows[0]
    row = 1
    while True:
        above = reached[unsigned(row - 1)]
        below = reached[unsigned(row + 1)] if row < last else 0
        stones = rows[unsigned(row)]
        now = _spread((above | above >> 1 | below | below << 1) & stones, stones)
        reached[unsigned(row)] = now
        if not now or row == last:
            return bool(now)
        grows_upward = (now | now << 1) & rows[unsigned(row - 1)] & ~above
        row += -1 if grows_upward else 1


@kernel
def fill(memory: FillMemory, first: int, last: int) -> None:
    """Make the fills numbered from `first` up to `last`, and add their results to the tally."""
    rows, moves, cells, random_state, tally = memory
    stones, filled, reached = rows[_STONES], rows[_FILLED], rows[_REACHED]
    state = unsigned(random_state[0])
    count = len(moves)
    turn = first % count  # the index of the move to try
    for _ in range(first, last):
        move = moves[unsigned(turn)]
        for row in range(len(stones)):
            filled[row] = stones[row]
            reached[row] = 0
        # This finds the move in `cells`. With no early exit, the loop runs on whole vectors.
        place = 0
        for index in range(count):
            place += index if cells[index] == move else 0
        # A Fisher-Yates shuffle, only as far as the mover's share, with the move itself first.
        for dealt in range(1 + (count - 1) // 2):
            cell = cells[unsigned(place)]
            cells[unsigned(place)], cells[unsigned(dealt)] = cells[unsigned(dealt)], cell
            filled[unsigned(cell >> 32)] |= cell & 0xFFFFFFFF
            # Knuth's linear congruential generator.
            state = state * unsigned(6364136223846793005) + unsigned(1442695040888963407)
            place = dealt + 1 + int(np.int64(state >> unsigned(32)) * (count - dealt - 1) >> 32)
        tally[unsigned(turn), _WINS] += _north_reaches_south(filled, reached)
        tally[unsigned(turn), _VISITS] += 1
        turn = turn + 1 if turn + 1 < count else 0
    random_state[0] = np.int64(state)
