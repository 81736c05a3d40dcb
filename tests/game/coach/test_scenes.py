import os
import shutil
from pathlib import Path

import pytest

from game.catalogue import all_games
from game.coach.library import game_files, schedule
from game.coach.review_scene import ReviewScene
from game.coach.tutor import Tutor
from game.hex.definition import GAME as HEX
from game.hex.judge import HexJudge
from game.hex.records import read_record
from game.levels.progress_store import Aid, ProgressStore
from game.planks.levels import progress_key
from game.shell.verdict import Grade
from solvers import planks
from solvers.hex import name_of, solve
from tests.game.coach.games import THROWN, hex_game, reviewed, store
from tests.game.hex.test_scene import play
from tests.game.ttr.scene_helpers import open_game, start

SAMPLES = Path(__file__).parents[2] / "samples"


def open_hex(driver, match):
    driver.app.play(HEX, match)
    driver.wait(0)
    return match


def response(driver):
    """The tutor's, or None if the move has been let through."""
    dialogs = driver.app.dialogs
    assert isinstance(dialogs[-1], Tutor)
    driver.until(lambda: not dialogs or dialogs[-1].response)
    driver.wait(0)
    return dialogs[-1].response if dialogs else None


def open_library(driver, page="My games"):
    driver.app.show_menu()
    driver.wait(0)
    driver.click(page)
    driver.until(lambda: not driver.scene.library.job.work)
    return driver.scene.library


def test_try_again_judges_the_new_move_and_keeps_the_game_as_played(driver, frontier):
    match = open_hex(driver, hex_game())
    driver.press("V")
    review = driver.scene.review
    driver.until(lambda: review.job.done)
    assert (review.node.depth, review.node.verdict.grade) == (1, Grade.BLUNDER)
    driver.press("Right")
    assert review.node.depth == 2
    driver.click("Previous mistake")
    driver.click("Try again from here")
    play(driver, "a2")
    assert response(driver).title == "About as good as before"
    driver.click("Try another")
    play(driver, "b3")
    assert response(driver).title == "Better than before"
    driver.click("Play on")
    play(driver, "a1")
    assert [name_of(move.cell) for _, move, _ in match.played()] == ["b3", "a1"]
    driver.app.autosaves.flush()
    (game,) = frontier("games", "--json").json["games"]
    assert (game["moves"], game["result"]) == (len(THROWN), "Bo won as White")
    open_library(driver)
    driver.click("Review 1")
    assert (len(driver.scene.review.nodes), driver.scene.review.work) == (len(THROWN), None)


def test_the_tutor_stops_a_blunder_only_when_it_is_on(driver):
    match = open_hex(driver, hex_game([]))
    play(driver, "a1")
    assert (match.length, driver.app.dialogs) == (1, [])
    driver.press("Ctrl+Z", "F2")
    driver.click("Tutor")
    driver.press("Esc")
    play(driver, "a2")
    assert response(driver).title == "That would be a blunder"
    driver.click("Think again")
    play(driver, "a3")
    response(driver)
    driver.click("Show me")
    assert (match.cursor, "Show me" in driver.names()) == (0, False)
    driver.click("Play it anyway")
    play(driver, "c2")
    assert (response(driver), match.cursor) == (None, 2)


def test_with_the_tutor_hints_come_in_steps(driver):
    driver.app.change_settings(tutor=True)
    open_hex(driver, hex_game([]))
    driver.press("H")
    hint, jobs = driver.scene.hint, driver.scene.controller.jobs
    driver.until(lambda: hint.job.done)
    driver.click("The place")
    driver.press("H")
    assert (hint.step, jobs.hinting) == (2, False)
    driver.click("All the advice")
    assert (hint.open, jobs.hinting) == (False, True)


def test_a_fair_game_has_no_tutor_and_no_review_and_any_other_hides_the_bots_hand(open_app):
    driver = open_app()
    driver.app.change_settings(tutor=True)
    game = open_game(driver, fair=True)
    driver.press("T", "Ctrl+R")
    assert (driver.app.dialogs, bool(game.view.offered)) == ([], True)
    assert "waits until it is over" in driver.app.notice
    driver.app.change_settings(tutor=False)
    open_game(driver := open_app())
    driver.press("Ctrl+R")
    assert (driver.scene.review.seats, driver.scene.review.has_luck) == ([0], False)


