"""The kernel of A* with aimed shots, for large mazes. It skips the positions that are dominated.

label:     one way to a cell, with the number of shots that it has left.
dominated: a label for whose cell there is another that is no dearer and has as many shots left.

The heuristic depends only on the cell, so a cell's labels leave the heap in the order of their
cost. A label is therefore dominated unless it has more shots than all that left before it.
"""

import time
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.errors import LimitReached
from solvers.kernels import inlined, kernel
from solvers.maze.grid import DIAGONAL, MAX_COST, STEPS, STRAIGHT, Maze, cost_of
from solvers.maze.solver import Solution

MAX_LABELS = 16_000_000
_HEDGE = MAX_COST + 1  # in place of a cell's cost
_NO_PATH, _FULL = -1, -2  # in place of the goal's label


class _Arrays(NamedTuple):
    """All that the kernel reads and writes. The grid is flat, with a frame of stone."""

    costs: NDArray[np.uint8]
    offsets: NDArray[np.int64]  # to a cell's neighbours: four straight, then any diagonal
    expanded_with: NDArray[np.int16]  # by cell: the most shots left at an expansion, or -1
    newest_g: NDArray[np.int64]  # by cell: the cost of its newest label
    newest_left: NDArray[np.int16]  # by cell: that label's shots left, or -1
    cells: NDArray[np.int32]  # by label
    lefts: NDArray[np.int16]  # by label
    parents: NDArray[np.int32]  # by label
    keys: NDArray[np.int64]  # by slot of the binary heap: f
    labels: NDArray[np.int32]  # by slot of the binary heap


def search(maze: Maze, shots: int, diagonal: bool, informed: bool) -> tuple[Solution, int]:
    """Run A*, or Dijkstra if not `informed`. Return the solution and the count of expansions.

    Raises `LimitReached` if it would have to keep more than `MAX_LABELS` labels.
    """
    costs = np.pad(np.where(maze.hedges(), np.uint8(_HEDGE), maze.costs()), 1)
    stride = costs.shape[1]
    steps = STEPS if diagonal else STEPS[:4]
    room = min(MAX_LABELS, costs.size * (shots + 1) * len(steps))
    arrays = _Arrays(
        costs=costs.ravel(),
        offsets=np.array([dx + dy * stride for dx, dy in steps], np.int64),
        expanded_with=np.full(costs.size, -1, np.int16),
        newest_g=np.zeros(costs.size, np.int64),
        newest_left=np.full(costs.size, -1, np.int16),
        cells=np.empty(room, np.int32),
        lefts=np.empty(room, np.int16),
        parents=np.empty(room, np.int32),
        keys=np.empty(room, np.int64),
        labels=np.empty(room, np.int32),
    )
    start, goal = (int((y + 1) * stride + x + 1) for x, y in (maze.start, maze.goal))
    _search(arrays, stride, start, start, shots, informed)  # loads the kernel, outside the timing
    arrays.expanded_with[start] = -1
    began = time.perf_counter()
    label, units, expanded = _search(arrays, stride, start, goal, shots, informed)
    if label == _FULL:
        raise LimitReached(
            f"the search stopped at its limit of {MAX_LABELS:,} positions; allow fewer shots"
        )
    path = cost = None
    if label != _NO_PATH:
        backward = []
        while label >= 0:
            backward.append(arrays.cells.item(label))
            label = arrays.parents.item(label)
        ys, xs = np.divmod(np.array(backward[::-1], np.int32), stride)
        path = np.stack([xs - 1, ys - 1], axis=1)
        cost = cost_of(units)
    seconds = time.perf_counter() - began
    visited = int(np.count_nonzero(arrays.expanded_with >= 0))
    return Solution(path, cost, visited, seconds, "Numba kernel, binary heap"), expanded


def warm_up() -> None:
    """Run the kernel once, so that it is compiled or loaded from the cache."""
    search(Maze((b"\1\0\1",), (0, 0), (2, 0)), 1, False, True)


