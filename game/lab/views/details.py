"""The middle panel: the container, the table of costs, the search tree, or one node's story."""

from collections.abc import Callable
from functools import partial

from game.lab.controller import AnyLabController, Tab
from game.lab.views.container import container_title, draw_container
from game.lab.views.renderer import SearchDisplay, bold
from game.lab.views.tree import TreeRenderer
from game.ui import theme, widgets
from game.ui.board import board_control
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import keep_in_view, scrolling
from solvers.lab.explanations import describe_row, figures_of
from solvers.lab.heap_steps import has_heap
from solvers.lab.moment import Moment, NodeStatus, rows_about, step_of
from solvers.search.loop import Event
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
    moment = display.moment
    widgets.panel(ui.canvas, box)
    head, rest = box.inset(8).cut_top(30, 6)
    tab = shown_tab(game.tab, display)
    widgets.choice(ui, head, "Details", tab_titles(game), tab, partial(setattr, game, "tab"))
    if not moment:
        return
    if tab is not Tab.STORY:
        draw_tab(ui, rest, game, display, tree, tab)
    elif game.chosen is None:
        words = "Click a node, to see how the search reached it."
        ui.canvas.paragraph(words, rest.inset(8), theme.BODY)
    else:
        if draw_story_buttons:
            rest = draw_story_buttons(ui, rest)
        _draw_story(ui, rest, game, moment)


def tab_titles(game: AnyLabController) -> dict[Tab, str]:
    """Return the title of each tab. The first is named after the selected search's container."""
    method = game.moment.trace.method if game.moment else game.method
    return {tab: tab.value for tab in Tab} | {Tab.CONTAINER: container_title(method)}


def shown_tab(tab: Tab, display: SearchDisplay) -> Tab:
    """Return the tab to draw, which is not the container while that would answer the quiz."""
    return Tab.TABLE if display.hides_next and tab is Tab.CONTAINER else tab


def draw_tab(
    ui: Ui, box: Box, game: AnyLabController, display: SearchDisplay, tree: TreeRenderer, tab: Tab
) -> None:
    """Draw the container, the table or the tree in a box, at the display's size."""
    moment = display.moment
    assert moment
    if tab is Tab.TABLE:
        _draw_table(ui, box, game, moment, display)
    elif tab is Tab.TREE:
        camera = tree.camera
        camera.box = box
        control = board_control(ui, box, camera, lambda: game.choose(tree.node_at(ui.mouse)))
        control.name = "Tree"
        ui.add(control)
        with ui.canvas.clipped(box):
            tree.draw(ui, display)
    else:
        draw_container(ui.canvas, box, moment, display)
        if has_heap(moment.trace) and not game.quiz:
            tip = "Step through each comparison and swap  (H)"
            corner, _ = box.cut_top(24)  # which the root of no heap is near
            cell = corner.centred(54) if len(moment.trace.backward) else corner.cut_right(58)[0]
            widgets.slim_button(ui, cell, "Step it", game.step_heap, tip=tip)


def _draw_table(
    ui: Ui, box: Box, game: AnyLabController, moment: Moment, display: SearchDisplay
) -> None:
    """Draw a row for each node reached, or in a large search, for those around the current one."""
    canvas, trace, size = ui.canvas, moment.trace, display.size
    head, box = box.cut_top(20 * size)
    costs = {"f": ["g", "h", "f"], "h": ["g", "h"], "g": ["g"], "": ["Depth", "g"]}[trace.letter]
    style = theme.TextStyle("Inter-Regular", round(12 * size))
    _draw_cells(canvas, head, ["Node", *costs, "Parent", "State"], style, theme.FAINT)
    first = 0
    if len(trace.ids) > _MAX_TABLE_ROWS:
        first = max(0, (moment.current or 0) - _MAX_TABLE_ROWS // 2)
    current = moment.current
    with scrolling(ui, box, "Table") as column:
        for node in range(first, min(len(trace.ids), first + _MAX_TABLE_ROWS)):
            if moment.entry_of(node) == NONE and node not in moment.cut_offs:
                continue
            row = column.take(22 * size**0.8)
            if node == current:
                keep_in_view(ui, "Table’s current", moment, row)
                canvas.rect(row, theme.PINK_PANEL, 5)
            in_view = box.y - row.h < row.y < box.bottom
            if in_view and (status := moment.status_of(node)):
                choose = partial(game.choose, trace.ids[node])
                ui.add(Control(f"Table: {trace.name(node)}", row, choose, focusable=False))
                _draw_table_row(canvas, row, trace, status, display)


def _draw_table_row(
    canvas: Canvas, row: Box, trace: Trace, status: NodeStatus, display: SearchDisplay
) -> None:
    """Draw a node's name, costs, parent and state."""
    name = f"{'← ' if status.backward else ''}{trace.name(status.node)}"
    parent = "–" if status.parent == NONE else trace.name(status.parent)
    g, h, key = figures_of(status, display.hides_key_of(status))
    costs = {"f": [g, h, key], "h": [g, h], "g": [key], "": [key, g]}[trace.letter]
    state = "visited" if status.visited else "waiting"
    if trace.row(status.entry).event is Event.CUT_OFF:
        state = "cut off"
    ink = theme.SOFT if status.visited else theme.FRONTIER
    _draw_cells(canvas, row, [name, *costs, parent, state], bold(12 * display.size), ink)


def _draw_cells(
    canvas: Canvas, row: Box, texts: list[str], style: theme.TextStyle, ink: str
) -> None:
    """Write a name, some costs, a parent and a state across a row. The names have more room."""
    shares = [2.1, *[1] * (len(texts) - 3), 2.1, 1.3]
    rest = row.inset(6, 0)
    unit = rest.w / sum(shares)
    for words, share in zip(texts, shares, strict=True):
        cell, rest = rest.cut_left(unit * share)
        canvas.text(words, cell.cut_right(4)[1], style, ink)


def _draw_story(ui: Ui, box: Box, game: AnyLabController, moment: Moment) -> None:
    """List each time that the chosen node is reached or taken, as a button to go to that step."""
    trace = moment.trace
    node = None if game.chosen is None else trace.node_with(game.chosen)
    if node is None:
        events = []
        name = trace.problem.name(game.chosen or 0) if trace.problem else None
    else:
        events = list(rows_about(trace, node)[:_MAX_STORY_EVENTS])
        name = trace.name(node)
    with scrolling(ui, box, "Story") as column:
        if not events:
            words = f"This search never reaches {name or 'that node'}."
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
