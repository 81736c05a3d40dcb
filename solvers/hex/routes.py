"""Chains, bridges and the shortest route between the edges, in which a bridge counts as joined.

bridge:  two stones, or a stone and its edge, with two empty neighbours in common.
carrier: the empty cells that a link needs. If the opponent takes one, another serves.
"""

import heapq
from collections import Counter
from functools import cache
from typing import NamedTuple

from solvers.graph.union_find import UnionFind
from solvers.hex.rules import EDGES, Cell, Position, Stone, name_of, neighbours

_EDGE_NAMES = dict(
    zip((*EDGES[Stone.BLACK], *EDGES[Stone.WHITE]), ("top", "bottom", "left", "right"), strict=True)
)


class Link(NamedTuple):
    """A stone's connection to another or to its edge, which holds whoever moves first."""

    colour: Stone
    stone: Cell
    end: Cell  # a stone or an edge
    carrier: tuple[Cell, ...]


class Route(NamedTuple):
    """A colour's path between its edges, by steps to neighbours and across bridges."""

    cells: tuple[Cell, ...]  # from the first edge to the second, without the bridges' carriers
    needed: int  # how many of them are empty


def name_of_end(end: Cell) -> str:
    """Return the name of a cell or an edge, for use in a sentence.

    >>> name_of_end((2, 3)), name_of_end(EDGES[Stone.BLACK][0])
    ('c4', 'the top')
    """
    return f"the {_EDGE_NAMES[end]}" if end in _EDGE_NAMES else name_of(end)


def chains(position: Position, colour: Stone) -> dict[Cell, Cell]:
    """Map each of the colour's stones and edges to the member that stands for its whole chain."""
    own = dict.fromkeys([*EDGES[colour], *position.cells(colour)])
    sets = UnionFind((a, b) for a in own for b in (a, *neighbours(position.size)[a]) if b in own)
    return {cell: sets.find(cell) for cell in own}


def bridges(position: Position, colour: Stone, to_edges: bool = False) -> list[Link]:
    """Return the colour's bridges between different chains, and if asked, those to an edge."""
    chain = chains(position, colour)
    empty = set(position.cells(Stone.EMPTY))
    return [
        Link(colour, stone, end, carrier)
        for stone in position.cells(colour)
        for end, carrier in steps(position.size)[stone]
        if carrier and (stone < end or (to_edges and end in _EDGE_NAMES))
        if end in chain and chain[end] != chain[stone]
        if empty.issuperset(carrier)
    ]


def shortest_route(position: Position, colour: Stone) -> Route | None:
    """Return the colour's route that needs the fewest more stones, or None if it has none.

    It is Dijkstra's search over neighbours and bridges, in which only an empty cell costs a stone.
    Each path remembers the cells that it has used, since no cell can serve two bridges.
    """
    start, goal = EDGES[colour]
    empty = frozenset(position.cells(Stone.EMPTY))
    usable = {*empty, *position.cells(colour), goal}
    # Of equal paths, the one with the fewest cells in use leaves the most room to go on.
    frontier: list[tuple[int, int, tuple[Cell, ...], frozenset[Cell]]]
    frontier = [(0, 0, (start,), frozenset())]
    visited: set[Cell] = set()
    while frontier:
        cost, _, path, used = heapq.heappop(frontier)
        if path[-1] == goal:
            return Route(path[1:-1], cost)
        if path[-1] not in visited:
            visited.add(path[-1])
            for end, carrier in steps(position.size)[path[-1]]:
                taken = (end, *carrier)
                free = empty.issuperset(carrier) and used.isdisjoint(taken)
                if free and end in usable and end not in visited:
                    entry = cost + (end in empty), len(used) + len(taken), (*path, end)
                    heapq.heappush(frontier, (*entry, used.union(taken)))
    return None


@cache
def steps(size: int) -> dict[Cell, list[tuple[Cell, tuple[Cell, ...]]]]:
    """Map each cell and edge to all that is one step or one bridge away, each with its carrier.

    The neighbours come first, and have an empty carrier.
    """
    around = neighbours(size)
    found = {}
    for cell, near in around.items():
        middles = [middle for middle in near if middle not in _EDGE_NAMES]
        shared = Counter(end for middle in middles for end in around[middle])
        ends = [end for end, count in shared.items() if count == 2 and end not in (cell, *near)]
        spans = [(end, tuple(m for m in middles if m in around[end])) for end in ends]
        found[cell] = [*((end, ()) for end in near), *spans]
    return found
