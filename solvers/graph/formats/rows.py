"""Reading edges from the rows of a table, whether commas or blanks separate its cells."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import compress, islice
from typing import NamedTuple

from solvers.errors import Ambiguous, BadInput, Question, located, quoted
from solvers.graph.formats import lookalikes
from solvers.graph.formats.builder import PREVIEW_ROWS, GraphBuilder
from solvers.graph.formats.columns import (
    MAX_COLUMNS,
    NO_COLUMN,
    Columns,
    column_questions,
    columns_of,
    has_header,
    named_ends,
)
from solvers.graph.formats.directions import Direction, direction_in
from solvers.graph.formats.weights import is_amount
from solvers.notes import collecting, note

NumberedRow = tuple[int, list[str]]  # the number of a row's line, and its cells

_MAX_ABOVE = 20  # the most rows, such as a title, that may stand above the header
_HEAD = 200  # how many of the first rows are looked at, to judge the columns
_LATE_CELLS = 20  # how many cells are looked at, to judge a column that is blank in those rows
_COUNT = re.compile("[0-9]{1,9}")


class _Layout(NamedTuple):
    """Where a table's edges begin, and which columns hold their parts."""

    above: int  # how many rows the header and any title take
    counts: int  # how many first rows hold only counts, in a table with no header
    header: list[str] | None
    columns: Columns


def read_rows(
    all_rows: Callable[[], Iterator[NumberedRow]], builder: GraphBuilder, spaced: bool = False
) -> None:
    """Add an edge to the builder for each row of a table.

    Each call of `all_rows` starts again from the first row. `spaced` says that blanks separate the
    cells, so a label may fill several.
    """
    head = list(islice(all_rows(), _HEAD))
    try:
        if head:
            _read_table(head, all_rows, builder, spaced)
    except Ambiguous as error:
        error.rows = [cells for _, cells in head[:PREVIEW_ROWS]]
        raise


def _read_table(
    head: list[NumberedRow],
    all_rows: Callable[[], Iterator[NumberedRow]],
    builder: GraphBuilder,
    spaced: bool,
) -> None:
    """Add every row's edge, by the layout that the first rows, `head`, suggest.

    A column that is blank in those rows cannot be judged until later ones have been read. If it
    then turns out to matter, the table is read again. Looking ahead would slow every large file
    that has an empty column.
    """
    with collecting():  # drop the notes, since this is only a guess
        guess = _find_layout(head, builder, spaced)
    late_rows: list[NumberedRow] = []
    _add_edges(_sampling_blank_columns(all_rows(), head, late_rows), guess, builder, spaced)
    layout = _find_layout(head + late_rows, builder, spaced)
    if layout != guess:
        builder.clear_edges()
        _add_edges(all_rows(), layout, builder, spaced)
    if layout.columns.direction != NO_COLUMN:
        column = layout.columns.direction
        heading = layout.header[column] if layout.header else ""
        note(f"column {quoted(heading) if heading else column + 1} gives the directions")
    if layout.counts:
        _check_counts(head[: layout.counts], builder)
    elif not layout.above and builder.options.header is None:
        _check_first_edge(head, layout.columns, builder)


def _sampling_blank_columns(
    rows: Iterator[NumberedRow], head: list[NumberedRow], samples: list[NumberedRow]
) -> Iterator[NumberedRow]:
    """Return the rows unchanged, adding to `samples` a few that fill a column blank in `head`."""
    if len(head) < _HEAD:
        return rows
    width = min(MAX_COLUMNS, max(len(cells) for _, cells in head))
    wanted = [_LATE_CELLS] * width  # how many more cells of each column to sample
    for _, cells in head[_MAX_ABOVE + 1 :]:  # these are surely below the header
        for column in compress(range(width), cells):
            wanted[column] = 0

    def sampled() -> Iterator[NumberedRow]:
        yield from islice(rows, _HEAD)
        for row in rows:
            cells = row[1]
            if any(compress(cells, wanted)):
                samples.append(row)
                for column in compress(range(width), cells):
                    wanted[column] = max(0, wanted[column] - 1)
            yield row

    return sampled() if any(wanted) else rows


def _find_layout(sample: list[NumberedRow], builder: GraphBuilder, spaced: bool) -> _Layout:
    """Work out a table's layout from its first rows. Raises `BadInput` if they are not edges."""
    options = builder.options
    rows = [cells for _, cells in sample]
    above, header = _find_header(rows, options.header)
    counts = _rows_of_counts(rows) if not above and options.header is None else 0
    names_ends = header and named_ends(rows[above - 1 :])
    known = names_ends or (header and _has_default_header(rows))
    if not (options.source or options.target or options.header or known):
        lookalikes.check_rows(rows, whole=len(sample) < _HEAD)
        if counts:
            lookalikes.check_rows(rows[counts:], whole=len(sample) < _HEAD)
    with located(f"line {sample[max(0, above - 1) + counts][0]}"):
        try:
            columns = columns_of(header, rows[above + counts :], options, spaced)
        except Ambiguous as error:
            error.questions = column_questions(header, rows[above + counts :], options)
            raise
    if header and not names_ends and options.header is None:
        note(f"line {sample[above - 1][0]} is a header")
    return _Layout(above, counts, header, columns)


