"""The window's handle on the worker process. Nothing here ever waits for it."""

import multiprocessing
import pickle
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from game.shell.compiler import Compiler
from solvers.jobs import Call, Failure, Pipe, Progress, Report, Request, Work, serve

_TRIES = 3  # a job that has seen the worker die this often is taken to be the cause
_GRACE = 0.5  # seconds to wait for a killed process
COMPILING = "Compiling the solver (only this once)"
QUICK_NOTE = "The full hint follows once the solver is compiled."
_GIVEN_UP = "The solver keeps stopping, so this search was given up."


class JobHandle(Protocol):
    """The part of a `Job` that the worker calls."""

    def receive(self, report: Report) -> None: ...
    def retry(self) -> None: ...
    def cancel(self) -> None: ...


@dataclass
class _Task:
    """A job's request, from when it is asked until it ends."""

    request: Request
    awaits: str | None  # kernels that are still being compiled
    tries: int = 1
    share_compiled: float = 0  # as its job was last told


class _Process:
    """One worker process. A thread serves each pipe, since either may fill up and block."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        their_requests, requests = context.Pipe(duplex=False)
        reports, their_reports = context.Pipe(duplex=False)
        self.process = context.Process(target=serve, args=(their_requests, their_reports))
        self.process.daemon = True
        self.process.start()
        their_requests.close()
        their_reports.close()
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self.inbox: queue.SimpleQueue[Report | None] = queue.SimpleQueue()  # None: it has died
        threading.Thread(target=self._send, args=(requests,), daemon=True).start()
        threading.Thread(target=self._receive, args=(reports,), daemon=True).start()

    def send(self, request: Request) -> None:
        # Packed here, not in the thread: drawing a frame may fill an argument's cached properties.
        self._outbox.put(pickle.dumps(request, pickle.HIGHEST_PROTOCOL))

    def stop(self) -> None:
        self._outbox.put(None)
        self.process.kill()  # it holds nothing that needs tidying
        self.process.join(_GRACE)

    def _send(self, pipe: Pipe) -> None:
        with suppress(OSError):
            while (packed := self._outbox.get()) is not None:
                pipe.send_bytes(packed)
        pipe.close()

    def _receive(self, pipe: Pipe) -> None:
        with suppress(OSError, EOFError):
            while True:
                self.inbox.put(pipe.recv())
        pipe.close()
        self.inbox.put(None)


class Worker:
    """Runs the jobs' solvers in one process, and starts it again if it dies.

    `notify` is told of each restart.
    """

    def __init__(self, notify: Callable[[str], object]) -> None:
        self._notify = notify
        self._process: _Process | None = None
        self._tasks: dict[JobHandle, _Task] = {}
        self._serials = count()
        self.failures: dict[JobHandle, str] = {}  # with their causes, until retried or cancelled
        self.compiler = Compiler()

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def ensure_process(self) -> _Process:
        """Return the worker process, starting it if need be."""
        self._process = self._process or _Process()
        return self._process

    def start(self, job: JobHandle, call: Call, kernels: str | None) -> None:
        """Run a call for a job, in place of any earlier one.

        The call is held back until its kernels have been compiled elsewhere, since compiling in the
        worker would stop all other jobs.
        """
        self.cancel(job)
        awaits = kernels if kernels and not self.compiler.ready(kernels) else None
        task = self._tasks[job] = _Task(Request(next(self._serials), call), awaits)
        if awaits:
            job.receive(Progress(task.request.serial, Work(COMPILING, 0)))
            self.compiler.prioritise(awaits)
        else:
            self.ensure_process().send(task.request)

    def cancel(self, job: JobHandle) -> None:
        self.failures.pop(job, None)
        if task := self._tasks.pop(job, None):
            self.ensure_process().send(Request(task.request.serial))

    def cancel_all(self) -> None:
        for job in [*self._tasks, *self.failures]:
            job.cancel()

    def poll(self) -> bool:
        """Deliver the reports that have arrived, and return whether there were any."""
        news = self._report_compiling()
        if self.compiler.poll():
            for job, task in self._tasks.items():
                if task.awaits and self.compiler.ready(task.awaits):
                    task.awaits = None
                    job.receive(Progress(task.request.serial, Work("Starting")))
                    self.ensure_process().send(task.request)
        while self._process and not self._process.inbox.empty():
            report = self._process.inbox.get()
            news = True
            if report:
                self._deliver(report)
            else:
                self._restart()
        return news

    def close(self) -> None:
        self.compiler.close()
        self._stop()

    def _stop(self) -> None:
        if self._process:
            self._process.stop()
        self._process = None

    def _report_compiling(self) -> bool:
        """Tell the jobs that wait for kernels how far those have got. Return whether any moved."""
        news = False
        for job, task in self._tasks.items():
            share = self.compiler.share_done(task.awaits) if task.awaits else 0
            if share > task.share_compiled:
                task.share_compiled = share
                news = True
                job.receive(Progress(task.request.serial, Work(COMPILING, share)))
        return news

    def _deliver(self, report: Report) -> None:
        """Pass a report to its job. A report on a replaced or cancelled call is dropped."""
        for job in [j for j, task in self._tasks.items() if task.request.serial == report.serial]:
            if not isinstance(report, Progress):
                del self._tasks[job]
            if isinstance(report, Failure):
                self.failures[job] = report.value
            job.receive(report)

    def _restart(self) -> None:
        """Replace a dead process and send its requests again, giving up any that keep failing."""
        self._stop()
        self._notify("The solver stopped unexpectedly, and has been restarted.")
        for task in [task for task in self._tasks.values() if not task.awaits]:
            if task.tries < _TRIES:
                task.tries += 1
                self.ensure_process().send(task.request)
            else:
                self._deliver(Failure(task.request.serial, _GIVEN_UP))
