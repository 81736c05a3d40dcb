"""The geometry of a drawn graph's edges. A curve is a list of points, joined by straight lines."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from game.ui.layout import Point, between
from solvers.graph.drawing import DrawnEdge, GraphDrawing

_LOOP_RADIUS = 17.0  # of a vertex's first loop
_LOOP_GAP = 5  # how much larger each further loop is
_LOOP_PIECES = 24
_BOW_PIECES = 12


def curves_of(drawing: GraphDrawing) -> list[list[Point]]:
    """Return the curve of each edge. Parallel edges fan out, and a loop rises above its vertex."""
    places = drawing.places
    bundles = defaultdict(list)  # the edges between each pair of vertices
    for index, edge in enumerate(drawing.edges):
        bundles[frozenset((edge.source, edge.target))].append(index)
    curves: list[list[Point]] = [[] for _ in drawing.edges]
    for bundle in bundles.values():
        for rank, index in enumerate(bundle):
            curves[index] = _curve(drawing.edges[index], places, rank, len(bundle))
    return curves


def _curve(edge: DrawnEdge, places: dict[str, Point], rank: int, count: int) -> list[Point]:
    """Return the curve of an edge that is number `rank` of `count` between the same vertices."""
    a, b = places[edge.source], places[edge.target]
    if edge.source == edge.target:
        radius = _LOOP_RADIUS + _LOOP_GAP * rank
        angles = (piece * math.tau / _LOOP_PIECES for piece in range(_LOOP_PIECES + 1))
        return [(a[0] + radius * math.sin(t), a[1] - radius + radius * math.cos(t)) for t in angles]
    side = 1 if edge.source < edge.target else -1  # so that opposite edges bow apart
    bow = (rank - (count - 1) / 2) * min(0.8, 3 / count) * side
    pieces = _BOW_PIECES if bow else 1
    points = []
    for piece in range(pieces + 1):
        along = piece / pieces
        x, y = between(a, b, along)
        aside = bow * along * (1 - along)
        points.append((x + (b[1] - a[1]) * aside, y - (b[0] - a[0]) * aside))
    return points


def middle(curve: Sequence[Point]) -> Point:
    """Return the point half way along a curve."""
    return between(curve[(len(curve) - 1) // 2], curve[len(curve) // 2], 0.5)


def distance_to(curve: list[Point], point: Point) -> float:
    """Return the distance from a point to the nearest part of a curve."""

    def distance_to_piece(a: Point, b: Point) -> float:
        dot_product = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])
        along = dot_product / (math.dist(a, b) ** 2 or 1)
        return math.dist(point, between(a, b, max(0, min(1, along))))

    return min(distance_to_piece(a, b) for a, b in pairwise(curve))


def shortened(curve: Sequence[Point], gap: float) -> list[Point]:
    """Return a curve cut short, so that it ends at a distance of `gap` from its last point."""
    kept = list(curve)
    while len(kept) > 1 and math.dist(kept[-1], curve[-1]) <= gap:
        kept.pop()
    distance = math.dist(kept[-1], curve[-1])
    return [*kept, between(curve[-1], kept[-1], min(1, gap / (distance or 1)))]
