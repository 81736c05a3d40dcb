"""A stage for a problem whose nodes are the cells of a sheet, and whose ids are numbers.

The cost of a frame depends on its pixels alone: each pixel looks up the cell beneath it. The
picture is cut into tiles, and only those whose cells have changed are made again.
"""

import math
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.lab.views.stage import Sight, Stage, bold, draw_head, draw_marks
from game.ui import theme
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.compass import step_within
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from solvers.lab.moment import Moment, Standing
from solvers.lab.words import amount
from solvers.search.problem import StoredProblem
from solvers.search.trace import NEVER, NONE, Trace

Grid = NDArray[Any]
OUTSIDE, WALL, PLAIN, DEAREST = 0, 1, 2, 10  # a cell's ground
_STATES = 4  # unseen, waiting, visited, and on the path
WALL_INK = WALL * _STATES  # a pixel is its ground times the states, plus its state
_LINES_FROM, _ARROWS_FROM, _FIGURES_FROM, _CLOSEST = 12, 24, 40, 6  # sizes of a cell; and cells
_MAX_MARKED = 700  # cells in view, beyond which arrows would cost more than a frame
_TILE, _OVERLAP = 256, 4  # pixels; a wall reaches a little way into the next tile


class _Crop(NamedTuple):
    """The cells in view, which stay the same while a search plays."""

    xs: Grid  # by pixel: its column of the sheet
    ys: Grid
    by_x: Grid  # by pixel: its column of the grids below
    by_y: Grid
    ground: Grid
    reached: Grid = np.empty(0)  # these three as in `_tables`, if there is a search
    visited: Grid = np.empty(0)
    path: Grid = np.empty(0)


class _Tile(NamedTuple):
    corner: tuple[int, int]
    outer: tuple[slice, slice]  # its pixels, down and across, with the overlap
    inner: tuple[slice, slice]  # its own, among those


