"""The lab's sentences about one event of a search, and about why a node is next.

Every figure in them comes from the search's own trace, and every reason is the test that its
pseudocode makes. `narration` chooses what to say at each step.
"""

from math import inf, isnan
from typing import NamedTuple

from solvers.costs import amount, amounts_apart
from solvers.lab.moment import Moment, NodeStatus, is_recursive, step_of
from solvers.search.loop import Event
from solvers.search.method import Container, Duplicates, Ties
from solvers.search.problem import SLACK
from solvers.search.trace import NONE, Row, Trace
from solvers.wording import counted

TIE_TITLES = {
    Ties.NAME: "By name",
    Ties.OLDEST: "Oldest first",
    Ties.NEWEST: "Newest first",
    Ties.LOWEST_H: "Lowest h first",
}
_TIE_REASONS = {  # each as a verb, its past tense, and the rest
    Ties.NAME: ("comes", "came", "first by name"),
    Ties.OLDEST: ("has", "had", "waited longer"),
    Ties.NEWEST: ("is", "was", "newer"),
    Ties.LOWEST_H: ("has", "had", "the lower h"),
}


class Explanation(NamedTuple):
    """The text above the lab's board."""

    headline: str
    detail: str = ""
    node: int | None = None  # the node that it is about


def figures_of(status: NodeStatus, hides_key: bool = False) -> tuple[str, str, str]:
    """Format a node's g, h and key. One that is hidden or not known is a question mark."""
    return amount(status.g), amount(status.h), "?" if hides_key else amount(status.key)


def key_words(trace: Trace, key: float | str) -> str:
    """Return a key with its name, as in "f = 12" or "depth 3"."""
    figure = key if isinstance(key, str) else amount(key)
    return f"{trace.letter} = {figure}" if trace.letter else f"depth {figure}"


def g_of(trace: Trace, entry: int) -> float:
    """Return an entry's cost so far, or infinity if the entry is `NONE`."""
    return inf if entry == NONE else trace.row(entry).g


def source_name(trace: Trace, row: Row) -> str:
    """Return the name of the node from which a row's edge leads."""
    return "nowhere" if row.source == NONE else trace.name(trace.row(row.source).node)


def frontier_name(trace: Trace, node: int) -> str:
    """Return "frontier", with the node's side before it if the search has two."""
    if not len(trace.backward):
        return "frontier"
    return "backward frontier" if trace.is_backward(node) else "forward frontier"


# One event


def describe_row(trace: Trace, index: int) -> str:
    """Return a sentence that says what one event of a search did, and why."""
    row = trace.row(index)
    if is_recursive(trace):
        return _describe_in_recursion(trace, index)
    u, v = source_name(trace, row), trace.name(row.node)
    new, old = amounts_apart(row.g, g_of(trace, row.prior))
    frontier = frontier_name(trace, row.node)
    # DFS and BFS count edges, and never look at g.
    arrival = f"with g = {new}" if trace.letter else f"at {key_words(trace, row.key)}"
    match row.event:
        case Event.START:
            end = "goal" if trace.is_backward(row.node) else "start"
            return f"{v} is the {end}, so it joins the {frontier} {arrival}."
        case Event.NEW:
            return f"{v} joins the {frontier} from {u}, {arrival}."
        case Event.BETTER:
            return f"The way through {u} cuts {v}’s g from {old} to {new}."
        case Event.RENEWED:
            return f"{v} is reached again from {u}, and takes that way, {arrival}."
        case Event.REOPENED:
            return f"{v} was visited at g = {old}, but {u} offers {new}, so it is reopened."
        case Event.TAKEN:
            return f"{v} leaves the {frontier}, and is visited, {arrival}."
        case Event.KEPT | Event.CLOSED:
            return _describe_refusal(trace, row)
        case Event.DEAD_END:
            return _describe_dead_end(v)
        case Event.STALE:
            return (
                f"{v}’s entry with g = {new} is stale, since a newer one has {old}. It is skipped."
            )
        case Event.MET:
            halves = amount(g_of(trace, row.prior)), amount(g_of(trace, row.source))
            there, onward = halves[::-1] if trace.is_backward(row.node) else halves
            total = f"{there} + {onward} = {amount(row.g)}"
            return f"The two sides meet at {v}, in the best path so far: {total}."
        case Event.PROVED:
            return f"No path can cost less than {amount(row.g)}."
        case _:
            return (
                "One side’s frontier is empty." if len(trace.backward) else "The frontier is empty."
            )


