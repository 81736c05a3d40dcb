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

UNKNOWN, WIN, LOSS = 0, 1, -1  # what is proved for the player to move
MAX_EMPTY = 128  # the empty cells that a carrier has bits for
_MAX_CHAINS = 64
_POINTS = MAX_EMPTY + _MAX_CHAINS  # an empty cell's point is its bit; the chains follow
_PAIRS = _MAX_CHAINS * _POINTS
_NEAR_EDGE, _FAR_EDGE = EDGE_POINTS = MAX_EMPTY, MAX_EMPTY + 1
# How many fulls and how many semis are kept for a pair of points, and the length of the queue.
_DEFAULT_CAPACITIES = 5, 10, 1 << 13
_THOROUGH_CAPACITIES = 25, 100, 1 << 15
_NONE = -1
_LOW, _HIGH, _ONE, _OTHER = range(4)  # the words of a carrier, and in the queue its two points
_QUEUED, _CHAINS, _THOROUGH = range(3)  # the places in `counters`

Carrier = tuple[int, int]  # its low word and its high word


class CarrierTable(NamedTuple):
    """The carriers of one kind of connection, full or semi, between each pair of points."""

    counts: Numbers  # by pair
    carriers: Numbers  # by pair, index and word


class HSearchMemory(NamedTuple):
    """One thread's memory for H-search, and the results of its latest search."""

    filled: Stones  # the position, with its dead and captured cells filled in
    stones: Stones  # the board being searched, which on a large board is one colour's corridor
    costs: Numbers  # scratch memory for finding the corridor
    point: Numbers  # each spot's point
    spot: Numbers  # the spot of each point that is an empty cell
    stack: Numbers
    fulls: CarrierTable
    semis: CarrierTable
    queue: Numbers  # the fulls that wait for the AND rule
    counters: (
        Numbers  # the queue's length, the number of chains, and whether the search is thorough
    )
    gains: Numbers  # by point and word: the cells that a stone there would capture
    # `examine` leaves its results in these, by spot.
    allowed: Stones  # whether a move there is worth trying
    must_play: Stones  # whether a move there is in the carrier of all the opponent's threats
    carrier: Stones  # whether the proof needs the cell, or with no proof, whether those threats do
    killers: Numbers  # the reply that would make a move there dead, or 0
    captured: Stones  # the stone that was filled in there, if the cell is captured


def new_h_search_memory(grid: Grid, thorough: bool = False) -> HSearchMemory:
    def zeros(*shape: int) -> Numbers:
        return np.zeros(shape, np.int64)

    def uncleared(*shape: int) -> Numbers:
        """Return memory that is always written before it is read. Clearing it would be slow."""
        return np.empty(shape, np.int64)

    fulls, semis, queue = _THOROUGH_CAPACITIES if thorough else _DEFAULT_CAPACITIES
    return HSearchMemory(
        filled=grid.blank.copy(),
        stones=grid.blank.copy(),
        costs=zeros(2, len(grid.blank)),
        point=zeros(len(grid.blank)),
        spot=zeros(MAX_EMPTY),
        stack=zeros(len(grid.blank)),
        fulls=CarrierTable(zeros(_PAIRS), uncleared(_PAIRS, fulls, 2)),
        semis=CarrierTable(zeros(_PAIRS), uncleared(_PAIRS, semis, 2)),
        queue=uncleared(queue, 4),
        counters=np.array([0, 0, thorough], np.int64),
        gains=zeros(_POINTS, 2),
        allowed=grid.blank.copy(),
        must_play=grid.blank.copy(),
        carrier=grid.blank.copy(),
        killers=zeros(len(grid.blank)),
        captured=grid.blank.copy(),
    )


@inlined
def _pair(one: int, other: int) -> int:
    """Return the table index of two points. At least one must be a chain.

    Connections between two empty cells are not stored.
    """
    return unsigned((max(one, other) - MAX_EMPTY) * _POINTS + min(one, other))  # type: ignore[return-value]


@inlined
def _carrier_of_point(point: int) -> Carrier:
    """Return the carrier that holds only this point. For a chain, that is the empty carrier."""
    return (point < 64) << (point & 63), (64 <= point < MAX_EMPTY) << (point & 63)


@inlined
def _carrier(table: CarrierTable, pair: int, index: int) -> Carrier:
    """Return one of the carriers that are stored for a pair of points."""
    return table.carriers[pair, index, _LOW], table.carriers[pair, index, _HIGH]


