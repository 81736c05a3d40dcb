"""Turns a level into arrays for the kernels, and builds the tables of the heuristic.

pattern: some of the planks' lengths. Its puzzle has only the planks of those lengths, and every
         span of another length is a bridge that is always there.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from solvers.graph.union_find import UnionFind
from solvers.planks.kernels.heuristic import HeuristicTables, fill_gaps, fill_pattern, project
from solvers.planks.kernels.states import NONE, Scratch, SpanGraph, StateTable
from solvers.planks.rules import Level, Point, Span, State, length, walks

Pattern = tuple[int, ...]
Row = NDArray[np.int16]  # a state: the spans of its planks, then the walker's stump

# The budget is how many arrangements of planks the pattern databases may hold in all. Larger
# databases cost more time than they save, and so does any database for a small puzzle.
_PUZZLE_TO_TABLES = 500  # the puzzle's own arrangements for each one in the budget
_MIN_BUDGET = 100  # below this, no database is built
_MAX_BUDGET = 8000
_MAX_LENGTHS = 7  # the most plank lengths that are considered for patterns
_EDGES_A_STATE = 24  # a first guess, from which a pattern's array of edges is sized


class CompiledLevel:
    """A level with its stumps and spans numbered, as the kernels need it.

    `lengths` has the length of each plank. Spans that no plank fits are left out.
    """

    def __init__(self, level: Level, lengths: Sequence[int], goal: Point) -> None:
        self.level = level
        self.lengths = Counter(lengths)
        self.stumps = [goal, *sorted(level.stumps - {goal})]
        self.node = {stump: index for index, stump in enumerate(self.stumps)}
        every = ((a, b) for a in sorted(level.stumps) for b in level.neighbours[a] if a < b)
        self.spans: list[Span] = [each for each in every if length(each) in self.lengths]
        self._number = {each: index for index, each in enumerate(self.spans)}
        pairs = [(self.node[a], self.node[b]) for a, b in self.spans]
        self._ends = np.array(pairs, np.int16).reshape(-1, 2)
        x1, y1, x2, y2 = np.array(self.spans, np.int16).reshape(-1, 4).T
        self._span_lengths = x2 - x1 + y2 - y1
        # This is `rules.crosses` for every pair of spans at once.
        over = (x1[:, None] < x1) & (x1 < x2[:, None]) & (y1 < y1[:, None]) & (y1[:, None] < y2)
        self._clashes = (over | over.T | np.eye(len(x1), dtype=bool)).view(np.uint8)
        self.graph = self._build_graph(self._ends, np.ones(len(x1), bool))
        planks = len(lengths)
        most = 1 + planks * max(len(self.spans), 8 * (planks + 1))
        self.scratch = Scratch(
            successors=np.empty((most, planks + 1), np.int16),
            costs=np.empty(most, np.int16),
            links=np.empty(planks + 1, np.int32),
            near=np.empty(2 * planks + 2, np.int32),
            far=np.empty(2 * planks + 2, np.int32),
            key=np.empty(planks + 2, np.int16),
            queue=np.empty(len(self.spans), np.int16),
            moves_to=np.zeros(len(self.spans), np.int16),
        )
        self.patterns: list[Pattern] = []
        self.table_entries = 0

    def row(self, state: State, merged: bool) -> Row:
        """Return a state as a row. If `merged`, the walker is put on his least reachable node."""
        stumps = walks(state.planks, state.at) if merged else [state.at]
        spans = sorted(self._number[plank] for plank in state.planks)
        return np.array([*spans, min(self.node[stump] for stump in stumps)], np.int16)

    def state(self, row: Sequence[int]) -> State:
        """Return the state that a kernel's row stands for."""
        return State(self.stumps[row[-1]], frozenset(self.spans[number] for number in row[:-1]))

    def tables(self, row: Row | None, by_steps: bool = False) -> HeuristicTables:
        """Build the heuristic's tables, for every state that can be reached from this row.

        With None for the row, it returns empty tables, which are enough for Dijkstra.
        """
        patterns = [] if row is None else self._choose_patterns(by_steps)
        self.patterns = patterns
        # Allow n + 1 places for the walker in each arrangement of n planks.
        sizes = [
            self._count_arrangements(p) * (1 + sum(self.lengths[n] for n in p)) for p in patterns
        ]
        nodes, spans = (0, 0) if row is None else (len(self.stumps), len(self.spans))
        tables = HeuristicTables(
            gaps=np.empty((nodes, spans), np.int16),
            hops=np.empty(nodes, np.int16),
            ends=np.empty((len(patterns), spans, 2), np.int16),
            nodes=np.empty((len(patterns), nodes), np.int16),
            store=new_state_table(sum(sizes) + 1, len(self.scratch.key)),
            distances=np.empty(sum(sizes) + 1, np.int16),
        )
        if row is None:
            return tables
        fill_gaps(self.graph, tables, *np.empty((2, nodes), np.int16))
        count = 0
        for index, (pattern, size) in enumerate(zip(patterns, sizes, strict=True)):
            count = self._fill_database(tables, index, pattern, row, count, size)
        self.table_entries = count + tables.gaps.size + tables.hops.size
        return tables

    def _fill_database(
        self, tables: HeuristicTables, index: int, pattern: Pattern, row: Row, first: int, size: int
    ) -> int:
        """Fill the database of one pattern, of at most `size` states numbered from `first`.

        Returns the next free number.
        """
        kept = (self._span_lengths[:, None] == pattern).any(axis=1)
        # Stumps that bridges join are one node of the pattern's graph.
        bridged = UnionFind[int](self._ends[~kept].tolist())
        numbers: dict[int, int] = {}
        nodes = [numbers.setdefault(bridged.find(n), len(numbers)) for n in range(len(self.stumps))]
        tables.nodes[index] = nodes
        graph = self._build_graph(tables.nodes[index][self._ends], kept)
        tables.ends[index] = np.where(kept[:, None], graph.ends, NONE)
        starts = np.empty(2 * size + 4, np.int32)
        capacity = _EDGES_A_STATE * size
        slots = tables.store.slots.copy()
        while True:
            planks = project(tables, index, row, self.scratch)
            edges = np.empty(capacity, np.int32)
            count = fill_pattern(graph, tables, planks, first, edges, starts, self.scratch)
            if count != NONE:
                return count
            # There were too many edges, so forget this pattern's states and try again.
            tables.store.slots[:] = slots
            capacity *= 8

    def _build_graph(self, ends: NDArray[np.int16], kept: NDArray[np.bool_]) -> SpanGraph:
        """Build the graph of spans with these ends. Only the `kept` ones are listed at nodes."""
        ends = np.sort(ends, axis=1)
        listed = np.stack([kept, kept & (ends[:, 0] != ends[:, 1])], axis=1)
        nodes = ends[listed]
        spans = listed.nonzero()[0]
        order = nodes.argsort(kind="stable")
        first = np.searchsorted(nodes[order], np.arange(len(self.stumps) + 1)).astype(np.int32)
        return SpanGraph(
            ends, self._span_lengths, self._clashes, first, spans[order].astype(np.int16)
        )

    def _count_arrangements(self, pattern: Iterable[int]) -> int:
        """Count the ways to put the planks of these lengths on spans, ignoring any crossings."""
        places = self._span_lengths.tolist()
        return math.prod(math.comb(places.count(n), self.lengths[n]) for n in pattern)

    def _choose_patterns(self, by_steps: bool) -> list[Pattern]:
        """Split the lengths into patterns, each time taking the largest table that still fits."""
        sizes = {n: self._count_arrangements([n]) for n in self.lengths}
        # A search by steps has many states for each arrangement, so there tables always pay.
        budget = _MAX_BUDGET if by_steps else math.prod(sizes.values()) // _PUZZLE_TO_TABLES
        budget = min(budget, _MAX_BUDGET)
        if budget < _MIN_BUDGET:
            return []
        lengths = sorted(sizes, key=sizes.__getitem__)[:_MAX_LENGTHS]
        # A pattern of every length would be the puzzle itself.
        subsets = (c for k in range(1, len(self.lengths)) for c in combinations(lengths, k))
        size = {pattern: math.prod(sizes[n] for n in pattern) for pattern in subsets}
        patterns: list[Pattern] = []
        for pattern in sorted(size, key=lambda pattern: -size[pattern]):
            if size[pattern] <= budget and all(map(set(pattern).isdisjoint, patterns)):
                patterns.append(pattern)
                budget -= size[pattern]
        return patterns


def new_state_table(states: int, width: int) -> StateTable:
    """Return an empty hash table for so many states, each a row of `width` numbers."""
    slots = 1 << (states + states // 2).bit_length()
    return StateTable(np.empty((states, width), np.int16), np.zeros(slots, np.int32))


def lengths_in(state: State) -> list[int]:
    """Return the length of every plank in a state, including one in hand."""
    return [*map(length, state.planks), *([state.carried] if state.carried else [])]
