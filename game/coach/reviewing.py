"""Sharing a review's time: a glance at every move, then a long look at the doubtful ones.

The best of several noisy estimates is too high. So a move that looks bad is judged afresh, on
other samples, and only the second verdict counts.
"""

import time
from collections.abc import Generator, Sequence
from typing import Any, NamedTuple

import msgspec

from game.coach.judge import AnyJudge, Case, Effort, Steps, T, Thinking
from game.shell.history import AnyNode
from game.shell.verdict import Verdict
from solvers.jobs import Work, relay

USUAL_SECONDS = 15.0
_GLANCES_SHARE = 0.45  # of the time, at most
_DOUBTFUL, _LONG_LOOK = 0.025, 8  # a loss; and a count of glances
_ONE_MOVE_SECONDS, _REPORT_SECONDS = 1.0, 0.15

Question = tuple[Case, Any]  # with the move that was made


class Findings(NamedTuple):
    verdicts: tuple[Verdict | None, ...]


def questions_about(judge: AnyJudge, nodes: Sequence[AnyNode]) -> list[Question]:
    return [(judge.case(node.parent or node), judge.decision(node)) for node in nodes]


def is_doubtful(verdict: Verdict) -> bool:
    return verdict.loss >= _DOUBTFUL


def reviewing(
    questions: Sequence[Question], seconds: float = USUAL_SECONDS, seed: int = 0, depth: float = 1
) -> Generator[Findings | Work, None, Findings]:
    """`depth` multiplies every search. `seconds` cut the searches short where they must."""
    for case, _ in questions[:1]:
        case.prepare()
    began = reported = time.perf_counter()
    count = len(questions)
    verdicts: list[Verdict | None] = [None] * count
    lucks = [0.0] * count

    def look(
        index: int, glances: float, until: float, left: int, work: Work
    ) -> Generator[Findings | Work, None, None]:
        nonlocal reported
        case, move = questions[index]
        share = max(1e-4, (until - time.perf_counter()) / left)
        effort = Effort(glances * depth, share, hash((seed, index, glances)) % 2**31)
        yield work
        verdict = yield from relay(case.judging(move, effort), lambda _: work)
        verdicts[index] = msgspec.structs.replace(verdict, luck=lucks[index])
        if time.perf_counter() > reported + _REPORT_SECONDS:
            yield Findings(tuple(verdicts))
            reported = time.perf_counter()

    for index, (case, move) in enumerate(questions):
        work = Work(f"Reviewing move {index + 1:,} of {count:,}", index / count / 2)
        lucks[index] = round(case.luck(move), 4)
        yield from look(index, 1, began + seconds * _GLANCES_SHARE, count - index, work)
    doubtful = [
        index
        for index, verdict in enumerate(verdicts)
        if verdict and is_doubtful(verdict) and not questions[index][0].exact
    ]
    for done, index in enumerate(doubtful):
        work = Work("Looking harder at the doubtful moves", (1 + done / len(doubtful)) / 2)
        yield from look(index, _LONG_LOOK, began + seconds, len(doubtful) - done, work)
    return Findings(tuple(verdicts))


def judging_one(case: Case, move: Any) -> Generator[Work, None, Verdict]:
    """For the tutor, who keeps a person waiting. Nothing hidden is looked at, not even for luck."""
    case.prepare()
    verdict = yield from _quietly(case.judging(move, Effort(1, _ONE_MOVE_SECONDS / 4)))
    if is_doubtful(verdict) and not case.exact:
        verdict = yield from _quietly(case.judging(move, Effort(_LONG_LOOK, _ONE_MOVE_SECONDS, 1)))
    return verdict


def hinting(case: Case) -> Generator[Work, None, Steps]:
    case.prepare()
    return (yield from _quietly(case.hinting(Effort(_LONG_LOOK, _ONE_MOVE_SECONDS))))


def _quietly(job: Thinking[T]) -> Generator[Work, None, T]:
    return relay(job, lambda _: Work("Thinking"))
