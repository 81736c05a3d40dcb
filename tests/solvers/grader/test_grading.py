"""The grader's problems fail every faulty program, with its cause, and pass every correct one."""

import networkx as nx
import pytest

from solvers.grader.audit import auditing
from solvers.grader.faults import FaultKind
from solvers.grader.grading import grade, problems_of
from solvers.grader.runner import Run
from solvers.grader.searches import trace_of
from solvers.grader.submissions import keep_trace
from solvers.jobs import finish
from solvers.lab.posthoc import parse_trace, write_trace
from tests.solvers.grader.students import output_of

CORRECT = {
    "dfs": [
        "recursive generates",
        "recursive shuffles generates chatty",
        "generates",
        "marks-on-push descending generates",
        "pushes-all shuffles",
        "pushes-all prints-stale",
        "no-pop-test generates",
        "marks-on-push early",
    ],
    "bfs": [
        "marks-on-push generates",
        "marks-on-push early shuffles",
        "descending chatty",
        "prints-stale",
        "pushes-all prints-stale generates",
    ],
    "dijkstra astar": [
        "generates",
        "decrease-key deepest descending",
        "newest or-equal chatty",
        "random-ties shuffles generates",
        "prints-stale",
        "no-pop-test generates",
        "or-equal prints-stale random-ties",
        "pushes-all prints-stale",
    ],
    "heap": ["", "swaps-equals chatty", "heapq", "sorts"],
}
# For each task, each faulty program's habits and some words of the cause that should be named
FAULTY = {
    "dfs": {
        "wrong-end": "as a queue does",
        "recursive unmarks": "not marked as visited",
        "no-marks": "not marked as visited",
        "recursive skips-last": "last neighbour",
        "recursive never-stops": "does not stop",
        "recursive order-as-path": "list of the nodes expanded",
        "marks-on-push two-way": "both ways",
        "breaks": "ends at a visited one",
        "one-new": "ends at the first new one",
        "marks-on-push early silent-goal": "tested when it is generated",
        "starts-at-0": "start is taken to be node 0",
    },
    "bfs": {
        "wrong-end": "as a stack does",
        "no-pop-test": "neighbours added again",
        "marks-on-push unmarked-start": "start is not marked",
        "marks-on-push one-new": "ends at the first new one",
        "skips-first": "first neighbour",
        "silent-goal": "goal is not printed",
        "early silent-goal": "goal is tested when it is generated",
        "falsy-0": "Node 0 is taken for false",
        "falsy-parent": "node 0 for false",
        "backward": "must be reversed",
        "no-start": "start is left out",
        "always-a-path": "whether the goal was reached",
        "ends-at-last": "taken to be the last node",
        "last-line": "last edge is not read",
    },
    "dijkstra": {
        "early": "goal is tested when it is generated",
        "never-lowers": "never lowered",
        "overwrites decrease-key": "even when it is dearer",
        "overwrites": "even when it is dearer",
        "decrease-key stays-put": "not moved up",
        "edge-key": "last edge's cost",
        "swaps-h": "as in A*",
        "text-key": "compared as text",
        "max": "greatest key",
        "left-only": "heap does not give out its least",
        "sink-once": "heap does not give out its least",
        "parent": "heap does not give out its least",
        "matrix": "cost of 0",
        "small-infinity": "stands for infinity",
        "takes-infinite": "no edge has reached",
        "first-parent": "parent is wrong",
        "any-parent": "parent is wrong",
        "two-way generates": "both ways",
    },
    "astar": {
        "early": "goal is tested when it is generated",
        "never-lowers": "never lowered",
        "swaps-h": "by g alone",
        "h-key": "by h alone",
        "twice-h": "too much",
        "edge-key": "last edge's cost",
        "piles-h": "h is added into g",
        "prints-f generates": "no h in it",
        "needs-both": "heap does not give out its least",
    },
    "heap": {
        "max": "max-heap",
        "text": "compared as text",
        "set": "there already",
        "no-rise": "never rises.",
        "rise-once": "rises by one level",
        "short-of-root": "as far as the root",
        "parent": "i / 2",
        "no-sink": "never sinks",
        "sink-once": "sinks by one level",
        "left-only": "only to the left",
        "right-only": "only to the right",
        "left-first": "whenever it can",
        "right-first": "right whenever it can",
        "tied-children": "children are equal",
        "greater-child": "greater child",
        "to-bottom": "to the bottom",
        "needs-both": "no sibling",
        "short-size": "last slot",
        "short-right": "right child in the last slot",
        "shift": "shifting",
    },
}


def report_on(task, habits, seed=0):
    def program(text, _):
        output, floods = output_of(task, habits, text)
        return Run(output, stopped_for=FaultKind.FLOOD if floods else None)

    return grade(task, program, seed)


@pytest.mark.parametrize("tasks", CORRECT)
def test_a_correct_program_passes_every_problem(tasks):
    for task in tasks.split():
        for seed, habits in enumerate(CORRECT[tasks]):
            failure = report_on(task, habits, seed % 2).first_failure
            assert not failure, (task, habits, failure.name, failure.why)


