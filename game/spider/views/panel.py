"""The side panel: the count, the moves, the hint, and the path spelled out."""

from functools import partial

from game.shell.views import actions
from game.shell.views.score import draw_hint, draw_result, draw_review_offer, draw_score
from game.spider.controller import SpiderController
from game.spider.match import RESTART
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from solvers.search.method import Algorithm
from solvers.spider.maze import BITS, DOWN, EAST, LETTERS, NAMES, NORTH, SOUTH, UP, WEST
from solvers.spider.methods import METHODS
from solvers.spider.watch import WatchedSearch
from solvers.wording import counted

_ACROSS, _ROWS = 8, 4  # the grid in which a path's letters are drawn
_TIPS = {
    Algorithm.BFS: "Breadth first: the oldest chamber next. It finds a shortest path  (1)",
    Algorithm.DFS: "Depth first: the newest chamber next. It finds some path  (2)",
    Algorithm.A_STAR: "A*: it heads for the spout first. It finds a shortest path  (3)",
}


def draw_panel(ui: Ui, box: Box, game: SpiderController) -> None:
    """Draw the side panel for playing or watching, with its buttons at the foot."""
    canvas = ui.canvas
    jobs = game.jobs
    state = game.match.state
    widgets.panel(canvas, box)
    buttons, body = box.inset(theme.GUTTER).cut_bottom(actions.FOOTER, theme.GUTTER)
    with scrolling(ui, body, "Panel") as column:
        remaining = jobs.distance(state.cell) if jobs.hinting or game.finished else None
        shortest = jobs.distance(game.match.start.cell)
        draw_score(canvas, column, "Moves", state.moves, shortest, remaining, game.finished)
        if search := jobs.watched:
            _draw_search(ui, column, game, search)
        elif game.finished:
            draw_result(ui, column, "droplets", "Up the water spout!", ("New maze", game.new_game))
            draw_review_offer(ui, column, game)
        else:
            _draw_direction_buttons(ui, column, game)
            _draw_hint(ui, column, game)
    _draw_buttons(ui, buttons, game)


def _draw_buttons(ui: Ui, box: Box, game: SpiderController) -> None:
    """Draw the buttons at the panel's foot: Watch, its algorithm, Restart, Random and Mazes."""
    watch, algorithms, (restart, new, mazes) = actions.footer_cells(box)
    tip = "Watch a search flood the maze from the spider"
    actions.watch(ui, watch, game.toggle_watching, game.jobs.watching, tip)
    names = {algorithm: algorithm.value for algorithm in METHODS}
    widgets.choice(ui, algorithms, "Algorithm", names, game.jobs.algorithm, game.watch, _TIPS)
    for number, algorithm in enumerate(METHODS, 1):
        ui.shortcut(str(number), partial(game.watch, algorithm))
    actions.restart(ui, restart, partial(game.play, RESTART), game.match.state.moves > 0)
    tip = "A new maze of any size"
    actions.small_button(ui, new, "Random", game.new_game, "shuffle", tip=tip)
    tip = "The built-in mazes, and the open file’s"
    actions.small_button(ui, mazes, "Mazes", game.choose_maze, "layout-grid", "L", tip)


def _draw_direction_buttons(ui: Ui, column: Column, game: SpiderController) -> None:
    """Draw a button for each of the six directions, and bind their keys."""
    widgets.heading(ui.canvas, column.take(24).inset(8, 0), "Move", "Arrow keys, U and D")
    climbs, arrows = column.take(84, 12).cut_right(100, 14)
    (_, north, _), (west, south, east) = (row.columns(3, 5) for row in arrows.rows(2, 5))
    up, down = climbs.rows(2, 5)
    exits = game.maze.exits.item(game.match.state.cell)
    best = game.hinted_directions[:1]
    for direction, box, icon, key in (
        (NORTH, north, "arrow-up", "Up"),
        (WEST, west, "arrow-left", "Left"),
        (SOUTH, south, "arrow-down", "Down"),
        (EAST, east, "arrow-right", "Right"),
        (UP, up, "chevrons-up", "U"),
        (DOWN, down, "chevrons-down", "D"),
    ):
        name = NAMES[direction].title()
        move = partial(game.play, LETTERS[direction])
        look = widgets.ButtonStyle.ON if direction in best else widgets.ButtonStyle.PLAIN
        why_disabled = None if exits & BITS[direction] else f"There is no way {NAMES[direction]}"
        label = name if direction in (UP, DOWN) else ""
        widgets.button(
            ui, box, label, move, icon=icon, look=look, key=key, tip=name, disabled=why_disabled
        )


def _draw_hint(ui: Ui, column: Column, game: SpiderController) -> None:
    """Draw the Hint button, or once hints are on, the next moves of a shortest path."""
    jobs = game.jobs
    directions = game.hinted_directions
    left = jobs.distance(game.match.state.cell)
    advice = jobs.distances.work or ("No hint", "The solver failed.")
    if directions and left:
        title = f"Go {', then '.join(NAMES[direction] for direction in directions[:2])}"
        advice = title, f"The spout is {counted(left, 'move')} away."
    elif jobs.distances.done:
        advice = "There is no way", "The spout cannot be reached from here."
    play = partial(game.play, LETTERS[directions[0]]) if directions else None
    draw_hint(ui, column, jobs.hinting, game.toggle_hints, advice, play, widgets.ButtonStyle.MAIN)
    if directions:
        widgets.heading(ui.canvas, column.take(24).inset(8, 0), "A shortest path from here")
        _draw_letters(ui, column, directions, 0)


def _draw_search(ui: Ui, column: Column, game: SpiderController, search: WatchedSearch) -> None:
    """Draw how much of each level a search has visited, and its path once that is found."""
    canvas = ui.canvas
    contents = game.exploded
    directions = search.directions
    walked = game.playback.step - len(search)
    if walked >= 0 and directions:
        copy, head = column.take(26, 2).cut_right(70)
        widgets.heading(canvas, head.inset(8, 0), f"The path: {counted(len(directions), 'move')}")
        to_clipboard = partial(game.copy_moves, directions)
        actions.small_button(ui, copy, "Copy", to_clipboard, "copy", "Ctrl+C", "Copy the moves")
        _draw_letters(ui, column, directions, walked - 1)
    aside = "" if len(contents.chambers) == len(game.maze) else "in view"
    widgets.heading(canvas, column.take(24).inset(8, 0), "Visited by level", aside)
    label_width = canvas.width_of(str(contents.region.levels[-1]), theme.STRONG) + 14
    for level in reversed(contents.region.levels):
        floors = [
            contents.chambers[place].distance is not None for place in contents.region.places(level)
        ]
        name, row = column.take(24).inset(8, 0).cut_left(label_width)
        count, bar = row.cut_right(66, 6)
        ink = theme.TEXT if level == game.level else theme.FAINT
        canvas.text(str(level), name, theme.STRONG, ink)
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
