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

A thorough search, which the solver uses, takes longer to find more. It joins a semi and a full that
meet at a chain, and lets carriers overlap in cells that the stone at their end would capture.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64 as unsigned

from solvers.hex.engine import corridor, inferior
from solvers.hex.engine.grid import BLACK, EMPTY, Grid, Numbers, Stones
from solvers.hex.engine.intrinsics import count_bits
from solvers.kernels import inlined, kernel, subroutine

UNKNOWN, WIN, LOSS = 0, 1, -1
MAX_EMPTY = 128
_MAX_CHAINS = 64
_POINTS = MAX_EMPTY + _MAX_CHAINS  # an empty cell's point is its bit; the chains follow
_PAIRS = _MAX_CHAINS * _POINTS
_NEAR_EDGE, _FAR_EDGE = EDGE_POINTS = MAX_EMPTY, MAX_EMPTY + 1
# The fulls and the semis that are kept for a pair of points, and the length of the queue.
_DEFAULT_ROOM, _THOROUGH_ROOM = (5, 10, 1 << 13), (25, 100, 1 << 15)
_NONE = -1
_LOW, _HIGH, _ONE, _OTHER = range(4)  # the words of a carrier, and in the queue its two points
_QUEUED, _CHAINS, _THOROUGH = range(3)  # the places in `tally`

Carrier = tuple[int, int]


class Known(NamedTuple):
    """The connections of one kind between each pair of points."""

    counts: Numbers  # [pair]
    carriers: Numbers  # [pair, index, word]


class Connections(NamedTuple):
    filled: Stones  # the position, filled in
    stones: Stones  # the same, or on a large board one colour's corridor
    costs: Numbers
    point: Numbers  # of each spot
    spot: Numbers  # of each empty cell's point
    stack: Numbers
    fulls: Known
    semis: Known
    queue: Numbers  # fulls that wait for the AND rule
    tally: Numbers
    gains: Numbers  # [point, word]: the cells that a stone there would capture
    # The answers, by spot:
    allowed: Stones  # whether a move there is worth trying
    must_play: Stones  # whether it stops all the opponent's threats
    carrier: Stones  # whether the verdict needs it, or with no verdict, those threats
    killers: Numbers
    captured: Stones


def new_connections(grid: Grid, thorough: bool = False) -> Connections:
    def zeros(*shape: int) -> Numbers:
        return np.zeros(shape, np.int64)

    fulls, semis, queue = _THOROUGH_ROOM if thorough else _DEFAULT_ROOM
    return Connections(
        filled=grid.blank.copy(),
        stones=grid.blank.copy(),
        costs=zeros(2, len(grid.blank)),
        point=zeros(len(grid.blank)),
        spot=zeros(MAX_EMPTY),
        stack=zeros(len(grid.blank)),
        fulls=Known(zeros(_PAIRS), zeros(_PAIRS, fulls, 2)),
        semis=Known(zeros(_PAIRS), zeros(_PAIRS, semis, 2)),
        queue=zeros(queue, 4),
        tally=np.array([0, 0, thorough], np.int64),
        gains=zeros(_POINTS, 2),
        allowed=grid.blank.copy(),
        must_play=grid.blank.copy(),
        carrier=grid.blank.copy(),
        killers=zeros(len(grid.blank)),
        captured=grid.blank.copy(),
    )


@inlined
def _pair(one: int, other: int) -> int:
    """At least one is a chain."""
    return unsigned((max(one, other) - MAX_EMPTY) * _POINTS + min(one, other))  # type: ignore[return-value]


@inlined
def _bit(point: int) -> Carrier:
    """As a carrier; a chain has no bit."""
    return (point < 64) << (point & 63), (64 <= point < MAX_EMPTY) << (point & 63)


@inlined
def _carrier(known: Known, pair: int, index: int) -> Carrier:
    return known.carriers[pair, index, _LOW], known.carriers[pair, index, _HIGH]


