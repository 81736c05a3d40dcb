"""The panel that lists the frontier in the order in which it would leave, or the call stack."""

from functools import partial
from typing import Any

from game.lab.controller import AnyLabController
from game.lab.views.renderer import ProblemRenderer, SearchDisplay, backward_ink, bold
from game.lab.views.settings import draw_ties
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.theme import TextStyle
from solvers.lab.explanations import figures_of
from solvers.lab.moment import Moment, NodeStatus, is_recursive
from solvers.search.loop import Event
from solvers.search.method import Container
from solvers.search.trace import NONE

_TITLES = {
    Container.STACK: "Frontier, newest first",
    Container.QUEUE: "Frontier, oldest first",
    Container.CALL_STACK: "Call stack, top first",
    Container.TWO_HEAPS: "Both frontiers, by g",
}
# The columns of costs, by the letter that orders the frontier. The blanks stand over + and =.
_HEADINGS = {"f": ["g", "", "h", "", "f"], "h": ["g", "h"], "g": ["g"], "": ["depth", "g"]}
_MIN_PICTURE_WIDTH = 104
_ROW_HEIGHT = 26
_FOOT_HEIGHT = 14  # the least that "and 5 more" needs beneath the rows


def draw_frontier(
    ui: Ui, box: Box, game: AnyLabController, renderer: ProblemRenderer, display: SearchDisplay
) -> None:
    """Draw the frontier's panel, with as many of its first nodes as fit. Each can be clicked."""
    canvas, moment, size = ui.canvas, display.moment, display.size
    widgets.panel(canvas, box)
    head, rest = box.inset(8).cut_top(28 * size, 2)
    if game.method and not game.presenting and not ui.hide_buttons:
        ties, head = head.cut_right(156, 4)
        draw_ties(ui, ties, game, game.method)
    canvas.text(_title(display), head.inset(6, 0), bold(14 * size))
    if not moment:
        return
    trace = moment.trace
    total = len(moment.waiting) + (moment.call_count if is_recursive(trace) else 0)
    if renderer.has_pictures:
        cells = _picture_cells(rest)
    else:
        headings, rest = rest.cut_top(18 * size)
        texts = ["", *_HEADINGS[trace.letter], "from"]
        _draw_columns(canvas, headings, texts, bold(12 * size), theme.SOFT)
        cells = _row_cells(rest, total, _ROW_HEIGHT * size**0.7)
    listed = moment.frontier(len(cells))
    if display.hides_next:  # by age, the list does not give away the quiz's answer
        listed.sort(key=lambda status: status.entry)
    if is_recursive(trace):
        listed += moment.calls(len(cells) - len(listed))
    for status, cell in zip(listed, cells, strict=False):
        is_next = status.node == display.upcoming and not (status.stale or status.visited)
        name = f"Frontier: {trace.name(status.node)}"
        if status.stale or status.backward:  # the same node may be listed twice
            name += f" {status.entry}"
        choose = partial(game.choose, trace.ids[status.node])
        control_state = ui.add(Control(name, cell, choose, focusable=display.hides_next))
        if is_next:
            canvas.rect(cell, theme.GOLD_PANEL, theme.RADIUS, theme.GOLD_DARK, 1.5)
        elif control_state.highlighted or renderer.has_pictures:
            canvas.rect(cell, theme.RAISED, theme.RADIUS)
        if renderer.has_pictures:
            _draw_picture(canvas, cell, renderer, moment, status, display)
        else:
            _draw_row(canvas, cell, moment, status, is_next, display)
        widgets.focus_ring(canvas, cell, control_state)
    if not listed:
        canvas.text("Empty", rest, theme.CAPTION, theme.FAINT, "centre")
    elif more := total - len(listed):
        foot, _ = box.inset(14, 4).cut_bottom(18)
        canvas.text(f"and {more:,} more", foot, theme.CAPTION, theme.FAINT, "right")


def _title(display: SearchDisplay) -> str:
    """Return the panel's title, which says in what order the nodes are listed."""
    if not display.moment:
        return "Frontier"
    trace = display.moment.trace
    if display.hides_next and not is_recursive(trace):
        return _TITLES[Container.QUEUE]
    if trace.method and trace.method.container in _TITLES:
        return _TITLES[trace.method.container]
    return f"Frontier, by {trace.letter}"


