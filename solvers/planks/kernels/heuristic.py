"""A lower bound on the moves left, and the tables that it is read from."""

from typing import NamedTuple

import numpy as np
from numba import uint64 as unsigned
from numpy.typing import NDArray

from solvers.kernels import inlined, kernel
from solvers.planks.kernels.states import (
    FAR,
    GOAL,
    GREATER,
    LESSER,
    NONE,
    Graph,
    Numbers,
    Row,
    Scratch,
    Store,
    find_slot,
    insert,
    joined_to,
    least_node,
    link,
    touching,
)
from solvers.planks.kernels.successors import list_moves


class Tables(NamedTuple):
    """The heuristic. The pattern databases share a store, whose rows begin with their number."""

    gaps: NDArray[np.int16]  # [node, span]: the fewest spans between them
    hops: Row  # the fewest spans from each node to the goal
    ends: NDArray[np.int16]  # [pattern, span]: its nodes there, or NONE if it is left out
    nodes: NDArray[np.int16]  # [pattern, stump]
    store: Store
    distances: Row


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


@kernel
def project(tables: Tables, pattern: int, row: Row, scratch: Scratch) -> int:
    """Write the state as the pattern sees it into `scratch.key`. Returns its number of planks."""
    key, ends, planks = scratch.key, tables.ends[pattern], 0
    key[:] = NONE
    key[0] = pattern
    for span in row[:-1]:
        key[unsigned(planks + 1)] = span
        planks += ends[unsigned(span), LESSER] != NONE
    seen, walker = key[1 : planks + 2], tables.nodes[pattern, row[-1]]
    link(ends, seen, scratch.links)
    joined = joined_to(scratch.links, planks, touching(ends, seen, walker, walker), -1)
    seen[planks] = least_node(ends, seen, joined, walker)
    return planks


@kernel
def pattern_moves(tables: Tables, pattern: int, row: Row, scratch: Scratch) -> int:
    project(tables, pattern, row, scratch)
    return int(tables.distances[tables.store.slots[find_slot(tables.store, scratch.key)] - 1])


@kernel
def estimate(graph: Graph, tables: Tables, row: Row, by_steps: bool, scratch: Scratch) -> int:
    """A lower bound on the cost to the goal, or `FAR` if it cannot be reached."""
    total = 0
    for pattern in range(len(tables.nodes)):  # no two count the same plank's moves
        total += pattern_moves(tables, pattern, row, scratch)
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
