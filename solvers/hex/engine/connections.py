"""Virtual connections, by Anshelevich's H-search: proofs that two things will be joined.

point:   an empty cell, or one of the player's chains; his two edges are chains too.
carrier: the empty cells that a connection needs, as 128 bits.
full:    a connection that holds even if the opponent moves first.
semi:    one that holds if its owner moves first.
AND:     two fulls in a row, with separate carriers, make a full if they meet at a chain, and a semi
         if they meet at an empty cell.
OR:      semis make a full if no cell is in all their carriers.

Only connections that start at a chain are derived. Between two empty cells, only neighbours and
bridges are known. That finds the usual edge templates at a small part of the cost.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64 as unsigned

from solvers.hex.engine import inferior
from solvers.hex.engine.grid import BLACK, EMPTY, Grid, Numbers, Stones
from solvers.hex.engine.machine import count_bits
from solvers.kernels import inlined, kernel

UNKNOWN, WIN, LOSS = 0, 1, -1
MOST_EMPTY = 128
_MOST_CHAINS = 64
_POINTS = MOST_EMPTY + _MOST_CHAINS  # an empty cell's point is its bit; the chains follow
_NEAR_EDGE, _FAR_EDGE = MOST_EMPTY, MOST_EMPTY + 1
_FULLS, _SEMIS = 5, 10  # that are kept for a pair of points
_QUEUE = 1 << 13
_NONE = -1


class Connections(NamedTuple):
    stones: Stones  # the position, filled in
    point: Numbers  # of each spot
    spot: Numbers  # of each empty cell's point
    stack: Numbers
    counts: Numbers  # [pair]: of fulls, and of semis
    fulls: Numbers  # [pair, index]: the two words of a carrier
    semis: Numbers
    queue: Numbers  # fulls that wait for the AND rule: two points and a carrier
    tally: Numbers  # the queue's length, and the number of chains
    allowed: Stones  # the answer: by spot, whether a move there is worth trying


def new_connections(grid: Grid) -> Connections:
    spots, pairs = len(grid.blank), _MOST_CHAINS * _POINTS
    shapes = (
        spots,
        MOST_EMPTY,
        spots,
        (pairs, 2),
        (pairs, _FULLS, 2),
        (pairs, _SEMIS, 2),
        (_QUEUE, 4),
        2,
    )
    point, spot, stack, counts, fulls, semis, queue, tally = (np.zeros(s, np.int64) for s in shapes)
    return Connections(
        grid.blank.copy(), point, spot, stack, counts, fulls, semis, queue, tally, grid.blank.copy()
    )


@inlined
def _pair(one: int, other: int) -> int:
    """At least one is a chain."""
    return unsigned((max(one, other) - MOST_EMPTY) * _POINTS + min(one, other))  # type: ignore[return-value]


@inlined
def _bit(point: int) -> tuple[int, int]:
    """As a carrier; a chain has no bit."""
    return (point < 64) << (point & 63), (64 <= point < MOST_EMPTY) << (point & 63)


@inlined
def _covered(carriers: Numbers, pair: int, count: int, low: int, high: int) -> bool:
    """Whether a known carrier lies within this one, which then adds nothing."""
    found = False
    for index in range(count):
        found |= (carriers[pair, index, 0] & ~low) | (carriers[pair, index, 1] & ~high) == 0
    return found


@inlined
def _keep(carriers: Numbers, pair: int, count: int, low: int, high: int) -> int:
    """Add a carrier in place of any that hold it, or the largest. Returns the count, or NONE."""
    kept, largest, most = 0, _NONE, count_bits(low) + count_bits(high)
    for index in range(count):
        old_low, old_high = carriers[pair, index, 0], carriers[pair, index, 1]
        if (low & ~old_low) | (high & ~old_high):
            carriers[pair, kept, 0], carriers[pair, kept, 1] = old_low, old_high
            size = count_bits(old_low) + count_bits(old_high)
            if size > most:
                largest, most = kept, size
            kept += 1
    place = kept if kept < carriers.shape[1] else largest
    if place == _NONE:
        return _NONE
    carriers[pair, place, 0], carriers[pair, place, 1] = low, high
    return max(kept, place + 1)


@kernel
def _add_full(
    counts: Numbers,
    fulls: Numbers,
    queue: Numbers,
    tally: Numbers,
    one: int,
    other: int,
    low: int,
    high: int,
) -> None:
    pair = _pair(one, other)
    if not _covered(fulls, pair, counts[pair, 0], low, high):
        count, end = _keep(fulls, pair, counts[pair, 0], low, high), tally[0]
        if count != _NONE:
            counts[pair, 0] = count
            if end < len(queue):
                queue[end, 0], queue[end, 1], queue[end, 2], queue[end, 3] = one, other, low, high
                tally[0] = end + 1


@inlined
def _add_semi(work: Connections, one: int, other: int, low: int, high: int) -> None:
    pair, semis = _pair(one, other), work.semis
    count = work.counts[pair, 1]
    if _covered(work.fulls, pair, work.counts[pair, 0], low, high) or _covered(
        semis, pair, count, low, high
    ):
        return
    shared_low, shared_high = low, high
    for index in range(count):
        shared_low = shared_low & semis[pair, index, 0]
        shared_high = shared_high & semis[pair, index, 1]
    if not shared_low | shared_high:
        for first in range(count):
            union_low, union_high = _or_rule(semis, pair, count, first, low, high)
            if union_low | union_high:
                _add_full(
                    work.counts,
                    work.fulls,
                    work.queue,
                    work.tally,
                    one,
                    other,
                    union_low,
                    union_high,
                )
    count = _keep(semis, pair, count, low, high)
    if count != _NONE:
        work.counts[pair, 1] = count


@kernel
def _or_rule(
    semis: Numbers, pair: int, count: int, index: int, low: int, high: int
) -> tuple[int, int]:
    """From the new semi and the one at `index`, greedily add those that leave the least shared."""
    shared_low, shared_high = low, high
    while True:
        if not (shared_low & ~semis[pair, index, 0]) | (shared_high & ~semis[pair, index, 1]):
            return 0, 0
        shared_low = shared_low & semis[pair, index, 0]
        shared_high = shared_high & semis[pair, index, 1]
        low, high = low | semis[pair, index, 0], high | semis[pair, index, 1]
        if not shared_low | shared_high:
            return low, high
        least = 1 << 30
        for other in range(count):
            other_low, other_high = semis[pair, other, 0], semis[pair, other, 1]
            left = count_bits(shared_low & other_low) + count_bits(shared_high & other_high)
            added = count_bits(other_low & ~low) + count_bits(other_high & ~high)
            least = min(least, left << 16 | added << 8 | other)
        index = least & 255


@inlined
def _and_rule(
    work: Connections,
    start: int,
    middle: int,
    end: int,
    first: tuple[int, int],
    second: tuple[int, int],
) -> None:
    """`start` is a chain. The carriers join it to `middle`, and that to `end`."""
    end_low, end_high = _bit(end)
    if (first[0] & (second[0] | end_low)) | (first[1] & (second[1] | end_high)):
        return
    key_low, key_high = _bit(middle)
    low, high = first[0] | second[0] | key_low, first[1] | second[1] | key_high
    if middle < MOST_EMPTY:
        _add_semi(work, start, end, low, high)
    else:
        _add_full(work.counts, work.fulls, work.queue, work.tally, start, end, low, high)


@kernel
def _extend(
    grid: Grid, work: Connections, empties: int, start: int, middle: int, carrier: tuple[int, int]
) -> None:
    """Apply the AND rule to a new full from the chain `start`, and all that go on from its end."""
    chains = MOST_EMPTY + work.tally[1]
    for step in range(12 if middle < MOST_EMPTY else 0):  # a neighbour, or the far end of a bridge
        turn, spot = step >> 1, work.spot[middle]
        left, right = work.point[spot + grid.ring[turn]], work.point[spot + grid.ring[turn + 1]]
        end, second = left, (0, 0)
        if step & 1:
            open_bridge = 0 <= left < MOST_EMPTY and 0 <= right < MOST_EMPTY
            end = work.point[spot + grid.ring[turn] + grid.ring[turn + 1]] if open_bridge else _NONE
            second = _bit(left)[0] | _bit(right)[0], _bit(left)[1] | _bit(right)[1]
        if 0 <= end < MOST_EMPTY:
            _and_rule(work, start, middle, end, carrier, second)
    if middle in (_NEAR_EDGE, _FAR_EDGE):
        return
    for end in range(MOST_EMPTY if middle < MOST_EMPTY else 0, chains):
        if end not in (start, middle) and not empties <= end < MOST_EMPTY:
            pair = _pair(middle, end)
            for index in range(work.counts[pair, 0]):
                second = work.fulls[pair, index, 0], work.fulls[pair, index, 1]
                _and_rule(work, start, middle, end, carrier, second)


@kernel
def _number_chains(grid: Grid, work: Connections, colour: int) -> int:
    """Give the colour's stones their points. Returns how many chains, or 0 if the edges are one."""
    stones, point, spots, chains = work.stones, work.point, len(work.stones), 0
    for spot in range(spots):
        if stones[spot] != EMPTY:
            point[spot] = _NONE
    near = 1 if colour == BLACK else grid.stride
    for index in range(-2, len(grid.cells)):
        first = near if index == -2 else spots - 1 - near if index == -1 else grid.cells[index]
        if index == -1 and point[first] != _NONE:
            return 0
        if stones[first] == colour and point[first] == _NONE and chains < _MOST_CHAINS:
            work.stack[0], point[first], count = first, MOST_EMPTY + chains, 1
            while count:
                count -= 1
                spot = work.stack[count]
                for offset in grid.ring[:6]:
                    other = spot + offset
                    # The two side borders are neighbours in the array, but not on the board.
                    beside = (
                        0 <= other < spots and abs(other % grid.stride - spot % grid.stride) < 2
                    )
                    if beside and stones[other] == colour and point[other] == _NONE:
                        work.stack[count], point[other], count = other, point[first], count + 1
            chains += 1
    return chains


