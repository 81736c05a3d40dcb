"""The dialog with the options of a new game, and the rows that it is made of."""

from collections.abc import Callable

from game.shell.dialogs.dialog import Dialog
from game.shell.scene import App
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling

_LABEL = 150


class OptionsDialog(Dialog):
    """Shows the rows that `draw_rows` draws. Each change takes effect at once."""

    def __init__(self, app: App, height: float, draw_rows: Callable[[Ui, Column], None]) -> None:
        super().__init__(app)
        self._height = height  # fixed, so that a button stays under the mouse as seats come and go
        self._draw_rows = draw_rows

    def draw(self, ui: Ui) -> None:
        foot, room = self.frame(ui, "Options", 700, self._height).cut_bottom(theme.BUTTON, 8)
        with scrolling(ui, room, "Option rows") as column:
            self._draw_rows(ui, column)
        widgets.main_button(ui, foot.cut_right(110)[0], "Done", self.close)


def labelled_row(ui: Ui, column: Column, label: str) -> Box:
    """Draw the label of the column's next row, and return the box for its controls."""
    words, room = column.take(theme.BUTTON, 6).cut_left(_LABEL)
    ui.canvas.text(label, words, theme.BODY, theme.SOFT)
    return room
