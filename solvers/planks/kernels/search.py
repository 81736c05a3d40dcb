"""A* and Dijkstra, on a bucket queue."""

from typing import NamedTuple

import numpy as np
from numba import uint64 as unsigned
from numpy.typing import NDArray

from solvers.kernels import kernel
from solvers.planks.kernels.heuristic import Tables, estimate
from solvers.planks.kernels.states import (
    FAR,
    GOAL,
    NONE,
    Graph,
    Numbers,
    Row,
    Scratch,
    Store,
    find_slot,
    insert,
)
from solvers.planks.kernels.successors import list_moves, list_runs, list_steps

TIES = 16  # ranks for each f, so that among equals the least h comes first
MOVES, RUNS, STEPS = range(3)  # the kinds of edge
PAUSED, FOUND, EXHAUSTED, FULL = range(4)
STATES, ENTRIES, EXPANDED, WAITING, RANK, OPEN = range(6)  # the places in `Search.counts`
G, H, PARENT, CLOSED = range(4)  # the columns of `Search.notes`
STATE, NEXT = range(2)  # the columns of `Search.entries`
FRONTIER = 1  # the column after STATE in `Search.order`


class Search(NamedTuple):
    store: Store
    notes: NDArray[np.int32]
    entries: NDArray[np.int32]  # a state, and the next entry of the same rank
    order: NDArray[np.int32]  # each state expanded, and the size of the frontier then
    heads: Numbers  # the frontier, a bucket queue: for each rank, its newest entry
    counts: NDArray[np.int64]
    edges: int  # MOVES, RUNS or STEPS
    informed: bool  # A*, and not Dijkstra


@kernel
def reach(
    graph: Graph, tables: Tables, search: Search, row: Row, g: int, parent: int, scratch: Scratch
) -> None:
    """Put a state on the frontier, unless it has a way in that is as cheap."""
    by_steps, informed = search.edges == STEPS, search.informed
    notes, counts, slot = search.notes, search.counts, find_slot(search.store, row)
    number = search.store.slots[unsigned(slot)] - 1
    if number < 0:
        number = counts[STATES]
        counts[STATES] += 1
        insert(search.store, slot, row, number)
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
            if search.edges == RUNS:
                successors = list_runs(graph, row, scratch)
            elif search.edges == STEPS:
                successors = list_steps(graph, row, scratch)
            else:
                successors = list_moves(graph, row, scratch)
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
