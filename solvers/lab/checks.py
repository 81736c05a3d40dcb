"""Finding a problem's least cost, and checking its heuristics against the true costs.

admissible: h is never more than the least cost that is really left.
consistent: along no edge does h fall by more than the edge costs.
"""

import heapq
from collections import defaultdict
from collections.abc import Generator, Sequence
from itertools import count
from math import inf
from typing import Any, NamedTuple

from solvers.jobs import Work
from solvers.search.method import Method, Ties
from solvers.search.problem import FROM_TRACE, SLACK, Id, StoredProblem
from solvers.search.tracing import searching

_MAX_NODES = 20_000  # on which a heuristic is checked
_NODES_A_REPORT = 1000
_TOLERANCE = 1e-6  # an h that is too high by less than this is put down to rounding

_Edges = dict[Any, list[tuple[Any, float]]]  # each node's neighbours, with their costs


class Overestimate(NamedTuple):
    """A node whose h is too high, which shows that a heuristic is not admissible."""

    id: Id
    h: float
    cost_to_goal: float  # of a real way from the node


class Inconsistency(NamedTuple):
    """An edge along which h falls by more than the edge costs."""

    source: Id
    target: Id
    source_h: float
    target_h: float
    cost: float


class HeuristicFaults(NamedTuple):
    """A heuristic's worst fault of each kind, or None, among the nodes that were checked."""

    overestimate: Overestimate | None
    inconsistency: Inconsistency | None


class CheckResult(NamedTuple):
    """A problem's least cost, and the faults of the heuristics that some methods use on it."""

    least_cost: float | None  # inf if no path exists, -inf with a negative cycle, None if unknown
    nodes_checked: int | None  # how many of the nodes nearest the start, or None for all nodes
    faults: list[HeuristicFaults | None]  # by method; None for one that uses no heuristic


def checking(
    problem: StoredProblem[Any], methods: Sequence[Method]
) -> Generator[Work, None, CheckResult]:
    """Find a problem's least cost, and check each method's heuristic with its weight."""
    edges, is_whole = yield from _exploring(problem)
    costs_to_goal = _costs_to_goal(problem, edges)
    least_cost: float | None = costs_to_goal.get(problem.start, inf)
    if not is_whole and not any(map(problem.is_goal, edges)):
        trace = yield from searching(problem, Method(ties=Ties.LOWEST_H))
        least_cost = trace.cost if trace.found or not trace.finished else inf
    faults = []
    for method in methods:
        yield Work("Checking the heuristic")
        faults.append(_faults(problem, method, edges, costs_to_goal) if method.informed else None)
    return CheckResult(least_cost, None if is_whole else len(edges), faults)


def _exploring(problem: StoredProblem[Any]) -> Generator[Work, None, tuple[_Edges, bool]]:
    """Return the edges from the nodes nearest the start, and whether those are all the nodes."""
    edges: _Edges = {}
    serials = count()
    frontier = [(0.0, next(serials), problem.start)]
    while frontier and (len(edges) < _MAX_NODES or problem.has_negative_edge):
        g, _, node = heapq.heappop(frontier)
        if node in edges:
            continue
        # No path goes on from the goal, so a negative cycle beyond it does no harm.
        ends_here = problem.has_negative_edge and problem.is_goal(node)
        edges[node] = [] if ends_here else list(problem.neighbours(node))
        for neighbour, cost in edges[node]:
            heapq.heappush(frontier, (g + cost, next(serials), neighbour))
        if len(edges) % _NODES_A_REPORT == 0:
            yield Work("Checking the search")
    return edges, all(node in edges for *_, node in frontier)


def _costs_to_goal(problem: StoredProblem[Any], edges: _Edges) -> dict[Any, float]:
    """Return the least cost along these edges from each node that can reach a goal.

    It is Dijkstra's search backward, but a node may be settled again, as negative edges need.
    With a negative cycle, every cost is minus infinity.
    """
    incoming = defaultdict(list)
    for node, leaving in edges.items():
        if not problem.is_goal(node):
            for neighbour, cost in leaving:
                incoming[neighbour].append((node, cost))
    costs = {node: 0.0 for node in (*edges, *incoming) if problem.is_goal(node)}
    serials = count()
    frontier = [(0.0, next(serials), 0, node) for node in costs]
    while frontier:
        _, _, hops, node = heapq.heappop(frontier)
        if hops > len(edges):  # this way repeats a node, and still gains by it
            return dict.fromkeys(edges, -inf)
        for source, cost in incoming[node]:
            total = costs[node] + cost
            if total < costs.get(source, inf) - SLACK:
                costs[source] = total
                # In rounds, this is Bellman and Ford's method, which no graph can make slow.
                priority = hops if problem.has_negative_edge else total
                heapq.heappush(frontier, (priority, next(serials), hops + 1, source))
    return costs


def _faults(
    problem: StoredProblem[Any], method: Method, edges: _Edges, costs_to_goal: dict[Any, float]
) -> HeuristicFaults:
    """Return the worst overestimate and the worst inconsistency of a method's heuristic."""
    if method.heuristic == FROM_TRACE:
        edges = _with_estimates_in_trace(problem, edges)
    estimate = problem.heuristic(method.heuristic)
    weight = method.weight if method.key == "f" else 1
    nodes = {*edges, *(neighbour for leaving in edges.values() for neighbour, _ in leaving)}
    estimates = {node: estimate(node) for node in nodes}
    h = {node: weight * value if value < inf else inf for node, value in estimates.items()}

    overestimate = inconsistency = None
    worst_excess = worst_fall = _TOLERANCE
    for node, leaving in edges.items():
        excess = h[node] - costs_to_goal.get(node, inf)
        if excess > worst_excess:
            worst_excess = excess
            overestimate = Overestimate(problem.id_of(node), h[node], costs_to_goal[node])
        for neighbour, cost in leaving:
            fall = h[node] - cost - h[neighbour]
            if fall > worst_fall:
                worst_fall = fall
                ends = problem.id_of(node), problem.id_of(neighbour)
                inconsistency = Inconsistency(*ends, h[node], h[neighbour], cost)
    return HeuristicFaults(overestimate, inconsistency)


def _with_estimates_in_trace(problem: StoredProblem[Any], edges: _Edges) -> _Edges:
    """Keep only the nodes whose h a student's trace gave. The others are no fault of that h."""
    given = {node for node in edges if problem.id_of(node) in problem.h_from_trace}
    return {
        node: [(neighbour, cost) for neighbour, cost in leaving if neighbour in given]
        for node, leaving in edges.items()
        if node in given
    }
