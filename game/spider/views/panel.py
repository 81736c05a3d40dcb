"""The side panel: the count, the ways up and down, the hint, and the path spelled out."""

from functools import partial

from game.levels.views.hint_card import Advice, draw_hint
from game.levels.views.score import (
    draw_pack,
    draw_result,
    draw_score,
    levels_button,
    sandbox_button,
)
from game.shell.views import actions
from game.shell.views.score import draw_note
from game.spider.controller import SpiderController
from game.spider.match import RESTART, VERBS
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from solvers.jobs import Work
from solvers.search.method import Algorithm
from solvers.spider.maze import BITS, DOWN, EAST, LETTERS, NORTH, SOUTH, UP, WEST
from solvers.spider.methods import METHODS
from solvers.spider.watch import WatchedSearch
from solvers.wording import counted

_ACROSS, _ROWS = 8, 4  # the grid in which a path's letters are drawn
_TIPS = {
    Algorithm.BFS: "Breadth first: the oldest chamber next. It finds a shortest path  (1)",
    Algorithm.DFS: "Depth first: the newest chamber next. It finds some path  (2)",
    Algorithm.A_STAR: "A*: it heads for the spout first. It finds a shortest path  (3)",
}
_RAIN_HELP = {
    Algorithm.BFS: (
        "The water spreads evenly, so it fills every chamber that is one move away, then two, and "
        "so on. That is a breadth-first search (BFS), and it reaches the spout by a shortest path."
    ),
    Algorithm.DFS: (
        "The water follows one passage to its end before it tries another. That is a depth-first "
        "search (DFS), and its path may not be the shortest."
    ),
    Algorithm.A_STAR: (
        "The water runs first where the moves so far, plus the distance left, are least. That is "
        "A*, and it reaches the spout by a shortest path."
    ),
}


def draw_panel(ui: Ui, box: Box, game: SpiderController) -> None:
    """Draw the side panel for playing or watching, with its buttons at the foot."""
    canvas = ui.canvas
    jobs = game.jobs
    match = game.match
    widgets.panel(canvas, box)
    buttons, body = box.inset(theme.GUTTER).cut_bottom(actions.FOOTER, theme.GUTTER)
    with scrolling(ui, body, "Panel") as column:
        onward = jobs.distance(match.state.cell) if jobs.hinting else None
        draw_score(canvas, column, game, "Moves", onward)
        if game.unsolvable:
            draw_note(
                canvas, column, "This box has no solution: no way leads to the spout.", theme.BAD
            )
        if search := jobs.watched:
            _draw_search(ui, column, game, search)
        elif game.finished:
            again = ("New maze", game.new_game) if match.in_sandbox else None
            draw_result(ui, column, game, "Out came the sun!", again)
        else:
            _draw_play(ui, column, game)
        if not search:
            draw_pack(ui, column, game)
    _draw_buttons(ui, buttons, game)


def _draw_buttons(ui: Ui, box: Box, game: SpiderController) -> None:
    """Draw the buttons at the panel's foot, which differ between a level and the sandbox."""
    watch, beside, (restart, middle, levels) = actions.footer_cells(box)
    tip = "Watch rain flood the box from the spider"
    actions.watch(ui, watch, game.toggle_watching, game.jobs.watching, tip)
    if game.match.in_sandbox:
        _draw_algorithms(ui, beside, game)
    else:
        sandbox_button(ui, beside, game, "Boxes of any size, and three searches")
        levels = middle._replace(w=levels.right - middle.x)
    actions.restart(ui, restart, partial(game.play, RESTART), game.match.state.moves > 0)
    if game.match.in_sandbox:
        tip = "A new maze of any size"
        actions.small_button(ui, middle, "Random", game.new_game, "shuffle", tip=tip)
    levels_button(ui, levels, game)


def _draw_algorithms(ui: Ui, box: Box, game: SpiderController) -> None:
    """Draw the choice of a search to watch, and bind a number key to each."""
    names = {algorithm: algorithm.value for algorithm in METHODS}
    widgets.choice(ui, box, "Algorithm", names, game.jobs.algorithm, game.watch, _TIPS)
    for number, algorithm in enumerate(METHODS, 1):
        ui.shortcut(str(number), partial(game.watch, algorithm))


