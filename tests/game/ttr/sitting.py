"""Getting to a game through the real screens."""


def start(driver, kinds=("Person", "Medium"), fair=False):
    driver.click("New game: Ticket to Ride")
    for _ in kinds[2:]:
        driver.click("Add a seat")
    for number, kind in enumerate(kinds, 1):
        driver.click(f"Seat {number}: {kind}")
    if fair:
        driver.click("Allow hints")
        driver.click("Allow undo past a revealed card")
    driver.click("Start")
    return driver.scene


def await_turn(driver):
    table = driver.scene
    driver.until(lambda: (table.acting or table.outcome) and not table.animation, step=2)


def open_game(driver, **options):
    """One person's first ordinary turn."""
    table = start(driver, **options)
    driver.press("1", "2", "Enter")
    await_turn(driver)
    return table
