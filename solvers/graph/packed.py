"""A large graph kept as columns of numbers, which are far quicker to fill than adjacency lists."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from solvers.graph.graph import Edge, Graph, UGraph


def plain_graph(
    vertices: Iterable[str], edges: Iterable[tuple[str, str, float, Any]], directed: bool
) -> Graph[str]:
    """Build an ordinary `Graph` or `UGraph` from its vertices and edges."""
    graph: Graph[str] = Graph() if directed else UGraph()
    for vertex in vertices:
        graph.add_vertex(vertex)
    for edge in edges:
        graph.add_edge(*edge)
    return graph


def pack(
    mentions: list[str],
    is_edge_end: bytearray,
    weights: list[float],
    labels: list[Any],
    directed: bool,
) -> Graph[str]:
    """Build a `PackedGraph` from the vertices' names, in the order in which a file mentions them.

    `is_edge_end` marks the mentions that belong to edges: each edge's source, and then its target.
    """
    import numpy as np  # here, so that a small graph is read without it

    # Sorting hashes finds equal names faster than a dict, which misses the cache at each look.
    names = np.array(mentions, object)
    hashes = np.fromiter(map(hash, mentions), np.int64, len(mentions))
    distinct, name_numbers = np.unique(hashes, return_inverse=True)
    firsts = np.full(len(distinct), len(names))  # `return_index` would make the sort twice as slow
    np.minimum.at(firsts, name_numbers, np.arange(len(names)))
    if (names[firsts[name_numbers]] != names).any():  # two names have one hash
        _, firsts, name_numbers = np.unique(names, return_index=True, return_inverse=True)
    ends = firsts.argsort().argsort()[name_numbers][np.frombuffer(is_edge_end, bool)]
    return _from_ends(names[np.sort(firsts)].tolist(), ends, weights, labels, directed)


def pack_numbered(
    count: int, mentions: list[str], weights: list[float], labels: list[Any], directed: bool
) -> Graph[str]:
    """Build a `PackedGraph` of the vertices 1 to `count`.

    `mentions` holds each edge's source and then its target.
    """
    import numpy as np

    ends = np.fromiter(map(int, mentions), np.int64, len(mentions)) - 1
    return _from_ends(list(map(str, range(1, count + 1))), ends, weights, labels, directed)


def _from_ends(
    vertices: list[str], ends: Any, weights: list[float], labels: list[Any], directed: bool
) -> Graph[str]:
    """Build a `PackedGraph` from `ends`, which has the numbers of each edge's two vertices."""
    import numpy as np

    leaves = np.ones(len(ends), bool)
    leaves[1::2] = (ends[1::2] != ends[::2]) & (not directed)  # a loop leaves only once
    places = np.flatnonzero(leaves)
    # Sort the places by their vertex, which goes in the upper half of one 64-bit key.
    places = np.sort(ends[places].astype(np.int64) << 32 | places) & 0xFFFFFFFF
    starts = np.pad(np.bincount(ends[leaves], minlength=len(vertices)).cumsum(), (1, 0))
    kind = PackedGraph if directed else PackedUGraph
    # Reading one number from an `array` is far faster than reading it from NumPy.
    columns = (array("q", each.astype("q").tobytes()) for each in (ends, places, starts))
    return kind(vertices, weights, labels, *columns)


class PackedGraph(Graph[str]):
    """A graph stored as compressed sparse rows. The first edit turns it into an ordinary graph.

    ends:   edge i runs from vertex number `ends[2 * i]` to number `ends[2 * i + 1]`.
    places: the places in `ends` from which an edge leaves, vertex by vertex.
    starts: where each vertex's places begin.
    """

    def __init__(
        self,
        names: list[str],
        weights: list[float],
        labels: list[Any],
        ends: Sequence[int],
        places: Sequence[int],
        starts: Sequence[int],
    ) -> None:
        self._names = names
        self._numbers = dict(zip(names, range(len(names)), strict=True))
        self._weights = weights
        self._labels = labels
        self._ends = ends
        self._places = places
        self._starts = starts

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __contains__(self, vertex: object) -> bool:
        return vertex in self._numbers

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self)} vertices, {len(self._weights)} edges>"

    def vertices(self) -> list[str]:
        return list(self._numbers)

    def edges(self) -> list[Edge[str]]:
        return list(map(self._edge, range(0, len(self._ends), 2)))

    def edges_from(self, vertex: str) -> list[Edge[str]]:
        return list(map(self._edge, self._places_of(vertex)))

    def weighted_neighbours(self, vertex: str) -> list[tuple[str, float]]:
        names, ends, weights = self._names, self._ends, self._weights
        return [(names[ends[place ^ 1]], weights[place // 2]) for place in self._places_of(vertex)]

    def negative_edge(self) -> Edge[str] | None:
        weights = self._weights
        if min(weights, default=0) >= 0:
            return None
        return next(self._edge(2 * index) for index, weight in enumerate(weights) if weight < 0)

    def require(self, vertex: str) -> None:
        if vertex not in self._numbers:
            Graph[str]().require(vertex)  # an empty graph raises the usual error

    def _places_of(self, vertex: str) -> Sequence[int]:
        """Return the indices of `ends` at which an edge leaves the vertex."""
        self.require(vertex)
        number = self._numbers[vertex]
        return self._places[self._starts[number] : self._starts[number + 1]]

    def _edge(self, place: int) -> Edge[str]:
        """Return the edge that leaves the vertex at this index of `ends`."""
        source, target = self._names[self._ends[place]], self._names[self._ends[place ^ 1]]
        return Edge(source, target, self._weights[place // 2], self._labels[place // 2])

    def __getattr__(self, name: str) -> Any:
        """Turn into an ordinary graph when an edit first looks for the adjacency lists."""
        if name not in vars(Graph()):
            raise AttributeError(name)
        edges = ((edge.source, edge.target, edge.weight, edge.label) for edge in self.edges())
        plain = plain_graph(self._names, edges, self.directed)
        self.__dict__, self.__class__ = plain.__dict__, plain.__class__  # type: ignore[assignment]
        return getattr(self, name)


class PackedUGraph(PackedGraph, UGraph[str]):
    """An undirected `PackedGraph`."""
