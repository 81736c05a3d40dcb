"""The parts of a course's list of exercises: cards in a grid, marked with how each was solved."""

from game.levels.progress_store import RESULTS, Aid
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box, Point
from game.ui.scroll import Column

_ICONS = {Aid.UNAIDED: "circle-check", Aid.RETRIED: "rotate-ccw", Aid.HINTED: "lightbulb"}


def draw_result(canvas: Canvas, centre: Point, result: Aid | None, size: float = 15) -> None:
    """Draw the icon for how an exercise was solved, or nothing if it was not."""
    if result:
        colour = theme.GOOD if result is Aid.UNAIDED else theme.GOLD_TEXT
        canvas.icon(_ICONS[result], centre, colour, size)


def draw_key(canvas: Canvas, column: Column) -> None:
    """Draw a row that says what each icon means."""
    for result, cell in zip(Aid, column.take(32).cut_left(510)[0].columns(3), strict=True):
        icon, words = cell.cut_left(24, 2)
        draw_result(canvas, icon.centre, result)
        canvas.text(RESULTS[result], words, theme.CAPTION, theme.SOFT)


def grid(column: Column, count: int, across: int, height: float) -> list[Box]:
    """Take rows from a column, and return at least `count` boxes in them, `across` to a row."""
    rows = (column.take(height, theme.GUTTER) for _ in range(0, count, across))
    return [cell for row in rows for cell in row.columns(across, theme.GUTTER)]


def draw_card(ui: Ui, control: Control, next_up: bool) -> None:
    """Register a control and draw its card, with a gold border if it comes next."""
    control_state = ui.add(control)
    fill = theme.RAISED if control_state.hovered else theme.PANEL
    ui.canvas.rect(control.box, fill, 10, theme.BEST if next_up else theme.LINE)
    widgets.focus_ring(ui.canvas, control.box, control_state, 10)
