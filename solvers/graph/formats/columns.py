"""What the columns of a table of edges mean, by its first rows."""

from collections.abc import Sequence
from typing import NamedTuple

from solvers.errors import Ambiguous, BadInput, Question, quoted, unknown
from solvers.graph.formats.directions import (
    is_direction_column,
    is_direction_heading,
    is_yes_or_no,
    is_yes_or_no_heading,
    way_in,
)
from solvers.graph.formats.options import NO_WEIGHT, ReadOptions
from solvers.graph.formats.weights import (
    NUMBER,
    are_amounts,
    check_units,
    choose_weight,
    is_amount,
    weight_question,
)
from solvers.headings import is_row_number, words_of
from solvers.notes import note
from solvers.wording import listed

Rows = Sequence[list[str]]

NO_COLUMN = -1
_MAX_COLUMNS = 500  # among which the names are looked for
# The words for an edge's two ends. Those of the first group are never anything else.
_COMMON_ENDS = ("source", "target"), ("from", "to")
_SOURCES = ["source", "from", "src", "origin", "start", "tail", "parent", "u", "orig", "begin"]
_SOURCES += ["von", "quelle", "origen", "origem", "origine", "desde", "départ", "van"]
_TARGETS = ["target", "to", "dst", "dest", "destination", "end", "head", "child", "v", "tgt"]
_TARGETS += ["sink", "nach", "ziel", "destino", "destinazione", "hasta", "arrivée", "naar"]
_NUMBERED = ["node", "vertex", "city", "id"]  # as in node1 and node2, or "City A" and "City B"
_NOT_NAMES = {
    "time",
    "date",
    "lat",
    "lon",
    "lng",
    "latitude",
    "longitude",
    "x",
    "y",
    "type",
    "port",
}


class Columns(NamedTuple):
    """The index of each role's column."""

    source: int
    target: int
    weight: int = NO_COLUMN
    label: int = NO_COLUMN
    direction: int = NO_COLUMN


def named_ends(rows: Rows) -> list[tuple[int, int]]:
    """Return each pair of columns that the first row names as the ends. None do unless it heads.

    >>> named_ends([["id", "To", "from_node", "Distance (km)"]])
    [(2, 1)]
    """
    header = rows[0][:_MAX_COLUMNS] if rows else []
    if any(map(NUMBER.fullmatch, header)):
        return []
    sources, targets = (_end_columns(header, side) for side in (0, 1))
    pairs = [(s, t) for s in sources for t in targets if s != t]
    words = [words_of(heading) for heading in header]
    usual_pairs = [
        (s, t) for s, t in pairs if (" ".join(words[s]), " ".join(words[t])) in _COMMON_ENDS
    ]
    bare_pairs = [(s, t) for s, t in pairs if not sources[s] and not targets[t]]
    alike_pairs = [(s, t) for s, t in pairs if sources[s] == targets[t]]
    pairs = usual_pairs or bare_pairs or alike_pairs or pairs
    if not pairs:
        return []
    # Vertices too may be called start and end, or node1 and node2.
    ends = {header[index] for index in pairs[0]}
    usual = words[pairs[0][0]] in (["source"], ["from"]) or _heads_numbers(rows)
    return pairs if usual or not any(map(ends.intersection, rows[1:])) else []


def _end_columns(header: list[str], side: int) -> dict[int, list[str]]:
    """Return the columns that may be one end of the edges, each with its heading's other words."""
    found = {}
    for index, words in enumerate(map(words_of, header)):
        marks = set((_SOURCES, _TARGETS)[side])
        if len(words) == 2 and words[0] in _NUMBERED:
            marks |= {"12"[side], "ab"[side]}
        elif len(words) == 1 and words[0][:-1] in _NUMBERED and words[0][-1] == "ab"[side]:
            marks.add(words[0])
        rest = [word for word in words if word not in marks]
        if len(rest) < len(words) and marks & {words[0], words[-1]} and _NOT_NAMES.isdisjoint(rest):
            found[index] = rest
    return found


def _heads_numbers(rows: Rows) -> bool:
    """Return whether the first row has words above some column of numbers."""
    first, *others = rows
    return not any(map(is_amount, first)) and any(
        first[index] and _is_numeric(others, index) for index in range(len(first[:_MAX_COLUMNS]))
    )


def has_header(rows: Rows) -> bool:
    return bool(named_ends(rows)) or _heads_numbers(rows)


def columns_of(header: list[str] | None, rows: Rows, options: ReadOptions, spaced: bool) -> Columns:
    """Return the role of each column of these rows. Raises `Ambiguous` for two readings.

    Where cells are `spaced`, a name with a space would have become two of them.
    """
    names = _names(header, rows)
    cells = {i: [row[i] for row in rows if i < len(row)] for i in range(len(names))}
    direction = next((i for i in cells if _states_direction(header, cells, i)), NO_COLUMN)
    free = [index for index in cells if index != direction]
    if header and len(free) > 2 and is_row_number(header[0]) and not named_ends([header, *rows]):
        free.pop(0)
    source, target = _ends(header, names, rows, free, options)
    free = [index for index in free if index not in (source, target)]
    labels = [i for i in free if words_of(names[i])[:1] in (["label"], ["name"])]
    if options.weight:
        weight = NO_COLUMN if options.weight == NO_WEIGHT else _index(options.weight, names)
    elif header:
        values = {header[i] and names[i]: cells[i] for i in free if i not in labels}
        chosen = choose_weight(values, "column") or choose_weight(
            {names[i]: cells[i] for i in labels}, "column"
        )
        weight = names.index(chosen) if chosen else NO_COLUMN
        for index in free if direction == NO_COLUMN else ():
            if index != weight and is_yes_or_no(cells[index]):
                note(f"the column {quoted(names[index])} is left out; call it oneway if it is that")
    else:
        weight = _weight_by_order(names, rows, free, spaced)
    if weight != NO_COLUMN:
        check_units(cells.get(weight + 1, ()))
    others = [index for index in (labels if header else free) if index != weight]
    return Columns(source, target, weight, others[0] if others else NO_COLUMN, direction)


