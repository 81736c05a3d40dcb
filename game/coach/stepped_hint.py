"""A hint in three steps: the idea, the place, the move."""

from collections.abc import Callable

from game.coach.judge import AnyJudge, HintSteps
from game.coach.puzzle import PuzzleJudge, hinting_quickly
from game.coach.reviewing import hinting
from game.shell.history import AnyNode
from game.shell.job import Job
from game.shell.worker import Worker

STEPS = ("The idea", "The place", "The move")


class SteppedHint:
    """A hint that is revealed step by step. `show_all` shows the game's own hint at the end."""

    def __init__(
        self, worker: Worker, judge: AnyJudge, node: AnyNode, show_all: Callable[[], object]
    ) -> None:
        self.node = node
        self.step = 0
        self._show_all = show_all
        self.open = True
        if isinstance(judge, PuzzleJudge):
            self.job = Job(worker, hinting, kernels=judge.hint_kernels(node), quick=hinting_quickly)
        else:
            self.job = Job(worker, hinting, kernels=judge.kernels)
        self.job.want(judge.grader(node))

    @property
    def steps(self) -> HintSteps | None:
        """All three steps, once they are found. A puzzle has quick ones while kernels compile."""
        return self.job.answer or self.job.quick

    def advance(self) -> None:
        """Reveal the next step, or after the last, close and show the game's own hint."""
        if self.step + 1 < len(STEPS):
            self.step += 1
        else:
            self.close()
            self._show_all()

    def close(self) -> None:
        self.open = False
        self.job.cancel()
