"""One edge of the board as its owner sees it, and proofs that a stone can reach it."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from solvers.hex.race import spoken
from solvers.hex.rules import EDGES, Cell, Position, Stone, neighbours
from solvers.jobs import finish

if TYPE_CHECKING:
    from solvers.hex.engine.proofs import Prover

_MAX_NODES, _MAX_BYTES = 24, 10_000_000  # of one proof, and of the solver's table


class Edge(NamedTuple):
    """Rows are counted from the edge, so the cells that touch it are on row 1."""

    colour: Stone
    vertex: Cell  # as in `EDGES`
    size: int

    def __str__(self) -> str:
        return spoken(self.vertex)

    def row(self, cell: Cell) -> int:
        line = cell[self.colour is Stone.BLACK]
        return self.size - line if self._far else line + 1

    def beneath(self, cell: Cell) -> tuple[Cell, Cell]:
        """Return a cell's two neighbours on the row nearer the edge. They may be off the board."""
        (x, y), way = cell, 1 if self._far else -1
        straight = (x, y + way) if self.colour is Stone.BLACK else (x + way, y)
        slanted = (x - way, y + way) if self.colour is Stone.BLACK else (x + way, y - way)
        return straight, slanted

    def behind(self, cell: Cell) -> Iterator[Cell]:
        """Yield the cells in a straight line from this one to the opposite edge."""
        (x, y), (toward_x, toward_y) = cell, self.beneath(cell)[0]
        for steps in range(1, self.size - self.row(cell) + 1):
            yield x + steps * (x - toward_x), y + steps * (y - toward_y)

    @property
    def _far(self) -> bool:
        return self.vertex == EDGES[self.colour][1]


def edges_of(colour: Stone, size: int) -> list[Edge]:
    return [Edge(colour, vertex, size) for vertex in EDGES[colour]]


def solid_chain(position: Position, stone: Cell) -> set[Cell]:
    """Return the stones that are joined to this one, without going through an edge."""
    found, frontier = {stone}, [stone]
    for cell in frontier:
        for near in neighbours(position.size)[cell]:
            if min(near) >= 0 and near not in found and position[near] is position[stone]:
                found.add(near)
                frontier.append(near)
    return found


def reaches(
    position: Position, stone: Cell, edge: Edge, area: Collection[Cell], first: Stone
) -> bool | None:
    """Return whether a stone can be joined to its edge within an area, if `first` moves first.

    It is None if the solver cannot tell at once. A link that is proved holds on the whole board.
    """
    return _owner_wins(edge_problem(position, stone, edge, area, first), edge.colour)


def edge_problem(
    position: Position, stone: Cell, edge: Edge, area: Collection[Cell], first: Stone
) -> Position:
    """Return a position that the stone's owner wins only by joining that stone to the edge.

    The opponent gets every cell outside the area. A line of stones then joins the stone to the
    opposite edge, and is walled in so that it is of no other use.
    """
    colour, around = edge.colour, neighbours(position.size)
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
    if problem.winner:
        return problem.winner is owner
    proof = finish(_prover(problem.size).deciding(problem, _MAX_NODES))
    return None if proof is None else proof.mover_wins == (problem.to_move is owner)


@lru_cache(maxsize=1)
def _prover(size: int) -> "Prover":
    from solvers.hex.engine.proofs import Prover

    return Prover(size, _MAX_BYTES)
