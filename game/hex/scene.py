"""The scene of a game or a study of Hex, which wires its controller to its views and dialogs."""

from functools import partial

from game.hex.collection_dialog import CollectionDialog
from game.hex.controller import EditDetails, HexController, OpenCourse, WhichGame, WhoPlays
from game.hex.match import Player
from game.hex.records import notice_on_opening
from game.hex.setup import paste_game
from game.hex.study.details import DetailsDialog
from game.hex.views.board import draw_board
from game.hex.views.marks import BoardView
from game.hex.views.panel import draw_panel
from game.hex.views.tree import draw_tree
from game.hex.winner.controller import WhoHasWon
from game.hex.winner.dialog import WinnerDialog
from game.players.dialogs.who_plays import WhoPlaysDialog
from game.players.rated_scene import RatedScene
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.hex import Stone
from solvers.hex.bots.characters import character_of

_LARGE = 5000  # moves in all lines, from which saving a match would not fit in a frame
_PAUSE = 1  # seconds with no change, after which a large match is saved
_LONGEST_WAIT = 10  # seconds for which changes without a pause may go unsaved


class HexScene(RatedScene[HexController]):
    controller_type = HexController
    _running = False  # whether `update` is being called, so that a save can be left to it
    _saved_size = 0  # how many moves the match had when it was last saved
    _unsaved: tuple[float, float] | None = None  # the times of the first and last unsaved changes

    def autosave(self) -> None:
        """Save the match. In a large one, any change but a new move waits for a pause."""
        if self._running and _LARGE <= self.match.size == self._saved_size:
            now = self.app.ui.now
            self._unsaved = (self._unsaved[0] if self._unsaved else now), now
        else:
            self._save_now()

    def _save_now(self) -> None:
        self._unsaved = None
        self._saved_size = self.match.size
        super().autosave()

    def update(self, seconds: float) -> None:
        self._running = True
        super().update(seconds)
        if self._unsaved:
            first, last = self._unsaved
            if self.app.ui.now >= min(last + _PAUSE, first + _LONGEST_WAIT):
                self._save_now()

    def leave(self) -> None:
        self._stop_waiting()
        super().leave()

    def _stop_waiting(self) -> None:
        """Save any waiting change, and each later one at once, until `update` is called again."""
        self._running = False
        if self._unsaved:
            self._save_now()

    def shown(self) -> None:
        self.view = BoardView(self.controller.layout, self.controller.camera)
        match = self.controller.match
        if match.fresh:
            match.fresh = False
            self.notify(notice_on_opening(match))
            if match.in_collection:
                self.ask(WhichGame())

    def draw_match(self, ui: Ui, main: Box, side: Box) -> None:
        if self.asking:  # a dialog gets the updates in place of the scene
            self._stop_waiting()
        ui.shortcut("Ctrl+V", partial(paste_game, self.app, self.game))
        if self.controller.match.in_collection:
            ui.shortcut("G", partial(self.ask, WhichGame()))
        if self.view.camera is not self.controller.camera:  # the board has been turned
            self.shown()
        if self.controller.studying and not self.controller.readout():
            below, main = main.cut_bottom(172 if main.h > 700 else 132, theme.GUTTER)
            draw_tree(ui, below, self.controller)
        draw_board(ui, main, self.controller, self.view)
        draw_panel(ui, side, self.controller)

    def side_width(self, window: float) -> int:
        return super().side_width(window) + (64 if self.controller.studying else 0)

    def ask(self, question: object) -> None:
        if isinstance(question, WhoPlays):
            title = f"Who plays {question.colour.name.title()}?"
            hand_over = partial(self._hand_over, question.colour)
            self.app.show_dialog(WhoPlaysDialog(self.app, self.game, title, hand_over))
        elif isinstance(question, WhichGame):
            self.app.show_dialog(CollectionDialog(self.app, self.controller))
        elif isinstance(question, EditDetails):
            self.app.show_dialog(DetailsDialog(self.app, self.controller))
        elif isinstance(question, WhoHasWon):
            self.app.show_dialog(WinnerDialog(self.app, question.position))
        elif isinstance(question, OpenCourse):
            self.app.start(self.game, course=True)
        else:
            super().ask(question)

    def _hand_over(self, colour: Stone, id: str, bot: str | None) -> None:
        """Give a side to the person with an id, to a character, or with neither to a guest."""
        name = colour.name.title()
        if bot:
            name = character_of(bot).name
        elif person := self.app.people.get(id):
            name = person.name
        self.controller.hand_over(colour, Player(name, bot), id)
