import numpy as np
import pygame
import pytest

from game.launch import GAMES
from game.maze.layout import camera_for, cell_point, middle
from game.maze.views.picture import BoardContents, draw_maze, path_lines
from game.shell.opening import open_match
from game.ui.canvas import Canvas
from game.ui.layout import Box
from solvers.jobs import finish
from solvers.maze import Algorithm, new_maze, parse_maze
from solvers.maze.watch import watching

ROOM = "#########\n#S......#\n#.......#\n#.......#\n#......G#\n#########\n"


@pytest.fixture
def game(driver):
    driver.click("New game: Heap Maze")
    driver.click("Sandbox")
    return driver.scene.controller


@pytest.fixture
def room(driver, tmp_path):
    (tmp_path / "room.txt").write_text(ROOM)
    driver.drop(tmp_path / "room.txt")
    return driver.scene.controller


def at(game, *cells):
    return [cell_point(game.camera, cell) for cell in cells]


def found(driver):
    driver.until(lambda: not driver.app.worker.busy, step=0)
    return driver.scene.controller.jobs.watched


def test_a_shot_blasts_walls_and_can_be_undone(driver, game):
    before = game.maze
    driver.click("Shotgun")
    assert game.sparks
    assert game.maze.open_cells > before.open_cells
    driver.press("Ctrl+Z")
    assert game.maze == before


def test_following_the_hints_walks_a_shortest_trail(driver, room):
    driver.press("Up", "Right", "Left", "Shift+H")
    while not room.match.state.arrived:
        driver.until(lambda: room.jobs.best_path)
        driver.press("P")
    driver.settle()
    assert room.status().words == "At the flag, by a trail that costs 11"
    assert (room.jobs.shortest.answer.cost, "New maze" in driver.names()) == (9, True)
    driver.press("R", "D", "N")
    driver.click(*at(room, (7, 2)))
    assert room.match.state.trail.cells()[:3] == [(1, 1), (2, 2), (3, 2)]
    assert room.match.state.trail.cell == (7, 2)


def test_the_race_can_be_skipped_and_hovering_shows_g_h_and_f(driver, room):
    driver.press("W")
    stack, queue, heap = found(driver)
    assert len(heap) == 10 < len(queue)
    driver.press("End")
    assert "Heap" in room.status().words
    driver.hover(*at(room, (1, 2)))
    assert driver.scene.bubble[0] == "g 1  +  h 8  =  f 9"
    assert stack.algorithm is Algorithm.STACK


