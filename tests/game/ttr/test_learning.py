"""The guided game, the tips on special rules, and the puzzles, through the real screens."""

from collections import Counter
from dataclasses import replace

import pygame
import pytest

from game.levels.progress_store import Aid, ProgressStore
from game.ttr.judge import TtrJudge
from game.ttr.learn.puzzle import title_of
from game.ttr.learn.rule_tips import rules_in_play
from game.ttr.views.board.current_marks import marks_of
from game.ttr.views.panels.parts import Hover
from solvers import Limit, ttr
from solvers.ttr import Claim, DrawCard, Keep
from solvers.ttr.course.first_game import LESSONS, first_deal, script
from solvers.ttr.course.puzzles import Theme, counts_as, puzzles
from solvers.ttr.engine.simulator import load_kernels
from solvers.ttr.planner.paths import report_tickets
from solvers.ttr.rules.cards import FULL_DECK, describe
from tests.game.ttr.scene_helpers import await_turn
from tests.game.ttr.test_scene import spot


def lesson_on_show(driver):
    return next((name[8:] for name in driver.names() if name.startswith("Lesson: ")), None)


def test_the_stacked_deal_has_every_card_and_ticket_once():
    state = first_deal()
    hands = sum((Counter(player.hand) for player in state.players), Counter())
    assert hands + Counter(state.piles.deck + state.piles.face_up) == Counter(FULL_DECK)
    assert sorted(state.ticket_deck) == sorted(state.board.tickets)


def test_a_newcomer_is_led_from_the_menu_to_the_end_of_a_first_game(open_app):
    driver = open_app(size=(1100, 700), newcomer=True)
    driver.click("Learn to play: Ticket to Ride")
    game = driver.scene.controller
    seen = []

    def claim(a, b):
        driver.click(spot(game, game.match.board.between(a, b)[0]))

    def pay_for_the_grey_route():
        assert game.route_tip(game.match.board.between("Gullhaven", "Millbeck")[0]) == (
            "Claimed by you."
        )
        claim("Crossway", "Millbeck")
        assert driver.app.dialogs[-1].question.advised == {"white": 2}
        driver.click("Pay 2 blue")
        assert "pay 2 white" in driver.app.notice
        claim("Crossway", "Millbeck")
        driver.click("Pay 2 white")

    driver.click("Deck")
    assert (game.match.length, driver.app.dialogs) == (0, [])
    assert "Click the red card" in driver.app.notice
    for act in (
        lambda: driver.click("Face up 1"),
        lambda: driver.click("Deck"),
        lambda: claim("Gullhaven", "Millbeck"),
        pay_for_the_grey_route,
        lambda: driver.click("Face up 3"),
        lambda: claim("Crossway", "Kingsmoor"),
        lambda: driver.click("Tickets"),
        lambda: driver.press("1", "Enter"),
    ):
        seen.append(lesson_on_show(driver))
        played = game.match.length
        act()
        assert game.match.length > played
        await_turn(driver)
    assert "Highfell – Kingsmoor. Collect 2 green cards" in game.lesson().task
    load_kernels()
    while not game.outcome:
        seen.append(lesson_on_show(driver))
        if game.view.turns_left:
            can_claim = any(isinstance(move, Claim) for move in game.view.legal_moves())
            assert ("so claim a route" in game.lesson().task) == can_claim
        game.attempt(ttr.choose_move(game.view, "express"))
        await_turn(driver)
    assert tuple(dict.fromkeys(seen)) == LESSONS
    graded = TtrJudge(game.match).decisions(game.match.line)
    assert graded == game.match.line[1 + len(script()) :]
    driver.press("Space")
    driver.click("Play a full game")
    driver.click("Start")
    assert (driver.scene.match.board.name, driver.app.dialogs) == ("usa", [])


def test_a_refusal_leaves_the_lesson_readable_and_goes_with_the_next_move(open_app):
    driver = open_app(size=(1100, 700))
    driver.click("Learn to play: Ticket to Ride")
    driver.settle()
    banner = driver.control("Lesson: Drawing cards").box

    def pixels():
        return pygame.image.tobytes(driver.screen().subsurface(banner), "RGB")

    before = pixels()
    driver.click("Deck")
    assert driver.app.notice and pixels() == before
    driver.click("Face up 1")
    assert not driver.app.notice


def test_a_move_takes_down_no_notice_but_its_refusal(driver):
    driver.click("Learn to play: Ticket to Ride")
    driver.click("Deck")
    driver.app.notify("Autosave has failed.")
    driver.click("Face up 1")
    assert driver.app.notice == "Autosave has failed."


