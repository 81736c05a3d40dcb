"""The advisor's jobs in the worker, the hints that they give, and any search being watched."""

import math
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache, partial
from string import ascii_uppercase

from game.shell.job import Job
from game.shell.playback import Playback
from game.shell.worker import Worker
from game.ttr.geometry import Geometry
from solvers import Limit
from solvers.graph import Snapshot
from solvers.search.method import Algorithm
from solvers.ttr import (
    Advice,
    BuildStation,
    Claim,
    Hint,
    Move,
    Route,
    Status,
    Ticket,
    TicketReport,
    View,
)
from solvers.ttr.advice.advisor import advising, guessing_tickets, preloading
from solvers.ttr.advice.payments import PaymentAdvice, advise_payment
from solvers.ttr.advice.purpose import Purpose, purpose_of
from solvers.ttr.advice.race import Race, race_of
from solvers.ttr.advice.ranking import unpaid
from solvers.ttr.engine.estimates import LikelyClaim
from solvers.ttr.engine.simulator import KERNELS, can_simulate
from solvers.ttr.planner.paths import report_tickets
from solvers.ttr.planner.watch import Search, watch
from solvers.ttr.rules.board import City
from solvers.ttr.rules.cards import Cards

_STEPS_A_SECOND = 4
_POLICY_ONLY = Limit(playouts=0)  # no search, so the policy network alone ranks the moves
_SEARCH_LIMIT = Limit(seconds=1.5)
_SEARCHING_WORDS = "Weighing the moves"


class Tab(StrEnum):
    """The tabs of the advisor's panel. Each value is the tab's title."""

    MOVES = "Hint"
    PLAN = "Plan"
    RIVALS = "Rivals"
    LOG = "Log"


def letter(index: int) -> str:
    """Return the letter that marks the ticket with this index, with a number after Z.

    >>> letter(0), letter(25), letter(26)
    ('A', 'Z', 'A1')
    """
    laps, index = divmod(index, len(ascii_uppercase))
    return f"{ascii_uppercase[index]}{laps or ''}"


@lru_cache(maxsize=1)
def _moment(search: Search, step: int) -> Snapshot[City]:
    """Return a search's state after `step` steps. It is cached, as every frame asks for it."""
    return search.at(step)


