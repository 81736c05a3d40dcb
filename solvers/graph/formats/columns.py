"""Working out from a table's first rows which columns hold an edge's ends, weight and label."""

from collections.abc import Sequence
from typing import NamedTuple

from solvers.errors import Ambiguous, BadInput, Question, quoted, unknown
from solvers.graph.formats.directions import (
    direction_in,
    is_direction_column,
    is_direction_heading,
    is_yes_or_no,
    is_yes_or_no_heading,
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
from solvers.headings import SOURCE_WORDS, TARGET_WORDS, is_row_number, words_of
from solvers.notes import note
from solvers.wording import listed

Rows = Sequence[list[str]]

NO_COLUMN = -1
MAX_COLUMNS = 500  # any further columns are ignored
# These headings name an edge's two ends beyond doubt, so they win over others and need no note.
_COMMON_ENDS = ("source", "target"), ("from", "to")
_SOURCES = [*SOURCE_WORDS, "src", "tail", "parent", "u", "orig", "begin"]
_SOURCES += ["quelle", "origen", "origem", "origine", "desde", "départ", "van"]
_TARGETS = [*TARGET_WORDS, "dst", "dest", "head", "child", "v", "tgt", "sink"]
_TARGETS += ["ziel", "destino", "destinazione", "hasta", "arrivée", "naar"]
_NUMBERED = ["node", "vertex", "city", "id"]  # as in node1 and node2, or "City A" and "City B"
# A heading such as "start time" or "from_x" does not name a vertex.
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
    """The index of the column that holds each part of an edge, or `NO_COLUMN`."""

    source: int
    target: int
    weight: int = NO_COLUMN
    label: int = NO_COLUMN
    direction: int = NO_COLUMN


def named_ends(rows: Rows) -> list[tuple[int, int]]:
    """Return each pair of columns that the first row names as source and target.

    The list is empty if that row is not such a header.

    >>> named_ends([["id", "To", "from_node", "Distance (km)"]])
    [(2, 1)]
    """
    header = rows[0][:MAX_COLUMNS] if rows else []
    if any(map(NUMBER.fullmatch, header)):
        return []
    sources, targets = (_end_columns(header, side) for side in (0, 1))
    pairs = [(s, t) for s in sources for t in targets if s != t]
    words = [words_of(heading) for heading in header]
    usual_pairs = [
        (s, t) for s, t in pairs if (" ".join(words[s]), " ".join(words[t])) in _COMMON_ENDS
    ]
    bare_pairs = [(s, t) for s, t in pairs if not sources[s] and not targets[t]]  # src and dst
    alike_pairs = [(s, t) for s, t in pairs if sources[s] == targets[t]]  # from_id and to_id
    pairs = usual_pairs or bare_pairs or alike_pairs or pairs
    if not pairs:
        return []
    # Vertices too may be called start and end, or node1 and node2, but then they occur again.
    ends = {header[index] for index in pairs[0]}
    surely_header = words[pairs[0][0]] in (["source"], ["from"]) or _has_words_above_numbers(rows)
    return pairs if surely_header or not any(map(ends.intersection, rows[1:])) else []


def _end_columns(header: list[str], side: int) -> dict[int, list[str]]:
    """Return the columns whose headings may name the source (side 0) or the target (side 1).

    Each comes with the other words of its heading, such as "node" for "from_node".
    """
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


def _has_words_above_numbers(rows: Rows) -> bool:
    """Return whether the first row has words above some column of numbers."""
    first, *others = rows
    return not any(map(is_amount, first)) and any(
        first[index] and _is_numeric(others, index) for index in range(len(first[:MAX_COLUMNS]))
    )


def has_header(rows: Rows) -> bool:
    """Return whether the first row looks like a header, and not like an edge."""
    return bool(named_ends(rows)) or _has_words_above_numbers(rows)


def columns_of(header: list[str] | None, rows: Rows, options: ReadOptions, spaced: bool) -> Columns:
    """Return which columns hold the parts of an edge. Raises `Ambiguous` if that is in doubt.

    `spaced` says that blanks separate the cells, so a name with a space would have become two.
    """
    names = _column_names(header, rows)
    cells = {i: [row[i] for row in rows if i < len(row)] for i in range(len(names))}
    direction = next((i for i in cells if _states_direction(header, cells, i)), NO_COLUMN)
    free = [index for index in cells if index != direction]  # the columns that have no role yet
    if header and len(free) > 2 and is_row_number(header[0]) and not named_ends([header, *rows]):
        free.pop(0)
    source, target = _choose_ends(header, names, rows, free, options)
    free = [index for index in free if index not in (source, target)]
    labels = [i for i in free if words_of(names[i])[:1] in (["label"], ["name"])]
    if options.weight:
        weight = NO_COLUMN if options.weight == NO_WEIGHT else _column_index(options.weight, names)
    elif header:
        values = {header[i] and names[i]: cells[i] for i in free if i not in labels}
        chosen = choose_weight(values, "column") or choose_weight(
            {names[i]: cells[i] for i in labels}, "column"
        )
        weight = names.index(chosen) if chosen else NO_COLUMN
        for index in free:
            if direction == NO_COLUMN and index != weight and is_yes_or_no(cells[index]):
                name = quoted(names[index])
                note(f"the column {name} is left out; head it oneway if it marks one-way edges")
    else:
        weight = _weight_by_order(names, rows, free, spaced)
    if weight != NO_COLUMN:
        check_units(cells.get(weight + 1, ()))
    others = [index for index in (labels if header else free) if index != weight]
    return Columns(source, target, weight, others[0] if others else NO_COLUMN, direction)


def column_questions(header: list[str] | None, rows: Rows, options: ReadOptions) -> list[Question]:
    """Return the questions by which a person picks the two ends and the weight."""
    names = _column_names(header, rows)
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


def _column_names(header: list[str] | None, rows: Rows) -> list[str]:
    """Return what to call each column. One with no heading of its own goes by its number."""
    header = (header or [""] * max(map(len, rows), default=2))[:MAX_COLUMNS]
    if len(header) < 2:
        raise BadInput("a table needs a column for each end of an edge")
    return [
        h if h and header.count(h) == 1 else f"{h} {n}".strip() for n, h in enumerate(header, 1)
    ]


def _column_index(name: str, names: list[str]) -> int:
    """Return the index of the column that a person means by a heading, or by a number from 1."""
    if name in names:
        return names.index(name)
    folded = [each.casefold() for each in names]
    numbers = [str(index + 1) for index in range(len(names))]
    for spellings in (folded, numbers):
        if name.casefold() in spellings:
            return spellings.index(name.casefold())
    raise unknown("column", name, names)


def _is_numeric(rows: Rows, index: int) -> bool:
    """Return whether most of a column's filled cells are numbers."""
    filled = [row[index] for row in rows if index < len(row) and row[index]]
    return are_amounts(filled)


def _states_direction(header: list[str] | None, cells: dict[int, list[str]], index: int) -> bool:
    """Return whether a column gives the edges' directions."""
    if not header:
        return is_direction_column(cells[index], between_ends=index == 1) and index > 0
    heading = header[index]
    stated = is_direction_heading(heading) and any(
        direction_in(heading, cell) for cell in cells[index]
    )
    return stated or is_yes_or_no_heading(heading)


def _choose_ends(
    header: list[str] | None, names: list[str], rows: Rows, free: list[int], options: ReadOptions
) -> tuple[int, int]:
    """Return the source's and the target's column, by the options, the header or the cells.

    Raises `Ambiguous` unless exactly one pair fits.
    """
    pairs = named_ends([header, *rows]) if header else []
    if not pairs:
        words = [index for index in free if not _is_numeric(rows, index)]
        if len(words) == 2 and (len(free) == 3 or words == free[:2]):
            pairs = [(words[0], words[1])]
        elif len(free) <= 3 or not header:
            pairs = [(free[0], free[1])] if len(free) > 1 else [(0, 1)]
    for side, given in enumerate((options.source, options.target)):
        if given:
            chosen = _column_index(given, names)
            others = [pair[1 - side] for pair in pairs if pair[side] == chosen]
            others = others or [pair[1 - side] for pair in pairs if pair[1 - side] != chosen]
            others = others or [index for index in free if index != chosen]
            pairs = list(
                dict.fromkeys((other, chosen) if side else (chosen, other) for other in others)
            )
    if options.source and options.target:
        pairs = [(_column_index(options.source, names), _column_index(options.target, names))]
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
    # A column that the first row lacks comes of an error further down, such as a name with a space.
    first_width = max(len(rows[0]), 3) if rows else 0
    numeric = [index for index in free if index < first_width and _is_numeric(rows, index)]
    remedy = f"choose one with --weight NUMBER, or give --weight {NO_WEIGHT}"
    if len(numeric) > 1:
        columns = listed([names[index] for index in numeric[:6]])
        raise Ambiguous(f"the columns {columns} could each be the weight", remedy)
    if numeric and numeric[0] != free[0] and spaced:
        raise Ambiguous(
            f"words stand in column {names[free[0]]}, where the weight belongs",
            f"put a name with a space in quotes, or give --weight {names[numeric[0]]}",
            [weight_question([names[numeric[0]]])],
        )
    if numeric and numeric[0] != free[0]:
        note(f"the weights are column {names[numeric[0]]}")
    return (numeric or free or [NO_COLUMN])[0]
