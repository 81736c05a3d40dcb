"""The side panel of a level: in play, and while a search is watched."""

from game.levels.views.score import draw_pack, levels_button, sandbox_button
from game.maze.controller import MazeController
from game.maze.views.panel import draw_searchers, restart_button
from game.maze.views.play import dark_button, draw_play
from game.maze.wording import SEARCHERS
from game.shell.views import actions
from game.shell.views.score import draw_note
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from game.ui.widgets import ButtonStyle

_LOOP = (
    "A search keeps the trails that it has found but not yet followed, and takes up one at a time. "
    "A Stack takes the newest, and a Queue the oldest. The Heap takes the most promising, by its "
    "steps so far plus the distance left: that is A*."
)
_SHOTS = (
    "With shots, a position is a square and the number of shots left, so a search may come to a "
    "square more than once."
)
_NUMBERS = " A blue square shows the most shots that it was reached with."


def draw_level_panel(ui: Ui, box: Box, game: MazeController) -> None:
    """Draw the panel, with its buttons at the foot."""
    widgets.panel(ui.canvas, box)
    buttons, body = box.inset(theme.GUTTER).cut_bottom(actions.FOOTER, theme.GUTTER)
    with scrolling(ui, body, "Panel") as column:
        if game.jobs.watching:
            _draw_watching(ui, column, game)
        else:
            draw_play(ui, column, game)
            draw_pack(ui, column, game)
    watch, beside, (restart, edit, levels) = actions.footer_cells(buttons)
    dark, sandbox = beside.columns(2, 6)
    tip = "Watch the computer find the way"
    actions.watch(ui, watch, game.toggle_watching, game.jobs.watching, tip)
    dark_button(ui, dark, game)
    sandbox_button(ui, sandbox, game, "Blast, draw and race mazes of any size")
    restart_button(ui, restart, game)
    actions.edit(ui, edit, game.toggle_editing, False, "Make a level of your own from this one")
    levels_button(ui, levels, game)


def _draw_watching(ui: Ui, column: Column, game: MazeController) -> None:
    """Draw the choice of searchers, and what they do."""
    canvas = ui.canvas
    jobs = game.jobs
    widgets.heading(canvas, column.take(24, 2).inset(8, 0), "Who searches")
    draw_searchers(ui, column.take(30, 6), game)
    look = ButtonStyle.ON if jobs.racing else ButtonStyle.PLAIN
    label = "Race the Stack, the Queue and the Heap"
    widgets.slim_button(ui, column.take(32, 12), label, game.race, look=look, name="Race")
    if not jobs.racing:
        (algorithm,) = jobs.algorithms
        draw_note(canvas, column, f"{algorithm.title()}. {SEARCHERS[algorithm].tip}.", theme.TEXT)
    draw_note(canvas, column, _LOOP, theme.SOFT)
    if game.match.state.puzzle.shots:
        draw_note(canvas, column, _SHOTS + (_NUMBERS if game.scenic else ""), theme.SOFT)
    actions.back_to_game(ui, column, jobs.stop_watching)
