"""The two pictures of a maze: the exploded stack, and one level seen from above."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

import pygame

from game.spider.sight import Chamber, Hop, Part, Sight, Spot
from game.spider.views.inks import Inks
from game.ui import shapes, text, theme
from game.ui.backdrop import Frame
from game.ui.layout import Box, Point, between
from game.ui.shapes import Shape, circle, line, path, placed, polygon, rect
from solvers.spider.maze import BITS, DOWN, EAST, NORTH, SOUTH, UP, WEST, Place

HOLE, SILK = "#05080D", "#F4F7FC"
CASING = "#4A3000"
CELL = 100  # in the flat picture
FAR = 0.3  # the zoom below which numbers are left out, and lines grow so as to stay in sight
SPIDER_VIEW = Box(-32, -32, 64, 64)

_WIDTH = 400  # of a level in the stack
_ACROSS, _DOWN = (0.71, 0.09), (-0.29, 0.215)  # where its columns and rows run, in widths
_SPACING, _WALL_HEIGHT, _SLAB = 140, 11, 7
_BODY = "#1B1330"
_LEGS = ((13, 12), (23, 10)), ((7, 17), (14, 25)), ((-3, 17), (-7, 26)), ((-11, 14), (-22, 19))

Wall = tuple[Point, Point]
Stretch = tuple[Spot, Spot]  # a hop, or as much of it as is in sight


class Stack(NamedTuple):
    """Where things lie in the exploded view."""

    part: Part

    @property
    def side(self) -> int:
        return max(len(self.part.rows), len(self.part.columns), 3)

    @property
    def world(self) -> Box:
        levels, rows, columns = self.part
        left, right = self.corner(levels[0], 0, len(rows)), self.corner(levels[0], len(columns), 0)
        top, bottom = self.corner(levels[-1], 0, 0), self.corner(levels[0], len(columns), len(rows))
        return Box(left[0], top[1], right[0] - left[0], bottom[1] - top[1]).inset(-6, -26)

    def corner(self, level: float, x: float, y: float, height: float = 0) -> Point:
        """`x` and `y` count chambers from the part's north-west corner."""
        unit = _WIDTH / self.side
        rise = (level - self.part.levels[0]) * _SPACING + height
        return (x * _ACROSS[0] + y * _DOWN[0]) * unit, (x * _ACROSS[1] + y * _DOWN[1]) * unit - rise

    def point(self, spot: Spot) -> Point:
        level, row, column = spot
        _, rows, columns = self.part
        return self.corner(level, column - columns[0] + 0.5, row - rows[0] + 0.5)


def flat_world(part: Part) -> Box:
    return Box(0, 0, len(part.columns) * CELL, len(part.rows) * CELL).inset(-10)


def flat_point(part: Part, spot: Spot) -> Point:
    return (spot[2] - part.columns[0] + 0.5) * CELL, (spot[1] - part.rows[0] + 0.5) * CELL


def flat_origin(part: Part) -> Point:
    """Where the flat picture lies in its whole level."""
    return part.columns[0] * CELL, part.rows[0] * CELL


def badge_point(part: Part, place: Place) -> Point:
    """Where the mark of an opening above sits in a chamber."""
    return flat_point(part, (place[0], place[1] - 0.3, place[2] + 0.3))


def paint_stack(frame: Frame, subject: tuple[Sight, Inks]) -> pygame.Surface:
    """Bottom to top, so each floor hides the climb beneath it, which is then dotted back in."""
    sight, inks = subject
    stack, shape, hidden = Stack(sight.part), "", ""
    width, gold = 14 / stack.side**0.8, (inks.best, CASING)
    for level in sight.part.levels:
        shape += _stack_level(stack, sight, level, inks)
        for hops, (colour, casing), weight in (
            (sight.trail, inks.trail, 0.4),
            (sight.best, gold, 1),
        ):
            flat = [h for h in hops if h[0][0] == h[1][0] == level]
            climbs = [h for h in hops if {h[0][0], h[1][0]} == {level, level + 1}]
            climbs = [h for h in climbs if all(map(sight.part.holds, h))]
            drawn = _clipped(flat, sight.part) + climbs
            shape += _cased(drawn, stack.point, (colour, casing), width * weight)
            for start, end in climbs if colour == inks.best else ():
                ends = sorted((stack.point(start), stack.point(end)))
                hidden += line(ends, stroke=theme.faded(colour, 0.55), width=1.2, dash=(2, 5))
                arrow = polygon([(0, -7), (6, 5), (-6, 5)], fill=colour, stroke=CASING, width=1)
                spot = between(ends[0], ends[1], 0.74)
                shape += placed(arrow, spot, 180 * (end < start), width / 4.6)
    return frame.picture(shape + hidden, inks.ground)


