"""Time the window on a Hex record of 99,000 nodes, in processor time and with no display.

python -m benchmarks.features.hex_study
"""

import gc
import os
import random
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import pygame

from benchmarks.features.inputs import LARGE, hex_record
from game.launch import WINDOW_GAMES
from game.shell.opening import open_match
from game.shell.window.loop import Window
from solvers.hex import Place, Stone


def time_study(app: Window, path: Path) -> None:
    """Print the time of each action on a record, with its frame and any autosave."""

    def report(name: str, act: Callable[[], object], repeats: int = 1) -> None:
        times = []
        for _ in range(repeats):
            began = time.process_time()
            act()
            app.frame(0)
            app.autosaves.flush()
            times.append(1000 * (time.process_time() - began))
        print(f"{name}: median {median(times):.0f} ms, slowest {max(times):.0f} ms")

    def step() -> None:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=pygame.K_PAGEUP, mod=0, unicode=""))

    report("Opening", lambda: app.play(*open_match(path, WINDOW_GAMES)))
    scene: Any = app.scene
    while app.frame(0.05):  # until the board has been painted
        time.sleep(0.05)
    report("A step", step, 20)
    app.ui.focus_on("Comment")
    app.frame(0)
    report("A keystroke", lambda: pygame.event.post(pygame.Event(pygame.TEXTINPUT, text="a")), 20)
    assert scene.match.node.comment == "a" * 20
    report("The autosave after a pause", lambda: app.frame(2))
    move = Place(Stone.BLACK, scene.match.state.cells(Stone.EMPTY)[0])
    report("A new move", lambda: scene.controller.play(move))
    report("Opening its autosave", lambda: app.play(*open_match(scene.slot.path, WINDOW_GAMES)))


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    gc.set_threshold(100_000)  # as the command does
    with TemporaryDirectory() as folder:
        os.environ["FRONTIER_DATA_DIR"] = folder
        path = Path(folder, "record.sgf")
        path.write_text(hex_record(11, LARGE.nodes, random.Random(1)))
        app = Window(WINDOW_GAMES, size=(1440, 900))
        app.change_settings(introduced=("hex",))
        time_study(app, path)
        app.close()


if __name__ == "__main__":
    main()
