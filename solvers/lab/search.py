"""One search loop for five algorithms, which notes all that it does.

g, h, f: a node's cost so far, the estimate of the rest, and their sum.
visited: a node is visited once it has left the frontier.
"""

from collections.abc import Callable, Generator, Iterable
from math import inf, isnan
from typing import Any

from msgspec.structs import replace

from solvers.errors import BadInput, LimitReached
from solvers.graph import Searcher
from solvers.jobs import Work, finish
from solvers.lab import frontiers
from solvers.lab.frontiers import Entry, Frontier
from solvers.lab.method import Algorithm, Method, Ties
from solvers.lab.problems.base import Id, N, Problem
from solvers.lab.record import MAX_ROWS, NONE, TOO_LARGE, Kind, Notes, Record

DECIMALS = 9  # so that sums of fractions that are equal tie
SLACK = 10.0**-DECIMALS
_REPORT = 1000  # expansions

Replaces = Callable[[float, float], bool]  # whether a new way of that cost replaces an old one
_USUAL = Method()


def cheaper(new: float, old: float) -> bool:
    return new < old - SLACK


def as_cheap(new: float, old: float) -> bool:
    return new < old + SLACK


def always(new: float, old: float) -> bool:
    return True


def never(new: float, old: float) -> bool:
    return False


def search(
    problem: Problem[N],
    method: Method = _USUAL,
    *,
    heuristic: Callable[[N], float] | None = None,
    frontier: Searcher[Entry] | None = None,
) -> Record:
    """Search by a method, by default A*, with your own heuristic or frontier if you give one.

    A frontier has `add(entry)`, `remove()` and `len`, and holds `Entry` values.
    """
    notes, own = Notes(), None if frontier is None else frontiers.Borrowed(frontier)
    return finish(
        _searching(problem, method, notes, heuristic, own, by_others=bool(heuristic or own))
    )


def searching(problem: Problem[Any], method: Method) -> Generator[Work, None, Record]:
    """`search` as a job."""
    return _searching(problem, method, Notes())


def following(
    problem: Problem[N],
    method: Method,
    order: Iterable[Id] | None,
    replaces: Replaces | None = None,
    heuristic: Callable[[N], float] | None = None,
) -> Generator[Work, None, Record]:
    """The record of a search by one of the games' own solvers, from the order of its expansions.

    With no order, the lab's own search stands for it. Raises `LimitReached`.
    """
    notes = Notes()
    script = None if order is None else frontiers.Scripted(notes, order)
    record = yield from _searching(problem, method, notes, heuristic, script, replaces)
    if record.cut_short:
        raise LimitReached(TOO_LARGE)
    return record


def _searching(
    problem: Problem[N],
    method: Method,
    notes: Notes,
    heuristic: Callable[[N], float] | None = None,
    frontier: Frontier | None = None,
    replaces: Replaces | None = None,
    by_others: bool = False,
) -> Generator[Work, None, Record]:
    algorithm, ties = Algorithm(method.algorithm), Ties(method.ties)
    needs_h = method.informed or ties is Ties.LOWEST_H
    estimate = heuristic or problem.heuristic(method.heuristic if needs_h else "zero")
    weight = method.weight if algorithm is Algorithm.A_STAR else 1
    if problem.has_negative_edge:  # or a negative cycle would be run for ever
        method = replace(method, reopen=False)
    reopens = algorithm is Algorithm.A_STAR and method.reopen
    usual = {Algorithm.DFS: always, Algorithm.BFS: never}.get(algorithm, cheaper)
    replaces, letter, visited = replaces or usual, method.key, set[int]()
    waiting = _frontier(method, notes) if frontier is None else frontier

    def number_of(node: N) -> int:
        if (number := notes.numbers.get(id := problem.id_of(node))) is not None:
            return number
        if isnan(h := float(estimate(node))):
            raise BadInput(f"the heuristic gives no number for {node}")
        tie = problem.rank(id) if ties is Ties.NAME else h if ties is Ties.LOWEST_H else 0
        return notes.add_node(id, h if h == inf else weight * h, round(tie, DECIMALS))

    def put(kind: Kind, node: N, number: int, source: int, g: float, depth: float) -> None:
        h = notes.h[number]
        key = (
            round(g * (letter != "h") + (h if letter != "g" else 0), DECIMALS) if letter else depth
        )
        waiting.put(Entry(node, g, h, number, notes.count), key)
        visited.discard(number)
        notes.add(kind, number, source, g, key, waiting.slot, waiting.swaps)

    def outcome(number: int, g: float) -> Kind:
        if notes.latest[number] == NONE:
            return Kind.DEAD_END if notes.h[number] == inf and method.informed else Kind.NEW
        old = notes.g_and_key(notes.latest[number])[0]
        if number in visited:
            return Kind.REOPENED if reopens and replaces(g, old) else Kind.CLOSED
        if not replaces(g, old):
            return Kind.KEPT
        return Kind.BETTER if cheaper(g, old) and letter else Kind.RENEWED

    def finished(found: bool, cut_short: bool = False) -> Record:
        return notes.finish(problem, None if by_others else method, found, cut_short)

    put(Kind.START, problem.start, number_of(problem.start), NONE, 0, 0)
    expansions = 0
    while entry := waiting.take():
        key = notes.g_and_key(entry.row)[1]
        notes.add(Kind.TAKEN, entry.number, NONE, entry.g, key, waiting.slot, waiting.swaps)
        visited.add(entry.number)
        if problem.is_goal(entry.node):
            return finished(found=True)
        edges = [(number_of(node), node, cost) for node, cost in problem.neighbours(entry.node)]
        if frontier is None:
            _put_in_order(edges, method, notes)
        for number, node, cost in edges:
            if (kind := outcome(number, g := entry.g + cost)) < Kind.TAKEN:
                put(kind, node, number, entry.row, g, key + 1)
            else:
                notes.add(kind, number, entry.row, g, 0)
        if notes.count > MAX_ROWS:
            return finished(found=False, cut_short=True)
        if (expansions := expansions + 1) % _REPORT == 0:
            yield Work(f"{expansions:,} nodes expanded")
    notes.add(Kind.EMPTY, 0, NONE, 0, 0)
    return finished(found=False)


def _frontier(method: Method, notes: Notes) -> Frontier:
    if method.key:
        return frontiers.Heap(notes, newest_first=method.ties == Ties.NEWEST)
    return frontiers.Stack() if method.algorithm == Algorithm.DFS else frontiers.Queue()


def _put_in_order(edges: list[tuple[int, Any, float]], method: Method, notes: Notes) -> None:
    """A stack and a queue know nothing of ties, so they are settled by the order of arrival."""
    edges.sort(key=lambda edge: notes.tie[edge[0]])
    if not method.key and (method.algorithm == Algorithm.DFS) != (method.ties == Ties.NEWEST):
        edges.reverse()
