"""The advisor as the window sees it: hints on their way, and the search being watched."""

import math
from enum import StrEnum
from functools import lru_cache, partial
from string import ascii_uppercase

from game.shell.job import Job
from game.shell.playback import Playback
from game.shell.worker import Worker
from game.ttr.geometry import Geometry
from game.ttr.hints.prospects import Prospect, prospect_of
from game.ttr.hints.race import Race, race_of
from solvers import Limit
from solvers.graph import Snapshot, Trace
from solvers.search.method import Algorithm
from solvers.ttr import Advice, Hint, Move, Route, Status, Ticket, TicketReport, View
from solvers.ttr.advice.advisor import advising, guessing, preloading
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
    MOVES = "Hint"
    PLAN = "Plan"
    RIVALS = "Rivals"
    LOG = "Log"


def letter(index: int) -> str:
    """
    >>> letter(0), letter(25), letter(26)
    ('A', 'Z', 'A1')
    """
    laps, index = divmod(index, len(ascii_uppercase))
    return f"{ascii_uppercase[index]}{laps or ''}"


@lru_cache(maxsize=1)
def _moment(trace: Trace, step: int) -> Snapshot[City]:
    return trace.at(step)


class Jobs:
    """It is given one player's view, and knows nothing else about the game."""

    def __init__(self, worker: Worker, playback: Playback, layout: Geometry) -> None:
        self._playback, self._layout = playback, layout
        self.ranking = Job(worker, advising, on_report=self._hear, doing="Starting the advisor")
        self.simulation = Job(
            worker, advising, kernels=KERNELS, on_report=self._hear, doing=_PLAYING
        )
        self.guess = Job(worker, guessing, on_report=partial(setattr, self, "goals"))
        self._preload = Job(worker, preloading) if worker.compiler.ready(KERNELS) else None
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
        self._prospect: Prospect | None = None  # of the hint that is being watched
        self._race: tuple[object, Race] | None = None  # with what it was worked out from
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
        picked = (hint for hint in (self.hints if self.picked else ()) if hint.move == self.picked)
        return next(picked, self.hints[0]) if self.hints else None

    @property
    def settling(self) -> bool:
        """Whether the first simulations are about to come, and may change the order."""
        unsimulated = self.advice is not None and not self.advice.rollouts
        return unsimulated and self.simulation.solving

    @property
    def quick(self) -> bool:
        """Whether the policy's ranking must do while the search is being compiled."""
        return self.simulation.awaits_kernels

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
        self.picked = self._race = None
        if self._preload and view and can_simulate(view):
            self._preload.want()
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

    @property
    def essential_routes(self) -> tuple[Route, ...]:
        """Those of the planned routes that a ticket needs."""
        core = self.advice.outlook.campaign.core if self.advice and self.advice.outlook else ()
        return tuple(route for route in self.planned_routes if route in core)

    @property
    def race(self) -> Race | None:
        """After the best move."""
        if not (self.hints and self.view and self.advice and (outlook := self.advice.outlook)):
            return None
        move = self.hints[0].move
        if not self._race or self._race[0] != (move, outlook.campaign):
            race = race_of(self.view, move, outlook, self.advice.clock)
            self._race = (move, outlook.campaign), race
        return self._race[1]

    def letter_of(self, ticket: Ticket) -> str:
        """What marks a ticket, and its cities on the board."""
        held = (*self.view.tickets, *self.view.offered) if self.view else ()
        return letter(held.index(ticket))

    def planned_path(self, ticket: Ticket) -> tuple[Route, ...]:
        outlook = self.advice.outlook if self.advice and self.hints else None
        return outlook.paths.get(ticket, ()) if outlook else ()

    def path_of(self, ticket: Ticket) -> tuple[Route, ...]:
        """The plan's way for a ticket, or else the shortest."""
        return self.planned_path(ticket) or self.reports[ticket].path

    @property
    def watched_report(self) -> Advice | None:
        """While the advisor's own search is watched: its advice at the playback's moment."""
        if not (self._prospect and self.hints):
            return None
        stage = math.ceil(len(self.searches) * self._playback.step / self._playback.length)
        return self.searches[max(0, stage - 1)] if self.searches else self.advice

    @property
    def prospect(self) -> Prospect | None:
        """What the watched hint is for, as far as the playback has come."""
        if not (self._prospect and self.hints):
            return None
        title, items = self._prospect
        shown = math.ceil(len(items) * self._playback.step / self._playback.length)
        return Prospect(title, items[:shown])

    @property
    def likely_line(self) -> tuple[Sequel, ...]:
        hints = self.watched_report.moves if self.watched_report else ()
        return next((h.line for h in hints if self.chosen and h.move == self.chosen.move), ())

    def pick_hint(self, move: Move) -> None:
        self.picked = move
        if self._prospect:
            self._watch_chosen()

    def watch_hint(self) -> None:
        """Replay the search, with what the hint is for, or stop. With no hint, watch a ticket."""
        was_watching = bool(self._prospect)
        self.stop_watching()
        if self.hints and not was_watching:
            self.tab = Tab.MOVES
            self._watch_chosen()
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
        self.first_city = self.search = self.watched = self._prospect = None
        self._playback.load(0, _STEPS_A_SECOND)

    def _watch_chosen(self) -> None:
        if self.view and self.chosen:
            self._prospect = prospect_of(self.view, self.chosen.move, self.planned_routes)
            steps = max(1, len(self.searches), len(self._prospect.items))
            self._playback.load(steps, _STEPS_A_SECOND)

    def _watch(self, start: City, goal: City) -> None:
        if self.view:  # a few dozen cities: it fits in a frame
            self.search = watch(self.view, start, goal, self.algorithm, self._layout.places)
            self.first_city = self._prospect = None
            self._playback.load(len(self.search.trace), _STEPS_A_SECOND)

    def _start_afresh(self) -> None:
        for job in (self.ranking, self.simulation, self.guess):
            job.cancel()
        if self._prospect:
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
        if self._prospect and self.view and self.chosen:  # the best move may have changed
            self._prospect = prospect_of(self.view, self.chosen.move, self.planned_routes)
            self._playback.grow(max(self._playback.length, len(self.searches)))
        if self.view and (self.simulation.done or not can_simulate(self.view)):
            self._finished[self.view.seat] = self.searches or [advice]
        elif self.view:
            self.simulation.want(self.view, _AT_LENGTH)