def _describe_refusal(trace: Trace, row: Row) -> str:
    """Say why an edge to a node that is waiting or visited has changed nothing."""
    method = trace.method
    u, v = source_name(trace, row), trace.name(row.node)
    new, old = amounts_apart(row.g, g_of(trace, row.prior))
    is_cheaper = row.g < g_of(trace, row.prior) - SLACK
    if row.event is Event.CLOSED:
        if is_cheaper:
            return f"{v} is visited already, so the cheaper way through {u}, at {new}, is lost."
        if method and not method.reopens:
            return f"{v} is visited already, so nothing changes."
    elif is_cheaper:
        return f"{v} keeps its first way at {old}, though {u} offers {new}."
    elif method and method.rule_for_duplicates is Duplicates.KEEP_FIRST:
        return f"{v} is on the frontier already, so it keeps its first way."
    return f"{v} keeps its g of {old}: {new} through {u} is not below that."


def _describe_dead_end(name: str) -> str:
    return f"{name} is left out: its h is infinite, which says that no goal lies beyond it."


def _describe_in_recursion(trace: Trace, index: int) -> str:
    """Say what one event of a search with a call stack did, and why."""
    row = trace.row(index)
    u, v = source_name(trace, row), trace.name(row.node)
    deepens = bool(trace.method and trace.method.deepens)
    match row.event:
        case Event.ROUND:
            number = len(Moment(trace, step_of(trace, index)).rounds)
            return f"Round {number:,} begins, with a bound of {key_words(trace, row.g)}."
        case Event.START:
            return f"The first call is for the start, {v}."
        case Event.TAKEN:
            return f"{v} is visited, at {key_words(trace, row.key)}."
        case Event.CUT_OFF:
            key, bound = amounts_apart(row.key, Moment(trace, step_of(trace, index)).bound)
            beyond = f"{key_words(trace, key)} is beyond the bound of {bound}"
            return f"{v} is cut off: through {u}, its {beyond}."
        case Event.DEAD_END:
            return _describe_dead_end(v)
        case Event.CLOSED | Event.KEPT:
            return _describe_skip(trace, index)
        case Event.RETURNED:
            return f"The call for {v} returns, since it has no neighbour left to try."
        case Event.EMPTY:
            return "The round has cut nothing off." if deepens else "The first call has returned."
        case _:
            return f"{u} makes a call for {v}, at {key_words(trace, row.key)}."


def _describe_skip(trace: Trace, index: int) -> str:
    """Say why a recursion makes no call for a neighbour."""
    method, row = trace.method, trace.row(index)
    u, v = source_name(trace, row), trace.name(row.node)
    if not method or not method.deepens:
        return f"{v} is visited already, so it is skipped."
    if not method.remember:
        return f"{v} is on the current path, so it is skipped."
    known = trace.row(row.prior)
    is_old = row.prior < Moment(trace, step_of(trace, index)).round_start
    skipped = f"{v} is skipped: {'an earlier round' if is_old else 'this round has'} visited it"
    if method.informed:
        new, old = amounts_apart(row.g, known.g)
        return f"{skipped} at g = {old}, and {u} offers {new}."
    new, old = amount(trace.row(row.source).key + 1), amount(known.key)
    return f"{skipped} at depth {old}, and {u} offers {new}."


def describe_sift(row: Row) -> str:
    """Say where an entry came to rest in the heap, as in "rests in slot 3 of the heap"."""
    if not row.swaps:
        return f"rests in slot {row.slot} of the heap" if row.slot else "is at the top of the heap"
    place = f"slot {row.slot}" if row.slot else "the top"
    return f"moves to {place} of the heap in {counted(row.swaps, 'swap')}"


