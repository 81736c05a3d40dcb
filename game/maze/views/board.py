"""Draws the maze in play, with its markers, and binds the mouse and the keys to it."""

from collections.abc import Callable
from functools import lru_cache, partial

from game.maze.controller import MazeController
from game.maze.layout import cell_at, cell_point, marker_radius
from game.maze.match import State
from game.maze.views.picture import BoardContents, PathLine, draw_maze, path_lines
from game.maze.views.raster import MUD, RUBBLE, SOLID_WALL, ground
from game.maze.views.scenery import art
from game.maze.views.scenery.garden import Garden
from game.maze.views.scenery.marks import draw_darkness, draw_garden, draw_hinted_spot
from game.maze.wording import format_cost
from game.ui import theme
from game.ui.arrow_keys import ARROWS
from game.ui.board import BOARD, add_keyboard_cursor
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box, Point
from solvers.maze.grid import PLAIN, STEPS, WALL, Cell
from solvers.maze.watch import WatchedSearch

Bubble = tuple[str, str]  # a title and words, about the cell under the mouse
_WALKING_KEYS = dict(zip(("Right", "Down", "Left", "Up", "N", "B", "Y", "U"), STEPS, strict=True))


def draw_scenic_board(ui: Ui, box: Box, game: MazeController, garden: Garden) -> None:
    """Draw the maze as scenery, with the game or a search on it."""
    game.camera.box = box
    control_state = ui.add(_board_control(ui, box, game, 0))
    pointing = control_state.hovered and not (ui.dragging or game.end_at(ui.mouse))
    with ui.canvas.clipped(box):
        draw_garden(ui, garden, game, ui.mouse if pointing else None)
        if game.hinted_spot:
            draw_hinted_spot(ui.canvas, game.camera, game.hinted_spot)
    ui.canvas.round_off(box, theme.PANEL_RADIUS, theme.WINDOW)


def draw_board(ui: Ui, box: Box, game: MazeController, index: int = 0) -> Bubble | None:
    """Draw the maze with the watched search at `index`, and return any bubble for the mouse.

    In a race all boards share one camera, so all must be the same size.
    """
    canvas = ui.canvas
    camera = game.camera
    search = game.jobs.watched_at(index)
    maze = search.maze if search and game.match.state.cleared else game.maze
    camera.box = box
    step = min(game.jobs.step, len(search)) if search else 0
    finished = search is not None and step == len(search)
    thin = game.thin_walls and not game.editing
    lines = _lines(game, search) if finished or not search else ()
    control_state = ui.add(_board_control(ui, box, game, index))
    cell = cell_at(camera, ui.mouse)
    with canvas.clipped(box):
        draw_maze(
            canvas, camera, BoardContents(maze, game.match.state.unshot, thin, search, step, lines)
        )
        draw_darkness(canvas, camera, game)
        if game.hinted_spot:
            draw_hinted_spot(canvas, camera, game.hinted_spot)
        if game.target and not search:
            side = 3 * marker_radius(camera)
            sights = Box.around(cell_point(camera, game.target), side, side)
            canvas.shape(art.sights(theme.WHITE), art.VIEW, sights)
        if not ui.reduced_motion:
            _draw_sparks(canvas, camera, game.sparks, game.blast_progress)
        if game.explorer != maze.start:
            canvas.circle(cell_point(camera, maze.start), 5, theme.WINDOW, theme.TEXT, 2)
        found = search is not None and finished and search.solution.path is not None
        flag = theme.GOLD if game.finished or found else theme.GOOD
        _draw_marker(canvas, camera, maze.goal, "flag", flag)
        _draw_marker(canvas, camera, game.explorer, "footprints", _contrast_colour())
        if search and step and not finished:
            point = cell_point(camera, search.cell_at(step - 1))
            radius = marker_radius(camera) * 0.7
            canvas.circle(point, radius + 4, theme.faded(theme.CURRENT, 0.35))
            canvas.circle(point, radius, theme.WHITE, theme.CURRENT, radius / 2)
        if control_state.focused and game.editing:
            _draw_outline(canvas, camera, game.editor_cursor, theme.FRONTIER, 3)
        elif control_state.hovered and maze.contains(cell) and (search or game.editing):
            _draw_outline(canvas, camera, cell, _contrast_colour(), 1)
        if control_state.hovered and not (
            control_state.pressed or game.draft or game.end_at(ui.mouse)
        ):
            _draw_click_preview(canvas, game, ui.mouse)
    if (
        control_state.hovered
        and search
        and not ui.dragging
        and maze.cost(cell)
        and search.maze.cost(cell)
    ):
        return _cell_bubble(search, cell, step)
    return None


