"""Play a built bundle from outside: a hint in each game, a save, a restart and Continue.

    python -m bundle.trial PROGRAM ...      such as: wine "dist/NAME/Frontier/Frontier.exe"

It needs Linux, xdotool, and an X display of 1500x1000 or more with a window manager.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from PIL import ImageGrab

from game.launch import GAMES, WINDOW_GAMES
from game.shell.opening import open_match
from game.shell.scene import Game
from game.shell.window.loop import Window
from game.ui.layout import Point

_PATIENCE = 60  # seconds
_SET_UP_FIRST = "ttr", "hex", "planks"
_PUZZLES = "maze", "spider", "planks"  # in which H gives only the first step of a hint

Start = tuple[float, float]  # seconds to the first frame: by the clock, and in processor time


def xdotool(*words: object) -> str:
    done = subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True)
    return done.stdout.strip()


def press(*keys: str) -> None:
    for key in keys:
        xdotool("key", key)
        time.sleep(1)


def until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"waited in vain for {what}")
        time.sleep(0.1)


def is_drawn() -> bool:
    """Whether the middle of the screen shows more than a bare desktop or an empty window."""
    screen = ImageGrab.grab()
    return screen.crop((200, 200, screen.width - 200, screen.height - 200)).getcolors() is None


@contextmanager
def running(command: list[str], starts: list[Start]) -> Iterator[None]:
    until(lambda: not is_drawn(), "a bare desktop")
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE) as program:
        try:
            until(is_drawn, "the first frame")
            ticks = Path(f"/proc/{program.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
            starts.append((time.perf_counter() - start, sum(map(int, ticks)) / 100))
            time.sleep(1)
            yield
            press("alt+F4")
            if status := program.wait(_PATIENCE):
                sys.exit(f"it ended with status {status}")
        finally:
            program.terminate()


def moves_in(folder: Path, game: Game) -> int:
    """Of the game's longest save there."""
    saves = (open_match(file, WINDOW_GAMES) for file in folder.rglob("*.frontier"))
    return max((match.length for kind, match in saves if kind is game), default=0)


def play_a_hint(data: Path, game: Game) -> None:
    before = moves_in(data, game)
    press("shift+h" if game.key in _PUZZLES else "h")

    def played() -> bool:
        press("p")
        return moves_in(data, game) > before

    until(played, f"a hint in {game.title}")
    time.sleep(3)  # for any bot's reply


def continue_button(game: Game) -> Point:
    """Where the checkout's own menu has it."""
    app = Window(WINDOW_GAMES)
    app.frame(0)
    control = app.ui.find(f"Continue: {game.title}")
    app.close()
    assert control, "the menu offers no Continue"
    return control.box.centre


def try_game(command: list[str], game: Game, home: Path, starts: list[Start]) -> None:
    data, saved = home / "data", home / "saved"
    with running([*command, game.key, "--seed", "1"], starts):
        press("Escape", *["Return"] * (game.key in _SET_UP_FIRST))
        play_a_hint(data, game)
        press("ctrl+s")
        xdotool("type", saved / game.key)
        press("Return")
        until(lambda: moves_in(saved, game), f"a save of {game.title}")
    (x, y), files = continue_button(game), sorted(data.rglob("*.frontier"))
    with running(command, starts):
        xdotool("getactivewindow", "mousemove", "--window", "%1", round(x), round(y), "click", 1)
        time.sleep(2)
        play_a_hint(data, game)
    if sorted(data.rglob("*.frontier")) != files:
        sys.exit(f"Continue began another game of {game.title}")
    print(f"{game.title}: saved after move {moves_in(saved, game)}, ", end="")
    print(f"continued to move {moves_in(data, game)}", flush=True)


def main() -> None:
    starts: list[Start] = []
    command = ["env", "--unset=SDL_VIDEODRIVER", *sys.argv[1:]]
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        (home / "saved").mkdir()
        os.environ["SDL_VIDEODRIVER"] = "dummy"  # for `continue_button`
        os.environ["FRONTIER_DATA_DIR"] = str(home / "data")
        os.environ["NUMBA_CACHE_DIR"] = str(home / "cache")
        for game in GAMES:
            try_game(command, game, home, starts)
        for log in home.glob("data/*.log"):
            sys.exit(log.read_text("utf-8"))
        # Only compiling writes a manifest. The bundle's own kernels are copied without one.
        print(f"modules compiled: {len([*home.glob('cache/kernels/*.json')])}")
    for kind, times in zip(("wall", "processor"), zip(*starts, strict=True), strict=True):
        print(f"first frame, {kind} time: median {median(times):.1f} s, worst {max(times):.1f} s")


if __name__ == "__main__":
    main()
