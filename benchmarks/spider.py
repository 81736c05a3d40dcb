"""Time whole runs of `frontier spider solve` beside a C++ solver, on files of many shapes.

    python -m benchmarks.spider [--baseline PROGRAM]

The baseline is a compiled program that takes an input and an output file. Peak memory is measured
where the system has `wait4`.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np

from solvers import spider
from solvers.spider.maze import BITS, DOWN, EAST, NORTH, SOUTH, UP, WEST, Maze, Place, format_size

MAIN = Path(__file__).parent.parent / "main.py"
ROUNDS = 5
CARVED = [
    (100, 100, 100),
    (100, 200, 200),
    (100, 316, 316),
    (1, 3162, 3162),
    (10**7, 1, 1),
    (1, 1, 10**7),
]


def hall(size: Place) -> Maze:
    """Return a maze with no inner walls, in which the search reaches each cell in many ways."""
    exits = np.full(size, 63, np.uint8)
    for axis, (low, high) in enumerate(((DOWN, UP), (NORTH, SOUTH), (WEST, EAST))):
        np.moveaxis(exits, axis, 0)[0] -= BITS[low]
        np.moveaxis(exits, axis, 0)[-1] -= BITS[high]
    return Maze(size, (0, 0, 0), (size[0] - 1, size[1] - 1, size[2] - 1), exits.ravel())


def cases() -> Iterator[tuple[str, list[Maze]]]:
    """Yield the name and the mazes of each file to time."""
    for size in CARVED:
        yield format_size(size), [spider.new_maze(*size, seed=1)]
    yield "215x215x215, open", [hall((215, 215, 215))]
    yield "10,000 of 5x4x4", [spider.new_maze(seed=seed) for seed in range(10_000)]


def run(*command: str | Path) -> tuple[float, float]:
    """Run a command, and return its seconds and its peak megabytes.

    A process in between keeps this one's memory out of the count.
    """
    script = (
        "import os, subprocess, sys, time; start = time.perf_counter(); "
        "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL); "
        "peak = os.wait4(child.pid, 0)[2].ru_maxrss if hasattr(os, 'wait4') else child.wait(); "
        "print(time.perf_counter() - start, peak)"
    )
    seconds, peak = subprocess.check_output([sys.executable, "-c", script, *command]).split()
    return float(seconds), int(peak) / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path)
    baseline = parser.parse_args().baseline
    if not baseline:
        print("skipped the baseline: give --baseline")
    with tempfile.TemporaryDirectory() as folder:
        given, ours, theirs = (Path(folder) / name for name in ("input", "ours", "theirs"))
        for name, mazes in cases():
            given.write_bytes(spider.write_mazes(mazes))
            runs = []
            others = []
            for _ in range(ROUNDS):
                runs.append(run(sys.executable, MAIN, "spider", "solve", given, "-o", ours))
                if baseline:
                    others.append(run(baseline.absolute(), given, theirs)[0])
            seconds, peak = (median(column) for column in zip(*runs, strict=True))
            line = f"{name}: {ours.stat().st_size // 2:,} moves, {seconds:.2f} s, {peak:.0f} MB"
            if baseline:
                assert ours.read_bytes() == theirs.read_bytes()
                line += f"; baseline {median(others):.2f} s, {seconds / median(others):.2f}x"
            print(line, flush=True)


if __name__ == "__main__":
    main()
