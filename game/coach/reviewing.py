"""Sharing a review's time: a glance at every move, then a long look at the doubtful ones.

The best of several noisy estimates is too high. So a move that looks bad is judged afresh, on
other samples, and only the second verdict counts. Any time left goes to the contested moves.
Last, however short the time, each verdict that finds fault is checked against what can be proved.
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
_GLANCES_SHARE = 0.5  # of the time, at most
_PERSON = 3  # how much more time a person's move deserves than a bot's
_THINKING = Work("Thinking")
_STAGES = (
    "Reviewing the moves",
    "Looking harder at the doubtful moves",
    "Looking at the close calls",
    "Checking the verdicts",
)
_DOUBTFUL, _LONG_LOOK = 0.025, 8  # a loss; and a count of glances
_ONE_MOVE_SECONDS, _MIN_LOOK, _REPORT_SECONDS = 4.0, 0.08, 0.15


class Question(NamedTuple):
    grader: MoveGrader
    move: Any
    weight: float = 1  # its share of the time, when that is short


class Findings(NamedTuple):
    verdicts: tuple[Verdict | None, ...]


def questions_about(judge: AnyJudge, nodes: Sequence[AnyNode]) -> list[Question]:
    weights = [1 if player.level else _PERSON for player in judge.players]
    return [
        Question(
            judge.grader(node.parent or node), judge.decision(node), weights[judge.mover(node)]
        )
        for node in nodes
    ]


def is_doubtful(verdict: Verdict) -> bool:
    return verdict.loss >= _DOUBTFUL


def reviewing(
    questions: Sequence[Question], seconds: float = DEFAULT_SECONDS, seed: int = 0, depth: float = 1
) -> Generator[Findings | Work, None, Findings]:
    """`depth` multiplies every search. `seconds` cut the searches short, but never the checks."""
    for question in questions[:1]:
        question.grader.prepare()
        seconds *= 1 - question.grader.checking_share
    began = reported = time.perf_counter()
    verdicts: list[Verdict | None] = [None] * len(questions)

    def look(
        places: Sequence[int], glances: float, until: float, stage: int
    ) -> Generator[Findings | Work, None, None]:
        nonlocal reported
        left, again = sum(questions[place].weight for place in places), glances > 1
        for done, place in enumerate(places):
            (grader, move, weight), first = questions[place], verdicts[place]
            yield (work := Work(_STAGES[stage], (stage + done / len(places)) / len(_STAGES)))
            luck = first.luck if first else round(grader.luck(move), 4)
            share = (until - time.perf_counter()) * weight / left
            left -= weight
            if again and share < _MIN_LOOK:  # it would be no better than the glance
                continue
            effort = Effort(glances * depth, max(1e-4, share), hash((seed, place, glances)) % 2**31)
            verdict = yield from _quietly(grader.judging(move, effort), work)
            verdicts[place] = msgspec.structs.replace(verdict, luck=luck)
            if time.perf_counter() > reported + _REPORT_SECONDS:
                yield Findings(tuple(verdicts))
                reported = time.perf_counter()

    yield from look(range(len(questions)), 1, began + seconds * _GLANCES_SHARE, 0)
    glanced = [(place, verdict) for place, verdict in enumerate(verdicts) if verdict]
    doubtful = sorted(  # the worst last, with all that is left over
        (verdict.loss * questions[place].weight, place)
        for place, verdict in glanced
        if is_doubtful(verdict) and not questions[place].grader.exact
    )
    yield from look([place for _, place in doubtful], _LONG_LOOK, began + seconds, 1)
    contested = [
        p for p, v in glanced if questions[p].grader.is_contested(v) and not is_doubtful(v)
    ]
    yield from look(contested, _LONG_LOOK, began + seconds, 2)
    faulted = [(p, v) for p, v in enumerate(verdicts) if v and v.grade is not Grade.BEST]
    for done, (place, verdict) in enumerate(faulted):
        grader, move, _ = questions[place]
        yield (work := Work(_STAGES[3], (3 + done / len(faulted)) / len(_STAGES)))
        verdicts[place] = yield from _quietly(grader.checking(move, verdict), work)
    return Findings(tuple(verdicts))


def judging_one(grader: MoveGrader, move: Any) -> Generator[Work, None, Verdict]:
    """For the tutor, who keeps a person waiting. Nothing hidden is looked at, not even for luck."""
    grader.prepare()
    verdict = yield from _quietly(grader.judging(move, Effort(1, _ONE_MOVE_SECONDS / 4)))
    if is_doubtful(verdict) and not grader.exact:
        verdict = yield from _quietly(
            grader.judging(move, Effort(_LONG_LOOK, _ONE_MOVE_SECONDS, 1))
        )
    if verdict.grade is not Grade.BEST:
        verdict = yield from _quietly(grader.checking(move, verdict))
    return verdict


def hinting(grader: MoveGrader) -> Generator[Work, None, HintSteps]:
    grader.prepare()
    return (yield from _quietly(grader.hinting(Effort(_LONG_LOOK, _ONE_MOVE_SECONDS))))


def _quietly(job: Thinking[T], work: Work = _THINKING) -> Generator[Work, None, T]:
    return relay(job, lambda _: work)