@kernel
def _connect(grid: Grid, work: Connections, colour: int, empties: int, mover: bool) -> bool:
    """Whether the colour's edges have a full connection, or for the mover, a semi."""
    chains, goal = _number_chains(grid, work, colour), _pair(_NEAR_EDGE, _FAR_EDGE)
    if not chains:
        return True
    work.tally[0], work.tally[1] = 0, chains
    for pair in range(chains * _POINTS):
        work.counts[pair, 0] = work.counts[pair, 1] = 0
    for cell in range(empties):
        for offset in grid.ring[:6]:
            chain = work.point[work.spot[cell] + offset]
            if chain >= MOST_EMPTY:
                _add_full(work.counts, work.fulls, work.queue, work.tally, chain, cell, 0, 0)
    head = 0
    while head < work.tally[0] and not (work.counts[goal, 0] or (mover and work.counts[goal, 1])):
        one = work.queue[head, 0]
        other = work.queue[head, 1]
        low = work.queue[head, 2]
        high = work.queue[head, 3]
        pair, head, current = _pair(one, other), head + 1, False
        for index in range(work.counts[pair, 0]):
            current |= work.fulls[pair, index, 0] == low and work.fulls[pair, index, 1] == high
        if current:
            _extend(grid, work, empties, one, other, (low, high))
            if other >= MOST_EMPTY:
                _extend(grid, work, empties, other, one, (low, high))
            elif one > _FAR_EDGE:  # and other chains can come through this one to the cell
                _come_through(work, one, other, (low, high))
    return bool(work.counts[goal, 0] or (mover and work.counts[goal, 1]))


