from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from game.ttr.geometry import geometry
from game.ttr.views import art
from solvers import Limit
from solvers.ttr import Claim, Phase, TakeCard, choose_move, load_board
from tests.game.ttr.sitting import await_turn, open_game, start
from tests.solvers.ttr.tables import USA, L, route


def deal(table, **fields):
    """Put chosen cards or tickets in the first player's hands."""
    match = table.match
    players = (replace(match.state.players[0], **fields), *match.state.players[1:])
    match.node.state = replace(match.state, players=players)
    table.changed(None)
    table.app.frame(0)


def spot(table, claimed):
    return table.board.camera.to_screen(table.board.layout.tracks[claimed].cars[0].centre)


def marks(driver):
    driver.settle()
    return driver.scene.board.backdrop.shown


def test_every_slot_and_city_can_be_hit():
    layout = geometry(load_board())
    for each, track in layout.tracks.items():
        assert len(track.cars) == each.length
        assert all(layout.route_at(car.centre) == each for car in track.cars)
        assert not any(layout.city_at(car.centre) for car in track.cars)
    assert all(layout.city_at(at) == city for city, at in layout.places.items())


def test_every_colour_has_its_own_symbol():
    assert len({art.symbol(colour, "#000000") for colour in art.CARD_COLOURS}) == 9


def test_a_game_is_played_to_its_end_from_hints(open_app):
    driver = open_app(size=(1100, 700))
    table = start(driver, ("Person", "Easy"))
    while min(map((view := table.match.state.view()).trains_of, (0, 1))) > 20 or view.seat:
        table.match.play(choose_move(view, limit=Limit(1e-6)))  # the first half, in a hurry
    table.refresh(None)
    driver.wait(0)
    assert not table.counsel.hints
    driver.click("Hint")
    notices = set()
    while not table.outcome:
        driver.until(lambda: table.counsel.hints, step=0)
        driver.press("P")
        driver.until(
            lambda: notices.add(driver.app.notice) or table.acting or table.outcome, step=2
        )
    assert any(notice.startswith("Last round") for notice in notices)
    assert sum(entry.seat is not None for entry in table.log) == table.match.state.turn
    driver.wait(2)
    for seat in (1, 0):
        driver.click(f"Score {seat + 1}")
        assert marks(driver).best == set(table.outcome.scores[seat].longest_path.routes)
    driver.press("Ctrl+Z")
    assert table.acting


def test_too_few_tickets_cannot_be_kept_and_hovering_one_shows_its_path(driver):
    table = start(driver)
    driver.click("Offer 3")
    driver.click("Keep")
    assert table.match.cursor == 0
    driver.hover("Offer 1")
    offered = table.view.offered
    assert marks(driver).best == set(table.counsel.reports[offered[0]].path) != set()
    driver.click("Offer 1")
    driver.click("Keep")
    assert table.view.tickets == (offered[0], offered[2])


def test_claiming_by_mouse(driver):
    table = open_game(driver)
    deal(table, hand={"green": 4, "red": 1})
    green, pink = route("Denver", "Helena"), route("Denver", "Omaha")
    assert green in marks(driver).pieces.affordable
    assert pink not in marks(driver).pieces.affordable
    driver.click(spot(table, pink))
    assert driver.app.notice == "It takes 4 pink cards, and you hold none."
    driver.wheel(spot(table, green), 4)
    driver.drag((500, 300), (450, 330), (440, 350))
    assert table.board.camera.zoom > 2
    driver.click(spot(table, green))
    assert table.match.moves[-1] == Claim(green, {"green": 4})
    assert table.log[-1].words == "You claimed Denver – Helena with 4 green, for 7 points."


def test_the_payment_is_chosen_when_there_is_a_choice(driver):
    table = open_game(driver)
    deal(table, hand={"red": 2, "blue": 1, L: 1})
    driver.click(spot(table, route("Denver", "Santa Fe")))
    assert len([name for name in driver.names() if name.startswith("Pay ")]) == 3
    driver.click("Pay 1 blue and 1 locomotive")
    assert table.view.hand == {"red": 2}


def test_claiming_by_keyboard(driver):
    table = open_game(driver)
    deal(table, hand={"red": 1})
    for _ in driver.names():
        if driver.ui.focus != "Board":
            driver.press("Tab")
    driver.press("Right", "Enter")
    assert table.match.moves[-1].route.cities == ("Portland", "Seattle")


def test_the_card_that_is_clicked_is_the_one_replaced(driver):
    table = open_game(driver)
    piles = table.match.state.piles
    slot = max(index for index, card in enumerate(piles.face_up) if card != L)
    driver.click(f"Face up {slot + 1}")
    assert table.match.moves[-1] == TakeCard(piles.face_up[slot])
    assert table.view.face_up[slot] == piles.deck[0]
    driver.click("Tickets")
    assert table.view.phase is Phase.SECOND_CARD
    assert "take a second" in driver.app.notice


def test_undo_and_redo_step_over_the_bots(driver):
    table = open_game(driver)
    driver.press("D")
    halfway = table.match.state
    driver.press("D", "D")  # the third is out of turn
    assert driver.app.notice == "It is not your turn."
    await_turn(driver)
    latest = table.match.state
    driver.click("Undo")
    assert table.match.state is halfway
    driver.click("Redo")
    assert table.match.state is latest


def test_undo_cancels_a_bot_that_is_thinking(driver):
    table = open_game(driver)
    driver.press("D", "D", "Ctrl+Z")
    state = table.match.state
    driver.settle()
    driver.wait(5)
    assert table.match.state is state


