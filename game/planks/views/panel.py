"""The side panel: in play, while watching a search, and in the editor."""

from collections.abc import Sequence
from functools import partial

from game.levels.views.hint_card import Advice, draw_hint
from game.levels.views.score import draw_pack, draw_result, draw_score, levels_button
from game.planks.controller import PlanksController
from game.planks.match import ActionSequence, describe_action, stumps_visited
from game.planks.user_input import EditorTool
from game.planks.views import art
from game.shell.views import actions
from game.shell.views.score import draw_note
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from game.ui.widgets import ButtonStyle, slim_button
from solvers.jobs import Work
from solvers.planks import Action, Solution, Verb
from solvers.planks.rules import MAX_SIDE, Point, moves_in, name_of
from solvers.planks.watch import WatchedSearch
from solvers.wording import counted, sentence

_ICONS = {Verb.WALK: "footprints", Verb.LIFT: "arrow-up-from-line", Verb.LAY: "arrow-down-to-line"}
_ROW = 28
_EDITING_HELP = (
    "Click a crossing of the grid to add or remove a stump, and a gap between two stumps to add or "
    "remove a plank. The arrows and Enter do the same. Save can write the level as a file."
)
_WATCHING_HELP = (
    "Each step is one arrangement of the planks. Pink rings mark where the walker can then go, and "
    "dashes where he could lay a plank next. Blue is brighter where the search has been more often."
)


def draw_panel(ui: Ui, box: Box, game: PlanksController) -> None:
    """Draw the side panel for playing, editing or watching, with its buttons at the foot."""
    widgets.panel(ui.canvas, box)
    buttons, body = box.inset(theme.GUTTER).cut_bottom(actions.FOOTER, theme.GUTTER)
    with scrolling(ui, body, "Panel") as column:
        if game.editing:
            _draw_editor(ui, column, game)
        elif search := game.jobs.watched:
            _draw_search(ui, column, game, search)
        else:
            _draw_play(ui, column, game, body.bottom)
    _draw_buttons(ui, buttons, game)


def _draw_buttons(ui: Ui, box: Box, game: PlanksController) -> None:
    """Draw the buttons at the panel's foot: Watch, Solve, Restart, Edit and Levels."""
    jobs = game.jobs
    position = game.match.state
    watch, solve, (restart, edit, levels) = actions.footer_cells(box)
    why_disabled = "Leave the editor first" if game.editing else None
    tip = "Watch the computer search for a best solution"
    actions.watch(ui, watch, game.toggle_watching, jobs.watching, tip, why_disabled)
    if position.solved and not game.editing:
        why_disabled = "You have the diamond"
    label, icon = ("Stop", "square") if jobs.solving else ("Solve", "play")
    tip = "Play a best solution from here"
    go = game.toggle_solving
    slim_button(
        ui, solve, label, go, icon=icon, key="A", tip=tip, disabled=why_disabled, name="Solve"
    )
    moved = position.moves > 0 or position.state != position.level.initial
    actions.restart(ui, restart, partial(game.play, position.level), moved)
    actions.edit(ui, edit, game.toggle_editing, game.editing, "Change this level")
    levels_button(ui, levels, game)