def test_a_puzzle_solved_with_hints_is_marked(driver, frontier):
    driver.click("New game: Plank Swamp")
    driver.click("Level 2")
    game = driver.scene.controller
    driver.press("Shift+H")
    while not game.finished:
        driver.until(lambda: game.jobs.best_path)
        driver.press("P")
    key = progress_key(planks.built_in_puzzles()[1].level)
    progress = ProgressStore("planks", pytest.fail)
    assert progress.best(key) == (1, Aid.HINTED)
    progress.note(key, Aid.UNAIDED, 2)
    assert progress.best(key) == (1, Aid.HINTED)
    progress.note(key, Aid.UNAIDED, 1)
    assert ProgressStore("planks", pytest.fail).best(key) == (1, Aid.UNAIDED)
    driver.app.autosaves.flush()
    assert frontier("games", "--json").json["games"][0]["result"].endswith("with hints")


@pytest.mark.parametrize("name", ["ttr-own-1", "ttr-companion-2", "maze-1", "spider-1", "planks-1"])
def test_each_game_is_reviewed_on_the_same_screen(open_app, name):
    driver = open_app(size=(1100, 700))
    driver.drop(SAMPLES / f"{name}.frontier")
    if name == "maze-1":
        driver.press("Right", "Down")
    scene = driver.scene
    driver.press("Ctrl+R")
    assert isinstance(driver.scene, ReviewScene), driver.app.notice
    review = driver.scene.review
    driver.until(lambda: review.job.done)
    driver.press(*["Right"] * len(review.nodes))
    assert review.node is review.nodes[-1] and all(node.verdict for node in review.nodes)
    driver.press("Esc")
    assert driver.scene.match is scene.match


def test_games_are_searched_renamed_exported_deleted_and_brought_back(
    driver, data_folder, tmp_path
):
    path = store(hex_game(), data_folder / "autosaves" / "hex-a.frontier")
    shutil.copy(SAMPLES / "maze-1.frontier", data_folder)
    library = open_library(driver)
    driver.press("Ctrl+F")
    driver.type("bo ANN")
    assert [entry.file for entry in library.found] == [str(path)]
    driver.click("Rename 1")
    driver.type("Club <night>")
    driver.press("Enter")
    driver.until(lambda: "Export 1" in driver.names())
    assert (
        game_files.load_game(path, all_games()).match.label
        == library.title_of(library.found[0])
        == "Club <night>"
    )
    driver.click("Export 1")
    driver.press("Ctrl+A")
    driver.type(str(tmp_path / "out.sgf"))
    driver.press("Enter")
    driver.until((tmp_path / "out.sgf").exists)
    assert "W[d2]" in (tmp_path / "out.sgf").read_text()
    content = path.read_bytes()
    driver.click("Search")
    for query, count in {"ann won": 0, "bo won": 1, "finished": 1, "unfin": 1, "clüb": 1}.items():
        driver.press("Ctrl+A")
        driver.type(query)
        assert len(library.found) == count, query
    driver.click("Delete 1")
    assert (library.found, path.exists()) == ([], False)
    driver.click("Undo delete")
    driver.until(lambda: "Open 1" in driver.names())
    assert path.read_bytes() == content
    driver.click("Open 1")
    assert driver.scene.match.length == len(THROWN)


def test_progress_reviews_the_backlog_and_practice_serves_its_mistakes(driver, data_folder):
    path = store(hex_game(), data_folder / "autosaves" / "hex-a.frontier")
    library = open_library(driver, "Progress")
    driver.click("Review all")
    driver.until(lambda: not library.backlog and not library.job.work)
    assert (library.player, library.finished_games["hex"][0].own.accuracy < 1) == ("Ann", True)
    content = path.read_bytes()
    driver.press("2", "Enter")
    assert driver.scene.match.length == 0
    play(driver, "a2")
    assert response(driver).title == "Not yet"
    driver.click("Try again")
    play(driver, "d1")  # which wins too, whichever cell the review named
    assert response(driver).title == "Right, with help"
    driver.click("Done")
    assert [card.streak for card in schedule.load_flashcards().values()] == [0]
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], content)
    assert not driver.control("Start practising").click


