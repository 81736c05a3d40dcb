"""Naming the likely cause of a search's fault, by finding a known mistake that prints the same."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from solvers.grader.faults import FaultKind
from solvers.grader.problems import Arc, SearchProblem
from solvers.grader.searches import Attempt
from solvers.grader.variants import BY_COST
from solvers.search.method import Algorithm

_MAX_UNLIKE = 2  # of a program's attempts, that a mistake may fail to reproduce and yet be blamed
_SMALL_INFINITY = 32_767  # the largest of the stand-ins for infinity that a problem's costs pass


class _Waiting(NamedTuple):
    """A node on the frontier, with all that a search might order it by."""

    node: int
    g: int
    h: int
    edge: int  # the cost of the last edge
    depth: int
    turn: int  # the number of the expansion that added it


_KEYS: dict[Algorithm, Callable[[_Waiting], Any]] = {
    Algorithm.DFS: lambda each: -each.turn,
    Algorithm.BFS: lambda each: each.depth,
    Algorithm.DIJKSTRA: lambda each: each.g,
    Algorithm.A_STAR: lambda each: each.g + each.h,
}
_DIJKSTRA, _A_STAR = [Algorithm.DIJKSTRA], [Algorithm.A_STAR]


def _leaving(problem: SearchProblem, node: int) -> list[Arc]:
    return problem.leaving[node]


def _entering(problem: SearchProblem, node: int) -> list[Arc]:
    return [Arc(node, a, cost) for a, b, cost in problem.edges if b == node]


@dataclass(frozen=True)
class _Mistake:
    """A faulty search: how it differs from a correct one, and the sentence that says so."""

    cause: str
    algorithms: Sequence[Algorithm] = tuple(_KEYS)
    key: Callable[[_Waiting], Any] | None = None
    edges: Callable[[SearchProblem, int], list[Arc]] = _leaving
    # The g of a new way, given the node that is expanded, the edge, and the h at its far end
    cost: Callable[[_Waiting, Arc, int], int] = lambda at, edge, _: at.g + edge.cost
    replaces: Callable[[int, int], bool] | None = None  # given the new g and the old
    start: Callable[[SearchProblem], int] = lambda problem: problem.start
    goal: Callable[[SearchProblem], int] = lambda problem: problem.goal
    infinity: float = inf
    # The key of a node that has taken a new way, given its old key and that way's
    new_key: Callable[[Any, Any], Any] = lambda old, new: new
    tests_early: bool = False
    prints_goal: bool = True
    takes_unreached: bool = False
    stops_at_visited: bool = False
    stops_at_new: bool = False


def _old_key(old: Any, new: Any) -> Any:
    return old


def _edges_if(wanted: Callable[[SearchProblem, Arc], bool]) -> Callable[..., list[Arc]]:
    return lambda problem, node: [e for e in _leaving(problem, node) if wanted(problem, e)]


_EARLY = "The goal is tested when it is generated. Test it when it leaves the frontier."
_AS_STACK = "The frontier gives out its newest node, as a stack does."
_MAX_HEAP = "The heap gives out its greatest key."
_AS_TEXT = "Costs are compared as text, in which 10 comes before 9."
_DEARER = "A new way replaces a node's old one even when it is dearer."
_MISTAKES = (
    # A DFS may take the goal as soon as it has reached it, so these two mistakes print the same.
    _Mistake(
        'The goal is not printed, or is tested when it is generated. Print "expand" for it too.',
        [Algorithm.DFS],
        prints_goal=False,
    ),
    _Mistake(
        'The goal is not printed. Print "expand" for it too, and then stop.',
        [Algorithm.BFS, *BY_COST],
        prints_goal=False,
    ),
    _Mistake(_EARLY, BY_COST, tests_early=True),
    _Mistake(_EARLY, tests_early=True, prints_goal=False),
    _Mistake("The search does not stop when it expands the goal.", goal=lambda _: -1),
    _Mistake("The goal is taken to be the last node.", goal=lambda problem: len(problem.h) - 1),
    _Mistake("The start is taken to be node 0.", start=lambda _: 0),
    _Mistake(
        "A waiting node's cost is never lowered when a cheaper way is found.",
        BY_COST,
        replaces=lambda new, old: False,
    ),
    _Mistake(_DEARER, BY_COST, replaces=lambda new, old: True),
    _Mistake(_DEARER, BY_COST, replaces=lambda new, old: True, new_key=min),  # duplicate entries
    _Mistake(
        "A node whose cost is lowered is not moved up in the heap.", BY_COST, new_key=_old_key
    ),
    # A max-heap runs as a stack might, so it must be tried first.
    _Mistake(_MAX_HEAP, _DIJKSTRA, lambda each: -each.g, new_key=_old_key),
    _Mistake(_MAX_HEAP, _A_STAR, lambda each: -each.g - each.h, new_key=_old_key),
    _Mistake(_AS_STACK, [Algorithm.BFS, *BY_COST], _KEYS[Algorithm.DFS]),
    _Mistake(_AS_STACK, [Algorithm.BFS], _KEYS[Algorithm.DFS], replaces=lambda new, old: True),
    _Mistake(
        "The frontier gives out its oldest node, as a queue does.",
        [Algorithm.DFS, Algorithm.A_STAR],
        key=_KEYS[Algorithm.BFS],
        replaces=lambda new, old: False,
    ),
    _Mistake(
        "Every edge counts as 1, or the frontier gives out its oldest node, as a queue does.",
        _DIJKSTRA,
        key=_KEYS[Algorithm.BFS],
        replaces=lambda new, old: False,
    ),
    _Mistake(
        "The frontier is ordered by g alone.",
        [Algorithm.A_STAR, Algorithm.BFS, Algorithm.DFS],
        key=_KEYS[Algorithm.DIJKSTRA],
        replaces=lambda new, old: new < old,
    ),
    _Mistake("The frontier is ordered by g + h, as in A*.", _DIJKSTRA, _KEYS[Algorithm.A_STAR]),
    _Mistake("The frontier is ordered by h alone.", BY_COST, lambda each: each.h),
    _Mistake("The key is the last edge's cost, and not g.", _DIJKSTRA, lambda each: each.edge),
    _Mistake("The key has the last edge's cost in place of g.", _A_STAR, lambda e: e.edge + e.h),
    _Mistake("The key is the number of edges, and not g.", _DIJKSTRA, lambda each: each.depth),
    _Mistake("The key has the number of edges in place of g.", _A_STAR, lambda e: e.depth + e.h),
    _Mistake("h counts for too much in the key.", _A_STAR, lambda each: each.g + 2 * each.h),
    _Mistake("h is subtracted from g, and not added.", _A_STAR, lambda each: each.g - each.h),
    _Mistake("The frontier is ordered by the nodes' numbers.", key=lambda each: each.node),
    _Mistake(_AS_TEXT, _DIJKSTRA, lambda each: str(each.g)),
    _Mistake(_AS_TEXT, _A_STAR, lambda each: str(each.g + each.h)),
    _Mistake(
        "h is added into g, so that it piles up along a path. Add it only to the key.",
        _A_STAR,
        key=lambda each: each.g,
        cost=lambda at, edge, h: at.g + edge.cost + h,
    ),
    _Mistake("A small number stands for infinity.", BY_COST, infinity=_SMALL_INFINITY),
    _Mistake("A small number stands for infinity.", BY_COST, infinity=9_999),
    _Mistake("A small number stands for infinity.", BY_COST, infinity=999),
    _Mistake("Each node's first neighbour is missed.", edges=lambda p, n: _leaving(p, n)[1:]),
    _Mistake("Each node's last neighbour is missed.", edges=lambda p, n: _leaving(p, n)[:-1]),
    _Mistake("Only one neighbour of a node is tried.", edges=lambda p, n: _leaving(p, n)[:1]),
    _Mistake("Only one neighbour of a node is tried.", edges=lambda p, n: _leaving(p, n)[-1:]),
    _Mistake("The loop over the neighbours ends at a visited one.", stops_at_visited=True),
    _Mistake("The loop over the neighbours ends at the first new one.", stops_at_new=True),
    _Mistake("The last edge is not read.", edges=_edges_if(lambda p, edge: edge != p.edges[-1])),
    _Mistake("The first edge is not read.", edges=_edges_if(lambda p, edge: edge != p.edges[0])),
    _Mistake("Node 0 is taken for false, or for none.", edges=_edges_if(lambda _, e: e.target > 0)),
    _Mistake("A cost of 0 is taken for no edge.", edges=_edges_if(lambda _, edge: edge.cost > 0)),
    _Mistake(
        "The node with the highest number is missed.",
        edges=_edges_if(lambda problem, edge: edge.target < len(problem.h) - 1),
    ),
    _Mistake(
        "Edges are taken to lead both ways.",
        edges=lambda problem, node: _leaving(problem, node) + _entering(problem, node),
    ),
    _Mistake("Edges are followed backward.", edges=_entering),
    _Mistake(
        "Nodes that no edge has reached are expanded too. Stop when only those are left.",
        takes_unreached=True,
    ),
)

_NOT_MARKED = "Nodes are not marked as visited, or a visited node has its neighbours added again."


class _Imitation(NamedTuple):
    """What a faulty search does on a problem."""

    expanded: list[int]
    length: int | None = None  # of its path, as its algorithm measures that, if it finds one


def likely_causes(attempts: Sequence[Attempt]) -> list[str | None]:
    """Return the likely cause of each attempt's fault, or None if there is none, or none fits.

    Several mistakes may print the same on one problem, so the blame goes to that which also prints
    the same on most others.
    """
    failed = [index for index, attempt in enumerate(attempts) if attempt.fault]
    causes: list[str | None] = [None] * len(attempts)
    if not failed:
        return causes
    # Where a correct search does the same, the fault is of a kind that no imitation shows.
    telling = [index for index in failed if not _likeness(_Mistake(""), attempts[index])]
    suspects = []
    for mistake in _MISTAKES if telling else ():
        if attempts[0].algorithm in mistake.algorithms:
            likeness = _likeness_if_common(mistake, attempts)
            if not likeness:
                continue
            reproduced = sum(likeness[index] is _Likeness.WHOLLY for index in telling)
            if 2 * reproduced >= len(telling):
                suspects.append((mistake.cause, likeness))
    suspects.sort(key=lambda suspect: -sum(suspect[1]))
    for index in failed:
        blamed = (cause for cause, likeness in suspects if index in telling and likeness[index])
        causes[index] = next(blamed, None) or _cause_by_kind(attempts[index], attempts)
    return causes


class _Likeness(IntEnum):
    """How far a faulty search prints the same as a program."""

    NOT = 0
    UP_TO_THE_FAULT = 1
    WHOLLY = 2


def _likeness_if_common(mistake: _Mistake, attempts: Sequence[Attempt]) -> list[_Likeness] | None:
    """Return a mistake's likeness to each attempt, or None once it is unlike too many."""
    likeness = []
    for attempt in attempts:
        likeness.append(_likeness(mistake, attempt))
        if likeness.count(_Likeness.NOT) > _MAX_UNLIKE:
            return None
    return likeness


