"""Finding room for each vertex's label, clear of the vertices, the edges and the other labels."""

import math
from collections.abc import Iterable, Mapping, Sequence

from pygame import FRect

from game.ui.layout import Box, Point

# The directions from a vertex in which its label may lie, clockwise from straight up
_DIRECTIONS = [(math.sin(n * math.tau / 16), -math.cos(n * math.tau / 16)) for n in range(16)]
_OUT_OF_VIEW = 3  # how many times over a label's area counts as covered if it is out of view

# What a place for a label is penalised for
_PER_COVERED_AREA = 3
_PER_CROSSING_EDGE = 90
_FOR_LYING_BESIDE = 8  # and not above or below its vertex


def place_labels(
    sizes: Mapping[str, Point],
    points: Mapping[str, Point],
    radius: float,
    edges: Sequence[tuple[Point, Point]],
    obstacles: Iterable[Box],
    view: Box,
) -> tuple[dict[str, Box], float]:
    """Choose a box for each vertex's label. Returns the boxes, and the area of them still covered.

    Each label in turn takes the best place around its vertex, and then each chooses once more.
    """
    discs = [FRect(Box.around(at, 2 * radius + 4, 2 * radius + 4)) for at in points.values()]
    fixed = [*discs, *map(FRect, obstacles)]
    frame = FRect(view)
    placed: dict[str, FRect] = {}
    covered: dict[str, float] = {}
    for name, (width, height) in [*sizes.items(), *sizes.items()]:
        placed.pop(name, None)
        x, y = points[name]
        around = FRect(Box.around((x, y), 2 * (radius + width + 6), 2 * (radius + height + 6)))
        near_boxes = around.collideobjectsall([*fixed, *placed.values()])
        near_edges = [edge for edge in edges if around.clipline(edge)]
        options = []
        for dx, dy in _DIRECTIONS:
            to_side = min(width / (2 * abs(dx) or 1e-9), height / (2 * abs(dy) or 1e-9))
            distance = radius + 5 + to_side
            box = FRect(Box.around((x + dx * distance, y + dy * distance), width, height))
            hidden = sum(_area(box.clip(other)) for other in box.collideobjectsall(near_boxes))
            if view.contains((x, y)):
                hidden += _OUT_OF_VIEW * (_area(box) - _area(box.clip(frame)))
            crossings = sum(bool(box.clipline(edge)) for edge in near_edges)
            penalty = _PER_COVERED_AREA * hidden + _PER_CROSSING_EDGE * crossings
            options.append((round(penalty + _FOR_LYING_BESIDE * abs(dx)), hidden, box))
        _, covered[name], placed[name] = min(options, key=lambda option: option[0])
    return {name: Box(*box) for name, box in placed.items()}, sum(covered.values())


def _area(box: FRect) -> float:
    return box.w * box.h
