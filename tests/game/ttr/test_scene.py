from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from game.ttr.geometry import geometry
from game.ttr.views import art
from solvers import Limit
from solvers.ttr import Claim, Phase, TakeCard, choose_move, load_board
from tests.game.ttr.scene_helpers import await_turn, failing, open_game, start
from tests.solvers.ttr.tables import USA, L, route


def deal(driver, **fields):
    """Put chosen cards or tickets in the first player's hands."""
    game = driver.scene.controller
    match = game.match
    players = (replace(match.state.players[0], **fields), *match.state.players[1:])
    match.node.state = replace(match.state, players=players)
    game.changed(None)
    driver.wait(0)


def spot(game, claimed):
    return game.camera.to_screen(game.layout.tracks[claimed].cars[0].centre)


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
    game = start(driver, ("Person", "Easy"))
    while min(map((view := game.match.state.view()).trains_of, (0, 1))) > 20 or view.seat:
        game.match.play(choose_move(view, limit=Limit(1e-6)))  # the first half, in a hurry
    game.refresh(None)
    driver.wait(0)
    assert not game.jobs.hints
    driver.click("Hint")
    notices = set()
    while not game.outcome:
        driver.until(lambda: game.jobs.hints, step=0)
        driver.press("P")
        driver.until(lambda: notices.add(driver.app.notice) or game.acting or game.outcome, step=2)
    assert any(notice.startswith("Last round") for notice in notices)
    assert sum(entry.seat is not None for entry in game.log) == game.match.state.turn
    driver.wait(4)
    driver.click("Skip to the result")
    for seat in (1, 0):
        driver.click(f"Score {seat + 1}")
        assert marks(driver).best == set(game.outcome.scores[seat].longest_path.routes)
    driver.press("Ctrl+Z")
    assert game.acting


def test_too_few_tickets_cannot_be_kept_and_hovering_one_shows_its_path(driver):
    game = start(driver)
    driver.click("Offer 3")
    driver.click("Keep")
    assert game.match.cursor == 0
    driver.hover("Offer 1")
    offered = game.view.offered
    assert marks(driver).best == set(game.jobs.reports[offered[0]].path) != set()
    driver.click("Offer 1")
    driver.click("Keep")
    assert game.view.tickets == (offered[0], offered[2])


def test_claiming_by_mouse(driver):
    game = open_game(driver)
    deal(driver, hand={"green": 4, "red": 1})
    green, pink = route("Denver", "Helena"), route("Denver", "Omaha")
    assert green in marks(driver).pieces.affordable
    assert pink not in marks(driver).pieces.affordable
    driver.click(spot(game, pink))
    assert driver.app.notice == "It takes 4 pink cards, and you hold none."
    driver.wheel(spot(game, green), 4)
    driver.drag((500, 300), (450, 330), (440, 350))
    assert game.camera.zoom > 2
    driver.click(spot(game, green))
    assert game.match.node.move == Claim(green, {"green": 4})
    assert game.log[-1].words == "You claimed Denver – Helena with 4 green, for 7 points."


def test_the_payment_is_chosen_when_there_is_a_choice(driver):
    game = open_game(driver)
    deal(driver, hand={"red": 2, "blue": 1, L: 1})
    driver.click(spot(game, route("Denver", "Santa Fe")))
    assert len([name for name in driver.names() if name.startswith("Pay ")]) == 3
    driver.click("Pay 1 blue and 1 locomotive")
    assert game.view.hand == {"red": 2}


@pytest.mark.parametrize(("fair", "first"), [(False, "Pay 2 yellow"), (True, "Pay 2 green")])
def test_the_payment_that_the_tickets_can_spare_leads_unless_hints_are_off(driver, fair, first):
    game = open_game(driver, fair=fair)
    deal(driver, hand={"green": 2, "yellow": 4}, tickets=(USA.ticket("Chicago", "New Orleans"),))
    driver.click(spot(game, route("Denver", "Santa Fe")))
    assert next(name for name in driver.names() if name.startswith("Pay ")) == first


