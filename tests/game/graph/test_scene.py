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
        driver.click(driver.scene.renderer.point(vertex))
    assert found(driver).path() == ["Inn", "Pond", "Mill"]
    driver.click("Algorithm: BFS")
    assert found(driver).path() == ["Inn", "Mill"]
    driver.press("E", "D", "E")
    found(driver)
    driver.press("End")
    assert "no path reaches the goal" in game.explanation.headline


def found(driver):
    driver.settle()
    return driver.scene.controller.traces[0]


def open_example(driver, title):
    driver.click("Search lab")
    driver.click(title)
    found(driver)
    return driver.scene.controller


def test_a_nodes_story_leads_to_the_step_that_reached_it(driver):
    game = open_example(driver, "Dijkstra, step by step")
    driver.click(driver.scene.renderer.point("C"))
    driver.click("Story: 2")
    assert game.explanation.headline == "The way through B cuts C’s g from 9 to 7."
    driver.press(",", ",")
    assert game.explanation.headline == "Through B, C would cost 4 + 3 = 7."


def test_the_ties_and_the_quiz_go_by_keyboard(driver):
    game = open_example(driver, "Ties decide the work")
    driver.click("Ties")
    driver.press("Down", "Down", "Enter")
    assert len(found(driver)) == 9
    driver.press("Q", "Right", "Right", "Enter")
    assert game.explanation.headline == "Right."
    driver.press("Enter")
    driver.type("2")
    driver.press("Enter")
    assert (game.quiz.right, game.quiz.asked) == (2, 2)


def test_a_graph_is_drawn_by_mouse_or_by_keys_and_kept(open_app):
    driver = open_app()
    driver.click("Search lab")
    driver.click("Draw a graph")
    driver.click((300, 300))
    driver.click((600, 400))
    driver.drag((300, 300), (320, 420), (330, 500))
    x, y = driver.scene.editor_view._handle()
    driver.drag((x, y), (500, 450), (600, 400))
    driver.click("Weight")
    driver.type("7")
    driver.press("Enter", "A", "J", "Left", "Enter", "Tab")
    driver.type("3")
    drawn = driver.scene.renderer.point("A")
    driver.click("Menu")
    driver = open_app()
    driver.click("Continue: Search lab")
    assert drawn == pytest.approx((330, 500), abs=2)
    assert [edge.weight for edge in driver.scene.match.state.drawing.edges] == [7, 3]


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
