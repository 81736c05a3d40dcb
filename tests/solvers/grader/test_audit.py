"""The verdict on a trace says only what is so, and says what could not be checked."""

import heapq
import json
from math import inf
from pathlib import Path

import pytest

from game.lab.check_summaries import summarise_heuristic
from game.lab.match import LabMatch
from solvers import lab, maze
from solvers.grader.audit import auditing
from solvers.jobs import finish
from solvers.lab.checks import checking
from solvers.lab.posthoc import parse_trace, write_trace
from tests.solvers.lab.problems import random_graph

TRACES = Path(__file__).parents[2] / "data" / "traces"
ROADS = lab.GraphProblem([("S", "A", 1), ("S", "B", 4), ("A", "B", 1), ("B", "T", 2)], "S", "T")


def verdicts_on(name):
    """The audit of a trace, and the check of its h as the lab shows that."""
    path = TRACES / f"{name}.trace.json"
    match = LabMatch.from_file(path.read_bytes(), path)
    result = finish(checking(match.problem, match.methods))
    summary = summarise_heuristic(match.problem, result.faults[0], result.nodes_checked)
    return finish(auditing(match.trace)), summary


def audit_of(recorder, *arguments):
    return finish(auditing(parse_trace(write_trace(recorder.finish())), *arguments))


def test_a_broken_heap_is_caught_at_the_first_node_that_it_takes_out_of_order():
    waiting, visited = {}, []
    for event in json.loads((TRACES / "broken-heap.trace.json").read_text())["events"]:
        if event["type"] == "expand":
            visited.append(event["id"])
            if waiting.pop(event["id"]) > min(waiting.values(), default=inf):
                break
        elif event["type"] in ("source", "generate") and event["id"] not in visited:
            waiting[event["id"]] = min(event["f"], waiting.get(event["id"], inf))
    fault = verdicts_on("broken-heap")[0].fault
    assert (fault.kind, fault.step) == ("out-of-order", len(visited))


@pytest.mark.parametrize(("name", "known"), [("correct", 9), ("unreached-h", 10)])
def test_an_h_is_judged_only_where_it_is_known(name, known):
    audit, summary = verdicts_on(name)
    assert (audit.title, audit.fits, summary.title) == ("No fault", ["A*"], "No fault found")
    assert f"only at the {known} nodes" in audit.unchecked[0]
    assert f"h for {known} nodes" in summary.words


def test_a_students_h_that_is_too_high_is_a_fault_though_the_path_is_the_best():
    audit, summary = verdicts_on("own-heuristic")
    assert (audit.fault.kind, summary.title) == ("h-too-high", "Not admissible")


def test_an_h_that_was_not_given_is_not_written_as_0():
    recorder = lab.Recorder(ROADS)
    recorder.expand("S")
    recorder.generate("A", 1, 3)
    recorder.generate("B", 4)
    assert parse_trace(write_trace(recorder.finish())).known_h == {"A": 3}


def test_a_trace_that_names_no_search_is_told_which_it_fits():
    recorder = lab.Recorder(ROADS)
    for step in ["S", "A1", "B4", "A", "B", "T6", "T"]:  # B's cost is never lowered
        recorder.generate(step[0], int(step[1])) if step[1:] else recorder.expand(step)
    audit = audit_of(recorder)
    assert (audit.fault, audit.title) == (None, "No fault, if it is BFS or DFS")
    assert "As Dijkstra it fails at step 3: B is expanded at g = 4" in audit.words
    assert audit_of(recorder, lab.Algorithm.DIJKSTRA).fault.step == 3


@pytest.mark.parametrize("reports_all", [False, True])
def test_a_recursive_search_generates_from_the_node_that_it_returns_to(reports_all):
    def visit(node, g):
        visited.add(node)
        recorder.expand(node)
        if problem.is_goal(node):
            return True
        for other, cost in problem.neighbours(node):
            if reports_all or other not in visited:
                recorder.generate(other, g + cost)
            if other not in visited and visit(other, g + cost):
                return True
        return False

    for seed in range(25):
        recorder, visited = lab.Recorder(problem := random_graph(seed)), set()
        visit(problem.start, 0)
        audit = audit_of(recorder)
        assert "DFS" in audit.fits, (seed, audit)


@pytest.mark.parametrize("tells", ["g and h", "g", "nothing"])
def test_a_plain_a_star_has_no_fault_however_little_it_reports(tells):
    rows = [[1] * 12 for _ in range(12)]
    for row in rows[:11]:
        row[9] = 0
    problem = lab.MazeProblem(maze.Maze.from_costs(rows, (0, 0), (11, 0)), diagonal=True)
    recorder, h = lab.Recorder(problem), problem.heuristic()
    best, frontier = {problem.start: 0}, [(0, 0, problem.start)]
    while True:
        _, g, node = heapq.heappop(frontier)
        if g > best[node]:
            continue
        recorder.expand(node)
        if problem.is_goal(node):
            break
        for other, cost in problem.neighbours(node):
            if g + cost < best.get(other, inf):
                best[other] = g + cost
                heapq.heappush(frontier, (g + cost + h(other), g + cost, other))
                if tells != "nothing":
                    recorder.generate(other, g + cost, h(other) if "h" in tells else None)
    audit = audit_of(recorder)
    assert (audit.fault, audit.fits) == (None, ["A*"])
    assert ("“Octile” was tried" in " ".join(audit.unchecked)) == (tells != "g and h")


@pytest.mark.parametrize("again", ["", "B"])
def test_a_way_that_is_cheaper_only_by_rounding_may_reopen_its_node_or_not(again):
    edges = [("S", "A", 0.1), ("A", "B", 0.2), ("S", "C", 0.15), ("C", "B", 0.15), ("B", "T", 2)]
    recorder = lab.Recorder(problem := lab.GraphProblem(edges, "S", "T"))
    h, g = {"S": 1.3, "A": 1.2, "C": 1.15, "B": 1, "T": 0}, {"S": 0}
    for node in f"SABC{again}T":
        recorder.expand(node)
        for other, cost in problem.neighbours(node):
            if g[node] + cost < g.get(other, inf):
                g[other] = g[node] + cost
                recorder.generate(other, g[other], h[other])
    assert "A*" in audit_of(recorder).fits


@pytest.mark.parametrize("algorithm", ["DFS", "BFS", "Dijkstra", "Greedy", "A*"])
def test_the_labs_own_searches_take_no_wrong_step(algorithm):
    for seed, ties in enumerate(3 * list(lab.Ties)):
        method = lab.Method(lab.Algorithm(algorithm), weight=1 + seed % 2, ties=ties)
        trace = lab.search(random_graph(seed, lightest=seed % 3 - 1), method)
        for each in (trace, parse_trace(write_trace(trace))):
            audit = finish(auditing(each))
            assert audit.fits == [algorithm] or audit.fault.kind == "h-too-high", (seed, audit)


@pytest.mark.parametrize("algorithm", ["Recursive DFS", "IDDFS", "IDA*", "Bidirectional"])
def test_a_search_that_the_referee_does_not_know_passes_only_if_it_is_the_labs_own(algorithm):
    written = write_trace(lab.search(ROADS, lab.Method(lab.Algorithm(algorithm))))
    assert finish(auditing(parse_trace(written))).fits == [algorithm]
    changed = written.replace(b'"expand","id":"A"', b'"expand","id":"B"')
    assert not finish(auditing(parse_trace(changed))).is_judged
