"""The pseudocode, with the line that has just run and its live values."""

from game.lab.views.stage import bold
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.layout import Box
from solvers.lab import Method
from solvers.lab.moment import Moment
from solvers.lab.words import live_values, pseudocode


def draw_code(canvas: Canvas, box: Box, method: Method | None, moment: Moment | None) -> None:
    widgets.panel(canvas, box)
    lines = pseudocode(moment.record.method if moment else method)
    values = live_values(moment) if moment else {}
    lit = () if not moment else (8, 9) if moment.line == 8 else (moment.line,)
    size = 14 if box.w >= 380 else 12
    for number, ((depth, words), row) in enumerate(
        zip(lines, box.inset(6).rows(len(lines)), strict=True), 1
    ):
        if number in lit:
            canvas.fill(row, theme.PINK_PANEL)
            canvas.fill(row.cut_left(3)[0], theme.CURRENT)
        figure, rest = row.inset(8, 0).cut_left(16 + 12 * depth)
        canvas.text(str(number), figure, theme.TINY, theme.FAINT)
        style = bold(size) if number in lit else theme.Type("Inter-Regular", size)
        rest = rest.cut_left(canvas.text(words, rest, style) + 6)[1]
        canvas.text(values.get(number, ""), rest, bold(size - 2), theme.CURRENT, "right")
