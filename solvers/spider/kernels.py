"""Kernels that read, check, search and carve mazes of millions of cells.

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

BITS = np.array(maze.BITS)
OPPOSITE = np.array(maze.OPPOSITE)
LETTERS = np.frombuffer(maze.LETTERS.encode(), np.uint8).copy()
# By a cell's exits: the first direction that is open.
FIRST_DIRECTION = np.array([6 - exits.bit_length() for exits in range(64)])
# A cell that a search has entered holds this plus the direction into it, in place of its exits.
ENTERED = 64
MET = 128  # in `newest_first`, added to the exits of a cell that is on the frontier
SPACE, TAB, NEWLINE, RETURN, ZERO = b" \t\n\r0"
# The places in a search's `state`. Its frontier lies in a ring, from HEAD up to TAIL.
HEAD, TAIL, WAITING, FOUND = range(4)
DISTANCE, LAYER_END = range(4, 6)  # breadth first: the current layer's g, and where it ends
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
    """Parse rows of cells from `position` into `exits`, until it is full or a row is bad.

    Returns the position after the last good row, and the number of good rows.
    """
    end = len(data)
    rows = len(exits) // columns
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
                value = 2 * value + bit
                stray |= bit  # This passes 1 if any byte is not a binary digit.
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
def _unmatched(exits: Bytes, cell: int, direction: int, offset: int, inside: bool) -> int:
    """Return 1 if the cell has an exit in this direction that does not open back, or else 0.

    `inside` says whether the box has a cell there at all.
    """
    other = exits[unsigned(cell + offset)] if inside else 0
    return int(exits[unsigned(cell)] >> (5 - direction) & ~(other >> (5 - OPPOSITE[direction])) & 1)


@kernel
def first_bad_exit(exits: Bytes, levels: int, rows: int, columns: int) -> int:
    """Return the first cell with an exit that leaves the box or does not open back, or -1."""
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
    entry in the queue, `cell << 6 | exits`, and the direction into it takes their place.
    """
    head, tail = state[HEAD], state[TAIL]
    first = head
    last = len(queue) - 1  # The ring's size is a power of two, so this is also a mask.
    recording = len(into.cells) > 0
    while head < min(tail, first + batch) and tail - head < last - 6:
        entry = queue[unsigned(head & last)]
        here = entry >> 6
        exits = entry & 63
        if recording and head == state[LAYER_END]:
            state[DISTANCE] += 1
            state[LAYER_END] = tail
        head += 1
        while exits and here != goal:
            direction = FIRST_DIRECTION[unsigned(exits)]
            exits ^= BITS[unsigned(direction)]
            cell = here + offsets[unsigned(direction)]
            onward = cells[unsigned(cell)]
            if onward < ENTERED:
                cells[unsigned(cell)] = ENTERED + direction
                exit_back = BITS[unsigned(OPPOSITE[unsigned(direction)])]
                queue[unsigned(tail & last)] = cell << 6 | onward ^ exit_back
                tail += 1
        if recording:
            _write_expansion(into, head - first - 1, here, state[DISTANCE], tail - head)
        if here == goal:
            state[FOUND] = 1
            break
    state[HEAD], state[TAIL] = head, tail
    state[WAITING] = tail - head
    return int(head - first)


@inlined
def _write_expansion(into: Expansions, step: int, cell: int, distance: int, waiting: int) -> None:
    """Write one expansion into the columns of a trace."""
    into.cells[step] = cell
    into.distances[step] = distance
    into.frontier_sizes[step] = waiting


@kernel
def reconstruct_path(cells: Bytes, offsets: Numbers, start: int, goal: int, letters: Bytes) -> int:
    """Fill the end of `letters` with the moves to the goal, and return where they begin."""
    first = len(letters)
    while goal != start:
        direction = unsigned(cells[unsigned(goal)] - ENTERED)
        first -= 1
        letters[unsigned(first)] = LETTERS[direction]
        goal -= offsets[direction]
    return first


