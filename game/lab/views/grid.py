"""Drawing a search on a problem whose nodes are the cells of a grid, and whose ids are numbers.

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

from game.lab.views.renderer import (
    BACKWARD,
    ProblemRenderer,
    SearchDisplay,
    bold,
    draw_arrowhead,
    draw_rings,
)
from game.ui import theme
from game.ui.arrow_keys import step_within
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from solvers.lab.explanations import figures_of
from solvers.lab.moment import Moment, NodeStatus, insertion_index
from solvers.search.loop import Event
from solvers.search.problem import StoredProblem
from solvers.search.trace import NEVER, NONE, Ints, Trace

Grid = NDArray[Any]

# A cell's ground. Open ground that costs c is WALL + c.
OUTSIDE = 0
WALL = 1
PLAIN = 2
_DEAREST = 10
# A pixel's index in the palette is its ground times _STATES, plus its state.
_STATES = 5  # unseen, waiting, visited, visited from the goal, and on the path
WALL_INK = WALL * _STATES
_MUD = "#B07A3C"  # the tint of dear ground

# The size of a cell on screen from which each kind of detail is drawn
_LINES_FROM = 12
_ARROWS_FROM = 24
_COSTS_FROM = 40
_SMALL_PRINT_FROM = 54

_MIN_CELLS_ACROSS = 6  # at the closest zoom
_MAX_MARKED = 700  # cells in view, beyond which arrows would cost more than a frame
_TILE = 256  # pixels along a tile's side
_OVERLAP = 4  # pixels by which a wall can reach into the next tile


class _SearchTables(NamedTuple):
    """What a search does to each cell."""

    reached: Grid  # the row that first reaches the cell, or NEVER
    visited: Grid  # the row that first visits it, or NEVER
    visited_backward: Grid  # the row that visits it from the goal, or NEVER
    on_path: Grid  # whether it is on the path that is found


class _Crop(NamedTuple):
    """The cells that lie under the pixels in view, which stay the same while a search plays."""

    xs: Grid  # for each column of pixels: its column in the whole grid
    ys: Grid
    by_x: Grid  # for each column of pixels: its column in `ground` and `tables`
    by_y: Grid
    ground: Grid  # each cell's index in the palette while it is unseen
    tables: _SearchTables | None  # None if there is no search


class _Tile(NamedTuple):
    """One square of the picture."""

    corner: tuple[int, int]
    outer: tuple[slice, slice]  # its pixels, down and across, with the overlap
    inner: tuple[slice, slice]  # its own pixels, among those


class _Painted(NamedTuple):
    """What the tiles were last painted from."""

    crop: _Crop
    palette: list[pygame.Color]
    cells: Grid  # each cell's index in the palette


class GridRenderer(ProblemRenderer):
    """Draws a grid of cells, coloured by their ground and by what a search has done to them.

    `ids` and `ground` are indexed `[y, x]`. A cell that is no node has the id -1.
    """

    def __init__(self, problem: StoredProblem[Any], ids: Grid, ground: Grid) -> None:
        self.problem = problem
        self._ids = ids
        self._ground = ground
        self._table_size = int(ids.max()) + 2  # the id -1 looks up an extra place at the end
        height, width = ids.shape
        side = max(width, height)
        world = Box(0, 0, width, height).inset(-side / 40)
        self.camera = Camera(world, max(1.5, side / _MIN_CELLS_ACROSS))
        self._crop = lru_cache(maxsize=4)(self._make_crop)
        self._painted: _Painted | None = None
        self._pictures: dict[tuple[int, int], pygame.Surface] = {}  # of the tiles, by their corners

    def draw_walls(self, canvas: Canvas, pixels: Grid, xs: Grid, ys: Grid) -> None:
        """Paint any walls that lie between cells into `pixels`, which index the palette.

        `xs` and `ys` give the grid's column and row for each column and row of the pixels.
        """

    def draw_details(self, canvas: Canvas, cells: list[tuple[int, Point]], size: float) -> None:
        """Draw a game's own marks. Close up, `cells` has the id and centre of each cell in view."""

    def node_at(self, point: Point) -> int | None:
        x, y = map(math.floor, self.camera.to_world(point))
        inside = 0 <= y < self._ids.shape[0] and 0 <= x < self._ids.shape[1]
        return int(self._ids[y, x]) if inside and self._ids[y, x] >= 0 else None

    def node_toward(self, id: Any, arrow: str) -> int:
        found = self.problem.id_of(self.problem.start) if id is None else self._next_node(id, arrow)
        self.reveal(int(found))
        return int(found)

    def _next_node(self, id: int, arrow: str) -> int:
        """Return the nearest node in an arrow's direction, past any walls, or else this one."""
        height, width = self._ids.shape
        x, y = map(int, self.problem.place(id))
        while (onward := step_within((x, y), arrow, width, height)) != (x, y):
            x, y = onward
            if self._ids[y, x] >= 0:
                return int(self._ids[y, x])
        return id

    def reveal(self, id: Any) -> None:
        self.camera.reveal(self.problem.place(id))

    def draw(self, ui: Ui, display: SearchDisplay) -> None:
        canvas, moment = ui.canvas, display.moment
        side = self.camera.scale
        self._draw_cells(canvas, moment)
        cells = self._cells_in_view() if side >= _ARROWS_FROM else []
        self.draw_details(canvas, cells, display.size)
        radius = max(6.0, min(side * 0.5, 200))
        if moment:
            nodes = _nodes_by_id(moment.trace, self._table_size)
            for id, at in cells:
                if nodes[id] != NONE and (statuses := moment.statuses_of(nodes.item(id))):
                    self._draw_node(canvas, moment, statuses[0], at, display)
            for node, colour in ((moment.current, theme.CURRENT), (display.upcoming, theme.GOLD)):
                if node is not None:
                    box = Box.around(self._point(moment.trace.ids[node]), 2 * radius, 2 * radius)
                    canvas.rect(box, None, min(radius, 6), colour, 3)
        start = self.problem.id_of(self.problem.start)
        ends = (start, "house"), (self.problem.goal_id, "flag")
        for end, icon in ends if display.has_goal else ends[:1]:
            x, y = self._point(end)
            badge = (x + side * 0.42, y - side * 0.42) if side >= _COSTS_FROM else (x, y)
            canvas.circle(badge, 10, theme.GOOD)
            canvas.icon(icon, badge, theme.PANEL, 13)
        for ringed in {display.chosen, display.witness}:
            if ringed is not None:
                draw_rings(canvas, display, ringed, self._point(ringed), radius)

    def _point(self, id: Any) -> Point:
        """Return the centre of a node's cell on the screen."""
        return self.camera.to_screen(self.problem.place(id))

    def _draw_cells(self, canvas: Canvas, moment: Moment | None) -> None:
        """Draw every cell in view in its colour, painting only the tiles that have changed."""
        area = canvas.pixels(self.camera.box)
        if not area:
            return
        search = (moment.trace, moment.round_start) if moment else None
        crop = self._crop(self.camera.view, area.size, search)
        cells = crop.ground
        if moment and crop.tables:
            # Each of these that has happened raises a cell's state by one.
            rows_of_changes = crop.tables[: 3 if len(moment.trace.backward) else 2]
            cells = cells.copy()
            for row in rows_of_changes:
                cells += (row < moment.rows_done).view(np.uint8)
            if moment.ended:
                cells[crop.tables.on_path] = crop.ground[crop.tables.on_path] + _STATES - 1
        palette = _palette(theme.PANEL, self.camera.scale >= _ARROWS_FROM)
        changed = None  # which cells have, if the old tiles are of any use
        if self._painted and self._painted.crop is crop and self._painted.palette is palette:
            changed = cells != self._painted.cells
        for tile in _tiles(area.size):
            down, across = tile.outer
            rows = slice(crop.by_y[down][0], crop.by_y[down][-1] + 1)
            columns = slice(crop.by_x[across][0], crop.by_x[across][-1] + 1)
            if changed is None or changed[rows, columns].any():
                picture = self._paint_tile(canvas, crop, cells, tile)
                picture.set_palette(palette)
                self._pictures[tile.corner] = picture
            canvas.put(self._pictures[tile.corner], area.move(tile.corner).topleft)
        self._painted = _Painted(crop, palette, cells)

    def _paint_tile(self, canvas: Canvas, crop: _Crop, cells: Grid, tile: _Tile) -> pygame.Surface:
        """Return the picture of one tile, with its lines and walls. It has no palette yet."""
        down, across = tile.outer
        xs, ys = crop.xs[across], crop.ys[down]
        pixels = cells.take(crop.by_y[down], 0).take(crop.by_x[across], 1)
        if self.camera.scale >= _LINES_FROM:
            pixels[:, np.flatnonzero(np.diff(xs)) + 1] = OUTSIDE
            pixels[np.flatnonzero(np.diff(ys)) + 1] = OUTSIDE
        self.draw_walls(canvas, pixels, xs, ys)
        pixels = pixels[tile.inner]
        return pygame.image.frombytes(pixels.tobytes(), pixels.shape[::-1], "P")

    def _make_crop(
        self, view: Box, size: tuple[int, int], search: tuple[Trace, int] | None
    ) -> _Crop:
        """Find the cell under each pixel, when a view of the grid is drawn at this size.

        `search` is a trace, and the first row of the round on show.
        """
        height, width = self._ids.shape
        scale = size[0] / view.w
        xs = np.floor(view.x + (np.arange(size[0]) + 0.5) / scale).astype(np.int32).clip(-1, width)
        ys = np.floor(view.y + (np.arange(size[1]) + 0.5) / scale).astype(np.int32).clip(-1, height)
        columns, by_x = np.unique(xs, return_inverse=True)
        rows, by_y = np.unique(ys, return_inverse=True)
        shown = np.ix_(rows.clip(0, height - 1), columns.clip(0, width - 1))
        ids = self._ids[shown]
        ground = self._ground[shown] * np.uint8(_STATES)
        outside = ((rows < 0) | (rows == height))[:, None] | (columns < 0) | (columns == width)
        ids[outside] = -1
        ground[outside] = OUTSIDE
        tables = None
        if search:
            by_id = _search_tables(*search, self._table_size)
            tables = _SearchTables(*(table.take(ids) for table in by_id))
        return _Crop(xs, ys, by_x, by_y, ground, tables)

    def _cells_in_view(self) -> list[tuple[int, Point]]:
        """List the id and the centre of each node in view, or none if there are too many."""
        view = self.camera.view
        left, top = max(0, int(view.x)), max(0, int(view.y))
        ids = self._ids[top : math.ceil(view.bottom), left : math.ceil(view.right)]
        cells = np.argwhere(ids >= 0).tolist()
        if len(cells) > _MAX_MARKED:
            return []
        to_screen = self.camera.to_screen
        return [(ids.item(y, x), to_screen((left + x + 0.5, top + y + 0.5))) for y, x in cells]

    def _draw_node(
        self, canvas: Canvas, moment: Moment, status: NodeStatus, at: Point, display: SearchDisplay
    ) -> None:
        """Draw a reached cell's arrow to its parent, and its costs if the cell is large enough."""
        trace = moment.trace
        side = self.camera.scale
        tables = _search_tables(trace, moment.round_start, self._table_size)
        if moment.ended and tables.on_path[trace.ids[status.node]]:
            ink = theme.INK
        else:
            ink = theme.WHITE if status.visited else theme.TEXT
        shows_costs = side >= _COSTS_FROM
        if status.parent != NONE:
            x, y = self._point(trace.ids[status.parent])
            distance = math.dist((x, y), at)
            if distance < 1.5 * side:  # any further, and the parent lies on another floor
                reach = side * (0.47 if shows_costs else 0.2) / (distance or 1)
                tip = at[0] + (x - at[0]) * reach, at[1] + (y - at[1]) * reach
                degrees = math.degrees(math.atan2(y - at[1], x - at[0]))
                length = round(side * (0.13 if shows_costs else 0.36))
                draw_arrowhead(canvas, tip, degrees, ink, length)
        if shows_costs:
            _draw_costs(canvas, at, side, status, trace.letter, ink, display.hides_key_of(status))


