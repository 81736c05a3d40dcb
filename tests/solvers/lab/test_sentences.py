"""Thousands of the lab's sentences, each read against a plain replay of its trace.

Every sentence must fit a pattern here, so a new one cannot go unchecked.
"""

import copy
import itertools
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from math import inf

from solvers import lab
from solvers.graph import AnnotatedGraph, Graph
from solvers.lab import Algorithm, Method, Ties
from solvers.lab.code import live_values, pseudocode
from solvers.lab.explanations import describe_row
from solvers.lab.moment import Moment, StepSize, stopping_steps
from solvers.lab.narration import explain
from solvers.search.loop import Event
from solvers.search.pseudocode import Role
from tests.solvers.lab.problems import random_graph


@dataclass(frozen=True)
class Way:
    name: str
    backward: bool
    g: float
    depth: int
    key: float
    parent: str
    age: int


class Replay:
    """What a search knows before one of its rows, kept in lists."""

    def __init__(self, trace):
        self.trace, self.method, self.problem = trace, trace.method, trace.problem
        self.h = self.problem.heuristic() if self.method.informed else lambda name: 0
        self.ways, self.earlier, self.visited = {}, {}, set()  # by name and side
        self.waiting, self.stack, self.cut_off, self.since_taken = [], [], [], []
        self.bound, self.rounds, self.best, self.taken = inf, 0, inf, None

    def look_at(self, index):
        """Work out from the problem what a row's edge offers."""
        row = self.trace.row(index)
        self.event, self.v = row.event, self.trace.ids[row.node]
        self.side = self.trace.is_backward(row.node)
        self.old = self.ways.get((self.v, self.side))
        u = self.stack[-1] if self.stack else self.taken
        self.u = None if row.event in (Event.START, Event.ROUND) or not u else u.name
        a, b = (self.v, self.u) if self.side else (self.u, self.v)
        self.cost = dict(self.problem.neighbours(a)).get(b, inf) if self.u else 0
        g, depth = (u.g + self.cost, u.depth + 1) if self.u else (0, 0)
        key = {"g": g, "h": self.h(self.v), "f": g + self.h(self.v), "": depth}[self.method.key]
        self.new = Way(self.v, self.side, g, depth, key, self.u, index)
        return self

    def advance(self):
        event, node = self.event, (self.v, self.side)
        self.since_taken = [*self.since_taken, (event, self.v, self.new.age)]
        if event < Event.TAKEN:
            kept = [
                way for way in self.waiting if self.method.keeps_stale_entries or way != self.old
            ]
            self.waiting = [*kept, self.new]
            self.ways, self.earlier = self.ways | {node: self.new}, self.earlier | {node: self.new}
            self.visited = self.visited - {node}
        elif event is Event.TAKEN:
            self.taken, self.since_taken = self.old, []
            self.waiting = [way for way in self.waiting if way != self.old]
            self.visited = self.visited | {node}
            self.stack = [*self.stack, self.old] if self.method.container == "call stack" else []
        elif event is Event.STALE:
            self.waiting = [way for way in self.waiting if way != self.in_order()[0]]
        elif event is Event.RETURNED:
            self.stack = self.stack[:-1]
        elif event is Event.CUT_OFF:
            self.cut_off = [*self.cut_off, self.new]
        elif event is Event.MET:
            self.best = self.ways[self.v, False].g + self.ways[self.v, True].g
        elif event is Event.ROUND:
            self.bound = min((way.key for way in self.cut_off), default=self.new.key)
            self.rounds += 1
            self.ways, self.visited, self.cut_off, self.since_taken = {}, set(), [], []

    def in_order(self):
        if self.method.container in ("stack", "queue"):
            return self.waiting[:: -1 if self.method.container == "stack" else 1]
        by_name, sign = self.method.ties is Ties.NAME, -1 if self.method.ties is Ties.NEWEST else 1
        return sorted(self.waiting, key=lambda w: (w.key, w.name * by_name, sign * w.age))

    def lowest(self, backward):
        return min((way.g for way in self.waiting if way.backward == backward), default=inf)

    def since(self, event, words):
        """Whether some words name or count the nodes of an event since the last expansion."""
        names = list(dict.fromkeys(name for each, name, _ in self.since_taken if each is event))
        return re.findall(r"\b[A-Z]\b", words) == names or words == f"{len(names)} nodes"

    def reachable(self):
        seen = [self.problem.start]
        for name in seen:
            seen += [other for other, _ in self.problem.neighbours(name) if other not in seen]
        return set(seen)

    def wins_tie(self, reason):
        first, second = self.in_order()[:2]
        reasons = {"name": first.name < second.name, "longer": first.age < second.age}
        by_name = self.method.ties is Ties.NAME and first.name != second.name
        return (reason == "name") == by_name and reasons.get(reason, first.age > second.age)