class GridStage(Stage):
    """`ids` and `ground` are indexed `[y, x]`. A cell that is no node has the id -1."""

    def __init__(self, problem: StoredProblem[Any], ids: Grid, ground: Grid) -> None:
        self.problem, self._ids, self._ground = problem, ids, ground
        self._size = int(ids.max()) + 2  # the last place stands for all that is no node
        height, width = ids.shape
        side = max(width, height)
        self.camera = Camera(Box(0, 0, width, height).inset(-side / 40), max(1.5, side / _CLOSEST))
        self._crop = lru_cache(maxsize=4)(self._cut_out)
        self._last: tuple[_Crop, object, Grid] | None = None  # with the palette and the cells
        self._pictures: dict[tuple[int, int], pygame.Surface] = {}  # of its tiles, by their corners

    def draw_walls(self, canvas: Canvas, pixels: Grid, xs: Grid, ys: Grid) -> None:
        """Add to the palette's indices whatever lies between cells. `xs` and `ys` are by pixel."""

    def draw_details(self, canvas: Canvas, cells: list[tuple[int, Point]], size: float) -> None:
        """Draw over the sheet. Close up, `cells` has the id and the middle of each in view."""

    def node_at(self, point: Point) -> int | None:
        x, y = map(math.floor, self.camera.to_world(point))
        inside = 0 <= y < self._ids.shape[0] and 0 <= x < self._ids.shape[1]
        return int(self._ids[y, x]) if inside and self._ids[y, x] >= 0 else None

    def beside(self, id: Any, arrow: str) -> int:
        here = self.problem.id_of(self.problem.start) if id is None else id
        (x, y), (height, width) = map(int, self.problem.place(here)), self._ids.shape
        while id is not None and (to := step_within((x, y), arrow, width, height)) != (x, y):
            x, y = to
            if self._ids[y, x] >= 0:
                here = self._ids[y, x]
                break
        self.reveal(int(here))
        return int(here)

    def reveal(self, id: Any) -> None:
        self.camera.reveal(self.problem.place(id))

    def draw(self, ui: Ui, sight: Sight) -> None:
        canvas, moment, side = ui.canvas, sight.moment, self.camera.scale
        self._draw_cells(canvas, moment)
        cells = self._cells_in_view() if side >= _ARROWS_FROM else []
        self.draw_details(canvas, cells, sight.size)
        radius = max(6.0, min(side * 0.5, 200))
        if moment:
            numbers = _tables(moment.record, self._size)[0]
            for id, at in cells:
                if numbers[id] != NONE and (standing := moment.standing(numbers.item(id))):
                    self._draw_node(canvas, moment, standing, at)
            for node, colour in ((moment.current, theme.CURRENT), (sight.upcoming, theme.GOLD)):
                if node is not None:
                    box = Box.around(self._point(moment.record.ids[node]), 2 * radius, 2 * radius)
                    canvas.rect(box, None, min(radius, 6), colour, 3)
        start, goal = self.problem.id_of(self.problem.start), self.problem.goal_id
        for end, icon in ((start, "house"), (goal, "flag")):
            x, y = self._point(end)
            corner = (x + side * 0.42, y - side * 0.42) if side >= _FIGURES_FROM else (x, y)
            canvas.circle(corner, 10, theme.GOOD)
            canvas.icon(icon, corner, theme.PANEL, 13)
        for marked in {sight.chosen, sight.witness} - {None}:
            draw_marks(canvas, sight, marked or 0, self._point(marked), radius)

    def _point(self, id: Any) -> Point:
        return self.camera.to_screen(self.problem.place(id))

    def _draw_cells(self, canvas: Canvas, moment: Moment | None) -> None:
        if not (area := canvas.pixels(self.camera.box)):
            return
        crop = self._crop(self.camera.view, area.size, moment.record if moment else None)
        cells = crop.ground
        if moment:
            cells = cells + crop.path if moment.ended else cells.copy()
            for since in (crop.reached, crop.visited):
                cells += (since < moment.done).view(np.uint8)
        palette = _palette(theme.PANEL, self.camera.scale >= _ARROWS_FROM)
        last = self._last
        same = last and last[0] is crop and last[1] is palette
        changed = cells != last[2] if last and same else None
        for tile in _tiles(area.size):
            rows, columns = (
                slice(by[each][0], by[each][-1] + 1)
                for by, each in zip((crop.by_y, crop.by_x), tile.outer, strict=True)
            )
            if changed is None or changed[rows, columns].any():
                self._pictures[tile.corner] = picture = self._picture(canvas, crop, cells, tile)
                picture.set_palette(palette)
            canvas.put(self._pictures[tile.corner], area.move(tile.corner).topleft)
        self._last = crop, palette, cells

    def _picture(self, canvas: Canvas, crop: _Crop, cells: Grid, tile: _Tile) -> pygame.Surface:
        down, across = tile.outer
        xs, ys = crop.xs[across], crop.ys[down]
        pixels = cells.take(crop.by_y[down], 0).take(crop.by_x[across], 1)
        if self.camera.scale >= _LINES_FROM:
            pixels[:, np.flatnonzero(np.diff(xs)) + 1] = OUTSIDE
            pixels[np.flatnonzero(np.diff(ys)) + 1] = OUTSIDE
        self.draw_walls(canvas, pixels, xs, ys)
        pixels = pixels[tile.inner]
        return pygame.image.frombytes(pixels.tobytes(), pixels.shape[::-1], "P")

    def _cut_out(self, view: Box, size: tuple[int, int], record: Trace | None) -> _Crop:
        (height, width), scale = self._ids.shape, size[0] / view.w
        xs = np.floor(view.x + (np.arange(size[0]) + 0.5) / scale).astype(np.int32).clip(-1, width)
        ys = np.floor(view.y + (np.arange(size[1]) + 0.5) / scale).astype(np.int32).clip(-1, height)
        (columns, by_x), (rows, by_y) = (np.unique(n, return_inverse=True) for n in (xs, ys))
        crop = np.ix_(rows.clip(0, height - 1), columns.clip(0, width - 1))
        ids, ground = self._ids[crop], self._ground[crop] * np.uint8(_STATES)
        outside = ((rows < 0) | (rows == height))[:, None] | (columns < 0) | (columns == width)
        ids[outside], ground[outside] = -1, OUTSIDE
        tables = _tables(record, self._size)[1:] if record is not None else ()
        return _Crop(xs, ys, by_x, by_y, ground, *(table.take(ids) for table in tables))

    def _cells_in_view(self) -> list[tuple[int, Point]]:
        view = self.camera.view
        left, top = max(0, int(view.x)), max(0, int(view.y))
        ids = self._ids[top : math.ceil(view.bottom), left : math.ceil(view.right)]
        spots = np.argwhere(ids >= 0).tolist()
        at = self.camera.to_screen
        spots = spots if len(spots) <= _MAX_MARKED else []
        return [(ids.item(y, x), at((left + x + 0.5, top + y + 0.5))) for y, x in spots]

    def _draw_node(self, canvas: Canvas, moment: Moment, standing: Standing, at: Point) -> None:
        side, record = self.camera.scale, moment.record
        on_path = moment.ended and _tables(record, self._size)[3][record.ids[standing.node]]
        ink = theme.INK if on_path else theme.WHITE if standing.visited else theme.TEXT
        roomy = side >= _FIGURES_FROM
        if standing.parent != NONE:
            x, y = self._point(record.ids[standing.parent])
            if (far := math.dist((x, y), at)) < 1.5 * side:  # or it lies on another floor
                reach = side * (0.47 if roomy else 0.2) / (far or 1)
                tip = at[0] + (x - at[0]) * reach, at[1] + (y - at[1]) * reach
                turn = math.degrees(math.atan2(y - at[1], x - at[0]))
                draw_head(canvas, tip, turn, ink, round(side * (0.13 if roomy else 0.36)))
        if roomy:
            key, g = moment.record.letter, amount(standing.g)
            big = amount(standing.key) if key else g
            small = {"f": f"{g}+{amount(standing.h)}", "h": f"g {g}"}.get(key, "") * (side >= 54)
            top, bottom = Box.around(at, side, side * 0.56).cut_top(
                side * (0.34 if small else 0.56)
            )
            canvas.text(big, top, bold(side * (0.3 if len(big) < 4 else 0.22)), ink, "centre")
            canvas.text(
                small, bottom, bold(side * (0.18 if len(small) < 8 else 0.13)), ink, "centre"
            )


