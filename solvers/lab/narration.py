"""What the lab says above its board at each step of a search."""

from math import isnan

from solvers.costs import amount, amounts_apart
from solvers.lab.estimates import h_of, key_of, ran_out_of_h
from solvers.lab.explanations import (
    Explanation,
    describe_row,
    describe_sift,
    frontier_name,
    g_of,
    key_words,
    source_name,
    why_next,
)
from solvers.lab.moment import Moment, is_recursive, step_of
from solvers.search.loop import Event
from solvers.search.method import Container, Duplicates
from solvers.search.problem import SLACK
from solvers.search.pseudocode import Role
from solvers.search.trace import NONE, Row, Trace
from solvers.wording import counted, listed

_MAX_NAMED = 3  # nodes in one sentence; any more are only counted


def explain(moment: Moment, by_line: bool) -> Explanation:
    """Explain a moment of a search.

    With `by_line`, say what its line of pseudocode did. Otherwise say what comes next and why,
    and what the last expansion changed.
    """
    if moment.ended:
        return _explain_ending(moment)
    if not by_line or moment.role is Role.LOOP:
        return _explain_what_comes(moment)
    trace, row = moment.trace, moment.row
    name = trace.name(row.node)
    match moment.role:
        case Role.TAKE if row.event is Event.STALE:
            headline = f"An entry of {name} leaves the heap, at {key_words(trace, row.key)}."
            return Explanation(headline, "", row.node)
        case Role.TAKE:
            reason = why_next(Moment(trace, moment.step - 1), past=True) if moment.step else ""
            return Explanation(describe_row(trace, moment.row_index), reason, row.node)
        case Role.STALE if row.event is Event.TAKEN:
            return Explanation(f"That is {name}’s newest entry, so it is not stale.", "", row.node)
        case Role.GOAL:
            return Explanation(_describe_goal_test(trace, row), "", row.node)
        case Role.NEIGHBOUR | Role.COST:
            return _explain_new_way(moment)
        case Role.TEST | Role.BOUND if moment.rows_done == moment.row_index:
            return Explanation(_describe_passed_test(moment), "", row.node)
        case _:
            headline = describe_row(trace, moment.row_index)
            return Explanation(headline, _describe_place(moment), row.node)


def explain_layer(moment: Moment, previous: Moment) -> Explanation:
    """Say which layer comes next, and how large the layer was that began at `previous`."""
    trace = moment.trace
    node = moment.upcoming
    if node is None:
        return explain(moment, by_line=False)

    def layer(at: Moment) -> str:
        return key_words(trace, key_of(trace, trace.row(trace.takes[at.expansions])))

    headline = f"The next layer is at {layer(moment)}, and begins with {trace.name(node)}."
    sentences = [] if is_recursive(trace) else [f"The frontier holds {len(moment.waiting):,}."]
    if size := moment.expansions - previous.expansions:
        sentences.insert(0, f"The layer at {layer(previous)} had {counted(size, 'node')}.")
    return Explanation(headline, " ".join(sentences), node)


def _explain_what_comes(moment: Moment) -> Explanation:
    """Explain the event that is about to happen, at a step between two expansions."""
    trace, coming = moment.trace, moment.coming
    if not coming:  # only the last node's test for the goal is left
        return Explanation(describe_row(trace, moment.row_index), "", moment.row.node)
    name = trace.name(coming.node)
    match coming.event:
        case Event.TAKEN:
            return Explanation(why_next(moment), _describe_last_expansion(moment), coming.node)
        case Event.STALE:
            new, old = amounts_apart(g_of(trace, coming.prior), coming.g)
            headline = f"The top of the heap is a stale entry of {name}, so it will be skipped."
            return Explanation(
                headline, f"It has g = {old}, and a newer one has {new}.", coming.node
            )
        case Event.RETURNED:
            return Explanation(describe_row(trace, moment.rows_done), "", coming.node)
        case Event.ROUND:
            lowest = min(map(trace.row, moment.cut_offs.values()), key=lambda row: row.key)
            bound, following = amounts_apart(moment.bound, coming.g)
            headline = (
                f"Round {len(moment.rounds):,} has found no goal within its bound of {bound}."
            )
            cut_off = f"{trace.name(lowest.node)}, at {key_words(trace, following)}"
            detail = f"It cut off nothing lower than {cut_off}, so that is the next bound."
            return Explanation(headline, detail, lowest.node)
        case Event.PROVED:
            return Explanation(_describe_stop(moment), "", coming.node)
        case _:
            return Explanation(describe_row(trace, moment.row_index), "", moment.row.node)


