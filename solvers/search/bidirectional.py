"""Bidirectional search: Dijkstra's from the start, and from the goal against the edges.

The first meeting of the two sides need not be on a best path. So it goes on until the lowest g of
one side and the lowest of the other add up to no less than the best path that it has seen.
"""

from itertools import count
from math import inf
from typing import Generic

from solvers.search.frontiers import IndexedHeap
from solvers.search.loop import Entry, Event, Observer, Search, Strategy
from solvers.search.problem import N


class TwoHeaps(Generic[N]):
    """A frontier with a heap for each side. The lower of their two tops leaves first."""

    def __init__(self, strategy: Strategy[N]) -> None:
        self._priority = strategy.priority
        self.sides: tuple[IndexedHeap[Entry[N]], ...] = tuple(
            IndexedHeap(strategy.priority, lambda entry: entry.node) for _ in range(2)
        )

    def add(self, item: Entry[N]) -> None:
        """Put an entry in the heap of its side, in place of any other of its node."""
        self.sides[item.backward].add(item)

    def remove(self) -> Entry[N]:
        """Take out the lower of the two tops. Neither heap may be empty."""
        return min(self.sides, key=lambda heap: self._priority(heap.peek())).remove()

    def least_total(self) -> float:
        """Return the least that any path can cost, if the search has not seen it yet."""
        return sum(heap.peek().g if heap else inf for heap in self.sides)

    def __len__(self) -> int:
        return sum(map(len, self.sides))


def bidirectional(
    strategy: Strategy[N], frontier: TwoHeaps[N] | None = None, observe: Observer[N] | None = None
) -> Search[N]:
    """Search from both ends, and yield each expansion of either side."""
    problem = strategy.problem
    heaps = TwoHeaps(strategy) if frontier is None else frontier
    latest: tuple[dict[N, Entry[N]], ...] = {}, {}  # by side: each node's entry that counts
    serials = count()
    best = inf
    halves: list[Entry[N]] = []  # the ways that make the best path: forward, then backward

    def reach(event: Event, way: Entry[N]) -> None:
        nonlocal best, halves
        way.serial = next(serials)
        latest[way.backward][way.node] = way
        heaps.add(way)
        if observe:
            observe(event, way)
        other = latest[not way.backward].get(way.node)
        if other and way.g + other.g < best - strategy.slack:
            best = way.g + other.g
            halves = [other, way] if way.backward else [way, other]
            if observe:
                observe(Event.MET, Entry(way.node, best, way.h, other, backward=way.backward))

    goal = problem.backward_start
    assert goal is not None  # `Strategy` has refused a problem that has none
    start = Entry(problem.start, 0, strategy.h(problem.start))
    reach(Event.START, start)
    reach(Event.START, Entry(goal, 0, strategy.h(goal), backward=True))

    while heaps.least_total() < best - strategy.slack:
        entry = heaps.remove()
        entry.visited = True
        if observe:
            observe(Event.TAKEN, entry)
        for node, cost in strategy.neighbours(entry.node, entry.backward):
            old = latest[entry.backward].get(node)
            h = old.h if old else strategy.h(node)
            way = Entry(node, entry.g + cost, h, entry, entry.depth + 1, backward=entry.backward)
            event = strategy.outcome(old, way.g, h)
            if event < Event.TAKEN:
                reach(event, way)
            elif observe:
                observe(event, way)
        yield entry, len(heaps)

    if not halves:
        if observe:
            observe(Event.EMPTY, start)
        return None
    if observe:
        observe(Event.PROVED, Entry(halves[0].node, best, halves[0].h))
    return _joined(*halves)


def _joined(forward: Entry[N], backward: Entry[N]) -> Entry[N]:
    """Return the way to the goal that follows one way to the meeting, and the other on from it."""
    way = forward
    while onward := backward.parent:
        way = Entry(onward.node, way.g + backward.g - onward.g, onward.h, way, way.depth + 1)
        backward = onward
    return way
