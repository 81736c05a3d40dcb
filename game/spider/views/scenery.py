"""What lies behind the box: a brick wall, the sky in its weather, and the grass."""

import random

import pygame

from game.spider.contents import Weather
from game.spider.views import art
from game.ui import theme
from game.ui.backdrop import Viewport
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.shapes import Shape, circle, ellipse, line, placed, rect

WALL_SHARE = 0.42  # of the board's width
GRASS = 24  # its height
CORNER = 14  # the width of the white corner of the house
_BRICK = 60, 24
_SKY_BANDS = 48
_RAINDROPS = 26
# The sky at the top and at the horizon, and the clouds.
_SKIES = {
    Weather.CLOUDY: ("#86BEE8", "#DCEDF7", "#FFFFFF"),
    Weather.RAIN: ("#2E3C55", "#55657F", "#77839A"),
    Weather.SUN: ("#5DB4F5", "#FFF4CF", "#FFFFFF"),
}


def ink(weather: Weather) -> theme.Colour:
    """Return the colour of words that are written on the sky."""
    return theme.WHITE if weather is Weather.RAIN else "#12304F"


def paint(viewport: Viewport, weather: Weather) -> pygame.Surface:
    """Paint the whole board's background. The view's units are those of the layout."""
    box = viewport.view
    wall, sky = box.cut_left(box.w * WALL_SHARE)
    top, horizon, cloud = _SKIES[weather]
    shape = ""
    for index, band in enumerate(sky.rows(_SKY_BANDS)):
        shape += rect(band.inset(0, -1), fill=theme.mix(top, horizon, index / _SKY_BANDS))
    sun = sky.x + sky.w * 0.56, 48
    if weather is Weather.SUN:
        shape += placed(_sun(), sun)
    elif weather is Weather.CLOUDY:  # It waits behind a cloud.
        shape += circle((sun[0] + 14, sun[1] - 10), 26, fill="#FFE47E")
    clouds = {Weather.SUN: (0.14,), Weather.CLOUDY: (0.16, 0.84)}.get(
        weather, (0.1, 0.32, 0.78, 0.98)
    )
    for index, share in enumerate(clouds):
        shape += placed(_cloud(cloud), (sky.x + sky.w * share, 34 - 10 * (index % 2)), scale=0.8)
    if weather is not Weather.SUN:
        shape += placed(_cloud(cloud), (sun[0] - 6, sun[1] + 6))
    shape += _bricks(wall)
    shape += rect(wall.cut_right(CORNER)[0], fill="#EFE6D4")
    shape += rect(box.cut_bottom(GRASS)[0], fill="#5E9A4A")
    if weather is Weather.RAIN:
        shape += rect(wall, fill="#0B122080") + rect(sky.cut_bottom(GRASS)[0], fill="#0B122080")
    return viewport.picture(shape, art.BRICKS[2])


def draw_rain(canvas: Canvas, box: Box, seconds: float) -> None:
    """Draw the raindrops as they are at some time."""
    rng = random.Random(1)
    for _ in range(_RAINDROPS):
        fallen = (rng.random() + seconds * rng.uniform(0.55, 0.8)) % 1
        spot = box.x + rng.random() * box.w, box.y + fallen * (box.h - GRASS)
        canvas.shape(art.RAINDROP, art.VIEW, Box.around(spot, 16, 18))


def _bricks(wall: Box) -> Shape:
    rng = random.Random(1)
    width, height = _BRICK
    shape = rect(wall, fill="#6A3123")
    for row in range(int(wall.h // height) + 1):
        for x in range(-(row % 2) * width // 2, int(wall.w), width):
            brick = Box(x, row * height, width, height).overlap(wall).inset(1.2)
            if brick.w > 0:
                shape += rect(brick, 2, fill=rng.choice(art.BRICKS))
    return shape


def _cloud(colour: theme.Colour) -> Shape:
    puffs = circle((-20, -6), 20, fill=colour) + circle((12, -12), 26, fill=colour)
    return puffs + ellipse((0, 8), 62, 17, fill=colour)


def _sun() -> Shape:
    glow = "".join(circle((0, 0), radius, fill="#FFF3B026") for radius in (130, 100, 72))
    ray = line([(48, 0), (66, 0)], stroke="#FFD54A", width=6)
    rays = "".join(placed(ray, degrees=degrees) for degrees in range(0, 360, 30))
    face = "".join(circle((x, -7), 3.2, fill="#9A6200") for x in (-12, 12))
    face += line([(-14, 9), (-8, 16), (0, 18), (8, 16), (14, 9)], stroke="#9A6200", width=3)
    return glow + rays + circle((0, 0), 38, fill="#FFDD55") + face
