"""Where a level lies in the world. The grid's points are `CELL` units apart."""

from game.ui.camera import Camera
from game.ui.layout import Box
from solvers.planks import Level

CELL = 100
STUMP_RADIUS = 30
_MARGIN = 0.85 * CELL
_MIN_CELLS = 5.2  # so that a tiny level is not drawn huge


def world_of(level: Level) -> Box:
    """Return the part of the world that holds a level's grid, with a margin of water."""
    grid = Box(0, 0, (level.width - 1) * CELL, (level.height - 1) * CELL).inset(-_MARGIN)
    return grid.centred(max(grid.w, _MIN_CELLS * CELL), max(grid.h, _MIN_CELLS * CELL))


def camera_for(level: Level) -> Camera:
    """Return a camera that shows the whole level."""
    return Camera(world_of(level), max(1.5, max(level.width, level.height) / 5))
