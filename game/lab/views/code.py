"""The panel of pseudocode, with the line that has just run and its live values."""

from game.lab.views.renderer import bold
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.layout import Box
from solvers.lab import Method
from solvers.lab.code import live_values, pseudocode, standing_values
from solvers.lab.moment import Moment
from solvers.search.loop import Event
from solvers.search.pseudocode import Role

# The line that is picked out between two steps, by the event that comes next
_COMING_ROLES = {
    Event.TAKEN: Role.TAKE,
    Event.STALE: Role.STALE,
    Event.RETURNED: Role.RETURN,
    Event.ROUND: Role.ROUND,
}


def draw_code(
    canvas: Canvas, box: Box, method: Method | None, moment: Moment | None, by_line: bool
) -> None:
    """Draw the panel of pseudocode. Without a moment, no line is highlighted."""
    widgets.panel(canvas, box)
    lines = pseudocode(moment.trace.method if moment else method)
    highlighted, values = _highlights(moment, by_line) if moment else ([], {})
    rows = box.inset(6).rows(len(lines))
    size = max(12, min(round(box.w / 27), round(rows[0].h / 1.6)))
    for number, ((role, depth, words), row) in enumerate(zip(lines, rows, strict=True), 1):
        value = values.get(role, "")
        canvas.part(_draw_line, row, number, depth, words, value, role in highlighted, size)


def _highlights(moment: Moment, by_line: bool) -> tuple[list[Role], dict[Role, str]]:
    """Return the lines to highlight, and the value to show beside each line."""
    coming = moment.coming
    if not by_line and coming and (role := _COMING_ROLES.get(coming.event)):
        # The sentence above the board is about what comes next, so the pseudocode is too.
        values = standing_values(moment)
        if role is not Role.ROUND:
            values[role] = f"next: {moment.trace.name(coming.node)}"
        return [role], values
    roles = [moment.role]
    if Role.UPDATE in roles:
        roles.append(Role.ADD)
    return roles, live_values(moment)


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
    margin, rest = row.inset(8, 0).cut_left(19 + 12 * depth)
    canvas.text(str(number), margin, theme.TINY, theme.FAINT)
    style = bold(size) if highlighted else theme.TextStyle("Inter-Regular", size)
    width = canvas.text(words, rest, style)
    _, rest = rest.cut_left(width + 6)
    canvas.text(value, rest, bold(size - 2), theme.CURRENT, "right")
