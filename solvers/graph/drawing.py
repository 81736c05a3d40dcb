"""A graph as it is drawn and edited: vertices with places and estimates, and numbered edges."""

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

MAX_VERTICES, MAX_EDGES = 1000, 5000  # that are laid out, and that the window draws
SPACING = 120.0  # of a typical edge
LARGEST = 1e100

Number = Annotated[float, msgspec.Meta(ge=-LARGEST, le=LARGEST)]
Coordinate = Annotated[float, msgspec.Meta(ge=-1e7, le=1e7)]


class Vertex(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    x: Coordinate
    y: Coordinate
    h: Number | None = None


class Link(msgspec.Struct, frozen=True, omit_defaults=True):
    source: str
    target: str
    weight: Number = 1
    label: str | None = None


class Drawing(msgspec.Struct, frozen=True):
    vertices: tuple[Vertex, ...] = ()
    links: tuple[Link, ...] = ()
    directed: bool = False

    def __post_init__(self) -> None:
        names = {vertex.name for vertex in self.vertices}
        if len(names) < len(self.vertices):
            raise BadInput("two vertices have the same name")
        for name in {end for link in self.links for end in (link.source, link.target)} - names:
            raise BadInput(f"an edge ends at {quoted(name)}, which is no vertex")

    @classmethod
    def of(cls, given: Graph[Any] | AnnotatedGraph) -> Self:
        """At the positions that it has, or else laid out."""
        read = given if isinstance(given, AnnotatedGraph) else AnnotatedGraph(given)
        graph, edges = read.graph, read.graph.edges()
        places = _scaled(read) or _laid_out(graph, edges)
        vertices = (
            Vertex(str(v), _rounded(places[v][0]), _rounded(places[v][1]), read.h.get(v))
            for v in graph
        )
        labels = (None if edge.label is None else str(edge.label) for edge in edges)
        links = (
            Link(str(edge.source), str(edge.target), edge.weight, label)
            for edge, label in zip(edges, labels, strict=True)
        )
        return cls(tuple(vertices), tuple(links), graph.directed)

    @property
    def too_large(self) -> bool:
        return len(self.vertices) > MAX_VERTICES or len(self.links) > MAX_EDGES

    @property
    def places(self) -> dict[str, tuple[float, float]]:
        return {vertex.name: (vertex.x, vertex.y) for vertex in self.vertices}

    def to_dot(self) -> str:
        """With each vertex's position and h."""
        extras = {
            v.name: {"pos": f"{number(v.x)},{number(0 - v.y)}"}
            | ({} if v.h is None else {"h": number(v.h)})
            for v in self.vertices
        }
        return self.graph().to_dot(extras)

    def graph(self) -> Graph[str]:
        graph: Graph[str] = Graph() if self.directed else UGraph()
        for vertex in self.vertices:
            graph.add_vertex(vertex.name)
        for link in self.links:
            graph.add_edge(link.source, link.target, link.weight, link.label)
        return graph


def _rounded(coordinate: float) -> float:
    return round(float(coordinate), 2)


def _scaled(read: AnnotatedGraph) -> dict[str, tuple[float, float]] | None:
    """The file's positions at the usual spacing, if every vertex has one."""
    at = read.upright_positions()
    if not at:
        return None
    if set(at) != set(read.graph) or 2 * len(set(at.values())) <= len(at) != 1:
        note("it has been laid out afresh, since not every vertex has a position of its own")
        return None
    spans = [span for e in read.graph.edges() if (span := math.dist(at[e.source], at[e.target]))]
    xs, ys = zip(*at.values(), strict=True)
    left, top, extent = min(xs), max(ys), max(max(xs) - min(xs), max(ys) - min(ys)) or 1
    scale = min(SPACING / median_high(spans or [extent / math.sqrt(len(at))]), 1e6 / extent)
    places, uses = {}, Counter[tuple[float, float]]()
    for vertex, (x, y) in at.items():
        aside = uses[x, y] * SPACING / 3  # so that two at one place can both be seen
        uses[x, y] += 1
        places[vertex] = (x - left) * scale + aside, (top - y) * scale
    return places if math.isfinite(extent) and math.isfinite(scale) else None


def _laid_out(graph: Graph[Any], edges: list[Edge[Any]]) -> dict[Any, tuple[float, float]]:
    if not 0 < len(graph) <= MAX_VERTICES or len(edges) > MAX_EDGES:
        side = math.isqrt(len(graph)) + 1
        return {v: (SPACING * (n % side), SPACING * (n // side)) for n, v in enumerate(graph)}
    typical = median_high([abs(edge.weight) for edge in edges] or [1]) or 1

    def length(edge: Edge[Any]) -> float:
        return SPACING * max(0.75, min(2.0, float((abs(edge.weight) / typical) ** 0.5)))

    return lay_out(graph, length, 0.7 * SPACING)
