"""The middle panel: the container, the table of costs, the search tree, or one node's story."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from game.lab.controller import AnyLabController, Tab
from game.lab.views.container import draw_container
from game.lab.views.renderer import SearchDisplay, bold
from game.lab.views.tree import TreeRenderer
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import keep_in_view, scrolling
from solvers.lab.explanations import amount, describe_row
from solvers.lab.moment import Moment, NodeStatus, rows_about, step_of
from solvers.search.trace import NONE, Trace

_MAX_TABLE_ROWS = 200
_MAX_STORY_EVENTS = 40


def draw_details(
    ui: Ui,
    box: Box,
    game: AnyLabController,
    display: SearchDisplay,
    tree: TreeRenderer,
    draw_story_buttons: Callable[[Ui, Box], Box] | None,
) -> None:
    """Draw the middle panel, with its tabs and the one that is chosen.

    `draw_story_buttons` adds a scene's own buttons to a story, and returns the room that is left.
    """
    canvas, moment = ui.canvas, display.moment
    widgets.panel(canvas, box)
    head, rest = box.inset(8).cut_top(30, 6)
    method = moment.trace.method if moment else game.method
    titles = {tab: tab.value for tab in Tab}
    titles[Tab.CONTAINER] = method.container.title() if method else "Heap"
    # The container would give away the quiz's answer.
    tab = Tab.TABLE if display.hides_next and game.tab is Tab.CONTAINER else game.tab
    widgets.choice(ui, head, "Details", titles, tab, partial(setattr, game, "tab"))
    if not moment:
        return
    if tab is Tab.CONTAINER:
        draw_container(canvas, rest, moment, display)
    elif tab is Tab.TABLE:
        _draw_table(ui, rest, game, moment)
    elif tab is Tab.TREE:
        tree.camera.box = rest
        ui.add(Control("Tree", rest, lambda: game.choose(tree.node_at(ui.mouse)), focusable=False))
        with canvas.clipped(rest):
            tree.draw(ui, display._replace(size=1))
    elif game.chosen is None:
        words = "Click a node, to see how the search reached it."
        canvas.paragraph(words, rest.inset(8), theme.BODY)
    else:
        if draw_story_buttons:
            rest = draw_story_buttons(ui, rest)
        _draw_story(ui, rest, game, moment)


def _draw_table(ui: Ui, box: Box, game: AnyLabController, moment: Moment) -> None:
    """Draw a row for each node reached, or in a large search, for those around the current one."""
    canvas, trace = ui.canvas, moment.trace
    informed = trace.letter in ("f", "h")
    head, box = box.cut_top(20)
    costs = ["g", "h", "f"] if informed else ["g"]
    _draw_cells(canvas, head, ["Node", *costs, "Parent", "State"], theme.CAPTION, theme.FAINT)
    first = 0
    if len(trace.ids) > _MAX_TABLE_ROWS:
        first = max(0, (moment.current or 0) - _MAX_TABLE_ROWS // 2)
    with scrolling(ui, box, "Table") as column:
        for node in range(first, min(len(trace.ids), first + _MAX_TABLE_ROWS)):
            if moment.entry_of(node) == NONE:
                continue
            row = column.take(22)
            if node == moment.current:
                keep_in_view(ui, "Table’s current", moment, row)
                canvas.rect(row, theme.PINK_PANEL, 5)
            in_view = box.y - row.h < row.y < box.bottom
            if in_view and (status := moment.status_of(node)):
                choose = partial(game.choose, trace.ids[node])
                ui.add(Control(f"Table: {trace.name(node)}", row, choose, focusable=False))
                _draw_table_row(canvas, row, trace, status, informed)


def _draw_table_row(
    canvas: Canvas, row: Box, trace: Trace, status: NodeStatus, informed: bool
) -> None:
    """Draw a node's name, costs, parent and state. Only an `informed` search has h and f."""
    name = trace.name(status.node)
    parent = "–" if status.parent == NONE else trace.name(status.parent)
    costs = [status.g, status.h, status.g + status.h] if informed else [status.g]
    texts = [name, *map(amount, costs), parent, "visited" if status.visited else "waiting"]
    style = theme.CAPTION_BOLD if len(name + parent) < 15 else theme.TINY
    _draw_cells(canvas, row, texts, style, theme.SOFT if status.visited else theme.FRONTIER)


def _draw_cells(
    canvas: Canvas, row: Box, texts: list[str], style: theme.TextStyle, ink: str
) -> None:
    """Write some texts across a row, in columns of equal width."""
    for words, cell in zip(texts, row.inset(6, 0).columns(len(texts), 4), strict=True):
        canvas.text(words, cell, style, ink)


def _draw_story(ui: Ui, box: Box, game: AnyLabController, moment: Moment) -> None:
    """List each time that the chosen node is reached or taken, as a button to go to that step."""
    trace = moment.trace
    node = None if game.chosen is None else trace.node_with(game.chosen)
    if node is None:
        events = []
        name = trace.problem.name(game.chosen or 0) if trace.problem else None
    else:
        events = list(islice(rows_about(trace, node), _MAX_STORY_EVENTS))
        name = trace.name(node)
    with scrolling(ui, box, "Story") as column:
        if not events:
            words = f"This search never puts {name or 'that node'} on its frontier."
            column.y += ui.canvas.paragraph(words, column.take(0).inset(6, 0), theme.BODY)
        for number, index in enumerate(events, 1):
            words = describe_row(trace, index)
            step = step_of(trace, index)
            row = column.take(ui.canvas.height_of(words, theme.BODY, column.w - 66) + 10, 2)
            jump = partial(game.jump, step)
            control_state = ui.add(Control(f"Story: {number}", row, jump, tip="Go to this step"))
            if step == moment.step:
                ui.canvas.rect(row, theme.PINK_PANEL)
            elif control_state.highlighted:
                ui.canvas.rect(row, theme.RAISED)
            margin, text = row.inset(6, 5).cut_left(50, 4)
            expansions = Moment(trace, step).expansions
            when = f"{expansions:,}" if expansions else "Start"
            ui.canvas.text(when, margin.cut_top(18)[0], bold(11), theme.ACCENT)
            has_happened = index < moment.rows_done
            ui.canvas.paragraph(
                words, text, theme.BODY, theme.TEXT if has_happened else theme.FAINT
            )
            widgets.focus_ring(ui.canvas, row, control_state)
