import networkx as nx

from solvers.spider import built_in_mazes, write_mazes
from solvers.spider.levels import built_in_boxes, difficulty
from training.levels import spider as recipes

MOVES = (0, -1, 0), (0, 0, 1), (0, 1, 0), (0, 0, -1), (1, 0, 0), (-1, 0, 0)


def graph_of(text):
    """Reads a file of one maze with none of the solver's code."""
    count, *words = text.split()
    (_, rows, columns), start, goal = (tuple(map(int, words[n : n + 3])) for n in (0, 3, 6))
    graph = nx.DiGraph()
    for index, digits in enumerate(words[9:]):
        place = index // (rows * columns), index // columns % rows, index % columns
        for digit, move in zip(digits, MOVES, strict=True):
            if digit == "1":
                far = tuple(a + b for a, b in zip(place, move, strict=True))
                graph.add_edge(place, far, down=int(move[0] < 0))
    assert count == "1"
    return graph, start, goal


def test_every_boxs_best_and_descents_are_the_oracles_and_they_are_graded(frontier):
    levels = frontier("spider", "levels", "--json").json["levels"]
    assert len({level["text"] for level in levels}) == len(levels) >= 30
    for level in levels:
        problem = graph_of(level["text"])
        assert level["best"] == nx.shortest_path_length(*problem)
        assert level["descents"] == nx.shortest_path_length(*problem, weight="down")
    descents = [level["descents"] for level in levels]
    assert descents == sorted(descents) and (descents[0], descents[-1]) == (0, 15)
    abbott = write_mazes([built_in_mazes()["Abbott’s maze"]]).decode()
    assert [level["best"] for level in levels if level["text"] == abbott] == [32]


def test_a_ladder_that_leads_nowhere_is_a_false_lead():
    assert [tuple(difficulty(box.maze)) for box in built_in_boxes()[:3]] == [(0, 0), (0, 1), (1, 0)]


def test_a_recipe_makes_its_box_again():
    name, size, descents = recipes.BOXES[0]
    (box,) = (box.maze for box in built_in_boxes() if box.name == name)
    assert write_mazes([recipes.generated(name, size, descents, recipes.SEED)]) == write_mazes(
        [box]
    )
