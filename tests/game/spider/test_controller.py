import random
from pathlib import Path

import pytest

from game.spider.controller import SpiderController, WhichMaze
from game.spider.match import RESTART, SpiderMatch
from solvers.search.method import Algorithm
from solvers.spider import built_in_mazes, check, new_maze, solve, write_mazes
from solvers.spider.maze import LETTERS

MAZE = next(iter(built_in_mazes().values()))


def start(host):
    return host.control(SpiderController, SpiderMatch(MAZE, ""))


def broken(*_):
    raise ValueError("out of order")


def test_one_table_of_distances_gives_the_hint_for_every_position(host):
    game = start(host)
    game.toggle_way()
    host.until(lambda: game.hinted_directions)
    directions = game.hinted_directions
    game.play(LETTERS[directions[0]])
    assert (game.hinted_directions, host.worker.busy) == (directions[1:], False)
    game.undo()
    assert (len(directions), game.hinted_directions, host.worker.busy) == (32, directions, False)


def test_a_line_that_was_left_is_kept_and_described(host):
    game, path = start(host), solve(MAZE)
    game.play("WU")
    game.play("N")
    end = game.match.node
    game.go_to(game.match.line[0])
    game.play(path)
    (other,) = game.match.other_lines()
    describe, first = game.match.describe, game.match.start
    assert (describe(first, other.move), describe(first, RESTART)) == ("west, up", "restart")
    assert describe(first, path) == "west, up, north, north…"
    game.undo()
    game.play("WU")
    assert (game.match.node, game.match.line[-1], game.level) == (other, end, 1)


def test_a_search_from_the_spout_starts_at_the_drain_and_its_path_is_copied(host):
    game = start(host)
    game.play(solve(MAZE))
    game.watch(Algorithm.BFS)
    host.until(lambda: game.jobs.search.done, step=0)
    game.copy_moves(game.jobs.watched.directions)
    assert check(MAZE, host.clipboard).reason == "32 moves, a shortest path"


def test_a_long_search_is_shown_from_its_first_piece(host):
    maze = new_maze(1, 600, 600, seed=1)
    game = host.control(SpiderController, SpiderMatch(maze, ""))
    moments, play = [], game.jobs.search._on_report

    def hear(piece):
        play(piece)
        game.playback.seek(len(game.jobs.watched))
        game.update(0)
        visited = game.exploded.chambers[game.current or maze.start].distance is not None
        moments.append((game.jobs.watched.complete, game.readout().counters["Moves"], visited))

    game.jobs.search._on_report = hear
    game.watch(Algorithm.DFS)
    host.until(lambda: game.jobs.search.done, step=0)
    assert moments[0] == (False, "…", True)
    assert moments[-1] == (True, f"{len(solve(maze)):,}", True)


def test_the_making_of_a_picture_moves_the_spider_and_leaves_the_view(host):
    game = start(host)
    game.watch(Algorithm.BFS)
    host.until(lambda: game.jobs.search.done, step=0)
    game.show_level(2)
    host.asking = True
    for step in (*range(game.playback.length + 1), 0):
        game.playback.seek(step)
        game.update(0)
        assert (game.animation.pose.spot == MAZE.goal) == game.playback.finished
    host.asking = False
    game.update(0)
    assert game.level == 2


def test_a_move_withdraws_the_search(host):
    game = start(host)
    game.toggle_watching()
    game.play("W")
    host.until(lambda: not host.worker.busy)
    assert (game.jobs.watching, game.playback.length) == (False, 0)


def test_a_file_of_several_mazes_asks_which(host):
    match = SpiderMatch.from_file(write_mazes([MAZE, MAZE]), Path("in.txt"))
    host.control(SpiderController, match).greet()
    assert isinstance(host.questions.pop(), WhichMaze)


def test_failed_jobs_leave_nothing_waiting_and_can_be_asked_again(host, monkeypatch):
    monkeypatch.setattr("game.spider.jobs.measuring_distances", broken)
    monkeypatch.setattr("game.spider.jobs.watching", broken)
    game = start(host)
    jobs, usual = game.jobs, game.status()
    game.toggle_watching()
    host.until(lambda: jobs.search.failure and jobs.distances.failure)
    assert (game.status(), jobs.watching) == (usual, False)
    game.toggle_watching()
    assert game.status().busy


@pytest.mark.parametrize("size", [(1, 1, 2), (2, 3, 60), (7, 40, 12)])
def test_the_spider_comes_back_into_both_views_whatever_the_zoom(host, size):
    game = host.control(SpiderController, SpiderMatch(new_maze(*size, seed=1), ""))
    rng = random.Random(1)
    for _ in range(40):
        game.zoom(rng.uniform(-3, 3))
        game.pan(rng.uniform(-9, 9), rng.uniform(-9, 9))
        for side, most in zip(game.top_down.region[1:], size[1:], strict=True):
            assert (len(side), side[0] >= 0, side[-1] < most) == (min(most, game.camera.span), 1, 1)
        direction, _ = rng.choice(list(game.maze.neighbours(game.match.state.cell)))
        game.play(RESTART if game.finished else LETTERS[direction])
        place = game.maze.place(game.match.state.cell)
        assert place in game.top_down.chambers.keys() & game.exploded.chambers.keys()
