"""The drawings of the maze's hedges, stones, puddles, flag and explorer.

Each is drawn around the middle of its cell, which is `CELL` units wide, and fits in `VIEW`.
"""

import random
from functools import cache

from game.maze.views.scenery.settings import Season, Setting
from game.ui.layout import Box
from game.ui.shapes import Shape, circle, ellipse, line, path, placed, polygon, rect
from game.ui.theme import Colour

CELL = 100
VIEW = Box(-70, -70, 140, 140)
VARIETIES = 6  # of hedges, and of stones
_SKIN, _WOOD, _STEEL = "#F2C49B", "#8A5526", "#3B4352"

SHADOW = rect(Box(-42, -38, 104, 102), 14, fill="#00000026")


@cache
def hedge(setting: Setting, variety: int) -> Shape:
    """Return the drawing of a block of hedge, with its near side showing."""
    rng = random.Random(variety)
    top, *lighter = setting.leaves
    shape = rect(Box(-51, -40, 102, 94), 16, fill=setting.hedge_side)
    shape += rect(Box(-51, -56, 102, 96), 18, fill=top)
    for colour, count, largest in ((lighter[0], 15, 15), (lighter[1], 8, 10)):
        for _ in range(count):
            spot = rng.uniform(-40, 40), rng.uniform(-46, 27)
            shape += circle(spot, rng.uniform(largest / 2, largest), fill=colour)
    if setting.season is Season.WINTER:
        for _ in range(5):
            spot = rng.uniform(-28, 28), rng.uniform(-44, -8)
            shape += ellipse(spot, rng.uniform(13, 21), rng.uniform(7, 11), fill="#F7FAFD")
    for _ in range(3 if variety % 2 else 0):
        shape += placed(_FRUITS[setting.season], (rng.uniform(-34, 34), rng.uniform(-36, 26)))
    return shape


_FRUITS = {
    Season.SUMMER: circle((0, 0), 5.5, fill="#FBD3E2") + circle((0, 0), 2.2, fill="#F08A3C"),
    Season.AUTUMN: circle((0, 0), 7.5, fill="#C4222B", stroke="#7C1218", width=1)
    + circle((-2.4, -2.4), 2, fill="#F58C7C")
    + line([(0, -7), (2, -11)], stroke="#4B2A10", width=1.6),
    Season.WINTER: "".join(circle(at, 3.4, fill="#E0313B") for at in ((-3, 0), (3, 1), (0, -5))),
    Season.NIGHT: circle((0, 0), 9, fill="#D9FF7A2E") + circle((0, 0), 2.8, fill="#EDFFA8"),
}


@cache
def stone(setting: Setting, variety: int) -> Shape:
    """Return the drawing of a block of stone wall, with its near side showing."""
    rng = random.Random(variety)
    shape = rect(Box(-51, -40, 102, 92), 3, fill=setting.stone_side)
    shape += rect(Box(-51, -58, 102, 98), 3, fill=setting.mortar)
    for y, split in ((-56, rng.uniform(52, 64)), (-8, rng.uniform(34, 46))):
        for x, width in ((-49, split - 3), (split - 49, 98 - split)):
            shape += rect(Box(x, y, width, 45), 7, fill=rng.choice(setting.stones))
    if variety == 0:
        shape += ellipse((rng.uniform(-22, 22), rng.uniform(-30, 14)), 17, 8, fill=setting.moss)
    if variety == 1 and setting.season is Season.NIGHT:
        shape += line(
            [(8, -54), (0, -38), (10, -26), (4, -12)], stroke=setting.stone_side, width=2.5
        )
    return shape


@cache
def puddle(setting: Setting, deep: bool) -> Shape:
    """Return the drawing of a puddle, which is larger if it is `deep`."""
    rx, ry = (47, 37) if deep else (42, 30)
    shape = ellipse((0, 0), rx, ry, fill=setting.bank)
    shape += ellipse((0, 0), rx - 5, ry - 5, fill=setting.water)
    return shape + path("M-31 -4q6 -6 12 -3M17 9q7 3 13 -3", stroke="#FFFFFFB0", width=2.6)


@cache
def rubble(setting: Setting) -> Shape:
    """Return the drawing of the twigs and leaves that a shot leaves of a hedge."""
    rng = random.Random(1)
    shape = ellipse((0, 2), 42, 32, fill="#00000020")
    for _ in range(20):
        bit = ellipse((0, 0), 7, 3.6, fill=rng.choice((*setting.leaves, "#74492A", "#74492A")))
        shape += placed(bit, (rng.uniform(-32, 32), rng.uniform(-22, 24)), rng.uniform(-50, 50))
    return shape


