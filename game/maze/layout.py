"""Converts between a maze's cells and the screen. A cell is a unit square of the world."""

import math

from game.ui.camera import Camera
from game.ui.layout import Box, Point
from solvers.maze import Maze
from solvers.maze.grid import Cell

_CLOSEST = 9  # the cells across the view at the greatest zoom
_MAX_SCENIC_CELLS = 1000  # a larger maze is always drawn plainly


def suits_scenery(maze: Maze) -> bool:
    """Return whether a maze is small enough to be drawn as scenery, and has no shore."""
    return maze.width * maze.height <= _MAX_SCENIC_CELLS and not maze.across


def camera_for(maze: Maze) -> Camera:
    """Return a camera that shows the whole grid, with a margin for the markers at its edge."""
    side = max(maze.width, maze.height)
    return Camera(Box(0, 0, maze.width, maze.height).inset(-side / 32), max(1, side / _CLOSEST))


def cell_at(camera: Camera, point: Point) -> Cell:
    """Return the cell under a point of the screen. It may lie outside the maze."""
    x, y = camera.to_world(point)
    return math.floor(x), math.floor(y)


def middle(cell: Point) -> Point:
    """Return the centre of a cell, in the world's coordinates."""
    return cell[0] + 0.5, cell[1] + 0.5


def cell_point(camera: Camera, cell: Point) -> Point:
    """Return the centre of a cell on the screen."""
    return camera.to_screen(middle(cell))


def marker_radius(camera: Camera) -> float:
    """Return the radius on screen of the explorer's and the flag's markers at this zoom."""
    return max(9, min(26, round(camera.scale * 0.72)))


def between(start: Cell, end: Cell) -> list[Cell]:
    """List the cells of a line from `start`, which is left out, to `end`.

    No step is diagonal, so a wall drawn along it has no gaps.
    """
    x, y = start
    dx, dy = end[0] - x, end[1] - y
    cells = []
    while (x, y) != end:
        if y == end[1] or (x != end[0] and abs((x - start[0]) * dy) <= abs((y - start[1]) * dx)):
            x += 1 if dx > 0 else -1
        else:
            y += 1 if dy > 0 else -1
        cells.append((x, y))
    return cells
