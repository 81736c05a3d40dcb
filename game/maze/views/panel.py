"""The side panel: the shotgun, the editor's brushes, the choice of view, and the walk."""

from functools import partial

from game.maze.controller import MazeController
from game.maze.match import Clear, Restart, Shoot
from game.maze.views.raster import THIN_FROM
from game.maze.wording import SEARCHERS, amount
from game.shell.views import actions
from game.shell.views.score import draw_hint, draw_note, draw_result, draw_review_offer, draw_score
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from solvers.jobs import Work
from solvers.maze import Algorithm
from solvers.maze.grid import COMPASS, DEAREST, PLAIN, STEPS, WALL, cost_of
from solvers.wording import counted

View = tuple[Algorithm, ...]
_WAYS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_WALKING = "Walk with the arrows, or click along a corridor. Drag the explorer or the flag."
_EDITING = (
    "Drag to draw, or move the cursor with the arrows. Enter paints its cell, or picks up and puts "
    "down the explorer or the flag. Ctrl and an arrow draw a line."
)
_WHY = (
    "Why? on the bar below takes this maze to the search lab. There each step has its reason, "
    "beside the heap and the pseudocode, and you can change the heuristic."
)
_DOTS = "Orange dots show where the shot walls stood. They block nothing."


def draw_panel(ui: Ui, box: Box, game: MazeController) -> None:
    canvas, searches, roomy = ui.canvas, game.searches, box.h >= 800
    widgets.panel(canvas, box)
    buttons, room = box.inset(theme.GUTTER).cut_bottom(actions.FOOTER, theme.GUTTER)
    with scrolling(ui, room, "Panel") as column:
        _draw_shotgun(ui, column.take(54 if roomy else 40, 6), game)
        if game.editing:
            _draw_brushes(ui, column, game)
        _draw_views(ui, column, game, roomy)
        widgets.rule(canvas, column.take(9).inset(8, 0))
        if searches.floods:
            draw_note(canvas, column, _WHY, theme.SOFT)
        elif work := searches.job.work:
            widgets.working(ui, column.take(36).inset(8, 0), *work)
        elif game.editing:
            draw_note(ui.canvas, column, _EDITING, theme.FAINT, theme.CAPTION)
        elif not searches.algorithms:
            _draw_walk(ui, column, game)
        if game.editing:
            actions.back_to_game(ui, column, game.toggle_editing)
        elif searches.algorithms:
            actions.back_to_game(ui, column, partial(game.searches.show, ()))
    _draw_buttons(ui, buttons, game)


def _draw_shotgun(ui: Ui, box: Box, game: MazeController) -> None:
    shoot, style = partial(game.play, Shoot()), theme.TITLE
    tip = "Knock out a random tenth of the inner walls"
    widgets.main_button(ui, box, "Shotgun", shoot, icon="crosshair", key="S", tip=tip, style=style)


def _draw_buttons(ui: Ui, box: Box, game: MazeController) -> None:
    state = game.match.state
    watch, evaluate, (restart, edit, new) = actions.footer_cells(box)
    tip = "Watch Stack, Queue and Heap race"
    actions.watch(ui, watch, game.toggle_watching, game.searches.racing, tip)
    tip = "Compare the three over ten mazes"
    actions.small_button(ui, evaluate, "Evaluate", game.evaluate, "chart-line", "V", tip)
    walk_again = partial(game.play, Restart(state.diagonal))
    actions.restart(ui, restart, walk_again, state.trail.steps > 0)
    actions.edit(ui, edit, game.toggle_editing, game.editing, "Draw walls and costly ground")
    actions.small_button(ui, new, "Random", game.new_game, "shuffle", tip="A new maze of any size")


