"""Lists the edges from a state: single moves, runs of moves, or moves counted in steps.

Each `list_` kernel writes the states to `scratch.successors`, and their costs to `scratch.costs`.

run: the moves of one plank until it meets another plank or the goal. While it lies alone the walker
     can move nothing else, so those states need not be stored: a run is a macro move.
"""

import numpy as np
from numba import uint64 as unsigned
from numpy.typing import NDArray

from solvers.kernels import inlined, kernel
from solvers.planks.kernels.states import (
    GOAL,
    GREATER,
    LESSER,
    Numbers,
    Row,
    Scratch,
    SpanGraph,
    fill_links,
    joined_to,
    least_node,
    touching,
)


@inlined
def _blockers(graph: SpanGraph, row: Row, span: int) -> int:
    """Return the mask of a state's planks that lie on this span or cross it."""
    mask = 0
    for plank in range(len(row) - 1):
        mask |= graph.clashes[unsigned(span), unsigned(row[plank])] << plank
    return mask


@inlined
def _write_moved(row: Row, plank: int, span: int, walker: int, into: Row) -> None:
    """Write `into` the state with one plank moved to `span`, and the walker on this node.

    The planks stay in order.
    """
    planks = len(row) - 1
    place = 0
    for other in range(planks):
        if other != plank:
            into[other - (other > plank) + (row[other] > span)] = row[other]
            place += row[other] < span
    into[place] = span
    into[planks] = walker


@inlined
def _list_nodes(ends: NDArray[np.int16], row: Row, mask: int, nodes: Numbers) -> int:
    """Fill `nodes` with the distinct ends of the planks in `mask`, and return their number."""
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


@kernel
def list_moves(graph: SpanGraph, row: Row, scratch: Scratch) -> int:
    """List the merged states that are one move away, and return how many there are."""
    ends = graph.ends
    planks = len(row) - 1
    count = 0
    fill_links(ends, row, scratch.links)
    reachable = joined_to(scratch.links, planks, touching(ends, row, row[planks], row[planks]), -1)
    nodes = _list_nodes(ends, row, reachable, scratch.near)
    for index in range(nodes):
        node = scratch.near[index]
        for span in graph.spans[graph.first[node] : graph.first[node + 1]]:
            blockers = _blockers(graph, row, span)
            movable = 0
            for plank in range(planks):
                as_long = graph.lengths[unsigned(row[plank])] == graph.lengths[span]
                fits = as_long & (row[plank] != span)
                movable |= (fits & (blockers & ~(1 << plank) == 0)) << plank
            movable &= reachable
            lesser = ends[span, LESSER]
            if not movable or (lesser != node and touching(ends, row, lesser, lesser) & reachable):
                continue  # A span between two of the walker's nodes is listed only at the lesser.
            beside = touching(ends, row, lesser, ends[span, GREATER])
            for plank in range(planks):
                if movable >> plank & 1:
                    joined = joined_to(scratch.links, planks, beside, ~(1 << plank))
                    walker = least_node(ends, row, joined, lesser)
                    _write_moved(row, plank, span, walker, scratch.successors[count])
                    scratch.costs[count] = 1
                    count += 1
    return count


@inlined
def _queue_places(
    graph: SpanGraph, row: Row, plank: int, node: int, moves: int, tail: int, scratch: Scratch
) -> int:
    """Queue each new span at this node on which the plank can lie, and return the new tail.

    `moves` is noted as the number of moves that takes the plank there.
    """
    for span in graph.spans[graph.first[node] : graph.first[node + 1]]:
        fits = graph.lengths[span] == graph.lengths[row[plank]] and span != row[plank]
        if fits and not scratch.moves_to[span] and not _blockers(graph, row, span) & ~(1 << plank):
            scratch.queue[tail] = span
            scratch.moves_to[span] = moves
            tail += 1
    return tail


@kernel
def list_runs(graph: SpanGraph, row: Row, scratch: Scratch) -> int:
    """List the merged states that are one run away, and return how many there are.

    For each plank within reach, this is a breadth-first search over the spans that it fits, which
    goes on only from those where it lies alone.
    """
    ends = graph.ends
    planks = len(row) - 1
    queue = scratch.queue
    moves_to = scratch.moves_to
    count = 0
    fill_links(ends, row, scratch.links)
    reachable = joined_to(scratch.links, planks, touching(ends, row, row[planks], row[planks]), -1)
    nodes = _list_nodes(ends, row, reachable, scratch.near)
    for plank in range(planks):
        if not reachable >> plank & 1:
            continue
        head = tail = 0
        for index in range(nodes):
            tail = _queue_places(graph, row, plank, scratch.near[index], 1, tail, scratch)
        while head < tail:
            span = queue[head]
            head += 1
            lesser, greater = ends[span, LESSER], ends[span, GREATER]
            moves = moves_to[span]
            beside = touching(ends, row, lesser, greater) & ~(1 << plank)
            if beside or lesser == GOAL:
                joined = joined_to(scratch.links, planks, beside, ~(1 << plank))
                walker = least_node(ends, row, joined, lesser)
                _write_moved(row, plank, span, walker, scratch.successors[count])
                scratch.costs[count] = moves
                count += 1
            else:
                for end in (lesser, greater):
                    tail = _queue_places(graph, row, plank, end, moves + 1, tail, scratch)
        for span in queue[:tail]:
            moves_to[span] = 0
    return count


@inlined
def _list_walks(ends: NDArray[np.int16], row: Row, start: int, lifted: int, found: Numbers) -> int:
    """List the nodes that can be walked to from `start`, nearest first, and return their number.

    Each goes into `found` as `distance << 16 | node`. Planks in the mask `lifted` cannot be used.
    """
    found[0] = start
    head = 0
    count = 1
    used = lifted
    while head < count:
        node = found[head] & 0xFFFF
        onward = touching(ends, row, node, node) & ~used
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
def list_steps(graph: SpanGraph, row: Row, scratch: Scratch) -> int:
    """List the states one move away, with their costs in steps, and return how many there are.

    A move is a walk, a lift, a walk and a lay. A plain walk to the goal is listed too.
    """
    ends = graph.ends
    planks = len(row) - 1
    count = 0
    for near in scratch.near[: _list_walks(ends, row, row[planks], 0, scratch.near)]:
        node = near & 0xFFFF
        if node == GOAL:
            _write_moved(row, 0, row[0], GOAL, scratch.successors[count])
            scratch.costs[count] = near >> 16
            count += 1
        underfoot = touching(ends, row, node, node)
        for plank in range(planks):
            if not underfoot >> plank & 1:
                continue
            for far in scratch.far[: _list_walks(ends, row, node, 1 << plank, scratch.far)]:
                there = far & 0xFFFF
                for span in graph.spans[graph.first[there] : graph.first[there + 1]]:
                    fits = graph.lengths[span] == graph.lengths[row[plank]] and span != row[plank]
                    if fits and not _blockers(graph, row, span) & ~(1 << plank):
                        _write_moved(row, plank, span, there, scratch.successors[count])
                        scratch.costs[count] = (near >> 16) + (far >> 16) + 2
                        count += 1
    return count
