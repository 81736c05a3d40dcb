"""Every reader gives a result or a clear refusal. Set `FUZZ_CASES` for a longer run."""

import json
import os
import random
import re
import time
from functools import cache, partial
from pathlib import Path

import pytest

from game.catalogue import all_games
from game.coach.library.index import game_info
from game.coach.library.schedule import load_flashcards
from game.launch import WINDOW_GAMES
from game.levels.progress_store import ProgressStore
from game.planks.own_levels import own_levels
from game.players.people import People
from game.players.report import standing_of
from game.shell.opening import open_match
from game.shell.storage import saves
from game.shell.storage.settings import load_settings
from solvers import BadInput, Limit, lab, maze, planks, spider, ttr
from solvers.documents import parse_json
from solvers.files import decode
from solvers.grader.audit import auditing
from solvers.grader.grading import grade, problems_of
from solvers.grader.runner import Run
from solvers.grader.submissions import keep_trace
from solvers.graph import layout
from solvers.jobs import finish
from solvers.lab.posthoc import parse_trace, write_trace
from solvers.maze import formats as maze_formats
from solvers.maze.problem import ShotsProblem
from solvers.spider.formats import parse_answers
from solvers.ttr.formats.own_maps import with_places
from tests.solvers.ttr.tables import EUROPE, random_game

CASES, SEED = int(os.environ.get("FUZZ_CASES", 25)), os.environ.get("FUZZ_SEED", "0")
SAMPLES = Path(__file__).parent / "samples"
ODD_BYTES = [
    b"",
    b"\x00",
    b"\xff",
    b"\n",
    b":",
    b"[" * 5000,
    b"(" * 5000,
    b"\xed\xa0\x80",
    b'"',
    b"-",
]
ODD_WORDS = [
    b"-1",
    b"0",
    b"1",
    b"2",
    b"7",
    b"1e999",
    b"9" * 30,
    b"null",
    b"[]",
    b"{}",
    b"NaN",
    b"0.5",
]
ODD_VALUES = [None, True, -1, 0, 1, 3, 10**30, 0.5, "", "\ud800", "red", [], [[]], {}, [0, 0]]


def trace_of(problem, algorithm="astar"):
    return write_trace(lab.search(problem, lab.Method(algorithm))).decode()


LEVEL = planks.built_in_puzzles()[1].level
POSITION = next(s for s in random_game(2, 2, EUROPE) if s.view().tunnel).view()
MAP = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"
TEXTS = {
    "graph.txt": "Mill:Pond:2:lane\nPond:Inn\n# a note\nInn:Mill:0.5\n",
    "graph.csv": "from,to,cost\nMill,Pond,2\nPond,Inn,3\n",
    "graph.edgelist": "Mill Pond {'weight': 2}\nPond Inn {'weight': 3}\n",
    "graph.dot": 'digraph {\nA [pos="1,2", h=3];\nA -> B [label="x (2)"];\nB -> {C D}\n}\n',
    "graph.graphml": '<graphml><graph><edge source="A" target="B"/></graph></graphml>',
    "graph.gr": "c roads\np sp 3 2\na 1 2 2\na 2 3 3\n",
    "tree.yaml": "version: 1.4.0\nevents:\n- {type: expand, id: 0, g: 0}\n- {id: a, pId: 0}\n",
    "maze.trace.json": trace_of(lab.MazeProblem(maze.parse_maze("S.3\n.#G"))),
    "shots.trace.json": trace_of(ShotsProblem(maze.parse_maze("S#3\n.XG"), 1)),
    "graph.trace.json": trace_of(lab.GraphProblem([("A", "B", 2)], "A", "B")),
    "rounds.trace.json": trace_of(lab.GraphProblem([("A", "B", 2)], "A", "B"), "idastar"),
    "spider.trace.json": trace_of(lab.SpiderProblem(spider.new_maze(2, 1, 2))),
    "heap.trace.json": (SAMPLES / "heap-1.trace.json").read_text(),
    "game.sgf": "(;FF[4]GM[11]SZ[5]AB[a1]PL[W];W[b2]C[a \\] b](;B[c3];W[resign])(;B[d4]))",
    "golem.hsgf": "(;SZ[13];W[am];B[swap];W[gg])",
    "link.txt": "https://hexworld.org/board/#11c1,b4:sh4:p,a1",
    "maze.txt": "#####\n#S.3#\n#.XG#\n#####\n",
    "maze.map": MAP,
    "spider.txt": "1\n2 1 2\n0 0 0\n1 0 0\n010000 000110\n010000 000101\n",
    "level.json": json.dumps(planks.write_level(LEVEL)),
    "position.json": json.dumps(ttr.write_position(POSITION)),
    "table.json": '{"players": [{"routes": [["Denver", "Omaha"]], "tickets": [["LA", "NYC"]]}]}',
}
FILES = {name: text.encode() for name, text in TEXTS.items()}
FILES |= {path.name: path.read_bytes() for path in sorted(SAMPLES.glob("*.frontier"))}
FILES |= {
    name: (SAMPLES.parent / "data" / "files" / name).read_bytes()
    for name in ("yed-labels.graphml", "stated-direction.txt", "dir-both.dot", "goal.trace.yaml")
}


