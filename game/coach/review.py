"""A review: its verdicts as they come, whose moves are followed, and which is on show."""

from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from game.coach.accounts import accounts_of
from game.coach.judge import AnyJudge, Line
from game.coach.reviewing import DEFAULT_SECONDS, Findings, questions_about, reviewing
from game.shell.history import AnyNode
from game.shell.job import Job
from game.shell.verdict import Grade, Verdict
from game.shell.worker import Worker
from solvers.jobs import Work

DEEPER = 4  # times the usual search, and the usual time


class Point(NamedTuple):
    """On the graph."""

    place: float  # from 0 to 1, along the game
    height: float


class Review:
    """`keep` is called when there are verdicts to be saved."""

    def __init__(
        self, worker: Worker, judge: AnyJudge, line: Line, keep: Callable[[], object]
    ) -> None:
        self.judge, self.line, self._keep = judge, line, keep
        hidden = judge.secrets(line)
        self.nodes = [node for node in judge.decisions(line) if judge.mover(node) not in hidden]
        self.seats = sorted(set(map(judge.mover, self.nodes)))
        self.has_luck = judge.has_luck and not hidden  # it is worked out from everyone's cards
        self.result = judge.result(line[-1])
        self.places = {node: (n + 0.5) / len(self.nodes) for n, node in enumerate(self.nodes)}
        people = [seat for seat in self.seats if not judge.players[seat].level]
        self.seat = (people or self.seats)[0]
        self.node, self._steered = self.nodes[0], False
        self._open = [node for node in self.nodes if not node.verdict]
        self._earlier: list[Verdict | None] = []  # what a deeper look would replace
        self.job = Job(
            worker, reviewing, kernels=judge.kernels, on_report=self._hear, doing="Starting"
        )
        if self._open:
            self.job.want(questions_about(judge, self._open))
        self._take_stock()

    @property
    def work(self) -> Work | None:
        return self.job.work

    def _plot(self) -> list[Point]:
        """The followed seat's chance, or in a puzzle the extra moves so far."""
        judge, points, extra = self.judge, list[Point](), 0.0
        half = 0.5 / len(self.nodes)
        for node, verdict in ((node, node.verdict) for node in self.nodes if node.verdict):
            heights = verdict.value, verdict.value - verdict.loss
            if judge.unit:
                heights = extra, (extra := extra + verdict.loss)
            elif judge.mover(node) != self.seat:
                if not judge.is_open:  # their chance rests on cards that the seat could not see
                    continue
                heights = 1 - heights[0], 1 - heights[1]
            place = self.places[node]
            points += [Point(place - half, heights[0])] * (not points or verdict.loss > 0)
            points.append(Point(place, heights[1]))
        if self.result and not judge.unit and not self.work and points:
            points.append(Point(1, self.result.shares[self.seat]))
        return points

    def show(self, node: AnyNode) -> None:
        self.node, self._steered = node, True

    def show_place(self, place: float) -> None:
        """A marked move draws the pointer to itself."""
        near = [node for node in self.marked if abs(self.places[node] - place) < 0.012]
        self.show(min(near or self.nodes, key=lambda node: abs(self.places[node] - place)))

    def step(self, way: int) -> None:
        self.show(self.nodes[max(0, min(len(self.nodes) - 1, self.nodes.index(self.node) + way))])

    def mistake_toward(self, way: int) -> AnyNode | None:
        beyond = [node for node in self.mistakes if (node.depth - self.node.depth) * way > 0]
        return beyond[0 if way > 0 else -1] if beyond else None

    def follow(self, seat: int) -> None:
        self.seat, self._steered = seat, False
        self._take_stock()

    def look_deeper(self) -> None:
        self._open, self._earlier = self.nodes, [node.verdict for node in self.nodes]
        self.job.cancel()
        self.job.want(questions_about(self.judge, self.nodes), DEEPER * DEFAULT_SECONDS, 1, DEEPER)

    def close(self) -> None:
        """A first glance that found fault is not kept, as it has not been checked."""
        if not self.job.done and self._open:
            self.job.cancel()
            for node, earlier in zip_longest(self._open, self._earlier):
                if node.verdict and node.verdict.grade is not Grade.BEST and not self.judge.unit:
                    node.verdict = earlier
            self._open = []
            self._keep()

    def _hear(self, findings: Findings) -> None:
        for node, verdict in zip(self._open, findings.verdicts, strict=True):
            node.verdict = verdict or node.verdict
        self._take_stock()
        if self.job.done:
            self._keep()

    def _take_stock(self) -> None:
        """Until a person chooses a move, the costliest is on show."""
        self.accounts = accounts_of(self.judge, self.line)
        found = [node for node in self.nodes if node.verdict and node.verdict.grade.sign]
        run = set(found) if self.judge.unit else set()  # a run of wrong steps is one mistake
        self.marked = [node for node in found if node.parent not in run]
        self.mistakes = [node for node in self.marked if self.judge.mover(node) == self.seat]
        self.curve = self._plot()
        own = [node for node in self.nodes if self.judge.mover(node) == self.seat]
        lucks = [(node, node.verdict.felt_luck) for node in own if node.verdict and self.has_luck]
        self.strokes_of_luck = sorted(lucks, key=lambda pair: -abs(pair[1]))
        if not self._steered:
            self.node = max(
                self.mistakes or own[:1], key=lambda n: n.verdict.loss if n.verdict else 0
            )
