"""The stack and the flat level on screen, with the spider and the mouse on them."""

from __future__ import annotations

import math
from collections import deque
from functools import partial
from typing import TYPE_CHECKING

from game.spider.sight import Sight
from game.spider.views import painter
from game.spider.views.painter import CELL, GROUND, Spot, Stack, flat_point, flat_world
from game.ui import shapes, theme, widgets
from game.ui.backdrop import Backdrop
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box, Point
from solvers.spider.maze import BITS, DOWN, LETTERS, UP, Place

if TYPE_CHECKING:
    from game.spider.scene import SpiderTable

_SPIDER_VIEW = Box(-32, -32, 64, 64)
_ENDS = (("Drain", "log-in", theme.TEXT), ("Spout", "droplets", theme.GOOD))


class Board:
    def __init__(self) -> None:
        self._stack: Backdrop[Sight] = Backdrop(painter.paint_stack)
        self._flat: Backdrop[tuple[Sight, int]] = Backdrop(painter.paint_flat)
        self.flat_camera = Camera(Box(0, 0, 1, 1), 1)

    def draw(self, ui: Ui, box: Box, table: SpiderTable) -> None:
        ui.canvas.rect(box, GROUND, theme.PANEL_RADIUS)
        stack, flat = box.inset(16, 8).cut_left(box.w * 0.46, 16)
        self._draw_stack(ui, stack, table)
        self._draw_flat(ui, flat, table)

    def place_point(self, table: SpiderTable, spot: Spot) -> Point:
        return self.flat_camera.to_screen(flat_point(table.sight.part, spot))

    def _draw_stack(self, ui: Ui, box: Box, table: SpiderTable) -> None:
        canvas, stack, maze = ui.canvas, Stack(table.sight.part), table.match.maze
        labels, room = box.cut_left(44 if maze.size[0] <= 1000 else 76)
        camera = draw_stack_picture(ui, room, self._stack, table.sight)
        for level in stack.part.levels:
            y = camera.to_screen(stack.corner(level, 0, len(stack.part.rows) * 0.75))[1]
            height = stack.world.h * camera.scale / len(stack.part.levels)
            look = partial(table.look_at, level)
            band = Box(box.x, y - height / 2, box.w, height)
            feel = ui.add(Control(f"Level {level}", band, look, focusable=False))
            pill, chosen = Box(labels.x, y - 14, labels.w - 16, 28), level == table.level
            canvas.rect(
                pill, theme.TEXT if chosen else theme.SELECTED if feel.hovered else theme.RAISED, 14
            )
            canvas.text(
                str(level), pill, theme.STRONG, theme.WINDOW if chosen else theme.SOFT, "centre"
            )
        for place, (name, icon, colour), rise in zip(
            (maze.start, maze.goal), _ENDS, (1, -1), strict=True
        ):
            if stack.part.holds(place):
                point = camera.to_screen(stack.point(place))
                canvas.circle(point, 4.5, colour, painter.HOLE)
                _tag(canvas, (point[0] + rise * 58, point[1] + rise * 20), name, icon, colour, box)
        if table.current and stack.part.holds(table.current):
            canvas.circle(
                camera.to_screen(stack.point(table.current)), 7, theme.WHITE, theme.CURRENT, 3.5
            )
        spot, heading, stride = table.crawl.pose
        if stack.part.holds(_rounded(spot)):
            size = max(26, 230 * camera.scale / stack.side)
            _draw_spider(canvas, camera.to_screen(stack.point(spot)), size, heading, stride)

    def _draw_flat(self, ui: Ui, box: Box, table: SpiderTable) -> None:
        canvas, part, level, camera = ui.canvas, table.sight.part, table.level, self.flat_camera
        camera.world = world = flat_world(part)
        scale = min(box.w / world.w, (box.h - 120) / world.h, 1.4)
        block = box.centred(h=world.h * scale + 112)
        head, rest = block.cut_top(56, 8)
        legend, rest = rest.cut_bottom(36, 12)
        _draw_heading(ui, head, table)
        _draw_legend(canvas, legend)
        camera.box = rest.centred(world.w * scale)
        camera.fit()
        self._flat.draw(ui, camera.box, camera.view, (table.sight, level))
        meant = self._meant(table, ui.mouse) if camera.box.contains(ui.mouse) else ""
        control = Control(
            "Board", camera.box, lambda: table.click(self._meant(table, ui.mouse)), focusable=False
        )
        control.hand = bool(meant)
        control.wheel = lambda notches: table.look_at(level + (1 if notches > 0 else -1))
        if ui.add(control).hovered and meant:
            centre = self.place_point(table, self._place_at(table, ui.mouse))
            side = CELL * scale - 8
            canvas.rect(Box.around(centre, side, side), None, 6, theme.WHITE, 2)
        for place, (_, icon, colour) in zip(
            (table.match.maze.start, table.match.maze.goal), _ENDS, strict=True
        ):
            if place[0] == level and part.holds(place):
                point = self.place_point(table, (level, place[1] + 0.28, place[2] - 0.28))
                canvas.circle(point, max(9, 14 * scale), colour)
                canvas.icon(icon, point, theme.WINDOW, max(12, 17 * scale))
        if table.current and table.current[0] == level and part.holds(table.current):
            point = self.place_point(table, table.current)
            canvas.circle(point, 12 * scale + 2, theme.WHITE, theme.CURRENT, 6 * scale + 1)
        spot, heading, stride = table.crawl.pose
        if round(spot[0]) == level and part.holds(_rounded(spot)):
            _draw_spider(canvas, self.place_point(table, spot), 66 * scale, heading, stride)

    def _place_at(self, table: SpiderTable, point: Point) -> Place:
        (x, y), part = self.flat_camera.to_world(point), table.sight.part
        return (
            table.level,
            part.rows[0] + math.floor(y / CELL),
            part.columns[0] + math.floor(x / CELL),
        )

    def _meant(self, table: SpiderTable, point: Point) -> str:
        """The moves to the chamber under the point, and a climb if that is what was clicked."""
        maze, part, target = table.match.maze, table.sight.part, self._place_at(table, point)
        here = table.match.state.cell
        if not part.holds(target):
            return ""
        ways, frontier = {here: ""}, deque([here])
        while frontier:
            for way, cell in maze.neighbours(at := frontier.popleft()):
                place = maze.place(cell)
                if cell not in ways and place[0] == table.level and part.holds(place):
                    ways[cell] = ways[at] + LETTERS[way]
                    frontier.append(cell)
        if (cell := maze.cell(target)) not in ways:
            return ""
        exits = maze.exits.item(cell)
        badge = self.place_point(
            table, (target[0], target[1] + painter.BADGE[1], target[2] + painter.BADGE[0])
        )
        on_badge = math.dist(point, badge) < 19 * self.flat_camera.scale + 2
        if exits & BITS[UP] and (on_badge or (cell == here and not exits & BITS[DOWN])):
            return ways[cell] + LETTERS[UP]
        return LETTERS[DOWN] if cell == here and exits & BITS[DOWN] else ways[cell]


