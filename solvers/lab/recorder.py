"""Recording a search that somebody else's code runs. It notes what it is told, right or wrong."""

from math import isfinite
from typing import Any

from solvers.errors import BadInput, LimitReached
from solvers.lab.method import Method
from solvers.lab.problems.base import Id, Problem
from solvers.lab.record import MAX_ROWS, NONE, Kind, Notes, Record
from solvers.lab.search import DECIMALS, cheaper


class Recorder:
    """Tell it of each node that your own search expands or generates, then `finish`.

    >>> from solvers.lab import GraphProblem
    >>> recorder = Recorder(GraphProblem([("S", "T", 2)], "S", "T"))
    >>> recorder.expand("S"); recorder.generate("T", g=2); recorder.expand("T")
    >>> recorder.finish().path()
    ['S', 'T']
    """

    def __init__(self, problem: Problem[Any] | None = None) -> None:
        self._problem, self._notes = problem, Notes()
        self._visited: set[int] = set()
        self._current = NONE  # the entry being expanded
        self._last: Id | None = None
        if problem:
            self.note_generated(problem.id_of(problem.start), None, 0, None)

    def expand(self, node: Any) -> None:
        """Note that a node has left the frontier. Say so of the goal too."""
        self.note_expanded(self._id(node))

    def generate(self, node: Any, g: float, h: float = 0) -> None:
        """Note that a node has joined the frontier at cost g, from the one last expanded."""
        self.note_generated(self._id(node), None, g, g + h)

    def finish(self, method: Method | None = None) -> Record:
        """Give the record. Name a method only if the search was exactly that."""
        if not self._notes.count:
            raise BadInput("no node is expanded or generated")
        problem, last = self._problem, self._last
        node = problem.node_of(last) if problem and last is not None else None
        found = bool(problem and node is not None and problem.is_goal(node))
        return self._notes.finish(problem, method, found)

    def note_expanded(
        self, id: Id, parent: Id | None = None, g: float | None = None, f: float | None = None
    ) -> None:
        """As `expand`, by id. Without a problem, a node may appear here first."""
        notes, number = self._notes, self._number(id)
        if notes.latest[number] == NONE and not self._problem:
            self.note_generated(id, parent, g, f)
        self._current, self._last = notes.latest[number], id
        known, key = (0.0, 0.0) if self._current == NONE else notes.g_and_key(self._current)
        notes.add(Kind.TAKEN, number, NONE, known if g is None else g, key)
        self._visited.add(number)

    def note_generated(self, id: Id, parent: Id | None, g: float | None, f: float | None) -> None:
        """As `generate`, by id. With no g, each edge costs 1."""
        notes, number = self._notes, self._number(id)
        if not all(isfinite(n) for n in (g, f) if n is not None):
            raise BadInput(f"g and f must be finite numbers, not {g} and {f}")
        source = notes.latest[notes.numbers[parent]] if parent in notes.numbers else self._current
        if g is None:
            g = 0 if source == NONE else notes.g_and_key(source)[0] + 1
        if f is not None:
            notes.h[number] = f - g
        if (prior := notes.latest[number]) == NONE:
            kind = Kind.START if source == NONE else Kind.NEW
        elif self._last is None and parent is None:  # the start, told of once more
            return
        elif number in self._visited:
            kind = Kind.REOPENED
        else:
            kind = Kind.BETTER if cheaper(g, notes.g_and_key(prior)[0]) else Kind.RENEWED
        self._visited.discard(number)
        notes.add(kind, number, source, g, round(g + notes.h[number], DECIMALS))

    def _id(self, node: Any) -> Id:
        if self._problem:
            return self._problem.id_of(node)
        return node if isinstance(node, int) else str(node)

    def _number(self, id: Id) -> int:
        if self._notes.count > MAX_ROWS:
            raise LimitReached(f"a trace holds up to {MAX_ROWS:,} events")
        number = self._notes.numbers.get(id)
        return self._notes.add_node(id, 0) if number is None else number
