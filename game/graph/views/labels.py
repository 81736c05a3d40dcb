"""Finding room for each vertex's label, clear of the vertices, the edges and the other labels."""

import math
from collections.abc import Iterable, Mapping, Sequence

from pygame import FRect

from game.ui.layout import Box, Point

_WAYS = [(math.sin(n * math.tau / 16), -math.cos(n * math.tau / 16)) for n in range(16)]
_EDGE, _OUTSIDE = 90, 3  # what an edge across a label costs, in its area; and area out of view


def place_labels(
    sizes: Mapping[str, Point],
    points: Mapping[str, Point],
    radius: float,
    edges: Sequence[tuple[Point, Point]],
    obstacles: Iterable[Box],
    view: Box,
) -> tuple[dict[str, Box], float]:
    """Greedily, and then each once more. Also returns the area that is still covered."""
    discs = [FRect(Box.around(at, 2 * radius + 4, 2 * radius + 4)) for at in points.values()]
    fixed, frame = [*discs, *map(FRect, obstacles)], FRect(view)
    placed: dict[str, FRect] = {}
    covered: dict[str, float] = {}
    for name, (width, height) in [*sizes.items()] * 2:
        placed.pop(name, None)
        (x, y), options = points[name], []
        around = FRect(Box.around((x, y), 2 * (radius + width + 6), 2 * (radius + height + 6)))
        near = around.collideobjectsall([*fixed, *placed.values()])
        lines = [edge for edge in edges if around.clipline(edge)]
        for order, (dx, dy) in enumerate(_WAYS):
            reach = radius + 5 + min(width / (2 * abs(dx) or 1e-9), height / (2 * abs(dy) or 1e-9))
            box = FRect(Box.around((x + dx * reach, y + dy * reach), width, height))
            hidden = sum(_area(box.clip(other)) for other in box.collideobjectsall(near))
            hidden += _OUTSIDE * (_area(box) - _area(box.clip(frame))) * view.contains((x, y))
            crossed = _EDGE * sum(bool(box.clipline(edge)) for edge in lines)
            options.append((round(3 * hidden + crossed + 8 * abs(dx)), order, hidden, box))
        *_, covered[name], placed[name] = min(options, key=lambda option: option[:2])
    return {name: Box(*box) for name, box in placed.items()}, sum(covered.values())


def _area(box: FRect) -> float:
    return box.w * box.h
