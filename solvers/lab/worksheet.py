"""A worksheet on a search: its rules in words, and the table that a student fills in."""

from typing import NamedTuple

from solvers.costs import amount
from solvers.graph.drawing import GraphDrawing
from solvers.graph.problem import GraphProblem
from solvers.lab.estimates import weighted_heuristic
from solvers.lab.explanations import figures_of
from solvers.lab.moment import Moment, NodeStatus, is_recursive, last_step, step_before, step_of
from solvers.search.loop import Event
from solvers.search.method import Container, Duplicates, Method, Ties
from solvers.search.problem import FROM_TRACE, Id
from solvers.search.trace import NONE, Trace

MAX_EXPANSIONS = 60
MAX_VERTICES = 50
MAX_EDGES = 120
_MAX_LISTED = 12  # nodes of the frontier in one cell

_TIES = {
    Ties.NAME: "the first by name",
    Ties.OLDEST: "the oldest",
    Ties.NEWEST: "the newest",
    Ties.LOWEST_H: "the one with the lowest h, and then the oldest",
}
_NEIGHBOUR_ORDERS = {
    Ties.NAME: "by name",
    Ties.OLDEST: "in the order in which their edges were given",
    Ties.NEWEST: "against the order in which their edges were given",
    Ties.LOWEST_H: "with the lowest h first",
}
_DUPLICATES = {
    Duplicates.KEEP_FIRST: "keeps its first way",
    Duplicates.KEEP_CHEAPEST: "takes the new way if that is cheaper",
    Duplicates.KEEP_NEWEST_CHEAPEST: "takes the new way unless that is dearer",
    Duplicates.KEEP_NEWEST: "takes the new way",
}


class Worksheet(NamedTuple):
    """The text of a worksheet, with its answers."""

    task: str
    headings: list[str]
    rows: list[list[str]]  # one for each expansion. The last column is wide
    path: str
    cost: str
    estimates: dict[Id, float]  # the h of each vertex, if the search has a use for it
    facts: str  # each edge and each h in words, for a drawing that has no room for them


def why_no_worksheet(trace: Trace) -> str | None:
    """Return the reason why a search does not suit a worksheet, or None if it does."""
    if not trace.method or not trace.problem:
        return "A worksheet needs one of the lab’s own searches"
    if trace.method.heuristic == FROM_TRACE:
        return "A worksheet needs every vertex’s h, which a trace does not give"
    drawing = trace.problem.drawing if isinstance(trace.problem, GraphProblem) else None
    if not drawing or len(drawing.vertices) > MAX_VERTICES or len(drawing.edges) > MAX_EDGES:
        return f"A worksheet is on a graph of up to {MAX_VERTICES} vertices and {MAX_EDGES} edges"
    if len(trace) > MAX_EXPANSIONS:
        return f"A worksheet has up to {MAX_EXPANSIONS} expansions, and this has {len(trace):,}"
    return None


def worksheet_of(trace: Trace) -> Worksheet:
    """Return the worksheet on a search. `why_no_worksheet` must have nothing against it."""
    problem, method = trace.problem, trace.method
    assert isinstance(problem, GraphProblem) and method
    costs = {"f": ["g", "h", "f"], "h": ["g", "h"], "g": ["g"], "": ["Depth"]}[trace.letter]
    if is_recursive(trace):
        headings = ["Visited", "From", *costs, *["Bound"] * method.deepens, "Call stack"]
    else:
        key = f", each with its {trace.letter}" if trace.letter else ""
        headings = ["Taken", "From", *costs, f"Frontier afterwards, in order{key}"]
    rows = [_row_of(trace, count) for count in range(len(trace))]
    path = " – ".join(map(trace.name, trace.path_nodes.tolist())) or "None"
    cost = "" if trace.cost is None else amount(trace.cost)
    estimates: dict[Id, float] = {}
    if method.informed or method.ties is Ties.LOWEST_H:
        h = weighted_heuristic(problem, method)
        estimates = {name: h(name) for name in problem.places}
    facts = _facts(problem.drawing, estimates)
    return Worksheet(_task(problem, method), headings, rows, path, cost, estimates, facts)


