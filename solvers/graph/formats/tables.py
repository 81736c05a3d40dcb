"""Reading a graph from CSV, which has an edge in each row and usually a header."""

import csv
import io
from collections.abc import Iterator

from solvers.errors import BadInput
from solvers.graph.formats.builder import GraphBuilder, check_edge_lines, check_line_lengths
from solvers.graph.formats.columns import named_ends
from solvers.graph.formats.lists import read_comments
from solvers.graph.formats.rows import NumberedRow, read_rows

_DELIMITERS = ",;\t| "
_HEAD = 40  # how many of the first lines are looked at, to choose the delimiter


def read_table(text: str, builder: GraphBuilder) -> None:
    """Read a CSV file into the builder, after working out its delimiter."""
    check_line_lengths(text)
    check_edge_lines(text, r'"?[^#\s,;|"]', spare=1)
    delimiter = max(_DELIMITERS, key=lambda each: _delimiter_rank(text, each))
    builder.comma_locale = delimiter == ";"
    read_comments(text, builder)
    read_rows(lambda: _rows(text, delimiter), builder)


def _rows(text: str, delimiter: str) -> Iterator[NumberedRow]:
    """Yield the line number and the cells of each row that is neither empty nor a comment.

    A row that spans several lines gets the number of its last.
    """
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    last_line = 0
    try:
        for cells in reader:
            row = list(map(str.strip, cells))
            if reader.line_num > last_line + 1 and cells[-1].endswith("\n"):
                raise csv.Error("a quotation mark is never closed")
            last_line = reader.line_num
            if any(row) and not (row[0].startswith(("#", "sep=")) and _is_comment(row)):
                yield last_line, row
            elif last_line == 1 and row:  # NumPy writes its header as a comment
                header = [row[0].lstrip("# "), *row[1:]]
                if named_ends([header]):
                    yield last_line, header
    except csv.Error as error:
        raise BadInput(f"line {last_line + 1}: {error}") from None


def _is_comment(row: list[str]) -> bool:
    return row[0].startswith(("# ", "sep=")) or not any(row[1:])


def _delimiter_rank(text: str, delimiter: str) -> tuple[bool, bool, int, bool]:
    """Return a sort key that is greatest for the text's most likely delimiter.

    A comma may also be a decimal point, so it wins only if it splits more of the lines. A space may
    be part of a name, so it wins only if nothing else splits the header.
    """
    lines = text[:10_000].split("\n")[:_HEAD]
    rows = [row for row in csv.reader(lines, delimiter=delimiter) if any(row[1:])]
    headed = any(named_ends([row]) for row in rows[:5])
    return headed, delimiter != " ", len(rows), delimiter != ","