def _draw_costs(
    canvas: Canvas, at: Point, side: float, status: NodeStatus, letter: str, ink: str, hidden: bool
) -> None:
    """Write a node's key in its cell, and in a large cell, its other costs in small print."""
    g, h, key = figures_of(status, hidden)
    small = ""
    if side >= _SMALL_PRINT_FROM or hidden:
        small = {"f": f"{g}+{h}", "h": f"g {g}"}.get(letter, "")
    top, bottom = Box.around(at, side, side * 0.56).cut_top(side * (0.34 if small else 0.56))
    canvas.text(key, top, bold(side * (0.3 if len(key) < 4 else 0.22)), ink, "centre")
    canvas.text(small, bottom, bold(side * (0.18 if len(small) < 8 else 0.13)), ink, "centre")


@lru_cache(maxsize=4)
def _tiles(size: tuple[int, int]) -> list[_Tile]:
    """Cut a picture of this width and height into tiles."""

    def outer(start: int) -> slice:
        return slice(max(0, start - _OVERLAP), start + _TILE + _OVERLAP)

    def inner(start: int) -> slice:
        return slice(min(start, _OVERLAP), min(start, _OVERLAP) + _TILE)

    corners = product(range(0, size[0], _TILE), range(0, size[1], _TILE))
    return [_Tile((x, y), (outer(y), outer(x)), (inner(y), inner(x))) for x, y in corners]


