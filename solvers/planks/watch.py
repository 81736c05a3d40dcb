"""The planks' searches as the window's jobs: for Watch, for hints, and for a level's par."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solvers.errors import LimitReached
from solvers.jobs import Work
from solvers.planks.ids import StateIds
from solvers.planks.plain import is_small
from solvers.planks.rules import Level, Span, State
from solvers.planks.solver import Cost, Solution, searching, solving_plainly
from solvers.search.method import Algorithm
from solvers.search.trace import Trace

MAX_STEPS = 200_000  # Watch keeps only this many expansions, from the end of a longer search.
WINDOW_STATES = 4_000_000  # the most states that a search for the window may store
_PATIENCE = 25_000  # the states after which a quick hint turns greedy: half a second's work


@dataclass(frozen=True, eq=False)
class WatchedSearch:
    """A*'s trace, with what the board needs in order to draw it. A step is one expansion."""

    start: State
    solution: Solution
    trace: Trace
    states: StateIds  # the trace's ids. Its first nodes are those expanded, in order
    reached: NDArray[np.int16]  # by step: the spans of the planks that the walker can reach, or -1
    first_frontier_size: int  # before the first expansion that was kept

    def __len__(self) -> int:
        return len(self.trace)

    def frontier_size(self, steps: int) -> int:
        """Return how many states were waiting after so many steps."""
        return self.trace.frontier_sizes.item(steps - 1) if steps else self.first_frontier_size

    def heat(self, steps: int) -> dict[Span, int]:
        """Count for each span how often it held a plank within the walker's reach.

        Only the first `steps` expansions are counted.
        """
        counts = np.bincount(self.reached[:steps].ravel() + 1)[1:].tolist()
        return {self.states.spans[number]: count for number, count in enumerate(counts) if count}


def watching(level: Level, state: State) -> Generator[Work, None, WatchedSearch | None]:
    """Run A* from a state, move by move, for Watch. Returns None if it expands no state."""
    job = searching(level, state, Cost.MOVES, Algorithm.A_STAR, WINDOW_STATES, every_move=True)
    solution, search = yield from job
    if not search or not (search.expanded or solution.actions is not None):
        return None
    trace = search.trace(last=MAX_STEPS)
    assert isinstance(trace.ids, StateIds)
    rows = trace.ids.rows[: len(trace)]
    within_reach = search.walker_masks(rows)[:, None] >> np.arange(rows.shape[1] - 1) & 1
    reached = np.where(within_reach, rows[:, :-1], -1).astype(np.int16)
    frontier_size = search.frontier_size_before(trace.first)
    return WatchedSearch(state, solution, trace, trace.ids, reached, frontier_size)


def solving_within_limit(
    level: Level, state: State, algorithm: Algorithm, every_move: bool = False
) -> Generator[Work, None, Solution | str]:
    """Solve by the kernels, and return the solution, or a message if the search hit its limit."""
    try:
        job = searching(level, state, Cost.MOVES, algorithm, WINDOW_STATES, every_move)
        solution, _ = yield from job
    except LimitReached as error:
        return str(error)
    return solution


def hinting(level: Level, state: State) -> Generator[Work, None, Solution | str]:
    """Find the fewest moves, and return the solution, or a message if the search hit its limit.

    A small level needs no kernel.
    """
    if is_small(level):
        return (yield from solving_plainly(level, state))
    return (yield from solving_within_limit(level, state, Algorithm.A_STAR))


def hinting_quickly(level: Level, state: State) -> Generator[Work, None, Solution]:
    """Find a solution without any kernel. In a large level, it may not be the shortest."""
    return solving_plainly(level, state, _PATIENCE)
