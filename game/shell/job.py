"""The only way from the window to the worker: a question for a solver, and what has come of it."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, ParamSpec, TypeVar

from game.shell.worker import COMPILING, Worker
from solvers.jobs import Progress, Report, Result, Work

P = ParamSpec("P")
T = TypeVar("T")


class Idle:
    """A job's state when nothing has been asked, or the question has been withdrawn."""


@dataclass(frozen=True)
class Running(Generic[T]):
    """A job's state while its solver is at work, or is waiting to start."""

    work: Work
    so_far: T | None = None  # from a solver that sharpens its answer as it goes


@dataclass(frozen=True)
class Done(Generic[T]):
    answer: T


@dataclass(frozen=True)
class Failed:
    cause: str


class Job(Generic[P, T]):
    """Runs one solver in the worker. It holds one question, so an old answer is never shown.

    `kernels` is the module that must be compiled first, or says which from the arguments.
    `quick` is a solver that needs no kernels. It is asked the same while they are being compiled.
    `on_report` is given each answer as it comes, the provisional ones too.
    `doing` is what to say until the solver says something itself.
    """

    def __init__(
        self,
        worker: Worker,
        solver: Callable[P, Generator[Work | T, None, T]],
        *,
        kernels: str | Callable[P, str | None] | None = None,
        quick: Callable[..., Generator[Work | T, None, T]] | None = None,
        on_report: Callable[[T], object] = lambda _: None,
        doing: str = "Thinking",
    ) -> None:
        self.state: Idle | Running[T] | Done[T] | Failed = Idle()
        self._worker = worker
        self._solver = solver
        self._kernels = kernels
        self._on_report = on_report
        self._doing = doing
        self._question: tuple[Any, Any] | None = None
        self._quick_job: Job[..., T] | None = Job(worker, quick) if quick else None

    def want(self, *args: P.args, **named: P.kwargs) -> None:
        """Run the solver on these arguments, unless they are the same as last time.

        Any earlier question is cancelled.
        """
        if self._question != (args, named):
            self._question = args, named
            self.retry()

    def retry(self) -> None:
        """Run the solver again on the current arguments."""
        if self._question:
            args, named = self._question
            kernels = self._kernels(*args, **named) if callable(self._kernels) else self._kernels
            self.state = Running(Work(self._doing))
            self._worker.start(self, partial(self._solver, *args, **named), kernels)
            self._cancel_quick_job()
            if self._quick_job and self.awaits_kernels:
                self._quick_job.want(*args, **named)

    def cancel(self) -> None:
        """Stop the solver, and forget its question and answer."""
        self.state = Idle()
        self._question = None
        self._worker.cancel(self)
        self._cancel_quick_job()

    @property
    def work(self) -> Work | None:
        """What the solver is doing, for as long as it runs."""
        return self.state.work if isinstance(self.state, Running) else None

    @property
    def awaits_kernels(self) -> bool:
        """Whether the solver has yet to start, because its kernels are being compiled."""
        return self.work is not None and self.work.words == COMPILING

    @property
    def solving(self) -> bool:
        """Whether the solver is at work, and not only waiting for its kernels."""
        return self.work is not None and not self.awaits_kernels

    @property
    def answer(self) -> T | None:
        """The solver's answer, or its best so far, or None."""
        if isinstance(self.state, Running):
            return self.state.so_far
        return self.state.answer if isinstance(self.state, Done) else None

    @property
    def quick(self) -> T | None:
        """What the quick solver has found, until the real one has an answer."""
        return self._quick_job.answer if self._quick_job and self._quick_job.done else None

    @property
    def done(self) -> bool:
        return isinstance(self.state, Done)

    @property
    def failure(self) -> str | None:
        """Why the solver failed, or None if it has not."""
        return self.state.cause if isinstance(self.state, Failed) else None

    def receive(self, report: Report) -> None:
        """Update the state from a report on the current question. Only the worker calls this."""
        if not isinstance(self.state, Running):
            return
        if isinstance(report.value, Work):
            self.state = replace(self.state, work=report.value)
            return
        self._cancel_quick_job()
        if isinstance(report, Progress):
            self.state = replace(self.state, so_far=report.value)
            self._on_report(report.value)
        elif isinstance(report, Result):
            self.state = Done(report.value)
            self._on_report(report.value)
        else:
            self.state = Failed(report.value)

    def _cancel_quick_job(self) -> None:
        if self._quick_job:
            self._quick_job.cancel()
