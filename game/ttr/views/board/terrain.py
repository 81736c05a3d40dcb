"""The map under the tracks: sea, land, scenery and the grain of the paper."""

import math
import random
from functools import cache, lru_cache

import numpy as np
import pygame

from game.ttr.geometry import Geometry
from game.ttr.views.art import COAST, CREAM, PARCHMENT, SEA
from game.ui import shapes, text
from game.ui.backdrop import Viewport
from game.ui.layout import Point
from game.ui.shapes import Shape, circle, line, placed, polygon

_SHADE_SCALE = 0.25  # pixels of shading for each unit of the board
_SEA_INK = "#4F7479"
_CLEARANCE = 25  # how far mountains and trees keep from tracks, cities and names
_MAX_TRIES = 150  # the most random places to try in one forest or range


@lru_cache(maxsize=2)
def terrain(layout: Geometry, frame: Viewport) -> pygame.Surface:
    """Return the picture of the sea, the land and the scenery for the part in `frame`."""
    picture = pygame.Surface(frame.size, 0, 32)
    picture.fill(SEA)
    picture.blit(shapes.render(land(layout) + _scenery(layout), frame.view, frame.size))
    _shade(picture, layout, frame)
    for name, x, y in layout.scenery["seas"]:
        lines = name.split("\n")
        for index, words in enumerate(lines):
            spaced = " ".join(words)
            label = text.render(spaced, "Inter-Italic", round(10 * frame.scale), _SEA_INK)
            centre = frame.pixel((x, y + 16 * (index - (len(lines) - 1) / 2)))
            picture.blit(label, label.get_rect(center=centre))
    return picture


@cache
def land(layout: Geometry) -> Shape:
    """Return the shape of the map's land and lakes."""
    return "".join(
        polygon(zip(ring[::2], ring[1::2], strict=True), fill=fill, stroke=COAST, width=0.8)
        for kind, fill in (("land", PARCHMENT), ("lakes", SEA))
        for ring in layout.coast[kind]
    )


@cache
def _land_mask(layout: Geometry) -> pygame.Surface:
    """Return a coarse mask of the map, white on land and black at sea."""
    extent = layout.extent
    size = round(extent.w * _SHADE_SCALE), round(extent.h * _SHADE_SCALE)
    plain = land(layout).replace(PARCHMENT, "#FFFFFF").replace(SEA, "#000000")
    mask = pygame.Surface(size, 0, 32)
    mask.blit(shapes.render(plain, extent, size))
    return mask


