"""A player's clock, and how an engine shares its time over a game."""

from typing import NamedTuple

from solvers.hex.rules import Position, Stone

_CELLS_A_MOVE, _FEWEST_MOVES = 5, 8  # a game is usually decided with most of the board empty
_RESERVE, _LAG, _LEAST = 1.0, 0.1, 0.001  # seconds


class Clock(NamedTuple):
    """Main time, and then Canadian byo-yomi: `period` seconds for each `period_stones` moves."""

    left: float
    period: float = 0
    period_stones: int = 0
    stones: int = 0  # still to be played in the time left; 0 in main time

    def allowance(self, position: Position) -> float:
        """The seconds to think about this move.

        >>> round(Clock(300).allowance(Position.empty(11)))
        12
        """
        if self.stones:
            share = self.left / self.stones
        else:
            moves = max(_FEWEST_MOVES, position.stones.count(Stone.EMPTY) / _CELLS_A_MOVE)
            share = max(0, self.left - _RESERVE) / moves
            share += self.period / self.period_stones if self.period_stones else 0
        return max(_LEAST, 0.9 * share - _LAG if self.stones or self.period else share)

    def after(self, seconds: float) -> "Clock":
        """The clock after a move that took this long."""
        left, stones = self.left - seconds, self.stones
        if not stones and left <= 0 and self.period_stones:
            left, stones = left + self.period, self.period_stones
        if stones == 1 and self.period_stones:
            return self._replace(left=self.period, stones=self.period_stones)
        return self._replace(left=max(0, left), stones=max(0, stones - 1))
