"""The spider's maze in the search lab: all its levels, side by side."""

import numpy as np

from game.lab.views.grid import PLAIN, WALL_INK, Grid, GridRenderer
from game.lab.views.renderer import bold
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box, Point
from solvers.lab import SpiderProblem
from solvers.spider.maze import BITS, DOWN, EAST, SOUTH, UP

_WALLS_FROM = 4  # the size of a chamber on screen from which walls are drawn
_MAX_TITLES = 60  # With more levels than this in view, they get no titles.


class SpiderRenderer(GridRenderer):
    """Draws a maze in the lab as one grid, with a gap of one cell between its levels."""

    def __init__(self, problem: SpiderProblem) -> None:
        levels, rows, columns = problem.maze.size
        across = problem.levels_in_a_row
        down = -(-levels // across)
        floors = np.full((down * across, rows + 1, columns + 1), -1, np.int32)
        floors[:levels, :rows, :columns] = np.arange(len(problem.maze)).reshape(problem.maze.size)
        sheet = floors.reshape(down, across, rows + 1, columns + 1).swapaxes(1, 2)
        ids = sheet.reshape(down * (rows + 1), -1)[:-1, :-1]
        super().__init__(problem, ids, (ids >= 0) * np.uint8(PLAIN))
        self.camera.world = self.camera.world.inset(0, -0.5).moved(0, -0.4)  # for the titles
        self._spider = problem
        # Add a border, so that each wall lies east or south of some cell.
        framed = np.pad(ids, 1, constant_values=-1)
        exits = problem.maze.exits
        shut = {
            direction: (exits[framed] & BITS[direction] == 0) & (framed >= 0)
            for direction in (EAST, SOUTH)
        }
        self._east = shut[EAST] | ((framed < 0) & (np.roll(framed, -1, 1) >= 0))
        self._south = shut[SOUTH] | ((framed < 0) & (np.roll(framed, -1, 0) >= 0))

    def draw_walls(self, canvas: Canvas, pixels: Grid, xs: Grid, ys: Grid) -> None:
        if self.camera.scale < _WALLS_FROM:
            return
        thick = max(1, min(5, round(self.camera.scale * canvas.scale / 12)))
        for walls, picture, along, across in (
            (self._east, pixels, xs, ys),
            (self._south.T, pixels.T, ys, xs),
        ):
            edges = np.flatnonzero(np.diff(along))
            pixel_rows, columns = np.nonzero(walls[np.ix_(across + 1, along[edges] + 1)])
            for offset in range(1 - thick // 2, 1 + (thick + 1) // 2):
                picture[pixel_rows, (edges[columns] + offset).clip(0, len(along) - 1)] = WALL_INK

    def draw_details(self, canvas: Canvas, cells: list[tuple[int, Point]], size: float) -> None:
        problem = self._spider
        side = self.camera.scale
        view = self.camera.view
        levels, rows, columns = problem.maze.size
        first = max(0, int(view.y // (rows + 1))) * problem.levels_in_a_row
        shown = range(
            first, min(levels, first + int(view.h / (rows + 1) + 2) * problem.levels_in_a_row)
        )
        titled = shown if len(shown) <= _MAX_TITLES and side >= 10 else ()
        for level in titled:
            x, y = self.camera.to_screen(problem.corner(level))
            style = bold(min(side - 1, 13 * size))
            canvas.text(
                f"Level {level:,}",
                Box(x, y - style.size - 5, columns * side, style.size),
                style,
                theme.SOFT,
            )
        for cell, (x, y) in cells:
            for direction, icon, dy in ((UP, "ladder", -0.27), (DOWN, "hole", 0.27)):
                if problem.maze.exits.item(cell) & BITS[direction]:
                    spot = x - 0.27 * side, y + dy * side
                    radius = max(6, min(13, side * 0.16))
                    canvas.circle(spot, radius, theme.PANEL)
                    canvas.icon(icon, spot, theme.TEXT, 1.6 * radius)
