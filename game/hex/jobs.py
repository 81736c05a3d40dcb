"""Hex's background jobs and their results: hints, analysis, proofs, links and random fills."""

from itertools import pairwise

from game.hex.judge import HexJudge
from game.hex.match import Findings, HexMatch, HexNode
from game.shell.job import Idle, Job
from game.shell.playback import Playback
from game.shell.verdict import Grade
from game.shell.worker import QUICK_NOTE, Worker
from solvers import Limit
from solvers.hex import Analysis, Cell, Pass, Place, Proof, Stone, Swap, name_of
from solvers.hex.advisor import (
    KERNELS,
    PositionValue,
    hinting,
    hinting_quickly,
    position_value,
    should_swap,
)
from solvers.hex.flat import RecordedFills, recording_fills
from solvers.hex.ideas.reasons import Reason, explaining
from solvers.hex.record import turn_taker
from solvers.hex.review import MoveComparison, checking
from solvers.hex.solver import Solution, solving
from solvers.hex.swap_map import is_fair, is_swappable_opening, opening_on, seen_by, swap_map
from solvers.hex.virtual_connections import BoardLinks, finding_links

FILL, TEST, TALLY = PHASES = range(3)  # the steps in which Watch shows each random fill
_HINT_LIMIT = Limit(seconds=4)
_REPORTS_A_SECOND = 22
_ENDLESS = Limit(seconds=1e9)
_TRUSTED = 100  # the playouts that a win rate needs before it goes on the graph
SLOW_FILLS = 5  # how many fills Watch shows slowly at first
_SLOW_RATE = 1  # steps a second
_FAST_RATE = 900


def findings_of(node: HexNode) -> Findings:
    """Return what the engine has found at a node, which starts out empty."""
    node.analysis = node.analysis or Findings()
    return node.analysis


