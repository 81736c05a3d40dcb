"""What a game and the table companion share: a board, one player's view, and the advisor."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, TypeVar

from game.shell.playback import Readout, legend_for
from game.shell.scene import App, Game
from game.shell.window.legacy import Table
from game.ttr.animation import Animation
from game.ttr.counsel import Counsel
from game.ttr.match import SeatedMatch
from game.ttr.review import Review
from game.ttr.views.board.marks import BoardView
from game.ttr.views.board.painter import Pieces
from game.ttr.views.board.play import draw_board
from game.ttr.views.panels import results
from game.ui import theme
from game.ui.board import BOARD
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.graph.algorithms import Algorithm
from solvers.ttr import Move, Outcome, Route, Ticket, View
from solvers.ttr.rules.board import City
from solvers.wording import counted

AnyMatch = TypeVar("AnyMatch", bound=SeatedMatch[Any, Any])


@dataclass
class Pointing:
    """What the mouse or the focus rests on in the panels, for the board to show."""

    ticket: Ticket | None = None
    route: Route | None = None


class Desk(Table[AnyMatch]):
    def __init__(self, app: App, game: Game, match: AnyMatch) -> None:
        super().__init__(app, game, match)
        self.board = BoardView(match.board)
        self.counsel = Counsel(app.channels, self.playback, self.board.layout)
        self.review = Review(app.channels)
        self.hints_allowed = match.setup.hints
        self.shown_seat: int | None = None  # whose cards and tickets are on screen
        self.view: View | None = None
        self.outcome: Outcome | None = None
        self.pieces = Pieces()
        self.keeping: list[Ticket] = []
        self.siting = False  # whether a click on a city is for a station
        self.keyed: Route | City | None = None  # what the arrow keys have chosen
        self.pointing = Pointing()
        self.spots: dict[str, Box] = {}
        self.animation: Animation | None = None

    @property
    @abstractmethod
    def acting(self) -> bool:
        """Whether the person whose cards are shown can make a move."""

    @property
    @abstractmethod
    def hints_wait(self) -> str | None:
        """Why no move can be hinted just now."""

    @property
    @abstractmethod
    def choices(self) -> list[Route]:
        """The routes on which a click does something."""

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

    @abstractmethod
    def draw_tray(self, ui: Ui, box: Box) -> None: ...

    @abstractmethod
    def draw_side(self, ui: Ui, box: Box) -> None: ...

    def draw_over_board(self, ui: Ui, box: Box) -> None:
        """Whatever lies on top of the board."""

    @property
    def shows_plan(self) -> bool:
        return self.counsel.on and self.counsel.show_plan

    @property
    def hinted_move(self) -> Move | None:
        return self.counsel.chosen.move if self.counsel.chosen and not self.hints_wait else None

    def whose(self, seat: int, own: str = "Your") -> str:
        name = self.match.seats[seat].name
        return own if self.match.people == [seat] or name.lower() == "you" else f"{name}’s"

    def toggle_ticket(self, ticket: Ticket) -> None:
        (self.keeping.remove if ticket in self.keeping else self.keeping.append)(ticket)

    def toggle_siting(self) -> None:
        self.siting, self.keyed = not self.siting, None
        self.counsel.stop_watching()

    def toggle_cursor(self) -> None:
        """Between routes and cities."""
        here = self.board.spot_of(self.keyed) if self.keyed else self.board.camera.view.centre
        places = self.board.layout.places
        nearest = min(places, key=lambda city: math.dist(places[city], here))
        self.keyed = None if isinstance(self.keyed, City) else nearest
        self.app.ui.focus_on(BOARD)

    def _watch_ticket_behind_hint(self) -> None:
        if ticket := self.counsel.ticket_behind_hint():
            self.counsel.watch_ticket(ticket)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.counsel.update()

    def picture_box(self, ui: Ui) -> Box:
        return self.board.camera.box

    def draw_table(self, ui: Ui, main: Box, side: Box) -> None:
        height = 96 if main.w > 900 else 80
        self.pointing = Pointing()
        if self.hints_allowed:
            ui.shortcut("W", self._watch_ticket_behind_hint)
        if self.outcome:
            scores, board = main.cut_bottom(
                height + theme.GUTTER + theme.PLAYBACK_BAR, theme.GUTTER
            )
            results.draw_scores(ui, scores, self, self.outcome)
        else:
            tray, board = main.cut_bottom(height, theme.GUTTER)
            self.draw_tray(ui, tray)
        self.draw_side(ui, side)
        self.draw_over_board(ui, draw_board(ui, board, self))

    def draw_on_top(self, ui: Ui) -> None:
        if self.animation and not ui.still:
            self.animation.draw_flight(ui.canvas, self.spots, self.shown_seat)

    def readout(self) -> Readout | None:
        search, moment = self.counsel.search, self.counsel.moment
        if self.outcome:
            return None
        if not self.hints_allowed:
            return Readout("Searches are hints, and hints are off for this game.")
        if self.counsel.first_city:
            return Readout(f"From {self.counsel.first_city}: now click the city to search for.")
        if not search and self.shows_plan and not self.hints_wait:
            return Readout(
                "Pale gold is the plan. To watch a search, click a ticket or two cities."
            )
        if not search or not moment:
            return Readout("To watch a search, click one of your tickets, or any two cities.")
        found = "none" if search.cost is None else counted(search.cost, "train")
        counters = {
            "Visited": str(len(moment.visited)),
            "Frontier": str(len(moment.frontier)),
            "Path found": found if self.playback.finished else "…",
        }
        title = f"{search.algorithm}: {search.start} to {search.goal}, in trains"
        optimal = search.algorithm in (Algorithm.DIJKSTRA, Algorithm.A_STAR)
        return Readout(title, counters, legend_for(optimal))
