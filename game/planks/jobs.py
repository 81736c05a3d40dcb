"""The solver as the window sees it: par, the plan from here, and the search being watched."""

from game.planks.match import PlanksMatch
from game.shell.job import Job
from game.shell.playback import Playback
from game.shell.worker import Worker
from solvers.planks import Action, Algorithm, Level, Solution
from solvers.planks.plain import is_small
from solvers.planks.solver import KERNELS, Plan
from solvers.planks.watch import WatchedSearch, answering, hinting, hinting_quickly, watching

_SECONDS, _SLOWEST = 25, 2.5  # that a search takes to play; states a second
_FAILED, _UNSOLVABLE = "the solver failed", "no solution exists: the diamond is out of reach"


class Jobs:
    def __init__(self, worker: Worker, playback: Playback, match: PlanksMatch) -> None:
        self._playback, self._match = playback, match
        self.rating = Job(worker, hinting, kernels=_kernels)  # of a level that is not built in
        self.hint = Job(
            worker, hinting, kernels=_kernels, quick=hinting_quickly, on_report=self._keep_hint
        )
        self.search = Job(worker, watching, kernels=KERNELS, on_report=self._play_search)
        self.blind = Job(worker, answering, kernels=KERNELS)  # Dijkstra, beside that search
        self.hinting = self.solving = False
        self._quick: tuple[Level, Plan] | None = None

    @property
    def par(self) -> int | None:
        if puzzle := self._match.puzzle:
            return puzzle.par
        return answer.moves if isinstance(answer := self.rating.answer, Solution) else None

    @property
    def verdict(self) -> str | None:
        """Why the level has no par."""
        if isinstance(answer := self.rating.answer, Solution):
            return _UNSOLVABLE if answer.actions is None else None
        return _FAILED if self.rating.failure else answer

    @property
    def rest(self) -> tuple[Action, ...] | None:
        """The best way on from here, once it has been asked for and found."""
        plan, wanted = self._match.node.analysis, self.hinting or self.solving
        return plan.rest(self._match.state.state) if wanted and isinstance(plan, Plan) else None

    @property
    def quick(self) -> tuple[Action, ...] | None:
        """A way on that may not be the best, while the solver is being compiled.

        It is kept for as long as it is followed, as new ones might lead round in a circle.
        """
        level, state = self._match.state.level, self._match.state.state
        if not (self.hinting and self.hint.work):
            return None
        if self._quick and self._quick[0] == level and (rest := self._quick[1].rest(state)):
            return rest
        if isinstance(found := self.hint.quick, Solution) and found.actions:
            self._quick = level, Plan(level, state, found.actions)
            return found.actions
        return None

    @property
    def trouble(self) -> str:
        """Why there is no plan, when none is being looked for."""
        return hint if isinstance(hint := self._match.node.analysis, str) else _FAILED

    @property
    def watching(self) -> bool:
        return bool(self.search.work or self.search.answer)

    def look(self) -> None:
        """The position has changed. A move along a plan keeps it, and so needs no search."""
        node, level = self._match.node, self._match.state.level
        if self._match.puzzle:
            self.rating.cancel()
        else:
            self.rating.want(level, level.initial)
        plan = node.parent.analysis if node.parent and self._match.before.level == level else None
        if isinstance(plan, Plan) and plan.rest(node.state.state) is not None:
            node.analysis = plan
        self.hint.cancel()
        self.stop_watching()
        self._plan_if_needed()

    def toggle_hints(self) -> None:
        self.hinting = not self.hinting
        self._plan_if_needed()

    def toggle_solving(self) -> None:
        self.solving = not self.solving
        self.stop_watching()
        self._plan_if_needed()

    def watch(self) -> None:
        position, self.solving = self._match.state, False
        self.stop_watching()  # or a search that has failed would not be asked for again
        self.search.want(position.level, position.state)
        self.blind.want(position.level, position.state, Algorithm.DIJKSTRA)

    def stop_watching(self) -> None:
        self.search.cancel()
        self.blind.cancel()
        self._playback.load(0, 1)

    def _plan_if_needed(self) -> None:
        hint, position = self._match.node.analysis, self._match.state
        self.solving &= not isinstance(hint, str)
        if hint is None and (self.hinting or self.solving):
            self.hint.want(position.level, position.state)
        else:
            self.hint.cancel()

    def _keep_hint(self, answer: Solution | str) -> None:
        node = self._match.node
        if isinstance(answer, Solution) and answer.actions is not None:
            node.analysis = Plan(node.state.level, node.state.state, answer.actions)
        else:
            node.analysis = answer if isinstance(answer, str) else _UNSOLVABLE
            self.solving = False

    def _play_search(self, search: WatchedSearch | None) -> None:
        if search:
            self._playback.load(len(search), max(_SLOWEST, len(search) / _SECONDS))


def _kernels(level: Level, *_: object, **__: object) -> str | None:
    return None if is_small(level) else KERNELS
