"""Grading one program: running it on each problem of a task, and judging what comes of it."""

import re
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from solvers.errors import printable
from solvers.files import MEGABYTE
from solvers.grader import heap_mistakes, mistakes
from solvers.grader.faults import Fault, FaultKind
from solvers.grader.heaps import HeapAttempt, HeapProblem, heap_problems, judge_heap
from solvers.grader.problems import SearchProblem, search_problems
from solvers.grader.runner import MAX_OUTPUT, Run
from solvers.grader.searches import Attempt, judge_search
from solvers.search.method import Algorithm
from solvers.wording import number

SECONDS = 5.0  # for one problem, unless another limit is given
MAX_STOPS = 3  # a program that has been stopped so often is given no more problems
# Once a program has hung, its limit is so many times its slowest run, but at least so many seconds.
_PATIENCE = 5
_LEAST_SECONDS = 1.0
_MAX_ERROR = 200  # characters that are quoted from standard error
_ERROR_TAIL = 10_000  # characters at its end, among which those are looked for

Program = Callable[[str, float], Run]  # runs once, given its input and its seconds


@dataclass
class Result:
    """How a program did on one problem. It has passed if there is no fault."""

    name: str
    text: str  # the problem, as the program read it
    fault: Fault | None = None
    cause: str | None = None  # the likely one
    attempt: Attempt | HeapAttempt | None = None

    @property
    def why(self) -> str | None:
        """What went wrong, followed by its likely cause if one is known."""
        if self.fault and self.cause:
            return f"{self.fault.words} Likely cause: {self.cause}"
        return self.fault.words if self.fault else None


class Report(NamedTuple):
    """How a program did on each problem of a task, the smallest first."""

    results: Sequence[Result]

    @property
    def score(self) -> int:
        """The number of problems passed."""
        return sum(not result.fault for result in self.results)

    @property
    def first_failure(self) -> Result | None:
        """The smallest problem that the program has failed, if there is one."""
        return next((result for result in self.results if result.fault), None)


@cache
def problems_of(task: str, seed: int = 0) -> Sequence[SearchProblem | HeapProblem]:
    """Return the problems of a task: "heap", or an algorithm as a command spells it."""
    return heap_problems(seed) if task == "heap" else search_problems(seed)


def not_run(task: str, seed: int, why: str) -> Report:
    """Return the report on a program that could not be run at all."""
    fault = Fault(FaultKind.NOT_RUN, why, None)
    return Report([Result(each.name, each.text, fault) for each in problems_of(task, seed)])


def grade(task: str, program: Program, seed: int = 0, seconds: float = SECONDS) -> Report:
    """Run a program on each problem of a task, and return its report."""
    results = []
    finished: list[Result] = []  # those in which it went wrong by itself, or not at all
    slowest = 0.0
    stops = 0
    for problem in problems_of(task, seed):
        result = Result(problem.name, problem.text)
        results.append(result)
        if stops == MAX_STOPS:
            words = f"It was not run, since it had been stopped on {MAX_STOPS} smaller problems."
            result.fault = Fault(FaultKind.NOT_RUN, words, None)
            continue
        limit = min(seconds, max(_LEAST_SECONDS, _PATIENCE * slowest)) if stops else seconds
        run = program(problem.text, limit)
        if run.stopped_for:
            stops += 1
        else:
            slowest = max(slowest, run.seconds)

        attempt: Attempt | HeapAttempt
        if isinstance(problem, HeapProblem):
            attempt = judge_heap(problem, run.output)
            steps = len(attempt.arrays)
        else:
            attempt = judge_search(problem, Algorithm(task), run.output)
            steps = len(attempt.expanded)
        result.attempt = attempt
        result.fault = attempt.fault
        ending = bad_ending(run, limit)
        if ending and attempt.has_ended:
            result.fault = ending._replace(step=steps + 1)
            continue
        if ending and attempt.fault:
            result.fault = attempt.fault._replace(words=f"{attempt.fault.words} {ending.words}")
        finished.append(result)
    _add_causes(finished)
    if cause := _unhandled_case([result for result in results if result.attempt]):
        for result in results:
            if result.fault and result.attempt:
                result.cause = result.cause or cause
    return Report(results)


def _add_causes(results: Sequence[Result]) -> None:
    attempts = [result.attempt for result in results]
    searches = [each for each in attempts if isinstance(each, Attempt)]
    heaps = [each for each in attempts if isinstance(each, HeapAttempt)]
    causes = mistakes.likely_causes(searches) + heap_mistakes.likely_causes(heaps)
    for result, cause in zip(results, causes, strict=True):
        result.cause = cause


def _unhandled_case(results: Sequence[Result]) -> str | None:
    """Name the special case that a program fails in, if it fails in that and in no other.

    A crash there prints nothing wrong, so no known mistake could be matched to it.
    """
    failed = [result.attempt for result in results if result.fault]
    if not failed or len(failed) == len(results):
        return None
    if all(isinstance(each, HeapAttempt) and each.stops_at_only_key for each in failed):
        return "Removing a heap's only key is not handled."
    if all(
        isinstance(result.attempt, Attempt)
        and result.attempt.has_ended
        and bool(result.fault) != result.attempt.problem.has_path
        for result in results
    ):
        return 'The case of no path is not handled. Print "path" alone when no node is left.'
    return None


def bad_ending(run: Run, seconds: float, who: str = "The program") -> Fault | None:
    """Return the fault of a run that was stopped or has crashed, or None if it ended well."""
    if run.stopped_for is FaultKind.TIMEOUT:
        words = f"{who} was stopped, still running after {number(round(seconds, 1) or seconds)} s."
        return Fault(FaultKind.TIMEOUT, words, None)
    if run.stopped_for is FaultKind.FLOOD:
        words = f"{who} was stopped for printing more than {MAX_OUTPUT // MEGABYTE} MB."
        return Fault(FaultKind.FLOOD, words, None)
    if not run.status:
        return None
    how = f"ended with status {run.status}"
    with suppress(ValueError):
        how = f"was ended by {signal.Signals(-run.status).name}"
    line = _telling_line(run.errors)
    return Fault(FaultKind.CRASH, f"{who} {how}: {line}" if line else f"{who} {how}.", None)


def _telling_line(errors: str) -> str:
    r"""Return the line of standard error that best says what went wrong, fit for a terminal.

    >>> _telling_line('Exception in thread "main" java.lang.Error\n\tat Search.main\n')
    'Exception in thread "main" java.lang.Error'
    """
    if len(errors) > 2 * _ERROR_TAIL:
        errors = f"{errors[:_ERROR_TAIL]}\n{errors[-_ERROR_TAIL:]}"
    # Where it happened is indented, in Python's tracebacks and in Java's.
    lines = [line for line in errors.splitlines() if line[:1].strip()]
    named = (line for line in lines if re.search(r"Error\b|Exception\b|error:", line))
    return printable(next(named, lines[-1] if lines else "").strip()[:_MAX_ERROR])
