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

_COST, _PLACE = range(2)  # the columns of `found`; a place is direction << 32 | y << 16 | x
G, PARENT = 2, 3  # the columns of `nodes` after the jumps; PARENT also holds epoch and direction
WAITING = 1 << 31  # a flag in that column: not expanded since it last got a cheaper way in
BUCKET_SHIFT = 29  # a bucket spans 0.4 of a step
BUCKETS = 1 << 14  # more than f can rise in one leap across the largest maze
NO_PATH, FULL = -1, -2


class Field(NamedTuple):
    costs: NDArray[np.uint8]  # with a border of walls
    jumps: NDArray[np.int16]
    nodes: NDArray[np.int64]
    buckets: NDArray[np.int32]  # the newest entry of each, or 0
    entries: NDArray[np.int64]  # the next entry in the bucket, y and x
    found: NDArray[np.int64]  # the jump points that one expansion has found
    stride: int


class Query(NamedTuple):
    x: int
    y: int
    goal_x: int
    goal_y: int
    epoch: int


@inlined
def _offset(field: Field, direction: int) -> int:
    return int(DX[unsigned(direction)] + DY[unsigned(direction)] * field.stride)


@inlined
def _wall_ends(field: Field, cell: int, direction: int, side: int) -> bool:
    """Whether a wall on that side has just ended, for one who came straight into the cell."""
    beside = cell + _offset(field, side)
    behind = beside - _offset(field, direction)
    return bool((field.costs[unsigned(beside)] != 0) & (field.costs[unsigned(behind)] == 0))


@kernel
def fill_jumps(field: Field) -> None:
    costs, jumps, stride = field.costs, field.jumps, field.stride
    first, last = stride + 1, len(costs) - stride - 2
    for direction in range(8):
        step = _offset(field, direction)
        one, other = direction & 3, (direction + 1) & 3  # a diagonal's two straight parts
        along, side = _offset(field, one), _offset(field, other)
        # The next cell must be done first. Nothing branches on the map, which is hard to guess.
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
def _octile(query: Query, x: int, y: int) -> int:
    dx, dy = abs(x - query.goal_x), abs(y - query.goal_y)
    return STRAIGHT * abs(dx - dy) + DIAGONAL * min(dx, dy)


@inlined
def _relax(field: Field, query: Query, count: int, x: int, y: int, g: int, direction: int) -> int:
    """List a jump point, and keep it listed if this is the cheapest way in so far."""
    cell, found = unsigned(y * field.stride + x), field.found
    found[unsigned(count), _COST] = g
    found[unsigned(count), _PLACE] = direction << 32 | y << 16 | x
    stale, cheaper = field.nodes[cell, PARENT] >> 32 != query.epoch, g < field.nodes[cell, G]
    return count + int(stale | cheaper)


@inlined
def _queue(field: Field, query: Query, used: int, count: int, parent: int) -> int:
    """Put the listed jump points on the frontier. Returns the number of entries used."""
    for index in range(count):
        g, place = field.found[unsigned(index), _COST], field.found[unsigned(index), _PLACE]
        x, y = place & 0xFFFF, place >> 16 & 0xFFFF
        cell = unsigned(y * field.stride + x)
        field.nodes[cell, G] = g
        field.nodes[cell, PARENT] = query.epoch << 32 | WAITING | parent << 3 | place >> 32
        bucket = unsigned((g + _octile(query, x, y)) >> BUCKET_SHIFT & (BUCKETS - 1))
        field.entries[unsigned(used + index)] = field.buckets[bucket] << 32 | y << 16 | x
        field.buckets[bucket] = used + index
    return used + count


@inlined
def _jump(field: Field, query: Query, count: int, x: int, y: int, g: int, direction: int) -> int:
    """Go straight to the goal if it lies that way, or else to the next jump point."""
    dx, dy = DX[unsigned(direction)], DY[unsigned(direction)]
    steps = int(field.jumps[unsigned(y * field.stride + x), unsigned(direction)])
    if (query.goal_x - x) * dy == (query.goal_y - y) * dx:
        ahead = (query.goal_x - x) * dx + (query.goal_y - y) * dy
        steps = ahead if 0 < ahead <= abs(steps) else steps
    to_x, to_y = x + abs(steps) * dx, y + abs(steps) * dy
    kept = _relax(field, query, count, to_x, to_y, g + steps * STRAIGHT, direction)
    return count + (kept - count) * (steps > 0)


