"""The maze in play: the mouse and keys on it, and the marks that change from frame to frame."""

from collections.abc import Callable
from functools import lru_cache, partial

from game.maze.controller import MazeController
from game.maze.layout import cell_at, cell_point, marker_radius
from game.maze.match import State
from game.maze.views.picture import Line, Sight, draw_maze, path_lines
from game.maze.views.raster import MUD, RUBBLE, SOLID_WALL, ground
from game.maze.wording import amount
from game.ui import theme
from game.ui.board import BOARD, give_cursor
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.compass import ARROWS
from game.ui.controls import Control, Ui
from game.ui.layout import Box, Point
from solvers.maze.grid import PLAIN, STEPS, WALL, Cell
from solvers.maze.watch import Flood

Bubble = tuple[str, str]  # a title and words, about the cell under the mouse
_WALKING_KEYS = dict(zip(("Right", "Down", "Left", "Up", "N", "B", "Y", "U"), STEPS, strict=True))


def draw_board(ui: Ui, box: Box, game: MazeController, index: int = 0) -> Bubble | None:
    """`index` picks the search to show. All boards share a camera, so all must be one size."""
    canvas, camera, maze, search = ui.canvas, game.camera, game.maze, game.searches.flood(index)
    camera.box = box
    step = min(game.searches.step, len(search)) if search else 0
    finished = search is not None and step == len(search)
    thin = game.thin_walls and not game.editing
    lines = _lines(game, search) if finished or not search else ()
    feel = ui.add(_control(ui, box, game, index))
    cell = cell_at(camera, ui.mouse)
    with canvas.clipped(box):
        draw_maze(canvas, camera, Sight(maze, game.match.state.unshot, thin, search, step, lines))
        if not ui.still:
            _draw_sparks(canvas, camera, game.blast, game.blast_share)
        if game.explorer != maze.start:
            canvas.circle(cell_point(camera, maze.start), 5, theme.WINDOW, theme.TEXT, 2)
        found = search is not None and finished and search.solution.path is not None
        flag = theme.GOLD if game.finished or found else theme.GOOD
        _draw_marker(canvas, camera, maze.goal, "flag", flag)
        _draw_marker(canvas, camera, game.explorer, "footprints", _stark())
        if search and step and not finished:
            point = cell_point(camera, search.cell_at(step - 1))
            radius = marker_radius(camera) * 0.7
            canvas.circle(point, radius + 4, theme.faded(theme.CURRENT, 0.35))
            canvas.circle(point, radius, theme.WHITE, theme.CURRENT, radius / 2)
        if feel.focused and game.editing:
            _outline(canvas, camera, game.keyed, theme.FRONTIER, 3)
        elif feel.hovered and maze.contains(cell) and (search or game.editing):
            _outline(canvas, camera, cell, _stark(), 1)
        if feel.hovered and not (feel.pressed or game.draft or game.end_at(ui.mouse)):
            _draw_meant(canvas, game, ui.mouse)
    if feel.hovered and search and not ui.dragging and maze.cost(cell) and search.maze.cost(cell):
        return _about(search, cell, step)
    return None


def _control(ui: Ui, box: Box, game: MazeController, index: int) -> Control:
    """In a race there are three, and the first has the keys."""

    def on_this_board(action: Callable[..., object], *arguments: object) -> None:
        game.camera.box = box
        action(*arguments)

    def paint_toward(arrow: str) -> None:
        ui.focus_on(BOARD)
        game.paint_toward(arrow)

    control = Control(f"{BOARD} {index + 1}" if index else BOARD, box, focusable=False)
    control.press = partial(on_this_board, game.press)
    control.drag = partial(on_this_board, game.drag)
    control.release = game.commit_draft
    control.wheel = lambda notches: on_this_board(game.camera.wheel, notches, ui.mouse)
    control.hand = game.end_at(ui.mouse) is not None
    if not game.editing and not game.draft:
        control.click = lambda: on_this_board(game.click, ui.mouse)
    if game.editing and not index:
        give_cursor(ui, control, game.move_cursor, game.use_cursor)
        for arrow in ARROWS:
            ui.shortcut(f"Ctrl+{arrow}", partial(paint_toward, arrow))
    elif not index:
        for key, step in _WALKING_KEYS.items():
            ui.shortcut(key, partial(game.step, *step))
    return control


