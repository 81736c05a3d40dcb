"""The lab's sentences about each step of a search, and its pseudocode.

Every figure in them comes from the search's own trace.
"""

from math import inf
from typing import NamedTuple

from solvers.lab.moment import Moment, NodeStatus, step_of
from solvers.search.loop import Event
from solvers.search.method import Algorithm, Duplicates, Method, Ties
from solvers.search.trace import NONE, Row, Trace
from solvers.wording import counted, listed

# The numbers of the lines of `pseudocode`. The last two run as one step.
START_LINE = 1
LOOP_LINE = 2
REMOVE_LINE = 3
GOAL_LINE = 4
NEIGHBOUR_LINE = 5
COST_LINE = 6
TEST_LINE = 7
UPDATE_LINE = 8
ADD_LINE = 9

TIE_TITLES = {
    Ties.NAME: "By name",
    Ties.OLDEST: "Oldest first",
    Ties.NEWEST: "Newest first",
    Ties.LOWEST_H: "Lowest h first",
}
_TIE_REASONS = {
    Ties.NAME: "comes first by name",
    Ties.OLDEST: "has waited longer",
    Ties.NEWEST: "is newer",
    Ties.LOWEST_H: "has the lower h",
}
_COMPARISONS = {Duplicates.KEEP_CHEAPEST: "<", Duplicates.KEEP_NEWEST_CHEAPEST: "≤"}
_PAST_TENSES = {" is ": " was ", " ties ": " tied ", " has ": " had ", " comes ": " came "}
_MAX_NAMED = 3  # new nodes in one sentence; any more are only counted
_LEAST_SHOWN = 0.01  # the smallest number that two decimals can show


class Explanation(NamedTuple):
    """The text above the lab's board."""

    headline: str
    detail: str = ""
    node: int | None = None  # the node that it is about


def amount(value: float) -> str:
    """Format a cost briefly: to two decimals, or to three digits if it is tiny or huge.

    A cost below 1e-9 is taken for a rounding error, and shown as 0.

    >>> amount(12.0), amount(2 ** 0.5), amount(-0.0001), amount(float("inf"))
    ('12', '1.41', '-0.0001', '∞')
    """
    if value == inf:
        return "∞"
    if _LEAST_SHOWN <= abs(value) < 1e12 or abs(value) < 1e-9:
        rounded = round(value, 2) + 0  # adding 0 turns -0.0 into 0.0
        return f"{rounded:.2f}".rstrip("0").rstrip(".")
    return f"{value:.3g}"


# The pseudocode


def pseudocode(method: Method | None) -> list[tuple[int, str]]:
    """List the lines of a method's pseudocode, each as its indentation and its text."""
    if not method:
        removed, add = "a node", "add v, or move it up"
    elif method.container == "stack":
        removed, add = "the top of the stack", "put v on top"
    elif method.container == "queue":
        removed, add = "the front of the queue", "put v at the back"
    else:
        removed, add = f"the lowest {method.key}", "add v, or move it up"
    return [
        (0, "add the start, with g = 0"),
        (0, "while the frontier is not empty:"),
        (1, f"u = remove {removed}"),
        (1, "if u is the goal: return its path"),
        (1, "for each neighbour v:"),
        (2, "new = g[u] + cost(u, v)"),
        (2, f"if {_test_of_a_way(method)}:"),
        (3, "g[v] = new, parent[v] = u"),
        (3, add),
    ]


def _test_of_a_way(method: Method | None) -> str:
    """Return the pseudocode's condition for taking a new way to the node v."""
    rule = method.rule_for_duplicates if method else Duplicates.KEEP_CHEAPEST
    if rule is Duplicates.KEEP_FIRST:
        return "v is new"
    if rule is Duplicates.KEEP_NEWEST:
        return "v is not visited"
    if method and not method.reopens:
        return f"v unvisited, new {_COMPARISONS[rule]} g[v]"
    return "new < g[v]" if rule is Duplicates.KEEP_CHEAPEST else "new < g[v], or = and v waits"


