"""Converts an idea's markup to the `Illustration` of a verdict, which names cells, and back."""

from collections.abc import Iterable

from game.shell.verdict import Illustration
from solvers.hex import Cell, Position, Stone, name_of
from solvers.hex.ideas.idea import Markup


def names_of(cells: Iterable[Cell]) -> tuple[str, ...]:
    return tuple(map(name_of, cells))


def cells_named(names: Iterable[str], size: int) -> tuple[Cell, ...]:
    """Return the named cells, leaving out any that are off the board, as in an edited save."""
    known = {name_of(cell): cell for cell in Position.empty(size).cells(Stone.EMPTY)}
    return tuple(known[name] for name in names if name in known)


def drawing_of(markup: Markup) -> Illustration | None:
    """Return markup in the form that a verdict stores, or None if it is empty."""
    if markup == Markup():
        return None
    areas = tuple(map(names_of, markup.areas))
    return Illustration(areas, names_of(markup.stones), names_of(markup.line))


def markup_of(drawing: Illustration | None, size: int) -> Markup:
    """Return the markup that a verdict's drawing stands for, on a board of this size."""
    if not drawing:
        return Markup()
    areas = tuple(cells_named(area, size) for area in drawing.areas)
    return Markup(areas, cells_named(drawing.pieces, size), cells_named(drawing.line, size))
