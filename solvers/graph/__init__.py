"""Graphs, the three searchers, and the classic searches, written to be read.

>>> roads = UGraph([("A", "B", 4), ("A", "C", 1), ("C", "B", 2)])
>>> breadth_first_path(roads, "A", "B").vertices
('A', 'B')
>>> dijkstra_path(roads, "A", "B").vertices
('A', 'C', 'B')
>>> dijkstra(roads, "A")
{'A': 0, 'C': 1, 'B': 3}
"""

from typing import TYPE_CHECKING

from solvers.graph.annotated import AnnotatedGraph
from solvers.graph.formats import load_graph
from solvers.graph.formats.options import ReadOptions
from solvers.graph.graph import Edge, Graph, NoSuchEdge, NoSuchVertex, UGraph
from solvers.graph.search import (
    NegativeWeight,
    NoPath,
    Path,
    a_star,
    breadth_first_path,
    depth_first_path,
    dijkstra,
    dijkstra_path,
    is_reachable,
    reachable,
)
from solvers.search.frontiers import MinHeap, Queue, Searcher, Stack

if TYPE_CHECKING:
    from solvers.search.trace import Snapshot, Trace
else:

    def __getattr__(name):
        """Import a trace's classes only when they are used, so that NumPy slows no command."""
        if name not in ("Snapshot", "Trace"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from solvers.search import trace

        return getattr(trace, name)


__all__ = [
    "AnnotatedGraph",
    "Edge",
    "Graph",
    "MinHeap",
    "NegativeWeight",
    "NoPath",
    "NoSuchEdge",
    "NoSuchVertex",
    "Path",
    "Queue",
    "ReadOptions",
    "Searcher",
    "Snapshot",
    "Stack",
    "Trace",
    "UGraph",
    "a_star",
    "breadth_first_path",
    "depth_first_path",
    "dijkstra",
    "dijkstra_path",
    "is_reachable",
    "load_graph",
    "reachable",
]