def test_the_search_follows_a_drag_before_the_button_is_let_go(driver, room):
    driver.press("3")
    found(driver)
    start, end = at(room, (7, 4), (3, 1))
    driver.hover(start)
    driver.post(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
    driver.hover(end)
    assert (found(driver)[0].solution.cost, room.playback.finished, room.match.cursor) == (
        2,
        True,
        0,
    )
    driver.post(pygame.MOUSEBUTTONUP, pos=end, button=1)
    assert (room.match.state.maze.goal, room.match.cursor) == ((3, 1), 1)
    driver.drag(*at(room, (1, 1), (3, 1)))
    assert found(driver)[0].solution.cost == 0


def test_a_drawn_wall_cuts_the_goal_off_and_costly_ground_reopens_it(driver, room):
    driver.press("E", "4")
    driver.drag(*at(room, (4, 1), (4, 4)))
    assert len(found(driver)[0]) == 12
    driver.press("End")
    assert "walled off" in room.status().words
    driver.click("Brush: Ground costing 5")
    driver.click(*at(room, (4, 2)))
    assert found(driver)[0].solution.cost == 13


def test_saving_keeps_edits_shots_and_the_walk_and_exports_text(driver, game):
    driver.press("S", "Right", "Down", "Ctrl+S")
    driver.type("mine")
    driver.press("Enter", "Ctrl+S")
    driver.type("mine")
    driver.click("Kind: Maze text (.txt)")
    driver.press("Enter")
    state = open_match(driver.app.disk.saves_folder / "mine.frontier", GAMES).match.state
    assert (state.maze, state.trail.cells()) == (game.maze, game.match.state.trail.cells())
    assert parse_maze((driver.app.disk.saves_folder / "mine.txt").read_text()) == game.maze


def test_a_large_maze_runs_in_a_kernel_and_draws_at_every_zoom(driver, game):
    driver.press("Ctrl+N")
    driver.click("Width")
    driver.type("2002")
    driver.press("Enter")
    assert driver.app.dialogs
    driver.press("Ctrl+A")
    driver.type("701")
    driver.press("Enter")
    driver.until(lambda: driver.scene.controller is not game)
    driver.press("W")
    assert "kernel" in found(driver)[2].solution.method
    driver.press("End", *"+" * 12, "Shift+Left", "Shift+Down")
    assert driver.scene.controller.camera.zoom == driver.scene.controller.camera.most_zoom


def test_evaluate_fills_the_chart_and_exports_csv(driver, game):
    driver.press("V")
    driver.until(lambda: game.jobs.last_evaluation)
    driver.click("Table")
    driver.press("Esc")
    driver.click("Export")
    driver.press("Enter")
    (file,) = driver.app.disk.saves_folder.glob("*.csv")
    assert len(file.read_text().splitlines()) == 11


def test_a_scenario_file_opens_its_map(driver, tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 1\nwidth 3\nmap\n...\n")
    (tmp_path / "a.map.scen").write_text("version 1\n0 a.map 3 1 2 0 1 0 1\n")
    driver.drop(tmp_path / "a.map.scen")
    maze = driver.scene.controller.maze
    assert (maze.start, maze.goal) == ((2, 0), (1, 0))


def test_the_editor_works_by_keyboard_alone(driver, room):
    driver.press("E", "Right", "Enter", "Ctrl+Down", "Ctrl+Down", "Enter")
    assert [room.maze.cost((2, y)) for y in (1, 2, 3)] == [0, 0, 1]
    driver.press("Up", "Up", "Left", "Enter", "Down", "Down", "Down", "Enter")
    assert (room.match.state.maze.start, room.match.state.trail.steps) == ((1, 4), 0)
    driver.press("Esc", "Right")
    assert room.match.state.trail.cell == (2, 4)


def test_a_paused_search_keeps_its_cell_in_view(driver, game):
    driver.press("2", "+", "+", "+")
    (search,) = found(driver)
    game.playback.seek(game.playback.length * 9 // 10)
    driver.press(".")
    assert game.camera.view.contains(middle(search.cell_at(game.jobs.step - 1)))


def test_a_new_maze_keeps_the_searcher_of_the_last(driver, game):
    driver.press("2", "Ctrl+N", "Enter")
    driver.until(lambda: driver.scene.controller is not game)
    assert [search.algorithm for search in found(driver)] == [Algorithm.QUEUE]


@pytest.mark.parametrize("key", ["Shift+H", *"W3V"])
def test_nothing_spins_while_a_job_has_failed(driver, room, key):
    for job in (room.jobs.hint, room.jobs.search, room.jobs.evaluation):
        job._solver = int  # which takes no maze
    driver.press(key)
    driver.until(lambda: not driver.app.worker.busy, step=0)
    driver.wait(3)
    assert "Try again" in driver.names()
    assert not driver.app.frame(0)


@pytest.mark.parametrize("side", [7, 15, 99])
def test_a_picture_at_twice_the_size_is_the_same_picture(side):
    pygame.font.init()
    maze = new_maze(side, side, 1)
    (search,) = finish(watching(maze, [Algorithm.QUEUE], False))
    contents = BoardContents(maze, maze, False, search, len(search), path_lines(search.solution))
    camera, whites, golds = camera_for(maze), [], []
    camera.box = Box(0, 0, 300, 300)
    for scale in (1, 2):
        canvas = Canvas(pygame.Surface((300 * scale, 300 * scale)), scale)
        draw_maze(canvas, camera, contents)
        red, _, blue = np.moveaxis(pygame.surfarray.array3d(canvas.surface), 2, 0)
        whites.append(((red > 150) & (blue > 150)).mean())
        golds.append(((red > 200) & (blue < 100)).mean())
    assert (whites[0] > 0.002) == (side == 7)  # only large cells have numbers
    assert whites[1] == pytest.approx(whites[0], rel=0.4, abs=0.001)
    assert golds[1] == pytest.approx(golds[0], rel=0.2)
