"""What is drawn over the maze's scenery: the explorer and his trail, hints, or a search."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np

from game.maze.controller import MazeController
from game.maze.layout import cell_at, cell_point
from game.maze.match import State
from game.maze.views.scenery import art
from game.maze.views.scenery.garden import Garden, Scenery
from game.maze.views.scenery.settings import SETTINGS, Setting
from game.ui import theme
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from game.ui.theme import Fixed
from solvers.maze import Maze, Solution
from solvers.maze.grid import Cell
from solvers.maze.shots.solver import cells_of, hedges_on
from solvers.maze.watch import WatchedSearch

_FOOTPRINTS = 80  # how many of the latest steps leave any
_NIGHT = "#070B14"
_FLAG_LIGHT = "#FFE9B870"
_SHADES = 8  # for visited cells, from early to late
_GOLD_CASING = "#4A3000"
_EXPLORER_SIZE = 1.12
_MARK_SIZE = 0.74  # of a search's marks, as a share of a cell


def draw_garden(ui: Ui, garden: Garden, game: MazeController, mouse: Point | None) -> None:
    """Draw the maze as scenery, with a search on it or else the game. `mouse` is any pointer."""
    canvas = ui.canvas
    state = game.match.state
    setting = SETTINGS[game.setting]
    if search := game.jobs.watched_at(0):
        garden.draw_scenery(ui, Scenery(search.maze, setting, dimmed=True))
        _draw_search(canvas, garden, search, min(game.jobs.step, len(search)))
        return
    garden.draw_scenery(ui, Scenery(game.maze, setting, state.cleared))
    prints = _footprints(state, setting)
    for shape, spot in prints[: max(0, len(prints) - len(game.animation.ahead))]:
        garden.draw(canvas, shape, spot)
    draw_darkness(canvas, garden.camera, game)
    _draw_way(canvas, garden, game.maze, game.jobs.best_path or game.jobs.last_hint)
    if game.in_darkness and game.maze.goal not in state.seen:  # or its pole would be lost in black
        goal = cell_point(garden.camera, game.maze.goal)
        canvas.circle(goal, garden.camera.scale * 0.8, _FLAG_LIGHT)
    garden.draw(canvas, art.FLAG, game.maze.goal)
    if mouse:
        _draw_click_preview(canvas, garden, game, mouse)
    if game.target:
        garden.draw(canvas, art.sights(theme.WHITE), game.target)
    animation = game.animation
    explorer = art.explorer(game.facing, animation.stride, state.shots_left > 0)
    x, y = animation.spot if animation else game.explorer
    garden.draw(canvas, explorer, (x, y - 0.08), _EXPLORER_SIZE)
    for cell in () if ui.reduced_motion else game.sparks:
        garden.draw(canvas, art.blast(setting, round(game.blast_progress * 8) / 8), cell)


def draw_hinted_spot(canvas: Canvas, camera: Camera, cell: Cell) -> None:
    """Draw the gold ring around the place that a hint speaks of."""
    radius = max(11, camera.scale * 0.62)
    width = max(3, radius / 7)
    point = cell_point(camera, cell)
    canvas.circle(point, radius + 1.5, theme.faded(Fixed.BEST, 0.2), _GOLD_CASING, width + 3)
    canvas.circle(point, radius, None, Fixed.BEST, width)


def draw_darkness(canvas: Canvas, camera: Camera, game: MazeController) -> None:
    """In the dark, cover every cell that has not been seen, and shade the edge of the light."""
    if not game.in_darkness:
        return
    x, y = camera.to_screen((0, 0))
    scale = camera.scale
    whole = Box(x, y, game.maze.width * scale, game.maze.height * scale)
    outer = camera.box
    for strip in (
        outer.cut_top(whole.y - outer.y)[0],
        outer.cut_bottom(outer.bottom - whole.bottom)[0],
        outer.cut_left(whole.x - outer.x)[0],
        outer.cut_right(outer.right - whole.right)[0],
    ):
        canvas.fill(strip, _NIGHT)
    for colour, (left, top, width, height) in _shadows(game.match.state):
        box = Box(x + left * scale, y + top * scale, width * scale, height * scale)
        canvas.fill(box, colour)


@lru_cache(maxsize=2)
def _shadows(state: State) -> list[tuple[theme.Colour, Box]]:
    """List the boxes, in cells, that hide what is unseen and shade what is seen but untrodden."""
    maze = state.maze
    light = np.zeros((maze.height, maze.width), np.int8)
    for x, y in state.seen:
        light[y, x] = 1
    x, y = state.trail.cell
    light[max(0, y - 1) : y + 2, max(0, x - 1) : x + 2] = 2
    shadows = []
    for level, colour in ((0, _NIGHT), (1, theme.faded(_NIGHT, 0.42))):
        edges = np.diff((light == level).astype(np.int8), axis=1, prepend=0, append=0)
        runs = np.argwhere(edges).reshape(-1, 4).tolist()
        shadows += [(colour, Box(first, row, end - first, 1)) for row, first, _, end in runs]
    return shadows


@lru_cache(maxsize=2)
def _footprints(state: State, setting: Setting) -> list[tuple[str, Point]]:
    """List a pair of footprints for each of the trail's last steps, with where it lies."""
    prints = []
    for (x1, y1), (x2, y2) in pairwise(state.trail.cells()[-_FOOTPRINTS:]):
        degrees = round(math.degrees(math.atan2(y2 - y1, x2 - x1)))
        prints.append((art.footprints(setting, degrees), ((x1 + x2) / 2, (y1 + y2) / 2)))
    return prints


