"""An idea's diagram as a verdict stores it, by the names of its cells, and back."""

from collections.abc import Iterable

from game.shell.verdict import Drawing
from solvers.hex import Cell, Position, Stone, name_of
from solvers.hex.ideas.idea import Diagram


def names_of(cells: Iterable[Cell]) -> tuple[str, ...]:
    return tuple(map(name_of, cells))


def cells_named(names: Iterable[str], size: int) -> tuple[Cell, ...]:
    """Return the cells, but for any that are off the board. A save can be edited."""
    known = {name_of(cell): cell for cell in Position.empty(size).cells(Stone.EMPTY)}
    return tuple(known[name] for name in names if name in known)


def drawing_of(diagram: Diagram) -> Drawing | None:
    if diagram == Diagram():
        return None
    areas = tuple(map(names_of, diagram.areas))
    return Drawing(areas, names_of(diagram.stones), names_of(diagram.line))


def diagram_of(drawing: Drawing | None, size: int) -> Diagram:
    if not drawing:
        return Diagram()
    areas = tuple(cells_named(area, size) for area in drawing.areas)
    return Diagram(areas, cells_named(drawing.pieces, size), cells_named(drawing.line, size))
