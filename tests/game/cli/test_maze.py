import csv
import io

import pytest

MAZE = "#######\n#S.9.G#\n#.....#\n#######\n"
MAP = "type octile\nheight 3\nwidth 4\nmap\n..G.\n.@T.\nS.W.\n"
SCEN = (
    "version 1.0\n0 my map.map 4 3 0 0 3 2 5\n0\tm\t4\t3\t0\t2\t1\t2\t1.00\n0 m 4 3 0 0 1 0 1.41\n"
)


def solve(frontier, text, *options):
    return frontier("maze", "solve", "-", "--json", *options, stdin=text)


def test_heap_goes_round_costly_ground_and_queue_through_it(frontier):
    heap, queue = solve(frontier, MAZE).json, solve(frontier, MAZE, "--searcher", "queue").json
    assert (heap["cost"], len(heap["path"]), heap["open"]) == (6, 7, 10)
    assert (queue["cost"], queue["path"]) == (12, [[x, 1] for x in range(1, 6)])
    assert solve(frontier, MAZE, "--diagonal").json["cost"] == pytest.approx(2 + 2 * 2**0.5)
    assert "*" in frontier("maze", "solve", "-", stdin=MAZE).out


def test_files_as_people_save_them(frontier, as_saved):
    assert solve(frontier, as_saved(MAZE.lower())).json["cost"] == 6
    assert solve(frontier, as_saved(MAP.upper()), "--from", "0,2", "--to", "3,2").json["cost"] == 7


def test_a_walled_off_goal_is_status_1(frontier):
    ran = solve(frontier, "S.#G")
    assert (ran.status, ran.json["path"], ran.json["cost"], ran.json["visited"]) == (
        1,
        None,
        None,
        2,
    )


@pytest.mark.parametrize(
    ("text", "options", "causes"),
    [
        ("S..\n\n.G", [], ["line 3", "2 cells"]),
        ("S.\n.é\nG.", [], ["line 2, column 2", '"é"']),
        ("S.0G", [], ["line 1, column 3"]),
        ("..\n.G", [], ["no S"]),
        ("SG\n.G", [], ["line 2", "second G"]),
        ("S#G", ["--to", "1,0"], ["line 1", "on a wall"]),
        ("S#G", ["--from", "9,0"], ["outside"]),
        ("S#G", ["--from", "1"], ["X,Y"]),
        ("SG" + "." * 2000, [], ["line 1", "limit of 2001"]),
        ("", [], ["empty"]),
        (MAP, [], ["--from"]),
        (MAP.replace("height 3", "height 4"), [], ["height of 4"]),
        (MAP.replace("width 4", "width 99999"), [], ["line 3", "limit"]),
    ],
)
def test_bad_mazes_are_refused(frontier, text, options, causes):
    solve(frontier, text, *options).refused("" if "X,Y" in causes else "standard input", *causes)


def test_a_new_maze_follows_its_seed_and_can_be_solved(frontier, tmp_path):
    options = "maze", "new", "--size", "120x101", "--shotgun", 2, "--seed", 4
    frontier(*options, "-o", tmp_path / "maze.txt")
    text = frontier(*options).out
    assert (tmp_path / "maze.txt").read_text() == text
    assert "kernel" in solve(frontier, text).json["method"]
    for size in ("4x9", "2002x5"):
        frontier("maze", "new", "--size", size, "-o", tmp_path / "maze.txt").refused()
    assert (tmp_path / "maze.txt").read_text() == text
    frontier("maze", "new", "-o", tmp_path / "nowhere" / "maze.txt").refused("cannot be written")


def test_evaluate_reports_the_mazes_that_new_makes(frontier, tmp_path):
    files = "--csv", tmp_path / "e.csv", "--plot", tmp_path / "e.png"
    mazes = frontier("maze", "evaluate", "--mazes", 3, "--seed", 7, "--json", *files).json["mazes"]
    rows = list(csv.DictReader(io.StringIO((tmp_path / "e.csv").read_text())))
    text = frontier("maze", "new", "--shotgun", 1, "--seed", 9).out
    for name in ("stack", "queue", "heap"):
        found = solve(frontier, text, "--searcher", name).json
        share = pytest.approx(100 * found["visited"] / found["open"])
        assert mazes[2][name] == {
            "visited": found["visited"],
            "percent": share,
            "cost": found["cost"],
        }
        assert int(rows[2][f"{name}_visited"]) == found["visited"]
    assert (tmp_path / "e.png").read_bytes().startswith(b"\x89PNG")


def test_scenarios_count_mismatches(frontier, tmp_path, as_saved):
    (tmp_path / "m.map").write_text(MAP)
    command = "maze", "scenarios", tmp_path / "m.map", "-", "--json"
    ran = frontier(*command, stdin=as_saved(SCEN)).json
    assert (ran["costs"], ran["mismatches"]) == ([5, 1, 1], 1)
    assert frontier(*command, "--every", 2, stdin=SCEN).json["costs"] == [5, 1]
    ran = frontier(*command, stdin=SCEN.replace("0 0 3 2", "1 1 3 2")).json
    assert (ran["costs"], ran["blocked"]) == ([None, 1, 1], 1)
    frontier(*command, stdin=SCEN.replace("0 0 3 2", "0 0 9 2")).refused("line 2", "outside")
    frontier(*command, stdin="version 2").refused("line 1")


def test_a_failed_evaluation_replaces_neither_file(frontier, tmp_path):
    (tmp_path / "keep.png").write_text("mine")
    files = "--plot", tmp_path / "keep.png", "--csv", tmp_path / "nowhere" / "x.csv"
    frontier("maze", "evaluate", "--mazes", 1, *files).refused("x.csv")
    assert (tmp_path / "keep.png").read_text() == "mine"


def test_no_file_is_replaced_if_another_lies_in_a_read_only_folder(frontier, tmp_path, monkeypatch):
    locked, chart = tmp_path / "locked", tmp_path / "chart.png"
    locked.mkdir()
    (locked / "old.csv").write_text("old")
    chart.write_text("old")
    monkeypatch.setattr("os.access", lambda folder, mode: folder.name != "locked")
    frontier("maze", "evaluate", "--plot", chart, "--csv", locked / "old.csv").refused("read-only")
    assert chart.read_text() == "old"
