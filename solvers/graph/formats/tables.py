"""A graph as CSV: an edge in each row, under a header that names the columns."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from solvers.errors import BadInput, located, quoted
from solvers.graph.formats.builder import (
    NUMBER,
    WEIGHT_WORDS,
    Builder,
    check_edge_lines,
    check_line_lengths,
)

_FIRST, _SECOND = (
    [stem + mark for stem in ("node", "vertex", "city", "id") for mark in marks]
    for marks in ("1a", "2b")
)
_ROLES = {
    "source": ["source", "from", "src", "origin", "start", "tail", "parent", "u", *_FIRST],
    "target": ["target", "to", "dst", "dest", "destination", "end", "head", "child", "v", *_SECOND],
    "weight": [*WEIGHT_WORDS, "duration", "price", "km", "miles", "minutes"],
    "label": ["label", "name"],
    "direction": ["type", "directed"],
}
_DIRECTIONS = {"directed": True, "undirected": False}
_DELIMITERS = ",;\t|"
_MOST_COLUMNS = 500  # among which the names are looked for
_HEAD = 20  # rows in which the header is looked for

Rows = list[list[str]]


def read_table(text: str, graph: Builder) -> None:
    check_line_lengths(text)
    delimiter = max(_DELIMITERS, key=lambda each: _fitness(text, each))
    if not (head := dict(islice(_rows(text, delimiter), _HEAD))):
        return
    with located(f"line {min(head)}"):
        skipped, columns, width = _layout(list(head.values()))
    check_edge_lines(text, r'"?[^#\s,;|"]', spare=skipped)
    source, target, weight, label, direction = (columns.get(role, -1) for role in _ROLES)
    first_weights = [row[weight] for row in head.values() if 0 <= weight < len(row)]
    commas = any(re.fullmatch(r"-?[0-9]+,[0-9]+", each) for each in first_weights)
    for line, row in islice(_rows(text, delimiter), skipped, None):
        try:
            if len(row) <= max(source, target):
                raise BadInput(f"{quoted(delimiter.join(row))} lacks a vertex name")
            if any(row[width:]):
                raise BadInput(f"the row has {len(row)} cells, but the table {width} columns")
            row += [""] * (width + 1 - len(row))  # so that column -1 is empty
            number = row[weight]
            if commas or "," in number:
                number = _with_point(number, delimiter)
            graph.add_edge(row[source], row[target], number, row[label])
            if (stated := _DIRECTIONS.get(row[direction].lower())) is not None:
                graph.state_direction(stated)
        except BadInput as error:
            raise BadInput(f"line {line}: {error}") from None


def named_columns(rows: Rows) -> dict[str, int]:
    """The column of each role, if the first of the rows is a header that names both ends.

    >>> named_columns([["id", "To", "from_node", "Distance (km)"]])
    {'source': 2, 'target': 1, 'weight': 3}
    """
    header = rows[0][:_MOST_COLUMNS] if rows else []
    words = [re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", c).lower()) for c in header]
    whole, first = ["".join(each) for each in words], ["".join(each[:1]) for each in words]
    columns: dict[str, int] = {}
    for role, synonyms in _ROLES.items():
        found = (
            index
            for names in (whole, first)
            for synonym in synonyms
            for index, name in enumerate(names)
            if name == synonym and index not in columns.values()
        )
        if (index := next(found, None)) is not None:
            columns[role] = index
    if not {"source", "target"} <= columns.keys() or any(map(NUMBER.fullmatch, header)):
        return {}
    # Vertices too may be called start and end, or node1 and node2.
    ends = {header[columns["source"]], header[columns["target"]]}
    usual = whole[columns["source"]] in ("source", "from") or "weight" in columns
    return columns if usual or not any(map(ends.intersection, rows[1:])) else {}


def _layout(head: Rows) -> tuple[int, dict[str, int], int]:
    """How many rows stand above the edges, the column of each role, and the table's width."""
    for index, row in enumerate(head):
        if columns := named_columns(head[index:]):
            return index + 1, columns, len(row)
        if sum(map(bool, row)) > 1 and any(map(NUMBER.fullmatch, row)):
            break
    if all(row[2:3] and row[2] and not NUMBER.fullmatch(row[2].replace(",", ".")) for row in head):
        raise BadInput("no header names the columns source and target")
    # Without known names the order is fixed, and words above the weights are a header.
    third = "".join(head[0][2:3]).replace(",", ".")
    headed = bool(third) and third[0].isalpha() and not NUMBER.fullmatch(third)
    if headed and any(head[0][3:]):
        raise BadInput("the header should name the columns source, target and weight")
    return int(headed), {"source": 0, "target": 1, "weight": 2, "label": 3}, 4


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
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
    except csv.Error as error:
        raise BadInput(f"line {before + 1}: {error}") from None


def _is_note(row: list[str]) -> bool:
    return row[0].startswith(("# ", "sep=")) or not any(row[1:])


def _fitness(text: str, delimiter: str) -> tuple[bool, int, bool]:
    """A comma may also be a decimal point, so it wins only if it parts more of the lines."""
    lines = text[:10_000].split("\n")[: 2 * _HEAD]
    rows = [row for row in csv.reader(lines, delimiter=delimiter) if any(row[1:])]
    headed = any(named_columns([row]) for row in rows[:5])
    return headed, len(rows), delimiter != ","


def _with_point(number: str, delimiter: str) -> str:
    """For a table with decimal commas. Only between semicolons is a comma sure to be one."""
    mark = re.fullmatch(r"[+-]?[1-9][0-9]{0,2}([,.])[0-9]{3}", number)
    if mark and (mark[1] == "." or delimiter != ";"):
        raise BadInput(f'the "{mark[1]}" in {quoted(number)} could mark decimals or thousands')
    pointed = number.replace(",", ".")
    return pointed if NUMBER.fullmatch(pointed) else number
