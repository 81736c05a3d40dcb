"""The h and the key of a trace's nodes as they are shown, where a trace may have left h out.

A trace's own columns hold 0 for such an h. Here it is `UNKNOWN`, and so is a key made from it.
"""

from collections.abc import Callable, Container
from functools import lru_cache
from math import inf, nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.costs import is_close
from solvers.lab.recorder import ReportedTrace
from solvers.search.method import Method
from solvers.search.problem import FROM_TRACE, Id, StoredProblem
from solvers.search.trace import MAX_ROWS, Row, Trace

UNKNOWN = nan


@lru_cache(maxsize=4)
def lacks_h(trace: Trace) -> NDArray[np.bool_]:
    """Return for each node whether the search goes by an h that is not known there."""
    known: Container[Id] | None = None
    if isinstance(trace, ReportedTrace):
        known = trace.known_h
    elif _borrows_h(trace) and trace.problem:
        known = trace.problem.h_from_trace
    if known is None or trace.letter not in ("f", "h"):
        return np.zeros(len(trace.ids), np.bool_)
    return np.array([id not in known for id in trace.ids], np.bool_)


def h_of(trace: Trace, node: int) -> float:
    """Return a node's h, or `UNKNOWN`."""
    return UNKNOWN if lacks_h(trace)[node] else trace.h.item(node)


def key_of(trace: Trace, row: Row) -> float:
    """Return what orders a row's node on the frontier, or `UNKNOWN` if that needs an unknown h."""
    return UNKNOWN if lacks_h(trace)[row.node] else row.key


def weighted_heuristic(problem: StoredProblem[Any], method: Method) -> Callable[[Any], float]:
    """Return the h by which a method goes on a problem: its heuristic, times any weight."""
    estimate = problem.heuristic(method.heuristic)
    weight = method.weight if method.key == "f" else 1
    return lambda node: inf if (h := estimate(node)) == inf else weight * h


def ran_out_of_h(trace: Trace) -> bool:
    """Return whether a search stopped at a node for which the trace beside it gives no h."""
    return not trace.finished and _borrows_h(trace) and len(trace.rows) <= MAX_ROWS


def matching_heuristic(problem: StoredProblem[Any]) -> str | None:
    """Return the name of a heuristic of the problem that has every h that its trace gives."""
    known = [(problem.node_of(id), h) for id, h in problem.h_from_trace.items()]
    for name in problem.heuristics:
        estimate = problem.heuristic(name)
        alike = (node is not None and is_close(estimate(node), h) for node, h in known)
        if name != FROM_TRACE and all(alike):
            return name
    return None


def _borrows_h(trace: Trace) -> bool:
    return bool(trace.method and trace.method.heuristic == FROM_TRACE)
