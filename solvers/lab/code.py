"""A method's pseudocode as the lab shows it, and the values that stand beside its lines."""

from math import inf

from solvers.costs import amount, amounts_apart
from solvers.lab.estimates import key_of
from solvers.lab.explanations import g_of, key_words
from solvers.lab.moment import Moment, is_recursive
from solvers.search.loop import Event
from solvers.search.method import Container, Duplicates, Method
from solvers.search.pseudocode import Line, Role
from solvers.search.trace import roles_by_event

_COMPARISONS = {Duplicates.KEEP_CHEAPEST: "<", Duplicates.KEEP_NEWEST_CHEAPEST: "≤"}
_PHRASES = {  # what fills in "next" and "add"
    Container.STACK: ("the top of the stack", "put v on top"),
    Container.QUEUE: ("the front of the queue", "put v at the back"),
}


def pseudocode(method: Method | None) -> list[Line]:
    """List the lines of a method's pseudocode, in the words that its settings call for."""
    removed, add = "a node", "add v, or move it up"
    if method:
        removed, add = _PHRASES.get(method.container, (f"the lowest {method.key}", add))
        if method.keeps_stale_entries:
            add = "add a new entry for v"
    method = method or Method()
    fail = "if that returns: no path" if method.has_goal else "stop"
    words = {"next": removed, "add": add, "test": _test_of_a_way(method), "fail": fail}
    return [line._replace(text=line.text.format_map(words)) for line in method.listing]


def _test_of_a_way(method: Method) -> str:
    """Return the condition for taking a new way to the node v, or in rounds for skipping it."""
    if method.deepens:
        return "v has another way as good" if method.remember else "v is on the path"
    rule = method.rule_for_duplicates
    if rule not in _COMPARISONS:
        test = "v is new" if rule is Duplicates.KEEP_FIRST else "v is not visited"
        return f"{test}, or reopens" if method.reopens else test
    if not method.reopens:
        return f"v unvisited, new {_COMPARISONS[rule]} g[v]"
    return "new < g[v]" if rule is Duplicates.KEEP_CHEAPEST else "new < g[v], or = and v waits"


def standing_values(moment: Moment) -> dict[Role, str]:
    """Return the values that hold between two expansions: the bound, or the test to go on."""
    if len(moment.rounds):
        return {Role.ROUND: amount(moment.bound)}
    if len(moment.trace.backward):
        tops = moment.lowest_g(backward=False) + moment.lowest_g(backward=True)
        total, best = amounts_apart(tops, moment.meeting.g if moment.meeting else inf)
        return {Role.LOOP: f"{total} < {best}?"}
    return {} if is_recursive(moment.trace) else {Role.LOOP: f"{len(moment.waiting):,} waiting"}


def live_values(moment: Moment) -> dict[Role, str]:
    """Return the text to show beside each line of pseudocode that has run for this node or edge."""
    trace, row, role = moment.trace, moment.row, moment.role
    between_nodes = role in (Role.START, Role.LOOP, Role.FINISH)
    values = standing_values(moment) if between_nodes or is_recursive(trace) else {}
    taken = row.node if row.event in (Event.STALE, Event.RETURNED) else moment.current
    if not between_nodes and taken is not None:
        values[Role.TAKE] = f"u = {trace.name(taken)}"
    if role is Role.STALE:
        values[role] = _yes_or_no(row.event is Event.STALE)
    elif role is Role.GOAL:
        is_goal = trace.problem is not None and trace.ids[row.node] == trace.problem.goal_id
        values[role] = _yes_or_no(is_goal or (moment.ended and trace.found))
    elif role in (Role.MEET, Role.FINISH):
        values[role] = f"best = {amount(row.g)}"
    elif moment.on_edge:
        roles = roles_by_event(trace.method)[row.event]
        of_edge = _values_of_edge(moment)
        values |= {each: of_edge[each] for each in roles[: roles.index(role) + 1]}
        if role is Role.UPDATE and trace.method and trace.method.container.is_sorted:
            values[Role.ADD] = key_words(trace, key_of(trace, row))
    return values


def _values_of_edge(moment: Moment) -> dict[Role, str]:
    """Return the text to show beside each line of pseudocode that deals with one edge."""
    trace, row = moment.trace, moment.row
    source_g = g_of(trace, row.source)
    values = {
        Role.NEIGHBOUR: f"v = {trace.name(row.node)}",
        Role.COST: f"{amount(source_g)} + {amount(row.g - source_g)}",
        Role.TEST: _value_of_test(moment),
        Role.UPDATE: f"g = {amount(row.g)}" if trace.letter else key_words(trace, row.key),
    }
    if len(moment.rounds):
        key = inf if row.event is Event.DEAD_END else row.key
        comparison = " > ".join(amounts_apart(key, moment.bound))
        values[Role.BOUND] = f"{comparison}? {_yes_or_no(row.event is not Event.NEW)}"
    return values


def _value_of_test(moment: Moment) -> str:
    """Return the answer to the test of a new way, with the comparison if one decided it."""
    trace, row = moment.trace, moment.row
    method = trace.method or Method()
    if method.deepens:
        return _yes_or_no(row.event is Event.CLOSED)
    if row.event is Event.DEAD_END:
        return "h = ∞, so no"
    answer = _yes_or_no(row.event < Event.TAKEN)
    if row.event in (Event.CLOSED, Event.REOPENED):
        sign = "<" if method.reopens else None
    else:
        sign = _COMPARISONS.get(method.rule_for_duplicates)
    if not sign:
        return answer
    new, old = amounts_apart(row.g, g_of(trace, row.prior))
    return f"{new} {sign} {old}? {answer}"


def _yes_or_no(answer: bool) -> str:
    return "yes" if answer else "no"
