"""A graph as CSV: an edge in each row, under a header that names the columns."""

import csv
import io
from collections.abc import Iterator

from solvers.errors import BadInput
from solvers.graph.formats.builder import Builder, check_edge_lines, check_line_lengths
from solvers.graph.formats.columns import named_ends
from solvers.graph.formats.lists import read_notes
from solvers.graph.formats.rows import Line, read_rows

_DELIMITERS = ",;\t| "
_HEAD = 40  # lines by which the delimiter is told


def read_table(text: str, graph: Builder) -> None:
    check_line_lengths(text)
    check_edge_lines(text, r'"?[^#\s,;|"]', spare=1)
    delimiter = max(_DELIMITERS, key=lambda each: _fitness(text, each))
    graph.local = delimiter == ";"
    read_notes(text, graph)
    read_rows(_rows(text, delimiter), graph)


def _rows(text: str, delimiter: str) -> Iterator[Line]:
    """Each row that is neither empty nor a note, with the number of its last line."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    before = 0
    try:
        for cells in reader:
            row = list(map(str.strip, cells))
            if reader.line_num > before + 1 and cells[-1].endswith("\n"):
                raise csv.Error("a quotation mark is never closed")
            before = reader.line_num
            if any(row) and not (row[0].startswith(("#", "sep=")) and _is_note(row)):
                yield before, row
            elif before == 1 and row and named_ends([header := [row[0].lstrip("# "), *row[1:]]]):
                yield before, header  # as NumPy writes one, behind a #
    except csv.Error as error:
        raise BadInput(f"line {before + 1}: {error}") from None


def _is_note(row: list[str]) -> bool:
    return row[0].startswith(("# ", "sep=")) or not any(row[1:])


def _fitness(text: str, delimiter: str) -> tuple[bool, bool, int, bool]:
    """A comma may also be a decimal point, so it wins only if it parts more of the lines.

    A space may be part of a name, so it wins only if nothing else parts the header.
    """
    lines = text[:10_000].split("\n")[:_HEAD]
    rows = [row for row in csv.reader(lines, delimiter=delimiter) if any(row[1:])]
    headed = any(named_ends([row]) for row in rows[:5])
    return headed, delimiter != " ", len(rows), delimiter != ","
