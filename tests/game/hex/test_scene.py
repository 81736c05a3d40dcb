import pygame

from game.launch import GAMES
from game.shell.opening import open_match
from solvers.hex import Stone, cell_named, name_of, solve
from tests.game.players.setting_up import seat_players


def start(driver, white="Person", smaller=6, swap=False):
    driver.click("New game: Hex")
    driver.click("Board: More…")
    driver.ui.focus_on("Size")
    driver.press(*["Left"] * smaller, "Enter", "O")
    seat_players(driver, ("Person", white))
    if swap:
        driver.click(next(name for name in driver.names() if name.startswith("Swap rule")))
    driver.click("Done")
    driver.click("Start")
    return driver.scene.controller


def play(driver, *names):
    for name in names:
        driver.click(driver.scene.view.point(cell_named(name)))


def test_two_people_play_to_a_win_on_either_board_and_review_it(driver):
    game = start(driver)
    play(driver, "a1", "e5", "a2", "a1")
    assert "already taken" in driver.app.notice
    driver.press("D", "N", "T")
    play(driver, "e4", "a3", "e3", "a4", "e1", "a5")
    assert (game.status().words, list(map(name_of, game.chain))) == (
        "Player 1 wins",
        [f"a{n}" for n in "12345"],
    )
    driver.press("V")
    driver.until(lambda: driver.scene.review.job.done)
    driver.press("Esc")
    game = driver.scene.controller
    driver.click("Move 1")
    assert "blunder" in game.status().words


def test_hints_beat_the_computer_from_a_won_start(driver):
    game = start(driver, "Hard")
    driver.press("H")
    while not game.match.over:
        driver.until(lambda: game.match.over or (game.jobs.analysis and game.jobs.analysis.proven))
        driver.press("P")
    assert game.status().words == "You win"
    driver.press("Ctrl+Z")
    assert game.acting


def test_the_computer_swaps_the_middle(driver):
    game = start(driver, "Beginner", swap=True)
    driver.press("Up", "Down", "Enter")
    driver.until(lambda: game.match.cursor == 2)
    assert (game.match.state.cells(Stone.WHITE), game.acting) == ([(2, 2)], True)


def test_a_branch_keeps_the_old_line_through_a_save(driver):
    game = start(driver)
    play(driver, "a1", "b2", "c3")
    driver.click("Move 1")
    play(driver, "d4")
    driver.press("Ctrl+S")
    driver.type("lines")
    driver.press("Enter")
    driver.drop(driver.app.disk.saves_folder / "lines.frontier")
    assert driver.scene.controller is not game
    driver.press("PageUp")
    driver.click("Other line: b2 (1)")
    assert [name_of(move.cell) for move in driver.scene.match.record().moves] == ["a1", "b2", "c3"]


def test_a_set_up_position_and_a_resignation_are_saved_as_sgf(driver):
    game = start(driver)
    driver.press("E")
    play(driver, "a1", "b1")
    driver.click("To move: White")
    driver.press("E")
    driver.click("Resign")
    driver.press("Enter", "Ctrl+S")
    driver.type("game.sgf")
    driver.press("Enter")
    assert game.match.state.victor is Stone.BLACK
    assert (
        open_match(driver.app.disk.saves_folder / "game.sgf", GAMES).match.state == game.match.state
    )


def test_a_copied_link_can_be_pasted(driver, monkeypatch):
    clipboard = []
    monkeypatch.setattr(pygame.scrap, "put_text", clipboard.append)
    monkeypatch.setattr(pygame.scrap, "get_text", clipboard.pop)
    game = start(driver)
    play(driver, "a1", "b2")
    driver.press("Ctrl+C")
    assert clipboard == ["https://hexworld.org/board/#5c1,a1b2"]
    driver.press("Ctrl+V")
    assert (driver.scene.controller is game, driver.scene.match.state) == (False, game.match.state)


def test_the_flat_engine_is_shown_fill_by_fill(driver):
    game = start(driver, smaller=8)
    driver.press("W")
    driver.until(lambda: game.jobs.flat.answer, step=0)
    driver.press(*"." * 7, "End")
    rates = {move.cell: move.win_rate for move in game.jobs.flat.answer.after(900).moves}
    assert rates[1, 1] > max(0.5, rates[0, 0])


def test_a_side_of_an_opened_record_can_be_handed_to_the_computer(driver, tmp_path):
    (tmp_path / "a.sgf").write_text("(;GM[11]SZ[5];B[b1];W[swap-pieces])")
    driver.drop(tmp_path / "a.sgf")
    driver.click("Player: black")
    driver.click("Choose The Scout")
    driver.until(lambda: driver.scene.match.cursor == 3)
    assert driver.scene.match.setup.swap


def test_space_is_for_the_search_even_when_the_board_has_the_focus(driver):
    game = start(driver)
    driver.hover(driver.scene.view.point((0, 0)))
    driver.press("Right", "Space")
    assert not game.match.length
    driver.press("Enter")
    assert game.match.state.cells(Stone.BLACK) == [(3, 2)]


def test_each_of_two_other_lines_that_read_alike_can_be_clicked(driver):
    game = start(driver)
    for name in ("a1", "b1"):
        driver.press("E")
        play(driver, name)
        driver.press("E", "Ctrl+Z")
    play(driver, "c1")
    driver.press("Ctrl+Z")
    driver.click([c for c in driver.ui.controls if c.name.startswith("Other line:")][1].box.centre)
    assert game.match.state.cells(Stone.BLACK) == [cell_named("a1")]


def test_a_clock_chosen_for_a_new_game_runs_and_gains_its_increment(driver):
    driver.click("New game: Hex")
    for name in (
        "Play a person",
        "Choose A guest",
        "Options",
        "Clocks: 3 min + 2 s",
        "Done",
        "Start",
    ):
        driver.click(name)
    play(driver, "a1")
    driver.wait(10)
    play(driver, "b1")
    driver.wait(5)
    assert [driver.scene.match.time_left(Stone(colour)) for colour in (1, 2)] == [177, 172]


def test_a_bot_that_is_proved_lost_offers_once_to_resign(driver):
    game = start(driver, "Medium", smaller=6)
    play(driver, "c3")
    driver.until(lambda: game.acting)
    while not game.resigning:  # the centre of 5x5 wins, and the hints keep it so
        play(driver, name_of(solve(game.match.state).move))
        driver.until(lambda: game.acting)
    assert game.status().words == "The Mason offers to resign"
    driver.press("Y")
    assert game.status().words == "You win by resignation"
    driver.press("Ctrl+Z")
    driver.click("Play on")
    while not game.match.over:
        assert "Accept" not in driver.names()
        play(driver, name_of(solve(game.match.state).move))
        driver.until(lambda: game.acting or game.match.over)
    assert game.status().words == "You win"