# In a pattern, V is the row's node, U the one being expanded, N any name, and # a number.
CLAIMS = {
    "V is the (start|goal), so it joins the .*frontier KEY": lambda s, end, k: (
        s.v == getattr(s.problem, end) and k == 0
    ),
    "V joins the (?:\\w+ )?frontier from U, ARRIVAL": lambda s, k: (
        not s.old and arrives(s.new, s, k)
    ),
    "The way through U cuts V’s g from # to #": lambda s, a, b: s.old.g == a > b == s.new.g,
    "V is reached again from U, and takes that way, ARRIVAL": lambda s, k: arrives(s.new, s, k),
    "V was visited at g = #, but U offers #, so it is reopened": lambda s, a, b: (
        is_visited(s) and s.old.g == a > b == s.new.g
    ),
    "V leaves the .*frontier, and is visited, ARRIVAL": lambda s, k: (
        s.in_order()[0] == s.old and arrives(s.old, s, k)
    ),
    "V is visited already, so nothing changes": lambda s: is_visited(s) and not s.method.reopens,
    "V is visited already, so the cheaper way through U, at #, is lost": lambda s, g: (
        is_visited(s) and not s.method.reopens and g == s.new.g < s.old.g
    ),
    "V keeps its g of #: # through U is not below that": lambda s, a, b: (
        s.old.g == a <= b == s.new.g and s.method.key and (s.method.reopens or not is_visited(s))
    ),
    "V keeps its first way at #, though U offers #": lambda s, a, b: s.old.g == a > b == s.new.g,
    "V is on the frontier already, so it keeps its first way": lambda s: (
        s.old in s.waiting and s.method.algorithm is Algorithm.BFS
    ),
    "V’s entry with g = # is stale, since a newer one has #": lambda s, a, b: (
        s.in_order()[0].g == a > b == s.old.g
    ),
    "It has g = #, and a newer one has #": lambda s, a, b: s.in_order()[0].g == a > b == s.old.g,
    "It is skipped|The top of the heap is a stale entry of V, so it will be skipped": lambda s: (
        s.in_order()[0].name == s.v and s.in_order()[0] != s.old
    ),
    "An entry of V leaves the heap, at KEY": lambda s, k: s.in_order()[0].key == k,
    "That is V’s newest entry, so it is not stale": lambda s: s.in_order()[0] == s.old,
    "Its old entry stays there, and is stale": lambda s: s.old in s.waiting,
    "The two sides meet at V, in the best path so far: # \\+ # = #": lambda s, a, b, c: (
        (s.ways[s.v, False].g, s.ways[s.v, True].g) == (a, b) and a + b == c < s.best
    ),
    "No path can cost less than #": lambda s, c: s.lowest(False) + s.lowest(True) >= c == s.best,
    "Any path not yet seen costs at least # \\+ # = #, so the path through V, at #, is the best": (
        lambda s, a, b, c, best: (
            (s.lowest(False), s.lowest(True), s.best) == (a, b, best) and a + b == c >= best
        )
    ),
    "One side’s frontier is empty(?:, so no path reaches the goal)?": lambda s: (
        inf in (s.lowest(False), s.lowest(True)) and s.problem.goal not in s.reachable()
    ),
    "One side begins at the start, and the other at the goal": lambda s: len(s.waiting) == 2,
    "The search begins with only its start on the frontier": lambda s: len(s.ways) == 1,
    "The (?:frontier is empty|round has cut nothing off|first call .*ned)(.*)": lambda s, so: (
        not (s.waiting or s.stack or s.cut_off)
        and s.reachable() == {name for name, _ in s.visited}
        and ("no path" not in so or s.problem.goal not in s.reachable())
    ),
    "Each node’s g is its least cost from N": lambda s, name: all(
        s.ways[other, False].g <= way.g + cost and name == s.problem.start
        for way in s.ways.values()
        for other, cost in s.problem.neighbours(way.name)
    ),
    "That took # expansions?": lambda s, count: count == len(s.trace),
    "V is the goal, by a path(?: of # edges?)? that costs #": lambda s, edges, g: (
        s.v == s.problem.goal and g == s.old.g and edges in (None, s.old.depth)
    ),
    "V is not the goal, so its neighbours are looked at": lambda s: s.v != s.problem.goal,
    # Why a node is next
    "V IS next, because it IS alone on the frontier": lambda s: s.waiting == [s.old],
    "V IS next, because it IS on top of the stack": lambda s: s.waiting[-1] == s.old,
    "V IS next, because it ha[sd] waited longest": lambda s: s.waiting[0] == s.old,
    "V IS next(, from the goal’s side)?, because its KEY IS the lowest on the .*": lambda s, b, k: (
        bool(b) == s.side and all(k == s.old.key < way.key for way in s.waiting if way != s.old)
    ),
    "V IS next: it tie[sd] with .*N at KEY, and .*(name|longer|newer)": lambda s, name, k, why: (
        [(way.name, way.key) for way in s.in_order()[:2]] == [(s.v, k), (name, k)]
        and s.wins_tie(why)
    ),
    "N adds (.*) to the .*frontier": lambda s, u, new: (
        u == s.taken.name and s.since(Event.NEW, new)
    ),
    "No edge from N changes the frontier": lambda s, u: (
        u == s.taken.name and all(event > Event.TAKEN for event, *_ in s.since_taken)
    ),
    "N leads nowhere": lambda s, u: (
        not (s.problem.predecessors(u) if s.taken.backward else s.problem.neighbours(u))
    ),
    # One edge, line by line
    "Look along the edge from U to V, which costs #": lambda s, c: c == s.cost and not s.side,
    "Look back along the edge from V to U, which costs #": lambda s, c: c == s.cost and s.side,
    "Through U, V would cost # \\+ # = #": lambda s, a, b, c: (b, c, a + b) == (s.cost, s.new.g, c),
    "V has g = # so far": lambda s, g: g == s.old.g,
    "V has not been reached .*yet|V is new, so this way is taken": lambda s: not s.old,
    "# is less than V’s #, so this way is better": lambda s, a, b: s.new.g == a < b == s.old.g,
    "The newest way to V replaces the old": lambda s: s.method.container == "stack",
    "It goes (?:on top|to the back) of the (\\w+)": lambda s, kind: kind == s.method.container,
    "Its f is # \\+ # = #": lambda s, g, h, f: (g, h, f) == (s.new.g, s.h(s.v), g + h),
    "Its h is #": lambda s, h: h == s.h(s.v),
    "It (?:is at|moves to) the top of the heap.*": lambda s: is_top(s),
    "It (?:rests in|moves to) slot \\d+ of the heap.*": lambda s: not is_top(s),
    # Recursion
    "The first call is for the start, V|V IS next, because it IS the start": lambda s: (
        s.v == s.problem.start and not s.stack
    ),
    "V is visited, at KEY": lambda s, k: k == s.old.key <= s.bound,
    "U makes a call for V, at KEY": lambda s, k: k == s.new.key <= s.bound,
    "V is not visited, so this way is taken": lambda s: not is_visited(s),
    "V is visited already, so it is skipped": lambda s: is_visited(s) and not s.method.deepens,
    "V IS next, because it IS U’s first neighbour that IS not visited": lambda s: (
        s.v == min(v for v, _ in s.problem.neighbours(s.u) if (v, False) not in s.visited)
    ),
    "The call for V returns, since it has no neighbour left to try": lambda s: (
        s.stack[-1].name == s.v
        and all((v, False) in s.visited or s.rounds for v, _ in s.problem.neighbours(s.v))
    ),
    "The search has backed out of (.*)": lambda s, names: s.since(Event.RETURNED, names),
    "The bound has cut off (.*)": lambda s, names: s.since(Event.CUT_OFF, names),
    "Round # begins, with a bound of KEY": lambda s, n, k: (
        n == s.rounds + 1 and k == min((way.key for way in s.cut_off), default=s.h(s.v))
    ),
    "V IS next, because it IS the start of round #, whose bound IS KEY": lambda s, n, k: (
        (n, k, s.v) == (s.rounds, s.bound, s.problem.start)
    ),
    "V IS next, because U trie[sd] it, and its KEY IS within the bound of #": lambda s, k, b: (
        s.old.key == k <= b == s.bound
    ),
    "V’s KEY is within the bound of #": lambda s, k, b: s.new.key == k <= b == s.bound,
    "V is cut off: through U, its KEY is beyond the bound of #": lambda s, k, b: (
        s.new.key == k > b == s.bound
    ),
    "Round # has found no goal within its bound of #": lambda s, n, b: (
        (n, b) == (s.rounds, s.bound)
    ),
    "It cut off nothing lower than N, at KEY, so that is the next bound": lambda s, name, k: (
        k == min(way.key for way in s.cut_off) and (name, k) in {(w.name, w.key) for w in s.cut_off}
    ),
    "V is (not )?on the current path, so it is (?:not )?skipped": lambda s, is_not: (
        not s.method.remember and bool(is_not) != any(way.name == s.v for way in s.stack)
    ),
    "V is skipped: this round has visited it at KEY, and U offers #": lambda s, a, b: (
        length(s.ways[s.v, False], s) == a <= b == length(s.new, s)
    ),
    "V is skipped: an earlier round visited it at KEY, and U offers #": lambda s, a, b: (
        not s.old and length(s.earlier[s.v, False], s) == a < b == length(s.new, s)
    ),
    "No round has visited V by a better way, so it is not skipped": lambda s: (
        length(s.earlier.get((s.v, False), s.new), s) >= length(s.new, s)
    ),
}
PARTS = {
    r"\bARRIVAL\b": "(?:with g =|at depth) #",
    r"\bKEY\b": "(?:with |at )?(?:[ghf] =|depth) #",
    r"\bIS\b": "(?:is|was)",
    r"\bN\b": "([A-Z])",
    "#": r"([\\d.]+)",
}


