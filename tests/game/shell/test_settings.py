import json

import numpy as np
import pygame
import pytest
from PIL import Image

from game.launch import GAMES
from game.shell.dialogs.introduction import Introduction
from game.shell.sounds import Sound


def start_maze(driver):
    driver.click("New game: Heap Maze")
    driver.click("Sandbox")
    driver.until(lambda: hasattr(driver.scene, "match"))
    return driver.scene


def test_settings_are_remembered_and_two_copies_keep_each_others(open_app, data_folder):
    driver = open_app()
    driver.press("F2")
    driver.click("Size: Large")
    path = data_folder / "settings.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"speed": 2}))  # the other copy
    driver.click("Reduce motion")
    driver.press("Esc", "M")
    driver = open_app()
    settings = driver.app.settings
    assert (driver.ui.canvas.scale, driver.ui.reduced_motion, settings.speed, settings.sound) == (
        1.25,
        True,
        2,
        False,
    )


@pytest.mark.parametrize(
    "text", ['{"version": 2, "scale": 1.6}', '{"version": 1, "scale": 0}', "{"]
)
def test_settings_that_cannot_be_read_are_reported_and_kept(open_app, data_folder, text):
    data_folder.mkdir()
    (data_folder / "settings.json").write_text(text)
    driver = open_app()
    assert "settings.json" in driver.app.notice
    driver.press("M")
    assert (driver.app.settings.sound, (data_folder / "settings.json").read_text()) == (False, text)


def test_each_game_is_introduced_once(open_app):
    driver = open_app(newcomer=True, size=(1100, 700))
    for game in GAMES:
        driver.app.start(game)
        driver.wait(0)
        assert [type(dialog) for dialog in driver.app.dialogs].count(Introduction) == 1
        assert driver.control("Got it").box.bottom < driver.control("Dialog").box.bottom
        driver.press("Esc")
    driver = open_app(newcomer=True)
    driver.click("New game: Ticket to Ride")
    assert not driver.app.dialogs


def test_moves_sound_unless_muted(driver, monkeypatch):
    heard = []
    monkeypatch.setattr(driver.app.speaker, "play", lambda sound, _, volume: heard.append(sound))
    start_maze(driver)
    driver.press("S", "M", "S")
    assert heard == [Sound.SHOT]


def test_the_volume_reaches_the_mixer_and_is_remembered(open_app):
    driver = open_app()
    driver.press("M", "F2")
    driver.ui.focus_on("Volume")
    driver.press("Left", "Left", "Left")
    assert driver.app.speaker._made[Sound.STONE].get_volume() < 0.8**2
    settings = open_app().app.settings
    assert (settings.volume, settings.sound) == (0.5, True)


def test_with_no_audio_device_it_runs_silently(driver, monkeypatch, capfd):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    scene = start_maze(driver)
    driver.press("S")
    assert (scene.match.cursor, driver.app.speaker.absent, capfd.readouterr().err) == (1, True, "")


def export(driver, path, dialogs=0):
    driver.press("Ctrl+E")
    driver.click("The board and its sentence")
    driver.type(str(path))
    driver.press("Enter")
    driver.until(lambda: len(driver.app.dialogs) == dialogs, step=0)


def test_a_board_is_saved_as_a_picture_and_a_search_as_an_animation(open_app, tmp_path):
    driver = open_app(size=(1100, 700))
    (tmp_path / "line.txt").write_text("A:B\nB:C\nC:D")
    driver.drop(tmp_path / "line.txt")
    export(driver, tmp_path / "early.gif", dialogs=2)
    assert "cannot be saved as .gif" in driver.app.dialogs[-1].words
    driver.press("Esc", "Esc")
    driver.press("Right", "Enter", "Right", "Right", "Right", "Enter")
    driver.settle()
    driver.scene.controller.playback.seek(2)
    export(driver, tmp_path / "board.png")
    export(driver, tmp_path / "search.gif")
    board = driver.scene.screen.board_box
    with Image.open(tmp_path / "board.png") as still, Image.open(tmp_path / "search.gif") as film:
        assert still.size == (2 * board.w, 2 * board.h)
        assert film.n_frames == driver.scene.controller.playback.length + 1 == 5
        film.seek(4)
        colours = np.array(film.convert("RGB"))[150 : int(board.h) - 30].astype(int)
        assert (abs(colours - (255, 197, 61)).sum(2) < 30).sum() > 500  # the path, in gold
    assert driver.scene.controller.playback.step == 2
