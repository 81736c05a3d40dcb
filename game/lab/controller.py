"""The lab's controller: which searches are shown, at which step, and what is said about them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from game.lab.check_summaries import (
    CheckSummary,
    summarise_heuristic,
    summarise_path,
    summarise_stated_path,
)
from game.lab.difference import first_difference
from game.lab.jobs import Jobs
from game.lab.match import MAX_LANES, BaseLabMatch, title_of
from game.lab.quiz import Quiz
from game.shell.controller import Controller, Export, Host, Status
from game.shell.playback import Readout
from game.shell.sounds import Sound
from game.ui import theme
from solvers.grader.audit import Finding
from solvers.lab import Algorithm, Method
from solvers.lab.explanations import TIE_TITLES, Explanation
from solvers.lab.heap_steps import has_heap
from solvers.lab.moment import Moment, StepSize, is_recursive, stopping_steps
from solvers.lab.narration import explain, explain_layer
from solvers.lab.posthoc import SUFFIXES, write_trace
from solvers.lab.table import steps_csv
from solvers.search.problem import Id
from solvers.search.trace import Trace

M = TypeVar("M", bound=BaseLabMatch[Any, Any])

# A short search plays at so many steps a second, which leaves time to read each sentence.
_READING_SPEEDS = {StepSize.LINE: 1.2, StepSize.EXPANSION: 0.5, StepSize.LAYER: 0.5}
_LONG_SEARCH_STEPS = 60
_LONG_SEARCH_SECONDS = 30  # the most that a search of more steps than that takes to play
# The algorithms that Race adds, in turn
_RIVALS = Algorithm.A_STAR, Algorithm.DIJKSTRA, Algorithm.GREEDY, Algorithm.BFS


class Tab(StrEnum):
    """What the middle panel shows. A node's story lists each time that it is reached or taken."""

    CONTAINER = "Container"
    TABLE = "Table"
    TREE = "Tree"
    STORY = "Story"


class StepHeap(NamedTuple):
    """A request for the dialog that steps through a search's heap, from one of its rows on."""

    trace: Trace
    row: int
    backward: bool  # which heap, of a search from both ends


