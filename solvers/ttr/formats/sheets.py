"""Reading and writing CSV as spreadsheets save it, with a header that names the columns."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, product

from solvers.errors import BadInput, located
from solvers.files import each_line
from solvers.ttr.formats.columns import column_headed, name_columns

Row = dict[str, str]  # a row's filled cells, by their columns' standard names

_MAX_ABOVE = 20  # how many lines are searched for the header, which may follow a title
_SAMPLED = 500  # how many rows are looked at, to judge a column without a usual heading


def read_sheet(
    text: str, needed: Sequence[str], wanted: Sequence[str] = ()
) -> Iterator[tuple[int, Row]] | None:
    r"""Return a CSV text's rows with their line numbers, or None if it has no fitting header.

    A header fits if it has the `needed` columns. The `wanted` columns are found under unusual
    headings too.

    >>> list(read_sheet("Roads\nTo;Notes;From\nMill;old;Pond", ("a", "b")))
    [(3, {'b': 'Mill', 'a': 'Pond'})]
    """
    for (number, line), delimiter in product(islice(each_line(text), _MAX_ABOVE), ",;\t"):
        cells = line.split(delimiter)
        is_comment = line[0] == "#" and cells[0].strip() != "#"
        if not is_comment and set(needed) <= set(map(column_headed, cells)):
            return _rows(text, number, delimiter, wanted)
    return None


def write_sheet(rows: Sequence[Mapping[str, object]]) -> str:
    """Return the rows as CSV, under a header of the first row's keys."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue()


def _rows(
    text: str, first: int, delimiter: str, wanted: Sequence[str]
) -> Iterator[tuple[int, Row]]:
    """Yield the line number and the named cells of each row below the header on line `first`."""
    rows = _cells(text, first, delimiter)
    _, header = next(rows)
    sample = list(islice(rows, _SAMPLED))
    with located(f"line {first}"):
        columns = name_columns(header, [cells for _, cells in sample], wanted)
    for number, cells in chain(sample, rows):
        if any(cells[len(header) :]):
            raise BadInput(f"line {number}: it has more cells than the header")
        if row := {c: cell for c, cell in zip(columns, cells, strict=False) if c and cell}:
            yield number, row


def _cells(text: str, first: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the header and the rows below it, without comments or repeats of the header."""
    lines: Iterable[str] = islice(io.StringIO(text, newline=None), first - 1, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows = ([" ".join(cell.split()) for cell in cells] for cells in reader)
    try:
        header = next(rows)
        yield first, header
        for cells in rows:
            is_comment = cells and cells[0].startswith("#") and not any(cells[1:])
            if cells != header and not is_comment:
                yield first - 1 + reader.line_num, cells
    except csv.Error as error:
        raise BadInput(f"line {first - 1 + reader.line_num}: broken CSV: {error}") from None
