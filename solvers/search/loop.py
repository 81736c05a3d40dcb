"""The search loop. Its frontier decides whether it is DFS, BFS, Dijkstra, greedy search or A*.

A search that has no single frontier, such as iterative deepening, is another function like
`expansions`. It is traced in the same way, since a trace is made only from the events reported.
"""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from math import inf
from typing import Any, Generic, Protocol

from msgspec.structs import replace

from solvers.errors import BadInput
from solvers.search.frontiers import MinHeap, Queue, Stack
from solvers.search.method import Algorithm, Container, Duplicates, Method, Ties
from solvers.search.problem import DECIMALS, SLACK, N, Problem


class Event(IntEnum):
    """One thing that a search does. Those before `TAKEN` put a node on the frontier."""

    START = 0
    NEW = 1  # an edge led to a node for the first time
    BETTER = 2  # a cheaper way replaced one that was waiting
    RENEWED = 3  # a newer way replaced one that was waiting, though not for being cheaper
    REOPENED = 4  # a visited node went back on the frontier
    TAKEN = 5  # a node left the frontier, to be expanded
    KEPT = 6  # an edge led to a waiting node, which kept its way
    CLOSED = 7  # an edge led to a visited node
    DEAD_END = 8  # an edge led to a node whose h is infinite
    EMPTY = 9  # the frontier ran out
    STALE = 10  # an entry that had been replaced left the heap, and was skipped
    ROUND = 11  # the search started again. The entry's g is the new bound
    CUT_OFF = 12  # an edge led beyond the bound
    RETURNED = 13  # the call for a node ended
    # The entry's g is the cost of the path, and its parent is the other side's entry for the node.
    MET = 14  # the two sides joined, in the best path yet
    PROVED = 15  # no path can be better than the one at which the sides last met


# Looking up an enum's member is slow, and the loop does so for every edge.
START, NEW, BETTER, RENEWED, REOPENED, TAKEN, KEPT, CLOSED, DEAD_END, EMPTY, STALE, *_ = Event


@dataclass(slots=True, eq=False)
class Entry(Generic[N]):
    """One way to a node, as the frontier holds it: with its cost so far, and its estimate."""

    node: N
    g: float
    h: float
    parent: "Entry[N] | None" = field(default=None, repr=False)
    depth: int = 0  # the number of edges from the start
    serial: int = 0  # how many entries the search had made before this one
    visited: bool = False
    backward: bool = False  # whether it was found from the goal, against the edges

    @property
    def f(self) -> float:
        """The sum of g and h."""
        return self.g + self.h

    def path(self) -> list[N]:
        """List the nodes of this way, from the start on."""
        nodes = []
        entry: Entry[N] | None = self
        while entry:
            nodes.append(entry.node)
            entry = entry.parent
        return nodes[::-1]

    def __lt__(self, other: "Entry[N]") -> bool:
        """Order entries by age, so that a frontier can hold tuples such as `(entry.f, entry)`."""
        return self.serial < other.serial


class Frontier(Protocol[N]):
    """A container that chooses which entry is expanded next. It may keep replaced entries."""

    def add(self, item: Entry[N], /) -> None: ...
    def remove(self) -> Entry[N]: ...
    def __len__(self) -> int: ...


Expansion = tuple[Entry[N], int]  # what was expanded, and how many nodes were waiting afterwards
Search = Generator[Expansion[N], None, Entry[N] | None]  # returns the way to the goal, if any
Observer = Callable[[Event, Entry[N]], object]


