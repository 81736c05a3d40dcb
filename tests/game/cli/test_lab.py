"""`frontier lab`, on real programs."""

import csv
import json
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import yaml

from solvers import BadInput
from solvers.grader import grading

ROOT = Path(__file__).parents[3]
TRACES = ROOT / "tests" / "data" / "traces"
PYTHON = [sys.executable, "-S", "-E"]
# What each starter lacks: for a search, a recursive DFS, and for a heap, a sorted array
SEARCHES = {
    "python": """expand(start)
    h[start] = -1
    if start == goal:
        return [goal]
    for other, _ in neighbours[start]:
        if h[other] >= 0:
            generate(other, 0)
            if path := search(neighbours, h, other, goal):
                return [start, *path]
    return []""",
    "java": """expand(start); h[start] = -1;
        if (start == goal) return new ArrayList<>(List.of(goal));
        for (Edge edge : edges.get(start)) {
            if (h[edge.to] < 0) continue;
            generate(edge.to, 0);
            List<Integer> path = search(edges, h, edge.to, goal);
            if (!path.isEmpty()) { path.add(0, start); return path; }
        }
        return new ArrayList<>();""",
    "cpp": """static bool visited[99];
        expand(start); visited[start] = true;
        if (start == goal) return {goal};
        for (Edge edge : edges[start]) {
            if (visited[edge.to]) continue;
            generate(edge.to, 0);
            auto path = search(edges, h, edge.to, goal);
            if (!path.empty()) { path.insert(path.begin(), start); return path; }
        }
        return {};""",
}
HEAPS = {
    "python": ["heap.append(key); heap.sort()", "del heap[0]"],
    "java": ["heap.add(key); Collections.sort(heap);", "heap.remove(0);"],
    "cpp": [
        "auto at = heap.begin(); while (at < heap.end() && *at < key) at++; heap.insert(at, key);",
        "heap.erase(heap.begin());",
    ],
}
# Starts a child that leaves its parent's session, and writes down both of their numbers
PARENT = """
import os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(99)"],
                         start_new_session=True)
with open("pids", "a") as file:
    print(os.getpid(), child.pid, file=file)
"""


@pytest.fixture
def few_problems(monkeypatch):
    """Call with the names of the only problems to run, since each costs a program's start."""
    every = grading.problems_of

    def keep(*names):
        monkeypatch.setattr(
            grading, "problems_of", lambda *task: [p for p in every(*task) if p.name in names]
        )

    return keep


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def completed(frontier, task, language):
    """A starter, with code in place of each of its gaps."""
    answers = iter(HEAPS[language] if task == "heap" else [SEARCHES[language]])
    lines = frontier("lab", "starter", task, language).out.splitlines()
    return "\n".join(f"    {next(answers)}" if "goes here" in line else line for line in lines)


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def assert_all_have_ended():
    pids = list(map(int, Path("pids").read_text().split()))
    deadline = time.monotonic() + 30
    while any(map(is_running, pids)):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert pids


@pytest.mark.parametrize("language", ["python", "java", "cpp"])
def test_a_completed_starter_passes(frontier, few_problems, language):
    compiler = {"java": "javac", "cpp": "g++"}.get(language)
    if compiler and not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    few_problems("one-way", "far-goal", "digits-and-signs", "empty-again")
    suffix = {"python": "py"}.get(language, language)
    for task, name in (("dfs", "Search"), ("heap", "Heap")):
        Path(f"{name}.{suffix}").write_text(completed(frontier, task, language))
    for task, name in (("dfs", "Search"), ("heap", "Heap")):
        build, *command = {
            "python": ["", *PYTHON, f"{name}.py"],
            "java": [
                "javac -J-XX:TieredStopAtLevel=1 Search.java Heap.java" * (task == "dfs"),
                "java",
                name,
            ],
            "cpp": [f"g++ -o {name} {name}.cpp", f"./{name}"],
        }[language]
        ran = frontier("lab", "grade", task, "--seconds", 60, "--build", build, "--", *command)
        assert (ran.status, "Passed 2 of 2." in ran.out) == (0, True), ran


def test_a_starter_never_replaces_a_file(frontier):
    assert frontier("lab", "starter", "astar", "java", "-o", "Search.java").status == 0
    frontier("lab", "starter", "heap", "java", "-o", "Search.java").refused("exists already")
    assert "lab grade astar" in Path("Search.java").read_text()


def test_a_failure_names_its_step_and_leaves_a_trace_with_the_same_verdict(frontier, few_problems):
    few_problems("detour")
    command = "lab", "grade", "dijkstra", "--seconds", 60
    program = "--", *PYTHON, "-c", r"print('expand 0\nexpand 2\npath 0 2')"
    ran = frontier(*command, "--json", *program)
    (problem,) = ran.json["problems"]
    assert (ran.status, ran.json["passed"], problem["passed"]) == (1, False, False)
    assert (problem["name"], problem["fault"], problem["step"]) == ("detour", "out-of-order", 2)
    assert problem["why"].startswith("2 is expanded at g = 5, but 1 is waiting at g = 1. Likely")
    checked = frontier("lab", "check", problem["trace"], "--json")
    assert (checked.status, checked.json["traces"][0]["step"]) == (1, 2)
    words = frontier(*command, *program).out
    assert problem["trace"] in words and "    0 2 5\n" in words
    assert len(list(Path(problem["trace"]).parent.iterdir())) == 1


