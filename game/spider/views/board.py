"""The stack and the flat level on screen, with the spider and the mouse on them."""

import math
from collections.abc import Iterator
from functools import partial

from game.spider.controller import SpiderController
from game.spider.sight import Sight, Spot
from game.spider.views import painter
from game.spider.views.inks import Inks, current_inks
from game.spider.views.painter import CELL, FAR, Stack, flat_origin, flat_point, flat_world
from game.ui import shapes, theme, widgets
from game.ui.backdrop import Backdrop
from game.ui.board import BOARD, CLOSEST, Zoom, zoom_column
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui, draw_bubble
from game.ui.layout import Box, Point
from solvers.spider.maze import Place

_ENDS = (("Drain", "log-in", 1), ("Spout", "droplets", -1))


class Board:
    """It outlives a frame to keep the two pictures, and where the flat one lies."""

    def __init__(self, game: SpiderController) -> None:
        self._game = game
        self._stack: Backdrop[tuple[Sight, Inks]] = Backdrop(painter.paint_stack)
        self._flat: Backdrop[tuple[Sight, int, Inks]] = Backdrop(painter.paint_flat)
        self._camera = Camera(Box(0, 0, 1, 1), 1)

    def draw(self, ui: Ui, box: Box) -> None:
        inks = current_inks()
        ui.canvas.rect(box, inks.ground, theme.PANEL_RADIUS, theme.either(None, theme.LINE))
        stack, flat = box.inset(16, 8).cut_left(box.w * 0.46, 16)
        self._draw_stack(ui, stack, inks)
        self._draw_flat(ui, flat, inks)
        self._draw_zoom(ui, (box.right - 8, box.bottom - 8))

    def point(self, spot: Spot) -> Point:
        """On screen, in the flat picture."""
        return self._camera.to_screen(flat_point(self._game.flat.part, spot))

    def _ends(self) -> Iterator[tuple[Place, theme.Colour, tuple[str, str, int]]]:
        maze = self._game.maze
        return zip((maze.start, maze.goal), (theme.TEXT, theme.GOOD), _ENDS, strict=True)

    def _draw_stack(self, ui: Ui, box: Box, inks: Inks) -> None:
        canvas, game = ui.canvas, self._game
        stack = Stack(part := game.sight.part)
        labels, room = box.cut_left(44 if game.maze.size[0] <= 1000 else 76)
        camera = Camera(world := stack.world, 1)
        scale = min(room.w / world.w, room.h / world.h, 1.3)
        camera.box = room.centred(world.w * scale, world.h * scale)
        self._stack.draw(ui, camera.box, camera.view, (game.sight, inks))
        height = world.h * camera.scale / len(part.levels)
        for level in part.levels:
            y = camera.to_screen(stack.corner(level, 0, len(part.rows) * 0.75))[1]
            band, look = Box(box.x, y - height / 2, box.w, height), partial(game.look_at, level)
            feel = ui.add(Control(f"Level {level}", band, look, wheel=self._climb, focusable=False))
            pill, chosen = Box(labels.x, y - 14, labels.w - 16, 28), level == game.level
            fill = theme.TEXT if chosen else theme.SELECTED if feel.hovered else theme.RAISED
            canvas.rect(pill, fill, 14)
            ink = theme.WINDOW if chosen else theme.SOFT
            canvas.text(str(level), pill, theme.STRONG, ink, "centre")
        for place, colour, (name, icon, side) in self._ends():
            if part.holds(place):
                x, y = camera.to_screen(stack.point(place))
                canvas.circle((x, y), 4.5, colour, painter.HOLE)
                tag = Box.around((x + side * 58, y + side * 20), 72, 22).kept_inside(box)
                canvas.rect(tag, colour, 11)
                canvas.icon(icon, (tag.x + 16, tag.centre[1]), theme.WINDOW, 13)
                canvas.text(name, tag.cut_left(27)[1], theme.CAPTION_BOLD, theme.WINDOW)
        if game.current and part.holds(game.current):
            point = camera.to_screen(stack.point(game.current))
            canvas.circle(point, 7, theme.WHITE, theme.CURRENT, 3.5)
        spot, heading, stride = game.crawl.pose
        if part.holds(spot):
            size = max(26, 230 * camera.scale / stack.side)
            _draw_spider(canvas, camera.to_screen(stack.point(spot)), size, heading, stride)

    def _draw_flat(self, ui: Ui, box: Box, inks: Inks) -> None:
        canvas, game, camera = ui.canvas, self._game, self._camera
        part, level = game.flat.part, game.level
        camera.world = world = flat_world(part)
        scale = min(
            box.w / world.w, (box.h - 120) / world.h, 1.4 * max(1, game.lens.usual / game.lens.span)
        )
        block = box.centred(h=world.h * scale + 112)
        top = max(box.y, min(block.y, box.bottom - 44 - block.h))  # clear of the zoom buttons
        head, rest = block._replace(y=top).cut_top(56, 8)
        legend, rest = rest.cut_bottom(36, 12)
        _draw_heading(ui, head, game, scale >= FAR)
        _draw_legend(canvas, legend, inks)
        camera.box = rest.centred(world.w * scale)
        camera.fit()
        view = camera.view.moved(*flat_origin(part))
        self._flat.draw(ui, camera.box, view, (game.flat, level, inks))
        control = Control(BOARD, camera.box, lambda: game.click(*self._aim(ui.mouse)))
        aiming = camera.box.contains(ui.mouse) and not (game.jobs.watching or ui.dragging)
        way = game.places_along(game.moves_to(*self._aim(ui.mouse)) if aiming else "")
        control.focusable, control.hand = False, len(way) > 1
        control.wheel = lambda notches: game.zoom(notches, self._spot(ui.mouse))
        control.drag = lambda to: self._pan(to.now[0] - to.previous[0], to.now[1] - to.previous[1])
        hovered = ui.add(control).hovered
        shown = part._replace(levels=range(level, level + 1))
        for place, colour, (_, icon, _) in self._ends():
            if shown.holds(place):
                point = self.point((level, place[1] + 0.28, place[2] - 0.28))
                canvas.circle(point, max(9, 14 * scale), colour)
                canvas.icon(icon, point, theme.WINDOW, max(12, 17 * scale))
        if game.current and shown.holds(game.current):
            point = self.point(game.current)
            canvas.circle(point, 12 * scale + 2, theme.WHITE, theme.CURRENT, 6 * scale + 1)
        spot, heading, stride = game.crawl.pose
        if shown.holds(spot):
            _draw_spider(canvas, self.point(spot), 66 * max(FAR, scale), heading, stride)
        if hovered and control.hand:
            self._draw_way(canvas, way)

    def _draw_zoom(self, ui: Ui, corner: Point) -> None:
        game, lens = self._game, self._game.lens
        furthest = "The whole level is in view" if lens.whole else "This is as far as it goes"
        zoom_column(
            ui,
            corner,
            Zoom("Zoom in", partial(game.zoom, 1), CLOSEST if lens.closest else None),
            Zoom("Zoom out", partial(game.zoom, -1), furthest if lens.furthest else None),
            Zoom("Show the usual view", game.reset_view, None),
            pan=lambda x, y: self._pan(x, y, least=1),
        )

    def _pan(self, x: float, y: float, least: float = 0) -> None:
        """By units of layout; and unless by none, by at least that many chambers."""
        side = CELL * self._camera.scale
        self._game.pan(*(n and math.copysign(max(least, abs(n) / side), -n) for n in (y, x)))

    def _climb(self, notches: float) -> None:
        if notches:
            self._game.look_at(self._game.level + (1 if notches > 0 else -1))

    def _draw_way(self, canvas: Canvas, way: list[Place]) -> None:
        """What a click would do: the walk, where it ends, and any change of level there."""
        level, side = self._game.level, max(10, CELL * self._camera.scale - 8)
        points = [self.point(place) for place in way if place[0] == level]
        for point in points[1:]:
            canvas.circle(point, max(3, side / 14), theme.WHITE, painter.HOLE)
        end = Box.around(points[-1], side, side)
        canvas.rect(end, None, 6, theme.either(theme.WHITE, theme.TEXT), 2)
        if (to := way[-1][0]) != level:
            draw_bubble(canvas, f"{'Climb' if to > level else 'Drop'} to level {to:,}", end)

    def _spot(self, point: Point) -> tuple[float, float]:
        """The row and column under a point, which are whole in the middle of a chamber."""
        (x, y), part = self._camera.to_world(point), self._game.flat.part
        return part.rows[0] + y / CELL - 0.5, part.columns[0] + x / CELL - 0.5

    def _aim(self, point: Point) -> tuple[Place, bool]:
        """The chamber under a point, and whether the point is on its arrow."""
        row, column = (math.floor(n + 0.5) for n in self._spot(point))
        part = self._game.flat.part
        target = self._game.level, row, column
        badge = self._camera.to_screen(painter.badge_point(part, target))
        return target, math.dist(point, badge) < 19 * self._camera.scale + 2


