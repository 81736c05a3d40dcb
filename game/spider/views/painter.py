"""Paints the two pictures of a maze: its levels pulled apart, and one level from above."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

import pygame

from game.spider.contents import BoardContents, Chamber, Hop, Region, Spot
from game.spider.views.palette import Palette
from game.ui import shapes, text, theme
from game.ui.backdrop import Viewport
from game.ui.layout import Box, Point, between
from game.ui.shapes import Shape, circle, line, path, placed, polygon, rect
from solvers.spider.maze import BITS, DOWN, EAST, NORTH, SOUTH, UP, WEST, Place

HOLE, SILK = "#05080D", "#F4F7FC"
CASING = "#4A3000"
CELL = 100  # a chamber's side in the view from above
FAR_ZOOM = 0.3  # Below this zoom, numbers are left out, and lines are thickened to stay visible.
SPIDER_VIEW = Box(-32, -32, 64, 64)

_WIDTH = 400  # the width of a level in the exploded view
_ACROSS, _DOWN = (0.71, 0.09), (-0.29, 0.215)  # where its columns and rows run, in widths
_SPACING = 140  # between two levels
_WALL_HEIGHT = 11
_SLAB = 7  # the thickness of a level's floor
_BODY = "#1B1330"
# The knee and the foot of each leg on one side.
_LEGS = ((13, 12), (23, 10)), ((7, 17), (14, 25)), ((-3, 17), (-7, 26)), ((-11, 14), (-22, 19))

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
        return Box(left[0], top[1], right[0] - left[0], bottom[1] - top[1]).inset(-6, -26)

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
    return Box(0, 0, len(region.columns) * CELL, len(region.rows) * CELL).inset(-10)


def top_down_point(region: Region, spot: Spot) -> Point:
    """Return where the centre of a chamber, or a spot between two, lies in the view from above."""
    return (spot[2] - region.columns[0] + 0.5) * CELL, (spot[1] - region.rows[0] + 0.5) * CELL


def top_down_origin(region: Region) -> Point:
    """Return where a region's corner would lie in a picture of its whole level from above."""
    return region.columns[0] * CELL, region.rows[0] * CELL


def badge_point(region: Region, place: Place) -> Point:
    """Return where the arrow for an opening above lies in a chamber, in the view from above."""
    return top_down_point(region, (place[0], place[1] - 0.3, place[2] + 0.3))


def paint_exploded(viewport: Viewport, subject: tuple[BoardContents, Palette]) -> pygame.Surface:
    """Paint the exploded view of a region, with the trail and the best path.

    Levels are painted from the bottom up, so each floor hides part of the climb beneath it. The
    best path's climbs are then dotted back in on top.
    """
    contents, palette = subject
    layout = ExplodedView(contents.region)
    shape = ""
    hidden = ""  # the climbs that are dotted back in
    width = 14 / layout.side**0.8
    gold = palette.best, CASING
    for level in contents.region.levels:
        shape += _exploded_level(layout, contents, level, palette)
        for hops, (colour, casing), weight in (
            (contents.trail, palette.trail, 0.4),
            (contents.best, gold, 1),
        ):
            on_level = [h for h in hops if h[0][0] == h[1][0] == level]
            climbs = [h for h in hops if {h[0][0], h[1][0]} == {level, level + 1}]
            climbs = [h for h in climbs if all(map(contents.region.contains, h))]
            drawn = _clipped(on_level, contents.region) + climbs
            shape += _outlined_lines(drawn, layout.point, (colour, casing), width * weight)
            if colour != palette.best:
                continue
            for start, end in climbs:
                ends = sorted((layout.point(start), layout.point(end)))
                hidden += line(ends, stroke=theme.faded(colour, 0.55), width=1.2, dash=(2, 5))
                arrow = polygon([(0, -7), (6, 5), (-6, 5)], fill=colour, stroke=CASING, width=1)
                spot = between(ends[0], ends[1], 0.74)
                shape += placed(arrow, spot, 180 if end < start else 0, width / 4.6)
    return viewport.picture(shape + hidden, palette.ground)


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
    region = contents.region
    shape = rect(top_down_world(region), 14, fill=palette.grout)
    for place in region.places(level):
        chamber = contents.chambers[place]
        middle = top_down_point(region, place)
        shape += rect(Box.around(middle, CELL - 2, CELL - 2), fill=palette.floor(chamber.shade))
        if chamber.frontier:
            inner = Box.around(middle, 78, 78)
            shape += rect(inner, 8, stroke=palette.frontier, width=4 * bold**2, dash=(10, 8))
        if chamber.exits & BITS[DOWN]:
            shape += placed(hole(), middle)
    exits = tuple(contents.chambers[place].exits for place in region.places(level))
    shape += _top_down_walls(exits, len(region.columns), palette, 7 * bold)
    for hops, colours, width in (
        (contents.trail, palette.trail, 3),
        (contents.best, (palette.best, CASING), 8),
    ):
        on_level = _clipped([h for h in hops if h[0][0] == h[1][0] == level], region)
        shape += _outlined_lines(
            on_level, lambda spot: top_down_point(region, spot), colours, width * bold
        )
    for start, end in contents.best:
        if start[0] == level != end[0]:
            chevrons = path("M-6 0l6 -6l6 6M-6 7l6 -6l6 6", stroke=theme.INK, width=2.6)
            mark = circle((0, 0), 14, fill=palette.best, stroke=CASING, width=1.5) + chevrons
            shape += placed(mark, top_down_point(region, start), 180 if end < start else 0, bold)
    size = min(1.8, 1.3 * bold) if viewport.zoom < 0.6 else 1
    for place in region.places(level):
        if contents.chambers[place].exits & BITS[UP]:
            shape += placed(badge(palette), badge_point(region, place), scale=size)
    picture = viewport.picture(shape, palette.ground)
    if viewport.zoom >= FAR_ZOOM:
        _write_distances(picture, viewport, contents, level, palette.number)
    return picture


