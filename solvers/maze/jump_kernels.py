"""Jump point search with a table of jumps (JPS+), for eight-way paths on plain ground.

On open ground many paths are equally short. Jump point search (Harabor and Grastien) follows only
those that take their diagonal steps first. Such a path needs a new turn only just past the end of a
wall, at a jump point, so the search leaps from one to the next and never queues the cells between.

jumps[cell, direction]: n > 0 if the next jump point is n steps away; otherwise minus the number of
steps to the wall. Going diagonally, a cell counts as a jump point if one lies straight on from it.

The frontier is a ring of buckets, each for a narrow range of f. Within a bucket the order is only
rough, so a jump point is expanded again if a cheaper way to it turns up, and the result is exact.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64 as unsigned
from numpy.typing import NDArray

from solvers.kernels import inlined, kernel
from solvers.maze.grid import DIAGONAL, STRAIGHT
from solvers.maze.kernels import DX, DY, X, Y

# The columns of `found`. A place is `direction << 32 | y << 16 | x`.
_COST, _PLACE = range(2)
# The columns of `nodes` that follow the jumps. PARENT holds
# `epoch << 32 | WAITING | parent << 3 | direction`.
G, PARENT = 2, 3
WAITING = 1 << 31  # set while a jump point has not been expanded since its g last fell
BUCKET_SHIFT = 29  # a bucket spans 0.4 of a step
BUCKETS = 1 << 14  # more than f can rise in one leap across the largest maze
NO_PATH, FULL = -1, -2


class JumpArrays(NamedTuple):
    """The arrays of a jump point search. A cell is an index into the grid with its border."""

    costs: NDArray[np.uint8]  # by cell: 1, or 0 for a wall. The border is all wall
    jumps: NDArray[np.int16]  # the table of jumps, which shares its memory with `nodes`
    nodes: NDArray[np.int64]  # by cell: its jumps, then G and PARENT
    buckets: NDArray[np.int32]  # by bucket: its newest entry, or 0
    entries: NDArray[np.int64]  # `the next entry in the bucket << 32 | y << 16 | x`
    found: NDArray[np.int64]  # the jump points that one expansion has found
    stride: int  # the width of the grid with its border


class JumpQuery(NamedTuple):
    """One search's start and goal, counted in the grid with its border."""

    x: int
    y: int
    goal_x: int
    goal_y: int
    epoch: int  # the search's number, which tells its nodes from those of earlier searches


@inlined
def _offset(arrays: JumpArrays, direction: int) -> int:
    """Return what a step in this direction adds to a cell's index."""
    return int(DX[unsigned(direction)] + DY[unsigned(direction)] * arrays.stride)


@inlined
def _wall_ends(arrays: JumpArrays, cell: int, direction: int, side: int) -> bool:
    """Return whether a wall on that `side` ends at this cell, for a path going in `direction`.

    The open cell beside it is then a forced neighbour.
    """
    beside = cell + _offset(arrays, side)
    behind = beside - _offset(arrays, direction)
    return bool((arrays.costs[unsigned(beside)] != 0) & (arrays.costs[unsigned(behind)] == 0))


@kernel
def fill_jumps(arrays: JumpArrays) -> None:
    """Fill the table of jumps, for every cell and each of the eight directions."""
    costs = arrays.costs
    jumps = arrays.jumps
    stride = arrays.stride
    first, last = stride + 1, len(costs) - stride - 2
    for direction in range(8):
        step = _offset(arrays, direction)
        one, other = direction & 3, (direction + 1) & 3  # a diagonal's two straight parts
        along, side = _offset(arrays, one), _offset(arrays, other)
        # Go against the direction, since a cell's jump is made from the next cell's. The loop has
        # no branch that depends on the map, because the processor would often mispredict it.
        for cell in range(last, first - 1, -1) if step > 0 else range(first, last + 1, 1):
            onto = unsigned(cell + step)
            passable = costs[unsigned(cell)] & costs[onto]
            if direction < 4:
                stop = costs[unsigned(cell + step + side)] > costs[unsigned(cell + side)]
                stop |= costs[unsigned(cell + step - side)] > costs[unsigned(cell - side)]
            else:
                passable &= costs[unsigned(cell + along)] & costs[unsigned(cell + side)]
                stop = (jumps[onto, one] > 0) | (jumps[onto, other] > 0)
            further = jumps[onto, direction]
            further += 2 * (further > 0) - 1
            jumps[unsigned(cell), direction] = passable * (stop + (1 - stop) * further)


