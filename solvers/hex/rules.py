"""The rules of Hex.

cell:  (column, row) from the top left, written a1 to s19.
edge:  Black joins the top to the bottom, and White the left to the right.
swap:  in place of his first move, the second player may take over the first one's stone.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache, cached_property
from typing import NamedTuple

from solvers.errors import BadInput, IllegalMove, quoted
from solvers.graph import Graph, NoPath, UGraph, breadth_first_path, dijkstra_path
from solvers.graph.union_find import UnionFind

Cell = tuple[int, int]

MIN_SIZE, MAX_SIZE, DEFAULT_SIZE = 3, 19, 11
_FORWARD = ((1, 0), (0, 1), (-1, 1))  # the steps to half of a cell's neighbours


class Stone(IntEnum):
    """What stands on a cell. Black and white also name the players."""

    EMPTY = 0
    BLACK = 1
    WHITE = 2

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def other(self) -> "Stone":
        """The opposite colour, or `EMPTY` for `EMPTY`."""
        return Stone(-self % 3)


# Each colour's two edges are vertices of the board graph too, under names that no cell has.
EDGES = {Stone.BLACK: ((-1, -1), (-1, -2)), Stone.WHITE: ((-2, -1), (-2, -2))}


class Place(NamedTuple):
    """The move that puts a stone on a cell."""

    colour: Stone
    cell: Cell


@dataclass(frozen=True)
class Swap:
    """The move that takes over the first stone.

    A swap of `pieces` mirrors the stone and changes its colour. Otherwise the board stays as it is,
    and the players exchange colours.
    """

    colour: Stone
    pieces: bool = True


@dataclass(frozen=True)
class Pass:
    """The move that leaves the board as it is."""

    colour: Stone


@dataclass(frozen=True)
class Resign:
    """The move that gives the game up."""

    colour: Stone
    forfeit: bool = False


@dataclass(frozen=True)
class SetUp:
    """An edit of the board, or of whose turn it is, that counts as no turn."""

    stones: tuple[Place, ...] = ()  # a place with `Stone.EMPTY` clears its cell
    to_move: Stone | None = None


Move = Place | Swap | Pass | Resign | SetUp


@dataclass(frozen=True)
class Position:
    """A board and the player to move. Either colour may play at any time, as records need.

    >>> position = Position.empty(3).after("b1", "a1", "b2", "c2", "a3")
    >>> position.winner, [name_of(cell) for cell in position.winning_chain()]
    (<Stone.BLACK: 1>, ['b1', 'b2', 'a3'])
    """

    size: int
    stones: tuple[Stone, ...]  # row by row
    to_move: Stone = Stone.BLACK
    turns: int = 0  # how many placements, swaps and passes have been made
    resigned: Stone | None = None
    swap: Swap | None = field(default=None, compare=False)  # the swap that has been made, if any

    @classmethod
    def empty(cls, size: int = DEFAULT_SIZE) -> "Position":
        """Return an empty board. Raises `BadInput` unless the size is 3 to 19."""
        if not MIN_SIZE <= size <= MAX_SIZE:
            raise BadInput(f"the size must be from {MIN_SIZE} to {MAX_SIZE}, not {size}")
        return cls(size, (Stone.EMPTY,) * size**2)

    def __getitem__(self, cell: Cell) -> Stone:
        if not self._is_on_board(cell):
            raise IndexError(f"{cell} is off the {self.size}x{self.size} board")
        return self.stones[cell[1] * self.size + cell[0]]

    def at(self, cell: Cell) -> Stone | None:
        """Return what stands on a cell, or None if the cell is off the board."""
        return self[cell] if self._is_on_board(cell) else None

    def cells(self, stone: Stone) -> list[Cell]:
        """Return the cells that hold this stone, row by row."""
        size = self.size
        return [(i % size, i // size) for i, each in enumerate(self.stones) if each == stone]

    @property
    def swappable(self) -> bool:
        """Whether one turn has been taken, and has left one stone to take over.

        `play` also accepts a swap of a lone stone that got there otherwise, as records need.
        """
        return self.turns == 1 and not self.swap and self._has_one_stone()

    @property
    def sides_swapped(self) -> bool:
        """Whether the players have exchanged colours, so that the opener is now White."""
        return bool(self.swap and not self.swap.pieces)

    @cached_property
    def winner(self) -> Stone | None:
        """The colour that has joined its edges, if either has."""
        for colour, edges in EDGES.items():
            enough = self.stones.count(colour) >= self.size
            if enough and UnionFind(self._touching_pairs(colour)).connected(*edges):
                return colour
        return None

    @property
    def victor(self) -> Stone | None:
        """The colour that has won, by connection or by the other's resignation."""
        return self.winner or (self.resigned.other if self.resigned else None)

    def winning_chain(self) -> list[Cell]:
        """Return the fewest stones that join the winner's edges, or none if nobody has won."""
        if not self.winner:
            return []
        chain = breadth_first_path(UGraph(self._touching_pairs(self.winner)), *EDGES[self.winner])
        return list(chain.vertices[1:-1])

    def shortest_path(self, colour: Stone) -> list[Cell] | None:
        """Return the path between the colour's edges that needs the fewest more stones.

        The path includes the colour's own stones. It is None if the opponent has cut the edges
        apart.
        """
        graph: Graph[Cell] = Graph()
        start, goal = EDGES[colour]
        costs = dict.fromkeys(self.cells(Stone.EMPTY), 1.0)
        # An own stone costs next to nothing, which makes the shorter of two equal paths win.
        costs |= dict.fromkeys([*self.cells(colour), start, goal], 1e-4)
        for cell in costs:
            graph.add_vertex(cell)
            for other in neighbours(self.size)[cell]:
                if other in costs:
                    graph.add_edge(cell, other, costs[other])
        try:
            return list(dijkstra_path(graph, start, goal).vertices[1:-1])
        except NoPath:
            return None

    def play(self, move: Move) -> "Position":
        """Return the position after the move. Raises `IllegalMove`."""
        if isinstance(move, SetUp):
            to_move = move.to_move or self.to_move
            stones = self._stones_with(*move.stones)
            return Position(self.size, stones, to_move, self.turns, swap=self.swap)
        if not isinstance(move, Move) or move.colour not in (Stone.BLACK, Stone.WHITE):
            raise IllegalMove(f"{move!r} is not a move by Black or White")
        if isinstance(move, Resign):
            return replace(self, resigned=move.colour)
        stones = self.stones
        to_move = move.colour.other
        if isinstance(move, Place):
            stones = self._stones_with(move)
            if self[move.cell]:
                raise IllegalMove(f"{name_of(move.cell)} is already taken")
        elif isinstance(move, Swap):
            if self.swap or not self._has_one_stone():
                raise IllegalMove("a swap is only possible once, and with one stone on the board")
            first = max(self.stones)
            ((column, row),) = self.cells(first)
            to_move = first if move.pieces else first.other
            if move.pieces:
                mirrored = Place(first.other, (row, column))
                stones = self._stones_with(Place(Stone.EMPTY, (column, row)), mirrored)
        swap = move if isinstance(move, Swap) else self.swap
        return Position(self.size, stones, to_move, self.turns + 1, self.resigned, swap)

    def after(self, *names: str) -> "Position":
        """Return the position with stones on the named cells, the colours taking turns."""
        for name in names:
            self = self.play(Place(self.to_move, cell_named(name)))
        return self

    def diagram(self) -> str:
        """Return the board as text, with X for Black and O for White."""
        letters = " ".join(name_of((column, 0))[0] for column in range(self.size))
        rows = (
            f"{' ' * row}{row + 1:2} "
            + " ".join(".XO"[self[column, row]] for column in range(self.size))
            for row in range(self.size)
        )
        return "\n".join([f"   {letters}", *rows])

    def _has_one_stone(self) -> bool:
        return self.stones.count(Stone.EMPTY) == self.size**2 - 1

    def _is_on_board(self, cell: Cell) -> bool:
        """Return whether a cell is on the board."""
        return 0 <= cell[0] < self.size and 0 <= cell[1] < self.size

    def _stones_with(self, *places: Place) -> tuple[Stone, ...]:
        """Return the stones with these placed over them. Raises `IllegalMove` off the board."""
        stones = list(self.stones)
        for colour, cell in places:
            if not self._is_on_board(cell):
                raise IllegalMove(f"{name_of(cell)} is off the {self.size}x{self.size} board")
            stones[cell[1] * self.size + cell[0]] = colour
        return tuple(stones)

    def _touching_pairs(self, colour: Stone) -> Iterator[tuple[Cell, Cell]]:
        """Return each pair of the colour's stones and edges that touch."""
        own = {*self.cells(colour), *EDGES[colour]}
        return ((a, b) for a in sorted(own) for b in neighbours(self.size)[a] if a < b and b in own)


