"""Draws the exploded view and the view from above, and binds the mouse to them."""

import math
from functools import partial

from game.spider.contents import BoardContents, Spot, Weather
from game.spider.controller import SpiderController
from game.spider.views import art, painter, scenery
from game.spider.views.painter import (
    CELL,
    FAR_ZOOM,
    ExplodedView,
    top_down_origin,
    top_down_point,
    top_down_world,
)
from game.spider.views.palette import BRIGHT, DIM, Palette
from game.ui import shapes, theme, widgets
from game.ui.backdrop import Backdrop
from game.ui.board import BOARD, CLOSEST, Zoom, zoom_column
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui, draw_bubble
from game.ui.layout import Box, Point
from game.ui.theme import Fixed
from solvers.spider.maze import BITS, DOWN, UP, Place

_SPOUT_GREEN = "#4FD1A1"
_PIPE_ROOM = 34  # above and below the exploded view
_WAY_REACH = 34  # how near to a full-sized ladder or hole a click must be, in the view's units


class Board:
    """Draws the two pictures of a maze and their scenery, and keeps them between frames."""

    def __init__(self, game: SpiderController) -> None:
        self._game = game
        self._scenery = Backdrop(scenery.paint)
        self._exploded: Backdrop[tuple[BoardContents, Palette]] = Backdrop(painter.paint_exploded)
        self._top_down: Backdrop[tuple[BoardContents, int, Palette]] = Backdrop(
            painter.paint_top_down
        )
        self._camera = Camera(Box(0, 0, 1, 1), 1)  # from the view from above to the screen

    def draw(self, ui: Ui, box: Box) -> None:
        """Draw the exploded view on the wall at the left, and the view from above on the sky."""
        canvas = ui.canvas
        game = self._game
        has_way_to_show = game.showing_way and not game.finished
        palette = DIM if game.jobs.watched or has_way_to_show else BRIGHT
        if self._scenery.shown is None:
            canvas.fill(box, art.BRICKS[0])
        self._scenery.draw(ui, box, Box(0, 0, box.w, box.h), game.weather)
        wall, sky = box.cut_bottom(scenery.GRASS)[1].cut_left(box.w * scenery.WALL_SHARE)
        with canvas.clipped(box):
            self._draw_exploded(ui, wall.cut_right(scenery.CORNER)[1], palette)
            self._draw_top_down(ui, sky.inset(14, 4), palette)
            if game.weather is Weather.RAIN and game.playback.playing and not ui.reduced_motion:
                scenery.draw_rain(canvas, box, ui.now)
                ui.animate()
        canvas.round_off(box, theme.PANEL_RADIUS, theme.WINDOW)
        self._draw_zoom(ui, (box.right - 8, box.y + 96))

    def point(self, spot: Spot) -> Point:
        """Return where on screen a spot lies in the view from above."""
        return self._camera.to_screen(top_down_point(self._game.top_down.region, spot))

    @property
    def _shown_level(self) -> int:
        """The level that is drawn from above. It follows the spider while that is on the move."""
        game = self._game
        level = round(game.animation.pose.spot[0])
        return level if game.animation and level in game.top_down.region.levels else game.level

    def _draw_exploded(self, ui: Ui, box: Box, palette: Palette) -> None:
        """Draw the exploded view, with a button for each level, the two pipes, and the spider."""
        canvas = ui.canvas
        game = self._game
        maze = game.maze
        region = game.exploded.region
        layout = ExplodedView(region)
        labels, area = box.inset(10, _PIPE_ROOM).cut_left(40 if maze.size[0] <= 1000 else 72)
        world = layout.world
        camera = Camera(world, 1)
        scale = min(area.w / world.w, area.h / world.h, 1.3)
        camera.box = area.centred(world.w * scale, world.h * scale)

        def point(spot: Spot) -> Point:
            return camera.to_screen(layout.point(spot))

        bore = max(14, min(34, 130 * scale / layout.side))
        if region.contains(maze.start) and maze.start[0] == region.levels[0]:
            x, y = point(maze.start)
            _draw_pipe(canvas, Box(x - bore / 2, y, bore, box.bottom + 4 - y), collar=False)
        self._exploded.draw(ui, camera.box, camera.view, (game.exploded, palette))
        height = world.h * camera.scale / len(region.levels)
        for level in region.levels:
            y = camera.to_screen(layout.corner(level, 0, len(region.rows) / 2))[1]
            self._draw_level_button(
                ui, Box(labels.x, y - height / 2, box.w - 10, height), labels.w, level
            )
        if region.contains(maze.start):
            canvas.circle(point(maze.start), 4.5, theme.WHITE, art.HOLE)
        if region.contains(maze.goal):
            x, y = point(maze.goal)
            canvas.circle((x, y), 6, _SPOUT_GREEN, art.HOLE, 1.5)
            foot = y - 22
            if maze.goal[0] == region.levels[-1]:
                _draw_pipe(canvas, Box(x - bore / 2, box.y, bore, foot - box.y), collar=True)
            side = -1 if x > box.centre[0] else 1
            tag = Box.around((x + side * (bore + 44), foot - 16), 88, 24).kept_inside(box)
            canvas.rect(tag, _SPOUT_GREEN, 12)
            canvas.text("The spout", tag, theme.CAPTION_BOLD, theme.INK, "centre")
        if game.current and region.contains(game.current):
            canvas.circle(point(game.current), 7, theme.WHITE, Fixed.CURRENT, 3.5)
        if game.hinted_spot and region.contains(game.hinted_spot[0]):
            _draw_ring(canvas, point(game.hinted_spot[0]), max(10, 90 * scale / layout.side))
        spot, heading, stride = game.animation.pose
        if region.contains(spot):
            size = max(30, 230 * camera.scale / layout.side)
            if spot[0] % 1:  # It is between two levels, on its thread.
                above = point((math.ceil(spot[0]), *spot[1:]))
                canvas.stroke([above, point(spot)], art.SILK, 2)
            self._draw_spider(canvas, point(spot), size, heading, stride)

    def _draw_level_button(self, ui: Ui, band: Box, width: float, level: int) -> None:
        """Draw a level's label at the left of a band, anywhere in which a click shows the level."""
        game = self._game
        label = game.level_label(level)
        show = partial(game.show_level, level)
        control = Control(f"Level {label}", band, show, wheel=self._scroll_levels, focusable=False)
        hovered = ui.add(control).hovered
        pill = band.cut_left(width - 10)[0].centred(h=30)
        fill, ink = "#00000090" if hovered else "#00000058", theme.WHITE
        if level == self._shown_level:
            fill, ink = theme.WHITE, theme.INK
        ui.canvas.rect(pill, fill, 15)
        ui.canvas.text(label, pill, theme.ROW_TITLE, ink, "centre")

    def _draw_top_down(self, ui: Ui, box: Box, palette: Palette) -> None:
        """Draw one level from above, with its heading and legend, and bind the mouse to it."""
        canvas = ui.canvas
        game = self._game
        camera = self._camera
        region = game.top_down.region
        level = self._shown_level
        world = top_down_world(region)
        camera.world = world
        room = box.cut_top(62)[1]  # below the clouds
        largest = 1.7 * max(1, game.camera.usual_span / game.camera.span)
        scale = min(room.w / world.w, (room.h - 76) / world.h, largest)
        head, rest = room.centred(h=world.h * scale + 76).cut_top(36, 4)
        legend, rest = rest.cut_bottom(30, 6)
        ink = scenery.ink(game.weather)
        _draw_heading(ui, head, game, level, ink)
        words = "A ladder leads up a level. A hole leads down."
        if game.jobs.watched and scale >= FAR_ZOOM:
            words = "Each number counts the moves from where the rain began."
        canvas.text(words, legend, theme.STRONG, ink, "centre")
        camera.box = rest.centred(world.w * scale)
        camera.fit()
        canvas.rect(camera.box.moved(5, 7), "#00000030", 6)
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
        self._draw_marks(canvas, level, scale)
        if hovered and control.hand and not game.animation:
            self._draw_click_preview(canvas, walk)

    def _draw_marks(self, canvas: Canvas, level: int, scale: float) -> None:
        """Draw over the view from above: the two ends, a hint's or search's mark, the spider."""
        game = self._game
        maze = game.maze
        shown = game.top_down.region._replace(levels=range(level, level + 1))
        side = CELL * max(FAR_ZOOM, scale)
        for place, shape in ((maze.start, art.DRAIN), (maze.goal, art.SPOUT)):
            if shown.contains(place):
                shared = maze.exits.item(maze.cell(place)) & (BITS[UP] | BITS[DOWN])
                shift, size = (0.28, 0.5 * side) if shared else (0, side)
                point = self.point((level, place[1] + shift, place[2] + shift))
                canvas.shape(shape, art.VIEW, Box.around(point, size, size))
        if game.current and shown.contains(game.current):
            point = self.point(game.current)
            canvas.circle(point, 12 * scale + 2, theme.WHITE, Fixed.CURRENT, 6 * scale + 1)
        if game.hinted_spot and shown.contains(game.hinted_spot[0]):
            place, way = game.hinted_spot
            exits = 0 if way is None else maze.exits.item(maze.cell(place))
            middle, size = painter.way_place(shown, place, exits, way)
            _draw_ring(canvas, self._camera.to_screen(middle), 0.45 * side * size)
        spot, heading, stride = game.animation.pose
        if shown.contains(spot):
            rise = round(8 * (spot[0] - level)) / 8  # in eighths, so that sprites are reused
            size = 0.8 * side * (1 + 1.3 * rise)  # It looms as it climbs, and shrinks as it drops.
            self._draw_spider(canvas, self.point(spot), size, heading, stride)

    def _draw_spider(
        self, canvas: Canvas, point: Point, size: float, heading: int, stride: int
    ) -> None:
        happy = self._game.weather is Weather.SUN
        turned = shapes.placed(art.spider(stride, happy), degrees=heading)
        canvas.shape(turned, art.VIEW, Box.around(point, size, size))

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
            canvas.circle(point, max(3, side / 14), theme.WHITE, art.HOLE)
        end = Box.around(points[-1], side, side)
        canvas.rect(end, None, 6, theme.WHITE, 3)
        to = walk[-1][0]
        if to != level:
            verb = "Climb up" if to > level else "Drop down"
            draw_bubble(canvas, f"{verb} to level {self._game.level_label(to)}", end)

    def _row_and_column_at(self, point: Point) -> tuple[float, float]:
        """Return the row and column under a point of the screen, whole at a chamber's centre."""
        x, y = self._camera.to_world(point)
        region = self._game.top_down.region
        return region.rows[0] + y / CELL - 0.5, region.columns[0] + x / CELL - 0.5

    def _target_at(self, point: Point) -> tuple[Place, int | None]:
        """Return the chamber under a screen point, and the way of any ladder or hole there."""
        row, column = (math.floor(n + 0.5) for n in self._row_and_column_at(point))
        contents = self._game.top_down
        target = self._game.level, row, column
        exits = contents.chambers[target].exits if target in contents.chambers else 0
        for way in (UP, DOWN):
            middle, scale = painter.way_place(contents.region, target, exits, way)
            near = math.dist(self._camera.to_world(point), middle) < _WAY_REACH * scale
            if near and exits & BITS[way]:
                return target, way
        return target, None


