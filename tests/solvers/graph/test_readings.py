"""Files as people really write them. Each is read in its one sensible way, or refused."""

import pytest

from solvers import BadInput
from solvers.graph import ReadOptions, load_graph
from solvers.notes import collecting


def reading(text, format=None, **options):
    """Return a text's edges as in "A>B:5 B>C:3", with a dash for an edge that leads both ways."""
    graph = load_graph(text, format, options=ReadOptions(**options)).named().graph
    joint = ">" if graph.directed else "-"
    return " ".join(f"{e.source}{joint}{e.target}:{e.weight}" for e in graph.edges())


YED = (
    '<graphml xmlns:y="y"><graph><edge source="A" target="B"><data key="d"><y:EdgeLabel>road'
    "</y:EdgeLabel><y:EdgeLabel>5</y:EdgeLabel></data></edge></graph></graphml>"
)
READINGS = {
    "A -> B: 5\nB -> C: 3": "A>B:5 B>C:3",
    "A->B 5\nB->C 3": "A>B:5 B>C:3",
    "A->B\nC<-B": "A>B:1 B>C:1",
    "A - B 5\nB - C 3": "A-B:5 B-C:3",
    "A to B 5\nB to C 3": "A-B:5 B-C:3",
    "A;B;5;directed\nB;C;3;directed": "A>B:5 B>C:3",
    "from,to,weight,oneway\nA,B,2,WAHR\nB,C,3,FALSCH": "A>B:2 B>C:3 C>B:3",
    "u,v,length,reversed\nA,B,2,True\nB,C,3,False": "A-B:2 B-C:3",
    "Nr;Von;Nach\n1;A;B\n2;B;C": "A-B:1 B-C:1",
    "Destino,Origen,km\nB,A,2\nC,B,3": "A-B:2 B-C:3",
    "id,a,b\n7,A,B\n8,B,C": "A-B:1 B-C:1",
    "from,to,width\nA,B,2\nB,C,3": "A-B:2 B-C:3",
    '"","V1","V2"\n"1","A","B"\n"2","B","C"': "A-B:1 B-C:1",
    ",0,1,2\n0,A,B,2\n1,B,C,3": "A-B:2 B-C:3",
    "3\nA B 5\nB C 3\nA C 9": "A-B:5 B-C:3 A-C:9",
    "3\n2\n0 1 0.5\n1 2 0.7": "0-1:0.5 1-2:0.7",
    "a b\nb c\nu v\nx y": "a-b:1 b-c:1 u-v:1 x-y:1",
    "Mill,Pond\nSource,Pond\nSource,Sink": "Mill-Pond:1 Source-Pond:1 Source-Sink:1",
    "1 2 3\n2 3 4\n3 4 1\n4 5 9": "1-2:3 2-3:4 3-4:1 4-5:9",
    "0 1 2\n1 2 5\n2 3 1": "0-1:2 1-2:5 2-3:1",
    "(0,0):(0,1)\n(0,1):(1,1)": "(0,0)-(0,1):1 (0,1)-(1,1):1",
    "Paris:London, Ontario\nLondon:Paris": "Paris-London, Ontario:1 London-Paris:1",
    'graph { A -- B [label="w=2"]; B -- C [label="w=3"] }': "A-B:2 B-C:3",
    "graph { 0 [name=Ash]; 1 [name=Birch]; 0 -- 1 }": "Ash-Birch:1",
    YED: "A-B:5",
}
REFUSALS = {
    "from,to,Fahrzeit\nA,B,5\nB,C,3\nC,D,#N/A": 'line 4: the weight "#N/A"',
    "A B 5 km\nB C 300 m": "km and m",
    "from,to,weight,unit\nA,B,5,km\nB,C,300,m": "km and m",
    "from,to,weight\nA,B,5 m\nB,C,200 ms": "different units",
    "from,to,weight\nA,B,2k\nB,C,950": 'line 2: the weight "2k"',
    "A: B\nB: C D\nC: A D": "adjacency list",
    "Mill: Pond, Inn\nPond: Inn\nInn: Mill": "adjacency list",
    "# Ash\nBirch 1\nCedar 9\n# Birch\nCedar 2\n": "LGL",
    ",0,1,2\n0,0,1,0\n1,1,0,2\n2,0,2,0": "adjacency matrix",
    "San Jose Oakland 40\nSan Jose Fremont 17": "in quotes",
}


