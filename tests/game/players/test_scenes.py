import shutil
from pathlib import Path

import pytest

from game.catalogue import all_games
from game.coach.library import index
from game.coach.library.scene import MY_GAMES
from game.folders import FIRST_PLAYER
from game.hex.records import read_record, write_record
from game.levels.progress_store import Aid, ProgressStore
from game.players.results import load_results
from game.shell.storage import saves
from game.ttr.match import PlayerColour, Seat, Setup, TtrMatch
from solvers import ttr
from solvers.hex import Place, Stone, cell_named
from solvers.ttr.formats.positions import write_board
from tests.game.players.setting_up import choose_options

HEX, TTR = all_games()["hex"], all_games()["ttr"]
SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def driver(open_app):
    driver = open_app(size=(1100, 700))
    driver.app.change_settings(sound=False)
    return driver


def start_hex(driver, *options):
    driver.app.start(HEX)
    driver.wait(0)
    driver.click("Board: 9 × 9")
    if options:
        choose_options(driver, *options)
    driver.press("Enter")
    return driver.scene.controller


def play_rows(game, rows, column="e"):
    """Play Black down a column, and for the computer as many stones that do nothing."""
    for row in rows:
        game.play(Place(Stone.BLACK, cell_named(f"{column}{row}")))
        if not game.match.over:
            game.play(Place(Stone.WHITE, cell_named(f"a{row}")))


def stored(game="hex"):
    return load_results(FIRST_PLAYER, game, pytest.fail)


def reopened(match):
    return index.read_match(saves.write_save(saves.snapshot(match)), all_games())


def test_a_fair_win_is_rated_once_and_leads_to_the_next_opponent(driver):
    game = start_hex(driver)
    play_rows(game, range(1, 10))
    report = game.rating_report
    assert report.lines[0].figure > HEX.opponents()[0].rating < report.suggestion.rating
    driver.press("Ctrl+Z", "Ctrl+Y", "Ctrl+Z", "H")
    game.play(Place(Stone.BLACK, cell_named("d9")))
    assert "only the first ending" in game.rating_report.why_not
    game.go_to(game.match.ending)
    driver.app.play(HEX, reopened(game.match))
    driver.wait(0)
    assert (driver.scene.controller.rating_report, game.match.assists) == (report, ())
    driver.click("Next opponent")
    assert driver.scene.lineup.bots == [report.suggestion]
    assert "games in 10" in driver.scene.outlook()
    driver.click(HEX.opponents()[0].name)
    driver.click("Options")
    driver.click("Seed")
    driver.type("1")
    driver.press("Enter")
    assert "this seed before" in driver.scene.outlook()
    driver.press("Enter")
    play_rows(driver.scene.controller, range(1, 10), "f")
    assert (len(stored()), driver.scene.controller.rating_report.lines) == (1, ())


@pytest.mark.parametrize(
    ("keys", "assist"),
    [("H H", "hints"), ("Ctrl+Z Ctrl+Y", "undo"), ("T", "analysis"), ("Ctrl+R Esc", "analysis")],
)
def test_help_marks_a_game_for_good(driver, keys, assist):
    play_rows(start_hex(driver), [1])
    driver.wait(0)
    driver.press(*keys.split())
    driver.app.play(HEX, reopened(driver.scene.match))
    play_rows(game := driver.scene.controller, range(2, 10))
    assert game.rating_report.why_not == f"Not rated: it was played with {assist}."
    assert [(result.fair, result.rated) for result in stored()] == [(False, False)]
    assert index.game_info(game.match, all_games()).assists == (assist,)


def test_a_fair_game_of_hex_refuses_all_help_until_it_is_over(driver):
    game = start_hex(driver, "Allow hints and the tutor", "Allow undo")
    play_rows(game, [1])
    driver.wait(0)
    driver.press(*"HWAELTV", "Ctrl+R", "Ctrl+Z", "PageUp", "R")
    driver.click("Player: white")
    assert (driver.scene.controller, driver.app.dialogs) == (game, [])
    assert (game.match.cursor, game.match.assists, game.options.overlay) == (2, (), "Plain")
    assert not (game.jobs.hinting or game.jobs.watching or game.studying or game.editing)
    play_rows(game, range(2, 10))
    driver.wait(0)
    driver.press("Ctrl+Z", "A")
    assert (game.studying, game.match.assists, stored()[0].rated) == (True, (), True)


