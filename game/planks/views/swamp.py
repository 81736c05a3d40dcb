"""A level on screen: its scenery under a camera, and the pieces and marks drawn over it."""

import math
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import pairwise

from game.planks.layout import CELL, STUMP_RADIUS
from game.planks.views import art, scenery
from game.ui import shapes, theme
from game.ui.backdrop import Backdrop
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point, between
from game.ui.shapes import Shape
from solvers.planks import Level
from solvers.planks.rules import Span, length

_IN_HAND = 0.62  # the scale at which a carried plank is drawn
_TILT_IN_HAND = 6  # degrees
_SHADES = 8  # the number of colours in the heat map


class Swamp:
    """Draws one level through a camera. Its methods take spots in the grid's own coordinates."""

    def __init__(self, level: Level, camera: Camera, lettered: bool = True) -> None:
        self.level = level
        self.camera = camera
        self._backdrop: Backdrop[Level] = Backdrop(partial(scenery.paint, lettered=lettered))

    def point(self, spot: Point) -> Point:
        """Convert a spot of the grid to a point of the screen."""
        return self.camera.to_screen((spot[0] * CELL, spot[1] * CELL))

    def spot(self, point: Point) -> Point:
        """Convert a point of the screen to a spot of the grid."""
        x, y = self.camera.to_world(point)
        return x / CELL, y / CELL

    def draw_scenery(self, ui: Ui, box: Box) -> None:
        """Draw the water, the banks and the stumps, and give the camera this box."""
        self.camera.box = box
        if self._backdrop.shown is None:
            ui.canvas.fill(box, scenery.WATER)
        self._backdrop.draw(ui, box, self.camera.view, self.level)

    def draw_pieces(self, canvas: Canvas, planks: Iterable[Span], diamond: bool = True) -> None:
        """Draw home, these planks, and the diamond unless `diamond` is False."""
        home = self.point(self.level.start)
        radius = 17 * self.camera.scale
        canvas.circle(home, radius, "#1C2B4A", theme.WHITE, max(1, radius / 8))
        canvas.icon("house", home, theme.WHITE, radius * 1.15)
        for plank in sorted(planks):
            shadow = (4, 0) if plank[0][0] == plank[1][0] else (0, 4)
            self._draw_along(canvas, art.plank(length(plank), shadow), *plank)
        if diamond:
            self._draw(canvas, art.DIAMOND, art.DIAMOND_VIEW, self.level.goal)

    def draw_walker(
        self, canvas: Canvas, spot: Point, carried: int, stride: int = 0, won: bool = False
    ) -> None:
        """Draw the walker, holding the diamond if he has `won`, or else any plank he carries."""
        self._draw(canvas, art.walker(stride, bool(carried) or won), art.WALKER_VIEW, spot)
        if won:
            self._draw(canvas, art.DIAMOND, art.DIAMOND_VIEW, (spot[0] + 0.24, spot[1] - 0.38), 0.7)
        elif carried:
            self.draw_moving_plank(canvas, carried, spot, (spot[0] + 1, spot[1]), 0)

    def draw_ghost(self, canvas: Canvas, spot: Point) -> None:
        """Draw a faint walker, to show where a click would leave him."""
        self._draw(canvas, shapes.placed(art.walker(0, False), opacity=0.7), art.WALKER_VIEW, spot)

    def draw_route(
        self, canvas: Canvas, stumps: Iterable[Point], colour: theme.Colour, width: float
    ) -> None:
        """Draw a line through these stumps in turn."""
        for ends in pairwise(map(self.point, stumps)):
            canvas.stroke(ends, colour, max(3, width * self.camera.scale))

    def draw_moving_plank(
        self, canvas: Canvas, size: int, near: Point, far: Point, share: float
    ) -> None:
        """Draw a plank on its way from the walker's hands, at share 0, to its span, at 1."""
        share = round(share * 10) / 10  # in tenths, so that sprites are reused
        hand = near[0], near[1] - 0.24
        spot = between(hand, between(near, far, 0.5), share)
        laid_turn = 90 if near[0] == far[0] else 0
        turn = _TILT_IN_HAND + (laid_turn - _TILT_IN_HAND) * share
        small = min(_IN_HAND, 1.8 / size)
        radians = math.radians(turn)
        wide = art.plank_view(size).w
        view = Box.around((0, 0), wide * math.cos(radians) + 44, wide * abs(math.sin(radians)) + 44)
        turned = shapes.placed(art.plank(size), degrees=turn)
        self._draw(canvas, turned, view, spot, small + (1 - small) * share)

    def draw_gap(
        self, canvas: Canvas, near: Point, far: Point, colour: theme.Colour, lit: bool = False
    ) -> None:
        """Draw the dashed outline of a plank between two stumps, filled more strongly if `lit`."""
        board = Box.around((0, 0), math.dist(near, far) * CELL - 2 * STUMP_RADIUS, 24)
        fill = theme.faded(colour, 0.45 if lit else 0.16)
        outline = shapes.rect(board, 4, fill=fill, stroke=colour, width=2.4, dash=(6, 6))
        self._draw_along(canvas, outline, near, far)

    def draw_arrow(self, canvas: Canvas, near: Point, far: Point) -> None:
        """Draw the hint's gold arrow, pointing from one stump to the other."""
        tip = min(40, math.dist(near, far) * CELL / 2 - STUMP_RADIUS + 4)
        side = [(-tip, -5), (tip - 22, -5), (tip - 22, -15)]
        corners = [*side, (tip, 0), *((x, -y) for x, y in reversed(side))]
        arrow = shapes.polygon(corners, fill=theme.Fixed.BEST, stroke="#5A3A00", width=2)
        self._draw_along(canvas, arrow, near, far)

    def draw_ring(self, canvas: Canvas, spot: Point, colour: theme.Colour) -> None:
        """Draw a ring around the stump at this spot."""
        scale = self.camera.scale
        radius = (STUMP_RADIUS + 3) * scale
        canvas.circle(self.point(spot), radius, None, colour, max(2, 3.5 * scale))

    def draw_heat(self, canvas: Canvas, heat: Mapping[Span, int]) -> None:
        """Draw a heat map on spans and their stumps, which is brighter for a higher count."""
        scale = self.camera.scale
        most = max(heat.values(), default=1)
        stumps: dict[Point, int] = {}  # the highest count of any span at each stump

        def shade(count: int) -> theme.Colour:
            share = round(_SHADES * math.sqrt(count / most)) / _SHADES
            return theme.mix(theme.Fixed.VISITED_EARLY, theme.Fixed.VISITED_LATE, share)

        for (a, b), count in heat.items():
            inset = (STUMP_RADIUS + 8) / CELL / length((a, b))
            ends = between(a, b, inset), between(b, a, inset)
            canvas.stroke([self.point(end) for end in ends], shade(count), 12 * scale)
            stumps |= {end: max(count, stumps.get(end, 0)) for end in (a, b)}
        for stump, count in stumps.items():
            radius = (STUMP_RADIUS + 11) * scale
            canvas.circle(self.point(stump), radius, None, shade(count), 11 * scale)

    def _draw_along(self, canvas: Canvas, shape: Shape, near: Point, far: Point) -> None:
        """Draw a shape between two stumps, turned so that its east points from `near` to `far`."""
        view = art.plank_view(round(math.dist(near, far)))
        if near[0] == far[0]:
            view = Box.around((0, 0), view.h, view.w)
        turn = math.degrees(math.atan2(far[1] - near[1], far[0] - near[0]))
        self._draw(canvas, shapes.placed(shape, degrees=turn), view, between(near, far, 0.5))

    def _draw(self, canvas: Canvas, shape: Shape, view: Box, spot: Point, size: float = 1) -> None:
        """Draw a shape with its origin at a spot. `view` is the box that holds the shape."""
        x, y = self.point(spot)
        scale = self.camera.scale * size
        canvas.shape(shape, view, Box(*(n * scale for n in view)).moved(x, y))
