"""The side panel's parts for playing: the score, the aimed Shotgun, the hint and the result."""

from functools import partial

from game.levels.views.hint_card import Advice, draw_hint
from game.levels.views.score import draw_result, draw_score
from game.maze.controller import MazeController
from game.maze.match import Darken, Fire
from game.maze.views import comparison
from game.maze.views.scenery import art
from game.maze.wording import direction_name
from game.shell.views.score import draw_note
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column
from game.ui.widgets import ButtonStyle
from solvers.jobs import Work
from solvers.maze.grid import cost_of
from solvers.wording import counted

_NUMBERS = "No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"
_DARK_HELP = (
    "You see only what you have passed, and the flag. Reach it in few steps, and then see whether "
    "you explored less of the maze than the computer."
)


def draw_play(ui: Ui, column: Column, game: MazeController) -> None:
    """Draw the walk's cost against the best, and then the shots and the hint, or the result."""
    canvas = ui.canvas
    match = game.match
    state = match.state
    way = game.jobs.best_path
    title = "Steps"
    if match.in_sandbox:
        plain = cost_of(state.trail.units) == state.trail.steps
        title = "Your trail" if plain else f"Cost, over {counted(state.trail.steps, 'step')}"
    draw_score(canvas, column, game, title, way.cost if way else None)
    if game.unsolvable:
        draw_note(canvas, column, f"This maze has no solution: {game.why_unsolvable}.", theme.BAD)
    if state.arrived and state.trail.steps:
        onward = ("New maze", game.new_game) if match.in_sandbox else None
        if match.setup.dark:
            onward = "Another in the dark", game.open_another_in_the_dark
        draw_result(ui, column, game, "You reached the flag", onward)
        if compared := comparison.explorations(game):
            draw_note(canvas, column, comparison.lesson(compared), theme.SOFT)
    elif not state.arrived:
        if state.puzzle.shots:
            _draw_shots(ui, column, game)
        out_of_shots = state.puzzle.shots and not state.shots_left  # a tip may be about shooting
        if state.dark:
            draw_note(canvas, column, _DARK_HELP, theme.TEXT)
        elif (level := match.built_in) and level.tip and not out_of_shots:
            draw_note(canvas, column, level.tip, theme.TEXT)
        has_shotgun = match.in_sandbox or state.puzzle.shots
        look = ButtonStyle.PLAIN if has_shotgun else ButtonStyle.MAIN
        draw_hint(ui, column, game, partial(_advice, game), look)


def dark_button(ui: Ui, box: Box, game: MazeController) -> None:
    """Draw the button that starts the walk again in the dark, or in the light."""
    dark = game.match.state.dark
    widgets.slim_button(
        ui,
        box,
        "Dark",
        partial(game.play, Darken(not dark)),
        icon="moon",
        look=ButtonStyle.ON if dark else ButtonStyle.PLAIN,
        key="K",
        tip="Start again in the light" if dark else "Start again, seeing only what you explore",
    )


def _draw_shots(ui: Ui, column: Column, game: MazeController) -> None:
    """Draw a cartridge for each aimed shot, and the button that fires one."""
    canvas = ui.canvas
    state = game.match.state
    shots, left = state.puzzle.shots, state.shots_left
    row = column.take(46, 8).inset(8, 0)
    shells, words = row.cut_left(min(25 * shots, 100), 10)
    for index, cell in enumerate(shells.columns(shots)):
        width = min(23, cell.w)
        canvas.shape(art.shell(index >= left), art.SHELL_VIEW, cell.centred(width, width * 1.75))
    title, about = words.inset(0, 3).rows(2)
    canvas.text(f"{_NUMBERS[left]} {'shot' if left == 1 else 'shots'} left", title, theme.ROW_TITLE)
    note = "For hedges, not stone." if left else "Undo gives one back."
    canvas.text(note, about, theme.CAPTION, theme.SOFT)
    widgets.main_button(
        ui,
        column.take(44, 10),
        "Shotgun",
        game.fire,
        icon="crosshair",
        key="S",
        tip="Clear the hedge that you are facing",
        disabled=None if left else "You have no shots left",
        style=theme.COUNTER,
    )


def _advice(game: MazeController) -> Advice | Work:
    """Return the next step of the whole way, or the progress of the search for it."""
    jobs = game.jobs
    way = jobs.best_path
    if not way:
        return jobs.hint.work or Advice("No hint", "The search for one failed.")
    if way.path is None:
        return Advice("There is no way", "The flag cannot be reached from here.")
    (x, y), (to_x, to_y) = way.path[:2].tolist()
    direction = direction_name(to_x - x, to_y - y)
    words = f"The flag is {counted(way.steps or 0, 'square')} away, along the gold line."
    if way is jobs.hint.quick:
        words = f"A quick hint. {words}"
    if game.maze.is_hedge((to_x, to_y)):
        return Advice(f"Shoot {direction}", words, partial(game.play, Fire((to_x, to_y))))
    return Advice(f"Go {direction}", words, partial(game.step, to_x - x, to_y - y))