def _describe_goal_test(trace: Trace, row: Row) -> str:
    """Say what came of the test for the goal, in a search that goes on after it."""
    name = trace.name(row.node)
    if not trace.problem:
        return f"{name} has its neighbours looked at."
    if trace.ids[row.node] == trace.problem.goal_id:
        return f"{name} is the goal, but the search goes on."
    return f"{name} is not the goal, so its neighbours are looked at."


def _explain_new_way(moment: Moment) -> Explanation:
    """Explain the line that picks the edge from a node u to a node v, or that adds up its cost."""
    trace, row = moment.trace, moment.row
    u, v = source_name(trace, row), trace.name(row.node)
    source_g = g_of(trace, row.source)
    cost = amount(row.g - source_g)
    if moment.role is Role.COST:
        headline = f"Through {u}, {v} would cost {amount(source_g)} + {cost} = {amount(row.g)}."
    elif trace.is_backward(row.node):
        headline = f"Look back along the edge from {v} to {u}, which costs {cost}."
    else:
        headline = f"Look along the edge from {u} to {v}, which costs {cost}."
    if is_recursive(trace):
        so_far = ""
    elif row.prior != NONE:
        so_far = f"{v} has g = {amount(g_of(trace, row.prior))} so far."
    else:
        so_far = f"{v} has not been reached{' from this side' if len(trace.backward) else ''} yet."
    return Explanation(headline, so_far, row.node)


def _describe_passed_test(moment: Moment) -> str:
    """Say why a new way gets past the line that tests it."""
    trace, row = moment.trace, moment.row
    method = trace.method
    v = trace.name(row.node)
    if moment.role is Role.BOUND:
        return f"{v}’s {key_words(trace, row.key)} is within the bound of {amount(moment.bound)}."
    if method and method.deepens:
        if method.remember:
            return f"No round has visited {v} by a better way, so it is not skipped."
        return f"{v} is not on the current path, so it is not skipped."
    if is_recursive(trace):
        return f"{v} is not visited, so this way is taken."
    if row.event is Event.NEW:
        return f"{v} is new, so this way is taken."
    new, old = amounts_apart(row.g, g_of(trace, row.prior))
    rule = method.rule_for_duplicates if method else None
    compares = rule is not Duplicates.KEEP_NEWEST or row.event is Event.REOPENED
    if compares and row.g < g_of(trace, row.prior) - SLACK:
        return f"{new} is less than {v}’s {old}, so this way is better."
    if rule is Duplicates.KEEP_NEWEST_CHEAPEST:
        return f"{new} is no more than {v}’s {old}, so the newer way replaces the old."
    return f"The newest way to {v} replaces the old."


def _explain_ending(moment: Moment) -> Explanation:
    """Explain the last step of a search: it has its path, ran out of nodes, or was cut short."""
    trace = moment.trace
    method = trace.method
    if meeting := moment.meeting if trace.found else None:
        return Explanation(_describe_stop(moment), "", meeting.node)
    if trace.cost is not None:
        last_take = int(trace.takes[-1])
        goal = trace.row(last_take).node
        length = "" if trace.letter else f" of {counted(len(trace.path_nodes) - 1, 'edge')}"
        path = f"a path{length} that costs {amount(trace.cost)}"
        before = step_of(trace, last_take) - 1
        reason = why_next(Moment(trace, before), past=True)
        return Explanation(f"{trace.name(goal)} is the goal, by {path}.", reason, goal)

    work = counted(len(trace), "expansion")
    if ran_out_of_h(trace) and moment.current is not None:
        detail = f"The trace gives no h for the next neighbour of {trace.name(moment.current)}."
        return Explanation(f"This search cannot go on, after {work}.", detail, moment.current)
    if moment.row.event is not Event.EMPTY:
        ends = "The trace ends here" if trace.finished else "The lab’s trace is full"
        has_goal = trace.problem and (not method or method.has_goal)
        return Explanation(f"{ends}, after {work}.", "No path has been found." if has_goal else "")
    cause = describe_row(trace, moment.row_index).removesuffix(".")
    if method and not method.has_goal:
        detail = f"That took {work}."
        if method.key == "g" and not (trace.problem and trace.problem.has_negative_edge):
            detail = f"Each node’s g is its least cost from {trace.name(0)}."
        return Explanation(f"{cause}, so every node that can be reached is visited.", detail)
    return Explanation(f"{cause}, so no path reaches the goal.", f"That took {work}.")


