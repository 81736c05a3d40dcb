"""CSV as spreadsheets save it. A header names the columns, in any order and among others."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product

from solvers.errors import BadInput
from solvers.files import each_line

Row = dict[str, str]  # by the columns' own names; empty cells are left out

_MOST_ABOVE = 20  # lines before the header, such as a title
_ENDS = {"a": "a 1 from source start origin", "b": "b 2 to target end destination"}
_AXES = {"x": "x", "y": "y", "latitude": "latitude lat", "longitude": "longitude lon lng long"}
_OTHERS = {
    "city": "city name cityname town place",
    "length": "length distance trains cars spaces weight cost",
    "colour": "colour color routecolour routecolor",
    "tunnel": "tunnel istunnel",
    "ferry": "ferry ferrylocomotives locomotives",
    "points": "points value score",
}


def _headings() -> Iterator[tuple[str, str]]:
    """Each way to head a column, such as "From city" or "lat_a", with the column's own name."""
    for column, words in (_ENDS | _AXES | _OTHERS).items():
        yield from ((word, column) for word in words.split())
    for (end, ends), (what, whats) in product(_ENDS.items(), (_AXES | {"": "city"}).items()):
        for one, other in product(ends.split(), whats.split()):
            yield from ((h, f"{what}_{end}".lstrip("_")) for h in (one + other, other + one))


_COLUMNS = {heading: column for heading, column in _headings() if not heading.isdigit()}


def read_sheet(text: str, needed: Sequence[str]) -> Iterator[tuple[int, Row]] | None:
    r"""Each row with the number of its line; or None, if no header has the `needed` columns.

    >>> list(read_sheet("Roads\nTo;Notes;From\nMill;old;Pond", ("a", "b")))
    [(3, {'b': 'Mill', 'a': 'Pond'})]
    """
    for (number, line), mark in product(islice(each_line(text), _MOST_ABOVE), ",;\t"):
        cells = line.split(mark)
        is_note = line[0] == "#" and cells[0].strip() != "#"
        if not is_note and set(needed) <= set(map(_column, cells)):
            return _rows(text, number, mark)
    return None


def write_sheet(rows: Sequence[Mapping[str, object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue()


def _column(heading: str) -> str | None:
    return _COLUMNS.get(re.sub(r"\([^()]*\)|[\W_]", "", heading.casefold()))


def _rows(text: str, first: int, mark: str) -> Iterator[tuple[int, Row]]:
    lines: Iterable[str] = islice(io.StringIO(text, newline=None), first - 1, None)
    reader = csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)
    try:
        header = next(reader)
        columns = list(map(_column, header))
        if twice := next((c for c in filter(None, columns) if columns.count(c) > 1), None):
            names = " and ".join(h for h, c in zip(header, columns, strict=True) if c == twice)
            raise BadInput(f"line {first}: the columns {names[:80]!r} mean the same; keep one")
        for cells in reader:
            number, cells = first - 1 + reader.line_num, [" ".join(c.split()) for c in cells]
            if cells == header or (cells and cells[0].startswith("#") and not any(cells[1:])):
                continue
            if any(cells[len(header) :]):
                raise BadInput(f"line {number}: it has more cells than the header")
            if row := {c: cell for c, cell in zip(columns, cells, strict=False) if c and cell}:
                yield number, row
    except csv.Error as error:
        raise BadInput(f"line {first - 1 + reader.line_num}: broken CSV: {error}") from None