class Jobs:
    """Runs every job of a match but the bot's, and keeps the results on the match's nodes."""

    def __init__(self, worker: Worker, playback: Playback, match: HexMatch) -> None:
        self._playback = playback
        self._match = match
        self.hint = Job(
            worker, hinting, kernels=KERNELS, quick=hinting_quickly, on_report=self._add_report
        )
        self.flat = Job(worker, recording_fills, kernels=KERNELS, on_report=self._play_fills)
        self.ponder = Job(
            worker, hinting, kernels=KERNELS, quick=hinting_quickly, on_report=self._keep_analysis
        )
        self.solver = Job(worker, solving, kernels=KERNELS, on_report=self._keep_solution)
        self.link_search = Job(worker, finding_links, kernels=KERNELS, on_report=self._keep_links)
        self.explain = Job(worker, explaining, kernels=KERNELS, on_report=self._keep_reason)
        self.checker = Job(worker, checking, kernels=KERNELS, on_report=self._keep_check)
        # The move that `checker` was last asked about, and the cell that seemed better.
        self._checked: tuple[HexNode, Cell] = match.node, (0, 0)
        self.hinting = False  # whether hints are on, in a game
        self.pondering = False  # whether the engine is on, in a study
        self._explained: Cell = (0, 0)  # the move that `explain` was last asked about
        self.reports: list[Analysis] = []  # each report of the hint on show, in order
        self._hintable = False
        self._copy_review()

    @property
    def analysis(self) -> Analysis | None:
        """The analysis to show: a study's deepest, or the hint at the playback's step."""
        if self._match.setup.studying:
            return (self._findings.analysis or self.quick) if self._hintable else None
        return self.reports[max(0, self._playback.step - 1)] if self.reports else self.quick

    @property
    def quick(self) -> Analysis | None:
        """The quick hint, which stands in for the engine's while the kernels are compiled."""
        return self.hint.quick or self.ponder.quick

    @property
    def showing_quick(self) -> bool:
        """Whether the analysis on show is the quick hint, which no search stands behind."""
        return self.analysis is not None and self.analysis is self.quick

    @property
    def links(self) -> BoardLinks | None:
        return self._findings.links

    @property
    def solution(self) -> Solution | None:
        return self._findings.solution

    @property
    def _findings(self) -> Findings:
        return findings_of(self._match.node)

    @property
    def watching(self) -> bool:
        """Whether Watch is on, showing the flat engine's fills or waiting for them."""
        return not isinstance(self.flat.state, Idle)

    def position_changed(self, hintable: bool) -> None:
        """Restart the jobs for the position on show. `hintable` says if a hint is of use there."""
        self._hintable = hintable
        self.link_search.cancel()
        self.explain.cancel()
        if winner := self._match.state.winner:
            self._findings.value = PositionValue(float(winner is Stone.BLACK), None)
        self._restart_hint()

    def find_links(self) -> None:
        """Start finding the links of the position on show, unless they are known."""
        if self.links is None:
            self.link_search.want(self._match.state)

    def find_reason(self) -> None:
        """Start explaining the best move on show, unless its reason is known."""
        if (analysis := self.analysis) and analysis.moves[0].cell not in self._findings.reasons:
            self._explained = analysis.moves[0].cell
            self.explain.want(self._match.state, self._explained)

    def reason(self, analysis: Analysis) -> Reason:
        """Return the title and the words that explain an analysis's best move."""
        position = self._match.state
        cell = analysis.moves[0].cell
        name = name_of(cell)
        opponent = position.to_move.other.name.title()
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
        return self._findings.reasons.get(cell, Reason(f"Play at {name}", words))

    @property
    def advises_swap(self) -> bool:
        return self._match.may_swap and should_swap(self._match.state)

    @staticmethod
    def effort(analysis: Analysis) -> int:
        """Return the playouts behind an analysis, counting those kept from earlier searches."""
        return max(analysis.playouts, sum(move.visits for move in analysis.moves))

    def set_pondering(self, on: bool) -> None:
        self.pondering = on
        self._restart_hint()

    def toggle_solving(self) -> None:
        """Start or stop the solver. The analysis waits meanwhile, as the two share a process."""
        if self.solver.work:
            self._restart_hint()
        else:
            self._clear()
            self.solver.want(self._match.state, _ENDLESS)

    def toggle_hints(self) -> None:
        self.hinting = not self.hinting
        self._restart_hint()

    def toggle_watching(self) -> None:
        if self.watching:
            self._restart_hint()
        else:
            self._clear()
            self.flat.want(self._match.state)

    def grade(self, node: HexNode) -> Grade | None:
        """Return the grade of the move that led to a node, or None unless it is worth marking."""
        if node.verdict:
            return node.verdict.grade if node.verdict.grade.sign else None
        found = self._apparent_mistake(node)
        if (
            found
            and isinstance(found.best, Place)
            and findings_of(node).confirmed.get(found.best.cell)
        ):
            return Grade.of(found.loss)
        return None

    def check_mistakes(self) -> None:
        """Ask the solver about the move on show, or the next, if it seems to be a mistake."""
        if self.checker.work:
            return
        for node in self._match.line[self._match.cursor :][:2]:
            found = self._apparent_mistake(node)
            move = node.move
            if not (found and node.parent and isinstance(found.best, Place)):
                continue
            if found.best.cell not in findings_of(node).confirmed and isinstance(
                move, Place | Pass
            ):
                self._checked = node, found.best.cell
                self.checker.want(node.parent.state, move, found)
                return

    def _apparent_mistake(self, node: HexNode) -> MoveComparison | None:
        """Return what the move to a node seems to have lost, or None if it seems no mistake.

        This goes by the analyses before and after the move, and the solver has not checked it.
        """
        parent = node.parent
        if not parent or turn_taker(node.move) is not parent.state.to_move:
            return None  # a set-up is no move
        setup = self._match.setup
        opening = parent.state.turns == 0
        if node.verdict or (opening and setup.swap) or isinstance(node.move, Swap):
            return None  # an opening that may be swapped aims to be even
        before, after = findings_of(parent).value, findings_of(node).value
        if not before or not after or before.best is None or node.state[before.best]:
            return None  # the engine's own choice is no mistake
        if opening and setup.source and node.state.swappable and is_fair(node.state):
            return None  # a record does not say whether its opening could have been swapped
        mover = parent.state.to_move
        chance, left = (
            j.black_rate if mover is Stone.BLACK else 1 - j.black_rate for j in (before, after)
        )
        found = MoveComparison(Place(mover, before.best), chance, chance - left)
        return found if Grade.of(found.loss).sign else None

    def _copy_review(self) -> None:
        """Copy a review's chances and best moves to the positions that have no analysis."""
        judge = HexJudge(self._match)
        for parent, node in pairwise(self._match.line):
            if node.verdict and not findings_of(parent).value:
                chance = node.verdict.value
                best = judge.better_move(node) or node.move
                rate = chance if parent.state.to_move is Stone.BLACK else 1 - chance
                findings_of(parent).value = PositionValue(rate, getattr(best, "cell", None))

    def _clear(self) -> None:
        """Stop the hint, the analysis, the solver and Watch, and empty the playback."""
        self.hint.cancel()
        self.ponder.cancel()
        self.solver.cancel()
        self.flat.cancel()
        self.reports = []
        self._playback.load(0, _REPORTS_A_SECOND)

    def _restart_hint(self) -> None:
        """Stop the running searches, and show or start the hint or analysis that is switched on."""
        self._clear()
        if self._match.setup.studying:
            proved = self._findings.analysis and self._findings.analysis.proven
            if self.pondering and self._hintable and not proved:
                self.ponder.want(self._match.state, _ENDLESS, self._match.may_swap)
        elif self.hinting and self._hintable:
            self.reports = list(self._findings.reports)
            self._playback.grow(len(self.reports))
            if not self.reports:
                self.hint.want(self._match.state, _HINT_LIMIT, self._match.may_swap)

    def _add_report(self, report: Analysis) -> None:
        self.reports.append(report)
        self._playback.grow(len(self.reports))
        if self.hint.done:
            self._findings.reports = self.reports
            self._keep_analysis(report)

    def _keep_analysis(self, report: Analysis) -> None:
        """Store a report on the node on show. Only a proof displaces a deeper analysis."""
        findings = self._findings
        effort = self.effort(report)
        if findings.solution:
            report = findings.solution.applied_to(report)
            self.ponder.cancel()
        if report.proven or not findings.analysis or effort >= self.effort(findings.analysis):
            findings.analysis = report
            if report.proven or effort >= _TRUSTED:
                findings.value = position_value(self._match.state, report)

    def _keep_solution(self, solution: Solution) -> None:
        if solution.proven:
            findings = self._findings
            proved = solution.applied_to(findings.analysis or Analysis(()))
            findings.solution = solution
            findings.value = position_value(self._match.state, proved)
            findings.analysis = proved if proved.moves else None
            self._restart_hint()

    def _keep_check(self, found: MoveComparison) -> None:
        """Store whether the solver agrees that the checked move was a mistake."""
        node, better = self._checked
        findings_of(node).confirmed[better] = found.loss > 0

    def _keep_links(self, links: BoardLinks) -> None:
        self._findings.links = links

    def _keep_reason(self, reason: Reason) -> None:
        self._findings.reasons[self._explained] = reason

    def _play_fills(self, recording: RecordedFills) -> None:
        """Load the recorded fills into the playback, with the first few shown slowly."""
        steps = len(PHASES) * len(recording.wins)
        slow_steps = min(steps, len(PHASES) * SLOW_FILLS)
        self._playback.load(steps, _SLOW_RATE, then=(slow_steps, _FAST_RATE))
