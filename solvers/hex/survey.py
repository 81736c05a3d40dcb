"""The engine's virtual connections, in the shapes that players name.

edge template: a chain's full connection to its edge that needs no other stone.
must-play:     the cells that all the opponent's winning threats need. Any other move loses.

A search holds only so many empty cells. Those farthest from the stones in question, or from the
shortest paths between the edges, are given to the opponent. So on any board a link may be missed,
but none is ever false.
"""

from collections.abc import Collection, Generator
from typing import NamedTuple

from solvers.hex.race import Link, bridges, chains
from solvers.hex.rules import EDGES, Cell, Position, Stone, neighbours
from solvers.jobs import Work

_TALLEST_TEMPLATE = 5  # rows


class Survey(NamedTuple):
    bridges: tuple[Link, ...] = ()
    templates: tuple[Link, ...] = ()
    must_play: tuple[Cell, ...] = ()  # for the player to move; none if there is no threat
    linked: Stone | None = None  # whose edges cannot be parted, whoever moves


class HSearch:
    """A colour's connections from edge to edge, or those of some stones. Nobody may have won.

    With `stones`, the colour has only those, and the empty cells `within` an area. By default that
    is the cells nearest to `near`, or to the stones. The search stops once the edges are linked.
    """

    def __init__(
        self,
        position: Position,
        colour: Stone,
        stones: Collection[Cell] = (),
        near: Cell | None = None,
        within: Collection[Cell] | None = None,
    ) -> None:
        from solvers.hex.engine import connections, grid

        self._grid = grid.grid_of(position.size)
        self._edges = dict(zip(EDGES[colour], connections.EDGE_POINTS, strict=True))
        board = self._grid.blank.copy()
        board[self._grid.cells] = colour.other if stones else position.stones
        if stones:
            area = nearest_empty(position, [near] if near else stones) if within is None else within
            empty = [cell for cell in area if not position[cell]][: connections.MAX_EMPTY]
            board[[self._spot(cell) for cell in empty]] = Stone.EMPTY
            board[[self._spot(cell) for cell in stones]] = colour
        self._work = connections.new_connections(self._grid)
        self.linked = connections.connect(self._grid, board, int(colour), self._work)

    def carrier(self, one: Cell, other: Cell) -> tuple[Cell, ...] | None:
        """The smallest that links two stones or edges: empty if they touch, None if none does."""
        if self._point(one) == self._point(other) > 0:
            return ()
        return min(self._carriers(one, other, full=True), key=len, default=None)

    def links(self, one: Cell, other: Cell) -> bool:
        """Whether two stones or edges cannot be parted, even if the opponent moves first."""
        return self.carrier(one, other) is not None

    def threats(self, one: Cell, other: Cell) -> list[tuple[Cell, ...]]:
        """The carrier of each way to link two stones or edges by moving first."""
        return self._carriers(one, other, full=False)

    def _point(self, end: Cell) -> int:
        return self._edges.get(end) or int(self._work.point[self._spot(end)])

    def _carriers(self, one: Cell, other: Cell, full: bool) -> list[tuple[Cell, ...]]:
        from solvers.hex.engine.connections import MAX_EMPTY, carriers_between

        points = self._point(one), self._point(other)
        if min(points) < MAX_EMPTY:  # a stone that the search had no room for
            return []
        known, stride = self._work.fulls if full else self._work.semis, self._grid.stride
        found = carriers_between(self._work, known, *points)
        return [tuple((s % stride - 1, s // stride - 1) for s in spots) for spots in found]

    def _spot(self, cell: Cell) -> int:
        return (cell[1] + 1) * self._grid.stride + cell[0] + 1


def surveying(position: Position) -> Generator[Work, None, Survey]:
    if position.winner:
        return Survey()
    found, held, linked = list[Link](), list[Link](), None
    for colour in EDGES:
        yield Work("Finding the links")
        found += bridges(position, colour)
        for chain in groups(position, colour):
            held += templates(position, colour, chain)
        linked = colour if HSearch(position, colour).linked else linked
    return Survey(tuple(found), tuple(held), () if linked else must_play(position), linked)


def groups(position: Position, colour: Stone) -> list[list[Cell]]:
    """The stones of each chain. Those that touch the same edge are one."""
    chain, found = chains(position, colour), dict[Cell, list[Cell]]()
    for stone in position.cells(colour):
        found.setdefault(chain[stone], []).append(stone)
    return list(found.values())


def templates(position: Position, colour: Stone, chain: list[Cell]) -> list[Link]:
    axis, found, search = int(colour is Stone.BLACK), list[Link](), None
    for edge, line in zip(EDGES[colour], (0, position.size - 1), strict=True):
        rows = {stone: abs(stone[axis] - line) for stone in chain}
        if 0 < min(rows.values()) < _TALLEST_TEMPLATE:
            search = search or HSearch(position, colour, chain)
            if carrier := search.carrier(chain[0], edge):
                beside = (s for s in chain if set(neighbours(position.size)[s]) & set(carrier))
                found.append(Link(colour, min(beside, key=rows.__getitem__), edge, carrier))
    return found


def must_play(position: Position) -> tuple[Cell, ...]:
    opponent = position.to_move.other
    search = HSearch(position, opponent)
    threats = [] if search.linked else search.threats(*EDGES[opponent])
    return tuple(sorted(set(threats[0]).intersection(*threats))) if threats else ()


def nearest_empty(position: Position, stones: Collection[Cell]) -> list[Cell]:
    """Every empty cell, by breadth-first search from the stones."""
    order = list(stones)
    seen = {*order, *EDGES[Stone.BLACK], *EDGES[Stone.WHITE]}
    for cell in order:
        order += (new := [other for other in neighbours(position.size)[cell] if other not in seen])
        seen.update(new)
    return [cell for cell in order if not position[cell]]
