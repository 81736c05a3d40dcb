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


class Ties(StrEnum):
    """Which of several equals goes first. In DFS and BFS, the equals are a node's neighbours."""

    NAME = "name"
    OLDEST = "oldest"
    NEWEST = "newest"
    LOWEST_H = "lowest-h"


class Method(msgspec.Struct, frozen=True):
    """An algorithm with its settings. With no `heuristic`, it has the problem's first."""

    algorithm: Algorithm = Algorithm.A_STAR
    heuristic: str | None = None
    weight: Annotated[float, msgspec.Meta(ge=0, le=MAX_WEIGHT)] = 1.0  # f = g + weight × h
    ties: Ties = Ties.NAME
    reopen: bool = True  # whether A* goes back to a visited node when it finds a cheaper way

    @property
    def key(self) -> str:
        """The letter of what orders its heap, or nothing if it has none."""
        keys = {Algorithm.DIJKSTRA: "g", Algorithm.GREEDY: "h", Algorithm.A_STAR: "f"}
        return keys.get(self.algorithm, "")

    @property
    def informed(self) -> bool:
        """Whether it uses h."""
        return self.key in ("h", "f")

    @property
    def container(self) -> str:
        """What holds its frontier."""
        return "heap" if self.key else "stack" if self.algorithm is Algorithm.DFS else "queue"
