"""Tracing a search that somebody else's code runs. What it reports is kept, right or wrong.

Many searches push a node once for each way to it, and pass over the stale ones later. Which way
counted shows only when the node is expanded, so the trace is made at the end.
"""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf, isfinite, isnan
from typing import Any

from solvers.costs import is_close
from solvers.errors import BadInput, LimitReached
from solvers.search.loop import Event
from solvers.search.method import Duplicates, Method
from solvers.search.problem import DECIMALS, SLACK, Id, StoredProblem
from solvers.search.trace import MAX_ROWS, NONE, Trace
from solvers.search.trace_writer import TraceWriter


@dataclass(eq=False, repr=False)
class ReportedTrace(Trace):
    """A trace that was made from reports, and so knows what they left unsaid.

    Its `h` holds 0 for a node that is not in `known_h`, so only `known_h` may be judged, and
    `estimates.h_of` shown.
    """

    known_h: dict[Id, float] = field(default_factory=dict)
    stated_path: Sequence[Id] | None = None  # the search's own answer; empty if it found none
    why_no_problem: str = ""  # a clause, if its file has a problem that could not be used


@dataclass(slots=True)
class _Way:
    """A report that a node was generated."""

    id: Id
    parent: Id | None
    g: float
    # True if its node was expanded by this way, False if by an older one, and otherwise None
    was_used: bool | None = None


