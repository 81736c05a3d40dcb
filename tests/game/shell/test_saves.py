import json
import shutil
import threading
from pathlib import Path

import pytest

from game.shell.dialogs.dialog import Message
from game.shell.storage import saves
from game.shell.storage.autosave import Autosaves
from game.shell.window.menu import Menu
from tests.game.ttr.scene_helpers import open_game, start

SAMPLE = Path(__file__).parents[2] / "data" / "ttr-version-1.frontier"


def test_the_first_format_still_opens_whole(driver):
    driver.drop(SAMPLE)
    controller = driver.scene.controller
    assert [seat.name for seat in controller.match.seats] == ["Zoë", "Ada", "Basil"]
    assert [score.total for score in controller.outcome.scores] == [52, 55, 118]


def test_continue_takes_up_the_game_with_its_undone_moves(open_app, data_folder):
    driver = open_app()
    controller = open_game(driver)
    driver.press("D", "Ctrl+Z")
    driver = open_app()
    driver.click("Continue: Ticket to Ride")
    assert driver.scene.match.state == controller.match.state
    driver.press("Ctrl+Y")
    assert driver.scene.match.state == controller.match.line[-1].state
    driver.app.autosaves.flush()
    assert len(list((data_folder / "autosaves").iterdir())) == 1


def test_save_and_open_through_the_picker(driver, data_folder):
    state = open_game(driver).match.state
    for _ in range(2):
        driver.press("Ctrl+S")
        driver.type("my game")
        driver.press("Enter")
    assert driver.app.dialogs[-1].title == "Replace the file?"
    driver.click("Replace")
    assert [path.name for path in (data_folder / "saves").iterdir()] == ["my game.frontier"]
    driver.press("D", "Esc", "Ctrl+O")
    driver.click("File: my game.frontier")
    driver.press("Enter")
    assert driver.scene.match.state == state
    driver.press("D", "Ctrl+O", "Down", "Enter")
    assert driver.scene.match.state == state


def test_saving_where_nothing_can_be_written_says_so(driver):
    start(driver)
    driver.press("Ctrl+S")
    driver.type("no/such/folder/game")
    driver.press("Enter")
    assert "no such file" in driver.app.dialogs[-1].words


def changed(**fields):
    return lambda text: json.dumps({**json.loads(text), **fields})


DAMAGE = {
    "broken JSON": lambda text: text[: len(text) // 2],
    "empty": lambda text: "",
    "a newer Frontier": changed(version=saves.VERSION + 1),
    "not a game that Frontier saved": changed(format="other"),
    "move 1: first choose": changed(moves=[{"draw": "deck"}], cursor=1),
    "cursor": changed(cursor=9999),
    "setup: seats": changed(setup={"seats": [], "seed": 1}),
    '"chess"': changed(game="chess"),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_save_is_reported_and_left_in_place(open_app, frontier, data_folder, cause):
    path = data_folder / "autosaves" / "ttr-damaged.frontier"
    path.parent.mkdir(parents=True)
    text = DAMAGE[cause](SAMPLE.read_text())
    path.write_text(text)
    frontier("open", path).refused(path.name, cause)
    driver = open_app()
    driver.click("Continue: Ticket to Ride")
    assert isinstance(driver.scene, Menu)
    assert isinstance(driver.app.dialogs[0], Message)
    assert cause in driver.app.dialogs[0].words
    driver.press("Enter")
    start(driver)
    driver.app.autosaves.flush()
    assert path.read_text() == text


@pytest.fixture
def slow_disk(driver):
    """No file is read until this event is set."""
    ready = threading.Event()
    driver.app.disk.thread.submit(ready.wait)
    yield ready
    ready.set()


def start_opening(driver, path):
    with driver.in_one_frame():
        driver.drop(path)
    driver.wait(0)
    assert driver.opening


def test_a_slow_file_opens_behind_a_dialog(driver, slow_disk):
    start_opening(driver, SAMPLE)
    slow_disk.set()
    driver.until(lambda: not driver.opening)
    assert (driver.scene.match.seats[0].name, driver.app.dialogs) == ("Zoë", [])


def test_a_slow_damaged_file_is_reported_once_it_is_read(driver, slow_disk, tmp_path):
    (path := tmp_path / "cut.frontier").write_text(DAMAGE["broken JSON"](SAMPLE.read_text()))
    start_opening(driver, path)
    slow_disk.set()
    driver.until(lambda: not driver.opening)
    (message,) = driver.app.dialogs
    assert "broken JSON" in message.words


def test_a_slow_file_that_is_cancelled_never_opens(driver, slow_disk):
    start_opening(driver, SAMPLE)
    with driver.in_one_frame():
        driver.click("Cancel")
    driver.wait(0)
    slow_disk.set()
    driver.app.disk.thread.submit(lambda: None).result()  # it follows the file in the one thread
    driver.settle()
    assert (type(driver.scene), driver.app.dialogs) == (Menu, [])


def test_no_autosave_is_ever_cleared_away(driver, data_folder):
    folder = data_folder / "autosaves"
    folder.mkdir(parents=True)
    for number in range(30):
        shutil.copy(SAMPLE, folder / f"ttr-{number}.frontier")
    (folder / "ttr-x.frontier").write_text(DAMAGE["move 1: first choose"](SAMPLE.read_text()))
    before = {path: path.read_bytes() for path in folder.iterdir()}
    start(driver)
    driver.press("1", "2", "Enter")
    driver.app.autosaves.flush()
    assert {path: path.read_bytes() for path in before} == before
    assert len(list(folder.iterdir())) == 32


@pytest.mark.parametrize("order", ["ab", "aab", "aba", "abba"])
def test_two_copies_that_continue_one_game_each_keep_their_own(tmp_path, order):
    def game(moves):
        return saves.Saved(saves.FORMAT, saves.VERSION, "hex", {}, list(moves), 0)

    (path := tmp_path / "hex-0.frontier").write_bytes(saves.write_save(game("0")))
    copies = {name: Autosaves(tmp_path) for name in "ab"}
    slots, lines = {name: copies[name].slot_of(path) for name in "ab"}, dict.fromkeys("ab", "0")
    for name in order:
        lines[name] += name
        copies[name].write(slots[name], game(lines[name]))
        copies[name].flush()
    kept = sorted("".join(json.loads(each.read_text())["moves"]) for each in tmp_path.iterdir())
    assert kept == [lines["a"], lines["b"]]


def test_a_save_that_is_opened_twice_leaves_one_autosave_and_is_not_touched(driver, data_folder):
    before = SAMPLE.read_bytes()
    for _ in range(2):
        driver.drop(SAMPLE)
        driver.press("Esc")
    assert (len(list((data_folder / "autosaves").iterdir())), SAMPLE.read_bytes()) == (1, before)
