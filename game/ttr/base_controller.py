"""What the controllers of a game and of the table companion have in common."""

import math
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

from game.shell.controller import Controller, Host, OpenInLab
from game.shell.playback import Readout, legend_for
from game.ttr.animation import Animation
from game.ttr.final_scoring import FinalScoring
from game.ttr.geometry import Target, geometry
from game.ttr.jobs import Jobs
from game.ttr.log import LastTurn
from game.ttr.match import Pieces, SeatedMatch, study_of
from game.ui.arrow_keys import next_toward
from game.ui.layout import Point
from solvers import lab
from solvers.search.method import Algorithm
from solvers.ttr import Move, Outcome, Route, Ticket, View
from solvers.ttr.planner.watch import weighed_graph
from solvers.ttr.rules.board import City
from solvers.wording import counted, listed

G = TypeVar("G", bound=SeatedMatch[Any, Any])


class BaseController(Controller[G]):
    """The board, the cursor, one player's view and the advisor, for a game or the companion."""

    def __init__(self, host: Host, match: G) -> None:
        super().__init__(host, match)
        self.layout = geometry(match.board)
        self.camera = self.layout.camera()
        self.jobs = Jobs(host.worker, self.playback, self.layout)
        self.hints_allowed = match.setup.hints
        self.why_no_hints: str | None = None  # why no move can be hinted just now
        self.shown_seat: int | None = None  # the seat whose cards and tickets are on screen
        self.view: View | None = None  # what that seat can see
        self.acting = True  # whether the person whose cards are shown can make a move
        self.outcome: Outcome | None = None  # the scores, while they are shown
        self.pieces = Pieces()
        self.clickable_routes: list[Route] = []  # the routes on which a click does something
        self.ticked_tickets: list[Ticket] = []  # the offered tickets that are ticked to be kept
        self.placing_station = False  # whether a click on a city is for a station
        self.keyed: Target | None = None  # the route or city that the arrow keys have chosen
        self.animation: Animation | None = None
        self.final_scoring: FinalScoring | None = None
        self.last_turns: dict[int, LastTurn] = {}  # the other players' latest turns, by seat

    @abstractmethod
    def attempt(self, move: Move) -> None:
        """Make a move for the person at the screen, or tell them why it is not allowed."""

    @abstractmethod
    def click_route(self, route: Route) -> None:
        """Act on a click on a route, which usually claims it."""

    @abstractmethod
    def route_tip(self, route: Route) -> str:
        """Return a route's tooltip: its owner or its price, and what a click would do."""

    @abstractmethod
    def click_station_city(self, city: City) -> None:
        """Act on a click on a city while a station is being placed."""

    @abstractmethod
    def station_tip(self, city: City) -> str:
        """Return a city's tooltip while a station is being placed."""

    @abstractmethod
    def show_seat(self, seat: int | None) -> None:
        """Select a seat, as a click on its player does. None selects nobody."""

    def set_view(self, view: View | None) -> None:
        """Show this view and give it to the advisor, with any advice kept for the position."""
        self.view = view
        self.jobs.set_view(view, study_of(self.match.node).advice)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.jobs.update()

    # What a person can do

    @property
    def may_move(self) -> bool:
        return self.acting

    @property
    def hint_objection(self) -> str | None:
        """Why hints cannot be turned on, or None if they can."""
        return None if self.hints_allowed else "Hints are off for this game"

    @property
    def can_search(self) -> bool:
        """Whether the person may watch a search for a path between two cities."""
        return self.hints_allowed and self.view is not None

    def target_at(self, point: Point) -> Target | None:
        """Return the route or city that a click at this point of the screen would choose."""
        spot = self.camera.to_world(point)
        if city := self.layout.city_at(spot):
            return city if self.can_search or self.placing_station else None
        return self.layout.route_at(spot)

    def choose(self, target: Target | None) -> None:
        """Act on a click on a route or a city. A city gets a station, or is an end of a search."""
        if isinstance(target, Route):
            self.click_route(target)
        elif target and self.placing_station:
            self.click_station_city(target)
        elif target:
            self.jobs.pick_city(target)

    def move_cursor(self, arrow: str) -> None:
        """Move the keyboard's cursor to the next route or city in the arrow's direction."""
        if stops := self._cursor_stops():
            self.keyed = next_toward(stops, self.keyed, arrow)
            self.camera.reveal(stops[self.keyed])

    def use_cursor(self) -> None:
        """Click the route or city that the keyboard's cursor is on."""
        if self.keyed in self._cursor_stops():
            self.choose(self.keyed)

    def toggle_cursor(self) -> None:
        """Switch the keyboard's cursor from routes to the nearest city, or back to routes."""
        here = self.layout.spot_of(self.keyed) if self.keyed else self.camera.view.centre
        places = self.layout.places
        nearest = min(places, key=lambda city: math.dist(places[city], here))
        self.keyed = None if isinstance(self.keyed, City) else nearest

    def toggle_ticket(self, ticket: Ticket) -> None:
        """Tick or untick an offered ticket as one to keep."""
        if ticket in self.ticked_tickets:
            self.ticked_tickets.remove(ticket)
        else:
            self.ticked_tickets.append(ticket)

    def toggle_placing_station(self) -> None:
        """Enter or leave the mode in which a click on a city places a station."""
        self.placing_station = not self.placing_station
        self.keyed = None
        self.jobs.stop_watching()

    def _cursor_stops(self) -> dict[Target, Point]:
        """Return the routes or cities that the cursor can move to, with their places."""
        stops = (
            self.layout.places
            if self.placing_station or isinstance(self.keyed, City)
            else self.clickable_routes
        )
        return {stop: self.layout.spot_of(stop) for stop in stops}

    # What the window says

    @property
    def shows_plan(self) -> bool:
        """Whether the advisor's plan is drawn on the board."""
        return self.jobs.hints_on and self.jobs.show_plan and not self.jobs.ranking.failure

    @property
    def hinted_move(self) -> Move | None:
        """The move of the chosen hint, or None if no hint is shown."""
        return self.jobs.chosen.move if self.jobs.chosen and not self.why_no_hints else None

    @property
    def pointed_out(self) -> dict[Target, str]:
        """The routes and cities that a lesson speaks of, each with the words to put beside it."""
        return {}

    def whose(self, seat: int, own: str = "Your") -> str:
        """Return a seat's possessive, such as "Ada’s", or `own` for the one person playing."""
        name = self.match.seats[seat].name
        return own if self.match.people == [seat] or name.lower() == "you" else f"{name}’s"

    def winner_words(self, outcome: Outcome) -> str:
        """Return the words that name the winner, such as "Ada wins"."""
        names = [self.match.seats[seat].name for seat in outcome.winners]
        if len(names) > 1:
            return f"{listed(names)} share the win"
        return "You win" if names[0].lower() == "you" else f"{names[0]} wins"

    def lab_question(self) -> Callable[[], OpenInLab] | None:
        """Return a function that makes the watched search a problem for the lab, or None."""
        search = self.jobs.search
        view = self.jobs.view
        if not search or not view:
            return None
        title = f"{view.board.title} · {search.start} to {search.goal}, weighted by trains"
        method = lab.Method(search.algorithm)

        def question() -> OpenInLab:
            graph = weighed_graph(view, search.goal, geometry(view.board).places)
            return OpenInLab(title, lab.GraphProblem(graph, search.start, search.goal), method)

        return question

    def readout(self) -> Readout | None:
        """Return what the playback bar says of the watched search, or None if there is none."""
        search = self.jobs.search
        moment = self.jobs.moment
        if self.outcome:
            return None
        if report := self.jobs.watched_report:
            counters = {
                "Tried": f"{report.rollouts:,}",
                "As good": str(sum(h.as_good for h in report.moves)),
            }
            return Readout("The advisor’s search", counters, ("Next", "", "", "Its aim"))
        if not search or not moment:
            return None
        found = "none" if search.cost is None else counted(search.cost, "train")
        unit = "routes" if search.counts_routes else "trains"
        if search.counts_routes and search.path is not None:
            found = counted(len(search.path), "route")
        counters = {
            "Visited": str(len(moment.visited)),
            "Frontier": str(len(moment.frontier)),
            "Path found": found if self.playback.finished else "…",
        }
        title = f"{search.algorithm}: {search.start} to {search.goal}, in {unit}"
        optimal = search.algorithm in (Algorithm.DIJKSTRA, Algorithm.A_STAR)
        return Readout(title, counters, legend_for(optimal))


AnyTtrController = BaseController[Any]
