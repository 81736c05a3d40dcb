"""A graph as it is drawn, edited and saved: vertices with positions, and edges in a fixed order."""

import math
from collections import Counter
from statistics import median_high
from typing import Annotated, Any, Self

import msgspec

from solvers.errors import BadInput, quoted
from solvers.graph import AnnotatedGraph, Edge, Graph, UGraph
from solvers.graph.layout import lay_out
from solvers.notes import note
from solvers.wording import number

# A larger graph is neither laid out nor drawn in the window.
MAX_VERTICES = 1000
MAX_EDGES = 5000
SPACING = 120.0  # the length of a typical edge
MAX_NUMBER = 1e100  # the greatest size of a weight or an h
_MAX_EXTENT = 1e6  # the greatest width or height to which a file's positions are scaled

Number = Annotated[float, msgspec.Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Coordinate = Annotated[float, msgspec.Meta(ge=-1e7, le=1e7)]


class DrawnVertex(msgspec.Struct, frozen=True, omit_defaults=True):
    """A vertex of a drawing, with its position and any estimate. y grows downward."""

    name: str
    x: Coordinate
    y: Coordinate
    h: Number | None = None


class DrawnEdge(msgspec.Struct, frozen=True, omit_defaults=True):
    """An edge of a drawing, between the vertices with these names."""

    source: str
    target: str
    weight: Number = 1
    label: str | None = None


class GraphDrawing(msgspec.Struct, frozen=True):
    """An immutable graph in which every vertex has a name and a position."""

    vertices: tuple[DrawnVertex, ...] = ()
    edges: tuple[DrawnEdge, ...] = msgspec.field(default=(), name="links")
    directed: bool = False

    def __post_init__(self) -> None:
        names = {vertex.name for vertex in self.vertices}
        if len(names) < len(self.vertices):
            raise BadInput("two vertices have the same name")
        for edge in self.edges:
            for end in (edge.source, edge.target):
                if end not in names:
                    raise BadInput(f"an edge ends at {quoted(end)}, which is no vertex")

    @classmethod
    def of(cls, given: Graph[Any] | AnnotatedGraph) -> Self:
        """Make a drawing of a graph, with its own positions if it has them, or else a layout."""
        annotated = given if isinstance(given, AnnotatedGraph) else AnnotatedGraph(given)
        graph = annotated.graph
        places = _scaled_positions(annotated) or _new_positions(graph)
        vertices = []
        for vertex in graph:
            x, y = places[vertex]
            h = annotated.h.get(vertex)
            vertices.append(DrawnVertex(str(vertex), round(float(x), 2), round(float(y), 2), h))
        edges = []
        for edge in graph.edges():
            label = None if edge.label is None else str(edge.label)
            edges.append(DrawnEdge(str(edge.source), str(edge.target), edge.weight, label))
        return cls(tuple(vertices), tuple(edges), graph.directed)

    @property
    def too_large(self) -> bool:
        """Whether the graph has more vertices or edges than the window draws."""
        return len(self.vertices) > MAX_VERTICES or len(self.edges) > MAX_EDGES

    @property
    def places(self) -> dict[str, tuple[float, float]]:
        """The position of each vertex, by its name."""
        return {vertex.name: (vertex.x, vertex.y) for vertex in self.vertices}

    def to_dot(self) -> str:
        """Return the graph in Graphviz's DOT language, with each vertex's position and h."""
        attributes = {}
        for vertex in self.vertices:
            # In DOT, y grows upward. Subtracting from 0 never gives -0.0.
            attributes[vertex.name] = {"pos": f"{number(vertex.x)},{number(0 - vertex.y)}"}
            if vertex.h is not None:
                attributes[vertex.name]["h"] = number(vertex.h)
        return self.graph().to_dot(attributes)

    def graph(self) -> Graph[str]:
        """Return the vertices and edges as a `Graph`, or a `UGraph` if they have no direction."""
        graph: Graph[str] = Graph() if self.directed else UGraph()
        for vertex in self.vertices:
            graph.add_vertex(vertex.name)
        for edge in self.edges:
            graph.add_edge(edge.source, edge.target, edge.weight, edge.label)
        return graph


def _scaled_positions(annotated: AnnotatedGraph) -> dict[str, tuple[float, float]] | None:
    """Return a file's positions, scaled to the usual spacing, or None if they cannot be used."""
    given = annotated.upright_positions()
    if not given:
        return None
    half_coincide = len(given) > 1 and 2 * len(set(given.values())) <= len(given)
    if set(given) != set(annotated.graph) or half_coincide:
        note("it has been laid out afresh, since not every vertex has a position of its own")
        return None
    xs, ys = zip(*given.values(), strict=True)
    left, top = min(xs), max(ys)
    extent = max(max(xs) - left, top - min(ys)) or 1
    lengths = [math.dist(given[e.source], given[e.target]) for e in annotated.graph.edges()]
    typical = median_high(list(filter(None, lengths)) or [extent / math.sqrt(len(given))])
    scale = min(SPACING / typical, _MAX_EXTENT / extent)
    places = {}
    uses = Counter[tuple[float, float]]()
    for vertex, (x, y) in given.items():
        aside = uses[x, y] * SPACING / 3  # so that two at one place can both be seen
        uses[x, y] += 1
        places[vertex] = (x - left) * scale + aside, (top - y) * scale
    return places if math.isfinite(extent) and math.isfinite(scale) else None


def _new_positions(graph: Graph[Any]) -> dict[Any, tuple[float, float]]:
    """Lay a graph out, with its heavier edges longer. One too large to draw is put on a grid."""
    edges = graph.edges()
    if not 0 < len(graph) <= MAX_VERTICES or len(edges) > MAX_EDGES:
        side = math.isqrt(len(graph)) + 1
        return {v: (SPACING * (n % side), SPACING * (n // side)) for n, v in enumerate(graph)}
    typical_weight = median_high([abs(edge.weight) for edge in edges] or [1]) or 1

    def length(edge: Edge[Any]) -> float:
        stretch = float((abs(edge.weight) / typical_weight) ** 0.5)
        return SPACING * max(0.75, min(2.0, stretch))

    return lay_out(graph, length, 0.7 * SPACING)
