"""Thick smooth lines that are quick enough to draw in every frame."""

from collections.abc import Sequence
from itertools import pairwise

import pygame

from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Point


def stroke(canvas: Canvas, points: Sequence[Point], colour: theme.Colour, width: float) -> None:
    """A line through the points, with round joints."""
    surface, scale = canvas.surface, canvas.scale
    thick = max(1, round(width * scale))
    half, ink = thick // 2, pygame.Color(colour)
    spots = [(round(x * scale), round(y * scale)) for x, y in points]
    for (x1, y1), (x2, y2) in pairwise(spots):
        if x1 == x2:
            pygame.draw.rect(surface, ink, (x1 - half, min(y1, y2), thick, abs(y2 - y1) + 1))
        elif y1 == y2:
            pygame.draw.rect(surface, ink, (min(x1, x2), y1 - half, abs(x2 - x1) + 1, thick))
        else:
            pygame.draw.aaline(surface, ink, (x1, y1), (x2, y2), thick)
    if thick > 2:
        joint = canvas.disc(thick / scale / 2, colour)
        surface.fblits([(joint, (x - half - 1, y - half - 1)) for x, y in spots])


def best_path(canvas: Canvas, points: Sequence[Point], width: float) -> None:
    stroke(canvas, points, "#5A3A00", width + 2)
    stroke(canvas, points, theme.BEST, width)
