"""Choosing which cards to spend on a route or a station."""

from collections.abc import Callable, Sequence
from functools import partial

from game.shell.dialogs.dialog import Dialog
from game.shell.scene import App
from game.ttr.views import art
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.ttr.rules.cards import Cards, describe

_ROW, _GAP, _MOST_ROWS = 48, 6, 8


class Payment(Dialog):
    def __init__(
        self, app: App, what: str, ways: Sequence[Cards], pay: Callable[[Cards], object]
    ) -> None:
        super().__init__(app)
        self._what, self._ways, self._pay = what, ways, pay

    def draw(self, ui: Ui) -> None:
        canvas, height = ui.canvas, min(len(self._ways), _MOST_ROWS) * (_ROW + _GAP) - _GAP
        content = self.frame(ui, f"Pay for {self._what}", 560, height)
        with scrolling(ui, content, f"Payments for {self._what}") as column:
            for number, pay in enumerate(self._ways, 1):
                row, choose = column.take(_ROW, _GAP), partial(self._choose, pay)
                feel = ui.add(Control(f"Pay {describe(pay)}", row, choose))
                canvas.rect(row, theme.HOVERED if feel.lit else theme.RAISED)
                key, words = row.inset(8, 0).cut_left(18, 8)
                if number < 10:
                    ui.shortcut(str(number), choose)
                    canvas.text(str(number), key, theme.CAPTION_BOLD, theme.FAINT, "centre")
                canvas.text(describe(pay), words, theme.ROW_TITLE)
                cards = [card for card, count in pay.items() for _ in range(count)]
                for index, card in enumerate(reversed(cards), 1):
                    art.draw_card(canvas, Box(row.right - 4 - 34 * index, row.y + 6, 31, 36), card)
                widgets.focus_ring(canvas, row, feel)

    def _choose(self, pay: Cards) -> None:
        self.close()
        self._pay(pay)
