"""The maze's background work: the searches being watched, the hints, and the evaluation."""

from dataclasses import replace

from game.maze.match import MazeMatch
from game.shell.job import Job
from game.shell.playback import Playback
from game.shell.worker import Worker
from solvers.maze import Algorithm, Maze, Solution, Style
from solvers.maze.evaluation import Evaluation, evaluating
from solvers.maze.methods import RACERS
from solvers.maze.shots.solver import Puzzle
from solvers.maze.solver import KERNELS, needs_kernels
from solvers.maze.watch import WatchedSearch, hinting, hinting_quickly, watching

_PLAYBACK_SECONDS = 12  # how long a search takes to play
_SLOWEST_RATE = 8  # cells a second
_GRACE_SECONDS = 0.5  # how long the old searches stay on screen after an edit
_EVALUATED_MAZES = 10
_EVALUATED_SIZE = 50, 50
_EVALUATED_SHOTS = 1


class Jobs:
    """Asks the solvers about one match, and holds their answers for the views."""

    def __init__(self, worker: Worker, playback: Playback, match: MazeMatch) -> None:
        self._playback = playback
        self._match = match

        self.search = Job(
            worker, watching, kernels=_kernels, on_report=self._play_search, doing="Searching"
        )
        self.algorithms: tuple[Algorithm, ...] = ()  # the searchers chosen for Watch
        self._puzzle = match.state.puzzle  # what to search, with any edit in progress
        self._diagonal = match.state.diagonal
        self._latest: list[WatchedSearch] = []  # the last searches that finished
        self._waited = 0.0  # the seconds spent waiting for newer ones

        self.shortest = Job(worker, hinting, kernels=_kernels)  # from the start, for the score
        self.hint = Job(
            worker,
            hinting,
            kernels=_kernels,
            quick=hinting_quickly,
            on_report=self._keep_hint,
            doing="Finding the best way",
        )
        self.hinting = False
        # The hint's line stays until the next step's has been found, so that it does not flicker.
        self.last_hint: Solution | None = None

        self.comparison = Job(worker, watching)  # the racers, once a walk in the dark has ended

        self.evaluation = Job(worker, evaluating, doing="Starting")
        self._evaluation_seed = match.setup.seed
        self._earlier_evaluation: Evaluation | None = None

    def position_changed(self, *, walked: bool, edited: bool) -> None:
        """Bring the hint and any watched searches up to date with the match's state."""
        state = self._match.state
        self._update_hint(walked)
        self.maze_changed(state.puzzle, state.diagonal, edited=edited)
        if state.dark and state.arrived and state.trail.steps:
            self.comparison.want(state.puzzle.maze, RACERS, state.diagonal, state.puzzle.shots)
        else:
            self.comparison.cancel()

    # Watch

    @property
    def watching(self) -> bool:
        """Whether any searcher has been chosen for Watch."""
        return bool(self.algorithms)

    @property
    def racing(self) -> bool:
        """Whether the stack, the queue and the heap are being watched side by side."""
        return self.algorithms == RACERS

    @property
    def watched(self) -> list[WatchedSearch]:
        """The searches to draw, one for each of the `algorithms`, or none while they are found.

        After an edit the old ones stay for a moment, so that a drag looks smooth.
        """
        outdated = self.search.failure or (self.search.work and self._waited > _GRACE_SECONDS)
        return [] if outdated else self._latest

    def watched_at(self, index: int) -> WatchedSearch | None:
        """Return the watched search with this index, or None if there are none to draw."""
        return self.watched[index] if self.watched else None

    @property
    def step(self) -> int:
        """How many expansions of each watched search the playback has shown."""
        return self._playback.step

    def watch(self, algorithms: tuple[Algorithm, ...]) -> None:
        """Search the maze with these searchers, and play the searches from their start."""
        self.algorithms = algorithms
        self._latest = []
        self._playback.load(0, 1)
        self.search.cancel()
        self._ask_for_search()

    def stop_watching(self) -> None:
        self.watch(())

    def maze_changed(self, puzzle: Puzzle, diagonal: bool, *, edited: bool) -> None:
        """Run the watched searches again on this maze, which may have an edit in progress.

        After an edit they are shown finished. After any other change they play from the start.
        """
        changed = (puzzle, diagonal) != (self._puzzle, self._diagonal)
        self._puzzle = puzzle
        self._diagonal = diagonal
        if edited:
            self._ask_for_search()
        elif changed:
            self.watch(self.algorithms)

    def update(self, seconds: float) -> bool:
        """Let time pass. Returns True if outdated searches have just been hidden or shown again."""
        shown = bool(self.watched)
        self._waited = self._waited + seconds if self.search.work else 0
        if self._latest and not self.watched:
            self._playback.load(0, 1)
        return shown != bool(self.watched)

    def _ask_for_search(self) -> None:
        """Ask for the searches of the present maze, unless some are running.

        Those are left to finish, or else a steady drag would never see a result.
        """
        if self.algorithms and not self.search.work:
            maze, shots = self._puzzle
            self.search.want(maze, self.algorithms, self._diagonal, shots)

    def _play_search(self, searches: list[WatchedSearch]) -> None:
        """Load finished searches into the playback, and ask again if the maze has changed since."""
        after_edit = bool(self._latest)
        self._latest = searches
        steps = max(map(len, searches))
        self._playback.load(steps, max(_SLOWEST_RATE, steps / _PLAYBACK_SECONDS))
        if after_edit:
            self._playback.seek(steps)
        if self._waited <= _GRACE_SECONDS:  # A slower result stays hidden if the drag has gone on.
            self._waited = 0
        self._ask_for_search()

    # Hints

    @property
    def best_path(self) -> Solution | None:
        """The cheapest path from the explorer to the goal, if hints are on and it is known."""
        return (self._match.node.analysis or self.hint.quick) if self.hinting else None

    def toggle_hints(self) -> None:
        self.hinting = not self.hinting
        self._update_hint(walked=False)

    def _update_hint(self, walked: bool) -> None:
        """Ask for the cheapest path from the start, and if hints are on, from the explorer."""
        state = self._match.state
        before = self.shortest.state
        self.shortest.want(state.puzzle.maze, state.diagonal, state.puzzle.shots)
        maze_changed = self.shortest.state is not before
        if maze_changed or not (self.hinting and walked):
            self.last_hint = None
        self.hint.cancel()
        if self.best_path:
            self.last_hint = self.best_path
        elif self.hinting:
            from_here = replace(state.maze, start=state.trail.cell)
            self.hint.want(from_here, state.diagonal, state.shots_left)

    def _keep_hint(self, hint: Solution) -> None:
        self.last_hint = hint
        self._match.keep_hint(hint)

    # The evaluation

    @property
    def last_evaluation(self) -> Evaluation | None:
        """The latest evaluation that has finished."""
        return self.evaluation.answer or self._earlier_evaluation

    def evaluate(self) -> None:
        """Compare the three searchers on the next ten random mazes."""
        self._earlier_evaluation = self.last_evaluation
        self.evaluation.want(
            _EVALUATED_MAZES,
            _EVALUATED_SIZE,
            _EVALUATED_SHOTS,
            self._evaluation_seed,
            Style.BACKTRACKER,
        )
        self._evaluation_seed += _EVALUATED_MAZES


def _kernels(maze: Maze, *_: object, **__: object) -> str | None:
    """Return the module that a job on this maze must compile, or None for a small maze."""
    return KERNELS if needs_kernels(maze) else None