def _describe_stop(moment: Moment) -> str:
    """Say why a search from both ends may stop, once its sides have met."""
    assert moment.meeting
    best = amount(moment.meeting.g)
    path = f"the path through {moment.trace.name(moment.meeting.node)}, at {best}, is the best"
    forward, backward = moment.lowest_g(backward=False), moment.lowest_g(backward=True)
    total = f"{amount(forward)} + {amount(backward)} = {amount(forward + backward)}"
    return f"Any path not yet seen costs at least {total}, so {path}."


def _describe_last_expansion(moment: Moment) -> str:
    """Say what the expansion that has just ended did: one notable edge, and then the new nodes."""
    trace = moment.trace
    if is_recursive(trace):
        return _describe_unwinding(moment)
    rows = {index: trace.row(index) for index in moment.expansion_rows}
    if moment.current is None:
        if len(trace.backward):
            return "One side begins at the start, and the other at the goal."
        only_start = moment.rows_done == 1
        return "The search begins with only its start on the frontier." if only_start else ""
    current = trace.name(moment.current)
    sentences = []
    if notable := [index for index, row in rows.items() if _is_notable(trace, row)]:
        meetings = (index for index in reversed(notable) if rows[index].event is Event.MET)
        to_upcoming = (index for index in notable if rows[index].node == moment.upcoming)
        sentences.append(describe_row(trace, next(meetings, next(to_upcoming, notable[0]))))
    if new := _named(moment, Event.NEW):
        sentences.append(f"{current} adds {new} to the {frontier_name(trace, moment.current)}.")
    if sentences:
        return " ".join(sentences)
    if any(row.event is not Event.STALE for row in rows.values()):
        return f"No edge from {current} changes the frontier."
    return f"{current} leads nowhere." if trace.method else f"{current} adds nothing."


def _describe_unwinding(moment: Moment) -> str:
    """Say which nodes a recursion has cut off since its last visit, and which calls have ended."""
    sentences = []
    if cut_off := _named(moment, Event.CUT_OFF):
        sentences.append(f"The bound has cut off {cut_off}.")
    if returned := _named(moment, Event.RETURNED):
        sentences.append(f"The search has backed out of {returned}.")
    return " ".join(sentences)


def _named(moment: Moment, event: Event) -> str:
    """Name the nodes of one event since the last was taken, or count them. It may be empty."""
    trace, since = moment.trace, moment.expansion_rows
    rows = trace.rows[since.start : since.stop]
    nodes = dict.fromkeys(rows["node"][rows["event"] == event].tolist())
    if len(nodes) > _MAX_NAMED:
        return counted(len(nodes), "node")
    return listed([trace.name(node) for node in nodes])


def _is_notable(trace: Trace, row: Row) -> bool:
    """Return whether an edge changed a known node's way, or was refused though it was cheaper."""
    if row.event in (Event.KEPT, Event.CLOSED):
        return row.g < g_of(trace, row.prior) - SLACK
    return row.event in (Event.BETTER, Event.RENEWED, Event.REOPENED, Event.MET)


def _describe_place(moment: Moment) -> str:
    """Say where in the stack, queue or heap this step's entry has gone, or "" if it made none."""
    row = moment.row
    method = moment.trace.method
    if row.event >= Event.TAKEN or not method:
        return ""
    if method.container is Container.STACK:
        return "It goes on top of the stack."
    if method.container is Container.QUEUE:
        return "It goes to the back of the queue."
    sentences = []
    h = h_of(moment.trace, row.node)
    if isnan(h):
        sentences.append("The trace gives no h for it.")
    elif method.key == "f":
        sentences.append(f"Its f is {amount(row.g)} + {amount(h)} = {amount(row.key)}.")
    elif method.key == "h":
        sentences.append(f"Its h is {amount(row.key)}.")
    if row.slot != NONE:
        sentences.append(f"It {describe_sift(row)}.")
    if method.keeps_stale_entries and row.event in (Event.BETTER, Event.RENEWED):
        sentences.append("Its old entry stays there, and is stale.")
    return " ".join(sentences)