def _draw_pipe(canvas: Canvas, box: Box, collar: bool) -> None:
    view = Box(-box.w, 0, 2 * box.w, round(box.h))
    if view.h > 0:
        canvas.shape(art.pipe(box.w, view.h, collar), view, box.centred(view.w, view.h))


def _draw_ring(canvas: Canvas, point: Point, radius: float) -> None:
    """Draw the gold ring around the place that a hint speaks of."""
    width = max(3, radius / 8)
    canvas.circle(point, radius + 3, None, art.CASING, width + 6)
    canvas.circle(point, radius, None, Fixed.BEST, width)


def _draw_heading(ui: Ui, box: Box, game: SpiderController, level: int, ink: theme.Colour) -> None:
    """Draw the level's title, what is in view, and the buttons for the levels above and below."""
    canvas = ui.canvas
    region = game.top_down.region
    levels, rows, columns = game.maze.size
    buttons, title = box.cut_right(32)[1].cut_right(2 * 60 + 6, 8)  # clear of the zoom buttons
    name = f"Level {game.level_label(level)}"
    if len(region.rows) < rows or len(region.columns) < columns:
        words = f"Rows {region.rows[0]:,} to {region.rows[-1]:,}, "
        words += f"columns {region.columns[0]:,} to {region.columns[-1]:,}"
        title, about = title.cut_top(22)
        canvas.text(name, title, theme.TITLE, ink)
        canvas.text(words, about, theme.CAPTION, ink)
    else:
        canvas.text(f"{name}, from above", title, theme.FIGURE, ink)
    above, below = buttons.centred(h=28).columns(2, 6)
    for cell, key, side, to in (
        (above, "PageUp", "above", game.level + 1),
        (below, "PageDown", "below", game.level - 1),
    ):
        show = partial(game.show_level, to)
        tip = f"Look at the level {side}"
        why_disabled = None if 0 <= to < levels else f"There is no level {side}"
        widgets.slim_button(ui, cell, side.title(), show, key=key, tip=tip, disabled=why_disabled)
