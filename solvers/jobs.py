"""Solvers as background jobs: the messages, and the loop of the worker process.

A solver is a generator function. Every few tens of milliseconds it yields a `Work`, or its answer
so far. It returns its answer, so a test or a command can also run it directly with `finish`.
"""

import math
import operator
import os
import queue
import signal
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from solvers.errors import BadInput, LimitReached
from solvers.wording import sentence

MAX_THREADS = 16

T = TypeVar("T")
P = TypeVar("P")
R = TypeVar("R")
Call = Callable[[], Generator[Any, None, Any]]  # a solver with its arguments


@dataclass(frozen=True)
class Limit:
    """How long a solver may think about one answer: in time, or in simulations if it makes any."""

    seconds: float | None = None
    playouts: int | None = None

    def __post_init__(self) -> None:
        if self.seconds is not None and not 0 < self.seconds < math.inf:
            raise BadInput(f"seconds must be a number above 0, not {self.seconds}")
        if self.playouts is not None and operator.index(self.playouts) < 0:
            raise BadInput(f"playouts must be 0 or more, not {self.playouts}")

    def deadline(self) -> float:
        """Return the `time.perf_counter` reading at which thinking that starts now must end."""
        return math.inf if self.seconds is None else time.perf_counter() + self.seconds

    def or_else(self, usual: "Limit") -> "Limit":
        """Return this limit, or `usual` if this one sets neither seconds nor playouts."""
        return usual if self == Limit() else self

    def threads(self, asked: int | None) -> int:
        """Return how many threads to search with: the number asked for, up to `MAX_THREADS`.

        The default is all cores but one. With a count of playouts it is one, so that results
        repeat.
        """
        if asked is not None and asked < 1:
            raise BadInput(f"threads must be 1 or more, not {asked}")
        return min(MAX_THREADS, asked or (1 if self.playouts else max(1, usable_cores() - 1)))


def usable_cores() -> int:
    """Return how many processor cores this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Work(NamedTuple):
    """A solver's progress: what is being done, and how much of it is done, from 0 to 1."""

    words: str
    share: float | None = None


class Request(NamedTuple):
    """A message to the worker that starts a job, or with no call, cancels it."""

    serial: int
    call: Call | None = None


class Report(NamedTuple):
    """A message from the worker about the request with this serial number."""

    serial: int
    value: Any


class Progress(Report):
    """A report whose value is what the solver yielded."""


class Result(Report):
    """A report whose value is what the solver returned."""


class Failure(Report):
    """A report whose value is why the solver failed, as a sentence."""


class Pipe(Protocol):
    """One end of a `multiprocessing.Pipe`, whose class differs between platforms."""

    def send(self, obj: Any) -> None: ...
    def send_bytes(self, buf: bytes) -> None: ...
    def recv(self) -> Any: ...
    def close(self) -> None: ...


def finish(job: Generator[Any, None, T]) -> T:
    """Run a solver to its end and return its answer, ignoring its progress."""
    while True:
        try:
            next(job)
        except StopIteration as stop:
            answer: T = stop.value
            return answer


def relay(job: Generator[P, None, T], report: Callable[[P], R]) -> Generator[R, None, T]:
    """Run one solver inside another, yielding what `report` makes of each thing that it yields."""
    with closing(job):
        while True:
            try:
                progress = next(job)
            except StopIteration as stop:
                answer: T = stop.value
                return answer
            yield report(progress)


def cut_short(
    job: Generator[P, None, T], is_over: Callable[[], bool]
) -> Generator[P, None, T | None]:
    """Run one solver inside another, but return None if `is_over()` before one of its batches.

    >>> def counting():
    ...     yield 1
    ...     return "done"
    >>> finish(cut_short(counting(), lambda: False)), finish(cut_short(counting(), lambda: True))
    ('done', None)
    """
    with closing(job):
        while not is_over():
            try:
                progress = next(job)
            except StopIteration as stop:
                answer: T = stop.value
                return answer
            yield progress
    return None


class Scheduler:
    """Gives each job one batch of work in turn."""

    def __init__(self) -> None:
        self.jobs: dict[int, Generator[Any, None, Any]] = {}

    def handle(self, request: Request) -> None:
        """Start the job that a request asks for, or cancel it."""
        if request.call:
            self.jobs[request.serial] = _run(request.call)
        elif job := self.jobs.pop(request.serial, None):
            job.close()

    def advance(self) -> Report:
        """Run one batch of the job that has waited longest, and return its report."""
        serial = next(iter(self.jobs))
        job = self.jobs.pop(serial)
        try:
            progress = next(job)
        except StopIteration as stop:
            return Result(serial, stop.value)
        except (BadInput, LimitReached) as error:
            return Failure(serial, sentence(str(error)))
        except Exception as error:  # one solver's fault must not end the others' work
            return Failure(serial, sentence(f"the solver failed: {type(error).__name__}: {error}"))
        self.jobs[serial] = job
        return Progress(serial, progress)


def serve(requests: Pipe, reports: Pipe) -> None:
    """Run jobs and send their reports, until the other end of `requests` is closed.

    This is the main function of the worker process.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window to handle
    if hasattr(os, "nice"):
        os.nice(15)  # when cores are short, frames come before hints
    inbox: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    scheduler = Scheduler()
    while True:
        while not scheduler.jobs or not inbox.empty():
            scheduler.handle(inbox.get())
        try:
            reports.send(scheduler.advance())
        except OSError:
            return


def _run(call: Call) -> Generator[Any, None, Any]:
    """Call the solver lazily, so that even a wrong call is reported as its failure."""
    return (yield from call())


def _listen(requests: Pipe, inbox: "queue.SimpleQueue[Request]") -> None:
    """Put each request in the inbox, and end the process when the pipe is closed."""
    try:
        while True:
            inbox.put(requests.recv())
    finally:
        os._exit(0)  # the window has gone, so stop even in the middle of a batch