@cache
def hole() -> Shape:
    """Return the drawing of a hole in the floor, around the origin."""
    lip = circle((0, 1.5), 24, fill="#FFFFFF55")
    return lip + circle((0, 0), 24, fill=HOLE) + circle((0, 3), 19, fill="#111A28")


@cache
def badge(palette: Palette) -> Shape:
    """Return the drawing of the arrow that marks an opening above, around the origin."""
    arrow = path("M0 5.5V-5M-4.6 -0.6L0 -5.2L4.6 -0.6", stroke=theme.Fixed.WINDOW, width=2.2)
    return circle((0, 0), 10.5, fill=palette.wall) + circle((0, 0), 9.2, fill="#E1E8F4") + arrow


@cache
def spider(stride: int = 0) -> Shape:
    """Return the drawing of the spider, facing east. `stride` is -1, 0 or 1."""
    legs = ""
    for side in (-1, 1):
        for index, ((knee_x, knee_y), (x, y)) in enumerate(_LEGS):
            swing = 3 * stride * side * (1 if index % 2 else -1)
            legs += f"M2 0L{knee_x + swing / 2} {knee_y * side}L{x + swing} {y * side}"
    body = circle((-7, 0), 11.5, fill=_BODY, stroke=SILK, width=1.4)
    body += circle((8, 0), 7.5, fill=_BODY, stroke=SILK, width=1.4)
    for y in (-3, 3):  # the eyes
        body += circle((10.5, y), 2.6, fill=SILK) + circle((11.3, y), 1.2, fill=HOLE)
    mark = polygon([(-13, 0), (-7, -4.5), (-1, 0), (-7, 4.5)], fill=theme.Fixed.CURRENT)
    legs = path(legs, stroke=SILK, width=4.6) + path(legs, stroke=_BODY, width=2.2)
    return legs + body + mark


def _exploded_level(
    layout: ExplodedView, contents: BoardContents, level: int, palette: Palette
) -> Shape:
    """Return the drawing of one level in the exploded view: its slab, floors and walls."""
    chambers = {place: contents.chambers[place] for place in contents.region.places(level)}
    slab, walls = _slab_and_walls(layout, level, tuple(c.exits for c in chambers.values()), palette)
    floors = (_floor(layout, place, chamber, palette) for place, chamber in chambers.items())
    return slab + "".join(floors) + walls


@lru_cache(maxsize=2048)
def _floor(layout: ExplodedView, place: Place, chamber: Chamber, palette: Palette) -> Shape:
    """Return the drawing of one chamber's floor in the exploded view."""
    x, y = place[2] - layout.region.columns[0], place[1] - layout.region.rows[0]

    def tile(low: float, high: float) -> list[Point]:
        corners = (low, low), (high, low), (high, high), (low, high)
        return [layout.corner(place[0], x + a, y + b) for a, b in corners]

    unit = _WIDTH / layout.side
    shape = polygon(tile(0.015, 0.985), fill=palette.floor(chamber.shade))
    if chamber.frontier:
        shape += polygon(tile(0.15, 0.85), stroke=palette.frontier, width=1.6)
    if chamber.exits & BITS[DOWN]:
        shape += shapes.ellipse(layout.point(place), 0.23 * unit, 0.075 * unit, fill=HOLE)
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
    slab = polygon([at(0, 0), *rim[:3]], fill=palette.slab[0]) + polygon(rim, fill=palette.slab[1])
    walls = ""
    for a, b in sorted(_walls(exits, across), key=lambda w: (w[0][1] + w[1][1], w[0][0])):
        near = (
            a[1] == b[1] == down or a[0] == b[0] == across
        )  # These are kept low, to be seen over.
        height = _WALL_HEIGHT * (4 / layout.side) ** 0.8 * (0.35 if near else 1)
        top = [at(*a, height), at(*b, height)]
        walls += polygon([at(*a), *top, at(*b)], fill=palette.faces[a[1] != b[1]])
        walls += line(top, stroke=palette.wall, width=1.6)
    return slab, walls


@lru_cache(maxsize=8)
def _top_down_walls(exits: tuple[int, ...], across: int, palette: Palette, width: float) -> Shape:
    """Return the drawing of a level's walls from above, given its chambers' exits by rows."""
    walls = [[(x * CELL, y * CELL) for x, y in wall] for wall in _walls(exits, across)]
    shadows = "".join(line(wall, stroke=palette.shadow, width=9) for wall in walls)
    return placed(shadows, (1, 3)) + "".join(
        line(wall, stroke=palette.wall, width=width) for wall in walls
    )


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
    picture: pygame.Surface,
    viewport: Viewport,
    contents: BoardContents,
    level: int,
    ink: theme.Colour,
) -> None:
    """Write each visited chamber's distance in its corner, cut to two digits from 1,000 on."""
    size = viewport.text_size(15, 10, 18)
    for place in contents.region.places(level):
        distance = contents.chambers[place].distance
        if distance is not None:
            x, y = top_down_point(contents.region, place)
            words = str(distance) if distance < 1000 else f"…{distance % 100:02}"
            spot = viewport.pixel((x - 41, y - 43))
            picture.blit(text.render(words, "Inter-SemiBold", size, ink), spot)
