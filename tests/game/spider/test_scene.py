import pytest

from game.launch import GAMES
from game.shell.opening import open_match
from solvers.spider import built_in_mazes, new_maze, write_mazes


@pytest.fixture
def table(driver):
    driver.click("New game: Itsy-Bitsy Spider")
    driver.until(lambda: driver.scene.measured)
    return driver.scene


def test_keys_and_clicks_move_and_climb_but_not_through_walls(driver, table):
    def place():
        return table.match.maze.place(table.match.state.cell)

    driver.press("Up", "Left")
    assert place() == (0, 3, 2)
    driver.press("R")
    driver.click(table.board.place_point(table, (0, 2.7, 2.3)))
    assert (place(), table.level, table.match.state.moves) == ((1, 3, 2), 1, 2)
    driver.click(table.board.place_point(table, place()))
    assert place() == (0, 3, 2)
    driver.click(table.board.place_point(table, (0, 0, 0)))
    assert "cannot get there" in driver.app.notice
    driver.click("Level 3")
    assert (table.level, place()) == (3, (0, 3, 2))


def test_hints_lead_to_the_spout_and_the_climb_is_saved(driver, table):
    driver.press("H", *"P" * 32, "Ctrl+S")
    assert table.status().words == "At the spout in 32 moves"
    driver.type("climb")
    driver.press("Enter")
    assert (
        open_match(driver.app.disk.saves_folder / "climb.frontier", GAMES).match.state.moves == 32
    )


@pytest.mark.parametrize("key", "123")
def test_a_search_floods_and_then_the_spider_walks(driver, table, key):
    driver.press(key)
    driver.until(lambda: table.search, step=0)
    driver.press("Home", *"." * 9)
    driver.wait(0)
    chambers = table.sight.chambers.values()
    assert sum(c.distance is not None for c in chambers) == 9
    assert sum(c.frontier for c in chambers) == table.search.frontier[8]
    driver.press("Space")
    driver.until(lambda: table.playback.finished and not table.crawl, step=1)
    assert (table.crawl.pose[0], table.match.state.moves) == (table.match.maze.goal, 0)


def test_a_file_of_several_mazes_opens_a_chooser_and_a_large_one_shows_a_part(driver, tmp_path):
    (tmp_path / "in.txt").write_bytes(
        write_mazes([*built_in_mazes().values(), new_maze(30, 30, 30)])
    )
    driver.drop(tmp_path / "in.txt")
    driver.click("in.txt, maze 3")
    table = driver.scene
    driver.press("H")
    driver.until(lambda: table.hinted_ways)
    for _ in range(60):
        driver.press("P")
        assert table.sight.part.holds(table.match.maze.place(table.match.state.cell))
    assert len(table.sight.chambers) == 600


def test_a_new_maze_of_any_size(driver, table):
    driver.press("Ctrl+N")
    driver.click("Rows")
    driver.type("1")
    driver.press("Enter")
    driver.until(lambda: driver.scene is not table)
    driver.settle()
    assert driver.scene.match.maze.size == (5, 1, 4)
