"""A* over plank positions, and the tables of its heuristic.

node:     a stump. In a pattern's graph, a whole group of stumps. The goal is node 0.
state:    a row of numbers: the spans that hold planks, in order, and last the walker's node. His
          hands are empty; one edge lifts a plank, carries it and lays it.
merged:   when only moves count, walking is free, so the walker's node is the least that he can
          reach. Either way the puzzle is solved when his node is 0.
mask:     a set of a state's planks, as bits.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64 as unsigned
from numpy.typing import NDArray

from solvers.kernels import inlined, kernel

Row = NDArray[np.int16]
Numbers = NDArray[np.int32]

FAR = 9999
NONE = -1
TIES = 16  # ranks for each f, so that among equals the least h comes first
PAUSED, FOUND, EXHAUSTED, FULL = range(4)
STATES, ENTRIES, EXPANDED, WAITING, RANK, OPEN = range(6)  # the places in `Search.counts`
G, H, PARENT, CLOSED = range(4)  # the columns of `Search.notes`
STATE, NEXT = range(2)  # the columns of `Search.entries`
FRONTIER = 1  # the column after STATE in `Search.order`
LESSER, GREATER = range(2)  # the columns of `ends`
GOAL = 0  # as a node


class Graph(NamedTuple):
    ends: NDArray[np.int16]  # of each span
    lengths: Row
    clashes: NDArray[np.uint8]  # [span, span]: they cross, or are the same
    first: Numbers  # the spans at node n are spans[first[n] : first[n + 1]]
    spans: Row


class Store(NamedTuple):
    """A set of states: their rows, and a hash table of their numbers plus one."""

    rows: NDArray[np.int16]
    slots: Numbers


class Tables(NamedTuple):
    """The heuristic. The pattern databases share a store, whose rows begin with their number."""

    gaps: NDArray[np.int16]  # [node, span]: the fewest spans between them
    hops: Row  # the fewest spans from each node to the goal
    ends: NDArray[np.int16]  # [pattern, span]: its nodes there, or NONE if it is left out
    nodes: NDArray[np.int16]  # [pattern, stump]
    store: Store
    distances: Row


class Search(NamedTuple):
    store: Store
    notes: NDArray[np.int32]
    entries: NDArray[np.int32]  # a state, and the next entry of the same rank
    order: NDArray[np.int32]  # each state expanded, and the size of the frontier then
    heads: Numbers  # the frontier, a bucket queue: for each rank, its newest entry
    counts: NDArray[np.int64]
    by_steps: bool  # the cost counts every action, and not only moves
    informed: bool  # A*, and not Dijkstra


class Scratch(NamedTuple):
    successors: NDArray[np.int16]
    costs: Row
    links: Numbers  # for each plank, the mask of those that it touches
    near: Numbers
    far: Numbers
    key: Row


@inlined
def _slot(store: Store, row: Row) -> int:
    """Where the state is in the hash table, or would go: Fibonacci hashing, linear probing."""
    mixed = unsigned(0)
    for value in row:
        mixed = (mixed + unsigned(value)) * unsigned(0x9E3779B97F4A7C15)
    slot, last = np.int64(mixed >> unsigned(36)), len(store.slots) - 1
    while True:
        slot &= last
        number = store.slots[unsigned(slot)] - 1
        if number < 0:
            return int(slot)
        differs = 0
        for column in range(len(row)):
            differs |= store.rows[unsigned(number), column] ^ row[column]
        if not differs:
            return int(slot)
        slot += 1


@inlined
def _insert(store: Store, slot: int, row: Row, number: int) -> None:
    store.slots[slot] = number + 1
    for column in range(len(row)):
        store.rows[number, column] = row[column]


@kernel
def rehash(store: Store, count: int) -> None:
    for number in range(count):
        store.slots[_slot(store, store.rows[number])] = number + 1


@inlined
def _touching(ends: NDArray[np.int16], row: Row, a: int, b: int) -> int:
    """The mask of the planks that end at either node."""
    mask = 0
    for plank in range(len(row) - 1):
        one, other = ends[unsigned(row[plank]), LESSER], ends[unsigned(row[plank]), GREATER]
        mask |= ((one == a) | (one == b) | (other == a) | (other == b)) << plank
    return mask


@inlined
def _link(ends: NDArray[np.int16], row: Row, links: Numbers) -> None:
    for plank in range(len(row) - 1):
        links[plank] = _touching(ends, row, ends[row[plank], LESSER], ends[row[plank], GREATER])


@inlined
def _joined(links: Numbers, planks: int, mask: int, allowed: int) -> int:
    """The mask, with all the allowed planks that are joined to it."""
    mask, before = mask & allowed, 0
    while mask != before:
        before = mask
        for plank in range(planks):
            mask |= links[plank] & allowed & -(mask >> plank & 1)
    return mask


@inlined
def _least_node(ends: NDArray[np.int16], row: Row, mask: int, least: int) -> int:
    for plank in range(len(row) - 1):
        least = min(least, ends[unsigned(row[plank]), LESSER] + FAR * (1 - (mask >> plank & 1)))
    return least


@inlined
def _blockers(graph: Graph, row: Row, span: int) -> int:
    mask = 0
    for plank in range(len(row) - 1):
        mask |= graph.clashes[unsigned(span), unsigned(row[plank])] << plank
    return mask


@inlined
def _write_moved(row: Row, plank: int, span: int, walker: int, into: Row) -> None:
    """The row with that plank on another span, still in order."""
    planks, place = len(row) - 1, 0
    for other in range(planks):
        if other != plank:
            into[other - (other > plank) + (row[other] > span)] = row[other]
            place += row[other] < span
    into[place], into[planks] = span, walker


@kernel
def _moves(graph: Graph, row: Row, scratch: Scratch) -> int:
    """List the merged states that are one move away, and return how many there are."""
    ends, planks = graph.ends, len(row) - 1
    count = 0
    _link(ends, row, scratch.links)
    mine = _joined(scratch.links, planks, _touching(ends, row, row[planks], row[planks]), -1)
    nodes = _list_nodes(ends, row, mine, scratch.near)
    for index in range(nodes):
        node = scratch.near[index]
        for span in graph.spans[graph.first[node] : graph.first[node + 1]]:
            blockers, movable = _blockers(graph, row, span), 0
            for plank in range(planks):
                as_long = graph.lengths[unsigned(row[plank])] == graph.lengths[span]
                fits = as_long & (row[plank] != span)
                movable |= (fits & (blockers & ~(1 << plank) == 0)) << plank
            movable &= mine
            lesser = ends[span, LESSER]
            if not movable or (lesser != node and _touching(ends, row, lesser, lesser) & mine):
                continue  # a span between two of the walker's nodes is listed at the lesser
            beside = _touching(ends, row, lesser, ends[span, GREATER])
            for plank in range(planks):
                if movable >> plank & 1:
                    joined = _joined(scratch.links, planks, beside, ~(1 << plank))
                    walker = _least_node(ends, row, joined, lesser)
                    _write_moved(row, plank, span, walker, scratch.successors[count])
                    scratch.costs[count] = 1
                    count += 1
    return count


@inlined
def _list_nodes(ends: NDArray[np.int16], row: Row, mask: int, nodes: Numbers) -> int:
    count = 0
    for plank in range(len(row) - 1):
        if mask >> plank & 1:
            for node in ends[row[plank]]:
                new = True
                for index in range(count):
                    new &= nodes[index] != node
                nodes[count] = node
                count += new
    return count


@inlined
def _walk(ends: NDArray[np.int16], row: Row, start: int, lifted: int, found: Numbers) -> int:
    """Breadth first along the planks. Fills `found` with distance << 16 | node."""
    found[0] = start
    head, count, used = 0, 1, lifted
    while head < count:
        node = found[head] & 0xFFFF
        onward = _touching(ends, row, node, node) & ~used
        used |= onward
        for plank in range(len(row) - 1):
            if onward >> plank & 1:
                other = ends[row[plank], LESSER] + ends[row[plank], GREATER] - node
                new = True
                for index in range(count):
                    new &= found[index] & 0xFFFF != other
                found[count] = ((found[head] >> 16) + 1) << 16 | other
                count += new
        head += 1
    return count


@kernel
def _steps(graph: Graph, row: Row, scratch: Scratch) -> int:
    """List each way to walk, lift, walk and lay, and any walk to the goal, with their steps."""
    ends, planks = graph.ends, len(row) - 1
    count = 0
    for near in scratch.near[: _walk(ends, row, row[planks], 0, scratch.near)]:
        node = near & 0xFFFF
        if node == GOAL:
            _write_moved(row, 0, row[0], GOAL, scratch.successors[count])
            scratch.costs[count] = near >> 16
            count += 1
        underfoot = _touching(ends, row, node, node)
        for plank in range(planks):
            if not underfoot >> plank & 1:
                continue
            for far in scratch.far[: _walk(ends, row, node, 1 << plank, scratch.far)]:
                there = far & 0xFFFF
                for span in graph.spans[graph.first[there] : graph.first[there + 1]]:
                    fits = graph.lengths[span] == graph.lengths[row[plank]] and span != row[plank]
                    if fits and not _blockers(graph, row, span) & ~(1 << plank):
                        _write_moved(row, plank, span, there, scratch.successors[count])
                        scratch.costs[count] = (near >> 16) + (far >> 16) + 2
                        count += 1
    return count


@kernel
def fill_gaps(graph: Graph, tables: Tables, distance: Row, queue: Row) -> None:
    for start in range(len(distance)):
        distance[:] = FAR
        distance[start] = 0
        queue[0], head, tail = start, 0, 1
        while head < tail:
            node, head = queue[head], head + 1
            for span in graph.spans[graph.first[node] : graph.first[node + 1]]:
                other = graph.ends[span, LESSER] + graph.ends[span, GREATER] - node
                if distance[other] == FAR:
                    distance[other] = distance[node] + 1
                    queue[tail], tail = other, tail + 1
        tables.hops[start] = distance[GOAL]
        for span in range(len(graph.ends)):
            one, other = graph.ends[span, LESSER], graph.ends[span, GREATER]
            tables.gaps[start, span] = min(distance[one], distance[other])


@inlined
def _relaxed(ends: NDArray[np.int16], tables: Tables, row: Row, cost: Numbers) -> int:
    """The fewest empty spans on any way to the goal: Dijkstra, from plank to plank."""
    planks, gaps = len(row) - 1, tables.gaps
    best, waiting = int(tables.hops[row[planks]]), (1 << planks) - 1
    for plank in range(planks):
        cost[plank] = gaps[unsigned(row[planks]), unsigned(row[plank])]
    while waiting:
        nearest = 1 << 30
        for plank in range(planks):
            nearest = min(nearest, cost[plank] << 4 | plank | (~waiting >> plank & 1) << 30)
        plank, so_far = nearest & 15, nearest >> 4
        if so_far >= best:
            break
        waiting ^= 1 << plank
        a, b = unsigned(ends[row[plank], LESSER]), unsigned(ends[row[plank], GREATER])
        best = min(best, so_far + gaps[GOAL, unsigned(row[plank])])
        for other in range(planks):
            span = unsigned(row[other])
            cost[other] = min(cost[other], so_far + min(gaps[a, span], gaps[b, span]))
    return best


@inlined
def project(tables: Tables, pattern: int, row: Row, scratch: Scratch) -> int:
    """Write the state as the pattern sees it into `scratch.key`. Returns its number of planks."""
    key, ends, planks = scratch.key, tables.ends[pattern], 0
    key[:] = NONE
    key[0] = pattern
    for span in row[:-1]:
        key[unsigned(planks + 1)] = span
        planks += ends[unsigned(span), LESSER] != NONE
    seen, walker = key[1 : planks + 2], tables.nodes[pattern, row[-1]]
    _link(ends, seen, scratch.links)
    joined = _joined(scratch.links, planks, _touching(ends, seen, walker, walker), -1)
    seen[planks] = _least_node(ends, seen, joined, walker)
    return planks


@inlined
def estimate(graph: Graph, tables: Tables, row: Row, by_steps: bool, scratch: Scratch) -> int:
    """A lower bound on the cost to the goal, or `FAR` if it cannot be reached."""
    total = 0
    for pattern in range(len(tables.nodes)):  # no two count the same plank's moves
        project(tables, pattern, row, scratch)
        total += tables.distances[tables.store.slots[_slot(tables.store, scratch.key)] - 1]
    best = max(total, _relaxed(graph.ends, tables, row, scratch.far))
    return min(FAR, 2 * best + tables.hops[row[-1]] if by_steps else best)


@kernel
def fill_pattern(
    graph: Graph,
    tables: Tables,
    planks: int,
    first: int,
    edges: Numbers,
    starts: Numbers,
    scratch: Scratch,
) -> int:
    """Find all of a pattern's states from the one in `scratch.key`, then their distances.

    They are numbered from `first`. Returns the next free number, or NONE if `edges` is too short.
    """
    store, key = tables.store, scratch.key
    count, used = first + 1, 0
    _insert(store, _slot(store, key), key, first)
    number = first
    while number < count:
        starts[number - first] = used
        successors = _moves(graph, store.rows[number, 1 : planks + 2], scratch)
        if used + successors > len(edges):
            return NONE
        for index in range(successors):
            for column in range(planks + 1):
                key[column + 1] = scratch.successors[index, column]
            slot = _slot(store, key)
            if not store.slots[slot]:
                _insert(store, slot, key, count)
                count += 1
            edges[used] = store.slots[slot] - 1
            used += 1
        number += 1
    starts[count - first] = used
    # Every move can be taken back, so a search outward from the solved states gives the distances.
    queue, tail = starts[count - first + 1 :], 0
    for number in range(first, count):
        solved = store.rows[number, planks + 1] == GOAL
        tables.distances[number] = 0 if solved else FAR
        queue[tail] = number
        tail += solved
    head = 0
    while head < tail:
        number, head = queue[head], head + 1
        for other in edges[starts[number - first] : starts[number - first + 1]]:
            if tables.distances[other] == FAR:
                tables.distances[other] = min(FAR - 1, tables.distances[number] + 1)
                queue[tail], tail = other, tail + 1
    return count


@kernel
def reach(
    graph: Graph, tables: Tables, search: Search, row: Row, g: int, parent: int, scratch: Scratch
) -> None:
    """Put a state on the frontier, unless it has a way in that is as cheap."""
    by_steps, informed = search.by_steps, search.informed
    notes, counts, slot = search.notes, search.counts, _slot(search.store, row)
    number = search.store.slots[unsigned(slot)] - 1
    if number < 0:
        number = counts[STATES]
        counts[STATES] += 1
        _insert(search.store, slot, row, number)
        notes[number, H] = estimate(graph, tables, row, by_steps, scratch) if informed else 0
        notes[number, CLOSED] = False
        counts[OPEN] += notes[number, H] < FAR
    elif notes[unsigned(number), G] <= g:
        return
    notes[number, G], notes[number, PARENT] = g, parent
    if notes[number, H] < FAR:
        rank = (g + notes[number, H]) * TIES + min(notes[number, H], TIES - 1)
        bucket, entry = rank & (len(search.heads) - 1), counts[ENTRIES] + 1
        search.entries[entry, STATE], search.entries[entry, NEXT] = number, search.heads[bucket]
        search.heads[bucket] = entry
        counts[ENTRIES] = entry
        counts[RANK] = min(rank, counts[RANK])
        counts[WAITING] += 1


@kernel
def advance(
    graph: Graph, tables: Tables, search: Search, batch: int, scratch: Scratch
) -> tuple[int, int]:
    """Expand up to `batch` states. Returns why it stopped, and the goal state if it was found."""
    notes, counts, heads = search.notes, search.counts, search.heads
    by_steps = search.by_steps
    while counts[WAITING]:
        bucket = counts[RANK] & (len(heads) - 1)
        if not heads[bucket]:
            counts[RANK] += 1
            continue
        number = search.entries[heads[bucket], STATE]
        row = search.store.rows[number]
        successors = 0
        if row[-1] == GOAL:
            return FOUND, number
        if not notes[number, CLOSED]:
            if not batch:
                return PAUSED, NONE
            successors = _steps(graph, row, scratch) if by_steps else _moves(graph, row, scratch)
            crowded = counts[STATES] + successors > len(notes)
            if crowded or counts[ENTRIES] + successors >= len(search.entries):
                return FULL, NONE
        heads[bucket] = search.entries[heads[bucket], NEXT]
        counts[WAITING] -= 1
        if notes[number, CLOSED]:
            continue
        notes[number, CLOSED] = True
        batch -= 1
        for index in range(successors):
            g = notes[number, G] + scratch.costs[index]
            reach(graph, tables, search, scratch.successors[index], g, number, scratch)
        counts[OPEN] -= 1
        search.order[counts[EXPANDED], STATE] = number
        search.order[counts[EXPANDED], FRONTIER] = counts[OPEN]
        counts[EXPANDED] += 1
    return EXHAUSTED, NONE


@kernel
def walker_masks(graph: Graph, rows: NDArray[np.int16], masks: Numbers, scratch: Scratch) -> None:
    """For each state, the planks that the walker can reach."""
    for number in range(len(rows)):
        row = rows[number]
        _link(graph.ends, row, scratch.links)
        underfoot = _touching(graph.ends, row, row[-1], row[-1])
        masks[number] = _joined(scratch.links, len(row) - 1, underfoot, -1)
