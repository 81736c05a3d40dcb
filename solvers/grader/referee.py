"""The referee, which asks of each step of a search only whether a correct search could take it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from math import inf
from typing import Any

from solvers.costs import amount, is_close
from solvers.grader.faults import Fault, FaultKind
from solvers.grader.variants import BY_COST, Estimate, Replay, Way, variants_of
from solvers.search.method import Algorithm
from solvers.search.problem import Id, StoredProblem
from solvers.wording import counted

_MAX_NAMED = 12  # nodes of a path in a sentence
_LETTERS = {Algorithm.A_STAR: "f", Algorithm.DIJKSTRA: "g", Algorithm.GREEDY: "h"}


class Referee:
    """Follows a search, and keeps every variant of some algorithms that could have made its steps.

    Each method returns the fault if none is left. After a fault, report nothing more.

    >>> from solvers.lab import GraphProblem
    >>> roads = GraphProblem([("S", "A", 1), ("A", "T", 1), ("S", "T", 5)], "S", "T")
    >>> referee = Referee(roads, [Algorithm.DIJKSTRA])
    >>> referee.expand("S") or referee.expand("T").words
    'T is expanded at g = 5, but A is waiting at g = 1.'
    """

    def __init__(
        self,
        problem: StoredProblem[Any],
        algorithms: Iterable[Algorithm],
        h: Estimate = lambda _: None,
        name: Callable[[Id], str] = str,
    ) -> None:
        self.expansions = 0
        self.at_goal = False
        self.ruled_out: dict[Algorithm, Fault] = {}  # with the first step that it could not take
        self._problem = problem
        self._name = name
        self._start = problem.id_of(problem.start)
        self._current: Id | None = None
        self._edges: dict[Id, Mapping[Id, float]] = {}  # from each node that has been expanded
        self._stated_g: dict[Id, float | None] = {}  # at which each was last expanded
        self._first_repeat: int | None = None  # the step at which a stale entry was first taken
        self._is_goal = cache(self._tests_for_goal)
        self._replays = [
            Replay(variant, self._start, self._is_goal, h)
            for algorithm in algorithms
            for variant in variants_of(algorithm, problem.has_negative_edge)
        ]

    @property
    def fitting(self) -> list[Algorithm]:
        """The algorithms that could have made every step before any fault."""
        return list(dict.fromkeys(replay.variant.algorithm for replay in self._replays))

    @property
    def plainest(self) -> Replay:
        """The plainest variant that could have made every step before any fault."""
        return self._replays[0]

    def expand(self, id: Id, g: float | None = None) -> Fault | None:
        """Judge the taking of a node from the frontier, at the cost g if that is stated."""
        self.expansions += 1
        node = self._problem.node_of(id)
        if node is None:
            return self._unknown_node(id)
        if self.at_goal:
            words = f"{self._name(id)} is expanded after the goal, where the search should end."
            return self._fault(FaultKind.PAST_GOAL, words)
        edges = self._edges.get(id)
        if edges is None:
            id_of = self._problem.id_of
            edges = {id_of(other): cost for other, cost in self._problem.neighbours(node)}
        if fault := self._keep(lambda replay: self._expand_in(replay, id, g, edges)):
            return fault
        if self.plainest.took_stale and not self._first_repeat:
            self._first_repeat = self.expansions
        self._current = id
        self._edges[id] = edges
        self._stated_g[id] = g
        self.at_goal = self._problem.is_goal(node)
        return None

    def generate(self, id: Id, g: float | None = None, parent: Id | None = None) -> Fault | None:
        """Judge a report that an edge has reached a node, at the cost g if that is stated.

        Such reports may be left out, and come in any order, so they rule out no later step.
        """
        if self._current is None:
            if id == self._start and is_close(g or 0, 0):
                return None
            words = f"{self._name(id)} is generated before any node is expanded."
            if id == self._start:
                words = f"{self._name(id)} is the start, so its g is 0, and not {amount(g or 0)}."
                return Fault(FaultKind.WRONG_COST, words, 1)
            return Fault(FaultKind.NO_SUCH_EDGE, words, 1)
        if id not in self._edges[self._current] and self._problem.node_of(id) is None:
            return self._unknown_node(id)
        return self._keep(lambda replay: self._generate_in(replay, id, g, parent))

    def finish(self, path: Sequence[Id] | None = None) -> Fault | None:
        """Judge the end of the search, and its path if that is stated. An empty path means none."""
        self.expansions += 1
        if not self.at_goal and (fault := self._keep(self._stop_in)):
            return fault
        if path is None:
            return None
        if words := self._why_no_path(path):
            return self._fault(FaultKind.WRONG_PATH, words)
        return self._keep(lambda replay: self._path_in(replay, path)) if path else None

    def _keep(self, judge: Callable[[Replay], Fault | None]) -> Fault | None:
        """Keep the variants in which `judge` finds no fault, or return a fault if there is none."""
        faults = [judge(replay) for replay in self._replays]
        if not any(faults):
            return None
        judged = list(zip(self._replays, faults, strict=True))
        kept = [replay for replay, fault in judged if not fault]
        if not kept:
            return faults[0]
        self._replays = kept
        for replay, fault in judged:
            if fault and replay.variant.algorithm not in self.fitting:
                self.ruled_out.setdefault(replay.variant.algorithm, fault)
        return None

    # One step, in one variant

    def _expand_in(
        self, replay: Replay, id: Id, g: float | None, edges: Mapping[Id, float]
    ) -> Fault | None:
        """Make a variant take a node, or return why it could not."""
        way = replay.way_to(id)
        if way is None or (id in replay.visited and replay.rival_of(way)):
            return self._not_waiting(replay, id)
        if rival := replay.rival_of(way):
            return self._fault(FaultKind.OUT_OF_ORDER, self._why_not_next(replay, way, rival))
        is_by_cost = replay.variant.algorithm in BY_COST and id not in replay.visited
        if is_by_cost and g is not None and not is_close(g, replay.g[id]):
            words = f"{self._name(id)} is expanded at g = {amount(g)}, but{self._through(way)}"
            return self._fault(FaultKind.WRONG_COST, f"{words} it costs {amount(way.g)}.")
        replay.take(way, edges)
        return None

    def _generate_in(
        self, replay: Replay, id: Id, g: float | None, parent: Id | None
    ) -> Fault | None:
        """Return why a variant could not reach a node from this parent, or from any if None."""
        assert self._current is not None
        is_neighbour = id in self._edges[self._current]
        is_by_cost = replay.variant.algorithm in BY_COST
        if is_neighbour and is_by_cost and g is not None and is_close(g, replay.g.get(id, inf)):
            return None  # that is the node's cost now, whether or not this edge has lowered it
        if parent is None:
            sources = (each for each, edges in self._edges.items() if id in edges)
            earlier = filter(replay.may_return_to, sources)
            parent = self._current if is_neighbour else next(earlier, self._current)
        if parent != self._current and not replay.may_return_to(parent):
            words = f"{self._name(id)} is generated from a node that is not being expanded."
            return self._fault(FaultKind.NO_SUCH_EDGE, words)
        cost = self._edges[parent].get(id)
        if cost is None:
            words = f"No edge leads from {self._name(parent)} to {self._name(id)}."
            return self._fault(FaultKind.NO_SUCH_EDGE, words)
        before = replay.g[parent] if is_by_cost else self._stated_g[parent]
        if g is None or before is None or replay.took_stale or is_close(g, before + cost):
            return None
        words = (
            f"{self._name(id)} gets g = {amount(g)}, but through {self._name(parent)} it is "
            f"{amount(before)} + {amount(cost)} = {amount(before + cost)}."
        )
        return self._fault(FaultKind.WRONG_COST, words)

    def _stop_in(self, replay: Replay) -> Fault | None:
        """Return why a variant could not stop now, short of the goal."""
        way = replay.first()
        if way is None:
            return None
        if self._current is None:
            return self._fault(FaultKind.STOPPED_EARLY, "No node is expanded, not even the start.")
        goal = next((id for id in replay.g if self._is_goal(id)), None)
        if goal is not None:
            waits = f"the goal, {self._name(goal)}, has been reached and is not yet expanded."
        elif way.node in replay.visited:
            waits = f"a second entry for {self._name(way.node)} waits. {self._about_stale()}"
        else:
            waits = f"{self._name(way.node)} is waiting: an edge leads there{self._from(way)}."
        return self._fault(FaultKind.STOPPED_EARLY, f"The search ends while {waits}")

    def _path_in(self, replay: Replay, path: Sequence[Id]) -> Fault | None:
        """Return why a real path is not as good as a variant's algorithm promises."""
        algorithm = replay.variant.algorithm
        least = replay.g[path[-1]]
        cost = sum(self._edges[a][b] for a, b in pairwise(path))
        if algorithm is Algorithm.BFS and len(path) - 1 > least:
            words = f"has {counted(len(path) - 1, 'edge')}, but there is one with {amount(least)}"
        elif algorithm in BY_COST and cost > least and not is_close(cost, least):
            words = f"costs {amount(cost)}, but there is one that costs {amount(least)}"
        else:
            return None
        nodes = f", {' '.join(map(self._name, path))}," if len(path) <= _MAX_NAMED else ""
        return self._fault(FaultKind.NOT_BEST_PATH, f"The path that it gives{nodes} {words}.")

    # The words

    def _why_no_path(self, path: Sequence[Id]) -> str | None:
        """Say why the search cannot have found this path, or cannot have found none."""
        if not self.at_goal:
            return "A path is given, but none leads to the goal." if path else None
        assert self._current is not None
        if not path:
            return "No path is given, though the goal has been expanded."
        name = self._name
        if path[0] != self._start:
            return f"The path begins at {name(path[0])}, but the start is {name(self._start)}."
        if path[-1] != self._current:
            return f"The path ends at {name(path[-1])}, but the goal is {name(self._current)}."
        passed = {path[0]}
        for a, b in pairwise(path):
            if b not in self._edges[a]:
                return f"The path goes from {name(a)} to {name(b)}, but no edge does."
            if b not in self._edges:
                return f"The path goes through {name(b)}, which was never expanded."
            if b in passed:
                return f"The path goes through {name(b)} twice."
            passed.add(b)
        return None

    def _not_waiting(self, replay: Replay, id: Id) -> Fault:
        """Return the fault of expanding a node that has no entry which is due."""
        name = self._name(id)
        if id in replay.visited:
            words = f"{name} is expanded again, after step {replay.visited[id]:,}."
            return self._fault(FaultKind.EXPANDED_AGAIN, words)
        if self._current is None:
            words = f"{name} is expanded first, but the start is {self._name(self._start)}."
        else:
            words = f"{name} is expanded, but no edge has put it on the frontier."
        return self._fault(FaultKind.NOT_ON_FRONTIER, words)

    def _why_not_next(self, replay: Replay, way: Way, rival: Way) -> str:
        """Say why an entry cannot be taken before its rival."""
        name, other = self._name(way.node), self._name(rival.node)
        algorithm = replay.variant.algorithm
        if rival.node in replay.visited:
            return f"{name} is expanded before a second entry for {other}. {self._about_stale()}"
        if algorithm is Algorithm.DFS:
            return (
                f"{name} is expanded, but {other} is waiting, and was reached more recently"
                f"{self._from(rival)}."
            )
        if algorithm is Algorithm.BFS:
            return (
                f"{name} is expanded at {counted(int(way.g), 'edge')} from the start, but {other} "
                f"is waiting at {amount(rival.g)}."
            )
        assert way.key is not None and rival.key is not None
        keys = [amount(way.key), amount(rival.key)]
        if keys[0] == keys[1]:
            keys = [f"{way.key:.7g}", f"{rival.key:.7g}"]
        taken, waiting = (f"{_LETTERS[algorithm]} = {key}" for key in keys)
        return f"{name} is expanded at {taken}, but {other} is waiting at {waiting}."

    def _about_stale(self) -> str:
        step = self._first_repeat or self.expansions
        return f"A search that reports a stale entry, as at step {step:,}, must report each."

    def _from(self, way: Way) -> str:
        return "" if way.parent is None else f" from {self._name(way.parent)}"

    def _through(self, way: Way) -> str:
        return " as the start" if way.parent is None else f" through {self._name(way.parent)}"

    def _unknown_node(self, id: Id) -> Fault:
        words = f"{self._name(id)} is not a node of this problem."
        return self._fault(FaultKind.UNKNOWN_NODE, words)

    def _fault(self, kind: FaultKind, words: str) -> Fault:
        return Fault(kind, words, self.expansions)

    def _tests_for_goal(self, id: Id) -> bool:
        node = self._problem.node_of(id)
        return node is not None and self._problem.is_goal(node)
