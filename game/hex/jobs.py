"""The engines as the window sees them: hints, analysis, proofs, links and fills."""

from itertools import pairwise

from game.hex.judge import HexJudge
from game.hex.match import HexMatch, HexNode, Study
from game.shell.job import Idle, Job
from game.shell.playback import Playback
from game.shell.verdict import Grade
from game.shell.worker import QUICK_NOTE, Worker
from solvers import Limit
from solvers.hex import Analysis, Cell, Pass, Place, Proof, Stone, Swap, name_of
from solvers.hex.advisor import KERNELS, Judgement, hinting, hinting_quickly, judged, should_swap
from solvers.hex.flat import Demonstration, demonstrating
from solvers.hex.ideas.reasons import Reason, explaining
from solvers.hex.record import turn_taker
from solvers.hex.review import Weighing, checking
from solvers.hex.solver import Solution, solving
from solvers.hex.survey import Survey, surveying
from solvers.hex.swap_map import is_fair, is_swappable_opening, opening_on, seen_by, swap_map

FILL, TEST, TALLY = PHASES = range(3)  # of one of the flat engine's simulations
_HINT_LIMIT, _REPORTS_A_SECOND = Limit(seconds=4), 22
_ENDLESS = Limit(seconds=1e9)
_TRUSTED = 100  # playouts, from which a rate goes on the graph
_SLOW_FILLS, _SLOW_RATE, _FAST_RATE = 5, 1, 900


def study_of(node: HexNode) -> Study:
    node.analysis = node.analysis or Study()
    return node.analysis


