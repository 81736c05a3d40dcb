"""Where the board's cells lie."""

import math
from typing import NamedTuple

from game.ui.camera import Camera
from game.ui.layout import Box, Point
from solvers.hex.rules import Cell

RADIUS = 30  # from a cell's middle to its corners
RIM = 1.25  # cells from the outermost row to the board's edge


class Layout(NamedTuple):
    """The geometry of a board in world coordinates, in its usual shape or as a diamond."""

    size: int
    diamond: bool = False

    @property
    def degrees(self) -> int:
        """The angle by which the board is turned."""
        return -30 if self.diamond else 0

    def point(self, cell: Point) -> Point:
        """Return the middle of a cell in world coordinates. The cell may be fractional."""
        x = (cell[0] + cell[1] / 2) * math.sqrt(3) * RADIUS
        y = cell[1] * 1.5 * RADIUS
        turn = math.radians(self.degrees)
        return x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)

    def cell_at(self, point: Point) -> Cell | None:
        """Return the cell under a point in world coordinates, or None off the board."""
        turn = math.radians(-self.degrees)
        x = point[0] * math.cos(turn) - point[1] * math.sin(turn)
        y = point[0] * math.sin(turn) + point[1] * math.cos(turn)
        row = y / 1.5 / RADIUS
        column = x / math.sqrt(3) / RADIUS - row / 2
        near = ((math.floor(column) + a, math.floor(row) + b) for a in (0, 1) for b in (0, 1))
        cell = min(near, key=lambda each: math.dist(self.point(each), point))
        return cell if 0 <= min(cell) <= max(cell) < self.size else None

    def corners(self, margin: float) -> list[Point]:
        """Return the board's four corners, `margin` cells out from its corner cells' middles."""
        low, high = -margin, self.size - 1 + margin
        return [self.point(c) for c in ((low, low), (high, low), (high, high), (low, high))]

    @property
    def world(self) -> Box:
        """The box that holds the whole board, with a margin."""
        xs, ys = zip(*self.corners(RIM - 0.45), strict=True)
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-36)

    def camera(self) -> Camera:
        return Camera(self.world, max(1.5, self.size / 5))
