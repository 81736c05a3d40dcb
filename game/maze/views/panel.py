"""The sandbox's side panel: the shotgun, the editor, the choice of searcher, and the score."""

from functools import partial

from game.coach.puzzle import amount
from game.levels.views.score import levels_button
from game.maze.controller import STONE, MazeController
from game.maze.layout import suits_scenery
from game.maze.match import MAX_AIMED_SHOTS, Arm, Clear, Darken, Restart, Shoot, is_small
from game.maze.views.play import draw_play
from game.maze.views.raster import THIN_FROM
from game.maze.wording import SEARCHERS
from game.shell.views import actions
from game.shell.views.score import draw_note
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from solvers.maze import Algorithm
from solvers.maze.grid import MAX_COST, PLAIN, WALL

Searchers = tuple[Algorithm, ...]  # the searchers that are watched together
_WALKING_HELP = "Walk with the arrows, or click along a corridor. Drag the explorer or the flag."
_EDITING_HELP = (
    "Drag to draw, or move the cursor with the arrows. Enter paints its cell, or picks up and puts "
    "down the explorer or the flag. Ctrl and an arrow draw a line."
)
_WATCHING_HELP = (
    "Why? on the bar below takes this maze to the search lab. There each step has its reason, "
    "beside the heap and the pseudocode, and you can change the heuristic."
)
_DOTS_HELP = "Orange dots show where the shot walls stood. They block nothing."


def draw_panel(ui: Ui, box: Box, game: MazeController) -> None:
    """Draw the side panel for walking, editing or watching, with its buttons at the foot."""
    canvas = ui.canvas
    jobs = game.jobs
    spacious = box.h >= 800
    widgets.panel(canvas, box)
    buttons, body = box.inset(theme.GUTTER).cut_bottom(actions.FOOTER, theme.GUTTER)
    with scrolling(ui, body, "Panel") as column:
        if game.editing or not game.match.state.puzzle.shots:  # or it is the aimed one, below
            _draw_shotgun(ui, column.take(54 if spacious else 40, 6), game)
        if game.editing:
            _draw_editor(ui, column, game)
        _draw_options(ui, column, game, spacious)
        widgets.rule(canvas, column.take(9).inset(8, 0))
        if jobs.watched:
            draw_note(canvas, column, _WATCHING_HELP, theme.SOFT)
        elif work := jobs.search.work:
            widgets.working(ui, column.take(36).inset(8, 0), *work)
        elif game.editing:
            _draw_solvability(ui, column, game)
            draw_note(ui.canvas, column, _EDITING_HELP, theme.FAINT, theme.CAPTION)
        elif not jobs.watching:
            _draw_play(ui, column, game)
        if game.editing:
            actions.back_to_game(ui, column, game.toggle_editing)
        elif jobs.watching:
            actions.back_to_game(ui, column, jobs.stop_watching)
    _draw_buttons(ui, buttons, game)


def _draw_shotgun(ui: Ui, box: Box, game: MazeController) -> None:
    shoot = partial(game.play, Shoot())
    tip = "Knock out a random tenth of the inner walls"
    widgets.main_button(
        ui, box, "Shotgun", shoot, icon="crosshair", key="S", tip=tip, style=theme.TITLE
    )


def _draw_buttons(ui: Ui, box: Box, game: MazeController) -> None:
    """Draw the buttons at the panel's foot: Watch, Evaluate, Random, Restart, Edit, Levels."""
    watch, beside, (restart, edit, levels) = actions.footer_cells(box)
    evaluate, new = beside.columns(2, 6)
    tip = "Watch Stack, Queue and Heap race"
    actions.watch(ui, watch, game.toggle_watching, game.jobs.racing, tip)
    tip = "Compare the three over ten mazes"
    actions.small_button(ui, evaluate, "Evaluate", game.evaluate, "chart-line", "V", tip)
    actions.small_button(ui, new, "Random", game.new_game, "shuffle", tip="A new maze of any size")
    restart_button(ui, restart, game)
    actions.edit(ui, edit, game.toggle_editing, game.editing, "Draw walls and costly ground")
    levels_button(ui, levels, game)