def litter(setting: Setting, rng: random.Random) -> Shape:
    """Return one of the small things that lie about on the lawn."""
    if setting.season is Season.AUTUMN and rng.random() < 0.6:
        leaf = path("M-9 0Q0 -8 9 0Q0 8 -9 0z", fill=rng.choice(setting.leaves))
        return placed(leaf, degrees=rng.uniform(0, 180))
    if setting.season is Season.WINTER:
        return path("M-22 0q12 -11 24 -3q9 -5 18 3", stroke=setting.tuft, width=2.5)
    if setting.season is Season.NIGHT and rng.random() < 0.3:
        return _FRUITS[Season.NIGHT]
    return path("M0 0l-6 -13M3 0l1 -17M6 0l7 -12", stroke=setting.tuft, width=2.4)


@cache
def footprints(setting: Setting, degrees: int) -> Shape:
    """Return a left and a right footprint, turned from east by so many degrees."""
    pair = "".join(ellipse(at, 10, 5, fill=setting.footprint) for at in ((-22, -10), (22, 10)))
    return placed(pair, degrees=degrees)


FLAG = (
    ellipse((-8, 34), 28, 9, fill="#00000038")
    + path("M-16 -56Q2 -64 16 -55T46 -54V-16Q30 -9 16 -17T-16 -18z", fill="#E5484D")
    + line([(-16, -58), (-16, 34)], stroke="#5A361B", width=6)
    + circle((-16, -61), 6, fill="#FFC53D")
)


@cache
def explorer(facing: tuple[int, int], stride: int, armed: bool) -> Shape:
    """Return the drawing of the explorer. `stride` is -1, 0 or 1."""
    dx, dy = facing
    gun = ""
    if armed:
        barrel = line([(10, 0), (40, 0)], stroke=_STEEL, width=6)
        gun = barrel + polygon([(-10, -6), (14, -4), (14, 4), (-10, 7)], fill=_WOOD)
        gun += polygon([(36, -3), (45, -7), (45, 7), (36, 3)], fill="#D9A441")
        gun = placed(gun, (4 * dx + 12 * abs(dy), -2), {0: 90 * dy, 1: 0, -1: 180}[dx])
    from_behind = dy < 0 and not dx
    shape = ellipse((0, 34), 24, 8, fill="#00000040") + (gun if from_behind else "")
    for side in (-1, 1):
        foot = 32 - 7 * (stride == side)
        shape += line([(7 * side, 8), (8 * side, foot - 4)], stroke="#27304A", width=11)
        shape += ellipse((8 * side + 3 * dx, foot), 8, 5, fill="#3A2412")
    shape += rect(Box(-17, -22, 34, 36), 10, fill="#D9483F", stroke="#7A1F1A", width=1.5)
    for side in (-1, 1):
        hand = 21 * side, 4 + 4 * stride * side
        shape += line([(15 * side, -14), hand], stroke="#C23B33", width=9)
        shape += circle(hand, 5, fill=_SKIN)
    if from_behind:
        shape += rect(Box(-12, -16, 24, 24), 6, fill="#7A8B4A", stroke="#4E5B2C", width=1.5)
        shape += circle((0, -34), 15, fill="#7A4B26")
    else:
        shape += circle((0, -34), 15, fill=_SKIN, stroke="#A9744A", width=1.2)
        shape += "".join(circle((x + 5 * dx, -33), 2, fill="#2B2118") for x in (-5.5, 5.5))
        shape += path(f"M{5 * dx - 4.5} -26q4.5 3.5 9 0", stroke="#8A4B2E", width=1.5) + gun
    shape += path("M-15 -45a15 17 0 0 1 30 0z", fill="#F4EBC8", stroke="#A89863", width=1.3)
    return shape + ellipse((0, -44), 25, 5, fill="#E9DDB0", stroke="#A89863", width=1.3)


@cache
def sights(colour: Colour) -> Shape:
    """Return the drawing of the gun's sights, which lie on the hedge that is aimed at."""
    ticks = "M-46 0h24M46 0h-24M0 -46v24M0 46v-24"
    return "".join(
        circle((0, 0), 33, stroke=ink, width=width) + path(ticks, stroke=ink, width=width)
        for ink, width in (("#00000070", 9), (colour, 5))
    )


@cache
def blast(setting: Setting, age: float) -> Shape:
    """Return the drawing of a hedge flying apart, at an age from 0 to 1."""
    rng = random.Random(2)
    shape = circle((0, 0), 50 * (1 - age), fill="#FFF3C4")
    for index in range(18):
        leaf = ellipse((18 + age * rng.uniform(22, 42), 0), 9, 5, fill=rng.choice(setting.leaves))
        shape += placed(leaf, degrees=20 * index + 30 * age)
    return placed(shape, opacity=1 - age * age)


SHELL_VIEW = Box(-16, -28, 32, 56)


@cache
def shell(spent: bool) -> Shape:
    """Return the drawing of a cartridge. One that is spent is only an outline."""
    case, head = Box(-11, -26, 22, 40), Box(-14, 10, 28, 16)
    if spent:
        return rect(case, 4, stroke="#7C8799", width=1.5) + rect(head, 3, fill="#7C879966")
    shine = line([(-5, -19), (-5, 2)], stroke="#F08A83", width=3)
    return rect(case, 4, fill="#D9483F") + shine + rect(head, 3, fill="#DFA838")