def _board_control(ui: Ui, box: Box, game: MazeController, index: int) -> Control:
    """Return a board's mouse control. The first board of a race also gets the keys."""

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
    control.hand = bool(game.end_at(ui.mouse)) or game.can_shoot(cell_at(game.camera, ui.mouse))
    if not game.editing and not game.draft:
        control.click = lambda: on_this_board(game.click, ui.mouse)
    if game.editing and not index:
        add_keyboard_cursor(ui, control, game.move_cursor, game.use_cursor)
        for arrow in ARROWS:
            ui.shortcut(f"Ctrl+{arrow}", partial(paint_toward, arrow))
    elif not index:
        for key, step in _WALKING_KEYS.items():
            ui.shortcut(key, partial(game.step, *step))
    return control


def _lines(game: MazeController, search: WatchedSearch | None) -> tuple[PathLine, ...]:
    """Return the paths to draw: a search's own, or else the hint and the explorer's trail.

    A search's path is drawn without the trail, which would hide it.
    """
    if search:  # In a race, only a path of least cost is gold.
        least = game.jobs.watched[-1].solution.cost
        return path_lines(search.solution, search.solution.cost == least)
    if game.draft:
        return ()
    jobs = game.jobs
    best = jobs.shortest.answer if game.finished else jobs.best_path or jobs.last_hint
    return path_lines(best) + _trail_lines(game.match.state)


@lru_cache(maxsize=1)
def _trail_lines(state: State) -> tuple[PathLine, ...]:
    """Return the explorer's trail as one line, or no line before the first step."""
    return (PathLine(state.trail.cells(), best=False, weight=0.55),) if state.trail.steps else ()


def _draw_click_preview(canvas: Canvas, game: MazeController, mouse: Point) -> None:
    """Draw what a click would do: the cell as it would be painted, or the walk."""
    camera = game.camera
    maze = game.maze
    cell = cell_at(camera, mouse)
    if game.editing:
        if maze.contains(cell):
            ink = {WALL: SOLID_WALL, PLAIN: ground()}.get(game.stroke_from(cell).cost, MUD)
            side = camera.scale
            canvas.fill(Box.around(cell_point(camera, cell), side, side), theme.faded(ink, 0.7))
        return
    walk = game.cells_toward(mouse)
    steps = maze.neighbours(game.explorer, game.match.state.diagonal)
    if walk and walk[0] in steps and not game.finished:
        canvas.stroke([cell_point(camera, each) for each in (walk[0], walk[-1])], theme.SOFT, 2)
        _draw_marker(canvas, camera, walk[-1], "footprints", theme.faded(_contrast_colour(), 0.55))


def _draw_sparks(canvas: Canvas, camera: Camera, cells: list[Cell], share: float) -> None:
    """Draw a burst on each cell that was just shot. `share` runs from 0 to 1 as they fade."""
    size = max(7, min(26, camera.scale * 1.2))
    flash = theme.either("#FFF3C4", theme.GOLD)
    for index, cell in enumerate(cells):
        delay = index * 7 % 11 / 22  # scattered from 0 to about a half
        age = round(8 * (share * 1.5 - delay)) / 8  # in eighths, so that sprites are reused
        if 0 <= age < 1:
            point = cell_point(camera, cell)
            canvas.circle(point, size * (0.5 + 0.7 * age), None, theme.faded(RUBBLE, 1 - age), 2)
            canvas.circle(point, size * 0.6 * (1 - age), theme.mix(flash, RUBBLE, age))


def _contrast_colour() -> theme.Colour:
    """Return the colour that contrasts most with the maze's ground in this theme."""
    return theme.either(theme.WHITE, theme.TEXT)


def _draw_marker(canvas: Canvas, camera: Camera, cell: Cell, icon: str, fill: theme.Colour) -> None:
    """Draw a disc with an icon on a cell, as for the explorer or the flag."""
    point = cell_point(camera, cell)
    radius = marker_radius(camera)
    canvas.circle(point, radius + 1.5, fill, ground(), 1.5)
    ink = theme.Fixed.WINDOW if fill == theme.GOLD else theme.WINDOW
    canvas.icon(icon, point, ink, radius * 1.25)


def _draw_outline(
    canvas: Canvas, camera: Camera, cell: Cell, ink: theme.Colour, width: float
) -> None:
    side = max(4, camera.scale) + 2 * width
    canvas.rect(Box.around(cell_point(camera, cell), side, side), None, 2, ink, width)


def _cell_bubble(search: WatchedSearch, cell: Cell, step: int) -> Bubble:
    """Return the bubble with a cell's g, h and f, and its state at this step of the search."""
    g = search.g_at(cell, step)
    h = search.h(cell)
    cost = search.maze.cost(cell)
    visit = int(search.visited_at[cell[1], cell[0]])
    words = f"Cell {cell[0]}, {cell[1]}" + (f", cost {cost}" if cost > PLAIN else "")
    if g is None:
        return f"h = {format_cost(h)}", f"{words}: not reached, so it has no g or f yet"
    title = f"g {format_cost(g)}  +  h {format_cost(h)}  =  f {format_cost(g + h)}"
    standing = f"visit number {visit + 1:,}" if visit < step else "on the frontier"
    return title, f"{words}: {standing}"
