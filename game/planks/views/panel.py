"""The side panel: in play, while watching a search, and in the editor."""

from collections.abc import Sequence
from functools import partial

from game.levels.progress_store import Aid
from game.planks.controller import PlanksController
from game.planks.match import ActionSequence, describe_action, stumps_visited
from game.planks.stars import progress_key, stars
from game.planks.user_input import EditorTool
from game.planks.views import art
from game.shell.views import actions
from game.shell.views.score import draw_hint, draw_note, draw_review_offer, draw_score
from game.ui import shapes, theme, widgets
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
_STAR = "M12 2l3 6.6 7.2.8-5.3 4.9 1.4 7.1-6.3-3.6-6.3 3.6 1.4-7.1L1.8 9.4 9 8.6z"
_EDITING_HELP = (
    "Click a crossing of the grid to add or remove a stump, and a gap between two stumps to add or "
    "remove a plank. The arrows and Enter do the same. Save can write the level as a file."
)
_WATCHING_HELP = (
    "Each step is one arrangement of the planks; a plank that travels alone is followed until it "
    "meets another. Pink rings mark where the walker can then go, and dashes where he could lay a "
    "plank next. Blue is brighter where the search has been more often."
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


def draw_stars(canvas: Canvas, box: Box, moves: int | None, par: int, size: float = 16) -> None:
    """Draw three stars at the right of the box, lit as a result of so many moves earns them."""
    earned = 0 if moves is None else stars(moves, par)
    for index, cell in enumerate(box.cut_right(3 * size + 6)[0].columns(3, 3)):
        star = shapes.path(_STAR, fill=theme.BEST if index < earned else theme.LINE)
        canvas.shape(star, Box(0, 0, 24, 24), cell.centred(size, size))


def _draw_buttons(ui: Ui, box: Box, game: PlanksController) -> None:
    """Draw the buttons at the panel's foot: Watch, Solve, Restart, Edit and Levels."""
    jobs = game.jobs
    position = game.match.state
    watch, solve, (restart, edit, levels) = actions.footer_cells(box)
    why_disabled = "You have the diamond" if position.solved else None
    if game.editing:
        why_disabled = "Leave the editor first"
    tip = "Watch A* search from here"
    actions.watch(ui, watch, game.toggle_watching, jobs.watching, tip, why_disabled)
    label, icon = ("Stop", "square") if jobs.solving else ("Solve", "play")
    tip = "Play a best solution from here"
    go = jobs.toggle_solving
    slim_button(
        ui, solve, label, go, icon=icon, key="A", tip=tip, disabled=why_disabled, name="Solve"
    )
    moved = position.moves > 0 or position.state != position.level.initial
    actions.restart(ui, restart, partial(game.play, position.level), moved)
    actions.edit(ui, edit, game.toggle_editing, game.editing, "Change this level")
    actions.small_button(ui, levels, "Levels", game.new_game, "layout-grid", "L")


def _draw_play(ui: Ui, column: Column, game: PlanksController, bottom: float) -> None:
    """Draw the moves against the par, and then the result, or the plank in hand and the hint.

    The hint's later steps fill the space down to `bottom`.
    """
    canvas = ui.canvas
    jobs = game.jobs
    position = game.match.state
    solved = position.solved
    hinted = jobs.best_path
    remaining = None if hinted is None else moves_in(hinted)
    if solved:
        remaining = 0
    draw_score(canvas, column, "Moves (planks laid)", position.moves, jobs.par, remaining, solved)
    row = column.take(18, 10).inset(8, 0)
    best = game.progress.best(progress_key(position.level))
    record = f"Your best: {counted(best.moves, 'move')}" if best else "Not solved yet"
    if best and best.aid is Aid.HINTED:
        record += ", with hints"
    canvas.text(record, row, theme.CAPTION, theme.SOFT)
    if jobs.par is not None:
        draw_stars(canvas, row, best.moves if best else None, jobs.par)
    if jobs.why_no_par:
        draw_note(canvas, column, sentence(jobs.why_no_par), theme.BAD)
    if solved:
        _draw_result(ui, column, game)
        return
    _draw_hands(canvas, column, position.state.carried)
    puzzle = game.match.puzzle
    if puzzle and puzzle.tip:
        draw_note(canvas, column, puzzle.tip, theme.TEXT)
    hinted = hinted or jobs.quick
    play = partial(game.play, ActionSequence(hinted[:1])) if hinted else None
    draw_hint(ui, column, jobs.hinting, jobs.toggle_hints, _advice(game), play, ButtonStyle.MAIN)
    rows = int((bottom - column.y - 24) // _ROW)
    if hinted and len(hinted) > 1 and rows > 0:
        _draw_later_steps(
            canvas, column, stumps_visited(game.state.at, hinted[:1])[-1], hinted[1 : rows + 1]
        )


def _advice(game: PlanksController) -> tuple[str, str] | Work:
    """Return the hint's title and reason, or the progress of the search for it."""
    hinted = game.jobs.best_path or game.jobs.quick
    if not hinted:
        return game.jobs.hint.work or ("No hint", sentence(game.jobs.why_no_hint))
    title = sentence(describe_action(game.state.at, hinted[0])).removesuffix(".")
    if game.jobs.quick:
        return title, f"A quick hint: the diamond is within {counted(moves_in(hinted), 'move')}."
    if remaining := moves_in(hinted):
        return title, f"The diamond is {counted(remaining, 'move')} from here."
    return title, "The way to the diamond is open."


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


def _draw_result(ui: Ui, column: Column, game: PlanksController) -> None:
    """Draw the result of a solved level: its stars, and the buttons to go on or to review."""
    canvas = ui.canvas
    position = game.match.state
    par = game.jobs.par
    widgets.rule(canvas, column.take(12, 8).inset(8, 0))
    canvas.shape(art.DIAMOND, art.DIAMOND_VIEW, column.take(84).centred(84))
    title = "The solver did it" if position.by_solver else "The diamond is yours"
    canvas.text(title, column.take(32, 4), theme.FIGURE, align="centre")
    if position.by_solver:
        words = "Restart to earn its stars yourself."
        canvas.text(words, column.take(20, 10), theme.BODY, theme.SOFT, "centre")
    elif par is not None:
        draw_stars(canvas, column.take(32, 12).centred(96), position.moves, par, 30)
    label = "Next level" if game.next_puzzle else "Choose a level"
    actions.play_on(ui, column.take(40, 12), label, game.open_next_level)
    draw_review_offer(ui, column, game)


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
