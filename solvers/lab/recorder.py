"""Recording a search that somebody else's code runs. It notes what it is told, right or wrong.

Many searches push a node once for each way to it, and pass over the stale ones later. Which way
counted shows only when the node is expanded, so the record is made at the end.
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


@dataclass(slots=True)
class _Way:
    id: Id
    parent: Id | None
    g: float
    h: float
    counts: bool | None = None  # True if its node was expanded by it, False if by an older one


@dataclass(slots=True)
class _Expansion:
    id: Id
    g: float | None
    ways: list[_Way]  # that were waiting

    def settle(self, parent: Id | None = None, g: float | None = None) -> None:
        """On the way that fits what is known: of several, the cheapest."""
        fitting = [way for way in self.ways if g is not None and isclose(way.g, g, abs_tol=1e-3)]
        fitting = [way for way in fitting or self.ways if way.parent == parent] or fitting
        chosen = min(fitting or self.ways, key=lambda way: way.g, default=None)
        passed = False
        for way in self.ways:
            way.counts = True if way is chosen else False if passed else None
            passed |= way is chosen


class Recorder:
    """Tell it of each node that your own search expands or generates, then `finish`.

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
        self._costs: dict[Id, float] = {}  # the latest told of each node
        self._current: _Expansion | None = None
        if problem:
            self.note_generated(problem.id_of(problem.start), None, 0, None)

    def expand(self, node: Any, g: float | None = None) -> None:
        """Note that a node has left the frontier. Say so of the goal too."""
        self.note_expanded(self._id(node), None, g)

    def generate(self, node: Any, g: float, h: float = 0) -> None:
        """Note that a node has joined the frontier at cost g, from the one last expanded."""
        problem, current = self._problem, self._current
        unsure = current and current.ways[1:] and current.g is None and self._events[-1] is current
        if unsure and current and problem and (parent := problem.node_of(current.id)) is not None:
            costs = {problem.id_of(other): cost for other, cost in problem.neighbours(parent)}
            current.settle(g=g - costs.get(self._id(node), 0))  # its child shows which way it took
        self.note_generated(self._id(node), None, g, g + h)

    def note_expanded(
        self, id: Id, parent: Id | None = None, g: float | None = None, f: float | None = None
    ) -> None:
        """As `expand`, by id. Without a problem, a node may appear here first."""
        if id not in self._costs and not self._problem:
            self.note_generated(id, parent, g, f)
        self._current = _Expansion(id, g, self._waiting.pop(id, []))
        self._current.settle(parent, g)
        self._add(self._current, g)

    def note_generated(self, id: Id, parent: Id | None, g: float | None, f: float | None) -> None:
        """As `generate`, by id. With no g, each edge costs 1."""
        if parent not in self._costs:
            parent = self._current.id if self._current else None
        if g is None:
            g = 0 if parent is None else self._costs.get(parent, 0) + 1
        h = 0 if f is None else f - g
        if isnan(h) or h == -inf:
            raise BadInput(f"f must be a number, not {f}")
        if parent is None and self._waiting[id]:  # the start, told of once more
            self._waiting[id][0].h = h
            return
        self._costs[id] = g
        self._waiting[id].append(way := _Way(id, parent, g, h))
        self._add(way, g)

    def finish(self, method: Method | None = None, goals: Container[Id] = ()) -> Trace:
        """Give the record. Name a method only if the search was exactly that.

        Without a problem, the search has found its goal if it ended on one of the `goals`.
        """
        if not self._events:
            raise BadInput("no node is expanded or generated")
        writer, visited, problem = TraceWriter(), set[int](), self._problem
        for event in self._events:
            number = writer.numbers.get(event.id)
            number = writer.add_node(event.id, 0) if number is None else number
            if isinstance(event, _Way):
                _note_way(writer, event, number, visited, method)
            else:
                entry = writer.latest[number]
                g, key = (0.0, 0.0) if entry == NONE else writer.g_and_key(entry)
                writer.add_row(Event.TAKEN, number, NONE, g if event.g is None else event.g, key)
                visited.add(number)
        last = problem.node_of(self._current.id) if problem and self._current else None
        if problem:
            return writer.finish(problem, method, last is not None and problem.is_goal(last))
        return writer.finish(None, method, self._current is not None and self._current.id in goals)

    def _add(self, event: _Way | _Expansion, g: float | None) -> None:
        if g is not None and not isfinite(g):
            raise BadInput(f"g must be a finite number, not {g}")
        if len(self._events) >= MAX_ROWS:
            raise LimitReached(f"a trace holds up to {MAX_ROWS:,} events")
        self._events.append(event)

    def _id(self, node: Any) -> Id:
        if self._problem:
            return self._problem.id_of(node)
        return node if isinstance(node, int) else str(node)


def _note_way(
    writer: TraceWriter, way: _Way, number: int, visited: set[int], method: Method | None
) -> None:
    source = NONE if way.parent is None else writer.latest[writer.numbers[way.parent]]
    prior, writer.h[number] = writer.latest[number], way.h
    is_cheaper = prior == NONE or way.g < writer.g_and_key(prior)[0] - SLACK
    replaces = is_cheaper
    if way.counts is not None:
        replaces = way.counts
    elif method and prior != NONE and number not in visited:
        replaces = {
            Duplicates.KEEP_FIRST: False,
            Duplicates.KEEP_CHEAPEST: is_cheaper,
            Duplicates.KEEP_NEWEST_CHEAPEST: way.g <= writer.g_and_key(prior)[0] + SLACK,
            Duplicates.KEEP_NEWEST: True,
        }[method.rule_for_duplicates]
    if way.h == inf and not way.counts:
        kind = Event.DEAD_END
    elif prior == NONE:
        kind = Event.START if source == NONE else Event.NEW
    elif not replaces:
        kind = Event.CLOSED if number in visited else Event.KEPT
    else:
        kind = (
            Event.REOPENED if number in visited else Event.BETTER if is_cheaper else Event.RENEWED
        )
        visited.discard(number)
    depth = 0 if source == NONE else writer.g_and_key(source)[1] + 1
    keys = {"f": way.g + way.h, "g": way.g, "h": way.h, "": depth}
    writer.add_row(
        kind, number, source, way.g, round(keys[method.key if method else "f"], DECIMALS)
    )