def _picture_cells(box: Box) -> list[Box]:
    """Divide a box into a grid of cells, each for a node's picture and its caption."""
    across = max(1, int(box.w // _MIN_PICTURE_WIDTH))
    _, grid = box.cut_bottom(16)
    down = max(1, round((box.h - 16) / (box.w / across + 12)))
    return [cell for row in grid.rows(down, 4) for cell in row.columns(across, 4)]


def _row_cells(box: Box, nodes: int, row_height: float) -> list[Box]:
    """Divide a box into rows. If the nodes do not all fit, room is left to say how many remain."""
    count = max(1, int(box.h // row_height))
    if 1 < count < nodes and box.h - count * row_height < _FOOT_HEIGHT:
        count -= 1
    return box._replace(h=count * row_height).rows(count)


def _costs(status: NodeStatus, letter: str, hidden: bool) -> list[str]:
    """List the texts of a node's columns of costs, to go under `_HEADINGS`."""
    g, h, key = figures_of(status, hidden)
    return {"f": [g, "+", h, "=", key], "h": [g, h], "g": [key], "": [key, g]}[letter]


def _draw_picture(
    canvas: Canvas,
    box: Box,
    renderer: ProblemRenderer,
    moment: Moment,
    status: NodeStatus,
    display: SearchDisplay,
) -> None:
    """Draw a waiting node as a small picture, with its name and its costs beneath."""
    trace, size = moment.trace, display.size
    caption, picture = box.inset(4).cut_bottom(16 * size)
    renderer.draw_picture(canvas, picture, trace.ids[status.node])
    costs = _costs(status, trace.letter, display.hides_key_of(status))
    total = "".join(costs) if trace.letter == "f" else f"{trace.letter} = {costs[-1]}"
    if not trace.letter:
        total = f"depth {costs[0]}"
    if status.stale:
        total = "stale"
    canvas.text(
        trace.name(status.node), caption, TextStyle("Inter-Regular", 11 * size), theme.FAINT
    )
    canvas.text(total, caption, bold(12 * size), theme.TEXT, "right")


def _draw_row(
    canvas: Canvas,
    box: Box,
    moment: Moment,
    status: NodeStatus,
    is_next: bool,
    display: SearchDisplay,
) -> None:
    """Draw a waiting node as a row, whose costs stand out if the last expansion changed them."""
    trace, size = moment.trace, display.size
    costs = _costs(status, trace.letter, display.hides_key_of(status))
    parent = "" if status.parent == NONE else trace.name(status.parent)
    name = trace.name(status.node)
    if status.backward:
        name = f"← {name}"
    ink, remark = theme.TEXT, ""
    if status.stale:
        name, ink, remark = f"({name})", theme.FAINT, "Stale"
    elif status.entry in moment.expansion_rows and trace.row(status.entry).event is not Event.NEW:
        ink = theme.CURRENT
    elif status.backward:
        ink = backward_ink()
    spare = _draw_columns(canvas, box, [name, *costs, parent], bold(15 * size**0.75), ink)
    if (remark or is_next) and spare.w >= 34 * size:
        remark_ink = theme.GOLD_TEXT if is_next else theme.FAINT
        canvas.text(remark or "Next", spare, bold(12 * size), remark_ink)


def _draw_columns(canvas: Canvas, box: Box, texts: list[str], style: TextStyle, ink: str) -> Box:
    """Write a name, some costs and a parent across a row. Returns the room beside the name."""
    name, *costs, parent = texts
    name_cell, rest = box.inset(8, 0).cut_left(box.w * 0.27)
    parent_cell, rest = rest.cut_right(box.w * 0.22)

    def write_to_fit(words: str, cell: Box, colour: str, align: Any) -> float:
        smaller = (style._replace(size=round(style.size * share)) for share in (1, 0.85, 0.72))
        fitting = next((each for each in smaller if canvas.width_of(words, each) <= cell.w), None)
        return canvas.text(words, cell, fitting or style._replace(size=11), colour, align)

    write_to_fit(parent, parent_cell, theme.ACCENT if name else ink, "right")
    # In "g + h = f", the two signs are narrow and faint.
    shares = [1, 0.3, 1, 0.3, 1] if len(costs) == len(_HEADINGS["f"]) else [1] * len(costs)
    unit = rest.w / sum(shares)
    for words, share in zip(costs, shares, strict=True):
        cell, rest = rest.cut_left(unit * share)
        write_to_fit(words, cell, ink if share == 1 else theme.FAINT, "centre")
    name_width = write_to_fit(name, name_cell, theme.TEXT, "left")
    return name_cell.cut_left(name_width + 8)[1]
