"""The scenes of Ticket to Ride: a game on screen, and the companion to a physical one."""

from string import ascii_uppercase, digits
from typing import TypeVar

from game.players.rated_scene import RatedScene
from game.ttr.base_controller import AnyTtrController
from game.ttr.companion.controller import CompanionController
from game.ttr.companion.questions import WhichTickets
from game.ttr.controller import HowToPay, TtrController
from game.ttr.views.board.board_view import BoardView
from game.ttr.views.companion.picker import TicketPicker
from game.ttr.views.companion.screen import draw_companion
from game.ttr.views.dialogs import Payment
from game.ttr.views.panels.tray import draw_flight
from game.ttr.views.screen import draw_game
from game.ui.controls import Ui
from game.ui.layout import Box

D = TypeVar("D", bound=AnyTtrController)


class _BaseScene(RatedScene[D]):
    """What both scenes share: the board's picture, and the dialogs for payments and tickets."""

    def shown(self) -> None:
        self.board = BoardView(self.controller.match.board, self.controller.camera)

    def side_width(self, window: float) -> int:
        return 360 if window >= 1280 else 316

    def picture_box(self, ui: Ui) -> Box:
        return self.controller.camera.box

    def ask(self, question: object) -> None:
        match question:
            case HowToPay():
                self.app.show_dialog(Payment(self.app, question))
            case WhichTickets():
                self.app.show_dialog(TicketPicker(self.app, question))
            case _:
                super().ask(question)


class TtrScene(_BaseScene[TtrController]):
    """The scene of a game that is played on screen."""

    controller_type = TtrController

    def draw_match(self, ui: Ui, main: Box, side: Box) -> None:
        draw_game(ui, main, side, self.controller, self.board)

    def draw_on_top(self, ui: Ui) -> None:
        draw_flight(ui, self.controller)


class CompanionScene(_BaseScene[CompanionController]):
    """The scene of the companion to a game on a physical board."""

    controller_type = CompanionController

    def draw_match(self, ui: Ui, main: Box, side: Box) -> None:
        draw_companion(ui, main, side, self.controller, self.board)

    def draw_on_top(self, ui: Ui) -> None:
        """Make each unused letter or digit say that it entered nothing.

        If it were ignored in silence, the entries would fall behind the real table.
        """
        for key in ascii_uppercase + digits:
            for pressed in (key, f"Shift+{key}"):
                ui.explain_key(pressed, f"{pressed} enters nothing just now")
