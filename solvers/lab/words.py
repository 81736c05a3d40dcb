"""What to say of each step. Every figure comes from the search's own record."""

from math import inf
from typing import NamedTuple

from solvers.lab.moment import Moment, Standing, step_of
from solvers.search.loop import Event
from solvers.search.method import Algorithm, Duplicates, Method, Ties
from solvers.search.trace import NONE, Row, Trace
from solvers.wording import counted, listed

TIES = {
    Ties.NAME: "By name",
    Ties.OLDEST: "Oldest first",
    Ties.NEWEST: "Newest first",
    Ties.LOWEST_H: "Lowest h first",
}
_TIE_RULES = {
    Ties.NAME: "comes first by name",
    Ties.OLDEST: "has waited longer",
    Ties.NEWEST: "is newer",
    Ties.LOWEST_H: "has the lower h",
}
_COMPARISONS = {Duplicates.KEEP_CHEAPEST: "<", Duplicates.KEEP_NEWEST_CHEAPEST: "≤"}
_MAX_NAMED = 3


class Words(NamedTuple):
    headline: str
    detail: str = ""
    node: int | None = None  # that they are about


def amount(value: float) -> str:
    """
    >>> amount(12.0), amount(2 ** 0.5), amount(-0.0001), amount(float("inf"))
    ('12', '1.41', '-0.0001', '∞')
    """
    if value == inf:
        return "∞"
    plain = 0.01 <= abs(value) < 1e12 or abs(value) < 1e-9
    return f"{round(value, 2) + 0:.2f}".rstrip("0").rstrip(".") if plain else f"{value:.3g}"


def pseudocode(method: Method | None) -> list[tuple[int, str]]:
    """Each line's depth and text."""
    key, container = (method.key, method.container) if method else ("", "")
    takes = {"stack": "the top of the stack", "queue": "the front of the queue", "": "a node"}
    adds = {"stack": "put v on top", "queue": "put v at the back"}
    return [
        (0, "add the start, with g = 0"),
        (0, "while the frontier is not empty:"),
        (1, f"u = remove {takes.get(container, f'the lowest {key}')}"),
        (1, "if u is the goal: return its path"),
        (1, "for each neighbour v:"),
        (2, "new = g[u] + cost(u, v)"),
        (2, f"if {_test_of_a_way(method)}:"),
        (3, "g[v] = new, parent[v] = u"),
        (3, adds.get(container, "add v, or move it up")),
    ]


def _test_of_a_way(method: Method | None) -> str:
    """Return the pseudocode's condition for taking a new way to the node v."""
    rule = method.rule_for_duplicates if method else Duplicates.KEEP_CHEAPEST
    if rule is Duplicates.KEEP_FIRST:
        return "v is new"
    if rule is Duplicates.KEEP_NEWEST:
        return "v is not visited"
    if rule is Duplicates.KEEP_NEWEST_CHEAPEST and method and method.reopens:
        return "new < g[v], or = and v waits"
    comparison = f"new {_COMPARISONS[rule]} g[v]"
    return comparison if not method or method.reopens else f"v unvisited, {comparison}"


def live_values(moment: Moment) -> dict[int, str]:
    """By line, for those that have run for this node and this edge."""
    record, row, line = moment.record, moment.row, moment.line
    values = {2: f"{len(moment.waiting):,} waiting"} if line <= 2 else {}
    if line > 2 and moment.current is not None:
        values[3] = f"u = {record.name(moment.current)}"
    if line == 4:
        values[4] = "yes" if moment.ended and record.found else "no"
    if line >= 5:
        before = _g(record, row.source)
        rule = record.method.rule_for_duplicates if record.method else Duplicates.KEEP_CHEAPEST
        test = ""
        if rule in _COMPARISONS:
            test = f"{amount(row.g)} {_COMPARISONS[rule]} {amount(_g(record, row.prior))}? "
        edge = {
            5: f"v = {record.name(row.node)}",
            6: f"{amount(before)} + {amount(row.g - before)}",
            7: ("" if row.event is Event.CLOSED else test)
            + ("yes" if row.event < Event.TAKEN else "no"),
            8: f"g = {amount(row.g)}",
        }
        values |= {number: text for number, text in edge.items() if number <= line}
        if line == 8 and record.method and record.method.key:
            values[9] = f"{record.method.key} = {amount(row.key)}"
    return values


