"""What `lab grade` and `lab check` print, for people and as JSON."""

import shlex
import sys
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.cli.common import print_table
from solvers.errors import printable
from solvers.files import source_name
from solvers.grader.audit import Audit
from solvers.grader.faults import Fault, FaultKind
from solvers.grader.grading import Report
from solvers.grader.heaps import HeapAttempt, as_tree

_MAX_SHOWN_LINES = 16  # of a failed problem's input


def _fault_json(fault: Fault | None) -> dict[str, Any]:
    """Return the fields that a problem and a trace have in common."""
    kind, step = (fault.kind, fault.step) if fault else (None, None)
    return {"passed": not fault, "fault": kind, "step": step}


def report_json(report: Report, trace: Path | None) -> dict[str, Any]:
    """Return the answer of `lab grade --json`. The trace is that of the smallest failure."""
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


def print_report(task: str, seed: int | None, report: Report, trace: Path | None) -> None:
    """Print each problem's outcome, and then all that is known of the smallest failure."""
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
    if isinstance(failure.attempt, HeapAttempt) and failure.fault.kind is FaultKind.NOT_A_HEAP:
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


def print_marks(reports: Mapping[str, Report]) -> None:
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


def audit_json(file: str, audit: Audit) -> dict[str, Any]:
    """Return one trace's entry in the answer of `lab check --json`."""
    about = {"why": audit.words, "fits": audit.fits, "unchecked": audit.unchecked}
    return {"name": file, **_fault_json(audit.fault), **about}


def print_audit(file: str, audit: Audit) -> None:
    """Print the verdict on a trace, and all that could not be checked."""
    step = f", at step {audit.fault.step:,}" if audit.fault else ""
    print(f"{source_name(file)}: {audit.title}{step}")
    for words in (audit.words, *audit.unchecked):
        print(f"  {printable(words)}")
