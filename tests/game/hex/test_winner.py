"""Who has won one of Watch's fills, step by step."""

from game.hex.definition import GAME
from game.hex.match import HexMatch, Player, Setup


def test_a_fill_is_tested_by_union_find_and_by_a_path_search(driver):
    driver.app.play(GAME, HexMatch(Setup(Player("Ann"), Player("Bo"), 4)))
    driver.wait(0)
    driver.press("W")
    driver.until(lambda: driver.scene.controller.jobs.flat.answer, step=0)
    fill = driver.scene.controller.jobs.flat.answer.fill(0)
    driver.click("Who has won it?")
    stepper = driver.app.dialogs[-1].stepper
    for key in "12":
        driver.press(key, ".", "PageDown")
        assert (stepper.playback.step, stepper.step.winner) == (2, None)
        driver.press("End")
        assert stepper.step.winner is fill.winner
    driver.press("Esc")
    assert driver.scene.controller.jobs.watching and not driver.app.dialogs
