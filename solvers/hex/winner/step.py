"""One step of either way to tell who has won."""

from collections.abc import Mapping
from typing import NamedTuple

from solvers.hex.rules import EDGES, Cell, Stone, name_of

NORTH, SOUTH = EDGES[Stone.BLACK]
WHITE_HAS_WON = "A full board has exactly one winner, so White has won."


class Step(NamedTuple):
    """One step of either method. Its vertices are Black's stones and two edges."""

    words: str
    seen: tuple[Cell, ...]  # the vertices that have been dealt with, in order
    parents: Mapping[Cell, Cell]  # in the forest, or in the search's tree. A root has none
    picked: tuple[Cell, ...] = ()  # the vertices that the step is about
    queue: tuple[Cell, ...] = ()  # of the path search, from its front
    winner: Stone | None = None  # on the last step
    chain: tuple[Cell, ...] = ()  # the winning stones, if the method finds them


def vertex_name(vertex: Cell) -> str:
    """Return the name of a stone's cell, or "North" or "South" for an edge."""
    return {NORTH: "North", SOUTH: "South"}.get(vertex) or name_of(vertex)


def root_of(vertex: Cell, parents: Mapping[Cell, Cell]) -> Cell:
    """Return the root of a vertex's tree."""
    while vertex in parents:
        vertex = parents[vertex]
    return vertex
