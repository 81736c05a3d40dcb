"""Paints the two pictures of a maze: its levels pulled apart, and one level from above."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

import pygame

from game.spider.contents import BoardContents, Chamber, Hop, Region, Spot
from game.spider.views import art
from game.spider.views.art import CASING, HOLE, SILK
from game.spider.views.palette import Palette
from game.ui import shapes, text, theme
from game.ui.backdrop import Viewport
from game.ui.layout import Box, Point, between
from game.ui.shapes import Shape, circle, line, path, placed, polygon, rect
from solvers.spider.maze import BITS, DOWN, EAST, NORTH, SOUTH, UP, WEST, Place

CELL = 100  # a chamber's side in the view from above
FAR_ZOOM = 0.3  # Below this zoom, details are left out, and lines are thickened to stay visible.

_WIDTH = 400  # the width of a level in the exploded view
_ACROSS, _DOWN = (0.78, 0), (-0.2, 0.29)  # where its columns and rows run, in widths
_SPACING = 158  # between two levels
_WALL_HEIGHT = 12
_SLAB = 9  # the thickness of a level's floor
_SILK = SILK, "#00000040"  # the spider's trail, and its outline
_GOLD = theme.Fixed.BEST, CASING
_SHARED = 0.62  # the scale of a ladder and a hole that share a chamber

_LADDER_LINES = "M6 3v-36M19 3v-36M6 -3h13M6 -11h13M6 -19h13M6 -27h13"
_STANDING_LADDER = path(_LADDER_LINES, stroke="#FFF6DC", width=4.6)
_STANDING_LADDER += path(_LADDER_LINES, stroke="#6A3E14", width=2.2)

Wall = tuple[Point, Point]
Stretch = tuple[Spot, Spot]  # a hop, or as much of it as is in view


class ExplodedView(NamedTuple):
    """The geometry of the exploded view, which shows a region's levels pulled apart."""

    region: Region

    @property
    def side(self) -> int:
        """The number of chambers that the width of a level is divided into."""
        return max(len(self.region.rows), len(self.region.columns), 3)

    @property
    def world(self) -> Box:
        """The box that holds the whole picture."""
        levels, rows, columns = self.region
        left = self.corner(levels[0], 0, len(rows))
        right = self.corner(levels[0], len(columns), 0)
        top = self.corner(levels[-1], 0, 0)
        bottom = self.corner(levels[0], len(columns), len(rows))
        return Box(left[0], top[1], right[0] - left[0], bottom[1] - top[1]).inset(-6, -22)

    def corner(self, level: float, x: float, y: float, height: float = 0) -> Point:
        """Project a point of a level, at a height above its floor, into the picture.

        `x` and `y` count chambers from the region's north-west corner.
        """
        unit = _WIDTH / self.side
        rise = (level - self.region.levels[0]) * _SPACING + height
        return (x * _ACROSS[0] + y * _DOWN[0]) * unit, (x * _ACROSS[1] + y * _DOWN[1]) * unit - rise

    def point(self, spot: Spot) -> Point:
        """Return where the centre of a chamber, or a spot between two, lies in the picture."""
        level, row, column = spot
        _, rows, columns = self.region
        return self.corner(level, column - columns[0] + 0.5, row - rows[0] + 0.5)


def top_down_world(region: Region) -> Box:
    """Return the box that holds a region's picture from above."""
    return Box(0, 0, len(region.columns) * CELL, len(region.rows) * CELL).inset(-9)


def top_down_point(region: Region, spot: Spot) -> Point:
    """Return where the centre of a chamber, or a spot between two, lies in the view from above."""
    return (spot[2] - region.columns[0] + 0.5) * CELL, (spot[1] - region.rows[0] + 0.5) * CELL


def top_down_origin(region: Region) -> Point:
    """Return where a region's corner would lie in a picture of its whole level from above."""
    return region.columns[0] * CELL, region.rows[0] * CELL


def way_place(region: Region, place: Place, exits: int, way: int) -> tuple[Point, float]:
    """Return where a chamber's ladder or hole lies in the view from above, and its scale."""
    if not (exits & BITS[UP] and exits & BITS[DOWN]):
        return top_down_point(region, place), 1
    shift = 0.2 if way == UP else -0.2
    return top_down_point(region, (place[0], place[1] - shift, place[2] + shift)), _SHARED


