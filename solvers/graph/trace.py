"""A record of what a search did, from which any moment of it can be rebuilt.

step: one vertex taken from the frontier and visited, with the neighbours that this reached.
"""

from array import array
from dataclasses import dataclass
from typing import Generic

from solvers.graph.graph import V

_NO_PARENT = -1


@dataclass(frozen=True)
class Snapshot(Generic[V]):
    """A search between two steps. `visited` is in order of visit; both map a vertex to its cost."""

    visited: dict[V, float]
    frontier: dict[V, float]
    came_from: dict[V, V]
    current: V | None


class Trace(Generic[V]):
    """A record of a search's steps. Pass a new one to a search as `trace=`, then replay it.

    >>> from solvers.graph import UGraph, dijkstra
    >>> trace = Trace()
    >>> _ = dijkstra(UGraph([("A", "B", 4), ("A", "C", 1), ("C", "B", 2)]), "A", trace=trace)
    >>> len(trace), trace.order()
    (3, ['A', 'C', 'B'])
    >>> trace.at(1).frontier, trace.at(2).frontier
    ({'B': 4.0, 'C': 1.0}, {'B': 3.0})
    """

    def __init__(self) -> None:
        self._numbers: dict[V, int] = {}
        # One row an event, in parallel arrays: a large search must not cost an object a vertex.
        self._vertex = array("i")
        self._parent = array("i")
        self._cost = array("d")
        self._visits = array("i")  # the rows that are visits; the others join the frontier

    def __len__(self) -> int:
        """The number of steps."""
        return len(self._visits)

    def order(self) -> list[V]:
        """The vertex visited at each step."""
        vertices = list(self._numbers)
        return [vertices[self._vertex[row]] for row in self._visits]

    def at(self, step: int) -> Snapshot[V]:
        """The search after `step` steps, from 0 to `len(trace)`."""
        if not 0 <= step <= len(self):
            raise IndexError(f"step {step} is not between 0 and {len(self)}")
        vertices, visits = list(self._numbers), set(self._visits[:step])
        visited: dict[V, float] = {}
        frontier: dict[V, float] = {}
        came_from: dict[V, V] = {}
        current = None
        for row in range(self._visits[step] if step < len(self) else len(self._vertex)):
            vertex = vertices[self._vertex[row]]
            leaves, joins = (frontier, visited) if row in visits else (visited, frontier)
            leaves.pop(vertex, None)
            joins[vertex] = self._cost[row]
            if self._parent[row] != _NO_PARENT:
                came_from[vertex] = vertices[self._parent[row]]
            if row in visits:
                current = vertex
        return Snapshot(visited, frontier, came_from, current)

    def reach(self, vertex: V, parent: V | None, cost: float) -> None:
        """Record that a vertex joined the frontier, or got a new way in."""
        self._parent.append(_NO_PARENT if parent is None else self._number(parent))
        self._vertex.append(self._number(vertex))
        self._cost.append(cost)

    def visit(self, vertex: V, cost: float) -> None:
        """Record that a vertex left the frontier, which begins a step."""
        self._visits.append(len(self._vertex))
        self.reach(vertex, None, cost)

    def _number(self, vertex: V) -> int:
        return self._numbers.setdefault(vertex, len(self._numbers))
