"""Tracing a search that somebody else's code runs. What it reports is kept, right or wrong.

Many searches push a node once for each way to it, and pass over the stale ones later. Which way
counted shows only when the node is expanded, so the trace is made at the end.
"""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from math import inf, isclose, isfinite, isnan
from typing import Any

from solvers.errors import BadInput, LimitReached
from solvers.search.loop import Event
from solvers.search.method import Duplicates, Method
from solvers.search.problem import DECIMALS, SLACK, Id, StoredProblem
from solvers.search.trace import MAX_ROWS, NONE, Trace
from solvers.search.trace_writer import TraceWriter

_PRECISION = 1e-3  # a trace may have been printed with few digits


@dataclass(slots=True)
class _Way:
    """A report that a node was generated."""

    id: Id
    parent: Id | None
    g: float
    h: float
    # True if its node was expanded by this way, False if by an older one, and otherwise None
    was_used: bool | None = None


@dataclass(slots=True)
class _Expansion:
    """A report that a node was expanded."""

    id: Id
    g: float | None
    ways: list[_Way]  # to the node, which were waiting; the oldest first

    def choose_way(self, parent: Id | None = None, g: float | None = None) -> None:
        """Mark the way that the node was expanded by: the cheapest that fits this parent and g."""
        with_g = [w for w in self.ways if g is not None and isclose(w.g, g, abs_tol=_PRECISION)]
        candidates = with_g or self.ways
        with_parent = [way for way in candidates if way.parent == parent]
        chosen = min(with_parent or candidates, key=lambda way: way.g, default=None)
        is_newer = False
        for way in self.ways:
            if way is chosen:
                way.was_used = True
                is_newer = True
            else:
                way.was_used = False if is_newer else None


class Recorder:
    """Makes a trace of your own search. Tell it each node expanded or generated, then `finish`.

    >>> from solvers.lab import GraphProblem
    >>> recorder = Recorder(GraphProblem([("S", "T", 2)], "S", "T"))
    >>> recorder.expand("S"); recorder.generate("T", g=2); recorder.expand("T")
    >>> recorder.finish().path()
    ['S', 'T']
    """

    def __init__(self, problem: StoredProblem[Any] | None = None) -> None:
        self._problem = problem
        self._events: list[_Way | _Expansion] = []
        self._waiting: dict[Id, list[_Way]] = defaultdict(list)
        self._costs: dict[Id, float] = {}  # the g that was last reported for each node
        self._current: _Expansion | None = None
        if problem:
            self.note_generated(problem.id_of(problem.start), None, 0, None)

    def expand(self, node: Any, g: float | None = None) -> None:
        """Report that a node has left the frontier. Report the goal too."""
        self.note_expanded(self._id_of(node), None, g)

    def generate(self, node: Any, g: float, h: float = 0) -> None:
        """Report that a node has joined the frontier at cost g, from the one last expanded."""
        self._choose_way_by_child(node, g)
        self.note_generated(self._id_of(node), None, g, g + h)

    def note_expanded(
        self, id: Id, parent: Id | None = None, g: float | None = None, f: float | None = None
    ) -> None:
        """Report by its id that a node was expanded. With no problem, it may be a new node."""
        if id not in self._costs and not self._problem:
            self.note_generated(id, parent, g, f)
        self._current = _Expansion(id, g, self._waiting.pop(id, []))
        self._current.choose_way(parent, g)
        self._add(self._current)

    def note_generated(self, id: Id, parent: Id | None, g: float | None, f: float | None) -> None:
        """Report by its id that a node was generated.

        An unknown parent stands for the node last expanded. With no g, the edge costs 1.
        """
        if parent not in self._costs:
            parent = self._current.id if self._current else None
        if g is None:
            g = 0 if parent is None else self._costs.get(parent, 0) + 1
        h = 0 if f is None else f - g
        if isnan(h) or h == -inf:
            raise BadInput(f"f must be a number, not {f}")
        if parent is None and self._waiting[id]:  # this is the start, reported once more
            self._waiting[id][0].h = h
            return
        self._costs[id] = g
        way = _Way(id, parent, g, h)
        self._waiting[id].append(way)
        self._add(way)

    def finish(self, method: Method | None = None, goals: Container[Id] = ()) -> Trace:
        """Return the trace of all that was reported. Give a method only if the search was that.

        Without a problem, the search has found its goal if it ended on one of the `goals`.
        """
        if not self._events:
            raise BadInput("no node is expanded or generated")
        writer = TraceWriter()
        visited: set[int] = set()
        for event in self._events:
            node = writer.numbers.get(event.id)
            if node is None:
                node = writer.add_node(event.id, 0)
            if isinstance(event, _Way):
                _write_way(writer, event, node, visited, method)
            else:
                entry = writer.latest[node]
                g, key = (0.0, 0.0) if entry == NONE else writer.g_and_key(entry)
                writer.add_row(Event.TAKEN, node, NONE, g if event.g is None else event.g, key)
                visited.add(node)
        return writer.finish(self._problem, method, self._ended_at_goal(goals))

    def _ended_at_goal(self, goals: Container[Id]) -> bool:
        if not self._current:
            return False
        if not self._problem:
            return self._current.id in goals
        last = self._problem.node_of(self._current.id)
        return last is not None and self._problem.is_goal(last)

    def _choose_way_by_child(self, child: Any, child_g: float) -> None:
        """Work out from its first child's cost which way the current node was expanded by."""
        problem, current = self._problem, self._current
        if not problem or not current or self._events[-1] is not current:
            return
        if current.g is not None or len(current.ways) <= 1:
            return  # the way is known already
        node = problem.node_of(current.id)
        if node is not None:
            costs = {problem.id_of(other): cost for other, cost in problem.neighbours(node)}
            current.choose_way(g=child_g - costs.get(self._id_of(child), 0))

    def _add(self, event: _Way | _Expansion) -> None:
        """Keep a report. Raises `BadInput` for a bad g, and `LimitReached` after too many."""
        if event.g is not None and not isfinite(event.g):
            raise BadInput(f"g must be a finite number, not {event.g}")
        if len(self._events) >= MAX_ROWS:
            raise LimitReached(f"a trace holds up to {MAX_ROWS:,} events")
        self._events.append(event)

    def _id_of(self, node: Any) -> Id:
        if self._problem:
            return self._problem.id_of(node)
        return node if isinstance(node, int) else str(node)