def length(way, state):
    return way.g if state.method.key else way.depth


def arrives(way, state, figure):
    return figure == length(way, state)


def is_visited(state):
    return (state.v, state.side) in state.visited


def is_top(state):
    after = copy.copy(state)
    after.advance()
    return next(way for way in after.in_order() if way.backward == state.side) == state.new


def compiled(pattern):
    """The expression for a pattern, in which each U and V is a named group, such as u0."""
    numbers = itertools.count()
    pattern = re.sub(
        r"\b[UV]\b", lambda found: f"(?P<{found[0].lower()}{next(numbers)}>.)", pattern
    )
    for part, meaning in PARTS.items():
        pattern = re.sub(part, meaning, pattern)
    return re.compile(pattern)


def test_every_sentence_is_true_of_its_step():
    patterns = {pattern: compiled(pattern) for pattern in CLAIMS}
    said = Counter()

    @cache
    def fitting(sentence):
        fits = ((pattern, each.fullmatch(sentence)) for pattern, each in patterns.items())
        return next((fit for fit in fits if fit[1]), (None, None))

    def check(text, state):
        for sentence in filter(None, re.split(r"\.(?: |$)", text)):
            pattern, found = fitting(sentence)
            assert found, sentence
            names = {name: value for name, value in found.groupdict().items() if value}
            assert all(value == getattr(state, name[0]) for name, value in names.items()), sentence
            named = set(found.re.groupindex.values())
            groups = [group for n, group in enumerate(found.groups(), 1) if n not in named]
            values = [float(g) if g and re.fullmatch(r"[\d.]+", g) else g for g in groups]
            assert CLAIMS[pattern](state, *values), (sentence, state.method)
            said[pattern] += 1

    methods = [Method(algorithm) for algorithm in Algorithm]
    methods += [Method(Algorithm.DIJKSTRA, stop_at_goal=False, decrease_key=False)]
    methods += [Method(ties=Ties.NEWEST, decrease_key=False), Method(ties=Ties.OLDEST)]
    methods += [Method(Algorithm.IDDFS, remember=False)]
    apart = lab.GraphProblem(
        AnnotatedGraph(Graph(map(tuple, ("SA", "AS", "SB", "CT"))), h={"S": 1}), "S", "T"
    )
    for problem in (apart, *map(random_graph, (1, 3, 21, 45))):
        for method in methods:
            if method.remember or len(problem.places) < 9:
                check_trace(lab.search(problem, method), check)
    assert said.total() > 5000
    assert set(said) == set(CLAIMS), set(CLAIMS) - set(said)


