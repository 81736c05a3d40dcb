"""Kernels for the maze's five searchers. Each visits cells in the same order as the search loop.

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

EPOCH_STEP = 8  # between one search's epoch and the next, which leaves three bits for a direction
WALL_MARK = 0xFFFF
BUCKETS = 16  # more than f can rise in a step, which is the highest cost plus 1
DX, DY = np.array(STEPS).T.copy()  # arrays, since indexing a tuple compiles to branches
X, Y = range(2)  # the columns of a path
_KEY, _TIE, _G, _WIDTH = range(4)  # the three numbers in each slot of the heap, and their count
UNREACHED = -1.0  # the g of a cell that the search has not reached
FULL = -1  # returned in place of a count when the frontier has outgrown its array


class SearchArrays(NamedTuple):
    """The grid, and the arrays in which a search of it works."""

    costs: NDArray[np.uint8]  # by cell: the cost to enter it, or 0 for a wall
    marks: NDArray[np.uint16]  # by cell: the epoch of its last visit, plus the direction into it
    order: NDArray[np.int32]  # the cells visited, first to last
    frontier: NDArray[np.int64]  # space for a stack, a heap or a ring of buckets
    offsets: NDArray[np.int64]  # from a cell to its neighbour in each direction
    stride: int  # the width of the grid with its border


class Query(NamedTuple):
    """One search's ends and settings."""

    start: int
    goal: int
    epoch: int  # a number above every mark that earlier searches have left
    directions: int  # 4, or 8 with diagonals
    g_weight: int  # A cell's priority is `g_weight * g + h_weight * h`.
    h_weight: int


@inlined
def _may_enter(arrays: SearchArrays, cell: int, direction: int, epoch: int) -> bool:
    """Return whether a step from the cell leads to an unvisited open cell, and cuts no corner."""
    if arrays.marks[unsigned(cell + arrays.offsets[direction])] >= epoch:
        return False
    if direction < 4:
        return True
    left, right = arrays.offsets[direction - 4], arrays.offsets[(direction - 3) & 3]
    return bool(arrays.costs[unsigned(cell + left)] and arrays.costs[unsigned(cell + right)])


@kernel
def breadth_first(arrays: SearchArrays, query: Query) -> int:
    """Search breadth first, and return the number of cells visited.

    Cells leave a queue in the order in which they join it, so `order` is the queue itself.
    """
    marks = arrays.marks
    queue = arrays.order
    epoch = query.epoch
    offsets = (1, arrays.stride, -1, -arrays.stride)
    queue[0] = query.start
    marks[query.start] = epoch
    head, tail = 0, 1
    while head < tail:
        cell = queue[unsigned(head)]
        head += 1
        if cell == query.goal:
            break
        for direction in range(4):
            # A branch here would often be mispredicted. So every neighbour is written to the queue,
            # and the tail moves on only if it is new.
            onto = unsigned(cell + offsets[direction])
            mark = marks[onto]
            new = mark < epoch
            marks[onto] = epoch + direction if new else mark
            queue[unsigned(tail)] = onto
            tail += new
        for direction in range(4, query.directions):
            if _may_enter(arrays, cell, direction, epoch):
                queue[tail] = cell + arrays.offsets[direction]
                marks[queue[tail]] = epoch + direction
                tail += 1
    return head


@kernel
def depth_first(arrays: SearchArrays, query: Query) -> int:
    """Search depth first, and return the number of cells visited, or `FULL`."""
    marks = arrays.marks
    stack = arrays.frontier
    epoch = query.epoch
    stack[0] = query.start << 3
    size = 1
    visited = 0
    while size:
        size -= 1
        cell = stack[size] >> 3
        if marks[cell] >= epoch:
            continue
        marks[cell] = epoch + (stack[size] & 7)
        arrays.order[visited] = cell
        visited += 1
        if cell == query.goal:
            break
        if size + 8 > len(stack):
            return FULL
        for direction in range(query.directions):
            if _may_enter(arrays, cell, direction, epoch):
                stack[size] = (cell + arrays.offsets[direction]) << 3 | direction
                size += 1
    return visited


