"""Plank positions as rows of numbers: a set of them, and which planks the walker can reach.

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


class Scratch(NamedTuple):
    successors: NDArray[np.int16]
    costs: Row
    links: Numbers  # for each plank, the mask of those that it touches
    near: Numbers
    far: Numbers
    key: Row
    queue: Row  # of spans
    moves_to: Row  # each span; all 0 between uses


@inlined
def find_slot(store: Store, row: Row) -> int:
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
def insert(store: Store, slot: int, row: Row, number: int) -> None:
    store.slots[slot] = number + 1
    for column in range(len(row)):
        store.rows[number, column] = row[column]


@kernel
def rehash(store: Store, count: int) -> None:
    for number in range(count):
        store.slots[find_slot(store, store.rows[number])] = number + 1


@inlined
def touching(ends: NDArray[np.int16], row: Row, a: int, b: int) -> int:
    """The mask of the planks that end at either node."""
    mask = 0
    for plank in range(len(row) - 1):
        one, other = ends[unsigned(row[plank]), LESSER], ends[unsigned(row[plank]), GREATER]
        mask |= ((one == a) | (one == b) | (other == a) | (other == b)) << plank
    return mask


@inlined
def link(ends: NDArray[np.int16], row: Row, links: Numbers) -> None:
    for plank in range(len(row) - 1):
        links[plank] = touching(ends, row, ends[row[plank], LESSER], ends[row[plank], GREATER])


@inlined
def joined_to(links: Numbers, planks: int, mask: int, allowed: int) -> int:
    """The mask, with all the allowed planks that are joined to it."""
    mask, before = mask & allowed, 0
    while mask != before:
        before = mask
        for plank in range(planks):
            mask |= links[plank] & allowed & -(mask >> plank & 1)
    return mask


@inlined
def least_node(ends: NDArray[np.int16], row: Row, mask: int, least: int) -> int:
    for plank in range(len(row) - 1):
        least = min(least, ends[unsigned(row[plank]), LESSER] + FAR * (1 - (mask >> plank & 1)))
    return least


@kernel
def walker_masks(graph: Graph, rows: NDArray[np.int16], masks: Numbers, scratch: Scratch) -> None:
    """For each state, the planks that the walker can reach."""
    for number in range(len(rows)):
        row = rows[number]
        link(graph.ends, row, scratch.links)
        underfoot = touching(graph.ends, row, row[-1], row[-1])
        masks[number] = joined_to(scratch.links, len(row) - 1, underfoot, -1)