def check_trace(trace, check):
    state, states = Replay(trace), []
    for index in range(len(trace.rows)):
        states.append(copy.copy(state.look_at(index)))
        check(describe_row(trace, index), state)
        state.advance()
    roles = [line.role for line in pseudocode(trace.method)]
    for size in (StepSize.LINE, StepSize.EXPANSION):
        for step in stopping_steps(trace, size):
            moment = Moment(trace, int(step))
            by_line = size is StepSize.LINE and moment.role is not Role.LOOP
            state = states[moment.row_index if by_line or moment.ended else moment.rows_done]
            headline, detail, _ = explain(moment, size is StepSize.LINE)
            for *_, row in [] if by_line else state.since_taken:  # these have been checked
                detail = detail.replace(describe_row(trace, row), "").strip()
            check(f"{headline} {detail}".strip(), state)
            assert set(live_values(moment)) <= set(roles) and roles[moment.line - 1] is moment.role


def test_a_star_gives_the_comparison_and_not_the_visit_as_its_reason():
    problem = lab.GraphProblem([("Arad", "Sibiu", 140), ("Sibiu", "T", 99)], "Arad", "T")
    trace = lab.search(problem, Method(heuristic="zero"))
    (row,) = trace.rows_of(Event.CLOSED)
    moment = Moment(trace, int(trace.steps[row + 1]) - 1)
    words = "Arad keeps its g of 0: 280 through Sibiu is not below that."
    assert (explain(moment, True).headline, live_values(moment)[Role.TEST]) == (
        words,
        "280 < 0? no",
    )


def test_a_name_is_not_put_in_the_past_tense_and_near_costs_are_told_apart():
    edges = [("S", "A", 1), ("S", "What is it", 1), ("S", "B", 1.002), ("A", "B", 0.001)]
    trace = lab.search(lab.GraphProblem(edges, "S", "B"), Method(Algorithm.DIJKSTRA))
    texts = {" ".join(explain(Moment(trace, n), True)[:2]) for n in range(trace.steps[-1])}
    assert any("A was next: it tied with What is it at g = 1" in text for text in texts)
    assert "1.001 is less than B’s 1.002, so this way is better. " in texts
