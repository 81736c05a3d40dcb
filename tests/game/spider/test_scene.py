from math import dist

import pytest

from game.launch import GAMES
from game.shell.opening import open_match
from solvers.spider import built_in_mazes, new_maze, write_mazes


@pytest.fixture
def game(driver):
    driver.click("New game: Itsy-Bitsy Spider")
    driver.click("Sandbox")
    driver.until(lambda: driver.scene.controller.jobs.distances.done)
    return driver.scene.controller


def test_keys_and_clicks_move_and_climb_but_not_through_walls(driver, game):
    def place():
        return game.match.maze.place(game.match.state.cell)

    driver.press("Up", "Left")
    assert place() == (0, 3, 2)
    driver.press("R")
    driver.click(driver.scene.board.point((0, 3, 2)))
    assert (place(), game.level, game.match.state.moves) == ((1, 3, 2), 1, 2)
    driver.click(driver.scene.board.point(place()))
    assert place() == (0, 3, 2)
    driver.click(driver.scene.board.point((0, 0, 0)))
    assert "cannot get there" in driver.app.notice
    driver.click("Level 3")
    assert (game.level, place()) == (3, (0, 3, 2))


def test_hints_lead_to_the_spout_and_the_climb_is_saved(driver, game):
    driver.press("Shift+H", *"P" * 32, "Ctrl+S")
    assert game.status().words == "At the spout in 32 moves"
    driver.type("climb")
    driver.press("Enter")
    assert (
        open_match(driver.app.disk.saves_folder / "climb.frontier", GAMES).match.state.moves == 32
    )


@pytest.mark.parametrize("key", "123")
def test_a_search_floods_and_then_the_spider_walks(driver, game, key):
    driver.press(key)
    driver.until(lambda: game.jobs.watched, step=0)
    driver.press("Home", *"." * 9)
    driver.wait(0)
    chambers = game.exploded.chambers.values()
    assert sum(c.distance is not None for c in chambers) == 9
    assert sum(c.frontier for c in chambers) == game.jobs.watched.frontier_sizes[8]
    driver.press("Space")
    driver.until(lambda: game.playback.finished and not game.animation, step=1)
    assert (game.animation.pose.spot, game.match.state.moves) == (game.match.maze.goal, 0)


def test_a_file_of_several_mazes_opens_a_chooser_and_a_large_one_shows_a_part(driver, tmp_path):
    (tmp_path / "in.txt").write_bytes(
        write_mazes([*built_in_mazes().values(), new_maze(30, 30, 30)])
    )
    driver.drop(tmp_path / "in.txt")
    driver.click("in.txt, maze 3")
    game = driver.scene.controller
    driver.press("Shift+H")
    driver.until(lambda: game.hinted_directions)
    for _ in range(60):
        driver.press("P")
        assert game.exploded.region.contains(game.match.maze.place(game.match.state.cell))
    assert len(game.exploded.chambers) == 600


def test_a_new_maze_of_any_size(driver, game):
    driver.press("Ctrl+N")
    driver.click("Rows")
    driver.type("1")
    driver.press("Enter")
    driver.until(lambda: driver.scene.controller is not game)
    driver.settle()
    assert driver.scene.match.maze.size == (5, 1, 4)


def test_the_view_from_above_zooms_and_pans_and_clicks_still_land(driver, tmp_path):
    (tmp_path / "in.txt").write_bytes(write_mazes([new_maze(2, 40, 50, seed=1)]))
    driver.drop(tmp_path / "in.txt")
    game, board = driver.scene.controller, driver.scene.board
    usual = game.top_down.region
    driver.press(*"-" * 5)
    assert (len(game.top_down.chambers), len(game.exploded.chambers)) == (32 * 32, 200)
    assert driver.control("Zoom out").click is None
    spot = game.level, game.top_down.region.rows[20], game.top_down.region.columns[9]
    pointer = board.point(spot)
    driver.wheel(pointer, 4)
    assert len(game.top_down.region.rows) == 7
    assert driver.control("Board").box.w / 7 > dist(board.point(spot), pointer)
    _, rows, columns = game.top_down.region
    driver.drag(board.point(spot), board.point((spot[0], spot[1] + 2, spot[2])))
    driver.press("Shift+Right")
    assert game.top_down.region.rows[0] == rows[0] - 2
    assert game.top_down.region.columns[0] in (columns[0] + 1, columns[0] + 2)
    assert game.match.state.moves == 0
    driver.press("0")
    assert game.top_down.region == usual
    driver.press("+", "+", "U")
    around = map(game.maze.place, dict(game.maze.neighbours(game.match.state.cell)).values())
    beside = next(place for place in around if place[0] == game.level)
    driver.click(board.point(beside))
    assert game.maze.place(game.match.state.cell) == beside
    driver.wheel("Level 0", -1)
    assert (beside[0], game.level) == (1, 0)
