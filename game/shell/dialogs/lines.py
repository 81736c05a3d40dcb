"""Choosing among the lines that were left by an undo and a new move."""

from functools import partial
from typing import Any

from game.shell.controller import Controller
from game.shell.dialogs.dialog import Dialog
from game.shell.history import Node
from game.shell.scene import App
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.scroll import scrolling
from solvers.wording import counted

_ROW = 40
_GAP = 6
_MAX_SHOWN = 8


class OtherLines(Dialog):
    """The dialog that lists the other lines of play, and goes to the end of the one chosen."""

    def __init__(self, app: App, controller: Controller[Any]) -> None:
        super().__init__(app)
        self._controller = controller
        match = controller.match
        self._rows: list[tuple[str, Node[Any, Any, Any], str | None]] = []
        for first in reversed(match.other_lines()):
            fork = first.parent
            nodes = first.onward()
            words = f"Move {first.depth:,}: {match.describe(fork.state, first.move)}"
            if len(nodes) > 1:
                words += f", and {counted(len(nodes) - 1, 'move')} more"
            self._rows.append((words, nodes[-1], match.return_objection(fork.depth)))

    def draw(self, ui: Ui) -> None:
        height = 34 + min(len(self._rows), _MAX_SHOWN) * (_ROW + _GAP)
        about, room = self.frame(ui, "Other lines", 600, height).cut_top(22, 12)
        words = "Choose one to go to its end. The line that you leave is kept too."
        ui.canvas.text(words, about, theme.BODY, theme.SOFT)
        with scrolling(ui, room, "Lines") as column:
            for number, (words, last, objection) in enumerate(self._rows, 1):
                row = column.take(_ROW, _GAP)
                go = partial(self._go_to, last)
                if row.y < room.bottom + _ROW and row.bottom > room.y - _ROW:
                    widgets.button(ui, row, words, go, name=f"Line {number}", disabled=objection)

    def _go_to(self, node: Node[Any, Any, Any]) -> None:
        self.close()
        self._controller.go_to(node)
