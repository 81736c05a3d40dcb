"""The still picture of a level: water, banks, wildlife and stumps."""

import math
import random
from functools import lru_cache

import numpy as np
import pygame

from game.planks.layout import CELL, world_of
from game.planks.views import art
from game.ui import shapes, text
from game.ui.backdrop import Viewport
from game.ui.layout import Box, Point
from game.ui.shapes import Shape, line, placed
from solvers.planks import Level
from solvers.planks.rules import between, length, name_of

WATER = "#1F5852"
_SHALLOW, _DEEP = (0x2C, 0x70, 0x68), (0x12, 0x3A, 0x38)
# A bank's colours, by how far inland each begins.
_BANDS = {-16: "#9FE0D018", 0: "#4A3A22", 10: "#47702F", 48: "#375C29", 120: "#284A22"}
_REACH = 14 * CELL  # how far the scenery goes beyond the level


def paint(viewport: Viewport, level: Level, lettered: bool) -> pygame.Surface:
    """Paint the part of a level's scenery that is in view, with the grid's labels if `lettered`."""
    picture = _surroundings(viewport, level.width, level.height, world_of(level)).copy()
    shape = _wildlife(level)
    for x, y in sorted(level.stumps, key=lambda stump: stump[1]):
        shape += placed(art.stump((x * 7 + y * 3) % 12), (x * CELL, y * CELL))
    picture.blit(shapes.render(shape, viewport.view, viewport.size))
    size = viewport.text_size(14, 11, 18)
    if not lettered:
        return picture
    labels: dict[Point, str] = {(x, -0.68): name_of((x, 0))[0] for x in range(level.width)}
    labels |= {(-0.68, y): str(y + 1) for y in range(level.height)}
    for (across, down), words in labels.items():
        label = text.render(words, "Inter-SemiBold", size, "#8FC7BA")
        picture.blit(label, label.get_rect(center=viewport.pixel((across * CELL, down * CELL))))
    return picture


@lru_cache(maxsize=2)
def _surroundings(viewport: Viewport, width: int, height: int, world: Box) -> pygame.Surface:
    """Paint the water, the grid's lines and both banks, which depend only on a level's size."""
    xs = np.linspace(viewport.view.x, viewport.view.right, 96)[:, None] - world.centre[0]
    ys = np.linspace(viewport.view.y, viewport.view.bottom, 72)[None] - world.centre[1]
    murk = np.sin(xs / 130 + 2 * np.sin(ys / 170)) * np.sin(ys / 110 + np.sin(xs / 210)) * 0.1
    depth = np.clip(np.hypot(xs / world.w, ys / world.h) * 1.15 + murk, 0, 1)[..., None]
    colours = np.array(_SHALLOW) * (1 - depth) + np.array(_DEEP) * depth
    water = pygame.surfarray.make_surface(colours)
    picture = pygame.transform.smoothscale(water.convert(32), viewport.size)
    right, bottom = (width - 1) * CELL, (height - 1) * CELL
    rng = random.Random(width * 99 + height)
    lines = [[(x, -35), (x, bottom + 35)] for x in range(0, right + 1, CELL)]
    lines += [[(-35, y), (right + 35, y)] for y in range(0, bottom + 1, CELL)]
    shape = "".join(line(each, stroke="#9FE0D01C", width=1.2) for each in lines)
    for _ in range(width * height):
        spot = rng.uniform(world.x, world.right), rng.uniform(world.y, world.bottom)
        shape += placed(shapes.path("M0 0q7 -4 14 0t14 0", stroke="#9FE0D024", width=1.2), spot)
    for side, shore in ((-1, world.x - 62), (1, world.right + 62)):
        shape += _bank(side, shore, world, viewport.view, rng)
    picture.blit(shapes.render(shape, viewport.view, viewport.size))
    return picture


def _bank(side: int, shore: float, world: Box, view: Box, rng: random.Random) -> Shape:
    """Return the drawing of the left bank if `side` is -1, or of the right if it is 1.

    Plants outside the `view` are left out.
    """
    top, bottom = world.y - _REACH / 2, world.bottom + _REACH / 2

    def edge(y: float, inland: float) -> Point:
        return shore + side * inland + 16 * math.sin(y / 75 + side) + 9 * math.sin(y / 31), y

    shape = ""
    for inland, colour in _BANDS.items():
        outline = [edge(y, inland) for y in range(int(top), int(bottom), 12)]
        far = shore + side * _REACH * 2
        shape += shapes.polygon([*outline, (far, bottom), (far, top)], fill=colour)
    plants = [(art.fern, inland, 85) for inland in range(110, _REACH, 95)]
    for make, inland, spacing in [*plants, (art.lily, -26, 150), (art.reeds, 6, 125)]:
        for y in range(int(top), int(bottom), spacing):
            spot = edge(y + rng.uniform(-40, 40), inland + rng.uniform(-14, 14))
            # Draw these numbers for hidden plants too, so that the others do not change in a pan.
            seed = rng.random()
            size = rng.uniform(0.75, 1.1)
            if view.inset(-90).contains(spot):
                shape += placed(make(random.Random(seed)), spot, scale=size)
    return shape


@lru_cache(maxsize=4)
def _wildlife(level: Level) -> Shape:
    """Return a drawing of crocodiles and lilies, kept clear of the stumps and usable spans."""
    rng = random.Random(level.width * 31 + level.height)
    taken: list[Point] = [(x * CELL, y * CELL) for x, y in level.stumps]
    lengths = set(map(length, level.planks))
    gaps = {
        (x * CELL, y * CELL)
        for a in level.stumps
        for b in level.neighbours[a]
        if length((a, b)) in lengths
        for x, y in between((a, b))
    }
    shape = ""
    area = level.width * level.height
    right, bottom = (level.width - 1) * CELL, (level.height - 1) * CELL
    # The crocodiles come first, and then the lilies, whose half length counts as 0.
    for wanted, half in ((1 + area // 24, 62), (2 + area // 9, 0)):
        for _ in range(wanted * 60):
            x, y = rng.uniform(-15, right + 50), rng.uniform(-15, bottom + 55)
            angle = rng.uniform(0, 2 * math.pi)
            dx, dy = half * math.cos(angle), half * math.sin(angle)
            spine = [(x + t * dx, y + t * dy) for t in (-1, 0, 1)]
            inside_grid = all(-40 < px < right + 80 and -40 < py < bottom + 70 for px, py in spine)
            clear = all(math.dist(p, q) > 66 for p in spine for q in taken)
            off_gaps = (math.dist(p, q) > 48 for p in spine for q in gaps)
            if wanted and inside_grid and clear and all(off_gaps):
                thing = art.crocodile() if half else art.lily(rng)
                shape += placed(thing, (x, y), math.degrees(angle), 0.85)
                taken += spine
                wanted -= 1
    return shape
