"""The drawings of the swamp's stumps, planks, walker, diamond, plants and crocodiles."""

import math
import random
from functools import cache

from game.planks.layout import CELL, STUMP_RADIUS
from game.ui.layout import Box, Point
from game.ui.shapes import Shape, circle, ellipse, line, path, placed, polygon, rect

WOOD, PLANK, BARK = "#E5C28B", "#C9823F", "#5A361B"
PLANK_OVERHANG = 14  # how far short of a stump's centre a plank ends
_CORNERS = 22  # the number of corners in a stump's outline


def _ragged(rng: random.Random, radius: float, roughness: float) -> list[Point]:
    """Return the corners of a rough circle, each up to `roughness` off the radius."""
    angles = (2 * math.pi * index / _CORNERS for index in range(_CORNERS))
    reach = ((angle, radius + rng.uniform(-roughness, roughness)) for angle in angles)
    return [(r * math.cos(angle), r * math.sin(angle)) for angle, r in reach]


@cache
def stump(variety: int) -> Shape:
    """Return the drawing of a stump around the origin. Each `variety` has its own grain."""
    rng = random.Random(variety)
    shape = circle((0, 7), 41, stroke="#9FE0D018", width=1.5) + circle((1, 9), 35, fill="#06201E70")
    for _ in range(5):
        root = polygon([(24, -7), (rng.uniform(35, 40), 0), (24, 7)], fill="#3F2512")
        shape += placed(root, (0, 5), rng.uniform(0, 360))
    shape += placed(polygon(_ragged(rng, STUMP_RADIUS, 1.3), fill="#452812"), (0, 8))
    for x in range(-21, 22, 7):
        y = math.sqrt(STUMP_RADIUS**2 - x * x)
        shape += line([(x, y), (x, y + 6)], stroke="#6B4222", width=2)
    shape += polygon(_ragged(rng, STUMP_RADIUS, 1), fill=BARK)
    shape += polygon(_ragged(rng, STUMP_RADIUS - 4, 0.8), fill=WOOD)
    heart = rng.uniform(-2, 2), rng.uniform(-2, 2)
    for radius in (5, 10, 15, 20):
        ring = polygon(_ragged(rng, radius, radius / 28), stroke="#B88E55", width=1)
        shape += placed(ring, heart)
    crack = polygon([(5, 0), (26, -1.6), (26, 1.6)], fill="#8A6234")
    return shape + placed(crack, heart, rng.uniform(0, 360))


def plank_view(length: int) -> Box:
    """Return the box around the origin that holds the drawing of a plank of this length."""
    return Box.around((0, 0), length * CELL + 10, 44)


@cache
def plank(length: int, shadow: Point = (0, 4)) -> Shape:
    """Return the drawing of a plank that lies east to west, around the origin."""
    rng = random.Random(length)
    board = Box.around((0, 0), length * CELL - 2 * PLANK_OVERHANG, 24)
    shape = rect(board.moved(*shadow), 3, fill="#04161470")
    shape += rect(board, 3, fill=PLANK, stroke="#6E3D16", width=1.6)
    shape += rect(board.inset(2).cut_top(3)[0], 1, fill="#E2A263")
    for _ in range(4 * length):
        x, y = rng.uniform(board.x + 10, board.right - 45), rng.uniform(-6, 9)
        shape += line([(x, y), (x + rng.uniform(18, 36), y)], stroke="#A8642A", width=1)
    nails = ((x, y) for x in (board.x + 6, board.right - 6) for y in (-5, 5))
    return shape + "".join(circle(nail, 1.6, fill="#3A2412") for nail in nails)


WALKER_VIEW = Box(-28, -74, 56, 88)


@cache
def walker(stride: int, carrying: bool) -> Shape:
    """Return the drawing of the walker, standing on the origin. `stride` is -1, 0 or 1."""
    shape = ellipse((0, 5), 16, 6, fill="#00000050")
    for side in (-1, 1):
        foot = 4 - 5 * (stride == side)
        shape += line([(5 * side, -16), (6 * side, foot - 3)], stroke="#27304A", width=8)
        shape += ellipse((7 * side, foot), 6, 4, fill="#3A2412")
    shape += rect(Box(-12, -40, 24, 27), 7, fill="#D9483F", stroke="#7A1F1A", width=1.2)
    shape += rect(Box(-12, -19, 24, 4), 1, fill="#4A2E16")
    for side in (-1, 1):
        hand = (20 * side, -28) if carrying else (16 * side, -18 + 3 * stride * side)
        shape += line([(11 * side, -35), hand], stroke="#C23B33", width=6.5)
        shape += circle(hand, 3.8, fill="#F2C49B")
    shape += circle((0, -49), 11, fill="#F2C49B", stroke="#A9744A", width=1)
    shape += circle((-4, -49), 1.4, fill="#2B2118") + circle((4, -49), 1.4, fill="#2B2118")
    shape += path("M-3.5 -44q3.5 3 7 0", stroke="#8A4B2E", width=1.2)
    shape += path("M-11 -57a11 13 0 0 1 22 0z", fill="#F4EBC8", stroke="#A89863", width=1)
    shape += rect(Box(-11, -60, 22, 3), 0, fill="#7A8B4A")
    return shape + ellipse((0, -56), 17, 3.4, fill="#E9DDB0")


