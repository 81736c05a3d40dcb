"""Checking somebody's own search against its problem, and against the right search."""

from collections.abc import Generator
from math import isclose
from typing import Any, NamedTuple

from solvers.graph.problem import GraphProblem
from solvers.jobs import Work
from solvers.lab.explanations import amount
from solvers.lab.moment import Moment, last_step, rows_about, step_before, step_of
from solvers.search.loop import Event
from solvers.search.method import Algorithm, Method, Ties
from solvers.search.problem import Id, StoredProblem
from solvers.search.trace import NONE, Row, Trace
from solvers.search.tracing import searching

_ROWS_A_REPORT = 5000
_PRECISION = 1e-3  # a trace may have been printed with few digits
_ILLEGAL = "An illegal step"
_WRONG_COST = "A wrong cost"

_Fault = tuple[str, str]  # the title and the words of a `Finding`


class Finding(NamedTuple):
    """Something that is wrong or different in a trace, and the step of it to look at."""

    title: str
    words: str
    step: int


def auditing(trace: Trace) -> Generator[Work, None, Finding | None]:
    """Return a trace's first illegal step or wrong cost, or else where it lost a best path.

    Returns None if nothing is wrong, or if the trace has no problem to be checked against.
    """
    problem = trace.problem
    if not problem:
        return None
    finding = yield from _checking_rows(trace, problem)
    if finding or problem.has_negative_edge:
        return finding
    # A graph's h comes from its author, and may be too high. The games' heuristics never are.
    trusted = Algorithm.DIJKSTRA if isinstance(problem, GraphProblem) else Algorithm.A_STAR
    right = yield from searching(problem, Method(trusted, ties=Ties.LOWEST_H))
    return _lost_path(trace, right)


def _checking_rows(
    trace: Trace, problem: StoredProblem[Any]
) -> Generator[Work, None, Finding | None]:
    """Return the first row of a trace that the problem does not allow, or that has a wrong g."""
    current = NONE  # the node being expanded
    edge_costs: dict[Id, float] = {}  # from that node
    visited: set[int] = set()
    for index in range(len(trace.rows)):
        if index % _ROWS_A_REPORT == 0:
            yield Work("Checking the trace", index / len(trace.rows))
        row = trace.row(index)
        node = problem.node_of(trace.ids[row.node])
        fault = None
        if node is None:
            fault = _ILLEGAL, f"{trace.name(row.node)} is not a node of this problem."
        elif row.event is Event.TAKEN:
            fault = _expansion_fault(trace, row, visited)
            current = row.node
            edge_costs = {problem.id_of(other): cost for other, cost in problem.neighbours(node)}
            visited.add(row.node)
        elif row.event is not Event.EMPTY and index > 0:  # the first row is the start, by no edge
            fault = _edge_fault(trace, row, current, edge_costs)
            if row.event < Event.TAKEN:
                visited.discard(row.node)
        if fault:
            return Finding(*fault, step_of(trace, index))
    return None


def _expansion_fault(trace: Trace, row: Row, visited: set[int]) -> _Fault | None:
    """Return what is wrong with a row that takes a node from the frontier, if anything is."""
    name = trace.name(row.node)
    if row.prior == NONE:
        return _ILLEGAL, f"{name} is expanded, but no edge has put it on the frontier."
    if row.node in visited:
        return _ILLEGAL, f"{name} is expanded again, with no new way to it."
    had = trace.row(row.prior).g
    if not _is_close(row.g, had):
        return _WRONG_COST, f"{name} is expanded at g = {amount(row.g)}, but had {amount(had)}."
    return None


def _edge_fault(trace: Trace, row: Row, current: int, edge_costs: dict[Id, float]) -> _Fault | None:
    """Return what is wrong with a row that follows an edge from `current`, if anything is."""
    name = trace.name(row.node)
    source = None if row.source == NONE else trace.row(row.source)
    if source is None or source.node != current:
        return _ILLEGAL, f"{name} is generated from a node that is not being expanded."
    parent = trace.name(current)
    cost = edge_costs.get(trace.ids[row.node])
    if cost is None:
        return _ILLEGAL, f"No edge leads from {parent} to {name}."
    if not _is_close(row.g, source.g + cost):
        right = f"{amount(source.g)} + {amount(cost)} = {amount(source.g + cost)}"
        return _WRONG_COST, f"{name} gets g = {amount(row.g)}, but through {parent} it is {right}."
    return None


def _lost_path(trace: Trace, right: Trace) -> Finding | None:
    """Point at the first node of the right search's path that a trace missed at its least cost.

    Returns None if the trace's own path is as cheap.
    """
    best, cost = right.cost, trace.cost
    if best is None or (cost is not None and (cost < best or _is_close(cost, best))):
        return None
    title = "No path is found" if cost is None else "Not the best path"
    end = Moment(trace, last_step(trace))
    right_end = Moment(right, last_step(right))
    parent = "the start"
    parent_step = 0
    for wanted in filter(None, map(right_end.status_of, right.path_nodes.tolist())):
        name = right.name(wanted.node)
        node = trace.node_with(right.ids[wanted.node])
        own = None if node is None else end.status_of(node)
        if not own or not _is_close(own.g, wanted.g):
            does = f"keeps it at {amount(own.g)}" if own else "never adds it"
            words = f"Through {parent}, {name} costs {amount(wanted.g)}, but the trace {does}."
            return Finding(title, words, parent_step)
        if not own.visited:
            words = f"{name} lies on a best path, but is still waiting at the end."
            if own.h > best - wanted.g + _PRECISION:
                words += (
                    f" Its h is {amount(own.h)}, though only {amount(best - wanted.g)} is left."
                )
            return Finding(title, words, end.step)
        parent = name
        parent_step = step_of(trace, max(rows_about(trace, own.node)))
    return None


def first_difference(trace: Trace, right: Trace, right_title: str) -> Finding | None:
    """Point at where two searches first expand different nodes, or one of them stops early."""
    pairs = enumerate(zip(trace.expanded, right.expanded, strict=False))
    differing = (count for count, (a, b) in pairs if trace.ids[a] != right.ids[b])
    shared = next(differing, min(len(trace), len(right)))  # how many expansions are the same
    if shared == len(trace) == len(right):
        return None
    title = f"First difference, at expansion {shared + 1:,}"
    if shared == len(trace):
        return Finding(title, f"The trace stops, but {right_title} goes on.", last_step(trace))
    step = step_before(trace, trace.takes[shared])
    if shared == len(right):
        return Finding(title, f"{right_title} has ended, but the trace goes on.", step)

    taken = trace.row(trace.takes[shared]).node
    wanted = right.row(right.takes[shared])
    words = (
        f"The trace takes {trace.name(taken)}, and {right_title} takes {right.name(wanted.node)}"
    )
    before = Moment(right, step_before(right, right.takes[shared]))
    node = right.node_with(trace.ids[taken])
    passed_over = None if node is None else before.status_of(node)
    letter = right.method.key if right.method else ""
    if passed_over and not passed_over.visited and letter:
        if passed_over.key == wanted.key:
            words += f": both have {letter} = {amount(wanted.key)}, so it is only a tie"
        else:
            words += f", whose {letter} is {amount(wanted.key)} against {amount(passed_over.key)}"
    return Finding(title, f"{words}.", step)


def _is_close(a: float, b: float) -> bool:
    return isclose(a, b, rel_tol=1e-5, abs_tol=_PRECISION)
