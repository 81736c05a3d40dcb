"""What a review has found about one move. It is kept in the history, and saved with the game."""

from enum import StrEnum
from typing import Annotated, Any

import msgspec

Amount = Annotated[float, msgspec.Meta(ge=0, le=1e12)]


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @classmethod
    def of(cls, loss: float) -> "Grade":
        """
        >>> [Grade.of(loss).value for loss in (0, 0.03, 0.05, 0.19, 0.2)]
        ['best', 'good', 'inaccuracy', 'mistake', 'blunder']
        """
        return next((grade for grade, least in MIN_LOSS.items() if loss >= least), cls.BEST)

    @property
    def sign(self) -> str:
        return {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}.get(self, "")

    @property
    def serious(self) -> bool:
        return self in (Grade.MISTAKE, Grade.BLUNDER)


MIN_LOSS = {Grade.BLUNDER: 0.2, Grade.MISTAKE: 0.1, Grade.INACCURACY: 0.05, Grade.GOOD: 0.01}


class Drawing(msgspec.Struct, frozen=True, omit_defaults=True):
    """What to draw on the board to show the idea of a move. Places go by their names."""

    areas: tuple[tuple[str, ...], ...] = ()
    pieces: tuple[str, ...] = ()  # that the words speak of
    line: tuple[str, ...] = ()  # the moves that would follow


class Verdict(msgspec.Struct, frozen=True, omit_defaults=True):
    """In a game, amounts are chances of winning. In a puzzle, they are moves."""

    grade: Grade
    value: Amount  # with the best move: the chance of winning, or the fewest moves still needed
    loss: Amount
    played: str
    best: str
    why: str
    better: Any = None  # the best move as JSON, unless it was played
    headline: str = ""
    kind: str = ""  # of mistake, to count the commonest
    region: tuple[str, ...] = ()  # the places that `why` speaks of
    drawing: Drawing | None = None  # for the best move
    line: tuple[str, ...] = ()  # the moves that punish the one played, the opponent's first
    line_drawing: Drawing | None = None  # for the first of those
    luck: Annotated[float, msgspec.Meta(ge=-1, le=1)] = 0  # of the cards that it turned up
    idle: bool = False  # whether nothing hung on it, so that it says nothing of the player

    @property
    def left(self) -> float:
        """The chance after the move, in whole points that never overstate the grade's loss."""
        exact = max(0, self.value - self.loss)
        return (
            exact
            if exact < 0.01 or not self.loss
            else round(self.value, 2) - int(100 * self.loss) / 100
        )

    @property
    def felt_luck(self) -> float:
        """The luck, but no more than there was to lose or gain, as the two are estimated apart."""
        return max(-self.left, min(1 - self.left, self.luck))
