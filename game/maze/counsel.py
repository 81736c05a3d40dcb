"""The searches on show, and the shortest paths that the walk is compared with."""

from bisect import bisect_right
from dataclasses import replace
from functools import partial

from game.maze.match import State
from game.maze.views.picture import Line
from game.shell.playback import Playback
from game.shell.worker import Channels
from game.ui import theme
from solvers.jobs import Work
from solvers.maze import Algorithm, Maze, Solution
from solvers.maze.grid import Cell
from solvers.maze.search import RACERS
from solvers.maze.solver import KERNELS, needs_kernels
from solvers.maze.watch import Recording, recording, solving

_SEARCH, _SHORTEST, _HINT = "search", "shortest", "hint"
_SECONDS = 12  # that a search takes to play
_SLOWEST = 8  # cells a second
_EVENTS_A_SECOND = 2.5  # when a race is stepped


class Searches:
    def __init__(self, worker: Channels, playback: Playback) -> None:
        self._worker, self._playback = worker, playback
        self.algorithms: tuple[Algorithm, ...] = ()
        self.recordings: list[Recording] = []
        self.lines: list[tuple[Line, ...]] = []  # each recording's path
        self._next: tuple[Maze, bool] | None = None
        self._last_step = 0
        self._events_behind = 0.0

    @property
    def racing(self) -> bool:
        return self.algorithms == RACERS

    @property
    def work(self) -> Work | None:
        running = self._worker.running(_SEARCH)
        return (self._worker.progress(_SEARCH) or Work("Searching")) if running else None

    @property
    def by_event(self) -> bool:
        """Whether a step of the playback is one line of the loop, rather than one cell."""
        return len(self.recordings) == 1 and self.recordings[0].log is not None

    @property
    def step(self) -> int:
        """How many cells have been visited, on the clock that all the searches share."""
        log = self.recordings[0].log if self.by_event else None
        return bisect_right(log.visits, self._playback.step) if log else self._playback.step

    def events(self, search: Recording) -> int:
        if self.by_event or not search.log:
            return self._playback.step
        return search.log.end_of_step(self.step) - int(self._events_behind)

    def update(self, seconds: float) -> bool:
        """A single step of a race plays its events one by one. True while it does."""
        step, log = self._playback.step, self.recordings[-1].log if self.recordings else None
        if step != self._last_step:
            stepped = step == self._last_step + 1 and not self._playback.playing
            self._last_step, self._events_behind = step, 0
            if stepped and log and self.racing:
                self._events_behind = log.end_of_step(step) - log.end_of_step(step - 1)
        busy = self._events_behind > 0
        self._events_behind = max(0, self._events_behind - max(seconds * _EVENTS_A_SECOND, 1e-6))
        return busy

    def show(self, algorithms: tuple[Algorithm, ...], maze: Maze, diagonal: bool) -> None:
        """Play these searches from their start."""
        self.algorithms, self.recordings, self._next = algorithms, [], None
        self._playback.load(0, 1)
        self._worker.cancel(_SEARCH)
        if algorithms:
            self._start(maze, diagonal, at_end=False)

    def follow(self, maze: Maze, diagonal: bool) -> None:
        """Show the finished searches of a maze that is being dragged about.

        A search under way is left to finish, or a steady drag would never see one.
        """
        if self._worker.running(_SEARCH):
            self._next = maze, diagonal
        elif self.algorithms and not (self.recordings and self.recordings[0].maze == maze):
            self._start(maze, diagonal, at_end=True)

    def _start(self, maze: Maze, diagonal: bool, at_end: bool) -> None:
        job, done = (recording, maze, self.algorithms, diagonal), partial(self._receive, at_end)
        self._worker.start(_SEARCH, *job, done=done, kernels=_kernels(maze))

    def _receive(self, at_end: bool, recordings: list[Recording]) -> None:
        self.recordings, self._events_behind = recordings, 0
        best = recordings[-1].solution.cost if self.racing else None
        self.lines = [_path_line(each.solution, best) for each in recordings]
        cells = max(map(len, recordings))
        length = len(recordings[0].log or ()) if self.by_event else cells
        self._playback.load(length, max(_SLOWEST, cells / _SECONDS) * length / cells)
        if at_end:
            self._playback.seek(length)
        if waiting := self._next:
            self._next = None
            self.follow(*waiting)


class Guide:
    """The least cost from the start, and when hints are on, the best way from the explorer."""

    def __init__(self, worker: Channels) -> None:
        self._worker = worker
        self.hinting = False
        self.shortest: Solution | None = None
        self.onward: Solution | None = None  # None while it is being worked out
        self.shortest_line: tuple[Line, ...] = ()
        self.onward_line: tuple[Line, ...] = ()
        self._asked: tuple[Maze, bool] | None = None

    @property
    def work(self) -> Work:
        return self._worker.progress(_HINT) or Work("Finding the best way")

    @property
    def next_cell(self) -> Cell | None:
        path = self.onward.path if self.onward and self.hinting else None
        return (int(path[1, 0]), int(path[1, 1])) if path is not None and len(path) > 1 else None

    def look(self, state: State) -> None:
        maze, kernels = state.maze, _kernels(state.maze)
        if self._asked != (maze, state.diagonal):
            self._asked, self.shortest = (maze, state.diagonal), None
            self.shortest_line = self.onward_line = ()
            self._worker.start(
                _SHORTEST, solving, *self._asked, done=self._set_shortest, kernels=kernels
            )
        self.onward = None
        self._worker.cancel(_HINT)
        if self.hinting:
            job = solving, replace(maze, start=state.trail.cell), state.diagonal
            self._worker.start(_HINT, *job, done=self._set_onward, kernels=kernels)

    def toggle(self, state: State) -> None:
        self.hinting, self.onward_line = not self.hinting, ()
        self.look(state)

    def _set_shortest(self, solution: Solution) -> None:
        self.shortest, self.shortest_line = solution, _path_line(solution)

    def _set_onward(self, solution: Solution) -> None:
        self.onward, self.onward_line = solution, _path_line(solution)


def _path_line(solution: Solution, best: float | None = None) -> tuple[Line, ...]:
    """In a race, only a path of least cost is gold."""
    if solution.path is None:
        return ()
    golden = best is None or solution.cost == best
    return (Line(solution.path, theme.BEST) if golden else Line(solution.path, theme.TEXT, 0.6),)


def _kernels(maze: Maze) -> str | None:
    return KERNELS if needs_kernels(maze) else None
