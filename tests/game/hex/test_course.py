import json

import pytest

from game.hex.course.controller import Course
from game.hex.course.scene import CourseScene
from game.levels.progress_store import Aid, ProgressStore
from solvers.hex import Stone, cell_named
from tests.game.hex.test_scene import play, start


def open_course(driver, name):
    driver.click("New game: Hex")
    driver.click("Board: Learn to play")
    driver.click(name)
    return driver.scene.course.attempt


def test_a_puzzle_solved_by_hints_is_marked_so(driver):
    attempt = open_course(driver, "Easy 1")
    while not attempt.solved:
        driver.press("H")
        driver.until(lambda: attempt.hint)
        driver.press("H", "H", "P")
        driver.until(lambda: attempt.solved or attempt.acting)
    assert attempt.moves[0].cell == cell_named(attempt.exercise.answers)
    driver.press("Esc")
    assert driver.control("Easy 1").tip == "Solved with hints"
    assert ProgressStore("hex", pytest.fail).best(attempt.exercise.key).aid is Aid.HINTED


def test_a_slip_is_refuted_and_a_later_clean_win_replaces_its_mark(driver):
    attempt = open_course(driver, "Edge to edge")
    play(driver, "a1")
    driver.until(lambda: attempt.over)
    assert (attempt.position.winner, attempt.solved) == (Stone.WHITE, False)
    driver.press("Enter")
    play(driver, "c3")
    assert ProgressStore("hex", pytest.fail).best(attempt.exercise.key).aid is Aid.RETRIED
    driver.press("Enter", "Up", "Down", "Enter", "Esc")
    driver.click("Edge to edge")
    play(driver, "c3")
    assert ProgressStore("hex", pytest.fail).best(attempt.exercise.key).aid is Aid.UNAIDED
    assert driver.scene.course.status().words.startswith("1 of")
    driver.press("A")
    match = driver.scene.match
    assert (match.state.stones, match.line[-1].state.winner) == (
        attempt.positions[0].stones,
        Stone.BLACK,
    )


def test_the_swap_is_an_answer_only_where_it_wins(driver):
    attempt = open_course(driver, "The swap")
    for errs in (False, True):
        driver.press("S")
        driver.until(lambda: len(attempt.moves) == 2)  # noqa: B023
        assert (attempt.mistake is not None) == errs
        driver.press("N")
        attempt = driver.scene.course.attempt


def test_a_game_offers_the_swap_map_at_first_and_the_course_throughout(driver):
    game = start(driver, swap=True)
    driver.press("X")
    play(driver, "a1")
    assert game.options.overlay == "Swaps"
    play(driver, "b2")
    driver.press("X")
    assert (game.options.overlay, "first two" in driver.app.notice) == ("Plain", True)
    driver.press("K", "Enter")
    assert isinstance(driver.scene, CourseScene)
    driver.press("Esc", "Esc")
    assert driver.scene.match is game.match


def test_progress_from_a_newer_release_is_left_whole(host, data_folder):
    data_folder.mkdir(exist_ok=True)
    (data_folder / "hex-progress.json").write_text(text := json.dumps({"version": 3}))
    course = Course(host)
    course.go_on()
    course.attempt.choose(cell_named("c3"))
    assert course.attempt.solved and "newer" in host.notices[-1]
    assert (data_folder / "hex-progress.json").read_text() == text


def test_a_winning_move_that_lets_the_bridge_be_cut_is_taken_back_and_is_no_slip(driver):
    attempt = open_course(driver, "Bridges")
    play(driver, "e2")
    driver.until(lambda: attempt.refused_win)
    assert (attempt.moves, attempt.result) == ([], Aid.UNAIDED)
    assert "Still winning" not in attempt.status().words
    play(driver, "b3")
    driver.until(lambda: len(attempt.moves) == 2)
    assert attempt.status().words.startswith("Still winning") and not attempt.refused_win


def test_a_game_without_the_swap_rule_does_not_speak_of_swaps(driver):
    start(driver)
    assert "Overlay: Links" in driver.names() and "Overlay: Swaps" not in driver.names()


@pytest.mark.parametrize(("button", "offered"), [("New game", True), ("Learn to play", False)])
def test_the_introduction_offers_the_lessons_unless_they_are_open(open_app, button, offered):
    driver = open_app(newcomer=True)
    driver.click(f"{button}: Hex")
    assert "Got it" in driver.names()
    assert ("Learn to play" in driver.names()) == offered
