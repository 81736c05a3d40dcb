import json

import pygame
import pytest

from game.launch import GAMES
from game.planks.definition import GAME as PLANK_SWAMP
from game.planks.levels import progress_key
from game.planks.match import PlanksMatch
from game.planks.own_levels import own_levels
from game.planks.user_input import EditorTool, level_after_click
from game.shell.opening import open_match
from solvers.planks import built_in_puzzles, read_level, solve


def open_level(driver, number):
    driver.click("New game: Plank Swamp")
    driver.click(f"Level {number}")
    return driver.scene.controller


def click(driver, *spots):
    for spot in spots:
        driver.click(driver.scene.swamp.point(spot))


def test_a_level_is_solved_by_mouse_and_remembered(open_app):
    driver = open_app()
    game = open_level(driver, 2)
    click(driver, (4, 1))
    assert "only walk along planks" in driver.app.notice
    click(driver, (1.4, 1), (3, 1), (4, 1))
    assert (game.match.state.solved, game.match.state.moves) == (True, 1)
    driver.press("Enter")
    assert driver.scene.match.built_in.number == 3
    assert open_level(open_app(), 2).progress.best(progress_key(game.level)).moves == 1


def test_keys_walk_lift_and_lay_and_a_bad_fit_says_so(driver):
    game = open_level(driver, 3)
    driver.press("Right", "Enter", "Right")
    assert "fit exactly" in driver.app.notice
    driver.press("Up", "Right", "Ctrl+Down")
    assert (game.match.state.moves, game.match.state.state.carried) == (1, 2)
    driver.press("Ctrl+Z")
    assert game.match.state.state.carried == 0


def test_hints_plan_once_and_finish_at_par(driver, monkeypatch):
    game = open_level(driver, 9)
    driver.press("Shift+H")
    driver.until(lambda: game.jobs.best_path)
    monkeypatch.setattr(driver.app.worker, "start", None)
    while not game.match.state.solved:
        driver.press("P")
    assert game.match.state.moves == game.match.built_in.best


def test_solve_plays_out_but_earns_no_record(driver):
    game = open_level(driver, 4)
    driver.press("Right", "Enter", "A")
    driver.until(lambda: game.match.state.solved)
    assert game.progress.best(progress_key(game.level)) is None


def test_the_search_is_watched_beside_dijkstras_count(driver):
    game = open_level(driver, 12)
    driver.press("W")
    driver.until(lambda: game.jobs.search.done and game.jobs.dijkstra.done, step=0)
    search = game.jobs.watched
    assert len(search) - 1 == search.solution.expanded < game.jobs.dijkstra.answer.expanded
    assert (sorted(search.trace.g + search.trace.h[: len(search)]), search.trace.g[-1]) == (
        list(search.trace.g + search.trace.h[: len(search)]),
        game.jobs.par,
    )
    driver.press(".", ".", "End", "Esc")
    assert (driver.scene.controller, game.jobs.watched) == (game, None)


def test_the_editor_checks_par_in_the_background_and_its_level_is_saved(driver):
    driver.click("New game: Plank Swamp")
    driver.click("Make your own")
    game = driver.scene.controller
    driver.until(lambda: game.jobs.why_no_par)
    click(driver, (4, 4), (4, 1), (4, 2.5), (1, 4))
    assert len(game.match.state.level.planks) == 1
    driver.press("Ctrl+Z")
    driver.until(lambda: game.jobs.par)
    assert game.jobs.par == solve(game.match.state.level).moves == 2
    driver.click("Width -1")
    assert "off that edge" in driver.app.notice
    for name in ("mine.json", "mine.frontier"):
        driver.press("Ctrl+S")
        driver.type(name)
        driver.press("Enter")
        opened = open_match(driver.app.disk.saves_folder / name, GAMES)
        assert opened.match.state.level == game.match.state.level
    assert read_level(json.loads((driver.app.disk.saves_folder / "mine.json").read_text()))


