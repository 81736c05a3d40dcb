"""The solver as the lab sees it: a record for each search, the truth about them, and an audit."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.lab.match import MAX_LANES, Bench
from game.shell.job import Job
from game.shell.worker import Worker
from solvers.jobs import Work
from solvers.lab.audit import auditing
from solvers.lab.judge import judging
from solvers.search.problem import StoredProblem
from solvers.search.trace import Trace
from solvers.search.tracing import searching

_GRACE = 0.4  # seconds


class Jobs:
    """`changed` is called whenever the records on show have."""

    def __init__(
        self, worker: Worker, bench: Bench[Any, Any], changed: Callable[[], object]
    ) -> None:
        self._bench, self._changed = bench, changed
        job = partial(
            Job, worker, searching, kernels=_kernels, on_report=self._gather, doing="Searching"
        )
        self._searches = [job() for _ in range(MAX_LANES)]
        self.truth = Job(worker, judging, kernels=_kernels, doing="Checking")
        self.audit = Job(worker, auditing, kernels=lambda record: _kernels(record.problem))
        self._waited = 0.0
        self._problem: StoredProblem[Any] | None = None
        self.records: list[Trace] = []  # by lane
        if bench.trace is not None and bench.problem:
            self.audit.want(bench.trace)

    @property
    def work(self) -> Work | None:
        return next((job.work for job in self._searches if job.work), None)

    def update(self, seconds: float) -> None:
        """Old records stay only for a moment, so that a slider's results do not flicker."""
        self._waited = self._waited + seconds if self.work else 0
        failed = any(job.failure for job in self._searches)
        if self.records and (failed or self._waited > _GRACE):
            self.records = []
            self._changed()

    def look(self) -> None:
        """The bench has changed."""
        problem = self._bench.problem
        methods = self._bench.methods if problem else ()
        for lane, job in enumerate(self._searches):
            if problem and lane < len(methods):
                job.want(problem, methods[lane])
            else:
                job.cancel()
        if problem:
            self.truth.want(problem, methods)
        else:
            self.truth.cancel()
        lanes = len(methods) + (self._bench.trace is not None)
        if problem is not self._problem or lanes != len(self.records):
            self._problem, self.records = problem, []
            self._changed()
        self._gather()

    def _gather(self, _: object = None) -> None:
        bench = self._bench
        answers = [job.answer for job in self._searches[: len(bench.methods) * bool(bench.problem)]]
        records = [record for record in (bench.trace, *answers) if record is not None]
        if None not in answers and records != self.records:
            self.records = records
            self._changed()


def _kernels(problem: StoredProblem[Any] | None, *_: object, **__: object) -> str | None:
    return problem.kernels if problem else None
