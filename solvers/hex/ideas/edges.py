"""One edge of the board as its owner sees it, and proofs that a stone can reach it."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from solvers.hex.routes import name_of_end
from solvers.hex.rules import EDGES, Cell, Position, Stone, is_cell, neighbours
from solvers.jobs import finish

if TYPE_CHECKING:
    from solvers.hex.engine.proofs import Prover

_MAX_NODES = 24  # the most positions in one proof
_MAX_BYTES = 10_000_000  # the size of the solver's table


class Edge(NamedTuple):
    """One of the board's four edges, with its owner. The cells that touch it are on its row 1."""

    colour: Stone
    vertex: Cell  # its vertex in the board graph, as in `EDGES`
    size: int

    def __str__(self) -> str:
        return name_of_end(self.vertex)

    def row(self, cell: Cell) -> int:
        """Return a cell's row, counted from 1 at this edge."""
        line = cell[self.colour is Stone.BLACK]
        return self.size - line if self._far else line + 1

    def beneath(self, cell: Cell) -> tuple[Cell, Cell]:
        """Return a cell's two neighbours on the row nearer the edge. They may be off the board."""
        x, y = cell
        way = 1 if self._far else -1
        straight = (x, y + way) if self.colour is Stone.BLACK else (x + way, y)
        slanted = (x - way, y + way) if self.colour is Stone.BLACK else (x + way, y - way)
        return straight, slanted

    def behind(self, cell: Cell) -> Iterator[Cell]:
        """Yield the cells in a straight line from this one to the opposite edge."""
        x, y = cell
        toward_x, toward_y = self.beneath(cell)[0]
        for steps in range(1, self.size - self.row(cell) + 1):
            yield x + steps * (x - toward_x), y + steps * (y - toward_y)

    @property
    def _far(self) -> bool:
        """Whether this is the bottom or the right edge."""
        return self.vertex == EDGES[self.colour][1]


def edges_of(colour: Stone, size: int) -> list[Edge]:
    return [Edge(colour, vertex, size) for vertex in EDGES[colour]]


def solid_chain(position: Position, stone: Cell) -> set[Cell]:
    """Return the stones that are joined to this one, without going through an edge."""
    found = {stone}
    frontier = [stone]
    for cell in frontier:
        for near in neighbours(position.size)[cell]:
            if is_cell(near) and near not in found and position[near] is position[stone]:
                found.add(near)
                frontier.append(near)
    return found


def reaches(
    position: Position, stone: Cell, edge: Edge, area: Collection[Cell], first: Stone
) -> bool | None:
    """Return whether a stone can be joined to its edge within an area, if `first` moves first.

    The answer is None if the solver cannot tell at once. A proved link holds on the whole board.
    """
    return _owner_wins(edge_problem(position, stone, edge, area, first), edge.colour)


def edge_problem(
    position: Position, stone: Cell, edge: Edge, area: Collection[Cell], first: Stone
) -> Position:
    """Return a position that the stone's owner wins only by joining that stone to the edge.

    The opponent gets every cell outside the area. A line of stones then joins the stone to the
    opposite edge, and is walled in so that it is of no other use.
    """
    colour = edge.colour
    around = neighbours(position.size)
    chain = solid_chain(position, stone)
    tether = set(edge.behind(max(sorted(chain), key=edge.row)))
    beside_chain = {near for cell in chain for near in around[cell]}
    wall = {near for cell in tether for near in around[cell]} - beside_chain

    def stone_on(cell: Cell) -> Stone:
        if cell in chain or cell in tether:
            return colour
        usable = cell in area and cell not in wall and edge.row(cell) < position.size
        return position[cell] if usable else colour.other

    cells = Position.empty(position.size).cells(Stone.EMPTY)
    return Position(position.size, tuple(map(stone_on, cells)), first)


@lru_cache(maxsize=1024)
def _owner_wins(problem: Position, owner: Stone) -> bool | None:
    """Return whether `owner` wins a position, or None if a very short search cannot prove it."""
    if problem.winner:
        return problem.winner is owner
    proof = finish(_prover(problem.size).deciding(problem, _MAX_NODES))
    return None if proof is None else proof.mover_wins == (problem.to_move is owner)


@lru_cache(maxsize=1)
def _prover(size: int) -> "Prover":
    """Return the solver that all proofs about edges share, on this size of board."""
    from solvers.hex.engine.proofs import Prover

    return Prover(size, _MAX_BYTES)