def test_a_first_answer_that_is_right_counts(driver, data_folder):
    match = hex_game()
    reviewed(HexJudge(match))
    store(match, data_folder / "a.frontier")
    open_library(driver, "Practice")
    driver.click("Try 1")
    play(driver, "a4")
    assert "tomorrow" in response(driver).words


def test_the_match_scene_shows_a_review_whose_last_move_is_a_blunder(driver):
    open_hex(driver, hex_game(["a1"]))
    driver.press("V")
    driver.until(lambda: driver.scene.review.job.done)
    driver.press("Esc")
    assert "Graph" in driver.names()


def test_try_again_leaves_a_file_that_another_copy_has_moved_in(driver, data_folder):
    match = hex_game(THROWN[:3])
    reviewed(HexJudge(match))
    path = store(match, data_folder / "autosaves" / "hex-a.frontier")
    open_library(driver)
    driver.click("Review 1")
    store(hex_game(), path)
    driver.press("T")
    driver.app.autosaves.flush()
    assert sorted(
        game_files.load_game(each, all_games()).match.length for each in path.parent.iterdir()
    ) == [
        3,
        8,
    ]


def test_try_again_in_a_variation_leaves_the_main_line(driver):
    match = open_hex(
        driver, read_record("(;GM[11]SZ[4];B[b3](;W[c2];B[b2];W[b1])(;W[a1];B[resign]))")
    )
    driver.scene.controller.go_to(match.line[1].children[1].children[0])
    driver.press("Ctrl+R", "T")
    assert len(HexJudge(match).main_line()) == 5


def test_looking_at_a_finished_game_leaves_its_date(driver, data_folder):
    os.utime(path := store(hex_game(), data_folder / "autosaves" / "hex-a.frontier"), (1e9, 1e9))
    open_library(driver)
    driver.click("Open 1")
    driver.app.autosaves.flush()
    assert (driver.scene.over, path.stat().st_mtime) == (True, 1e9)
    driver.press("V")
    review = driver.scene.review
    driver.until(lambda: review.job.done)
    driver.press("D")
    assert review.work
    driver.press("T")
    open_library(driver)
    game = game_files.load_game(path, all_games()).match
    assert (game.over, all(node.verdict for node in game.line[1:])) == (True, True)
    assert (list(path.parent.iterdir()), path.stat().st_mtime) == ([path], 1e9)


def test_a_stepped_hint_is_never_for_the_next_person_at_the_screen(driver):
    start(driver, ("Person", "Person"))
    driver.press("Enter", "1", "2", "Enter")
    driver.app.change_settings(tutor=True)
    game = driver.scene.controller
    driver.press("H")
    assert (game.shown_seat, game.match.state.seat, driver.scene.hint) == (0, 1, None)


def test_review_of_a_graph_that_has_not_been_read_yet_is_refused(driver, data_folder, monkeypatch):
    monkeypatch.setattr("game.shell.job.Job.want", lambda *_: None)  # so it is never indexed
    data_folder.mkdir(exist_ok=True)
    shutil.copy(SAMPLES / "graph-1.frontier", data_folder)
    open_library(driver)
    driver.click("Review 1")
    assert driver.app.notice == "Only games and puzzles are reviewed."


def test_the_line_that_punishes_a_hex_mistake_can_be_stepped_through(driver):
    open_hex(driver, hex_game())
    driver.press("V")
    review, diagram = driver.scene.review, driver.scene.diagram
    driver.until(lambda: not review.work)
    verdict = review.node.verdict
    assert f"After your move, White plays {verdict.line[0]}, which" in verdict.why
    assert not solve(review.node.state.after(verdict.line[0])).move
    driver.press(".", ".", ",")
    assert diagram.step == 1
    driver.click(f"Line {len(verdict.line)}")
    assert diagram.step == len(verdict.line) > 2
    driver.press("Right")
    assert diagram.step == 0