DIAMOND_VIEW = Box(-40, -44, 80, 80)
_SPARKLE = path("M0 -7Q1 -1 7 0Q1 1 0 7Q-1 1 -7 0Q-1 -1 0 -7z", fill="#FFFFFF")
_FACE = [(-13, -22), (13, -22), (23, -10), (0, 17), (-23, -10)]
DIAMOND = (
    "".join(circle((0, -6), radius, fill="#DFF6FF16") for radius in (34, 29, 24))
    + polygon(_FACE, fill="#4DB8F5", stroke="#12507F", width=2)
    + polygon([(-13, -22), (0, -22), (-9, -10), (-23, -10)], fill="#C9F0FF")
    + polygon([(0, -22), (9, -10), (-9, -10)], fill="#F2FCFF")
    + polygon([(0, -22), (13, -22), (23, -10), (9, -10)], fill="#8FDCFF")
    + polygon([(-9, -10), (9, -10), (0, 17)], fill="#7FD3FF")
    + polygon([(9, -10), (23, -10), (0, 17)], fill="#2A8AD4")
    + placed(_SPARKLE, (26, -30))
    + placed(_SPARKLE, (-28, -22), scale=0.6)
)


def crocodile() -> Shape:
    """Return the drawing of a crocodile that faces east, about 160 units long."""
    shape = path("M20 -26Q95 -30 92 2Q90 30 20 26", stroke="#9FE0D022", width=1.5)
    for side in (-1, 1):
        for x in (-24, 20):
            leg = [(x, 10 * side), (x - 6, 23 * side), (x + 5, 28 * side)]
            shape += line(leg, stroke="#3E6B2C", width=7)
    body = "M-84 6Q-60 -8 -34 -13Q0 -20 30 -13Q40 -15 48 -10L74 -7"
    body += "Q82 0 74 7L48 10Q40 15 30 13Q0 19 -34 11Q-58 5 -84 6z"
    shape += path(body, fill="#659A3E", stroke="#24451A", width=1.6)
    for x in range(-62, 30, 7):
        rows = [-8, 0, 8]  # of scales, which are fewer toward the tail
        if x <= -46:
            rows = [1]
        elif x <= -30:
            rows = [-4, 4]
        shape += "".join(rect(Box.around((x, y), 4.4, 4), 1, fill="#35602A") for y in rows)
    for side in (-1, 1):
        shape += circle((40, 6.5 * side), 4.2, fill="#F6E27A", stroke="#24451A", width=1)
        shape += line([(38, 6.5 * side), (42, 6.5 * side)], stroke="#111111", width=1.6)
        shape += circle((73, 2.6 * side), 1.1, fill="#24451A")
        for x in range(52, 72, 5):
            y = (9.6 - (x - 52) * 0.12) * side
            shape += polygon([(x, y), (x + 3, y), (x + 1.5, y - 3 * side)], fill="#FFFFFF")
    return shape


def lily(rng: random.Random) -> Shape:
    """Return the drawing of a random lily pad, which sometimes has a flower."""
    green = rng.choice(("#5DA653", "#4E9448", "#6DB45C"))
    pad = path("M0 0L15 -4A15.5 15.5 0 1 0 15 4z", fill=green)
    vein = line([(0, 0), (12, 0)], stroke="#3C7A3A", width=0.8)
    pad += "".join(placed(vein, degrees=a) for a in range(60, 330, 60))
    shape = circle((1, 2), 16, fill="#06201E40") + placed(pad, degrees=rng.uniform(0, 360))
    if rng.random() < 0.35:
        for size, colour, turn in ((1, "#F2A9C8", 0), (0.66, "#FFE9F2", 22)):
            petal = path("M0 0Q6 -5 12 0Q6 5 0 0z", fill=colour)
            shape += "".join(placed(petal, degrees=turn + a, scale=size) for a in range(0, 360, 45))
        shape += circle((0, 0), 2.6, fill="#FFD34D")
    return shape


def reeds(rng: random.Random) -> Shape:
    """Return the drawing of a random clump of reeds, rooted at the origin."""
    shape = ellipse((0, 2), 30, 8, fill="#06201E55")
    for index in range(15):
        foot = (index - 7) * 2.4
        height = rng.uniform(40, 78)
        tip = foot * 2.6 + rng.uniform(-10, 10)
        colour = rng.choice(("#7FAE45", "#A5C85A", "#5E9238"))
        rise = f"M{foot - 3} 0Q{foot} {-height / 2} {tip} {-height}"
        shape += path(f"{rise}Q{foot + 4} {-height / 2} {foot + 3} 0z", fill=colour)
    for _ in range(3):
        stem = line([(0, 0), (0, -88)], stroke="#6E8F3A", width=1.6)
        stem += line([(0, -64), (0, -80)], stroke="#7A4424", width=6)
        root = rng.uniform(-8, 8), 0
        lean = rng.uniform(-22, 22)
        shape += placed(stem, root, lean, rng.uniform(0.75, 1))
    return shape


def fern(rng: random.Random) -> Shape:
    """Return the drawing of a random fern, seen from above."""
    shape = circle((0, 0), 44, fill="#10301A66")
    for size, colour in ((1, "#24582F"), (0.72, "#33743C"), (0.42, "#458C48")):
        leaf = path("M0 0Q28 -11 62 0Q28 11 0 0z", fill=colour)
        for angle in range(0, 360, 26):
            turn = angle + rng.uniform(-9, 9)
            shape += placed(leaf, degrees=turn, scale=size * rng.uniform(0.85, 1))
    return shape
