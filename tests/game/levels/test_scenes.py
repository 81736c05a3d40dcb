import pytest

from game.launch import GAMES
from game.levels.level_list import LevelList
from game.levels.progress_store import Aid
from game.maze.layout import cell_point
from game.maze.match import Arm, Darken, MazeMatch, Restart
from game.maze.views.comparison import explorations
from game.shell.opening import open_match
from game.shell.storage import saves
from game.spider.contents import Weather
from solvers.errors import BadInput, IllegalMove
from solvers.maze import new_maze, write_maze
from tests.game.coach.games import store


def begin(driver, title, level):
    driver.click(f"New game: {title}")
    driver.click(level)
    return driver.scene.controller


def reopened(match, folder):
    again = open_match(store(match, folder / "a.frontier"), GAMES).match
    assert saves.snapshot(again) == saves.snapshot(match)
    return again


def test_a_hint_offers_no_whole_way_once_the_only_shot_is_wasted(driver):
    game = begin(driver, "Heap Maze", "Level 2")
    driver.press("H")
    assert "Show the whole way" in driver.names()
    driver.press("Right", "Up", "S", "H")
    driver.until(lambda: game.advice and game.advice.title == "No way from here")
    assert "Show the whole way" not in driver.names()


def test_a_level_is_shot_through_by_keys_and_the_next_by_mouse(driver, tmp_path):
    game = begin(driver, "Heap Maze", "Level 2")
    driver.press("Left", "S")
    assert "No shot clears stone" in driver.app.notice
    driver.press(*["Right"] * 4, "S", "S")
    assert (game.match.state.cleared, "no shots left" in driver.app.notice) == (((5, 3),), True)
    driver.press(*["Right"] * 5)
    assert (game.record, game.match.summary()) == ((8, Aid.UNAIDED), "Level 2 · solved")
    assert reopened(game.match, tmp_path).built_in.number == 2
    driver.press("Enter")
    game = driver.scene.controller
    for cell in (1, 1), (4, 1), (5, 1):
        driver.click(cell_point(game.camera, cell))
    assert (game.match.built_in.number, game.match.state.cleared) == (3, ((5, 1),))
    driver.press("R")
    assert (game.maze, game.match.state.shots_left) == (game.match.start.maze, 1)
    driver.press("L")
    assert driver.scene._unsolved[1].number == 3
    driver.press("X")
    assert (driver.scene.match.in_sandbox, driver.scene.match.progress_key) == (True, None)


def test_a_hint_gives_away_one_step_at_a_time_and_marks_the_result(driver):
    game = begin(driver, "Itsy-Bitsy Spider", "Box 1")
    driver.press("H", "P")
    driver.until(lambda: game.advice, step=0)
    assert (game.match.hinted, game.hinted_spot, game.match.length) == (True, None, 0)
    driver.press("H")
    assert (game.hinted_spot[0], "Play hint" in driver.names()) == ((0, 1, 2), False)
    driver.press("H", "P")
    assert (game.match.node.move, game.hint, game.showing_way) == ("EE", None, False)
    driver.press("Up", "U", "Left", "Up", "Right")
    assert (game.record, game.weather) == ((7, Aid.HINTED), Weather.CLOUDY)
    driver.wait(9)
    assert game.weather is Weather.SUN
    driver.press("W")
    driver.until(lambda: game.jobs.watched, step=0)
    assert game.weather is Weather.RAIN


def test_the_dark_hides_the_maze_and_ends_beside_the_three_searchers(driver):
    game = begin(driver, "Heap Maze", "Level 1")
    driver.press("K", "Up", "Up")
    driver.settle()

    def is_lit(cell):
        return sum(driver.screen().get_at(cell_point(game.camera, cell))[:3]) > 100

    assert list(map(is_lit, [(2, 1), (2, 3), (3, 1), (5, 3)])) == [True, True, False, False]
    driver.click(cell_point(game.camera, (9, 1)))
    assert game.explorer == (2, 1)  # A click walks no further than can be seen.
    driver.press(*["Right"] * 7, "Down", "Down")
    driver.settle()
    you, *racers = explorations(game)
    assert (len(you.visited), you.share) == (13, 13 / game.maze.open_cells)
    assert [each.name for each in racers] == ["Stack", "Queue", "Heap"]
    assert (racers[2].cost, "Board" in driver.names()) == (12, False)


def test_the_editor_makes_a_level_with_stone_and_shots(driver, tmp_path):
    game = begin(driver, "Heap Maze", "Level 2")
    driver.press("E")
    driver.click("Brush: Stone")
    driver.click(cell_point(game.camera, (5, 3)))
    driver.click("One shot fewer")
    driver.until(lambda: game.unsolvable, step=0)
    assert game.status().words == "No solution: the goal is walled off"
    driver.click("One shot more")
    driver.press("Esc")
    driver.until(lambda: game.best, step=0)
    assert (game.best, game.match.built_in) == (10, None)
    maze, shots = reopened(game.match, tmp_path).state.puzzle
    assert (write_maze(maze).split()[3], shots) == ("XS...X...GX", 1)


def test_stone_opens_as_a_maze_but_other_text_that_begins_with_x_does_not(tmp_path):
    (file := tmp_path / "a.txt").write_bytes(b"XXXX\r\nXSGX\r\nXXXX")
    assert open_match(file, GAMES).match.state.maze.is_stone((0, 0))
    file.write_text("X\nX:Sea\n")
    with pytest.raises(BadInput, match="not a kind of file"):
        open_match(file, GAMES)


def test_shots_go_with_neither_diagonals_nor_a_large_maze():
    large, small = (MazeMatch(new_maze(side, side), 0, "") for side in (53, 51))
    small.play(Arm(9))
    for match, move in (large, Arm(1)), (large, Darken(True)), (small, Restart(True)):
        with pytest.raises(IllegalMove, match="aimed shots"):
            match.play(move)


def test_the_days_puzzle_opens_from_the_menu_and_keeps_its_day(driver, tmp_path):
    driver.click("Today’s puzzle: Itsy-Bitsy Spider")
    driver.until(lambda: not driver.app.dialogs, step=0)
    match = driver.scene.match
    assert reopened(match, tmp_path).progress_key == f"day-{match.day}"
    driver.press("Ctrl+N")
    assert isinstance(driver.scene, LevelList)


@pytest.mark.parametrize(("number", "steps"), [(1, 1), (11, 8)])
def test_watch_shows_every_move_of_a_plank_level(driver, number, steps):
    game = begin(driver, "Plank Swamp", f"Level {number}")
    driver.press("W")
    driver.until(lambda: game.jobs.search.done, step=0)
    search = game.jobs.watched
    assert len(search) >= steps and sorted(set(search.trace.g)) == list(range(steps))
    driver.press("End")


@pytest.mark.parametrize("game", ["maze", "spider"])
def test_a_seed_opens_the_sandbox(frontier, monkeypatch, game):
    opened = []
    monkeypatch.setattr("game.launch.launch", lambda *_, **options: opened.append(options))
    frontier(game), frontier(game, "--seed", 3), frontier("--seed", 3, game)
    assert opened == [{}, {"sandbox": True}, {"sandbox": True}]