@lru_cache(maxsize=4)
def _tiles(size: tuple[int, int]) -> list[_Tile]:
    def outer(start: int) -> slice:
        return slice(max(0, start - _OVERLAP), start + _TILE + _OVERLAP)

    def inner(start: int) -> slice:
        return slice(min(start, _OVERLAP), min(start, _OVERLAP) + _TILE)

    corners = product(range(0, size[0], _TILE), range(0, size[1], _TILE))
    return [_Tile((x, y), (outer(y), outer(x)), (inner(y), inner(x))) for x, y in corners]


@lru_cache(maxsize=4)
def _tables(record: Trace, size: int) -> tuple[Grid, ...]:
    """By id: the node, the rows that first reached and visited it, and if it is on the path."""
    ids, nodes = record.id_column.clip(-1, size - 1), record.rows["node"]
    numbers, path = np.full(size, NONE, np.int32), np.zeros(size, np.uint8)
    numbers[ids] = np.arange(len(ids))
    reached, visited = np.full((2, size), NEVER, np.int32)
    for table, rows in ((reached, record.entries[::-1]), (visited, record.takes[::-1])):
        table[ids[nodes[rows]]] = rows  # backward, so that the first is written last
    path[ids[record.path_nodes]] = 1
    np.minimum(reached, visited, out=reached)
    numbers[-1], reached[-1], visited[-1], path[-1] = NONE, NEVER, NEVER, 0
    return numbers, reached, visited, path


@lru_cache(maxsize=4)
def _palette(panel: theme.Colour, close: bool) -> list[pygame.Color]:
    """By ground, and then by state."""
    waiting = theme.mix(theme.FRONTIER_PANEL, theme.FRONTIER, 0.25 if close else 1)
    states = theme.RAISED, waiting, theme.VISITED, theme.GOLD
    colours = [panel] * _STATES + [theme.FAINT] * _STATES
    for cost in range(DEAREST - WALL):
        colours += [theme.mix(state, "#B07A3C", cost and 0.12 + 0.05 * cost) for state in states]
    return list(map(pygame.Color, colours))
