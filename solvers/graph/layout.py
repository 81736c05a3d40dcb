"""Choosing positions for a graph's vertices, so that it can be drawn.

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

ASPECT = 1.6  # the width of the page that the drawing should fill, divided by its height
_RESTARTS = 12
_ROUNDS = 80
_PIVOTS = 60  # about how many vertices pivot MDS samples
# Restarts and untangling are quick enough only for a graph of up to this size.
_SMALL_VERTICES = 130
_SMALL_EDGES = 450


def lay_out(
    graph: Graph[V], length: Callable[[Edge[V]], float] = lambda _: 1, room: float = 0.6
) -> dict[V, tuple[float, float]]:
    """Return a position for each vertex, for a drawing whose top left corner is the origin.

    Each edge is drawn about `length(edge)` long, and each vertex has about `room` around it. The
    same graph always gets the same positions.

    >>> from solvers.graph import UGraph
    >>> places = lay_out(UGraph([("A", "B", 1), ("B", "C", 1)]))
    >>> round(math.dist(places["A"], places["C"]), 1)
    2.0
    """
    joined = UnionFind((edge.source, edge.target) for edge in graph.edges())
    components: dict[V, dict[V, int]] = {}
    for vertex in graph:
        component = components.setdefault(joined.find(vertex), {})
        component[vertex] = len(component)
    wanted: dict[V, dict[tuple[int, int], float]] = {root: {} for root in components}
    for edge in graph.edges():
        root = joined.find(edge.source)
        a, b = sorted((components[root][edge.source], components[root][edge.target]))
        if a != b:
            wanted[root][a, b] = max(length(edge), wanted[root].get((a, b), 0))
    small = len(graph) <= _SMALL_VERTICES and sum(map(len, wanted.values())) <= _SMALL_EDGES
    drawings = [
        _lay_out_component(len(components[root]), wanted[root], room, small) for root in components
    ]
    drawings = _arranged_in_rows(drawings, 2 * room)
    return {
        vertex: (x, y)
        for component, points in zip(components.values(), drawings, strict=True)
        for vertex, (x, y) in zip(component, points.tolist(), strict=True)
    }


def _lay_out_component(
    count: int, lengths: dict[tuple[int, int], float], room: float, small: bool
) -> Points:
    """Return positions for the vertices of one connected component, given its edges' lengths."""
    if count <= 2:
        return np.array([(0, 0), *((span, 0) for span in lengths.values())], float)
    ends = np.array(list(lengths))
    wanted = np.array(list(lengths.values()), float)
    distances = np.full((count, count), np.inf, np.float32)
    distances[ends[:, 0], ends[:, 1]] = distances[ends[:, 1], ends[:, 0]] = wanted
    np.fill_diagonal(distances, 0)
    for via in range(count):  # Floyd-Warshall
        np.minimum(distances, distances[via, :, None] + distances[via], out=distances)
    generator = np.random.default_rng(0)
    first = _pivot_mds(distances.astype(float)) + generator.normal(0, room / 10, (count, 2))
    points = _majorised(first, distances, _ROUNDS if small else _ROUNDS // 3)
    if small:
        fewest = crossings(points, ends)
        for _ in range(_RESTARTS):
            if fewest:
                start = first + generator.normal(0, distances.mean() / 2, first.shape)
                other = _majorised(start, distances, _ROUNDS)
                if (found := crossings(other, ends)) < fewest:
                    points, fewest = other, found
        points = _untangled(points, ends, wanted, room)
    centred = points - points.mean(0)
    # Turn the drawing so that its longest axis is horizontal.
    turned: Points = centred @ np.linalg.svd(centred, full_matrices=False)[2].T
    return turned


def _pivot_mds(distances: Points) -> Points:
    """Return a first layout by pivot MDS, which keeps the distances to a sample of the vertices."""
    squares = distances[:, :: max(1, len(distances) // _PIVOTS)] ** 2
    centred = squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()
    axes, sizes, _ = np.linalg.svd(centred, full_matrices=False)
    points: Points = axes[:, :2] * np.sqrt(sizes[:2])
    return points


def _majorised(points: Points, distances: NDArray[np.float32], rounds: int) -> Points:
    """Return the points after some rounds of stress majorisation.

    Each vertex moves to where the others would be at the right distances, with near ones counting
    most.
    """
    weights = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    for _ in range(rounds):
        x, y = points.T.astype(np.float32)
        pushes = weights * distances / np.maximum(np.hypot(x[:, None] - x, y[:, None] - y), 1e-6)
        moved = (weights - pushes) @ points + pushes.sum(1)[:, None] * points
        points = 0.1 * points + 0.9 * moved / weights.sum(1)[:, None]
    return points


def crossings(points: Points, ends: Ends) -> int:
    """Count the pairs of edges that cross in a drawing."""
    start, along = points[ends[:, 0]], points[ends[:, 1]] - points[ends[:, 0]]

    def side(which: int) -> Points:
        """Return a matrix whose signs say on which side of each edge each other's end lies."""
        offsets = points[ends[:, which]][None] - start[:, None]
        sides: Points = along[:, None, 0] * offsets[..., 1] - along[:, None, 1] * offsets[..., 0]
        return sides

    parted = side(0) * side(1) < -1e-9
    return int((parted & parted.T).sum()) // 2


def _untangled(points: Points, ends: Ends, wanted: Points, room: float) -> Points:
    """Return the points after pushing vertices off one another, and off edges not their own.

    Meanwhile each edge pulls or pushes its ends toward its `wanted` length.
    """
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


def _arranged_in_rows(drawings: list[Points], gap: float) -> list[Points]:
    """Return the drawings moved so that they stand side by side in rows, the tallest first."""
    sizes = [np.ptp(points, axis=0) + gap for points in drawings]
    area = sum(width * height for width, height in sizes)
    page = max([1.25 * math.sqrt(area * ASPECT), *(width for width, _ in sizes)])
    placed = list(drawings)
    x, y = 0.0, 0.0
    row_height = 0.0
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index][1]):
        width, height = sizes[index]
        if x + width > page:
            x, y = 0.0, y + row_height
            row_height = 0.0
        placed[index] = drawings[index] - drawings[index].min(0) + (x, y)
        x += width
        row_height = max(row_height, height)
    return placed