class Jobs:
    def __init__(self, worker: Worker, playback: Playback, match: HexMatch) -> None:
        self._playback, self._match = playback, match
        self.hint = Job(
            worker, hinting, kernels=KERNELS, quick=hinting_quickly, on_report=self._add_report
        )
        self.flat = Job(worker, demonstrating, kernels=KERNELS, on_report=self._play_fills)
        self.ponder = Job(
            worker, hinting, kernels=KERNELS, quick=hinting_quickly, on_report=self._keep_analysis
        )
        self.solver = Job(worker, solving, kernels=KERNELS, on_report=self._keep_solution)
        self.survey = Job(worker, surveying, kernels=KERNELS, on_report=self._keep_links)
        self.explain = Job(worker, explaining, kernels=KERNELS, on_report=self._keep_reason)
        self.checker = Job(worker, checking, kernels=KERNELS, on_report=self._keep_blame)
        self._checked: tuple[HexNode, Cell] = match.node, (0, 0)
        self.hinting = self.pondering = False
        self._explained: Cell = (0, 0)
        self.reports: list[Analysis] = []  # the hint on show, as it sharpened
        self._hintable = False
        self._take_review()

    @property
    def analysis(self) -> Analysis | None:
        """What a study has found here, or else the hint at the playback's moment."""
        if self._match.setup.studying:
            return (self._study.analysis or self.quick) if self._hintable else None
        return self.reports[max(0, self._playback.step - 1)] if self.reports else self.quick

    @property
    def quick(self) -> Analysis | None:
        """What stands in for the engine's answer while that is being compiled."""
        return self.hint.quick or self.ponder.quick

    @property
    def showing_quick(self) -> bool:
        """Whether the analysis on show is the quick hint, which no search stands behind."""
        return self.analysis is not None and self.analysis is self.quick

    @property
    def links(self) -> Survey | None:
        return self._study.links

    @property
    def solution(self) -> Solution | None:
        return self._study.solution

    @property
    def _study(self) -> Study:
        return study_of(self._match.node)

    @property
    def watching(self) -> bool:
        return not isinstance(self.flat.state, Idle)

    def look(self, hintable: bool) -> None:
        """The position has changed, or whether a hint is of use in it."""
        self._hintable = hintable
        self.survey.cancel()
        self.explain.cancel()
        if winner := self._match.state.winner:
            self._study.judgement = Judgement(float(winner is Stone.BLACK), None)
        self._show_hint()

    def find_links(self) -> None:
        if self.links is None:
            self.survey.want(self._match.state)

    def find_reason(self) -> None:
        """For the best move on show, unless that is known."""
        if (analysis := self.analysis) and analysis.moves[0].cell not in self._study.reasons:
            self._explained = analysis.moves[0].cell
            self.explain.want(self._match.state, self._explained)

    def reason(self, analysis: Analysis) -> Reason:
        position, cell = self._match.state, analysis.moves[0].cell
        name, opponent = name_of(cell), position.to_move.other.name.title()
        if self.advises_swap:
            words = f"The first stone favours {opponent}, so take it over."
            if not opening_on(position).decided:
                words = "The engine cannot tell who is better, but leans to the first stone."
            return Reason("Swap", words)
        if is_swappable_opening(position, self._match.may_swap):
            words = f"{opponent} may swap, so the best opening is the most even one."
            if swap_map(position.size)[seen_by(position.to_move, cell)].proved:
                words = f"{opponent} can always choose the winning side. Here that is hard to see."
            return Reason(f"Open at {name}", words)
        if analysis.proven is Proof.LOSS:
            words = f"{opponent} wins with best play, whatever is tried. This puts up a fight."
            return Reason(f"Resist at {name}", words)
        words = QUICK_NOTE if analysis is self.quick else ""
        return self._study.reasons.get(cell, Reason(f"Play at {name}", words))

    @property
    def advises_swap(self) -> bool:
        return self._match.may_swap and should_swap(self._match.state)

    @staticmethod
    def effort(analysis: Analysis) -> int:
        """The playouts behind it, with those that its tree had from earlier searches."""
        return max(analysis.playouts, sum(move.visits for move in analysis.moves))

    def set_pondering(self, on: bool) -> None:
        self.pondering = on
        self._show_hint()

    def toggle_solving(self) -> None:
        """The analysis waits meanwhile, as the two would share one process."""
        if self.solver.work:
            self._show_hint()
        else:
            self._clear()
            self.solver.want(self._match.state, _ENDLESS)

    def toggle_hints(self) -> None:
        self.hinting = not self.hinting
        self._show_hint()

    def toggle_watching(self) -> None:
        if self.watching:
            self._show_hint()
        else:
            self._clear()
            self.flat.want(self._match.state)

    def grade(self, node: HexNode) -> Grade | None:
        """How much of its win rate the move to this node threw away, if that is known and much."""
        if node.verdict:
            return node.verdict.grade if node.verdict.grade.sign else None
        found = self._suspicion(node)
        stands = (
            found and isinstance(found.best, Place) and study_of(node).blame.get(found.best.cell)
        )
        return Grade.of(found.loss) if found and stands else None

    def check_blame(self) -> None:
        """Ask the solver about the move on show, or the next, if the analysis faults it."""
        if self.checker.work:
            return
        for node in self._match.line[self._match.cursor :][:2]:
            found, move = self._suspicion(node), node.move
            if not (found and node.parent and isinstance(found.best, Place)):
                continue
            if found.best.cell not in study_of(node).blame and isinstance(move, Place | Pass):
                self._checked = node, found.best.cell
                self.checker.want(node.parent.state, move, found)
                return

    def _suspicion(self, node: HexNode) -> Weighing | None:
        """What the move to this node seems to have lost, by the analyses before and after it."""
        if not (parent := node.parent) or turn_taker(node.move) is not parent.state.to_move:
            return None  # a set-up is no move
        setup, opening = self._match.setup, parent.state.turns == 0
        if node.verdict or (opening and setup.swap) or isinstance(node.move, Swap):
            return None  # an opening that may be swapped aims to be even
        before, after = study_of(parent).judgement, study_of(node).judgement
        if not before or not after or before.best is None or node.state[before.best]:
            return None  # the engine's own choice is no mistake
        if opening and setup.source and node.state.swappable and is_fair(node.state):
            return None  # and a record does not say if it might have been
        mover = parent.state.to_move
        chance, left = (
            j.black_rate if mover is Stone.BLACK else 1 - j.black_rate for j in (before, after)
        )
        found = Weighing(Place(mover, before.best), chance, chance - left)
        return found if Grade.of(found.loss).sign else None

    def _take_review(self) -> None:
        """Its chances go on the graph, wherever no analysis has been made."""
        judge = HexJudge(self._match)
        for parent, node in pairwise(self._match.line):
            if node.verdict and not study_of(parent).judgement:
                chance, best = node.verdict.value, judge.better(node) or node.move
                rate = chance if parent.state.to_move is Stone.BLACK else 1 - chance
                study_of(parent).judgement = Judgement(rate, getattr(best, "cell", None))

    def _clear(self) -> None:
        self.hint.cancel()
        self.ponder.cancel()
        self.solver.cancel()
        self.flat.cancel()
        self.reports = []
        self._playback.load(0, _REPORTS_A_SECOND)

    def _show_hint(self) -> None:
        self._clear()
        if self._match.setup.studying:
            proved = (known := self._study.analysis) and known.proven
            if self.pondering and self._hintable and not proved:
                self.ponder.want(self._match.state, _ENDLESS, self._match.may_swap)
        elif self.hinting and self._hintable:
            self.reports = list(self._study.reports)
            self._playback.grow(len(self.reports))
            if not self.reports:
                self.hint.want(self._match.state, _HINT_LIMIT, self._match.may_swap)

    def _add_report(self, report: Analysis) -> None:
        self.reports.append(report)
        self._playback.grow(len(self.reports))
        if self.hint.done:
            self._study.reports = self.reports
            self._keep_analysis(report)

    def _keep_analysis(self, report: Analysis) -> None:
        """A search that has only begun again must not displace a deeper one."""
        study, effort = self._study, self.effort(report)
        if study.solution:
            report = study.solution.applied_to(report)
            self.ponder.cancel()
        if report.proven or not study.analysis or effort >= self.effort(study.analysis):
            study.analysis = report
            if report.proven or effort >= _TRUSTED:
                study.judgement = judged(self._match.state, report)

    def _keep_solution(self, solution: Solution) -> None:
        if solution.proven:
            study, proved = self._study, solution.applied_to(self._study.analysis or Analysis(()))
            study.solution, study.judgement = solution, judged(self._match.state, proved)
            study.analysis = proved if proved.moves else None
            self._show_hint()

    def _keep_blame(self, found: Weighing) -> None:
        node, better = self._checked
        study_of(node).blame[better] = found.loss > 0

    def _keep_links(self, links: Survey) -> None:
        self._study.links = links

    def _keep_reason(self, reason: Reason) -> None:
        self._study.reasons[self._explained] = reason

    def _play_fills(self, shown: Demonstration) -> None:
        steps = len(PHASES) * len(shown.wins)
        slow_steps = min(steps, len(PHASES) * _SLOW_FILLS)
        self._playback.load(steps, _SLOW_RATE, then=(slow_steps, _FAST_RATE))