@inlined
def _is_redundant(table: CarrierTable, pair: int, low: int, high: int) -> bool:
    """Return whether a stored carrier of the pair is a subset of this one, making it useless."""
    found = False
    for index in range(table.counts[pair]):
        old_low, old_high = _carrier(table, pair, index)
        found |= (old_low & ~low) | (old_high & ~high) == 0
    return found


@inlined
def _store(table: CarrierTable, pair: int, low: int, high: int) -> bool:
    """Store a carrier for a pair, dropping its supersets, and return whether it was stored.

    If the pair's list is full, the new carrier replaces the largest, unless none is larger than it.
    """
    carriers = table.carriers
    kept = 0
    largest = _NONE
    most = count_bits(low) + count_bits(high)
    for index in range(table.counts[pair]):
        old_low, old_high = _carrier(table, pair, index)
        if (low & ~old_low) | (high & ~old_high):
            carriers[pair, kept, _LOW], carriers[pair, kept, _HIGH] = old_low, old_high
            size = count_bits(old_low) + count_bits(old_high)
            if size > most:
                largest, most = kept, size
            kept += 1
    place = kept if kept < carriers.shape[1] else largest
    if place != _NONE:
        carriers[pair, place, _LOW], carriers[pair, place, _HIGH] = low, high
        table.counts[pair] = max(kept, place + 1)
    return place != _NONE


@subroutine
def _add_full(
    fulls: CarrierTable,
    queue: Numbers,
    counters: Numbers,
    one: int,
    other: int,
    low: int,
    high: int,
) -> None:
    """Store a full connection and queue it for the AND rule, unless it adds nothing new."""
    pair = _pair(one, other)
    end = counters[_QUEUED]
    if (
        not _is_redundant(fulls, pair, low, high)
        and _store(fulls, pair, low, high)
        and end < len(queue)
    ):
        queue[end, _ONE], queue[end, _OTHER] = one, other
        queue[end, _LOW], queue[end, _HIGH] = low, high
        counters[_QUEUED] = end + 1


@inlined
def _add_semi(memory: HSearchMemory, one: int, other: int, low: int, high: int) -> None:
    """Store a semi connection unless it adds nothing new, and add the fulls that OR then gives."""
    pair = _pair(one, other)
    semis = memory.semis
    if _is_redundant(memory.fulls, pair, low, high) or _is_redundant(semis, pair, low, high):
        return
    gain = memory.gains[other, _LOW], memory.gains[other, _HIGH]
    shared_low, shared_high = low & ~gain[_LOW], high & ~gain[_HIGH]
    for index in range(semis.counts[pair]):
        old_low, old_high = _carrier(semis, pair, index)
        shared_low, shared_high = shared_low & old_low, shared_high & old_high
    if not shared_low | shared_high:
        for first in range(semis.counts[pair]):
            union_low, union_high = _or_rule(semis, pair, first, low, high, gain)
            if union_low | union_high:
                _add_full(
                    memory.fulls, memory.queue, memory.counters, one, other, union_low, union_high
                )
    _store(semis, pair, low, high)


@subroutine
def _or_rule(
    semis: CarrierTable, pair: int, index: int, low: int, high: int, gain: Carrier
) -> Carrier:
    """Return the carrier of a full that a new semi makes with stored ones, or (0, 0) for none.

    It starts from the new carrier and the one at `index`, and greedily adds the semi that leaves
    the fewest cells shared by all. Shared cells do no harm if they are in `gain`, the cells that a
    stone at the connection's end would capture.
    """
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
    memory: HSearchMemory, start: int, middle: int, end: int, first: Carrier, second: Carrier
) -> None:
    """Store the connection from the chain `start` to `end` that two fulls make, if they make one.

    `first` is the carrier from `start` to `middle`, and `second` the one from `middle` to `end`.
    """
    end_low, end_high = _carrier_of_point(end)
    key_low, key_high = _carrier_of_point(middle)
    low, high = first[_LOW] | second[_LOW] | key_low, first[_HIGH] | second[_HIGH] | key_high
    both_low, both_high = first[_LOW] & second[_LOW], first[_HIGH] & second[_HIGH]
    if both_low | both_high:
        stone = middle if middle < MAX_EMPTY else end
        gain_low, gain_high = memory.gains[stone, _LOW], memory.gains[stone, _HIGH]
        if (both_low & ~gain_low) | (both_high & ~gain_high):
            return
        low, high = low | gain_low, high | gain_high
    if (low & end_low) | (high & end_high):
        return
    if middle < MAX_EMPTY:
        _add_semi(memory, start, end, low, high)
    else:
        _add_full(memory.fulls, memory.queue, memory.counters, start, end, low, high)