def _draw_spider(canvas: Canvas, point: Point, size: float, heading: int, stride: int) -> None:
    canvas.circle(point, size * 0.47, theme.faded(theme.CURRENT, 0.3), theme.CURRENT, 2)
    turned = shapes.placed(painter.spider(stride), degrees=heading)
    canvas.shape(turned, painter.SPIDER_VIEW, Box.around(point, size, size))


def _draw_heading(ui: Ui, box: Box, game: SpiderController, near: bool) -> None:
    canvas, level, part = ui.canvas, game.level, game.flat.part
    levels, rows, columns = game.maze.size
    title, about = box.cut_top(34)
    canvas.text(f"Level {level:,}", title, theme.FIGURE)
    numbered = near and game.jobs.flood is not None
    words = "Seen from above." + " Numbers are moves from the search’s start." * numbered
    if len(part.rows) < rows or len(part.columns) < columns:
        words = f"Rows {part.rows[0]:,} to {part.rows[-1]:,}, "
        words += f"columns {part.columns[0]:,} to {part.columns[-1]:,}"
    canvas.text(words, about, theme.CAPTION, theme.SOFT)
    above, below = title.cut_right(74)[0].columns(2, 6)
    for cell, icon, key, name, to in (
        (above, "chevron-up", "PageUp", "above", level + 1),
        (below, "chevron-down", "PageDown", "below", level - 1),
    ):
        look, tip = partial(game.look_at, to), f"Look at the level {name}"
        none = None if 0 <= to < levels else f"There is no level {name}"
        widgets.button(ui, cell, "", look, icon=icon, key=key, tip=tip, disabled=none)


def _draw_legend(canvas: Canvas, box: Box, inks: Inks) -> None:
    marks = {
        "Hole to below": (shapes.circle((0, 0), 30, fill=theme.FAINT) + painter.hole(), 30),
        "Open above": (painter.badge(inks), 11),
    }
    box = box.centred(270)
    for (name, (shape, radius)), cell in zip(marks.items(), box.columns(2), strict=True):
        mark, words = cell.cut_left(20, 8)
        canvas.shape(shape, Box.around((0, 0), 2 * radius, 2 * radius), mark.centred(h=20))
        canvas.text(name, words, theme.CAPTION, theme.SOFT)