def _draw_play(ui: Ui, column: Column, game: SpiderController) -> None:
    """Draw the buttons that climb and drop, any tip, and the hint. Bind the keys that walk."""
    exits = game.maze.exits.item(game.match.state.cell)
    for key, direction in {"Up": NORTH, "Right": EAST, "Down": SOUTH, "Left": WEST}.items():
        if exits & BITS[direction]:
            ui.shortcut(key, partial(game.play, LETTERS[direction]))
    cells = column.take(40, 10).columns(2, 6)
    ways = (UP, "Climb", "ladder"), (DOWN, "Drop", "hole")
    for cell, (direction, label, icon) in zip(cells, ways, strict=True):
        letter = LETTERS[direction]
        widgets.button(
            ui,
            cell,
            label,
            partial(game.play, letter),
            icon=icon,
            key=letter,
            tip=VERBS[direction].capitalize(),
            disabled=None if exits & BITS[direction] else f"There is no {icon} in this chamber",
        )
    if (level := game.match.built_in) and level.tip:
        draw_note(ui.canvas, column, level.tip, theme.TEXT)
    draw_hint(ui, column, game, partial(_advice, game))
    if game.hinted_directions:
        widgets.heading(ui.canvas, column.take(24).inset(8, 0), "A shortest path from here")
        _draw_letters(ui, column, game.hinted_directions, 0)
    if game.match.in_sandbox:
        tip = "The example mazes, and the open file’s"
        box = column.take(32, 8)
        actions.small_button(ui, box, "Mazes", game.choose_maze, "list", "K", tip)


def _advice(game: SpiderController) -> Advice | Work:
    """Return the next move of the whole way, or the progress of the search for it."""
    jobs = game.jobs
    left = jobs.distance(game.match.state.cell)
    if game.hinted_directions and left:
        direction = game.hinted_directions[0]
        words = f"The spout is {counted(left, 'move')} away."
        return Advice(VERBS[direction].capitalize(), words, partial(game.play, LETTERS[direction]))
    if jobs.distances.done:
        return Advice("There is no way", "The spout cannot be reached from here.")
    return jobs.distances.work or Advice("No hint", "The solver failed.")


def _draw_search(ui: Ui, column: Column, game: SpiderController, search: WatchedSearch) -> None:
    """Draw how much of each level a search has visited, and its path once that is found."""
    canvas = ui.canvas
    contents = game.exploded
    directions = search.directions
    walked = game.playback.step - len(search)
    if not game.match.in_sandbox:
        _draw_algorithms(ui, column.take(30, 8), game)
    draw_note(canvas, column, _RAIN_HELP[search.algorithm], theme.SOFT)
    if walked >= 0 and directions:
        copy, head = column.take(26, 2).cut_right(70)
        widgets.heading(canvas, head.inset(8, 0), f"The path: {counted(len(directions), 'move')}")
        to_clipboard = partial(game.copy_moves, directions)
        actions.small_button(ui, copy, "Copy", to_clipboard, "copy", "Ctrl+C", "Copy the moves")
        _draw_letters(ui, column, directions, walked - 1)
    aside = "" if len(contents.chambers) == len(game.maze) else "in view"
    widgets.heading(canvas, column.take(24).inset(8, 0), "Flooded, by level", aside)
    label_width = canvas.width_of(str(contents.region.levels[-1]), theme.STRONG) + 14
    for level in reversed(contents.region.levels):
        floors = [
            contents.chambers[place].distance is not None for place in contents.region.places(level)
        ]
        name, row = column.take(24).inset(8, 0).cut_left(label_width)
        count, bar = row.cut_right(66, 6)
        ink = theme.TEXT if level == game.level else theme.FAINT
        canvas.text(game.level_label(level), name, theme.STRONG, ink)
        widgets.progress(canvas, bar.centred(h=6), sum(floors) / len(floors))
        canvas.text(f"{sum(floors)} of {len(floors)}", count, theme.CAPTION, theme.SOFT, "right")
    column.y += 10
    actions.back_to_game(ui, column, game.toggle_watching)


def _draw_letters(ui: Ui, column: Column, directions: bytes, lit: int) -> None:
    """Draw a few rows of a path's letters, around the move at index `lit`, which is in gold."""
    last_top = max(0, (len(directions) - 1) // _ACROSS - _ROWS + 1)
    top = max(0, min(last_top, lit // _ACROSS - 1)) * _ACROSS
    for first in range(top, min(len(directions), top + _ROWS * _ACROSS), _ACROSS):
        cells = column.take(28, 4).columns(_ACROSS, 4)
        for index, cell in zip(range(first, len(directions)), cells, strict=False):
            fill, ink = theme.RAISED, theme.FAINT if index < lit else theme.TEXT
            if index == lit:
                fill, ink = theme.GOLD, theme.INK
            ui.canvas.rect(cell, fill, 6)
            ui.canvas.text(LETTERS[directions[index]], cell, theme.STRONG, ink, "centre")
    if len(directions) > _ROWS * _ACROSS:
        shown = f"Moves {top + 1:,} to {min(len(directions), top + _ROWS * _ACROSS):,}"
        ui.canvas.text(shown, column.take(16).inset(8, 0), theme.TINY, theme.FAINT, "right")
    column.y += 6