def _likeness(mistake: _Mistake, attempt: Attempt) -> _Likeness:
    """Compare a program's output with a faulty search's, under the rule for ties that fits best."""
    whole = list(dict.fromkeys(attempt.all_expanded))  # without the stale entries
    begun = list(dict.fromkeys(attempt.expanded))
    expanded, length = _imitate(mistake, attempt, whole)
    if attempt.has_ended:
        is_long = attempt.fault and attempt.fault.kind is FaultKind.NOT_BEST_PATH
        is_same = expanded == whole and (not is_long or length == _length_of_path(attempt))
        return _Likeness.WHOLLY if is_same else _Likeness.NOT
    if expanded[: len(begun)] != begun:
        return _Likeness.NOT
    # The imitations reopen no node, so they cannot follow a program that does beyond its fault.
    may_reopen = len(whole) < len(attempt.all_expanded)
    return _Likeness.WHOLLY if expanded == whole or may_reopen else _Likeness.UP_TO_THE_FAULT


def _length_of_path(attempt: Attempt) -> int:
    """Return the cost of a program's path, or in BFS its number of edges. It must be real."""
    costs = {(a, b): cost for a, b, cost in attempt.problem.edges}
    edges = list(pairwise(attempt.path or ()))
    return sum(map(costs.__getitem__, edges)) if attempt.algorithm in BY_COST else len(edges)


