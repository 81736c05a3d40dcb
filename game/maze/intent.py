"""What the mouse and the editor's cursor do on the maze."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from game.maze.match import Move, Paint, Place, Walk
from game.maze.views import picture
from game.ui.board import BOARD, give_cursor
from game.ui.camera import Camera
from game.ui.compass import ARROWS, step_within
from game.ui.controls import Control, Ui
from game.ui.layout import Box, Drag, Point
from solvers.maze.grid import PLAIN, WALL, Cell

if TYPE_CHECKING:
    from game.maze.scene import MazeTable

_LEFT_BUTTON = 1


def maze_control(ui: Ui, box: Box, table: MazeTable, index: int, explorer: Cell) -> Control:
    """In a race there are three, and the first has the cursor."""
    control = Control(f"{BOARD} {index + 1}" if index else BOARD, box, focusable=False)
    control.press = partial(_press, table, box, explorer)
    control.drag = partial(_drag, table, box)
    control.release = table.commit_draft
    control.click = None if table.editing or table.draft else partial(_click, ui, table, box)
    control.wheel = partial(_wheel, ui, table.camera, box)
    control.hand = _end_at(table, ui.mouse, explorer) is not None
    if table.editing and not index:
        give_cursor(ui, control, partial(_move_cursor, table), partial(_use_cursor, table))
        for arrow in ARROWS:
            ui.shortcut(f"Ctrl+{arrow}", partial(_draw_toward, ui, table, arrow))
    return control


def _move_cursor(table: MazeTable, arrow: str) -> None:
    table.keyed = step_within(table.keyed, arrow, table.maze.width, table.maze.height)
    picture.reveal_cell(table.camera, table.keyed)
    if isinstance(table.draft, Place) and table.maze.cost(table.keyed):
        table.sketch(Place(table.draft.end, table.keyed))


def _use_cursor(table: MazeTable) -> None:
    """Put down the end that is being carried, or pick one up, or else paint."""
    cell = table.keyed
    if table.draft:
        table.commit_draft()
    elif cell == table.match.state.trail.cell:
        table.sketch(Place("start", cell))
    elif cell == table.maze.goal:
        table.sketch(Place("goal", cell))
    else:
        table.sketch(_first_dab(table, cell))
        table.commit_draft()


def _draw_toward(ui: Ui, table: MazeTable, arrow: str) -> None:
    ui.focus_on(BOARD)
    table.commit_draft()
    _move_cursor(table, arrow)
    table.sketch(Paint([table.keyed], table.brush))
    table.commit_draft()


def _first_dab(table: MazeTable, cell: Cell) -> Paint:
    """The wall brush erases if it begins on a wall."""
    erasing = table.brush == WALL and table.maze.contains(cell) and not table.maze.cost(cell)
    return Paint([cell], PLAIN if erasing else table.brush)


def cell_at(camera: Camera, point: Point) -> Cell:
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
    cell = cell_at(table.camera, point)
    if button == _LEFT_BUTTON:
        table.held = _end_at(table, point, explorer)
        if table.editing and not table.held:
            table.held = _first_dab(table, cell)
            table.sketch(table.held)


def _drag(table: MazeTable, box: Box, drag: Drag) -> None:
    camera, held = table.camera, table.held
    camera.box = box
    cell = cell_at(camera, drag.now)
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
    (x, y), (to_x, to_y) = state.trail.cell, cell_at(table.camera, ui.mouse)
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
