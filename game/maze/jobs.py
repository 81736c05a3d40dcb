"""The solvers as the window sees them: the searches on show, the best ways, and the evaluation."""

from dataclasses import replace

from game.maze.match import MazeMatch
from game.shell.job import Job
from game.shell.playback import Playback
from game.shell.worker import Worker
from solvers.maze import Algorithm, Evaluation, Maze, Solution, Style
from solvers.maze.evaluation import evaluating
from solvers.maze.methods import RACERS
from solvers.maze.solver import KERNELS, needs_kernels, solving_plainly
from solvers.maze.watch import Flood, flooding, solving

_SECONDS = 12  # that a search takes to play
_SLOWEST = 8  # cells a second
_GRACE = 0.5  # seconds for which the search of the maze before an edit may stay on show
_MAZES, _SIZE, _SHOTS = 10, (50, 50), 1  # of an evaluation


class Searches:
    def __init__(self, worker: Worker, playback: Playback, maze: Maze, diagonal: bool) -> None:
        self._playback, self._maze, self._diagonal = playback, maze, diagonal
        self.job = Job(worker, flooding, kernels=_kernels, on_report=self._play, doing="Searching")
        self.algorithms: tuple[Algorithm, ...] = ()
        self._latest: list[Flood] = []  # they stay on show briefly, so that a drag is smooth
        self._waited = 0.0  # for those that will replace them

    @property
    def floods(self) -> list[Flood]:
        outdated = self.job.failure or (self.job.work and self._waited > _GRACE)
        return [] if outdated else self._latest

    def flood(self, index: int) -> Flood | None:
        return self.floods[index] if self.floods else None

    @property
    def racing(self) -> bool:
        return self.algorithms == RACERS

    @property
    def step(self) -> int:
        """How many cells have been visited, on the clock that all the searches share."""
        return self._playback.step

    def update(self, seconds: float) -> bool:
        """True if searches that are out of date have just gone from view."""
        shown = bool(self.floods)
        self._waited = self._waited + seconds if self.job.work else 0
        if self._latest and not self.floods:
            self._playback.load(0, 1)
        return shown != bool(self.floods)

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

    def _play(self, floods: list[Flood]) -> None:
        after_edit = bool(self._latest)
        self._latest = floods
        cells = max(map(len, floods))
        self._playback.load(cells, max(_SLOWEST, cells / _SECONDS))
        if after_edit:
            self._playback.seek(cells)
        if self._waited <= _GRACE:  # a slower one is out of date if the drag has gone on
            self._waited = 0
        self._ask()


class Guide:
    """The least cost from the start, and when hints are on, the best way from the explorer."""

    def __init__(self, worker: Worker, match: MazeMatch) -> None:
        self._match = match
        self.shortest = Job(worker, solving, kernels=_kernels)
        doing = "Finding the best way"
        self.hint = Job(
            worker,
            solving,
            kernels=_kernels,
            quick=solving_plainly,
            on_report=self._keep,
            doing=doing,
        )
        self.hinting = False
        self.gold: Solution | None = None  # outlasts a step, so as not to flicker

    @property
    def onward(self) -> Solution | None:
        return (self._match.node.analysis or self.hint.quick) if self.hinting else None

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
