"""A graph with its vertices' positions, labels and heuristic values, and A*'s estimate on it."""

import math
import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from solvers.graph.graph import Graph
from solvers.graph.packed import plain_graph
from solvers.graph.search import Estimate, dijkstra

Position = tuple[float, float]

_ROUNDING = 1 - 1e-12  # scales an estimate down, so that rounding cannot lift it above a cost


@dataclass(frozen=True)
class AnnotatedGraph:
    """A graph, with a position, a heuristic value `h` and a label for any of its vertices.

    >>> roads = Graph([("A", "B", 10), ("B", "C", 40)])
    >>> placed = AnnotatedGraph(roads, positions={"A": (0, 0), "B": (3, 4), "C": (3, 0)})
    >>> placed.estimate_from, round(placed.estimate("C")("A"), 6)
    ('positions', 6.0)
    """

    graph: Graph[str]
    positions: dict[str, Position] = field(default_factory=dict)  # in the file's own units
    h: dict[str, float] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    format: str | None = None  # the format of the file that it was read from
    states_direction: bool = False  # whether the file said if edges are directed
    y_up: bool = False  # whether y rises upward, as in most files, or downward, as on a screen
    on_globe: bool = False  # whether positions are longitudes and latitudes

    @property
    def names(self) -> dict[str, str]:
        """The name to show for each vertex that has a label: that label, on one line.

        Where two vertices would have one name, a labelled one gets its id too, as in "Mill (n3)".
        """
        names = {vertex: " ".join(label.split()) for vertex, label in self.labels.items()}
        names = {vertex: name for vertex, name in names.items() if name and vertex in self.graph}
        uses = Counter(names.values())
        taken = set(uses)
        for vertex, name in names.items():
            if uses[name] > 1 or (name in self.graph and name not in names):
                while name in taken or name in self.graph:
                    name = f"{name} ({vertex})"
                taken.add(name)
                names[vertex] = name
        return names

    def named(self) -> "AnnotatedGraph":
        """Return the graph with each labelled vertex renamed as `names` says."""
        if not (names := self.names):
            return self

        def name(vertex: str) -> str:
            return names.get(vertex, vertex)

        edges = ((name(e.source), name(e.target), e.weight, e.label) for e in self.graph.edges())
        return replace(
            self,
            graph=plain_graph(map(name, self.graph), edges, self.graph.directed),
            positions={name(vertex): place for vertex, place in self.positions.items()},
            h={name(vertex): h for vertex, h in self.h.items()},
            labels={},
        )

    def upright_positions(self) -> dict[str, Position]:
        """Return the positions as on a map, with y rising upward and both axes on one scale."""
        x_scale = 1.0
        y_scale = 1 if self.y_up else -1
        if self.on_globe and self.positions:
            latitude = statistics.fmean(y for _, y in self.positions.values())
            x_scale = max(0.01, math.cos(math.radians(latitude)))
        # Adding 0 turns -0.0 into 0.0.
        return {vertex: (x * x_scale, y * y_scale + 0) for vertex, (x, y) in self.positions.items()}

    def to_dot(self) -> str:
        """Return the graph in Graphviz's DOT language, with its labels, positions and h."""
        attributes = defaultdict[str, dict[str, str]](dict)
        for vertex, label in self.labels.items():
            attributes[vertex]["label"] = label.replace("&", "&amp;")
        for vertex, (x, y) in self.positions.items():
            attributes[vertex]["pos"] = f"{x},{y if self.y_up else 0 - y}"
        for vertex, h in self.h.items():
            attributes[vertex]["h"] = str(h)
        return self.graph.to_dot(attributes)

    @property
    def estimate_from(self) -> str:
        """What `estimate` uses: "h", or else "positions" if every vertex has one, or "zero"."""
        if self.h:
            return "h"
        if self.positions and all(vertex in self.positions for vertex in self.graph):
            return "positions"
        return "zero"

    def overestimated(self, goal: str) -> str | None:
        """Return a vertex whose `h` is more than its least cost to the goal, or None."""
        if not self.h:
            return None
        backward = (
            Graph(edge.reversed() for edge in self.graph.edges())
            if self.graph.directed
            else self.graph
        )
        costs = dijkstra(backward, goal) if goal in backward else {goal: 0}
        return next((v for v, h in self.h.items() if h * _ROUNDING > costs.get(v, math.inf)), None)

    def estimate(self, goal: str) -> Estimate[str]:
        """Return a heuristic for A*: a function that estimates a vertex's cost to the goal.

        It gives the vertex's `h`, or 0 if it has none. In a graph with positions and no `h`, it
        gives the straight distance times the lowest weight per distance of any edge, which is
        consistent.
        """
        if self.estimate_from != "positions":
            return lambda vertex: self.h.get(vertex, 0)
        at = self.positions
        spans = ((e.weight, math.dist(at[e.source], at[e.target])) for e in self.graph.edges())
        least = min((weight / span for weight, span in spans if span), default=0)
        price = least * _ROUNDING if 0 < least < math.inf else 0
        return lambda vertex: price * math.dist(at[vertex], at[goal])
