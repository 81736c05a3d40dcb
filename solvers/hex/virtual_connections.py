"""The engine's virtual connections, as bridges, edge templates and the must-play region.

edge template: a chain's full connection to its edge that needs no other stone.
must-play:     the cells that all the opponent's winning threats need. Any other move loses.

A search holds only so many empty cells. Those farthest from the stones in question, or from the
shortest paths between the edges, are given to the opponent. So on any board a link may be missed,
but none is ever false.
"""

from collections.abc import Collection, Generator
from typing import NamedTuple

from solvers.hex.routes import Link, bridges, chains
from solvers.hex.rules import EDGES, Cell, Position, Stone, neighbours
from solvers.jobs import Work

_TALLEST_TEMPLATE = 5  # the farthest row from an edge at which a template is looked for


class BoardLinks(NamedTuple):
    """All the links that have been found in a position, for both colours."""

    bridges: tuple[Link, ...] = ()
    templates: tuple[Link, ...] = ()
    must_play: tuple[Cell, ...] = ()  # the region for the player to move; empty with no threat
    linked: Stone | None = None  # the colour whose edges cannot be parted, whoever moves


class HSearch:
    """One run of H-search for a colour in an unfinished game, which answers questions about links.

    By default it searches the whole position. With `stones`, the colour has only those stones, and
    the empty cells `within` an area. By default that area is the cells nearest to `near`, or to the
    stones. The search stops once the colour's edges are linked, and `linked` says whether they are.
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
            if within is None:
                within = nearest_empty(position, [near] if near else stones)
            empty = [cell for cell in within if not position[cell]][: connections.MAX_EMPTY]
            board[[self._spot(cell) for cell in empty]] = Stone.EMPTY
            board[[self._spot(cell) for cell in stones]] = colour
        self._memory = connections.new_h_search_memory(self._grid)
        self.linked = connections.connect(self._grid, board, int(colour), self._memory)

    def carrier(self, one: Cell, other: Cell) -> tuple[Cell, ...] | None:
        """Return the smallest carrier that links two stones or edges, or None if none was found.

        It is empty if they are in one chain.
        """
        if self._point(one) == self._point(other) > 0:
            return ()
        return min(self._carriers(one, other, full=True), key=len, default=None)

    def links(self, one: Cell, other: Cell) -> bool:
        """Return whether two stones or edges cannot be parted, even if the opponent moves first."""
        return self.carrier(one, other) is not None

    def threats(self, one: Cell, other: Cell) -> list[tuple[Cell, ...]]:
        """Return the carrier of each way to link two stones or edges by moving first."""
        return self._carriers(one, other, full=False)

    def _point(self, end: Cell) -> int:
        """Return the number by which the kernel knows the chain of a stone or an edge."""
        return self._edges.get(end) or int(self._memory.point[self._spot(end)])

    def _carriers(self, one: Cell, other: Cell, full: bool) -> list[tuple[Cell, ...]]:
        """Return the cells of each full connection, or each semi, between two stones or edges."""
        from solvers.hex.engine.connections import MAX_EMPTY, carriers_between

        points = self._point(one), self._point(other)
        if min(points) < MAX_EMPTY:  # a stone that the search had no room for
            return []
        table = self._memory.fulls if full else self._memory.semis
        stride = self._grid.stride
        found = carriers_between(self._memory, table, *points)
        return [tuple((s % stride - 1, s // stride - 1) for s in spots) for spots in found]

    def _spot(self, cell: Cell) -> int:
        """Return a cell's index in the kernel's board."""
        return (cell[1] + 1) * self._grid.stride + cell[0] + 1


def finding_links(position: Position) -> Generator[Work, None, BoardLinks]:
    """Find both colours' bridges and edge templates, and the must-play region."""
    if position.winner:
        return BoardLinks()
    all_bridges: list[Link] = []
    all_templates: list[Link] = []
    linked = None
    for colour in EDGES:
        yield Work("Finding the links")
        all_bridges += bridges(position, colour)
        for chain in groups(position, colour):
            all_templates += templates(position, colour, chain)
        if HSearch(position, colour).linked:
            linked = colour
    region = () if linked else must_play(position)
    return BoardLinks(tuple(all_bridges), tuple(all_templates), region, linked)


def groups(position: Position, colour: Stone) -> list[list[Cell]]:
    """Return the stones of each of the colour's chains. Chains that touch the same edge are one."""
    chain = chains(position, colour)
    found: dict[Cell, list[Cell]] = {}
    for stone in position.cells(colour):
        found.setdefault(chain[stone], []).append(stone)
    return list(found.values())


def templates(position: Position, colour: Stone, chain: list[Cell]) -> list[Link]:
    """Return a chain's edge templates: its links to nearby edges that need no other stone."""
    axis = 1 if colour is Stone.BLACK else 0
    found: list[Link] = []
    search = None
    for edge, line in zip(EDGES[colour], (0, position.size - 1), strict=True):
        rows = {stone: abs(stone[axis] - line) for stone in chain}
        if 0 < min(rows.values()) < _TALLEST_TEMPLATE:
            search = search or HSearch(position, colour, chain)
            if carrier := search.carrier(chain[0], edge):
                beside = (s for s in chain if set(neighbours(position.size)[s]) & set(carrier))
                found.append(Link(colour, min(beside, key=rows.__getitem__), edge, carrier))
    return found


def must_play(position: Position) -> tuple[Cell, ...]:
    """Return the cells in which the player to move must play, to stop the opponent linking up.

    There are none if the opponent has no such threat, or has linked up already.
    """
    opponent = position.to_move.other
    search = HSearch(position, opponent)
    threats = [] if search.linked else search.threats(*EDGES[opponent])
    return tuple(sorted(set(threats[0]).intersection(*threats))) if threats else ()


def nearest_empty(position: Position, stones: Collection[Cell]) -> list[Cell]:
    """Return every empty cell, those nearest to the stones first."""
    order = list(stones)
    seen = {*order, *EDGES[Stone.BLACK], *EDGES[Stone.WHITE]}
    for cell in order:
        new = [other for other in neighbours(position.size)[cell] if other not in seen]
        order += new
        seen.update(new)
    return [cell for cell in order if not position[cell]]
