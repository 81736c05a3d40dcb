"""The race from edge to edge, as players count it: a bridge is as good as joined.

bridge:  two stones, or a stone and its edge, with two empty neighbours in common.
carrier: the empty cells that a link needs. If the opponent takes one, another serves.
"""

import heapq
from collections import Counter
from functools import cache
from typing import NamedTuple

from solvers.graph import UnionFind
from solvers.hex.rules import EDGES, Cell, Position, Stone, name_of, neighbours

_EDGE_NAMES = dict(
    zip((*EDGES[Stone.BLACK], *EDGES[Stone.WHITE]), ("top", "bottom", "left", "right"), strict=True)
)


class Link(NamedTuple):
    """A stone that cannot be cut from another, or from its edge, even if the opponent begins."""

    colour: Stone
    stone: Cell
    end: Cell
    carrier: tuple[Cell, ...]


class Route(NamedTuple):
    cells: tuple[Cell, ...]  # from the first edge to the second, without the bridges' carriers
    needed: int  # how many of them are empty


def spoken(end: Cell) -> str:
    """
    >>> spoken((2, 3)), spoken(EDGES[Stone.BLACK][0])
    ('c4', 'the top')
    """
    return f"the {_EDGE_NAMES[end]}" if end in _EDGE_NAMES else name_of(end)


def chains(position: Position, colour: Stone) -> dict[Cell, Cell]:
    """Each of the colour's stones and edges, with the one that stands for its chain."""
    own = dict.fromkeys([*EDGES[colour], *position.cells(colour)])
    sets = UnionFind((a, b) for a in own for b in (a, *neighbours(position.size)[a]) if b in own)
    return {cell: sets.find(cell) for cell in own}


def bridges(position: Position, colour: Stone, to_edges: bool = False) -> list[Link]:
    """Those between stones that are not joined already, and if asked, those to an edge."""
    chain, empty = chains(position, colour), set(position.cells(Stone.EMPTY))
    stones = position.cells(colour)
    return [
        Link(colour, stone, end, carrier)
        for stone in stones
        for end, carrier in steps(position.size)[stone]
        if carrier and (stone < end or (to_edges and end in _EDGE_NAMES))
        if chain.get(end, chain[stone]) != chain[stone]
        if empty.issuperset(carrier)
    ]


def shortest_route(position: Position, colour: Stone) -> Route | None:
    """Dijkstra over neighbours and bridges, in which only an empty cell costs a stone.

    Each way remembers the cells that it has used, since no cell can serve two bridges.
    """
    (start, goal), empty = EDGES[colour], frozenset(position.cells(Stone.EMPTY))
    usable = {*empty, *position.cells(colour), goal}
    # Of equal ways, the one with the fewest cells in use leaves the most room to go on.
    frontier: list[tuple[int, int, tuple[Cell, ...], frozenset[Cell]]]
    frontier, visited = [(0, 0, (start,), frozenset())], set[Cell]()
    while frontier:
        cost, _, way, used = heapq.heappop(frontier)
        if way[-1] == goal:
            return Route(way[1:-1], cost)
        if way[-1] not in visited:
            visited.add(way[-1])
            for end, carrier in steps(position.size)[way[-1]]:
                taken = (end, *carrier)
                free = empty.issuperset(carrier) and used.isdisjoint(taken)
                if free and end in usable and end not in visited:
                    entry = cost + (end in empty), len(used) + len(taken), (*way, end)
                    heapq.heappush(frontier, (*entry, used.union(taken)))
    return None


@cache
def steps(size: int) -> dict[Cell, list[tuple[Cell, tuple[Cell, ...]]]]:
    """For each cell and edge: its neighbours, then the far end of each bridge with its carrier."""
    around = neighbours(size)
    found = {}
    for cell, near in around.items():
        middles = [middle for middle in near if middle not in _EDGE_NAMES]
        shared = Counter(end for middle in middles for end in around[middle])
        ends = [end for end, count in shared.items() if count == 2 and end not in (cell, *near)]
        spans = [(end, tuple(m for m in middles if m in around[end])) for end in ends]
        found[cell] = [*((end, ()) for end in near), *spans]
    return found