def live_values(moment: Moment) -> dict[int, str]:
    """Return the text to show beside each line of pseudocode that has run for this node or edge."""
    trace = moment.trace
    values = {}
    if moment.line <= LOOP_LINE:
        values[LOOP_LINE] = f"{len(moment.waiting):,} waiting"
    elif moment.current is not None:
        values[REMOVE_LINE] = f"u = {trace.name(moment.current)}"
    if moment.line == GOAL_LINE:
        values[GOAL_LINE] = "yes" if moment.ended and trace.found else "no"
    if moment.line >= NEIGHBOUR_LINE:
        of_edge = _values_of_edge(trace, moment.row)
        values |= {line: text for line, text in of_edge.items() if line <= moment.line}
    if moment.line == UPDATE_LINE and trace.method and trace.method.key:
        values[ADD_LINE] = f"{trace.method.key} = {amount(moment.row.key)}"
    return values


def _values_of_edge(trace: Trace, row: Row) -> dict[int, str]:
    """Return the text to show beside each line of pseudocode that deals with one edge."""
    source_g = _g_of(trace, row.source)
    rule = trace.method.rule_for_duplicates if trace.method else Duplicates.KEEP_CHEAPEST
    test = "yes" if row.event < Event.TAKEN else "no"
    if rule in _COMPARISONS and row.event is not Event.CLOSED:
        test = f"{amount(row.g)} {_COMPARISONS[rule]} {amount(_g_of(trace, row.prior))}? {test}"
    return {
        NEIGHBOUR_LINE: f"v = {trace.name(row.node)}",
        COST_LINE: f"{amount(source_g)} + {amount(row.g - source_g)}",
        TEST_LINE: test,
        UPDATE_LINE: f"g = {amount(row.g)}",
    }


# The sentences


def explain(moment: Moment, by_line: bool) -> Explanation:
    """Explain a moment of a search.

    With `by_line`, say what its line of pseudocode did. Otherwise say why the next node is next,
    and what the last expansion changed.
    """
    trace, row = moment.trace, moment.row
    if moment.ended:
        return _explain_ending(moment)
    if not by_line or moment.line <= LOOP_LINE:
        if moment.upcoming is None or (by_line and moment.line == START_LINE):
            return Explanation(describe_row(trace, moment.row_index), "", row.node)
        return Explanation(why_next(moment), _describe_last_expansion(moment), moment.upcoming)
    name = trace.name(row.node)
    if moment.line == REMOVE_LINE:
        reason = _why_it_was_next(Moment(trace, moment.step - 1))
        return Explanation(f"{name} leaves the frontier, and is visited.", reason, row.node)
    if moment.line == GOAL_LINE:
        if trace.problem:
            headline = f"{name} is not the goal, so its neighbours are looked at."
        else:
            headline = f"{name} has its neighbours looked at."
        return Explanation(headline, "", row.node)
    return _explain_edge(moment)


def explain_layer(moment: Moment, previous: Moment) -> Explanation:
    """Say which layer comes next, and how large the layer was that began at `previous`."""
    trace = moment.trace
    node = moment.upcoming
    if node is None:
        return explain(moment, by_line=False)

    def layer(at: Moment) -> str:
        next_row = trace.row(trace.takes[at.expansions])
        return f"{trace.letter or 'depth'} = {amount(next_row.key)}"

    headline = f"The next layer is at {layer(moment)}, and begins with {trace.name(node)}."
    detail = f"The frontier holds {len(moment.waiting):,}."
    if size := moment.expansions - previous.expansions:
        detail = f"The layer at {layer(previous)} had {counted(size, 'node')}. {detail}"
    return Explanation(headline, detail, node)


