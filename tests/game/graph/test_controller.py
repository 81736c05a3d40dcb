"""The lab and the editor on a graph, and the guided examples."""

import re
from itertools import combinations

import networkx as nx
import pytest

from game.graph.controller import GraphController
from game.graph.examples import EXAMPLES
from game.graph.match import GraphMatch
from game.shell.storage import saves
from solvers import lab
from solvers.graph import load_graph
from solvers.graph.drawing import GraphDrawing
from solvers.lab.moment import StepSize


def open_match(host, match):
    game = host.control(GraphController, match)
    settle(host)
    return game


def settle(host):
    host.until(lambda: not host.worker.busy, step=0)


# For each page, the cost and the expansions of its last search, where its words give them.
CLAIMS = {
    "dijkstra": [(None, None), (12, None)],
    "dfs": [(5, None), (2, None)],
    "bfs": [(18, None), (8, None)],
    "greedy": [(22, None), (12, None)],
    "a-star": [(4, 29), (None, 5)],
    "ties": [(8, 24), (8, 9)],
    "too-high": [(8, None), (None, None)],
    "inconsistent": [(9, None), (11, None)],
    "negative": [(6, None)],
    "deepening": [(None, 13), (9, None)],
    "both-ends": [(9, None)],
    "steiner": [(7, None), (None, None), (None, None)],
}


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_examples_figures_are_those_of_its_searches(key):
    example = EXAMPLES[key]
    for page, claims in zip(example.pages, CLAIMS[key], strict=True):
        trace = lab.search(
            lab.GraphProblem(example.drawing, page.start, page.goal), page.methods[-1]
        )
        for claim, found in zip(claims, (trace.cost, len(trace)), strict=True):
            assert claim is None or (
                claim == found and str(claim) in re.findall(r"\d+", page.words)
            )


def test_the_steiner_tree_is_the_cheapest_network():
    example = EXAMPLES["steiner"]
    weights = {edge.source + edge.target: edge.weight for edge in example.drawing.edges}
    networks = (edges for size in range(2, 6) for edges in combinations(weights, size))
    joining = [
        e
        for e in networks
        if set("ABC") <= max(nx.connected_components(nx.Graph(map(tuple, e))), key=len)
    ]
    costs = [sum(map(weights.get, page.marked)) for page in example.pages[1:]]
    assert costs == [14, 12] and min(sum(map(weights.get, e)) for e in joining) == 12


def test_a_guide_knows_when_its_search_has_been_changed(host):
    game = open_match(host, GraphMatch.of_example("too-high"))
    assert game.guide_applies
    game.slide_weight(0.3)
    assert not game.guide_applies
    game.turn_to(0)
    assert game.guide_applies


def test_the_heuristic_and_the_path_are_checked_and_a_slide_is_one_undo(host):
    game = open_match(host, GraphMatch.of_example("too-high"))
    check = game.heuristic_check
    assert (check.title, check.witness) == ("Not admissible", "A")
    game.playback.seek(99)
    assert game.explanation.detail == "That is 3 more (60%) than the best path, which costs 5."
    for weight in (0.8, 0.5, 0.3):
        game.slide_weight(weight)
    settle(host)
    assert (game.explanation.detail, game.heuristic_check.good) == ("No path costs less.", True)
    assert game.match.size == 1


def test_a_quiz_explains_each_wrong_answer(host):
    game = open_match(host, GraphMatch.of_example("dijkstra"))
    game.set_quiz(True)
    game.choose("B")
    assert game.explanation.headline == "No: B has g = 5, but A has 2."
    game.quiz.next_question()
    assert game.explanation.headline == "What is B’s g after the edge from A?"
    game.answer_cost("5")
    assert (
        game.explanation.headline
        == "No: that is the old way, but the new one replaces it. It is 4."
    )
    game.quiz.next_question()
    game.choose("B")
    game.quiz.next_question()
    game.answer_cost("7,0")
    assert (game.explanation.headline, game.quiz.right, game.quiz.asked) == ("Right.", 2, 4)


def test_a_race_shares_a_clock_and_stepping_keeps_its_place(host):
    game = open_match(host, GraphMatch.of_example("a-star"))
    game.playback.seek(3)
    step = game.moment.step
    game.set_step_size(StepSize.LINE)
    assert game.moment.step == game.playback.step == step
    for _ in range(4):
        game.add_lane()
    settle(host)
    game.playback.seek(9)
    assert [game.moment_of(lane).expansions for lane in range(len(game.lanes))] == [9, 5, 5, 9]


def test_every_edit_can_be_undone_saved_and_exported(host):
    game = host.control(GraphController, GraphMatch("mine", GraphDrawing()))
    editor = game.editor
    for spot in ((0, 0), (100, 0), (50, 80)):
        editor.click(None, spot)
    for pair, weight in (("AB", "2,5"), ("BC", "-1")):
        editor.join(*pair)
        editor.set_weight(weight)
    editor.set_weight("nan")
    game.choose("A")
    editor.drag("A", (-30, 7))
    editor.end_drag()
    editor.set_h("4")
    editor.rename("B")
    editor.rename('Mill "1"')
    assert host.notices == [
        "A weight is a number, such as 4 or 2.5.",
        'There is a vertex "B" already.',
    ]
    drawing = game.match.state.drawing
    assert game.match.state.start == 'Mill "1"'
    read = load_graph(game.exports()[0].make().decode())
    assert (read.h, read.positions['Mill "1"']) == ({'Mill "1"': 4}, (-30, -7))
    assert [edge.weight for edge in read.graph.edges()] == [2.5, -1]
    editor.remove()
    assert (game.match.state.start, len(game.match.state.drawing.edges)) == (None, 1)
    game.undo()
    again = GraphMatch.from_setup(host.saved.setup)
    saves.replay(again, host.saved)
    assert again.state.drawing == game.match.state.drawing == drawing