def _draw_way(canvas: Canvas, garden: Garden, maze: Maze, way: Solution | None) -> None:
    """Draw a path as a gold line, with sights on each hedge that it clears."""
    path = cells_of(way) if way else []
    width = max(3, garden.camera.scale * 0.15)
    points = [cell_point(garden.camera, cell) for cell in path]
    canvas.stroke(points, _GOLD_CASING, width + 3)
    canvas.stroke(points, Fixed.BEST, width)
    for hedge in hedges_on(maze, path):
        garden.draw(canvas, art.sights(Fixed.BEST), hedge)


def _draw_click_preview(canvas: Canvas, garden: Garden, game: MazeController, mouse: Point) -> None:
    """Draw what a click would do: the shot, or the walk and where it ends."""
    cell = cell_at(garden.camera, mouse)
    if game.can_shoot(cell):
        garden.draw(canvas, art.sights(theme.WHITE), cell)
        return
    walk = game.cells_toward(mouse)
    steps = game.maze.neighbours(game.explorer, game.match.state.diagonal)
    if walk and walk[0] in steps and not game.finished:
        scale = garden.camera.scale
        for each in walk:
            radius = scale * (0.17 if each == walk[-1] else 0.07)
            x, y = cell_point(garden.camera, each)
            if game.maze.cost(each) > 1:  # so that the puddle's cost can still be read
                y += 0.36 * scale
            canvas.circle((x, y), radius + 1, theme.WHITE, "#00000080", 1.5)


def _draw_search(canvas: Canvas, garden: Garden, search: WatchedSearch, step: int) -> None:
    """Draw a search after so many steps. With shots, a cell shows the most that it had left."""
    camera = garden.camera
    side = camera.scale * _MARK_SIZE
    left_at: dict[Cell, int] = {}
    for index, (cell, left) in enumerate(_expansions(search)[:step]):
        if cell not in left_at:
            share = _SHADES * index // len(search) / _SHADES
            colour = theme.mix("#3561B8", Fixed.VISITED_LATE, share)
            box = _visited_box(camera, search.maze, cell)
            canvas.rect(box, colour, box.w / 5)
        left_at[cell] = max(left, left_at.get(cell, 0))
    for y, x in np.argwhere((search.reached_at < step) & (search.visited_at >= step)).tolist():
        point = cell_point(camera, (x, y))
        canvas.circle(point, side * 0.4, None, Fixed.FRONTIER, max(2, side / 11))
    found = step == len(search)
    if found:
        _draw_way(canvas, garden, search.maze, search.solution)
    if search.shots:
        on_path = set(cells_of(search.solution)) if found else set()
        for cell, left in left_at.items():
            box = _visited_box(camera, search.maze, cell)
            if cell in on_path:  # or the number could not be read against the line
                canvas.circle(box.centre, box.w * 0.33, _GOLD_CASING)
            canvas.text(str(left), box, _number_style(box.w), theme.WHITE, "centre")
    if step and not found:
        cell, left = _expansions(search)[step - 1]
        point = cell_point(camera, cell)
        canvas.circle(point, side * 0.56, theme.WHITE, Fixed.CURRENT, side / 6)
        if search.shots:
            box = Box.around(point, side, side)
            canvas.text(str(left), box, _number_style(side), theme.INK, "centre")
    garden.draw(canvas, art.FLAG, search.maze.goal)
    if not step:
        garden.draw(canvas, art.explorer((0, 1), 0, search.shots > 0), search.maze.start)


def _visited_box(camera: Camera, maze: Maze, cell: Cell) -> Box:
    """Return the box of a visited cell's mark. A puddle's is small, and leaves its cost in view."""
    side = camera.scale * _MARK_SIZE
    box = Box.around(cell_point(camera, cell), side, side)
    if maze.cost(cell) > 1:
        return box.centred(side / 2, side / 2).moved(-0.42 * side, -0.42 * side)
    return box


def _number_style(side: float) -> theme.TextStyle:
    return theme.TextStyle("Inter-SemiBold", round(side * 0.5))


@lru_cache(maxsize=2)
def _expansions(search: WatchedSearch) -> list[tuple[Cell, int]]:
    """List the cell and the shots left of each step of a search."""
    return [(search.cell_at(step), search.shots_left_at(step)) for step in range(len(search))]