def explain(moment: Moment, by_line: bool) -> Words:
    """Of one line; or of the next node, and all that the last expansion changed."""
    record, row, name = moment.record, moment.row, moment.record.name
    if moment.ended:
        return _ending(moment)
    if not by_line or moment.line <= 2:
        node = moment.upcoming
        if node is not None and not (by_line and moment.line == 1):
            return Words(why_next(moment), changes(moment), node)
        return Words(describe(record, moment.index), "", row.node)
    if moment.line == 3:
        before = Moment(record, moment.step - 1)
        return Words(
            f"{name(row.node)} leaves the frontier, and is visited.", _why_it_was(before), row.node
        )
    if moment.line == 4:
        known = "is not the goal, so its" if record.problem else "has its"
        verb = "are looked at" if record.problem else "looked at"
        return Words(f"{name(row.node)} {known} neighbours {verb}.", "", row.node)
    return _edge_words(moment)


def of_layer(moment: Moment, before: Moment) -> Words:
    """Of the layer that comes next, and of the one that began at `before`."""
    record, node, key = moment.record, moment.upcoming, moment.record.letter or "depth"
    if node is None:
        return explain(moment, by_line=False)
    now, last = (amount(record.row(record.takes[m.expansions]).key) for m in (moment, before))
    count = moment.expansions - before.expansions
    done = f"The layer at {key} = {last} had {counted(count, 'node')}. " * bool(count)
    headline = f"The next layer is at {key} = {now}, and begins with {record.name(node)}."
    return Words(headline, f"{done}The frontier holds {len(moment.waiting):,}.", node)


def _edge_words(moment: Moment) -> Words:
    record, row = moment.record, moment.row
    u, v, before = _parent(record, row), record.name(row.node), _g(record, row.source)
    edge, new = amount(row.g - before), amount(row.g)
    had = f"{v} has g = {amount(_g(record, row.prior))} so far."
    had = f"{v} has not been reached yet." if row.prior == NONE else had
    if moment.line == 5:
        return Words(f"Look along the edge from {u} to {v}, which costs {edge}.", had, row.node)
    if moment.line == 6:
        sum_ = f"{amount(before)} + {edge} = {new}"
        return Words(f"Through {u}, {v} would cost {sum_}.", had, row.node)
    if moment.line == 7 and row.event < Event.TAKEN:
        tests = {
            Event.NEW: f"{v} is new, so this way is taken.",
            Event.RENEWED: f"{v} is still waiting, and the newest way replaces the old.",
        }
        less = f"{new} is less than {v}’s {amount(_g(record, row.prior))}, so this way is better."
        return Words(tests.get(row.event, less), "", row.node)
    return Words(describe(record, moment.index), _placing(moment), row.node)


def describe(record: Trace, index: int) -> str:
    """What one row did."""
    row = record.row(index)
    u, v, new = _parent(record, row), record.name(row.node), amount(row.g)
    old = amount(_g(record, row.prior))
    cheaper = row.g < _g(record, row.prior) and new != old
    return {
        Event.START: f"{v} is the start, so it joins the frontier with g = {new}.",
        Event.NEW: f"{v} joins the frontier from {u}, with g = {new}.",
        Event.BETTER: f"The way through {u} cuts {v}’s g from {old} to {new}.",
        Event.RENEWED: f"{v} is reached again from {u}, and takes that way, with g = {new}.",
        Event.REOPENED: f"{v} was visited at g = {old}, but {u} offers {new}, so it is reopened.",
        Event.TAKEN: f"{v} leaves the frontier, and is visited, with g = {new}.",
        Event.KEPT: f"{v} keeps its first way at {old}, though {u} offers {new}."
        if cheaper
        else f"{v} keeps its g of {old}: {new} through {u} is no better.",
        Event.CLOSED: f"{v} is visited already, so the cheaper way through {u}, at {new}, is lost."
        if cheaper
        else f"{v} is visited already, so nothing changes.",
        Event.DEAD_END: f"{v} is left out: the heuristic proves that no goal lies beyond it.",
        Event.EMPTY: "The frontier is empty.",
    }[row.event]


