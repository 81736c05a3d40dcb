"""Recording a search so that any moment of it can be shown.

step:  one cell visited.
event: within a step, one line of the loop, or one swap inside the heap. Only the readable loop
       has events.
"""

import time
from array import array
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.graph import MinHeap, Searcher
from solvers.jobs import Work
from solvers.maze.grid import STEPS, STRAIGHT, Cell, Maze, cost_of, estimate_units
from solvers.maze.search import PRIORITIES, Algorithm, Trail, explore, new_frontier
from solvers.maze.solver import Solution, needs_kernels, solution_from, solve, solve_compiled

NEVER = np.iinfo(np.int32).max
_CHECKPOINT = 512  # events between stored copies of the frontier


class Event(IntEnum):
    ADD = 0
    SIFT_UP = 1
    REMOVE = 2
    SIFT_DOWN = 3
    SKIP = 4
    VISIT = 5


class Moment(NamedTuple):
    """The frontier just after an event, as the serials of its trails in the order stored."""

    event: Event
    frontier: list[int]
    trail: int  # the one being added, removed, skipped or visited
    places: tuple[int, ...]  # in the frontier, that the event changed


@dataclass
class Log:
    """Every operation on the frontier, in a form that can be played again."""

    algorithm: Algorithm
    trails: "array[float]" = field(default_factory=lambda: array("d"))  # x, y and g by serial
    events: "array[int]" = field(default_factory=lambda: array("i"))  # kind, trail, two places
    visits: list[int] = field(default_factory=list)  # the number of events up to each visit
    checkpoints: list[list[int]] = field(default_factory=lambda: [[]])

    def __len__(self) -> int:
        return len(self.events) // 4

    def trail(self, serial: int) -> tuple[Cell, float]:
        x, y, g = self.trails[3 * serial : 3 * serial + 3]
        return (int(x), int(y)), g

    def end_of_step(self, step: int) -> int:
        """The number of events until that step's neighbours have all been added."""
        count = self.visits[min(step, len(self.visits)) - 1] if step else 0
        while count < len(self) and self.events[4 * count] <= Event.SIFT_UP:
            count += 1
        return count

    def at(self, count: int) -> Moment:
        """After the first `count` events, of which there must be at least one."""
        block = min(count // _CHECKPOINT, len(self.checkpoints) - 1)
        frontier = list(self.checkpoints[block])
        numbers = iter(self.events[4 * block * _CHECKPOINT : 4 * count])
        add, remove = Event.ADD.value, Event.REMOVE.value
        for kind, trail, one, other in zip(numbers, numbers, numbers, numbers, strict=True):
            if other >= 0:  # only a sift has two places
                frontier[one], frontier[other] = frontier[other], frontier[one]
            elif kind == add:
                frontier.append(trail)
            elif kind == remove and self.algorithm is Algorithm.QUEUE:
                del frontier[0]
            elif kind == remove:
                last = frontier.pop()
                if frontier and self.algorithm in PRIORITIES:
                    frontier[0] = last
        kind, trail, *places = self.events[4 * count - 4 : 4 * count]
        return Moment(Event(kind), frontier, trail, tuple(p for p in places if p >= 0))

    def record(self, event: Event, trail: int, one: int = -1, other: int = -1) -> None:
        self.events.extend((event, trail, one, other))


@dataclass(frozen=True, eq=False)
class Recording:
    """The grids are indexed `[y, x]`. After n steps, a cell with `visited_at < n` is visited."""

    maze: Maze
    algorithm: Algorithm
    diagonal: bool
    solution: Solution
    order: NDArray[np.int16]  # (x, y) of each step
    g: NDArray[np.float64]  # of each step
    visited_at: NDArray[np.int32]
    reached_at: NDArray[np.int32]  # the step that put the cell on the frontier
    reached: NDArray[np.int32]  # how many cells have been, after each number of steps
    log: Log | None

    def __len__(self) -> int:
        return len(self.order)

    def frontier_size(self, step: int) -> int:
        step = min(step, len(self))
        return int(self.reached[step]) - step

    def h(self, cell: Cell) -> float:
        return cost_of(estimate_units(cell, self.maze.goal, self.diagonal))

    def g_at(self, cell: Cell, step: int) -> float | None:
        """For a cell on the frontier, that of the cheapest trail that is waiting."""
        if self.visited_at[cell[1], cell[0]] < step or cell == self.maze.start:
            return float(self.g[self.visited_at[cell[1], cell[0]]])
        if self.reached_at[cell[1], cell[0]] >= step:
            return None
        return min(
            float(self.g[at]) + self.maze.step_units((x, y), cell) / STRAIGHT
            for x, y in self.maze.neighbours(cell, self.diagonal)
            if (at := self.visited_at[y, x]) < step and (x, y) != self.maze.goal
        )


def recording(
    maze: Maze, algorithms: Sequence[Algorithm], diagonal: bool
) -> Generator[Work, None, list[Recording]]:
    recordings = []
    for index, algorithm in enumerate(algorithms):
        yield Work("Searching", index / len(algorithms))
        recordings.append(_record(maze, algorithm, diagonal))
    return recordings


def solving(maze: Maze, diagonal: bool) -> Generator[Work, None, Solution]:
    yield Work("Searching", 0)
    return solve(maze, diagonal=diagonal)


_Visits = tuple[Solution, NDArray[np.int32], NDArray[np.float64], Log | None]


def _record_kernel(maze: Maze, algorithm: Algorithm, diagonal: bool) -> _Visits:
    from solvers.maze.compiled import CompiledMaze

    compiled = CompiledMaze(maze)
    solution = solve_compiled(compiled, maze, algorithm, diagonal)
    return solution, *compiled.visits(solution.visited), None


def _record_loop(maze: Maze, algorithm: Algorithm, diagonal: bool) -> _Visits:
    log, began = Log(algorithm), time.perf_counter()
    spy = _Spy(new_frontier(algorithm, maze.goal, diagonal, _WatchedHeap), log)
    trails = []
    for trail in explore(maze, spy, diagonal):
        spy.unjudged = None
        log.record(Event.VISIT, trail.serial)
        log.visits.append(len(log))
        trails.append(trail)
    spy.note_skip()
    for count in range(_CHECKPOINT, len(log), _CHECKPOINT):
        log.checkpoints.append(log.at(count).frontier)
    method = "MinHeap" if algorithm in PRIORITIES else algorithm.title()
    order = np.array([trail.end for trail in trails], np.int32)
    g = np.array([trail.g / STRAIGHT for trail in trails], np.float64)
    return solution_from(trails, maze.goal, began, method), order, g, log


def _record(maze: Maze, algorithm: Algorithm, diagonal: bool) -> Recording:
    search = _record_kernel if needs_kernels(maze) else _record_loop
    solution, order, g, log = search(maze, algorithm, diagonal)
    is_open = np.pad(maze.costs() > 0, 1)
    times = np.full(is_open.shape, NEVER, np.int32)
    times[order[:, 1] + 1, order[:, 0] + 1] = np.arange(len(order))
    visited_at = times[1:-1, 1:-1].copy()
    times[maze.goal[1] + 1, maze.goal[0] + 1] = NEVER  # the search ends there, adding nothing

    def beside(dx: int, dy: int) -> tuple[slice, slice]:
        return slice(1 + dy, 1 + dy + maze.height), slice(1 + dx, 1 + dx + maze.width)

    reached_at = np.full_like(visited_at, NEVER)
    for dx, dy in STEPS if diagonal else STEPS[:4]:
        from_there = times[beside(dx, dy)]
        if dx and dy:
            no_corner = is_open[beside(dx, 0)] & is_open[beside(0, dy)]
            from_there = np.where(no_corner, from_there, NEVER)
        np.minimum(reached_at, from_there, out=reached_at)
    reached_at[~is_open[beside(0, 0)]] = NEVER
    reached_at[maze.start[1], maze.start[0]] = -1
    reached = np.bincount(reached_at[reached_at != NEVER] + 1, minlength=len(order) + 1).cumsum()
    grids = visited_at, reached_at, reached.astype(np.int32)
    return Recording(maze, algorithm, diagonal, solution, order.astype(np.int16), g, *grids, log)


class _WatchedHeap(MinHeap[Trail]):
    swaps: list[tuple[int, int]]

    def _swap(self, i: int, j: int) -> None:
        self.swaps.append((i, j))
        super()._swap(i, j)


class _Spy(Searcher[Trail]):
    """Stands between the loop and its frontier, and writes down what passes."""

    def __init__(self, frontier: Searcher[Trail], log: Log) -> None:
        self._frontier, self._log = frontier, log
        self._swaps: list[tuple[int, int]] = []
        self.unjudged: int | None = None  # removed, and not yet known to be visited or skipped
        if isinstance(frontier, _WatchedHeap):
            frontier.swaps = self._swaps

    def add(self, item: Trail) -> None:
        self._log.trails.extend((*item.end, item.g / STRAIGHT))
        self._log.record(Event.ADD, item.serial, len(self))
        self._frontier.add(item)
        self._note_swaps(Event.SIFT_UP, item)

    def remove(self) -> Trail:
        self.note_skip()
        trail = self._frontier.remove()
        self._log.record(Event.REMOVE, trail.serial)
        self._note_swaps(Event.SIFT_DOWN, trail)
        self.unjudged = trail.serial
        return trail

    def note_skip(self) -> None:
        if self.unjudged is not None:
            self._log.record(Event.SKIP, self.unjudged)

    def peek(self) -> Trail:
        return self._frontier.peek()

    def __len__(self) -> int:
        return len(self._frontier)

    def __iter__(self) -> Iterator[Trail]:
        return iter(self._frontier)

    def _note_swaps(self, event: Event, trail: Trail) -> None:
        for places in self._swaps:
            self._log.record(event, trail.serial, *places)
        self._swaps.clear()
