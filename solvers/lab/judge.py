"""Holding a search and its heuristic to the truth.

admissible: h is never more than the least cost that is really left.
consistent: along no edge does h fall by more than the edge costs.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from math import inf
from typing import Any, NamedTuple

from solvers.jobs import Work
from solvers.search.method import Method, Ties
from solvers.search.problem import FROM_TRACE, SLACK, Id, StoredProblem
from solvers.search.tracing import searching

_MAX_NODES, _REPORT = 20_000, 1000


class Overestimate(NamedTuple):
    id: Id
    h: float
    left: float  # the cost of a real way from there to the goal


class Drop(NamedTuple):
    id: Id
    onward: Id
    h: float
    onward_h: float
    cost: float


class Soundness(NamedTuple):
    """The worst fault of each kind. Finding none proves it only if all nodes were `surveyed`."""

    overestimate: Overestimate | None
    drop: Drop | None


class Truth(NamedTuple):
    best: float | None  # inf if no path exists, -inf with a negative cycle, None if not known
    surveyed: int | None  # the nodes nearest the start that were checked, or None if all were
    soundness: list[Soundness | None]  # for each method that has a heuristic


_Edges = dict[Any, list[tuple[Any, float]]]


def judging(problem: StoredProblem[Any], methods: Sequence[Method]) -> Generator[Work, None, Truth]:
    edges, nearest_goal, whole = yield from _survey(problem)
    left = _costs_to_goal(problem, edges)
    best: float | None = left.get(problem.start, inf)
    if not whole and nearest_goal is None:
        record = yield from searching(problem, Method(ties=Ties.LOWEST_H))
        best = record.cost if record.found or not record.finished else inf
    soundness = []
    for method in methods:
        yield Work("Checking the heuristic")
        known = edges
        if (
            method.heuristic == FROM_TRACE
        ):  # a node that the trace lacks is no fault of its heuristic
            told = {node for node in edges if problem.id_of(node) in problem.h_from_trace}
            known = {
                node: [e for e in edges[node] if e[0] in told] for node in edges if node in told
            }
        estimate, weight = problem.heuristic(method.heuristic), method.weight
        weight = weight if method.key == "f" else 1
        soundness.append(
            _check(problem, known, left, estimate, weight) if method.informed else None
        )
    return Truth(best, None if whole else len(edges), soundness)


def _survey(problem: StoredProblem[Any]) -> Generator[Work, None, tuple[_Edges, Any, bool]]:
    """The edges from the nodes nearest the start; the goal, if met; and whether that is all."""
    edges: _Edges = {}
    frontier, goal, serial = [(0.0, 0, problem.start)], None, 0
    while frontier and (len(edges) < _MAX_NODES or problem.has_negative_edge):
        g, _, node = heapq.heappop(frontier)
        if node not in edges:
            # No path goes on from the goal, so a negative cycle beyond it does no harm.
            ends = problem.has_negative_edge and problem.is_goal(node)
            edges[node] = [] if ends else list(problem.neighbours(node))
            goal = node if goal is None and problem.is_goal(node) else goal
            for other, cost in edges[node]:
                heapq.heappush(frontier, (g + cost, serial := serial + 1, other))
            if len(edges) % _REPORT == 0:
                yield Work("Checking the search")
    return edges, goal, all(node in edges for *_, node in frontier)


def _costs_to_goal(problem: StoredProblem[Any], edges: _Edges) -> dict[Any, float]:
    """Dijkstra backward, but a node may be settled again, as negative edges need."""
    into = defaultdict(list)
    for node, leaving in edges.items():
        for other, cost in leaving if not problem.is_goal(node) else ():
            into[other].append((node, cost))
    left = {node: 0.0 for node in (*edges, *into) if problem.is_goal(node)}
    frontier = [(0.0, serial, 0, node) for serial, node in enumerate(left)]
    serial = len(frontier)
    while frontier:
        _, _, hops, node = heapq.heappop(frontier)
        if hops > len(edges):  # a way that repeats a node and still gains
            return dict.fromkeys(edges, -inf)
        for before, cost in into[node]:
            if (total := left[node] + cost) < left.get(before, inf) - SLACK:
                left[before] = total
                # In rounds, this is Bellman and Ford's method, which no graph can make slow.
                order = hops if problem.has_negative_edge else total
                heapq.heappush(frontier, (order, serial := serial + 1, hops + 1, before))
    return left


def _check(
    problem: StoredProblem[Any],
    edges: _Edges,
    left: dict[Any, float],
    estimate: Callable[[Any], float],
    weight: float,
) -> Soundness:
    nodes = {*edges, *(other for leaving in edges.values() for other, _ in leaving)}
    h = {node: weight * value if (value := estimate(node)) < inf else inf for node in nodes}
    over, drop, most_over, most_drop = None, None, 1e-6, 1e-6
    for node, leaving in edges.items():
        if (excess := h[node] - left.get(node, inf)) > most_over:
            over, most_over = Overestimate(problem.id_of(node), h[node], left[node]), excess
        for other, cost in leaving:
            if (excess := h[node] - cost - h[other]) > most_drop:
                ids = problem.id_of(node), problem.id_of(other)
                drop, most_drop = Drop(*ids, h[node], h[other], cost), excess
    return Soundness(over, drop)
