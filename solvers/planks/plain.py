"""The fewest moves in plain Python: for small levels, and for others while the kernels compile.

It has the kernels' merged states and runs (see `kernels/`). Sets of spans and of stumps are bits.
"""

import math
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator

from solvers.jobs import Work
from solvers.planks.rules import Level, Span, State, crosses, length, span
from solvers.search.frontiers import MinHeap
from solvers.search.loop import Entry, Strategy, expansions
from solvers.search.method import Algorithm, Method, Ties
from solvers.search.problem import Problem

_SMALL = 50_000  # arrangements of the planks, of which a search meets a fraction
_BATCH = 500
_DIJKSTRA = Method(Algorithm.DIJKSTRA, ties=Ties.OLDEST)
_GOAL = 1  # as a set of stumps

_Key = tuple[int, int]  # the spans that hold planks, and the stumps that the walker can reach


def is_small(level: Level) -> bool:
    places, planks = Counter(map(length, _spans(level))), Counter(map(length, level.planks))
    return math.prod(math.comb(places[size], count) for size, count in planks.items()) <= _SMALL


def searching(
    level: Level, starts: list[tuple[State, int]], patience: float
) -> Generator[Work, None, tuple[list[State] | None, int]]:
    """Search from some `starts`, each a state with empty hands and its cost so far.

    Returns the state after each run on the way to the goal, and the number of states expanded.
    It is Dijkstra's search. After `patience` states it turns greedy, and may take a longer way.
    """
    problem = _RunsProblem(level, starts)
    frontier = _Frontier()
    expanded = 0
    for entry, _ in expansions(Strategy(problem, _DIJKSTRA), frontier):
        if problem.is_goal(entry.node):
            return [problem.state(*key) for key in entry.path()[1:]], expanded
        expanded += entry.depth > 0
        if expanded == patience:
            frontier.turn_greedy(problem.spans_to_goal())
        if expanded % _BATCH == 0:
            yield Work(f"{expanded:,} positions searched")
    return None, expanded


class _Frontier:
    """A heap that gives out the cheapest way, or once it is greedy, the nearest to the goal."""

    def __init__(self) -> None:
        self._heap: MinHeap[Entry[_Key]] = MinHeap(key=lambda entry: entry.g)

    def turn_greedy(self, estimate: Callable[[_Key], int]) -> None:
        self._heap = MinHeap(self._heap, key=lambda entry: (estimate(entry.node), entry.g))

    def add(self, item: Entry[_Key]) -> None:
        self._heap.add(item)

    def remove(self) -> Entry[_Key]:
        return self._heap.remove()

    def __len__(self) -> int:
        return len(self._heap)


class _RunsProblem(Problem[_Key]):
    """The planks with a run for each edge. An extra first node leads to each of the real starts."""

    start = (0, 0)

    def __init__(self, level: Level, starts: list[tuple[State, int]]) -> None:
        self._stumps = [level.goal, *sorted(level.stumps - {level.goal})]
        self._spans = spans = _spans(level)
        bit = {stump: 1 << index for index, stump in enumerate(self._stumps)}
        self._ends = [bit[a] | bit[b] for a, b in spans]
        self._clashes = [_set(b == a or crosses(a, b) for b in spans) for a in spans]
        self._like = [_set(length(b) == length(a) for b in spans) for a in spans]
        self._spans_at = [_set(stump in each for each in spans) for stump in self._stumps]
        self._starts = {}
        for state, cost in starts:
            planks = _set(each in state.planks for each in spans)
            self._starts[planks, self._reach(planks, bit[state.at])] = cost

    def is_goal(self, node: _Key) -> bool:
        return bool(node[1] & _GOAL)

    def neighbours(self, node: _Key) -> Iterable[tuple[_Key, float]]:
        return self._starts.items() if node == self.start else self._runs(*node)

    def _runs(self, planks: int, reached: int) -> Iterator[tuple[_Key, int]]:
        """For each plank within reach, breadth first over the spans where it lies alone."""
        ends, near = self._ends, self._touching(reached)
        for plank in _members(planks & near):
            others, free, company = planks ^ 1 << plank, self._like[plank] ^ 1 << plank, 1
            for other in _members(others):
                free &= ~self._clashes[other]
                company |= ends[other]
            places, moves = near & free, 1
            while places:
                free, alone = free & ~places, 0
                for place in _members(places):
                    if ends[place] & company:
                        yield (others | 1 << place, self._reach(others, ends[place])), moves
                    else:
                        alone |= ends[place]
                places, moves = self._touching(alone) & free, moves + 1

    def _touching(self, stumps: int) -> int:
        spans = 0
        for stump in _members(stumps):
            spans |= self._spans_at[stump]
        return spans

    def _reach(self, planks: int, stumps: int) -> int:
        waiting, before = [self._ends[plank] for plank in _members(planks)], 0
        while stumps != before:
            before = stumps
            for ends in waiting:
                if ends & stumps:
                    stumps |= ends
        return stumps

    def spans_to_goal(self) -> Callable[[_Key], int]:
        """Return a function that counts the spans from the walker's stumps to the goal."""
        hops, within = [0] * len(self._stumps), 1
        for _ in self._stumps:
            hops = [count + (not within >> stump & 1) for stump, count in enumerate(hops)]
            for each in _members(self._touching(within)):
                within |= self._ends[each]
        return lambda key: min(hops[stump] for stump in _members(key[1]))

    def state(self, planks: int, reached: int) -> State:
        spans = frozenset(self._spans[plank] for plank in _members(planks))
        return State(self._stumps[min(_members(reached))], spans)


def _spans(level: Level) -> list[Span]:
    """Those that some plank fits."""
    every = {span(a, b) for a in level.stumps for b in level.neighbours[a]}
    lengths = set(map(length, level.planks))
    return sorted(each for each in every if length(each) in lengths)


def _set(flags: Iterator[bool]) -> int:
    return sum(1 << index for index, flag in enumerate(flags) if flag)


def _members(bits: int) -> list[int]:
    members = []
    while bits:
        members.append(highest := bits.bit_length() - 1)
        bits ^= 1 << highest
    return members