@inlined
def _covered(known: Known, pair: int, low: int, high: int) -> bool:
    """Whether a known carrier lies within this one, which then adds nothing."""
    found = False
    for index in range(known.counts[pair]):
        old_low, old_high = _carrier(known, pair, index)
        found |= (old_low & ~low) | (old_high & ~high) == 0
    return found


@inlined
def _keep(known: Known, pair: int, low: int, high: int) -> bool:
    """Add a carrier in place of any that hold it, or of the largest. False if it is the largest."""
    carriers, kept = known.carriers, 0
    largest, most = _NONE, count_bits(low) + count_bits(high)
    for index in range(known.counts[pair]):
        old_low, old_high = _carrier(known, pair, index)
        if (low & ~old_low) | (high & ~old_high):
            carriers[pair, kept, _LOW], carriers[pair, kept, _HIGH] = old_low, old_high
            size = count_bits(old_low) + count_bits(old_high)
            if size > most:
                largest, most = kept, size
            kept += 1
    place = kept if kept < carriers.shape[1] else largest
    if place != _NONE:
        carriers[pair, place, _LOW], carriers[pair, place, _HIGH] = low, high
        known.counts[pair] = max(kept, place + 1)
    return place != _NONE


@subroutine
def _add_full(
    fulls: Known, queue: Numbers, tally: Numbers, one: int, other: int, low: int, high: int
) -> None:
    pair, end = _pair(one, other), tally[_QUEUED]
    if not _covered(fulls, pair, low, high) and _keep(fulls, pair, low, high) and end < len(queue):
        queue[end, _ONE], queue[end, _OTHER] = one, other
        queue[end, _LOW], queue[end, _HIGH] = low, high
        tally[_QUEUED] = end + 1


@inlined
def _add_semi(work: Connections, one: int, other: int, low: int, high: int) -> None:
    pair, semis = _pair(one, other), work.semis
    if _covered(work.fulls, pair, low, high) or _covered(semis, pair, low, high):
        return
    gain = work.gains[other, _LOW], work.gains[other, _HIGH]
    shared_low, shared_high = low & ~gain[_LOW], high & ~gain[_HIGH]
    for index in range(semis.counts[pair]):
        old_low, old_high = _carrier(semis, pair, index)
        shared_low, shared_high = shared_low & old_low, shared_high & old_high
    if not shared_low | shared_high:
        for first in range(semis.counts[pair]):
            union_low, union_high = _or_rule(semis, pair, first, low, high, gain)
            if union_low | union_high:
                _add_full(work.fulls, work.queue, work.tally, one, other, union_low, union_high)
    _keep(semis, pair, low, high)


@subroutine
def _or_rule(semis: Known, pair: int, index: int, low: int, high: int, gain: Carrier) -> Carrier:
    """From the new semi and the one at `index`, greedily add those that leave the least shared."""
    shared_low, shared_high = low, high
    while True:
        next_low, next_high = _carrier(semis, pair, index)
        if not (shared_low & ~next_low) | (shared_high & ~next_high):
            return 0, 0
        shared_low, shared_high = shared_low & next_low, shared_high & next_high
        low, high = low | next_low, high | next_high
        if not shared_low | shared_high:
            return low, high
        if not (shared_low & ~gain[_LOW]) | (shared_high & ~gain[_HIGH]):
            return low | gain[_LOW], high | gain[_HIGH]
        least = 1 << 30  # a byte each for the cells left shared, the cells added, and the index
        for other in range(semis.counts[pair]):
            other_low, other_high = _carrier(semis, pair, other)
            left = count_bits(shared_low & other_low) + count_bits(shared_high & other_high)
            added = count_bits(other_low & ~low) + count_bits(other_high & ~high)
            least = min(least, left << 16 | added << 8 | other)
        index = least & 255


