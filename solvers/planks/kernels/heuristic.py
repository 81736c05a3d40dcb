"""A*'s heuristic, a lower bound on the moves left, and the kernels that fill its tables.

It is the larger of two bounds: the fewest gaps on any route to the goal, and a sum of pattern
databases. `docs/planks.md` shows why both are consistent.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64 as unsigned
from numpy.typing import NDArray

from solvers.kernels import inlined, kernel
from solvers.planks.kernels.states import (
    GOAL,
    GREATER,
    LESSER,
    NONE,
    UNREACHABLE,
    Numbers,
    Row,
    Scratch,
    SpanGraph,
    StateTable,
    fill_links,
    find_slot,
    insert,
    joined_to,
    least_node,
    touching,
)
from solvers.planks.kernels.successors import list_moves


class HeuristicTables(NamedTuple):
    """The tables from which the heuristic is read.

    All pattern databases share one `store`, where each row begins with its pattern's number.
    """

    gaps: NDArray[np.int16]  # [node, span]: the fewest spans between them
    hops: Row  # the fewest spans from each node to the goal
    ends: NDArray[np.int16]  # [pattern, span]: its nodes there, or NONE if it is left out
    nodes: NDArray[np.int16]  # [pattern, stump]: the stump's node in that pattern's graph
    store: StateTable
    distances: Row  # by state of the store: the fewest moves that solve its pattern's puzzle


@kernel
def fill_gaps(graph: SpanGraph, tables: HeuristicTables, distance: Row, queue: Row) -> None:
    """Fill `tables.gaps` and `tables.hops`, by a breadth-first search from every node.

    `distance` and `queue` are working space, with an item for each node.
    """
    for start in range(len(distance)):
        distance[:] = UNREACHABLE
        distance[start] = 0
        queue[0] = start
        head, tail = 0, 1
        while head < tail:
            node = queue[head]
            head += 1
            for span in graph.spans[graph.first[node] : graph.first[node + 1]]:
                other = graph.ends[span, LESSER] + graph.ends[span, GREATER] - node
                if distance[other] == UNREACHABLE:
                    distance[other] = distance[node] + 1
                    queue[tail] = other
                    tail += 1
        tables.hops[start] = distance[GOAL]
        for span in range(len(graph.ends)):
            one, other = graph.ends[span, LESSER], graph.ends[span, GREATER]
            tables.gaps[start, span] = min(distance[one], distance[other])


@inlined
def _fewest_gaps(ends: NDArray[np.int16], tables: HeuristicTables, row: Row, cost: Numbers) -> int:
    """Return the fewest empty spans on any route from the walker to the goal.

    This is Dijkstra's search over the planks, which are free to cross. `cost` is working space.
    """
    planks = len(row) - 1
    gaps = tables.gaps
    best = int(tables.hops[row[planks]])
    waiting = (1 << planks) - 1  # the mask of the planks that have not been visited
    for plank in range(planks):
        cost[plank] = gaps[unsigned(row[planks]), unsigned(row[plank])]
    while waiting:
        # Find the cheapest waiting plank without a branch, as the least `cost << 4 | plank`.
        # Bit 30 puts the visited planks last.
        nearest = 1 << 30
        for plank in range(planks):
            nearest = min(nearest, cost[plank] << 4 | plank | (~waiting >> plank & 1) << 30)
        plank = nearest & 15
        so_far = nearest >> 4
        if so_far >= best:
            break
        waiting ^= 1 << plank
        a, b = unsigned(ends[row[plank], LESSER]), unsigned(ends[row[plank], GREATER])
        best = min(best, so_far + gaps[GOAL, unsigned(row[plank])])
        for other in range(planks):
            span = unsigned(row[other])
            cost[other] = min(cost[other], so_far + min(gaps[a, span], gaps[b, span]))
    return best


@kernel
def project(tables: HeuristicTables, pattern: int, row: Row, scratch: Scratch) -> int:
    """Write a state's row in one pattern database into `scratch.key`.

    That row keeps only the pattern's planks. Returns how many they are.
    """
    key = scratch.key
    ends = tables.ends[pattern]
    planks = 0
    key[:] = NONE
    key[0] = pattern
    for span in row[:-1]:
        key[unsigned(planks + 1)] = span
        planks += ends[unsigned(span), LESSER] != NONE
    projected = key[1 : planks + 2]
    walker = tables.nodes[pattern, row[-1]]
    fill_links(ends, projected, scratch.links)
    joined = joined_to(scratch.links, planks, touching(ends, projected, walker, walker), -1)
    projected[planks] = least_node(ends, projected, joined, walker)
    return planks


@kernel
def pattern_moves(tables: HeuristicTables, pattern: int, row: Row, scratch: Scratch) -> int:
    """Look a state up in one pattern database, and return the moves that it still needs."""
    project(tables, pattern, row, scratch)
    return int(tables.distances[tables.store.slots[find_slot(tables.store, scratch.key)] - 1])


@kernel
def estimate(
    graph: SpanGraph, tables: HeuristicTables, row: Row, by_steps: bool, scratch: Scratch
) -> int:
    """Return a lower bound on the moves or steps to the goal, or else `UNREACHABLE`."""
    total = 0
    for pattern in range(len(tables.nodes)):  # No plank is in two patterns, so their moves add up.
        total += pattern_moves(tables, pattern, row, scratch)
    best = max(total, _fewest_gaps(graph.ends, tables, row, scratch.far))
    # In steps, each move takes a lift and a lay, and the walker must also cross to the goal.
    return min(UNREACHABLE, 2 * best + tables.hops[row[-1]] if by_steps else best)


@kernel
def fill_pattern(
    graph: SpanGraph,
    tables: HeuristicTables,
    planks: int,
    first: int,
    edges: Numbers,
    starts: Numbers,
    scratch: Scratch,
) -> int:
    """Fill a pattern database with all states reachable from `scratch.key`, and their distances.

    The states are numbered from `first`. Returns the next free number, or NONE if `edges` is too
    short. `edges` and `starts` are working space for the states' adjacency lists.
    """
    store = tables.store
    key = scratch.key
    count = first + 1  # the next free number for a state
    used = 0  # how much of `edges` is filled
    insert(store, find_slot(store, key), key, first)
    number = first
    while number < count:
        starts[number - first] = used
        successors = list_moves(graph, store.rows[number, 1 : planks + 2], scratch)
        if used + successors > len(edges):
            return NONE
        for index in range(successors):
            for column in range(planks + 1):
                key[column + 1] = scratch.successors[index, column]
            slot = find_slot(store, key)
            if not store.slots[slot]:
                insert(store, slot, key, count)
                count += 1
            edges[used] = store.slots[slot] - 1
            used += 1
        number += 1
    starts[count - first] = used
    # Every move can be taken back, so a search outward from the solved states gives the distances.
    queue = starts[count - first + 1 :]
    tail = 0
    for number in range(first, count):
        solved = store.rows[number, planks + 1] == GOAL
        tables.distances[number] = 0 if solved else UNREACHABLE
        queue[tail] = number
        tail += solved
    head = 0
    while head < tail:
        number = queue[head]
        head += 1
        for other in edges[starts[number - first] : starts[number - first + 1]]:
            if tables.distances[other] == UNREACHABLE:
                tables.distances[other] = min(UNREACHABLE - 1, tables.distances[number] + 1)
                queue[tail] = other
                tail += 1
    return count
