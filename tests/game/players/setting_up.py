"""Choosing seats through the real screen for a new game."""


def seat_players(driver, kinds):
    """With Options open, fill the seats. A kind is "Person", or a level such as "Easy"."""
    game = driver.scene.described_game()
    names = {opponent.id: opponent.name for opponent in game.opponents()}
    for _ in kinds[2:]:
        driver.click("Add a seat")
    for number, kind in enumerate(kinds, 1):
        if (number, kind) != (1, "Person"):
            driver.click(f"Seat {number}")
            name = "A guest" if kind == "Person" else names[game.levels[kind.lower()]]
            driver.click(f"Choose {name}")


def choose_options(driver, *names):
    """Open Options, click these controls, and close it."""
    for name in ("Options", *names, "Done"):
        driver.click(name)
