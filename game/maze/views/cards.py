"""The panels around the boards: one searcher's, or three side by side for a race."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.maze.views.board import draw_board
from game.maze.wording import SEARCHERS, amount
from game.ui import theme, widgets
from game.ui.board import zoom_buttons
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.maze import Algorithm
from solvers.maze.watch import Recording

if TYPE_CHECKING:
    from game.maze.scene import MazeTable

_PLACES = ("First", "Second", "Third")


def draw_race(ui: Ui, box: Box, table: MazeTable) -> None:
    canvas, searches = ui.canvas, table.searches
    width = (box.w - 2 * theme.GUTTER) // 3
    roomy = box.h >= width + 190
    for index, card in enumerate(box.columns(3, theme.GUTTER)):
        search = searches.recordings[index] if searches.recordings else None
        standing = _standing(table, search)
        widgets.panel(canvas, card, "#B98F2F" if standing[0] == _PLACES[0] else "#222B3A")
        head, rest = card.cut_top(64 if roomy else 52)
        _heading(canvas, head.inset(14, 0), searches.algorithms[index], standing, roomy)
        figures, board = rest.cut_bottom(134 if roomy else 92)
        board = Box(round(board.x) + 6, round(board.y), width - 12, round(board.h))
        draw_board(ui, board, table, index)
        if index == 2:
            zoom_buttons(ui, table.camera, (card.right - 4, card.bottom - 4))
            figures = figures.cut_right(24)[1]
        _figures(canvas, figures.inset(14, 8), search, searches.step, standing, roomy)


def draw_single(ui: Ui, box: Box, table: MazeTable) -> None:
    canvas, searches = ui.canvas, table.searches
    widgets.panel(canvas, box)
    board = box.inset(6)
    if searches.algorithms:
        search = searches.recordings[0] if searches.recordings else None
        head, board = board.cut_top(46, 6)
        standing = _standing(table, search)
        _heading(canvas, head.inset(8, 0), searches.algorithms[0], standing, True)
    draw_board(ui, board, table, 0 if searches.algorithms else None)
    zoom_buttons(ui, table.camera, (box.right - 8, box.bottom - 8))


def _standing(table: MazeTable, search: Recording | None) -> tuple[str, theme.Colour]:
    searches = table.searches
    if not search or searches.step < len(search):
        return "Searching", theme.FRONTIER
    if search.solution.path is None:
        return "No path", theme.BAD
    place = sum(len(other) < len(search) for other in searches.recordings)
    if not searches.racing:
        return "Found", theme.GOLD
    return _PLACES[place], theme.SOFT if place else theme.GOLD


def _heading(
    canvas: Canvas, box: Box, algorithm: Algorithm, standing: tuple[str, str], roomy: bool
) -> None:
    about = SEARCHERS[algorithm]
    if roomy:
        icon, box = box.cut_left(40, 12)
        canvas.rect(icon.centred(h=40), theme.RAISED)
        canvas.icon(about.icon, icon.centre, theme.TEXT, 20)
    title, method = box.centred(h=42).cut_top(24)
    canvas.text(algorithm.title(), title, theme.TITLE)
    canvas.text(about.method, method, theme.CAPTION, theme.SOFT)
    widgets.chip(canvas, (title.right, title.centre[1]), *standing)


def _figures(
    canvas: Canvas,
    box: Box,
    search: Recording | None,
    step: int,
    standing: tuple[str, str],
    roomy: bool,
) -> None:
    visited = min(step, len(search)) if search else 0
    share = visited / search.maze.open_cells if search else 0
    won = standing[0] == _PLACES[0]
    row, box = box.cut_top(50 if roomy else 26)
    style, ink = theme.BIG_FIGURE if roomy else theme.FIGURE, theme.GOLD if won else theme.TEXT
    used = canvas.text(f"{share:.1%}", row, style, ink)
    words = row.cut_left(used + 10)[1].moved(0, 7 if roomy else 3)
    canvas.text(
        "of open cells visited" if roomy else "of open cells", words, theme.BODY, theme.SOFT
    )
    bar, box = box.cut_top(18 if roomy else 8)
    widgets.progress(
        canvas, bar.centred(h=8 if roomy else 4), share, theme.GOLD if won else theme.ACCENT
    )
    cost = search.solution.cost if search and visited == len(search) else None
    figures = {
        "Visited": f"{visited:,}",
        "Frontier": f"{search.frontier_size(step) if search else 0:,}",
        "Path cost": "–" if cost is None else amount(cost),
    }
    for (name, value), cell in zip(figures.items(), box.columns(3, 4), strict=True):
        widgets.figure(canvas, cell, value, name)
