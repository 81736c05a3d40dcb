"""The choices that make a search."""

from enum import StrEnum
from typing import Annotated

import msgspec

MAX_WEIGHT = 1000


class Algorithm(StrEnum):
    """What leaves the frontier next: the newest, the oldest, or the lowest g, h or f."""

    DFS = "DFS"
    BFS = "BFS"
    DIJKSTRA = "Dijkstra"
    GREEDY = "Greedy"
    A_STAR = "A*"

    @classmethod
    def _missing_(cls, value: object) -> "Algorithm | None":
        """Accept an algorithm as a command spells it, such as "dfs" or "astar"."""
        return next((each for each in cls if each.name.replace("_", "").lower() == value), None)


class Ties(StrEnum):
    """Which of several equals goes first. In DFS and BFS, the equals are a node's neighbours."""

    NAME = "name"
    OLDEST = "oldest"
    NEWEST = "newest"
    LOWEST_H = "lowest-h"


class Duplicates(StrEnum):
    """Which way a node keeps when another reaches it while it waits on the frontier."""

    KEEP_FIRST = "first"
    KEEP_CHEAPEST = "cheapest"  # and of equally cheap ways, the first
    KEEP_NEWEST_CHEAPEST = "newest-cheapest"  # the cheapest, and of equally cheap ways, the newest
    KEEP_NEWEST = "newest"


class Method(msgspec.Struct, frozen=True):
    """An algorithm with its settings. With no `heuristic`, it has the problem's first."""

    algorithm: Algorithm = Algorithm.A_STAR
    heuristic: str | None = None
    weight: Annotated[float, msgspec.Meta(ge=0, le=MAX_WEIGHT)] = 1.0  # f = g + weight × h
    ties: Ties = Ties.NAME
    reopen: bool = True  # whether A* goes back to a visited node when it finds a cheaper way
    duplicates: Duplicates | None = None  # None for the rule that textbooks give the algorithm

    @property
    def rule_for_duplicates(self) -> Duplicates:
        """Which way a waiting node keeps: as the method says, or else as its algorithm does."""
        if self.duplicates:
            return Duplicates(self.duplicates)
        if self.key:
            return Duplicates.KEEP_CHEAPEST
        return Duplicates.KEEP_NEWEST if self.algorithm == Algorithm.DFS else Duplicates.KEEP_FIRST

    @property
    def reopens(self) -> bool:
        """Whether a visited node can go back on the frontier, which only A* lets it do."""
        return self.algorithm == Algorithm.A_STAR and self.reopen

    @property
    def key(self) -> str:
        """The letter of what orders the heap: g, h or f. It is empty for DFS and BFS."""
        keys = {Algorithm.DIJKSTRA: "g", Algorithm.GREEDY: "h", Algorithm.A_STAR: "f"}
        return keys.get(self.algorithm, "")

    @property
    def informed(self) -> bool:
        """Whether the search uses a heuristic."""
        return self.key in ("h", "f")

    @property
    def container(self) -> str:
        """What holds the frontier: "heap", "stack" or "queue"."""
        if self.key:
            return "heap"
        return "stack" if self.algorithm == Algorithm.DFS else "queue"
