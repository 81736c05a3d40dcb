"""A graph with what a file or an editor may know of its vertices, and the estimate that follows."""

import math
from dataclasses import dataclass, field

from solvers.graph.graph import Graph
from solvers.graph.search import Estimate

Position = tuple[float, float]

_ROUNDING = 1 - 1e-12  # so that no error of rounding lifts an estimate above a true cost


@dataclass(frozen=True)
class AnnotatedGraph:
    """A graph, with the position, h and label of those vertices that have one.

    >>> roads = Graph([("A", "B", 10), ("B", "C", 40)])
    >>> placed = AnnotatedGraph(roads, positions={"A": (0, 0), "B": (3, 4), "C": (3, 0)})
    >>> placed.estimate_from, round(placed.estimate("C")("A"), 6)
    ('positions', 6.0)
    """

    graph: Graph[str]
    positions: dict[str, Position] = field(default_factory=dict)  # in the file's own units
    h: dict[str, float] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    format: str | None = None  # of the file that it came from
    states_direction: bool = False  # if not, whoever read the file chose

    @property
    def estimate_from(self) -> str:
        """What `estimate` rests on: "h", "positions" if every vertex has one, or "zero"."""
        placed = self.positions and all(vertex in self.positions for vertex in self.graph)
        return "h" if self.h else "positions" if placed else "zero"

    def estimate(self, goal: str) -> Estimate[str]:
        """Each vertex's h, or 0 if it has none; or else its distance from the goal.

        Distance is priced at the least that any edge pays for it, which makes it consistent.
        """
        if self.estimate_from != "positions":
            return lambda vertex: self.h.get(vertex, 0)
        at = self.positions
        spans = ((e.weight, math.dist(at[e.source], at[e.target])) for e in self.graph.edges())
        least = min((weight / span for weight, span in spans if span), default=0)
        price = least * _ROUNDING if 0 < least < math.inf else 0
        return lambda vertex: price * math.dist(at[vertex], at[goal])