@lru_cache(maxsize=4)
def _search_tables(trace: Trace, first_row: int, size: int) -> _SearchTables:
    """Tabulate by id what a search does to each cell, from the first row of a round on.

    The last place is for all that is no node.
    """
    rounds = trace.rows_of(Event.ROUND)
    end = next(iter(rounds[rounds > first_row].tolist()), NEVER)

    def in_round(rows: Ints) -> Ints:
        return rows[insertion_index(rows, first_row) : insertion_index(rows, end)]

    reaching = in_round(trace.entries)
    if len(rounds):
        reaching = np.union1d(reaching, in_round(trace.rows_of(Event.CUT_OFF)))
    ids = trace.id_column.clip(-1, size - 1)
    reached, visited, visited_backward = np.full((3, size), NEVER, np.int32)
    for table, rows in ((reached, reaching[::-1]), (visited, in_round(trace.takes)[::-1])):
        table[ids[trace.rows["node"][rows]]] = rows  # backward, so that the first is written last
    np.minimum(reached, visited, out=reached)
    if len(trace.backward):
        takes = trace.takes[trace.backward[trace.expanded]]
        visited_backward[ids[trace.rows["node"][takes]]] = takes
    on_path = np.zeros(size, np.bool_)
    on_path[ids[trace.path_nodes]] = True
    reached[-1] = visited[-1] = visited_backward[-1] = NEVER
    on_path[-1] = False
    return _SearchTables(reached, visited, visited_backward, on_path)


@lru_cache(maxsize=4)
def _nodes_by_id(trace: Trace, size: int) -> Grid:
    """Tabulate each id's node in a trace, with `NONE` for a cell that the search never saw."""
    nodes = np.full(size, NONE, np.int32)
    nodes[trace.id_column.clip(-1, size - 1)] = np.arange(len(trace.ids))
    nodes[-1] = NONE
    return nodes


@lru_cache(maxsize=4)
def _palette(panel: theme.Colour, close_up: bool) -> list[pygame.Color]:
    """List the colour of a cell for each kind of ground, and within that, for each state."""
    waiting = theme.mix(theme.FRONTIER_PANEL, theme.FRONTIER, 0.25 if close_up else 1)
    states = theme.RAISED, waiting, theme.VISITED, BACKWARD, theme.GOLD
    colours = [panel] * _STATES + [theme.FAINT] * _STATES
    for extra_cost in range(_DEAREST - WALL):
        tint = 0.12 + 0.05 * extra_cost if extra_cost else 0
        colours += [theme.mix(state, _MUD, tint) for state in states]
    return list(map(pygame.Color, colours))
