"""The editions and own maps in the window."""

import math
from itertools import combinations

import pytest

from game.ttr.definition import GAME as TICKET_TO_RIDE
from game.ttr.geometry import geometry
from game.ttr.match import Seat, Setup, TtrMatch
from game.ttr.views.rulebook import help_for
from solvers import ttr
from solvers.ttr.formats.own_maps import write_map
from tests.solvers.ttr.tables import EUROPE, USA, L, table

SEATS = Seat("You", "teal", None), Seat("Ada", "wine", ttr.Level.EASY)
NORDIC = ttr.load_board("nordic")


def open_position(driver, hand, board=EUROPE, **rest):
    match = TtrMatch(Setup(SEATS, 1, board.name))
    match.node.state = table({"hand": hand}, board=board, ticket_deck=(), **rest)
    driver.app.play(TICKET_TO_RIDE, match)
    driver.wait(0)
    return driver.scene.controller


def test_a_tunnel_asks_for_its_extra_cards(driver):
    game = open_position(driver, {"blue": 3}, deck=["blue", "red", "red", "pink"])
    (tunnel,) = EUROPE.between("Munchen", "Venezia")
    driver.click(driver.scene.board.point_of(tunnel))
    assert "Take my cards back" in driver.names()
    driver.click("Pay 1 blue")
    assert (game.match.state.players[0].routes, game.match.state.players[0].hand) == (
        (tunnel,),
        {},
    )
    assert "were blue, red and red, then paid 1 blue more" in game.log[0].words


def test_a_station_is_built_by_mouse_or_by_keys(driver):
    game = open_position(driver, {"blue": 1})
    driver.click("Station")
    driver.click(driver.scene.board.point_of("Wien"))
    assert game.pieces.stations == {("Wien", "teal")}
    driver.press("Ctrl+Z", "S", "Right", "Enter")
    assert game.pieces.stations == {("Lisboa", "teal")}


def test_the_cards_for_a_ferry_are_picked_freely(driver):
    game = open_position(driver, {"red": 2, "blue": 2, "pink": 2}, NORDIC)
    (ferry,) = NORDIC.between("Umeå", "Vaasa")
    driver.click(driver.scene.board.point_of(ferry))
    driver.click("One red more")
    assert "do not make up 1 locomotive" in driver.control("Pay these").tip
    driver.click("One blue fewer")
    driver.click("Pay these")
    assert game.match.node.move == ttr.Claim(ferry, {"blue": 1, "pink": 1, "red": 1})
    game = open_position(driver, {L: 1, "black": 1}, NORDIC)
    assert "lack 1 locomotive" in game.route_tip(*NORDIC.between("Bergen", "Åndalsnes"))


def test_an_edition_limits_the_seats_and_brings_its_own_help(driver):
    driver.click("New game: Ticket to Ride")
    for name in ("Add The Porter", "Add The Baron", "Board: Nordic Countries"):
        driver.click(name)
    assert "at most 3 players" in driver.control("Start").tip
    driver.click("Dismiss The Baron")
    driver.click("Start")
    driver.press("4", "5", "Enter")
    dealt = driver.scene.match.start.view().offered
    assert driver.scene.controller.view.tickets == dealt[3:]
    words, usual = (
        " ".join(each.values()) for each in (driver.scene.game.screens.rules, help_for(USA))
    )
    for fact in ("40 trains", "Any 3 cards", "10 for the most completed", "dealt 5"):
        assert (fact in words, fact in usual) == (True, False)
    assert ("all five are replaced" in words, "all five are replaced" in usual) == (False, True)


def test_no_nordic_track_touches_another():
    tracks = geometry(NORDIC).tracks
    for (one, first), (other, second) in combinations(tracks.items(), 2):
        if one.cities != other.cities and math.dist(first.middle, second.middle) < 280:
            gaps = (car.distance_to(point) for car in first.cars for point in second.curve)
            assert min(gaps) > 9, (one, other)


def test_an_own_map_is_chosen_played_and_continued_without_its_files(open_app, tmp_path):
    files = {tmp_path / "isle.txt": "Mill:Pond:1\nPond:Inn:9", tmp_path / "goals.txt": "Mill:Inn"}
    driver = open_app()
    driver.click("New game: Ticket to Ride")
    driver.click("Board: More…")
    driver.click("Board: Own map…")
    for path, text in files.items():
        path.write_text(text)
        driver.type(str(path))
        driver.press("Enter")
    driver.press("Enter", "D")
    for path in files:
        path.unlink()
    driver = open_app()
    driver.click("Continue: Ticket to Ride")
    match = driver.scene.match
    assert (match.board.title, match.board.cities, match.cursor) == (
        "isle",
        ("Inn", "Mill", "Pond"),
        1,
    )


def renamed(text):
    return "".join(f"x{line.replace(':', ':x', 1)}\n" for line in text.splitlines())


@pytest.mark.parametrize("board", [EUROPE, NORDIC, None], ids=["europe", "nordic", "own"])
def test_every_city_and_route_can_be_clicked(board):
    layout = geometry(board or ttr.parse_map(*map(renamed, write_map(USA))))
    assert all(layout.box.contains(at) for at in layout.places.values())
    assert min(math.dist(a, b) for a, b in combinations(layout.places.values(), 2)) > 45
    for route, track in layout.tracks.items():
        assert any(
            layout.route_at(c.centre) == route and not layout.city_at(c.centre) for c in track.cars
        )
        assert 18 < track.cars[0].length < 45


def test_known_cities_keep_their_places():
    places = geometry(ttr.parse_map("NYC:St. Louis:5", "New York:Saint Louis")).places
    assert places["NYC"] == pytest.approx(geometry(USA).places["New York"], abs=0.1)
