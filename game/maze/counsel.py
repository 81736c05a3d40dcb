"""The solvers as the window sees them: the searches on show, the best ways, and the evaluation."""

from bisect import bisect_right
from dataclasses import replace

from game.maze.match import MazeMatch
from game.shell.job import Job
from game.shell.playback import Playback
from game.shell.worker import Worker
from solvers.maze import Algorithm, Evaluation, Maze, Solution, Style
from solvers.maze.evaluation import evaluating
from solvers.maze.search import RACERS
from solvers.maze.solver import KERNELS, needs_kernels
from solvers.maze.watch import Recording, recording, solving

_SECONDS = 12  # that a search takes to play
_SLOWEST = 8  # cells a second
_GRACE = 0.5  # seconds for which the search of the maze before an edit may stay on show
_EVENTS_A_SECOND = 2.5  # when a race is stepped
_MAZES, _SIZE, _SHOTS = 10, (50, 50), 1  # of an evaluation


class Searches:
    def __init__(self, worker: Worker, playback: Playback, maze: Maze, diagonal: bool) -> None:
        self._playback, self._maze, self._diagonal = playback, maze, diagonal
        self.job = Job(worker, recording, kernels=_kernels, heard=self._play, doing="Searching")
        self.algorithms: tuple[Algorithm, ...] = ()
        self._latest: list[Recording] = []  # they stay on show briefly, so that a drag is smooth
        self._waited = 0.0  # for those that will replace them
        self._last_step = 0
        self._events_behind = 0.0

    @property
    def recordings(self) -> list[Recording]:
        outdated = self.job.failure or (self.job.work and self._waited > _GRACE)
        return [] if outdated else self._latest

    def recording(self, index: int) -> Recording | None:
        return self.recordings[index] if self.recordings else None

    @property
    def racing(self) -> bool:
        return self.algorithms == RACERS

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
        shown = bool(self.recordings)
        self._waited = self._waited + seconds if self.job.work else 0
        if self._latest and not self.recordings:
            self._playback.load(0, 1)
        step, log = self._playback.step, self.recordings[-1].log if self.recordings else None
        if step != self._last_step:
            stepped = step == self._last_step + 1 and not self._playback.playing
            self._last_step, self._events_behind = step, 0
            if stepped and log and self.racing:
                self._events_behind = log.end_of_step(step) - log.end_of_step(step - 1)
        busy = self._events_behind > 0 or shown != bool(self.recordings)
        self._events_behind = max(0, self._events_behind - max(seconds * _EVENTS_A_SECOND, 1e-6))
        return busy

    def show(self, algorithms: tuple[Algorithm, ...]) -> None:
        """Play these searches from their start."""
        self.algorithms, self._latest = algorithms, []
        self._playback.load(0, 1)
        self.job.cancel()
        self._ask()

    def look(self, maze: Maze, diagonal: bool, edited: bool) -> None:
        """An edit shows its searches finished. Any other change of maze plays them again."""
        changed = (maze, diagonal) != (self._maze, self._diagonal)
        self._maze, self._diagonal = maze, diagonal
        if edited:
            self._ask()
        elif changed:
            self.show(self.algorithms)

    def _ask(self) -> None:
        """A search under way is left to finish, or a steady drag would never see one."""
        if self.algorithms and not self.job.work:
            self.job.want(self._maze, self.algorithms, self._diagonal)

    def _play(self, recordings: list[Recording]) -> None:
        after_edit = bool(self._latest)
        self._latest, self._events_behind = recordings, 0
        cells = max(map(len, recordings))
        length = len(recordings[0].log or ()) if self.by_event else cells
        self._playback.load(length, max(_SLOWEST, cells / _SECONDS) * length / cells)
        if after_edit:
            self._playback.seek(length)
        if self._waited <= _GRACE:  # a slower one is out of date if the drag has gone on
            self._waited = 0
        self._ask()


class Guide:
    """The least cost from the start, and when hints are on, the best way from the explorer."""

    def __init__(self, worker: Worker, match: MazeMatch) -> None:
        self._match = match
        self.shortest = Job(worker, solving, kernels=_kernels)
        doing = "Finding the best way"
        self.hint = Job(worker, solving, kernels=_kernels, heard=self._keep, doing=doing)
        self.hinting = False
        self.gold: Solution | None = None  # outlasts a step, so as not to flicker

    @property
    def onward(self) -> Solution | None:
        return self._match.node.analysis if self.hinting else None

    def look(self, walked: bool = False) -> None:
        """The state has changed, by a walk or otherwise."""
        state, shortest = self._match.state, self.shortest.state
        self.shortest.want(state.maze, state.diagonal)
        if self.shortest.state is not shortest or not (self.hinting and walked):
            self.gold = None
        self.hint.cancel()
        if self.onward:
            self.gold = self.onward
        elif self.hinting:
            self.hint.want(replace(state.maze, start=state.trail.cell), state.diagonal)

    def toggle_hints(self) -> None:
        self.hinting = not self.hinting
        self.look()

    def _keep(self, hint: Solution) -> None:
        self.gold = hint
        self._match.keep_hint(hint)


class Evaluator:
    def __init__(self, worker: Worker, seed: int) -> None:
        self.job, self._seed = Job(worker, evaluating, doing="Starting"), seed
        self._earlier: Evaluation | None = None

    @property
    def result(self) -> Evaluation | None:
        return self.job.answer or self._earlier

    def run(self) -> None:
        self._earlier = self.result
        self.job.want(_MAZES, _SIZE, _SHOTS, self._seed, Style.BACKTRACKER)
        self._seed += _MAZES


def _kernels(maze: Maze, *_: object, **__: object) -> str | None:
    return KERNELS if needs_kernels(maze) else None
