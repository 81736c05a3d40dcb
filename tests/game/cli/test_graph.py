import pytest

from game.launch import WINDOW_GAMES
from game.shell.opening import open_match
from solvers.graph import dijkstra

ROADS = "Mill:Inn:9\nMill:Pond:1:lane\nPond:Café:2.5\nCafé:Inn\nMill:Inn:7\nIsle:Rock\n"


def test_each_algorithm_finds_its_kind_of_path(frontier):
    def path(*options):
        return frontier("graph", "path", "-", "Mill", "Inn", "--json", *options, stdin=ROADS).json

    assert path() == {"path": ["Mill", "Pond", "Café", "Inn"], "cost": 4.5, "visited": 4}
    assert path("--algorithm", "BFS") == {"path": ["Mill", "Inn"], "cost": 7, "visited": 2}
    assert path("--algorithm", "dfs")["path"][-1] == "Inn"


def test_no_path_is_status_1(frontier):
    ran = frontier("graph", "path", "-", "Inn", "Mill", "--directed", "--json", stdin=ROADS)
    assert (ran.status, ran.json) == (1, {"path": None, "cost": None, "visited": 1})


def test_distances_are_the_same_however_the_file_was_saved(frontier, as_saved):
    ran = frontier("graph", "distances", "-", "mill", "--json", stdin=as_saved(ROADS))
    assert ran.json == {"Mill": 0, "Pond": 1, "Café": 3.5, "Inn": 4.5}


def test_output_for_people_keeps_names_as_text(frontier):
    ran = frontier("graph", "distances", "-", "[bold]A", stdin="[bold]A:\x1b[2JB:2")
    assert ran.out.split() == ["Vertex", "Cost", "[bold]A", "0", "\\x1b[2JB", "2"]


def test_a_table_is_aligned_and_never_wrapped(frontier, monkeypatch):
    for name, value in {"COLUMNS": "20", "TERM": "dumb", "FORCE_COLOR": "1"}.items():
        monkeypatch.setenv(name, value)
    long = "far " * 30 + "away"
    ran = frontier("graph", "distances", "-", "東京", stdin=f"東京:{long}:12")
    assert ran.out.splitlines() == [f"{'Vertex':124}  Cost", f"{'東京':122}     0", f"{long}    12"]


def test_dot_lists_each_edge_once(frontier):
    assert frontier("graph", "dot", "-", stdin=ROADS).out.count(" -- ") == 6


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        ("A:B\nlonely", ["line 2", "not an edge"]),
        ("A:B:far", ["line 1", '"far" is not a number']),
        ("A:B:nan", ["not a number"]),
        ("A:B\n\nB:C:-1", ["line 3", "negative"]),
        ("A:\n", ["lacks a vertex"]),
        ("", ["no edges"]),
        ("A:C", ['unknown vertex "B"']),
    ],
)
def test_bad_files_are_refused(frontier, tmp_path, text, causes):
    (tmp_path / "roads.txt").write_text(text)
    frontier("graph", "path", tmp_path / "roads.txt", "A", "B").refused("roads.txt", *causes)


def test_bad_usage_is_one_line(frontier, tmp_path):
    frontier("graph", "path", "-", "A").refused("TO", "frontier graph path --help")
    frontier("graph", "dot", tmp_path / "absent").refused("absent", "no such file")
    frontier("graph", "dot", tmp_path).refused("folder")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("edges.csv", "Source,Target,weight\n1,2,2\n2,3,3\n1,3,9\n"),
        ("colons.csv", "1:2:2\n2:3:3\n"),
        ("roads.edgelist", "1 2 {'weight': 2}\n2 3 {'weight': 3}\n"),
        ("roads.edges", "1 2 2\n2 3 3\n"),
        ("roads.dot", "graph {\n1 -- 2 [label=2];\n2 -- 3 [label=3];\n}\n"),
        ("roads.gr", "c roads\np sp 3 3\na 1 2 2\na 2 3 3\na 1 3 9\n"),
    ],
)
def test_other_tools_files_are_searched_and_opened(frontier, tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-16")
    assert frontier("graph", "path", tmp_path / name, 1, 3, "--json").json["cost"] == 5
    match = open_match(tmp_path / name, WINDOW_GAMES).match
    again = type(match).from_setup(match.write_setup())
    assert dijkstra(again.state.drawing.graph(), "1") == {"1": 0, "2": 2, "3": 5}


def test_the_format_can_be_named(frontier):
    ran = frontier("graph", "distances", "-", "9:30", "--format=edgelist", "--json", stdin="9:30 x")
    assert ran.json == {"9:30": 0, "x": 1}


def test_greedy_is_fooled_by_h_and_a_star_is_not(frontier):
    text = "digraph { S->A [label=1] S->B [label=1] A->G [label=9] B->G [label=3] A [h=1] B [h=3] }"
    command = "graph", "path", "-", "S", "G", "--json", "--algorithm"
    assert frontier(*command, "greedy", stdin=text).json["cost"] == 10
    assert frontier(*command, "astar", stdin=text).json["cost"] == 4
