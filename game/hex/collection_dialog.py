"""The dialog that lists the games of a collection, to choose one."""

from functools import partial

from game.hex.controller import HexController
from game.hex.records import games_of, occasion
from game.shell.dialogs.dialog import Dialog
from game.shell.scene import App
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.scroll import scrolling
from solvers.hex.sgf_syntax import parse_properties, simple_text

_ROW = 40
_GAP = 6
_MAX_SHOWN = 9
_HEAD = 4000  # how many of a game's first characters are searched for its players' names


class CollectionDialog(Dialog):
    """A list of the games in the open file. Choosing one opens it."""

    def __init__(self, app: App, game: HexController) -> None:
        super().__init__(app)
        self._game = game
        self._texts = games_of(game.match)
        source = game.match.setup.source
        self._shown = len(source.before) if source else 0

    def draw(self, ui: Ui) -> None:
        count = len(self._texts)
        height = 34 + min(count, _MAX_SHOWN) * (_ROW + _GAP)
        about, room = self.frame(ui, f"{count:,} games", 680, height).cut_top(22, 12)
        words = "Choose one. G brings this list back, and Save keeps every game."
        ui.canvas.text(words, about, theme.BODY, theme.SOFT)
        with scrolling(ui, room, "Games") as column:
            for index, text in enumerate(self._texts):
                row = column.take(_ROW, _GAP)
                if row.y < room.bottom + _ROW and row.bottom > room.y - _ROW:
                    look = (
                        widgets.ButtonStyle.ON
                        if index == self._shown
                        else widgets.ButtonStyle.PLAIN
                    )
                    label = f"{index + 1}. {_title(text)}"
                    go = partial(self._choose, index)
                    widgets.button(ui, row, label, go, look=look, name=f"Game {index + 1}")

    def _choose(self, index: int) -> None:
        self.close()
        if index != self._shown:
            self._game.open_game(index)


def _title(text: str) -> str:
    """Return a line that names a game, given as SGF, by its players and its occasion."""
    root = parse_properties(text[len("(;") : _HEAD])
    players = f"{simple_text(root, 'PB') or 'Black'} – {simple_text(root, 'PW') or 'White'}"
    return " · ".join(filter(None, (players, occasion(root))))
