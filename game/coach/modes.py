"""What the coach says to a move before it is made: as a tutor, on a second try, and in practice."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from game.coach.judge import AnyJudge
from game.coach.puzzle import amount
from game.shell.history import AnyNode
from game.shell.verdict import Grade, Verdict
from solvers.wording import percent

AS_GOOD = 0.03  # a smaller difference in the chance of winning may be the search's noise


class TutorAction(Enum):
    """What a button of the tutor's dialog does: drop the move, play it, or show a better one."""

    RETRACT = auto()
    PLAY = auto()
    SHOW = auto()


class Response(NamedTuple):
    """The title, text and buttons with which the coach answers a move."""

    title: str
    words: str
    buttons: Mapping[str, TutorAction | Callable[[], object]]  # the first is the main one


class CoachingMode(ABC):
    """A way of responding to a move that has been graded but not yet made."""

    optional = True  # whether a move may be played without waiting for its verdict

    @abstractmethod
    def respond(self, judge: AnyJudge, verdict: Verdict) -> Response | None:
        """Return what to say about a move, or None to let it be played without a word."""

    def note_help(self) -> None:  # noqa: B027
        """Record that a hint has been given, or the better move shown."""


class Tutoring(CoachingMode):
    """Stops a mistake or a blunder, and lets any other move through."""

    def respond(self, judge: AnyJudge, verdict: Verdict) -> Response | None:
        if not verdict.grade.serious:
            return None
        buttons = {
            "Think again": TutorAction.RETRACT,
            "Show me": TutorAction.SHOW,
            "Play it anyway": TutorAction.PLAY,
        }
        return Response(f"That would be a {verdict.grade}", _cost(judge, verdict), buttons)


class SecondTry(CoachingMode):
    """Compares a new move with the one made in the game, whose node is `first`."""

    def __init__(self, first: AnyNode, back: Callable[[], object]) -> None:
        self.first = first
        self._back = back

    def respond(self, judge: AnyJudge, verdict: Verdict) -> Response:
        old = self.first.verdict
        noise = 1e-6 if judge.unit else AS_GOOD
        gain = old.loss - verdict.loss if old else 0
        if old and old.played == verdict.played:
            title = "The same move as before"
            verdict = old
        elif abs(gain) >= noise:
            title = f"{'Better' if gain > 0 else 'Worse'} than before"
        else:
            title = "About as good as before" if old else f"Graded: {verdict.grade}"
        words = _cost(judge, verdict)
        if old and verdict is not old:
            words += f" Your first try cost {_loss(judge, old)}."
        buttons: dict[str, TutorAction | Callable[[], object]]
        buttons = {
            "Play on": TutorAction.PLAY,
            "Try another": TutorAction.RETRACT,
            "Review": self._back,
        }
        return Response(title, words, buttons)


class Practising(CoachingMode):
    """Marks a move right or wrong, as the answer to an exercise.

    `answered` is told whether the first answer was right, and returns words for when the position
    will come again. `onward` is the label and action of the button that goes on.
    """

    optional = False

    def __init__(
        self, title: str, answered: Callable[[bool], str], onward: tuple[str, Callable[[], object]]
    ) -> None:
        self.title = title
        self._answered = answered
        self.onward = onward
        self._helped = False
        self._next_time = ""

    def note_help(self) -> None:
        self._helped = True

    def respond(self, judge: AnyJudge, verdict: Verdict) -> Response:
        right = verdict.loss < AS_GOOD
        label, go = self.onward
        self._next_time = self._next_time or self._answered(right and not self._helped)
        if right:
            title = "Right, with help" if self._helped else "Right"
            why = verdict.why if verdict.grade is Grade.BEST else "It is about as good as the best."
            return Response(title, f"{why}\n\n{self._next_time}", {label: go})
        self._helped = True
        words = f"{_cost(judge, verdict)}\n\n{self._next_time}"
        return Response(
            "Not yet",
            words,
            {"Try again": TutorAction.RETRACT, "Show me": TutorAction.SHOW, label: go},
        )


def _cost(judge: AnyJudge, verdict: Verdict) -> str:
    """Return a sentence that says what a move costs, compared with the best."""
    if verdict.grade is Grade.BEST:
        return f"{verdict.played} is a best move."
    if judge.unit:
        return f"{verdict.played} costs {_loss(judge, verdict)}."
    after = percent(verdict.left)
    best = percent(verdict.value)
    return f"With this move your chance of winning is {after}. The best gives you {best}."


def _loss(judge: AnyJudge, verdict: Verdict) -> str:
    """Return a move's loss in words, such as "2 extra moves" or "12 points of chance"."""
    if judge.unit:
        return amount(verdict.loss, f"extra {judge.unit}")
    return f"{amount(int(100 * verdict.loss), 'point')} of chance"
