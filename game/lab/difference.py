"""Finding where an opened trace first parts from the search that plays beside it."""

from solvers.costs import amount
from solvers.grader.audit import Finding
from solvers.lab.estimates import ran_out_of_h
from solvers.lab.moment import Moment, last_step, step_before, step_of
from solvers.search.trace import Trace


def first_difference(trace: Trace, right: Trace, right_title: str) -> Finding | None:
    """Point at where two searches first expand different nodes, or one of them stops early."""
    pairs = enumerate(zip(trace.expanded, right.expanded, strict=False))
    differing = (count for count, (a, b) in pairs if trace.ids[a] != right.ids[b])
    shared = next(differing, min(len(trace), len(right)))  # how many expansions are the same
    if shared == len(trace) == len(right):
        return None
    if shared == len(right) and ran_out_of_h(right):
        words = f"Both take the same nodes until {right_title} needs an h that the trace lacks."
        return Finding("No difference so far", words, step_of(trace, trace.takes[shared - 1]))
    title = f"First difference, at expansion {shared + 1:,}"
    if shared == len(trace):
        return Finding(title, f"The trace stops, but {right_title} goes on.", last_step(trace))
    step = step_before(trace, trace.takes[shared])
    if shared == len(right):
        return Finding(title, f"{right_title} has ended, but the trace goes on.", step)

    taken = trace.row(trace.takes[shared]).node
    wanted = right.row(right.takes[shared])
    wanted_id = right.ids[wanted.node]
    # Where nodes go by the order of their finding, each search has its own names for them.
    in_trace = trace.node_with(wanted_id)
    if in_trace is not None:
        other = trace.name(in_trace)
    else:
        other = (right.problem and right.problem.name(wanted_id)) or "a state that the trace lacks"
    words = f"The trace takes {trace.name(taken)}, and {right_title} takes {other}"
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