def _draw_brushes(ui: Ui, column: Column, game: MazeController) -> None:
    brushes = {WALL: "Wall", PLAIN: "Erase", game.mud: f"Ground costing {game.mud}"}
    tips = {WALL: "Drag to draw. Begin on a wall to erase. The right button pans"}
    choose = partial(setattr, game, "brush")
    widgets.choice(ui, column.take(30, 4), "Brush", brushes, game.brush, choose, tips)
    clear, slider = column.take(30, 8).cut_right(90, 8)
    label, slider = slider.cut_left(44)
    ui.canvas.text("Cost", label.moved(8, 0), theme.BODY, theme.SOFT)
    span = DEAREST - PLAIN - 1

    def set_cost(share: float) -> None:
        game.brush = game.mud = PLAIN + 1 + round(share * span)

    widgets.slider(ui, slider, "Cost", (game.mud - PLAIN - 1) / span, set_cost, 1 / span)
    wipe, tip = partial(game.play, Clear()), "Remove all inner walls and costly ground"
    widgets.slim_button(ui, clear, "Clear", wipe, icon="eraser", tip=tip)


def _draw_views(ui: Ui, column: Column, game: MazeController, roomy: bool) -> None:
    chosen, show = game.searches.algorithms, game.searches.show
    diagonal = game.match.state.diagonal
    height = 30 if roomy else 28
    singles: dict[View, str] = {(a,): a.title() for a in Algorithm}
    tips: dict[View, str] = {(a,): f"{about.method}. {about.tip}" for a, about in SEARCHERS.items()}
    widgets.choice(ui, column.take(height, 3), "Searcher", singles, chosen, show, tips)
    left, right = column.take(height).inset(6, 0).columns(2, 14)
    tip = "A diagonal step costs √2, and may not cut a corner"
    widgets.switch(
        ui, left, "Diagonals", diagonal, lambda on: game.play(Restart(on)), key="D", tip=tip
    )
    if not game.editing:  # the editor shows every cell whole
        thin = partial(setattr, game, "thin_walls")
        widgets.switch(ui, right, "Thin walls", game.thin_walls, thin)
    for number, view in enumerate(singles, 1):
        ui.shortcut(str(number), partial(show, view))


def _draw_walk(ui: Ui, column: Column, game: MazeController) -> None:
    state, trail, guide = game.match.state, game.match.state.trail, game.guide
    cost, best = cost_of(trail.units), guide.shortest.answer.cost if guide.shortest.answer else None
    onward = 0 if state.arrived else guide.onward.cost if guide.onward else None
    steps = counted(trail.steps, "step")
    title = "Your trail" if cost == trail.steps else f"Your trail’s cost, over {steps}"
    draw_score(ui.canvas, column, title, cost, best, onward, state.arrived, amount)
    if state.arrived and trail.steps:
        draw_result(ui, column, "flag", "You reached the flag", ("New maze", game.new_game))
        draw_review_offer(ui, column, game)
    elif not state.arrived:
        draw_hint(ui, column, guide.hinting, guide.toggle_hints, *_advice(game))
        draw_note(ui.canvas, column, _WALKING, theme.FAINT, theme.CAPTION)
    if state.unshot != state.maze and game.thin_walls and game.camera.scale >= THIN_FROM:
        draw_note(ui.canvas, column, _DOTS, theme.FAINT, theme.CAPTION)


def _advice(game: MazeController) -> tuple[tuple[str, str] | Work, Action | None]:
    """What the hint says, and what plays it."""
    if not (onward := game.guide.onward):
        return game.guide.hint.work or ("No hint", "The search for one failed."), None
    if onward.path is None:
        return ("There is no way", "The goal is walled off. Shoot, or erase a wall."), None
    step = tuple((onward.path[1] - onward.path[0]).tolist())
    way = "-".join(_WAYS[letter] for letter in COMPASS[STEPS.index(step)])
    reason = f"The goal is {counted(onward.steps or 0, 'step')} away, along the gold line."
    reason = "A quick hint. " * (onward is game.guide.hint.quick) + reason
    return (f"Go {way}", reason), partial(game.step, *step)