@inlined
def _and_rule(
    work: Connections, start: int, middle: int, end: int, first: Carrier, second: Carrier
) -> None:
    """`start` is a chain. The carriers join it to `middle`, and that to `end`."""
    end_low, end_high = _bit(end)
    key_low, key_high = _bit(middle)
    low, high = first[_LOW] | second[_LOW] | key_low, first[_HIGH] | second[_HIGH] | key_high
    both_low, both_high = first[_LOW] & second[_LOW], first[_HIGH] & second[_HIGH]
    if both_low | both_high:
        stone = middle if middle < MAX_EMPTY else end
        gain_low, gain_high = work.gains[stone, _LOW], work.gains[stone, _HIGH]
        if (both_low & ~gain_low) | (both_high & ~gain_high):
            return
        low, high = low | gain_low, high | gain_high
    if (low & end_low) | (high & end_high):
        return
    if middle < MAX_EMPTY:
        _add_semi(work, start, end, low, high)
    else:
        _add_full(work.fulls, work.queue, work.tally, start, end, low, high)


@subroutine
def _extend(
    grid: Grid, work: Connections, empties: int, start: int, middle: int, carrier: Carrier
) -> None:
    """Apply the AND rule to a new full from the chain `start`, and all that go on from its end."""
    chains = MAX_EMPTY + work.tally[_CHAINS]
    for step in range(12 if middle < MAX_EMPTY else 0):  # a neighbour, or the far end of a bridge
        turn, spot = step >> 1, work.spot[middle]
        left, right = work.point[spot + grid.ring[turn]], work.point[spot + grid.ring[turn + 1]]
        end, second = left, (0, 0)
        if step & 1:
            open_bridge = 0 <= left < MAX_EMPTY and 0 <= right < MAX_EMPTY
            end = work.point[spot + grid.ring[turn] + grid.ring[turn + 1]] if open_bridge else _NONE
            second = _bit(left)[_LOW] | _bit(right)[_LOW], _bit(left)[_HIGH] | _bit(right)[_HIGH]
        if 0 <= end < MAX_EMPTY:
            _and_rule(work, start, middle, end, carrier, second)
    if middle in (_NEAR_EDGE, _FAR_EDGE):
        return
    for end in range(MAX_EMPTY if middle < MAX_EMPTY else 0, chains):
        if end not in (start, middle) and not empties <= end < MAX_EMPTY:
            pair = _pair(middle, end)
            for index in range(work.fulls.counts[pair]):
                _and_rule(work, start, middle, end, carrier, _carrier(work.fulls, pair, index))


@subroutine
def _number_chains(grid: Grid, work: Connections, colour: int) -> int:
    """Give the colour's stones their points. Returns how many chains, or 0 if the edges are one."""
    stones, point = work.stones, work.point
    spots, chains = len(work.stones), 0
    for spot in range(spots):
        if stones[spot] != EMPTY:
            point[spot] = _NONE
    near = 1 if colour == BLACK else grid.stride
    for index in range(-2, len(grid.cells)):
        first = near if index == -2 else spots - 1 - near if index == -1 else grid.cells[index]
        if index == -1 and point[first] != _NONE:
            return 0
        if stones[first] == colour and point[first] == _NONE and chains < _MAX_CHAINS:
            work.stack[0], point[first] = first, MAX_EMPTY + chains
            count = 1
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
                        work.stack[count], point[other] = other, point[first]
                        count += 1
            chains += 1
    return chains


