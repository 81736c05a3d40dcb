"""Graph files, against what networkx writes and what their own specifications allow."""

import csv
import io
import pickle
import random

import networkx as nx
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from solvers import BadInput
from solvers.graph import AnnotatedGraph, Graph, UGraph, a_star, dijkstra, load_graph
from solvers.graph.formats import builder

ROADS = [("Mill", "Pond", 2), ("Pond", "Inn", 3.5)]
NAMES = ["पटना", "पाटन", "می\u200cشود", "میشود", "Inn", "inn", "C#", "7", "07", "é"]


def edges(read):
    return [(edge.source, edge.target, edge.weight) for edge in read.graph.edges()]


def as_csv(theirs):
    text = io.StringIO()
    rows = ([w, "x", b, a] for a, b, w in theirs.edges(data="weight"))
    csv.writer(text).writerows([["Cost (km)", "note", "To", "From"], *rows])
    return text.getvalue()


@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize(
    "write",
    [
        as_csv,
        lambda theirs: "\n".join(nx.generate_edgelist(theirs)),
        lambda theirs: "\n".join(nx.generate_edgelist(theirs, "\t", data=["weight"])),
        lambda theirs: "\n".join(nx.generate_graphml(theirs)),
    ],
    ids=["csv", "dicts", "tabs", "graphml"],
)
def test_what_networkx_writes_is_the_same_graph(kind, write):
    chance, theirs = random.Random(1), kind()
    for _ in range(60):
        theirs.add_edge(*chance.choices(NAMES, k=2), weight=chance.randrange(-4, 90) / 4)
    read = load_graph(write(theirs), directed=theirs.is_directed())
    assert edges(read) == list(theirs.edges(data="weight"))
    assert read.graph.directed == theirs.is_directed()


words = st.text('ab1 ()"\\n\n&;<#%-', min_size=1, max_size=6)
weights = st.sampled_from([1, 0, -2, 2.5, 1e-7])


@given(
    st.sampled_from([Graph, UGraph]), st.lists(st.tuples(words, words, weights, st.none() | words))
)
@example(Graph, [("a", "b", 1, "1\n"), ("b", "c", 1, "9 km")])
def test_our_own_dot_is_read_back(kind, written):
    ours = kind(written)
    ours.add_vertex("alone")
    back = load_graph(ours.to_dot()).graph
    assert (type(back), back.vertices(), back.edges()) == (kind, ours.vertices(), ours.edges())


@pytest.mark.parametrize(
    "text",
    [
        "#roads\nMill:Pond:2.0\n#see: this: page\nPond:Inn:3.5",
        "Mill,Pond,2\nPond,Inn,3.5",
        "Roads of 1900\n\nsource;target;weight\nMill;Pond;2\n;;\nPond;Inn;3,5",
        'sep=,\n,fromNode,toNode,length_m\n0,"Mill",Pond,2\n1, Pond ,Inn,"3,5"',
        "here,there,toll\nMill,Pond,2\nPond,Inn,3.5",
        "% konect\nsource target weight\nMill  Pond 2 # a lane\n#no more\nPond Inn 3.5",
        "cost to from\n2 Pond Mill\n3.5 Inn Pond",
        "Mill Pond {'colour': 'red, dark', 'weight': np.float64(2.0)}\nPond Inn {'weight': 3.5}",
        'STRICT Graph "g" {rankdir=LR edge[len=9] Mill--Pond; Pond:n--Mill[len=2] /* -- */\n'
        '# 1\n subgraph s {edge [len=3.5] "Po" + "nd" -- <Inn>} }',
        "graph { Mill -- Pond [label=2]; edge [weight=3.5]\n Pond -- Inn; }",
        '<graphml><key id="w" for="edge" attr.name="Weight"><default>2</default></key><graph>'
        '<edge source="Mill" target="Pond"/><edge source="Pond" target="Inn">'
        '<data key="w">3.5</data></edge></graph></graphml>',
    ],
    ids=range(11),
)
def test_one_graph_in_many_spellings(text):
    assert edges(load_graph(text)) == ROADS


def test_gephi_may_part_a_table_with_spaces():
    text = 'Source Target Weight\nMill Pond 2\nPond "Inn" 3.5'
    assert edges(load_graph(text, "csv")) == ROADS


def test_a_line_with_a_hash_is_an_edge_if_it_reads_as_one():
    assert load_graph("#note\n#a:#b\n# c:d", "colon").graph.vertices() == ["#a", "#b"]
    with pytest.raises(BadInput, match=r"line 2: .* negative"):
        load_graph("a:b\n#a:b:-1", "colon", allow_negative=False)


def test_a_subgraph_stands_for_each_of_its_vertices():
    read = load_graph("digraph { a -> {b c} -> d, e }")
    assert [a + b for a, b, _ in edges(read)] == ["ab", "ac", "bd", "be", "cd", "ce"]


def test_a_file_that_states_its_direction_is_obeyed():
    assert not load_graph("graph { a -- b }", directed=True).graph.directed
    arcs = load_graph("c roads\np sp 3 1\na 2 1 4.0\n")
    assert (arcs.graph.directed, len(arcs.graph), edges(arcs)) == (True, 3, [("2", "1", 4)])
    mixed = load_graph("Source,Target,Type\na,b,Undirected\nb,c,Directed")
    assert [a + b for a, b, _ in edges(mixed)] == ["ab", "bc", "ba"]


