"""Moving AI's maps and scenarios, against a graph made from the format's own description."""

import math
import random
from dataclasses import replace
from itertools import product

import networkx as nx
import pytest

from game.maze.match import MazeMatch, MoveEnd, Shoot
from solvers.jobs import finish
from solvers.maze import Algorithm, Pathfinder, parse_maze
from solvers.maze.formats import parse_scenarios
from solvers.maze.jumps import running_scenarios

KINDS = {".": "land", "G": "land", "S": "land", "W": "water"}


def map_text(rows):
    return f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}.0\nmap\n" + "\n".join(rows)


def oracle(rows, width, height):
    kind = {
        (x, y): KINDS.get(rows[y * len(rows) // height][x * len(rows[0]) // width])
        for x, y in product(range(width), range(height))
    }
    graph = nx.Graph()
    for (x, y), dx, dy in product(kind, (-1, 0, 1), (-1, 0, 1)):
        swept = (x + dx, y + dy), (x + dx, y), (x, y + dy)
        if kind[x, y] and all(kind.get(cell) == kind[x, y] for cell in swept):
            graph.add_edge((x, y), swept[0], weight=math.hypot(dx, dy))
    lengths = dict(nx.all_pairs_dijkstra_path_length(graph))
    return lambda start, goal: lengths.get(start, {}).get(goal)


@pytest.mark.parametrize("seed", range(4))
def test_water_blocked_ends_and_other_sizes(seed):
    rng = random.Random(seed)
    rows = ["".join(rng.choices("..SG@TW", k=4) + rng.choices("WWWW.", k=3)) for _ in range(5)]
    maze, text, expected = parse_maze(map_text(rows)), "version 1\n", []
    for size in ((7, 5), (12, 9), (5, 4)):
        cost = oracle(rows, *size)
        for _ in range(60):
            start, goal = (tuple(map(rng.randrange, size)) for _ in range(2))
            text += "0 a.map {} {} {} {} {} {} 1\n".format(*size, *start, *goal)
            expected.append(cost(start, goal))
    scenarios = parse_scenarios(text, maze)
    run = finish(running_scenarios(maze, scenarios))
    assert run.costs == pytest.approx(expected)
    assert 0 < run.blocked < expected.count(None)
    finders = [Pathfinder(maze, compiled) for compiled in (False, True)]
    for (start, goal, *_), cost in zip(scenarios[:60], expected, strict=False):
        for algorithm in Algorithm if maze.is_open(start) and maze.is_open(goal) else ():
            plain, quick = (
                f.solve(algorithm, start=start, goal=goal, diagonal=True) for f in finders
            )
            assert (plain.cost, plain.visited) == (quick.cost, quick.visited)
            assert (plain.cost is None) == (cost is None)


def test_water_outlasts_shots_moved_ends_and_saving():
    maze = parse_maze(map_text(["....WW", "..@WWW", "...WWW"]), (0, 0), (5, 2))
    assert MazeMatch.from_setup(MazeMatch(maze, 0, "").write_setup()).state.maze == maze
    match = MazeMatch(maze, 0, "Lake")
    for move in (Shoot(), MoveEnd("start", (3, 1))):
        match.play(move)
    afloat = match.state.maze
    assert (afloat.afloat, afloat.open_cells, replace(afloat, start=(0, 0)).open_cells) == (
        True,
        8,
        10,
    )
    assert MazeMatch.from_setup(MazeMatch(afloat, 0, "").write_setup()).state.maze == afloat
