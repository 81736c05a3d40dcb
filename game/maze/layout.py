"""Where the cells lie. Each is a unit square of the camera's world."""

import math

from game.ui.camera import Camera
from game.ui.layout import Box, Point
from solvers.maze import Maze
from solvers.maze.grid import Cell

_CLOSEST = 9  # cells across


def camera_for(maze: Maze) -> Camera:
    """It shows the grid, with a margin for the markers at its edge."""
    side = max(maze.width, maze.height)
    return Camera(Box(0, 0, maze.width, maze.height).inset(-side / 32), max(1, side / _CLOSEST))


def cell_at(camera: Camera, point: Point) -> Cell:
    x, y = camera.to_world(point)
    return math.floor(x), math.floor(y)


def middle(cell: Point) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def cell_point(camera: Camera, cell: Point) -> Point:
    return camera.to_screen(middle(cell))


def marker_radius(camera: Camera) -> float:
    return max(9, min(26, round(camera.scale * 0.72)))


def between(start: Cell, end: Cell) -> list[Cell]:
    """The cells after `start` up to `end`, each beside the last, so that a wall has no gaps."""
    (x, y), dx, dy, cells = start, end[0] - start[0], end[1] - start[1], []
    while (x, y) != end:
        if y == end[1] or (x != end[0] and abs((x - start[0]) * dy) <= abs((y - start[1]) * dx)):
            x += 1 if dx > 0 else -1
        else:
            y += 1 if dy > 0 else -1
        cells.append((x, y))
    return cells
