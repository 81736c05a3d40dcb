"""Reading the trace of a search whose events Posthoc's format has no names for.

A file does not say when a round begins, a call returns or two sides meet. So the search that it
names is run again, and stands for the file if it expands the same nodes in the same order.
"""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from solvers.jobs import cut_short, finish
from solvers.lab.recorder import ReportedTrace
from solvers.search.method import Method
from solvers.search.problem import Id, StoredProblem
from solvers.search.tracing import EXPANSIONS_A_REPORT, searching


def rerun(
    problem: StoredProblem[Any], method: Method, order: Sequence[Id], known_h: Mapping[Id, float]
) -> ReportedTrace | None:
    """Return the trace of a method if it expands the nodes with these ids, and otherwise None.

    It also returns None for a problem that needs kernels, which reading a file must not load.
    """
    if problem.kernels or method.objection(problem):
        return None
    own_h = problem.heuristic(method.heuristic)

    def file_h(node: Any) -> float:
        """Return the h that the file gives, since a command's may differ from the lab's."""
        id = problem.id_of(node)
        return known_h[id] if id in known_h else own_h(node)

    uses_file_h = method.informed and method.weight == 1
    search = searching(problem, method, file_h if uses_file_h else None)
    batches = count()
    last_batch = len(order) // EXPANSIONS_A_REPORT  # so it goes no further than the file does
    trace = finish(cut_short(search, lambda: next(batches) > last_batch))
    if trace is None or [trace.ids[node] for node in trace.expanded] != list(order):
        return None
    return ReportedTrace(**vars(trace), known_h=dict(zip(trace.ids, trace.h.tolist(), strict=True)))
