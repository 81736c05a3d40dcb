"""Draws the exploded view and the view from above, and binds the mouse to them."""

import math
from collections.abc import Iterator
from functools import partial

from game.spider.contents import BoardContents, Spot
from game.spider.controller import SpiderController
from game.spider.views import painter
from game.spider.views.painter import (
    CELL,
    FAR_ZOOM,
    ExplodedView,
    top_down_origin,
    top_down_point,
    top_down_world,
)
from game.spider.views.palette import Palette, current_palette
from game.ui import shapes, theme, widgets
from game.ui.backdrop import Backdrop
from game.ui.board import BOARD, CLOSEST, Zoom, zoom_column
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui, draw_bubble
from game.ui.layout import Box, Point
from solvers.spider.maze import Place

# The name and icon of the start and of the goal, and on which side of it its tag is drawn.
_ENDS = (("Drain", "log-in", 1), ("Spout", "droplets", -1))


class Board:
    """Draws the two pictures of a maze, and keeps them from one frame to the next."""

    def __init__(self, game: SpiderController) -> None:
        self._game = game
        self._exploded: Backdrop[tuple[BoardContents, Palette]] = Backdrop(painter.paint_exploded)
        self._top_down: Backdrop[tuple[BoardContents, int, Palette]] = Backdrop(
            painter.paint_top_down
        )
        self._camera = Camera(Box(0, 0, 1, 1), 1)  # from the view from above to the screen

    def draw(self, ui: Ui, box: Box) -> None:
        """Draw the exploded view on the left of the box, and the view from above on its right."""
        palette = current_palette()
        ui.canvas.rect(box, palette.ground, theme.PANEL_RADIUS, theme.either(None, theme.LINE))
        left, right = box.inset(16, 8).cut_left(box.w * 0.46, 16)
        self._draw_exploded(ui, left, palette)
        self._draw_top_down(ui, right, palette)
        self._draw_zoom(ui, (box.right - 8, box.bottom - 8))

    def point(self, spot: Spot) -> Point:
        """Return where on screen a spot lies in the view from above."""
        return self._camera.to_screen(top_down_point(self._game.top_down.region, spot))

    def _ends(self) -> Iterator[tuple[Place, theme.Colour, tuple[str, str, int]]]:
        """Yield the start and the goal, each with its colour and its entry of `_ENDS`."""
        maze = self._game.maze
        return zip((maze.start, maze.goal), (theme.TEXT, theme.GOOD), _ENDS, strict=True)

    def _draw_exploded(self, ui: Ui, box: Box, palette: Palette) -> None:
        """Draw the exploded view, with a button for each level, the two ends, and the spider."""
        canvas = ui.canvas
        game = self._game
        region = game.exploded.region
        layout = ExplodedView(region)
        labels, area = box.cut_left(44 if game.maze.size[0] <= 1000 else 76)
        world = layout.world
        camera = Camera(world, 1)
        scale = min(area.w / world.w, area.h / world.h, 1.3)
        camera.box = area.centred(world.w * scale, world.h * scale)
        self._exploded.draw(ui, camera.box, camera.view, (game.exploded, palette))
        height = world.h * camera.scale / len(region.levels)
        for level in region.levels:
            y = camera.to_screen(layout.corner(level, 0, len(region.rows) * 0.75))[1]
            band = Box(box.x, y - height / 2, box.w, height)
            show = partial(game.show_level, level)
            control_state = ui.add(
                Control(f"Level {level}", band, show, wheel=self._scroll_levels, focusable=False)
            )
            pill = Box(labels.x, y - 14, labels.w - 16, 28)
            if level == game.level:
                fill, ink = theme.TEXT, theme.WINDOW
            else:
                fill, ink = theme.SELECTED if control_state.hovered else theme.RAISED, theme.SOFT
            canvas.rect(pill, fill, 14)
            canvas.text(str(level), pill, theme.STRONG, ink, "centre")
        for place, colour, (name, icon, side) in self._ends():
            if region.contains(place):
                x, y = camera.to_screen(layout.point(place))
                canvas.circle((x, y), 4.5, colour, painter.HOLE)
                tag = Box.around((x + side * 58, y + side * 20), 72, 22).kept_inside(box)
                canvas.rect(tag, colour, 11)
                canvas.icon(icon, (tag.x + 16, tag.centre[1]), theme.WINDOW, 13)
                canvas.text(name, tag.cut_left(27)[1], theme.CAPTION_BOLD, theme.WINDOW)
        if game.current and region.contains(game.current):
            point = camera.to_screen(layout.point(game.current))
            canvas.circle(point, 7, theme.WHITE, theme.CURRENT, 3.5)
        spot, heading, stride = game.animation.pose
        if region.contains(spot):
            size = max(26, 230 * camera.scale / layout.side)
            _draw_spider(canvas, camera.to_screen(layout.point(spot)), size, heading, stride)

    def _draw_top_down(self, ui: Ui, box: Box, palette: Palette) -> None:
        """Draw one level from above, with its heading and legend, and bind the mouse to it."""
        canvas = ui.canvas
        game = self._game
        camera = self._camera
        region = game.top_down.region
        level = game.level
        world = top_down_world(region)
        camera.world = world
        largest = 1.4 * max(1, game.camera.usual_span / game.camera.span)
        scale = min(box.w / world.w, (box.h - 120) / world.h, largest)
        block = box.centred(h=world.h * scale + 112)
        top = max(box.y, min(block.y, box.bottom - 44 - block.h))  # clear of the zoom buttons
        head, rest = block._replace(y=top).cut_top(56, 8)
        legend, rest = rest.cut_bottom(36, 12)
        _draw_heading(ui, head, game, scale >= FAR_ZOOM)
        _draw_legend(canvas, legend, palette)
        camera.box = rest.centred(world.w * scale)
        camera.fit()
        view = camera.view.moved(*top_down_origin(region))
        self._top_down.draw(ui, camera.box, view, (game.top_down, level, palette))
        control = Control(BOARD, camera.box, lambda: game.click(*self._target_at(ui.mouse)))
        aiming = camera.box.contains(ui.mouse) and not (game.jobs.watching or ui.dragging)
        walk = game.places_along(game.moves_to(*self._target_at(ui.mouse)) if aiming else "")
        control.focusable = False
        control.hand = len(walk) > 1
        control.wheel = lambda notches: game.zoom(notches, self._row_and_column_at(ui.mouse))
        control.drag = lambda to: self._pan(to.now[0] - to.previous[0], to.now[1] - to.previous[1])
        hovered = ui.add(control).hovered
        shown = region._replace(levels=range(level, level + 1))
        for place, colour, (_, icon, _) in self._ends():
            if shown.contains(place):
                point = self.point((level, place[1] + 0.28, place[2] - 0.28))
                canvas.circle(point, max(9, 14 * scale), colour)
                canvas.icon(icon, point, theme.WINDOW, max(12, 17 * scale))
        if game.current and shown.contains(game.current):
            point = self.point(game.current)
            canvas.circle(point, 12 * scale + 2, theme.WHITE, theme.CURRENT, 6 * scale + 1)
        spot, heading, stride = game.animation.pose
        if shown.contains(spot):
            _draw_spider(canvas, self.point(spot), 66 * max(FAR_ZOOM, scale), heading, stride)
        if hovered and control.hand:
            self._draw_click_preview(canvas, walk)

    def _draw_zoom(self, ui: Ui, corner: Point) -> None:
        """Draw the zoom buttons of the view from above, and bind the keys that pan it."""
        game = self._game
        level_camera = game.camera
        furthest = (
            "The whole level is in view" if level_camera.whole else "This is as far as it goes"
        )
        zoom_column(
            ui,
            corner,
            Zoom("Zoom in", partial(game.zoom, 1), CLOSEST if level_camera.closest else None),
            Zoom("Zoom out", partial(game.zoom, -1), furthest if level_camera.furthest else None),
            Zoom("Show the usual view", game.reset_view, None),
            pan=lambda x, y: self._pan(x, y, least=1),
        )

    def _pan(self, x: float, y: float, least: float = 0) -> None:
        """Drag the view from above by a distance on screen, and by at least `least` chambers."""
        side = CELL * self._camera.scale

        def in_chambers(distance: float) -> float:
            if not distance:
                return 0
            return math.copysign(max(least, abs(distance) / side), -distance)

        self._game.pan(in_chambers(y), in_chambers(x))

    def _scroll_levels(self, notches: float) -> None:
        """Show the level above or below, as the wheel turns over the exploded view."""
        if notches:
            self._game.show_level(self._game.level + (1 if notches > 0 else -1))

    def _draw_click_preview(self, canvas: Canvas, walk: list[Place]) -> None:
        """Draw what a click would do: the walk, where it ends, and any change of level there."""
        level = self._game.level
        side = max(10, CELL * self._camera.scale - 8)
        points = [self.point(place) for place in walk if place[0] == level]
        for point in points[1:]:
            canvas.circle(point, max(3, side / 14), theme.WHITE, painter.HOLE)
        end = Box.around(points[-1], side, side)
        canvas.rect(end, None, 6, theme.either(theme.WHITE, theme.TEXT), 2)
        to = walk[-1][0]
        if to != level:
            draw_bubble(canvas, f"{'Climb' if to > level else 'Drop'} to level {to:,}", end)

    def _row_and_column_at(self, point: Point) -> tuple[float, float]:
        """Return the row and column under a point of the screen, whole at a chamber's centre."""
        x, y = self._camera.to_world(point)
        region = self._game.top_down.region
        return region.rows[0] + y / CELL - 0.5, region.columns[0] + x / CELL - 0.5

    def _target_at(self, point: Point) -> tuple[Place, bool]:
        """Return the chamber under a point of the screen, and whether the point is on its arrow."""
        row, column = (math.floor(n + 0.5) for n in self._row_and_column_at(point))
        region = self._game.top_down.region
        target = self._game.level, row, column
        badge = self._camera.to_screen(painter.badge_point(region, target))
        return target, math.dist(point, badge) < 19 * self._camera.scale + 2


