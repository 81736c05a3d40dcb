"""The maze in play, with the marks that change from frame to frame."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from game.maze.intent import cell_at, maze_control
from game.maze.views import picture
from game.maze.views.picture import Sight
from game.maze.views.raster import RUBBLE
from game.maze.wording import amount
from game.ui import theme
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Ui, draw_bubble
from game.ui.layout import Box
from solvers.maze import Maze
from solvers.maze.grid import PLAIN, Cell
from solvers.maze.watch import Recording

if TYPE_CHECKING:
    from game.maze.scene import MazeTable

_BLAST_SECONDS, _MOST_SPARKS = 0.8, 250


class Blast:
    """Sparks where a shot has just taken walls."""

    def __init__(self, before: Maze, after: Maze, view: Box) -> None:
        x, y = max(0, int(view.x)), max(0, int(view.y))
        crop = slice(y, math.ceil(view.bottom)), slice(x, math.ceil(view.right))
        changed = before.costs()[crop] != after.costs()[crop]
        hits = np.flatnonzero(changed)
        rows, columns = np.divmod(hits[:: 1 + len(hits) // _MOST_SPARKS], changed.shape[1])
        self._cells: list[Cell] = list(
            zip((columns + x).tolist(), (rows + y).tolist(), strict=True)
        )
        self.share = 0.0

    def advance(self, seconds: float) -> None:
        self.share += seconds / _BLAST_SECONDS

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        size = max(7, min(26, camera.scale * 1.2))
        for index, cell in enumerate(self._cells):
            age = round(8 * (self.share * 1.5 - index * 7 % 11 / 22)) / 8
            if 0 <= age < 1:
                point, colour = picture.cell_point(camera, cell), theme.mix("#FFF3C4", RUBBLE, age)
                canvas.circle(
                    point, size * (0.5 + 0.7 * age), None, theme.faded(RUBBLE, 1 - age), 2
                )
                canvas.circle(point, size * 0.6 * (1 - age), colour)


def draw_board(ui: Ui, box: Box, table: MazeTable, index: int | None = None) -> None:
    """`index` picks the search to show. All boards share a camera, so all must be one size."""
    canvas, camera, state, searches = ui.canvas, table.camera, table.match.state, table.searches
    camera.box, maze = box, table.maze
    search = searches.recordings[index] if index is not None and searches.recordings else None
    step = min(searches.step, len(search)) if search else 0
    finished = search is not None and step == len(search)
    lines = (searches.lines[index or 0] if finished else ()) + table.walk_lines(not search)
    thin = table.thin_walls and not table.editing
    explorer = maze.start if table.draft else state.trail.cell
    feel = ui.add(maze_control(ui, box, table, index or 0, explorer))
    with canvas.clipped(box):
        first = table.match.start.maze
        picture.draw_maze(canvas, camera, Sight(maze, first, thin, search, step, lines))
        if table.blast and not ui.still:
            table.blast.draw(canvas, camera)
        if explorer != maze.start:
            canvas.circle(picture.cell_point(camera, maze.start), 5, theme.WINDOW, theme.TEXT, 2)
        found = search is not None and finished and search.solution.path is not None
        flag = theme.GOLD if state.arrived or found else theme.GOOD
        picture.draw_marker(canvas, camera, maze.goal, "flag", flag)
        picture.draw_marker(canvas, camera, explorer, "footprints", theme.WHITE)
        if search and step and not finished:
            picture.draw_current(canvas, camera, tuple(search.order[step - 1].tolist()))
        cell = cell_at(camera, ui.mouse)
        if feel.focused and table.editing:
            _outline(canvas, camera, table.keyed, theme.FRONTIER, 3)
        elif feel.hovered and maze.contains(cell) and (search or table.editing):
            _outline(canvas, camera, cell, theme.WHITE, 1)
    if feel.hovered and search and not ui.dragging and maze.cost(cell) and search.maze.cost(cell):
        table.bubble = _about(search, cell, step)


def _outline(canvas: Canvas, camera: Camera, cell: Cell, ink: theme.Colour, width: float) -> None:
    side = max(4, camera.scale) + 2 * width
    canvas.rect(Box.around(picture.cell_point(camera, cell), side, side), None, 2, ink, width)


def draw_cell_bubble(ui: Ui, table: MazeTable) -> None:
    if table.bubble:
        title, words = table.bubble
        draw_bubble(ui.canvas, words, Box.around(ui.mouse, 0, 36), title)


def _about(search: Recording, cell: Cell, step: int) -> tuple[str, str]:
    g, h, cost = search.g_at(cell, step), search.h(cell), search.maze.cost(cell)
    visit = int(search.visited_at[cell[1], cell[0]])
    words = f"Cell {cell[0]}, {cell[1]}" + (f", cost {cost}" if cost > PLAIN else "")
    if g is None:
        return f"h = {amount(h)}", f"{words}: not reached, so it has no g or f yet"
    title = f"g {amount(g)}  +  h {amount(h)}  =  f {amount(g + h)}"
    standing = f"visit number {visit + 1:,}" if visit < step else "on the frontier"
    return title, f"{words}: {standing}"
