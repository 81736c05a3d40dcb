"""The maze in the search lab."""

import numpy as np

from game.lab.views.grid import WALL, GridRenderer
from solvers.lab import MazeProblem


class MazeRenderer(GridRenderer):
    """Draws a maze in the lab, as a grid whose ids are `y * width + x`."""

    def __init__(self, problem: MazeProblem) -> None:
        costs = problem.maze.costs()
        ids = np.arange(costs.size, dtype=np.int32).reshape(costs.shape)
        super().__init__(problem, np.where(costs, ids, -1), costs + np.uint8(WALL))