@kernel
def _come_through(work: Connections, middle: int, end: int, second: tuple[int, int]) -> None:
    for start in range(MOST_EMPTY, MOST_EMPTY + work.tally[1]):
        pair = _pair(start, middle)
        for index in range(work.counts[pair, 0] if start != middle else 0):
            first = work.fulls[pair, index, 0], work.fulls[pair, index, 1]
            _and_rule(work, start, middle, end, first, second)


@kernel
def examine(grid: Grid, stones: Stones, colour: int, work: Connections) -> int:
    """`WIN` or `LOSS` for the colour to move if that can be proved. If not, `work.allowed` is set.

    A move that leaves one of the opponent's winning semis alone loses, so only cells in all their
    carriers are allowed: the must-play region.
    """
    for spot in range(len(stones)):
        work.stones[spot], work.allowed[spot] = stones[spot], False
    inferior.fill_in(grid, work.stones)
    empties = sound = 0
    for spot in grid.cells[: grid.size**2]:
        if work.stones[spot] == EMPTY:
            work.allowed[spot] = not inferior.is_vulnerable(grid, work.stones, spot, colour)
            work.point[spot], work.spot[empties % MOST_EMPTY] = empties, spot
            empties, sound = empties + 1, sound + work.allowed[spot]
    for spot in grid.cells[: 0 if sound else len(grid.cells)]:
        work.allowed[spot] = work.stones[spot] == EMPTY
    if empties > MOST_EMPTY:  # too many for a carrier, but filling in may have settled it
        lost = not _number_chains(grid, work, 3 - colour)
        won = not _number_chains(grid, work, colour)
        return LOSS if lost else WIN if won else UNKNOWN
    if _connect(grid, work, 3 - colour, empties, False):
        return LOSS
    goal, left = _pair(_NEAR_EDGE, _FAR_EDGE), 0
    for cell in range(empties):
        low, high = _bit(cell)
        for index in range(work.counts[goal, 1]):
            if not (work.semis[goal, index, 0] & low) | (work.semis[goal, index, 1] & high):
                work.allowed[work.spot[cell]] = False
        left += work.allowed[work.spot[cell]]
    if _connect(grid, work, colour, empties, True):
        return WIN
    return UNKNOWN if left else LOSS
