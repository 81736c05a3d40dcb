"""The advisor as the window sees it: hints on their way, and the search being watched."""

from enum import StrEnum
from functools import lru_cache, partial

from game.shell.job import Job
from game.shell.playback import Playback
from game.shell.worker import COMPILING, Worker
from game.ttr.geometry import Geometry
from solvers import Limit
from solvers.graph import Snapshot, Trace
from solvers.graph.algorithms import Algorithm
from solvers.ttr import Advice, Hint, Move, Route, Status, Ticket, TicketReport, View
from solvers.ttr.advice.advisor import advising, guessing
from solvers.ttr.engine.search import Sequel
from solvers.ttr.engine.simulator import KERNELS, can_simulate
from solvers.ttr.planner.paths import report_tickets
from solvers.ttr.planner.watch import Search, watch
from solvers.ttr.rules.board import City

_STEPS_A_SECOND = 4
_AT_ONCE = Limit(playouts=0)
_AT_LENGTH = Limit(seconds=1.5)
_PLAYING = "Weighing the moves"


class Tab(StrEnum):
    MOVES = "Moves"
    PLAN = "Plan"
    RIVALS = "Rivals"
    LOG = "Log"


@lru_cache(maxsize=1)
def _moment(trace: Trace[City], step: int) -> Snapshot[City]:
    return trace.at(step)


