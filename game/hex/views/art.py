"""The board's wood and its stones."""

import math
import random
from functools import cache

import pygame

from game.hex.layout import RADIUS, RIM, Layout
from game.ui import text, theme
from game.ui.backdrop import Viewport
from game.ui.layout import Box, Point, between
from game.ui.shapes import Shape, circle, path, placed, polygon
from solvers.hex import Stone, name_of

STONE_RADIUS = 21
GROUND = "#141B28"
WOOD = "#E2C087"
GRAIN = "#9A7440"
COOL, HOT = "#B9CFE6", "#2F62C8"  # the two ends of the heat map's scale
INKS = {Stone.BLACK: "#17181C", Stone.WHITE: "#F7F2E6"}
CELL_VIEW = Box(-31, -31, 62, 62)


@cache
def hexagon(degrees: int, fill: theme.Colour, inset: float = 0.9) -> Shape:
    """Return the shape that fills one cell, on a board that is turned by `degrees`."""
    return polygon(_regular(6, RADIUS - inset, 30 + degrees), fill=fill)


@cache
def outline(degrees: int, ink: theme.Colour) -> Shape:
    """Return the shape that outlines one cell, on a board that is turned by `degrees`."""
    return polygon(_regular(6, RADIUS - 3.5, 30 + degrees), stroke=ink, width=2.5)


@cache
def mark(name: str, ink: theme.Colour) -> Shape:
    """Return the shape of one of SGF's marks, given the name of its property."""
    if name == "MA":
        return path("M-9 -9L9 9M9 -9L-9 9", stroke=ink, width=3)
    if name == "SL":
        return polygon(_regular(4, 12, 45), fill=ink)
    corners = {"TR": _regular(3, 13, -90), "SQ": _regular(4, 13, 45)}.get(name, _regular(24, 11, 0))
    return polygon(corners, stroke=ink, width=2.5)


def _regular(sides: int, reach: float, degrees: float) -> list[Point]:
    """Return the corners of a regular polygon of radius `reach`, the first at this angle."""
    angles = (math.radians(degrees + 360 * corner / sides) for corner in range(sides))
    return [(reach * math.cos(angle), reach * math.sin(angle)) for angle in angles]


@cache
def stone(colour: Stone, opacity: float = 1) -> Shape:
    """Return the shape of a stone: shaded if it is opaque, and otherwise a flat disc."""
    if opacity != 1:
        return circle((0, 0), STONE_RADIUS, fill=theme.faded(INKS[colour], opacity))
    rim, shine = ("#0B0C10", "#666C7C") if colour is Stone.BLACK else ("#CFC9BC", "#FFFFFF")
    shadows = (circle((1.2, 2.4), STONE_RADIUS + grow, fill="#2B18001E") for grow in (2.4, 1.2, 0))
    shape = "".join(shadows)
    for share in (step / 14 for step in range(14)):
        fill = theme.mix(rim, shine, share**2.2 if colour is Stone.BLACK else share**0.55)
        shape += circle((-7.5 * share, -8.5 * share), STONE_RADIUS * (1 - 0.92 * share), fill=fill)
    return shape


def paint_board(frame: Viewport, subject: tuple[Layout, bool]) -> pygame.Surface:
    """Return the picture of an empty board. `subject` is its layout, and whether to letter it."""
    layout, lettered = subject
    corners = layout.corners(RIM - 0.45)
    rng = random.Random(layout.size)
    middle = layout.point(((layout.size - 1) / 2,) * 2)
    rounding = 0.9 * 1.5 * RADIUS

    def slab(colour: theme.Colour, grow: float, drop: float = 0) -> Shape:
        body = polygon(corners, fill=colour, stroke=colour, width=rounding + grow)
        return placed(body, (0, drop))

    shape = slab("#00000030", 20, 14) + slab("#6E4A20", 9, 9) + slab("#C79A55", 9)
    shape += slab(INKS[Stone.WHITE], 0)
    for a, b in (corners[:2], corners[2:]):  # Black's two edges, cut off along the diagonals
        ends = [between(at, middle, -rounding / 2 / math.dist(at, middle)) for at in (a, b)]
        side = _rounded_side(a, b, ends, rounding / 2)
        shape += polygon([middle, ends[0], *side, ends[1]], fill=INKS[Stone.BLACK])
    cells = [layout.point((x, y)) for y in range(layout.size) for x in range(layout.size)]
    shape += "".join(placed(hexagon(layout.degrees, GRAIN, -2), at) for at in cells)
    for at in cells:
        wood = theme.mix(WOOD, "#EBCD9A", rng.randrange(4) / 4)
        shape += placed(hexagon(layout.degrees, wood), at)
    picture = frame.picture(shape, GROUND)
    if not lettered:
        return picture
    for index in range(layout.size):
        letter, number = name_of((index, 0))[0], str(index + 1)
        for rim in (-0.92, layout.size - 0.08):
            _label(picture, frame, layout.point((index, rim)), letter, INKS[Stone.WHITE])
            _label(picture, frame, layout.point((rim, index)), number, INKS[Stone.BLACK])
    return picture


def _rounded_side(a: Point, b: Point, ends: list[Point], radius: float) -> list[Point]:
    """Return the board's outline along the side from `a` to `b`, with half of each round corner."""
    outward = math.atan2(b[1] - a[1], b[0] - a[0]) - math.pi / 2
    points = []
    for (x, y), end, shares in ((a, ends[0], range(8, -1, -1)), (b, ends[1], range(9))):
        turn = math.remainder(math.atan2(end[1] - y, end[0] - x) - outward, math.tau)
        angles = (outward + turn * share / 8 for share in shares)
        points += [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
    return points


def _label(
    picture: pygame.Surface, frame: Viewport, at: Point, words: str, ink: theme.Colour
) -> None:
    label = text.render(words, "Inter-SemiBold", frame.text_size(14, 9, 20), ink)
    picture.blit(label, label.get_rect(center=frame.pixel(at)))
