"""`frontier lab`: grading students' programs and traces. The grader is imported late."""

from __future__ import annotations

import os
import shlex
import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

import assets
from game.cli import common
from game.cli.common import BAD_INPUT, NO_SOLUTION, print_json, with_progress
from game.folders import data_folder
from solvers.errors import BadInput, printable, unknown
from solvers.files import STANDARD_STREAM, about_file, beginning, os_reason, read_bytes
from solvers.jobs import MAX_THREADS, usable_cores
from solvers.notes import note

if TYPE_CHECKING:
    from solvers.grader.audit import Audit
    from solvers.grader.grading import Report

_TASKS = "dfs", "bfs", "dijkstra", "astar", "heap"
_SEARCHES = "dfs", "bfs", "dijkstra", "astar", "greedy"
# Each language's starter for a search and for a heap. In assets, they end in ".txt" as well.
_STARTERS = {
    "python": ("search.py", "heap.py"),
    "java": ("Search.java", "Heap.java"),
    "cpp": ("search.cpp", "heap.cpp"),
}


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
    from game.cli.lab_reports import print_marks, print_report, report_json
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
        values = [{"name": name, **report_json(reports[name], kept[name])} for name in reports]
        print_json({"passed": passed, "submissions": values})
    elif as_json:
        print_json(report_json(reports[first], kept[first]))
    elif marks != STANDARD_STREAM and each:
        print_marks(reports)
    elif marks != STANDARD_STREAM:
        print_report(task, seed, reports[first], kept[first])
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
    from game.cli.lab_reports import audit_json, print_audit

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
        values = [audit_json(file, audit) for file, audit in audits]
        print_json({"passed": passed, "traces": values, "refused": refused})
    else:
        for file, audit in audits:
            print_audit(file, audit)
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


def _audit(file: str, algorithm: str | None) -> Audit:
    """Read a trace and judge it. Raises `BadInput` if either cannot be done."""
    from solvers.grader.audit import audit_heap, auditing
    from solvers.grader.heap_trace import is_heap_trace, parse_heap_trace
    from solvers.lab import Algorithm, posthoc

    with about_file(file):
        data = read_bytes(file, posthoc.MAX_FILE_BYTES)
        if is_heap_trace(beginning(data)):
            return audit_heap(parse_heap_trace(data))
        trace = posthoc.parse_trace(data)
        if trace.problem and trace.problem.kernels:
            common.announce_compiling(trace.problem.kernels)
        audit = with_progress(auditing(trace, Algorithm(algorithm) if algorithm else None))
        if not audit.is_judged:
            raise BadInput(audit.words[0].lower() + audit.words[1:].removesuffix("."))
    return audit
