"""Runs the planks' search kernel in batches, and enlarges its arrays as they fill."""

from collections.abc import Generator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from solvers.planks.compiled_level import CompiledLevel, lengths_in, new_state_table
from solvers.planks.ids import StateIds
from solvers.planks.kernels.heuristic import estimate, pattern_moves
from solvers.planks.kernels.search import (
    COUNTERS,
    ENTRIES,
    EXPANDED,
    FRONTIER,
    FULL,
    OPEN,
    PARENT,
    PAUSED,
    RUNS,
    STATE,
    STATES,
    STEPS,
    G,
    H,
    SearchArrays,
    advance,
    relax,
)
from solvers.planks.kernels.states import NONE, StateTable, rehash, walker_masks
from solvers.planks.kernels.successors import list_moves, list_runs, list_steps
from solvers.planks.rules import Level, Point, State
from solvers.search.trace import Trace

_INITIAL_CAPACITY = 1 << 12  # states
_GROWTH = 4  # the factor by which full arrays are enlarged
_BATCH = 20_000  # expansions between two reports of progress
_BUCKETS = 1 << 18  # more than ranks can differ within the frontier, since h is bounded

_Columns = NDArray[np.int32]


class CompiledSearch:
    """One run of A*, or of Dijkstra if it is not `informed`, by the kernels.

    Each of the `starts` is a state with empty hands, and its cost so far. `edges` is the kind of
    edge: `MOVES`, `RUNS` or `STEPS`.
    """

    def __init__(
        self,
        level: Level,
        goal: Point,
        starts: Sequence[tuple[State, int]],
        *,
        informed: bool,
        max_states: int,
        edges: int = RUNS,
    ) -> None:
        first_state, _ = starts[0]
        compiled_level = CompiledLevel(level, lengths_in(first_state), goal)
        self.compiled_level = compiled_level
        rows = [compiled_level.row(state, merged=edges != STEPS) for state, _ in starts]
        self.tables = compiled_level.tables(rows[0] if informed else None, edges == STEPS)
        self.goal_state = NONE  # the number of the goal's state, once it has been found
        self.at_limit = False  # whether the search stopped because it held `max_states`
        self._max_states = max_states
        capacity = max(len(starts), min(_INITIAL_CAPACITY, max_states))
        heads = np.zeros(_BUCKETS, np.int32)
        counts = np.zeros(COUNTERS, np.int64)
        self.arrays = SearchArrays(
            *_new_arrays(capacity, len(rows[0])), heads, counts, edges, informed
        )
        for row, (_, g) in zip(rows, starts, strict=True):
            relax(
                compiled_level.graph, self.tables, self.arrays, row, g, NONE, compiled_level.scratch
            )
        self._start_count = int(counts[OPEN])

    @property
    def expanded(self) -> int:
        """The number of states expanded so far, not counting the goal."""
        return int(self.arrays.counts[EXPANDED])

    def run(self) -> Generator[int, None, None]:
        """Search until the goal is found, the frontier is empty, or `max_states` is reached.

        After each batch, it yields the number of states expanded so far.
        """
        graph = self.compiled_level.graph
        scratch = self.compiled_level.scratch
        while True:
            outcome, self.goal_state = advance(graph, self.tables, self.arrays, _BATCH, scratch)
            if outcome == PAUSED:
                yield self.expanded
            elif outcome == FULL and len(self.arrays.state_data) < self._max_states:
                self._grow()
            else:
                self.at_limit = outcome == FULL
                return

    def path(self) -> list[State] | None:
        """List the states from a start to the goal, or return None if it was not found."""
        rows = self.arrays.store.rows[self._path_states()].tolist()
        return [self.compiled_level.state(row) for row in rows] or None

    def trace(self, last: int | None = None) -> Trace:
        """Return the trace of the search, or only of its `last` so many expansions.

        The goal counts as an expansion here, as in every trace. The ids are `StateIds`.
        """
        first = 0 if last is None else max(0, self.expanded - last)
        order = self.arrays.order[first : self.expanded]
        path = self._path_states()
        expanded = np.append(order[:, STATE], path[-1:])
        frontier_sizes = np.append(order[:, FRONTIER], self.arrays.counts[OPEN] - 1)
        states = np.append(expanded, path)
        ids = StateIds(
            self.arrays.store.rows[states], self.compiled_level.spans, self.compiled_level.stumps
        )
        return Trace(
            ids=ids,
            h=self.arrays.state_data[states, H].astype(np.float64),
            expanded=np.arange(len(expanded), dtype=np.int32),
            g=self.arrays.state_data[expanded, G],
            frontier_sizes=frontier_sizes[: len(expanded)].astype(np.int32),
            first=first,
            path_nodes=np.arange(len(expanded), len(states), dtype=np.int32),
        )

    def frontier_size_before(self, expansion: int) -> int:
        """Return how many states were waiting just before the expansion with this index."""
        return int(self.arrays.order[expansion - 1, FRONTIER]) if expansion else self._start_count

    def _path_states(self) -> NDArray[np.int32]:
        """Return the numbers of the states on the path, or none if the goal was not found."""
        numbers = []
        number = self.goal_state
        while number != NONE:
            numbers.append(number)
            number = int(self.arrays.state_data[number, PARENT])
        return np.array(numbers[::-1], np.int32)

    def walker_masks(self, rows: NDArray[np.int16]) -> NDArray[np.int32]:
        """Return for each state's row a bit mask of the planks that the walker can reach."""
        masks = np.empty(len(rows), np.int32)
        walker_masks(self.compiled_level.graph, rows, masks, self.compiled_level.scratch)
        return masks

    def _grow(self) -> None:
        """Move the search into larger arrays, of at most `max_states` states."""
        old = self.arrays
        counts = old.counts
        capacity = min(self._max_states, _GROWTH * len(old.state_data))
        larger = _new_arrays(capacity, old.store.rows.shape[1])
        new = SearchArrays(*larger, old.heads, counts, old.edges, old.informed)
        for source, target, count in (
            (old.store.rows, new.store.rows, counts[STATES]),
            (old.state_data, new.state_data, counts[STATES]),
            (old.entries, new.entries, counts[ENTRIES] + 1),
            (old.order, new.order, counts[EXPANDED]),
        ):
            target[:count] = source[:count]
        rehash(new.store, counts[STATES])
        self.arrays = new