def paint_flat(frame: Frame, subject: tuple[Sight, int, Inks]) -> pygame.Surface:
    """The frame is a view of the whole level. SVG is too coarse for that, so it is moved here."""
    sight, level, inks = subject
    x, y = flat_origin(sight.part)
    frame, bold = frame._replace(view=frame.view.moved(-x, -y)), max(1, FAR / frame.zoom)
    part, shape = sight.part, rect(flat_world(sight.part), 14, fill=inks.grout)
    for place in part.places(level):
        chamber, middle = sight.chambers[place], flat_point(part, place)
        shape += rect(Box.around(middle, CELL - 2, CELL - 2), fill=inks.floor(chamber.shade))
        if chamber.frontier:
            inner = Box.around(middle, 78, 78)
            shape += rect(inner, 8, stroke=inks.frontier, width=4 * bold**2, dash=(10, 8))
        if chamber.exits & BITS[DOWN]:
            shape += placed(hole(), middle)
    exits = tuple(sight.chambers[place].exits for place in part.places(level))
    shape += _flat_walls(exits, len(part.columns), inks, 7 * bold)
    for hops, coats, width in ((sight.trail, inks.trail, 3), (sight.best, (inks.best, CASING), 8)):
        flat = _clipped([h for h in hops if h[0][0] == h[1][0] == level], part)
        shape += _cased(flat, lambda spot: flat_point(part, spot), coats, width * bold)
    for start, end in sight.best:
        if start[0] == level != end[0]:
            chevrons = path("M-6 0l6 -6l6 6M-6 7l6 -6l6 6", stroke=theme.INK, width=2.6)
            mark = circle((0, 0), 14, fill=inks.best, stroke=CASING, width=1.5) + chevrons
            shape += placed(mark, flat_point(part, start), 180 * (end < start), bold)
    size = min(1.8, 1.3 * bold) if frame.zoom < 0.6 else 1
    for place in part.places(level):
        if sight.chambers[place].exits & BITS[UP]:
            shape += placed(badge(inks), badge_point(part, place), scale=size)
    picture = frame.picture(shape, inks.ground)
    if frame.zoom >= FAR:
        _write_distances(picture, frame, sight, level, inks.number)
    return picture


@cache
def hole() -> Shape:
    lip = circle((0, 1.5), 24, fill="#FFFFFF55")
    return lip + circle((0, 0), 24, fill=HOLE) + circle((0, 3), 19, fill="#111A28")


@cache
def badge(inks: Inks) -> Shape:
    arrow = path("M0 5.5V-5M-4.6 -0.6L0 -5.2L4.6 -0.6", stroke=theme.Fixed.WINDOW, width=2.2)
    return circle((0, 0), 10.5, fill=inks.wall) + circle((0, 0), 9.2, fill="#E1E8F4") + arrow


@cache
def spider(stride: int = 0) -> Shape:
    """Facing east."""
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


def _stack_level(stack: Stack, sight: Sight, level: int, inks: Inks) -> Shape:
    chambers = {place: sight.chambers[place] for place in sight.part.places(level)}
    slab, walls = _slab_and_walls(stack, level, tuple(c.exits for c in chambers.values()), inks)
    floors = (_floor(stack, place, chamber, inks) for place, chamber in chambers.items())
    return slab + "".join(floors) + walls


@lru_cache(maxsize=2048)
def _floor(stack: Stack, place: Place, chamber: Chamber, inks: Inks) -> Shape:
    x, y = place[2] - stack.part.columns[0], place[1] - stack.part.rows[0]

    def tile(low: float, high: float) -> list[Point]:
        corners = (low, low), (high, low), (high, high), (low, high)
        return [stack.corner(place[0], x + a, y + b) for a, b in corners]

    shape, unit = polygon(tile(0.015, 0.985), fill=inks.floor(chamber.shade)), _WIDTH / stack.side
    if chamber.frontier:
        shape += polygon(tile(0.15, 0.85), stroke=inks.frontier, width=1.6)
    if chamber.exits & BITS[DOWN]:
        shape += shapes.ellipse(stack.point(place), 0.23 * unit, 0.075 * unit, fill=HOLE)
    return shape


