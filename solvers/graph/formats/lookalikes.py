"""Recognising graph formats that are not supported, so that none is misread as a list of edges."""

import re
from collections.abc import Sequence

from solvers.errors import BadInput
from solvers.graph.formats.weights import NUMBER

_BEGINNINGS = {
    "a Matrix Market file": re.compile(r"\s*%%?MatrixMarket", re.IGNORECASE),
    "a Pajek file": re.compile(r"\s*(?:%.*\n\s*)*\*(?:vertices|network)\b", re.IGNORECASE),
    "a GML file": re.compile(r"\s*(?:(?:#|Creator\s|Version\s).*\n\s*)*graph\s*\[", re.IGNORECASE),
    "a UCINET DL file": re.compile(r"\s*dl\b[\s,]*(?:n\w?\s*=|format\b)", re.IGNORECASE),
    "a GDF file": re.compile(r"\s*nodedef>", re.IGNORECASE),
    "a Trivial Graph Format file": re.compile(r"(?:\d+ +[^\W\d].*\n)+#\n\d+ +\d"),
    "an LGL file": re.compile(r"(?:# \S+\n(?:[^#\s]+(?: [0-9.]+)?\n)+){2}"),
    "JSON or a Python dict": re.compile(r"""\s*(?:\w+\s*=\s*)?(?:\{\s*["'\w]|\[\s*[\[{(])"""),
    "XML other than GraphML": re.compile(r"\s*<(?:\?xml|gexf)"),
}
_HEAD = 100_000  # how many characters of a file are matched against those beginnings
_ONE_WORD = re.compile(r"[\w.-]+")
_SINGLE_LETTERS = re.compile(r"\w(?:[ ,]+\w)+")
_OVERRIDE = ", or give --source 1 --target 2 if it is that already"


def _unsupported(kind: str, more_advice: str = "") -> BadInput:
    """Return the error for a file that seems to be in an unsupported format of this kind."""
    advice = f"write it with one edge a line, such as A,B,3{more_advice}"
    return BadInput(f"this seems to be {kind}, which Frontier does not read; {advice}")


def check_beginning(text: str) -> None:
    """Raise `BadInput` if the text begins as an unsupported format, such as GML, does."""
    for kind, beginning in _BEGINNINGS.items():
        if beginning.match(text, 0, _HEAD):
            raise _unsupported(kind)


def check_rows(rows: Sequence[list[str]], whole: bool) -> None:
    """Raise `BadInput` if these first rows are a matrix, an adjacency list or a vertex table.

    `whole` says whether they are all of the file's rows.
    """
    if rows and [cell.lower() for cell in rows[0][:2]] == ["id", "label"]:  # as Gephi writes one
        raise _unsupported("a table of vertices", _OVERRIDE)
    if is_matrix(rows, whole):
        raise _unsupported("an adjacency matrix", _OVERRIDE)
    if _is_adjacency_list([list(filter(None, row)) for row in rows]):
        raise _unsupported("an adjacency list", _OVERRIDE)


def check_colon_rows(rows: Sequence[list[str]]) -> None:
    """Raise `BadInput` for an adjacency list with lines such as `Mill: Pond, Farm`.

    Read as an edge, all that follows the colon would be one name.
    """
    sources = {row[0].strip("\"'") for row in rows}
    # Names may be pairs of coordinates, or hold commas, but then those on the left do too.
    plain_names = all(map(_ONE_WORD.fullmatch, sources))
    for source, target, *_ in (row for row in rows if len(row) > 1):
        parts = [part for part in re.split(r"""[\s,;\[\]{}()"']+""", target) if part]
        bracketed = target[:1] + target.rstrip(",")[-1:] in ("[]", "{}")
        if target in sources or not plain_names:
            continue
        known = sum(part in sources or part.isdigit() for part in parts)
        if bracketed or (len(parts) > 1 and source not in parts and known == len(parts)):
            raise _unsupported("an adjacency list", _OVERRIDE)
    lists = [row[1] for row in rows if len(row) == 2 and _SINGLE_LETTERS.fullmatch(row[1])]
    if lists and all(len(source) == 1 for source in sources):
        raise _unsupported("an adjacency list", _OVERRIDE)


def is_matrix(rows: Sequence[list[str]], whole: bool) -> bool:
    """Return whether the rows look like an adjacency matrix. `whole` says that no more follow."""
    if len(rows) < 2:
        return False
    # A matrix may have its vertices' names above it, and to its left.
    names = list(filter(None, rows[0]))
    beside = [row[0] for row in rows[1:]]
    for above in (names, names[1:]):
        if len(beside) > 1 and beside == (above if whole else above[: len(beside)]):
            square = all(len(row) == len(above) + 1 and _are_entries(row[1:]) for row in rows[1:])
            return square and (len(above) > 2 or not rows[0][0].isdigit())
    body = rows if _are_entries(rows[0]) else rows[1:]
    size = len(body[0])
    if len(rows[0]) == 1 and _are_entries(rows[0]):  # its size may stand on a line above it
        body, size = rows[1:], len(rows[1])
    square = len(body) == size if whole else size > len(body)
    if not (square and all(len(row) == size and _are_entries(row) for row in body)):
        return False
    # Two or three rows of as many numbers are more often edges, unless the diagonal is empty.
    return size > 3 or all(row[n] in ("0", "0.0", "-", "") for n, row in enumerate(body))


def _are_entries(cells: list[str]) -> bool:
    """Return whether the cells could be a matrix's entries: numbers, or marks for "no edge"."""
    return all(NUMBER.fullmatch(cell) or cell.lower() in ("", "-", "inf", "∞") for cell in cells)


def _is_adjacency_list(rows: Sequence[list[str]]) -> bool:
    """Return whether each row seems to be a different vertex followed by its neighbours."""
    sources = [row[0] for row in rows if row]
    widths = {len(row) for row in rows}
    if len(set(sources)) < len(sources) or max(widths, default=0) < 3 or len(widths) < 2:
        return False
    names = {cell for row in rows for cell in row[:2]}
    later = [cell for row in rows for cell in row[2:]]
    if all(cell.isdigit() for cell in later):
        return all(name.isdigit() for name in names) and (max(widths) > 3 or min(widths) == 1)
    ragged = min(widths) == 1 and max(widths) > 3
    return not any(map(NUMBER.fullmatch, later)) and (ragged or not names.isdisjoint(later))
