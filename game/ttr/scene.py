"""The scenes of Ticket to Ride: a game on screen, and the companion to a physical one."""

from functools import partial
from string import ascii_uppercase, digits
from typing import TypeVar

from game.players.rated_scene import RatedScene
from game.shell.storage.settings import introduction_key
from game.ttr.base_controller import AnyTtrController
from game.ttr.companion.controller import CompanionController
from game.ttr.companion.questions import WhichTickets
from game.ttr.controller import HowToPay, TtrController
from game.ttr.learn.banner import draw_banner
from game.ttr.learn.lesson import Lesson
from game.ttr.learn.rule_tips import rules_in_play
from game.ttr.views.board.board_view import BoardView
from game.ttr.views.companion.picker import TicketPicker
from game.ttr.views.companion.screen import draw_companion
from game.ttr.views.dialogs import Payment
from game.ttr.views.panels.tray import draw_flight
from game.ttr.views.screen import draw_game
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.ttr import Phase, View

D = TypeVar("D", bound=AnyTtrController)
T = TypeVar("T", bound=TtrController)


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


class TableScene(_BaseScene[T]):
    """The scene of any game that is played on screen."""

    def draw_match(self, ui: Ui, main: Box, side: Box) -> None:
        draw_game(ui, main, side, self.controller, self.board)

    def draw_on_top(self, ui: Ui) -> None:
        draw_flight(ui, self.controller)


class TtrScene(TableScene[TtrController]):
    """The scene of an ordinary game. It explains each special rule when that first comes up."""

    controller_type = TtrController
    tip: Lesson | None = None  # on show until it is dismissed, or another rule is more urgent
    _looked_at: View | None = None  # the last view that was searched for a new rule

    def update(self, seconds: float) -> None:
        super().update(seconds)
        game = self.controller
        if self.tip and game.public.phase is Phase.SECOND_CARD:
            return  # a tip does not change between a turn's two cards
        if game.acting and game.view and game.view is not self._looked_at:
            self._looked_at = game.view
            rules = rules_in_play(game.view, game.jobs.reports.values())
            seen = self.settings.introduced
            self.tip = next((rule for rule in rules if self._key_of(rule) not in seen), self.tip)
            self.redraw()

    def draw_above_board(self, ui: Ui, main: Box) -> Box:
        if self.tip and not self.controller.outcome:
            main = draw_banner(ui, main, self.tip, {"Got it": partial(self._dismiss, self.tip)})
        return super().draw_above_board(ui, main)

    def _dismiss(self, tip: Lesson) -> None:
        self.app.change_settings(introduced=(*self.settings.introduced, self._key_of(tip)))
        self.tip = self._looked_at = None

    def _key_of(self, tip: Lesson) -> str:
        """Return the name under which a tip is noted as seen. Each map has its own rules."""
        rule = f"{self.game.key}/{self.controller.match.board.geography}/{tip.title}"
        return introduction_key(rule, self.app.person.id)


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
