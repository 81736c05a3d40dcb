"""Judging what a student's search has printed, and making a trace of it for the lab."""

from dataclasses import dataclass, field
from itertools import islice

from solvers.grader.faults import Fault, FaultKind
from solvers.grader.output import line_like, lines_of, why_none, why_start_is_missed
from solvers.grader.problems import SearchProblem
from solvers.grader.referee import Referee
from solvers.grader.variants import BY_COST, Adds
from solvers.lab.recorder import Recorder, ReportedTrace
from solvers.search.method import Algorithm, Duplicates, Method

_MAX_EXPANSIONS = 1000  # that are kept of a search that never ends


@dataclass
class Attempt:
    """What a program did on one problem, up to and with its first fault."""

    problem: SearchProblem
    algorithm: Algorithm
    all_expanded: list[int]  # with those after the fault
    expanded: list[int] = field(default_factory=list)
    wrong_generate: tuple[int, float] | None = None  # the node and the g, if that is the fault
    path: list[int] | None = None
    fault: Fault | None = None
    has_ended: bool = False  # whether every step was allowed, so that only the ending is in doubt
    marks_on_push: bool = False  # whether only a DFS that does so could have made its steps


def judge_search(problem: SearchProblem, algorithm: Algorithm, output: str) -> Attempt:
    """Put a program's output to the referee. Of several lines `path`, the last counts."""
    expansions = islice(lines_of(output, "expand"), _MAX_EXPANSIONS)
    attempt = Attempt(problem, algorithm, [int(node) for _, (node,) in expansions])
    referee = Referee(problem.for_referee, [algorithm], lambda id: problem.h[int(id)])
    for keyword, numbers in lines_of(output, "expand", "generate", "path"):
        if keyword == "path":
            attempt.path = list(map(int, numbers))
            continue
        node = int(numbers[0])
        if keyword == "expand":
            attempt.expanded.append(node)
            attempt.fault = referee.expand(str(node))
        else:
            # DFS and BFS have no use for G. Some count edges in it, and some add up costs.
            attempt.fault = referee.generate(
                str(node), numbers[1] if algorithm in BY_COST else None
            )
            attempt.wrong_generate = (node, numbers[1]) if attempt.fault else None
        if attempt.fault:
            attempt.path = None
            break
    else:
        attempt.has_ended = True
        attempt.fault = _judge_ending(attempt, referee, output)
    misses_start = problem.start not in attempt.all_expanded
    if misses_start and (words := why_start_is_missed(output, problem.start)):
        attempt.fault = Fault(FaultKind.WRONG_OUTPUT, words, 1)
    attempt.marks_on_push = referee.plainest.variant.adds is Adds.NEW
    return attempt


def _judge_ending(attempt: Attempt, referee: Referee, output: str) -> Fault | None:
    """Return what is wrong with where a program stops, or with its path."""
    path = attempt.path
    fault = referee.finish(None if path is None else list(map(str, path)))
    if not attempt.expanded and (path is None or line_like(output, "expand")):
        return Fault(FaultKind.WRONG_OUTPUT, why_none(output, "expand"), 1)
    if not fault and path is None:
        return Fault(FaultKind.WRONG_OUTPUT, why_none(output, "path"), referee.expansions)
    return fault


def trace_of(attempt: Attempt) -> ReportedTrace:
    """Return a trace that ends at an attempt's fault.

    The expansions are the program's. The frontier is that of a correct search which made them, so
    that the picture shows what should have come next.
    """
    problem, algorithm = attempt.problem, attempt.algorithm
    keeps_first = algorithm is Algorithm.BFS or attempt.marks_on_push
    recorder = Recorder(problem.for_picture)
    costs: dict[int, float] = {problem.start: 0}
    visited: set[int] = set()
    ends_on_wrong_expansion = not (attempt.has_ended or attempt.wrong_generate)

    def h_of(node: int) -> int | None:
        return problem.h[node] if algorithm is Algorithm.A_STAR else None

    def turn(node: int) -> int:
        return [*attempt.expanded, node].index(node)

    for step, node in enumerate(attempt.expanded, 1):
        recorder.expand(node, costs.get(node), h_of(node) if node in costs else None)
        is_wrong = ends_on_wrong_expansion and step == len(attempt.expanded)
        if is_wrong or node in visited or node == problem.goal:
            continue
        visited.add(node)
        # The program's order of neighbours shows in the order in which it expands them.
        is_stack = algorithm is Algorithm.DFS
        edges = sorted(problem.leaving[node], key=lambda edge: turn(edge.target), reverse=is_stack)
        for _, other, cost in edges:
            g = costs[node] + cost
            if other in visited or (keeps_first and other in costs):
                continue
            if algorithm not in BY_COST or other not in costs or g < costs[other]:
                costs[other] = g
                recorder.generate(other, g, h_of(other))
    if attempt.wrong_generate:
        node, g = attempt.wrong_generate
        if attempt.expanded or node != problem.start:
            recorder.note_generated(str(node), None, g, None)

    rule = Duplicates.KEEP_FIRST if attempt.marks_on_push else None
    trace = recorder.finish(Method(algorithm, heuristic="own", duplicates=rule))
    trace.stated_path = None if attempt.path is None else list(map(str, attempt.path))
    return trace
