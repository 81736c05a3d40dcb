import pytest

from game.hex import records
from game.hex.controller import HexController
from game.hex.definition import GAME as HEX
from game.hex.match import HexMatch, Player, Setup
from game.shell.storage import saves
from solvers.hex import Ending, Level, Stone, parse_game
from tests.game.hex.test_controller import play, start
from tests.game.hex.test_scene import play as click_cells


def test_in_a_study_nobody_replies_and_results_stay_on_their_nodes(host):
    game = start(host, Level.BEGINNER, size=9)
    game.toggle_studying()
    play(game, "a1")
    jobs = game.jobs
    host.until(lambda: game.match.node.analysis.value and jobs.reason(jobs.analysis).words)
    assert (game.match.cursor, bool(jobs.ponder.work)) == (1, True)
    jobs.set_pondering(False)
    found = jobs.analysis
    assert [move.line[0] for move in found.moves[:4]] == [move.cell for move in found.moves[:4]]
    game.undo()
    game.redo()
    assert jobs.analysis is found
    assert not jobs.ponder.work


def test_a_tried_move_is_a_variation_until_it_is_promoted(host):
    game = start(host)
    play(game, "a1", "b1")
    game.toggle_studying()
    game.jobs.set_pondering(False)
    game.undo()
    play(game, "c1")
    assert game.variations.rows[game.match.node] == 1
    assert "(;W[b1])\n(;W[c1])" in records.write_record(game.match)
    game.promote()
    assert "(;W[c1])\n(;W[b1])" in records.write_record(game.match)


def test_clocks_add_their_increment_survive_a_save_and_end_the_game(host):
    setup = Setup(Player("A"), Player("B"), 5, clock=(60, 2))
    game = host.control(HexController, HexMatch(setup))
    game.update(100)
    play(game, "a1")
    game.update(10)
    play(game, "b1")
    game.update(30)
    game.leave()
    match = HexMatch.from_setup(host.saved.setup)
    saves.replay(match, host.saved)
    assert [match.time_left(colour) for colour in (Stone.BLACK, Stone.WHITE)] == [32, 52]
    game = host.control(HexController, match)
    game.update(33)
    assert game.status().words == "B wins on time"
    text = records.write_record(match)
    assert (parse_game(text).result, "WL[52]" in text) == ((Stone.WHITE, Ending.TIME), True)
    game.undo()
    assert match.time_left(Stone.BLACK) == 62


def test_a_comment_is_edited_and_saved_with_its_record(driver, tmp_path):
    (tmp_path / "a.sgf").write_text("(;GM[11]SZ[5];B[a1](;W[b1]TR[a1])(;W[c1]C[Old]))")
    driver.drop(tmp_path / "a.sgf")
    driver.click("Node 2.1")
    driver.press("C", "Enter", "E")
    driver.type("new]x")
    driver.press("Backspace", "Up", "Home")
    driver.type("An ")
    driver.press("Esc", "Ctrl+Up", "Ctrl+S")
    driver.type("b.sgf")
    driver.press("Enter")
    driver.until((path := driver.app.disk.saves_folder / "b.sgf").exists)
    assert "(;W[b1]TR[a1])\n(;W[c1]C[An Old\nnew\\]])" in path.read_bytes().decode()
    assert driver.scene.controller.marks == [("TR", (0, 0), "")]


def test_a_problem_opens_as_a_study_with_its_threat_and_its_answer(driver, tmp_path):
    (tmp_path / "a.sgf").write_text("(;GM[11]SZ[5]C[Defend]AB[c2]PL[W])")
    driver.drop(tmp_path / "a.sgf")
    game = driver.scene.controller
    driver.press("L", "H")
    driver.until(lambda: game.jobs.links and game.jobs.analysis)
    assert game.jobs.links.must_play or game.jobs.links.linked
    driver.hover("Hint 1")
    driver.press("F", "T", "D", "E", "Esc", "P", "A")
    assert (game.match.state.turns, game.studying) == (1, False)


@pytest.mark.parametrize(("opening", "wins"), [("a1", True), ("c3", False)])
def test_solve_settles_the_advice_and_the_graph(driver, opening, wins):
    driver.app.play(HEX, HexMatch(Setup(Player("A"), Player("B"), 5)))
    driver.wait(0)
    game = driver.scene.controller
    play(game, opening)
    driver.press("A", "H", "O")
    driver.until(lambda: game.jobs.solution)
    assert (bool(game.jobs.solution.move), game.match.node.analysis.value.black_rate) == (
        wins,
        not wins,
    )
    driver.press("H")
    driver.until(lambda: game.jobs.analysis and not game.jobs.ponder.work)
    assert game.jobs.analysis.win_rate == wins
    assert not wins or game.jobs.analysis.moves[0].cell == game.jobs.solution.move


