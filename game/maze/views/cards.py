"""The panels around the boards: one searcher's, or three side by side for a race."""

from game.maze.controller import MazeController
from game.maze.jobs import Searches
from game.maze.views.board import Bubble, draw_board
from game.maze.wording import SEARCHERS, amount
from game.ui import theme, widgets
from game.ui.board import zoom_buttons
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box

_PLACES = ("First", "Second", "Third")


def draw_race(ui: Ui, box: Box, game: MazeController) -> Bubble | None:
    canvas, searches = ui.canvas, game.searches
    width = (box.w - 2 * theme.GUTTER) // 3
    roomy = box.h >= width + 190
    bubble = None
    for index, card in enumerate(box.columns(3, theme.GUTTER)):
        border = theme.either("#B98F2F", theme.BEST) if _has_won(searches, index) else None
        widgets.panel(canvas, card, border)
        head, rest = card.cut_top(64 if roomy else 52)
        _heading(canvas, head.inset(14, 0), searches, index, roomy)
        figures, board = rest.cut_bottom(134 if roomy else 92)
        board = Box(round(board.x) + 6, round(board.y), width - 12, round(board.h))
        bubble = draw_board(ui, board, game, index) or bubble
        if index == 2:
            zoom_buttons(ui, game.camera, (card.right - 4, card.bottom - 4))
            figures = figures.cut_right(24)[1]
        _figures(canvas, figures.inset(14, 8), searches, index, roomy)
    return bubble


def draw_single(ui: Ui, box: Box, game: MazeController) -> Bubble | None:
    widgets.panel(ui.canvas, box)
    board = box.inset(6)
    if game.searches.algorithms:
        head, board = board.cut_top(46, 6)
        _heading(ui.canvas, head.inset(8, 0), game.searches, 0, True)
    bubble = draw_board(ui, board, game)
    zoom_buttons(ui, game.camera, (box.right - 8, box.bottom - 8))
    return bubble


def _standing(searches: Searches, index: int) -> tuple[str, theme.Colour]:
    search = searches.flood(index)
    if not search or searches.step < len(search):
        return ("Failed", theme.BAD) if searches.job.failure else ("Searching", theme.FRONTIER)
    if search.solution.path is None:
        return "No path", theme.BAD
    place = sum(len(other) < len(search) for other in searches.floods)
    if not searches.racing:
        return "Found", theme.GOLD_TEXT
    return _PLACES[place], theme.SOFT if place else theme.GOLD_TEXT


def _has_won(searches: Searches, index: int) -> bool:
    return _standing(searches, index)[0] == _PLACES[0]


def _heading(canvas: Canvas, box: Box, searches: Searches, index: int, roomy: bool) -> None:
    algorithm = searches.algorithms[index]
    about = SEARCHERS[algorithm]
    if roomy:
        icon, box = box.cut_left(40, 12)
        canvas.rect(icon.centred(h=40), theme.RAISED)
        canvas.icon(about.icon, icon.centre, theme.TEXT, 20)
    title, method = box.centred(h=42).cut_top(24)
    canvas.text(algorithm.title(), title, theme.TITLE)
    canvas.text(about.method, method, theme.CAPTION, theme.SOFT)
    widgets.chip(canvas, (title.right, title.centre[1]), *_standing(searches, index))


def _figures(canvas: Canvas, box: Box, searches: Searches, index: int, roomy: bool) -> None:
    search, step, won = searches.flood(index), searches.step, _has_won(searches, index)
    visited = min(step, len(search)) if search else 0
    share = visited / search.maze.open_cells if search else 0
    row, box = box.cut_top(50 if roomy else 26)
    style, ink = theme.BIG_FIGURE if roomy else theme.FIGURE, theme.GOLD_TEXT if won else theme.TEXT
    used = canvas.text(f"{share:.1%}", row, style, ink)
    beside = row.cut_left(used + 10)[1].moved(0, 7 if roomy else 3)
    canvas.text("of open cells" + " visited" * roomy, beside, theme.BODY, theme.SOFT)
    bar, box = box.cut_top(18 if roomy else 8)
    fill = theme.BEST if won else theme.ACCENT
    widgets.progress(canvas, bar.centred(h=8 if roomy else 4), share, fill)
    cost = search.solution.cost if search and visited == len(search) else None
    figures = {
        "Visited": f"{visited:,}",
        "Frontier": f"{search.frontier_size(step) if search else 0:,}",
        "Path cost": "–" if cost is None else amount(cost),
    }
    for (name, value), cell in zip(figures.items(), box.columns(3, 4), strict=True):
        widgets.figure(canvas, cell, value, name)
