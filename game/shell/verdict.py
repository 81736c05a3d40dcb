"""What a review has found about one move. It is kept in the history, and saved with the game."""

from enum import StrEnum
from typing import Annotated, Any

import msgspec

Amount = Annotated[float, msgspec.Meta(ge=0, le=1e12)]


class Grade(StrEnum):
    """How good a move was."""

    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @classmethod
    def of(cls, loss: float) -> "Grade":
        """Return the grade of a move that gives up this much of the chance of winning.

        >>> [Grade.of(loss).value for loss in (0, 0.03, 0.05, 0.19, 0.2)]
        ['best', 'good', 'inaccuracy', 'mistake', 'blunder']
        """
        return next((grade for grade, least in MIN_LOSS.items() if loss >= least), cls.BEST)

    @property
    def sign(self) -> str:
        """The annotation of a bad move, as in chess. It is empty for a good or best move."""
        return {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}.get(self, "")

    @property
    def serious(self) -> bool:
        """Whether this is a mistake or a blunder."""
        return self in (Grade.MISTAKE, Grade.BLUNDER)


MIN_LOSS = {Grade.BLUNDER: 0.2, Grade.MISTAKE: 0.1, Grade.INACCURACY: 0.05, Grade.GOOD: 0.01}


class Illustration(msgspec.Struct, frozen=True, omit_defaults=True):
    """What to draw on the board to show the idea of a move. Places go by their names."""

    areas: tuple[tuple[str, ...], ...] = ()
    pieces: tuple[str, ...] = ()  # those that the verdict's words speak of
    line: tuple[str, ...] = ()  # the moves that would follow


class Verdict(msgspec.Struct, frozen=True, omit_defaults=True):
    """The coach's grade of one move, with its reasons. Its fields are stored in saves.

    In a game, amounts are chances of winning. In a puzzle, they are moves.
    """

    grade: Grade
    value: Amount  # with the best move: the chance of winning, or the fewest moves still needed
    loss: Amount  # how much worse the move played is than the best
    played: str  # the move played, in words
    best: str  # the best move, in words
    why: str
    better: Any = None  # the best move as JSON, unless it was played
    headline: str = ""
    kind: str = ""  # the kind of mistake, by which Progress counts the commonest
    region: tuple[str, ...] = ()  # the places that `why` speaks of
    drawing: Illustration | None = None  # for the best move
    line: tuple[str, ...] = ()  # the moves that punish the one played, the opponent's first
    line_drawing: Illustration | None = None  # for the first of those
    luck: Annotated[float, msgspec.Meta(ge=-1, le=1)] = 0  # the chance gained by the draw
    idle: bool = False  # whether the choice made no difference, so that accuracy leaves it out

    @property
    def left(self) -> float:
        """The chance of winning after the move, for display.

        The loss is rounded down to whole points, so that it never looks worse than its grade.
        """
        exact = max(0, self.value - self.loss)
        if exact < 0.01 or not self.loss:
            return exact
        return round(self.value, 2) - int(100 * self.loss) / 100

    @property
    def felt_luck(self) -> float:
        """The luck, limited to what there was to lose or gain.

        The luck and the chance are estimated apart, so together they could pass 0 or 1.
        """
        return max(-self.left, min(1 - self.left, self.luck))
