"""What a person can say about a graph file that leaves something open."""

from typing import Literal, NamedTuple

NO_WEIGHT = "none"


class ReadOptions(NamedTuple):
    """Each is also a flag of the commands. A column goes by its name, or its number from 1."""

    source: str | None = None
    target: str | None = None
    weight: str | None = None  # a column or an attribute; with "none", every edge costs 1
    header: bool | None = None  # whether the first row is something other than an edge
    missing_weight: float | None = None  # of an edge that has none, among those that have
    decimal: Literal["point", "comma"] | None = None
