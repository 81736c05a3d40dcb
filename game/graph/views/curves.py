"""Where a drawing's edges run."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from game.ui.layout import Point, between
from solvers.graph.drawing import Drawing, Link

_LOOP = 17.0  # the radius of the smallest


def curves_of(drawing: Drawing) -> list[list[Point]]:
    """For each edge. Parallel edges fan out, and a loop rises above its vertex."""
    bundles, places = defaultdict(list), drawing.places
    for index, link in enumerate(drawing.links):
        bundles[frozenset((link.source, link.target))].append(index)
    curves: list[list[Point]] = [[] for _ in drawing.links]
    for bundle in bundles.values():
        for place, index in enumerate(bundle):
            curves[index] = _curve(drawing.links[index], places, place, len(bundle))
    return curves


def _curve(link: Link, places: dict[str, Point], index: int, count: int) -> list[Point]:
    a, b = places[link.source], places[link.target]
    if link.source == link.target:
        size, turns = _LOOP + 5 * index, (step * math.tau / 24 for step in range(25))
        return [(a[0] + size * math.sin(t), a[1] - size + size * math.cos(t)) for t in turns]
    side = 1 if link.source < link.target else -1
    bow = (index - (count - 1) / 2) * min(0.8, 3 / count) * side
    steps = [n / 12 for n in range(13)] if bow else [0, 1]
    straight = ((between(a, b, t), bow * t * (1 - t)) for t in steps)
    return [(x + (b[1] - a[1]) * off, y - (b[0] - a[0]) * off) for (x, y), off in straight]


def middle(curve: Sequence[Point]) -> Point:
    return between(curve[(len(curve) - 1) // 2], curve[len(curve) // 2], 0.5)


def distance_to(curve: list[Point], point: Point) -> float:
    def from_piece(a: Point, b: Point) -> float:
        along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])
        return math.dist(point, between(a, b, max(0, min(1, along / (math.dist(a, b) ** 2 or 1)))))

    return min(from_piece(a, b) for a, b in pairwise(curve))


def short_of(curve: Sequence[Point], gap: float) -> list[Point]:
    """The curve, ending that far from its last point."""
    kept = list(curve)
    while kept[1:] and math.dist(kept[-1], curve[-1]) <= gap:
        kept.pop()
    far = math.dist(kept[-1], curve[-1])
    return [*kept, between(curve[-1], kept[-1], min(1, gap / (far or 1)))]
