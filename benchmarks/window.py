"""Time the real window: its first frame, its frames while a search runs, and its idling.

    python -m benchmarks.window [GAME ...]

It needs a display. Saves go to a temporary folder. Each of the `SCRIPTS` sets a scene up, and
returns a function that acts in it after each frame.
"""

import argparse
import gc
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any, NamedTuple, TypeVar

import pygame

from game.catalogue import kernel_modules
from game.folders import data_folder
from game.graph.definition import GAME as SEARCH_LAB
from game.graph.match import Change, GraphMatch
from game.hex.definition import GAME as HEX
from game.lab.match import LabMatch
from game.launch import WINDOW_GAMES
from game.levels.match import AnyPuzzleMatch
from game.maze.definition import GAME as HEAP_MAZE
from game.maze.match import MazeMatch
from game.planks.definition import GAME as PLANK_SWAMP
from game.planks.match import PlanksMatch
from game.shell.opening import open_match
from game.shell.scene import Game
from game.shell.window.loop import FRAME_RATE, Window
from game.spider.definition import GAME as SPIDER
from game.spider.match import SpiderMatch
from game.ttr.companion.match import CompanionMatch
from game.ttr.definition import GAME as TICKET_TO_RIDE
from game.ui import theme
from solvers import spider, ttr
from solvers.compiling import compile_in_subprocess
from solvers.graph import UGraph
from solvers.graph.drawing import GraphDrawing
from solvers.lab import Algorithm, MazeProblem, Method
from solvers.maze import new_maze, shotgun
from solvers.planks import built_in_puzzles

T = TypeVar("T")

SAMPLES = Path(__file__).parent.parent / "tests" / "samples"

# The real command, stopped when its first frame has been shown.
_FIRST_FRAME = """
import os, sys
from game.cli import main
from game.shell.window.loop import Window
Window.run = lambda app: (app.frame(0), print(flush=True), os._exit(0))
main()
"""


def press(app: Window, *keys: str) -> None:
    """Press each key in turn, and run a frame after each."""
    for key in keys:
        typed = key if len(key) == 1 else ""
        for kind in (pygame.KEYUP, pygame.KEYDOWN):
            pygame.event.post(pygame.Event(kind, key=pygame.key.key_code(key), unicode=typed))
        app.frame(0)


def _ticket_to_ride(app: Window) -> Callable[[], None]:
    """Play the hint each time it comes, and watch the search behind it meanwhile."""
    press(app, "return", "h")
    scene: Any = app.scene
    controller = scene.controller
    shown = [0.0]

    def act() -> None:
        if not controller.jobs.hints or controller.animation:
            shown[0] = app.ui.now
        elif app.ui.now - shown[0] > 1.5:
            press(app, "p")
        elif not controller.playback.playing:
            press(app, "w")

    return act


def _replaying(app: Window) -> Callable[[], None]:
    """Return an action that plays the search again whenever it has stopped."""
    scene: Any = app.scene
    playback = scene.controller.playback
    return lambda: press(app, "space") if playback.length and not playback.playing else None


def _maze(app: Window, side: int = 50) -> Callable[[], None]:
    """Race the three searchers through a shot maze."""
    app.play(HEAP_MAZE, MazeMatch(shotgun(new_maze(side, side)), 0, ""))
    app.frame(0)
    press(app, "3", "w")  # from one searcher, W always leads to the race
    return _replaying(app)


def _planks(app: Window) -> Callable[[], None]:
    """Watch A* on the largest level."""
    puzzle = max(
        built_in_puzzles(), key=lambda each: len(each.level.planks) * len(each.level.stumps)
    )
    app.play(PLANK_SWAMP, PlanksMatch(puzzle.level))
    app.frame(0)
    press(app, "w")
    return _replaying(app)


def _spider(app: Window) -> Callable[[], None]:
    """Watch BFS flood as much of a maze as can be on screen."""
    app.play(SPIDER, SpiderMatch(spider.new_maze(6, 10, 10), ""))
    app.frame(0)
    press(app, "w")
    return _replaying(app)


def _level(app: Window, game: Game, match_type: type[AnyPuzzleMatch]) -> Callable[[], None]:
    """Watch the search of a game's last level, over its scenery."""
    app.play(game, match_type.for_puzzle(match_type.levels.levels[-1].puzzle))
    app.frame(0)
    press(app, "w")
    return _replaying(app)