@pytest.mark.parametrize("task", FAULTY)
def test_a_faulty_program_fails_with_its_cause_and_the_lab_agrees(task):
    for habits, cause in FAULTY[task].items():
        failure = report_on(task, habits).first_failure
        assert failure and cause in (failure.cause or ""), (habits, failure and failure.why)
        if task != "heap":
            audit = finish(auditing(parse_trace(write_trace(trace_of(failure.attempt)))))
            assert audit.fault[::2] == failure.fault[::2], habits
            assert failure.fault.words.startswith(audit.fault.words), habits


@pytest.mark.parametrize("seed", range(3))
def test_the_problems_keep_their_promises(seed):
    problems = problems_of("astar", seed)
    sizes = [len(each.h) + len(each.edges) for each in problems]
    assert sizes == sorted(sizes)
    for each in problems:
        graph = nx.DiGraph(edge[:2] for edge in each.edges)
        assert len(graph.edges) == len(each.edges) and each.h[each.goal] == 0
        assert all(cost >= 0 <= each.h[a] <= cost + each.h[b] for a, b, cost in each.edges)
        if each.name in ("no-path", "wide-frontier", "far-goal", "many-ties"):
            missing = set(range(len(each.h))) - nx.descendants(graph, each.start) - {each.start}
            assert missing == ({each.goal} if each.name in ("no-path", "wide-frontier") else set())
    for each in problems_of("heap", seed):
        removals = [key is None for key in each.operations]
        assert all(2 * sum(removals[:n]) <= n for n in range(len(removals) + 1))


@pytest.mark.parametrize(
    ("task", "last_line", "cause"),
    [("astar", "path", "no path is not handled"), ("heap", "heap", "only key is not handled")],
)
def test_a_crash_in_just_one_special_case_is_put_down_to_it(task, last_line, cause):
    def program(text, _):
        printed, crashes, _ = f"{output_of(task, '', text)[0]}\n".partition(f"{last_line}\n")
        return Run(printed, "KeyError", status=int(bool(crashes)))

    failure = grade(task, program).first_failure
    assert (failure.fault.kind, cause in failure.why) == ("crash", True)
    assert not grade(task, lambda *_: Run("", status=1)).first_failure.cause


def test_a_program_that_hangs_gets_less_time_and_then_none():
    limits = []

    def program(text, seconds):
        limits.append(seconds)
        if "path\n" in (output := output_of("bfs", "", text)[0] + "\n"):
            return Run("", stopped_for=FaultKind.TIMEOUT)
        return Run(output, seconds=0.3)

    report = grade("bfs", program)
    kinds = [result.fault and result.fault.kind for result in report.results]
    assert limits[:3] == [5, 1, 1.5] and set(limits[2:]) == {1.5}
    assert (kinds.count("timeout"), kinds[-1], report.score) == (3, "not-run", 10)


@pytest.mark.parametrize(
    ("output", "kind", "words"),
    [
        ("Expand 2", "wrong-output", 'The line "Expand 2" is ignored'),
        ("expand 2\nexpand 0\nexpand 1\npath [2, 0, 1]", "wrong-output", '"path [2, 0, 1]" is'),
        ("Size? expand 2\nexpand 0", "wrong-output", 'The line "Size? expand 2" is ignored'),
        ("expand 2\nexpand -1", "unknown-node", "-1 is not a node"),
        ("expand 2\ngenerate 1 3", "no-such-edge", "No edge leads from 2 to 1"),
        ("generate 0 0", "no-such-edge", "before any node is expanded"),
        ("expand 2\nexpand 0\nexpand 1\npath 2 7 1", "wrong-path", "from 2 to 7, but no edge"),
        ("\ufeffgenerate 2 0\n expand 2.0\t\nexpand 0\npath 2\nexpand 1\npath 2 0 1 ", None, ""),
    ],
)
def test_output_is_read_by_its_lines(output, kind, words):
    results = grade("dijkstra", lambda *_: Run(output)).results
    result = next(each for each in results if each.name == "chain")
    assert (result.fault and result.fault.kind, words in (result.why or "")) == (kind, True)
    assert write_trace(trace_of(result.attempt))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda lines: [line for line in lines if line != "heap"], 'Print "heap" alone'),
        (lambda lines: ["heap", *lines], "before the first operation"),
    ],
)
def test_a_line_too_few_or_too_many_is_not_blamed_on_a_heaps_keys(tmp_path, spoil, words):
    def program(text, seconds):
        keys, lines = [], []
        for line in text.splitlines():
            keys = keys[1:] if line == "remove" else sorted([*keys, int(line.split()[1])])
            lines.append(" ".join(["heap", *map(str, keys)]))
        return Run("\n".join(spoil(lines)))

    report = grade("heap", program)
    assert {each.fault.kind for each in report.results if each.fault} == {FaultKind.WRONG_OUTPUT}
    assert words in report.first_failure.why
    assert keep_trace("heap", report, tmp_path) is None


def test_a_missing_path_line_leaves_no_trace_that_would_show_no_fault(tmp_path, monkeypatch):
    problem = next(each for each in problems_of("dijkstra") if each.name == "detour")
    monkeypatch.setattr("solvers.grader.grading.problems_of", lambda *_: [problem])
    report = grade("dijkstra", lambda *_: Run("expand 0\nexpand 1\nexpand 2\n"))
    assert report.first_failure.fault.kind is FaultKind.WRONG_OUTPUT
    assert keep_trace("dijkstra", report, tmp_path) is None