def column_questions(header: list[str] | None, rows: Rows, options: ReadOptions) -> list[Question]:
    """Return the questions by which a person picks the two ends and the weight."""
    names = _names(header, rows)
    pairs = named_ends([header, *rows]) if header else []
    source, target = pairs[0] if pairs else (0, 1)
    numeric = [names[i] for i in range(len(names)) if _is_numeric(rows, i)]
    likely = next(
        (name for name in numeric[::-1] if name not in (names[source], names[target])), None
    )
    answers = {name: name for name in names}
    return [
        Question("source", "From", answers, options.source or names[source]),
        Question("target", "To", answers, options.target or names[target]),
        weight_question(numeric, options.weight or likely or NO_WEIGHT),
    ]


def _names(header: list[str] | None, rows: Rows) -> list[str]:
    """Return what to call each column. One with no heading of its own goes by its number."""
    header = (header or [""] * max(map(len, rows), default=2))[:_MAX_COLUMNS]
    if len(header) < 2:
        raise BadInput("a table needs a column for each end of an edge")
    return [
        h if h and header.count(h) == 1 else f"{h} {n}".strip() for n, h in enumerate(header, 1)
    ]


def _index(name: str, names: list[str]) -> int:
    for alike in (
        names,
        [each.casefold() for each in names],
        [str(n + 1) for n in range(len(names))],
    ):
        if (wanted := name if alike is names else name.casefold()) in alike:
            return alike.index(wanted)
    raise unknown("column", name, names)


def _is_numeric(rows: Rows, index: int) -> bool:
    filled = [row[index] for row in rows if index < len(row) and row[index]]
    return are_amounts(filled)


def _states_direction(header: list[str] | None, cells: dict[int, list[str]], index: int) -> bool:
    if not header:
        return is_direction_column(cells[index], between_ends=index == 1) and index > 0
    heading = header[index]
    stated = is_direction_heading(heading) and any(way_in(heading, cell) for cell in cells[index])
    return stated or is_yes_or_no_heading(heading)


def _ends(
    header: list[str] | None, names: list[str], rows: Rows, free: list[int], options: ReadOptions
) -> tuple[int, int]:
    pairs = named_ends([header, *rows]) if header else []
    if not pairs:
        words = [index for index in free if not _is_numeric(rows, index)]
        if len(words) == 2 and (len(free) == 3 or words == free[:2]):
            pairs = [(words[0], words[1])]
        elif len(free) <= 3 or not header:
            pairs = [(free[0], free[1])] if len(free) > 1 else [(0, 1)]
    for side, given in enumerate((options.source, options.target)):
        if given:
            chosen = _index(given, names)
            others = [pair[1 - side] for pair in pairs if pair[side] == chosen]
            others = others or [pair[1 - side] for pair in pairs if pair[1 - side] != chosen]
            others = others or [index for index in free if index != chosen]
            pairs = list(
                dict.fromkeys((other, chosen) if side else (chosen, other) for other in others)
            )
    if options.source and options.target:
        pairs = [(_index(options.source, names), _index(options.target, names))]
        if pairs[0][0] == pairs[0][1]:
            raise BadInput("the two ends of an edge must be in different columns")
    if len(pairs) != 1:
        rivals = [f"{quoted(names[s])} to {quoted(names[t])}" for s, t in pairs[:3]]
        cause = f"edges could lead from {', or from '.join(rivals)}"
        raise Ambiguous(
            cause if pairs else "no header names the columns source and target",
            "name the two ends with --source NAME and --target NAME",
        )
    source, target = pairs[0]
    usual = header and tuple(" ".join(words_of(header[i])) for i in pairs[0]) in _COMMON_ENDS
    if not (usual or options.source or options.target) and (header or pairs[0] != tuple(free[:2])):
        note(f"edges run from the column {quoted(names[source])} to {quoted(names[target])}")
    return source, target


def _weight_by_order(names: list[str], rows: Rows, free: list[int], spaced: bool) -> int:
    """Return the weight's column in a table with no header: the first after the two ends."""
    # A column that the first row lacks comes of a slip further down, such as a name with a space.
    first_width = max(len(rows[0]), 3) if rows else 0
    numeric = [index for index in free if index < first_width and _is_numeric(rows, index)]
    way_out = f"choose one with --weight NUMBER, or give --weight {NO_WEIGHT}"
    if len(numeric) > 1:
        columns = listed([names[index] for index in numeric[:6]])
        raise Ambiguous(f"the columns {columns} could each be the weight", way_out)
    if numeric and numeric[0] != free[0] and spaced:
        raise Ambiguous(
            f"words stand in column {names[free[0]]}, where the weight belongs",
            f"put a name with a space in quotes, or give --weight {names[numeric[0]]}",
            [weight_question([names[numeric[0]]])],
        )
    if numeric and numeric[0] != free[0]:
        note(f"the weights are column {names[numeric[0]]}")
    return (numeric or free or [NO_COLUMN])[0]
