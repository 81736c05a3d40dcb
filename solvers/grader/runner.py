"""Running a student's program once, within limits, and leaving none of its processes behind.

This is no sandbox. The program can do whatever its user can.
"""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

import psutil

from solvers.errors import BadInput, printable, quoted
from solvers.files import MEGABYTE, os_reason
from solvers.grader.faults import FaultKind

MAX_OUTPUT = 4 * MEGABYTE  # on each of standard output and standard error
_MARK = "FRONTIER_GRADER_RUN"  # a variable of the environment, which a run's processes inherit
_PAUSE = 0.005  # seconds between looks at a running program
_LAST_WAIT = 1.0  # seconds for a killed process to close its pipes
_SWEEPS = 10  # for processes that start others while they are being killed


class CannotStart(BadInput):
    """A command that could not be started at all."""


class Run(NamedTuple):
    """What a program printed, and how it ended."""

    output: str
    errors: str = ""
    status: int = 0
    seconds: float = 0
    stopped_for: FaultKind | None = None  # TIMEOUT or FLOOD, if it was killed


class _Reader(threading.Thread):
    """Reads one of a program's pipes to its end, or to just past `MAX_OUTPUT`."""

    def __init__(self, pipe: IO[bytes]) -> None:
        super().__init__(daemon=True)
        self.data = bytearray()
        self._pipe = pipe
        self.start()

    def run(self) -> None:
        with self._pipe as pipe, suppress(OSError):
            while not self.is_flooded and (chunk := pipe.read(1 << 16)):
                self.data += chunk

    @property
    def is_flooded(self) -> bool:
        return len(self.data) > MAX_OUTPUT

    @property
    def text(self) -> str:
        return self.data.decode("utf-8", "replace")


def run_program(
    command: Sequence[str], folder: Path, text: str, seconds: float, stop: threading.Event
) -> Run:
    """Run a command in a folder, with no shell, and give it the text on standard input.

    Raises `CannotStart`, and `CancelledError` once `stop` is set. Call it from a thread other than
    the main one, where Ctrl+C could come between the program's start and its being looked after.
    """
    if stop.is_set():
        raise CancelledError
    mark = os.urandom(8).hex()
    older = set(psutil.pids())
    process = _start(command, folder, mark)
    began = time.monotonic()
    try:
        assert process.stdin and process.stdout and process.stderr
        readers = _Reader(process.stdout), _Reader(process.stderr)
        threading.Thread(target=_feed, args=(process.stdin, text), daemon=True).start()
        is_late = False
        while process.poll() is None and not any(reader.is_flooded for reader in readers):
            if is_late := time.monotonic() - began > seconds:
                break
            if stop.wait(_PAUSE):
                raise CancelledError
        taken = time.monotonic() - began
    finally:
        _kill_all(process, mark, older)
    for reader in readers:
        reader.join(_LAST_WAIT)

    stopped_for = FaultKind.TIMEOUT if is_late else None
    if any(reader.is_flooded for reader in readers):
        stopped_for = FaultKind.FLOOD
    output, errors = (reader.text for reader in readers)
    if stopped_for or process.returncode:  # its last line may have been cut short
        output = output[: output.rfind("\n") + 1]
    return Run(output, errors, process.returncode, taken, stopped_for)


def _start(command: Sequence[str], folder: Path, mark: str) -> "subprocess.Popen[bytes]":
    """Start a command, on POSIX in a session of its own. Raises `CannotStart`."""
    name, *arguments = command
    program = name
    if sys.platform == "win32":  # it would look for the program in our folder, and not in this one
        program = shutil.which(str(folder.absolute() / name)) or name
        if program == name and (folder / f"{name}.exe").is_file():
            program = str(folder.absolute() / f"{name}.exe")
    environment = {**os.environ, _MARK: mark}
    if getattr(sys, "frozen", False):  # a bundle's own libraries are not for other programs
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    try:
        return subprocess.Popen(
            [program, *arguments],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=environment,
            start_new_session=True,
        )
    except OSError as error:
        cause = os_reason(error)
        if isinstance(error, FileNotFoundError) and " " in name:
            cause += "; give the command's words one by one, without quotes around them all"
        elif os.path.isfile(folder / name):  # noqa: PTH113  # pathlib's raises for a long name
            cause += "; put its interpreter before it, or write it as ./NAME if it is a program"
        elif error.filename and Path(error.filename) == folder:
            cause = f"{printable(str(folder))}: {cause}"
        raise CannotStart(f"{quoted(name)} cannot be started: {cause}") from None


def _feed(pipe: IO[bytes], text: str) -> None:
    with suppress(OSError), pipe:  # a program need not read it all
        pipe.write(text.encode())


def _kill_all(process: "subprocess.Popen[bytes]", mark: str, older: set[int]) -> None:
    """Kill a program and every process that it has started, even those that it has let go of."""
    family = []
    if process.poll() is None:
        with suppress(psutil.Error):
            family = psutil.Process(process.pid).children(recursive=True)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    for _ in range(_SWEEPS):
        family += _orphans(mark, older)
        if not family:
            return
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        family = []
        time.sleep(_PAUSE)


def _orphans(mark: str, older: set[int]) -> list[psutil.Process]:
    """List the new processes that carry a run's mark and have lost their parent, with their own."""
    orphans = []
    new = set(psutil.pids()) - older
    # An orphan has no parent on Windows. Elsewhere it goes to process 1, or to an ancestor of ours.
    adopters = {1, os.getpid(), *(each.pid for each in psutil.Process().parents())} if new else ()
    for pid in new:
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            parent = process.parent()
            if (not parent or parent.pid in adopters) and process.environ().get(_MARK) == mark:
                orphans += [process, *process.children(recursive=True)]
    return orphans
