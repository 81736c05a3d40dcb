"""The lab on the games' problems, and on traces."""

from math import inf
from pathlib import Path

import pygame
import pytest

from game.lab.controller import LabController
from game.lab.match import LabMatch
from game.lab.quiz import Quiz
from game.lab.views import grid
from game.lab.views.tree import TreeRenderer
from game.launch import GAMES
from solvers import lab, maze
from solvers.grader.submissions import keep_trace
from solvers.lab.explanations import figures_of
from solvers.lab.moment import Moment
from solvers.lab.posthoc import write_trace
from solvers.lab.table import steps_csv
from solvers.maze.methods import METHODS
from solvers.search.method import Duplicates
from tests.game.ttr.scene_helpers import open_game
from tests.solvers.grader.test_grading import report_on

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.mark.parametrize("game", GAMES[2:], ids=lambda game: game.key)
def test_why_takes_a_puzzle_to_the_lab_and_back_returns(driver, game):
    driver.app.start(game)
    driver.wait(0)
    if not hasattr(driver.scene, "match"):
        driver.press("Enter")
    match = driver.scene.match
    driver.click("Why?")
    driver.settle()
    driver.press("R")
    driver.settle()
    driver.press("End", "+", "+", "+", "+", "P", "Esc")
    assert driver.scene.controller.explanation.detail == "No path costs less."
    driver.click("Back")
    assert driver.scene.match is match


@pytest.mark.parametrize("game", ["maze", "spider"])
def test_tiles_that_are_kept_look_like_one_picture_made_afresh(driver, game, monkeypatch):
    driver.app.start(next(each for each in GAMES if each.key == game))
    driver.wait(0)
    if not hasattr(driver.scene, "match"):
        driver.press("Enter")
    driver.click("Why?")
    driver.settle()
    driver.press("Home", *"." * 12)
    driver.settle()
    driver.post(pygame.WINDOWEXPOSED)  # a smooth line is shaded a little differently in a patch
    tiled, renderer = pygame.image.tobytes(driver.screen(), "RGB"), driver.scene.screen.renderer
    assert len(renderer._pictures) > 4 and driver.scene.controller.playback.step
    monkeypatch.setattr(grid, "_TILE", 10_000)
    monkeypatch.setattr(grid, "_tiles", grid._tiles.__wrapped__)
    renderer._painted = None
    driver.post(pygame.WINDOWEXPOSED)
    assert pygame.image.tobytes(driver.screen(), "RGB") == tiled


def test_the_lab_finds_the_trains_that_ticket_to_ride_does(driver):
    jobs = open_game(driver).jobs
    jobs.watch_ticket(jobs.view.tickets[0])
    driver.wait(1)
    trains = jobs.search.cost
    driver.press("I", "5")
    driver.settle()
    game = driver.scene.controller
    assert (game.traces[0].cost, game.heuristic_check.good) == (trains, True)


def test_a_students_trace_plays_beside_the_right_search(driver, tmp_path):
    problem = lab.MazeProblem(maze.Maze.from_costs([[1, 5, 1], [1, 1, 1]], (0, 0), (2, 0)))
    recorder = lab.Recorder(problem)
    for cell, g in (((0, 0), 1), ((1, 0), 2)):  # it takes every step to cost 1
        recorder.expand(cell)
        recorder.generate((cell[0] + 1, 0), g)
    lab.save_trace(recorder.finish(), tmp_path / "mine.json")
    driver.drop(tmp_path / "mine.json")
    driver.settle()
    driver.click("Go there: A wrong cost")
    game = driver.scene.controller
    assert (game.playback.step, "0 + 5 = 5" in game.jobs.audit.answer.words) == (1, True)
    assert game.difference.words.startswith("The trace takes (1, 0), and Dijkstra takes (0, 1)")


def open_recording(driver, tmp_path, estimates):
    """Open a search that takes S and A, on a graph where S leads to A and B, and A to T."""
    edges = [("S", "A", 1), ("S", "B", 1), ("A", "T", 1), ("B", "T", 5)]
    recorder = lab.Recorder(lab.GraphProblem(edges, "S", "T"))
    for node, children in (("S", {"A": 1, "B": 1}), ("A", {"T": 2}), ("T", {})):
        recorder.expand(node)
        for child, g in children.items():
            recorder.generate(child, g, estimates.get(child))
    lab.save_trace(recorder.finish(), tmp_path / "mine.json")
    driver.drop(tmp_path / "mine.json")
    driver.settle()
    return driver.scene.controller


