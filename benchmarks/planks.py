"""Time A* beside Dijkstra, and beside a reference solver, on a file of levels with their optima.

    python -m benchmarks.planks LEVELS.json [--only large] [--oracle ORACLE.py]

The file is a list of {"name", "level", "moves", "steps"}. The oracle is a script given a level.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any

from solvers import planks
from solvers.planks import Algorithm, Cost

ROUNDS = 9
PATIENCE = 8  # seconds, after which the oracle is stopped


def oracle_seconds(oracle: Path, level: Any) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "level.json").write_text(json.dumps(level))
        start = time.perf_counter()
        with suppress(subprocess.TimeoutExpired):
            command = [sys.executable, str(oracle), str(file)]
            subprocess.run(command, check=True, capture_output=True, timeout=PATIENCE)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", type=Path)
    parser.add_argument("--only", default="", help="a part of the names to run")
    parser.add_argument("--cost", type=Cost, default=Cost.MOVES)
    parser.add_argument("--oracle", type=Path)
    options = parser.parse_args()
    if not options.oracle:
        print("skipped the oracle: give --oracle")
    expanded, seconds = dict.fromkeys(Algorithm, 0), dict.fromkeys(Algorithm, 0.0)
    for row in json.loads(options.levels.read_text()):
        if options.only not in row["name"]:
            continue
        level, line = planks.read_level(row), row["name"]
        runs = [
            [planks.solve(level, cost=options.cost, algorithm=a) for a in Algorithm]
            for _ in range(ROUNDS)
        ]
        times = [median(run.seconds for run in column) for column in zip(*runs, strict=True)]
        for algorithm, found, taken in zip(Algorithm, runs[0], times, strict=True):
            assert getattr(found, options.cost) == row[options.cost], row["name"]
            expanded[algorithm] += found.expanded
            seconds[algorithm] += taken
            line += f"; {algorithm} {found.expanded:,} in {1000 * taken:.1f} ms"
        line += f"; tables {runs[0][0].table_entries:,}"
        if options.oracle:
            theirs = oracle_seconds(options.oracle, row["level"])
            over = "over " * (theirs >= PATIENCE)
            line += f"; oracle {over}{theirs:.1f} s, {over}{theirs / times[0]:,.0f}x"
        print(line, flush=True)
    for algorithm in Algorithm:
        print(f"{algorithm}: {expanded[algorithm]:,} states in {1000 * seconds[algorithm]:.0f} ms")


if __name__ == "__main__":
    main()