@inlined
def _octile(query: JumpQuery, x: int, y: int) -> int:
    """Return the octile distance from a cell to the goal, in units."""
    dx, dy = abs(x - query.goal_x), abs(y - query.goal_y)
    return STRAIGHT * abs(dx - dy) + DIAGONAL * min(dx, dy)


@inlined
def _relax(
    arrays: JumpArrays, query: JumpQuery, count: int, x: int, y: int, g: int, direction: int
) -> int:
    """Append a jump point to `found` if g is its lowest cost so far. Returns the new `count`."""
    cell = unsigned(y * arrays.stride + x)
    found = arrays.found
    found[unsigned(count), _COST] = g
    found[unsigned(count), _PLACE] = direction << 32 | y << 16 | x
    stale = arrays.nodes[cell, PARENT] >> 32 != query.epoch
    cheaper = g < arrays.nodes[cell, G]
    return count + int(stale | cheaper)


@inlined
def _enqueue(arrays: JumpArrays, query: JumpQuery, used: int, count: int, parent: int) -> int:
    """Add the first `count` jump points found to the bucket queue. Return the entries in use."""
    for index in range(count):
        g, place = arrays.found[unsigned(index), _COST], arrays.found[unsigned(index), _PLACE]
        x, y = place & 0xFFFF, place >> 16 & 0xFFFF
        cell = unsigned(y * arrays.stride + x)
        arrays.nodes[cell, G] = g
        arrays.nodes[cell, PARENT] = query.epoch << 32 | WAITING | parent << 3 | place >> 32
        bucket = unsigned((g + _octile(query, x, y)) >> BUCKET_SHIFT & (BUCKETS - 1))
        arrays.entries[unsigned(used + index)] = arrays.buckets[bucket] << 32 | y << 16 | x
        arrays.buckets[bucket] = used + index
    return used + count


@inlined
def _jump_straight(
    arrays: JumpArrays, query: JumpQuery, count: int, x: int, y: int, g: int, direction: int
) -> int:
    """Jump straight on to the goal or the next jump point, if any, and relax it.

    Returns the new `count` of jump points in `found`.
    """
    dx, dy = DX[unsigned(direction)], DY[unsigned(direction)]
    steps = int(arrays.jumps[unsigned(y * arrays.stride + x), unsigned(direction)])
    if (query.goal_x - x) * dy == (query.goal_y - y) * dx:
        ahead = (query.goal_x - x) * dx + (query.goal_y - y) * dy
        steps = ahead if 0 < ahead <= abs(steps) else steps
    to_x, to_y = x + abs(steps) * dx, y + abs(steps) * dy
    kept = _relax(arrays, query, count, to_x, to_y, g + steps * STRAIGHT, direction)
    return count + (kept - count) * (steps > 0)


@inlined
def _jump_diagonally(
    arrays: JumpArrays, query: JumpQuery, count: int, x: int, y: int, g: int, direction: int
) -> int:
    """Follow a diagonal to its end, and jump straight from each jump point on it.

    Returns the new `count` of jump points in `found`.
    """
    dx, dy = DX[unsigned(direction)], DY[unsigned(direction)]
    while True:
        steps = int(arrays.jumps[unsigned(y * arrays.stride + x), unsigned(direction)])
        # Stop on the goal's row or column, if that comes before the jump's end.
        to_goal_line = min((query.goal_x - x) * dx, (query.goal_y - y) * dy)
        if unsigned(to_goal_line - 1) < unsigned(abs(steps)):
            steps = to_goal_line
        if steps <= 0:
            return count
        x, y = x + steps * dx, y + steps * dy
        g += steps * DIAGONAL
        if x == query.goal_x and y == query.goal_y:
            return _relax(arrays, query, count, x, y, g, 0)
        count = _jump_straight(arrays, query, count, x, y, g, direction & 3)
        count = _jump_straight(arrays, query, count, x, y, g, (direction + 1) & 3)