def _lines(game: MazeController, search: Flood | None) -> tuple[Line, ...]:
    """A search's path stands alone, or it would be lost under the trail."""
    if search:  # in a race, only a path of least cost is gold
        least = game.searches.floods[-1].solution.cost
        return path_lines(search.solution, search.solution.cost == least)
    gold = game.guide.shortest.answer if game.finished else game.guide.onward or game.guide.gold
    return () if game.draft else path_lines(gold) + _trail_lines(game.match.state)


@lru_cache(maxsize=1)
def _trail_lines(state: State) -> tuple[Line, ...]:
    return (Line(state.trail.cells(), False, 0.55),) if state.trail.steps else ()


def _draw_meant(canvas: Canvas, game: MazeController, mouse: Point) -> None:
    """What a click would do: the cell as it would be painted, or the walk."""
    camera, maze, cell = game.camera, game.maze, cell_at(game.camera, mouse)
    if game.editing:
        if maze.contains(cell):
            ink = {WALL: SOLID_WALL, PLAIN: ground()}.get(game.first_dab(cell).cost, MUD)
            side = camera.scale
            canvas.fill(Box.around(cell_point(camera, cell), side, side), theme.faded(ink, 0.7))
        return
    way, steps = game.way_toward(mouse), maze.neighbours(game.explorer, game.match.state.diagonal)
    if way and way[0] in steps and not game.finished:
        canvas.stroke([cell_point(camera, each) for each in (way[0], way[-1])], theme.SOFT, 2)
        _draw_marker(canvas, camera, way[-1], "footprints", theme.faded(_stark(), 0.55))


def _draw_sparks(canvas: Canvas, camera: Camera, cells: list[Cell], share: float) -> None:
    size, flash = max(7, min(26, camera.scale * 1.2)), theme.either("#FFF3C4", theme.GOLD)
    for index, cell in enumerate(cells):
        age = round(8 * (share * 1.5 - index * 7 % 11 / 22)) / 8
        if 0 <= age < 1:
            point = cell_point(camera, cell)
            canvas.circle(point, size * (0.5 + 0.7 * age), None, theme.faded(RUBBLE, 1 - age), 2)
            canvas.circle(point, size * 0.6 * (1 - age), theme.mix(flash, RUBBLE, age))


def _stark() -> theme.Colour:
    return theme.either(theme.WHITE, theme.TEXT)


def _draw_marker(canvas: Canvas, camera: Camera, cell: Cell, icon: str, fill: theme.Colour) -> None:
    point, radius = cell_point(camera, cell), marker_radius(camera)
    canvas.circle(point, radius + 1.5, fill, ground(), 1.5)
    ink = theme.Fixed.WINDOW if fill == theme.GOLD else theme.WINDOW
    canvas.icon(icon, point, ink, radius * 1.25)


def _outline(canvas: Canvas, camera: Camera, cell: Cell, ink: theme.Colour, width: float) -> None:
    side = max(4, camera.scale) + 2 * width
    canvas.rect(Box.around(cell_point(camera, cell), side, side), None, 2, ink, width)


def _about(search: Flood, cell: Cell, step: int) -> Bubble:
    g, h, cost = search.g_at(cell, step), search.h(cell), search.maze.cost(cell)
    visit = int(search.visited_at[cell[1], cell[0]])
    words = f"Cell {cell[0]}, {cell[1]}" + (f", cost {cost}" if cost > PLAIN else "")
    if g is None:
        return f"h = {amount(h)}", f"{words}: not reached, so it has no g or f yet"
    title = f"g {amount(g)}  +  h {amount(h)}  =  f {amount(g + h)}"
    standing = f"visit number {visit + 1:,}" if visit < step else "on the frontier"
    return title, f"{words}: {standing}"
