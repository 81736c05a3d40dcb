"""The engines as the window sees them: hints as they sharpen, the flat engine's fills, a review."""

from game.hex.match import HexMatch, HexNode, Study
from game.shell.job import Idle, Job
from game.shell.playback import Playback
from game.shell.worker import Worker
from solvers import Limit
from solvers.hex import Analysis, Stone
from solvers.hex.advisor import KERNELS, Judgement, hinting, reviewing
from solvers.hex.flat import Demonstration, demonstrating

FILL, TEST, TALLY = PHASES = range(3)  # of one of the flat engine's simulations
_BLUNDER = 0.25  # of win rate, thrown away in one move
_HINT_LIMIT, _REPORTS_A_SECOND = Limit(seconds=4), 22
_SLOW_FILLS, _SLOW_RATE, _FAST_RATE = 5, 1, 900


def study_of(node: HexNode) -> Study:
    node.analysis = node.analysis or Study()
    return node.analysis


class Counsel:
    def __init__(self, worker: Worker, playback: Playback, match: HexMatch) -> None:
        self._playback, self._match = playback, match
        self.hint = Job(worker, hinting, kernels=KERNELS, heard=self._add_report)
        self.flat = Job(worker, demonstrating, kernels=KERNELS, heard=self._play_fills)
        self.review = Job(worker, reviewing, kernels=KERNELS, heard=self._keep_judgements)
        self.hinting = False
        self.reports: list[Analysis] = []  # the hint on show, as it sharpened
        self._hintable = False
        self._reviewed: list[HexNode] = []

    @property
    def analysis(self) -> Analysis | None:
        """The hint at the playback's moment."""
        return self.reports[max(0, self._playback.step - 1)] if self.reports else None

    @property
    def watching(self) -> bool:
        return not isinstance(self.flat.state, Idle)

    def look(self, hintable: bool) -> None:
        """The position has changed, or whether a hint is of use in it."""
        self._hintable = hintable
        self._show_hint()

    def toggle_hints(self) -> None:
        self.hinting = not self.hinting
        self._show_hint()

    def toggle_watching(self) -> None:
        if self.watching:
            self._show_hint()
        else:
            self._clear()
            self.flat.want(self._match.state)

    def start_review(self) -> None:
        self._reviewed = [node for node in self._match.line if not study_of(node).judgement]
        self.review.cancel()
        self.review.want([node.state for node in self._reviewed])

    def is_blunder(self, node: HexNode) -> bool:
        """Whether the review found that the move to this node threw much of its win rate away."""
        if not (parent := node.parent) or node.state.turns == parent.state.turns:
            return False  # a set-up is no move
        if self._match.setup.swap and parent.state.turns == 0:
            return False  # an opening that may be swapped aims to be even
        before, after = study_of(parent).judgement, study_of(node).judgement
        if not before or not after or before.best is None or node.state[before.best]:
            return False  # the engine's own choice is no blunder
        drop = before.black_rate - after.black_rate
        return (drop if parent.state.to_move is Stone.BLACK else -drop) >= _BLUNDER

    def _clear(self) -> None:
        self.hint.cancel()
        self.flat.cancel()
        self.reports = []
        self._playback.load(0, _REPORTS_A_SECOND)

    def _show_hint(self) -> None:
        self._clear()
        if self.hinting and self._hintable:
            self.reports = list(study_of(self._match.node).reports)
            self._playback.grow(len(self.reports))
            if not self.reports:
                self.hint.want(self._match.state, _HINT_LIMIT, self._match.may_swap)

    def _add_report(self, report: Analysis) -> None:
        self.reports.append(report)
        self._playback.grow(len(self.reports))
        if self.hint.done:
            study_of(self._match.node).reports = self.reports

    def _play_fills(self, shown: Demonstration) -> None:
        steps = len(PHASES) * len(shown.wins)
        slow_steps = min(steps, len(PHASES) * _SLOW_FILLS)
        self._playback.load(steps, _SLOW_RATE, then=(slow_steps, _FAST_RATE))

    def _keep_judgements(self, judgements: list[Judgement]) -> None:
        for node, judgement in zip(self._reviewed, judgements, strict=True):
            study_of(node).judgement = judgement
