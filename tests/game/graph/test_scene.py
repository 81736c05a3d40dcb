import networkx as nx
import numpy as np
import pytest

from solvers.graph import UGraph
from solvers.graph.layout import crossings, lay_out

ROADS = "Mill:Inn:9:highway\nMill:Pond:2\nPond:Inn:3\nInn:Inn\nFar:Away\n"


def open_graph(driver, tmp_path, data):
    (tmp_path / "roads.txt").write_bytes(data)
    driver.drop(tmp_path / "roads.txt")


def test_two_clicks_search_and_the_algorithms_differ(driver, tmp_path):
    open_graph(driver, tmp_path, ROADS.encode("utf-16"))
    game = driver.scene.controller
    for vertex in ("Inn", "Mill"):
        driver.click(game.camera.to_screen(game.match.places[vertex]))
    assert game.answer.path.vertices == ("Inn", "Pond", "Mill")
    driver.click("Algorithm: BFS")
    assert game.answer.path.vertices == ("Inn", "Mill")
    driver.press("D", "End")
    driver.settle()
    assert game.status().words == "No path leads there"


def test_a_bad_line_is_named(driver, tmp_path):
    open_graph(driver, tmp_path, b"A:B\nB:C:heavy\n")
    assert "line 2" in driver.app.dialogs[-1].words


@pytest.mark.parametrize("graph", [nx.grid_2d_graph(5, 6), nx.cycle_graph(12), nx.ladder_graph(7)])
def test_plain_graphs_are_drawn_without_crossings(graph):
    graph = nx.convert_node_labels_to_integers(nx.disjoint_union(graph, nx.path_graph(3)))
    places = lay_out(UGraph(graph.edges))
    points = np.array([places[vertex] for vertex in graph])
    gaps = np.linalg.norm(points[:, None] - points, axis=2) + 9 * np.eye(len(points))
    assert (crossings(points, np.array(graph.edges)), gaps.min() > 0.5) == (0, True)


def test_a_crossing_is_counted():
    square = np.array([(0, 0), (1, 1), (1, 0), (0, 1)], float)
    assert crossings(square, np.array([(0, 1), (2, 3), (0, 2)])) == 1