def _find_header(rows: list[list[str]], stated: bool | None) -> tuple[int, list[str] | None]:
    """Return how many rows stand above the edges, and the last of them if it names the columns."""
    if stated is False:
        return 0, None
    for index, row in enumerate(rows[:_MAX_ABOVE]):
        if named_ends(rows[index:]):
            # A row above it that is just as full must be an edge, and then so is this row.
            filled = _filled_cells(row)
            if all(count < 2 or count != filled for count in map(_filled_cells, rows[:index])):
                return index + 1, row
            break
        if _filled_cells(row) > 1 and any(map(is_amount, row)):
            break
    if _has_default_header(rows):
        return 1, rows[0]
    titles = next((n for n, row in enumerate(rows[:_MAX_ABOVE]) if _filled_cells(row) > 1), 0)
    if rows[titles + 1 :] and has_header(rows[titles:]):
        return titles + 1, rows[titles]
    if stated:
        return 1, None if all(map(_COUNT.fullmatch, rows[0])) else rows[0]
    return 0, None


def _filled_cells(row: list[str]) -> int:
    return sum(map(bool, row))


def _has_default_header(rows: list[list[str]]) -> bool:
    """Return whether the first row is the default header of pandas or R, such as `,0,1,2`."""
    first = rows[0]
    defaults = ["", "0", "1", "2"], ["", "V1", "V2", "V3"]
    is_default = len(first) > 2 and any(first == default[: len(first)] for default in defaults)
    return is_default and not lookalikes.is_matrix(rows, whole=True)


def _rows_of_counts(rows: list[list[str]]) -> int:
    """Return how many of the first rows hold only the counts of vertices or edges.

    Such rows hold whole numbers, and are of another length than all the rest.
    """
    for count in (2, 1):
        above, below = rows[:count], rows[count:]
        whole = all(_COUNT.fullmatch(cell) for row in above for cell in row)
        if whole and below and sum(map(len, above)) <= 3:
            widths = {len(row) for row in below}
            if len(widths) == 1 and all(len(row) not in widths for row in above):
                return count
    return 0


def _check_counts(above: list[NumberedRow], builder: GraphBuilder) -> None:
    """Note that the rows of counts were skipped, or raise `Ambiguous` if they may be an edge."""
    numbers = [int(cell) for _, cells in above for cell in cells]
    if len(builder) not in numbers and len(above[0][1]) > 1:
        raise _doubt_about(above[0], "counts")
    note(f"{'line' if len(above) == 1 else 'all up to line'} {above[-1][0]} holds counts")


def _check_first_edge(head: list[NumberedRow], columns: Columns, builder: GraphBuilder) -> None:
    """Raise `Ambiguous` if the row that was read as the first edge may be a header or counts."""
    first = head[0][1]
    if len(builder) < 2:
        return
    if all(map(_COUNT.fullmatch, first)):
        vertices, edges = int(first[0]), int(first[-1])
        ends = (cells[index] for _, cells in head[1:] for index in columns[:2])
        fits = all(_COUNT.fullmatch(end) and int(end) <= vertices for end in ends)
        if fits and edges == len(builder) - 1 and (len(first) == 2 or first[0] == first[1]):
            raise _doubt_about(head[0], "the counts of vertices and edges")
    is_alone = all(builder.mentions_of(first[index]) == 1 for index in columns[:2])
    if is_alone and not any(map(is_amount, first)) and columns.direction == NO_COLUMN:
        raise _doubt_about(head[0], "a header")


def _doubt_about(line: NumberedRow, other: str) -> Ambiguous:
    """Return the error for a line that could be an edge, or could be the `other` thing."""
    number, cells = line
    answers = {"An edge": False, other.capitalize(): True}
    return Ambiguous(
        f"line {number}: {quoted(' '.join(cells))} could be an edge, or {other}",
        "give --header to skip it, or --no-header to read it as an edge",
        [Question("header", f"Line {number} is", answers)],
    )


def _add_edges(
    rows: Iterator[NumberedRow], layout: _Layout, builder: GraphBuilder, spaced: bool
) -> None:
    """Add an edge to the builder for each row below the header, or below the counts."""
    above, counts, header, columns = layout
    source, target, weight, label, direction = columns
    options = builder.options
    width = len(header) if header else max(columns) + 1
    heading = header[direction] if header and direction != NO_COLUMN else ""
    # With no header, further words belong to the label, and chosen columns may be among others.
    open_ended = not header and (spaced or bool(options.source or options.target or options.weight))

    @cache
    def direction_of(cell: str) -> Direction:
        if way := direction_in(heading, cell):
            return way
        if cell and (header or cell not in ("-", "to")):  # these two state no direction
            raise BadInput(f"{quoted(cell)} is not a direction, such as directed or undirected")
        return Direction.UNSTATED

    for number, row in islice(rows, above + counts, None):
        try:
            if len(row) != width:
                row = _fitted(row, width, columns, open_ended)
            if not (row[source] and row[target]):
                raise BadInput("the edge lacks a vertex name")
            if row == header:  # as where two files have been joined
                continue
            row.append("")  # `NO_COLUMN` is -1, so it finds this empty cell
            way = Direction.UNSTATED if direction == NO_COLUMN else direction_of(row[direction])
            builder.add_edge(number, row[source], row[target], row[weight], row[label], way)
            row.pop()
        except BadInput as error:
            raise BadInput(f"line {number}: {error}") from None


def _fitted(row: list[str], width: int, columns: Columns, open_ended: bool) -> list[str]:
    """Return the row padded or cut to `width` cells. Raises `BadInput` if that would lose data.

    In an `open_ended` table, extra cells are joined to the label or dropped.
    """
    if len(row) <= max(columns[:2]):
        raise BadInput(f"{quoted(' '.join(row))} lacks a vertex name; write two, such as A,B")
    if len(row) < width or not any(row[width:]):
        return (row + [""] * width)[:width]
    if open_ended and columns.label == width - 1:
        return [*row[: width - 1], " ".join(row[width - 1 :])]
    if open_ended and columns.weight != NO_COLUMN:
        return row[:width]
    raise BadInput(f"the row has {len(row)} cells, but the table {width} columns")