class Jobs:
    """Runs the advisor on one player's view, and holds its hints and any watched search.

    It is given nothing but the view, so no hint can depend on a hidden card.
    """

    def __init__(self, worker: Worker, playback: Playback, layout: Geometry) -> None:
        self._playback = playback
        self._layout = layout
        self.ranking = Job(
            worker, advising, on_report=self._on_advice, doing="Starting the advisor"
        )
        self.simulation = Job(
            worker, advising, kernels=KERNELS, on_report=self._on_advice, doing=_SEARCHING_WORDS
        )
        self.guess = Job(
            worker, guessing_tickets, on_report=partial(setattr, self, "rival_tickets")
        )
        self._preload = Job(worker, preloading) if worker.compiler.ready(KERNELS) else None
        self.hinted_seats: set[int] = set()  # the seats that have turned their hints on
        self._finished: dict[int, list[Advice]] = {}  # this position's finished reports, by seat
        self.view: View | None = None
        self.reports: dict[Ticket, TicketReport] = {}  # each ticket's status and shortest path
        self.advice: Advice | None = None  # may be a move behind, so that the plan does not blink
        self.picked: Move | None = None  # the hinted move that the player clicked, if any
        # Each rival's chance of holding each ticket, by seat.
        self.rival_tickets: dict[int, dict[Ticket, float]] | None = None
        self.tab = Tab.MOVES
        self.show_plan = True
        self.searches: list[Advice] = []  # the search's reports on this position, oldest first
        self._purpose: Purpose | None = None  # what the watched hint is for
        self._race: tuple[object, Race] | None = None  # the cached race, after its cache key
        self.algorithm = Algorithm.DIJKSTRA
        self.first_city: City | None = None  # a search's start, until its goal is clicked
        self.search: Search | None = None  # the watched search between two cities
        self.watched: Ticket | None = None  # the ticket that the search is for, if any

    @property
    def hints_on(self) -> bool:
        """Whether the seat that is shown has its hints turned on."""
        return self.view is not None and self.view.seat in self.hinted_seats

    @property
    def hints(self) -> tuple[Hint, ...]:
        """The ranked moves, best first. It is empty until this very position has been ranked."""
        fresh = self.view and (self.ranking.done or self.view.seat in self._finished)
        return self.advice.moves if self.hints_on and self.advice and fresh else ()

    @property
    def chosen(self) -> Hint | None:
        """The hint that is shown in full: the one that was clicked, or else the best."""
        hints = self.hints
        if not hints:
            return None
        if self.picked is None:
            return hints[0]
        return next((hint for hint in hints if hint.move == self.picked), hints[0])

    @property
    def settling(self) -> bool:
        """Whether the search is about to give its first report, which may reorder the hints."""
        unsimulated = self.advice is not None and not self.advice.rollouts
        return unsimulated and self.simulation.solving

    @property
    def quick(self) -> bool:
        """Whether the hints come from the policy alone, as the search is still being compiled."""
        return self.simulation.awaits_kernels

    @property
    def progress(self) -> str | None:
        """The words for what the advisor is doing, or None if it is idle."""
        if work := self.ranking.work or self.simulation.work:
            return _SEARCHING_WORDS if self.simulation.answer else work.words
        return None

    def update(self) -> None:
        """Guess the rivals' tickets if their tab is open, and drop the answers of failed jobs."""
        if self.view and self.hints_on and self.tab is Tab.RIVALS:
            self.guess.want(self.view)
        # The last position's answer may be shown only while a new one is on its way.
        if self.ranking.failure:
            self.advice = None
        if self.guess.failure:
            self.rival_tickets = None

    @property
    def moment(self) -> Snapshot[City] | None:
        """The watched search's state at the playback's step, or None if none is watched."""
        return _moment(self.search, self._playback.step) if self.search else None

    def set_view(self, view: View | None, finished: dict[int, list[Advice]]) -> None:
        """Start advising on a new view, after the position or the seat that is shown has changed.

        `finished` holds the position's finished reports by seat. It is read, and added to.
        """
        if view is None or self.view is None or view.seat != self.view.seat or not self.hints_on:
            self.advice = self.rival_tickets = None
        self.view = view
        self._finished = finished
        self.picked = self._race = None
        if self._preload and view and can_simulate(view):
            self._preload.want()
        tickets = report_tickets(view, view.offered + view.tickets) if view else ()
        self.reports = {report.ticket: report for report in tickets}
        self.stop_watching()
        self._restart()

    def toggle(self) -> None:
        """Turn the hints on or off for the seat that is shown."""
        if self.view:
            self.hinted_seats ^= {self.view.seat}
            self.tab = Tab.MOVES
            self._restart()

    @property
    def planned_routes(self) -> tuple[Route, ...]:
        """The routes of the advisor's plan that nobody has claimed yet."""
        routes = self.advice.campaign if self.advice else ()
        return tuple(route for route in routes if self.view and route not in self.view.owners)

    @property
    def essential_routes(self) -> tuple[Route, ...]:
        """The planned routes that a ticket needs."""
        core = (
            self.advice.outlook.build_plan.required if self.advice and self.advice.outlook else ()
        )
        return tuple(route for route in self.planned_routes if route in core)

    @property
    def race(self) -> Race | None:
        """The race against the rivals if the best move is made, or None without hints."""
        outlook = self.advice.outlook if self.advice else None
        if not (self.hints and self.view and self.advice and outlook):
            return None
        move = self.hints[0].move
        if not self._race or self._race[0] != (move, outlook.build_plan):
            race = race_of(self.view, move, outlook, self.advice.clock)
            self._race = (move, outlook.build_plan), race
        return self._race[1]

    def letter_of(self, ticket: Ticket) -> str:
        """Return the letter that marks a held or offered ticket, and its cities on the board."""
        held = (*self.view.tickets, *self.view.offered) if self.view else ()
        return letter(held.index(ticket))

    def planned_path(self, ticket: Ticket) -> tuple[Route, ...]:
        """Return the routes by which the plan completes a ticket, or () if it has none."""
        outlook = self.advice.outlook if self.advice and self.hints else None
        return outlook.paths.get(ticket, ()) if outlook else ()

    def path_of(self, ticket: Ticket) -> tuple[Route, ...]:
        """Return the plan's path for a ticket, or else the ticket's shortest path."""
        return self.planned_path(ticket) or self.reports[ticket].path

    def advise_payment(self, move: Move, ways: Sequence[Cards]) -> PaymentAdvice | None:
        """Order the ways to pay for a move's route or station, by the cards that they leave.

        Those are for the hint's plan, or with no hints for each ticket's shortest path.
        """
        view = self.view
        if not view:
            return None
        routes = self.planned_routes
        if not self.hints:
            paths = (
                report.path for report in self.reports.values() if report.status is Status.OPEN
            )
            routes = tuple({step for path in paths for step in path} - view.owners.keys())
        if isinstance(move, Claim):
            routes = tuple(route for route in routes if route.cities != move.route.cities)
        alike = (hint.move for hint in self.hints if unpaid(hint.move) == unpaid(move))
        hinted = next((each.pay for each in alike if isinstance(each, Claim | BuildStation)), None)
        return advise_payment(view, ways, routes, hinted)

    @property
    def watched_report(self) -> Advice | None:
        """The advisor's report at the playback's step, or None if no hint is being watched."""
        if not (self._purpose and self.hints):
            return None
        stage = math.ceil(len(self.searches) * self._playback.step / self._playback.length)
        return self.searches[max(0, stage - 1)] if self.searches else self.advice

    @property
    def purpose(self) -> Purpose | None:
        """What the watched hint is for, with only the items that the playback has reached."""
        if not (self._purpose and self.hints):
            return None
        title, items = self._purpose
        shown = math.ceil(len(items) * self._playback.step / self._playback.length)
        return Purpose(title, items[:shown])

    @property
    def likely_line(self) -> tuple[LikelyClaim, ...]:
        """The claims that the watched report expects to follow the chosen hint."""
        hints = self.watched_report.moves if self.watched_report else ()
        return next((h.line for h in hints if self.chosen and h.move == self.chosen.move), ())

    def pick_hint(self, move: Move) -> None:
        """Show this move's hint in full. If a hint is being watched, watch this one instead."""
        self.picked = move
        if self._purpose:
            self._watch_chosen()

    def watch_hint(self) -> None:
        """Start or stop replaying the advisor's search for the chosen hint.

        With no hints, watch the search for the open ticket that is worth the most.
        """
        was_watching = bool(self._purpose)
        self.stop_watching()
        if self.hints and not was_watching:
            self.tab = Tab.MOVES
            self._watch_chosen()
        elif self.reports and not was_watching:
            best = max(
                self.reports.values(), key=lambda r: (r.status is Status.OPEN, r.ticket.points)
            )
            self.watch_ticket(best.ticket)

    def watch_ticket(self, ticket: Ticket) -> None:
        """Start playing the search for a path between a ticket's two cities."""
        self._watch(*ticket.cities)
        self.watched = ticket

    def pick_city(self, city: City) -> None:
        """Take a city as the start of a search, or as its goal if the start has been chosen."""
        start = self.first_city
        self.stop_watching()
        if start is None:
            self.first_city = city
        elif start != city:
            self._watch(start, city)

    def choose_algorithm(self, algorithm: Algorithm) -> None:
        """Set the algorithm for searches between cities, and run any watched one again with it."""
        self.algorithm = algorithm
        if self.search:
            self._watch(self.search.start, self.search.goal)

    def stop_watching(self) -> None:
        """Close whatever search or hint is being watched, and empty the playback."""
        self.first_city = self.search = self.watched = self._purpose = None
        self._playback.load(0, _STEPS_A_SECOND)

    def _watch_chosen(self) -> None:
        """Load the playback with the chosen hint's reports and purpose."""
        if self.view and self.chosen:
            self._purpose = purpose_of(self.view, self.chosen.move, self.planned_routes)
            steps = max(1, len(self.searches), len(self._purpose.items))
            self._playback.load(steps, _STEPS_A_SECOND)

    def _watch(self, start: City, goal: City) -> None:
        """Search from `start` to `goal` at once, and load the playback with the trace."""
        if self.view:  # a map has a few dozen cities, so the search fits in a frame
            self.search = watch(self.view, start, goal, self.algorithm, self._layout.places)
            self.first_city = self._purpose = None
            self._playback.load(len(self.search.trace), _STEPS_A_SECOND)

    def _restart(self) -> None:
        """Cancel all jobs. If hints are on, show the kept advice or start ranking the moves."""
        for job in (self.ranking, self.simulation, self.guess):
            job.cancel()
        if self._purpose:
            self.stop_watching()
        self.searches = []
        if self.view and self.hints_on and (kept := self._finished.get(self.view.seat)):
            self.advice = kept[-1]
            self.searches = [each for each in kept if each.rollouts]
        elif self.view and self.hints_on:
            self.ranking.want(self.view, _POLICY_ONLY)

    def _on_advice(self, advice: Advice) -> None:
        """Show a report from the advisor.

        The policy's ranking comes first, and starts the search that corrects it. The last
        report marks the position's advice as finished.
        """
        self.advice = advice
        if advice.rollouts:
            self.searches.append(advice)
        if self._purpose and self.view and self.chosen:  # the best move may have changed
            self._purpose = purpose_of(self.view, self.chosen.move, self.planned_routes)
            self._playback.grow(max(self._playback.length, len(self.searches)))
        if self.view and (self.simulation.done or not can_simulate(self.view)):
            self._finished[self.view.seat] = self.searches or [advice]
        elif self.view:
            self.simulation.want(self.view, _SEARCH_LIMIT)