@subroutine
def _extend(
    grid: Grid, memory: HSearchMemory, empties: int, start: int, middle: int, carrier: Carrier
) -> None:
    """Apply the AND rule to a new full from `start` to `middle`, and each full onward from there.

    `start` must be a chain. No connection is extended through an edge.
    """
    if middle in (_NEAR_EDGE, _FAR_EDGE):
        return
    at_cell = middle < MAX_EMPTY
    if at_cell:
        # Between two empty cells the only fulls are neighbours and bridges, which are not stored.
        spot = memory.spot[middle]
        for step in range(12):
            turn = step >> 1
            left = memory.point[spot + grid.ring[turn]]
            right = memory.point[spot + grid.ring[turn + 1]]
            end = left  # on an even step, a neighbour
            second = 0, 0
            if step & 1:  # on an odd step, the far end of a bridge
                if not (0 <= left < MAX_EMPTY and 0 <= right < MAX_EMPTY):
                    continue
                end = memory.point[spot + grid.ring[turn] + grid.ring[turn + 1]]
                left_bit, right_bit = _carrier_of_point(left), _carrier_of_point(right)
                second = left_bit[_LOW] | right_bit[_LOW], left_bit[_HIGH] | right_bit[_HIGH]
            if 0 <= end < MAX_EMPTY:
                _and_rule(memory, start, middle, end, carrier, second)
    for end in range(MAX_EMPTY if at_cell else 0, MAX_EMPTY + memory.counters[_CHAINS]):
        if end not in (start, middle) and not empties <= end < MAX_EMPTY:
            pair = _pair(middle, end)
            for index in range(memory.fulls.counts[pair]):
                _and_rule(memory, start, middle, end, carrier, _carrier(memory.fulls, pair, index))


@subroutine
def _number_chains(grid: Grid, memory: HSearchMemory, colour: int) -> int:
    """Give each of the colour's chains a point, its two edges first, and return how many there are.

    It returns 0 if the two edges are already joined.
    """
    stones, point = memory.stones, memory.point
    spots = len(memory.stones)
    chains = 0
    for spot in range(spots):
        if stones[spot] != EMPTY:
            point[spot] = _NONE
    near = 1 if colour == BLACK else grid.stride
    for index in range(-2, len(grid.cells)):
        if index == -2:  # a spot of the near edge
            first = near
        elif index == -1:  # a spot of the far edge
            first = spots - 1 - near
            if point[first] != _NONE:
                return 0
        else:
            first = grid.cells[index]
        if stones[first] == colour and point[first] == _NONE and chains < _MAX_CHAINS:
            point[first] = MAX_EMPTY + chains
            memory.stack[0] = first
            count = 1
            while count:
                count -= 1
                spot = memory.stack[count]
                for offset in grid.ring[:6]:
                    other = spot + offset
                    # The two side borders are neighbours in the array, but not on the board.
                    beside = (
                        0 <= other < spots and abs(other % grid.stride - spot % grid.stride) < 2
                    )
                    if beside and stones[other] == colour and point[other] == _NONE:
                        point[other] = point[first]
                        memory.stack[count] = other
                        count += 1
            chains += 1
    return chains