@pytest.fixture(autouse=True, scope="module")
def cached_layouts():
    """Lay out each different graph once, since most changes to a file leave its graph as it was."""
    lay_out = layout._lay_out_component

    @cache
    def remembered(count, lengths, *options):
        return lay_out(count, dict(lengths), *options)

    def look_up(count, lengths, *options):
        return remembered(count, tuple(lengths.items()), *options).copy()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(layout, "_lay_out_component", look_up)
        yield


def mutated(data, chance):
    start = chance.randrange(len(data))
    end = start + chance.choice([0, 1, 1, 5, 40])
    kind = chance.randrange(6)
    if kind >= 4 and data[:1] in b"{[":
        value = parent = json.loads(data)
        while True:
            key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            if not isinstance(parent[key], dict | list) or not parent[key] or chance.random() < 0.2:
                parent[key] = chance.choice(ODD_VALUES)
                return json.dumps(value).encode()
            parent = parent[key]
    if kind >= 3:
        word = chance.choice(list(re.finditer(rb"\w+", data)))
        return data[: word.start()] + chance.choice(ODD_WORDS) + data[word.end() :]
    return [
        data[:start],
        data[:end] + data[start:],
        data[:start] + chance.choice(ODD_BYTES) + data[end:],
    ][kind]


def fuzz(name, data, read):
    chance, refusals = random.Random(f"{SEED} {name}"), 0
    read(data)
    for _ in range(CASES):
        case, began = mutated(data, chance), time.monotonic()
        try:
            read(case)
        except BadInput as error:
            refusals += 1
            assert str(error).isprintable() and 10 < len(str(error)) < 600, case
        assert time.monotonic() - began < 30, case
    assert refusals


@pytest.mark.parametrize("name", FILES)
def test_files_that_the_window_opens(tmp_path, name):
    def read(data):
        (tmp_path / name).write_bytes(data)
        game_info(open_match(tmp_path / name, WINDOW_GAMES).match, all_games())

    fuzz(name, FILES[name], read)


@pytest.mark.parametrize("name", TEXTS)
def test_each_kind_of_file_opens_alike_however_it_was_saved(tmp_path, name, as_saved):
    matches = []
    for data in (FILES[name], as_saved(TEXTS[name])):
        (tmp_path / name).write_bytes(data)
        matches.append(open_match(tmp_path / name, WINDOW_GAMES).match)
    assert len({(match.summary(), str(saves.snapshot(match).moves)) for match in matches}) == 1


def test_a_file_whose_questions_have_been_answered(tmp_path):
    answers = {"source": "a", "target": "3", "weight": "km", "decimal": "comma", "header": True}

    def read(data):
        (tmp_path / "roads.csv").write_bytes(data)
        open_match(tmp_path / "roads.csv", WINDOW_GAMES, answers | {"missing_weight": 1})

    fuzz(
        "answered", b"a;id;b;km;time\nMill;1;Pond;1.200;2\nPond;2;Inn;;3\nInn;3;Mill;0,5;4\n", read
    )


def advise(text):
    ttr.advise(ttr.read_position(parse_json(text)), Limit(0.02, 0))