def test_an_unknown_h_is_neither_shown_nor_searched_with_as_0(driver, tmp_path):
    game = open_recording(driver, tmp_path, {"A": 1, "T": 0})
    assert [figures_of(each) for each in game.moment.frontier()] == [("0", "?", "?")]
    driver.press(".")
    waiting = [figures_of(each) for each in game.moment.frontier()]
    assert waiting == [("1", "1", "2"), ("1", "?", "?")]
    assert game.explanation.headline == "A is next, at f = 2. No node whose h is known is lower."
    assert b"1,added,B,S,1,,," in steps_csv(game.traces[0])

    driver.click("Search 2")
    driver.press("End")
    assert game.traces[1].order() == ["S"] and game.difference.title == "No difference so far"
    assert game.explanation.detail == "The trace gives no h for the next neighbour of S."
    for algorithm in "4", "8":  # greedy search and IDA*
        driver.press(algorithm)
        driver.settle()
        driver.press("End")
        assert game.method.informed and "no h" in game.explanation.detail


def test_the_rival_of_a_trace_with_a_games_own_h_knows_it_everywhere():
    path = SAMPLES.parent / "data" / "traces" / "broken-heap.trace.json"
    assert LabMatch.from_file(path.read_bytes(), path).methods[0].heuristic == "manhattan"


def test_going_to_an_h_that_is_too_high_picks_out_its_node(driver, tmp_path):
    game = open_recording(driver, tmp_path, {"A": 1, "B": 9, "T": 0})
    driver.click("Go there: Its h is too high")
    assert game.chosen == "B"


def test_a_graded_programs_wrong_path_is_not_called_the_best(driver, tmp_path):
    driver.drop(keep_trace("dijkstra", report_on("dijkstra", "first-parent"), tmp_path))
    driver.settle()
    driver.click("Go there: Not the best path")
    game = driver.scene.controller
    assert (game.moment.ended, game.path_check(0).good, game.path_check(1).good) == (1, 0, 1)


def test_a_foreign_trace_opens_as_a_tree_and_exports_with_the_inspector(driver, tmp_path):
    events = "".join(f"  - {{type: decision, id: {n}, pId: {n // 2}}}\n" for n in range(1, 9))
    (path := tmp_path / "tree.trace.yaml").write_text(f"version: 1.4.0\nevents:\n{events}")
    driver.drop(path)
    driver.press("End")
    assert isinstance(driver.scene.screen.renderer, TreeRenderer)
    widths = []
    for choice in ("With the inspector", "The board and its sentence"):
        driver.press("Ctrl+E")
        driver.click(choice)
        driver.type(str(picture := tmp_path / f"{len(widths)}.png"))
        driver.press("Enter")
        driver.until(lambda: not driver.app.dialogs)
        widths.append(pygame.image.load(picture).width)
    assert widths[0] > widths[1] + 600


def test_the_legend_calls_gold_the_path_once_it_is_found(driver):
    driver.drop(SAMPLES / "lab-maze-2.frontier")
    driver.settle()
    screen, game = driver.scene.screen, driver.scene.controller
    driver.press("Home")
    assert screen._gold_meaning() == "Next"
    driver.press("End")
    assert game.moment.trace.found and screen._gold_meaning() == "Path"


def test_a_rival_does_not_inherit_a_games_rule_for_duplicates(host):
    """With the rule of the maze's greedy search, A* would trade a way for a dearer one."""
    problem = lab.MazeProblem(maze.Maze.from_costs([[1] * 4] * 4, (0, 0), (3, 3)))
    game = host.control(LabController, LabMatch("maze", problem, (METHODS[maze.Algorithm.GREEDY],)))
    game.add_lane()
    assert game.method.algorithm is lab.Algorithm.A_STAR
    assert game.method.rule_for_duplicates is Duplicates.KEEP_CHEAPEST


def test_a_best_path_whose_costs_were_printed_rounded_is_still_the_best(host):
    recorder = lab.Recorder(lab.GraphProblem([("S", "T", 2**0.5)], "S", "T"))
    recorder.expand("S")
    recorder.generate("T", 1.414)
    recorder.expand("T")
    game = host.control(LabController, LabMatch.from_file(write_trace(recorder.finish()), Path()))
    host.until(lambda: game.path_check(0) and game.jobs.audit.answer)
    assert (game.jobs.audit.answer.title, game.path_check(0).title) == ("No fault", "The best")


def test_the_quiz_takes_a_cost_for_a_node_whose_h_is_infinite():
    roads = lab.GraphProblem([("S", "A", 1), ("A", "B", 2), ("B", "T", 5)], "S", "T")
    method = lab.Method(lab.Algorithm.DIJKSTRA, ties=lab.Ties.LOWEST_H)
    trace = lab.search(roads, method, heuristic=lambda node: inf if node == "B" else 0)
    quiz = Quiz(Moment(trace, 0))
    quiz.answer_cost(3)
    assert (quiz.asked, quiz.right) == (1, 1)
