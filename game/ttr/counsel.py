"""The advisor as the window sees it: hints on their way, and the search being watched."""

from enum import StrEnum
from functools import lru_cache, partial

from game.shell.playback import Playback
from game.shell.worker import Channels
from game.ttr.geometry import Geometry
from solvers import Limit
from solvers.graph import Snapshot, Trace
from solvers.graph.algorithms import Algorithm
from solvers.jobs import Work
from solvers.ttr import Advice, Claim, Hint, Keep, Move, Route, Status, Ticket, TicketReport, View
from solvers.ttr.advice.advisor import advising, guessing
from solvers.ttr.engine.expert import KERNELS, can_simulate
from solvers.ttr.planner.paths import report_tickets
from solvers.ttr.planner.watch import Search, watch
from solvers.ttr.rules.board import City

CHANNEL, _GOALS_CHANNEL = "hint", "goals"
_STEPS_A_SECOND = 4
_AT_ONCE = Limit(seconds=2, playouts=0)  # only a great many tickets take that long
_AT_LENGTH = Limit(seconds=6)


class Tab(StrEnum):
    MOVES = "Moves"
    PLAN = "Plan"
    RIVALS = "Rivals"
    LOG = "Log"


class Aim(StrEnum):
    FEWEST_TRAINS = "Fewest trains"
    MOST_POINTS = "Most points"


@lru_cache(maxsize=1)
def _moment(trace: Trace[City], step: int) -> Snapshot[City]:
    return trace.at(step)


class Counsel:
    """It is given one player's view, and knows nothing else about the game."""

    def __init__(self, worker: Channels, playback: Playback, layout: Geometry) -> None:
        self._worker, self._playback, self._layout = worker, playback, layout
        self._asking: set[int] = set()  # each seat turns its own hints on
        self._advised: View | None = None
        self.view: View | None = None
        self.reports: dict[Ticket, TicketReport] = {}
        self.advice: Advice | None = None  # may be a move behind, so that the plan does not blink
        self.picked: Move | None = None  # the hint that was opened out, if not the first
        self.goals: dict[int, dict[Ticket, float]] | None = None
        self._guessed: View | None = None
        self.tab, self.aim, self.show_plan = Tab.MOVES, Aim.FEWEST_TRAINS, True
        self.algorithm = Algorithm.DIJKSTRA
        self.first_city: City | None = None
        self.search: Search | None = None
        self.watched: Ticket | None = None

    @property
    def on(self) -> bool:
        return self.view is not None and self.view.seat in self._asking

    @property
    def hints(self) -> tuple[Hint, ...]:
        """Empty until they have been worked out for this very position."""
        return self.advice.moves if self.on and self.advice and self._advised is self.view else ()

    @property
    def chosen(self) -> Hint | None:
        hints = self.hints
        return next(
            (hint for hint in hints if hint.move == self.picked), hints[0] if hints else None
        )

    @property
    def settling(self) -> bool:
        """Whether the first simulations are about to come, and may change the order."""
        if not self.advice or not self.hints or self.advice.rollouts:
            return False
        return self._worker.running(CHANNEL) and self._worker.compiler.ready(KERNELS)

    @property
    def progress(self) -> str | None:
        """What the advisor is doing, or None if it is idle."""
        if not self._worker.running(CHANNEL):
            return None
        progress = self._worker.progress(CHANNEL)
        if isinstance(progress, Work):
            return progress.words
        return "Playing the moves out" if self.hints else "Starting the advisor"

    def update(self) -> None:
        """Take in the advice as it sharpens, and guess the goals while their tab is open."""
        if isinstance(sharper := self._worker.progress(CHANNEL), Advice):
            self.advice = sharper
        if self.on and self.tab is Tab.RIVALS and self._guessed is not self.view:
            self._guessed, done = self.view, partial(setattr, self, "goals")
            self._worker.start(_GOALS_CHANNEL, guessing, self.view, done=done, kernels=KERNELS)

    @property
    def moment(self) -> Snapshot[City] | None:
        return _moment(self.search.trace, self._playback.step) if self.search else None

    def look(self, view: View | None) -> None:
        """The position has changed, or who may see it has."""
        if view is None or self.view is None or view.seat != self.view.seat or not self.on:
            self.advice = self.goals = None
        self.view, self.picked = view, None
        tickets = report_tickets(view, view.offered + view.tickets) if view else ()
        self.reports = {report.ticket: report for report in tickets}
        self._worker.cancel(CHANNEL, _GOALS_CHANNEL)
        self.stop_watching()
        if self.on:
            self._ask()

    def toggle(self) -> None:
        if self.view:
            self._asking ^= {self.view.seat}
            self.tab = Tab.MOVES
            self._worker.cancel(CHANNEL)
            if self.on:
                self._advised = None
                self._ask()

    def planned_routes(self, aim: Aim) -> tuple[Route, ...]:
        if not self.advice or not self.view:
            return ()
        routes = self.advice.campaign if aim is Aim.MOST_POINTS else self.advice.plan.routes
        return tuple(route for route in routes if route not in self.view.owners)

    def ticket_behind_hint(self) -> Ticket | None:
        """The ticket whose search best explains the chosen hint."""
        move = self.chosen.move if self.chosen else None
        cities = move.route.cities if isinstance(move, Claim) else None
        kept = move.tickets if isinstance(move, Keep) else ()

        def bearing(report: TicketReport) -> tuple[bool, bool, int]:
            used = report.ticket in kept or any(route.cities == cities for route in report.path)
            return report.status is Status.OPEN, used, report.ticket.points

        return max(self.reports.values(), key=bearing).ticket if self.reports else None

    def watch_ticket(self, ticket: Ticket) -> None:
        self._watch(*ticket.cities)
        self.watched = ticket
        self._ask()  # the plan lights up when the search ends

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
        self._playback.load(0, _STEPS_A_SECOND)

    def _watch(self, start: City, goal: City) -> None:
        if self.view:  # a few dozen cities: it fits in a frame
            self.search = watch(self.view, start, goal, self.algorithm, self._layout.places)
            self.first_city = None
            self._playback.load(len(self.search.trace), _STEPS_A_SECOND)

    def _ask(self) -> None:
        answered = self.advice and self._advised is self.view
        if self.view and not answered and not self._worker.running(CHANNEL):
            self._worker.start(
                CHANNEL, advising, self.view, _AT_ONCE, done=partial(self._receive, self.view)
            )

    def _receive(self, view: View, advice: Advice) -> None:
        """The planner's ranking is shown at once, and the simulations then go on to correct it."""
        self.advice, self._advised = advice, view
        if self.on and can_simulate(view):
            done = partial(setattr, self, "advice")
            self._worker.start(CHANNEL, advising, view, _AT_LENGTH, done=done, kernels=KERNELS)