def _write_way(
    writer: TraceWriter, way: _Way, node: int, visited: set[int], method: Method | None
) -> None:
    """Add the row for a generated node, and take the node out of `visited` if it is reopened."""
    source = NONE if way.parent is None else writer.latest[writer.numbers[way.parent]]
    prior = writer.latest[node]
    writer.h[node] = way.h
    if way.h == inf and not way.was_used:
        event = Event.DEAD_END
    elif prior == NONE:
        event = Event.START if source == NONE else Event.NEW
    else:
        old_g, _ = writer.g_and_key(prior)
        event = _event_for_known_node(way, old_g, node in visited, method)
    if event is Event.REOPENED:
        visited.remove(node)
    depth = 0 if source == NONE else writer.g_and_key(source)[1] + 1
    keys = {"f": way.g + way.h, "g": way.g, "h": way.h, "": depth}
    key = keys[method.key if method else "f"]
    writer.add_row(event, node, source, way.g, round(key, DECIMALS))


def _event_for_known_node(
    way: _Way, old_g: float, is_visited: bool, method: Method | None
) -> Event:
    """Decide whether a new way replaced a node's old one, and return the event that says so.

    The node's expansion may have shown that. If not, the method's rule decides, or else the cost.
    """
    is_cheaper = way.g < old_g - SLACK
    if way.was_used is not None:
        replaces = way.was_used
    elif method and not is_visited:
        replaces = {
            Duplicates.KEEP_FIRST: False,
            Duplicates.KEEP_CHEAPEST: is_cheaper,
            Duplicates.KEEP_NEWEST_CHEAPEST: way.g <= old_g + SLACK,
            Duplicates.KEEP_NEWEST: True,
        }[method.rule_for_duplicates]
    else:
        replaces = is_cheaper
    if is_visited:
        return Event.REOPENED if replaces else Event.CLOSED
    if not replaces:
        return Event.KEPT
    return Event.BETTER if is_cheaper else Event.RENEWED
