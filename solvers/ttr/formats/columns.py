"""Which column of an own map's sheet holds what: by its heading, or else by its cells."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from solvers.errors import BadInput, quoted
from solvers.headings import is_row_number, words_of
from solvers.notes import note
from solvers.ttr.formats.route_colours import is_colour
from solvers.wording import listed

_ENDS = {"a": "a 1 from source start origin von", "b": "b 2 to target end destination nach"}
_AXES = {"x": "x", "y": "y", "latitude": "latitude lat", "longitude": "longitude lon lng long"}
_OTHERS = {
    "city": "city name cityname town place",
    "length": "length len distance trains cars spaces weight cost",
    "colour": "colour color routecolour routecolor",
    "tunnel": "tunnel tunnels istunnel",
    "ferry": "ferry ferries ferrylocomotives locomotives locos",
    "points": "points point pts value score",
}
_NUMBER = re.compile(r"[0-9]+([.,][0-9]*)?")
_LOOKS: dict[str, Callable[[str], object]] = {
    "length": _NUMBER.fullmatch,
    "points": _NUMBER.fullmatch,
    "colour": is_colour,
}
_MAX_NAMED = 5  # columns in one message


def _headings() -> Iterator[tuple[str, str]]:
    """Each way to head a column, such as "From city" or "lat_a", with the column's own name."""
    for column, words in (_ENDS | _AXES | _OTHERS).items():
        yield from ((word, column) for word in words.split())
    for (end, ends), (what, whats) in product(_ENDS.items(), (_AXES | {"": "city"}).items()):
        for one, other in product(ends.split(), whats.split()):
            yield from ((h, f"{what}_{end}".lstrip("_")) for h in (one + other, other + one))


_COLUMNS = {heading: column for heading, column in _headings() if not heading.isdigit()}


def column_headed(heading: str) -> str | None:
    return _COLUMNS.get(re.sub(r"\([^()]*\)|[\W_]", "", heading.casefold()))


def name_columns(
    header: Sequence[str], rows: Sequence[Sequence[str]], wanted: Sequence[str]
) -> list[str | None]:
    """Return each column's own name, or None for one that is left out.

    A `wanted` column that has no usual heading is looked for among the others.

    >>> name_columns(["From", "To", "Reward", "Notes"], [["Mill", "Inn", "20", "far"]], ["points"])
    ['a', 'b', 'points', None]
    """
    columns = [column_headed(heading) for heading in header]
    for name in filter(None, columns):
        if columns.count(name) > 1:
            twins = [h for h, column in zip(header, columns, strict=True) if column == name]
            raise BadInput(f"the columns {_named(twins)} mean the same; keep one")
    if not wanted:
        return columns
    columns = [None if name in _OTHERS and name not in wanted else name for name in columns]
    cells = [[row[i] for row in rows if i < len(row) and row[i]] for i in range(len(header))]

    def is_headed(i: int, name: str) -> bool:
        return name in map(_COLUMNS.get, words_of(header[i]))

    def looks_right(i: int, name: str) -> bool:
        """Half of the cells will do, so that a slip among them is refused and not overlooked."""
        return name in _LOOKS and 2 * sum(bool(_LOOKS[name](c)) for c in cells[i]) >= len(cells[i])

    def spare() -> list[int]:
        filled = (i for i, name in enumerate(columns) if name is None and cells[i])
        # A blank heading stands above row numbers only in the first column.
        return [i for i in filled if (i and not header[i]) or not _numbers_rows(header[i])]

    for fits, name in product((is_headed, looks_right), wanted):
        found = [] if name in columns else [i for i in spare() if fits(i, name)]
        if len(found) > 1:
            rivals = _named([header[i] for i in found])
            raise BadInput(
                f"the columns {rivals} could each be the {name}; head one of them {name!r}"
            )
        if found:
            columns[found[0]] = name
            note(f"the column {quoted(header[found[0]])} is taken as the {name}")
    if unread := [header[i] for i in spare()]:
        note(f"{_named(unread)} {'is' if len(unread) == 1 else 'are'} left out")
    return columns


def _numbers_rows(heading: str) -> bool:
    return is_row_number(heading) or "id" in words_of(heading)


def _named(headings: Sequence[str]) -> str:
    return listed([quoted(heading) for heading in headings[:_MAX_NAMED]])