class Counsel:
    """It is given one player's view, and knows nothing else about the game."""

    def __init__(self, worker: Worker, playback: Playback, layout: Geometry) -> None:
        self._playback, self._layout = playback, layout
        self.ranking = Job(worker, advising, heard=self._hear, doing="Starting the advisor")
        self.simulation = Job(worker, advising, kernels=KERNELS, heard=self._hear, doing=_PLAYING)
        self.guess = Job(worker, guessing, heard=partial(setattr, self, "goals"))
        self.asking: set[int] = set()  # each seat turns its own hints on
        self._finished: dict[int, list[Advice]] = {}
        self.view: View | None = None
        self.reports: dict[Ticket, TicketReport] = {}
        self.advice: Advice | None = None  # may be a move behind, so that the plan does not blink
        self.picked: Move | None = None  # the hint that was opened out, if not the first
        self.goals: dict[int, dict[Ticket, float]] | None = None
        self.tab = Tab.MOVES
        self.show_plan = True
        self.searches: list[Advice] = []  # the advice for this position, as the search sharpened it
        self._watching_hint = False
        self.algorithm = Algorithm.DIJKSTRA
        self.first_city: City | None = None
        self.search: Search | None = None
        self.watched: Ticket | None = None

    @property
    def on(self) -> bool:
        return self.view is not None and self.view.seat in self.asking

    @property
    def hints(self) -> tuple[Hint, ...]:
        """Empty until they have been worked out for this very position."""
        fresh = self.view and (self.ranking.done or self.view.seat in self._finished)
        return self.advice.moves if self.on and self.advice and fresh else ()

    @property
    def chosen(self) -> Hint | None:
        picked = (hint for hint in self.hints if hint.move == self.picked)
        return next(picked, self.hints[0]) if self.hints else None

    @property
    def settling(self) -> bool:
        """Whether the first simulations are about to come, and may change the order."""
        unsimulated = self.advice is not None and not self.advice.rollouts
        return unsimulated and self.simulation.work not in (None, COMPILING)

    @property
    def progress(self) -> str | None:
        """What the advisor is doing, or None if it is idle."""
        if work := self.ranking.work or self.simulation.work:
            return _PLAYING if self.simulation.answer else work.words
        return None

    def update(self) -> None:
        """Guess the goals while their tab is open."""
        if self.view and self.on and self.tab is Tab.RIVALS:
            self.guess.want(self.view)
        # What is a move behind may stand in for an answer only while one is coming.
        self.advice = None if self.ranking.failure else self.advice
        self.goals = None if self.guess.failure else self.goals

    @property
    def moment(self) -> Snapshot[City] | None:
        return _moment(self.search.trace, self._playback.step) if self.search else None

    def look(self, view: View | None, finished: dict[int, list[Advice]]) -> None:
        """The position has changed, or who may see it has. `finished` keeps its advice by seat."""
        if view is None or self.view is None or view.seat != self.view.seat or not self.on:
            self.advice = self.goals = None
        self.view, self._finished = view, finished
        self.picked = None
        tickets = report_tickets(view, view.offered + view.tickets) if view else ()
        self.reports = {report.ticket: report for report in tickets}
        self.stop_watching()
        self._start_afresh()

    def toggle(self) -> None:
        if self.view:
            self.asking ^= {self.view.seat}
            self.tab = Tab.MOVES
            self._start_afresh()

    @property
    def planned_routes(self) -> tuple[Route, ...]:
        routes = self.advice.campaign if self.advice else ()
        return tuple(route for route in routes if self.view and route not in self.view.owners)

    def planned_path(self, ticket: Ticket) -> tuple[Route, ...]:
        outlook = self.advice.outlook if self.advice and self.hints else None
        return outlook.paths.get(ticket, ()) if outlook else ()

    def path_of(self, ticket: Ticket) -> tuple[Route, ...]:
        """The plan's way for a ticket, or else the shortest."""
        return self.planned_path(ticket) or self.reports[ticket].path

    @property
    def watched_report(self) -> Advice | None:
        """While the advisor's own search is watched: its advice at the playback's moment."""
        return self.searches[max(0, self._playback.step - 1)] if self._watching_hint else None

    @property
    def likely_line(self) -> tuple[Sequel, ...]:
        hints = self.watched_report.moves if self.watched_report else ()
        return next((h.line for h in hints if self.chosen and h.move == self.chosen.move), ())

    def watch_hint(self) -> None:
        """Replay the advisor's search, or stop. With none, watch a ticket's shortest path."""
        was_watching = self._watching_hint
        self.stop_watching()
        if self.on and self.searches and not was_watching:
            self._watching_hint, self.tab = True, Tab.MOVES
            self._playback.load(len(self.searches), _STEPS_A_SECOND)
        elif self.reports and not was_watching:
            dearest = max(
                self.reports.values(), key=lambda r: (r.status is Status.OPEN, r.ticket.points)
            )
            self.watch_ticket(dearest.ticket)

    def watch_ticket(self, ticket: Ticket) -> None:
        self._watch(*ticket.cities)
        self.watched = ticket

    def pick(self, city: City) -> None:
        """The first click chooses where a search starts, and the second its goal."""
        start = self.first_city
        self.stop_watching()
        if start is None:
            self.first_city = city
        elif start != city:
            self._watch(start, city)

    def choose_algorithm(self, algorithm: Algorithm) -> None:
        self.algorithm = algorithm
        if self.search:
            self._watch(self.search.start, self.search.goal)

    def stop_watching(self) -> None:
        self.first_city = self.search = self.watched = None
        self._watching_hint = False
        self._playback.load(0, _STEPS_A_SECOND)

    def _watch(self, start: City, goal: City) -> None:
        if self.view:  # a few dozen cities: it fits in a frame
            self.search = watch(self.view, start, goal, self.algorithm, self._layout.places)
            self.first_city, self._watching_hint = None, False
            self._playback.load(len(self.search.trace), _STEPS_A_SECOND)

    def _start_afresh(self) -> None:
        for job in (self.ranking, self.simulation, self.guess):
            job.cancel()
        if self._watching_hint:
            self.stop_watching()
        self.searches = []
        if self.view and self.on and (kept := self._finished.get(self.view.seat)):
            self.advice, self.searches = kept[-1], [each for each in kept if each.rollouts]
        elif self.view and self.on:
            self.ranking.want(self.view, _AT_ONCE)

    def _hear(self, advice: Advice) -> None:
        """The policy's ranking is shown at once, and the search then goes on to correct it."""
        self.advice = advice
        if advice.rollouts:
            self.searches.append(advice)
        if self._watching_hint:
            self._playback.grow(len(self.searches))
        if self.view and (self.simulation.done or not can_simulate(self.view)):
            self._finished[self.view.seat] = self.searches or [advice]
        elif self.view:
            self.simulation.want(self.view, _AT_LENGTH)