def paint_exploded(viewport: Viewport, subject: tuple[BoardContents, Palette]) -> pygame.Surface:
    """Paint the exploded view of a region, with the trail and the best path, on a clear ground.

    Levels are painted from the bottom up, so each floor hides part of the climb beneath it. The
    best path's climbs are then dotted back in on top.
    """
    contents, palette = subject
    layout = ExplodedView(contents.region)
    shape = ""
    hidden = ""  # the climbs that are dotted back in
    width = 14 / layout.side**0.8
    for level in contents.region.levels:
        shape += _exploded_level(layout, contents, level, palette)
        for hops, colours, weight in ((contents.trail, _SILK, 0.4), (contents.best, _GOLD, 1)):
            on_level = [h for h in hops if h[0][0] == h[1][0] == level]
            climbs = [h for h in hops if {h[0][0], h[1][0]} == {level, level + 1}]
            climbs = [h for h in climbs if all(map(contents.region.contains, h))]
            drawn = _clipped(on_level, contents.region) + climbs
            shape += _outlined_lines(drawn, layout.point, colours, width * weight)
            for start, end in climbs if colours is _GOLD else ():
                ends = sorted((layout.point(start), layout.point(end)))
                hidden += line(ends, stroke=theme.faded(CASING, 0.7), width=1.4, dash=(2, 5))
                arrow = polygon([(0, -7), (6, 5), (-6, 5)], fill=_GOLD[0], stroke=CASING, width=1)
                spot = between(ends[0], ends[1], 0.6)
                hidden += placed(arrow, spot, 180 if end < start else 0, width / 4)
    return shapes.render(shape + hidden, viewport.view, viewport.size)


def paint_top_down(
    viewport: Viewport, subject: tuple[BoardContents, int, Palette]
) -> pygame.Surface:
    """Paint one level of a region from above, with the trail, the best path and any numbers.

    The viewport is in the whole level's coordinates. SVG is too coarse for such large numbers, so
    they are shifted to the region's corner first.
    """
    contents, level, palette = subject
    x, y = top_down_origin(contents.region)
    viewport = viewport._replace(view=viewport.view.moved(-x, -y))
    bold = max(1, FAR_ZOOM / viewport.zoom)  # the factor by which lines are thickened
    near = viewport.zoom >= 2 * FAR_ZOOM
    region = contents.region
    shape = rect(top_down_world(region).inset(9), fill=palette.seam)
    ways = ""
    for place in region.places(level):
        chamber = contents.chambers[place]
        middle = top_down_point(region, place)
        fill = palette.floor(chamber.shade, sum(place))
        shape += rect(Box.around(middle, CELL - 1.5, CELL - 1.5), 3 * near, fill=fill)
        if near:
            shape += placed(_plate_marks(palette, chamber.shade is not None), middle)
        if chamber.frontier:
            inner = Box.around(middle, 78, 78)
            shape += rect(inner, 8, stroke=theme.Fixed.FRONTIER, width=4 * bold**2, dash=(10, 8))
        for way, mark in ((DOWN, art.HOLE_MARK), (UP, art.ladder(palette.sunlit and bold == 1))):
            if chamber.exits & BITS[way]:
                point, scale = way_place(region, place, chamber.exits, way)
                ways += placed(mark, point, scale=scale)
    exits = tuple(contents.chambers[place].exits for place in region.places(level))
    shape += ways + _top_down_walls(exits, len(region.columns), palette, 10 * bold)
    for hops, colours, width in ((contents.trail, _SILK, 2.4), (contents.best, _GOLD, 7)):
        on_level = _clipped([h for h in hops if h[0][0] == h[1][0] == level], region)
        shape += _outlined_lines(on_level, partial(top_down_point, region), colours, width * bold)
    for start, end in contents.best:
        if start[0] == level != end[0] and region.contains(start):
            way = UP if end > start else DOWN
            point, scale = way_place(region, start, contents.chambers[start].exits, way)
            shape += circle(point, 38 * scale, stroke=CASING, width=8 * bold)
            shape += circle(point, 38 * scale, stroke=_GOLD[0], width=5 * bold)
    picture = viewport.picture(shape, palette.wall)
    if viewport.zoom >= FAR_ZOOM:
        _write_distances(picture, viewport, contents, level)
    return picture


@cache
def _plate_marks(palette: Palette, flooded: bool) -> Shape:
    """Return the small marks on a chamber's floor: its rivets, or the ripples of the water."""
    if flooded:
        return path("M-34 34q6 -5 12 0t12 0M12 -34q6 -5 12 0t12 0", stroke="#FFFFFF55", width=2)
    return "".join(circle((x, y), 2, fill=palette.seam) for x in (-38, 38) for y in (-38, 38))


def _exploded_level(
    layout: ExplodedView, contents: BoardContents, level: int, palette: Palette
) -> Shape:
    """Return the drawing of one level in the exploded view: its slab, floors, walls and ladders."""
    chambers = {place: contents.chambers[place] for place in contents.region.places(level)}
    slab, walls = _slab_and_walls(layout, level, tuple(c.exits for c in chambers.values()), palette)
    floors = (_floor(layout, place, chamber, palette) for place, chamber in chambers.items())
    ladders = (
        placed(_STANDING_LADDER, layout.point(place), scale=min(0.8, 2.8 / layout.side))
        for place, chamber in chambers.items()
        if chamber.exits & BITS[UP]
    )
    return slab + "".join(floors) + walls + "".join(ladders)