@kernel
def _search(
    arrays: _Arrays, stride: int, start: int, goal: int, shots: int, informed: bool
) -> tuple[int, int, int]:
    """Return the goal's label (or `_NO_PATH` or `_FULL`), its cost, and the count of expansions."""
    costs, offsets = arrays.costs, arrays.offsets
    diagonal = len(offsets) > 4
    weight = 1 if informed else 0
    arrays.cells[0], arrays.lefts[0], arrays.parents[0] = start, shots, -1
    _push(arrays, 0, weight * _estimate(start, goal, stride, diagonal), 0)
    count = size = 1
    expanded = 0
    while size:
        f, label = arrays.keys[0], arrays.labels[0]
        size -= 1
        _refill_root(arrays, size)
        cell, left = arrays.cells[label], arrays.lefts[label]
        if left <= arrays.expanded_with[cell]:
            continue
        arrays.expanded_with[cell] = left
        expanded += 1
        g = f - weight * _estimate(cell, goal, stride, diagonal)
        if cell == goal:
            return label, g, expanded
        for direction in range(len(offsets)):
            onto = cell + offsets[direction]
            cost = costs[onto]
            if direction >= 4:  # It runs between two straight directions, and cuts no corner.
                one, other = cell + offsets[direction - 4], cell + offsets[(direction - 3) % 4]
                if not (0 < costs[one] < _HEDGE and 0 < costs[other] < _HEDGE and cost < _HEDGE):
                    continue
            shots_left = left - 1 if cost == _HEDGE else left
            if cost == 0 or shots_left <= arrays.expanded_with[onto]:
                continue
            step = DIAGONAL if direction >= 4 else STRAIGHT
            units = g + (step if cost == _HEDGE else step * np.int64(cost))
            if shots_left <= arrays.newest_left[onto] and units >= arrays.newest_g[onto]:
                continue
            if count == len(arrays.cells):
                return _FULL, 0, expanded
            arrays.newest_g[onto], arrays.newest_left[onto] = units, shots_left
            arrays.cells[count], arrays.lefts[count] = onto, shots_left
            arrays.parents[count] = label
            _push(arrays, size, units + weight * _estimate(onto, goal, stride, diagonal), count)
            count += 1
            size += 1
    return _NO_PATH, 0, expanded


@inlined
def _estimate(cell: int, goal: int, stride: int, diagonal: bool) -> int:
    """Return the cost in units between two cells on open ground."""
    dx, dy = abs(cell % stride - goal % stride), abs(cell // stride - goal // stride)
    return STRAIGHT * abs(dx - dy) + (DIAGONAL if diagonal else 2 * STRAIGHT) * min(dx, dy)


@inlined
def _push(arrays: _Arrays, size: int, key: int, label: int) -> None:
    """Add the newest label to a heap of this size. It rises above any whose key is equal."""
    keys, labels = arrays.keys, arrays.labels
    slot = size
    while slot and keys[(slot - 1) // 2] >= key:
        parent = (slot - 1) // 2
        keys[slot], labels[slot] = keys[parent], labels[parent]
        slot = parent
    keys[slot], labels[slot] = key, label


@inlined
def _refill_root(arrays: _Arrays, size: int) -> None:
    """Replace the heap's root by the entry just past this size, and sift that down."""
    keys, labels = arrays.keys, arrays.labels
    slot = 0
    while 2 * slot + 1 < size:
        child = 2 * slot + 1
        if child + 1 < size and _goes_first(arrays, child + 1, child):
            child += 1
        if _goes_first(arrays, size, child):
            break
        keys[slot], labels[slot] = keys[child], labels[child]
        slot = child
    keys[slot], labels[slot] = keys[size], labels[size]


@inlined
def _goes_first(arrays: _Arrays, slot: int, other: int) -> bool:
    """Return whether one slot's entry has a lower key than another's, or is as low and newer."""
    if arrays.keys[slot] == arrays.keys[other]:
        return bool(arrays.labels[slot] > arrays.labels[other])
    return bool(arrays.keys[slot] < arrays.keys[other])