def _imitate(mistake: _Mistake, attempt: Attempt, guide: Sequence[int]) -> _Imitation:
    """Run a faulty search, and break each tie as a guide of expansions does."""
    problem, algorithm = attempt.problem, attempt.algorithm
    key = mistake.key or _KEYS[algorithm]
    renews = algorithm is Algorithm.DFS and not attempt.marks_on_push
    replaces = mistake.replaces or (lambda new, old: new < old if algorithm in BY_COST else renews)
    start, goal = mistake.start(problem), mistake.goal(problem)
    frontier = {start: _Waiting(start, 0, problem.h[start], 0, 0, 0)}
    keys = {start: key(frontier[start])}
    visited: list[int] = []
    while frontier:
        least = min(frontier, key=keys.__getitem__)
        wanted = guide[len(visited)] if len(visited) < len(guide) else goal
        at = frontier.pop(wanted if wanted in frontier and keys[wanted] == keys[least] else least)
        if at.node == goal:
            length = at.g if algorithm in BY_COST else at.depth
            return _Imitation(visited + [goal] * mistake.prints_goal, length)
        visited.append(at.node)
        for edge in mistake.edges(problem, at.node):
            node, h = edge.target, problem.h[edge.target]
            if node == goal and mistake.tests_early:
                return _Imitation(visited + [goal] * mistake.prints_goal, at.g + edge.cost)
            if node in visited and mistake.stops_at_visited:
                break
            g = mistake.cost(at, edge, h)
            old = frontier.get(node)
            if node not in visited and g < mistake.infinity and (not old or replaces(g, old.g)):
                frontier[node] = _Waiting(node, g, h, edge.cost, at.depth + 1, len(visited))
                new_key = key(frontier[node])
                keys[node] = mistake.new_key(keys[node], new_key) if old else new_key
                if mistake.stops_at_new:
                    break
    if mistake.takes_unreached:
        visited += guide[len(visited) :] or [goal]
    return _Imitation(visited)


