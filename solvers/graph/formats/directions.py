"""The usual ways in which a file says that an edge leads one way, or both."""

import re
from collections.abc import Sequence
from enum import IntEnum

from solvers.headings import words_of


class Direction(IntEnum):
    """Which way a file says that an edge leads. FORWARD is from its first vertex to its second."""

    UNSTATED = 0
    FORWARD = 1
    BACKWARD = 2
    BOTH = 3

    @classmethod
    def of_arrows(cls, at_source: bool, at_target: bool) -> "Direction":
        """Return the direction that an edge's arrowheads show. With two or none, it is BOTH."""
        if at_source == at_target:
            return cls.BOTH
        return cls.FORWARD if at_target else cls.BACKWARD


ARROWS = {
    **dict.fromkeys(("->", "-->", "=>", "→"), Direction.FORWARD),
    **dict.fromkeys(("<-", "<--", "←"), Direction.BACKWARD),
    **dict.fromkeys(("--", "<->", "<-->", "<=>", "↔"), Direction.BOTH),
}
_NAMED = {
    **dict.fromkeys(("directed", "oneway", "forward", "unidirectional"), Direction.FORWARD),
    **dict.fromkeys(("back", "backward", "reverse", "reversed"), Direction.BACKWARD),
    **dict.fromkeys(("gerichtet", "einbahn"), Direction.FORWARD),
    **dict.fromkeys(("undirected", "mutual", "both", "bothways", "twoway"), Direction.BOTH),
    **dict.fromkeys(("bidirectional", "bidirected", "symmetric"), Direction.BOTH),
}
# Spreadsheets write true and false in their own language.
_TRUE = "true", "yes", "y", "t", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "si"
_FALSE = "false", "no", "n", "f", "falsch", "nein", "faux", "non", "falso"
_YES = *_TRUE, "1", "1.0", "x"
_NO = *_FALSE, "0", "0.0"
_HEADINGS = "type", "edgetype", "direction", "dir", "way"
_KIND = r"(?P<word>(?:un|bi)?directed|digraph|one-way|two-way|bidirectional)"
_THING = r"(?:graph|network|edge|arc|link|road|street)s?"
_COMMENTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_KIND}(?: {_THING})?\s*[:=?]\s*(?P<answer>{'|'.join(_YES + _NO)})\b",
        rf"(?P<negated>\b(?:not|non)[ -](?:an? )?)?\b{_KIND}(?:,? (?:un)?weighted)? {_THING}\b",
        rf"{_THING} (?:is|are) (?P<negated>not )?{_KIND}",
        rf"^[#%]+\s*(?:\w+:\s*)?(?:(?:un)?weighted,? )?{_KIND}\s*(?:$|[,;.(])",
    )
]
_KONECT = re.compile(r"%\s*(a?sym|bip)\b")


def is_direction_heading(heading: str) -> bool:
    """Return whether a heading, such as "Type" or "oneway", may stand above directions."""
    return _normalised(heading) in (*_HEADINGS, *_NAMED)


def is_yes_or_no_heading(heading: str) -> bool:
    """Return whether a heading, such as "oneway", asks for a direction as a yes or a no."""
    return _NAMED.get(_normalised(heading)) in (Direction.FORWARD, Direction.BOTH)


def is_yes_or_no(cells: Sequence[str]) -> bool:
    """Return whether a column holds only words for yes and no, and perhaps some blanks."""
    return any(cells) and all(cell.lower() in (*_TRUE, *_FALSE, "") for cell in cells)


def is_direction_column(cells: Sequence[str], between_ends: bool) -> bool:
    """Return whether a column with no heading gives directions, as in "A -> B" or "A to B"."""
    if between_ends:
        return any(cell in ARROWS for cell in cells) or set(cells) in ({"-"}, {"to"})
    return any(cells) and all(_normalised(cell) in _NAMED or not cell for cell in cells)


def direction_in(heading: str, cell: str) -> Direction | None:
    """Return the direction that a cell under this heading states, or None if it states none.

    >>> direction_in("Type", "Undirected").name, direction_in("one_way", "no").name
    ('BOTH', 'BOTH')
    >>> print(direction_in("type", "road"))
    None
    """
    if direction := ARROWS.get(cell) or _NAMED.get(_normalised(cell)):
        return direction
    if not is_yes_or_no_heading(heading):
        return None
    asked = _NAMED[_normalised(heading)]
    opposite = Direction.FORWARD if asked is not Direction.FORWARD else Direction.BOTH
    if cell == "-1" and asked is Direction.FORWARD:  # as OpenStreetMap writes it
        return Direction.BACKWARD
    if cell.lower() in _YES:
        return asked
    return opposite if cell.lower() in (*_NO, "") else None


def directed_by_comment(line: str) -> bool | None:
    """Return whether a comment says that the graph is directed, or None if it does not say.

    >>> directed_by_comment("# Directed graph: a toy"), directed_by_comment("% sym unweighted")
    (True, False)
    """
    if konect := _KONECT.match(line):
        return konect[1] == "asym"
    matches = (pattern.search(line[:300]) for pattern in _COMMENTS)
    found = next(filter(None, matches), None)
    if not found:
        return None
    parts = {name: (text or "").lower() for name, text in found.groupdict().items()}
    denied = bool(parts.get("negated")) or parts.get("answer") in _NO
    return (parts["word"] in ("directed", "digraph", "one-way")) != denied


def _normalised(text: str) -> str:
    """Return a heading or a cell as one lower-case word, so that "Is one-way" becomes "oneway"."""
    return "".join(words_of(text)).removeprefix("is")
