import math
import random
from itertools import combinations
from pathlib import Path

import networkx as nx
import numpy as np
import pygame
import pytest
from PIL import PdfParser

from game.graph.examples import EXAMPLES
from game.graph.match import Change, GraphMatch
from game.lab.handouts import pages
from game.lab.views.renderer import costs_text
from game.ui import theme
from solvers.graph import UGraph
from solvers.graph.layout import crossings, lay_out
from solvers.lab import Algorithm, Method
from solvers.lab.worksheet import worksheet_of

ROMANIA = Path(__file__).parents[2] / "data" / "romania.dot"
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
    driver.press("7")
    driver.type("5")
    driver.press("Enter", "A", "J", "Left", "Enter", "Tab")
    driver.type("3")
    drawn = driver.scene.renderer.point("A")
    driver.click("Menu")
    driver = open_app()
    driver.click("Continue: Search lab")
    assert drawn == pytest.approx((330, 500), abs=2)
    assert [edge.weight for edge in driver.scene.match.state.drawing.edges] == [75, 3]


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


def test_typing_names_a_new_vertex(driver):
    driver.click("Search lab")
    driver.click("Draw a graph")

    def typewrite(text):
        for letter in text:  # as a keyboard does, whether or not a field has the focus
            shift = pygame.KMOD_LSHIFT if letter.isupper() else 0
            driver.post(pygame.KEYDOWN, key=ord(letter.lower()), mod=shift, unicode=letter)
            driver.type(letter)
            driver.post(pygame.KEYUP, key=ord(letter.lower()), mod=shift)

    for point, name in (
        ((200, 200), "Arad"),
        ((500, 200), "dej"),
        ((500, 500), ""),
        ((200, 500), ""),
    ):
        driver.click(point)
        typewrite(name)
    driver.press("Ctrl+Z", "A")  # an untouched name leaves Undo to the graph
    typewrite("Deva")
    driver.press("Enter", "E")
    game = driver.scene.controller
    drawing = game.match.state.drawing
    assert (list(drawing.places), drawing.directed) == (["Arad", "dej", "A", "Deva"], False)
    assert not game.editing


def open_romania(driver, *methods):
    driver.drop(ROMANIA)
    driver.scene.controller.play(Change(start="Arad", goal="Bucharest", methods=methods))
    found(driver)
    return driver.scene.controller


def gap(box, point):
    x, y = point
    return math.dist(point, (min(max(x, box.x), box.right), min(max(y, box.y), box.bottom)))


def check_labels(driver):
    """Return the names on the selected lane's labels, none of which may mislead."""
    screen, game = driver.scene.screen, driver.scene.controller
    renderer = screen.renderer
    labels = renderer.labels_for(screen._display(game.lane, 1)).places
    for name, (label, _) in labels.items():
        own = renderer.point(name)
        assert label.name_box.overlap(label.rest).h < 0.01
        for other in map(renderer.point, set(renderer.places) - {name}):
            assert gap(label.box, other) > max(renderer.radius, gap(label.box, own))
            assert math.dist(label.name_box.centre, other) > math.dist(label.name_box.centre, own)
    for (a, _), (b, _) in combinations(labels.values(), 2):
        assert min(a.box.overlap(b.box)[2:]) < 0.01
    return {written.replace("\n", " ") for _, written in labels.values()}


def test_no_name_lies_under_the_zoom_buttons(open_app):
    driver = open_app(size=(1280, 720))
    driver.drop(ROMANIA.parent / "traces" / "correct.trace.json")
    driver.settle()
    driver.click("Search 2")
    screen = driver.scene.screen
    labels = screen.renderer.labels_for(screen._display(1, 1)).places
    assert min(labels["Eforie"][0].box.overlap(driver.control("Zoom").box)[2:]) <= 0


def test_no_name_covers_another_vertex_or_stands_nearer_to_one(open_app):
    driver, chance = open_app(size=(1280, 720)), random.Random(0)
    game = open_romania(driver, *map(Method, list(Algorithm)[1:5]))
    assert check_labels(driver) == set(game.match.state.drawing.places)
    driver.press("P")
    assert len(check_labels(driver)) == 20
    for key in EXAMPLES:
        driver.app.play(driver.scene.game, match := GraphMatch.of_example(key))
        usable = [m for m in map(Method, Algorithm) if not m.objection(match.problem)]
        driver.scene.controller.play(Change(methods=tuple(chance.sample(usable, 4))))
        found(driver)
        assert check_labels(driver)


def test_each_search_is_shown_at_every_size_of_step_and_in_every_view(driver):
    game = open_romania(driver, Method())
    for key, cost in zip("6789", (450, 450, 418, 418), strict=True):
        driver.press(key)
        assert found(driver).cost == cost
        driver.press("Home", *".S.S..SPVVVVP", "End")
        assert str(cost) in game.explanation.headline
    driver.press("3", "O", "Enter", "O", "Down", "Enter")
    assert (len(found(driver)), game.method.keeps_stale_entries) == (20, True)
    assert game.explanation.detail == "Each node’s g is its least cost from Arad."


def test_a_clicker_works_the_quiz_and_f_can_be_hidden(driver):
    game = open_romania(driver, Method())
    driver.press("P", "Q", "F")
    display = driver.scene.screen._display(0, 1)
    texts = [costs_text(s, "f", False, display.hides_key_of(s)) for s in game.moment.frontier()]
    assert texts == ["140 + 253 = ?", "118 + 329 = ?", "75 + 374 = ?"]
    driver.press("PageDown")
    assert game.explanation.headline.startswith("Sibiu is next")
    driver.press("PageDown")
    assert driver.ui.focus == "Cost"
    driver.press("PageDown", "PageUp", "PageDown")
    assert (game.explanation.headline, game.quiz.asked) == ("Fagaras’s g is 239.", 0)


def test_the_steps_and_a_worksheet_are_saved_as_pdf(driver, tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "MAX_PAGES", 3)
    game = open_romania(driver, Method())
    driver.press(".")
    for choice, count, width in (
        ("A PDF of the steps", 3, 842),
        ("A worksheet and its key", 2, 596),
    ):
        driver.press("Ctrl+E")
        driver.click(choice)
        driver.type(str(path := tmp_path / f"{count}.pdf"))
        driver.press("Enter")
        driver.until(lambda: not driver.app.dialogs)
        with PdfParser.PdfParser(str(path)) as pdf:
            widths = [round(pdf.read_indirect(page)[b"MediaBox"][2]) for page in pdf.pages]
        assert widths == [width] * count
    assert (game.playback.step, theme.PANEL) == (1, "#171E2A")
    sheet = worksheet_of(game.traces[0])
    assert [row[4] for row in sheet.rows] == ["366", "393", "413", "415", "417", "418"]
    assert sheet.rows[0][-1] == "Sibiu: 393, Timisoara: 447, Zerind: 449"
