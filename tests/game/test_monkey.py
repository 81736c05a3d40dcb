"""Random clicks, keys, drags, resizes and drops. Set `MONKEY_EVENTS` for a longer run."""

import os
import random
from pathlib import Path

import pytest

from game.launch import GAMES
from game.shell.picker import Picker

EVENTS, SEED = int(os.environ.get("MONKEY_EVENTS", 60)), int(os.environ.get("MONKEY_SEED", 0))
KEYS = [*"HPPPWSEVRDUANTYBL12345+-0,.[]?", "Enter", "Space", "Tab", "Home", "End", "Esc", "PageUp"]
KEYS += ["PageDown", "Ctrl+Z", "Ctrl+Y", "Ctrl+N", "Ctrl+Up", *["Left", "Right", "Up", "Down"] * 2]
SIZES = [(1100, 700), (1440, 900), (1101, 1000), (1900, 700)]
ROOT = Path(__file__).parent.parent.parent
FILES = [ROOT / "README.md", ROOT / "assets", ROOT / "assets" / "spider" / "mazes.txt"]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_no_event_raises(driver, game):
    chance, app = random.Random(f"{SEED} {game.key}"), driver.app
    failures, app.worker._report = [], lambda words: failures.append(words)

    def point():
        board = driver.ui.find("Board")
        box = board.box if board and chance.random() < 0.8 else driver.ui.canvas.box
        return box.x + chance.random() * box.w, box.y + chance.random() * box.h

    def control():
        return chance.choice([c for c in driver.ui.controls if c.name != "Menu"]).box.centre

    actions = {
        lambda: driver.press(chance.choice(KEYS)): 40,
        lambda: driver.click(control()): 20,
        lambda: driver.click(point(), chance.choice([1, 1, 1, 3])): 20,
        lambda: driver.drag(point(), point(), point()): 6,
        lambda: driver.wheel(point(), chance.choice([-3, 2])): 4,
        lambda: driver.type(chance.choice(["7", "é", "-"])): 1,
        lambda: driver.resize(chance.choice(SIZES)): 0.5,
        lambda: driver.drop(chance.choice(FILES)): 0.2,
    }
    for _ in range(EVENTS):
        if getattr(app.scene, "game", getattr(app.scene, "_game", None)) is not game:
            app.start(game)
            driver.wait(0)
            driver.press("Enter")
        if any(isinstance(dialog, Picker) for dialog in app.dialogs):
            driver.press("Esc")  # or it might save over anything
        chance.choices(list(actions), list(actions.values()))[0]()
        driver.wait(chance.choice([0.02, 0.1, 1]))
    assert not [words for words in failures if "failed" in words]