def test_a_handicap_gives_extra_first_stones_and_survives_a_save_and_sgf(driver):
    game = start_hex(driver, "Handicap: 2")
    for name in ("e1", "e2", "e3"):
        assert game.acting
        game.choose(cell_named(name))
    for match in (game.match, reopened(game.match), read_record(sgf := write_record(game.match))):
        assert (len(match.state.cells(Stone.BLACK)), match.state.to_move) == (3, Stone.WHITE)
    play_rows(game, range(4, 10))
    assert ("HA[2]" in sgf, "handicap" in game.rating_report.why_not) == (True, True)
    assert (stored()[0].fair, stored()[0].rated) == (True, False)


def test_each_opponent_at_a_table_counts_as_one_game_and_the_bots_can_be_hurried(driver):
    bots = None, "tourist", "baron"
    isle = ttr.parse_map("A:B:1\nB:C:2\nC:D:3\nA:D:1", "A:B\nA:C\nB:C\nB:D\nC:D\nA:D")
    seats = tuple(map(Seat, "ABC", PlayerColour, bots))
    match = TtrMatch(Setup(seats, 3, write_board(isle), hints=False))
    match.persons = (FIRST_PLAYER,)
    match.play(match.state.view().legal_moves()[0])
    driver.app.play(TTR, match)
    driver.wait(0)
    driver.press("Space")
    game = driver.scene.controller
    driver.until(lambda: game.animation, step=0)
    driver.wait(0.02)
    assert game.animation.share > 0.5  # unhurried, keeping tickets takes a third of a second
    driver.until(lambda: game.acting)
    driver.wait(0)
    assert not (game.hurrying or "Hurry" in driver.names())
    while not match.state.over:
        moves = match.state.view().legal_moves()
        claims = [move for move in moves if isinstance(move, ttr.Claim)]
        match.play((claims or moves)[0])
    driver.scene.controller.refresh()
    own, *others = (score.total for score in match.state.outcome().scores)
    expected = [(bot, float(own > total)) for bot, total in zip(bots[1:], others, strict=True)]
    assert [(each.opponent, each.score) for each in stored("ttr")[0].scores] == expected
    driver.wait(0)
    driver.click("Same deal")
    assert driver.scene.match.contest() == match.contest()


def test_each_person_has_their_own_files_and_the_first_keeps_the_old_ones(open_app, data_folder):
    (data_folder / "autosaves").mkdir(parents=True)
    shutil.copy(SAMPLES / "hex-1.frontier", data_folder / "autosaves")
    ProgressStore("hex", pytest.fail).note("old", Aid.UNAIDED)
    driver = open_app(size=(1100, 700))
    driver.press("Ctrl+U")
    driver.click("Add a person")
    driver.type("Bo")
    driver.press("Enter")
    assert "Continue: Hex" not in driver.names()
    assert not ProgressStore("hex", pytest.fail).best("old")
    driver.click("New game: Hex")
    driver.click("Got it")
    play_rows(game := start_hex(driver), range(1, 10))
    assert (game.result_words, stored()) == ("Bo wins", [])
    driver = open_app(size=(1100, 700))
    driver.press("Ctrl+U")
    driver.click("Rename 2")
    driver.type("Bob")
    driver.press("Enter", "Esc")
    driver.app.start(MY_GAMES)
    driver.until(lambda: not driver.scene.library.job.work)
    library = driver.scene.library
    assert (library.player, len(library.finished_games["hex"])) == ("Bob", 1)
    driver.press("Ctrl+U")
    driver.click("Person 1")
    driver.until(lambda: not driver.scene.library.job.work)  # it writes by way of a scratch file
    assert [Path(entry.file).name for entry in driver.scene.library.entries] == ["hex-1.frontier"]
    assert ProgressStore("hex", pytest.fail).best("old")
    files = set(data_folder.rglob("*"))
    driver.press("Ctrl+U")
    for name in ("Remove 2", "Remove", "Show the removed", "Bring back 2"):
        driver.click(name)
    assert (len(driver.app.people.present), files - set(data_folder.rglob("*"))) == (2, set())


@pytest.mark.parametrize("game", [HEX, TTR], ids=lambda game: game.key)
def test_every_opponent_is_listed_with_a_portrait_and_a_level_names_some(frontier, game):
    rows = frontier("opponents", game.key, "--json").json["opponents"]
    ratings = [row["rating"] for row in rows]
    assert (ratings, {row["id"] for row in rows}) == (sorted(ratings), set(game.screens.portraits))
    assert [row["level"] for row in rows if row["level"]] == list(game.levels)
