"""The pseudocode, with the line that has just run and its live values."""

from game.lab.views.stage import bold
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.layout import Box
from solvers.lab import Method
from solvers.lab.moment import Moment
from solvers.lab.words import live_values, pseudocode


def draw_code(
    canvas: Canvas, box: Box, method: Method | None, moment: Moment | None, by_line: bool
) -> None:
    widgets.panel(canvas, box)
    lines = pseudocode(moment.record.method if moment else method)
    values = live_values(moment) if moment else {}
    lit: tuple[int, ...] = () if not moment else (8, 9) if moment.line == 8 else (moment.line,)
    if moment and not by_line and (node := moment.upcoming) is not None:  # as the sentence has it
        lit, values = (
            (3,),
            {2: f"{len(moment.waiting):,} waiting", 3: f"next: {moment.record.name(node)}"},
        )
    size = max(12, min(round(box.w / 27), round(box.h / 15)))
    for number, ((depth, words), row) in enumerate(
        zip(lines, box.inset(6).rows(len(lines)), strict=True), 1
    ):
        canvas.part(
            _draw_line, row, number, depth, words, values.get(number, ""), number in lit, size
        )


def _draw_line(
    canvas: Canvas, row: Box, number: int, depth: int, words: str, value: str, lit: bool, size: int
) -> None:
    if lit:
        canvas.fill(row, theme.PINK_PANEL)
        canvas.fill(row.cut_left(3)[0], theme.CURRENT)
    figure, rest = row.inset(8, 0).cut_left(16 + 12 * depth)
    canvas.text(str(number), figure, theme.TINY, theme.FAINT)
    style = bold(size) if lit else theme.Type("Inter-Regular", size)
    rest = rest.cut_left(canvas.text(words, rest, style) + 6)[1]
    canvas.text(value, rest, bold(size - 2), theme.CURRENT, "right")
