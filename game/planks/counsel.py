"""The solver as the window sees it: par, the plan from here, and the search being watched."""

from collections.abc import Callable
from functools import partial

from game.planks.match import Position
from game.shell.playback import Playback
from game.shell.worker import Channels
from solvers.jobs import Work
from solvers.planks import Action, Algorithm, Level, Solution, State
from solvers.planks.solver import KERNELS, Plan
from solvers.planks.watch import Recording, answering, recording

_PAR, _PLAN, _SEARCH, _BLIND = "par", "plan", "search", "dijkstra"
_SECONDS, _SLOWEST = 25, 2.5  # that a search takes to play; states a second

Answer = Solution | str  # or why the search stopped


class Counsel:
    def __init__(self, worker: Channels, playback: Playback) -> None:
        self._worker, self._playback = worker, playback
        self.hinting = self.solving = False
        self.par: int | None = None
        self.verdict: str | None = None  # why the level has no par
        self.trouble: str | None = None  # why there is no plan
        self.search: Recording | None = None
        self.blind: Answer | None = None  # Dijkstra's, from the same position
        self._plan: Plan | None = None
        self._position: Position | None = None

    @property
    def rest(self) -> tuple[Action, ...] | None:
        """The best way on from here, once it has been asked for and found."""
        wanted = self._position and self._plan and (self.hinting or self.solving)
        return (
            self._plan.rest(self._position.state)
            if wanted and self._plan and self._position
            else None
        )

    @property
    def watching(self) -> bool:
        return self.search is not None or self._worker.running(_SEARCH)

    def work(self, channel: str = _PLAN) -> Work:
        return self._worker.progress(channel) or Work("Thinking")

    @property
    def par_work(self) -> Work:
        return self.work(_PAR)

    @property
    def search_work(self) -> Work:
        return self.work(_SEARCH)

    def look(self, position: Position, par: int | None) -> None:
        """The position has changed. `par` is the level's, if that is known."""
        if not self._position or self._position.level != position.level:
            self.par, self.verdict, self._plan = par, None, None
            self._worker.cancel(_PAR)
            if par is None:
                self._ask(
                    _PAR, position.level, position.level.initial, Algorithm.A_STAR, self._set_par
                )
        self._position, self.trouble = position, None
        self._worker.cancel(_PLAN)
        self.stop_watching()
        self._plan_if_needed()

    def toggle_hints(self) -> None:
        self.hinting = not self.hinting
        self._plan_if_needed()

    def toggle_solving(self) -> None:
        self.solving = not self.solving
        self.stop_watching()
        self._plan_if_needed()

    def toggle_watching(self) -> None:
        if self.watching or not self._position:
            self.stop_watching()
            return
        level, state, self.solving = self._position.level, self._position.state, False
        self._worker.start(_SEARCH, recording, level, state, done=self._show, kernels=KERNELS)
        self._ask(_BLIND, level, state, Algorithm.DIJKSTRA, partial(setattr, self, "blind"))

    def stop_watching(self) -> None:
        self._worker.cancel(_SEARCH, _BLIND)
        self.search = self.blind = None
        self._playback.load(0, 1)

    def _plan_if_needed(self) -> None:
        wanted = (self.hinting or self.solving) and self.rest is None
        if wanted and self._position and not self._worker.running(_PLAN):
            level, state = self._position.level, self._position.state
            self._ask(_PLAN, level, state, Algorithm.A_STAR, partial(self._set_plan, level, state))

    def _ask(
        self,
        channel: str,
        level: Level,
        state: State,
        algorithm: Algorithm,
        done: Callable[[Answer], object],
    ) -> None:
        failed = partial(done, "the solver failed")
        job = answering, level, state, algorithm
        self._worker.start(channel, *job, done=done, failed=failed, kernels=KERNELS)

    def _set_par(self, answer: Answer) -> None:
        self.verdict = _why_not(answer)
        self.par = answer.moves if isinstance(answer, Solution) else None

    def _set_plan(self, level: Level, state: State, answer: Answer) -> None:
        self.trouble = _why_not(answer)
        if isinstance(answer, Solution) and answer.actions is not None:
            self._plan = Plan(level, state, answer.actions)
        else:
            self.solving = False

    def _show(self, search: Recording | None) -> None:
        self.search = search
        if search:
            self._playback.load(len(search), max(_SLOWEST, len(search) / _SECONDS))


def _why_not(answer: Answer) -> str | None:
    if isinstance(answer, str):
        return answer
    return "no solution exists: the diamond is out of reach" if answer.actions is None else None
