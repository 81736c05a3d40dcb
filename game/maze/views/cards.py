"""The panels around the boards: one searcher's, or three side by side for a race."""

from game.maze.controller import MazeController
from game.maze.jobs import Jobs
from game.maze.views.board import Bubble, draw_board, draw_scenic_board
from game.maze.views.scenery.garden import Garden
from game.maze.wording import SEARCHERS, format_cost
from game.ui import theme, widgets
from game.ui.board import zoom_buttons
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box

_PLACES = ("First", "Second", "Third")


def draw_race(ui: Ui, box: Box, game: MazeController) -> Bubble | None:
    """Draw the three racers' cards side by side, and return any bubble for the mouse."""
    canvas = ui.canvas
    jobs = game.jobs
    width = (box.w - 2 * theme.GUTTER) // 3
    spacious = box.h >= width + 190
    bubble = None
    for index, card in enumerate(box.columns(3, theme.GUTTER)):
        border = theme.either("#B98F2F", theme.BEST) if _has_won(jobs, index) else None
        widgets.panel(canvas, card, border)
        head, rest = card.cut_top(64 if spacious else 52)
        _draw_heading(canvas, head.inset(14, 0), jobs, index, spacious)
        figures, board = rest.cut_bottom(134 if spacious else 92)
        board = Box(round(board.x) + 6, round(board.y), width - 12, round(board.h))
        bubble = draw_board(ui, board, game, index) or bubble
        if index == 2:
            zoom_buttons(ui, game.camera, (card.right - 4, card.bottom - 4))
            figures = figures.cut_right(24)[1]
        _draw_figures(canvas, figures.inset(14, 8), jobs, index, spacious)
    return bubble


def draw_single(ui: Ui, box: Box, game: MazeController, garden: Garden) -> Bubble | None:
    """Draw one board, under the name of any searcher, and return any bubble for the mouse."""
    if game.scenic:
        draw_scenic_board(ui, box, game, garden)
        zoom_buttons(ui, game.camera, (box.right - 8, box.bottom - 8))
        return None
    widgets.panel(ui.canvas, box)
    board = box.inset(6)
    if game.jobs.watching:
        head, board = board.cut_top(46, 6)
        _draw_heading(ui.canvas, head.inset(8, 0), game.jobs, index=0, spacious=True)
    bubble = draw_board(ui, board, game)
    zoom_buttons(ui, game.camera, (box.right - 8, box.bottom - 8))
    return bubble


def _standing(jobs: Jobs, index: int) -> tuple[str, theme.Colour]:
    """Return the word and colour for a searcher's progress, such as "Searching" or "First"."""
    search = jobs.watched_at(index)
    if not search or jobs.step < len(search):
        return ("Failed", theme.BAD) if jobs.search.failure else ("Searching", theme.FRONTIER)
    if search.solution.path is None:
        return "No path", theme.BAD
    place = sum(len(other) < len(search) for other in jobs.watched)
    if not jobs.racing:
        return "Found", theme.GOLD_TEXT
    return _PLACES[place], theme.SOFT if place else theme.GOLD_TEXT


def _has_won(jobs: Jobs, index: int) -> bool:
    return _standing(jobs, index)[0] == _PLACES[0]


def _draw_heading(canvas: Canvas, box: Box, jobs: Jobs, index: int, spacious: bool) -> None:
    """Draw the head of a card: the searcher's name, its method, and how it stands."""
    algorithm = jobs.algorithms[index]
    info = SEARCHERS[algorithm]
    if spacious:
        icon, box = box.cut_left(40, 12)
        canvas.rect(icon.centred(h=40), theme.RAISED)
        canvas.icon(info.icon, icon.centre, theme.TEXT, 20)
    title, method = box.centred(h=42).cut_top(24)
    canvas.text(algorithm.title(), title, theme.TITLE)
    canvas.text(info.method, method, theme.CAPTION, theme.SOFT)
    widgets.chip(canvas, (title.right, title.centre[1]), *_standing(jobs, index))


def _draw_figures(canvas: Canvas, box: Box, jobs: Jobs, index: int, spacious: bool) -> None:
    """Draw the foot of a card: the share of cells visited, the frontier, and the path's cost."""
    search = jobs.watched_at(index)
    step = jobs.step
    won = _has_won(jobs, index)
    visited = min(step, len(search)) if search else 0
    share = visited / search.positions if search else 0
    row, box = box.cut_top(50 if spacious else 26)
    style = theme.BIG_FIGURE if spacious else theme.FIGURE
    ink = theme.GOLD_TEXT if won else theme.TEXT
    used = canvas.text(f"{share:.1%}", row, style, ink)
    beside = row.cut_left(used + 10)[1].moved(0, 7 if spacious else 3)
    caption = "of positions" if search and search.shots else "of open cells"
    if spacious and canvas.width_of(f"{caption} visited", theme.BODY) <= beside.w:
        caption += " visited"
    canvas.text(caption, beside, theme.BODY, theme.SOFT)
    bar, box = box.cut_top(18 if spacious else 8)
    fill = theme.BEST if won else theme.ACCENT
    widgets.progress(canvas, bar.centred(h=8 if spacious else 4), share, fill)
    cost = search.solution.cost if search and visited == len(search) else None
    figures = {
        "Visited": f"{visited:,}",
        "Frontier": f"{search.frontier_size(step) if search else 0:,}",
        "Path cost": "–" if cost is None else format_cost(cost),
    }
    for (name, value), cell in zip(figures.items(), box.columns(3, 4), strict=True):
        widgets.figure(canvas, cell, value, name)
