"""A large graph kept as columns of numbers, which are far quicker to fill than adjacency lists."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from solvers.graph.graph import Edge, Graph, UGraph


def plain_graph(
    vertices: Iterable[str], edges: Iterable[tuple[str, str, float, Any]], directed: bool
) -> Graph[str]:
    graph: Graph[str] = Graph() if directed else UGraph()
    for vertex in vertices:
        graph.add_vertex(vertex)
    for edge in edges:
        graph.add_edge(*edge)
    return graph


def pack(
    mentions: list[str],
    of_edges: bytearray,
    weights: list[float],
    labels: list[Any],
    directed: bool,
) -> Graph[str]:
    """`of_edges` marks which of the mentions of vertices are an edge's source, and its target."""
    import numpy as np  # here, so that a small graph is read without it

    # Sorting hashes finds equal names faster than a dict, which misses the cache at each look.
    names = np.array(mentions, object)
    hashes = np.fromiter(map(hash, mentions), np.int64, len(mentions))
    _, firsts, kinds = np.unique(hashes, return_index=True, return_inverse=True)
    if (names[firsts[kinds]] != names).any():  # two names have one hash
        _, firsts, kinds = np.unique(names, return_index=True, return_inverse=True)
    ends = firsts.argsort().argsort()[kinds][np.frombuffer(of_edges, bool)]
    return _packed(names[np.sort(firsts)].tolist(), ends, weights, labels, directed)


def pack_numbered(
    count: int, mentions: list[str], weights: list[float], labels: list[Any], directed: bool
) -> Graph[str]:
    """As `pack`, for the vertices 1 to `count`. The mentions are each edge's source and target."""
    import numpy as np

    ends = np.fromiter(map(int, mentions), np.int64, len(mentions)) - 1
    return _packed(list(map(str, range(1, count + 1))), ends, weights, labels, directed)


def _packed(
    vertices: list[str], ends: Any, weights: list[float], labels: list[Any], directed: bool
) -> Graph[str]:
    import numpy as np

    leaves = np.ones(len(ends), bool)
    leaves[1::2] = (ends[1::2] != ends[::2]) & (not directed)  # a loop leaves only once
    places = np.flatnonzero(leaves)
    places = np.sort(ends[places].astype(np.int64) << 32 | places) & 0xFFFFFFFF
    starts = np.pad(np.bincount(ends[leaves], minlength=len(vertices)).cumsum(), (1, 0))
    kind = PackedGraph if directed else PackedUGraph
    # An `array` gives up one number far faster than NumPy does.
    columns = (array("q", each.astype("q").tobytes()) for each in (ends, places, starts))
    return kind(vertices, weights, labels, *columns)


class PackedGraph(Graph[str]):
    """Compressed sparse rows. The first edit turns it into an ordinary graph.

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
        self._names, self._numbers = names, dict(zip(names, range(len(names)), strict=True))
        self._weights, self._labels = weights, labels
        self._ends, self._places, self._starts = ends, places, starts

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
        self.require(vertex)
        number = self._numbers[vertex]
        places = self._places[self._starts[number] : self._starts[number + 1]]
        return list(map(self._edge, places))

    def negative_edge(self) -> Edge[str] | None:
        weights = self._weights
        if min(weights, default=0) >= 0:
            return None
        return next(self._edge(2 * index) for index, weight in enumerate(weights) if weight < 0)

    def require(self, vertex: str) -> None:
        if vertex not in self._numbers:
            Graph[str]().require(vertex)

    def _edge(self, place: int) -> Edge[str]:
        """The edge that leaves the vertex at this place in `ends`."""
        source, target = self._names[self._ends[place]], self._names[self._ends[place ^ 1]]
        return Edge(source, target, self._weights[place // 2], self._labels[place // 2])

    def __getattr__(self, name: str) -> Any:
        """Only an edit looks for the adjacency lists, so that is when they are made."""
        if name not in vars(Graph()):
            raise AttributeError(name)
        edges = ((edge.source, edge.target, edge.weight, edge.label) for edge in self.edges())
        plain = plain_graph(self._names, edges, self.directed)
        self.__dict__, self.__class__ = plain.__dict__, plain.__class__  # type: ignore[assignment]
        return getattr(self, name)


class PackedUGraph(PackedGraph, UGraph[str]):
    pass