def _new_arrays(capacity: int, width: int) -> tuple[StateTable, _Columns, _Columns, _Columns]:
    """Allocate the first four fields of a `SearchArrays`, for so many states of `width` numbers."""
    state_data = np.empty((capacity, 4), np.int32)
    entries = np.empty((3 * capacity, 2), np.int32)
    order = np.empty((capacity, 2), np.int32)
    return new_state_table(capacity, width), state_data, entries, order


@cache
def warm_up() -> None:
    """Run every kernel once, so that each is compiled or loaded from the cache."""
    stumps = frozenset({(0, 0), (1, 0), (3, 0), (4, 0)})
    level = Level(5, 1, stumps, (((0, 0), (1, 0)), ((1, 0), (3, 0))), (0, 0), (4, 0))
    starts = [(level.initial, 0)]
    # Only a search by steps builds pattern databases for so small a level.
    search = CompiledSearch(level, level.goal, starts, informed=True, max_states=9, edges=STEPS)
    graph = search.compiled_level.graph
    scratch = search.compiled_level.scratch
    row = search.arrays.store.rows[0]
    pattern_moves(search.tables, 0, row, scratch)
    estimate(graph, search.tables, row, True, scratch)
    for list_edges in (list_moves, list_runs, list_steps):
        list_edges(graph, row, scratch)
    list(search.run())
    rehash(new_state_table(1, 1), 0)
    search.walker_masks(search.arrays.store.rows[:1])
