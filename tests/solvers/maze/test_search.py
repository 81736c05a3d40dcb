"""Every search against networkx, and the kernels against the search loop."""

import math
import random
from dataclasses import replace
from itertools import pairwise, product

import networkx as nx
import numpy as np
import pytest

from solvers import BadInput, lab
from solvers.jobs import finish
from solvers.maze import (
    Algorithm,
    JumpFinder,
    Maze,
    Pathfinder,
    Style,
    new_maze,
    parse_maze,
    shotgun,
    solve,
    write_maze,
)
from solvers.maze.methods import METHODS
from solvers.maze.watch import watching


def random_maze(seed, weighted, side=14):
    rng = random.Random(seed)
    width, height, walls = rng.randint(1, side), rng.randint(1, side), rng.random() * 0.4
    costs = [
        [0 if rng.random() < walls else rng.randint(1, 9 if weighted else 1) for _ in range(width)]
        for _ in range(height)
    ]
    ends = [(rng.randrange(width), rng.randrange(height)) for _ in range(2)]
    for x, y in ends:
        costs[y][x] = 1
    return Maze.from_costs(costs, *ends)


def oracle(maze, diagonal):
    costs, graph = maze.costs().tolist(), nx.DiGraph()
    graph.add_nodes_from(
        (x, y) for y, row in enumerate(costs) for x, cost in enumerate(row) if cost
    )
    for (x, y), dx, dy in product(list(graph), (-1, 0, 1), (-1, 0, 1)):
        corners = {(x + dx, y + dy), (x + dx, y), (x, y + dy)}
        if (dx or dy) and (diagonal or not (dx and dy)) and all(c in graph for c in corners):
            weight = costs[y + dy][x + dx] * math.hypot(dx, dy)
            graph.add_edge((x, y), (x + dx, y + dy), weight=weight)
    return graph


def check_path(found, graph, start, goal):
    path = list(map(tuple, found.path.tolist()))
    assert (path[0], path[-1]) == (start, goal)
    assert found.cost == pytest.approx(sum(graph.edges[step]["weight"] for step in pairwise(path)))


@pytest.mark.parametrize(("weighted", "diagonal"), list(product([False, True], repeat=2)))
def test_all_searchers_agree_with_networkx_and_with_their_kernels(weighted, diagonal):
    for seed in range(60):
        maze = random_maze(seed, weighted)
        graph = oracle(maze, diagonal)
        loop = Pathfinder(maze, False)
        kernels = Pathfinder(maze, True)
        for algorithm in Algorithm:
            found, fast = (f.solve(algorithm, diagonal=diagonal) for f in (loop, kernels))
            assert (fast.cost, fast.visited) == (found.cost, found.visited)
            assert np.array_equal(fast.path, found.path)
            if not nx.has_path(graph, maze.start, maze.goal):
                assert (found.path, found.visited) == (
                    None,
                    len(nx.descendants(graph, maze.start)) + 1,
                )
                continue
            check_path(found, graph, maze.start, maze.goal)
            if algorithm is Algorithm.QUEUE:
                assert found.steps == nx.shortest_path_length(graph, maze.start, maze.goal)
            elif algorithm in (Algorithm.HEAP, Algorithm.DIJKSTRA):
                assert found.cost == pytest.approx(
                    nx.dijkstra_path_length(graph, maze.start, maze.goal)
                )


def test_jump_points_find_the_shortest_paths():
    for seed in range(60):
        maze = random_maze(seed, weighted=False, side=24)
        graph, finder = oracle(maze, True), JumpFinder(maze)
        best = nx.single_source_dijkstra_path_length(graph, maze.start)
        for goal in graph:
            found = finder.solve(maze.start, goal)
            assert found.cost == (pytest.approx(best[goal]) if goal in best else None)
            if goal in best:
                check_path(found, graph, maze.start, goal)


@pytest.mark.parametrize("compiled", [False, True])
def test_start_equal_to_goal(compiled):
    finder = Pathfinder(new_maze(9, 9), compiled)
    for algorithm in Algorithm:
        found = finder.solve(algorithm, goal=(1, 1))
        assert (found.path.tolist(), found.cost, found.visited) == ([[1, 1]], 0, 1)


