"""Sharing a review's time: a short search of every move, then a long one of the doubtful.

The best of several noisy estimates is too high. So a move that looks bad is judged afresh, on
other samples, and only the second verdict counts. Any time left goes to the contested moves.
Last, however short the time, each verdict that blames a move is checked against what can be proved.
"""

import time
from collections.abc import Generator, Sequence
from typing import Any, NamedTuple

import msgspec

from game.coach.judge import AnyJudge, Effort, HintSteps, MoveGrader, T, Thinking
from game.shell.history import AnyNode
from game.shell.verdict import Grade, Verdict
from solvers.jobs import Work, relay

DEFAULT_SECONDS = 15.0
_SHORT_SEARCHES_SHARE = 0.5  # the most of the time that they may take
_PERSON = 3  # how much more time a person's move deserves than a bot's
_THINKING = Work("Thinking")
_STAGES = (
    "Reviewing the moves",
    "Looking harder at the doubtful moves",
    "Looking at the close calls",
    "Checking the verdicts",
)
_DOUBTFUL = 0.025  # the loss from which a move gets a long search
_LONG_SEARCH = 8  # the size of a long search, as a multiple of a short one
_MIN_LONG_SECONDS = 0.08  # with less, a long search would be no better than the short one
_ONE_MOVE_SECONDS = 4.0  # for the tutor or a hint
_REPORT_SECONDS = 0.15


class MoveToGrade(NamedTuple):
    """A move to be graded, with the grader of the position in which it was made."""

    grader: MoveGrader
    move: Any
    weight: float = 1  # its share of the time, when that is short


class ReviewResult(NamedTuple):
    """A review's verdicts, in the order of its moves. One not yet graded has None."""

    verdicts: tuple[Verdict | None, ...]


def moves_to_grade(judge: AnyJudge, nodes: Sequence[AnyNode]) -> list[MoveToGrade]:
    """Return the moves that led to these nodes, in the form that `reviewing` takes."""
    weights = [1 if player.level else _PERSON for player in judge.players]
    return [
        MoveToGrade(
            judge.grader(node.parent or node), judge.decision(node), weights[judge.mover(node)]
        )
        for node in nodes
    ]


def is_doubtful(verdict: Verdict) -> bool:
    """Return whether a move seems to lose enough to deserve a long search."""
    return verdict.loss >= _DOUBTFUL


def reviewing(
    to_grade: Sequence[MoveToGrade],
    seconds: float = DEFAULT_SECONDS,
    seed: int = 0,
    depth: float = 1,
) -> Generator[ReviewResult | Work, None, ReviewResult]:
    """Grade a game's moves, and return their verdicts. It also yields those found so far.

    `depth` multiplies every search. `seconds` cut the searches short, but never the checks.
    """
    if to_grade:
        to_grade[0].grader.prepare()
        seconds *= 1 - to_grade[0].grader.checking_share
    began = reported = time.perf_counter()
    verdicts: list[Verdict | None] = [None] * len(to_grade)

    def grade(
        places: Sequence[int], scale: float, until: float, stage: int
    ) -> Generator[ReviewResult | Work, None, None]:
        """Grade the moves at these indices, sharing the time until `until` among them."""
        nonlocal reported
        left = sum(to_grade[place].weight for place in places)
        again = scale > 1
        for done, place in enumerate(places):
            grader, move, weight = to_grade[place]
            first = verdicts[place]
            work = _work_at(stage, done / len(places))
            yield work
            luck = first.luck if first else round(grader.luck(move), 4)
            share = (until - time.perf_counter()) * weight / left
            left -= weight
            if again and share < _MIN_LONG_SECONDS:
                continue
            effort = Effort(scale * depth, max(1e-4, share), hash((seed, place, scale)) % 2**31)
            verdict = yield from _reporting_as(grader.judging(move, effort), work)
            verdicts[place] = msgspec.structs.replace(verdict, luck=luck)
            if time.perf_counter() > reported + _REPORT_SECONDS:
                yield ReviewResult(tuple(verdicts))
                reported = time.perf_counter()

    yield from grade(range(len(to_grade)), 1, began + seconds * _SHORT_SEARCHES_SHARE, 0)
    graded = [(place, verdict) for place, verdict in enumerate(verdicts) if verdict]
    doubtful = sorted(  # the worst last, with all that is left over
        (verdict.loss * to_grade[place].weight, place)
        for place, verdict in graded
        if is_doubtful(verdict) and not to_grade[place].grader.exact
    )
    yield from grade([place for _, place in doubtful], _LONG_SEARCH, began + seconds, 1)
    contested = [
        place
        for place, verdict in graded
        if to_grade[place].grader.is_contested(verdict) and not is_doubtful(verdict)
    ]
    yield from grade(contested, _LONG_SEARCH, began + seconds, 2)
    blamed = [(p, v) for p, v in enumerate(verdicts) if v and v.grade is not Grade.BEST]
    for done, (place, verdict) in enumerate(blamed):
        grader, move, _ = to_grade[place]
        work = _work_at(3, done / len(blamed))
        yield work
        verdicts[place] = yield from _reporting_as(grader.checking(move, verdict), work)
    return ReviewResult(tuple(verdicts))


def judging_one(grader: MoveGrader, move: Any) -> Generator[Work, None, Verdict]:
    """Grade one move for the tutor, while a person waits.

    Nothing hidden is looked at, so the verdict has no luck.
    """
    grader.prepare()
    verdict = yield from _reporting_as(grader.judging(move, Effort(1, _ONE_MOVE_SECONDS / 4)))
    if is_doubtful(verdict) and not grader.exact:
        verdict = yield from _reporting_as(
            grader.judging(move, Effort(_LONG_SEARCH, _ONE_MOVE_SECONDS, 1))
        )
    if verdict.grade is not Grade.BEST:
        verdict = yield from _reporting_as(grader.checking(move, verdict))
    return verdict


def hinting(grader: MoveGrader) -> Generator[Work, None, HintSteps]:
    """Return a hint in three steps for a grader's position."""
    grader.prepare()
    return (yield from _reporting_as(grader.hinting(Effort(_LONG_SEARCH, _ONE_MOVE_SECONDS))))


def _work_at(stage: int, share: float) -> Work:
    """Return a review's progress, when this share of one of its stages is done."""
    return Work(_STAGES[stage], (stage + share) / len(_STAGES))


def _reporting_as(job: Thinking[T], work: Work = _THINKING) -> Generator[Work, None, T]:
    """Run a grader's search, yielding `work` in place of whatever it yields."""
    return relay(job, lambda _: work)