def test_the_generator_can_be_cancelled_and_run(driver):
    driver.click("New game: Plank Swamp")
    driver.press("Ctrl+N", "Enter")
    driver.click("Cancel")
    assert (driver.app.dialogs, driver.app.worker.busy) == ([], False)
    driver.press("Ctrl+N")
    driver.click("Difficulty: Easy")
    driver.press("Enter")
    driver.until(lambda: not driver.app.dialogs and driver.scene.controller.jobs.par)
    assert driver.scene.controller.jobs.par >= 7


@pytest.mark.parametrize("text", ["{", '{"version": 3, "best": {}}', '{"version": 1, "best": 3}'])
def test_a_damaged_or_newer_record_of_progress_is_reported_and_kept(driver, data_folder, text):
    data_folder.mkdir(exist_ok=True)
    (data_folder / "planks-progress.json").write_text(text)
    open_level(driver, 1)
    click(driver, built_in_puzzles()[0].level.goal)
    assert "planks-progress.json" in driver.app.notice
    assert (data_folder / "planks-progress.json").read_text() == text


def test_an_edited_level_is_listed_once_and_untouched_ones_displace_no_autosave(driver):
    game = open_level(driver, 2)
    for spot in ((0, 0), (1, 0)):
        driver.press("E")
        click(driver, spot)
        driver.press("E")
    driver.press("L")
    assert [name for name in driver.names() if name in ("Level 51", "Level 52")] == ["Level 51"]
    driver.click("Level 1")
    driver.press("Esc")
    driver.click("Continue: Plank Swamp")
    assert driver.scene.match.state.level == game.match.state.level


def test_a_level_is_listed_on_every_way_out_and_removed_only_on_request(driver, tmp_path):
    (tmp_path / "line.txt").write_text("A:B")
    ways_out = [
        lambda: driver.press("L"),
        lambda: driver.press("Ctrl+N"),
        lambda: driver.click("Menu"),
        lambda: driver.drop(tmp_path / "line.txt"),
        lambda: driver.app._recover(ValueError()),
        lambda: driver.post(pygame.QUIT),
    ]
    made = [built_in_puzzles()[-1].level]
    for x, leave in enumerate(ways_out):  # each is built on the last, which must stay
        driver.app.play(PLANK_SWAMP, PlanksMatch(made[-1], editing=True))
        driver.scene.controller.resize(20 + x, 20)
        made.append(driver.scene.controller.level)
        driver.wait(0)
        leave()
        assert own_levels(print) == made[1:]
    driver.app.start(PLANK_SWAMP)
    driver.wait(0)
    driver.wheel("Level 1", -200)
    driver.click("Remove your level 1")
    assert own_levels(print) == made[1:]
    driver.click("Remove")
    assert own_levels(print) == made[2:]


def test_the_walker_is_shown_where_a_click_will_leave_him(driver, monkeypatch):
    game, ghosts = open_level(driver, 2), []
    monkeypatch.setattr(driver.scene.swamp, "draw_ghost", lambda _, spot: ghosts.append(spot))
    driver.hover(driver.scene.swamp.point((1.4, 1)))
    shown = ghosts[-1]
    click(driver, (1.4, 1))
    assert shown == game.state.at != game.level.start


def test_a_click_at_the_edge_of_a_plank_in_the_editor_takes_the_plank():
    level = built_in_puzzles()[1].level
    assert (1, 1) not in level.stumps
    assert (
        len(level_after_click(level, EditorTool.BUILD, (1, 1.25)).planks) == len(level.planks) - 1
    )


def test_the_editor_works_by_keyboard_alone(driver):
    game = open_level(driver, 2)
    driver.press("E", "Up", "Up", "Enter", "Down", "Enter", "Esc")
    level = game.match.state.level
    assert (0, 0) in level.stumps
    assert ((0, 0), (0, 1)) in level.initial.planks
    assert (driver.scene.controller, game.editing) == (game, False)