def test_solving_shows_progress_and_stops_when_asked(driver):
    driver.app.play(HEX, HexMatch(Setup(Player("A"), Player("B"), 11)))
    driver.wait(0)
    jobs = driver.scene.controller.jobs
    driver.press("A", "O")
    driver.until(lambda: jobs.solver.answer)
    assert jobs.solver.answer.nodes and not jobs.ponder.work
    driver.click("Stop")
    assert jobs.ponder.work and not (jobs.solver.work or jobs.solution)


FORKED = "(;GM[11]SZ[7]PB[Ann]EV[Cup];B[a1]CR[a1:b1](;W[b1];B[c1])(;W[c2]C[x];B[d2];W[e2]))"


def open_record(driver, tmp_path, text=FORKED):
    (tmp_path / "a.sgf").write_text(text)
    driver.drop(tmp_path / "a.sgf")
    return driver.scene.controller


def reopened(match):
    """The match's record, after a save has been written and read."""
    saved = saves.parse_save(saves.write_save(saves.snapshot(match)))
    return records.write_record(saves.replayed(saved, HexMatch.from_setup)).replace("\n", "")


def test_a_variation_is_deleted_whole_but_only_after_a_question(driver, tmp_path):
    game = open_record(driver, tmp_path)
    driver.click("Node 3.1")
    driver.press("Delete")
    assert "c2 and the 2 moves after it" in driver.app.dialogs[-1].words
    driver.press("Esc")
    assert game.match.size == 6
    driver.press("Delete", "Enter")
    assert (game.match.size, game.match.cursor) == (3, 1)
    assert reopened(game.match).endswith(";W[b1];B[c1])")
    driver.press("PageDown", "PageDown", "Delete", "Enter")
    assert reopened(game.match).endswith(";W[b1])")


def test_marks_are_added_replaced_and_removed_without_making_a_move(driver, tmp_path):
    game = open_record(driver, tmp_path)
    driver.click("Node 1.0")
    driver.press("3")
    click_cells(driver, "a1", "c3", "d4", "d4")
    driver.press("5")
    click_cells(driver, "e5", "f6")
    assert ";B[a1]CR[b1]TR[a1][c3]LB[e5:A][f6:B](" in reopened(game.match)
    driver.click("Node 0.0")
    click_cells(driver, "g7")
    assert "LB[g7:A];B[a1]" in reopened(game.match) and game.match.size == 6
    driver.press("Esc")
    click_cells(driver, "g7")
    assert game.match.size == 7


@pytest.mark.parametrize("from_record", [True, False])
def test_details_are_edited_and_a_result_must_be_one(driver, tmp_path, from_record):
    if from_record:
        open_record(driver, tmp_path)
    else:
        driver.app.play(HEX, HexMatch(Setup(Player("A"), Player("B"), 5, studying=True)))
        driver.wait(0)
    match = driver.scene.match
    driver.press("J")
    driver.type("Zoë [1]")
    driver.press("Tab", "Tab", "Tab", "Backspace", "Tab", "Tab", "Tab", "Tab")
    driver.type("won")
    driver.press("Enter")
    assert "B+ or W+" in driver.control("OK").tip
    driver.press("Ctrl+A")
    driver.type("W+Resign")
    driver.press("Enter")
    record = parse_game(text := reopened(match))
    assert (record.black, record.result) == ("Zoë [1]", (Stone.WHITE, Ending.RESIGN))
    assert match.setup.black.name == "Zoë [1]" and "EV[" not in text


def test_the_wheel_steps_through_a_study(driver, tmp_path):
    match = open_record(driver, tmp_path).match
    for target, notches, cursor in (("Board", 2, 1), ("Variations", -0.5, 1), ("Board", -0.5, 2)):
        driver.wheel(target, notches)
        assert match.cursor == cursor
    driver.wheel("Graph", -9)
    assert (match.cursor, driver.scene.controller.camera.zoom) == (3, 1)


def test_the_main_line_stays_in_sight_beside_any_variation(open_app, tmp_path):
    driver = open_app(size=(1366, 768))
    variations = "".join(f"(;W[{column}2])" for column in "abcdefg")
    game = open_record(driver, tmp_path, f"(;GM[11]SZ[7];B[a1]{variations})")
    driver.press("Ctrl+Up")
    assert game.variations.rows[game.match.node] == 6
    assert all(driver.control(name).box.h == 34 for name in ("Node 2.0", "Node 2.6"))


def test_a_typed_result_gives_way_when_the_game_is_played_to_another(host):
    game = start(host, size=3)
    game.match.edit(game.match.line[0], {"RE": ["W+"]})
    assert "RE[W+]" in records.write_record(game.match)
    play(game, "b1", "a1", "b2", "a2", "b3")
    assert "RE[B+" in records.write_record(game.match)


def test_unnamed_players_who_swap_sides_are_not_called_by_a_colour(driver, tmp_path):
    open_record(driver, tmp_path, "(;GM[11]SZ[3];B[a1];W[swap-sides];W[b2])")
    match = driver.scene.match
    assert [match.player(colour).name for colour in (Stone.BLACK, Stone.WHITE)] == [
        "Second player",
        "First player",
    ]
