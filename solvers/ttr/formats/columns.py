"""Working out what each column of an own map's CSV holds, by its heading or else by its cells."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from solvers.errors import BadInput, quoted
from solvers.headings import SOURCE_WORDS, TARGET_WORDS, is_row_number, words_of
from solvers.notes import note
from solvers.ttr.formats.route_colours import is_colour
from solvers.wording import listed

# Each column's standard name, and the headings that mean it.
_ENDS = {"a": ("a", "1", *SOURCE_WORDS), "b": ("b", "2", *TARGET_WORDS)}
_AXES = {
    "x": ("x",),
    "y": ("y",),
    "latitude": ("latitude", "lat"),
    "longitude": ("longitude", "lon", "lng", "long"),
}
_OTHERS = {
    "city": ("city", "name", "cityname", "town", "place"),
    "length": ("length", "len", "distance", "trains", "cars", "spaces", "weight", "cost"),
    "colour": ("colour", "color", "routecolour", "routecolor"),
    "tunnel": ("tunnel", "tunnels", "istunnel"),
    "ferry": ("ferry", "ferries", "ferrylocomotives", "locomotives", "locos"),
    "points": ("points", "point", "pts", "value", "score"),
}
_NUMBER = re.compile(r"[0-9]+([.,][0-9]*)?")
_CELL_TESTS: dict[str, Callable[[str], object]] = {
    "length": _NUMBER.fullmatch,
    "points": _NUMBER.fullmatch,
    "colour": is_colour,
}
_MAX_NAMED = 5  # the most columns that one message names


def _headings() -> Iterator[tuple[str, str]]:
    """Yield each known heading, such as "fromcity" or "lata", with its column's standard name."""
    for column, headings in (_ENDS | _AXES | _OTHERS).items():
        for heading in headings:
            yield heading, column
    # The name of an end may be joined to "city" or to an axis, in either order.
    for end, end_words in _ENDS.items():
        columns = {f"{axis}_{end}": words for axis, words in _AXES.items()} | {end: ("city",)}
        for column, words in columns.items():
            for end_word, word in product(end_words, words):
                yield end_word + word, column
                yield word + end_word, column


_COLUMNS = {heading: column for heading, column in _headings() if not heading.isdigit()}


def column_headed(heading: str) -> str | None:
    """Return the standard name of the column that a heading means, or None.

    Case, punctuation and anything in brackets are ignored.
    """
    return _COLUMNS.get(re.sub(r"\([^()]*\)|[\W_]", "", heading.casefold()))


def name_columns(
    header: Sequence[str], rows: Sequence[Sequence[str]], wanted: Sequence[str]
) -> list[str | None]:
    """Return each column's standard name, or None for one that is left out.

    A `wanted` column that has no usual heading is looked for among the others.

    >>> name_columns(["From", "To", "Reward", "Notes"], [["Mill", "Inn", "20", "far"]], ["points"])
    ['a', 'b', 'points', None]
    """
    columns = [column_headed(heading) for heading in header]
    for name in filter(None, columns):
        if columns.count(name) > 1:
            twins = [h for h, column in zip(header, columns, strict=True) if column == name]
            raise BadInput(f"the columns {_quoted_list(twins)} mean the same; keep one")
    if not wanted:
        return columns
    columns = [None if name in _OTHERS and name not in wanted else name for name in columns]
    cells = [[row[i] for row in rows if i < len(row) and row[i]] for i in range(len(header))]

    def is_headed(i: int, name: str) -> bool:
        """Return whether some word of a column's heading means this standard name."""
        return name in map(_COLUMNS.get, words_of(header[i]))

    def looks_right(i: int, name: str) -> bool:
        """Return whether at least half of a column's cells suit this standard name.

        Half will do, so that a mistake among the cells is refused and not overlooked.
        """
        return name in _CELL_TESTS and 2 * sum(bool(_CELL_TESTS[name](c)) for c in cells[i]) >= len(
            cells[i]
        )

    def spare() -> list[int]:
        """Return the columns that are not blank, not row numbers and not yet named."""
        filled = (i for i, name in enumerate(columns) if name is None and cells[i])
        # A blank heading stands above row numbers only in the first column.
        return [i for i in filled if (i and not header[i]) or not _is_id_heading(header[i])]

    for fits, name in product((is_headed, looks_right), wanted):
        found = [] if name in columns else [i for i in spare() if fits(i, name)]
        if len(found) > 1:
            candidates = _quoted_list([header[i] for i in found])
            raise BadInput(
                f"the columns {candidates} could each be the {name}; head one of them {name!r}"
            )
        if found:
            columns[found[0]] = name
            note(f"the column {quoted(header[found[0]])} is taken as the {name}")
    if unread := [header[i] for i in spare()]:
        note(f"{_quoted_list(unread)} {'is' if len(unread) == 1 else 'are'} left out")
    return columns


def _is_id_heading(heading: str) -> bool:
    return is_row_number(heading) or "id" in words_of(heading)


def _quoted_list(headings: Sequence[str]) -> str:
    return listed([quoted(heading) for heading in headings[:_MAX_NAMED]])
