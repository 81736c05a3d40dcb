"""A player's clock, and how an engine shares its time over a game."""

from typing import NamedTuple

from solvers.hex.rules import Position, Stone

# A game is usually decided with most of the board empty. So a player plans for one more move of
# his own for every five empty cells, and never for fewer than eight.
_CELLS_A_MOVE = 5
_FEWEST_MOVES = 8
_RESERVE = 1.0  # the seconds of main time that are never planned for
_LAG = 0.1  # the seconds that are allowed for a move to reach the controller, in byo-yomi
_LEAST = 0.001  # the fewest seconds that a move gets


class Clock(NamedTuple):
    """Main time, and then Canadian byo-yomi: `period` seconds for each `period_stones` moves."""

    left: float  # the seconds left of the main time, or of the current period
    period: float = 0
    period_stones: int = 0
    stones: int = 0  # the moves still to be made in this period; 0 in main time

    def allowance(self, position: Position) -> float:
        """Return the seconds to think about the next move.

        >>> round(Clock(300).allowance(Position.empty(11)))
        12
        """
        if self.stones:
            share = self.left / self.stones
        else:
            moves = max(_FEWEST_MOVES, position.stones.count(Stone.EMPTY) / _CELLS_A_MOVE)
            share = max(0, self.left - _RESERVE) / moves
            share += self.period / self.period_stones if self.period_stones else 0
        if self.stones or self.period:  # a period that is overrun loses the game, so leave a margin
            share = 0.9 * share - _LAG
        return max(_LEAST, share)

    def after(self, seconds: float) -> "Clock":
        """Return the clock after a move that took this long."""
        left = self.left - seconds
        stones = self.stones
        if not stones and left <= 0 and self.period_stones:
            left += self.period
            stones = self.period_stones
        if stones == 1 and self.period_stones:
            return self._replace(left=self.period, stones=self.period_stones)
        return self._replace(left=max(0, left), stones=max(0, stones - 1))
