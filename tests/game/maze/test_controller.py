import random
from contextlib import suppress
from pathlib import Path

import pytest

from game.maze.controller import MazeController
from game.maze.match import Clear, MazeMatch, MoveEnd, Paint, Restart, Shoot, Walk
from solvers.errors import IllegalMove
from solvers.maze import Algorithm, new_maze, parse_maze
from solvers.maze.grid import PLAIN, WALL
from solvers.maze.watch import watching

ROOM = "#########\n#S......#\n#.......#\n#.......#\n#......G#\n#########\n"


@pytest.fixture
def game(host):
    return host.control(MazeController, MazeMatch(parse_maze(ROOM), 1, "Room"))


def settle(host):
    host.until(lambda: not host.worker.busy, step=0)


def test_a_finished_hint_is_kept_on_its_node(host, game):
    game.jobs.toggle_hints()
    settle(host)
    hint = game.jobs.best_path
    game.step(1, 0)
    assert (hint.cost, game.jobs.best_path, game.jobs.last_hint) == (9, None, hint)
    settle(host)
    assert game.jobs.last_hint.cost == 8
    game.undo()
    assert (game.jobs.best_path, game.jobs.last_hint, host.worker.busy) == (hint, hint, False)
    game.jobs.toggle_hints()
    assert (game.jobs.best_path, game.jobs.last_hint) == (None, None)


def test_the_oldest_hints_make_room_and_are_found_again(host, game, monkeypatch):
    monkeypatch.setattr("game.maze.match._MAX_KEPT_STEPS", 16)
    game.jobs.toggle_hints()
    for _ in range(2):
        settle(host)
        game.step(1, 0)
    settle(host)
    assert [node.analysis and node.analysis.steps for node in game.match.line] == [None, 8, 7]
    game.go_to(game.match.line[0])
    settle(host)
    assert game.jobs.best_path.steps == 9


def test_a_step_after_an_undo_keeps_the_old_line(game):
    game.step(1, 0)
    game.step(1, 0)
    end = game.match.node
    game.go_to(game.match.line[0])
    game.step(0, 1)
    assert [node.move for node in game.match.other_lines()] == [Walk([(2, 1)])]
    game.undo()
    game.step(1, 0)
    assert (game.explorer, game.match.line[-1]) == ((2, 1), end)


def test_a_drag_that_outruns_the_search_ends_on_the_last_maze(host, game):
    game.jobs.watch((Algorithm.HEAP,))
    settle(host)
    for x in (6, 5, 4):
        game.preview_edit(MoveEnd("goal", (x, 4)))
    settle(host)
    assert (game.jobs.watched_at(0).solution.cost, game.playback.finished) == (6, True)
    game.commit_draft()
    game.undo()
    settle(host)
    assert (game.jobs.watched_at(0).solution.cost, game.playback.step) == (9, 0)


def test_a_failed_search_hides_that_of_the_old_maze_until_it_is_tried_again(host, game):
    game.jobs.watch((Algorithm.HEAP,))
    settle(host)
    game.jobs.search._solver = int  # which takes no maze
    game.play(MoveEnd("goal", (2, 1)))
    settle(host)
    assert (game.jobs.watched, game.status().words) == ([], "The search failed")
    game.jobs.search._solver = watching
    game.jobs.search.retry()
    settle(host)
    assert game.status().words == "Heap found a path that costs 1"


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (Walk([(2, 1), (3, 1)]), "walk to 3, 1"),
        (Walk([]), "walk to 1, 1"),
        (MoveEnd("goal", (2, 3)), "goal moved to 2, 3"),
        (Paint([(2, 2), (2, 3), (2, 2)], 0), "2 cells painted"),
        (Restart(True), "diagonals on"),
        (Restart(False), "restart"),
        (Shoot(), "shoot"),
        (Clear(), "clear"),
    ],
)
def test_each_kind_of_move_is_described(move, words):
    match = MazeMatch(parse_maze(ROOM), 1, "Room")
    assert match.describe(match.state, move) == words


def rubble(match):
    maze, unshot = match.state.maze, match.state.unshot
    ys, xs = ((unshot.costs() == WALL) & (maze.costs() != WALL)).nonzero()
    return set(zip(xs.tolist(), ys.tolist(), strict=True))


def test_rubble_lies_only_where_a_shot_wall_stood_and_the_title_follows_the_maze():
    match = MazeMatch(new_maze(15, 15, 1), 1, "Seed 1")
    match.play(Shoot())
    one, other, *rest = rubble(match)
    assert match.summary() == "15 × 15 · 1 shot fired · Seed 1"
    walls = [(x, 2) for x in range(1, 14) if not match.state.maze.cost((x, 2))]
    match.play(Paint([one, *walls], PLAIN))
    match.play(MoveEnd("goal", other))
    assert (rubble(match), match.title) == (set(rest), "Your maze")
    match.play(Clear())
    assert (rubble(match), match.summary()) == (set(), "15 × 15 · Your maze")
    match.play(Paint([(7, 7)], WALL))
    match.play(Shoot())
    assert rubble(match) == {(7, 7)}
    match.follow(match.line[0])
    match.play(MoveEnd("start", match.state.maze.goal))
    assert match.title == "Seed 1, ends moved"


def test_a_slow_search_takes_that_of_the_old_maze_off_show(host, game):
    game.jobs.watch((Algorithm.HEAP,))
    settle(host)
    game.play(MoveEnd("goal", (2, 1)))
    game.update(1)
    assert (game.jobs.watched, game.status().busy, game.playback.length) == ([], True, 0)
    settle(host)
    assert game.status().words == "Heap found a path that costs 1"


@pytest.mark.parametrize("act", ["undo", "redo", "leave", "toggle_editing"])
def test_a_stroke_under_way_is_kept(host, game, act):
    game.preview_edit(Paint([(2, 2)], WALL))
    getattr(game, act)()
    assert host.saved.moves == [game.match.write_move(Paint([(2, 2)], WALL))]


@pytest.mark.parametrize("seed", range(8))
def test_the_unshot_maze_keeps_to_the_same_side_of_the_shore(seed):
    rows = "@@@@@@@", "@..@WW@", "@.@@@W@", "@.@@@W@", "@..WWW@", "@@@@@@@"
    text = "type octile\nheight 6\nwidth 7\nmap\n" + "\n".join(rows)
    match, rng = MazeMatch.from_file(text.encode(), Path("shore.map")), random.Random(seed)
    for start in (5, 1), (1, 2):
        match.play(MoveEnd("start", start))
        assert (match.state.maze.afloat, match.title) == (start == (5, 1), "shore.map, ends moved")
    for _ in range(60):
        end, cell = rng.choice(("start", "goal")), (rng.randint(1, 5), rng.randint(1, 4))
        with suppress(IllegalMove):
            match.play(Shoot() if rng.random() < 0.15 else MoveEnd(end, cell))
        maze, unshot = match.state.maze, match.state.unshot
        assert (maze.start, maze.goal, maze.afloat) == (unshot.start, unshot.goal, unshot.afloat)
        assert (unshot.costs() <= maze.costs()).all()
        assert (unshot.costs_across() <= maze.costs_across()).all()