def test_positions_and_h_are_kept(tmp_path):
    theirs = nx.Graph([("a", "é")])
    theirs.add_node("a", x=1.5, y=-2.0, h=3, label="Mill")
    nx.write_graphml(theirs, tmp_path / "g.xml", encoding="mac-roman")
    for source in (tmp_path / "g.xml", 'graph { a [pos="1.5,-2!" h=3 label=Mill] a -- é }'):
        read = load_graph(source)
        assert read.graph.vertices() == ["a", "é"]
        assert (read.positions, read.h, read.labels) == ({"a": (1.5, -2)}, {"a": 3}, {"a": "Mill"})


@pytest.mark.parametrize(
    ("format", "text", "cause"),
    [
        ("csv", "from,to,cost\na,b,1\na,c,far", 'line 3: the weight "far"'),
        ("csv", "from,to,cost\na,b,2,5", "line 2: the row has 4 cells"),
        ("csv", 'from,to,cost\na,b,"1,234"', "line 2: .* decimals or thousands"),
        ("csv", 'from,to\na,"b\nc,d\n', "line 2: a quotation mark"),
        ("csv", "from;to;cost\na;b;2,5\nb;c;1.300", "line 3: .* decimals or thousands"),
        ("csv", "from,to\na,b\nc", "line 3: .* lacks a vertex"),
        ("csv", "\nname,age,town,job\nAl,3,Rome,cook", "line 2: no header"),
        ("csv", "Id,Label,age\n1,Ann,30\n2,Bo,40", "a table of vertices"),
        ("csv", "a;b\nb;c;d\ne\nf;a;g;h", "an adjacency list"),
        ("edgelist", "a b\nNew York Boston {}", "line 2: .* not two names"),
        ("edgelist", "a b 1\nb c 2\nNew York Boston 3", 'line 3: the weight "Boston"'),
        ("dot", "graph {\na -> b }", "line 2: .* written --"),
        ("dot", "graph {\na -- b;\nb -- c [weight=x];\n}", "line 3: the weight"),
        ("dot", 'graph {\na -- "b }', "line 2: a quotation mark"),
        ("dot", "graph {\na -- b;\n", "line 2: the file is cut off"),
        ("dot", "graph {" + "{" * 5000, "nested deeper"),
        ("graphml", "<graphml>\n<graph>\n</graphml>", "line 3: broken XML"),
        ("graphml", '<!DOCTYPE g [<!ENTITY a "b">]><graphml/>', "line 1: .* entity"),
        ("dimacs", "p sp 2 1\na 1 3 1", "line 2: the vertex 3"),
        ("dimacs", "p sp 2 2\na 1 2 1", "line 2: the file ends after 1 of the 2"),
        ("dimacs", "p sp 2 2000000", "line 1: .* limit of 1,000,000 edges"),
    ],
    ids=range(21),
)
def test_a_bad_file_gets_its_line_and_cause(format, text, cause):
    with pytest.raises(BadInput, match=cause):
        load_graph(text, format)


@pytest.mark.parametrize(
    ("head", "edge", "tail"),
    [
        ("# a:b\n", "a:b\n\n", ""),
        ("from,to\n", "a,b\n", ""),
        ("", "a b\n", ""),
        ("graph { // --\n", "a -- b\n", "}"),
        ("<graphml><graph>", '<edge source="a" target="b"/>', "</graph></graphml>"),
    ],
)
def test_the_limit_on_edges_is_exact_and_met_before_any_line_is_read(monkeypatch, head, edge, tail):
    monkeypatch.setattr(builder, "MAX_EDGES", 30)
    assert len(edges(load_graph(head + edge * 30 + tail))) == 30
    with pytest.raises(BadInput, match=r"^it holds more than the limit"):
        load_graph(head + edge * 31 + tail)


@pytest.mark.parametrize("directed", [False, True])
def test_a_packed_graph_is_an_ordinary_graph(monkeypatch, directed):
    def everything(graph):
        leaving = [(graph.edges_from(each), graph.weighted_neighbours(each)) for each in graph]
        return len(graph), graph.to_dot(), leaving, graph.negative_edge(), graph.directed

    chance = random.Random(2)
    text = "\n".join(":".join(chance.choices("12345", k=2) + [str(n - 3)] * 2) for n in range(40))
    plain = load_graph(text, "colon", directed=directed).graph
    monkeypatch.setattr(builder, "PACKED_FROM", 1)
    packed = pickle.loads(pickle.dumps(load_graph(text, "colon", directed=directed).graph))
    assert type(packed) is not type(plain)
    assert everything(packed) == everything(plain)
    for graph in (plain, packed):
        graph.add_edge("1", "new")
        graph.remove_vertex("2")
    assert everything(packed) == everything(plain)


@pytest.mark.parametrize("seed", range(10))
def test_an_estimate_from_positions_never_overestimates(seed):
    chance = random.Random(seed)
    places = {str(n): (chance.random() * 500, chance.random() * 500) for n in range(12)}
    graph = UGraph((*chance.sample(list(places), 2), chance.randint(1, 9)) for _ in range(40))
    estimate, costs = AnnotatedGraph(graph, places).estimate("0"), dijkstra(graph, "0")
    for vertex, cost in list(costs.items())[1:]:
        assert 0 < estimate(vertex) <= cost == a_star(graph, vertex, "0", estimate).cost