@cache
def _shading(layout: Geometry) -> pygame.Surface:
    """Return a transparent picture that ages the map: shores, blotches and dark corners."""
    dry = _land_mask(layout)
    blurred = pygame.transform.box_blur(pygame.transform.box_blur(dry, 3), 3)
    solid, nearby = (pygame.surfarray.array_red(each) / 255 for each in (dry, blurred))
    chance = np.random.default_rng(1)
    blotches = np.zeros(dry.size)
    for cells in (9, 28, 110):
        coarse = chance.integers(0, 256, (cells, cells * 2 // 3, 1)).repeat(3, 2)
        smooth = pygame.transform.smoothscale(pygame.surfarray.make_surface(coarse), dry.size)
        blotches += pygame.surfarray.array_red(smooth) / 255 - 0.5
    x, y = np.meshgrid(*(np.linspace(-1.45, 1.45, n) for n in dry.size), indexing="ij")
    darkness = 0.42 * solid * (1 - nearby) - 0.75 * (1 - solid) * nearby + 0.045 * blotches
    darkness += 0.1 * np.minimum(x * x + y * y, 2) - 0.03
    shading = pygame.Surface(dry.size, pygame.SRCALPHA)
    dark = np.where(solid[..., None] > 0.5, (140, 100, 45), (40, 85, 100))
    light = np.where(solid[..., None] > 0.5, (255, 248, 225), (225, 240, 230))
    pygame.surfarray.pixels3d(shading)[:] = np.where(darkness[..., None] > 0, dark, light)
    pygame.surfarray.pixels_alpha(shading)[:] = np.minimum(1, abs(darkness)) * 255
    return pygame.transform.box_blur(shading, 1)


def _shade(picture: pygame.Surface, layout: Geometry, frame: Viewport) -> None:
    """Lay the part of the shading that is in `frame` over a picture of the terrain."""
    shading = _shading(layout)
    extent = layout.extent
    wanted = frame.view.moved(-extent.x, -extent.y)
    area = pygame.Rect([n * _SHADE_SCALE for n in wanted]).inflate(6, 6).clip(shading.get_rect())
    zoom = frame.scale / _SHADE_SCALE
    part = pygame.transform.smoothscale(shading.subsurface(area), (area.w * zoom, area.h * zoom))
    corner = extent.x + area.x / _SHADE_SCALE, extent.y + area.y / _SHADE_SCALE
    picture.blit(part, frame.pixel(corner))


@cache
def _scenery(layout: Geometry) -> Shape:
    """Return the shape of the compass, and of mountains and trees scattered on free land."""
    chance = random.Random(3)
    extent = layout.extent
    dry = _land_mask(layout)
    busy = [car.centre for track in layout.tracks.values() for car in track.cars]
    for city, (x, y) in layout.places.items():
        dx, dy = layout.labels[city].offset
        busy += [(x, y), *((x + dx + side, y + dy) for side in (-22, 0, 22))]
    things: list[tuple[Point, Shape]] = []
    for kind, shape, spacing in (("mountains", _mountain(), 19), ("forests", _tree(), 13)):
        for x, y, reach_x, reach_y in layout.scenery[kind]:
            for _ in range(min(reach_x * reach_y // 90, _MAX_TRIES)):
                at = x + chance.uniform(-reach_x, reach_x), y + chance.uniform(-reach_y, reach_y)
                spot = (at[0] - extent.x) * _SHADE_SCALE, (at[1] - extent.y) * _SHADE_SCALE
                if (
                    all(dry.get_at((spot[0] + side, spot[1])).r > 250 for side in (-4, 0, 4))
                    and all(math.dist(at, other) > spacing for other, _ in things)
                    and all(math.dist(at, other) > _CLEARANCE for other in busy)
                ):
                    things.append((at, placed(shape, at, scale=chance.uniform(0.75, 1.15))))
    back_to_front = sorted(things, key=lambda thing: thing[0][1])
    compass = placed(_compass(), tuple(layout.scenery["compass"]), layout.scenery.get("north", 0))
    return "".join(shape for _, shape in back_to_front) + compass


def _mountain() -> Shape:
    return (
        polygon([(-11, 6), (0, -8), (11, 6)], fill="#F1E4C4")
        + polygon([(0, -8), (11, 6), (2.5, 6), (-0.5, 0), (1.2, -3)], fill="#CDB88C")
        + line([(-11, 6), (0, -8), (11, 6)], stroke="#BBA578", width=0.8)
    )


def _tree() -> Shape:
    half = [(2.8, -2.5), (1.4, -2.5), (4.2, 3), (0.6, 3), (0.6, 5.5)]
    return polygon([(0, -7.5), *half, *((-x, y) for x, y in reversed(half))], fill="#A9B184")


def _compass() -> Shape:
    shape = circle((0, 0), 25, stroke="#6C9094", width=0.8)
    shape += circle((0, 0), 21.5, stroke="#6C9094", width=0.5)
    for degrees, size in [(45 + 90 * i, 0.6) for i in range(4)] + [(90 * i, 1) for i in range(4)]:
        point = polygon([(0, 0), (0, -34), (5, -5)], fill=_SEA_INK)
        point += polygon([(0, 0), (0, -34), (-5, -5)], fill=CREAM)
        shape += placed(point, degrees=degrees, scale=size)
    return shape + line([(-3, -38), (-3, -46), (3, -38), (3, -46)], stroke=_SEA_INK, width=1.3)
