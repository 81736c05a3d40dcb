"""Solvers as background jobs: the messages, and the loop of the worker process.

solver:  a generator function. It yields progress every few tens of milliseconds and returns its
         answer, so a test or a command can also run it directly with `finish`.
channel: one line of work, such as "hint" or "bot". A channel holds one job at a time.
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

MOST_THREADS = 16

T = TypeVar("T")
P = TypeVar("P")
R = TypeVar("R")
Solver = Callable[..., Generator[Any, None, Any]]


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
        """The `time.perf_counter` reading at which thinking that starts now must end."""
        return math.inf if self.seconds is None else time.perf_counter() + self.seconds

    def or_else(self, usual: "Limit") -> "Limit":
        """This limit, or the usual one if this sets none."""
        return usual if self == Limit() else self

    def threads(self, asked: int | None) -> int:
        """By default all cores but the window's; or one under a count, so that it repeats."""
        if asked is not None and asked < 1:
            raise BadInput(f"threads must be 1 or more, not {asked}")
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(MOST_THREADS, asked or (1 if self.playouts else max(1, (cores or 1) - 1)))


class Work(NamedTuple):
    """The usual progress: what is being done, and how much of it is, from 0 to 1."""

    words: str
    share: float | None = None


class Start(NamedTuple):
    channel: str
    serial: int
    solver: Solver
    arguments: tuple[Any, ...]


class Cancel(NamedTuple):
    channel: str


class Progress(NamedTuple):
    channel: str
    serial: int
    value: Any


class Result(NamedTuple):
    channel: str
    serial: int
    value: Any


class Failure(NamedTuple):
    channel: str
    serial: int
    value: str


Request = Start | Cancel
Report = Progress | Result | Failure


class Pipe(Protocol):
    """One end of a `multiprocessing.Pipe`, whose class differs between platforms."""

    def send(self, obj: Any) -> None: ...
    def send_bytes(self, buf: bytes) -> None: ...
    def recv(self) -> Any: ...
    def close(self) -> None: ...


def finish(job: Generator[Any, None, T]) -> T:
    """Run a solver to its end, ignoring its progress."""
    while True:
        try:
            next(job)
        except StopIteration as stop:
            answer: T = stop.value
            return answer


def relay(job: Generator[P, None, T], report: Callable[[P], R]) -> Generator[R, None, T]:
    """Run one solver inside another, passing on its progress in the outer one's terms."""
    with closing(job):
        while True:
            try:
                progress = next(job)
            except StopIteration as stop:
                answer: T = stop.value
                return answer
            yield report(progress)


class Scheduler:
    """Gives each channel's job one batch of work in turn."""

    def __init__(self) -> None:
        self._jobs: dict[str, tuple[int, Generator[Any, None, Any]]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def handle(self, request: Request) -> None:
        if old := self._jobs.pop(request.channel, None):
            old[1].close()
        if isinstance(request, Start):
            self._jobs[request.channel] = request.serial, _run(request)

    def advance(self) -> Report:
        """Run one batch of the job that has waited longest."""
        channel = next(iter(self._jobs))
        serial, job = self._jobs.pop(channel)
        try:
            progress = next(job)
        except StopIteration as stop:
            return Result(channel, serial, stop.value)
        except (BadInput, LimitReached) as error:
            return Failure(channel, serial, str(error))
        except Exception as error:  # one solver's fault must not end the other channels' work
            return Failure(channel, serial, f"the solver failed: {type(error).__name__}: {error}")
        self._jobs[channel] = serial, job
        return Progress(channel, serial, progress)


def serve(requests: Pipe, reports: Pipe) -> None:
    """The worker process. It lives exactly as long as the other end of `requests`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window to handle
    if hasattr(os, "nice"):
        os.nice(15)  # when cores are short, frames come before hints
    inbox: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    scheduler = Scheduler()
    while True:
        while not scheduler.busy or not inbox.empty():
            scheduler.handle(inbox.get())
        try:
            reports.send(scheduler.advance())
        except OSError:
            return


def _run(request: Start) -> Generator[Any, None, Any]:
    """Call the solver lazily, so that even a wrong call is reported as its failure."""
    return (yield from request.solver(*request.arguments))


def _listen(requests: Pipe, inbox: "queue.SimpleQueue[Request]") -> None:
    try:
        while True:
            inbox.put(requests.recv())
    finally:
        os._exit(0)  # the window has gone, so stop even in the middle of a batch
