"""The searches of `methods.py` at machine speed. They visit cells in the search loop's order.

The grid has a border of walls, and a cell is its index in that grid, so no step needs a bounds
check. `marks` holds for each visited cell the search's epoch plus the direction that led there.
A mark below the epoch is from an earlier search, so nothing is cleared between searches, and a
wall's mark is above every epoch, so one comparison finds both walls and visited cells.

An entry in a frontier is a cell and the direction into it: `cell << 3 | direction`.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64 as unsigned  # an unsigned index skips the test for a negative one
from numpy.typing import NDArray

from solvers.kernels import inlined, kernel
from solvers.maze.grid import DIAGONAL, STEPS, STRAIGHT

EPOCH_STEP, WALL_MARK = 8, 0xFFFF
BUCKETS = 16  # more than f can rise in a step: the dearest ground, and one step away from the goal
DX, DY = np.array(STEPS).T.copy()  # arrays, since indexing a tuple compiles to branches
X, Y = range(2)  # the columns of a path
_KEY, _TIE, _G, _WIDTH = range(4)  # the numbers of one place in the heap, and how many they are
UNREACHED = -1.0  # as a cell's g
FULL = -1  # returned in place of a count when the frontier has outgrown its room


class Field(NamedTuple):
    costs: NDArray[np.uint8]
    marks: NDArray[np.uint16]
    order: NDArray[np.int32]  # the cells visited, first to last
    room: NDArray[np.int64]  # for the frontier
    offsets: NDArray[np.int64]  # from a cell to its neighbour in each direction
    stride: int


class Query(NamedTuple):
    start: int
    goal: int
    epoch: int
    directions: int  # 4, or 8 with diagonals
    g_weight: int
    h_weight: int


@inlined
def _may_enter(field: Field, cell: int, direction: int, epoch: int) -> bool:
    if field.marks[unsigned(cell + field.offsets[direction])] >= epoch:
        return False
    if direction < 4:
        return True
    left, right = field.offsets[direction - 4], field.offsets[(direction - 3) & 3]
    return bool(field.costs[unsigned(cell + left)] and field.costs[unsigned(cell + right)])


@kernel
def breadth_first(field: Field, query: Query) -> int:
    """Cells leave a queue in the order in which they join it, so `order` is the queue itself."""
    marks, queue, epoch = field.marks, field.order, query.epoch
    offsets = (1, field.stride, -1, -field.stride)
    queue[0], marks[query.start] = query.start, epoch
    head, tail = 0, 1
    while head < tail:
        cell = queue[unsigned(head)]
        head += 1
        if cell == query.goal:
            break
        for direction in range(4):
            # No branch, as a processor cannot guess a maze: write always, and keep if it is new.
            onto = unsigned(cell + offsets[direction])
            mark = marks[onto]
            new = mark < epoch
            marks[onto] = epoch + direction if new else mark
            queue[unsigned(tail)] = onto
            tail += new
        for direction in range(4, query.directions):
            if _may_enter(field, cell, direction, epoch):
                queue[tail] = cell + field.offsets[direction]
                marks[queue[tail]] = epoch + direction
                tail += 1
    return head


@kernel
def depth_first(field: Field, query: Query) -> int:
    marks, stack, epoch = field.marks, field.room, query.epoch
    stack[0] = query.start << 3
    size, visited = 1, 0
    while size:
        size -= 1
        cell = stack[size] >> 3
        if marks[cell] >= epoch:
            continue
        marks[cell], field.order[visited] = epoch + (stack[size] & 7), cell
        visited += 1
        if cell == query.goal:
            break
        if size + 8 > len(stack):
            return FULL
        for direction in range(query.directions):
            if _may_enter(field, cell, direction, epoch):
                stack[size] = (cell + field.offsets[direction]) << 3 | direction
                size += 1
    return visited


@kernel
def bucket_search(field: Field, query: Query) -> int:
    """A* or Dijkstra without diagonals, where every f is a small whole number above the last.

    So a bucket queue (Dial's algorithm), a ring with a stack for each f, needs no sifting.
    """
    marks = field.marks
    costs = field.costs
    room = field.room
    epoch = query.epoch
    stride = field.stride
    offsets = (1, stride, -1, -stride)
    depth = len(room) // BUCKETS
    # The first place of each stack holds its size. An entry carries its x above its cell.
    for ring in range(BUCKETS):
        room[ring * depth] = 0
    goal_x, goal_row = query.goal % stride, query.goal - query.goal % stride
    room[0], room[1] = 1, (query.start % stride) << 32 | query.start << 3
    f = visited = empty = 0
    while empty < BUCKETS:
        base = (f & (BUCKETS - 1)) * depth
        size = room[unsigned(base)]
        if not size:
            f, empty = f + 1, empty + 1
            continue
        entry = room[unsigned(base + size)]
        empty = 0
        room[unsigned(base)] = size - 1
        x, cell = entry >> 32, (entry & 0xFFFFFFFF) >> 3
        if marks[unsigned(cell)] >= epoch:
            continue
        marks[unsigned(cell)], field.order[unsigned(visited)] = epoch + (entry & 7), cell
        visited += 1
        if cell == query.goal:
            break
        nearer = (x < goal_x, cell < goal_row, x > goal_x, cell >= goal_row + stride)
        xs = (x + 1, x, x - 1, x)
        for direction in range(4):
            onto = cell + offsets[direction]
            if marks[unsigned(onto)] < epoch:
                rise = costs[unsigned(onto)] + query.h_weight * (1 - 2 * nearer[direction])
                base = ((f + rise) & (BUCKETS - 1)) * depth
                size = room[unsigned(base)] + 1
                if size == depth:
                    return FULL
                room[unsigned(base)] = size
                room[unsigned(base + size)] = xs[direction] << 32 | onto << 3 | direction
    return visited


@inlined
def _before(heap: NDArray[np.int64], place: int, key: int, tie: int) -> bool:
    its_key = heap[_WIDTH * place + _KEY]
    return bool(its_key < key or (its_key == key and heap[_WIDTH * place + _TIE] > tie))


@kernel
def heap_search(field: Field, query: Query) -> int:
    """Any best-first search, on a binary heap. A tie-breaker is `serial << 32 | entry`."""
    marks, heap, epoch, stride = field.marks, field.room, query.epoch, field.stride
    goal_y, goal_x = divmod(query.goal, stride)
    heap[_KEY], heap[_TIE], heap[_G] = 0, query.start << 3, 0
    size, serial, visited = 1, 0, 0
    while size:
        entry, g = heap[_TIE] & 0xFFFFFFFF, heap[_G]
        size -= 1
        key, tie = heap[_WIDTH * size + _KEY], heap[_WIDTH * size + _TIE]
        hole = 0
        while 2 * hole + 1 < size:  # sift the last one down from the root
            child = 2 * hole + 1
            at = _WIDTH * child
            child += child + 1 < size and _before(heap, child + 1, heap[at + _KEY], heap[at + _TIE])
            if not _before(heap, child, key, tie):
                break
            _move(heap, child, hole)
            hole = child
        _move(heap, size, hole)

        cell = entry >> 3
        if marks[cell] >= epoch:
            continue
        marks[cell], field.order[visited] = epoch + (entry & 7), cell
        visited += 1
        if cell == query.goal:
            break
        if _WIDTH * (size + 8) > len(heap):
            return FULL
        for direction in range(query.directions):
            if _may_enter(field, cell, direction, epoch):
                onto = cell + field.offsets[direction]
                serial += 1
                dx, dy = abs(onto % stride - goal_x), abs(onto // stride - goal_y)
                slanted = min(dx, dy) if query.directions == 8 else 0
                h = STRAIGHT * (dx + dy - 2 * slanted) + DIAGONAL * slanted
                cost = g + field.costs[onto] * (STRAIGHT if direction < 4 else DIAGONAL)
                key = query.g_weight * cost + query.h_weight * h
                tie = serial << 32 | onto << 3 | direction
                hole = size
                while hole and not _before(heap, (hole - 1) // 2, key, tie):  # sift up
                    _move(heap, (hole - 1) // 2, hole)
                    hole = (hole - 1) // 2
                at = _WIDTH * hole
                heap[at + _KEY], heap[at + _TIE], heap[at + _G] = key, tie, cost
                size += 1
    return visited


@inlined
def _move(heap: NDArray[np.int64], source: int, target: int) -> None:
    for part in range(_WIDTH):
        heap[_WIDTH * target + part] = heap[_WIDTH * source + part]


@kernel
def trace_back(field: Field, query: Query, path: NDArray[np.int32]) -> tuple[int, int]:
    """Fill the end of `path` with the trail to the goal. Returns where it begins, and its cost."""
    cell, row, units = query.goal, len(path) - 1, 0
    x, y = cell % field.stride - 1, cell // field.stride - 1
    while True:
        path[unsigned(row), X], path[unsigned(row), Y] = x, y
        if cell == query.start:
            return row, units
        direction = field.marks[unsigned(cell)] & 7
        units += field.costs[unsigned(cell)] * (STRAIGHT if direction < 4 else DIAGONAL)
        cell -= field.offsets[unsigned(direction)]
        x, y = x - DX[unsigned(direction)], y - DY[unsigned(direction)]
        row -= 1


@kernel
def retrace(
    field: Field,
    directions: int,
    found: bool,
    g: NDArray[np.float64],
    frontier_sizes: NDArray[np.int32],
) -> None:
    """Work out what the last search had no time to note: each cell's g, and the frontier's sizes.

    `g` must begin as `UNREACHED`. `frontier_sizes` has an item for each cell that was visited.
    """
    g[field.order[0]] = 0
    waiting = 1
    for step in range(len(frontier_sizes)):
        cell = field.order[step]
        waiting -= 1
        if step:  # a cell is always visited after the one that led to it
            way_in = field.marks[cell] & 7
            cost = field.costs[cell] * (1.0 if way_in < 4 else DIAGONAL / STRAIGHT)
            g[cell] = g[cell - field.offsets[way_in]] + cost
        is_goal = found and step == len(frontier_sizes) - 1
        for direction in range(0 if is_goal else directions):
            onto = cell + field.offsets[direction]
            if g[onto] == UNREACHED and _may_enter(field, cell, direction, WALL_MARK):
                g[onto] = 0
                waiting += 1
        frontier_sizes[step] = waiting
