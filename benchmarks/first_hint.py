"""With nothing compiled: how soon the window has a hint, and how long compiling takes.

    python -m benchmarks.first_hint

Each game gets a new window and an empty cache, and its hint is asked for once the worker is up.
Compiling is timed in processor time.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Generator
from datetime import date, timedelta
from functools import partial
from statistics import median
from typing import Any

from benchmarks.window import press, timed
from game.bootstrap import ROOT
from game.catalogue import all_games, kernel_modules
from game.coach.reviewing import hinting
from game.hex.definition import GAME as HEX
from game.hex.match import HexMatch, Player, Setup
from game.launch import WINDOW_GAMES
from game.levels.match import AnyPuzzleMatch
from game.maze.definition import GAME as HEAP_MAZE
from game.maze.match import MazeMatch
from game.planks.definition import GAME as PLANK_SWAMP
from game.planks.match import PlanksMatch
from game.shell.job import Job
from game.shell.match import AnyMatch
from game.shell.scene import Game
from game.shell.window.loop import Window
from game.spider.definition import GAME as SPIDER
from game.spider.match import SpiderMatch
from game.ttr.definition import GAME as TICKET_TO_RIDE
from game.ttr.match import PlayerColour, Seat, TtrMatch
from game.ttr.match import Setup as TtrSetup
from solvers import kernel_cache, maze, planks, spider, ttr
from solvers.compiling import compile_now
from solvers.jobs import Work, finish
from solvers.planks.solver import KERNELS as PLANK_KERNELS

_COMPILE = """
import time
from solvers.compiling import compile_now
compile_now({!r})
print(time.process_time())
"""


def cases() -> dict[str, tuple[Game, AnyMatch, Callable[[Any], object]]]:
    """Return each case by name: a game, a match, and a test that its controller has a hint."""
    seats = Seat("You", PlayerColour.GREEN, None), Seat("Ada", PlayerColour.RED, ttr.Level.EXPERT)
    people = Player("Black"), Player("White")
    levels = [puzzle.level for puzzle in planks.built_in_puzzles()]
    return {
        "Ticket to Ride": (TICKET_TO_RIDE, TtrMatch(TtrSetup(seats, 1)), lambda c: c.jobs.hints),
        **{
            f"Hex, {size}x{size}": (
                HEX,
                HexMatch(Setup(*people, size)),
                lambda c: c.jobs.analysis,
            )
            for size in (11, 19)
        },
        **{
            f"Heap Maze, {side}x{side}": (
                HEAP_MAZE,
                MazeMatch(maze.shotgun(maze.new_maze(side, side)), 0, ""),
                lambda c: c.advice,
            )
            for side in (51, 301)
        },
        **{
            f"Plank Swamp, level {number}": (
                PLANK_SWAMP,
                PlanksMatch(levels[number - 1]),
                lambda c: c.advice,
            )
            for number in (20, 42)
        },
        **{
            f"Spider, {side}x{side}x{side}": (
                SPIDER,
                SpiderMatch(spider.new_maze(side, side, side), ""),
                lambda c: c.advice,
            )
            for side in (5, 50)
        },
    }


def _processor_time() -> Generator[Work, None, float]:
    """Return the worker's processor time. It is a solver, so that it runs there."""
    yield Work("Reading the clock")
    return time.process_time()


def spent(app: Window) -> float:
    """Return the processor time that the window and its worker have used."""
    clock = Job(app.worker, _processor_time)
    clock.want()
    while clock.answer is None:
        time.sleep(0.02)
        app.worker.poll()
    return clock.answer + time.process_time()


def time_to_hint(game: Game, match: AnyMatch, has_hint: Callable[[Any], object]) -> str:
    """Open a match in a new window, press H, and return words for how long the hint took."""
    app = Window(WINDOW_GAMES, seed=1)
    try:
        app.change_settings(introduced=(game.key,))
        app.worker.ensure_process()
        app.worker.compiler.queue(kernel_modules())
        app.frame(0)
        before = spent(app)
        began = time.perf_counter()
        app.play(game, match)
        app.frame(0)
        press(app, "h")
        scene: Any = app.scene
        while not has_hint(scene.controller):
            time.sleep(1 / 60)
            app.frame(1 / 60)
        waited = time.perf_counter() - began
        return f"{waited:.2f} s, or {spent(app) - before:.2f} s of processor time"
    finally:
        app.close()


def seconds_to_compile(module: str) -> float:
    """Return the processor time to compile a module's kernels into an empty cache."""
    with tempfile.TemporaryDirectory() as cache:
        command = [sys.executable, "-c", _COMPILE.format(module)]
        environment = os.environ | {"NUMBA_CACHE_DIR": cache}
        return float(subprocess.check_output(command, cwd=ROOT, env=environment))


def time_levels(match_type: type[AnyPuzzleMatch], days: int) -> None:
    """Print the processor time of a hint on each level, and of making some days' puzzles."""
    judge = all_games()[match_type.game].judge
    assert judge is not None
    levels = match_type.levels
    matches = (match_type.for_puzzle(level.puzzle) for level in levels.levels)
    dates = (date(2027, 1, 1) + timedelta(count) for count in range(days))
    solvers: dict[str, list[Generator[Work, None, Any]]] = {
        "hints": [hinting(judge(match).grader(match.node)) for match in matches],
        "puzzles of the day": [levels.making_daily(day.isoformat()) for day in dates],
    }
    for name, jobs in solvers.items():
        times = [timed(partial(finish, job))[1].processor for job in jobs]
        figures = f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"
        print(f"{match_type.game}, {len(times)} {name}: {figures}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="of compiling")
    parser.add_argument("--levels", action="store_true", help="time every built-in level instead")
    options = parser.parse_args()
    if options.levels:
        compile_now(PLANK_KERNELS)
        for match_type in (MazeMatch, SpiderMatch, PlanksMatch):
            time_levels(match_type, days=10)
        return
    for name, case in cases().items():
        with tempfile.TemporaryDirectory() as folder:
            os.environ["FRONTIER_DATA_DIR"] = os.environ["NUMBA_CACHE_DIR"] = folder
            kernel_cache.root.cache_clear()
            print(f"{name}: a hint after {time_to_hint(*case)}", flush=True)
    for module in kernel_modules() if options.runs else ():
        seconds = median(seconds_to_compile(module) for _ in range(options.runs))
        print(f"{module}: compiled in {seconds:.1f} s", flush=True)


if __name__ == "__main__":
    main()
