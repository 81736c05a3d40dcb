"""The panel of pseudocode, with the line that has just run and its live values."""

from game.lab.views.renderer import bold
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.layout import Box
from solvers.lab import Method
from solvers.lab.explanations import (
    ADD_LINE,
    LOOP_LINE,
    REMOVE_LINE,
    UPDATE_LINE,
    live_values,
    pseudocode,
)
from solvers.lab.moment import Moment


def draw_code(
    canvas: Canvas, box: Box, method: Method | None, moment: Moment | None, by_line: bool
) -> None:
    """Draw the panel of pseudocode. Without a moment, no line is highlighted."""
    widgets.panel(canvas, box)
    lines = pseudocode(moment.trace.method if moment else method)
    highlighted, values = _highlights(moment, by_line) if moment else ([], {})
    size = max(12, min(round(box.w / 27), round(box.h / 15)))
    rows = box.inset(6).rows(len(lines))
    for number, ((depth, words), row) in enumerate(zip(lines, rows, strict=True), 1):
        value = values.get(number, "")
        canvas.part(_draw_line, row, number, depth, words, value, number in highlighted, size)


def _highlights(moment: Moment, by_line: bool) -> tuple[list[int], dict[int, str]]:
    """Return the numbers of the lines to highlight, and the value to show beside each line."""
    if not by_line and moment.upcoming is not None:
        # The sentence above the board is about the next node, so the pseudocode is too.
        return [REMOVE_LINE], {
            LOOP_LINE: f"{len(moment.waiting):,} waiting",
            REMOVE_LINE: f"next: {moment.trace.name(moment.upcoming)}",
        }
    lines = [UPDATE_LINE, ADD_LINE] if moment.line == UPDATE_LINE else [moment.line]
    return lines, live_values(moment)


def _draw_line(
    canvas: Canvas,
    row: Box,
    number: int,
    depth: int,
    words: str,
    value: str,
    highlighted: bool,
    size: int,
) -> None:
    """Draw one line of pseudocode, with its number at the left and its value at the right."""
    if highlighted:
        canvas.fill(row, theme.PINK_PANEL)
        canvas.fill(row.cut_left(3)[0], theme.CURRENT)
    margin, rest = row.inset(8, 0).cut_left(16 + 12 * depth)
    canvas.text(str(number), margin, theme.TINY, theme.FAINT)
    style = bold(size) if highlighted else theme.TextStyle("Inter-Regular", size)
    width = canvas.text(words, rest, style)
    _, rest = rest.cut_left(width + 6)
    canvas.text(value, rest, bold(size - 2), theme.CURRENT, "right")
