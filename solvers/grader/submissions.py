"""Grading folders of students' work side by side, and keeping their marks and traces."""

import hashlib
import threading
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

from solvers.errors import BadInput, printable
from solvers.files import os_reason, write_atomically
from solvers.grader.faults import FaultKind
from solvers.grader.grading import SECONDS, Report, Result, bad_ending, grade, not_run
from solvers.grader.heap_trace import write_heap_trace
from solvers.grader.heaps import HeapAttempt
from solvers.grader.runner import CannotStart, Run, run_program
from solvers.grader.searches import trace_of
from solvers.jobs import Work
from solvers.lab.posthoc import SUFFIXES, write_trace
from solvers.lab.table import as_csv, as_text
from solvers.wording import sentence

BUILD_SECONDS = 60.0
_PAUSE = 0.05  # seconds between reports of progress
_NOT_SUBMISSIONS = "__MACOSX", "__pycache__"


@dataclass(frozen=True)
class Assignment:
    """A task, and how each submission of it is built and run."""

    task: str
    command: Sequence[str]
    build: Sequence[str] = ()  # a command that is run once, before the problems
    seed: int = 0
    seconds: float = SECONDS


def submissions_in(folder: Path) -> list[Path]:
    """List a folder's subfolders by name, without the hidden ones. Raises `BadInput` if none."""
    try:
        inside = [path for path in folder.iterdir() if path.is_dir()]
    except OSError as error:
        raise BadInput(f"{printable(str(folder))}: cannot be read: {os_reason(error)}") from None
    found = [path for path in inside if path.name[0] != "." and path.name not in _NOT_SUBMISSIONS]
    if not found:
        raise BadInput(f"{printable(str(folder))}: it has no subfolders, one for each submission")
    return sorted(found, key=lambda path: (path.name.casefold(), path.name))


def grading(
    assignment: Assignment, folders: Sequence[Path], at_once: int
) -> Generator[Work, None, list[Report]]:
    """Grade the program in each folder, so many at once, and return the reports in their order.

    Raises `CannotStart` if the command starts in none. However this ends, no program is left.
    """
    stop = threading.Event()
    pool = ThreadPoolExecutor(at_once)
    try:
        futures = [pool.submit(_grade_folder, assignment, folder, stop) for folder in folders]
        while pending := wait(futures, _PAUSE).not_done:
            yield Work("Grading", 1 - len(pending) / len(futures) if len(futures) > 1 else None)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    errors = [future.exception() for future in futures]
    if errors[0] and all(isinstance(error, CannotStart) for error in errors):
        raise errors[0]
    return [
        not_run(assignment.task, assignment.seed, sentence(str(error)))
        if isinstance(error, CannotStart)
        else future.result()
        for future, error in zip(futures, errors, strict=True)
    ]


def _grade_folder(assignment: Assignment, folder: Path, stop: threading.Event) -> Report:
    """Build the program in a folder if need be, and grade it. Raises `CannotStart`."""
    if assignment.build:
        built = run_program(assignment.build, folder, "", BUILD_SECONDS, stop)
        if fault := bad_ending(built, BUILD_SECONDS, "The build"):
            return not_run(assignment.task, assignment.seed, fault.words)

    def program(text: str, seconds: float) -> Run:
        return run_program(assignment.command, folder, text, seconds, stop)

    return grade(assignment.task, program, assignment.seed, assignment.seconds)


def keep_trace(task: str, report: Report, folder: Path) -> Path | None:
    """Write the trace of a report's smallest failure, and return its path. Raises `OSError`.

    Its name comes from its contents, so it replaces no other file, and equal failures share one.
    """
    failure = report.first_failure
    if not failure or not (data := _trace_file(failure)):
        return None
    path = folder / f"{task}-{failure.name}-{hashlib.sha256(data).hexdigest()[:8]}{SUFFIXES[0]}"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
    return path


def _trace_file(failure: Result) -> bytes | None:
    """Return a failure's trace, or None if no step of it would show what is wrong."""
    attempt = failure.attempt
    if not (attempt and attempt.fault and failure.fault):
        return None
    if isinstance(attempt, HeapAttempt):  # one that has crashed shows where its arrays stop
        return None if failure.fault.kind is FaultKind.WRONG_OUTPUT else write_heap_trace(attempt)
    return None if attempt.fault.kind is FaultKind.WRONG_OUTPUT else write_trace(trace_of(attempt))


def marks_csv(reports: Mapping[str, Report], traces: Mapping[str, Path | None]) -> bytes:
    """Return the marks as CSV: a row for each submission, with 1 or 0 for each problem."""
    problems = [result.name for result in next(iter(reports.values())).results]
    about_failure = ["first failure", "fault", "step", "why", "trace"]
    rows = [["submission", "passed", "score", "out of", *about_failure, *problems]]
    for name, report in reports.items():
        failure = report.first_failure
        cells: list[object] = [name, "no" if failure else "yes", report.score, len(problems)]
        if failure and failure.fault:
            cells += [failure.name, failure.fault.kind, failure.fault.step, failure.why]
            cells.append(traces[name])
        else:
            cells += [None] * len(about_failure)
        cells += [0 if result.fault else 1 for result in report.results]
        rows.append(["" if cell is None else as_text(printable(str(cell))) for cell in cells])
    return as_csv(rows)
