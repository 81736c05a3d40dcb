"""Random clicks, keys, drags, resizes and drops. Set `MONKEY_EVENTS` for a longer run."""

import os
import random
import shutil
from pathlib import Path

import pytest

from game.folders import data_folder
from game.graph.definition import GAME as GRAPH
from game.graph.match import GraphMatch
from game.hex.controller import WhoPlays
from game.hex.definition import GAME as HEX
from game.hex.match import HexMatch, Player, Setup
from game.hex.winner.controller import WhoHasWon
from game.launch import GAMES
from game.shell.dialogs.picker import FilePicker
from game.shell.opening import open_match
from game.shell.storage import saves
from game.shell.window.match_scene import MatchScene
from game.ttr.setup import start_guided_game
from solvers.hex import Stone
from solvers.ttr.course.puzzles import puzzles
from tests.game.coach.games import hex_game, store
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


def starting(game, *keys, **options):
    def start(driver):
        driver.app.start(game, **options)
        driver.wait(0)
        driver.press(*keys)

    return start


def opening(file, *keys):
    def start(driver):
        driver.drop(SAMPLES / file)
        driver.press(*keys)

    return start


def with_tutor(driver):
    driver.app.change_settings(tutor=True)
    driver.drop(SAMPLES / "hex-reviewed-2.frontier")


def in_library(driver):
    shutil.copytree(SAMPLES, data_folder() / "saves", dirs_exist_ok=True)
    driver.app.show_menu()
    driver.wait(0)
    driver.press("G")


def choosing_a_player(driver):
    driver.drop(SAMPLES / "hex-1.frontier")
    driver.scene.ask(WhoPlays(Stone.WHITE))


def in_a_searchs_heap(driver):
    driver.app.play(GRAPH, GraphMatch.of_example("dijkstra"))
    driver.until(lambda: driver.scene.controller.traces)
    driver.press(".", ".", "H")


def in_hex_details(driver):
    driver.app.play(HEX, HexMatch(Setup(Player("Ann"), Player("Bo"), 5, studying=True)))
    driver.wait(0)
    driver.press("J")


def in_a_filled_board(driver):
    driver.drop(SAMPLES / "hex-reviewed-2.frontier")
    driver.scene.ask(WhoHasWon(hex_game(FILLED, 3).state))


TTR, _, MAZE, SPIDER, PLANKS = GAMES
FILLED = ["a1", "b1", "c1", "a2", "b2", "c2", "c3", "b3", "a3"]
SCENES = {game.key: starting(game, "Enter") for game in GAMES} | {
    "ttr-europe": starting(TTR, "Enter", board=EUROPE),
    "ttr-companion": starting(TTR, "Enter", board=EUROPE, companion=True),
    "maze-sandbox": starting(MAZE, "Enter", sandbox=True),
    "maze-shots": opening("maze-shots-3.frontier"),
    "graph": opening("graph-1.frontier"),
    "graph-example": opening("graph-edited-2.frontier"),
    "lab": opening("lab-maze-2.frontier"),
    "lab-trace": opening("planks-1.trace.json"),
    "review-hex": opening("hex-reviewed-2.frontier", "Ctrl+R"),
    "review-ttr": opening("ttr-own-1.frontier", "Ctrl+R"),
    "tutor": with_tutor,
    "library": in_library,
    "lab-heap": starting(GRAPH, "Enter", heap=True),
    "lab-rounds": lambda driver: driver.app.play(GRAPH, GraphMatch.of_example("deepening")),
    "hex-course": starting(HEX, "Enter", course=True),
    "ttr-guide": lambda driver: start_guided_game(driver.app, TTR),
    "ttr-puzzle": starting(TTR, "Enter", puzzle=puzzles()[-1]),
    "new-hex": starting(HEX),
    "new-ttr": starting(TTR),
    "menu": lambda driver: driver.app.show_menu(),
}
# Lists and dialogs have few controls, and get a third of the events.
SMALL_SCENES = {f"{game.key}-levels": starting(game) for game in (MAZE, SPIDER, PLANKS)} | {
    "gallery": starting(GRAPH),
    "ttr-puzzles": starting(TTR, course=True),
    "hex-options": starting(HEX, "O"),
    "ttr-options": starting(TTR, "O"),
    "people": starting(HEX, "Ctrl+U"),
    "who-plays": choosing_a_player,
    "hex-details": in_hex_details,
    "hex-winner": in_a_filled_board,
    "search-heap": in_a_searchs_heap,
    "heap-trace": opening("heap-1.trace.json"),
    "import-preview": opening("../data/files/wrong-columns.csv"),
}


@pytest.mark.parametrize("scene", SCENES | SMALL_SCENES)
def test_no_event_raises(open_app, tmp_path, scene):
    driver, start = open_app(size=SIZES[0]), (SCENES | SMALL_SCENES)[scene]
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
    start(driver)
    driver.wait(0)
    home, away = type([app.scene, *app.dialogs][-1]), 0
    events = EVENTS if scene in SCENES else driver.posted + EVENTS // 3
    while driver.posted < events:
        away = 0 if home in map(type, [app.scene, *app.dialogs]) else away + 1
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