@kernel
def follow_moves(exits: Bytes, offsets: Numbers, cell: int, directions: Bytes) -> tuple[int, int]:
    """Move from a cell in each direction in turn, until a wall is in the way.

    Returns the cell reached, and the number of moves made.
    """
    for made in range(len(directions)):
        if not exits[cell] & BITS[directions[made]]:
            return cell, made
        cell += offsets[directions[made]]
    return cell, len(directions)


@inlined
def _nearer(cell: int, goal: int, direction: int, offsets: Numbers) -> bool:
    """Return whether a move in this direction shortens the Manhattan distance to the goal."""
    if direction in (UP, DOWN):
        gap = goal // offsets[UP] - cell // offsets[UP]
    elif direction in (NORTH, SOUTH):
        gap = goal % offsets[UP] // offsets[SOUTH] - cell % offsets[UP] // offsets[SOUTH]
    else:
        gap = goal % offsets[SOUTH] - cell % offsets[SOUTH]
    return bool(gap * offsets[direction] > 0)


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

    An entry is `distance << 32 | cell << 3 | direction`. A cell is entered when it is visited.
    """
    head, tail = state[HEAD], state[TAIL]
    waiting = state[WAITING]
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
        cell = (entry & 0xFFFFFFFF) >> 3
        distance = entry >> 32
        if cells[unsigned(cell)] & ENTERED:
            continue
        exits = cells[unsigned(cell)] & 63 if cell != goal else 0
        cells[unsigned(cell)] = ENTERED + (entry & 7)
        waiting -= 1
        while exits:
            direction = FIRST_DIRECTION[unsigned(exits)]
            exits ^= BITS[unsigned(direction)]
            other = cell + offsets[unsigned(direction)]
            if not cells[unsigned(other)] & ENTERED:
                waiting += cells[unsigned(other)] < MET
                cells[unsigned(other)] |= MET
                entry = (distance + 1) << 32 | other << 3 | direction
                same_stack = not informed or _nearer(cell, goal, direction, offsets)
                if same_stack == at_head:
                    head -= 1
                    ring[unsigned(head & last)] = entry
                else:
                    ring[unsigned(tail & last)] = entry
                    tail += 1
        _write_expansion(into, steps, cell, distance, waiting)
        steps += 1
        if cell == goal:
            state[FOUND] = 1
            break
    state[HEAD], state[TAIL] = head, tail
    state[WAITING] = waiting
    state[AT_HEAD] = at_head
    return steps


@kernel
def carve(
    exits: Bytes, back: Bytes, size: Numbers, offsets: Numbers, state: Numbers, batch: int
) -> None:
    """Carve up to `batch` more cells of a maze, by a random depth-first walk.

    This is the recursive backtracker. In place of a stack, `back` holds for each cell the direction
    to the cell that it was carved from.
    """
    cell = state[CELL]
    random = unsigned(state[RANDOM_STATE])
    carved = state[CARVED]
    top, rows, columns = size[0] - 1, size[1], size[2]
    stop = min(len(exits), carved + batch)
    while carved < stop:
        level, row, column = cell // offsets[UP], cell // columns % rows, cell % columns
        inside = row > 0, column < columns - 1, row < rows - 1, column > 0, level < top, level > 0
        chosen = -1
        weights = 0
        for direction in range(6):
            if inside[direction] and not exits[cell + offsets[direction]]:
                # Level moves weigh double, so that levels have corridors and not just holes.
                weight = 1 if direction in (UP, DOWN) else 2
                weights += weight
                # Reservoir sampling, with Knuth's linear congruential generator.
                random = random * unsigned(6364136223846793005) + unsigned(1442695040888963407)
                if np.int64(random >> unsigned(33)) % weights < weight:
                    chosen = direction
        if chosen < 0:
            cell += offsets[back[cell]]
        else:
            exits[cell] |= BITS[chosen]
            cell += offsets[chosen]
            exits[cell] = BITS[OPPOSITE[chosen]]
            back[cell] = OPPOSITE[chosen]
            carved += 1
    state[CELL] = cell
    state[RANDOM_STATE] = np.int64(random)
    state[CARVED] = carved
