"""`frontier lab`: grading students' programs and traces. The grader is imported late."""

from __future__ import annotations

import os
import shlex
import signal
import sys
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import assets
from game.cli import common
from game.cli.common import BAD_INPUT, NO_SOLUTION, print_json, print_table, with_progress
from game.folders import data_folder
from solvers.errors import BadInput, printable, unknown
from solvers.files import STANDARD_STREAM, about_file, os_reason, read_bytes, source_name
from solvers.jobs import MAX_THREADS, usable_cores
from solvers.notes import note

if TYPE_CHECKING:
    from solvers.grader.audit import Audit
    from solvers.grader.faults import Fault
    from solvers.grader.grading import Report

_TASKS = "dfs", "bfs", "dijkstra", "astar", "heap"
_SEARCHES = "dfs", "bfs", "dijkstra", "astar", "greedy"
# Each language's starter for a search and for a heap. In assets, they end in ".txt" as well.
_STARTERS = {
    "python": ("search.py", "heap.py"),
    "java": ("Search.java", "Heap.java"),
    "cpp": ("search.cpp", "heap.cpp"),
}
_MAX_SHOWN_LINES = 16  # of a failed problem's input

_task_argument = click.argument(
    "task", type=click.Choice(_TASKS, case_sensitive=False), metavar="TASK"
)


@click.group()
def lab() -> None:
    """Grade students' searches and heaps, in any language."""


