"""Helpers that start a game of Ticket to Ride through the real screens."""

from solvers.errors import BadInput
from tests.game.players.setting_up import seat_players


def start(driver, kinds=("Person", "Medium"), fair=False):
    """Start a game with these kinds of player, and return its controller."""
    driver.click("New game: Ticket to Ride")
    driver.click("Options")
    seat_players(driver, kinds)
    if fair:
        driver.click("Allow hints and the tutor")
        driver.click("Allow undo past a revealed card")
    driver.click("Done")
    driver.click("Start")
    return driver.scene.controller


def await_turn(driver):
    """Let the bots play until it is the person's turn, or the game is over."""
    game = driver.scene.controller
    driver.until(lambda: (game.acting or game.outcome) and not game.animation, step=2)


def open_game(driver, **options):
    """Start a game, keep two tickets, and return the controller at the person's first turn."""
    game = start(driver, **options)
    driver.press("1", "2", "Enter")
    await_turn(driver)
    return game


def failing(*_):
    """Stand in for a solver, and fail. It is at module level so that the worker can import it."""
    raise BadInput("it broke")