@kernel
def search(arrays: JumpArrays, query: JumpQuery) -> tuple[int, int]:
    """Run A* over the jump points. Returns the path's cost in units, and how many it expanded.

    The cost is `NO_PATH` if the goal cannot be reached, or `FULL` if `entries` is too short.
    """
    nodes = arrays.nodes
    buckets = arrays.buckets
    stride = arrays.stride
    # Leave space for the most entries that one expansion can add.
    max_entries = len(arrays.entries) - 8 * max(stride, len(arrays.costs) // stride)
    current_bucket = _octile(query, query.x, query.y) >> BUCKET_SHIFT
    used = _enqueue(arrays, query, 1, _relax(arrays, query, 0, query.x, query.y, 0, 0), 0)
    taken = 1  # Entry 0 stands for the end of a bucket, so it counts as both used and taken.
    expanded = 0
    cost = NO_PATH
    while taken < used:
        bucket = unsigned(current_bucket & (BUCKETS - 1))
        if not buckets[bucket]:
            if cost != NO_PATH:  # The goal's bucket is empty, so no cheaper path remains.
                break
            current_bucket += 1
            continue
        entry = arrays.entries[unsigned(buckets[bucket])]
        taken += 1
        buckets[bucket] = entry >> 32
        x, y = entry & 0xFFFF, entry >> 16 & 0xFFFF
        cell = y * stride + x
        g = nodes[unsigned(cell), G]
        link = nodes[unsigned(cell), PARENT]
        if not link & WAITING or (cost != NO_PATH and g + _octile(query, x, y) > cost):
            continue
        nodes[unsigned(cell), PARENT] = link ^ WAITING
        heading = link & 3
        expanded += 1
        if x == query.goal_x and y == query.goal_y:
            cost = g
        elif used > max_entries:
            cost = FULL
            break
        elif expanded == 1:  # The start has no parent, so all eight directions are tried.
            for direction in range(4):
                count = _jump_straight(arrays, query, 0, x, y, g, direction)
                count = _jump_diagonally(arrays, query, count, x, y, g, 4 + direction)
                used = _enqueue(arrays, query, used, count, cell)
        else:  # Go straight on, and round the end of a wall on either side.
            count = _jump_straight(arrays, query, 0, x, y, g, heading)
            left, right = (heading + 1) & 3, (heading + 3) & 3
            sides = _wall_ends(arrays, cell, heading, left) + 2 * _wall_ends(
                arrays, cell, heading, right
            )
            while sides:
                to_left = sides & 1
                side = (heading + 3 - 2 * to_left) & 3
                sides = sides & (sides - 1)
                count = _jump_straight(arrays, query, count, x, y, g, side)
                count = _jump_diagonally(
                    arrays, query, count, x, y, g, 4 + ((heading + 3 + to_left) & 3)
                )
            used = _enqueue(arrays, query, used, count, cell)
    buckets[:] = 0
    return cost, expanded


@kernel
def reconstruct_path(arrays: JumpArrays, query: JumpQuery, path: NDArray[np.int32]) -> int:
    """Write every cell of the path found into the end of `path`. Returns its first row."""
    x, y = query.goal_x, query.goal_y
    row = len(path) - 1
    path[row, X], path[row, Y] = x - 1, y - 1
    while x != query.x or y != query.y:
        parent = (arrays.nodes[y * arrays.stride + x, PARENT] & (WAITING - 1)) >> 3
        to_y, to_x = divmod(parent, arrays.stride)
        while (
            x != to_x or y != to_y
        ):  # Going backward, the straight part comes before the diagonal.
            dx, dy = to_x - x, to_y - y
            x += np.sign(dx) * (abs(dx) >= abs(dy))
            y += np.sign(dy) * (abs(dy) >= abs(dx))
            row -= 1
            path[row, X], path[row, Y] = x - 1, y - 1
    return row
