import shutil
import subprocess
from collections import Counter
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.graph import Graph, NoSuchEdge, NoSuchVertex, UGraph
from solvers.graph.union_find import UnionFind

VERTEX = st.integers(0, 5)
EDITS = st.lists(
    st.tuples(st.sampled_from("eeervx"), VERTEX, VERTEX, st.integers(0, 9)), max_size=50
)


@pytest.mark.parametrize(("ours", "theirs"), [(Graph, nx.MultiDiGraph), (UGraph, nx.MultiGraph)])
@given(edits=EDITS)
def test_edits_match_networkx(ours, theirs, edits):
    graph, oracle = ours(), theirs()
    for label, (kind, a, b, weight) in enumerate(edits):
        if kind == "e":
            graph.add_edge(a, b, weight, label)
            oracle.add_edge(a, b, label, weight=weight)
        elif kind == "v":
            graph.add_vertex(a)
            oracle.add_node(a)
        elif kind == "r" and oracle.has_edge(a, b):
            newest = max(oracle[a][b])
            graph.remove_edge(a, b, newest)
            oracle.remove_edge(a, b, newest)
        elif kind == "x" and a in oracle:
            graph.remove_vertex(a)
            oracle.remove_node(a)
    assert graph.vertices() == list(oracle)
    assert Counter(edge.label for edge in graph.edges()) == Counter(k for *_, k in oracle.edges)
    for vertex in oracle:
        assert sorted(graph.neighbours(vertex)) == sorted(oracle[vertex])
        leaving = [(e.source, e.target, e.label, e.weight) for e in graph.edges_from(vertex)]
        assert sorted(leaving) == sorted(oracle.edges(vertex, keys=True, data="weight"))


def test_missing_things_raise_specific_errors():
    graph = Graph([("A", "B")])
    with pytest.raises(NoSuchEdge):
        graph.remove_edge("B", "A")
    with pytest.raises(NoSuchVertex):
        graph.neighbours("C")


@given(st.lists(st.tuples(VERTEX, VERTEX), max_size=8))
def test_union_find_matches_networkx(pairs):
    oracle, sets = nx.Graph(pairs), UnionFind(pairs)
    assert all(sets.connected(a, b) == nx.has_path(oracle, a, b) for a in oracle for b in oracle)


HOSTILE = ['say "hi"', "back\\slash\\", "a -> b; }", "&amp; <b>", "\\N", "Zürich"]


def test_dot_escapes_quotes_and_backslashes():
    assert '"say \\"hi\\"" -> "back\\\\slash\\\\";' in Graph([HOSTILE[:2]]).to_dot()


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_draws_names_and_labels_as_they_are():
    source = UGraph((name, "hub", 1, name) for name in HOSTILE).to_dot()
    svg = subprocess.run(["dot", "-Tsvg"], input=source.encode(), capture_output=True).stdout
    drawn = [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]
    assert sorted(drawn) == sorted([*HOSTILE, *HOSTILE, "hub"])
