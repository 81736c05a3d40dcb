"""What a game and the table companion share: a board, one player's view, and the advisor."""

import math
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

from game.shell.controller import Controller, Host, OpenInLab
from game.shell.playback import Readout, legend_for
from game.ttr.animation import Animation
from game.ttr.ceremony import Ceremony
from game.ttr.geometry import Target, geometry
from game.ttr.jobs import Jobs
from game.ttr.log import LastTurn
from game.ttr.match import Pieces, SeatedMatch, study_of
from game.ui.compass import next_toward
from game.ui.layout import Point
from solvers import lab
from solvers.search.method import Algorithm
from solvers.ttr import Move, Outcome, Route, Ticket, View
from solvers.ttr.planner.watch import weighed_graph
from solvers.ttr.rules.board import City
from solvers.wording import counted, listed

G = TypeVar("G", bound=SeatedMatch[Any, Any])


class Desk(Controller[G]):
    def __init__(self, host: Host, match: G) -> None:
        super().__init__(host, match)
        self.layout = geometry(match.board)
        self.camera = self.layout.camera()
        self.jobs = Jobs(host.worker, self.playback, self.layout)
        self.hints_allowed = match.setup.hints
        self.hints_wait: str | None = None  # why no move can be hinted just now
        self.shown_seat: int | None = None  # whose cards and tickets are on screen
        self.view: View | None = None
        self.acting = True  # whether the person whose cards are shown can make a move
        self.outcome: Outcome | None = None
        self.pieces = Pieces()
        self.choices: list[Route] = []  # the routes on which a click does something
        self.keeping: list[Ticket] = []
        self.siting = False  # whether a click on a city is for a station
        self.keyed: Target | None = None  # what the arrow keys have chosen
        self.animation: Animation | None = None
        self.ceremony: Ceremony | None = None
        self.last_turns: dict[int, LastTurn] = {}  # of the others, by seat

    @abstractmethod
    def attempt(self, move: Move) -> None:
        """Make a move from the hints or the tickets on offer."""

    @abstractmethod
    def click_route(self, route: Route) -> None: ...

    @abstractmethod
    def about_route(self, route: Route) -> str: ...

    @abstractmethod
    def click_site(self, city: City) -> None: ...

    @abstractmethod
    def about_site(self, city: City) -> str: ...

    @abstractmethod
    def show_seat(self, seat: int | None) -> None: ...

    def look(self, view: View | None) -> None:
        """Put this view on show, and before the advisor."""
        self.view = view
        self.jobs.look(view, study_of(self.match.node).advice)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.jobs.update()

    # What a person can do

    @property
    def may_move(self) -> bool:
        return self.acting

    @property
    def can_search(self) -> bool:
        return self.hints_allowed and self.view is not None

    def target_at(self, point: Point) -> Target | None:
        """What a click at this point of the screen would choose."""
        spot = self.camera.to_world(point)
        if city := self.layout.city_at(spot):
            return city if self.can_search or self.siting else None
        return self.layout.route_at(spot)

    def choose(self, target: Target | None) -> None:
        if isinstance(target, Route):
            self.click_route(target)
        elif target:
            (self.click_site if self.siting else self.jobs.pick)(target)

    def move_cursor(self, arrow: str) -> None:
        if stops := self._cursor_stops():
            self.keyed = next_toward(stops, self.keyed, arrow)
            self.camera.reveal(stops[self.keyed])

    def use_cursor(self) -> None:
        if self.keyed in self._cursor_stops():
            self.choose(self.keyed)

    def toggle_cursor(self) -> None:
        """Between routes and cities."""
        here = self.layout.spot_of(self.keyed) if self.keyed else self.camera.view.centre
        places = self.layout.places
        nearest = min(places, key=lambda city: math.dist(places[city], here))
        self.keyed = None if isinstance(self.keyed, City) else nearest

    def toggle_ticket(self, ticket: Ticket) -> None:
        (self.keeping.remove if ticket in self.keeping else self.keeping.append)(ticket)

    def toggle_siting(self) -> None:
        self.siting, self.keyed = not self.siting, None
        self.jobs.stop_watching()

    def _cursor_stops(self) -> dict[Target, Point]:
        stops = self.layout.places if self.siting or isinstance(self.keyed, City) else self.choices
        return {stop: self.layout.spot_of(stop) for stop in stops}

    # What the window says

    @property
    def shows_plan(self) -> bool:
        return self.jobs.on and self.jobs.show_plan and not self.jobs.ranking.failure

    @property
    def hinted_move(self) -> Move | None:
        return self.jobs.chosen.move if self.jobs.chosen and not self.hints_wait else None

    def whose(self, seat: int, own: str = "Your") -> str:
        name = self.match.seats[seat].name
        return own if self.match.people == [seat] or name.lower() == "you" else f"{name}’s"

    def verdict(self, outcome: Outcome) -> str:
        names = [self.match.seats[seat].name for seat in outcome.winners]
        if len(names) > 1:
            return f"{listed(names)} share the win"
        return "You win" if names[0].lower() == "you" else f"{names[0]} wins"

    def lab_question(self) -> Callable[[], OpenInLab] | None:
        search, view = self.jobs.search, self.jobs.view
        if not search or not view:
            return None
        title = f"{view.board.title} · {search.start} to {search.goal}, in trains"
        method = lab.Method(search.algorithm)

        def question() -> OpenInLab:
            graph = weighed_graph(view, search.goal, geometry(view.board).places)
            return OpenInLab(title, lab.GraphProblem(graph, search.start, search.goal), method)

        return question

    def readout(self) -> Readout | None:
        search, moment = self.jobs.search, self.jobs.moment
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
        counters = {
            "Visited": str(len(moment.visited)),
            "Frontier": str(len(moment.frontier)),
            "Path found": found if self.playback.finished else "…",
        }
        title = f"{search.algorithm}: {search.start} to {search.goal}, in trains"
        optimal = search.algorithm in (Algorithm.DIJKSTRA, Algorithm.A_STAR)
        return Readout(title, counters, legend_for(optimal))


AnyDesk = Desk[Any]