@kernel
def bucket_search(arrays: SearchArrays, query: Query) -> int:
    """Run A* or Dijkstra without diagonals, and return the number of cells visited, or `FULL`.

    Each f is a small whole number above the last, so the frontier is a bucket queue (Dial's
    algorithm): a ring with a stack for each f, which needs no sifting.
    """
    marks = arrays.marks
    costs = arrays.costs
    frontier = arrays.frontier
    epoch = query.epoch
    stride = arrays.stride
    offsets = (1, stride, -1, -stride)
    depth = len(frontier) // BUCKETS
    # The first place of each stack holds its size. An entry carries its x above its cell.
    for ring in range(BUCKETS):
        frontier[ring * depth] = 0
    goal_x, goal_row = query.goal % stride, query.goal - query.goal % stride
    frontier[0] = 1
    frontier[1] = (query.start % stride) << 32 | query.start << 3
    f = 0  # counted from the start's own f
    visited = 0
    empty = 0  # how many buckets in a row have been found empty
    while empty < BUCKETS:
        base = (f & (BUCKETS - 1)) * depth
        size = frontier[unsigned(base)]
        if not size:
            f += 1
            empty += 1
            continue
        entry = frontier[unsigned(base + size)]
        empty = 0
        frontier[unsigned(base)] = size - 1
        x = entry >> 32
        cell = (entry & 0xFFFFFFFF) >> 3
        if marks[unsigned(cell)] >= epoch:
            continue
        marks[unsigned(cell)] = epoch + (entry & 7)
        arrays.order[unsigned(visited)] = cell
        visited += 1
        if cell == query.goal:
            break
        # A step toward the goal lowers h by 1, and any other step raises it by 1.
        nearer = (x < goal_x, cell < goal_row, x > goal_x, cell >= goal_row + stride)
        xs = (x + 1, x, x - 1, x)
        for direction in range(4):
            onto = cell + offsets[direction]
            if marks[unsigned(onto)] < epoch:
                rise = costs[unsigned(onto)] + query.h_weight * (1 - 2 * nearer[direction])
                base = ((f + rise) & (BUCKETS - 1)) * depth
                size = frontier[unsigned(base)] + 1
                if size == depth:
                    return FULL
                frontier[unsigned(base)] = size
                frontier[unsigned(base + size)] = xs[direction] << 32 | onto << 3 | direction
    return visited


@inlined
def _comes_before(heap: NDArray[np.int64], place: int, key: int, tie: int) -> bool:
    """Return whether the heap's item at `place` comes out before one with this key and tie."""
    its_key = heap[_WIDTH * place + _KEY]
    return bool(its_key < key or (its_key == key and heap[_WIDTH * place + _TIE] > tie))


