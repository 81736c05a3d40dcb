"""Finds the fewest moves by the shared search loop, with no kernel.

It serves small levels, and larger ones while the kernels compile. It searches the same merged
states and runs as the kernels do (see `kernels/`). Sets of spans and of stumps are bit masks.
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

# The most arrangements of planks in a small level. A search meets only some of them.
_MAX_SMALL_ARRANGEMENTS = 50_000
_BATCH = 500  # expansions between two reports of progress
_DIJKSTRA = Method(Algorithm.DIJKSTRA, ties=Ties.OLDEST)
_GOAL = 1  # the mask of the goal, which is stump 0

_Key = tuple[int, int]  # the spans that hold planks, and the stumps that the walker can reach


def is_small(level: Level) -> bool:
    """Return whether a level has so few arrangements of planks that it needs no kernel."""
    places = Counter(map(length, _usable_spans(level)))
    planks = Counter(map(length, level.planks))
    arrangements = math.prod(math.comb(places[size], count) for size, count in planks.items())
    return arrangements <= _MAX_SMALL_ARRANGEMENTS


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
        if entry.depth > 0:  # The extra first node is no state of the puzzle.
            expanded += 1
        if expanded == patience:
            frontier.turn_greedy(problem.spans_to_goal())
        if expanded % _BATCH == 0:
            yield Work(f"{expanded:,} positions searched")
    return None, expanded


class _Frontier:
    """A heap that gives out the entry with the least g, or after `turn_greedy`, the least h."""

    def __init__(self) -> None:
        self._heap: MinHeap[Entry[_Key]] = MinHeap(key=lambda entry: entry.g)

    def turn_greedy(self, estimate: Callable[[_Key], int]) -> None:
        """Order the heap by this estimate from now on, with g breaking ties."""
        self._heap = MinHeap(self._heap, key=lambda entry: (estimate(entry.node), entry.g))

    def add(self, item: Entry[_Key]) -> None:
        self._heap.add(item)

    def remove(self) -> Entry[_Key]:
        return self._heap.remove()

    def __len__(self) -> int:
        return len(self._heap)


class _RunsProblem(Problem[_Key]):
    """The puzzle with a run for each edge. An extra first node leads to each of the real starts."""

    start = (0, 0)

    def __init__(self, level: Level, starts: list[tuple[State, int]]) -> None:
        self._stumps = [level.goal, *sorted(level.stumps - {level.goal})]
        spans = _usable_spans(level)
        self._spans = spans
        bit = {stump: 1 << index for index, stump in enumerate(self._stumps)}
        # By span: the mask of its two stumps, of the spans that it blocks, and of those as long.
        self._ends = [bit[a] | bit[b] for a, b in spans]
        self._clashes = [_mask(b == a or crosses(a, b) for b in spans) for a in spans]
        self._same_length = [_mask(length(b) == length(a) for b in spans) for a in spans]
        self._spans_at = [_mask(stump in each for each in spans) for stump in self._stumps]
        self._starts = {}
        for state, cost in starts:
            planks = _mask(each in state.planks for each in spans)
            self._starts[planks, self._reachable(planks, bit[state.at])] = cost

    def is_goal(self, node: _Key) -> bool:
        return bool(node[1] & _GOAL)

    def neighbours(self, node: _Key) -> Iterable[tuple[_Key, float]]:
        return self._starts.items() if node == self.start else self._runs(*node)

    def _runs(self, planks: int, reached: int) -> Iterator[tuple[_Key, int]]:
        """Yield each state that is one run away, with the number of moves in that run.

        For each plank within reach, it searches breadth first over the spans where it lies alone.
        """
        ends = self._ends
        near = self._touching(reached)
        for plank in _members(planks & near):
            others = planks ^ 1 << plank
            free = self._same_length[plank] ^ 1 << plank  # the spans on which it may yet be laid
            stops = _GOAL  # the stumps at which a run ends
            for other in _members(others):
                free &= ~self._clashes[other]
                stops |= ends[other]
            places = near & free
            moves = 1
            while places:
                free &= ~places
                alone = 0  # the stumps from which the run goes on
                for place in _members(places):
                    if ends[place] & stops:
                        yield (others | 1 << place, self._reachable(others, ends[place])), moves
                    else:
                        alone |= ends[place]
                places = self._touching(alone) & free
                moves += 1

    def _touching(self, stumps: int) -> int:
        """Return the mask of the spans that end at any of these stumps."""
        spans = 0
        for stump in _members(stumps):
            spans |= self._spans_at[stump]
        return spans

    def _reachable(self, planks: int, stumps: int) -> int:
        """Return the mask of the stumps that can be walked to from these, along these planks."""
        plank_ends = [self._ends[plank] for plank in _members(planks)]
        before = 0
        while stumps != before:
            before = stumps
            for ends in plank_ends:
                if ends & stumps:
                    stumps |= ends
        return stumps

    def spans_to_goal(self) -> Callable[[_Key], int]:
        """Return a function that counts the spans from the walker's stumps to the goal."""
        hops = [0] * len(self._stumps)
        within = _GOAL  # the stumps whose distance is known, which grow by one span a round
        for _ in self._stumps:
            hops = [count + (not within >> stump & 1) for stump, count in enumerate(hops)]
            for each in _members(self._touching(within)):
                within |= self._ends[each]
        return lambda key: min(hops[stump] for stump in _members(key[1]))

    def state(self, planks: int, reached: int) -> State:
        """Return the `State` for a mask of planks and a mask of the walker's stumps."""
        spans = frozenset(self._spans[plank] for plank in _members(planks))
        return State(self._stumps[min(_members(reached))], spans)


def _usable_spans(level: Level) -> list[Span]:
    """List in order the level's spans that some plank fits."""
    every = {span(a, b) for a in level.stumps for b in level.neighbours[a]}
    lengths = set(map(length, level.planks))
    return sorted(each for each in every if length(each) in lengths)


def _mask(flags: Iterator[bool]) -> int:
    """Return the bit mask in which bit i is set if flag i is true."""
    return sum(1 << index for index, flag in enumerate(flags) if flag)


def _members(bits: int) -> list[int]:
    """List the positions of the set bits, from the highest down."""
    members = []
    while bits:
        highest = bits.bit_length() - 1
        members.append(highest)
        bits ^= 1 << highest
    return members
