"""The fewest moves in plain Python: for small levels, and for others while the kernels compile.

It has the kernels' merged states and runs (see `kernels/`). Sets of spans and of stumps are bits.
"""

import heapq
import math
from collections import Counter
from collections.abc import Generator, Iterator

from solvers.jobs import Work
from solvers.planks.rules import Level, Span, State, crosses, length, span

_SMALL = 50_000  # arrangements of the planks, of which a search meets a fraction
_BATCH = 500
_GOAL = 1  # as a set of stumps

_Key = tuple[int, int]  # the spans that hold planks, and the stumps that the walker can reach


def is_small(level: Level) -> bool:
    places, planks = Counter(map(length, _spans(level))), Counter(map(length, level.planks))
    return math.prod(math.comb(places[size], count) for size, count in planks.items()) <= _SMALL


class Search:
    """From some `starts`, each a state with empty hands and its cost so far.

    It is Dijkstra's search. After `patience` states it turns greedy, and may take a longer way.
    """

    def __init__(self, level: Level, starts: list[tuple[State, int]], patience: float) -> None:
        self._stumps = [level.goal, *sorted(level.stumps - {level.goal})]
        self._spans = spans = _spans(level)
        bit = {stump: 1 << index for index, stump in enumerate(self._stumps)}
        self._ends = [bit[a] | bit[b] for a, b in spans]
        self._clashes = [_set(b == a or crosses(a, b) for b in spans) for a in spans]
        self._like = [_set(length(b) == length(a) for b in spans) for a in spans]
        self._spans_at = [_set(stump in each for each in spans) for stump in self._stumps]
        self._patience, self.expanded = patience, 0
        self._starts = {}
        for state, cost in starts:
            planks = _set(each in state.planks for each in spans)
            self._starts[planks, self._reach(planks, bit[state.at])] = cost

    def run(self) -> Generator[Work, None, list[State] | None]:
        """Returns the state after each run on the way to the goal."""
        cost_so_far, hops, greedy = dict(self._starts), self._hops(), False
        came_from: dict[_Key, _Key] = {}

        def entry(key: _Key) -> tuple[int, int, _Key]:
            distance = min(hops[stump] for stump in _members(key[1])) if greedy else 0
            return distance, cost_so_far[key], key

        frontier = sorted(map(entry, cost_so_far))
        while frontier:
            _, cost, key = heapq.heappop(frontier)
            if key[1] & _GOAL:
                return self._path(key, came_from)
            if cost > cost_so_far[key]:
                continue
            for other, moves in self._runs(*key):
                if other not in cost_so_far or (not greedy and cost + moves < cost_so_far[other]):
                    cost_so_far[other], came_from[other] = cost + moves, key
                    heapq.heappush(frontier, entry(other))
            self.expanded += 1
            if self.expanded == self._patience:
                greedy = True
                frontier = sorted(map(entry, {key for *_, key in frontier}))
            if self.expanded % _BATCH == 0:
                yield Work(f"{self.expanded:,} positions searched")
        return None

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

    def _hops(self) -> list[int]:
        """The fewest spans from each stump to the goal."""
        hops, within = [0] * len(self._stumps), 1
        for _ in self._stumps:
            hops = [count + (not within >> stump & 1) for stump, count in enumerate(hops)]
            for each in _members(self._touching(within)):
                within |= self._ends[each]
        return hops

    def _path(self, key: _Key, came_from: dict[_Key, _Key]) -> list[State]:
        keys = [key]
        while keys[-1] in came_from:
            keys.append(came_from[keys[-1]])
        return [self._state(*key) for key in reversed(keys)]

    def _state(self, planks: int, reached: int) -> State:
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