@lru_cache(maxsize=2048)
def _floor(layout: ExplodedView, place: Place, chamber: Chamber, palette: Palette) -> Shape:
    """Return the drawing of one chamber's floor in the exploded view."""
    x, y = place[2] - layout.region.columns[0], place[1] - layout.region.rows[0]

    def tile(low: float, high: float) -> list[Point]:
        corners = (low, low), (high, low), (high, high), (low, high)
        return [layout.corner(place[0], x + a, y + b) for a, b in corners]

    unit = _WIDTH / layout.side
    shape = polygon(tile(0.015, 0.985), fill=palette.floor(chamber.shade, sum(place)))
    if chamber.frontier:
        shape += polygon(tile(0.15, 0.85), stroke=theme.Fixed.FRONTIER, width=2)
    if chamber.exits & BITS[DOWN]:
        shape += shapes.ellipse(layout.point(place), 0.2 * unit, 0.07 * unit, fill=HOLE)
    return shape


@lru_cache(maxsize=16)
def _slab_and_walls(
    layout: ExplodedView, level: int, exits: tuple[int, ...], palette: Palette
) -> tuple[Shape, Shape]:
    """Return the drawings of a level's slab and of its walls, in the exploded view."""
    across, down = len(layout.region.columns), len(layout.region.rows)
    at = partial(layout.corner, level)
    front = [(0, down), (across, down), (across, 0)]
    rim = [at(*corner) for corner in front] + [at(*corner, -_SLAB) for corner in front[::-1]]
    slab = polygon([at(0, 0), *rim[:3]], fill=palette.seam) + polygon(rim, fill=palette.slab)
    walls = ""
    for a, b in sorted(_walls(exits, across), key=lambda w: (w[0][1] + w[1][1], w[0][0])):
        near = a[1] == b[1] == down  # The front wall is kept low, to be seen over.
        height = _WALL_HEIGHT * (4 / layout.side) ** 0.8 * (0.35 if near else 1)
        top = [at(*a, height), at(*b, height)]
        walls += polygon([at(*a), *top, at(*b)], fill=palette.wall)
        walls += line(top, stroke=palette.wall_top, width=2.2)
    return slab, walls


@lru_cache(maxsize=8)
def _top_down_walls(exits: tuple[int, ...], across: int, palette: Palette, width: float) -> Shape:
    """Return the drawing of a level's walls from above, given its chambers' exits by rows."""
    walls = [[(x * CELL, y * CELL) for x, y in wall] for wall in _walls(exits, across)]
    lines = "".join("M{} {}L{} {}".format(*one, *other) for one, other in walls)
    shadow = placed(path(lines, stroke="#00000030", width=width), (2, 4))
    top = path(lines, stroke=palette.wall_top, width=width * 0.36)
    return shadow + path(lines, stroke=palette.wall, width=width) + top


def _walls(exits: tuple[int, ...], across: int) -> Iterator[Wall]:
    """Yield the two ends of each straight run of wall, in chambers from the region's corner."""
    rows = [exits[first : first + across] for first in range(0, len(exits), across)]
    columns = list(zip(*rows, strict=True))
    row_edges = [(row, NORTH) for row in rows] + [(rows[-1], SOUTH)]
    column_edges = [(column, WEST) for column in columns] + [(columns[-1], EAST)]
    for y, (row, direction) in enumerate(row_edges):
        for start, end in _runs(not each & BITS[direction] for each in row):
            yield (start, y), (end, y)
    for x, (column, direction) in enumerate(column_edges):
        for start, end in _runs(not each & BITS[direction] for each in column):
            yield (x, start), (x, end)


def _runs(flags: Iterable[bool]) -> Iterator[tuple[int, int]]:
    """Yield the start of each run of true flags, and the index just past its end."""
    start = 0
    for flag, run in groupby(flags):
        end = start + len(list(run))
        if flag:
            yield start, end
        start = end


def _clipped(hops: Iterable[Hop], region: Region) -> list[Stretch]:
    """Return these moves, with any that leaves the region cut off at its edge."""

    def end(place: Place, other: Place) -> Spot:
        halfway = place[0], (place[1] + other[1]) / 2, (place[2] + other[2]) / 2
        return place if region.contains(place) else halfway

    return [(end(a, b), end(b, a)) for a, b in hops]


def _outlined_lines(
    hops: Iterable[Stretch], point: Callable[[Spot], Point], colours: tuple[str, str], width: float
) -> Shape:
    """Return a drawing of some moves as lines, in the first colour, outlined in the second."""
    strokes = "".join("M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*point(a), *point(b)) for a, b in hops)
    colour, casing = colours
    under = path(strokes, stroke=casing, width=width * 1.45)
    return under + path(strokes, stroke=colour, width=width)


def _write_distances(
    picture: pygame.Surface, viewport: Viewport, contents: BoardContents, level: int
) -> None:
    """Write each visited chamber's distance in its corner, cut to two digits from 1,000 on."""
    size = viewport.text_size(15, 10, 18)
    for place in contents.region.places(level):
        distance = contents.chambers[place].distance
        if distance is not None:
            x, y = top_down_point(contents.region, place)
            words = str(distance) if distance < 1000 else f"…{distance % 100:02}"
            spot = viewport.pixel((x - 40, y - 42))
            picture.blit(text.render(words, "Inter-SemiBold", size, theme.WHITE), spot)
