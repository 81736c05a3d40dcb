"""The side panel: the shotgun, the editor's brushes, the choice of searcher, and the score."""

from functools import partial

from game.maze.controller import MazeController
from game.maze.match import Clear, Restart, Shoot
from game.maze.views.raster import THIN_FROM
from game.maze.wording import SEARCHERS, format_cost
from game.shell.views import actions
from game.shell.views.score import draw_hint, draw_note, draw_result, draw_review_offer, draw_score
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from solvers.jobs import Work
from solvers.maze import Algorithm
from solvers.maze.grid import COMPASS, MAX_COST, PLAIN, STEPS, WALL, cost_of
from solvers.wording import counted

Searchers = tuple[Algorithm, ...]  # the searchers that are watched together
_DIRECTION_NAMES = {"N": "north", "E": "east", "S": "south", "W": "west"}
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
    """Draw the buttons at the panel's foot: Watch, Evaluate, Restart, Edit and Random."""
    state = game.match.state
    watch, evaluate, (restart, edit, new) = actions.footer_cells(box)
    tip = "Watch Stack, Queue and Heap race"
    actions.watch(ui, watch, game.toggle_watching, game.jobs.racing, tip)
    tip = "Compare the three over ten mazes"
    actions.small_button(ui, evaluate, "Evaluate", game.evaluate, "chart-line", "V", tip)
    walk_again = partial(game.play, Restart(state.diagonal))
    actions.restart(ui, restart, walk_again, state.trail.steps > 0)
    actions.edit(ui, edit, game.toggle_editing, game.editing, "Draw walls and costly ground")
    actions.small_button(ui, new, "Random", game.new_game, "shuffle", tip="A new maze of any size")


def _draw_editor(ui: Ui, column: Column, game: MazeController) -> None:
    """Draw the editor's controls: the choice of brush, the ground's cost, and Clear."""
    brushes = {WALL: "Wall", PLAIN: "Erase", game.ground_cost: f"Ground costing {game.ground_cost}"}
    tips = {WALL: "Drag to draw. Begin on a wall to erase. The right button pans"}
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


def _draw_options(ui: Ui, column: Column, game: MazeController, spacious: bool) -> None:
    """Draw the choice of a searcher to watch, and the switches for diagonals and thin walls."""
    chosen = game.jobs.algorithms
    show = game.jobs.watch
    diagonal = game.match.state.diagonal
    height = 30 if spacious else 28
    singles: dict[Searchers, str] = {(a,): a.title() for a in Algorithm}
    tips: dict[Searchers, str] = {
        (a,): f"{info.method}. {info.tip}" for a, info in SEARCHERS.items()
    }
    widgets.choice(ui, column.take(height, 3), "Searcher", singles, chosen, show, tips)
    left, right = column.take(height).inset(6, 0).columns(2, 14)
    tip = "A diagonal step costs √2, and may not cut a corner"
    widgets.switch(
        ui, left, "Diagonals", diagonal, lambda on: game.play(Restart(on)), key="D", tip=tip
    )
    if not game.editing:  # The editor always shows every cell whole.
        thin = partial(setattr, game, "thin_walls")
        widgets.switch(ui, right, "Thin walls", game.thin_walls, thin)
    for number, searchers in enumerate(singles, 1):
        ui.shortcut(str(number), partial(show, searchers))


def _draw_play(ui: Ui, column: Column, game: MazeController) -> None:
    """Draw the walk's cost against the best, and then the hint or the result."""
    state = game.match.state
    trail = state.trail
    jobs = game.jobs
    cost = cost_of(trail.units)
    best = jobs.shortest.answer.cost if jobs.shortest.answer else None
    remaining = jobs.best_path.cost if jobs.best_path else None
    if state.arrived:
        remaining = 0
    steps = counted(trail.steps, "step")
    title = "Your trail" if cost == trail.steps else f"Your trail’s cost, over {steps}"
    draw_score(ui.canvas, column, title, cost, best, remaining, state.arrived, format_cost)
    if state.arrived and trail.steps:
        draw_result(ui, column, "flag", "You reached the flag", ("New maze", game.new_game))
        draw_review_offer(ui, column, game)
    elif not state.arrived:
        draw_hint(ui, column, jobs.hinting, jobs.toggle_hints, *_advice(game))
        draw_note(ui.canvas, column, _WALKING_HELP, theme.FAINT, theme.CAPTION)
    if state.unshot != state.maze and game.thin_walls and game.camera.scale >= THIN_FROM:
        draw_note(ui.canvas, column, _DOTS_HELP, theme.FAINT, theme.CAPTION)


def _advice(game: MazeController) -> tuple[tuple[str, str] | Work, Action | None]:
    """Return the hint's title and reason, or else the `Work` so far, and any action to play it."""
    jobs = game.jobs
    hint = jobs.best_path
    if not hint:
        return jobs.hint.work or ("No hint", "The search for one failed."), None
    if hint.path is None:
        return ("There is no way", "The goal is walled off. Shoot, or erase a wall."), None
    step = tuple((hint.path[1] - hint.path[0]).tolist())
    direction = "-".join(_DIRECTION_NAMES[letter] for letter in COMPASS[STEPS.index(step)])
    reason = f"The goal is {counted(hint.steps or 0, 'step')} away, along the gold line."
    if hint is jobs.hint.quick:
        reason = f"A quick hint. {reason}"
    return (f"Go {direction}", reason), partial(game.step, *step)