def test_a_fair_game_has_no_hints_and_no_undo_past_a_card(driver):
    table = open_game(driver, fair=True)
    driver.press("H", "D", "Ctrl+Z")
    assert table.view.phase is Phase.SECOND_CARD
    assert "revealed" in driver.control("Undo").tip
    for city in ("Denver", "Miami"):
        driver.click(table.board.city_point(city))
    driver.click(f"Ticket: {table.view.tickets[0]}")
    assert (table.counsel.advice, table.counsel.search, marks(driver).best) == (None, None, set())


def test_the_cover_hides_everything_private(open_app):
    def covered_screen(kept):
        driver = open_app()
        table = start(driver, ("Person", "Person"))
        assert table.covered
        driver.press("Enter", "H")
        driver.until(lambda: table.counsel.hints)
        driver.press("W", *kept, "Enter")
        driver.until(lambda: table.covered)
        driver.press("P", "D", "H")
        driver.hover((0, 0))
        driver.wait(60)
        driver.settle()
        picture = pygame.image.tobytes(driver.screen(), "RGB")
        driver.click("Show my cards")
        assert (table.view.seat, table.counsel.on, table.match.cursor) == (1, False, 1)
        driver.app.autosaves.flush()
        for path in driver.app.autosaves.folder.iterdir():
            path.unlink()
        return picture

    assert covered_screen("12") == covered_screen("23")


def test_bots_alone_are_watched_and_can_be_paused(driver):
    table = start(driver, ("Easy", "Medium", "Hard"))
    driver.until(lambda: table.match.cursor > 5)
    driver.click("Player 3")
    driver.click("Undo")
    cursor = table.match.cursor
    driver.settle()
    driver.wait(5)
    assert (table.match.cursor, table.view.seat) == (cursor, 2)
    driver.click("Pause the bots")
    driver.until(lambda: table.match.cursor > cursor)


def test_a_ticket_search_is_played_stepped_and_scrubbed(driver):
    table = open_game(driver)
    ticket, playback, counsel = table.view.tickets[0], table.playback, table.counsel
    driver.click(f"Ticket: {ticket}")
    driver.wait(1)
    driver.press("Space", ".", ".", ",")
    assert (playback.step, playback.playing, len(counsel.moment.visited)) == (5, False, 5)
    assert len(marks(driver).searched) == 4
    driver.press("]")
    driver.click("Play")
    driver.wait(0.25)
    assert playback.step == 7
    driver.drag("Scrub", (0, 0))
    assert counsel.moment.frontier == {ticket.a: 0}
    driver.click("Skip to the result")
    assert int(counsel.moment.visited[ticket.b]) == counsel.reports[ticket].trains_needed
    assert marks(driver).best == set(counsel.search.path)
    assert marks(driver).plan == set(counsel.advice.plan.routes)
    driver.press("D")
    assert (counsel.search, playback.length) == (None, 0)


def test_two_cities_are_searched_with_each_algorithm(driver):
    table = open_game(driver)
    for city in ("Seattle", "Miami"):
        driver.click(table.board.city_point(city))
    searches = {}
    for name in ("DFS", "BFS", "Dijkstra", "A*"):
        driver.click(f"Algorithm: {name}")
        searches[name] = table.counsel.search
    assert searches["A*"].cost == searches["Dijkstra"].cost < searches["DFS"].cost
    assert len(searches["A*"].trace) < len(searches["Dijkstra"].trace)
    assert len(searches["BFS"].path) == min(len(search.path) for search in searches.values())


def test_names_colours_and_the_seed_are_chosen(driver):
    driver.click("New game: Ticket to Ride")
    driver.click("Name 1")
    driver.type("Zoë <b>")
    driver.click("Colour 1")
    driver.click("Seed")
    driver.type("4x")
    driver.press("Enter")
    assert "whole number" in driver.control("Start").tip
    driver.press("Backspace", "Enter")
    setup = driver.scene.match.setup
    assert [(s.name, s.colour) for s in setup.seats] == [("Zoë <b>", "violet"), ("Ada", "teal")]
    assert setup.seed == 4


@pytest.mark.parametrize("size", [(1100, 700), (2560, 1440), (1100, 1400)])
def test_the_fullest_table_keeps_its_controls_apart_and_in_the_window(driver, size):
    table = open_game(driver, kinds=("Person", "Easy", "Easy", "Easy", "Easy"))
    deal(
        table,
        tickets=tuple(t for t in USA.tickets if t not in table.match.state.ticket_deck[:3])[:7],
    )
    driver.resize(size)
    driver.press("H", "T")
    driver.settle()
    assert driver.screen().size == size
    assert all(driver.control(name).box.h >= 30 for name in ("Keep", "Offer 3", "Hint 1", "Deck"))
    on_top = ("Board", "Play hint", "Watch")
    buttons = [c for c in driver.ui.controls if c.click and c.name not in on_top]
    for one, other in combinations(buttons, 2):
        shared = one.box.overlap(other.box)
        assert shared.w * shared.h < 1, (one.name, other.name)


def test_two_cities_are_searched_by_keyboard_alone(driver):
    table = open_game(driver)
    driver.press("C", "Enter", "Right", "Right", "Enter")
    search, places = table.counsel.search, table.board.layout.places
    assert places[search.goal][0] > places[search.start][0]
    driver.press("Space")
    assert not table.playback.playing


def test_a_picked_hint_stays_in_view_when_the_ranking_changes(open_app):
    driver = open_app(size=(1100, 700))
    counsel = open_game(driver, kinds=("Person", "Easy", "Easy", "Easy", "Easy")).counsel
    driver.press("H")
    driver.settle()
    driver.click("Hint 1")
    first, *rest = counsel.advice.moves[:6]
    counsel.advice = replace(counsel.advice, moves=(*rest, first))
    driver.hover("Menu")
    driver.settle()
    assert driver.control("Play hint").box.h == 30
