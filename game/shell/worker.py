"""The window's handle on the worker process. Nothing here ever waits for it."""

import multiprocessing
import pickle
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from game.shell.compiler import Compiler
from solvers.jobs import Cancel, Pipe, Progress, Report, Request, Result, Solver, Start, Work, serve
from solvers.wording import sentence

_TRIES = 3  # a job that has seen the worker die this often is taken to be the cause
_GRACE = 0.5
_COMPILING = Work("Compiling the solver (only this once)")


@dataclass
class _Job:
    request: Start
    done: Callable[[Any], object]
    failed: Callable[[], object] | None
    progress: Any = None
    tries: int = 1
    awaits: str | None = None  # kernels that are still being compiled


class _Process:
    """One life of the worker. A thread serves each pipe, since either may fill up and block."""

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
    """Runs one job on each channel. `report` is told, in words, when something goes wrong."""

    def __init__(self, report: Callable[[str], object]) -> None:
        self._report = report
        self._life: _Process | None = None
        self._jobs: dict[str, _Job] = {}
        self._serials = count()
        self.compiler = Compiler()

    @property
    def pid(self) -> int | None:
        return self._life.process.pid if self._life else None

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def wake(self) -> _Process:
        """Start the process if need be."""
        self._life = self._life or _Process()
        return self._life

    def start(
        self,
        channel: str,
        solver: Solver,
        *arguments: Any,
        done: Callable[[Any], object],
        failed: Callable[[], object] | None = None,
        kernels: str | None = None,
    ) -> None:
        """Replace the channel's job. A later `poll` calls `done` with the answer, or `failed`.

        A job that needs a module of `kernels` is held back until they are compiled, since
        compiling in the worker would stop every other job.
        """
        self.cancel(channel)
        job = _Job(Start(channel, next(self._serials), solver, arguments), done, failed)
        self._jobs[channel] = job
        if kernels and not self.compiler.ready(kernels):
            job.awaits, job.progress = kernels, _COMPILING
            self.compiler.hurry(kernels)
        else:
            self.wake().send(job.request)

    def running(self, channel: str) -> bool:
        return channel in self._jobs

    def progress(self, channel: str) -> Any:
        """What the channel's job last yielded, if anything."""
        return self._jobs[channel].progress if channel in self._jobs else None

    def cancel(self, *channels: str) -> None:
        for channel in channels:
            if self._jobs.pop(channel, None):
                self.wake().send(Cancel(channel))

    def cancel_all(self) -> None:
        self.cancel(*self._jobs)

    def poll(self) -> bool:
        """Deliver what has arrived. True if that was anything."""
        news = False
        if self.compiler.poll():
            for held in self._jobs.values():
                if held.awaits and self.compiler.ready(held.awaits):
                    held.awaits = held.progress = None
                    self.wake().send(held.request)
        while self._life and not self._life.inbox.empty():
            report, news = self._life.inbox.get(), True
            if report is None:
                self._restart()
            elif (job := self._jobs.get(report.channel)) and job.request.serial == report.serial:
                self._deliver(job, report)
        return news

    def close(self) -> None:
        self.compiler.close()
        self._stop()

    def _stop(self) -> None:
        if self._life:
            self._life.stop()
        self._life = None

    def _deliver(self, job: _Job, report: Report) -> None:
        if isinstance(report, Progress):
            job.progress = report.value
        elif isinstance(report, Result):
            del self._jobs[report.channel]
            job.done(report.value)
        else:
            self._give_up(job, sentence(report.value))

    def _restart(self) -> None:
        self._stop()
        self._report("The solver stopped unexpectedly, and has been restarted.")
        for job in [job for job in self._jobs.values() if not job.awaits]:
            if job.tries < _TRIES:
                job.tries += 1
                self.wake().send(job.request)
            else:
                self._give_up(job, "The solver keeps stopping, so this search was given up.")

    def _give_up(self, job: _Job, why: str) -> None:
        self._jobs.pop(job.request.channel, None)
        self._report(why)
        if job.failed:
            job.failed()