def test_claiming_by_keyboard(driver):
    game = open_game(driver)
    deal(driver, hand={"red": 1})
    for _ in driver.names():
        if driver.ui.focus != "Board":
            driver.press("Tab")
    driver.press("Right", "Enter")
    assert game.match.node.move.route.cities == ("Portland", "Seattle")


def test_the_card_that_is_clicked_is_the_one_replaced(driver):
    game = open_game(driver)
    piles = game.match.state.piles
    slot = max(index for index, card in enumerate(piles.face_up) if card != L)
    driver.click(f"Face up {slot + 1}")
    assert game.match.node.move == TakeCard(piles.face_up[slot])
    assert game.view.face_up[slot] == piles.deck[0]
    driver.click("Tickets")
    assert game.view.phase is Phase.SECOND_CARD
    assert "take a second" in driver.app.notice


def test_undo_and_redo_step_over_the_bots(driver):
    game = open_game(driver)
    driver.press("D")
    halfway = game.match.state
    driver.press("D", "D")  # the third is out of turn
    assert driver.app.notice == "It is not your turn."
    await_turn(driver)
    latest = game.match.state
    driver.click("Undo")
    assert game.match.state is halfway
    driver.click("Redo")
    assert game.match.state is latest


def test_undo_cancels_a_bot_that_is_thinking(driver):
    game = open_game(driver)
    driver.press("D", "D", "Ctrl+Z")
    state = game.match.state
    driver.settle()
    driver.wait(5)
    assert game.match.state is state


def test_a_fair_game_has_no_hints_and_no_undo_past_a_card(driver):
    game = open_game(driver, fair=True)
    driver.press("H", "D", "Ctrl+Z")
    assert game.view.phase is Phase.SECOND_CARD
    assert "revealed" in driver.control("Undo").tip
    for city in ("Denver", "Miami"):
        driver.click(driver.scene.board.point_of(city))
    driver.click(f"Ticket: {game.view.tickets[0]}")
    assert (game.jobs.advice, game.jobs.search, marks(driver).best) == (None, None, set())


def test_the_cover_hides_everything_private(open_app):
    def covered_screen(kept):
        driver = open_app()
        game = start(driver, ("Person", "Person"))
        assert game.covered
        driver.press("Enter", "H")
        driver.until(lambda: game.jobs.hints)
        driver.press("W", *kept, "Enter")
        driver.until(lambda: game.covered)
        driver.press("P", "D", "H")
        driver.hover((0, 0))
        driver.wait(60)
        driver.settle()
        picture = pygame.image.tobytes(driver.screen(), "RGB")
        driver.click("Show my cards")
        assert (game.view.seat, game.jobs.hints_on, game.match.cursor) == (1, False, 1)
        driver.app.autosaves.flush()
        for path in driver.app.autosaves.folder.iterdir():
            path.unlink()
        return picture

    assert covered_screen("12") == covered_screen("23")


def test_bots_alone_are_watched_and_can_be_paused(driver):
    game = start(driver, ("Easy", "Medium", "Hard"))
    driver.until(lambda: game.match.cursor > 5)
    driver.click("Player 3")
    driver.click("Undo")
    cursor = game.match.cursor
    driver.settle()
    driver.wait(5)
    assert (game.match.cursor, game.view.seat) == (cursor, 2)
    driver.click("Pause the bots")
    driver.until(lambda: game.match.cursor > cursor)


def test_a_ticket_search_is_played_stepped_and_scrubbed(driver):
    game = open_game(driver)
    ticket, playback, jobs = game.view.tickets[0], game.playback, game.jobs
    driver.click(f"Ticket: {ticket}")
    driver.wait(1)
    driver.press("Space", ".", ".", ",")
    assert (playback.step, playback.playing, len(jobs.moment.visited)) == (5, False, 5)
    assert len(marks(driver).searched) == 4
    driver.press("]")
    driver.click("Play")
    driver.wait(0.25)
    assert playback.step == 7
    driver.drag("Scrub", (0, 0))
    assert jobs.moment.frontier == {ticket.a: 0}
    driver.click("Skip to the result")
    assert int(jobs.moment.visited[ticket.b]) == jobs.reports[ticket].trains_needed
    assert marks(driver).best == set(jobs.search.path)
    assert not marks(driver).plan
    driver.press("D")
    assert (jobs.search, playback.length) == (None, 0)