def _draw_editor(ui: Ui, column: Column, game: MazeController) -> None:
    """Draw the editor's controls: the choice of brush, the ground's cost, Clear and the shots."""
    brushes = {WALL: "Hedge", STONE: "Stone", PLAIN: "Erase"}
    brushes[game.ground_cost] = f"Ground costing {game.ground_cost}"
    tips = {
        WALL: "A wall that shots clear. Begin on one to erase. The right button pans",
        STONE: "A wall that no shot clears. Begin on one to erase",
    }
    choose = partial(setattr, game, "brush")
    widgets.choice(ui, column.take(30, 4), "Brush", brushes, game.brush, choose, tips)
    clear, slider = column.take(30, 8).cut_right(90, 8)
    label, slider = slider.cut_left(44)
    ui.canvas.text("Cost", label.moved(8, 0), theme.BODY, theme.SOFT)
    span = MAX_COST - PLAIN - 1

    def set_cost(share: float) -> None:
        game.brush = game.ground_cost = PLAIN + 1 + round(share * span)

    widgets.slider(ui, slider, "Cost", (game.ground_cost - PLAIN - 1) / span, set_cost, 1 / span)
    wipe = partial(game.play, Clear())
    tip = "Remove all inner walls and costly ground"
    widgets.slim_button(ui, clear, "Clear", wipe, icon="eraser", tip=tip)
    if is_small(game.maze):
        _draw_shots_row(ui, column.take(30, 8), game)


def _draw_shots_row(ui: Ui, row: Box, game: MazeController) -> None:
    """Draw the editor's control for the number of aimed shots."""
    shots = game.match.state.puzzle.shots
    more, row = row.cut_right(30)
    figure, row = row.cut_right(30)
    less, row = row.cut_right(30)
    ui.canvas.text("Aimed shots", row.moved(8, 0), theme.BODY, theme.SOFT)
    ui.canvas.text(str(shots), figure, theme.COUNTER, align="centre")
    for cell, icon, tip, to in (
        (less, "minus", "One shot fewer", shots - 1),
        (more, "plus", "One shot more", shots + 1),
    ):
        limit = None if 0 <= to <= MAX_AIMED_SHOTS else "That is the limit"
        widgets.button(
            ui, cell, "", partial(game.play, Arm(to)), icon=icon, tip=tip, disabled=limit
        )


def _draw_solvability(ui: Ui, column: Column, game: MazeController) -> None:
    """Say whether the maze that is being edited can be solved, and at what least cost."""
    if game.unsolvable:
        draw_note(ui.canvas, column, f"No solution: {game.why_unsolvable}.", theme.BAD)
    elif game.solved_cost is not None:
        words = f"Solvable, in {amount(game.solved_cost, 'step')} at best."
        draw_note(ui.canvas, column, words, theme.GOOD, theme.STRONG)


def draw_searchers(ui: Ui, box: Box, game: MazeController) -> None:
    """Draw the choice of one searcher to watch, and bind a number key to each."""
    singles: dict[Searchers, str] = {(a,): a.title() for a in Algorithm}
    tips: dict[Searchers, str] = {
        (a,): f"{info.method}. {info.tip}" for a, info in SEARCHERS.items()
    }
    widgets.choice(ui, box, "Searcher", singles, game.jobs.algorithms, game.watch, tips)
    for number, searchers in enumerate(singles, 1):
        ui.shortcut(str(number), partial(game.watch, searchers))


def restart_button(ui: Ui, box: Box, game: MazeController) -> None:
    state = game.match.state
    walk_again = partial(game.play, Restart(state.diagonal))
    actions.restart(ui, box, walk_again, bool(state.trail.steps or state.cleared))


def _draw_options(ui: Ui, column: Column, game: MazeController, spacious: bool) -> None:
    """Draw the choice of a searcher to watch, and the switches for the rules and the look."""
    state = game.match.state
    height = 30 if spacious else 28
    draw_searchers(ui, column.take(height, 3), game)
    left, right = column.take(height).inset(6, 0).columns(2, 14)
    tip = "A diagonal step costs √2, and may not cut a corner"
    widgets.switch(
        ui, left, "Diagonals", state.diagonal, lambda on: game.play(Restart(on)), key="D", tip=tip
    )
    if game.editing:  # The editor always shows every cell whole.
        return
    widgets.switch(ui, right, "Thin walls", game.thin_walls, partial(setattr, game, "thin_walls"))
    if is_small(game.maze):
        left, right = column.take(height).inset(6, 0).columns(2, 14)
        tip = "Start again, seeing only what you explore"
        widgets.switch(
            ui, left, "Dark", state.dark, lambda on: game.play(Darken(on)), key="K", tip=tip
        )
        if suits_scenery(game.maze):
            change = partial(setattr, game, "wants_scenery")
            widgets.switch(ui, right, "Scenery", game.wants_scenery, change)


def _draw_play(ui: Ui, column: Column, game: MazeController) -> None:
    """Draw the walk's score and hint, with a note on how to walk."""
    state = game.match.state
    draw_play(ui, column, game)
    if not state.arrived:
        draw_note(ui.canvas, column, _WALKING_HELP, theme.FAINT, theme.CAPTION)
    thin = game.thin_walls and game.camera.scale >= THIN_FROM and not game.scenic
    if state.unshot != state.maze and thin:
        draw_note(ui.canvas, column, _DOTS_HELP, theme.FAINT, theme.CAPTION)
