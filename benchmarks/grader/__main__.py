"""Time `lab grade --each` on a class's submissions of Dijkstra's search.

    python -m benchmarks.grader [--submissions 60] [--hanging 6] [LANGUAGE ...]

Each is a completed starter. They are compiled beforehand, and some of them never end.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

FRONTIER = sys.executable, str(Path(__file__).parents[2] / "main.py")


class Language(NamedTuple):
    """How a submission is written, built and run."""

    file: str
    build: list[str]
    command: list[str]
    search: str  # the starter's missing code
    hang: str


_PYTHON = """import heapq
    frontier, parents = [(0, start, -1)], {}
    while frontier and goal not in parents:
        g, node, parent = heapq.heappop(frontier)
        if node not in parents:
            parents[node] = parent
            expand(node)
            for other, cost in neighbours[node]:
                heapq.heappush(frontier, (g + cost, other, node))
    path = [goal] if goal in parents else []
    while path and path[0] != start:
        path.insert(0, parents[path[0]])
    return path"""
_JAVA = """PriorityQueue<int[]> frontier = new PriorityQueue<>((a, b) -> a[0] - b[0]);
    Map<Integer, Integer> parents = new HashMap<>();
    frontier.add(new int[] {0, start, -1});
    while (!frontier.isEmpty() && !parents.containsKey(goal)) {
        int[] at = frontier.poll();
        if (parents.putIfAbsent(at[1], at[2]) != null) continue;
        expand(at[1]);
        for (Edge edge : edges.get(at[1])) {
            frontier.add(new int[] {at[0] + edge.cost, edge.to, at[1]});
        }
    }
    List<Integer> path = new ArrayList<>();
    for (int node = goal; parents.containsKey(node); node = parents.get(node)) path.add(0, node);
    return path;"""
LANGUAGES = {
    "python": Language("search.py", [], [sys.executable, "search.py"], _PYTHON, "while 1: pass"),
    "java": Language("Search.java", ["javac"], ["java", "Search"], _JAVA, "while (true) {}"),
}


def write_submission(folder: Path, name: str, code: str) -> None:
    """Complete a language's starter with some code, and compile it if need be."""
    language = LANGUAGES[name]
    command = *FRONTIER, "lab", "starter", "dijkstra", name
    starter = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    lines = (f"    {code}" if "goes here" in line else line for line in starter.splitlines())
    folder.mkdir()
    (folder / language.file).write_text("\n".join(lines), encoding="utf-8")
    if language.build:
        subprocess.run([*language.build, language.file], cwd=folder, check=True)


def time_class(folder: Path, name: str, submissions: int, hanging: int) -> None:
    """Grade a class in one language, and print how long that took."""
    language = LANGUAGES[name]
    write_submission(folder / "right", name, language.search)
    write_submission(folder / "hangs", name, language.hang)
    for number in range(submissions):
        model = "hangs" if number < hanging else "right"
        shutil.copytree(folder / model, folder / "class" / str(number))
    flags = "--each", str(folder / "class"), "--traces", str(folder / "traces"), "--json"
    command = *FRONTIER, "lab", "grade", "dijkstra", *flags, "--", *language.command
    before, began = os.times(), time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=False)
    seconds, after = time.perf_counter() - began, os.times()
    processor = sum(after[2:4]) - sum(before[2:4])  # of the children, which Windows does not give
    passed = sum(each["passed"] for each in json.loads(done.stdout)["submissions"])
    print(f"{name}: {passed} of {submissions} pass, in {seconds:.0f} s ({processor:.0f} s of work)")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help="python or java")
    parser.add_argument("--submissions", type=int, default=60)
    parser.add_argument("--hanging", type=int, default=6)
    options = parser.parse_args()
    for name in options.languages or LANGUAGES:
        if not all(map(shutil.which, LANGUAGES[name].build)):
            print(f"{name}: skipped, for lack of its compiler")
            continue
        with tempfile.TemporaryDirectory() as folder:
            time_class(Path(folder), name, options.submissions, options.hanging)


if __name__ == "__main__":
    main()
