"""The same action has the same key, place and word in every game."""

from collections import defaultdict

import pytest

from game.shell.window.menu import Menu

STARTS = {
    "Hex": "Start",
    "Heap Maze": "Level 9",
    "Itsy-Bitsy Spider": "Box 9",
    "Plank Swamp": "Level 9",
}
KEYS = {"Hint": "H", "Watch": "W", "Edit": "E", "Undo": None, "Restart": None, "Save": "Ctrl+S"}


def begin(driver, title):
    driver.click(f"New game: {title}")
    driver.click(STARTS[title])
    return driver.scene.controller


def test_shared_buttons_have_one_key_and_one_place(driver):
    places = defaultdict(list)
    for title in STARTS:
        begin(driver, title)
        for name, key in KEYS.items():
            if control := driver.ui.find(name):
                assert not key or control.tip.endswith(f"({key})")
                places[name].append(control.box)
        driver.click("Menu")
    assert all(len(places[name]) >= 3 for name in KEYS)
    assert [name for name, boxes in places.items() if len(set(boxes)) > 1] == ["Hint"]


@pytest.mark.parametrize("title", ["Hex", "Heap Maze", "Plank Swamp"])
def test_escape_leaves_the_editor_before_it_leaves_the_game(driver, title):
    table = begin(driver, title)
    driver.press("E")
    assert table.editing
    driver.press("Esc")
    assert (driver.scene.controller, table.editing) == (table, False)
    driver.press("Esc")
    assert isinstance(driver.scene, Menu)


@pytest.mark.parametrize("title", ["Heap Maze", "Itsy-Bitsy Spider"])
def test_escape_leaves_a_search_before_it_leaves_the_game(driver, title):
    table = begin(driver, title)
    driver.press("W")
    driver.until(lambda: table.playback.length, step=0)
    driver.press("Esc")
    assert (driver.scene.controller, table.playback.length) == (table, 0)


@pytest.mark.parametrize("title", STARTS)
def test_escape_from_a_new_game_goes_back_to_the_old(driver, title):
    match = begin(driver, title).match
    driver.press("Ctrl+N", "Esc")
    assert driver.scene.match is match
    assert not driver.app.dialogs


@pytest.mark.parametrize("title", STARTS)
def test_a_key_that_cannot_be_used_says_why(driver, title):
    begin(driver, title)
    for key, reason in {"P": "Press H", "R": "Nothing has moved", "Ctrl+Y": "to redo"}.items():
        driver.press(key)
        assert reason in driver.app.notice
