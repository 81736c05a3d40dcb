"""The review of a finished game: one player's chance of winning, and their costliest moves."""

from typing import NamedTuple

from game.shell.job import Job
from game.shell.worker import Worker
from game.ttr.match import Study, TtrMatch, study_of
from solvers.ttr import Move, View
from solvers.ttr.advice.review import Judgement, reviewing
from solvers.ttr.engine.simulator import KERNELS


class Decision(NamedTuple):
    view: View
    move: Move
    round: int
    study: Study  # of the node that the move led to


class Review:
    def __init__(self, worker: Worker) -> None:
        self.job = Job(worker, reviewing, kernels=KERNELS, heard=self._keep, doing="Starting")
        self.open = False
        self.chosen: int | None = None
        self._decisions: list[Decision] = []

    @property
    def judged(self) -> list[tuple[Decision, Judgement]]:
        return [(each, each.study.judgement) for each in self._decisions if each.study.judgement]

    @property
    def moment(self) -> tuple[Decision, Judgement] | None:
        """The decision whose board is on show."""
        return self.judged[self.chosen] if self.open and self.chosen is not None else None

    def begin(self, match: TtrMatch, seat: int) -> None:
        self.open, self.chosen = True, None
        self._decisions = [
            Decision(before.view(), move, before.round, study_of(match.line[after]))
            for after, (before, move, _) in enumerate(match.played(), 1)
            if before.seat == seat
        ]
        if unjudged := self._unjudged():
            self.job.want([(each.view, each.move) for each in unjudged])

    def close(self) -> None:
        self.open = False
        self.job.cancel()

    def _unjudged(self) -> list[Decision]:
        return [each for each in self._decisions if not each.study.judgement]

    def _keep(self, judgements: list[Judgement]) -> None:
        for decision, judgement in zip(self._unjudged(), judgements, strict=True):
            decision.study.judgement = judgement