@kernel
def heap_search(arrays: SearchArrays, query: Query) -> int:
    """Run a best-first search on a binary heap. Returns the number of cells visited, or `FULL`.

    Of two equal keys the higher tie wins. A tie is `serial << 32 | entry`, so that is the newer.
    """
    marks = arrays.marks
    heap = arrays.frontier
    epoch = query.epoch
    stride = arrays.stride
    goal_y, goal_x = divmod(query.goal, stride)
    heap[_KEY] = 0
    heap[_TIE] = query.start << 3
    heap[_G] = 0
    size = 1
    serial = 0
    visited = 0
    while size:
        entry = heap[_TIE] & 0xFFFFFFFF
        g = heap[_G]
        size -= 1
        key, tie = heap[_WIDTH * size + _KEY], heap[_WIDTH * size + _TIE]
        hole = 0
        while 2 * hole + 1 < size:  # Sift the last item down from the root.
            child = 2 * hole + 1
            at = _WIDTH * child
            child += child + 1 < size and _comes_before(
                heap, child + 1, heap[at + _KEY], heap[at + _TIE]
            )
            if not _comes_before(heap, child, key, tie):
                break
            _copy_slot(heap, child, hole)
            hole = child
        _copy_slot(heap, size, hole)

        cell = entry >> 3
        if marks[cell] >= epoch:
            continue
        marks[cell] = epoch + (entry & 7)
        arrays.order[visited] = cell
        visited += 1
        if cell == query.goal:
            break
        if _WIDTH * (size + 8) > len(heap):
            return FULL
        for direction in range(query.directions):
            if _may_enter(arrays, cell, direction, epoch):
                onto = cell + arrays.offsets[direction]
                serial += 1
                dx, dy = abs(onto % stride - goal_x), abs(onto // stride - goal_y)
                slanted = min(dx, dy) if query.directions == 8 else 0
                h = STRAIGHT * (dx + dy - 2 * slanted) + DIAGONAL * slanted
                cost = g + arrays.costs[onto] * (STRAIGHT if direction < 4 else DIAGONAL)
                key = query.g_weight * cost + query.h_weight * h
                tie = serial << 32 | onto << 3 | direction
                hole = size
                while hole and not _comes_before(heap, (hole - 1) // 2, key, tie):  # Sift it up.
                    _copy_slot(heap, (hole - 1) // 2, hole)
                    hole = (hole - 1) // 2
                at = _WIDTH * hole
                heap[at + _KEY] = key
                heap[at + _TIE] = tie
                heap[at + _G] = cost
                size += 1
    return visited


@inlined
def _copy_slot(heap: NDArray[np.int64], source: int, target: int) -> None:
    """Copy the heap's item from one slot to another."""
    for part in range(_WIDTH):
        heap[_WIDTH * target + part] = heap[_WIDTH * source + part]


@kernel
def reconstruct_path(
    arrays: SearchArrays, query: Query, path: NDArray[np.int32]
) -> tuple[int, int]:
    """Write the path found into the end of `path`. Returns its first row, and its cost in units."""
    cell = query.goal
    row = len(path) - 1
    units = 0
    x, y = cell % arrays.stride - 1, cell // arrays.stride - 1
    while True:
        path[unsigned(row), X], path[unsigned(row), Y] = x, y
        if cell == query.start:
            return row, units
        direction = arrays.marks[unsigned(cell)] & 7
        units += arrays.costs[unsigned(cell)] * (STRAIGHT if direction < 4 else DIAGONAL)
        cell -= arrays.offsets[unsigned(direction)]
        x, y = x - DX[unsigned(direction)], y - DY[unsigned(direction)]
        row -= 1


@kernel
def fill_trace(
    arrays: SearchArrays,
    directions: int,
    found: bool,
    g: NDArray[np.float64],
    frontier_sizes: NDArray[np.int32],
) -> None:
    """Fill in each visited cell's g, and the frontier's size at each step, for the last search.

    The searches skip this to stay fast. `g` must begin as `UNREACHED`, and `frontier_sizes` has an
    item for each cell that was visited.
    """
    g[arrays.order[0]] = 0
    waiting = 1
    for step in range(len(frontier_sizes)):
        cell = arrays.order[step]
        waiting -= 1
        if step:  # The cell that led here was visited earlier, so its g is known.
            direction_in = arrays.marks[cell] & 7
            cost = arrays.costs[cell] * (1.0 if direction_in < 4 else DIAGONAL / STRAIGHT)
            g[cell] = g[cell - arrays.offsets[direction_in]] + cost
        is_goal = found and step == len(frontier_sizes) - 1
        for direction in range(0 if is_goal else directions):
            onto = cell + arrays.offsets[direction]
            if g[onto] == UNREACHED and _may_enter(arrays, cell, direction, WALL_MARK):
                g[onto] = 0
                waiting += 1
        frontier_sizes[step] = waiting