OTHER_READERS = {
    "routes": ("A:B:2:red\nA:B:2\nB:C:6:None\n", lambda text: ttr.parse_map(text, "A:B")),
    "tickets": ("A:B\nA:C:9\n", lambda text: ttr.parse_map("A:B:2\nB:C:6", text)),
    "routes.csv": (
        "from,to,length,colour,tunnel\nA,B,2,red,no\nB,C,6,,yes\n",
        lambda text: ttr.parse_map(text, "A:B"),
    ),
    "tickets.csv": ("from,to,points\nA,B,2\nA,C,9\n", partial(ttr.parse_map, "A:B:2\nB:C:6")),
    "cities.csv": (
        "city,latitude,longitude\nA,50.5,4\nB,48,2.25\nC,52,-1\n",
        partial(with_places, ttr.parse_map("A:B:2\nB:C:6", "A:B")),
    ),
    "checked trace": (
        trace_of(lab.GraphProblem([("A", "B", 2), ("B", "C", 1), ("A", "C", 4)], "A", "C")),
        lambda text: finish(auditing(parse_trace(text.encode()))),
    ),
    "advice": (TEXTS["position.json"], advise),
    "move": (
        '{"claim": ["Paris", "Brest", "black"], "pay": {"black": 3}}',
        lambda text: ttr.read_move(parse_json(text), POSITION),
    ),
    "scenarios": (
        "version 1\n0\tm.map\t3\t2\t0\t0\t2\t0\t4\n",
        lambda text: maze_formats.parse_scenarios(text, maze_formats.parse_maze(MAP)),
    ),
    "answers": (
        "E U W\n",
        lambda text: parse_answers(text.encode(), spider.parse_mazes(TEXTS["spider.txt"]).mazes),
    ),
    "actions": (
        '[["walk", [2, 1]], ["lift", [0, 1]]]',
        lambda text: planks.read_actions(parse_json(text)),
    ),
}


@pytest.mark.parametrize("name", OTHER_READERS)
def test_files_that_only_commands_read(name):
    text, read = OTHER_READERS[name]
    fuzz(name, text.encode(), lambda data: read(decode(data)))


_BY_EDGES = b"expand 0\ngenerate 2 5\ngenerate 1 1\nexpand 2\npath 0 2\n"
_BY_COST = b"expand 0\ngenerate 1 1\ngenerate 2 5\nexpand 1\ngenerate 2 2\nexpand 2\npath 0 1 2\n"
PRINTED = {"dfs": _BY_EDGES, "bfs": _BY_EDGES, "dijkstra": _BY_COST, "astar": _BY_COST}
PRINTED["heap"] = b"heap 1\nheap 1 2\nheap 1 2 3\nheap 2 3\n"


@pytest.mark.parametrize("task", PRINTED)
def test_whatever_a_students_program_prints_is_graded(tmp_path, monkeypatch, task):
    problem = next(each for each in problems_of(task) if each.name in ("detour", "lone-child"))
    monkeypatch.setattr("solvers.grader.grading.problems_of", lambda *_: [problem])

    def read(data):
        report = grade(task, lambda *_: Run(data.decode(errors="replace")))
        if trace := keep_trace(task, report, tmp_path):
            open_match(trace, WINDOW_GAMES)
        if report.first_failure:
            raise BadInput(report.first_failure.fault.words)

    fuzz(task, PRINTED[task], read)


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*-[0-9].json")), ids=lambda path: path.stem)
def test_files_in_the_data_folder(data_folder, sample):
    def read(data):
        name = "results/hex-0" if sample.stem.startswith("result") else sample.stem[:-2]
        (path := data_folder / f"{name}.json").unlink(missing_ok=True)
        path.write_bytes(data)
        reports = []
        standing_of("first", "hex", all_games()["hex"].opponents(), reports.append)
        load_flashcards()
        for load in (
            load_settings,
            own_levels,
            People,
            partial(ProgressStore, "hex"),
            partial(ProgressStore, "planks"),
        ):
            load(reports.append)
        if reports:
            raise BadInput(reports[0])

    (data_folder / "results").mkdir(parents=True)
    fuzz(sample.name, sample.read_bytes(), read)


def test_a_refusal_quotes_only_the_start_of_a_long_value(tmp_path):
    save = FILES["graph-1.frontier"].replace(b"Dijkstra", b"D" * 5000)
    (tmp_path / "long.frontier").write_bytes(save)
    with pytest.raises(BadInput, match=r"algorithm: .{,130}$"):
        open_match(tmp_path / "long.frontier", WINDOW_GAMES)
