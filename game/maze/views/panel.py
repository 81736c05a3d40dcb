"""The side panel: the shotgun, the editor's brushes, the choice of view, and the walk."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from game.maze.match import Clear, Restart, Shoot, Walk
from game.maze.views.inspector import draw_inspector
from game.maze.wording import SEARCHERS, amount
from game.shell.views import actions
from game.shell.views.score import draw_hint, draw_note, draw_result, draw_score
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from game.ui.widgets import Look
from solvers.maze import Algorithm
from solvers.maze.grid import COMPASS, DEAREST, PLAIN, STEPS, WALL, cost_of
from solvers.wording import counted

if TYPE_CHECKING:
    from game.maze.scene import MazeTable

View = tuple[Algorithm, ...]
_WAYS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_WALKING = "Walk with the arrows, or click along a corridor. Drag the explorer or the flag."
_EDITING = (
    "Drag to draw, or move the cursor with the arrows. Enter paints its cell, or picks up and puts "
    "down the explorer or the flag. Ctrl and an arrow draw a line."
)


def draw_panel(ui: Ui, box: Box, table: MazeTable) -> None:
    canvas, searches, roomy = ui.canvas, table.searches, box.h >= 800
    widgets.panel(canvas, box)
    buttons, room = box.inset(theme.GUTTER).cut_bottom(actions.FOOTER, theme.GUTTER)
    with scrolling(ui, room, "Panel") as column:
        _draw_shotgun(ui, column.take(54 if roomy else 40, 6), table)
        if table.editing:
            _draw_brushes(ui, column, table)
        _draw_views(ui, column, table, roomy)
        widgets.rule(canvas, column.take(9).inset(8, 0))
        if searches.recordings:
            search = searches.recordings[-1]
            draw_inspector(canvas, column, search, searches.step, searches.events(search), roomy)
        elif searches.work:
            widgets.working(ui, column.take(36).inset(8, 0), *searches.work)
        elif table.editing:
            draw_note(ui.canvas, column, _EDITING, theme.FAINT, theme.CAPTION)
        else:
            _draw_walk(ui, column, table)
        if table.editing:
            actions.back_to_game(ui, column, table.toggle_editing)
        elif searches.algorithms:
            actions.back_to_game(ui, column, partial(table.watch, ()))
    _draw_buttons(ui, buttons, table)


def _draw_shotgun(ui: Ui, box: Box, table: MazeTable) -> None:
    widgets.button(
        ui,
        box,
        "Shotgun",
        partial(table.play, Shoot()),
        icon="crosshair",
        look=Look.MAIN,
        key="S",
        tip="Knock out a random tenth of the inner walls. Dots show where they stood",
        style=theme.TITLE,
    )


def _draw_buttons(ui: Ui, box: Box, table: MazeTable) -> None:
    state = table.match.state
    watch, evaluate, (restart, edit, new) = actions.footer_cells(box)
    tip = "Watch Stack, Queue and Heap race"
    actions.watch(ui, watch, table.toggle_watching, table.searches.racing, tip)
    tip = "Compare the three over ten mazes"
    actions.small_button(ui, evaluate, "Evaluate", table.evaluate, "chart-line", "V", tip)
    actions.restart(
        ui, restart, partial(table.play, Restart(state.diagonal)), state.trail.steps > 0
    )
    actions.edit(ui, edit, table.toggle_editing, table.editing, "Draw walls and costly ground")
    actions.small_button(ui, new, "Random", table.new_game, "shuffle", tip="A new maze of any size")


def _draw_brushes(ui: Ui, column: Column, table: MazeTable) -> None:
    brushes = {WALL: "Wall", PLAIN: "Erase", table.mud: f"Ground costing {table.mud}"}
    tips = {WALL: "Drag to draw. Begin on a wall to erase. The right button pans"}
    choose = partial(setattr, table, "brush")
    widgets.choice(ui, column.take(30, 4), "Brush", brushes, table.brush, choose, tips)
    clear, slider = column.take(30, 8).cut_right(90, 8)
    label, slider = slider.cut_left(44)
    ui.canvas.text("Cost", label.moved(8, 0), theme.BODY, theme.SOFT)
    span = DEAREST - PLAIN - 1

    def set_cost(share: float) -> None:
        table.brush = table.mud = PLAIN + 1 + round(share * span)

    widgets.slider(ui, slider, "Cost", (table.mud - PLAIN - 1) / span, set_cost, 1 / span)
    wipe, tip = partial(table.play, Clear()), "Remove all inner walls and costly ground"
    widgets.button(ui, clear, "Clear", wipe, icon="eraser", tip=tip, style=theme.CAPTION_BOLD)


def _draw_views(ui: Ui, column: Column, table: MazeTable, roomy: bool) -> None:
    chosen = table.searches.algorithms
    diagonal = table.match.state.diagonal
    height = 30 if roomy else 28
    singles: dict[View, str] = {(a,): a.title() for a in Algorithm}
    tips: dict[View, str] = {(a,): f"{about.method}. {about.tip}" for a, about in SEARCHERS.items()}
    widgets.choice(ui, column.take(height, 3), "Searcher", singles, chosen, table.watch, tips)
    left, right = column.take(height).inset(6, 0).columns(2, 14)
    tip = "A diagonal step costs √2, and may not cut a corner"
    widgets.switch(
        ui, left, "Diagonals", diagonal, lambda on: table.play(Restart(on)), key="D", tip=tip
    )
    if not table.editing:  # the editor shows every cell whole
        thin = partial(setattr, table, "thin_walls")
        widgets.switch(ui, right, "Thin walls", table.thin_walls, thin)
    for number, view in enumerate(singles, 1):
        ui.shortcut(str(number), partial(table.watch, view))


def _draw_walk(ui: Ui, column: Column, table: MazeTable) -> None:
    state, guide = table.match.state, table.guide
    cost, best = cost_of(state.trail.units), guide.shortest.cost if guide.shortest else None
    onward = guide.onward.cost if guide.onward and guide.hinting else None
    if state.arrived:
        onward = 0
    title = (
        "Your trail"
        if cost == state.trail.steps
        else f"Your trail’s cost, over {counted(state.trail.steps, 'step')}"
    )
    draw_score(ui.canvas, column, title, cost, best, onward, state.arrived, amount)
    cell, words = guide.next_cell, None
    if cell and guide.onward:
        step = cell[0] - state.trail.cell[0], cell[1] - state.trail.cell[1]
        way = "-".join(_WAYS[letter] for letter in COMPASS[STEPS.index(step)])
        words = (
            f"Go {way}",
            f"The goal is {counted(guide.onward.steps or 0, 'step')} away, along the gold line.",
        )
    elif guide.onward and guide.onward.path is None:
        words = "There is no way", "The goal is walled off. Shoot, or erase a wall."
    if state.arrived and state.trail.steps:
        draw_result(ui, column, "flag", "You reached the flag", ("New maze", table.new_game))
    elif not state.arrived:
        play = partial(table.play, Walk([cell])) if cell else None
        draw_hint(
            ui, column, guide.hinting, partial(guide.toggle, state), words or guide.work, play
        )
        draw_note(ui.canvas, column, _WALKING, theme.FAINT, theme.CAPTION)
    if state.shots:
        draw_note(
            ui.canvas,
            column,
            "Orange dots show where the shot walls stood. They block nothing.",
            theme.FAINT,
            theme.CAPTION,
        )