@lru_cache(maxsize=16)
def _slab_and_walls(
    stack: Stack, level: int, exits: tuple[int, ...], inks: Inks
) -> tuple[Shape, Shape]:
    across, down, at = len(stack.part.columns), len(stack.part.rows), partial(stack.corner, level)
    front = [(0, down), (across, down), (across, 0)]
    rim = [at(*corner) for corner in front] + [at(*corner, -_SLAB) for corner in front[::-1]]
    slab = polygon([at(0, 0), *rim[:3]], fill=inks.slab[0]) + polygon(rim, fill=inks.slab[1])
    walls = ""
    for a, b in sorted(_walls(exits, across), key=lambda w: (w[0][1] + w[1][1], w[0][0])):
        near = a[1] == b[1] == down or a[0] == b[0] == across  # kept low, to see over
        height = _WALL_HEIGHT * (4 / stack.side) ** 0.8 * (0.35 if near else 1)
        top = [at(*a, height), at(*b, height)]
        walls += polygon([at(*a), *top, at(*b)], fill=inks.faces[a[1] != b[1]])
        walls += line(top, stroke=inks.wall, width=1.6)
    return slab, walls


@lru_cache(maxsize=8)
def _flat_walls(exits: tuple[int, ...], across: int, inks: Inks, width: float) -> Shape:
    walls = [[(x * CELL, y * CELL) for x, y in wall] for wall in _walls(exits, across)]
    shadows = "".join(line(wall, stroke=inks.shadow, width=9) for wall in walls)
    return placed(shadows, (1, 3)) + "".join(
        line(wall, stroke=inks.wall, width=width) for wall in walls
    )


def _walls(exits: tuple[int, ...], across: int) -> Iterator[Wall]:
    """Each straight run of wall on a level, in chambers from the part's corner."""
    rows = [exits[first : first + across] for first in range(0, len(exits), across)]
    columns = list(zip(*rows, strict=True))
    for y, (row, way) in enumerate([*((row, NORTH) for row in rows), (rows[-1], SOUTH)]):
        yield from (((a, y), (b, y)) for a, b in _runs(not each & BITS[way] for each in row))
    for x, (column, way) in enumerate([*((c, WEST) for c in columns), (columns[-1], EAST)]):
        yield from (((x, a), (x, b)) for a, b in _runs(not each & BITS[way] for each in column))


def _runs(flags: Iterable[bool]) -> Iterator[tuple[int, int]]:
    start = 0
    for flag, run in groupby(flags):
        end = start + len(list(run))
        if flag:
            yield start, end
        start = end


def _clipped(hops: Iterable[Hop], part: Part) -> list[Stretch]:
    """A move that leaves the part stops at its edge."""

    def end(place: Place, other: Place) -> Spot:
        halfway = place[0], (place[1] + other[1]) / 2, (place[2] + other[2]) / 2
        return place if part.holds(place) else halfway

    return [(end(a, b), end(b, a)) for a, b in hops]


def _cased(
    hops: Iterable[Stretch], point: Callable[[Spot], Point], coats: tuple[str, str], width: float
) -> Shape:
    strokes = "".join("M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*point(a), *point(b)) for a, b in hops)
    colour, casing = coats
    under = path(strokes, stroke=casing, width=width * 1.45)
    return under + path(strokes, stroke=colour, width=width)


def _write_distances(
    picture: pygame.Surface, frame: Frame, sight: Sight, level: int, ink: theme.Colour
) -> None:
    size = frame.text_size(15, 10, 18)
    for place in sight.part.places(level):
        if (distance := sight.chambers[place].distance) is not None:
            x, y = flat_point(sight.part, place)
            words = str(distance) if distance < 1000 else f"…{distance % 100:02}"
            spot = frame.pixel((x - 41, y - 43))
            picture.blit(text.render(words, "Inter-SemiBold", size, ink), spot)
