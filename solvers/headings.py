"""What the readers of graphs and of maps both know about the headings of a table's columns."""

import re

# Words that head the two ends of an edge or a route. Each reader adds some of its own.
SOURCE_WORDS = "source", "from", "origin", "start", "von"
TARGET_WORDS = "target", "to", "destination", "end", "nach"

_ROW_NUMBER_WORDS = "id", "no", "nr", "num", "number", "index", "row"
_LONGEST_HEADING = 200  # characters; any more are ignored


def words_of(heading: str) -> list[str]:
    """Split a heading into lower-case words, at punctuation, capitals and digits.

    >>> words_of("FromNodeId"), words_of("Distance (km)"), words_of("node_1")
    (['from', 'node', 'id'], ['distance', 'km'], ['node', '1'])
    """
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=[0-9])", " ", heading[:_LONGEST_HEADING])
    return re.findall(r"[^\W_]+", parted.casefold())


def is_row_number(heading: str) -> bool:
    """Return whether a heading is blank, or one such as "id" or "No." that heads row numbers."""
    words = words_of(heading)
    return not words or words[0] == "unnamed" or (len(words) == 1 and words[0] in _ROW_NUMBER_WORDS)
