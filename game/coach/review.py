"""A review: its verdicts as they come, whose moves are followed, and which is on show."""

from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from game.coach.judge import AnyJudge, Line
from game.coach.reviewing import DEFAULT_SECONDS, ReviewResult, moves_to_grade, reviewing
from game.coach.totals import totals_by_seat
from game.shell.history import AnyNode
from game.shell.job import Job
from game.shell.verdict import Grade, Verdict
from game.shell.worker import Worker
from solvers.jobs import Work

DEEPER = 4  # times the usual search, and the usual time
_SNAP = 0.012  # the share of the chart's width within which a click goes to a mistake


class ChartPoint(NamedTuple):
    """A point of the review's chart."""

    place: float  # from 0 to 1, along the game
    height: float


class Review:
    """The state and actions of the review screen. It starts grading any moves without a verdict.

    `keep` is called when there are verdicts to be saved.
    """

    def __init__(
        self, worker: Worker, judge: AnyJudge, line: Line, keep: Callable[[], object]
    ) -> None:
        self.judge = judge
        self.line = line
        self._keep = keep
        hidden = judge.hidden_seats(line)
        self.nodes = [node for node in judge.decisions(line) if judge.mover(node) not in hidden]
        self.seats = sorted(set(map(judge.mover, self.nodes)))
        self.has_luck = judge.has_luck and not hidden  # it is worked out from everyone's cards
        self.result = judge.result(line[-1])
        self.places = {node: (n + 0.5) / len(self.nodes) for n, node in enumerate(self.nodes)}
        people = [seat for seat in self.seats if not judge.players[seat].level]
        self.seat = (people or self.seats)[0]
        self.node = self.nodes[0]  # the move on show
        self._chosen_by_person = False  # whether a person chose it
        self._open = [node for node in self.nodes if not node.verdict]
        self._earlier: list[Verdict | None] = []  # the verdicts from before Look deeper
        self.job = Job(
            worker, reviewing, kernels=judge.kernels, on_report=self._receive, doing="Starting"
        )
        if self._open:
            self.job.want(moves_to_grade(judge, self._open))
        self._recompute()

    @property
    def work(self) -> Work | None:
        """What the review is doing, or None once it has stopped."""
        return self.job.work

    def _plot(self) -> list[ChartPoint]:
        """Return the chart's points: the followed seat's chance, or a puzzle's extra moves."""
        judge = self.judge
        points: list[ChartPoint] = []
        extra = 0.0
        half_a_move = 0.5 / len(self.nodes)
        for node in self.nodes:
            verdict = node.verdict
            if not verdict:
                continue
            before, after = verdict.value, verdict.value - verdict.loss
            if judge.unit:
                before, after = extra, extra + verdict.loss
                extra = after
            elif judge.mover(node) != self.seat:
                if (
                    not judge.perfect_information
                ):  # their chance rests on cards that the seat could not see
                    continue
                before, after = 1 - before, 1 - after
            place = self.places[node]
            if not points or verdict.loss > 0:
                points.append(ChartPoint(place - half_a_move, before))
            points.append(ChartPoint(place, after))
        if self.result and not judge.unit and not self.work and points:
            points.append(ChartPoint(1, self.result.shares[self.seat]))
        return points

    def show(self, node: AnyNode) -> None:
        """Show the move that led to a node."""
        self.node = node
        self._chosen_by_person = True

    def show_place(self, place: float) -> None:
        """Show the move nearest to a place on the chart, preferring a mistake close by."""
        near = [node for node in self.marked if abs(self.places[node] - place) < _SNAP]
        self.show(min(near or self.nodes, key=lambda node: abs(self.places[node] - place)))

    def step(self, way: int) -> None:
        """Show the next move, or with -1 the one before."""
        self.show(self.nodes[max(0, min(len(self.nodes) - 1, self.nodes.index(self.node) + way))])

    def mistake_toward(self, way: int) -> AnyNode | None:
        """Return the followed seat's next mistake, or with -1 the one before, or None."""
        beyond = [node for node in self.mistakes if (node.depth - self.node.depth) * way > 0]
        return beyond[0 if way > 0 else -1] if beyond else None

    def next_verdict(self, node: AnyNode) -> Verdict | None:
        """Return the verdict on the same player's next decision, if there is one."""
        mover = self.judge.mover
        later = self.nodes[self.nodes.index(node) + 1 :]
        return next((each.verdict for each in later if mover(each) == mover(node)), None)

    def follow(self, seat: int) -> None:
        """Follow another seat's moves, starting from its costliest."""
        self.seat = seat
        self._chosen_by_person = False
        self._recompute()

    def look_deeper(self) -> None:
        """Grade every move again, with longer searches and more time."""
        self._open = self.nodes
        self._earlier = [node.verdict for node in self.nodes]
        self.job.cancel()
        self.job.want(moves_to_grade(self.judge, self.nodes), DEEPER * DEFAULT_SECONDS, 1, DEEPER)

    def close(self) -> None:
        """Stop an unfinished review, and save its verdicts.

        A verdict that blames a move in a game is dropped, since it may not have been checked yet.
        """
        if not self.job.done and self._open:
            self.job.cancel()
            for node, earlier in zip_longest(self._open, self._earlier):
                if node.verdict and node.verdict.grade is not Grade.BEST and not self.judge.unit:
                    node.verdict = earlier
            self._open = []
            self._keep()

    def _receive(self, result: ReviewResult) -> None:
        """Put the verdicts found so far on their nodes, and save them once the job is done."""
        for node, verdict in zip(self._open, result.verdicts, strict=True):
            node.verdict = verdict or node.verdict
        self._recompute()
        if self.job.done:
            self._keep()

    def _recompute(self) -> None:
        """Work out the totals, the mistakes and the chart again from the verdicts.

        Until a person chooses a move, this also shows the costliest.
        """
        self.totals = totals_by_seat(self.judge, self.line)
        found = [node for node in self.nodes if node.verdict and node.verdict.grade.sign]
        run = set(found) if self.judge.unit else set()  # a run of wrong steps is one mistake
        self.marked = [node for node in found if node.parent not in run]
        self.mistakes = [node for node in self.marked if self.judge.mover(node) == self.seat]
        self.curve = self._plot()
        own = [node for node in self.nodes if self.judge.mover(node) == self.seat]
        lucks = [(node, node.verdict.felt_luck) for node in own if node.verdict and self.has_luck]
        self.lucky_moves = sorted(lucks, key=lambda pair: -abs(pair[1]))
        if not self._chosen_by_person:
            self.node = max(
                self.mistakes or own[:1], key=lambda n: n.verdict.loss if n.verdict else 0
            )