def winning_cell(position: Position, colour: Stone) -> Cell | None:
    """Return a cell on which one more stone would join the colour's edges, if there is one."""
    gaps = [cell for cell in position.shortest_path(colour) or () if not position[cell]]
    return gaps[0] if len(gaps) == 1 else None


def board_graph(size: int) -> UGraph[Cell]:
    """Return the graph of the board's cells, with a vertex for each of the four edges too.

    The top is (-1, -1), the bottom (-1, -2), the left (-2, -1) and the right (-2, -2).
    """
    graph: UGraph[Cell] = UGraph()
    for row in range(size):
        for column in range(size):
            for across, down in _FORWARD:
                if 0 <= column + across < size and row + down < size:
                    graph.add_edge((column, row), (column + across, row + down))
        for black, white, line in zip(*EDGES.values(), (0, size - 1), strict=True):
            graph.add_edge(black, (row, line))
            graph.add_edge(white, (line, row))
    return graph


@cache
def neighbours(size: int) -> dict[Cell, list[Cell]]:
    """Return the neighbours of each cell and each edge of the board. A neighbour may be an edge."""
    graph = board_graph(size)
    return {vertex: graph.neighbours(vertex) for vertex in graph}


def is_cell(vertex: Cell) -> bool:
    """Return whether a vertex of the board graph is a cell, and not one of the four edges."""
    return min(vertex) >= 0


def distance(one: Cell, other: Cell) -> int:
    """Return the fewest steps from one cell to the other."""
    x, y = one[0] - other[0], one[1] - other[1]
    return max(abs(x), abs(y), abs(x + y))


def name_of(cell: Cell) -> str:
    """Return the name of a cell, such as c4."""
    return f"{chr(ord('a') + cell[0])}{cell[1] + 1}"


def cell_named(name: str) -> Cell:
    """Return the cell with this name, in upper or lower case. Raises `BadInput`.

    >>> cell_named("C10")
    (2, 9)
    """
    if not re.fullmatch(r"[A-Za-z][0-9]{1,3}", name):
        raise BadInput(f"{quoted(name)} is not a cell, such as c4")
    return ord(name[0].lower()) - ord("a"), int(name[1:]) - 1
