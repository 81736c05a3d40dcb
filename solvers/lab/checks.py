"""Finding a problem's least cost, and checking its heuristics against the true costs.

admissible: h is never more than the least cost that is really left.
consistent: along no edge does h fall by more than the edge costs.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Sequence
from itertools import count
from math import inf
from typing import Any, NamedTuple

from solvers.costs import PRECISION
from solvers.jobs import Work
from solvers.lab.estimates import weighted_heuristic
from solvers.search.method import Method, Ties
from solvers.search.problem import FROM_TRACE, SLACK, Id, Problem, StoredProblem
from solvers.search.tracing import searching

MAX_NODES = 20_000  # on which a heuristic is checked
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
    nodes_with_h: int | None = None  # how many of those nodes, if the others' h is not known


class CheckResult(NamedTuple):
    """A problem's least cost, and the faults of the heuristics that some methods use on it."""

    least_cost: float | None  # inf if no path exists, -inf with a negative cycle, None if unknown
    nodes_checked: int | None  # how many of the nodes nearest the start, or None for all nodes
    faults: list[HeuristicFaults | None]  # by method; None for one that uses no heuristic


class Region(NamedTuple):
    """The part of a problem on which a heuristic is checked."""

    edges: _Edges
    costs_to_goal: dict[Any, float]  # along those edges, from each node that can reach a goal
    is_whole: bool  # whether it has all that the start leads to, so that those costs are the least


def checking(
    problem: StoredProblem[Any], methods: Sequence[Method]
) -> Generator[Work, None, CheckResult]:
    """Find a problem's least cost, and check each method's heuristic with its weight."""
    region = yield from exploring(problem)
    edges, costs_to_goal, is_whole = region
    least_cost: float | None = costs_to_goal.get(problem.start, inf)
    if not is_whole and not any(map(problem.is_goal, edges)):
        trace = yield from searching(problem, Method(ties=Ties.LOWEST_H))
        least_cost = trace.cost if trace.found or not trace.finished else inf
    faults = []
    for method in methods:
        yield Work("Checking the heuristic")
        faults.append(_faults_of(problem, method, region) if method.informed else None)
    return CheckResult(least_cost, None if is_whole else len(edges), faults)


def exploring(
    problem: Problem[Any],
    others: Iterable[Any] = (),
    max_nodes: int = MAX_NODES,
    passes_goal: bool = True,
) -> Generator[Work, None, Region]:
    """Return the region of the nodes nearest the start, with these `others` if it is not whole."""
    # No path goes on from the goal, so a negative cycle beyond it does no harm.
    passes_goal = passes_goal and not problem.has_negative_edge

    def leaving(node: Any) -> list[tuple[Any, float]]:
        return list(problem.neighbours(node)) if passes_goal or not problem.is_goal(node) else []

    edges: _Edges = {}
    serials = count()
    frontier = [(0.0, next(serials), problem.start)]
    while frontier and (len(edges) < max_nodes or problem.has_negative_edge):
        g, _, node = heapq.heappop(frontier)
        if node in edges:
            continue
        edges[node] = leaving(node)
        for neighbour, cost in edges[node]:
            heapq.heappush(frontier, (g + cost, next(serials), neighbour))
        if len(edges) % _NODES_A_REPORT == 0:
            yield Work("Checking the search")
    is_whole = all(node in edges for *_, node in frontier)
    for node in () if is_whole else others:
        if node not in edges:
            edges[node] = leaving(node)
            if len(edges) % _NODES_A_REPORT == 0:
                yield Work("Checking the search")
    return Region(edges, _costs_to_goal(problem, edges), is_whole)


def _costs_to_goal(problem: Problem[Any], edges: _Edges) -> dict[Any, float]:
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


def _faults_of(problem: StoredProblem[Any], method: Method, region: Region) -> HeuristicFaults:
    """Return the faults of a method's heuristic, with its weight."""
    estimate = weighted_heuristic(problem, method)
    is_from_trace = method.heuristic == FROM_TRACE

    def known_h(node: Any) -> float | None:
        if is_from_trace and problem.id_of(node) not in problem.h_from_trace:
            return None
        return estimate(node)

    return faults_in(problem, region, known_h, PRECISION if is_from_trace else _TOLERANCE)


def faults_in(
    problem: Problem[Any],
    region: Region,
    estimate: Callable[[Any], float | None],
    tolerance: float = _TOLERANCE,
) -> HeuristicFaults:
    """Return a heuristic's worst overestimate and worst inconsistency in a region.

    `estimate` returns None for a node whose h is not known. That node can show no fault.
    """
    edges, costs_to_goal, _ = region
    ends = (neighbour for leaving in edges.values() for neighbour, _ in leaving)
    nodes = dict.fromkeys((*edges, *ends))
    h = {node: value for node in nodes if (value := estimate(node)) is not None}

    overestimate = inconsistency = None
    worst_excess = worst_fall = tolerance
    for node, own in h.items():
        excess = own - costs_to_goal.get(node, inf)
        if excess > worst_excess:
            worst_excess = excess
            overestimate = Overestimate(problem.id_of(node), own, costs_to_goal[node])
        for neighbour, cost in edges.get(node, ()):
            if neighbour in h and (fall := own - cost - h[neighbour]) > worst_fall:
                worst_fall = fall
                ids = problem.id_of(node), problem.id_of(neighbour)
                inconsistency = Inconsistency(*ids, own, h[neighbour], cost)
    return HeuristicFaults(overestimate, inconsistency, len(h) if len(h) < len(nodes) else None)
