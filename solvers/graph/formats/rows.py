"""Edges from the rows of a table, whether commas or blanks part its cells."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice

from solvers.errors import Ambiguous, BadInput, Question, located, quoted
from solvers.graph.formats import lookalikes
from solvers.graph.formats.builder import PREVIEWED, Builder
from solvers.graph.formats.columns import (
    NO_COLUMN,
    Columns,
    column_questions,
    columns_of,
    has_header,
    named_ends,
)
from solvers.graph.formats.directions import Way, way_in
from solvers.graph.formats.weights import is_amount
from solvers.notes import note

Line = tuple[int, list[str]]  # a row's cells, after the number of its line

_HEAD = 200  # rows by which the columns are judged
_MAX_ABOVE = 20  # rows before the header, such as a title
_COUNT = re.compile("[0-9]{1,9}")


def read_rows(lines: Iterator[Line], graph: Builder, spaced: bool = False) -> None:
    """Add an edge for each row. Where cells are `spaced`, a label may fill several."""
    head = list(islice(lines, _HEAD))
    try:
        if head:
            _read(head, lines, graph, spaced)
    except Ambiguous as error:
        error.rows = [cells for _, cells in head[:PREVIEWED]]
        raise


def _read(head: list[Line], rest: Iterator[Line], graph: Builder, spaced: bool) -> None:
    options, rows = graph.options, [cells for _, cells in head]
    above, header = _find_header(rows, options.header)
    counts = _count_rows(rows) if not above and options.header is None else 0
    names_ends = header and named_ends(rows[above - 1 :])
    known = names_ends or (header and _numbers_its_columns(rows))
    if not (options.source or options.target or options.header or known):
        lookalikes.check_rows(rows, whole=len(head) < _HEAD)
        if counts:
            lookalikes.check_rows(rows[counts:], whole=len(head) < _HEAD)
    with located(f"line {head[max(0, above - 1) + counts][0]}"):
        try:
            columns = columns_of(header, rows[above + counts :], options, spaced)
        except Ambiguous as error:
            error.questions = column_questions(header, rows[above + counts :], options)
            raise
    if header and not names_ends and options.header is None:
        note(f"line {head[above - 1][0]} is a header")
    _add_edges(chain(head[above + counts :], rest), header, columns, graph, spaced)
    if counts:
        _check_counts(head[:counts], graph)
    elif not above and options.header is None:
        _check_first_edge(head, columns, graph)


def _find_header(rows: list[list[str]], stated: bool | None) -> tuple[int, list[str] | None]:
    """Return how many rows stand above the edges, and the last of them if it names the columns."""
    if stated is False:
        return 0, None
    for index, row in enumerate(rows[:_MAX_ABOVE]):
        if named_ends(rows[index:]):
            # A row above it that is as full as the header is an edge, so then this is one too.
            if all(_filled(above) < 2 or _filled(above) != _filled(row) for above in rows[:index]):
                return index + 1, row
            break
        if _filled(row) > 1 and any(map(is_amount, row)):
            break
    if _numbers_its_columns(rows):
        return 1, rows[0]
    titles = next((n for n, row in enumerate(rows[:_MAX_ABOVE]) if _filled(row) > 1), 0)
    if rows[titles + 1 :] and has_header(rows[titles:]):
        return titles + 1, rows[titles]
    if stated:
        return 1, None if all(map(_COUNT.fullmatch, rows[0])) else rows[0]
    return 0, None


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _numbers_its_columns(rows: list[list[str]]) -> bool:
    """Return whether a header is the default of pandas or R, above a column of row numbers."""
    first, defaults = rows[0], (["", "0", "1", "2"], ["", "V1", "V2", "V3"])
    is_default = len(first) > 2 and any(first == default[: len(first)] for default in defaults)
    return is_default and not lookalikes.is_matrix(rows, whole=True)


def _count_rows(rows: list[list[str]]) -> int:
    """Return how many first rows hold only counts, as their being shorter than the rest shows."""
    for count in (2, 1):
        above, below = rows[:count], rows[count:]
        whole = all(_COUNT.fullmatch(cell) for row in above for cell in row)
        if whole and below and sum(map(len, above)) <= 3:
            widths = {len(row) for row in below}
            if len(widths) == 1 and all(len(row) not in widths for row in above):
                return count
    return 0


def _check_counts(above: list[Line], graph: Builder) -> None:
    """Say that the first rows were skipped, or refuse if they do not count what follows."""
    numbers = [int(cell) for _, cells in above for cell in cells]
    if len(graph) not in numbers and len(above[0][1]) > 1:
        raise _doubt_about(above[0], "counts")
    note(f"{'line' if len(above) == 1 else 'all up to line'} {above[-1][0]} holds counts")


def _check_first_edge(head: list[Line], columns: Columns, graph: Builder) -> None:
    """Refuse a first row that was read as an edge, but may as well be a header or two counts."""
    first = head[0][1]
    if len(graph) < 2:
        return
    if all(map(_COUNT.fullmatch, first)):
        vertices, edges = int(first[0]), int(first[-1])
        ends = (cells[index] for _, cells in head[1:] for index in columns[:2])
        fits = all(_COUNT.fullmatch(end) and int(end) <= vertices for end in ends)
        if fits and edges == len(graph) - 1 and (len(first) == 2 or first[0] == first[1]):
            raise _doubt_about(head[0], "the counts of vertices and edges")
    is_alone = all(graph.mentions_of(first[index]) == 1 for index in columns[:2])
    if is_alone and not any(map(is_amount, first)) and columns.direction == NO_COLUMN:
        raise _doubt_about(head[0], "a header")


def _doubt_about(line: Line, other: str) -> Ambiguous:
    number, cells = line
    answers = {"An edge": False, other.capitalize(): True}
    return Ambiguous(
        f"line {number}: {quoted(' '.join(cells))} could be an edge, or {other}",
        "give --header to skip it, or --no-header to read it as an edge",
        [Question("header", f"Line {number} is", answers)],
    )


def _add_edges(
    lines: Iterator[Line], header: list[str] | None, columns: Columns, graph: Builder, spaced: bool
) -> None:
    (source, target, weight, label, direction), options = columns, graph.options
    width = len(header) if header else max(columns) + 1
    heading = header[direction] if header and direction != NO_COLUMN else ""
    # With no header, further words belong to the label, and chosen columns may be among others.
    open_ended = not header and (spaced or bool(options.source or options.target or options.weight))

    @cache
    def way_of(cell: str) -> Way:
        if way := way_in(heading, cell):
            return way
        if cell and (header or cell not in ("-", "to")):  # which join the ends, and say no more
            raise BadInput(f"{quoted(cell)} is not a direction, such as directed or undirected")
        return Way.UNSTATED

    for number, row in lines:
        try:
            if len(row) != width:
                row = _fitted(row, width, columns, open_ended)
            if not (row[source] and row[target]):
                raise BadInput("the edge lacks a vertex name")
            if row == header:  # as where two files have been joined
                continue
            row.append("")  # for a role with no column
            way = Way.UNSTATED if direction == NO_COLUMN else way_of(row[direction])
            graph.add_edge(number, row[source], row[target], row[weight], row[label], way)
            row.pop()
        except BadInput as error:
            raise BadInput(f"line {number}: {error}") from None
    if direction != NO_COLUMN:
        note(f"column {quoted(heading) if heading else direction + 1} gives the directions")


def _fitted(row: list[str], width: int, columns: Columns, open_ended: bool) -> list[str]:
    """Return a row with as many cells as the table has columns."""
    if len(row) <= max(columns[:2]):
        raise BadInput(f"{quoted(' '.join(row))} lacks a vertex name; write two, such as A,B")
    if len(row) < width or not any(row[width:]):
        return (row + [""] * width)[:width]
    if open_ended and columns.label == width - 1:
        return [*row[: width - 1], " ".join(row[width - 1 :])]
    if open_ended and columns.weight != NO_COLUMN:
        return row[:width]
    raise BadInput(f"the row has {len(row)} cells, but the table {width} columns")
