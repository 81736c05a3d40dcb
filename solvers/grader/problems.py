"""The graphs that a student's search is given. Each small one is made to expose some faults."""

import random
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solvers.graph import AnnotatedGraph, Graph
from solvers.graph.drawing import DrawnEdge, DrawnVertex, GraphDrawing
from solvers.graph.problem import GraphProblem
from solvers.search.method import Algorithm, Method
from solvers.search.tracing import search


class Arc(NamedTuple):
    """A one-way edge."""

    source: int
    target: int
    cost: int


@dataclass(frozen=True)
class SearchProblem:
    """A problem for a student's search. No two edges have the same ends, and h is consistent."""

    name: str
    start: int
    goal: int
    h: tuple[int, ...]
    edges: tuple[Arc, ...]

    @property
    def text(self) -> str:
        """The problem as a program reads it."""
        rows = [(len(self.h), len(self.edges), self.start, self.goal), self.h, *self.edges]
        return "".join(" ".join(map(str, row)) + "\n" for row in rows)

    @cached_property
    def leaving(self) -> list[list[Arc]]:
        """The edges from each node, in the order of the input."""
        return [[edge for edge in self.edges if edge.source == node] for node in range(len(self.h))]

    @cached_property
    def has_path(self) -> bool:
        """Whether any path leads from the start to the goal."""
        return search(self.for_referee, Method(Algorithm.BFS)).found

    @cached_property
    def for_referee(self) -> GraphProblem:
        """The problem with its nodes named by their numbers, and not laid out."""
        vertices = tuple(DrawnVertex(str(node), node, 0, h) for node, h in enumerate(self.h))
        edges = tuple(DrawnEdge(str(a), str(b), cost) for a, b, cost in self.edges)
        return GraphProblem(GraphDrawing(vertices, edges, directed=True), self.start, self.goal)

    @cached_property
    def for_picture(self) -> GraphProblem:
        """The same problem, laid out for the lab."""
        graph: Graph[str] = self.for_referee.drawing.graph()
        estimates = {str(node): float(h) for node, h in enumerate(self.h)}
        return GraphProblem(AnnotatedGraph(graph, h=estimates), self.start, self.goal)


def _designed(name: str, start: int, goal: int, h: str, edges: str) -> SearchProblem:
    """Make a problem from its h as "2 1 0", and its edges as "0 1 5, 1 2 1"."""
    arcs = tuple(Arc(*map(int, edge.split())) for edge in edges.split(","))
    return SearchProblem(name, start, goal, tuple(map(int, h.split())), arcs)


_DESIGNED = (
    # The path passes node 0, and the search must stop before the last node.
    _designed("chain", 2, 1, "1 0 2 0", "2 0 2, 0 1 1, 1 3 1"),
    # The edge from 2 cannot be walked backward, so there is no path.
    _designed("one-way", 0, 2, "1 1 0", "0 1 1, 2 1 1"),
    _designed("start-is-goal", 1, 1, "1 0 1 1", "0 1 1, 1 0 1, 1 2 1, 1 3 1"),
    # The way on is neither the first neighbour nor the last, so a DFS must turn back.
    _designed("dead-ends", 0, 4, "2 1 1 1 0", "0 1 1, 0 2 1, 0 3 1, 2 4 1"),
    # The goal is first reached by a dear edge.
    _designed("detour", 0, 2, "2 1 0", "0 1 1, 1 2 1, 0 2 5"),
    # There is no path, and there are loops, and edges back to the start and to other nodes.
    _designed(
        "cycles", 1, 4, "1 2 1 1 0", "1 1 1, 1 0 1, 0 1 1, 0 0 1, 0 2 1, 2 0 1, 2 3 1, 3 1 2"
    ),
    # A cheaper way must move 3 ahead of 2. Then 2 offers 4 a dearer way, which must be refused.
    _designed(
        "cheaper-way",
        0,
        5,
        "2 2 1 2 1 0",
        "0 3 9, 0 2 6, 0 1 1, 1 3 1, 3 4 6, 2 4 5, 4 5 2",
    ),
    # An edge that costs nothing is still an edge, and a cycle of them must end.
    _designed(
        "free-edges",
        3,
        4,
        "1 1 1 1 0 0",
        "3 1 0, 1 2 0, 2 1 0, 2 3 0, 2 0 0, 3 5 2, 0 4 1, 5 4 0",
    ),
    # g, h, f, depth and the last edge's cost all give different orders.
    _designed(
        "keys",
        0,
        6,
        "8 9 2 6 7 4 0",
        "0 1 2, 0 2 8, 0 3 3, 1 4 3, 3 5 2, 4 6 9, 5 6 8, 2 6 7",
    ),
    # Every way ties with another. A search that expands a node once for each way doubles its work.
    _designed(
        "diamonds",
        0,
        8,
        "6 5 5 4 3 3 2 1 0",
        "0 1 1, 0 2 1, 1 3 1, 2 3 1, 3 4 1, 3 5 1, 4 6 1, 5 6 1, 6 7 1, 7 8 1, 2 1 1",
    ),
    # Costs of one to five digits sort wrongly as text, and pass a small stand-in for infinity.
    _designed(
        "large-costs",
        4,
        7,
        "0 0 0 0 0 0 0 0",
        "4 0 100, 4 1 9, 4 2 20, 4 3 40000, 1 5 1500, 2 6 12000, 5 3 39000, 3 7 30000, 0 5 1400",
    ),
)


def search_problems(seed: int = 0) -> list[SearchProblem]:
    """List the problems, the smallest first. The seed decides only the four largest."""
    chance = random.Random(seed)
    drawn = [
        _random_problem("many-ties", 12, 2, chance, has_path=True),
        _random_problem("no-path", 16, 30, chance, has_path=False),
        _random_problem("far-goal", 30, 20, chance, has_path=True),
        _random_problem("wide-frontier", 48, 99, chance, has_path=False),
    ]
    return sorted([*_DESIGNED, *drawn], key=lambda problem: len(problem.h) + len(problem.edges))


def _random_problem(
    name: str, size: int, dearest: int, chance: random.Random, has_path: bool
) -> SearchProblem:
    """Make a problem in which the start leads to every node, except perhaps to the goal.

    The nodes stand in a row, and edges are short, so that the goal is far. With no path, a search
    must expand them all, and the start has many neighbours, so that a heap grows deep.
    """
    nodes = chance.sample(range(size), size)
    reached = size if has_path else size - 1
    reach = 5 if has_path else size
    pairs = [(chance.randrange(max(0, b - reach), b), b) for b in range(1, reached)]
    for a in 3 * list(range(size)):
        pairs.append((a, chance.randrange(max(0, a - reach), min(reached, a + reach))))
    if not has_path:
        pairs += [(0, b) for b in range(1, size // 3)]
    edges = [Arc(nodes[a], nodes[b], chance.randint(1, dearest)) for a, b in dict.fromkeys(pairs)]
    chance.shuffle(edges)

    h = [chance.randint(0, 2 * dearest) for _ in nodes]
    h[nodes[-1]] = 0
    for _ in nodes:  # Bellman and Ford's method lowers h until it is consistent
        for a, b, cost in edges:
            h[a] = min(h[a], cost + h[b])
    return SearchProblem(name, nodes[0], nodes[-1], tuple(h), tuple(edges))
