"""What the coach says to a move before it stands: as a tutor, on a second try, and in practice."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from enum import Enum
from typing import NamedTuple

from game.coach.judge import AnyJudge
from game.coach.puzzle import amount
from game.shell.history import AnyNode
from game.shell.verdict import Grade, Verdict
from solvers.wording import percent

AS_GOOD = 0.03  # of the chance of winning: a smaller difference may be the search's noise


class Choice(Enum):
    """What the dialog itself can do."""

    RETRACT, PLAY, SHOW = range(3)


class Response(NamedTuple):
    title: str
    words: str
    buttons: Mapping[str, Choice | Callable[[], object]]  # the first is the main one


class Lesson(ABC):
    optional = True  # whether a move may be played without waiting for its verdict

    @abstractmethod
    def respond(self, judge: AnyJudge, verdict: Verdict) -> Response | None:
        """With None, the move is played without a word."""

    def note_help(self) -> None:  # noqa: B027
        """A hint has been given, or the better move shown."""


class Tutoring(Lesson):
    def respond(self, judge: AnyJudge, verdict: Verdict) -> Response | None:
        if not verdict.grade.serious:
            return None
        buttons = {
            "Think again": Choice.RETRACT,
            "Show me": Choice.SHOW,
            "Play it anyway": Choice.PLAY,
        }
        return Response(f"That would be a {verdict.grade}", _cost(judge, verdict), buttons)


class SecondTry(Lesson):
    """`first` is the node of the move that was made in the game."""

    def __init__(self, first: AnyNode, back: Callable[[], object]) -> None:
        self.first, self._back = first, back

    def respond(self, judge: AnyJudge, verdict: Verdict) -> Response:
        old, noise = self.first.verdict, 1e-6 if judge.unit else AS_GOOD
        gain = old.loss - verdict.loss if old else 0
        if old and old.played == verdict.played:
            title, verdict = "The same move as before", old
        elif abs(gain) >= noise:
            title = f"{'Better' if gain > 0 else 'Worse'} than before"
        else:
            title = "About as good as before" if old else f"Graded: {verdict.grade}"
        words = _cost(judge, verdict)
        if old and verdict is not old:
            words += f" Your first try cost {_loss(judge, old)}."
        buttons: dict[str, Choice | Callable[[], object]]
        buttons = {"Play on": Choice.PLAY, "Try another": Choice.RETRACT, "Review": self._back}
        return Response(title, words, buttons)


class Practising(Lesson):
    """`answered` is told of the first answer alone, and says when the position will return."""

    optional = False

    def __init__(
        self, title: str, answered: Callable[[bool], str], onward: tuple[str, Callable[[], object]]
    ) -> None:
        self.title, self._answered, self.onward = title, answered, onward
        self._helped, self._outlook = False, ""

    def note_help(self) -> None:
        self._helped = True

    def respond(self, judge: AnyJudge, verdict: Verdict) -> Response:
        right, (label, go) = verdict.loss < AS_GOOD, self.onward
        self._outlook = self._outlook or self._answered(right and not self._helped)
        if right:
            title = "Right, with help" if self._helped else "Right"
            why = verdict.why if verdict.grade is Grade.BEST else "It is about as good as the best."
            return Response(title, f"{why}\n\n{self._outlook}", {label: go})
        self._helped = True
        words = f"{_cost(judge, verdict)}\n\n{self._outlook}"
        return Response(
            "Not yet", words, {"Try again": Choice.RETRACT, "Show me": Choice.SHOW, label: go}
        )


def _cost(judge: AnyJudge, verdict: Verdict) -> str:
    if verdict.grade is Grade.BEST:
        return f"{verdict.played} is a best move."
    if judge.unit:
        return f"{verdict.played} costs {_loss(judge, verdict)}."
    after, best = percent(verdict.left), percent(verdict.value)
    return f"With this move your chance of winning is {after}. The best gives you {best}."


def _loss(judge: AnyJudge, verdict: Verdict) -> str:
    if judge.unit:
        return amount(verdict.loss, f"extra {judge.unit}")
    return f"{amount(int(100 * verdict.loss), 'point')} of chance"
