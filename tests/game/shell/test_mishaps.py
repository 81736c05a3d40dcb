"""Nothing is lost when things go wrong."""

import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import pygame

from game.launch import GAMES, WINDOW_GAMES
from game.planks.own_levels import FILE as OWN_FILE
from game.shell.opening import open_match
from game.shell.window.loop import Window
from game.shell.window.menu import Menu
from tests.game.planks.test_scene import click, open_level
from tests.game.shell.test_settings import start_maze

ROOT = Path(__file__).parents[3]


def full(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_an_unexpected_error_saves_the_game_and_says_where_the_log_is(driver, data_folder):
    scene = start_maze(driver)
    scene.controller.changed = lambda move: 1 / 0
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_s, mod=0, unicode="s"))
    driver.app.guarded_frame(0)
    words, log = driver.app.dialogs[-1].words, data_folder / "errors.log"
    assert "Your game was saved" in words
    assert str(log) in words
    assert "ZeroDivisionError" in log.read_text()
    driver.wait(0)
    driver.press("Enter")
    driver.click("Continue: Heap Maze")
    assert driver.scene.match.cursor == 1


def test_a_data_folder_that_cannot_be_written_is_stood_in_for(open_app, data_folder):
    data_folder.write_text("a file is in the way")
    driver = open_app()
    start_maze(driver)
    driver.press("S", "S")
    driver.until(lambda: "autosaves go to" in driver.app.notice)
    driver = open_app()
    driver.click("Continue: Heap Maze")
    assert driver.scene.match.cursor == 2


def test_with_every_disk_full_the_last_save_stays_and_leaving_asks_first(driver, monkeypatch):
    start_maze(driver)
    driver.press("S")
    path = driver.app.autosaves.newest("maze").path
    monkeypatch.setattr(os, "fsync", full)
    driver.press("S")
    driver.post(pygame.QUIT)
    assert driver.app.running
    assert open_match(path, WINDOW_GAMES).match.cursor == 1
    for leave in (lambda: driver.drop(path), lambda: driver.press("Esc")):
        driver.click("Cancel")
        leave()
        driver.until(lambda: "Discard it" in driver.names())
    driver.click("Discard it")
    assert isinstance(driver.scene, Menu)


def test_two_copies_killed_in_mid_save_each_leave_a_whole_game(data_folder):
    script = """
import os
from game.folders import data_folder
from game.shell.storage import saves
from game.shell.storage.autosave import Autosaves, Slot
autosaves, slot = Autosaves(data_folder()), Slot()
setup = {"name": "x" * 2_000_000, "text": f"A:{os.getpid()}"}
saved = saves.Saved(saves.FORMAT, 1, "graph", setup, [], 0)
while True:
    autosaves.write(slot, saved)
    autosaves.flush()
"""
    copies = [subprocess.Popen([sys.executable, "-c", script], cwd=ROOT) for _ in range(2)]
    deadline = time.monotonic() + 30
    while len(list(data_folder.glob("*.frontier"))) < 2 and time.monotonic() < deadline:
        time.sleep(0.02)
    for copy in copies:
        copy.kill()
        copy.wait()
    names = [open_match(path, WINDOW_GAMES).match.title for path in data_folder.glob("*.frontier")]
    assert list(map(len, names)) == [2_000_000] * 2


def test_autosaves_come_home_when_the_data_folder_can_be_written_again(open_app, data_folder):
    data_folder.write_text("a file is in the way")
    driver = open_app()
    start_maze(driver)
    driver.press("S", "S")
    away = driver.app.autosaves.newest("maze").path
    data_folder.unlink()
    home = open_app().app.autosaves.newest("maze").path
    assert (home.is_relative_to(data_folder), away.exists()) == (True, False)
    assert open_match(home, WINDOW_GAMES).match.cursor == 2


def test_a_notice_that_nobody_has_seen_outlives_a_change_of_scene(data_folder):
    data_folder.mkdir(exist_ok=True)
    (data_folder / "settings.json").write_text("{")
    app = Window(WINDOW_GAMES, 1)
    app.start(GAMES[1])
    app.frame(0)
    assert "settings.json" in app.notice
    app.close()


def test_a_comment_on_a_record_with_no_moves_counts_as_work(driver, tmp_path, monkeypatch):
    (tmp_path / "empty.sgf").write_text("(;GM[11]SZ[5])")
    driver.drop(tmp_path / "empty.sgf")
    monkeypatch.setattr(os, "fsync", full)
    driver.click("Study")
    driver.press("C")
    driver.type("An idea")
    driver.press("Esc")
    driver.post(pygame.QUIT)
    assert "Discard it" in driver.names()


def test_a_plank_level_that_cannot_be_kept_says_so(driver, data_folder):
    data_folder.mkdir(exist_ok=True)
    (data_folder / OWN_FILE).write_text("{")
    open_level(driver, 2)
    driver.press("E")
    click(driver, (0, 0))
    driver.press("Esc")
    assert OWN_FILE in driver.app.notice