def _draw_play(ui: Ui, column: Column, game: PlanksController, bottom: float) -> None:
    """Draw the moves against the par, and then the result, or the plank in hand and the hint.

    The whole way's later steps fill the space down to `bottom`, in place of the pack's levels.
    """
    canvas = ui.canvas
    jobs = game.jobs
    draw_score(canvas, column, game, "Moves (planks laid)", None)
    if jobs.why_no_par:
        draw_note(canvas, column, sentence(jobs.why_no_par), theme.BAD)
    if game.finished:
        title = "The diamond is yours" if game.earns_result else "The solver did it"
        draw_result(ui, column, game, title)
    else:
        _draw_hands(canvas, column, game.state.carried)
        if (level := game.match.built_in) and level.tip:
            draw_note(canvas, column, level.tip, theme.TEXT)
        draw_hint(ui, column, game, partial(_advice, game))
    way = jobs.best_path or jobs.quick
    rows = int((bottom - column.y - 24) // _ROW)
    if not way:
        draw_pack(ui, column, game)
    elif len(way) > 1 and rows > 0:
        at = stumps_visited(game.state.at, way[:1])[-1]
        _draw_later_steps(canvas, column, at, way[1 : rows + 1])


def _advice(game: PlanksController) -> Advice | Work:
    """Return the next action of the whole way, or the progress of the search for it."""
    way = game.jobs.best_path or game.jobs.quick
    if not way:
        return game.jobs.hint.work or Advice("No hint", sentence(game.jobs.why_no_hint))
    title = sentence(describe_action(game.state.at, way[0])).removesuffix(".")
    words = "The way to the diamond is open."
    if game.jobs.quick:
        words = f"A quick hint: the diamond is within {counted(moves_in(way), 'move')}."
    elif remaining := moves_in(way):
        words = f"The diamond is {counted(remaining, 'move')} from here."
    return Advice(title, words, partial(game.play, ActionSequence(way[:1])))


def _draw_later_steps(canvas: Canvas, column: Column, at: Point, steps: Sequence[Action]) -> None:
    """Draw a row for each action that follows the hinted one, from the stump `at`."""
    widgets.heading(canvas, column.take(24).inset(8, 0), "Then")
    for index, (verb, far) in enumerate(steps):
        row = column.take(_ROW)
        canvas.rect(row, None if index % 2 else theme.either("#1C2534", theme.RAISED), 6)
        icon, words = row.inset(8, 0).cut_left(16, 10)
        canvas.icon(_ICONS[verb], icon.centre, theme.SOFT, 15)
        canvas.text(verb.title(), words, theme.BODY)
        ends = f"{name_of(at)} {'→' if verb is Verb.WALK else '–'} {name_of(far)}"
        canvas.text(ends, words, theme.BODY, theme.SOFT, "right")
        at = far if verb is Verb.WALK else at


def _draw_hands(canvas: Canvas, column: Column, carried: int) -> None:
    """Draw the plank in hand, whose length is `carried`, or say that there is none."""
    aside = f"Length {carried}" if carried else ""
    widgets.heading(canvas, column.take(24).inset(8, 0), "In your hands", aside)
    box = column.take(48, 10)
    canvas.rect(box, theme.WINDOW)
    if carried:
        view = art.plank_view(carried)
        scale = min(0.85, (box.w - 16) / view.w)
        canvas.shape(art.plank(carried), view, box.centred(view.w * scale, view.h * scale))
    else:
        canvas.text("Nothing. Click a plank to lift it", box, theme.CAPTION, theme.FAINT, "centre")


def _draw_search(ui: Ui, column: Column, game: PlanksController, search: WatchedSearch) -> None:
    """Draw the current state's g, h and f, and how many states A* and Dijkstra expanded."""
    canvas = ui.canvas
    step = game.playback.step
    dijkstra = game.jobs.dijkstra
    widgets.heading(canvas, column.take(24, 2).inset(8, 0), "This state", "The least f goes next")
    g, h = (int(values[max(0, step - 1)]) for values in (search.trace.g, search.trace.h))
    parts = {"g: moves made": g, "h: at least left": h, "f = g + h": g + h}
    for (name, value), cell in zip(parts.items(), column.take(60, 12).columns(3, 5), strict=True):
        canvas.rect(cell, theme.RAISED)
        top, bottom = cell.inset(0, 7).cut_top(28)
        canvas.text(str(value), top, theme.FIGURE, align="centre")
        canvas.text(name, bottom, theme.TINY, theme.SOFT, "centre")
    widgets.heading(canvas, column.take(24).inset(8, 0), "States expanded", "to the answer")
    by_dijkstra = dijkstra.answer.expanded if isinstance(dijkstra.answer, Solution) else None
    counts = {"A*": search.solution.expanded, "Dijkstra": by_dijkstra}
    missing = "failed" if dijkstra.failure else "past its limit"
    if dijkstra.work:
        missing = "…"
    most = max(1, *(count or 0 for count in counts.values()))
    for name, count in counts.items():
        words, bar = column.take(32, 8).inset(8, 0).cut_top(24)
        canvas.text(name, words, theme.ROW_TITLE)
        figure = f"{count:,}" if count is not None else missing
        canvas.text(figure, words, theme.ROW_TITLE, align="right")
        colour = theme.BEST if name == "A*" else theme.ACCENT
        widgets.progress(canvas, bar, (count or 0) / most, colour)
    column.y += 6
    draw_note(canvas, column, _WATCHING_HELP, theme.SOFT)
    actions.back_to_game(ui, column, game.jobs.stop_watching)


def _draw_editor(ui: Ui, column: Column, game: PlanksController) -> None:
    """Draw the editor's tools, the level's size, and whether the level can be solved."""
    canvas = ui.canvas
    level = game.level
    jobs = game.jobs
    planks = counted(len(level.planks), "plank")
    widgets.heading(canvas, column.take(24, 2).inset(8, 0), "Editor", planks)
    tools = {tool: tool.value for tool in EditorTool}
    widgets.choice(ui, column.take(32, 8), "Tool", tools, game.tool, partial(setattr, game, "tool"))
    draw_note(canvas, column, _EDITING_HELP, theme.SOFT)
    for name, value, (dx, dy) in (("Width", level.width, (1, 0)), ("Height", level.height, (0, 1))):
        more, row = column.take(30, 6).inset(8, 0).cut_right(30)
        figure, row = row.cut_right(40)
        less, row = row.cut_right(30)
        canvas.text(name, row, theme.BODY, theme.SOFT)
        canvas.text(str(value), figure, theme.COUNTER, align="centre")
        for cell, icon, sign, bound in ((less, "minus", -1, 1), (more, "plus", 1, MAX_SIDE)):
            resize = partial(game.resize, level.width + sign * dx, level.height + sign * dy)
            limit = "That is the limit" if value == bound else None
            widgets.button(ui, cell, "", resize, icon=icon, tip=f"{name} {sign:+}", disabled=limit)
    widgets.rule(canvas, column.take(14, 2).inset(8, 0))
    if jobs.par is not None:
        words = f"Solvable, in {counted(jobs.par, 'move')} at best"
        canvas.text(words, column.take(24, 10).inset(8, 0), theme.ROW_TITLE, theme.GOOD)
    elif jobs.why_no_par:
        draw_note(canvas, column, sentence(jobs.why_no_par), theme.BAD)
    elif work := jobs.shortest.work:
        widgets.working(ui, column.take(24, 10).inset(8, 0), *work)
    actions.back_to_game(ui, column, game.toggle_editing, ButtonStyle.MAIN)
