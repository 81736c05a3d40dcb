"""The maze in play: what the mouse does on it, and the marks that change from frame to frame."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from game.maze import picture
from game.maze.match import Move, Paint, Place, Walk
from game.maze.picture import Sight
from game.maze.raster import RUBBLE
from game.maze.wording import amount
from game.ui import theme
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Control, Drag, Ui, draw_bubble
from game.ui.layout import Box, Point
from solvers.maze import Maze
from solvers.maze.grid import PLAIN, WALL, Cell
from solvers.maze.watch import Recording

if TYPE_CHECKING:
    from game.maze.scene import MazeTable

_LEFT_BUTTON = 1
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

    name = "Board" if not index else f"Board {index + 1}"
    control = Control(name, box, focusable=False, hand=False)
    control.press = partial(_press, table, box, explorer)
    control.drag = partial(_drag, table, box)
    control.release = table.commit_draft
    control.click = None if table.editing or table.draft else partial(_click, ui, table, box)
    control.wheel = partial(_wheel, ui, camera, box)
    control.hand = _end_at(table, ui.mouse, explorer) is not None
    hovered = ui.add(control).hovered
    with canvas.clipped(box):
        first = table.match.states[0].maze
        picture.draw_maze(canvas, camera, Sight(maze, first, thin, search, step, lines))
        if table.blast and not ui.still:
            table.blast.draw(canvas, camera)
        if explorer != maze.start:
            canvas.circle(picture.cell_point(camera, maze.start), 5, theme.WINDOW, theme.TEXT, 2)
        reached = state.arrived or (
            search is not None and finished and bool(search.solution.path is not None)
        )
        picture.draw_marker(
            canvas, camera, maze.goal, "flag", theme.GOLD if reached else theme.GOOD
        )
        picture.draw_marker(canvas, camera, explorer, "footprints", theme.WHITE)
        if search and step and not finished:
            picture.draw_current(canvas, camera, tuple(search.order[step - 1].tolist()))
        cell = _cell_at(camera, ui.mouse)
        if hovered and maze.contains(cell) and (search or table.editing):
            side = max(6, camera.scale + 2)
            canvas.rect(
                Box.around(picture.cell_point(camera, cell), side, side), None, 2, theme.WHITE
            )
    if hovered and search and not ui.dragging and maze.cost(cell) and search.maze.cost(cell):
        table.bubble = _about(search, cell, step)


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
    return (
        title,
        f"{words}: visit number {visit + 1:,}" if visit < step else f"{words}: on the frontier",
    )


def _cell_at(camera: Camera, point: Point) -> Cell:
    x, y = camera.to_world(point)
    return math.floor(x), math.floor(y)


def _end_at(table: MazeTable, point: Point, explorer: Cell) -> Place | None:
    camera = table.camera
    for end in (Place("start", explorer), Place("goal", table.maze.goal)):
        if math.dist(point, picture.cell_point(camera, end.cell)) <= picture.marker_radius(camera):
            return end
    return None


def _press(table: MazeTable, box: Box, explorer: Cell, point: Point, button: int) -> None:
    table.camera.box, table.held = box, None
    cell = _cell_at(table.camera, point)
    if button == _LEFT_BUTTON:
        table.held = _end_at(table, point, explorer)
        if table.editing and not table.held:
            erasing = (
                table.brush == WALL and table.maze.contains(cell) and not table.maze.cost(cell)
            )
            table.held = Paint([cell], PLAIN if erasing else table.brush)
            table.sketch(table.held)


def _drag(table: MazeTable, box: Box, drag: Drag) -> None:
    camera, held = table.camera, table.held
    camera.box = box
    cell = _cell_at(camera, drag.now)
    move: Move
    if isinstance(held, Paint):
        fresh = [c for c in _between(held.cells[-1], cell) if table.maze.contains(c)]
        move = Paint(held.cells + fresh, held.cost)
    elif isinstance(held, Place):
        x, y = camera.to_world(drag.now)
        near = [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        free = [c for c in near if table.maze.cost(c)] or [held.cell]
        move = Place(held.end, min(free, key=lambda c: math.dist(c, (x - 0.5, y - 0.5))))
    else:
        camera.drag(drag)
        return
    if move != held:
        table.held = move
        table.sketch(move)


def _between(start: Cell, end: Cell) -> list[Cell]:
    """The cells after `start` up to `end`, each beside the last, so that a wall has no gaps."""
    (x, y), dx, dy, cells = start, end[0] - start[0], end[1] - start[1], []
    while (x, y) != end:
        if y == end[1] or (x != end[0] and abs((x - start[0]) * dy) <= abs((y - start[1]) * dx)):
            x += 1 if dx > 0 else -1
        else:
            y += 1 if dy > 0 else -1
        cells.append((x, y))
    return cells


def _click(ui: Ui, table: MazeTable, box: Box) -> None:
    """Walk in a straight line toward the click, for as long as the way is open."""
    table.camera.box, state = box, table.match.state
    if table.held:
        return
    (x, y), (to_x, to_y) = state.trail.cell, _cell_at(table.camera, ui.mouse)
    dx, dy = to_x - x, to_y - y
    reach = max(abs(dx), abs(dy))
    slanted = state.diagonal and 2 * min(abs(dx), abs(dy)) > reach
    across = int(math.copysign(slanted or abs(dx) == reach, dx))
    down = int(math.copysign(slanted or abs(dx) != reach, dy))
    cells = [(x + across, y + down)]
    while len(cells) < reach and cells[-1] != state.maze.goal:
        onward = cells[-1][0] + across, cells[-1][1] + down
        if onward not in state.maze.neighbours(cells[-1], state.diagonal):
            break
        cells.append(onward)
    if reach:
        table.play(Walk(cells))


def _wheel(ui: Ui, camera: Camera, box: Box, notches: float) -> None:
    camera.box = box
    camera.wheel(notches, ui.mouse)
