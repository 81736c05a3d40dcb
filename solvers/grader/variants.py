"""The correct ways to write each search, and the frontier that each would hold.

Every search here takes the entry with the least key, and any of several equals. For DFS the key is
minus the number of the expansion that made the entry, so a node's neighbours tie with each other.
"""

import heapq
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count, product
from math import inf, isclose
from typing import NamedTuple

from solvers.costs import RELATIVE_PRECISION, is_close
from solvers.search.method import Algorithm
from solvers.search.problem import SLACK, Id

# The searches that have a single frontier, and so have variants
JUDGED = Algorithm.A_STAR, Algorithm.DIJKSTRA, Algorithm.GREEDY, Algorithm.BFS, Algorithm.DFS
BY_COST = Algorithm.A_STAR, Algorithm.DIJKSTRA  # those that keep the cheapest way to a node
INFORMED = Algorithm.A_STAR, Algorithm.GREEDY

Estimate = Callable[[Id], float | None]  # a node's h, or None if that is not known


class Adds(Enum):
    """Which neighbours a search puts on its frontier."""

    NEW = auto()  # those that it has never reached
    CHEAPER = auto()  # also those that it now reaches for less
    NO_DEARER = auto()  # also the unvisited ones that it reaches for the same
    UNVISITED = auto()
    ALL = auto()


class Variant(NamedTuple):
    """One correct way to write a search.

    Decrease-key cannot be told from skipping stale entries in silence, so they are one variant.
    """

    algorithm: Algorithm
    adds: Adds
    reports_stale: bool = False  # whether it calls taking a stale entry an expansion
    reopens: bool = False  # whether a cheaper way puts a visited node back on the frontier
    tests_early: bool = False  # whether it takes the goal as soon as it has reached it


def variants_of(algorithm: Algorithm, has_negative_edge: bool) -> list[Variant]:
    """List the correct ways to write one of the `JUDGED` searches, the plainest first."""
    if algorithm is Algorithm.DFS:
        return [
            Variant(algorithm, Adds.UNVISITED),  # recursion, or a stack that marks on popping
            Variant(algorithm, Adds.NEW),  # a stack that marks on pushing
            Variant(algorithm, Adds.UNVISITED, reports_stale=True),
            Variant(algorithm, Adds.ALL, reports_stale=True),
        ]
    duplicates = [(Adds.CHEAPER, False), *((adds, True) for adds in Adds if adds is not Adds.NEW)]
    may_reopen = algorithm in INFORMED or (algorithm is Algorithm.DIJKSTRA and has_negative_edge)
    reopening = (True, False) if may_reopen else (False,)
    testing = (False, True) if algorithm is Algorithm.BFS else (False,)
    return [
        Variant(algorithm, adds, reports_stale, reopens, tests_early)
        for (adds, reports_stale), reopens, tests_early in product(duplicates, reopening, testing)
    ]


@dataclass(slots=True, eq=False)
class Way:
    """An entry of a frontier."""

    node: Id
    parent: Id | None
    g: float  # in BFS, the number of edges
    key: float | None  # None if the search may take it at any time, or never
    is_gone: bool = False