@pytest.mark.parametrize(
    ("ending", "fault", "words"),
    [
        ("raise ValueError('\\x1b[2J')", "crash", "status 1: ValueError: \\x1b[2J"),
        ("while True: print('x' * 9999)", "flood", "more than 4 MB"),
        ("while True: print('x' * 9999, file=sys.stderr)", "flood", "more than 4 MB"),
        ("", "wrong-output", '"expand NODE"'),
    ],
)
def test_a_program_leaves_no_process_behind(frontier, few_problems, ending, fault, words):
    few_problems("detour")
    program = *PYTHON, "-c", PARENT + ending
    ran = frontier("lab", "grade", "bfs", "--json", "--seconds", 60, "--", *program)
    (problem,) = ran.json["problems"]
    assert (problem["fault"], words in problem["why"]) == (fault, True)
    assert_all_have_ended()


def test_a_program_that_hangs_is_stopped(frontier, few_problems):
    few_problems("rise")
    program = *PYTHON, "-c", "import time; time.sleep(99)"
    ran = frontier("lab", "grade", "heap", "--json", "--seconds", 0.05, "--", *program)
    assert (ran.status, ran.json["problems"][0]["fault"]) == (1, "timeout")


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot be sent a signal")
def test_ending_the_grader_ends_the_program():
    program = *PYTHON, "-c", PARENT + "time.sleep(99)"
    command = sys.executable, ROOT / "main.py", "lab", "grade", "bfs", "--seconds", "99", "--"
    with subprocess.Popen([*command, *program]) as grader:
        while grader.poll() is None and not (Path("pids").exists() and Path("pids").read_text()):
            time.sleep(0.01)
        grader.send_signal(signal.SIGTERM)
    assert grader.returncode == 130
    assert_all_have_ended()


def test_a_folder_is_marked_into_a_table(frontier, few_problems):
    few_problems("one-way", "chain")
    programs = {
        "=1+1": completed(frontier, "dfs", "python"),
        "blank": frontier("lab", "starter", "dfs", "python").out,
        "Zoë": "(",
        ".git": "",
    }
    for name, source in programs.items():
        Path("all", name).mkdir(parents=True)
        Path("all", name, "search.py").write_text(source)
    flags = "--each", "all", "--csv", "marks.csv", "--seconds", 60, "--json"
    ran = frontier("lab", "grade", "dfs", *flags, "--", *PYTHON, "search.py")
    rows = list(csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["submission"], row["score"], row["fault"], row["chain"]) for row in rows] == [
        ("'=1+1", "2", "", "1"),
        ("blank", "0", "stopped-early", "0"),
        ("Zoë", "0", "crash", "0"),
    ]
    assert (ran.status, [each["passed"] for each in ran.json["submissions"]]) == (1, [1, 0, 0])


def test_a_command_that_cannot_start_is_refused_and_keeps_the_old_marks(frontier):
    Path("all", "a").mkdir(parents=True)
    Path("marks.csv").write_text("old")
    flags = "--each", "all", "--csv", "marks.csv"
    frontier("lab", "grade", "bfs", *flags, "--", "./absent").refused('"./absent" cannot be')
    frontier("lab", "grade", "bfs", "--", "python a.py").refused("without quotes")
    frontier("lab", "grade", "bfs", "--each", "all/a", "--", "x").refused("no subfolders")
    assert Path("marks.csv").read_text() == "old"


def test_a_heaps_trace_is_judged_as_the_heap_was(frontier, few_problems):
    few_problems("rise")
    program = *PYTHON, "-c", "print('heap 3\\nheap 3 2')"
    (graded,) = frontier("lab", "grade", "heap", "--json", "--", *program).json["problems"]
    ran = frontier("lab", "check", graded["trace"], "--json")
    (checked,) = ran.json["traces"]
    assert (ran.status, checked["fault"], checked["step"]) == (1, "not-a-heap", 2)
    assert graded["why"].startswith(checked["why"])

    value = json.loads(Path(graded["trace"]).read_bytes())
    for change, status in (({"arrays": [[3], [2, 3]]}, 0), ({"arrays": [[3]]}, 1)):
        assert frontier("lab", "check", "-", stdin=json.dumps(value | change)).status == status
    for change, words in (
        ({"version": 2}, "only version 1"),
        ({"operations": [3]}, "more arrays than"),
        ({"operations": [None, 2]}, "removes from an empty heap"),
    ):
        frontier("lab", "check", "-", stdin=json.dumps(value | change)).refused(words)


def test_traces_are_judged_one_by_one(frontier):
    good, bad = TRACES / "correct.trace.json", TRACES / "broken-heap.trace.json"
    assert frontier("lab", "check", good).status == 0
    assert frontier("lab", "check", good, "--algorithm", "bfs").status == 1
    ran = frontier("lab", "check", bad, "-", "--json", stdin=good.read_bytes())
    assert (ran.status, [each["fault"] for each in ran.json["traces"]]) == (
        1,
        ["out-of-order", None],
    )
    frontier("lab", "check", "-", stdin='{"events": [{"id": 1}]}').refused("has no problem")
    ran = frontier("lab", "check", "absent.json", good)
    assert (ran.status, "No fault" in ran.out, "absent.json" in ran.err) == (2, True, True)


def test_a_trace_whose_problem_goes_unused_is_not_said_to_have_none(frontier):
    value = json.loads((TRACES / "correct.trace.json").read_bytes())
    frontier("lab", "check", "-", stdin=yaml.safe_dump(value)).refused("only from JSON")
    value["frontier"] |= {"version": 2, "method": {"algorithm": "IDDFS"}}
    frontier("lab", "check", "-", stdin=json.dumps(value)).refused("not be matched to IDDFS")


def test_as_many_submissions_run_at_once_as_there_are_cores(frontier, monkeypatch):
    def grading(assignment, folders, at_once):
        raise BadInput(f"{at_once} at once")

    monkeypatch.setattr("solvers.grader.submissions.grading", grading)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0}, raising=False)
    frontier("lab", "grade", "bfs", "--", "x").refused("1 at once")