@subroutine
def _connect(grid: Grid, work: Connections, colour: int, empties: int, mover: bool) -> bool:
    """Whether the colour's edges have a full connection, or for the mover, a semi."""
    chains = _number_chains(grid, work, colour)
    goal = _pair(_NEAR_EDGE, _FAR_EDGE)
    work.tally[_QUEUED], work.tally[_CHAINS] = 0, chains
    if not chains:
        return True
    fulls, semis = work.fulls, work.semis
    for pair in range(chains * _POINTS):
        fulls.counts[pair] = semis.counts[pair] = 0
    for cell in range(empties):
        if work.tally[_THOROUGH]:
            _note_gains(grid, work, cell, colour)
        for offset in grid.ring[:6]:
            chain = work.point[work.spot[cell] + offset]
            if chain >= MAX_EMPTY:
                _add_full(fulls, work.queue, work.tally, chain, cell, 0, 0)
    head = 0
    while head < work.tally[_QUEUED] and not (fulls.counts[goal] or (mover and semis.counts[goal])):
        one, other = work.queue[head, _ONE], work.queue[head, _OTHER]
        carrier = work.queue[head, _LOW], work.queue[head, _HIGH]
        head += 1
        pair = _pair(one, other)
        current = False
        for index in range(fulls.counts[pair]):
            current |= _carrier(fulls, pair, index) == carrier
        if current:
            _extend(grid, work, empties, one, other, carrier)
            if other >= MAX_EMPTY:
                _extend(grid, work, empties, other, one, carrier)
            elif one > _FAR_EDGE:  # and other chains can come through this one to the cell
                _come_through(work, one, other, carrier)
        if head == work.tally[_QUEUED] and work.tally[_THOROUGH]:
            _extend_semis(work, empties)
    return bool(fulls.counts[goal] or (mover and semis.counts[goal]))


@subroutine
def _come_through(work: Connections, middle: int, end: int, second: Carrier) -> None:
    for start in range(MAX_EMPTY, MAX_EMPTY + work.tally[_CHAINS]):
        pair = _pair(start, middle)
        for index in range(work.fulls.counts[pair] if start != middle else 0):
            _and_rule(work, start, middle, end, _carrier(work.fulls, pair, index), second)


@subroutine
def _note_gains(grid: Grid, work: Connections, cell: int, colour: int) -> None:
    low, high = 0, 0
    for index in range(inferior.captures(grid, work.stones, work.spot[cell], colour, work.stack)):
        gained = work.point[work.stack[index]]
        low, high = low | _bit(gained)[_LOW], high | _bit(gained)[_HIGH]
    work.gains[cell, _LOW], work.gains[cell, _HIGH] = low, high


@subroutine
def _extend_semis(work: Connections, empties: int) -> None:
    """A semi to a chain, and a full from there to a cell, make a semi to the cell."""
    chains = MAX_EMPTY + work.tally[_CHAINS]
    for middle in range(_FAR_EDGE + 1, chains):
        for start in range(MAX_EMPTY, chains):
            for index in range(work.semis.counts[_pair(start, middle)] if start != middle else 0):
                low, high = _carrier(work.semis, _pair(start, middle), index)
                for end in range(empties):
                    pair = _pair(middle, end)
                    for other in range(0 if _holds(low, high, end) else work.fulls.counts[pair]):
                        full_low, full_high = _carrier(work.fulls, pair, other)
                        if not (low & full_low) | (high & full_high):
                            _add_semi(work, start, end, low | full_low, high | full_high)


@kernel
def examine(grid: Grid, stones: Stones, colour: int, work: Connections) -> int:
    """`WIN` or `LOSS` for the colour to move if that can be proved. If not, `work.allowed` is set.

    A move that leaves one of the opponent's winning semis alone loses, so only cells in all their
    carriers are allowed: the must-play region.
    """
    filled, sound = work.filled, 0
    for spot in range(len(stones)):
        filled[spot] = stones[spot]
        work.allowed[spot] = work.must_play[spot] = work.carrier[spot] = False
    inferior.fill_in(grid, filled, work.captured)
    for spot in grid.cells:
        if filled[spot] == EMPTY:
            work.killers[spot] = inferior.killer(grid, filled, spot, colour)
            work.allowed[spot], work.must_play[spot] = not work.killers[spot], True
            sound = sound + work.allowed[spot]
    for spot in grid.cells[: 0 if sound else len(grid.cells)]:
        work.allowed[spot] = filled[spot] == EMPTY
    empties = _lay_out(grid, work, filled, 3 - colour)
    if _connect(grid, work, 3 - colour, empties, False):
        _note_smallest(work, work.fulls, empties)
        return LOSS
    left = _meet_threats(grid, work)
    empties = _lay_out(grid, work, filled, colour)
    if _connect(grid, work, colour, empties, True):
        if work.fulls.counts[_pair(_NEAR_EDGE, _FAR_EDGE)]:
            _note_smallest(work, work.fulls, empties)
        else:
            _note_smallest(work, work.semis, empties)
        return WIN
    for spot in grid.cells[: 0 if left else len(grid.cells)]:
        if work.must_play[spot]:
            work.carrier[spot] = work.carrier[work.killers[spot]] = True
    return UNKNOWN if left else LOSS


