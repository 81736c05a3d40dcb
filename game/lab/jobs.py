"""The lab's background work: running each search, checking heuristics, and auditing a trace."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.lab.match import MAX_LANES, BaseLabMatch
from game.shell.job import Job
from game.shell.worker import Worker
from solvers.grader.audit import auditing
from solvers.jobs import Work
from solvers.lab.checks import checking
from solvers.search.problem import StoredProblem
from solvers.search.trace import Trace
from solvers.search.tracing import searching

_STALE_SECONDS = 0.4  # for which old traces stay on screen while new ones are made


class Jobs:
    """The lab's jobs, and the traces that they have made. A change of `traces` calls `changed`."""

    def __init__(
        self, worker: Worker, match: BaseLabMatch[Any, Any], changed: Callable[[], object]
    ) -> None:
        self._match = match
        self._changed = changed
        new_search = partial(
            Job, worker, searching, kernels=_kernels, on_report=self._collect, doing="Searching"
        )
        self._searches = [new_search() for _ in range(MAX_LANES)]
        self.check = Job(worker, checking, kernels=_kernels, doing="Checking")
        self.audit = Job(worker, auditing, kernels=_kernels(match.problem))
        self._seconds_waited = 0.0
        self._problem: StoredProblem[Any] | None = None  # the one that `traces` are of
        self.traces: list[Trace] = []  # by lane
        if match.trace is not None:
            self.audit.want(match.trace)

    @property
    def work(self) -> Work | None:
        """The progress of the first search that is still running, or None if none is."""
        return next((job.work for job in self._searches if job.work), None)

    def update(self, seconds: float) -> None:
        """Drop the old traces if a new search has failed, or is taking long.

        They stay for a moment, so that the screen does not flicker while a slider moves.
        """
        self._seconds_waited = self._seconds_waited + seconds if self.work else 0
        failed = any(job.failure for job in self._searches)
        if self.traces and (failed or self._seconds_waited > _STALE_SECONDS):
            self.traces = []
            self._changed()

    def restart_searches(self) -> None:
        """Run each lane's search again after the problem or a method has changed."""
        problem = self._match.problem
        methods = self._match.methods if problem else ()
        for index, job in enumerate(self._searches):
            if problem and index < len(methods):
                job.want(problem, methods[index])
            else:
                job.cancel()
        if problem:
            self.check.want(problem, methods)
        else:
            self.check.cancel()
        lanes = len(self._match.lanes_for(methods))
        if problem is not self._problem or lanes != len(self.traces):
            self._problem = problem
            self.traces = []
            self._changed()
        self._collect()

    def _collect(self, _: object = None) -> None:
        """Put the searches' answers in `traces`, once every lane has its answer."""
        match = self._match
        jobs = self._searches[: len(match.methods)] if match.problem else []
        answers = [job.answer for job in jobs]
        traces = [trace for trace in (match.trace, *answers) if trace is not None]
        if None not in answers and traces != self.traces:
            self.traces = traces
            self._changed()


def _kernels(problem: StoredProblem[Any] | None, *_: object, **__: object) -> str | None:
    """Return the module of kernels that a job on this problem must wait for, if there is one."""
    return problem.kernels if problem else None
