"""Weighted graphs on adjacency lists.

vertex: any hashable value but None.
edge:   a source, a target, a weight and a label. Two vertices may share many edges.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from solvers.errors import without_controls

V = TypeVar("V", bound=Hashable)
_ANY_LABEL: Any = object()


class NoSuchVertex(LookupError):
    """The vertex is not in the graph."""


class NoSuchEdge(LookupError):
    """The edge is not in the graph."""


@dataclass(frozen=True, slots=True)
class Edge(Generic[V]):
    """An edge from `source` to `target`, with its weight and an optional label."""

    source: V
    target: V
    weight: float = 1
    label: Any = field(default=None, hash=False)  # a label need not be hashable

    def reversed(self) -> "Edge[V]":
        """Return the same edge, leading from its target to its source."""
        return Edge(self.target, self.source, self.weight, self.label)


class Graph(Generic[V]):
    """A directed graph. Vertices and edges keep the order in which they were added.

    >>> flights = Graph([("Oslo", "Rome", 3, "morning"), ("Oslo", "Rome", 2, "night")])
    >>> flights.neighbours("Oslo"), flights.neighbours("Rome")
    (['Rome'], [])
    >>> flights.remove_edge("Oslo", "Rome", "night")
    >>> flights.edges()
    [Edge(source='Oslo', target='Rome', weight=3, label='morning')]
    """

    directed: ClassVar[bool] = True

    def __init__(
        self,
        edges: Iterable[Edge[V] | tuple[V, V] | tuple[V, V, float] | tuple[V, V, float, Any]] = (),
    ) -> None:
        # Each edge has a serial number. It tells parallel edges apart, and lets an edge leave
        # its adjacency lists in constant time.
        self._edges: dict[int, Edge[V]] = {}
        self._leaving: dict[V, dict[int, Edge[V]]] = {}
        self._touching: dict[V, set[int]] = {}
        self._negative: set[int] = set()
        self._next_serial = 0
        for edge in edges:
            if isinstance(edge, Edge):
                self.add_edge(edge.source, edge.target, edge.weight, edge.label)
            elif isinstance(edge, str):
                raise TypeError(f"an edge is a tuple (source, target), not the text {edge!r}")
            else:
                self.add_edge(*edge)

    def __len__(self) -> int:
        return len(self._leaving)

    def __iter__(self) -> Iterator[V]:
        return iter(self._leaving)

    def __contains__(self, vertex: object) -> bool:
        return vertex in self._leaving

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self)} vertices, {len(self._edges)} edges>"

    def vertices(self) -> list[V]:
        """Return every vertex, in the order in which they were added."""
        return list(self._leaving)

    def edges(self) -> list[Edge[V]]:
        """Return every edge once, in the order in which they were added."""
        return list(self._edges.values())

    def edges_from(self, vertex: V) -> list[Edge[V]]:
        """Return the edges that leave the vertex, each with that vertex as its source."""
        self.require(vertex)
        return list(self._leaving[vertex].values())

    def weighted_neighbours(self, vertex: V) -> list[tuple[V, float]]:
        """Return the target and the weight of each edge that leaves the vertex.

        In a large graph that was read from a file, this is quicker than `edges_from`.
        """
        return [(edge.target, edge.weight) for edge in self.edges_from(vertex)]

    def edges_between(self, source: V, target: V) -> list[Edge[V]]:
        """Return the edges that lead from `source` to `target`, oldest first."""
        return [edge for edge in self.edges_from(source) if edge.target == target]

    def neighbours(self, vertex: V) -> list[V]:
        """Return the vertices to which an edge leads from this one, each once."""
        return list(dict.fromkeys(edge.target for edge in self.edges_from(vertex)))

    def has_edge(self, source: V, target: V) -> bool:
        """Return whether any edge leads from `source` to `target`."""
        return source in self and bool(self.edges_between(source, target))

    def negative_edge(self) -> Edge[V] | None:
        """Return the oldest edge with a negative weight, or None."""
        return self._edges[min(self._negative)] if self._negative else None

    def require(self, vertex: V) -> None:
        """Raise `NoSuchVertex` unless the vertex is in the graph."""
        if vertex not in self._leaving:
            raise NoSuchVertex(f"{vertex!r} is not in the graph")

    def add_vertex(self, vertex: V) -> None:
        """Add the vertex, unless it is there already."""
        if vertex is None:
            raise ValueError("None cannot be a vertex")
        if vertex not in self._leaving:
            self._leaving[vertex] = {}
            self._touching[vertex] = set()

    def add_edge(self, source: V, target: V, weight: float = 1, label: Any = None) -> Edge[V]:
        """Add an edge and return it.

        Its ends are added if they are new, and any parallel edges stay.
        """
        if weight != weight:
            raise ValueError("a weight cannot be NaN")
        if source is None or target is None:
            raise ValueError("None cannot be a vertex")
        # These two lines make an argument of the wrong type fail before anything has changed.
        negative = weight < 0
        hash((source, target))
        edge = Edge(source, target, weight, label)
        serial = self._next_serial
        self._next_serial += 1
        self.add_vertex(source)
        self.add_vertex(target)
        self._edges[serial] = self._leaving[source][serial] = edge
        self._touching[source].add(serial)
        self._touching[target].add(serial)
        if not self.directed:
            self._leaving[target][serial] = edge.reversed()
        if negative:
            self._negative.add(serial)
        return edge

    def remove_vertex(self, vertex: V) -> None:
        """Remove the vertex and every edge that touches it."""
        self.require(vertex)
        for serial in list(self._touching[vertex]):
            self._unlink(serial)
        del self._leaving[vertex], self._touching[vertex]

    def remove_edge(self, source: V, target: V, label: Any = _ANY_LABEL) -> None:
        """Remove the oldest edge from `source` to `target`, or the oldest with the given label."""
        for serial, edge in self._leaving.get(source, {}).items():
            if edge.target == target and (label is _ANY_LABEL or edge.label == label):
                self._unlink(serial)
                return
        raise NoSuchEdge(f"no such edge from {source!r} to {target!r}")

    def to_dot(self, attributes: Mapping[V, Mapping[str, str]] | None = None) -> str:
        """Return the graph in Graphviz's DOT language, escaped so that names are drawn as they are.

        `attributes` gives further attributes of vertices, such as `pos`.

        >>> print(UGraph([("A", "B", 2, "ferry")]).to_dot(), end="")
        graph {
          "A";
          "B";
          "A" -- "B" [label="ferry (2)"];
        }
        """
        kind, arrow = ("digraph", "->") if self.directed else ("graph", "--")
        lines = [f"{kind} {{"]
        ids: dict[object, str] = {}
        taken: set[str] = set()
        for vertex in self:
            name = unique = str(vertex)
            while unique in taken:  # 1 and "1" are two vertices
                unique += "'"
            taken.add(unique)
            ids[vertex] = _dot_string(unique)
            plain = unique == name and "&" not in name and not name.startswith("%")
            given = (attributes or {}).get(vertex, {}).items()
            more = "".join(f" [{key}={_dot_string(value)}]" for key, value in given)
            labelled = plain or "label" in dict(given)
            lines.append(f"  {ids[vertex]}{'' if labelled else _dot_label(name)}{more};")
        for edge in self.edges():
            caption = _caption(edge)
            label = _dot_label(caption) if caption else ""
            if edge.weight == 1 and any(map(str.isdigit, caption)):
                label += " [weight=1]"  # or the label's number would be read back as the weight
            lines.append(f"  {ids[edge.source]} {arrow} {ids[edge.target]}{label};")
        return "\n".join([*lines, "}", ""])

    def _unlink(self, serial: int) -> None:
        """Remove the edge that has this serial number."""
        edge = self._edges.pop(serial)
        self._negative.discard(serial)
        for end in (edge.source, edge.target):
            self._leaving[end].pop(serial, None)
            self._touching[end].discard(serial)


class UGraph(Graph[V]):
    """An undirected graph: each edge can be followed, and removed, from either end.

    >>> roads = UGraph([("A", "B")])
    >>> roads.neighbours("B"), len(roads.edges())
    (['A'], 1)
    """

    directed = False


def _caption(edge: Edge[Any]) -> str:
    """Return the text to draw beside an edge: its label, and its weight unless that is 1."""
    weight = "" if edge.weight == 1 else str(edge.weight)
    if edge.label is None:
        return weight
    return f"{edge.label} ({weight})" if weight else str(edge.label)


def _dot_label(text: str) -> str:
    return f" [label={_dot_string(text.replace('&', '&amp;'))}]"  # Graphviz expands entities


def _dot_string(text: str) -> str:
    """Return the text as a quoted and escaped DOT string."""
    escaped = without_controls(text).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'
