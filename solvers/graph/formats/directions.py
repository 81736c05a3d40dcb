"""The usual ways in which a file says that an edge leads one way, or both."""

import re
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
    **dict.fromkeys(("undirected", "mutual", "both", "bothways", "twoway"), Way.BOTH),
    **dict.fromkeys(("bidirectional", "bidirected", "symmetric"), Way.BOTH),
}
_YES, _NO = ("true", "yes", "y", "t", "1", "1.0", "x"), ("false", "no", "n", "f", "0", "0.0")
_HEADINGS = "type", "edgetype", "direction", "dir", "way"
_NOTE = re.compile(
    r"[#%]+\s*(?:(?:an?|this is an?|the|type:|graph:|graph is|edges are)\s+)*"
    r"(?:(?:un)?weighted,?\s+)?"
    r"(?:(?P<word>(?:un)?directed)(?:\s*[:=]\s*(?P<answer>\w+))?|(?P<konect>a?sym|bip))\b",
    re.IGNORECASE,
)


def is_direction_heading(heading: str) -> bool:
    return _key(heading) in (*_HEADINGS, *_NAMED)


def is_yes_or_no_heading(heading: str) -> bool:
    """Return whether a heading, such as `oneway`, is about nothing but the direction."""
    return _key(heading) in _NAMED


def way_in(heading: str, cell: str) -> Way | None:
    """Return what a cell under such a heading says, or None if it is no direction.

    >>> way_in("Type", "Undirected").name, way_in("one_way", "no").name, way_in("type", "road")
    ('BOTH', 'BOTH', None)
    """
    if way := ARROWS.get(cell) or _NAMED.get(_key(cell)):
        return way
    if not (asked := _NAMED.get(_key(heading))):
        return None
    opposite = Way.FORWARD if asked is not Way.FORWARD else Way.BOTH
    if cell == "-1" and asked is Way.FORWARD:  # as OpenStreetMap writes it
        return Way.BACKWARD
    return asked if cell.lower() in _YES else opposite if cell.lower() in (*_NO, "") else None


def directed_by_note(line: str) -> bool | None:
    """Return what a note such as SNAP's or KONECT's says of the whole graph, if anything.

    >>> directed_by_note("# Directed graph: a toy"), directed_by_note("% sym unweighted")
    (True, False)
    """
    if not (found := _NOTE.match(line)):
        return None
    if found["konect"]:
        return found["konect"].lower() == "asym"
    return (found["word"].lower() == "directed") != ((found["answer"] or "").lower() in _NO)


def _key(text: str) -> str:
    return "".join(words_of(text)).removeprefix("is")
