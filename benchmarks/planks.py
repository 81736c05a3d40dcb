"""Time A* beside Dijkstra, and beside a reference solver, on a file of levels with their optima.

    python -m benchmarks.planks [LEVELS.json] [--only large] [--oracle ORACLE.py]

The file is a list of {"name", "level", "moves", "steps"}; without one, the built-in levels are
solved for moves. The oracle is a script given a level.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

from solvers import planks
from solvers.planks import Algorithm, Cost
from solvers.planks.solver import METHODS

ROUNDS = 9
PATIENCE = 8  # seconds, after which the oracle is stopped


def oracle_seconds(oracle: Path, level: Any) -> float:
    """Return how long the reference solver takes on a level, up to `PATIENCE`."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "level.json"
        file.write_text(json.dumps(level))
        start = time.perf_counter()
        with suppress(subprocess.TimeoutExpired):
            command = [sys.executable, str(oracle), str(file)]
            subprocess.run(command, check=True, capture_output=True, timeout=PATIENCE)
        return time.perf_counter() - start


def timed(level: planks.Level, cost: Cost, algorithm: Algorithm) -> planks.Solution:
    """Solve a level, and give the solution the processor's time in place of the clock's."""
    start = time.process_time()
    solution = planks.solve(level, cost=cost, algorithm=algorithm)
    return replace(solution, seconds=time.process_time() - start)


def built_in_rows() -> list[dict[str, Any]]:
    """Return the built-in levels, in the form of a file of levels."""
    return [
        {"name": puzzle.name, "level": planks.write_level(puzzle.level), "moves": puzzle.par}
        for puzzle in planks.built_in_puzzles()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", type=Path, nargs="?")
    parser.add_argument("--only", default="", help="a part of the names to run")
    parser.add_argument("--cost", type=Cost, default=Cost.MOVES)
    parser.add_argument("--oracle", type=Path)
    options = parser.parse_args()
    if not options.oracle:
        print("skipped the oracle: give --oracle")
    expanded = dict.fromkeys(METHODS, 0)
    seconds = dict.fromkeys(METHODS, 0.0)
    for row in json.loads(options.levels.read_text()) if options.levels else built_in_rows():
        if options.only not in row["name"]:
            continue
        level = planks.read_level(row)
        line = row["name"]
        runs = [[timed(level, options.cost, a) for a in METHODS] for _ in range(ROUNDS)]
        times = [median(run.seconds for run in column) for column in zip(*runs, strict=True)]
        for algorithm, found, taken in zip(METHODS, runs[0], times, strict=True):
            best = getattr(found, options.cost)
            assert best == row.setdefault(options.cost, best), row["name"]
            expanded[algorithm] += found.expanded
            seconds[algorithm] += taken
            line += f"; {algorithm} {found.expanded:,} in {1000 * taken:.1f} ms"
        line += f"; tables {runs[0][0].table_entries:,}"
        if options.oracle:
            theirs = oracle_seconds(options.oracle, row["level"])
            over = "over " if theirs >= PATIENCE else ""
            line += f"; oracle {over}{theirs:.1f} s, {over}{theirs / times[0]:,.0f}x"
        print(line, flush=True)
    for algorithm in METHODS:
        print(f"{algorithm}: {expanded[algorithm]:,} states in {1000 * seconds[algorithm]:.0f} ms")


if __name__ == "__main__":
    main()
