"""The side panel: in play, while watching a search, and in the editor."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from game.planks import art
from game.planks.intent import Tool
from game.planks.levels import draw_stars
from game.planks.match import Act
from game.planks.records import stars
from game.shell.score import draw_hint, draw_score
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
    "remove a plank. Save can write the level as a file."
)
_SEARCHING = (
    "Each step is one arrangement of the planks. Pink rings mark where the walker can then go, and "
    "dashes where he could lay a plank next. Blue is brighter where the search has been more often."
)


def draw_panel(ui: Ui, box: Box, table: PlanksTable) -> None:
    widgets.panel(ui.canvas, box)
    buttons, room = box.inset(theme.GUTTER).cut_bottom(2 * theme.BUTTON + 6, theme.GUTTER)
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
    top, bottom = box.rows(2, 6)
    solve, watch = top.columns(2, 6)
    restart, edit, levels = bottom.columns(3, 6)
    idle = (
        "Leave the editor first"
        if table.editing
        else "You have the diamond"
        if position.solved
        else None
    )
    label, icon = ("Stop", "square") if counsel.solving else ("Solve", "play")
    tip = "Play a best solution from here"
    widgets.button(
        ui,
        solve,
        label,
        counsel.toggle_solving,
        icon=icon,
        key="A",
        tip=tip,
        disabled=idle,
        name="Solve",
    )
    look, tip = Look.ON if counsel.watching else Look.PLAIN, "Watch A* search from here"
    widgets.button(
        ui, watch, "Watch", table.watch, icon="eye", look=look, key="W", tip=tip, disabled=idle
    )
    small = partial(widgets.button, ui, style=theme.CAPTION_BOLD)
    fresh = (
        "Nothing has moved yet"
        if position.state == position.level.initial and not position.moves
        else None
    )
    small(
        restart,
        "Restart",
        partial(table.play, position.level),
        icon="rotate-ccw",
        key="R",
        disabled=fresh,
    )
    look = Look.ON if table.editing else Look.PLAIN
    small(
        edit,
        "Edit",
        table.toggle_editing,
        icon="pencil",
        look=look,
        key="E",
        tip="Change this level",
    )
    small(levels, "Levels", table.new_game, icon="layout-grid", key="L")


def _draw_play(ui: Ui, column: Column, table: PlanksTable, bottom: float) -> None:
    canvas = ui.canvas
    counsel = table.counsel
    position = table.match.state
    puzzle = table.match.puzzle
    rest = counsel.rest
    onward = 0 if position.solved else None if rest is None else moves_in(rest)
    draw_score(canvas, column, "Planks laid", position.moves, counsel.par, onward, position.solved)
    row, best = column.take(18, 10).inset(8, 0), table.records.best(position.level)
    canvas.text(
        "Not solved yet" if best is None else f"Your best: {counted(best, 'move')}",
        row,
        theme.CAPTION,
        theme.SOFT,
    )
    if counsel.par is not None:
        draw_stars(canvas, row, 0 if best is None else stars(best, counsel.par))
    if counsel.verdict:
        _note(canvas, column, sentence(counsel.verdict), theme.BAD)
    if position.solved:
        _draw_result(ui, column, table)
        return
    _draw_hands(canvas, column, position.state.carried)
    if puzzle and puzzle.tip:
        _note(canvas, column, puzzle.tip, theme.TEXT)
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
    play = ("Do that", partial(table.play, Act(rest[:1]))) if rest else None
    draw_hint(ui, column, counsel.hinting, counsel.toggle_hints, advice, play, Look.MAIN)
    if rest and rest[1:] and (rows := int((bottom - column.y - 24) // _ROW)) > 0:
        widgets.heading(canvas, column.take(24).inset(8, 0), "Then")
        at = rest[0].far if rest[0].verb is Verb.WALK else position.state.at
        for index, (verb, far) in enumerate(rest[1 : rows + 1]):
            row = column.take(_ROW)
            canvas.rect(row, None if index % 2 else "#1C2534", 6)
            icon, words = row.inset(8, 0).cut_left(16, 10)
            canvas.icon(_ICONS[verb], icon.centre, theme.SOFT, 15)
            canvas.text(verb.title(), words, theme.BODY)
            joint = "→" if verb is Verb.WALK else "–"
            canvas.text(
                f"{name_of(at)} {joint} {name_of(far)}", words, theme.BODY, theme.SOFT, "right"
            )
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
        canvas.text(
            "Restart to earn its stars yourself.",
            column.take(20, 10),
            theme.BODY,
            theme.SOFT,
            "centre",
        )
    elif par is not None:
        draw_stars(canvas, column.take(32, 12).centred(96), stars(position.moves, par), 30)
    label = "Next level" if table.next_puzzle else "Choose a level"
    widgets.button(
        ui, column.take(40), label, table.go_on, icon="play", look=Look.MAIN, key="Enter"
    )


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
    _note(canvas, column, _SEARCHING, theme.SOFT)
    widgets.button(
        ui, column.take(theme.BUTTON), "Back to the game", table.counsel.stop_watching, key="Esc"
    )


def _draw_editor(ui: Ui, column: Column, table: PlanksTable) -> None:
    canvas, level, counsel = ui.canvas, table.match.state.level, table.counsel
    widgets.heading(
        canvas, column.take(24, 2).inset(8, 0), "Editor", counted(len(level.planks), "plank")
    )
    tools = {tool: tool.value for tool in Tool}
    widgets.choice(
        ui, column.take(32, 8), "Tool", tools, table.tool, partial(setattr, table, "tool")
    )
    _note(canvas, column, _EDITING, theme.SOFT)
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
        canvas.text(
            f"Solvable: par is {counted(counsel.par, 'move')}",
            column.take(24, 10).inset(8, 0),
            theme.ROW_TITLE,
            theme.GOOD,
        )
    elif counsel.verdict:
        _note(canvas, column, sentence(counsel.verdict), theme.BAD)
    else:
        widgets.working(ui, column.take(24, 10).inset(8, 0), *counsel.par_work)
    widgets.button(
        ui,
        column.take(40),
        "Play it",
        table.toggle_editing,
        icon="play",
        look=Look.MAIN,
        key="Enter",
    )


def _note(canvas: Canvas, column: Column, words: str, colour: theme.Colour) -> None:
    column.y += canvas.paragraph(words, column.take(0).inset(8, 0), theme.BODY, colour) + 12
