"""Hints and bots while the kernels are still being compiled."""

import pytest

from game.catalogue import kernel_modules
from game.hex.controller import HexController
from game.hex.match import HexMatch, Player, Setup
from game.maze.controller import MazeController
from game.maze.match import MazeMatch
from game.planks.controller import PlanksController
from game.planks.match import ActionSequence, PlanksMatch
from game.spider.controller import SpiderController
from game.spider.match import SpiderMatch
from game.ttr.controller import TtrController
from game.ttr.match import Seat, TtrMatch
from game.ttr.match import Setup as TtrSetup
from solvers import Limit, hex, maze, planks, spider, ttr
from tests.test_boundaries import modules_after


@pytest.fixture
def finish_compiling(host, monkeypatch):
    """Until this is called, nothing counts as compiled."""
    compiled = []
    monkeypatch.setattr(host.worker.compiler, "ready", compiled.__contains__)
    monkeypatch.setattr(host.worker.compiler, "poll", lambda: bool(compiled))
    return lambda: compiled.extend(kernel_modules())


def test_hex_has_a_quick_bot_and_a_quick_hint_that_the_full_one_replaces(host, finish_compiling):
    match = HexMatch(Setup(Player("White", hex.Level.EXPERT), Player("You"), 4))
    jobs = host.control(HexController, match).jobs
    host.until(lambda: match.cursor == 1)
    jobs.toggle_hints()
    host.until(lambda: jobs.analysis)
    assert jobs.analysis is jobs.quick
    assert "compiled" in jobs.reason(jobs.analysis).words
    finish_compiling()
    host.until(lambda: jobs.hint.done)
    assert (jobs.quick, jobs.reports[-1].proven) == (None, "loss")


def test_ticket_to_ride_has_the_same(host, finish_compiling, monkeypatch):
    monkeypatch.setattr("game.ttr.jobs._SEARCH_LIMIT", Limit(playouts=20))
    seats = Seat("Ada", "wine", ttr.Level.EXPERT), Seat("You", "teal", None)
    game = host.control(TtrController, TtrMatch(TtrSetup(seats, 1)))
    host.until(lambda: game.acting)
    game.jobs.toggle()
    host.until(lambda: game.jobs.hints)
    assert (game.match.cursor, game.jobs.quick, game.jobs.settling) == (1, True, False)
    finish_compiling()
    host.until(lambda: game.jobs.advice.rollouts)
    assert not game.jobs.quick


def test_a_large_plank_level_has_a_quick_plan_that_is_kept_while_followed(host, finish_compiling):
    puzzle = planks.built_in_puzzles()[33]
    game = host.control(PlanksController, PlanksMatch(puzzle.level))
    game.jobs.toggle_hints()
    host.until(lambda: game.jobs.quick)
    plan = game.jobs.quick
    assert (puzzle.level.replay(plan).at, game.jobs.best_path) == (puzzle.level.goal, None)
    game.play(ActionSequence(plan[:1]))
    assert game.jobs.quick == plan[1:]
    finish_compiling()
    host.until(lambda: game.jobs.best_path)
    assert game.jobs.quick is None


def test_a_large_maze_has_a_quick_way_as_cheap_as_the_kernels(host, finish_compiling):
    large = maze.shotgun(maze.new_maze(101, 101, seed=1))
    jobs = host.control(MazeController, MazeMatch(large, 1, "")).jobs
    jobs.toggle_hints()
    host.until(lambda: jobs.best_path)
    quick = jobs.hint.quick
    finish_compiling()
    host.until(lambda: jobs.hint.done)
    assert (jobs.hint.quick, jobs.best_path.cost) == (None, quick.cost)


@pytest.mark.usefixtures("finish_compiling")
def test_small_problems_get_their_full_hints(host):
    game = host.control(SpiderController, SpiderMatch(spider.new_maze(), ""))
    game.toggle_way()
    host.until(lambda: game.hinted_directions)
    assert len(game.hinted_directions) == len(spider.solve(spider.new_maze()))
    puzzle = planks.built_in_puzzles()[20]
    jobs = host.control(PlanksController, PlanksMatch(puzzle.level)).jobs
    jobs.toggle_hints()
    host.until(lambda: jobs.best_path)
    assert planks.Solution(jobs.best_path).moves == puzzle.par


def test_none_of_this_imports_numba():
    code = """
from solvers import Limit, hex, maze, planks, spider, ttr
from solvers.jobs import finish
import solvers.maze.watch, solvers.planks.watch, solvers.spider.watch
finish(hex.advisor.hinting_quickly(hex.Position.empty(3), Limit(playouts=2), False))
finish(hex.bots.play.playing_quickly(hex.Position.empty(3), hex.Level.EASY, False, 0))
finish(ttr.advice.bots.choosing_quickly(ttr.new_game().view(), ttr.Level.EXPERT, 0))
finish(maze.solver.solving_plainly(maze.new_maze(101, 101), False))
level = planks.built_in_puzzles()[9].level
finish(planks.watch.hinting(level, level.initial))
finish(spider.watch.measuring_distances(spider.new_maze()))
"""
    assert "numba" not in modules_after(code)


def test_a_job_that_waits_for_kernels_shows_how_far_they_have_got(
    host, finish_compiling, monkeypatch
):
    jobs = host.control(HexController, HexMatch(Setup(Player("A"), Player("B"), 4))).jobs
    jobs.toggle_hints()
    assert (jobs.hint.awaits_kernels, jobs.hint.work.share) == (True, 0)
    monkeypatch.setattr(host.worker.compiler, "share_done", lambda module: 0.4)
    host.until(lambda: jobs.hint.work.share == 0.4)
    assert not jobs.hint.solving