@subroutine
def _connect(grid: Grid, memory: HSearchMemory, colour: int, empties: int, mover: bool) -> bool:
    """Run H-search for a colour, and return whether its edges have a full connection.

    If the colour is the `mover`, a semi connection will do. The search stops as soon as it finds
    one.
    """
    chains = _number_chains(grid, memory, colour)
    goal = _pair(_NEAR_EDGE, _FAR_EDGE)
    memory.counters[_QUEUED] = 0
    memory.counters[_CHAINS] = chains
    if not chains:
        return True
    fulls, semis = memory.fulls, memory.semis
    for pair in range(chains * _POINTS):
        fulls.counts[pair] = semis.counts[pair] = 0
    for cell in range(empties):
        if memory.counters[_THOROUGH]:
            _store_gains(grid, memory, cell, colour)
        for offset in grid.ring[:6]:
            chain = memory.point[memory.spot[cell] + offset]
            if chain >= MAX_EMPTY:
                _add_full(fulls, memory.queue, memory.counters, chain, cell, 0, 0)
    head = 0
    while head < memory.counters[_QUEUED] and not (
        fulls.counts[goal] or (mover and semis.counts[goal])
    ):
        one, other = memory.queue[head, _ONE], memory.queue[head, _OTHER]
        carrier = memory.queue[head, _LOW], memory.queue[head, _HIGH]
        head += 1
        pair = _pair(one, other)
        current = False  # whether it is still stored, and has not been displaced by a better one
        for index in range(fulls.counts[pair]):
            current |= _carrier(fulls, pair, index) == carrier
        if current:
            _extend(grid, memory, empties, one, other, carrier)
            if other >= MAX_EMPTY:
                _extend(grid, memory, empties, other, one, carrier)
            elif one > _FAR_EDGE:  # other chains can reach the cell through this one
                _extend_through(memory, one, other, carrier)
        if head == memory.counters[_QUEUED] and memory.counters[_THOROUGH]:
            _extend_semis(memory, empties)
    return bool(fulls.counts[goal] or (mover and semis.counts[goal]))


@subroutine
def _extend_through(memory: HSearchMemory, middle: int, end: int, second: Carrier) -> None:
    """Apply the AND rule to each full from a chain to the chain `middle`, and a new one onward."""
    for start in range(MAX_EMPTY, MAX_EMPTY + memory.counters[_CHAINS]):
        if start == middle:
            continue
        pair = _pair(start, middle)
        for index in range(memory.fulls.counts[pair]):
            _and_rule(memory, start, middle, end, _carrier(memory.fulls, pair, index), second)


@subroutine
def _store_gains(grid: Grid, memory: HSearchMemory, cell: int, colour: int) -> None:
    """Store in `memory.gains` the cells that a stone on this empty point would capture."""
    low, high = 0, 0
    for index in range(
        inferior.captures(grid, memory.stones, memory.spot[cell], colour, memory.stack)
    ):
        gained = memory.point[memory.stack[index]]
        low, high = low | _carrier_of_point(gained)[_LOW], high | _carrier_of_point(gained)[_HIGH]
    memory.gains[cell, _LOW], memory.gains[cell, _HIGH] = low, high


@subroutine
def _extend_semis(memory: HSearchMemory, empties: int) -> None:
    """Add the semis that a semi between two chains makes with a full onward to an empty cell."""
    chains = MAX_EMPTY + memory.counters[_CHAINS]
    for middle in range(_FAR_EDGE + 1, chains):
        for start in range(MAX_EMPTY, chains):
            if start == middle:
                continue
            for index in range(memory.semis.counts[_pair(start, middle)]):
                low, high = _carrier(memory.semis, _pair(start, middle), index)
                for end in range(empties):
                    if _contains(low, high, end):
                        continue
                    pair = _pair(middle, end)
                    for other in range(memory.fulls.counts[pair]):
                        full_low, full_high = _carrier(memory.fulls, pair, other)
                        if not (low & full_low) | (high & full_high):
                            _add_semi(memory, start, end, low | full_low, high | full_high)


@kernel
def examine(grid: Grid, stones: Stones, colour: int, memory: HSearchMemory) -> int:
    """Return `WIN` or `LOSS` if connections prove that for the colour to move, or else `UNKNOWN`.

    After `UNKNOWN`, `memory.allowed` marks the moves that are worth trying. A move that leaves one
    of the opponent's winning semis alone loses, so only cells in all their carriers are allowed:
    the must-play region.
    """
    filled = memory.filled
    for spot in range(len(stones)):
        filled[spot] = stones[spot]
        memory.allowed[spot] = memory.must_play[spot] = memory.carrier[spot] = False
    inferior.fill_in(grid, filled, memory.captured)
    invulnerable = 0
    for spot in grid.cells:
        if filled[spot] == EMPTY:
            memory.killers[spot] = inferior.killer(grid, filled, spot, colour)
            memory.allowed[spot] = not memory.killers[spot]
            memory.must_play[spot] = True
            invulnerable += memory.allowed[spot]
    if not invulnerable:  # a vulnerable move can be left out only if some other remains
        for spot in grid.cells:
            memory.allowed[spot] = filled[spot] == EMPTY
    empties = _load_board(grid, memory, filled, 3 - colour)
    if _connect(grid, memory, 3 - colour, empties, False):
        _mark_smallest_carrier(memory, memory.fulls, empties)
        return LOSS
    moves_left = _narrow_to_must_play(grid, memory)
    empties = _load_board(grid, memory, filled, colour)
    if _connect(grid, memory, colour, empties, True):
        if memory.fulls.counts[_pair(_NEAR_EDGE, _FAR_EDGE)]:
            _mark_smallest_carrier(memory, memory.fulls, empties)
        else:
            _mark_smallest_carrier(memory, memory.semis, empties)
        return WIN
    if moves_left:
        return UNKNOWN
    # Any move that meets the threats is vulnerable, so the proof needs its cell and its killer's.
    for spot in grid.cells:
        if memory.must_play[spot]:
            memory.carrier[spot] = memory.carrier[memory.killers[spot]] = True
    return LOSS


