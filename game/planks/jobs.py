"""The planks' background work: a level's par, the hint, and the search being watched."""

from game.planks.match import PlanksMatch
from game.shell.job import Job
from game.shell.playback import Playback
from game.shell.worker import Worker
from solvers.planks import Action, Algorithm, Level, Solution, State
from solvers.planks.plain import is_small
from solvers.planks.solver import KERNELS, Plan
from solvers.planks.watch import (
    WatchedSearch,
    hinting,
    hinting_quickly,
    solving_within_limit,
    watching,
)

_PLAYBACK_SECONDS = 25  # how long a search takes to play
_SLOWEST_RATE = 2.5  # states a second
_FAILED = "the solver failed"
_UNSOLVABLE = "no solution exists: the diamond is out of reach"


class Jobs:
    """Asks the solvers about one match, and holds their answers for the views."""

    def __init__(self, worker: Worker, playback: Playback, match: PlanksMatch) -> None:
        self._playback = playback
        self._match = match
        self.shortest = Job(worker, hinting, kernels=_kernels)  # for the par of an own level
        self.hint = Job(
            worker, hinting, kernels=_kernels, quick=hinting_quickly, on_report=self._keep_hint
        )
        self.search = Job(worker, watching, kernels=KERNELS, on_report=self._play_search)
        self.dijkstra = Job(worker, solving_within_limit, kernels=KERNELS)  # to compare with A*
        self.hinting = False
        self.solving = False  # whether the solver is playing the level out
        self._quick: tuple[Level, Plan] | None = None  # the last quick hint, and its level

    @property
    def par(self) -> int | None:
        """The fewest moves that solve the level, or None if that is unknown or impossible."""
        if level := self._match.built_in:
            return level.best
        answer = self.shortest.answer
        return answer.moves if isinstance(answer, Solution) else None

    @property
    def why_no_par(self) -> str | None:
        """The reason why the level has no par, or None if it has one or is still being solved."""
        answer = self.shortest.answer
        if isinstance(answer, Solution):
            return _UNSOLVABLE if answer.actions is None else None
        return _FAILED if self.shortest.failure else answer

    @property
    def best_path(self) -> tuple[Action, ...] | None:
        """The actions of a best solution from here, if hints or Solve are on and it is known."""
        plan = self._match.node.analysis
        if (self.hinting or self.solving) and isinstance(plan, Plan):
            return plan.remaining(self._match.state.state)
        return None

    @property
    def quick(self) -> tuple[Action, ...] | None:
        """The actions of a solution that may not be the best, while the kernels compile.

        It is kept for as long as it is followed, since new ones might lead round in a circle.
        """
        if not (self.hinting and self.hint.work):
            return None
        level = self._match.state.level
        state = self._match.state.state
        if self._quick:
            kept_level, plan = self._quick
            if kept_level == level and (actions := plan.remaining(state)):
                return actions
        found = self.hint.quick
        if isinstance(found, Solution) and found.actions:
            self._quick = level, Plan(level, state, found.actions)
            return found.actions
        return None

    @property
    def why_no_hint(self) -> str:
        """The reason why this position has no hint, once the search for one has ended."""
        hint = self._match.node.analysis
        return hint if isinstance(hint, str) else _FAILED

    @property
    def watching(self) -> bool:
        """Whether a search for Watch is being run or shown."""
        return bool(self.search.work or self.search.answer)

    @property
    def watched(self) -> WatchedSearch | None:
        """The search to draw, once it has finished."""
        return self.search.answer

    def position_changed(self) -> None:
        """Stop watching, and bring the par and the hint up to date with the match's state.

        A move along the last plan keeps that plan, and so needs no search.
        """
        node = self._match.node
        level = node.state.level
        if self._match.built_in and is_small(level):
            self.shortest.cancel()
        else:  # A built-in level's par is known, but this loads the kernels before the first hint.
            self.shortest.want(level, level.initial)
        plan = node.parent.analysis if node.parent and self._match.before.level == level else None
        if isinstance(plan, Plan) and plan.remaining(node.state.state) is not None:
            node.analysis = plan
        self.hint.cancel()
        self.stop_watching()
        self._update_hint()

    def toggle_hints(self) -> None:
        self.hinting = not self.hinting
        self._update_hint()

    def toggle_solving(self) -> None:
        """Start or stop the solver playing the level out."""
        self.solving = not self.solving
        self.stop_watching()
        self._update_hint()

    def watch(self, start: State) -> None:
        """Run A* from a state for Watch, and Dijkstra to compare with it."""
        level = self._match.state.level
        self.solving = False
        self.stop_watching()  # Otherwise a search that has failed would not be asked for again.
        self.search.want(level, start)
        self.dijkstra.want(level, start, Algorithm.DIJKSTRA, every_move=True)

    def stop_watching(self) -> None:
        self.search.cancel()
        self.dijkstra.cancel()
        self._playback.load(0, 1)

    def _update_hint(self) -> None:
        """Ask for a solution from here, if hints or Solve are on and the node has no answer."""
        hint = self._match.node.analysis
        position = self._match.state
        if isinstance(hint, str):  # There is no solution to play.
            self.solving = False
        if hint is None and (self.hinting or self.solving):
            self.hint.want(position.level, position.state)
        else:
            self.hint.cancel()

    def _keep_hint(self, answer: Solution | str) -> None:
        """Store the solver's answer on the current node: a plan, or why there is none."""
        node = self._match.node
        if isinstance(answer, Solution) and answer.actions is not None:
            node.analysis = Plan(node.state.level, node.state.state, answer.actions)
        else:
            node.analysis = answer if isinstance(answer, str) else _UNSOLVABLE
            self.solving = False

    def _play_search(self, search: WatchedSearch | None) -> None:
        """Load a finished search into the playback."""
        if search:
            self._playback.load(len(search), max(_SLOWEST_RATE, len(search) / _PLAYBACK_SECONDS))


def _kernels(level: Level, *_: object, **__: object) -> str | None:
    """Return the module that a job on this level must compile, or None for a small level."""
    return None if is_small(level) else KERNELS
