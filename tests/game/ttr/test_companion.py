import json

import pytest

from solvers import ttr
from tests.solvers.ttr.tables import USA, route


@pytest.fixture
def companion(driver):
    driver.click("New game: Ticket to Ride")
    driver.click("Mode: Table companion")
    driver.press("Enter")
    return driver


def give(driver, seat, a, b, half=0):
    driver.click(f"Player {seat + 1}")
    driver.click(driver.scene.board.point_of(route(a, b, half)))


def enter_tickets(driver, key, *searches):
    driver.press(key)
    for words in searches:
        driver.type(words)
        driver.press("Enter")
    driver.press("Enter")


def test_routes_are_given_moved_cleared_and_refused(companion):
    game = companion.scene.controller
    give(companion, 1, "Denver", "Omaha")
    give(companion, 0, "Denver", "Omaha")
    assert game.view.owners == {route("Denver", "Omaha"): 0}
    give(companion, 0, "Denver", "Omaha")
    give(companion, 1, "Dallas", "Houston", 1)
    give(companion, 0, "Dallas", "Houston", 0)
    assert game.view.owners == {route("Dallas", "Houston", 1): 1}
    assert "only one half of a double route is used" in companion.app.notice
    companion.press("Ctrl+Z", "Ctrl+Z")
    assert game.view.owners == {route("Denver", "Omaha"): 0}


def test_without_cards_it_advises_on_tickets_and_then_routes(companion):
    game = companion.scene.controller
    enter_tickets(companion, "O", "denver el", "nyc atl", "la seattle")
    assert (len(game.view.offered), game.view.keep_at_least) == (3, 2)
    companion.until(lambda: game.counsel.hints)
    companion.press("P")
    assert len(game.view.tickets) >= 2
    assert not game.view.offered
    companion.until(lambda: game.counsel.hints)
    best = game.counsel.hints[0]
    companion.press("P")
    assert (game.view.routes, game.view.hand) == ((best.move.route,), None)


def test_a_position_is_saved_in_the_format_of_advise_and_opens_again(companion, tmp_path):
    companion.press("H")
    give(companion, 1, "Denver", "Omaha")
    companion.click("More cards")
    enter_tickets(companion, "T", "denver pitt")
    for button in (1, 1, 1, 3):
        companion.click("Hand: red", button)
    companion.click("Face up 1")
    companion.press("9", "Ctrl+S")
    companion.type(str(tmp_path / "table.json"))
    companion.press("Enter")
    view = ttr.read_position(json.loads((tmp_path / "table.json").read_text()))
    assert (view.hand, view.face_up, view.players[1].cards) == ({"red": 2}, ("locomotive",), 5)
    assert view.tickets == (USA.ticket("Denver", "Pittsburgh"),)
    companion.press("Esc")
    companion.drop(tmp_path / "table.json")
    assert companion.scene.controller.view == view


def test_the_table_is_scored_with_the_tickets_that_others_show(companion):
    give(companion, 0, "Helena", "Salt Lake City")
    give(companion, 1, "Denver", "Santa Fe")
    give(companion, 1, "El Paso", "Santa Fe")
    companion.press("F")
    assert companion.scene.controller.status().words == "Enter your tickets"
    companion.click("Score 2")
    enter_tickets(companion, "T", "denver el")
    assert [score.total for score in companion.scene.controller.outcome.scores] == [
        4,
        2 + 2 + 4 + 10,
    ]
