"""Reading, checking, searching and carving mazes of millions of cells.

There are few kernels, since each takes time to load, and a solve is over in a second.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64 as unsigned
from numpy.typing import NDArray

from solvers.kernels import inlined, kernel
from solvers.spider import maze
from solvers.spider.maze import DOWN, EAST, NORTH, SOUTH, UP, WEST

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.int64]

BITS, OPPOSITE = np.array(maze.BITS), np.array(maze.OPPOSITE)
LETTERS = np.frombuffer(maze.LETTERS.encode(), np.uint8).copy()
FIRST_WAY = np.array([6 - exits.bit_length() for exits in range(64)])
ENTERED = 64  # a cell that the search has met holds this plus the way in, in place of its exits
MET = 128  # in `newest_first`, added to the exits of a cell that is on the frontier
SPACE, TAB, NEWLINE, RETURN, ZERO = b" \t\n\r0"
# The places in a search's `state`. Its frontier lies in a ring, from HEAD up to TAIL.
HEAD, TAIL, WAITING, FOUND = range(4)
DISTANCE, LAYER_END = range(4, 6)  # breadth first: of the layer in hand, and where that ends
AT_HEAD = 6  # newest first: 1 while the stack in use is the one that grows at the head
STATE_SIZE = 7
CELL, RANDOM_STATE, CARVED = range(3)  # the places in a carving's `state`


class Expansions(NamedTuple):
    """The columns of a trace, which a search fills."""

    cells: NDArray[np.int32]
    distances: NDArray[np.int32]
    frontier_sizes: NDArray[np.int32]


@kernel
def read_rows(data: Bytes, position: int, columns: int, exits: Bytes) -> tuple[int, int]:
    end, rows = len(data), len(exits) // columns
    for row in range(rows):
        at = position
        while at < end and (data[at] == SPACE or TAB <= data[at] <= RETURN):
            at += 1
        for cell in range(row * columns, (row + 1) * columns):
            if at + 6 > end:
                return position, row
            value = stray = 0
            for digit in range(6):
                bit = data[unsigned(at + digit)] ^ ZERO
                value, stray = 2 * value + bit, stray | bit
            exits[unsigned(cell)] = value
            at += 6
            if stray > 1 or (at < end and data[unsigned(at)] > SPACE):
                return position, row
            while at < end and (data[unsigned(at)] == SPACE or data[unsigned(at)] == TAB):
                at += 1
        if at < end and data[at] != NEWLINE and data[at] != RETURN:
            return position, row
        position = at
    return position, rows


@inlined
def _unmatched(exits: Bytes, cell: int, way: int, offset: int, inside: bool) -> int:
    other = exits[unsigned(cell + offset)] if inside else 0
    return int(exits[unsigned(cell)] >> (5 - way) & ~(other >> (5 - OPPOSITE[way])) & 1)


@kernel
def first_fault(exits: Bytes, levels: int, rows: int, columns: int) -> int:
    cell = 0
    for level in range(levels):
        for row in range(rows):
            for column in range(columns):
                fault = _unmatched(exits, cell, NORTH, -columns, row > 0)
                fault |= _unmatched(exits, cell, EAST, 1, column < columns - 1)
                fault |= _unmatched(exits, cell, SOUTH, columns, row < rows - 1)
                fault |= _unmatched(exits, cell, WEST, -1, column > 0)
                fault |= _unmatched(exits, cell, UP, rows * columns, level < levels - 1)
                fault |= _unmatched(exits, cell, DOWN, -rows * columns, level > 0)
                if fault:
                    return cell
                cell += 1
    return -1


@kernel
def breadth_first(
    cells: Bytes,
    offsets: Numbers,
    queue: Numbers,
    state: Numbers,
    goal: int,
    batch: int,
    into: Expansions,
) -> int:
    """Go on with a breadth-first search for up to `batch` expansions, and return their number.

    They are written to `into`, unless that is empty. The search stops early if its ring is full.

    Memory is the bottleneck, so the search keeps to one byte a cell: a cell's exits move into its
    entry in the queue, `cell << 6 | exits`, and the way in takes their place.
    """
    head, tail = state[HEAD], state[TAIL]
    first, last = head, len(queue) - 1
    recording = len(into.cells) > 0
    while head < min(tail, first + batch) and tail - head < last - 6:
        entry = queue[unsigned(head & last)]
        here, exits = entry >> 6, entry & 63
        if recording and head == state[LAYER_END]:
            state[DISTANCE] += 1
            state[LAYER_END] = tail
        head += 1
        while exits and here != goal:
            way = FIRST_WAY[unsigned(exits)]
            exits ^= BITS[unsigned(way)]
            cell = here + offsets[unsigned(way)]
            onward = cells[unsigned(cell)]
            if onward < ENTERED:
                cells[unsigned(cell)] = ENTERED + way
                way_back = BITS[unsigned(OPPOSITE[unsigned(way)])]
                queue[unsigned(tail & last)] = cell << 6 | onward ^ way_back
                tail += 1
        if recording:
            _write(into, head - first - 1, here, state[DISTANCE], tail - head)
        if here == goal:
            state[FOUND] = 1
            break
    state[HEAD], state[TAIL], state[WAITING] = head, tail, tail - head
    return int(head - first)


@inlined
def _write(into: Expansions, step: int, cell: int, distance: int, waiting: int) -> None:
    into.cells[step] = cell
    into.distances[step] = distance
    into.frontier_sizes[step] = waiting


@kernel
def trace_back(cells: Bytes, offsets: Numbers, start: int, goal: int, letters: Bytes) -> int:
    """Fill the end of `letters` with the moves to the goal, and return where they begin."""
    first = len(letters)
    while goal != start:
        way = unsigned(cells[unsigned(goal)] - ENTERED)
        first -= 1
        letters[unsigned(first)] = LETTERS[way]
        goal -= offsets[way]
    return first


@kernel
def follow(exits: Bytes, offsets: Numbers, cell: int, ways: Bytes) -> tuple[int, int]:
    for made in range(len(ways)):
        if not exits[cell] & BITS[ways[made]]:
            return cell, made
        cell += offsets[ways[made]]
    return cell, len(ways)


@inlined
def _nearer(cell: int, goal: int, way: int, offsets: Numbers) -> bool:
    """Whether a move that way shortens the Manhattan distance to the goal."""
    if way in (UP, DOWN):
        gap = goal // offsets[UP] - cell // offsets[UP]
    elif way in (NORTH, SOUTH):
        gap = goal % offsets[UP] // offsets[SOUTH] - cell % offsets[UP] // offsets[SOUTH]
    else:
        gap = goal % offsets[SOUTH] - cell % offsets[SOUTH]
    return bool(gap * offsets[way] > 0)


@kernel
def newest_first(
    cells: Bytes,
    offsets: Numbers,
    ring: Numbers,
    state: Numbers,
    goal: int,
    informed: bool,
    into: Expansions,
) -> int:
    """Go on with A* if `informed`, or else with a depth-first search. Returns the expansions made.

    It stops when `into` or its ring is full. The ring holds two stacks, which grow both ways from
    place 0. Depth-first search needs only one. In A*, a move toward the goal leaves f as it is, and
    so goes on the stack in use. Any other adds 2, and goes on the stack that is used next.

    An entry is `distance << 32 | cell << 3 | way`. A cell counts as entered when it is visited.
    """
    head, tail, waiting = state[HEAD], state[TAIL], state[WAITING]
    at_head = state[AT_HEAD] == 1
    last = len(ring) - 1
    steps = 0
    while waiting and steps < len(into.cells) and tail - head < last - 6:
        if (head if at_head else tail) == 0:
            at_head = not at_head
        if at_head:
            entry = ring[unsigned(head & last)]
            head += 1
        else:
            tail -= 1
            entry = ring[unsigned(tail & last)]
        cell, distance = (entry & 0xFFFFFFFF) >> 3, entry >> 32
        if cells[unsigned(cell)] & ENTERED:
            continue
        exits = cells[unsigned(cell)] & 63 if cell != goal else 0
        cells[unsigned(cell)] = ENTERED + (entry & 7)
        waiting -= 1
        while exits:
            way = FIRST_WAY[unsigned(exits)]
            exits ^= BITS[unsigned(way)]
            other = cell + offsets[unsigned(way)]
            if not cells[unsigned(other)] & ENTERED:
                waiting += cells[unsigned(other)] < MET
                cells[unsigned(other)] |= MET
                entry = (distance + 1) << 32 | other << 3 | way
                same_stack = not informed or _nearer(cell, goal, way, offsets)
                if same_stack == at_head:
                    head -= 1
                    ring[unsigned(head & last)] = entry
                else:
                    ring[unsigned(tail & last)] = entry
                    tail += 1
        _write(into, steps, cell, distance, waiting)
        steps += 1
        if cell == goal:
            state[FOUND] = 1
            break
    state[HEAD], state[TAIL], state[WAITING], state[AT_HEAD] = head, tail, waiting, at_head
    return steps


@kernel
def carve(
    exits: Bytes, back: Bytes, size: Numbers, offsets: Numbers, state: Numbers, batch: int
) -> None:
    """Go on with the recursive backtracker: a random depth-first walk."""
    cell, random, carved = state[CELL], unsigned(state[RANDOM_STATE]), state[CARVED]
    top, rows, columns = size[0] - 1, size[1], size[2]
    stop = min(len(exits), carved + batch)
    while carved < stop:
        level, row, column = cell // offsets[UP], cell // columns % rows, cell % columns
        inside = row > 0, column < columns - 1, row < rows - 1, column > 0, level < top, level > 0
        chosen, weights = -1, 0
        for way in range(6):
            if inside[way] and not exits[cell + offsets[way]]:
                weight = 1 if way in (UP, DOWN) else 2  # so levels have corridors, not just holes
                weights += weight
                # Reservoir sampling, with Knuth's linear congruential generator.
                random = random * unsigned(6364136223846793005) + unsigned(1442695040888963407)
                if np.int64(random >> unsigned(33)) % weights < weight:
                    chosen = way
        if chosen < 0:
            cell += offsets[back[cell]]
        else:
            exits[cell] |= BITS[chosen]
            cell += offsets[chosen]
            exits[cell], back[cell] = BITS[OPPOSITE[chosen]], OPPOSITE[chosen]
            carved += 1
    state[CELL], state[RANDOM_STATE], state[CARVED] = cell, np.int64(random), carved