def why_next(moment: Moment) -> str:
    """Why the node that is about to be taken is."""
    record, node, method = moment.record, moment.upcoming, moment.record.method
    assert node is not None
    name, mine = record.name(node), moment.standing(node)
    rival = next((each for each in moment.frontier(2) if each.node != node), None)
    if not mine or mine.visited:
        return f"{name} is taken next, though it is not on the frontier."
    if not rival:
        return f"{name} is next, because it is alone on the frontier."
    if method and not method.key:
        deep = method.algorithm is Algorithm.DFS
        place = "is on top of the stack" if deep else "has waited longest in the queue"
        in_turn = moment.frontier(1)[0].node == node
        return (
            f"{name} is next, because it {place}." if in_turn else f"{name} is taken out of turn."
        )
    key, other = f"{record.letter} = {amount(mine.key)}", record.name(rival.node)
    if rival.key < mine.key:
        return f"{name} is next, at {key}. The lowest is {other}’s {amount(rival.key)}."
    if rival.key > mine.key and amount(rival.key) == amount(mine.key):
        return f"{name} is next, narrowly: {mine.key:.6g} against {other}’s {rival.key:.6g}."
    if rival.key > mine.key:
        return f"{name} is next, because its {key} is the lowest on the frontier."
    rule = tie_rule(record, mine, rival)
    return f"{name} is next: it ties with {other} at {key}" + (f", and {rule}." if rule else ".")


def _why_it_was(moment: Moment) -> str:
    assert moment.upcoming is not None
    name = moment.record.name(moment.upcoming)
    words = why_next(moment).removeprefix(name)
    for present, past in (
        (" is ", " was "),
        (" ties ", " tied "),
        (" has ", " had "),
        (" comes ", " came "),
    ):
        words = words.replace(present, past)
    return name + words


def tie_rule(record: Trace, first: Standing, second: Standing) -> str:
    """Why one of two equals goes first, if the record's own heap decided it."""
    if not record.method or not record.heap[0].size:
        return ""
    ties = record.method.ties
    settled = ties is Ties.NEWEST or record.tie[first.node] != record.tie[second.node]
    return _TIE_RULES[ties if settled else Ties.OLDEST]


def changes(moment: Moment) -> str:
    """What the expansion that has just ended did, the weightiest first."""
    record, current = moment.record, moment.current
    if current is None:
        return "The search begins with only its start on the frontier." * (moment.done == 1)
    rows = {index: record.row(index) for index in moment.expansion}
    new = [record.name(row.node) for row in rows.values() if row.event is Event.NEW]
    named = listed(new) if len(new) <= _MAX_NAMED else counted(len(new), "node")
    notable = [
        index
        for index, row in rows.items()
        if Event.BETTER <= row.event <= Event.REOPENED
        or (row.event in (Event.KEPT, Event.CLOSED) and row.g < _g(record, row.prior) - 0.01)
    ]
    notable.sort(key=lambda index: rows[index].node != moment.upcoming)
    parts = [describe(record, index) for index in notable[:1]]
    parts += [f"{record.name(current)} adds {named} to the frontier."] * bool(new)
    nothing = "offers no new or cheaper way" if rows else "leads nowhere"
    return " ".join(parts) or f"{record.name(current)} {nothing}."


def _placing(moment: Moment) -> str:
    """Where an entry has gone in its container."""
    row, method = moment.row, moment.record.method
    if row.event >= Event.TAKEN or not method:
        return ""
    if not method.key:
        deep = method.algorithm is Algorithm.DFS
        return "It goes on top of the stack." if deep else "It goes to the back of the queue."
    total = f"{amount(row.g)} + {amount(row.key - row.g)} = " * (method.key == "f")
    moves = f" It {settling(row)}." * (row.slot != NONE)
    figure = f"Its {method.key} is {total}{amount(row.key)}." * (method.key != "g")
    return (figure + moves).strip()


def settling(row: Row) -> str:
    """Where an entry came to rest in the heap."""
    if not row.swaps:
        return f"rests in slot {row.slot} of the heap" if row.slot else "is at the top of the heap"
    place = f"slot {row.slot}" if row.slot else "the top"
    return f"moves to {place} of the heap in {counted(row.swaps, 'swap')}"


def _ending(moment: Moment) -> Words:
    record, count = moment.record, counted(len(moment.record), "expansion")
    if record.cost is not None:
        goal = record.row(record.takes[-1]).node
        found = f"{record.name(goal)} is the goal, by a path that costs {amount(record.cost)}."
        before = Moment(record, step_of(record, int(record.takes[-1])) - 1)
        return Words(found, _why_it_was(before), goal)
    if moment.row.event is Event.EMPTY:
        return Words("The frontier is empty, so no path reaches the goal.", f"That took {count}.")
    ends = "The trace ends here" if record.finished else "The lab’s trace is full"
    return Words(f"{ends}, after {count}.", "No goal has been taken." * bool(record.problem))


def _g(record: Trace, entry: int) -> float:
    return inf if entry == NONE else record.row(entry).g


def _parent(record: Trace, row: Row) -> str:
    return "nowhere" if row.source == NONE else record.name(record.row(row.source).node)