def _explain_edge(moment: Moment) -> Explanation:
    """Explain a line of pseudocode that deals with the edge from a node u to a node v."""
    trace, row = moment.trace, moment.row
    u, v = _parent_name(trace, row), trace.name(row.node)
    source_g = _g_of(trace, row.source)
    cost = amount(row.g - source_g)
    new, old = amount(row.g), amount(_g_of(trace, row.prior))
    so_far = f"{v} has not been reached yet." if row.prior == NONE else f"{v} has g = {old} so far."
    if moment.line == NEIGHBOUR_LINE:
        headline = f"Look along the edge from {u} to {v}, which costs {cost}."
        return Explanation(headline, so_far, row.node)
    if moment.line == COST_LINE:
        headline = f"Through {u}, {v} would cost {amount(source_g)} + {cost} = {new}."
        return Explanation(headline, so_far, row.node)
    if moment.line == TEST_LINE and row.event < Event.TAKEN:
        if row.event is Event.NEW:
            headline = f"{v} is new, so this way is taken."
        elif row.event is Event.RENEWED:
            headline = f"{v} is still waiting, and the newest way replaces the old."
        else:
            headline = f"{new} is less than {v}’s {old}, so this way is better."
        return Explanation(headline, "", row.node)
    return Explanation(describe_row(trace, moment.row_index), _describe_place(moment), row.node)


def _explain_ending(moment: Moment) -> Explanation:
    """Explain the last step of a search: it took the goal, ran out of nodes, or was cut off."""
    trace = moment.trace
    if trace.cost is not None:
        last_take = int(trace.takes[-1])
        goal = trace.row(last_take).node
        headline = f"{trace.name(goal)} is the goal, by a path that costs {amount(trace.cost)}."
        reason = _why_it_was_next(Moment(trace, step_of(trace, last_take) - 1))
        return Explanation(headline, reason, goal)
    work = counted(len(trace), "expansion")
    if moment.row.event is Event.EMPTY:
        headline = "The frontier is empty, so no path reaches the goal."
        return Explanation(headline, f"That took {work}.")
    ends = "The trace ends here" if trace.finished else "The lab’s trace is full"
    return Explanation(f"{ends}, after {work}.", "No goal has been taken." if trace.problem else "")


def describe_row(trace: Trace, index: int) -> str:
    """Return a sentence that says what one event of a search did."""
    row = trace.row(index)
    u, v = _parent_name(trace, row), trace.name(row.node)
    new, old = amount(row.g), amount(_g_of(trace, row.prior))
    if row.g < _g_of(trace, row.prior) and new != old:
        kept = f"{v} keeps its first way at {old}, though {u} offers {new}."
        closed = f"{v} is visited already, so the cheaper way through {u}, at {new}, is lost."
    else:
        kept = f"{v} keeps its g of {old}: {new} through {u} is no better."
        closed = f"{v} is visited already, so nothing changes."
    return {
        Event.START: f"{v} is the start, so it joins the frontier with g = {new}.",
        Event.NEW: f"{v} joins the frontier from {u}, with g = {new}.",
        Event.BETTER: f"The way through {u} cuts {v}’s g from {old} to {new}.",
        Event.RENEWED: f"{v} is reached again from {u}, and takes that way, with g = {new}.",
        Event.REOPENED: f"{v} was visited at g = {old}, but {u} offers {new}, so it is reopened.",
        Event.TAKEN: f"{v} leaves the frontier, and is visited, with g = {new}.",
        Event.KEPT: kept,
        Event.CLOSED: closed,
        Event.DEAD_END: f"{v} is left out: the heuristic proves that no goal lies beyond it.",
        Event.EMPTY: "The frontier is empty.",
    }[row.event]


def why_next(moment: Moment) -> str:
    """Return a sentence that says why the upcoming node is next. There must be such a node."""
    trace = moment.trace
    node = moment.upcoming
    assert node is not None
    name = trace.name(node)
    taken = moment.status_of(node)
    rival = next((each for each in moment.frontier(2) if each.node != node), None)
    if not taken or taken.visited:
        return f"{name} is taken next, though it is not on the frontier."
    if not rival:
        return f"{name} is next, because it is alone on the frontier."
    if trace.method and not trace.method.key:
        if moment.frontier(1)[0].node != node:
            return f"{name} is taken out of turn."
        if trace.method.algorithm is Algorithm.DFS:
            return f"{name} is next, because it is on top of the stack."
        return f"{name} is next, because it has waited longest in the queue."
    key = f"{trace.letter} = {amount(taken.key)}"
    rival_name = trace.name(rival.node)
    if rival.key < taken.key:
        return f"{name} is next, at {key}. The lowest is {rival_name}’s {amount(rival.key)}."
    if rival.key > taken.key and amount(rival.key) == amount(taken.key):
        return f"{name} is next, narrowly: {taken.key:.6g} against {rival_name}’s {rival.key:.6g}."
    if rival.key > taken.key:
        return f"{name} is next, because its {key} is the lowest on the frontier."
    tie = f"{name} is next: it ties with {rival_name} at {key}"
    reason = tie_reason(trace, taken, rival)
    return f"{tie}, and {reason}." if reason else f"{tie}."


