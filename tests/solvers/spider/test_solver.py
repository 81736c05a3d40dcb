"""Plain Python, the kernels, the graph library and networkx must all agree."""

import random
from itertools import accumulate, product

import networkx as nx
import numpy as np
import pytest

from solvers import BadInput, lab
from solvers.graph import breadth_first_path
from solvers.jobs import finish
from solvers.search.method import Algorithm
from solvers.spider import (
    Maze,
    built_in_mazes,
    check,
    compiled,
    formats,
    new_maze,
    parse_mazes,
    plain,
    solve,
    write_mazes,
)
from solvers.spider.methods import METHODS
from solvers.spider.watch import WatchedSearch, measuring_distances, watching

STEPS = [(0, -1, 0), (0, 0, 1), (0, 1, 0), (0, 0, -1), (1, 0, 0), (-1, 0, 0)]


def random_case(seed, side=5):
    """A grid graph with edges taken out, and its file."""
    rng = random.Random(seed)
    size = [rng.randint(1, side) for _ in range(3)]
    graph, share = nx.grid_graph(size[::-1]), rng.uniform(0.3, 0.9)
    graph.remove_edges_from([edge for edge in graph.edges if rng.random() > share])
    start, goal = (rng.choice(sorted(graph)) for _ in range(2))

    def digits(place):
        return "".join("01"[graph.has_edge(place, tuple(np.add(place, s).tolist()))] for s in STEPS)

    rows = [
        " ".join(digits((*row, c)) for c in range(size[2]))
        for row in product(*map(range, size[:2]))
    ]
    header = [" ".join(map(str, triple)) for triple in (size, start, goal)]
    return graph, "\n".join(["1", *header, *rows, ""])


def recorded(maze, job):
    """All of a search's parts, put together."""
    whole = WatchedSearch(maze, Algorithm.BFS)
    while not whole.complete:
        try:
            whole.add(next(job))
        except StopIteration as stop:
            whole.add(stop.value)
    return whole


def contents(search):
    path = None if search.path is None else search.path.tolist()
    return search.order.tolist(), search.distance.tolist(), search.frontier_sizes.tolist(), path


def test_paths_are_shortest_by_every_method(monkeypatch):
    monkeypatch.setattr(plain, "_PART", 7)
    monkeypatch.setattr(compiled, "_PART", 7)
    monkeypatch.setattr(compiled, "_FIRST_RING", 16)
    stuck = 0
    for seed in range(80):
        graph, text = random_case(seed)
        (maze,), (twin,) = (
            finish(formats.parsing(text.encode(), m)).mazes for m in (plain, compiled)
        )
        assert write_mazes([maze]) == write_mazes([twin]) == text.encode()
        path, fast = finish(plain.shortest_path(maze)), finish(compiled.shortest_path(maze))
        distances = nx.single_source_shortest_path_length(graph, maze.goal)
        assert path == fast
        from_goal = recorded(maze, measuring_distances(maze))
        places = map(maze.place, from_goal.order[: len(from_goal)].tolist())
        assert dict(zip(places, from_goal.distance.tolist(), strict=False)) == distances
        searches = {a: recorded(maze, watching(maze, maze.cell(maze.start), a)) for a in METHODS}
        for algorithm, search in searches.items():
            by_kernel = compiled.tracing(
                maze, maze.cell(maze.start), maze.cell(maze.goal), algorithm
            )
            assert contents(search) == contents(recorded(maze, by_kernel))
            in_the_lab = lab.search(lab.SpiderProblem(maze), METHODS[algorithm])
            assert in_the_lab.order() == list(map(maze.place, search.order[: len(search)].tolist()))
        by_kernel = compiled.tracing(maze, maze.cell(maze.goal), -1, Algorithm.BFS)
        assert contents(from_goal) == contents(recorded(maze, by_kernel))
        if maze.start not in distances:
            stuck += 1
            assert (path, {search.path for search in searches.values()}) == (None, {None})
            continue
        library = breadth_first_path(maze.to_graph(), maze.start, maze.goal)
        assert len(path) == len(library.edges) == distances[maze.start]
        assert (
            plain.follow_moves(maze, path)
            == compiled.follow_moves(maze, path)
            == (maze.cell(maze.goal), len(path))
        )
        for algorithm, search in searches.items():
            directions, cells = search.directions, search.path.tolist()
            assert nx.is_path(graph, list(map(maze.place, cells)))
            assert list(accumulate(directions, maze.step, initial=maze.cell(maze.start))) == cells
            assert check(maze, "".join("NESWUD"[direction] for direction in directions)).valid
            assert algorithm is Algorithm.DFS or len(directions) == len(path)
            seen = {p for p in graph if search.visited_at(maze.cell(p)) < len(search) - 1}
            met = nx.node_boundary(graph, seen) - {maze.goal}
            assert search.frontier_sizes[len(search) - 1] == len(met)
        assert (
            bytes(b"NESWUD"[direction] for direction in searches[Algorithm.BFS].directions) == path
        )
        assert len(searches[Algorithm.A_STAR]) <= len(searches[Algorithm.BFS])
    assert 5 < stuck < 60


def test_both_readers_say_the_same_about_damaged_files():
    def outcome(data, backend):
        try:
            mazes, warning = finish(formats.parsing(data, backend))
        except BadInput as error:
            return str(error)
        return write_mazes(mazes), warning

    for seed in range(400):
        rng, data = random.Random(seed), bytearray(random_case(seed % 20, side=3)[1].encode())
        at = rng.randrange(len(data))
        data[at : at + rng.randint(0, 2)] = rng.choices(b"01 \n\r\t2x\0\x0c", k=rng.randint(0, 2))
        assert outcome(bytes(data), plain) == outcome(bytes(data), compiled)


def test_the_published_answers():
    abbott, example = built_in_mazes().values()
    assert " ".join(solve(example)) == "U S D S E E N U U W D D N E U W U W S S E E"
    assert len(solve(abbott)) == 32


@pytest.mark.parametrize("size", [(1, 1, 1), (1, 1, 7), (7, 1, 1), (1, 6, 1), (4, 5, 6)])
def test_a_new_maze_is_a_sound_tree_and_the_same_by_the_kernel(size, monkeypatch):
    (maze,) = parse_mazes(text := write_mazes([new_maze(*size, seed=2)])).mazes
    monkeypatch.setattr("solvers.spider.generate.PLAIN_CARVING", 0)
    assert write_mazes([new_maze(*size, seed=2)]) == text
    graph = nx.Graph((edge.source, edge.target) for edge in maze.to_graph().edges())
    graph.add_node(maze.start)
    assert (nx.is_tree(graph), len(graph)) == (True, len(maze))


def test_the_queue_grows_in_an_open_hall():
    exits = np.full((40, 40, 40), 63, np.uint8)
    for axis, (low, high) in enumerate([(1, 2), (32, 8), (4, 16)]):
        np.moveaxis(exits, axis, 0)[0] -= low
        np.moveaxis(exits, axis, 0)[-1] -= high
    hall = Maze(exits.shape, (20, 20, 20), (0, 0, 0), exits.ravel())
    assert sorted(finish(compiled.shortest_path(hall))) == sorted(b"NWD" * 20)