def _companion(app: Window) -> Callable[[], None]:
    """On Europe, watch a ticket's search while the hints are being simulated."""
    state = ttr.new_game(3, 1, ttr.load_board("europe"))
    for _ in range(30):
        state = state.play(ttr.choose_move(state.view()))
    position = json.dumps(ttr.write_position(state.view())).encode()
    app.play(TICKET_TO_RIDE, CompanionMatch.from_file(position, Path()))
    scene: Any = app.scene
    controller = scene.controller
    return lambda: (
        press(app, "w") if controller.jobs.hints and not controller.playback.playing else None
    )


def _graph(app: Window) -> Callable[[], None]:
    """Watch Dijkstra cross a grid of 100 vertices."""
    steps = ((x, y, x + d, y + 1 - d) for x in range(10) for y in range(10) for d in (0, 1))
    grid = UGraph((f"{a},{b}", f"{c},{d}") for a, b, c, d in steps if max(c, d) < 10)
    match = GraphMatch("grid", GraphDrawing.of(grid))
    match.play(Change(start="0,0", goal="9,9"))
    app.play(SEARCH_LAB, match)
    return _replaying(app)


def _zooming(app: Window) -> Callable[[], None]:
    """Zoom in and out of A* on the map of Romania, which places every label in every frame."""
    app.play(*open_match(SAMPLES.parent / "data" / "romania.dot", WINDOW_GAMES))
    scene: Any = app.scene
    scene.controller.play(Change(start="Arad", goal="Bucharest", methods=(Method(),)))
    chance = Random(1)

    def zoom() -> None:
        scene.screen.renderer.camera.zoom = chance.uniform(1, 2)
        app.ui.animate()

    return zoom


def _million_steps(app: Window) -> Callable[[], None]:
    """In the lab, play Dijkstra line by line over a large maze, and jump anywhere now and then."""
    problem = MazeProblem(shotgun(new_maze(801, 801, seed=1)))
    chance = Random(1)
    lab = next(game for game in app.games if game.key == LabMatch.game)
    app.play(lab, LabMatch("maze", problem, (Method(Algorithm.DIJKSTRA),)))
    scene: Any = app.scene
    while not scene.controller.traces or app.worker.busy:
        app.frame(0)
        time.sleep(0.05)
    press(app, "s", "s")
    playback = scene.controller.playback

    def jump() -> None:
        playback.seek(chance.randrange(playback.length))
        app.ui.animate()
        app.frame(0)

    wall, processor = map(max, zip(*(timed(jump)[1] for _ in range(200)), strict=True))
    size = f"{playback.length:,} steps and {len(scene.controller.traces[0]):,} expansions"
    print(f"Slowest of 200 jumps in {size}: {wall:.0f} ms ({processor:.0f} in processor time)")
    return _replaying(app)


def _hex(app: Window) -> Callable[[], None]:
    """Play the hint after a second of its search, against the computer."""
    press(app, "return", "h")
    scene: Any = app.scene

    def act() -> None:
        reports = scene.controller.jobs.reports
        if scene.match.over or (reports and reports[-1].proven):  # nothing is left to search
            press(app, "r")
        elif len(reports) > 25:
            press(app, "p")

    return act


def _browsing(app: Window, keys: tuple[str, ...] = ()) -> Callable[[], None]:
    """Move the mouse about, and press one of the keys twice a second."""
    chance = Random(1)
    due = [0.0]
    (width, height) = app.window.size

    def act() -> None:
        spot = chance.randrange(width), chance.randrange(height)
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=spot))
        if keys and app.ui.now > due[0]:
            due[0] = app.ui.now + 0.5
            press(app, chance.choice(keys))

    return act


def _review(app: Window, sample: str) -> Callable[[], None]:
    """Step at random through the review of a sample save."""
    app.play(*open_match(SAMPLES / f"{sample}.frontier", WINDOW_GAMES))
    app.frame(0)
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=pygame.K_r, mod=pygame.KMOD_LCTRL))
    return _browsing(app, ("left", "right"))


def _my_games(app: Window) -> Callable[[], None]:
    """Move the mouse over My games, with the sample saves in it."""
    shutil.copytree(SAMPLES, data_folder() / "saves", dirs_exist_ok=True)
    app.start(next(game for game in WINDOW_GAMES if game.key == "library"))
    return _browsing(app)


