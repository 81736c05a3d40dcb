"""The engines as the window sees them: hints as they sharpen, the flat engine's fills, a review."""

from functools import partial

from game.shell.playback import Playback
from game.shell.worker import Worker
from solvers import Limit
from solvers.hex import Analysis, Position, Stone
from solvers.hex.advisor import KERNELS, Judgement, hinting, reviewing
from solvers.hex.flat import Demonstration, demonstrating
from solvers.jobs import Work

HINT, FLAT, REVIEW = "hint", "flat", "review"
FILL, TEST, TALLY = PHASES = range(3)  # of one of the flat engine's simulations
BLUNDER = 0.25  # of win rate, thrown away in one move
_HINT_LIMIT, _REPORTS_A_SECOND = Limit(seconds=4), 22
_SLOW_FILLS, _SLOW_RATE, _FAST_RATE = 5, 1, 900


class Counsel:
    def __init__(self, worker: Worker, playback: Playback, swap_rule: bool) -> None:
        self._worker, self._playback, self._swap_rule = worker, playback, swap_rule
        self.hinting = False
        self.reports: list[Analysis] = []
        self.demonstration: Demonstration | None = None
        self.judgements: dict[Position, Judgement] = {}
        self._asked: tuple[Position, bool] | None = None

    @property
    def analysis(self) -> Analysis | None:
        """The hint at the playback's moment."""
        return self.reports[max(0, self._playback.step - 1)] if self.reports else None

    @property
    def watching(self) -> bool:
        return self.demonstration is not None or self._worker.running(FLAT)

    def work(self, channel: str) -> Work | None:
        progress = self._worker.progress(channel)
        running = self._worker.running(channel)
        return (progress if isinstance(progress, Work) else Work("Thinking")) if running else None

    def look(self, position: Position | None, may_swap: bool) -> None:
        """None when no hint is wanted in the position on show."""
        self._asked = (position, may_swap) if position else None
        self._restart()

    def toggle_hints(self) -> None:
        self.hinting = not self.hinting
        self._restart()

    def toggle_watching(self, position: Position) -> None:
        was_watching = self.watching
        self._restart(hints=was_watching)
        if not was_watching:
            self._worker.start(
                FLAT, demonstrating, position, done=self._set_demonstration, kernels=KERNELS
            )

    def review(self, positions: list[Position]) -> None:
        fresh = [position for position in positions if position not in self.judgements]
        self._worker.start(
            REVIEW, reviewing, fresh, done=partial(self._set_review, fresh), kernels=KERNELS
        )

    def loss(self, before: Position, after: Position) -> float | None:
        """How much of the mover's win rate a move gave up, if both positions have been judged."""
        if before not in self.judgements or after not in self.judgements:
            return None
        if after.turns == before.turns or (self._swap_rule and before.turns == 0):
            return None  # a set-up is no move, and an opening that may be swapped aims to be even
        best = self.judgements[before].best
        drop = self.judgements[before].black_rate - self.judgements[after].black_rate
        if best is None or after[best]:  # the engine's own choice is no blunder
            return 0
        return drop if before.to_move is Stone.BLACK else -drop

    def update(self) -> None:
        report = self._worker.progress(HINT)
        if isinstance(report, Analysis) and (not self.reports or report is not self.reports[-1]):
            self._add(report)

    def _restart(self, hints: bool = True) -> None:
        self._worker.cancel(HINT, FLAT)
        self.reports, self.demonstration = [], None
        self._playback.load(0, _REPORTS_A_SECOND)
        if hints and self.hinting and self._asked:
            position, may_swap = self._asked
            self._worker.start(
                HINT, hinting, position, _HINT_LIMIT, may_swap, done=self._add, kernels=KERNELS
            )

    def _add(self, report: Analysis) -> None:
        self.reports.append(report)
        self._playback.grow(len(self.reports))

    def _set_demonstration(self, shown: Demonstration) -> None:
        self.demonstration, steps = shown, len(PHASES) * len(shown.wins)
        self._playback.load(
            steps, _SLOW_RATE, then=(min(steps, len(PHASES) * _SLOW_FILLS), _FAST_RATE)
        )

    def _set_review(self, positions: list[Position], judgements: list[Judgement]) -> None:
        self.judgements.update(zip(positions, judgements, strict=True))