@pytest.mark.parametrize("text", READINGS)
def test_a_file_gets_its_one_sensible_reading(text):
    assert reading(text) == READINGS[text]


@pytest.mark.parametrize("text", REFUSALS)
def test_a_file_with_no_sensible_reading_is_refused(text):
    with pytest.raises(BadInput, match=REFUSALS[text]):
        reading(text)


def test_a_blank_cell_between_tabs_keeps_its_column():
    with pytest.raises(BadInput, match="line 3: the edge has no weight"):
        reading("source\ttarget\tcost\ttoll_id\nA\tB\t2\t6\nB\tC\t\t7", "edgelist")


@pytest.mark.parametrize("blank_rows", [3, 500])
@pytest.mark.parametrize(
    ("format", "header", "early", "late"),
    [
        ("csv", "from,to,toll", "A,B,", "B,C,7"),
        ("csv", "from,to,weight", "A,B", "B,C,7"),
        ("csv", "here,there,toll", "A,B,", "B,C,7"),
        ("csv", "from,to,remark,toll", "A,B,,", "A,B,old,\n" * 50 + "B,C,,7"),
        ("edgelist", "from to toll", "A B", "B C 7"),
    ],
    ids=range(5),
)
def test_weights_are_found_however_late_they_begin(format, header, early, late, blank_rows):
    text = "\n".join([header, *[early] * blank_rows, late])
    with pytest.raises(BadInput, match="line 2: the edge has no weight"):
        reading(text, format)
    edges = reading(text, format, missing_weight=0).split()
    assert edges == ["A-B:0"] * (text.count("\n") - 1) + ["B-C:7"]


@pytest.mark.parametrize("blank_rows", [3, 500])
def test_a_late_column_that_is_not_the_weight_is_noted(blank_rows):
    text = "from,to,cost,toll\n" + "A,B,2,\n" * blank_rows + "B,C,3,7"
    with collecting() as notes:
        assert reading(text).endswith("A-B:2 B-C:3")
    assert notes == ['the weights are the column "cost", and not "toll"']


def test_a_stated_header_is_no_row_of_a_matrix():
    assert reading("0,1,2\n1,2,5\n2,3,7", header=True) == "1-2:5 2-3:7"


@pytest.mark.parametrize(
    ("remark", "directed"),
    [
        ("This graph is directed", True),
        ("Edges are one-way", True),
        ("Each line is a directed edge u v w", True),
        ("digraph", True),
        ("directed", True),
        ("Directed graph (each unordered pair of nodes is saved once): a.txt", True),
        ("Undirected: no", True),
        ("Directed edges: no", False),
        ("Directed? no", False),
        ("This is not a directed graph", False),
        ("directed by John Smith", False),
    ],
)
def test_a_direction_in_a_comment_is_obeyed(remark, directed):
    assert load_graph(f"# {remark}\n1 2 5\n2 3 7").graph.directed is directed


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("from,to,weight,Sens unique\nA,B,2,oui\nB,C,3,non", '"Sens unique" is left out'),
        ("digraph { A -> B [label=2, weight=10]; B -> C [label=3] }", 'have no "weight"'),
        ('graph { A -- B [label="2/5"] }', "every edge costs 1"),
        ("source,target\n1,2.0\n2,3.0", '"2" and "2.0" are different vertices'),
    ],
)
def test_what_might_surprise_is_noted(text, said):
    with collecting() as notes:
        load_graph(text)
    assert said in "; ".join(notes)
