"""The searches whose frontier is a call stack: recursive DFS, iterative deepening and IDA*.

The calls are kept in a list, so a path may be far longer than Python's own recursion allows.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count
from math import inf
from typing import Generic

from solvers.errors import LimitReached
from solvers.search.loop import Entry, Event, Observer, Search, Strategy
from solvers.search.problem import N

MAX_EDGES = 5_000_000  # that iterative deepening looks at, over all its rounds


def recursive(strategy: Strategy[N], observe: Observer[N] | None = None) -> Search[N]:
    """Search depth first by recursion, and yield each visit. No node is visited twice."""
    calls = _Recursion(strategy, observe)
    goal = yield from calls.visit_all(bound=inf)
    if observe and not goal:
        observe(Event.EMPTY, calls.start)
    return goal


def deepening(strategy: Strategy[N], observe: Observer[N] | None = None) -> Search[N]:
    """Search depth first in rounds, each with a higher bound on the depth or on f.

    The next bound is the lowest that a round cut off. Raises `LimitReached` after `MAX_EDGES`.
    """
    calls = _Recursion(strategy, observe)
    start = calls.start
    bound = strategy.key(start)
    for round_number in count(1):
        if observe:
            observe(Event.ROUND, Entry(start.node, bound, start.h))
        try:
            goal = yield from calls.visit_all(bound, MAX_EDGES)
        except _TooManyEdges:
            one_pass = "A*" if strategy.method.informed else "BFS"
            raise LimitReached(
                f"{strategy.method.algorithm} gave up in round {round_number:,}, after "
                f"{MAX_EDGES:,} edges; {one_pass} finds as good a path without starting again"
            ) from None
        if goal:
            return goal
        if calls.lowest_cut_off == inf:
            break
        bound = calls.lowest_cut_off
    if observe:
        observe(Event.EMPTY, start)
    return None


class _TooManyEdges(Exception):
    """The rounds have together looked at more edges than they may."""


class _Recursion(Generic[N]):
    """The calls of a depth-first search, and what it keeps from one round to the next.

    A method that `remembers` keeps the length of the best way to each node, and follows no worse
    one. Any other avoids only its own path, so its work can grow exponentially.
    """

    def __init__(self, strategy: Strategy[N], observe: Observer[N] | None) -> None:
        self._strategy = strategy
        self._observe = observe
        self._edges_of = cache(lambda node: list(strategy.neighbours(node)))
        self._h = cache(strategy.h)
        self._by_cost = strategy.method.key == "f"
        self._revisits = strategy.method.deepens and strategy.method.remember
        self._forgets = strategy.method.deepens and not strategy.method.remember
        self._serials = count()
        self._edge_count = 0
        self._visited: set[N] = set()  # in this round; if it forgets, only those on the path
        self._best: dict[N, float] = {}  # the lowest g or depth of a visit, in any round
        self.start = Entry(strategy.problem.start, 0, strategy.h(strategy.problem.start))
        self.lowest_cut_off = inf  # the lowest key that was beyond the last round's bound

    def visit_all(self, bound: float, max_edges: float = inf) -> Search[N]:
        """Run one round: visit the start, and from it all that lies within the bound."""
        observe = self._observe
        self._visited.clear()
        self.lowest_cut_off = inf
        stack: list[tuple[Entry[N], Iterator[tuple[N, float]]]] = []
        start = Entry(self.start.node, 0, self.start.h, serial=next(self._serials))
        if observe:
            observe(Event.START, start)

        callee: Entry[N] | None = start
        while callee or stack:
            if callee:
                self._enter(callee)
                yield callee, 0
                if self._strategy.is_goal(callee.node):
                    return callee
                edges = self._edges_of(callee.node)
                self._edge_count += len(edges)
                if self._edge_count > max_edges:
                    raise _TooManyEdges
                stack.append((callee, iter(edges)))
            caller, edges_left = stack[-1]
            callee = self._next_callee(caller, edges_left, bound)
            if not callee:
                stack.pop()
                if self._forgets:
                    self._visited.remove(caller.node)
                if observe:
                    observe(Event.RETURNED, caller)
        return None

    def _enter(self, entry: Entry[N]) -> None:
        """Mark a node as visited by this way."""
        entry.visited = True
        self._visited.add(entry.node)
        if self._revisits:
            self._best[entry.node] = entry.g if self._by_cost else entry.depth
        if self._observe:
            self._observe(Event.TAKEN, entry)

    def _next_callee(
        self, caller: Entry[N], edges_left: Iterator[tuple[N, float]], bound: float
    ) -> Entry[N] | None:
        """Look at a call's remaining edges until one leads to a call, and return the way to it."""
        observe, visited, best = self._observe, self._visited, self._best
        depth = caller.depth + 1
        for node, cost in edges_left:
            g = caller.g + cost
            length = g if self._by_cost else depth
            if node in visited:
                skips = not self._revisits or length >= best[node] - self._strategy.slack
            else:
                # A better way from an earlier round will be followed again in this one.
                skips = length > best.get(node, inf)
            if skips:
                if observe:
                    observe(Event.CLOSED, Entry(node, g, self._h(node), caller, depth))
                continue

            way = Entry(node, g, self._h(node), caller, depth)
            key = self._strategy.key(way)
            if key == inf:
                event = Event.DEAD_END
            elif key > bound:
                event = Event.CUT_OFF
                self.lowest_cut_off = min(self.lowest_cut_off, key)
            else:
                event = Event.NEW
                way.serial = next(self._serials)
            if observe:
                observe(event, way)
            if event is Event.NEW:
                return way
        return None
