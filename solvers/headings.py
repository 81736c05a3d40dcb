"""The words of a column's heading, however it is spelled."""

import re

_NUMBERING = "id", "no", "nr", "num", "number", "index", "row"


def words_of(heading: str) -> list[str]:
    """
    >>> words_of("FromNodeId"), words_of("Distance (km)"), words_of("node_1")
    (['from', 'node', 'id'], ['distance', 'km'], ['node', '1'])
    """
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=[0-9])", " ", heading[:200])
    return re.findall(r"[^\W_]+", parted.casefold())


def is_row_number(heading: str) -> bool:
    """Return whether a heading is one of those that stand above a mere count of the rows."""
    words = words_of(heading)
    return not words or words[0] == "unnamed" or (len(words) == 1 and words[0] in _NUMBERING)