@subroutine
def _load_board(grid: Grid, memory: HSearchMemory, stones: Stones, colour: int) -> int:
    """Copy a board in for the colour's search, number its empty cells, and return how many.

    A board with too many empty cells is first narrowed to the colour's corridor.
    """
    vacant = empties = 0
    for spot in range(len(stones)):
        memory.stones[spot] = stones[spot]
        vacant += stones[spot] == EMPTY
    if vacant > MAX_EMPTY:
        corridor.narrow(grid, memory.stones, colour, MAX_EMPTY, memory.costs)
    for spot in grid.cells:
        if memory.stones[spot] == EMPTY:
            memory.point[spot] = empties
            memory.spot[empties] = spot
            empties += 1
    return empties


@inlined
def _contains(low: int, high: int, cell: int) -> bool:
    """Return whether the carrier with these two words contains an empty cell's point."""
    return (low & _carrier_of_point(cell)[_LOW]) | (high & _carrier_of_point(cell)[_HIGH]) != 0


@subroutine
def _narrow_to_must_play(grid: Grid, memory: HSearchMemory) -> int:
    """Allow only the moves that lie in all the opponent's winning semis, and return how many."""
    goal = _pair(_NEAR_EDGE, _FAR_EDGE)
    shared_low = shared_high = -1  # the cells that all the semis share
    low = high = 0  # the cells of the semis that narrowed those down
    for index in range(memory.semis.counts[goal]):
        semi_low, semi_high = _carrier(memory.semis, goal, index)
        if (shared_low & ~semi_low) | (shared_high & ~semi_high):
            shared_low, shared_high = shared_low & semi_low, shared_high & semi_high
            low, high = low | semi_low, high | semi_high
    left = 0
    for spot in grid.cells:
        if memory.stones[spot] == EMPTY:
            memory.carrier[spot] = _contains(low, high, memory.point[spot])
            memory.must_play[spot] = _contains(shared_low, shared_high, memory.point[spot])
        elif memory.semis.counts[goal]:  # outside the corridor, a move stops no threat
            memory.must_play[spot] = False
        memory.allowed[spot] &= memory.must_play[spot]
        left += memory.allowed[spot]
    return left


@subroutine
def _mark_smallest_carrier(memory: HSearchMemory, table: CarrierTable, empties: int) -> None:
    """Mark in `memory.carrier` the smallest carrier between the edges: none if they are joined."""
    goal = _pair(_NEAR_EDGE, _FAR_EDGE)
    low = high = 0
    if memory.counters[_CHAINS]:
        least = MAX_EMPTY + 1
        for index in range(table.counts[goal]):
            one_low, one_high = _carrier(table, goal, index)
            size = count_bits(one_low) + count_bits(one_high)
            if size < least:
                low, high = one_low, one_high
                least = size
    memory.carrier[:] = False
    for cell in range(empties):
        memory.carrier[memory.spot[cell]] = _contains(low, high, cell)


@kernel
def connect(grid: Grid, stones: Stones, colour: int, memory: HSearchMemory) -> bool:
    """Run H-search for a colour, and return whether its edges have a full connection.

    Unlike `examine`, it fills in no dead or captured cell first.
    """
    return _connect(grid, memory, colour, _load_board(grid, memory, stones, colour), False)


def carriers_between(
    memory: HSearchMemory, table: CarrierTable, one: int, other: int
) -> list[list[int]]:
    """Return the spots of each carrier that the latest search found between two chains."""
    pair = (max(one, other) - MAX_EMPTY) * _POINTS + min(one, other)
    return [
        [memory.spot.item(bit) for bit in range(MAX_EMPTY) if words[bit // 64] >> bit % 64 & 1]
        for words in table.carriers[pair, : table.counts[pair]].tolist()
    ]
