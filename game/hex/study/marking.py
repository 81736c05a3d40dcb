"""Putting marks on the board. They are SGF's, so other programs show them too."""

from enum import StrEnum
from itertools import count
from string import ascii_uppercase

from game.hex.match import HexMatch
from solvers.hex import Cell, name_of
from solvers.hex.sgf import MARKS, read_marks


class Mark(StrEnum):
    """The marks that can be put on a cell. Each value is the mark's property in SGF."""

    CIRCLE = "CR"
    SQUARE = "SQ"
    TRIANGLE = "TR"
    CROSS = "MA"
    LETTER = "LB"


def toggle_mark(match: HexMatch, cell: Cell, mark: Mark) -> None:
    """Put a mark on a cell of the position on show, in place of any other, or take it off again."""
    size = match.setup.size
    properties = match.properties(match.node)
    marks = list(read_marks(properties, size))
    present = {name for name, place, _ in marks if place == cell}
    changes = {
        name: _without(name, properties.get(name, []), cell, size)
        for name in MARKS
        if name in present or name == mark
    }
    if mark not in present:
        used = {label for _, _, label in marks}
        labels = (ascii_uppercase[n] if n < 26 else str(n - 25) for n in count())
        label = next(label for label in labels if label not in used)
        changes[mark].append(name_of(cell) + (f":{label}" if mark is Mark.LETTER else ""))
    match.edit(match.node, changes)


def _without(name: str, values: list[str], cell: Cell, size: int) -> list[str]:
    """Return a property's values less one cell. Only a value that covers the cell is rewritten."""
    kept = []
    for value in values:
        cells = [place for _, place, _ in read_marks({name: [value]}, size)]
        kept += [name_of(place) for place in cells if place != cell] if cell in cells else [value]
    return kept
