"""The kernel of A* and Dijkstra over plank states, whose frontier is a bucket queue."""

from typing import NamedTuple

import numpy as np
from numba import uint64 as unsigned
from numpy.typing import NDArray

from solvers.kernels import kernel
from solvers.planks.kernels.heuristic import HeuristicTables, estimate
from solvers.planks.kernels.states import (
    GOAL,
    NONE,
    UNREACHABLE,
    Numbers,
    Row,
    Scratch,
    SpanGraph,
    StateTable,
    find_slot,
    insert,
)
from solvers.planks.kernels.successors import list_moves, list_runs, list_steps

# An entry's rank is `f * TIES + h`, with h capped, so that among equal f the least h comes first.
TIES = 16
MOVES, RUNS, STEPS = range(3)  # the kinds of edge
PAUSED, FOUND, EXHAUSTED, FULL = range(4)  # the reasons for which `advance` stops

# The places in `SearchArrays.counts`
STATES = 0  # states stored
ENTRIES = 1  # entries made
EXPANDED = 2  # states expanded
WAITING = 3  # entries in the buckets, including those that a cheaper one has replaced
RANK = 4  # no waiting entry has a lower rank than this
OPEN = 5  # states on the frontier
COUNTERS = 6

G, H, PARENT, CLOSED = range(4)  # the columns of `SearchArrays.state_data`
STATE, NEXT = range(2)  # the columns of `SearchArrays.entries`
FRONTIER = 1  # the column after STATE in `SearchArrays.order`


class SearchArrays(NamedTuple):
    """All that one search holds between two batches."""

    store: StateTable
    state_data: NDArray[np.int32]  # by state: G, H, PARENT and CLOSED
    entries: NDArray[np.int32]  # a state, and the next entry of the same rank
    order: NDArray[np.int32]  # each state expanded, and the size of the frontier then
    heads: Numbers  # the frontier, a bucket queue: for each rank, its newest entry
    counts: NDArray[np.int64]
    edges: int  # MOVES, RUNS or STEPS
    informed: bool  # True for A*, and False for Dijkstra


@kernel
def relax(
    graph: SpanGraph,
    tables: HeuristicTables,
    arrays: SearchArrays,
    row: Row,
    g: int,
    parent: int,
    scratch: Scratch,
) -> None:
    """Put a state on the frontier with cost g, unless it has been reached as cheaply before."""
    by_steps = arrays.edges == STEPS
    informed = arrays.informed
    state_data = arrays.state_data
    counts = arrays.counts
    slot = find_slot(arrays.store, row)
    number = arrays.store.slots[unsigned(slot)] - 1
    if number < 0:
        number = counts[STATES]
        counts[STATES] += 1
        insert(arrays.store, slot, row, number)
        state_data[number, H] = estimate(graph, tables, row, by_steps, scratch) if informed else 0
        state_data[number, CLOSED] = False
        counts[OPEN] += state_data[number, H] < UNREACHABLE
    elif state_data[unsigned(number), G] <= g:
        return
    state_data[number, G] = g
    state_data[number, PARENT] = parent
    if state_data[number, H] < UNREACHABLE:
        rank = (g + state_data[number, H]) * TIES + min(state_data[number, H], TIES - 1)
        bucket = rank & (len(arrays.heads) - 1)
        entry = counts[ENTRIES] + 1  # Entry 0 stands for the end of a bucket.
        arrays.entries[entry, STATE] = number
        arrays.entries[entry, NEXT] = arrays.heads[bucket]
        arrays.heads[bucket] = entry
        counts[ENTRIES] = entry
        counts[RANK] = min(rank, counts[RANK])
        counts[WAITING] += 1


@kernel
def advance(
    graph: SpanGraph, tables: HeuristicTables, arrays: SearchArrays, batch: int, scratch: Scratch
) -> tuple[int, int]:
    """Expand up to `batch` states. Returns why it stopped, and the goal state if it was found."""
    state_data = arrays.state_data
    counts = arrays.counts
    heads = arrays.heads
    while counts[WAITING]:
        bucket = counts[RANK] & (len(heads) - 1)
        if not heads[bucket]:
            counts[RANK] += 1
            continue
        number = arrays.entries[heads[bucket], STATE]
        row = arrays.store.rows[number]
        successors = 0
        if row[-1] == GOAL:
            return FOUND, number
        if not state_data[number, CLOSED]:
            if not batch:
                return PAUSED, NONE
            if arrays.edges == RUNS:
                successors = list_runs(graph, row, scratch)
            elif arrays.edges == STEPS:
                successors = list_steps(graph, row, scratch)
            else:
                successors = list_moves(graph, row, scratch)
            crowded = counts[STATES] + successors > len(state_data)
            if crowded or counts[ENTRIES] + successors >= len(arrays.entries):
                return FULL, NONE
        # The entry is removed only now, so that a paused or full search can go on from it.
        heads[bucket] = arrays.entries[heads[bucket], NEXT]
        counts[WAITING] -= 1
        if state_data[number, CLOSED]:
            continue
        state_data[number, CLOSED] = True
        batch -= 1
        for index in range(successors):
            g = state_data[number, G] + scratch.costs[index]
            relax(graph, tables, arrays, scratch.successors[index], g, number, scratch)
        counts[OPEN] -= 1
        arrays.order[counts[EXPANDED], STATE] = number
        arrays.order[counts[EXPANDED], FRONTIER] = counts[OPEN]
        counts[EXPANDED] += 1
    return EXHAUSTED, NONE