def _why_it_was_next(moment: Moment) -> str:
    """Return the sentence of `why_next` in the past tense."""
    assert moment.upcoming is not None
    name = moment.trace.name(moment.upcoming)
    words = why_next(moment).removeprefix(name)
    for present, past in _PAST_TENSES.items():
        words = words.replace(present, past)
    return name + words


def tie_reason(trace: Trace, first: NodeStatus, second: NodeStatus) -> str:
    """Say why the first of two nodes with equal keys goes first, as in "is newer".

    Returns "" unless the lab's own heap settled the tie.
    """
    if not trace.method or not trace.heap[0].size:
        return ""
    ties = trace.method.ties
    rule_settled_it = ties is Ties.NEWEST or trace.tie[first.node] != trace.tie[second.node]
    return _TIE_REASONS[ties if rule_settled_it else Ties.OLDEST]


def _describe_last_expansion(moment: Moment) -> str:
    """Say what the expansion that has just ended did: one notable edge, and then the new nodes."""
    trace = moment.trace
    if moment.current is None:
        only_start = moment.rows_done == 1
        return "The search begins with only its start on the frontier." if only_start else ""
    current = trace.name(moment.current)
    rows = {index: trace.row(index) for index in moment.expansion_rows}
    sentences = []
    if notable := [index for index, row in rows.items() if _is_notable(trace, row)]:
        to_upcoming = (index for index in notable if rows[index].node == moment.upcoming)
        sentences.append(describe_row(trace, next(to_upcoming, notable[0])))
    if new := [trace.name(row.node) for row in rows.values() if row.event is Event.NEW]:
        named = listed(new) if len(new) <= _MAX_NAMED else counted(len(new), "node")
        sentences.append(f"{current} adds {named} to the frontier.")
    if sentences:
        return " ".join(sentences)
    return f"{current} offers no new or cheaper way." if rows else f"{current} leads nowhere."


def _is_notable(trace: Trace, row: Row) -> bool:
    """Return whether an edge changed a known node's way, or was refused though it was cheaper."""
    if row.event in (Event.KEPT, Event.CLOSED):
        return row.g < _g_of(trace, row.prior) - _LEAST_SHOWN
    return row.event in (Event.BETTER, Event.RENEWED, Event.REOPENED)


def _describe_place(moment: Moment) -> str:
    """Say where in the stack, queue or heap this step's entry has gone, or "" if it made none."""
    row = moment.row
    method = moment.trace.method
    if row.event >= Event.TAKEN or not method:
        return ""
    if method.container == "stack":
        return "It goes on top of the stack."
    if method.container == "queue":
        return "It goes to the back of the queue."
    sentences = []
    if method.key == "f":
        h = row.key - row.g
        sentences.append(f"Its f is {amount(row.g)} + {amount(h)} = {amount(row.key)}.")
    elif method.key == "h":
        sentences.append(f"Its h is {amount(row.key)}.")
    if row.slot != NONE:
        sentences.append(f"It {describe_sift(row)}.")
    return " ".join(sentences)


def describe_sift(row: Row) -> str:
    """Say where an entry came to rest in the heap, as in "rests in slot 3 of the heap"."""
    if not row.swaps:
        return f"rests in slot {row.slot} of the heap" if row.slot else "is at the top of the heap"
    place = f"slot {row.slot}" if row.slot else "the top"
    return f"moves to {place} of the heap in {counted(row.swaps, 'swap')}"


def _g_of(trace: Trace, entry: int) -> float:
    """Return an entry's cost so far, or infinity if the entry is `NONE`."""
    return inf if entry == NONE else trace.row(entry).g


def _parent_name(trace: Trace, row: Row) -> str:
    return "nowhere" if row.source == NONE else trace.name(trace.row(row.source).node)