@pytest.mark.parametrize(
    ("board", "rules"),
    [
        ("usa", set()),
        ("europe", {"Long tickets", "Tunnels", "Ferries", "Stations"}),
        ("nordic", {"Globetrotter", "Locomotives", "Tunnels", "Ferries", "The long route"}),
    ],
)
def test_each_special_rule_comes_up_by_the_time_that_it_can_be_used(board, rules):
    load_kernels()
    state, told = ttr.new_game(2, 3, board), set()
    while not state.over:
        view = state.view()
        told |= {rule.title for rule in rules_in_play(view, report_tickets(view, view.tickets))}
        move = ttr.choose_move(view, "baron")
        if isinstance(move, Claim):
            assert not move.route.tunnel or "Tunnels" in told
            assert not move.route.ferry or "Ferries" in told
        state = state.play(move)
    assert told == rules


def test_a_rule_is_explained_until_it_is_dismissed_and_then_never_again(driver):
    for expected in ("Long tickets", None):
        driver.app.show_menu()
        driver.wait(0)
        driver.click("New game: Ticket to Ride")
        driver.click("Board: Europe")
        driver.click("Start")
        await_turn(driver)
        driver.wait(0)
        assert lesson_on_show(driver) == expected
        if expected:
            driver.click("Got it")


def test_a_rule_that_is_not_dismissed_does_not_hold_up_the_next(driver):
    for name in ("New game: Ticket to Ride", "Board: Nordic Countries", "Start"):
        driver.click(name)
    await_turn(driver)
    driver.wait(0)
    assert lesson_on_show(driver) == "Globetrotter"
    driver.press("1", "2", "Enter")
    await_turn(driver)
    driver.wait(0)
    assert lesson_on_show(driver) in ("Tunnels", "Locomotives", "Ferries")


def test_every_puzzle_replays_and_its_answer_is_legal_and_clearly_best():
    assert Counter(puzzle.theme for puzzle in puzzles()) == dict.fromkeys(Theme, 7)
    assert len({puzzle.key for puzzle in puzzles()}) == len(puzzles())
    for puzzle in puzzles():
        view = puzzle.position().view()
        view.check(ttr.read_move(puzzle.answer, view))
        assert puzzle.chance - puzzle.next_chance > 0.055


@pytest.mark.parametrize("puzzle", puzzles()[::7], ids=title_of)
def test_a_search_on_other_deals_finds_the_answer_too(puzzle):
    view = puzzle.position().view()
    answer = ttr.read_move(puzzle.answer, view)
    moves = [hint.move for hint in ttr.advise(view, Limit(playouts=400), seed=9).moves]
    if puzzle.theme is Theme.PAYING:
        moves = [move for move in moves if getattr(move, "route", None) == answer.route]
    assert counts_as(moves[0], answer, puzzle.theme)


def open_puzzle(driver, theme):
    puzzle = next(each for each in puzzles() if each.theme is theme)
    driver.click("Puzzles: Ticket to Ride")
    driver.click(title_of(puzzle))
    return driver.scene.controller


def result_of(game):
    return ProgressStore("ttr", pytest.fail).best(game.puzzle.key)


def test_a_puzzle_on_paying_gives_no_advice_and_marks_a_wrong_try(driver):
    game = open_puzzle(driver, Theme.PAYING)
    position, answer = game.match.node, game.answer
    wrong = next(pay for pay in game.view.payments(answer.route) if pay != answer.pay)
    assert marks_of(game, Hover()).best == {answer.route}
    driver.click("Deck")
    assert (game.wrong, game.aid) == (None, Aid.UNAIDED)
    for pay in (wrong, answer.pay):
        assert not result_of(game)
        driver.click(spot(game, answer.route))
        assert driver.app.dialogs[-1].question.advice is None
        assert driver.app.dialogs[-1].question.advised is None
        driver.click(f"Pay {describe(pay)}")
    assert (game.wrong, result_of(game).aid) == (replace(answer, pay=wrong), Aid.RETRIED)
    assert game.match.node is position and not driver.app.autosaves.newest("ttr")
    driver.click("Go on")
    assert driver.scene.controller.subtitle() == "Paying 2"


def test_a_puzzles_hint_comes_in_three_steps_and_counts_as_help(driver):
    game = open_puzzle(driver, Theme.BLOCKING)
    for label in ("The idea", "The place", "The move"):
        assert game.hinted_move is None
        driver.press("H")
        assert game.lesson().label == label
        notes = marks_of(game, Hover()).notes
        places = [note.target for note in notes if note.words == "Look here"]
        assert len(places) == (label == "The place") and set(places) <= {*game.answer.route.cities}
    assert not game.jobs.hints_on and not isinstance(game.answer, DrawCard | Keep)
    game.attempt(game.hinted_move)
    assert result_of(game).aid is Aid.HINTED