@lab.command()
@_task_argument
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option("--each", metavar="FOLDER", help="Run the command in each of its subfolders.")
@click.option("--csv", "marks", metavar="FILE", help="Write a row of marks for each submission.")
@click.option("--build", metavar='"COMMAND"', help="Run this first, once for each submission.")
@click.option("--traces", metavar="FOLDER", help="The default is traces, in the data folder.")
@click.option(
    "--jobs",
    type=click.IntRange(1, MAX_THREADS),
    metavar="N",
    help="Submissions at once. The default is one for each core.",
)
@common.seconds_option
@common.seed_option
@common.json_option
def grade(
    task: str,
    command: tuple[str, ...],
    each: str | None,
    marks: str | None,
    build: str | None,
    traces: str | None,
    jobs: int | None,
    seconds: float | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Run a program on each test problem, and judge what it prints.

    TASK is dfs, bfs, dijkstra, astar or heap. The program runs with your rights, in no sandbox.
    """
    from solvers.grader import grading, submissions

    if marks is not None:
        common.check_output(marks)
    if each == "":
        raise BadInput("the name of the folder of submissions is empty")
    folders = [Path.cwd()] if each is None else submissions.submissions_in(Path(each))
    assignment = submissions.Assignment(
        task, command, _words_of(build or ""), seed or 0, seconds or grading.SECONDS
    )
    at_once = jobs or min(MAX_THREADS, usable_cores())
    with _ending_as_ctrl_c(), closing(submissions.grading(assignment, folders, at_once)) as job:
        reports = dict(zip((path.name for path in folders), with_progress(job), strict=True))
    trace_folder = Path(traces) if traces else data_folder() / "traces"
    kept = {name: _keep_trace(task, report, trace_folder) for name, report in reports.items()}

    passed = not any(report.first_failure for report in reports.values())
    first = folders[0].name
    # The marks come first, so that a closed pipe does not lose them.
    if marks is not None and not (as_json and marks == STANDARD_STREAM):
        common.write_output(marks, submissions.marks_csv(reports, kept))
    if as_json and each:
        values = [{"name": name, **_report_json(reports[name], kept[name])} for name in reports]
        print_json({"passed": passed, "submissions": values})
    elif as_json:
        print_json(_report_json(reports[first], kept[first]))
    elif marks != STANDARD_STREAM and each:
        _print_marks(reports)
    elif marks != STANDARD_STREAM:
        _print_report(task, seed, reports[first], kept[first])
    if not passed:
        raise click.exceptions.Exit(NO_SOLUTION)


@lab.command()
@click.argument("files", nargs=-1, required=True, metavar="TRACE...")
@click.option(
    "--algorithm",
    type=click.Choice(_SEARCHES, case_sensitive=False),
    help="What each search must be. The default is what the trace says, or else any.",
)
@common.seedless_options
def check(files: tuple[str, ...], algorithm: str | None, as_json: bool) -> None:
    """Judge trace files, as the window does."""
    common.only_one_from_standard_input(*files)
    audits: list[tuple[str, Audit]] = []
    refused = []
    for file in files:
        try:
            audits.append((file, _audit(file, algorithm)))
        except BadInput as error:
            if len(files) == 1:
                raise
            click.echo(f"frontier: {error}", err=True)
            refused.append({"name": file, "why": str(error)})

    passed = not refused and not any(audit.fault for _, audit in audits)
    if as_json:
        values = [_audit_json(file, audit) for file, audit in audits]
        print_json({"passed": passed, "traces": values, "refused": refused})
    else:
        for file, audit in audits:
            step = f", at step {audit.fault.step:,}" if audit.fault else ""
            print(f"{source_name(file)}: {audit.title}{step}")
            for words in (audit.words, *audit.unchecked):
                print(f"  {printable(words)}")
    if not passed:
        raise click.exceptions.Exit(BAD_INPUT if refused else NO_SOLUTION)


@lab.command()
@_task_argument
@click.argument(
    "language", type=click.Choice(list(_STARTERS), case_sensitive=False), metavar="LANGUAGE"
)
@common.output_option
@common.unused_json_option
@common.unused_seed_option
def starter(task: str, language: str, output: str) -> None:
    """Write a program that does a task's reading and printing.

    LANGUAGE is python, java or cpp.
    """
    if output != STANDARD_STREAM and Path(output).is_file():
        raise BadInput(f"{printable(output)}: it exists already, and may hold somebody's work")
    search, heap = _STARTERS[language]
    source = assets.ROOT / "starters" / f"{heap if task == 'heap' else search}.txt"
    common.write_output(output, source.read_bytes().replace(b"TASK", task.encode()))


@lab.command()
@_task_argument
@click.argument("name", required=False)
@common.seed_option
@common.json_option
def problems(task: str, name: str | None, seed: int | None, as_json: bool) -> None:
    """List a task's problems, or write one as a program reads it."""
    from solvers.grader.grading import problems_of

    texts = {problem.name: problem.text for problem in problems_of(task, seed or 0)}
    if name is not None:
        if name not in texts:
            raise unknown("problem", name, texts)
        texts = {name: texts[name]}
    if as_json:
        print_json({"problems": [{"name": each, "input": text} for each, text in texts.items()]})
    else:
        print("\n".join(texts) if name is None else texts[name].rstrip())


# Grading


def _words_of(command: str) -> list[str]:
    """Split the text of `--build` at its spaces, except within quotes."""
    try:
        return shlex.split(command.replace("\\", "\\\\") if os.sep == "\\" else command)
    except ValueError:
        raise click.UsageError("a quotation in --build is not closed.") from None


@contextmanager
def _ending_as_ctrl_c() -> Iterator[None]:
    """Treat a request to end, or a closed terminal, as Ctrl+C, which leaves no program behind."""
    numbers = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
    wanted = [number for number in numbers if signal.getsignal(number) is signal.SIG_DFL]
    for number in wanted:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in wanted:
            signal.signal(number, signal.SIG_DFL)


def _keep_trace(task: str, report: Report, folder: Path) -> Path | None:
    """Write the trace of a report's smallest failure. If that fails, the marks still stand."""
    from solvers.grader.submissions import keep_trace

    try:
        return keep_trace(task, report, folder.absolute())
    except OSError as error:
        note(f"{folder}: a trace cannot be written there: {os_reason(error)}")
        return None


def _fault_json(fault: Fault | None) -> dict[str, Any]:
    kind, step = (fault.kind, fault.step) if fault else (None, None)
    return {"passed": not fault, "fault": kind, "step": step}


def _report_json(report: Report, trace: Path | None) -> dict[str, Any]:
    failure = report.first_failure
    problems = [
        {
            "name": result.name,
            **_fault_json(result.fault),
            "why": result.why,
            "cause": result.cause,
            "trace": str(trace) if trace and result is failure else None,
        }
        for result in report.results
    ]
    return {"passed": not failure, "problems": problems}


def _print_report(task: str, seed: int | None, report: Report, trace: Path | None) -> None:
    """Print each problem's outcome, and then all that is known of the smallest failure."""
    from solvers.grader.heaps import HeapAttempt, as_tree

    rows = []
    for result in report.results:
        fault = result.fault
        at = f" at step {fault.step}" if fault and fault.step else ""
        rows.append((result.name, f"FAILED{at}: {fault.kind}" if fault else "passed"))
    print_table(["Problem", "Result"], rows)
    print(f"\nPassed {report.score} of {len(report.results)}.")
    failure = report.first_failure
    if not failure or not failure.fault:
        return
    if failure.fault.step is None:
        print(failure.fault.words)
        return
    print(f"\nThe smallest failure is {failure.name}, at step {failure.fault.step}.")
    print(failure.fault.words)
    if failure.cause:
        print(f"Likely cause: {failure.cause}")
    if isinstance(failure.attempt, HeapAttempt) and failure.fault.kind == "not-a-heap":
        tree = as_tree(failure.attempt.arrays[-1])
        print(f"\nIts array, as a tree from the root:\n{textwrap.indent(tree, '    ')}")
    if failure.text.count("\n") <= _MAX_SHOWN_LINES:
        print(f"\nIts input:\n{textwrap.indent(failure.text, '    ')}", end="")
    else:
        flag = f" --seed {seed}" if seed else ""
        print(f"\nFor its input: frontier lab problems {task} {failure.name}{flag}")
    if trace:
        path = printable(str(trace))
        shown = f'"{path}"' if sys.platform == "win32" else shlex.quote(path)
        print(f"\nTo see it step by step: frontier open {shown}")


def _print_marks(reports: Mapping[str, Report]) -> None:
    """Print each submission's score, and its smallest failure."""
    rows = []
    for name, report in reports.items():
        failure = report.first_failure
        about = ""
        if failure and failure.fault:
            about = f"{failure.name}: {failure.cause or failure.fault.words}"
        rows.append((name, f"{report.score}/{len(report.results)}", about))
    print_table(["Submission", "Passed", "Smallest failure"], rows)
    perfect = sum(not report.first_failure for report in reports.values())
    print(f"\n{perfect} of {len(reports)} passed every problem.")


# Checking traces


def _audit(file: str, algorithm: str | None) -> Audit:
    """Read a trace and judge it. Raises `BadInput` if either cannot be done."""
    from solvers.grader.audit import auditing
    from solvers.lab import Algorithm, posthoc

    with about_file(file):
        trace = posthoc.parse_trace(read_bytes(file, posthoc.MAX_FILE_BYTES))
        if trace.problem and trace.problem.kernels:
            common.announce_compiling(trace.problem.kernels)
        audit = with_progress(auditing(trace, Algorithm(algorithm) if algorithm else None))
        if not audit.is_judged:
            raise BadInput(audit.words[0].lower() + audit.words[1:].removesuffix("."))
    return audit


def _audit_json(file: str, audit: Audit) -> dict[str, Any]:
    about = {"why": audit.words, "fits": audit.fits, "unchecked": audit.unchecked}
    return {"name": file, **_fault_json(audit.fault), **about}