@subroutine
def _lay_out(grid: Grid, work: Connections, stones: Stones, colour: int) -> int:
    """Set the board for the colour's search, and number its empty cells. Returns how many."""
    vacant = empties = 0
    for spot in range(len(stones)):
        work.stones[spot] = stones[spot]
        vacant += stones[spot] == EMPTY
    if vacant > MAX_EMPTY:
        corridor.narrow(grid, work.stones, colour, MAX_EMPTY, work.costs)
    for spot in grid.cells:
        if work.stones[spot] == EMPTY:
            work.point[spot], work.spot[empties] = empties, spot
            empties += 1
    return empties


@inlined
def _holds(low: int, high: int, cell: int) -> bool:
    return (low & _bit(cell)[_LOW]) | (high & _bit(cell)[_HIGH]) != 0


@subroutine
def _meet_threats(grid: Grid, work: Connections) -> int:
    """Narrow the moves to the cells in all the winning semis. Returns how many are left."""
    goal = _pair(_NEAR_EDGE, _FAR_EDGE)
    shared_low, shared_high, low, high = -1, -1, 0, 0
    for index in range(work.semis.counts[goal]):
        semi_low, semi_high = _carrier(work.semis, goal, index)
        if (shared_low & ~semi_low) | (shared_high & ~semi_high):
            shared_low, shared_high = shared_low & semi_low, shared_high & semi_high
            low, high = low | semi_low, high | semi_high
    left = 0
    for spot in grid.cells:
        if work.stones[spot] == EMPTY:
            work.carrier[spot] = _holds(low, high, work.point[spot])
            work.must_play[spot] = _holds(shared_low, shared_high, work.point[spot])
        elif work.semis.counts[goal]:  # outside the corridor, a move stops no threat
            work.must_play[spot] = False
        work.allowed[spot] &= work.must_play[spot]
        left += work.allowed[spot]
    return left


@subroutine
def _note_smallest(work: Connections, known: Known, empties: int) -> None:
    """The smallest carrier between the edges. It has no cell if they are joined already."""
    goal = _pair(_NEAR_EDGE, _FAR_EDGE)
    low, high, least = 0, 0, MAX_EMPTY + 1
    for index in range(known.counts[goal] if work.tally[_CHAINS] else 0):
        one_low, one_high = _carrier(known, goal, index)
        size = count_bits(one_low) + count_bits(one_high)
        if size < least:
            low, high, least = one_low, one_high, size
    work.carrier[:] = False
    for cell in range(empties):
        work.carrier[work.spot[cell]] = _holds(low, high, cell)


@kernel
def connect(grid: Grid, stones: Stones, colour: int, work: Connections) -> bool:
    """Find the colour's connections with nothing filled in. True if its edges have a full one."""
    return _connect(grid, work, colour, _lay_out(grid, work, stones, colour), False)


def carriers_between(work: Connections, known: Known, one: int, other: int) -> list[list[int]]:
    """The spots of each carrier that the last search found between two chains."""
    pair = (max(one, other) - MAX_EMPTY) * _POINTS + min(one, other)
    return [
        [work.spot.item(bit) for bit in range(MAX_EMPTY) if words[bit // 64] >> bit % 64 & 1]
        for words in known.carriers[pair, : known.counts[pair]].tolist()
    ]