def test_two_cities_are_searched_with_each_algorithm(driver):
    game = open_game(driver)
    for city in ("Seattle", "Miami"):
        driver.click(driver.scene.board.point_of(city))
    searches = {}
    for name in ("DFS", "BFS", "Dijkstra", "A*"):
        driver.click(f"Algorithm: {name}")
        searches[name] = game.jobs.search
    assert searches["A*"].cost == searches["Dijkstra"].cost < searches["DFS"].cost
    assert len(searches["A*"].trace) < len(searches["Dijkstra"].trace)
    for search, distance in (
        (bfs := searches["BFS"], len(bfs.path)),
        (best := searches["A*"], best.cost),
    ):
        assert int(search.at(len(search.trace)).visited[search.goal]) == distance
    assert len(searches["BFS"].path) == min(len(search.path) for search in searches.values())


def test_names_colours_and_the_seed_are_chosen(driver):
    driver.click("New game: Ticket to Ride")
    driver.click("Options")
    driver.click("Name 1")
    driver.type("Zoë <b>")
    driver.click("Colour 1")
    driver.click("Seed")
    driver.type("4x")
    driver.press("Enter")
    assert "whole number" in driver.control("Start").tip
    driver.click("Options")
    driver.click("Seed")
    driver.type("4")
    driver.press("Enter", "Enter")
    setup = driver.scene.match.setup
    assert [(s.name, s.colour) for s in setup.seats] == [
        ("Zoë <b>", "wine"),
        ("The Tourist", "navy"),
    ]
    assert setup.seed == 4


@pytest.mark.parametrize("size", [(1100, 700), (2560, 1440), (1100, 1400)])
def test_the_fullest_table_keeps_its_controls_apart_and_in_the_window(driver, size):
    game = open_game(driver, kinds=("Person", "Easy", "Easy", "Easy", "Easy"))
    deal(
        driver,
        tickets=tuple(t for t in USA.tickets if t not in game.match.state.ticket_deck[:3])[:7],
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
    game = open_game(driver)
    driver.press("C", "Enter", "Right", "Right", "Enter")
    search, places = game.jobs.search, game.layout.places
    assert places[search.goal][0] > places[search.start][0]
    driver.press("Space")
    assert not game.playback.playing


def test_a_picked_hint_stays_in_view_when_the_ranking_changes(open_app):
    driver = open_app(size=(1100, 700))
    jobs = open_game(driver, kinds=("Person", "Easy", "Easy", "Easy", "Easy")).jobs
    driver.press("H")
    driver.settle()
    driver.ui.find("Hint 2").click()
    first, second, *rest = jobs.advice.moves[:6]
    jobs.advice = replace(jobs.advice, moves=(first, *rest, second))
    driver.hover("Menu")
    driver.settle()
    assert (jobs.chosen, driver.control("Play hint").box.h) == (second, 36)


def test_no_panel_spins_after_its_job_has_failed(driver, monkeypatch):
    for solver in ("ttr.jobs.advising", "ttr.jobs.guessing_tickets", "coach.review.reviewing"):
        monkeypatch.setattr(f"game.{solver}", failing)

    def offers_to_try_again():
        driver.until(lambda: not driver.app.worker.busy)
        driver.wait(3)
        driver.until(lambda: not driver.app.frame(0), step=0, timeout=20)  # a spinner never rests
        return "Try again" in driver.names()

    game = start(driver)
    driver.press("H")
    for tab in ("Hint", "Plan", "Rivals"):
        driver.click(f"Advisor: {tab}")
        assert offers_to_try_again()
    driver.press("1", "2", "Enter")
    game.match.node.state = replace(game.match.state, turns_left=0)
    game.refresh()
    assert not offers_to_try_again()
    driver.press("V")
    assert offers_to_try_again()