class Strategy(Generic[N]):
    """A method as it applies to one problem: all the choices that the loop leaves open.

    Set `keep_edge_order` for a frontier that settles its own ties, so that it gets a node's
    neighbours in the problem's order. With `skip_dead_ends`, a search that uses a heuristic leaves
    out any node whose h is infinite. Raises `BadInput` if the method cannot search the problem.
    """

    def __init__(
        self,
        problem: Problem[N],
        method: Method,
        heuristic: Callable[[N], float] | None = None,
        *,
        keep_edge_order: bool = False,
        skip_dead_ends: bool = True,
    ) -> None:
        # A caller may have given these as text, and a misspelling must not pass for BFS.
        method = replace(method, algorithm=Algorithm(method.algorithm), ties=Ties(method.ties))
        if problem.has_negative_edge:  # with a negative cycle, reopening would never end
            method = replace(method, reopen=False)
        if objection := method.objection(problem):
            raise BadInput(objection)
        self.problem = problem
        self.method = method
        self.is_goal: Callable[[N], bool] = problem.is_goal if method.has_goal else lambda _: False
        self._letter = method.key
        self._weight = method.weight if method.key == "f" else 1
        self.slack = 0 if problem.exact else SLACK  # by which a cost must be lower to count
        self._reopens = method.reopens
        self._skips_dead_ends = skip_dead_ends and method.informed

        self._by_name = method.ties is Ties.NAME
        self._by_h = method.ties is Ties.LOWEST_H
        self._newest_first = method.ties is Ties.NEWEST
        self._sorts_neighbours = (self._by_name or self._by_h) and not keep_edge_order
        # A stack gives out the last neighbour first, and a queue the first.
        is_stack = method.container is Container.STACK
        backward = not method.container.is_sorted and is_stack != self._newest_first
        self._reverses_neighbours = backward and not keep_edge_order

        rule = method.rule_for_duplicates
        self._keeps_first = rule is Duplicates.KEEP_FIRST
        self._renews_any = rule is Duplicates.KEEP_NEWEST
        self._renews_equal = rule is Duplicates.KEEP_NEWEST_CHEAPEST

        needs_h = method.informed or self._by_h
        estimate = heuristic or problem.heuristic(method.heuristic if needs_h else "zero")
        # Breaking ties by h asks for the same node's again and again.
        self._estimate: Callable[[Any], float] = cache(estimate) if self._by_h else estimate

    def h(self, node: N) -> float:
        """Return a node's estimate, with the method's weight. Raises `BadInput` if it is NaN."""
        h = self._estimate(node)
        if h != h:  # only NaN differs from itself
            raise BadInput(f"the heuristic gives no number for {node}")
        return h if self._weight == 1 or h == inf else self._weight * h

    def key(self, entry: Entry[N]) -> float:
        """Return what orders or bounds the search: an entry's g, h or f, or else its depth."""
        if self._letter == "f":
            key = entry.g + entry.h
        elif self._letter == "g":
            key = entry.g
        elif self._letter == "h":
            key = entry.h
        else:
            key = entry.depth
        return round(key, DECIMALS) if self.slack else key

    def tie_break(self, node: N) -> float:
        """Return what orders nodes whose keys are equal, or 0 if only their age does."""
        if self._by_name:
            return self.problem.rank(self.problem.id_of(node))
        if self._by_h:
            return round(self._estimate(node), DECIMALS)
        return 0

    def priority(self, entry: Entry[N]) -> tuple[float, float, int]:
        """Return all that places an entry in a heap. The lowest is expanded first."""
        age = -entry.serial if self._newest_first else entry.serial
        return self.key(entry), self.tie_break(entry.node), age

    def new_frontier(self) -> Frontier[N]:
        """Return the empty container that makes the loop this algorithm."""
        if self.method.container is Container.HEAP:
            return MinHeap(key=self.priority)
        return Stack() if self.method.container is Container.STACK else Queue()

    def neighbours(self, node: N, backward: bool = False) -> Iterable[tuple[N, float]]:
        """List the edges from a node, or `backward` those to it, in the order to look at them.

        A stack and a queue know nothing of ties, so this order is what settles theirs.
        """
        edges = self.problem.predecessors(node) if backward else self.problem.neighbours(node)
        if self._sorts_neighbours:
            edges = sorted(edges, key=lambda edge: self.tie_break(edge[0]))
        if self._reverses_neighbours:
            edges = list(edges)[::-1]
        return edges

    def outcome(self, old: Entry[N] | None, g: float, h: float) -> Event:
        """Decide what becomes of a new way that costs g, given the node's latest entry, if any."""
        if old is None:
            return DEAD_END if h == inf and self._skips_dead_ends else NEW
        cheaper = g < old.g - self.slack
        if old.visited:
            return REOPENED if cheaper and self._reopens else CLOSED
        if self._keeps_first:
            return KEPT
        if cheaper:
            return BETTER if self._letter else RENEWED
        if self._renews_any or (self._renews_equal and g <= old.g + self.slack):
            return RENEWED
        return KEPT


def expansions(
    strategy: Strategy[N],
    frontier: Frontier[N] | None = None,
    observe: Observer[N] | None = None,
) -> Search[N]:
    """Search, and yield each expansion. If there is a path, the last is that of the goal.

    A `frontier` takes the place of the strategy's own. `observe` is told of every event.
    """
    problem = strategy.problem
    if frontier is None:
        frontier = strategy.new_frontier()
    start = Entry(problem.start, 0, strategy.h(problem.start))
    latest = {start.node: start}  # each node's entry that counts
    serial = 0
    waiting = 1
    reports_stale = strategy.method.keeps_stale_entries
    frontier.add(start)
    if observe:
        observe(START, start)

    while frontier:
        entry = frontier.remove()
        if latest[entry.node] is not entry or entry.visited:
            if observe and reports_stale:
                observe(STALE, entry)
            continue  # another way to its node has replaced it
        entry.visited = True
        waiting -= 1
        if observe:
            observe(TAKEN, entry)
        if strategy.is_goal(entry.node):
            yield entry, waiting
            return entry

        for node, cost in strategy.neighbours(entry.node):
            old = latest.get(node)
            g = entry.g + cost
            h = old.h if old else strategy.h(node)
            event = strategy.outcome(old, g, h)
            if event < TAKEN:  # the new way goes on the frontier
                serial += 1
                latest[node] = child = Entry(node, g, h, entry, entry.depth + 1, serial)
                frontier.add(child)
                if old is None or old.visited:
                    waiting += 1
                if observe:
                    observe(event, child)
            elif observe:
                observe(event, Entry(node, g, h, entry))
        yield entry, waiting

    if observe:
        observe(EMPTY, start)
    return None