def _facts(drawing: GraphDrawing, estimates: dict[Id, float]) -> str:
    """List a graph's edges with their weights, and any estimates."""
    joint = "→" if drawing.directed else "–"
    edges = (f"{e.source} {joint} {e.target}: {amount(e.weight)}" for e in drawing.edges)
    values = ", ".join(f"{name}: {amount(h)}" for name, h in estimates.items())
    return f"The edges are {', '.join(edges)}." + (
        f"\nThe values of h are {values}." if values else ""
    )


def _task(problem: GraphProblem, method: Method) -> str:
    """Return the instructions, with every rule on which the answers depend."""
    start, goal = problem.start, problem.goal
    aim = f"to {goal}" if method.has_goal else "until all that can be reached is visited"
    sentences = [
        f"Run {method.algorithm} from {start} {aim}, and fill in a row for each expansion."
    ]
    if method.container.is_sorted:
        sentences.append(f"Of nodes with equal {method.key}, take {_TIES[method.ties]}.")
    else:
        sentences.append(f"A node’s neighbours get their turns {_NEIGHBOUR_ORDERS[method.ties]}.")
    if method.deepens and method.remember:
        sentences.append(
            "Skip a neighbour that this round has visited by as good a way, or an earlier round by "
            "a better one."
        )
    elif method.deepens:
        sentences.append("Skip a neighbour that is on the current path.")
    elif method.container is not Container.CALL_STACK:
        rule = _DUPLICATES[method.rule_for_duplicates]
        sentences.append(f"A waiting node that is reached again {rule}.")
    if method.keeps_stale_entries:
        sentences.append("Its old entry stays: write that in brackets, and skip it when it leaves.")
    if method.reopens:
        sentences.append("A visited node goes back on the frontier if a cheaper way reaches it.")
    if method.container is Container.TWO_HEAPS:
        sentences.append("Mark the goal’s side with ←, and take the lowest g of either side.")
        sentences.append(
            "Stop when the two sides’ lowest g add up to the best path’s cost or more."
        )
    elif method.has_goal and method.container is not Container.CALL_STACK:
        sentences.append("Test for the goal when a node is taken.")
    return " ".join(sentences)


def _row_of(trace: Trace, count: int) -> list[str]:
    """Return the cells for one expansion: its node and costs, and what waits once it is done."""
    take = int(trace.takes[count])
    taken = Moment(trace, step_of(trace, take))
    status = taken.status_of_row(trace.row(take).prior)
    g, h, key = figures_of(status)
    costs = {"f": [g, h, key], "h": [g, h], "g": [g], "": [key]}[trace.letter]
    cells = [_name(trace, status), "–" if status.parent == NONE else trace.name(status.parent)]
    if is_recursive(trace):
        bound = [amount(taken.bound)] if len(taken.rounds) else []
        stack = ", ".join(trace.name(call.node) for call in reversed(taken.calls()))
        return [*cells, *costs, *bound, stack]

    following = range(take + 1, len(trace.rows))
    end = next((n for n in following if trace.row(n).event in (Event.TAKEN, Event.STALE)), None)
    after = Moment(trace, last_step(trace) if end is None else step_before(trace, end))
    entries = []
    for each in after.frontier(_MAX_LISTED):
        entry = f"{_name(trace, each)}: {amount(each.key)}" if trace.letter else _name(trace, each)
        entries.append(f"({entry})" if each.stale else entry)
    if more := len(after.waiting) - len(entries):
        entries.append(f"and {more} more")
    return [*cells, *costs, ", ".join(entries) or "Empty"]


def _name(trace: Trace, status: NodeStatus) -> str:
    return f"← {trace.name(status.node)}" if status.backward else trace.name(status.node)
