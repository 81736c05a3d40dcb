"""The side panel: in play, while watching a search, and in the editor."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.planks.intent import Tool
from game.planks.levels import draw_stars
from game.planks.match import Act
from game.planks.records import stars
from game.planks.views import art
from game.shell.views import actions
from game.shell.views.score import draw_hint, draw_note, draw_score
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from game.ui.widgets import Look
from solvers.jobs import Work
from solvers.planks import Action, Solution, Verb
from solvers.planks.rules import MAX_SIDE, Point, moves_in, name_of
from solvers.planks.watch import Recording
from solvers.wording import counted, sentence

if TYPE_CHECKING:
    from game.planks.scene import PlanksTable

_ICONS = {Verb.WALK: "footprints", Verb.LIFT: "arrow-up-from-line", Verb.LAY: "arrow-down-to-line"}
_ROW = 28
_EDITING = (
    "Click a crossing of the grid to add or remove a stump, and a gap between two stumps to add or "
    "remove a plank. The arrows and Enter do the same. Save can write the level as a file."
)
_SEARCHING = (
    "Each step is one arrangement of the planks. Pink rings mark where the walker can then go, and "
    "dashes where he could lay a plank next. Blue is brighter where the search has been more often."
)


def draw_panel(ui: Ui, box: Box, table: PlanksTable) -> None:
    widgets.panel(ui.canvas, box)
    buttons, room = box.inset(theme.GUTTER).cut_bottom(actions.FOOTER, theme.GUTTER)
    with scrolling(ui, room, "Panel") as column:
        if table.editing:
            _draw_editor(ui, column, table)
        elif table.counsel.search:
            _draw_search(ui, column, table, table.counsel.search)
        else:
            _draw_play(ui, column, table, room.bottom)
    _draw_buttons(ui, buttons, table)


def _draw_buttons(ui: Ui, box: Box, table: PlanksTable) -> None:
    counsel, position = table.counsel, table.match.state
    watch, solve, (restart, edit, levels) = actions.footer_cells(box)
    idle = "You have the diamond" if position.solved else None
    if table.editing:
        idle = "Leave the editor first"
    actions.watch(ui, watch, table.watch, counsel.watching, "Watch A* search from here", idle)
    widgets.button(
        ui,
        solve,
        "Stop" if counsel.solving else "Solve",
        counsel.toggle_solving,
        icon="square" if counsel.solving else "play",
        key="A",
        tip="Play a best solution from here",
        disabled=idle,
        name="Solve",
        style=theme.CAPTION_BOLD,
    )
    moved = position.moves > 0 or position.state != position.level.initial
    actions.restart(ui, restart, partial(table.play, position.level), moved)
    actions.edit(ui, edit, table.toggle_editing, table.editing, "Change this level")
    actions.small_button(ui, levels, "Levels", table.new_game, "layout-grid", "L")


def _draw_play(ui: Ui, column: Column, table: PlanksTable, bottom: float) -> None:
    canvas = ui.canvas
    counsel = table.counsel
    position = table.match.state
    puzzle = table.match.puzzle
    rest = counsel.rest
    onward = None if rest is None else moves_in(rest)
    if position.solved:
        onward = 0
    draw_score(
        canvas, column, "Moves (planks laid)", position.moves, counsel.par, onward, position.solved
    )
    row, best = column.take(18, 10).inset(8, 0), table.records.best(position.level)
    record = "Not solved yet" if best is None else f"Your best: {counted(best, 'move')}"
    canvas.text(record, row, theme.CAPTION, theme.SOFT)
    if counsel.par is not None:
        draw_stars(canvas, row, 0 if best is None else stars(best, counsel.par))
    if counsel.verdict:
        draw_note(canvas, column, sentence(counsel.verdict), theme.BAD)
    if position.solved:
        _draw_result(ui, column, table)
        return
    _draw_hands(canvas, column, position.state.carried)
    if puzzle and puzzle.tip:
        draw_note(canvas, column, puzzle.tip, theme.TEXT)
    advice: tuple[str, str] | Work = counsel.work()
    if rest:
        away = (
            f"The diamond is {counted(onward or 0, 'move')} from here."
            if onward
            else "The way to the diamond is open."
        )
        advice = _title(position.state.at, rest[0]), away
    elif counsel.trouble:
        advice = "No hint", sentence(counsel.trouble)
    play = partial(table.play, Act(rest[:1])) if rest else None
    draw_hint(ui, column, counsel.hinting, counsel.toggle_hints, advice, play, Look.MAIN)
    if rest and rest[1:] and (rows := int((bottom - column.y - 24) // _ROW)) > 0:
        at = rest[0].far if rest[0].verb is Verb.WALK else position.state.at
        _draw_later_steps(canvas, column, at, rest[1 : rows + 1])


def _draw_later_steps(canvas: Canvas, column: Column, at: Point, steps: Sequence[Action]) -> None:
    widgets.heading(canvas, column.take(24).inset(8, 0), "Then")
    for index, (verb, far) in enumerate(steps):
        row = column.take(_ROW)
        canvas.rect(row, None if index % 2 else "#1C2534", 6)
        icon, words = row.inset(8, 0).cut_left(16, 10)
        canvas.icon(_ICONS[verb], icon.centre, theme.SOFT, 15)
        canvas.text(verb.title(), words, theme.BODY)
        ends = f"{name_of(at)} {'→' if verb is Verb.WALK else '–'} {name_of(far)}"
        canvas.text(ends, words, theme.BODY, theme.SOFT, "right")
        at = far if verb is Verb.WALK else at


def _title(at: Point, action: Action) -> str:
    if action.verb is Verb.WALK:
        return f"Walk to {name_of(action.far)}"
    return f"{action.verb.title()} the plank {name_of(at)} – {name_of(action.far)}"


def _draw_hands(canvas: Canvas, column: Column, carried: int) -> None:
    widgets.heading(
        canvas, column.take(24).inset(8, 0), "In your hands", f"Length {carried}" if carried else ""
    )
    box = column.take(48, 10)
    canvas.rect(box, theme.WINDOW)
    if carried:
        view = art.plank_view(carried)
        scale = min(0.85, (box.w - 16) / view.w)
        canvas.shape(art.plank(carried), view, box.centred(view.w * scale, view.h * scale))
    else:
        canvas.text("Nothing. Click a plank to lift it", box, theme.CAPTION, theme.FAINT, "centre")


def _draw_result(ui: Ui, column: Column, table: PlanksTable) -> None:
    canvas, position, par = ui.canvas, table.match.state, table.counsel.par
    widgets.rule(canvas, column.take(12, 8).inset(8, 0))
    canvas.shape(art.DIAMOND, art.DIAMOND_VIEW, column.take(84).centred(84))
    title = "The solver did it" if position.by_solver else "The diamond is yours"
    canvas.text(title, column.take(32, 4), theme.FIGURE, align="centre")
    if position.by_solver:
        words = "Restart to earn its stars yourself."
        canvas.text(words, column.take(20, 10), theme.BODY, theme.SOFT, "centre")
    elif par is not None:
        draw_stars(canvas, column.take(32, 12).centred(96), stars(position.moves, par), 30)
    label = "Next level" if table.next_puzzle else "Choose a level"
    actions.play_on(ui, column.take(40), label, table.go_on)


def _draw_search(ui: Ui, column: Column, table: PlanksTable, search: Recording) -> None:
    canvas, step, blind = ui.canvas, table.playback.step, table.counsel.blind
    widgets.heading(canvas, column.take(24, 2).inset(8, 0), "This state", "The least f goes next")
    g, h = (int(values[max(0, step - 1)]) for values in (search.g, search.h))
    parts = {"g: moves made": g, "h: at least left": h, "f = g + h": g + h}
    for (name, value), cell in zip(parts.items(), column.take(60, 12).columns(3, 5), strict=True):
        canvas.rect(cell, theme.RAISED)
        top, bottom = cell.inset(0, 7).cut_top(28)
        canvas.text(str(value), top, theme.FIGURE, align="centre")
        canvas.text(name, bottom, theme.TINY, theme.SOFT, "centre")
    widgets.heading(canvas, column.take(24).inset(8, 0), "States expanded", "to the answer")
    counts = {
        "A*": search.solution.expanded,
        "Dijkstra": blind.expanded if isinstance(blind, Solution) else None,
    }
    most = max(1, *(count or 0 for count in counts.values()))
    for name, count in counts.items():
        words, bar = column.take(32, 8).inset(8, 0).cut_top(24)
        canvas.text(name, words, theme.ROW_TITLE)
        figure = f"{count:,}" if count is not None else "past its limit" if blind else "…"
        canvas.text(figure, words, theme.ROW_TITLE, align="right")
        widgets.progress(
            canvas, bar, (count or 0) / most, theme.GOLD if name == "A*" else theme.ACCENT
        )
    column.y += 6
    draw_note(canvas, column, _SEARCHING, theme.SOFT)
    actions.back_to_game(ui, column, table.counsel.stop_watching)


def _draw_editor(ui: Ui, column: Column, table: PlanksTable) -> None:
    canvas, level, counsel = ui.canvas, table.match.state.level, table.counsel
    widgets.heading(
        canvas, column.take(24, 2).inset(8, 0), "Editor", counted(len(level.planks), "plank")
    )
    tools = {tool: tool.value for tool in Tool}
    widgets.choice(
        ui, column.take(32, 8), "Tool", tools, table.tool, partial(setattr, table, "tool")
    )
    draw_note(canvas, column, _EDITING, theme.SOFT)
    for name, value, (dx, dy) in (("Width", level.width, (1, 0)), ("Height", level.height, (0, 1))):
        more, row = column.take(30, 6).inset(8, 0).cut_right(30)
        figure, row = row.cut_right(40)
        less, row = row.cut_right(30)
        canvas.text(name, row, theme.BODY, theme.SOFT)
        canvas.text(str(value), figure, theme.COUNTER, align="centre")
        for cell, icon, sign, bound in ((less, "minus", -1, 1), (more, "plus", 1, MAX_SIDE)):
            resize = partial(table.resize, level.width + sign * dx, level.height + sign * dy)
            limit = "That is the limit" if value == bound else None
            widgets.button(ui, cell, "", resize, icon=icon, tip=f"{name} {sign:+}", disabled=limit)
    widgets.rule(canvas, column.take(14, 2).inset(8, 0))
    if counsel.par is not None:
        words = f"Solvable, in {counted(counsel.par, 'move')} at best"
        canvas.text(words, column.take(24, 10).inset(8, 0), theme.ROW_TITLE, theme.GOOD)
    elif counsel.verdict:
        draw_note(canvas, column, sentence(counsel.verdict), theme.BAD)
    else:
        widgets.working(ui, column.take(24, 10).inset(8, 0), *counsel.par_work)
    actions.back_to_game(ui, column, table.toggle_editing, Look.MAIN)
