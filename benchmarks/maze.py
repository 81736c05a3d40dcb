"""Time the maze searches beside pyastar2d, tcod and SciPy, in one run.

    python -m benchmarks.maze [--moving-ai FOLDER]

Each library gets the maze in its own form beforehand, and the time is that of one search with its
path. A peer that is not installed is skipped.
"""

import argparse
import importlib
import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from solvers import maze as mazes
from solvers.errors import LimitReached
from solvers.jobs import finish
from solvers.maze import Algorithm, Maze
from solvers.maze.formats import parse_scenarios
from solvers.maze.jumps import running_scenarios
from solvers.maze.shots import compiled as shots_kernel

Search = Callable[[], Any]


def peer(name: str) -> Any:
    """Import another library to compare with, or return None if it is not installed."""
    try:
        return importlib.import_module(name)
    except ImportError:
        print(f"skipped {name}: it is not installed")
        return None


def race(searches: dict[str, Search], rounds: int = 15) -> dict[str, float]:
    """Return each search's median milliseconds. They take turns, so noise falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in searches}
    for _ in range(rounds):
        for name, search in searches.items():
            start = time.perf_counter()
            search()
            times[name].append(1000 * (time.perf_counter() - start))
    return {name: median(each) for name, each in times.items()}


def scipy_search(maze: Maze, sparse: Any) -> Search:
    """Return a function that runs SciPy's breadth-first search on the maze."""
    is_open = maze.costs() > 0
    number = (is_open.cumsum() - 1).reshape(is_open.shape).astype(np.int32)
    across = is_open[:, :-1] & is_open[:, 1:]
    down = is_open[:-1] & is_open[1:]
    one = np.concatenate([number[:, :-1][across], number[:-1][down]])
    other = np.concatenate([number[:, 1:][across], number[1:][down]])
    ends = np.concatenate([one, other]), np.concatenate([other, one])
    graph = sparse.csr_matrix((np.ones(len(ends[0])), ends))
    return partial(sparse.csgraph.breadth_first_order, graph, number[maze.start[::-1]])


def large_mazes(seeds: range) -> None:
    """Print each library's time on a 1001x1001 maze of each style, unshot and shot."""
    pyastar = peer("pyastar2d")
    tcod = peer("tcod.path")
    sparse = peer("scipy.sparse")
    for seed, style in zip(seeds, mazes.Style, strict=False):
        unshot = mazes.new_maze(1001, 1001, seed, style)
        for label, maze in (("unshot", unshot), ("shot", mazes.shotgun(unshot, seed))):
            finder = mazes.Pathfinder(maze)
            costs = maze.costs()
            start, goal, cells = maze.start[::-1], maze.goal[::-1], (finder.solve().cost or 0) + 1
            searches: dict[str, Search] = {
                "Heap": finder.solve,
                "Queue": partial(finder.solve, Algorithm.QUEUE),
            }
            if pyastar:
                weights = np.where(costs, 1, np.inf).astype(np.float32)
                searches["pyastar2d"] = partial(pyastar.astar_path, weights, start, goal)
                assert len(searches["pyastar2d"]()) == cells
            if tcod:
                searches["tcod"] = partial(
                    tcod.AStar(costs.astype(np.int8), 0).get_path, *start, *goal
                )
            if sparse:
                searches["SciPy"] = scipy_search(maze, sparse)
            times = race(searches)
            best = min(times.get(name, math.nan) for name in ("pyastar2d", "tcod"))
            print(
                f"{style} {label}: {', '.join(f'{n} {t:.1f} ms' for n, t in times.items())}; "
                f"Heap {best / times['Heap']:.1f}x, "
                f"Queue {times.get('SciPy', math.nan) / times['Queue']:.1f}x"
            )


def aimed_shots(seed: int) -> None:
    """Print the processor time of A* with more and more aimed shots, in a 1001x1001 maze."""
    maze = mazes.new_maze(1001, 1001, seed)
    shots_kernel.warm_up()
    for shots in (1, 3, 10, 100, 1000):
        began = time.process_time()
        try:
            outcome = f"{shots_kernel.search(maze, shots, False, True)[1]:,} positions"
        except LimitReached:
            outcome = "refused"
        print(f"{shots} shots: {outcome} in {time.process_time() - began:.2f} s")


def scenarios(folder: Path, count: int) -> None:
    """Print the time for about `count` scenarios of each Moving AI map, beside tcod's."""
    tcod = peer("tcod.path")
    for path in sorted(folder.glob("*.map")):
        maze = mazes.parse_maze(path.read_text())
        every = parse_scenarios(path.with_name(f"{path.name}.scen").read_text(), maze)
        some = every[:: max(1, len(every) // count)]
        run = finish(running_scenarios(maze, some))
        ours = 1000 * run.seconds / len(some)
        line = f"{path.name}: {len(some)} queries, {run.mismatches} wrong, {ours:.2f} ms each"
        if tcod:
            # The simple graph is tcod's fastest. It cuts corners, so its paths are no longer.
            graph = tcod.SimpleGraph(cost=maze.costs().astype(np.int8), cardinal=70, diagonal=99)
            start = time.perf_counter()
            for scenario in some:
                finder = tcod.Pathfinder(graph)
                finder.add_root(scenario.start[::-1])
                finder.path_to(scenario.goal[::-1])
            theirs = 1000 * (time.perf_counter() - start) / len(some)
            line += f"; tcod {theirs:.2f} ms, {theirs / ours:.1f}x"
        print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moving-ai", type=Path, help="a folder of .map and .map.scen files")
    parser.add_argument("--queries", type=int, default=200, help="from each map")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    large_mazes(range(options.seed, options.seed + 3))
    aimed_shots(options.seed)
    if options.moving_ai:
        scenarios(options.moving_ai, options.queries)
    else:
        print("skipped the scenarios: give --moving-ai")


if __name__ == "__main__":
    main()
