import os
import subprocess
import sys
import time

import pygame
import pytest

from game.bootstrap import ROOT
from game.launch import GAMES
from game.shell.dialogs.dialog import Help
from game.shell.window.menu import Menu


def test_an_idle_window_draws_nothing(driver):
    driver.settle()
    assert not any(driver.app.frame(0.1) for _ in range(5))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_the_menu_opens_each_game_and_its_help(driver, game):
    driver.click(f"New game: {game.title}")
    driver.press("?")
    assert isinstance(driver.app.dialogs[0], Help)
    assert "Menu" not in driver.names()
    driver.press("Esc")
    assert not driver.app.dialogs
    driver.press("Esc")
    assert isinstance(driver.scene, Menu)


def test_events_in_one_frame_meet_the_controls_that_the_earlier_ones_brought(driver):
    for kind in (pygame.KEYDOWN, pygame.KEYUP) * 2:
        pygame.event.post(pygame.Event(kind, key=pygame.K_RETURN, mod=0, unicode="\r"))
    driver.wait(0)
    assert driver.scene.match.cursor == 0


def test_quit_stops_the_loop(driver):
    driver.post(pygame.QUIT)
    assert not driver.app.running


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to handle")
def test_sigterm_closes_the_window_and_its_children(data_folder):
    sample = ROOT / "tests" / "data" / "ttr-version-1.frontier"
    command = [sys.executable, ROOT / "main.py", "open", sample]
    window = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    deadline = time.monotonic() + 30
    while window.poll() is None and not list(data_folder.glob("autosaves/ttr-*")):
        assert time.monotonic() < deadline, "the window did not open"
        time.sleep(0.02)
    window.terminate()
    assert (*window.communicate(timeout=20), window.returncode) == (b"", b"", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_explained(tmp_path):
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY")
    settings = {name: value for name, value in os.environ.items() if name not in hidden}
    settings["XDG_RUNTIME_DIR"] = str(tmp_path)
    done = subprocess.run(
        [sys.executable, ROOT / "main.py"], env=settings, capture_output=True, timeout=30
    )
    assert done.returncode == 2
    assert b"no display" in done.stderr