def _draw_spider(canvas: Canvas, point: Point, size: float, heading: int, stride: int) -> None:
    """Draw the spider in its halo, turned to `heading` degrees."""
    canvas.circle(point, size * 0.47, theme.faded(theme.CURRENT, 0.3), theme.CURRENT, 2)
    turned = shapes.placed(painter.spider(stride), degrees=heading)
    canvas.shape(turned, painter.SPIDER_VIEW, Box.around(point, size, size))


def _draw_heading(ui: Ui, box: Box, game: SpiderController, near: bool) -> None:
    """Draw the level's title, what is in view, and the buttons for the levels above and below.

    `near` says that the view is close enough to show a search's numbers.
    """
    canvas = ui.canvas
    level = game.level
    region = game.top_down.region
    levels, rows, columns = game.maze.size
    title, about = box.cut_top(34)
    canvas.text(f"Level {level:,}", title, theme.FIGURE)
    words = "Seen from above."
    if near and game.jobs.watched is not None:
        words += " Numbers are moves from the search’s start."
    if len(region.rows) < rows or len(region.columns) < columns:
        words = f"Rows {region.rows[0]:,} to {region.rows[-1]:,}, "
        words += f"columns {region.columns[0]:,} to {region.columns[-1]:,}"
    canvas.text(words, about, theme.CAPTION, theme.SOFT)
    above, below = title.cut_right(74)[0].columns(2, 6)
    for cell, icon, key, name, to in (
        (above, "chevron-up", "PageUp", "above", level + 1),
        (below, "chevron-down", "PageDown", "below", level - 1),
    ):
        show = partial(game.show_level, to)
        tip = f"Look at the level {name}"
        why_disabled = None if 0 <= to < levels else f"There is no level {name}"
        widgets.button(ui, cell, "", show, icon=icon, key=key, tip=tip, disabled=why_disabled)


def _draw_legend(canvas: Canvas, box: Box, palette: Palette) -> None:
    """Draw the key to the marks for a hole in the floor and an opening above."""
    marks = {
        "Hole to below": (shapes.circle((0, 0), 30, fill=theme.FAINT) + painter.hole(), 30),
        "Open above": (painter.badge(palette), 11),
    }
    box = box.centred(270)
    for (name, (shape, radius)), cell in zip(marks.items(), box.columns(2), strict=True):
        mark, words = cell.cut_left(20, 8)
        canvas.shape(shape, Box.around((0, 0), 2 * radius, 2 * radius), mark.centred(h=20))
        canvas.text(name, words, theme.CAPTION, theme.SOFT)