def draw_stack_picture(ui: Ui, box: Box, backdrop: Backdrop[Sight], sight: Sight) -> Camera:
    world = Stack(sight.part).world
    camera, scale = Camera(world, 1), min(box.w / world.w, box.h / world.h, 1.3)
    camera.box = box.centred(world.w * scale, world.h * scale)
    backdrop.draw(ui, camera.box, camera.view, sight)
    return camera


def _rounded(spot: Spot) -> Place:
    return round(spot[0]), round(spot[1]), round(spot[2])


def _draw_spider(canvas: Canvas, point: Point, size: float, heading: int, stride: int) -> None:
    canvas.circle(point, size * 0.47, theme.faded(theme.CURRENT, 0.3), theme.CURRENT, 2)
    canvas.shape(
        shapes.placed(painter.spider(stride), degrees=heading),
        _SPIDER_VIEW,
        Box.around(point, size, size),
    )


def _tag(
    canvas: Canvas, centre: Point, name: str, icon: str, colour: theme.Colour, within: Box
) -> None:
    box = Box.around(centre, 72, 22).kept_inside(within)
    canvas.rect(box, colour, 11)
    canvas.icon(icon, (box.x + 16, box.centre[1]), theme.WINDOW, 13)
    canvas.text(name, box.cut_left(27)[1], theme.CAPTION_BOLD, theme.WINDOW)


def _draw_heading(ui: Ui, box: Box, table: SpiderTable) -> None:
    canvas = ui.canvas
    level = table.level
    levels, rows, columns = table.match.maze.size
    part = table.sight.part
    title, about = box.cut_top(34)
    canvas.text(f"Level {level:,}", title, theme.FIGURE)
    words = "Seen from above." + " Numbers are moves from the search’s start." * bool(table.search)
    if len(part.rows) < rows or len(part.columns) < columns:
        words = f"Rows {part.rows[0]:,} to {part.rows[-1]:,}, "
        words += f"columns {part.columns[0]:,} to {part.columns[-1]:,}"
    canvas.text(words, about, theme.CAPTION, theme.SOFT)
    above, below = title.cut_right(74)[0].columns(2, 6)
    for cell, icon, key, name, to in (
        (above, "chevron-up", "PageUp", "above", level + 1),
        (below, "chevron-down", "PageDown", "below", level - 1),
    ):
        look, tip = partial(table.look_at, to), f"Look at the level {name}"
        none = None if 0 <= to < levels else f"There is no level {name}"
        widgets.button(ui, cell, "", look, icon=icon, key=key, tip=tip, disabled=none)


def _draw_legend(canvas: Canvas, box: Box) -> None:
    marks = {
        "Hole to below": (shapes.circle((0, 0), 30, fill=theme.FAINT) + painter.hole(), 30),
        "Open above": (painter.badge(), 11),
    }
    box = box.centred(270)
    for (name, (shape, radius)), cell in zip(marks.items(), box.columns(2), strict=True):
        mark, words = cell.cut_left(20, 8)
        canvas.shape(shape, Box.around((0, 0), 2 * radius, 2 * radius), mark.centred(h=20))
        canvas.text(name, words, theme.CAPTION, theme.SOFT)
