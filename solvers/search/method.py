"""The choices that make a search, and the description of each algorithm."""

from enum import StrEnum
from typing import Annotated, Any, NamedTuple

import msgspec

from solvers.search import pseudocode
from solvers.search.problem import Problem
from solvers.search.pseudocode import Listing, Role

MAX_WEIGHT = 1000


class Algorithm(StrEnum):
    """A way to search. Its value is its title, and `DESCRIPTIONS` says the rest."""

    DFS = "DFS"
    BFS = "BFS"
    DIJKSTRA = "Dijkstra"
    GREEDY = "Greedy"
    A_STAR = "A*"
    RECURSIVE_DFS = "Recursive DFS"
    IDDFS = "IDDFS"
    IDA_STAR = "IDA*"
    BIDIRECTIONAL = "Bidirectional"

    @property
    def flag(self) -> str:
        """The algorithm as a command spells it, such as "dfs" or "astar"."""
        return self.name.replace("_", "").lower()

    @classmethod
    def _missing_(cls, value: object) -> "Algorithm | None":
        """Accept an algorithm as a command spells it."""
        return next((each for each in cls if each.flag == value), None)


class Container(StrEnum):
    """What holds a search's frontier."""

    STACK = "stack"
    QUEUE = "queue"
    HEAP = "heap"
    CALL_STACK = "call stack"
    TWO_HEAPS = "two heaps"

    @property
    def is_single(self) -> bool:
        """Whether it is one container, from which the search loop takes each node."""
        return self in (Container.STACK, Container.QUEUE, Container.HEAP)

    @property
    def is_sorted(self) -> bool:
        """Whether nodes leave it in the order of a key, and not by their age."""
        return self in (Container.HEAP, Container.TWO_HEAPS)


class Description(NamedTuple):
    """All that traces, the lab and the commands know of an algorithm."""

    about: str  # how it chooses, and what it finds
    container: Container
    key: str = ""  # the letter of what orders or bounds it: g, h or f, or none for the depth
    listing: Listing = pseudocode.LOOP
    needs_goal: bool = True  # False if it can as well visit all that it can reach
    takes_negative_edges: bool = True  # False if they could make it miss a path, or never end


DESCRIPTIONS = {
    Algorithm.DFS: Description(
        "Depth first: the newest node next. It finds some path", Container.STACK, needs_goal=False
    ),
    Algorithm.BFS: Description(
        "Breadth first: the oldest node next. It finds the fewest edges",
        Container.QUEUE,
        needs_goal=False,
    ),
    Algorithm.DIJKSTRA: Description(
        "The lowest g next. It finds the least cost, if no edge is negative",
        Container.HEAP,
        "g",
        needs_goal=False,
    ),
    Algorithm.GREEDY: Description(
        "The lowest h next. It is quick, and may be far from the best", Container.HEAP, "h"
    ),
    Algorithm.A_STAR: Description(
        "The lowest g + h next. It finds the least cost, if h is never too high",
        Container.HEAP,
        "f",
    ),
    Algorithm.RECURSIVE_DFS: Description(
        "Depth first, with a call for each node. It finds some path",
        Container.CALL_STACK,
        listing=pseudocode.RECURSION,
        needs_goal=False,
    ),
    Algorithm.IDDFS: Description(
        "Depth first, one edge deeper each round. It finds the fewest edges",
        Container.CALL_STACK,
        listing=pseudocode.DEEPENING_BY_DEPTH,
    ),
    Algorithm.IDA_STAR: Description(
        "Depth first, to a higher f each round. The least cost, if h is never too high",
        Container.CALL_STACK,
        "f",
        pseudocode.DEEPENING_BY_F,
        takes_negative_edges=False,
    ),
    Algorithm.BIDIRECTIONAL: Description(
        "Dijkstra from both ends at once. It finds the least cost",
        Container.TWO_HEAPS,
        "g",
        pseudocode.BOTH_ENDS,
        takes_negative_edges=False,
    ),
}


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
    """An algorithm with its settings. With no `heuristic`, it has the problem's first.

    A setting that means nothing to the algorithm is ignored.
    """

    algorithm: Algorithm = Algorithm.A_STAR
    heuristic: str | None = None
    weight: Annotated[float, msgspec.Meta(ge=0, le=MAX_WEIGHT)] = 1.0  # f = g + weight × h
    ties: Ties = Ties.NAME
    reopen: bool = True  # whether A* goes back to a visited node when it finds a cheaper way
    duplicates: Duplicates | None = None  # None for the rule that textbooks give the algorithm
    stop_at_goal: bool = True  # if not, DFS, BFS and Dijkstra visit all that they can reach
    decrease_key: bool = True  # if not, a heap gets another entry, and the stale one stays in it
    remember: bool = True  # if not, IDDFS and IDA* avoid only the nodes on their current path

    @property
    def description(self) -> Description:
        """The description of its algorithm."""
        return DESCRIPTIONS[Algorithm(self.algorithm)]

    @property
    def rule_for_duplicates(self) -> Duplicates:
        """Which way a waiting node keeps: as the method says, or else as its algorithm does."""
        if self.duplicates and self.container.is_single:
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
        """The letter of what orders or bounds the search: g, h or f, or none for the depth."""
        return self.description.key

    @property
    def informed(self) -> bool:
        """Whether the search uses a heuristic."""
        return self.key in ("h", "f")

    @property
    def container(self) -> Container:
        """What holds the frontier, such as "heap", "stack" or "queue"."""
        return self.description.container

    @property
    def deepens(self) -> bool:
        """Whether the search starts again in rounds, each with a higher bound."""
        return any(line.role is Role.ROUND for line in self.description.listing)

    @property
    def has_goal(self) -> bool:
        """Whether the search is for a path to the goal, and not for all that can be reached."""
        return self.stop_at_goal or self.description.needs_goal

    @property
    def keeps_stale_entries(self) -> bool:
        """Whether an entry stays in the heap after a new way has replaced it."""
        return self.container is Container.HEAP and not self.decrease_key

    @property
    def is_basic(self) -> bool:
        """Whether it has one frontier that holds each node once, and stops at the goal."""
        return self.container.is_single and self.has_goal and not self.keeps_stale_entries

    @property
    def listing(self) -> Listing:
        """The lines of its pseudocode, without those that its settings turn off."""
        is_on = {Role.GOAL: self.has_goal, Role.STALE: self.keeps_stale_entries}
        return tuple(line for line in self.description.listing if is_on.get(line.role, True))

    def objection(self, problem: Problem[Any]) -> str | None:
        """Return the reason why it cannot search this problem, or None if it can."""
        if problem.has_negative_edge and not self.description.takes_negative_edges:
            return f"{self.algorithm} cannot search a graph with a negative edge"
        if self.container is Container.TWO_HEAPS and problem.backward_start is None:
            return "this problem has no single goal from which to search backward"
        return None
