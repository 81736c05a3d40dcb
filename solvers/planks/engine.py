"""Running the kernels' search in batches, with its memory grown as it needs."""

from collections.abc import Generator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from solvers.planks.ids import StateIds
from solvers.planks.kernels.heuristic import estimate, pattern_moves
from solvers.planks.kernels.search import (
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
    Search,
    advance,
    reach,
)
from solvers.planks.kernels.states import NONE, Store, rehash, walker_masks
from solvers.planks.kernels.successors import list_moves, list_runs, list_steps
from solvers.planks.model import Model, lengths_in, new_store
from solvers.planks.rules import Level, Point, State
from solvers.search.trace import Trace

_FIRST_ROOM, _GROWTH = 1 << 12, 4
_BATCH = 20_000
_RING = 1 << 18  # more than ranks can differ within the frontier, since h stays below FAR

_Table = NDArray[np.int32]


class Engine:
    """One search from some `starts`, each a state with empty hands and its cost so far."""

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
        self.model = model = Model(level, lengths_in(starts[0][0]), goal)
        rows = [model.row(state, merged=edges != STEPS) for state, _ in starts]
        self.tables = model.tables(rows[0] if informed else None, edges == STEPS)
        self.goal_state = NONE
        self.at_limit = False
        self._max_states = max_states
        room = max(len(starts), min(_FIRST_ROOM, max_states))
        heads, counts = np.zeros(_RING, np.int32), np.zeros(6, np.int64)
        arrays = _new_arrays(room, len(rows[0]))
        self.search = Search(*arrays, heads, counts, edges, informed)
        for row, (_, g) in zip(rows, starts, strict=True):
            reach(model.graph, self.tables, self.search, row, g, NONE, model.scratch)
        self._starts = int(counts[OPEN])

    @property
    def expanded(self) -> int:
        return int(self.search.counts[EXPANDED])

    def run(self) -> Generator[int, None, None]:
        """Yields the number of states expanded so far."""
        graph, scratch = self.model.graph, self.model.scratch
        while True:
            why, self.goal_state = advance(graph, self.tables, self.search, _BATCH, scratch)
            if why == PAUSED:
                yield self.expanded
            elif why == FULL and len(self.search.notes) < self._max_states:
                self._grow()
            else:
                self.at_limit = why == FULL
                return

    def path(self) -> list[State] | None:
        """List the states from a start to the goal, or return None if it was not found."""
        rows = self.search.store.rows[self._path_states()].tolist()
        return [self.model.state(row) for row in rows] or None

    def trace(self, last: int | None = None) -> Trace:
        """Return the trace of the search, or only of its `last` so many expansions.

        The goal counts as an expansion here, as in every trace. The ids are `StateIds`.
        """
        first = 0 if last is None else max(0, self.expanded - last)
        order = self.search.order[first : self.expanded]
        path = self._path_states()
        expanded = np.append(order[:, STATE], path[-1:])
        frontier_sizes = np.append(order[:, FRONTIER], self.search.counts[OPEN] - 1)
        states = np.append(expanded, path)
        ids = StateIds(self.search.store.rows[states], self.model.spans, self.model.stumps)
        return Trace(
            ids=ids,
            h=self.search.notes[states, H].astype(np.float64),
            expanded=np.arange(len(expanded), dtype=np.int32),
            g=self.search.notes[expanded, G],
            frontier_sizes=frontier_sizes[: len(expanded)].astype(np.int32),
            first=first,
            path_nodes=np.arange(len(expanded), len(states), dtype=np.int32),
        )

    def frontier_size_before(self, expansion: int) -> int:
        """Return how many states were waiting just before the expansion with this index."""
        return int(self.search.order[expansion - 1, FRONTIER]) if expansion else self._starts

    def _path_states(self) -> NDArray[np.int32]:
        """Return the numbers of the states on the path, or none if the goal was not found."""
        numbers = []
        number = self.goal_state
        while number != NONE:
            numbers.append(number)
            number = int(self.search.notes[number, PARENT])
        return np.array(numbers[::-1], np.int32)

    def walker_masks(self, rows: NDArray[np.int16]) -> NDArray[np.int32]:
        masks = np.empty(len(rows), np.int32)
        walker_masks(self.model.graph, rows, masks, self.model.scratch)
        return masks

    def _grow(self) -> None:
        old, counts = self.search, self.search.counts
        room = min(self._max_states, _GROWTH * len(old.notes))
        arrays = _new_arrays(room, old.store.rows.shape[1])
        self.search = new = Search(*arrays, old.heads, counts, old.edges, old.informed)
        for source, target, count in (
            (old.store.rows, new.store.rows, counts[STATES]),
            (old.notes, new.notes, counts[STATES]),
            (old.entries, new.entries, counts[ENTRIES] + 1),
            (old.order, new.order, counts[EXPANDED]),
        ):
            target[:count] = source[:count]
        rehash(new.store, counts[STATES])


def _new_arrays(room: int, width: int) -> tuple[Store, _Table, _Table, _Table]:
    """The parts of a `Search` that grow with it."""
    notes, entries, order = (np.empty(s, np.int32) for s in ((room, 4), (3 * room, 2), (room, 2)))
    return new_store(room, width), notes, entries, order


@cache
def warm_up() -> None:
    """Run every kernel. Only a search by steps gives so small a level its tables."""
    stumps = frozenset({(0, 0), (1, 0), (3, 0), (4, 0)})
    level = Level(5, 1, stumps, (((0, 0), (1, 0)), ((1, 0), (3, 0))), (0, 0), (4, 0))
    starts = [(level.initial, 0)]
    engine = Engine(level, level.goal, starts, informed=True, max_states=9, edges=STEPS)
    graph, row, scratch = engine.model.graph, engine.search.store.rows[0], engine.model.scratch
    pattern_moves(engine.tables, 0, row, scratch)
    estimate(graph, engine.tables, row, True, scratch)
    for list_edges in (list_moves, list_runs, list_steps):
        list_edges(graph, row, scratch)
    list(engine.run())
    rehash(new_store(1, 1), engine.search.counts[STATES] * 0)
    engine.walker_masks(engine.search.store.rows[:1])
