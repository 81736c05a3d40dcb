"""The options that choose how to read a graph file that could be read in several ways."""

from typing import Literal, NamedTuple

NO_WEIGHT = "none"


class ReadOptions(NamedTuple):
    """Choices for `load_graph` that settle what a file leaves open.

    Each is also a flag of the commands. A column is named by its heading, or its number from 1.
    """

    source: str | None = None
    target: str | None = None
    weight: str | None = None  # a column or an attribute; with "none", every edge costs 1
    header: bool | None = None  # whether the first row is something other than an edge
    missing_weight: float | None = None  # the weight of an edge that has none, where others do
    decimal: Literal["point", "comma"] | None = None
