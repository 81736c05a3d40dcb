"""Getting to a game through the real screens."""

from solvers.errors import BadInput


def start(driver, kinds=("Person", "Medium"), fair=False):
    driver.click("New game: Ticket to Ride")
    for _ in kinds[2:]:
        driver.click("Add a seat")
    for number, kind in enumerate(kinds, 1):
        driver.click(f"Seat {number}: {kind}")
    if fair:
        driver.click("Allow hints and the tutor")
        driver.click("Allow undo past a revealed card")
    driver.click("Start")
    return driver.scene.controller


def await_turn(driver):
    game = driver.scene.controller
    driver.until(lambda: (game.acting or game.outcome) and not game.animation, step=2)


def open_game(driver, **options):
    """One person's first ordinary turn."""
    game = start(driver, **options)
    driver.press("1", "2", "Enter")
    await_turn(driver)
    return game


def failing(*_):
    """A solver that fails. The worker finds it by its name."""
    raise BadInput("it broke")
