"""The maze in the search lab, without aimed shots and with them."""

import numpy as np

from game.lab.views.grid import OUTSIDE, PLAIN, WALL, WALL_INK, Grid, GridRenderer
from game.lab.views.renderer import bold
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box, Point
from solvers.lab import MazeProblem
from solvers.maze.problem import ShotsProblem
from solvers.wording import counted

_TITLES_FROM = 6  # the size of a cell on screen from which the layers have titles


class MazeRenderer(GridRenderer):
    """Draws a maze in the lab, as a grid whose ids are `y * width + x`."""

    def __init__(self, problem: MazeProblem) -> None:
        costs = problem.maze.costs()
        ids = np.arange(costs.size, dtype=np.int32).reshape(costs.shape)
        super().__init__(problem, np.where(costs, ids, -1), costs + np.uint8(WALL))


class ShotsRenderer(GridRenderer):
    """Draws a maze once for each number of shots left. A hedge that can be entered is striped."""

    def __init__(self, problem: ShotsProblem) -> None:
        maze = problem.maze
        costs, hedges = maze.costs(), maze.hedges()
        corners = list(map(problem.corner, range(problem.shots + 1)))
        right, down = map(max, zip(*corners, strict=True))
        shape = down + maze.height, right + maze.width
        ids = np.full(shape, -1, np.int32)
        ground = np.full(shape, OUTSIDE, np.uint8)
        striped = np.zeros(shape, bool)
        numbers = np.arange(costs.size).reshape(costs.shape)
        for fired, (x, y) in enumerate(corners):
            layer = slice(y, y + maze.height), slice(x, x + maze.width)
            striped[layer] = hedges & (fired > 0)
            ids[layer] = np.where(costs | striped[layer], fired * costs.size + numbers, -1)
            ground[layer] = np.where(striped[layer], PLAIN, costs + WALL)
        super().__init__(problem, ids, ground)
        self.camera.world = self.camera.world.inset(0, -0.5).moved(0, -0.4)  # for the titles
        self._shots = problem
        self._striped = np.pad(striped, 1)  # with a border for the pixels outside the grid

    def draw_walls(self, canvas: Canvas, pixels: Grid, xs: Grid, ys: Grid) -> None:
        stripes = np.add.outer(np.arange(len(ys)), np.arange(len(xs))) % 4 == 0
        pixels[self._striped[np.ix_(ys + 1, xs + 1)] & stripes] = WALL_INK

    def draw_details(self, canvas: Canvas, cells: list[tuple[int, Point]], size: float) -> None:
        problem = self._shots
        side = self.camera.scale
        style = bold(13 * size if side >= 14 else 10)
        for fired in range(problem.shots + 1) if side >= _TITLES_FROM else ():
            left, top = problem.corner(fired)
            x, y = self.camera.to_screen((left, top))
            title = Box(x, y - style.size - 2, problem.maze.width * side, style.size)
            canvas.text(f"{counted(problem.shots - fired, 'shot')} left", title, style, theme.SOFT)
            goal_x, goal_y = problem.maze.goal
            if fired:  # The first layer has the lab's own flag.
                corner = self.camera.to_screen((left + goal_x + 0.9, top + goal_y + 0.1))
                canvas.circle(corner, 8, theme.GOOD)
                canvas.icon("flag", corner, theme.PANEL, 11)
