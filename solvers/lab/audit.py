"""Checking somebody's own search against its problem, and against the right search."""

from collections.abc import Generator
from math import isclose
from typing import Any, NamedTuple

from solvers.graph.problem import GraphProblem
from solvers.jobs import Work
from solvers.lab.moment import Moment, step_of
from solvers.lab.words import amount
from solvers.search.loop import Event
from solvers.search.method import Algorithm, Method, Ties
from solvers.search.problem import Id
from solvers.search.trace import NONE, Row, Trace
from solvers.search.tracing import searching

_REPORT = 5000
_PRECISION = 1e-3  # a trace may have been printed with few digits


class Finding(NamedTuple):
    title: str
    words: str
    step: int  # of the record that was checked


def auditing(record: Trace) -> Generator[Work, None, Finding | None]:
    """The first illegal step or wrong cost; or else where a best path was lost, if one was."""
    problem, edges = record.problem, dict[Id, float]()
    current, visited = NONE, set[int]()
    for index in range(len(record.rows) if problem else 0):
        assert problem
        if index % _REPORT == 0:
            yield Work("Checking the trace", index / len(record.rows))
        row = record.row(index)
        node: Any = problem.node_of(record.ids[row.node])
        fault = None
        if node is None:
            fault = "An illegal step", f"{record.name(row.node)} is not a node of this problem."
        elif row.event is Event.TAKEN:
            fault, current = _taking_fault(record, row, visited), row.node
            edges = {problem.id_of(other): cost for other, cost in problem.neighbours(node)}
            visited.add(row.node)
        elif row.event is not Event.EMPTY and index:
            fault = _edge_fault(record, row, current, edges)
            visited -= {row.node} if row.event < Event.TAKEN else set()
        if fault:
            return Finding(*fault, step_of(record, index))
    if not problem or problem.has_negative_edge:
        return None
    trusted = Algorithm.DIJKSTRA if isinstance(problem, GraphProblem) else Algorithm.A_STAR
    return _lost_path(record, (yield from searching(problem, Method(trusted, ties=Ties.LOWEST_H))))


def _lost_path(record: Trace, right: Trace) -> Finding | None:
    """The first node of a best path that the trace did not expand at its least cost."""
    best, cost = right.cost, record.cost
    if best is None or (cost is not None and (cost < best or _close(cost, best))):
        return None
    end, truth = (Moment(each, int(each.steps[-1]) - 1) for each in (record, right))
    title, step, parent = (
        "No path is found" if cost is None else "Not the best path",
        0,
        "the start",
    )
    for true in filter(None, map(truth.standing, right.path_nodes.tolist())):
        number, name = record.node_with(right.ids[true.node]), right.name(true.node)
        own = None if number is None else end.standing(number)
        if not own or not _close(own.g, true.g):
            keeps = f"keeps it at {amount(own.g)}" if own else "never adds it"
            words = f"Through {parent}, {name} costs {amount(true.g)}, but the trace {keeps}."
            return Finding(title, words, step)
        if not own.visited:
            left = f"Its h is {amount(own.h)}, though only {amount(best - true.g)} is left."
            words = f"{name} lies on a best path, but is still waiting at the end. "
            return Finding(
                title, (words + left * (own.h > best - true.g + _PRECISION)).strip(), end.step
            )
        step, parent = step_of(record, max(end.story(own.node))), name
    return None


def _taking_fault(record: Trace, row: Row, visited: set[int]) -> tuple[str, str] | None:
    name = record.name(row.node)
    if row.prior == NONE:
        return "An illegal step", f"{name} is expanded, but no edge has put it on the frontier."
    if row.node in visited:
        return "An illegal step", f"{name} is expanded again, with no new way to it."
    if not _close(row.g, had := record.row(row.prior).g):
        return "A wrong cost", f"{name} is expanded at g = {amount(row.g)}, but had {amount(had)}."
    return None


def _edge_fault(
    record: Trace, row: Row, current: int, edges: dict[Id, float]
) -> tuple[str, str] | None:
    name = record.name(row.node)
    if row.source == NONE or (source := record.row(row.source)).node != current:
        return "An illegal step", f"{name} is generated from a node that is not being expanded."
    parent, cost = record.name(current), edges.get(record.ids[row.node])
    if cost is None:
        return "An illegal step", f"No edge leads from {parent} to {name}."
    if not _close(row.g, source.g + cost):
        right = f"{amount(source.g)} + {amount(cost)} = {amount(source.g + cost)}"
        return (
            "A wrong cost",
            f"{name} gets g = {amount(row.g)}, but through {parent} it is {right}.",
        )
    return None


def first_difference(theirs: Trace, right: Trace, title: str) -> Finding | None:
    """Where the two first expand different nodes, or one of them stops."""
    pairs = zip(theirs.rows["node"][theirs.takes], right.rows["node"][right.takes], strict=False)
    unlike = (n for n, (a, b) in enumerate(pairs) if theirs.ids[a] != right.ids[b])
    same = next(unlike, min(len(theirs), len(right)))
    if same == len(theirs) == len(right):
        return None
    heading = f"First difference, at expansion {same + 1:,}"
    if same == len(theirs):
        return Finding(heading, f"The trace stops, but {title} goes on.", int(theirs.steps[-1]) - 1)
    taken, step = theirs.row(theirs.takes[same]).node, int(theirs.steps[theirs.takes[same]]) - 1
    if same == len(right):
        return Finding(heading, f"{title} has ended, but the trace goes on.", max(0, step))
    wanted = right.row(right.takes[same])
    words = f"The trace takes {theirs.name(taken)}, and {title} takes {right.name(wanted.node)}"
    before = Moment(right, int(right.steps[right.takes[same]]) - 1)
    number = right.node_with(theirs.ids[taken])
    other = None if number is None else before.standing(number)
    if other and not other.visited and right.method and (key := right.method.key):
        tie = f": both have {key} = {amount(other.key)}, so it is only a tie"
        lower = f", whose {key} is {amount(wanted.key)} against {amount(other.key)}"
        words += tie if other.key == wanted.key else lower
    return Finding(heading, f"{words}.", max(0, step))


def _close(a: float, b: float) -> bool:
    return isclose(a, b, rel_tol=1e-5, abs_tol=_PRECISION)
