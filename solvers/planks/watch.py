"""Recording A*'s expansions so that the board can step through them."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solvers.errors import LimitReached
from solvers.jobs import Work
from solvers.planks.plain import is_small
from solvers.planks.rules import Level, Point, Span, State
from solvers.planks.solver import Algorithm, Cost, Solution, searching, solving, solving_plainly

MAX_STEPS = 200_000  # that are kept of a longer search: the last ones
WINDOW_STATES = 4_000_000
_PATIENCE = 25_000  # states, which take plain Python half a second


@dataclass(frozen=True, eq=False)
class Recording:
    """Each array has a row for each state expanded, and a last for the goal if it was found."""

    solution: Solution
    skipped: int  # the states expanded before the first row
    spans: list[Span]
    stumps: list[Point]
    rows: NDArray[np.int16]
    reached: NDArray[np.int16]  # the spans of the planks that the walker can reach, or -1
    g: NDArray[np.int32]
    h: NDArray[np.int32]
    frontier: NDArray[np.int32]  # its size before the first row, and then after each

    def __len__(self) -> int:
        return len(self.rows)

    def state(self, index: int) -> State:
        *planks, walker = self.rows[index].tolist()
        return State(self.stumps[walker], frozenset(self.spans[number] for number in planks))

    def heat(self, steps: int) -> dict[Span, int]:
        """In how many of the first states the walker could reach a plank on each span."""
        counts = np.bincount(self.reached[:steps].ravel() + 1)[1:].tolist()
        return {self.spans[number]: count for number, count in enumerate(counts) if count}


def recording(level: Level, state: State) -> Generator[Work, None, Recording | None]:
    """None if the answer needs no search."""
    from solvers.planks.kernels.search import FRONTIER, STATE, G, H

    job = searching(level, state, Cost.MOVES, Algorithm.A_STAR, WINDOW_STATES)
    solution, engine = yield from job
    if not engine or not (engine.expanded or solution.actions):
        return None
    skipped = max(0, engine.expanded - MAX_STEPS)
    order = engine.search.order[: engine.expanded]
    states = order[skipped:, STATE]
    frontier = np.append(np.int32(engine.first_frontier), order[:, FRONTIER])[skipped:].copy()
    if solution.actions is not None:
        states = np.append(states, engine.goal_state)
        frontier = np.append(frontier, frontier[-1] - 1)
    rows, notes = engine.search.store.rows[states], engine.search.notes[states]
    mine = engine.walker_masks(rows)[:, None] >> np.arange(rows.shape[1] - 1) & 1
    reached = np.where(mine, rows[:, :-1], -1).astype(np.int16)
    arrays = rows, reached, notes[:, G], notes[:, H], frontier
    return Recording(solution, skipped, engine.model.spans, engine.model.stumps, *arrays)


def answering(
    level: Level, state: State, algorithm: Algorithm
) -> Generator[Work, None, Solution | str]:
    """The solution, or why the search stopped."""
    try:
        return (yield from solving(level, state, Cost.MOVES, algorithm, WINDOW_STATES))
    except LimitReached as error:
        return str(error)


def hinting(level: Level, state: State) -> Generator[Work, None, Solution | str]:
    """`answering`, which for a small level needs no kernel."""
    if is_small(level):
        return (yield from solving_plainly(level, state))
    return (yield from answering(level, state, Algorithm.A_STAR))


def hinting_quickly(level: Level, state: State) -> Generator[Work, None, Solution]:
    return solving_plainly(level, state, _PATIENCE)
