"""Asking for a game's name."""

from collections.abc import Callable

from game.shell.dialogs.dialog import Dialog
from game.shell.scene import App
from game.shell.storage.saves import LONGEST_LABEL
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.text_field import TextField, text_field


class RenameDialog(Dialog):
    """The dialog that asks for a saved game's name, and passes it to `done`."""

    def __init__(self, app: App, label: str, done: Callable[[str], object]) -> None:
        super().__init__(app)
        self._field = TextField(label, LONGEST_LABEL)
        self._done = done

    def draw(self, ui: Ui) -> None:
        content = self.frame(ui, "Name this game", 480, 2 * theme.BUTTON + 16)
        row, rest = content.cut_top(theme.BUTTON)
        ui.focus = ui.focus or "Name"
        text_field(ui, row, "Name", self._field, "No name")
        accept, rest = rest.cut_bottom(theme.BUTTON)[0].cut_right(110, theme.GUTTER)
        widgets.button(ui, rest.cut_right(110)[0], "Cancel", self.close)
        widgets.main_button(ui, accept, "Rename", self._accept)

    def _accept(self) -> None:
        self.close()
        self._done(self._field.text)