class Replay:
    """The state that one variant would be in, had it made the expansions that were reported."""

    def __init__(
        self, variant: Variant, start: Id, is_goal: Callable[[Id], bool], h: Estimate
    ) -> None:
        self.variant = variant
        self.g: dict[Id, float] = {start: 0}  # the least that has been offered for each node
        self.visited: dict[Id, int] = {}  # the number of the expansion of each
        self.without_h: set[Id] = set()  # the nodes whose place in the order is not known
        self.took_stale = False  # whether the last entry taken was for a visited node
        self._is_goal = is_goal
        self._h = h
        self._expansions = 0
        self._serials = count()
        self._ways: dict[Id, list[Way]] = {start: [Way(start, None, 0, 0)]}
        self._heap = [(0.0, next(self._serials), self._ways[start][0])]

    def first(self) -> Way | None:
        """Return one of the entries with the least key, or None if no entry has to be taken."""
        heap = self._heap
        while heap and heap[0][2].is_gone:
            heapq.heappop(heap)
        return heap[0][2] if heap else None

    def way_to(self, node: Id) -> Way | None:
        """Return the entry by which a node would be taken first, or None if it has no entry."""
        ways = self._ways.get(node)
        if not ways:
            return None
        return min(ways, key=lambda way: (-inf if way.key is None else way.key, way.g))

    def rival_of(self, way: Way) -> Way | None:
        """Return an entry that must be taken before this one, or None if this may be next."""
        first = self.first()
        if way.key is None or first is None or first.key is None or way.key <= first.key:
            return None
        algorithm = self.variant.algorithm
        if algorithm in INFORMED and is_close(way.key, first.key):
            return None
        is_rounding = isclose(way.key, first.key, rel_tol=RELATIVE_PRECISION, abs_tol=SLACK)
        return None if algorithm is Algorithm.DIJKSTRA and is_rounding else first

    def may_return_to(self, node: Id) -> bool:
        """Return whether a recursive DFS could by now be back among a visited node's edges."""
        if self.variant.algorithm is not Algorithm.DFS or self.variant.adds is Adds.NEW:
            return False
        first = self.first()
        waiting_since = -first.key if first and first.key else 0
        return node in self.visited and self.visited[node] >= waiting_since

    def take(self, way: Way, edges: Mapping[Id, float]) -> None:
        """Take an entry from the frontier, and look along its node's edges unless it is stale.

        A search ends at the goal, so the goal's edges change nothing.
        """
        node = way.node
        way.is_gone = True
        self._ways[node].remove(way)
        self._expansions += 1
        self.took_stale = node in self.visited
        if self.took_stale:
            return
        self.visited[node] = self._expansions
        if self._is_goal(node):
            return
        g = self.g[node]
        counts_edges = self.variant.algorithm is Algorithm.BFS
        for neighbour, cost in edges.items():
            self._offer(neighbour, node, g + (1 if counts_edges else cost))

    def _offer(self, node: Id, parent: Id, g: float) -> None:
        """Look along one edge, and put its far end on the frontier if this variant would."""
        variant = self.variant
        adds = variant.adds
        old = self.g.get(node, inf)
        if g < old and variant.reopens:
            self.visited.pop(node, None)
        is_open = node not in self.visited
        if g < old and is_open:
            self.g[node] = g

        if adds is Adds.NEW:
            is_added = old == inf
        elif adds is Adds.CHEAPER:
            is_added = is_open and g < old
        elif adds is Adds.NO_DEARER:
            is_added = is_open and g <= old + SLACK
        else:
            is_added = is_open or adds is Adds.ALL
        if not is_added:
            return
        ways = self._ways.setdefault(node, [])
        # Sums of equal costs can differ in their last bit, which some searches take for a gain.
        is_optional = old - SLACK <= g < old
        if ways and not variant.reports_stale:
            replaced = ways.pop()
            replaced.is_gone = True
            is_optional = is_optional and replaced.key is None
        way = Way(node, parent, g, None if is_optional else self._key(node, g))
        ways.append(way)
        if way.key is not None and way.key < inf:  # a search may leave out a dead end
            heapq.heappush(self._heap, (way.key, next(self._serials), way))

    def _key(self, node: Id, g: float) -> float | None:
        """Return what orders a new entry, or None if that depends on an h that is not known."""
        algorithm = self.variant.algorithm
        if algorithm is Algorithm.DFS:
            return -self._expansions
        if algorithm not in INFORMED:
            return -inf if self.variant.tests_early and self._is_goal(node) else g
        h = self._h(node)
        if h is None:
            self.without_h.add(node)
            return None
        return g + h if algorithm is Algorithm.A_STAR else h
