"""Random clicks, keys, drags, resizes and drops. Set `MONKEY_EVENTS` for a longer run."""

import os
import random
import shutil
from pathlib import Path

import pytest

from game.folders import data_folder
from game.graph.definition import GAME as GRAPH
from game.graph.match import GraphMatch
from game.hex.definition import GAME as HEX
from game.launch import GAMES
from game.shell.dialogs.picker import FilePicker
from game.shell.opening import open_match
from game.shell.storage import saves
from game.shell.window.match_scene import MatchScene
from game.ttr.setup import start_guided_game
from solvers.ttr.course.puzzles import puzzles
from tests.game.coach.games import store
from tests.solvers.ttr.tables import EUROPE

EVENTS, SEED = int(os.environ.get("MONKEY_EVENTS", 120)), int(os.environ.get("MONKEY_SEED", 0))
KEYS = [
    *"HHPPPWSEVRDUANTYBLOFMCKX123456789Q+-0,.[]?",
    "Enter",
    "Space",
    "Tab",
    "Home",
    "End",
    "Esc",
    "F2",
]
KEYS += [
    "PageUp",
    "PageDown",
    "Ctrl+Z",
    "Ctrl+Y",
    "Ctrl+N",
    "Ctrl+Up",
    "Ctrl+E",
    "Shift+Left",
    "Shift+H",
]
KEYS += ["Left", "Right", "Up", "Down"] * 2 + ["Ctrl+L", "Ctrl+R"]
SIZES = [(1100, 700), (1280, 640), (1440, 900), (1101, 1000), (1900, 700)]
SAMPLES = Path(__file__).parent.parent / "samples"
FILES = [Path(__file__), SAMPLES, *sorted(SAMPLES.iterdir())]


def starting(game, **options):
    def start(driver):
        driver.app.start(game, **options)
        driver.wait(0)
        driver.press("Enter")

    return game.key, start


def setting_up(game, key):
    def start(driver):
        driver.app.start(game)
        driver.wait(0)
        driver.press(key)

    return None, start


def reviewing(sample):
    def start(driver):
        driver.drop(SAMPLES / f"{sample}.frontier")
        driver.press("Ctrl+R")

    return start


def with_tutor(driver):
    driver.app.change_settings(tutor=True)
    driver.drop(SAMPLES / "hex-reviewed-2.frontier")


def in_library(driver):
    shutil.copytree(SAMPLES, data_folder() / "saves", dirs_exist_ok=True)
    driver.app.show_menu()
    driver.wait(0)
    driver.press("G")


SCENES = {game.key: starting(game) for game in GAMES} | {
    "ttr-europe": starting(GAMES[0], board=EUROPE),
    "ttr-companion": starting(GAMES[0], board=EUROPE, companion=True),
    "maze-sandbox": starting(GAMES[2], sandbox=True),
    "maze-shots": ("maze", lambda driver: driver.drop(SAMPLES / "maze-shots-3.frontier")),
    "graph": ("graph", lambda driver: driver.drop(SAMPLES / "graph-1.frontier")),
    "graph-example": ("graph", lambda driver: driver.drop(SAMPLES / "graph-edited-2.frontier")),
    "lab": ("lab", lambda driver: driver.drop(SAMPLES / "lab-maze-2.frontier")),
    "lab-trace": ("lab", lambda driver: driver.drop(SAMPLES / "planks-1.trace.json")),
    "review-hex": ("hex", reviewing("hex-reviewed-2")),
    "review-ttr": ("ttr", reviewing("ttr-own-1")),
    "tutor": ("hex", with_tutor),
    "library": ("library", in_library),
    "lab-heap": starting(GRAPH, heap=True),
    "lab-rounds": (
        "graph",
        lambda driver: driver.app.play(GRAPH, GraphMatch.of_example("deepening")),
    ),
    "hex-course": starting(HEX, course=True),
    "ttr-guide": ("ttr", lambda driver: start_guided_game(driver.app, GAMES[0])),
    "ttr-puzzles": starting(GAMES[0], course=True),
    "ttr-puzzle": starting(GAMES[0], puzzle=puzzles()[-1]),
    "new-hex": setting_up(HEX, "O"),
    "new-ttr": setting_up(GAMES[0], "O"),
    "people": setting_up(HEX, "Ctrl+U"),
    "menu": (None, lambda driver: driver.app.show_menu()),
}


@pytest.mark.parametrize("scene", SCENES)
def test_no_event_raises(open_app, tmp_path, scene):
    driver, (key, start) = open_app(size=SIZES[0]), SCENES[scene]
    chance, app = random.Random(f"{SEED} {scene}"), driver.app

    def point():
        board = driver.ui.find("Board")
        box = board.box if board and chance.random() < 0.8 else driver.ui.canvas.box
        return box.x + chance.random() * box.w, box.y + chance.random() * box.h

    def control():
        controls = [c for c in driver.ui.controls if c.name not in ("Menu", "New")]
        return chance.choice(controls).box.centre

    actions = {
        lambda: driver.press(chance.choice(KEYS)): 40,
        lambda: driver.click(control()): 20,
        lambda: driver.click(point(), chance.choice([1, 1, 1, 3])): 20,
        lambda: driver.drag(point(), point(), point()): 6,
        lambda: driver.wheel(point(), chance.choice([-3, 2])): 4,
        lambda: driver.type(chance.choice(["7", "é", "-"])): 1,
        lambda: driver.resize(chance.choice(SIZES)): 0.3,
        lambda: driver.drop(chance.choice(FILES)): 0.1,
    }
    away = EVENTS
    while driver.posted < EVENTS:
        here = getattr(app.scene, "game", None)
        away = 0 if (here and here.key) == key and driver.posted else away + 1
        if away > 5:  # it may look round another scene, such as the set-up, but not stay
            start(driver)
            driver.wait(0)
            away = 0
        if isinstance(
            app.dialogs and app.dialogs[-1], FilePicker
        ):  # or it might save over anything
            driver.press("Ctrl+A")
            driver.type(str(tmp_path / f"{driver.posted}{chance.choice(['', '.gif', '.json'])}"))
            driver.press(chance.choice(["Enter", "Esc", "Esc", "Esc"]))
            continue
        with driver.in_one_frame():
            chance.choices(list(actions), list(actions.values()))[0]()
        driver.wait(chance.choice([0.02, 0.1, 1]))
        assert not [cause for cause in app.worker.failures.values() if "failed" in cause]
        if driver.posted % 8 == 0:
            assert not driver.stale_pixels()
    if (
        isinstance(table := app.scene, MatchScene) and table.has_work
    ):  # whatever was made opens again
        reopened = open_match(store(table.match, tmp_path / "last.frontier"), app.games).match
        assert saves.snapshot(reopened) == saves.snapshot(table.match)
