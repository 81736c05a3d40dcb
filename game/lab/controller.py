"""The inspector: which searches are on show, where they stand, and what is said of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from game.lab import verdicts
from game.lab.jobs import Jobs
from game.lab.match import MAX_LANES, Bench, title_of
from game.lab.quiz import Quiz
from game.lab.verdicts import HeuristicCheck
from game.shell.controller import Controller, Export, Host, Status
from game.shell.playback import Readout
from game.shell.sounds import Sound
from game.ui import theme
from solvers.lab import Algorithm, Method
from solvers.lab.audit import Finding, first_difference
from solvers.lab.moment import Grain, Moment, stops
from solvers.lab.posthoc import SUFFIXES, write_trace
from solvers.lab.table import steps_csv
from solvers.lab.words import TIES, Words, explain, of_layer
from solvers.search.problem import Id
from solvers.search.trace import Trace

B = TypeVar("B", bound=Bench[Any, Any])

_SECONDS = 30  # that a long search takes to play
_SLOWEST = {Grain.LINE: 1.2, Grain.EXPANSION: 0.5, Grain.LAYER: 0.5}  # a second, for reading


class Tab(StrEnum):
    CONTAINER = "Container"
    TABLE = "Table"
    TREE = "Tree"
    STORY = "Story"


class LabController(Controller[B]):
    """With several lanes, the clock counts expansions, and the panels follow the chosen lane."""

    def __init__(self, host: Host, match: B) -> None:
        super().__init__(host, match)
        self.lane, self.tab, self.grain = 0, Tab.CONTAINER, Grain.EXPANSION
        self.presenting = self.doubting = False  # the second: showing the heuristic's verdict
        self.chosen: Id | None = None  # the node whose story is told
        self.quiz: Quiz | None = None
        self.dismissed: set[str] = set()  # the titles of notes that have been closed
        self.difference: Finding | None = None
        self._stops: list[Sequence[int]] = []
        self._moments: dict[int, Moment] = {}
        self._sliding: object = None  # the history's node that the slider last made
        self._at_end = False
        self.jobs = Jobs(host.worker, match, self._load)
        self.jobs.look()

    # What is on show

    @property
    def records(self) -> list[Trace]:
        return self.jobs.records

    @property
    def lanes(self) -> list[Method | None]:
        """None is the trace."""
        return [*[None] * (self.match.trace is not None), *self.match.methods]

    @property
    def racing(self) -> bool:
        return len(self.lanes) > 1

    @property
    def method(self) -> Method | None:
        return self.lanes[self.lane]

    def moment_of(self, lane: int) -> Moment | None:
        if lane >= len(self.records):
            return None
        record, stops = self.records[lane], self._stops[lane]
        step = int(stops[min(self.playback.step, len(stops) - 1)])
        now, last = self.quiz.moment if self.quiz else Moment(record, step), self._moments.get(lane)
        self._moments[lane] = last if last == now else now  # the old one has its figures ready
        return self._moments[lane]

    @property
    def moment(self) -> Moment | None:
        return self.moment_of(self.lane)

    @property
    def by_line(self) -> bool:
        return (
            bool(self.quiz.question and self.quiz.question.edge)
            if self.quiz
            else (self.grain is Grain.LINE and not self.racing)
        )

    @property
    def words(self) -> Words | None:
        if self.quiz or not (moment := self.moment):
            return self.quiz.words if self.quiz else None
        words, verdict = explain(moment, self.by_line), self.path_verdict(self.lane)
        if self.grain is Grain.LAYER and not self.racing and not moment.ended:
            return of_layer(
                moment, Moment(moment.record, int(self._stops[0][max(0, self.playback.step - 1)]))
            )
        return words._replace(detail=verdict.words) if verdict and moment.ended else words

    def title_of(self, method: Method) -> str:
        """With those of its settings in which a rival of the same algorithm differs."""
        alike = [other for other in self.match.methods if other.algorithm == method.algorithm]
        ties = f" · {TIES[method.ties].lower()}" * any(other.ties != method.ties for other in alike)
        reopens = " · reopens" if method.reopen else " · never reopens"
        reopens *= method.key == "f" and any(other.reopen != method.reopen for other in alike)
        return title_of(method, None if ties or reopens else self.match.problem) + ties + reopens

    def path_verdict(self, lane: int) -> HeuristicCheck | None:
        truth = self.jobs.truth.answer
        return verdicts.of_path(self.records[lane], truth) if truth and self.records else None

    @property
    def heuristic_verdict(self) -> HeuristicCheck | None:
        truth, problem, index = self.jobs.truth.answer, self.match.problem, self._index
        found = truth.soundness[index] if truth and self.method else None
        return (
            verdicts.of_heuristic(problem, found, truth.surveyed)
            if truth and problem and found
            else None
        )

    @property
    def _index(self) -> int:
        """Of the chosen lane, among the methods."""
        return self.lane - (self.match.trace is not None)

    # What a person can do

    def amend(self, **changes: Any) -> None:
        """Change the chosen lane's search."""
        methods = list(self.match.methods)
        if self.method and changes.get("algorithm", self.method.algorithm) != self.method.algorithm:
            changes["duplicates"] = None  # a game's own rule may not suit another algorithm
        if self.method and (changed := replace(self.method, **changes)) != self.method:
            methods[self._index] = changed
            self.play(self.match.choosing(tuple(methods)))

    def slide_weight(self, weight: float) -> None:
        """However far the slider goes, that is one step to undo."""
        if self.method and weight != self.method.weight:
            if self._sliding is self.match.node:
                self.match.retract()
                self.refresh()
            before = self.match.node
            self.amend(weight=weight)
            self._sliding = None if self.match.node is before else self.match.node

    def add_lane(self) -> None:
        methods, used = self.match.methods, {each.algorithm for each in self.match.methods}
        if len(self.lanes) < MAX_LANES:
            rivals = Algorithm.A_STAR, Algorithm.DIJKSTRA, Algorithm.GREEDY, Algorithm.BFS
            algorithm = next(a for a in rivals if a not in used)
            rival = replace(self.method or Method(), algorithm=algorithm, duplicates=None)
            if self.play(self.match.choosing((*methods, rival))):
                self.lane = len(self.lanes) - 1

    def remove_lane(self, lane: int) -> None:
        kept = (method for each, method in enumerate(self.lanes) if method and each != lane)
        self.play(self.match.choosing(tuple(kept)))

    def step_by(self, grain: Grain) -> None:
        """Stay at the same step, or as near before it as that grain goes."""
        step, self.grain = self.moment.step if self.moment else 0, grain
        self._set_clock()
        self.playback.seek(bisect_right(self._stops[0], step) - 1 if self._stops else 0)

    def jump(self, step: int, lane: int | None = None) -> None:
        """Go to a step of a lane; in a race, to the end of its expansion."""
        self.lane, self.quiz = self.lane if lane is None else lane, None
        stops = self._stops[self.lane]
        if not self.racing and stops[bisect_left(stops, step)] != step:
            self.step_by(Grain.LINE)
        self.playback.seek(bisect_left(self._stops[self.lane], step))

    def choose(self, id: Id | None) -> None:
        """A click on a node: an answer to the quiz, or else a wish for its story."""
        if self.quiz:
            if id is not None and self.quiz.wants_node:
                self.quiz.pick(id)
                self._sound_answer()
            return
        self.chosen = id
        self.tab = (
            Tab.STORY if id is not None else Tab.CONTAINER if self.tab is Tab.STORY else self.tab
        )

    def answer(self, typed: str) -> None:
        try:
            cost = float(typed.replace(",", ".").replace("−", "-"))
        except ValueError:
            self.refuse("type the cost as a number")
            return
        if self.quiz:
            self.quiz.answer(cost)
            self._sound_answer()

    @property
    def quiz_objection(self) -> str | None:
        if self.racing:
            return "A quiz follows one search, so close the others first"
        return None if self.records else "There is no search yet"

    def set_quiz(self, on: bool) -> None:
        moment = self.moment
        if on and (objection := self.quiz_objection):
            self.refuse(objection)
        elif on and moment:
            self.playback.playing, self.chosen = False, None
            self.quiz = Quiz(Moment(moment.record, 0) if moment.ended else moment)
        elif moment:
            self.jump(moment.step)

    def exports(self) -> list[Export]:
        if not self.records:
            return []
        record = self.records[self.lane]
        trace = Export(SUFFIXES[0], "Posthoc trace", partial(write_trace, record))
        return [Export(".csv", "Table of steps", partial(steps_csv, record), report=True), trace]

    def _sound_answer(self) -> None:
        self.host.sound(Sound.PLACE if self.quiz and self.quiz.was_right else Sound.REFUSAL)

    # The course of things

    def changed(self, move: Any) -> None:
        self.lane, self.quiz = min(self.lane, len(self.lanes) - 1), None
        self.jobs.look()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.jobs.update(seconds)

    def _load(self) -> None:
        """New records start from their beginning, unless the old ones' end was on show."""
        records, trace = self.records, self.match.trace
        self._at_end = self.playback.finished if self._stops else self._at_end
        self._set_clock()
        self.playback.seek(self.playback.length * self._at_end)
        self.quiz = self.difference = None
        if trace is not None and len(records) > 1 and records[1].method:
            self.difference = first_difference(trace, records[1], title_of(records[1].method))
        self.host.redraw()

    def rewind(self) -> None:
        self._at_end = False
        self.playback.seek(0)

    def _set_clock(self) -> None:
        grain = Grain.EXPANSION if self.racing else self.grain
        self._stops = [stops(record, grain) for record in self.records]
        length = max(map(len, self._stops), default=1) - 1
        self.playback.load(length, max(_SLOWEST[grain], length / _SECONDS * (length > 60)))

    def sound_of(self, move: Any) -> Sound:
        return Sound.STEP

    def subtitle(self) -> str:
        return self.match.summary()

    def status(self) -> Status:
        if work := self.jobs.work:
            return Status(work.words, theme.ACCENT, busy=True)
        if self.quiz:
            return Status(f"Quiz: {self.quiz.right} of {self.quiz.asked} right", theme.BEST)
        if not self.records:
            return Status("The search failed", theme.BAD)
        if self.playback.playing:
            return Status("Playing", theme.ACCENT)
        if self.playback.finished:
            return Status("Finished. Click a node for its story", theme.BEST)
        return Status("Space plays, and the full stop steps on", theme.CURRENT)

    def readout(self) -> Readout | None:
        return None
