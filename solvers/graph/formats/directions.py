"""The usual ways in which a file says that an edge leads one way, or both."""

import re
from collections.abc import Sequence
from enum import IntEnum

from solvers.headings import words_of


class Way(IntEnum):
    UNSTATED, FORWARD, BACKWARD, BOTH = range(4)

    @classmethod
    def of_arrows(cls, at_source: bool, at_target: bool) -> "Way":
        """An edge that is drawn with two arrows, or with none, leads both ways."""
        return cls.BOTH if at_source == at_target else cls.FORWARD if at_target else cls.BACKWARD


ARROWS = {
    **dict.fromkeys(("->", "-->", "=>", "→"), Way.FORWARD),
    **dict.fromkeys(("<-", "<--", "←"), Way.BACKWARD),
    **dict.fromkeys(("--", "<->", "<-->", "<=>", "↔"), Way.BOTH),
}
_NAMED = {
    **dict.fromkeys(("directed", "oneway", "forward", "unidirectional"), Way.FORWARD),
    **dict.fromkeys(("back", "backward", "reverse", "reversed"), Way.BACKWARD),
    **dict.fromkeys(("gerichtet", "einbahn"), Way.FORWARD),
    **dict.fromkeys(("undirected", "mutual", "both", "bothways", "twoway"), Way.BOTH),
    **dict.fromkeys(("bidirectional", "bidirected", "symmetric"), Way.BOTH),
}
# Spreadsheets write true and false in their own language.
_TRUE = "true", "yes", "y", "t", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "si"
_FALSE = "false", "no", "n", "f", "falsch", "nein", "faux", "non", "falso"
_YES, _NO = (*_TRUE, "1", "1.0", "x"), (*_FALSE, "0", "0.0")
_HEADINGS = "type", "edgetype", "direction", "dir", "way"
_KIND = r"(?P<word>(?:un|bi)?directed|digraph|one-way|two-way|bidirectional)"
_THING = r"(?:graph|network|edge|arc|link|road|street)s?"
_NOTES = [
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
    return _key(heading) in (*_HEADINGS, *_NAMED)


def is_yes_or_no_heading(heading: str) -> bool:
    """Return whether a heading, such as `oneway`, is about nothing but the direction."""
    return _NAMED.get(_key(heading)) in (Way.FORWARD, Way.BOTH)


def is_yes_or_no(cells: Sequence[str]) -> bool:
    return any(cells) and all(cell.lower() in (*_TRUE, *_FALSE, "") for cell in cells)


def is_direction_column(cells: Sequence[str], between_ends: bool) -> bool:
    """Return whether a column with no heading gives directions, as in "A -> B" or "A to B"."""
    if between_ends:
        return any(cell in ARROWS for cell in cells) or set(cells) in ({"-"}, {"to"})
    return any(cells) and all(_key(cell) in _NAMED or not cell for cell in cells)


def way_in(heading: str, cell: str) -> Way | None:
    """Return what a cell under such a heading says, or None if it is no direction.

    >>> way_in("Type", "Undirected").name, way_in("one_way", "no").name, way_in("type", "road")
    ('BOTH', 'BOTH', None)
    """
    if way := ARROWS.get(cell) or _NAMED.get(_key(cell)):
        return way
    if not is_yes_or_no_heading(heading):
        return None
    asked = _NAMED[_key(heading)]
    opposite = Way.FORWARD if asked is not Way.FORWARD else Way.BOTH
    if cell == "-1" and asked is Way.FORWARD:  # as OpenStreetMap writes it
        return Way.BACKWARD
    return asked if cell.lower() in _YES else opposite if cell.lower() in (*_NO, "") else None


def directed_by_note(line: str) -> bool | None:
    """Return what a note such as SNAP's or KONECT's says of the whole graph, if anything.

    >>> directed_by_note("# Directed graph: a toy"), directed_by_note("% sym unweighted")
    (True, False)
    """
    if konect := _KONECT.match(line):
        return konect[1] == "asym"
    if not (found := next(filter(None, (note.search(line[:300]) for note in _NOTES)), None)):
        return None
    parts = {name: (text or "").lower() for name, text in found.groupdict().items()}
    denied = bool(parts.get("negated")) or parts.get("answer") in _NO
    return (parts["word"] in ("directed", "digraph", "one-way")) != denied


def _key(text: str) -> str:
    return "".join(words_of(text)).removeprefix("is")