# Why a node is next


def why_next(moment: Moment, past: bool = False) -> str:
    """Return a sentence that says why the upcoming node is next, or with `past` why it was.

    There must be such a node.
    """
    trace = moment.trace
    node = moment.upcoming
    assert node is not None
    name = trace.name(node)
    is_ = "was" if past else "is"
    taken = moment.status_of(node)
    if not taken or taken.visited:
        return f"{name} {is_} taken next, though it {is_} not on the frontier."
    if is_recursive(trace):
        return f"{name} {is_} next, because {_why_called(moment, taken, is_)}."
    first_two = moment.frontier(2)
    rival = next((each for each in first_two if each.entry != taken.entry), None)
    if not rival:
        return f"{name} {is_} next, because it {is_} alone on the frontier."
    if trace.method and not trace.method.container.is_sorted:
        if first_two[0].node != node:
            return f"{name} {is_} taken out of turn."
        if trace.method.container is Container.STACK:
            return f"{name} {is_} next, because it {is_} on top of the stack."
        return f"{name} {is_} next, because it {'had' if past else 'has'} waited longest."

    if isnan(taken.key):
        return f"{name} {is_} next. The trace gives no h for it, so its place cannot be checked."
    own, other = amounts_apart(taken.key, rival.key)
    key = key_words(trace, own)
    rival_name = _name_of_rival(trace, taken, rival)
    if rival.key < taken.key:
        return f"{name} {is_} next, at {key}, though {rival_name} {is_} lower, at {other}."
    if not moment.knows_every_key:
        return f"{name} {is_} next, at {key}. No node whose h is known {is_} lower."
    if rival.key > taken.key:
        where = "the two frontiers" if len(trace.backward) else "the frontier"
        side = ", from the goal’s side" if trace.is_backward(node) else ""
        return f"{name} {is_} next{side}, because its {key} {is_} the lowest on {where}."
    tie = f"{name} {is_} next: it {'tied' if past else 'ties'} with {rival_name} at {key}"
    reason = tie_reason(trace, taken, rival, past)
    return f"{tie}, and {reason}." if reason else f"{tie}."


def _name_of_rival(trace: Trace, taken: NodeStatus, rival: NodeStatus) -> str:
    """Name the entry that comes second, which may be another one of the same node."""
    name = trace.name(rival.node)
    if rival.stale:
        return f"a stale entry of {name}"
    return f"the other side’s {name}" if rival.node in trace.with_twin(taken.node) else name


def _why_called(moment: Moment, callee: NodeStatus, is_: str) -> str:
    """Return the clause that says why a recursion makes its next call for this node."""
    trace = moment.trace
    if callee.parent == NONE:
        if not len(moment.rounds):
            return f"it {is_} the start"
        bound = key_words(trace, moment.bound)
        return f"it {is_} the start of round {len(moment.rounds):,}, whose bound {is_} {bound}"
    caller = trace.name(callee.parent)
    if not len(moment.rounds):
        return f"it {is_} {caller}’s first neighbour that {is_} not visited"
    within = f"{key_words(trace, callee.key)} {is_} within the bound of {amount(moment.bound)}"
    return f"{caller} {'tried' if is_ == 'was' else 'tries'} it, and its {within}"


def tie_reason(trace: Trace, first: NodeStatus, second: NodeStatus, past: bool = False) -> str:
    """Say why the first of two nodes with equal keys goes first, as in "is newer".

    Returns "" unless the lab's own heap settled the tie.
    """
    if not trace.method or not trace.heap[0].size:
        return ""
    rule_settled_it = bool(trace.tie[first.node] != trace.tie[second.node])
    return tie_words(trace.method.ties, rule_settled_it, past)


def tie_words(ties: Ties, rule_settled_it: bool, past: bool = False) -> str:
    """Say why an entry wins a tie: by the rule if that told the two apart, or else by its age."""
    verb, past_verb, rest = _TIE_REASONS[
        ties if rule_settled_it or ties is Ties.NEWEST else Ties.OLDEST
    ]
    return f"{past_verb if past else verb} {rest}"
