"""Who has won one of Watch's fills, step by step."""

import pygame

from game.hex.definition import GAME
from game.hex.match import HexMatch, Player, Setup
from game.shell.job import Done
from solvers.hex.flat import RecordedFills


def test_a_fill_is_tested_by_union_find_and_by_a_path_search(driver):
    driver.app.play(GAME, HexMatch(Setup(Player("Ann"), Player("Bo"), 4)))
    jobs = driver.scene.controller.jobs
    recording = RecordedFills(driver.scene.match.state, moves=((1, 1),), wins=(True,))
    jobs.flat.state = Done(recording)  # the worker would take seconds over half a million fills
    driver.post(pygame.WINDOWEXPOSED)
    driver.click("Who has won it?")
    stepper = driver.app.dialogs[-1].stepper
    for key in "12":
        driver.press(key, ".", "PageDown")
        assert (stepper.playback.step, stepper.step.winner) == (2, None)
        driver.press("End")
        assert stepper.step.winner is recording.fill(0).winner
    driver.press("Esc")
    assert jobs.watching and not driver.app.dialogs
