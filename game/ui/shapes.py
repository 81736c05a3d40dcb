"""Smooth drawing. A shape is a piece of SVG, so shapes join with `+` and draw at any size.

SDL rasterises them with true anti-aliasing, and without holding Python's lock, so a thread can
paint a whole board while the window keeps its frame rate.
"""

import io
from collections.abc import Iterable
from functools import lru_cache
from typing import TypedDict, Unpack

import numpy as np
import pygame

from game.ui.layout import Box, Point
from game.ui.theme import Colour

Shape = str
Size = tuple[int, int]

_LARGE = 100_000  # a picture of this many pixels has its channels swapped by NumPy


class Paint(TypedDict, total=False):
    """How a shape is filled and outlined. `dash` is the length of a dash, and of a gap."""

    fill: Colour
    stroke: Colour
    width: float
    dash: tuple[float, float]


def rect(box: Box, radius: float = 0, **paint: Unpack[Paint]) -> Shape:
    if "dash" in paint:  # SDL smears dashes that go round a curve, so these corners are square
        radius = 0
    place = f'x="{box.x:.2f}" y="{box.y:.2f}" width="{box.w:.2f}" height="{box.h:.2f}"'
    return f'<rect {place} rx="{radius:.2f}" {_paint(paint)}/>'


def circle(centre: Point, radius: float, **paint: Unpack[Paint]) -> Shape:
    return f'<circle cx="{centre[0]:.2f}" cy="{centre[1]:.2f}" r="{radius:.2f}" {_paint(paint)}/>'


def ellipse(centre: Point, rx: float, ry: float, **paint: Unpack[Paint]) -> Shape:
    place = f'cx="{centre[0]:.2f}" cy="{centre[1]:.2f}" rx="{rx:.2f}" ry="{ry:.2f}"'
    return f"<ellipse {place} {_paint(paint)}/>"


def polygon(points: Iterable[Point], **paint: Unpack[Paint]) -> Shape:
    return f'<polygon points="{_points(points)}" {_paint(paint)}/>'


def line(points: Iterable[Point], **paint: Unpack[Paint]) -> Shape:
    return f'<polyline points="{_points(points)}" {_paint(paint)}/>'


def path(commands: str, **paint: Unpack[Paint]) -> Shape:
    """Return the shape that the commands of an SVG path, such as "M0 0h5", describe."""
    return f'<path d="{commands}" {_paint(paint)}/>'


def placed(
    shape: Shape, at: Point = (0, 0), degrees: float = 0, scale: float = 1, opacity: float = 1
) -> Shape:
    """Return the shape scaled and turned about its origin, with that origin moved to `at`."""
    transform = f"translate({at[0]:.2f} {at[1]:.2f}) rotate({degrees:.2f}) scale({scale:.4f})"
    fade = f' opacity="{opacity:.2f}"' if opacity < 1 else ""
    return f'<g transform="{transform}"{fade}>{shape}</g>'


def render(shape: Shape, view: Box, size: Size) -> pygame.Surface:
    """Return a transparent picture of `size` pixels that shows the shape's part inside `view`."""
    width, height = max(1, size[0]), max(1, size[1])
    fit = f"scale({width / view.w:.6f} {height / view.h:.6f}) translate({-view.x} {-view.y})"
    document = (
        f'<svg width="{width}" height="{height}"><g transform="{fit}" fill="none" '
        f'stroke-linecap="round" stroke-linejoin="round">{shape}</g></svg>'
    )
    picture = pygame.image.load_sized_svg(io.BytesIO(document.encode()), (width, height))
    return _in_screen_order(picture)


sprite = lru_cache(maxsize=1024)(render)


def _in_screen_order(picture: pygame.Surface) -> pygame.Surface:
    """Return the picture with its colour channels in the screen's order, for much faster blits."""
    if picture.width * picture.height < _LARGE or picture.get_masks()[0] != 0xFF:
        return picture.convert(pygame.Surface((1, 1), pygame.SRCALPHA, 32))
    # `convert` would hold Python's lock for longer than a frame, and NumPy does not.
    rgba = np.asarray(picture.get_view("0")).reshape(-1, 4)
    bgra = rgba.copy()
    bgra[:, 0], bgra[:, 2] = rgba[:, 2], rgba[:, 0]
    return pygame.image.frombuffer(bgra.data, picture.size, "BGRA")


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)


def _paint(paint: Paint) -> str:
    """Return the SVG attributes for a fill and an outline."""
    parts = []
    for name, colour in (("fill", paint.get("fill")), ("stroke", paint.get("stroke"))):
        if colour:
            parts.append(f'{name}="{colour[:7]}"')
            if colour[7:]:
                parts.append(f'{name}-opacity="{int(colour[7:], 16) / 255:.3f}"')
    if "width" in paint:
        parts.append(f'stroke-width="{paint["width"]:.2f}"')
    if "dash" in paint:
        parts.append('stroke-dasharray="{:.2f} {:.2f}"'.format(*paint["dash"]))
    return " ".join(parts)