def _cause_by_kind(attempt: Attempt, attempts: Sequence[Attempt]) -> str | None:
    """Return what usually lies behind a kind of fault, for when no known mistake fits."""
    assert attempt.fault
    kind, problem = attempt.fault.kind, attempt.problem
    if kind is FaultKind.WRONG_OUTPUT:
        return None
    if kind in (FaultKind.WRONG_PATH, FaultKind.NOT_BEST_PATH):
        return _cause_in_path(attempt, attempts)
    if kind is FaultKind.WRONG_COST:
        return "G is not the parent's g plus the edge's cost. It has no h in it."
    if kind is FaultKind.NO_SUCH_EDGE and attempt.wrong_generate and attempt.expanded:
        entering = _entering(problem, attempt.expanded[-1])
        if any(edge.target == attempt.wrong_generate[0] for edge in entering):
            return "Edges are taken to lead both ways, or are followed backward."
    if problem.start == problem.goal:
        return "The start is not expanded and tested for the goal, as any other node is."
    repeats = [each for each in attempts if len(set(each.expanded)) < len(each.expanded)]
    if kind is FaultKind.EXPANDED_AGAIN or (attempt in repeats and _only_start_repeats(repeats)):
        return (
            "The start is not marked as visited." if _only_start_repeats(repeats) else _NOT_MARKED
        )
    if kind is FaultKind.OUT_OF_ORDER and attempt.algorithm in BY_COST:
        return (
            "The key is wrong, or a lowered key is not moved up, or the heap does not give out its "
            'least. The task "heap" tests a heap alone.'
        )
    if kind is FaultKind.STOPPED_EARLY and attempt.expanded:
        return "A neighbour is missed, or a waiting node is lost."
    if kind is FaultKind.NOT_ON_FRONTIER and len(attempt.expanded) > 1:
        return "The edges are read wrongly. Each leads one way only."
    return None


def _only_start_repeats(attempts: Sequence[Attempt]) -> bool:
    """Return whether these attempts expand no node twice but the start, and go on after that."""
    others = [[node for node in each.expanded if node != each.problem.start] for each in attempts]
    goes_on = any(each.expanded[-1] != each.problem.start for each in attempts)
    return goes_on and all(len(set(nodes)) == len(nodes) for nodes in others)


def _cause_in_path(attempt: Attempt, attempts: Sequence[Attempt]) -> str | None:
    """Return the likely cause of a wrong path after allowed steps, going by all of the paths."""
    problem, path = attempt.problem, attempt.path
    paths = [(each, each.path) for each in attempts if each.path and len(each.expanded) > 1]
    if problem.goal not in attempt.expanded:
        return "The path is built without asking whether the goal was reached."
    if problem.start == problem.goal:
        return "When the start is the goal, the path is that one node."
    if not path:
        return None
    if (path[0], path[-1]) == (problem.goal, problem.start):
        return "The path is printed from the goal back, and must be reversed."
    if all(nodes == each.expanded for each, nodes in paths):
        return "The path is the list of the nodes expanded. Follow the parents from the goal."
    if path[0] != problem.start:
        if not any(nodes[0] == each.problem.start for each, nodes in paths):
            return "The start is left out of the path."
        return "The walk back from the goal ends too soon, perhaps by taking node 0 for false."
    if path[-1] != problem.goal:
        lacks_only_goal = all(
            nodes[-1] in {edge.target for edge in _entering(each.problem, each.problem.goal)}
            for each, nodes in paths
        )
        return "The goal is left out of the path." if lacks_only_goal else None
    if any(each.fault and each.fault.kind is FaultKind.OUT_OF_ORDER for each in attempts):
        return None  # the search itself is wrong, so its parents may well be right
    return "A parent is wrong. Set a node's parent just when its new way is kept."
