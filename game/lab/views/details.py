"""The middle panel: the container, the table of costs, the tree, or one node's story."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from game.lab.controller import LabController, Tab
from game.lab.views.container import draw_container
from game.lab.views.stage import Sight, bold
from game.lab.views.tree import TreeStage
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import keep_in_view, scrolling
from solvers.lab.moment import Moment, step_of
from solvers.lab.words import amount, describe
from solvers.search.trace import NONE

Game = LabController[Any]
_MAX_ROWS, _MAX_EVENTS = 200, 40


def draw_details(
    ui: Ui,
    box: Box,
    game: Game,
    sight: Sight,
    tree: TreeStage,
    foot: Callable[[Ui, Box], Box] | None,
) -> None:
    """`foot` adds the scene's own buttons to a story, and returns the room that is left."""
    canvas, moment = ui.canvas, sight.moment
    widgets.panel(canvas, box)
    head, rest = box.inset(8).cut_top(30, 6)
    method = moment.record.method if moment else game.method
    tabs = {tab: tab.value for tab in Tab} | {
        Tab.CONTAINER: method.container.title() if method else "Heap"
    }
    tab = Tab.TABLE if sight.secret and game.tab is Tab.CONTAINER else game.tab
    widgets.choice(ui, head, "Details", tabs, tab, partial(setattr, game, "tab"))
    if not moment:
        return
    if tab is Tab.CONTAINER:
        draw_container(canvas, rest, moment, sight)
    elif tab is Tab.TABLE:
        _draw_table(ui, rest, game, moment)
    elif tab is Tab.TREE:
        tree.camera.box = rest
        ui.add(Control("Tree", rest, lambda: game.choose(tree.node_at(ui.mouse)), focusable=False))
        with canvas.clipped(rest):
            tree.draw(ui, sight._replace(size=1))
    elif game.chosen is None:
        canvas.paragraph(
            "Click a node, to see how the search reached it.", rest.inset(8), theme.BODY
        )
    else:
        _draw_story(ui, foot(ui, rest) if foot else rest, game, moment)


def _draw_table(ui: Ui, box: Box, game: Game, moment: Moment) -> None:
    """Every node that has been reached; or of very many, those around the current one."""
    canvas, record, informed = ui.canvas, moment.record, moment.record.letter in ("f", "h")
    head, box = box.cut_top(20)

    def write(row: Box, texts: list[str], style: theme.Type, ink: str) -> None:
        for words, cell in zip(texts, row.inset(6, 0).columns(len(texts), 4), strict=True):
            canvas.text(words, cell, style, ink)

    write(
        head, ["Node", "g", *["h", "f"] * informed, "Parent", "State"], theme.CAPTION, theme.FAINT
    )
    first = max(0, (moment.current or 0) - _MAX_ROWS // 2) * (len(record.ids) > _MAX_ROWS)
    with scrolling(ui, box, "Table") as column:
        for node in range(first, min(len(record.ids), first + _MAX_ROWS)):
            if moment.entry_of(node) == NONE:
                continue
            row = column.take(22)
            if node == moment.current:
                keep_in_view(ui, "Table’s current", moment, row)
                canvas.rect(row, theme.PINK_PANEL, 5)
            if box.y - row.h < row.y < box.bottom and (each := moment.standing(node)):
                choose = partial(game.choose, record.ids[node])
                ui.add(Control(f"Table: {record.name(node)}", row, choose, focusable=False))
                estimates = [amount(each.h), amount(each.g + each.h)] * informed
                parent = "–" if each.parent == NONE else record.name(each.parent)
                texts = [
                    record.name(node),
                    amount(each.g),
                    *estimates,
                    parent,
                    "visited" if each.visited else "waiting",
                ]
                style = theme.CAPTION_BOLD if len(texts[0] + parent) < 15 else theme.TINY
                write(row, texts, style, theme.SOFT if each.visited else theme.FRONTIER)


def _draw_story(ui: Ui, box: Box, game: Game, moment: Moment) -> None:
    """Each event is a button that goes to its step. Those still to come are faint."""
    canvas, record, id = ui.canvas, moment.record, game.chosen
    node = None if id is None else record.node_with(id)
    events = [] if node is None else list(islice(moment.story(node), _MAX_EVENTS))
    name = (
        record.name(node) if node is not None else record.problem and record.problem.name(id or 0)
    )
    with scrolling(ui, box, "Story") as column:
        if not events:
            words = f"This search never puts {name or 'that node'} on its frontier."
            column.y += canvas.paragraph(words, column.take(0).inset(6, 0), theme.BODY)
        for number, index in enumerate(events, 1):
            words, step = describe(record, index), step_of(record, index)
            row = column.take(canvas.height_of(words, theme.BODY, column.w - 66) + 10, 2)
            feel = ui.add(
                Control(f"Story: {number}", row, partial(game.jump, step), tip="Go to this step")
            )
            canvas.rect(
                row, theme.PINK_PANEL if step == moment.step else theme.RAISED if feel.lit else None
            )
            when, text = row.inset(6, 5).cut_left(50, 4)
            ink = theme.TEXT if index < moment.done else theme.FAINT
            count = Moment(record, step).expansions
            canvas.text(
                f"{count:,}" if count else "Start", when.cut_top(18)[0], bold(11), theme.ACCENT
            )
            canvas.paragraph(words, text, theme.BODY, ink)
            widgets.focus_ring(canvas, row, feel)