class LabController(Controller[M]):
    """The state and the actions of the search lab.

    In a race, playback steps by expansions, and the panels follow the selected lane.
    """

    def __init__(self, host: Host, match: M) -> None:
        super().__init__(host, match)
        self.lane = 0  # the selected one
        # An opened trace does not say how its frontier was stored.
        self.tab = Tab.CONTAINER if match.trace is None else Tab.TABLE
        self.step_size = StepSize.EXPANSION
        self.presenting = False
        self.enlarged: Tab | None = None  # what takes the board's place while presenting
        self.hides_keys = False  # whether the quiz hides the f or g that gives its answer away
        self.shows_heuristic_check = False
        self.chosen: Id | None = None  # the node whose story is shown
        self.quiz: Quiz | None = None
        self.dismissed: set[str] = set()  # the titles of the callouts that have been closed
        self.difference: Finding | None = None  # between an opened trace and the search beside it
        self._stops: list[Sequence[int]] = []  # by lane: the steps at which playback stops
        self._moments: dict[int, Moment] = {}  # by lane: the last that was asked for
        self._slider_node: object = None  # the node of the history that the slider last made
        self._was_at_end = False
        self.jobs = Jobs(host.worker, match, self._load_traces)
        self.jobs.restart_searches()

    # What is shown

    @property
    def traces(self) -> list[Trace]:
        """The trace of each lane. The list is empty until all of them are ready."""
        return self.jobs.traces

    @property
    def lanes(self) -> list[Method | None]:
        """The method of each lane. A trace that was opened comes first, and has None."""
        return self.match.lanes_for(self.match.methods)

    @property
    def racing(self) -> bool:
        """Whether more than one search is shown."""
        return len(self.lanes) > 1

    @property
    def method(self) -> Method | None:
        """The selected lane's method, or None if that lane is a trace that was opened."""
        return self.lanes[self.lane]

    def moment_of(self, lane: int) -> Moment | None:
        """Return a lane's search where playback or the quiz stands, or None if it is not ready."""
        if lane >= len(self.traces):
            return None
        if self.quiz:
            moment = self.quiz.moment
        else:
            stops = self._stops[lane]
            step = int(stops[min(self.playback.step, len(stops) - 1)])
            moment = Moment(self.traces[lane], step)
        if self._moments.get(lane) != moment:  # an equal one is kept for what it has cached
            self._moments[lane] = moment
        return self._moments[lane]

    @property
    def moment(self) -> Moment | None:
        """The selected lane's search where playback or the quiz stands, if it is ready."""
        return self.moment_of(self.lane)

    @property
    def by_line(self) -> bool:
        """Whether the screen is about one line of the pseudocode, and not a whole expansion."""
        if self.quiz:
            return bool(self.quiz.question and self.quiz.question.edge)
        return self.step_size is StepSize.LINE and not self.racing

    @property
    def explanation(self) -> Explanation | None:
        """The text for above the board, or None while there is no search."""
        if self.quiz:
            return self.quiz.explanation
        moment = self.moment
        if not moment:
            return None
        if self.step_size is StepSize.LAYER and not self.racing and not moment.ended:
            previous_step = int(self._stops[0][max(0, self.playback.step - 1)])
            return explain_layer(moment, Moment(moment.trace, previous_step))
        explanation = explain(moment, self.by_line)
        if moment.ended and (check := self.path_check(self.lane)):
            return explanation._replace(detail=check.words)
        return explanation

    def title_of(self, method: Method) -> str:
        """Return a lane's title, with the settings that tell it from others of its algorithm."""
        alike = [other for other in self.match.methods if other.algorithm == method.algorithm]
        settings = []
        if any(other.ties != method.ties for other in alike):
            settings.append(TIE_TITLES[method.ties].lower())
        if method.algorithm is Algorithm.A_STAR and any(
            other.reopen != method.reopen for other in alike
        ):
            settings.append("reopens" if method.reopen else "never reopens")
        if settings:
            return " · ".join([title_of(method), *settings])
        return title_of(method, self.match.problem)

    def path_check(self, lane: int) -> CheckSummary | None:
        """Say how a lane's path compares with the best one, or return None if that is unknown."""
        result = self.jobs.check.answer
        method = self.lanes[lane]
        if not result or not self.traces or (method and not method.has_goal):
            return None
        if not self.traces[lane].finished:
            return None
        stated = summarise_stated_path(self.jobs.audit.answer) if lane == 0 else None
        return stated or summarise_path(self.traces[lane].cost, result.least_cost, method is None)

    @property
    def heuristic_check(self) -> CheckSummary | None:
        """What the check found of the selected lane's heuristic, if it has one and is done."""
        result = self.jobs.check.answer
        problem = self.match.problem
        if not result or not problem or not self.method:
            return None
        faults = result.faults[self._method_index]
        return summarise_heuristic(problem, faults, result.nodes_checked) if faults else None

    @property
    def _method_index(self) -> int:
        """The selected lane's index among the match's methods, which leave out an opened trace."""
        return self.lane if self.match.trace is None else self.lane - 1

    def objection_to(self, method: Method) -> str | None:
        """Return the reason why a method cannot search the problem, or None if it can."""
        return method.objection(self.match.problem) if self.match.problem else None

    # What a person can do

    def change_method(self, **changes: Any) -> None:
        """Change some fields of the selected lane's method, as a move that can be undone."""
        method = self.method
        if not method:
            return
        if changes.get("algorithm", method.algorithm) != method.algorithm:
            changes["duplicates"] = None  # a game's own rule may not suit another algorithm
        changed = replace(method, **changes)
        if objection := self.objection_to(changed):
            self.refuse(objection)
        elif changed != method:
            methods = list(self.match.methods)
            methods[self._method_index] = changed
            self.play(self.match.move_to_show(tuple(methods)))

    def slide_weight(self, weight: float) -> None:
        """Set the heuristic's weight. However far the slider goes, that is one step to undo."""
        if self.method and weight != self.method.weight:
            if self._slider_node is self.match.node:
                self.match.retract()
                self.refresh()
            before = self.match.node
            self.change_method(weight=weight)
            self._slider_node = None if self.match.node is before else self.match.node

    def add_lane(self) -> None:
        """Add a search to the race, by an algorithm that is not in it yet, and select it."""
        if len(self.lanes) >= MAX_LANES:
            return
        used = {method.algorithm for method in self.match.methods}
        algorithm = next(each for each in _RIVALS if each not in used)
        rival = replace(self.method or Method(), algorithm=algorithm, duplicates=None)
        if self.play(self.match.move_to_show((*self.match.methods, rival))):
            self.lane = len(self.lanes) - 1

    def remove_lane(self, lane: int) -> None:
        """Take a search out of the race, as a move that can be undone."""
        kept = (method for each, method in enumerate(self.lanes) if method and each != lane)
        self.play(self.match.move_to_show(tuple(kept)))

    def set_step_size(self, size: StepSize) -> None:
        """Change how far a step goes. Playback stays put, or goes back to the nearest stop."""
        step = self.moment.step if self.moment else 0
        self.step_size = size
        self._load_playback()
        self.playback.seek(bisect_right(self._stops[0], step) - 1 if self._stops else 0)

    def jump(self, step: int, lane: int | None = None) -> None:
        """Go to a step of a lane's search, and end any quiz.

        In a race, playback goes on to the end of that step's expansion.
        """
        if lane is not None:
            self.lane = lane
        self.quiz = None
        stops = self._stops[self.lane]
        if not self.racing and stops[bisect_left(stops, step)] != step:
            self.set_step_size(StepSize.LINE)
        self.playback.seek(bisect_left(self._stops[self.lane], step))

    def show_finding(self, step: int, witness: Id | None = None) -> None:
        """Go to a step of the opened trace, and pick out the node that a verdict is about."""
        self.jump(step, 0)
        if witness is not None:
            self.choose(witness)

    def choose(self, id: Id | None) -> None:
        """Act on a click on a node, or on none: answer the quiz, or else show the node's story."""
        if self.quiz:
            if id is not None and self.quiz.wants_node:
                self.quiz.answer_node(id)
                self._sound_answer()
            return
        self.chosen = id
        if id is not None:
            self.tab = Tab.STORY
        elif self.tab is Tab.STORY:
            self.tab = Tab.CONTAINER

    def step_heap(self) -> None:
        """Open the selected search's heap, to step through its comparisons and swaps from here."""
        moment = self.moment
        if self.quiz:
            self.refuse("the heap would give the quiz’s answers away")
        elif not moment or not has_heap(moment.trace):
            self.refuse("only the lab’s own Dijkstra, Greedy, A* and bidirectional have a heap")
        else:
            self.playback.playing = False
            # By lines, it is the operation that this line has made. Otherwise it is the next.
            row = moment.row_index if self.by_line or moment.ended else moment.rows_done
            backward = moment.trace.is_backward(moment.trace.row(row).node)
            self.host.ask(StepHeap(moment.trace, row, backward))

    def answer_cost(self, typed: str) -> None:
        """Answer the quiz with a cost that has been typed, or refuse it if it is no number."""
        try:
            cost = float(typed.replace(",", ".").replace("−", "-"))
        except ValueError:
            self.refuse("type the cost as a number")
            return
        if self.quiz:
            self.quiz.answer_cost(cost)
            self._sound_answer()

    @property
    def why_no_quiz(self) -> str | None:
        """The reason why a quiz cannot start now, or None if it can."""
        if self.racing:
            return "A quiz follows one search, so close the others first"
        if not self.traces:
            return "There is no search yet"
        trace = self.traces[0]
        if is_recursive(trace) and trace.problem and trace.problem.name(trace.ids[0]) is None:
            return "This problem has no board on which to point at the next call"
        return None

    def set_quiz(self, on: bool) -> None:
        """Start a quiz from the step that is shown, or end the quiz and stay at its step."""
        moment = self.moment
        if on and (reason := self.why_no_quiz):
            self.refuse(reason)
        elif on and moment:
            self.playback.playing = False
            self.chosen = None
            self.quiz = Quiz(Moment(moment.trace, 0) if moment.ended else moment)
        elif moment:
            self.jump(moment.step)

    def exports(self) -> list[Export]:
        if not self.traces:
            return []
        trace = self.traces[self.lane]
        return [
            Export(".csv", "Table of steps", partial(steps_csv, trace), report=True),
            Export(SUFFIXES[0], "Posthoc trace", partial(write_trace, trace)),
        ]

    def rewind(self) -> None:
        """Go to the first step, and start there too when new traces arrive."""
        self._was_at_end = False
        self.playback.seek(0)

    def _sound_answer(self) -> None:
        """Play the sound for a right or a wrong answer to the quiz."""
        self.host.sound(Sound.POINT if self.quiz and self.quiz.was_right else Sound.REFUSAL)

    # Keeping up with the match and the jobs

    def changed(self, move: Any) -> None:
        self.lane = min(self.lane, len(self.lanes) - 1)
        self.quiz = None
        self.jobs.restart_searches()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.jobs.update(seconds)

    def _load_traces(self) -> None:
        """Show the jobs' new traces from their start, or at their end if the old ones had ended."""
        if self._stops:
            self._was_at_end = self.playback.finished
        self._load_playback()
        self.playback.seek(self.playback.length if self._was_at_end else 0)
        self.quiz = None
        self.difference = None
        opened = self.match.trace
        if opened is not None and len(self.traces) > 1:
            rival = self.traces[1]
            if rival.method:
                self.difference = first_difference(opened, rival, title_of(rival.method))
        self.host.redraw()

    def _load_playback(self) -> None:
        """Work out where each lane stops, and give playback its length and its speed."""
        size = StepSize.EXPANSION if self.racing else self.step_size
        self._stops = [stopping_steps(trace, size, self.racing) for trace in self.traces]
        length = max(map(len, self._stops), default=1) - 1
        speed = _READING_SPEEDS[size]
        if length > _LONG_SEARCH_STEPS:
            speed = max(speed, length / _LONG_SEARCH_SECONDS)
        self.playback.load(length, speed)

    def sound_of(self, move: Any) -> Sound:
        return Sound.STEP

    def subtitle(self) -> str:
        return self.match.summary()

    def status(self) -> Status:
        if work := self.jobs.work:
            return Status(work.words, theme.ACCENT, busy=True)
        if self.quiz:
            return Status(f"Quiz: {self.quiz.right} of {self.quiz.asked} right", theme.BEST)
        if not self.traces:
            return Status("The search failed", theme.BAD)
        if self.playback.playing:
            return Status("Playing", theme.ACCENT)
        if self.playback.finished:
            return Status("Finished. Click a node for its story", theme.BEST)
        return Status("Space plays, and the . key takes one step", theme.CURRENT)

    def readout(self) -> Readout | None:
        return None


AnyLabController = LabController[Any]
