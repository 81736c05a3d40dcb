"""Plank states as rows of numbers: a hash table of them, and which planks the walker can reach.

node:     a stump. In a pattern's graph, a whole group of stumps. The goal is node 0.
state:    a row of numbers: the spans that hold planks, in order, and last the walker's node. His
          hands are empty; one edge lifts a plank, carries it and lays it.
merged:   a state whose walker stands on the least node that he can walk to. When only moves count,
          walking is free, so all states are merged. Any state is solved when his node is 0.
mask:     a set of a state's planks, as bits.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64 as unsigned
from numpy.typing import NDArray

from solvers.kernels import inlined, kernel

Row = NDArray[np.int16]
Numbers = NDArray[np.int32]

UNREACHABLE = 9999  # the distance to what cannot be reached
NONE = -1
LESSER, GREATER = range(2)  # the columns of `ends`
GOAL = 0  # the goal's node


class SpanGraph(NamedTuple):
    """The stumps as nodes, and the spans between them as edges."""

    ends: NDArray[np.int16]  # by span: its LESSER and its GREATER node
    lengths: Row  # by span
    clashes: NDArray[np.uint8]  # [span, span]: 1 if they cross, or are the same
    first: Numbers  # by node: where its spans begin in `spans`
    spans: Row  # The spans at node n are `spans[first[n] : first[n + 1]]`.


class StateTable(NamedTuple):
    """A hash table that gives each state a number."""

    rows: NDArray[np.int16]  # by number: the state
    slots: Numbers  # a state's number plus 1, or 0 in an empty slot


class Scratch(NamedTuple):
    """Working space for the kernels, which may not allocate."""

    successors: NDArray[np.int16]  # the rows that the last `list_` kernel wrote
    costs: Row  # the cost of the edge to each of those
    links: Numbers  # by plank: the mask of the planks that it touches
    near: Numbers  # the nodes that the walker can reach
    far: Numbers  # the nodes that he can reach with a plank in hand; also the heuristic's costs
    key: Row  # a state's row in a pattern database
    queue: Row  # spans, in the search for a plank's runs
    moves_to: Row  # by span: the moves to it in that search. All are 0 between uses


@inlined
def find_slot(store: StateTable, row: Row) -> int:
    """Return the slot of the hash table that holds this state, or the empty one where it belongs.

    It uses Fibonacci hashing and linear probing.
    """
    mixed = unsigned(0)
    for value in row:
        mixed = (mixed + unsigned(value)) * unsigned(0x9E3779B97F4A7C15)
    slot = np.int64(mixed >> unsigned(36))
    last = len(store.slots) - 1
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
def insert(store: StateTable, slot: int, row: Row, number: int) -> None:
    """Store a new state under this number, in the slot that `find_slot` gave."""
    store.slots[slot] = number + 1
    for column in range(len(row)):
        store.rows[number, column] = row[column]


@kernel
def rehash(store: StateTable, count: int) -> None:
    """Enter the first `count` rows in an empty hash table, after the store has been enlarged."""
    for number in range(count):
        store.slots[find_slot(store, store.rows[number])] = number + 1


@inlined
def touching(ends: NDArray[np.int16], row: Row, a: int, b: int) -> int:
    """Return the mask of a state's planks that end at node `a` or node `b`."""
    mask = 0
    for plank in range(len(row) - 1):
        one, other = ends[unsigned(row[plank]), LESSER], ends[unsigned(row[plank]), GREATER]
        mask |= ((one == a) | (one == b) | (other == a) | (other == b)) << plank
    return mask


@inlined
def fill_links(ends: NDArray[np.int16], row: Row, links: Numbers) -> None:
    """Fill `links` with a mask for each plank of a state: the planks that share a stump with it."""
    for plank in range(len(row) - 1):
        links[plank] = touching(ends, row, ends[row[plank], LESSER], ends[row[plank], GREATER])


@inlined
def joined_to(links: Numbers, planks: int, mask: int, allowed: int) -> int:
    """Return the mask of all planks connected to those in `mask`, using only `allowed` ones.

    With -1, every plank is allowed.
    """
    mask &= allowed
    before = 0
    while mask != before:
        before = mask
        for plank in range(planks):
            mask |= links[plank] & allowed & -(mask >> plank & 1)
    return mask


@inlined
def least_node(ends: NDArray[np.int16], row: Row, mask: int, least: int) -> int:
    """Return the least node at which a plank in `mask` ends, or `least` if that is lower."""
    for plank in range(len(row) - 1):
        least = min(
            least, ends[unsigned(row[plank]), LESSER] + UNREACHABLE * (1 - (mask >> plank & 1))
        )
    return least


@kernel
def walker_masks(
    graph: SpanGraph, rows: NDArray[np.int16], masks: Numbers, scratch: Scratch
) -> None:
    """Fill `masks` with the planks that the walker can reach in each of these states."""
    for number in range(len(rows)):
        row = rows[number]
        fill_links(graph.ends, row, scratch.links)
        underfoot = touching(graph.ends, row, row[-1], row[-1])
        masks[number] = joined_to(scratch.links, len(row) - 1, underfoot, -1)
