import random
from itertools import pairwise
from math import inf

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.graph import (
    Graph,
    NegativeWeight,
    NoPath,
    Trace,
    UGraph,
    a_star,
    breadth_first_path,
    depth_first_path,
    dijkstra,
    dijkstra_path,
    is_reachable,
    reachable,
)

SIZE = 9
VERTEX = st.integers(0, SIZE - 1)


@st.composite
def twins(draw):
    """The same graph in this library and in networkx."""
    graph, oracle = (
        (Graph(), nx.MultiDiGraph()) if draw(st.booleans()) else (UGraph(), nx.MultiGraph())
    )
    for vertex in range(SIZE):
        graph.add_vertex(vertex)
        oracle.add_node(vertex)
    for a, b, weight in draw(
        st.lists(st.tuples(VERTEX, VERTEX, st.integers(0, 9)), min_size=6, max_size=30)
    ):
        graph.add_edge(a, b, weight)
        oracle.add_edge(a, b, weight=weight)
    return graph, oracle


@given(twins(), VERTEX)
def test_reach_and_distances_match_networkx(pair, start):
    graph, oracle = pair
    assert reachable(graph, start) == nx.descendants(oracle, start) | {start}
    assert dijkstra(graph, start) == nx.single_source_dijkstra_path_length(oracle, start)


@given(twins(), VERTEX, st.integers(0, 99))
def test_paths_match_networkx(pair, start, seed):
    graph, oracle = pair
    for goal in range(SIZE):
        assert is_reachable(graph, start, goal) == nx.has_path(oracle, start, goal)
        if not nx.has_path(oracle, start, goal):
            for search in (depth_first_path, breadth_first_path, dijkstra_path):
                with pytest.raises(NoPath):
                    search(graph, start, goal)
            continue
        to_go = dict(nx.shortest_path_length(oracle, target=goal, weight="weight"))
        chance = random.Random(seed)  # admissible, but rarely consistent
        estimates = [to_go.get(vertex, 99) * chance.random() for vertex in range(SIZE)]
        any_path, fewest, cheapest, guided = paths = [
            depth_first_path(graph, start, goal),
            breadth_first_path(graph, start, goal),
            dijkstra_path(graph, start, goal),
            a_star(graph, start, goal, estimates.__getitem__),
        ]
        assert len(set(any_path.vertices)) == len(any_path.vertices)
        assert len(fewest.edges) == nx.shortest_path_length(oracle, start, goal)
        assert cheapest.cost == guided.cost == to_go[start]
        for path in paths:
            assert (path.vertices[0], path.vertices[-1]) == (start, goal)
            assert nx.is_path(oracle, path.vertices)
            assert [(e.source, e.target) for e in path.edges] == list(pairwise(path.vertices))


@given(twins(), VERTEX)
def test_the_frontier_of_a_trace_is_the_border_of_what_was_visited(pair, start):
    graph, oracle = pair
    trace = Trace()
    distances = dijkstra(graph, start, trace=trace)
    assert trace.at(0).frontier == {start: 0}
    for step in range(1, len(trace) + 1):
        moment = trace.at(step)
        assert moment.visited == dict(list(distances.items())[:step])
        assert set(moment.frontier) == nx.node_boundary(oracle, moment.visited)
        assert moment.current == trace.order()[step - 1]


def test_depth_first_search_has_no_recursion_limit():
    chain = Graph(pairwise(range(100_000)))
    assert len(depth_first_path(chain, 0, 99_999).vertices) == 100_000


def test_negative_weights_are_refused_until_they_are_removed():
    graph = Graph([("A", "B", 1), ("C", "D", -1)])
    with pytest.raises(NegativeWeight):
        dijkstra(graph, "A")
    graph.remove_vertex("D")
    assert dijkstra(graph, "A") == {"A": 0, "B": 1}


def test_a_star_looks_at_edges_in_the_order_in_which_they_were_added():
    graph = Graph([("S", "A"), ("S", "B"), ("S", "T")])
    trace = Trace()
    a_star(graph, "S", "T", {"S": 1, "A": 5, "B": 3, "T": 0}.get, trace=trace)
    assert list(trace.at(1).frontier) == ["A", "B", "T"]


def test_a_star_tries_a_vertex_with_an_infinite_estimate_last():
    graph = Graph([("S", "A"), ("A", "T")])
    assert a_star(graph, "S", "T", {"S": 0, "A": inf, "T": 0}.get).vertices == ("S", "A", "T")


def test_a_trace_that_is_used_again_holds_only_the_last_search():
    trace = Trace()
    for start in "AB":
        dijkstra(UGraph([("A", "B")]), start, trace=trace)
        assert (len(trace), trace.node_with(start)) == (2, 0)
