"""The search for a path between two vertices of a graph, as the lab and traces know it."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, Self

import msgspec

from solvers.documents import convert
from solvers.errors import unknown
from solvers.graph import AnnotatedGraph, Graph, UGraph
from solvers.graph.drawing import SPACING, GraphDrawing
from solvers.search.problem import ZERO, Heuristic, Id, Point, Shape, StoredProblem, dot, line

_OWN = Heuristic("Each vertex’s h", "As the file or the editor gives it, or else 0")
_STRAIGHT = Heuristic("Straight line", "The drawn distance, scaled so that it is never too high")
_NODE_SIZE = SPACING / 4  # Posthoc's unit of length
_MAX_DIGITS = 20  # of a number within a name, for it to be sorted by its value


class _Written(msgspec.Struct):
    """A `GraphProblem` as a file holds it."""

    graph: GraphDrawing
    start: str
    goal: str


class GraphProblem(StoredProblem[str]):
    """The search for a path between two vertices of a graph. Nodes are the vertices' names.

    A graph that is given as plain edges, such as `("A", "B", 4)`, is undirected.
    """

    kind = "graph"
    reversible = True

    def __init__(
        self,
        graph: Graph[Any] | AnnotatedGraph | GraphDrawing | Iterable[Any],
        start: Any,
        goal: Any,
    ) -> None:
        if not isinstance(graph, Graph | AnnotatedGraph | GraphDrawing):
            graph = UGraph(graph)
        self.drawing = graph if isinstance(graph, GraphDrawing) else GraphDrawing.of(graph)
        self.start, self.goal = str(start), str(goal)
        self.places = self.drawing.places
        for end in (self.start, self.goal):
            if end not in self.places:
                raise unknown("vertex", end, self.places, cutoff=0.6)

    def is_goal(self, node: str) -> bool:
        return node == self.goal

    def neighbours(self, node: str) -> Iterable[tuple[str, float]]:
        return self._lightest[node].items()

    def predecessors(self, node: str) -> Iterable[tuple[str, float]]:
        return self._lightest_backward[node].items()

    @cached_property
    def _lightest(self) -> dict[str, dict[str, float]]:
        return self._lightest_edges(backward=False)

    @cached_property
    def _lightest_backward(self) -> dict[str, dict[str, float]]:
        return self._lightest_edges(backward=True)

    def _lightest_edges(self, backward: bool) -> dict[str, dict[str, float]]:
        """Return the weight of the lightest edge from each vertex, or to it, by its other end."""
        lightest: dict[str, dict[str, float]] = {name: {} for name in self.places}
        for edge in self.drawing.edges:
            ways = [(edge.source, edge.target), (edge.target, edge.source)]
            if self.drawing.directed:
                ways = [ways[backward]]
            for a, b in ways:
                lightest[a][b] = min(edge.weight, lightest[a].get(b, edge.weight))
        return lightest

    @cached_property
    def _heuristics(self) -> Mapping[str, Heuristic]:
        always = {"straight": _STRAIGHT, "zero": ZERO}
        if any(vertex.h is not None for vertex in self.drawing.vertices):
            return {"own": _OWN, **always}
        return always

    def _estimate(self, name: str) -> Callable[[str], float]:
        if name == "own":
            return {vertex.name: vertex.h or 0 for vertex in self.drawing.vertices}.__getitem__
        return AnnotatedGraph(self.drawing.graph(), self.places).estimate(self.goal)

    @property
    def goal_id(self) -> Id:
        return self.goal

    @cached_property
    def has_negative_edge(self) -> bool:
        return any(edge.weight < 0 for edge in self.drawing.edges)

    def id_of(self, node: str) -> Id:
        return str(node)

    def node_of(self, id: Id) -> str | None:
        return str(id) if str(id) in self.places else None

    def rank(self, id: Id) -> float:
        return self._ranks.get(str(id), len(self._ranks))

    @cached_property
    def _ranks(self) -> dict[str, int]:
        """Each vertex's place in the order of names, in which v2 comes before v10."""

        def natural(name: str) -> tuple[str, str]:
            padded = re.sub(r"\d+", lambda digits: digits[0].zfill(_MAX_DIGITS), name.casefold())
            return padded, name

        return {name: rank for rank, name in enumerate(sorted(self.places, key=natural))}

    def place(self, id: Id) -> Point:
        x, y = self.places.get(str(id), (0, 0))
        return round(x / _NODE_SIZE, 2), round(y / _NODE_SIZE, 2)

    def shapes(self) -> list[Shape]:
        ends = ((self.place(edge.source), self.place(edge.target)) for edge in self.drawing.edges)
        edges = [line(a, b, 0.05) for a, b in ends]
        return edges + [dot(self.place(name), 0.3) for name in self.places]

    def write(self) -> Any:
        return msgspec.to_builtins(_Written(self.drawing, self.start, self.goal))

    @classmethod
    def read(cls, value: Any) -> Self:
        given = convert(value, _Written)
        return cls(given.graph, given.start, given.goal)
