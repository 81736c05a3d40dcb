"""Places for a graph's vertices, so that it can be drawn.

Stress majorisation moves the vertices until distances on paper match distances along the graph.
It is tried from several starts, and the drawing with the fewest crossings is then untangled:
vertices are pushed off one another, and off edges that are not theirs.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from solvers.graph.graph import Edge, Graph, V
from solvers.graph.union_find import UnionFind

Points = NDArray[np.float64]  # a row for each vertex
Ends = NDArray[np.int64]  # a row for each edge

ASPECT = 1.6  # of the page that the drawing should fill
_STARTS, _ROUNDS = 12, 80
_SMALL = 130, 450  # vertices and edges, up to which several starts and untangling are quick


def lay_out(
    graph: Graph[V], length: Callable[[Edge[V]], float] = lambda _: 1, room: float = 0.6
) -> dict[V, tuple[float, float]]:
    """Each edge is drawn about `length(edge)` long, and each vertex has about `room` around it.

    The same graph always gets the same places, with the top left corner at the origin.

    >>> from solvers.graph import UGraph
    >>> places = lay_out(UGraph([("A", "B", 1), ("B", "C", 1)]))
    >>> round(math.dist(places["A"], places["C"]), 1)
    2.0
    """
    joined = UnionFind((edge.source, edge.target) for edge in graph.edges())
    parts: dict[V, dict[V, int]] = {}
    for vertex in graph:
        part = parts.setdefault(joined.find(vertex), {})
        part[vertex] = len(part)
    wanted: dict[V, dict[tuple[int, int], float]] = {root: {} for root in parts}
    for edge in graph.edges():
        root = joined.find(edge.source)
        a, b = sorted((parts[root][edge.source], parts[root][edge.target]))
        if a != b:
            wanted[root][a, b] = max(length(edge), wanted[root].get((a, b), 0))
    small = len(graph) <= _SMALL[0] and sum(map(len, wanted.values())) <= _SMALL[1]
    drawings = [_draw(len(parts[root]), wanted[root], room, small) for root in parts]
    return {
        vertex: (x, y)
        for part, points in zip(parts.values(), _packed(drawings, 2 * room), strict=True)
        for vertex, (x, y) in zip(part, points.tolist(), strict=True)
    }


def _draw(count: int, lengths: dict[tuple[int, int], float], room: float, small: bool) -> Points:
    if count <= 2:
        return np.array([(0, 0), *((span, 0) for span in lengths.values())], float)
    ends, wanted = np.array(list(lengths)), np.array(list(lengths.values()), float)
    distances = np.full((count, count), np.inf, np.float32)
    distances[ends[:, 0], ends[:, 1]] = distances[ends[:, 1], ends[:, 0]] = wanted
    np.fill_diagonal(distances, 0)
    for via in range(count):  # Floyd-Warshall
        np.minimum(distances, distances[via, :, None] + distances[via], out=distances)
    chance = np.random.default_rng(0)
    first = _pivot_mds(distances.astype(float)) + chance.normal(0, room / 10, (count, 2))
    points = _majorised(first, distances, _ROUNDS if small else _ROUNDS // 3)
    if small:
        fewest = crossings(points, ends)
        for _ in range(_STARTS):
            if fewest:
                start = first + chance.normal(0, distances.mean() / 2, first.shape)
                other = _majorised(start, distances, _ROUNDS)
                if (found := crossings(other, ends)) < fewest:
                    points, fewest = other, found
        points = _untangled(points, ends, wanted, room)
    centred = points - points.mean(0)
    level: Points = centred @ np.linalg.svd(centred, full_matrices=False)[2].T  # widest across
    return level


def _pivot_mds(distances: Points) -> Points:
    """Pivot MDS: the flat picture that best keeps the distances to a sample of the vertices."""
    squares = distances[:, :: max(1, len(distances) // 60)] ** 2
    centred = squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()
    axes, sizes, _ = np.linalg.svd(centred, full_matrices=False)
    points: Points = axes[:, :2] * np.sqrt(sizes[:2])
    return points


def _majorised(points: Points, distances: NDArray[np.float32], rounds: int) -> Points:
    """Stress majorisation: each vertex goes where the others would have it, near ones most."""
    weights = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    for _ in range(rounds):
        x, y = points.T.astype(np.float32)
        pushes = weights * distances / np.maximum(np.hypot(x[:, None] - x, y[:, None] - y), 1e-6)
        moved = (weights - pushes) @ points + pushes.sum(1)[:, None] * points
        points = 0.1 * points + 0.9 * moved / weights.sum(1)[:, None]
    return points


def crossings(points: Points, ends: Ends) -> int:
    start, along = points[ends[:, 0]], points[ends[:, 1]] - points[ends[:, 0]]

    def side(which: int) -> Points:
        offsets = points[ends[:, which]][None] - start[:, None]
        sides: Points = along[:, None, 0] * offsets[..., 1] - along[:, None, 1] * offsets[..., 0]
        return sides

    parted = side(0) * side(1) < -1e-9
    return int((parted & parted.T).sum()) // 2


def _untangled(points: Points, ends: Ends, wanted: Points, room: float) -> Points:
    foreign = (ends[:, :, None] != np.arange(len(points))).all(1)
    for _ in range(2 * _ROUNDS):
        between = points[:, None] - points
        gaps = np.linalg.norm(between, axis=2, keepdims=True) + 1e-9
        moves = (between / gaps * np.maximum(0, room - gaps)).sum(1)
        start, along = points[ends[:, 0]], points[ends[:, 1]] - points[ends[:, 0]]
        spans = np.linalg.norm(along, axis=1, keepdims=True) + 1e-9
        stretch = along / spans * (wanted[:, None] - spans)
        stretch *= np.where(spans < wanted[:, None], 0.7, 0.12)  # too short is worse than too long
        offsets = points - start[:, None]
        shares = np.clip((offsets * along[:, None]).sum(2) / spans**2, 0, 1)[..., None]
        off_edge = offsets - shares * along[:, None]
        gaps = np.linalg.norm(off_edge, axis=2, keepdims=True) + 1e-9
        pushes = off_edge / gaps * np.maximum(0, 0.65 * room - gaps) * foreign[..., None]
        moves += pushes.sum(0)
        np.add.at(moves, ends[:, 0], -stretch - (pushes * (1 - shares)).sum(1))
        np.add.at(moves, ends[:, 1], stretch - (pushes * shares).sum(1))
        points = points + np.clip(0.2 * moves, -room / 6, room / 6)
    return points


def _packed(drawings: list[Points], gap: float) -> list[Points]:
    """Side by side on shelves, the tallest first."""
    sizes = [np.ptp(points, axis=0) + gap for points in drawings]
    area = sum(width * height for width, height in sizes)
    page = max([1.25 * math.sqrt(area * ASPECT), *(width for width, _ in sizes)])
    placed = list(drawings)
    x, y, shelf = 0.0, 0.0, 0.0
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index][1]):
        width, height = sizes[index]
        if x + width > page:
            x, y, shelf = 0.0, y + shelf, 0.0
        placed[index] = drawings[index] - drawings[index].min(0) + (x, y)
        x, shelf = x + width, max(shelf, height)
    return placed