def test_later_searches_are_right_without_clearing_the_grid():
    finder = Pathfinder(shotgun(new_maze(15, 15)), compiled=True)
    first, marks = finder.solve(Algorithm.QUEUE), finder._kernels.arrays.marks
    before = marks.copy()
    finder.solve(goal=(1, 1))
    assert np.count_nonzero(marks != before) == 1
    for _ in range(8300):  # past the point where the epochs run out
        assert finder.solve(Algorithm.QUEUE).visited == first.visited


def test_a_frontier_that_outgrows_its_array_gets_a_larger_one():
    open_ground = Maze.from_costs(np.ones((600, 600), int), (0, 0), (599, 0))
    walled = open_ground.painted([(598, 0), (598, 1), (599, 1)], 0)
    for algorithm in Algorithm:
        assert solve(walled, algorithm).visited == 600 * 600 - 4


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("size", [(5, 5), (6, 6), (5, 8), (8, 5), (8, 8), (21, 13), (50, 50)])
def test_a_new_maze_is_a_tree_inside_a_border(style, size):
    maze = new_maze(*size, seed=3, style=style)
    costs = maze.costs()
    assert (maze.width, maze.height) == size
    assert nx.is_tree(oracle(maze, False).to_undirected())
    assert not (costs[0].any() or costs[-1].any() or costs[:, 0].any() or costs[:, -1].any())
    assert maze == new_maze(*size, seed=3, style=style)
    assert size[0] < 20 or maze != new_maze(*size, seed=4, style=style)


def test_each_shot_takes_a_tenth_of_the_inner_walls_that_remain():
    maze = new_maze(51, 41)
    for _ in range(3):
        shot, walls = shotgun(maze, 5), np.count_nonzero(maze.costs()[1:-1, 1:-1] == 0)
        opened = shot.costs() > maze.costs()
        assert (
            opened.sum()
            == opened[1:-1, 1:-1].sum()
            == shot.open_cells - maze.open_cells
            == round(walls / 10)
        )
        assert 0.3 < opened[:20].sum() / opened.sum() < 0.7
        assert shot != shotgun(maze, 6)
        maze = shot


@pytest.mark.parametrize("algorithm", Algorithm)
def test_a_watched_search_replays_the_real_frontier(algorithm, monkeypatch):
    maze = shotgun(shotgun(new_maze(21, 21, seed=2))).painted([(5, 5), (7, 9)], 7)
    (search,) = finish(watching(maze, [algorithm], True))
    events = lab.search(lab.MazeProblem(maze, True), METHODS[algorithm])
    assert events.order() == [search.cell_at(step) for step in range(len(search))]
    for step in range(len(search) + 1):
        waiting = set(events.at(step).frontier)
        shown = np.argwhere((search.reached_at < step) & (search.visited_at >= step))
        assert waiting == {(x, y) for y, x in shown.tolist()}
        assert len(waiting) == search.frontier_size(step)
    assert np.array_equal(events.frontier_sizes, search.trace.frontier_sizes)
    monkeypatch.setattr("solvers.maze.solver.MAX_PLAIN_CELLS", 0)
    (fast,) = finish(watching(maze, [algorithm], True))
    assert np.array_equal(fast.visited_at, search.visited_at)
    assert np.allclose(fast.trace.g, search.trace.g)
    for column in ("expanded", "frontier_sizes", "path_nodes"):
        assert np.array_equal(getattr(fast.trace, column), getattr(search.trace, column))


def test_an_end_on_a_wall_is_refused():
    with pytest.raises(BadInput, match="the goal 1,0 is on a wall"):
        replace(parse_maze("S#G"), goal=(1, 0))


def test_text_is_refused_rather_than_dropping_the_cost_under_the_goal():
    with pytest.raises(BadInput, match="costly ground"):
        write_maze(parse_maze("S9G", goal=(1, 0)))