def _course(app: Window) -> Callable[[], None]:
    """Move the mouse over the first lesson of the Hex course."""
    app.start(HEX, course=True)
    app.frame(0)
    press(app, "return")
    return _browsing(app)


SCRIPTS: dict[str, Callable[[Window], Callable[[], None]]] = {
    "ttr": _ticket_to_ride,
    "ttr-companion": _companion,
    "graph": _graph,
    "graph-zoom": _zooming,
    "lab-million": _million_steps,
    "hex": _hex,
    "maze": _maze,
    "maze-1001": partial(_maze, side=1001),
    "maze-level": partial(_level, game=HEAP_MAZE, match_type=MazeMatch),
    "planks": _planks,
    "spider": _spider,
    "spider-level": partial(_level, game=SPIDER, match_type=SpiderMatch),
    "ttr-review": partial(_review, sample="ttr-own-1"),
    "hex-review": partial(_review, sample="hex-reviewed-2"),
    "hex-course": _course,
    "library": _my_games,
}


def first_frame(arguments: list[str]) -> float:
    """Return the seconds from starting the command to its first frame."""
    start = time.perf_counter()
    command = [sys.executable, "-c", _FIRST_FRAME, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        assert child.stdout and child.stdout.readline(), "the window did not open"
        return time.perf_counter() - start


class Cost(NamedTuple):
    """A time in milliseconds. On a shared machine, wall time includes what others are given."""

    wall: float
    processor: float


def timed(work: Callable[[], T]) -> tuple[T, Cost]:
    """Call a function, and return its result and what it cost."""
    wall = time.perf_counter()
    processor = time.thread_time()
    result = work()
    return result, Cost(1e3 * (time.perf_counter() - wall), 1e3 * (time.thread_time() - processor))


def frame_times(app: Window, act: Callable[[], None], seconds: float) -> list[Cost]:
    """Run the window for some seconds, and return the cost of each frame that drew."""
    clock = pygame.Clock()
    end = time.perf_counter() + seconds
    costs = []
    while time.perf_counter() < end:
        drew, drawing = timed(partial(app.frame, clock.tick(FRAME_RATE) / 1000))
        _, acting = timed(act)  # a key press, with the frame that answers it
        if drew:
            costs.append(drawing)
        if acting.wall > 1:
            costs.append(acting)
    return costs


def summary(costs: list[Cost]) -> str:
    """Return words for the median and the tail of these frames' costs."""
    wall, processor = zip(*costs, strict=True)
    within = [sum(each <= 16 for each in times) / len(costs) for times in (wall, processor)]
    return (
        f"{len(costs)} frames, median {median(wall):.1f} ms, "
        f"99th percentile {quantiles(wall, n=100)[-1]:.1f} ms, "
        f"{within[0]:.1%} within 16 ms; in processor time, "
        f"median {median(processor):.1f} ms and {within[1]:.1%} within 16 ms"
    )


def idle_share(app: Window, seconds: float) -> float:
    """Return the share of a core that the window uses while nothing happens."""
    frame_times(app, lambda: None, 2)
    start = time.process_time()
    frame_times(app, lambda: None, seconds)
    return (time.process_time() - start) / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", nargs="*", default=list(SCRIPTS))
    parser.add_argument("--seconds", type=float, default=30, help="of play in each game")
    parser.add_argument(
        "--size", type=int, nargs=2, default=theme.DEFAULT_WINDOW, metavar=("W", "H")
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FRONTIER_DATA_DIR"] = folder
        starts = [first_frame([]) for _ in range(5)]
        print(f"first frame: median {median(starts):.2f} s, worst of 5 {max(starts):.2f} s")
        app = Window(WINDOW_GAMES, seed=1, size=tuple(options.size))
        app.change_settings(introduced=tuple(game.key for game in WINDOW_GAMES))
        for module in kernel_modules():
            compile_in_subprocess(module)
        app.speaker.open()
        gc.freeze()  # as `Window.run` does
        try:
            print(f"idle menu: {idle_share(app, 5):.1%} of a core")
            for name in options.scripts:
                app.start(next(game for game in WINDOW_GAMES if name.startswith(game.key)))
                app.frame(0)
                costs = frame_times(app, SCRIPTS[name](app), options.seconds)
                assert len(costs) > options.seconds, f"{name} hardly drew: no search ran"
                print(f"{name}: {summary(costs)}")
        finally:
            app.close()


if __name__ == "__main__":
    main()