@inlined
def _diagonal(
    field: Field, query: Query, count: int, x: int, y: int, g: int, direction: int
) -> int:
    """Follow a diagonal to its end, leaping straight from each jump point on it."""
    dx, dy = DX[unsigned(direction)], DY[unsigned(direction)]
    while True:
        steps = int(field.jumps[unsigned(y * field.stride + x), unsigned(direction)])
        level = min((query.goal_x - x) * dx, (query.goal_y - y) * dy)  # steps to the goal's line
        if unsigned(level - 1) < unsigned(abs(steps)):
            steps = level
        if steps <= 0:
            return count
        x, y, g = x + steps * dx, y + steps * dy, g + steps * DIAGONAL
        if x == query.goal_x and y == query.goal_y:
            return _relax(field, query, count, x, y, g, 0)
        count = _jump(field, query, count, x, y, g, direction & 3)
        count = _jump(field, query, count, x, y, g, (direction + 1) & 3)


@kernel
def search(field: Field, query: Query) -> tuple[int, int]:
    """The cost in units, or `NO_PATH` or `FULL`; and the number of jump points expanded."""
    nodes, buckets, stride = field.nodes, field.buckets, field.stride
    most = len(field.entries) - 8 * max(stride, len(field.costs) // stride)
    level = _octile(query, query.x, query.y) >> BUCKET_SHIFT
    used = _queue(field, query, 1, _relax(field, query, 0, query.x, query.y, 0, 0), 0)
    taken, expanded, cost = 1, 0, NO_PATH
    while taken < used:
        bucket = unsigned(level & (BUCKETS - 1))
        if not buckets[bucket]:
            if cost != NO_PATH:  # only now is it sure that nothing in the goal's bucket beats it
                break
            level += 1
            continue
        entry = field.entries[unsigned(buckets[bucket])]
        taken += 1
        buckets[bucket] = entry >> 32
        x, y = entry & 0xFFFF, entry >> 16 & 0xFFFF
        cell = y * stride + x
        g, link = nodes[unsigned(cell), G], nodes[unsigned(cell), PARENT]
        if not link & WAITING or (cost != NO_PATH and g + _octile(query, x, y) > cost):
            continue
        nodes[unsigned(cell), PARENT] = link ^ WAITING
        came = link & 3
        expanded += 1
        if x == query.goal_x and y == query.goal_y:
            cost = g
        elif used > most:
            cost = FULL
            break
        elif expanded == 1:
            for direction in range(4):
                count = _jump(field, query, 0, x, y, g, direction)
                count = _diagonal(field, query, count, x, y, g, 4 + direction)
                used = _queue(field, query, used, count, cell)
        else:  # straight on, and round the end of a wall on either side
            count = _jump(field, query, 0, x, y, g, came)
            left, right = (came + 1) & 3, (came + 3) & 3
            sides = _wall_ends(field, cell, came, left) + 2 * _wall_ends(field, cell, came, right)
            while sides:
                to_left = sides & 1
                side = (came + 3 - 2 * to_left) & 3
                sides = sides & (sides - 1)
                count = _jump(field, query, count, x, y, g, side)
                count = _diagonal(field, query, count, x, y, g, 4 + ((came + 3 + to_left) & 3))
            used = _queue(field, query, used, count, cell)
    buckets[:] = 0
    return cost, expanded


@kernel
def trace_back(field: Field, query: Query, path: NDArray[np.int32]) -> int:
    """Fill the end of `path` with every cell on the way. Returns where it begins."""
    x, y, row = query.goal_x, query.goal_y, len(path) - 1
    path[row, X], path[row, Y] = x - 1, y - 1
    while x != query.x or y != query.y:
        parent = (field.nodes[y * field.stride + x, PARENT] & (WAITING - 1)) >> 3
        to_y, to_x = divmod(parent, field.stride)
        while x != to_x or y != to_y:  # backward, so the straight part comes first
            dx, dy = to_x - x, to_y - y
            x += np.sign(dx) * (abs(dx) >= abs(dy))
            y += np.sign(dy) * (abs(dy) >= abs(dx))
            row -= 1
            path[row, X], path[row, Y] = x - 1, y - 1
    return row
