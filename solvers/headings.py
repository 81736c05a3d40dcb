"""The words of a column's heading, however it is spelled."""

import re


def words_of(heading: str) -> list[str]:
    """
    >>> words_of("FromNodeId"), words_of("Distance (km)"), words_of("node_1")
    (['from', 'node', 'id'], ['distance', 'km'], ['node', '1'])
    """
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=[0-9])", " ", heading[:200])
    return re.findall(r"[^\W_]+", parted.casefold())
