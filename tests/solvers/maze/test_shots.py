import random

import pytest

from solvers import lab
from solvers.errors import BadInput, LimitReached
from solvers.jobs import finish
from solvers.lab.posthoc import write_trace
from solvers.maze import Algorithm, new_maze, parse_maze, shotgun, write_maze
from solvers.maze.grid import PLAIN, WALL
from solvers.maze.methods import METHODS
from solvers.maze.problem import ShotsProblem
from solvers.maze.shots import compiled
from solvers.maze.shots.design import greedy_cost
from solvers.maze.shots.levels import built_in_levels
from solvers.maze.shots.solver import Puzzle, cells_of, hedges_on, searching_by_loop, solve, solving
from solvers.maze.watch import watching
from tests.solvers.maze import oracle
from training.levels import maze as recipes

HEAP = METHODS[Algorithm.HEAP]


def test_the_least_cost_is_that_of_the_best_set_of_hedges():
    rng, costs = random.Random(1), []
    for _ in range(40):
        text, shots = oracle.random_text(rng, 5, 3), rng.randint(0, 3)
        maze = parse_maze(text)
        found = solve(maze, shots)
        assert found.cost == oracle.least_by_trying_every_set(text, shots), text
        if path := cells_of(found):
            assert len(shot := hedges_on(maze, path)) <= shots
            assert oracle.replayed_cost(text, path, shot) == found.cost
        costs.append(found.cost)
    assert None in costs and len(set(costs)) > 5


@pytest.mark.parametrize("algorithm", [Algorithm.STACK, Algorithm.GREEDY])
def test_no_searchers_path_enters_a_cell_twice(algorithm):
    rng = random.Random(3)
    for text in ["#SG#", *(oracle.random_text(rng, 5, 3) for _ in range(60))]:
        maze = parse_maze(text)
        found, _ = finish(solving(maze, 3, False, METHODS[algorithm]))
        if path := cells_of(found):
            assert len(set(path)) == len(path) and len(shot := hedges_on(maze, path)) <= 3
            assert oracle.replayed_cost(text, path, shot) == found.cost
        assert bool(path) == (oracle.least_by_layers(text, 3) is not None)


@pytest.mark.parametrize("diagonal", [False, True])
def test_the_kernel_finds_the_loops_cost(diagonal):
    rng = random.Random(2)
    for _ in range(40):
        text, shots, informed = (
            oracle.random_text(rng, 11, 8),
            rng.randint(0, 5),
            rng.random() < 0.7,
        )
        maze = parse_maze(text)
        method = METHODS[Algorithm.HEAP if informed else Algorithm.DIJKSTRA]
        expected, _ = finish(searching_by_loop(ShotsProblem(maze, shots, diagonal), method))
        found, _ = compiled.search(maze, shots, diagonal, informed)
        assert found.cost == pytest.approx(expected.cost), text
        if (path := cells_of(found)) and not diagonal:
            assert len(shot := hedges_on(maze, path)) <= shots
            assert oracle.replayed_cost(text, path, shot) == found.cost


def test_a_diagonal_step_never_passes_a_hedge_and_water_is_not_shot():
    found, _ = finish(solving(parse_maze("S#\n.G"), 1, True, HEAP))
    assert found.cost == 2
    shore = parse_maze("type octile\nheight 2\nwidth 3\nmap\n.W.\n@T.\n", (0, 0), (2, 0))
    assert [solve(shore, shots).cost for shots in (1, 2)] == [None, 4]


def test_searches_past_their_limits_are_refused(monkeypatch):
    maze = new_maze(101, 101)
    with pytest.raises(BadInput, match="1,000,000 positions"):
        finish(solving(maze, 100, False, METHODS[Algorithm.STACK]))
    monkeypatch.setattr(compiled, "MAX_LABELS", 100)
    with pytest.raises(LimitReached, match="100 positions"):
        solve(maze, 9)


def test_stone_is_written_back_spared_by_the_shotgun_and_painted_over():
    maze = parse_maze(text := "XXXXX\nXS#XX\nXX#GX\nXXXXX\n")
    assert write_maze(maze) == write_maze(parse_maze(text.lower())) == text
    for _ in range(3):
        maze = shotgun(maze)
    assert write_maze(maze) == text.replace("#", ".")
    plain = parse_maze("S#G")
    assert write_maze(plain.painted([(1, 0)], WALL, stone=True)) == "SXG\n"
    assert parse_maze("SXG").painted([(1, 0)], WALL) == plain
    assert parse_maze("SXG").painted([(1, 0)], PLAIN) == parse_maze("S.G")


def test_watch_and_the_lab_show_one_search_whose_trace_opens_again():
    maze, shots = built_in_levels()[8].puzzle
    trace = lab.search(ShotsProblem(maze, shots), HEAP)
    (watched,) = finish(watching(maze, [Algorithm.HEAP], False, shots))
    steps = [(*watched.cell_at(n), watched.shots_left_at(n)) for n in range(len(watched))]
    assert steps == trace.order()
    again = ShotsProblem.read(trace.problem.write())
    assert (again.maze, again.shots) == (maze, shots)
    assert b'"maze-shots"' in write_trace(trace)


def test_every_levels_best_is_the_oracles_and_needs_all_its_shots(frontier):
    levels = frontier("maze", "levels", "--json").json["levels"]
    assert len({level["text"] for level in levels}) == len(levels) >= 40
    assert len({level["pack"] for level in levels}) == 4
    for level in levels:
        assert level["best"] == oracle.least_by_layers(level["text"], level["shots"]), level["name"]
    for level in built_in_levels()[len(recipes.LESSONS) :: 3]:
        maze, shots = level.puzzle
        assert min(greedy_cost(level.puzzle), solve(maze, shots - 1).cost) > level.best


def test_the_greedy_player_takes_the_first_short_cut():
    puzzle = built_in_levels()[4].puzzle  # The first hedge saves 4 steps of 30, and the last 16.
    assert (greedy_cost(puzzle), greedy_cost(Puzzle(puzzle.maze, 0))) == (26, 30)


def test_the_recipes_make_the_levels_again():
    levels = {level.name: level.puzzle for level in built_in_levels()}
    for name, shots, _, text in recipes.LESSONS:
        assert levels[name] == (parse_maze(text), shots)
    names, recipe = recipes.PACKS["The old garden"][0]
    name = names.split(", ")[0]
    assert recipes.generated(name, recipe, recipes.SEED) == levels[name]


def test_the_command_reports_the_cells_that_are_shot(frontier, tmp_path):
    text = "S#X.\n9##G\n"
    ran = frontier("maze", "solve", "-", "--shots", 3, "--json", stdin=text).json
    assert (ran["cost"], ran["shot"]) == (4, [[1, 0], [1, 1], [2, 1]])
    trace = tmp_path / "a.trace.json"
    ran = frontier("maze", "solve", "-", "--shots", 2, "--trace", trace, stdin=text)
    assert "S#X.\n*!!G" in ran.out and "costs 12" in ran.out and "2 walls: 1,1, 2,1" in ran.out
    assert lab.read_trace(trace).cost == 12
    for shots in (0, 1):
        ran = frontier("maze", "solve", "-", "--shots", shots, "--json", stdin=text)
        assert (ran.status, ran.json["path"], ran.json["shot"]) == (1, None, [])
    assert "shot" not in frontier("maze", "solve", "-", "--json", stdin=text).json
    frontier("maze", "solve", "-", "--shots", -1, stdin=text).refused("--shots")