@dataclass(slots=True)
class _Expansion:
    """A report that a node was expanded."""

    id: Id
    g: float | None
    ways: list[_Way]  # to the node, which were waiting; the oldest first
    edges: Mapping[Id, float] | None = None  # from the node, once they have been needed

    @property
    def way(self) -> _Way | None:
        """The way that the node was expanded by, if it had any."""
        return next((way for way in self.ways if way.was_used), None)

    def choose_way(self, parent: Id | None = None, g: float | None = None) -> None:
        """Mark the way that the node was expanded by: the cheapest that fits this parent and g."""
        with_g = [w for w in self.ways if g is not None and is_close(w.g, g)]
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
        self._estimates: dict[Id, float] = {}  # and the h
        self._unsteady: set[Id] = set()  # the nodes that have been given more than one h
        self._expanded: set[Id] = set()
        self._current: _Expansion | None = None
        self._calls: list[_Expansion] = []  # those that a recursive search could return to
        if problem:
            self.note_generated(problem.id_of(problem.start), None, 0, None)

    def expand(self, node: Any, g: float | None = None, h: float | None = None) -> None:
        """Report that a node has left the frontier. Report the goal too."""
        id = self._id_of(node)
        self.note_expanded(id, None, g)
        self._note_estimate(id, h)

    def generate(self, node: Any, g: float, h: float | None = None) -> None:
        """Report that a node has joined the frontier at cost g, from the one last expanded.

        In a recursive search, it may also be from an earlier node to which the search has returned.
        """
        id = self._id_of(node)
        self._choose_way_by_child(id, g)
        self.note_generated(id, self._parent_of(id, g), g, None)
        self._note_estimate(id, h)

    def note_expanded(
        self, id: Id, parent: Id | None = None, g: float | None = None, f: float | None = None
    ) -> None:
        """Report by its id that a node was expanded. With no problem, it may be a new node."""
        if id not in self._costs and not self._problem:
            self.note_generated(id, parent, g, f)
        self._current = _Expansion(id, g, self._waiting.pop(id, []))
        self._current.choose_way(parent, g)
        self._add(self._current)
        self._expanded.add(id)
        self._calls.append(self._current)
        if g is not None and f is not None:
            self._note_estimate(id, f - g)

    def note_generated(self, id: Id, parent: Id | None, g: float | None, f: float | None) -> None:
        """Report by its id that a node was generated.

        An unknown parent stands for the node last expanded. With no g, the edge costs 1.
        """
        if parent not in self._costs:
            parent = self._current.id if self._current else None
        if g is None:
            g = 0 if parent is None else self._costs.get(parent, 0) + 1
        if parent is not None or not self._waiting[id]:  # or it is the start, reported once more
            self._costs[id] = g
            way = _Way(id, parent, g)
            self._waiting[id].append(way)
            self._add(way)
        if f is not None:
            self._note_estimate(id, f - g)

    def finish(self, method: Method | None = None, goals: Container[Id] = ()) -> ReportedTrace:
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
                node = writer.add_node(event.id, self._estimates.get(event.id, 0))
            if isinstance(event, _Way):
                _write_way(writer, event, node, visited, method)
            else:
                entry = writer.latest[node]
                g, key = (0.0, 0.0) if entry == NONE else writer.g_and_key(entry)
                writer.add_row(Event.TAKEN, node, NONE, g if event.g is None else event.g, key)
                visited.add(node)
        trace = writer.finish(self._problem, method, self._ended_at_goal(goals))
        known_h = {id: h for id, h in self._estimates.items() if id not in self._unsteady}
        return ReportedTrace(**vars(trace), known_h=known_h)

    def _note_estimate(self, id: Id, h: float | None) -> None:
        """Keep a node's h, if one was given. Raises `BadInput` if it is no number."""
        if h is None:
            return
        if isnan(h) or h == -inf:
            raise BadInput(f"h and f must be numbers, not {h}")
        # Many searches give the start an f of 0, since it has no rival. That says nothing of its h.
        if h == 0 and self._events and id == self._events[0].id:
            return
        if not is_close(h, self._estimates.get(id, h)):
            self._unsteady.add(id)
        self._estimates[id] = h

    def _ended_at_goal(self, goals: Container[Id]) -> bool:
        if not self._current:
            return False
        if not self._problem:
            return self._current.id in goals
        last = self._problem.node_of(self._current.id)
        return last is not None and self._problem.is_goal(last)

    def _choose_way_by_child(self, child: Id, child_g: float) -> None:
        """Work out from its first child's cost which way the current node was expanded by."""
        current = self._current
        if not self._problem or not current or self._events[-1] is not current:
            return
        if current.g is None and len(current.ways) > 1:  # or else the way is known already
            current.choose_way(g=child_g - self._edges_of(current).get(child, 0))

    def _parent_of(self, child: Id, g: float) -> Id | None:
        """Return the node that a recursive search has gone back to, or None for the current one."""
        current = self._current
        if not self._problem or not current or self._leads_to(current, child, g):
            return None
        if child in self._edges_of(current) and child not in self._expanded:
            return None  # it cannot have left a node that has an unvisited neighbour
        while self._calls and not self._leads_to(self._calls[-1], child, g):
            self._calls.pop()
        return self._calls[-1].id if self._calls else None

    def _leads_to(self, expansion: _Expansion, child: Id, g: float) -> bool:
        """Return whether an edge from an expanded node reaches a child at the cost g."""
        cost = self._edges_of(expansion).get(child)
        way = expansion.way
        return cost is not None and way is not None and is_close(way.g + cost, g)

    def _edges_of(self, expansion: _Expansion) -> Mapping[Id, float]:
        if expansion.edges is None:
            problem = self._problem
            node = problem.node_of(expansion.id) if problem else None
            edges = problem.neighbours(node) if problem and node is not None else ()
            expansion.edges = {self._id_of(other): cost for other, cost in edges}
        return expansion.edges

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
    h = writer.h[node]
    if h == inf and not way.was_used:
        event = Event.DEAD_END
    elif prior == NONE:
        event = Event.START if source == NONE else Event.NEW
    else:
        old_g, _ = writer.g_and_key(prior)
        event = _event_for_known_node(way, old_g, node in visited, method)
    if event is Event.REOPENED:
        visited.remove(node)
    depth = 0 if source == NONE else writer.g_and_key(source)[1] + 1
    keys = {"f": way.g + h, "g": way.g, "h": h, "": depth}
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
