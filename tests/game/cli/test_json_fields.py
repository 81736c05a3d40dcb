"""Scripts rely on the fields of `--json`. A field may be added, but never renamed or dropped."""

import json
import sys

import pytest

from solvers import lab
from solvers.lab.posthoc import write_trace
from tests.game.cli.test_graph import ROADS
from tests.game.cli.test_maze import MAP, MAZE, SCEN
from tests.game.cli.test_planks import ACTIONS, LEVEL
from tests.game.cli.test_spider import BENT
from tests.test_public_api import commands

POSITION = {  # with a ticket on offer, and a plan that a rival could spoil
    "phase": "keep-tickets",
    "tickets": [["Los Angeles", "Seattle"]],
    "offered": [["Dallas", "New York"]],
    "keep_at_least": 1,
    "players": [{"routes": []}] * 2,
}
FILES = {
    "roads.txt": ROADS,
    "position.json": json.dumps(POSITION),
    "table.json": json.dumps({"map": "europe", "players": [{"routes": [], "tickets": []}] * 2}),
    "game.sgf": "(;GM[11]SZ[4];B[b2])",
    "maze.txt": MAZE,
    "a.map": MAP,
    "a.scen": SCEN,
    "input.txt": BENT,
    "answers.txt": "E U W",
    "a.trace.json": write_trace(lab.search(lab.GraphProblem([("A", "B")], "A", "B"))).decode(),
    "level.json": json.dumps(LEVEL),
    "actions.json": json.dumps(ACTIONS),
}

TICKET = "cities points status trains_needed routes_needed stations_needed"
SEARCHERS = ("stack", "queue", "heap")

# For each command line, the fields at each place in the answer. Lists are looked through.
ANSWERS = {
    "graph path roads.txt Mill Inn": {"": "path cost visited"},
    "graph distances roads.txt Isle": {"": "Isle Rock"},
    "ttr advise position.json --rollouts 0": {
        "": "moves tickets offered plan campaign rollouts clock give_up give_up_why blocks",
        "moves": "move why win_chance margin as_good",
        "tickets": TICKET,
        "offered": TICKET,
        "plan": "routes trains exact cards_needed threats",
        "plan threats": "route extra_trains tickets_lost exact",
    },
    "ttr score table.json": {
        "": "players winners",
        "players": "routes tickets longest_path bonus globetrotter stations total",
    },
    "games": {"": "games"},
    "opponents hex": {"": "opponents", "opponents": "id name rating style level margin"},
    "maze levels": {"": "levels", "levels": "name pack text shots best"},
    "spider levels": {"": "levels", "levels": "name pack text best descents"},
    "maze solve maze.txt --shots 1": {"": "path cost visited open seconds method shot positions"},
    "review game.sgf": {
        "": "moves players",
        "moves": "number seat played best loss grade why chance luck",
        "players": "name accuracy loss luck",
    },
    "hex show game.sgf": {"": "size black white to_move winner result"},
    "hex solve game.sgf": {"": "proven move nodes seconds"},
    "hex swaps --size 3": {"": "size cells", "cells a1": "advice chance proved"},
    "hex convert game.sgf": {"": "sgf"},
    "hex advise game.sgf --playouts 50": {
        "": "moves playouts seconds proven line",
        "moves": "cell win_rate visits reliable",
    },
    "lab grade heap none": {
        "": "passed problems",
        "problems": "name passed fault step why cause trace",
    },
    "lab check a.trace.json": {
        "": "passed traces refused",
        "traces": "name passed fault step why fits unchecked",
    },
    "lab problems heap": {"": "problems", "problems": "name input"},
    "maze solve maze.txt": {"": "path cost visited open seconds method"},
    "maze new --size 9x9": {"": "seed rows"},
    "maze evaluate --mazes 1 --size 9x9": {
        "": "mazes means",
        "mazes": "seed open stack queue heap",
        **{f"mazes {name}": "visited percent cost" for name in SEARCHERS},
        **{f"means {name}": "visited percent cost" for name in SEARCHERS},
    },
    "maze scenarios a.map a.scen": {"": "costs mismatches seconds blocked"},
    "spider solve input.txt": {"": "mazes", "mazes": "path moves"},
    "spider check input.txt answers.txt": {
        "": "valid mazes surplus",
        "mazes": "valid moves shortest reason",
    },
    "spider new --size 2x2x2": {"": "seed text"},
    "planks solve level.json": {"": "actions moves steps expanded table_entries seconds"},
    "planks check level.json actions.json": {"": "valid moves steps reason"},
    "planks new --size 5x5 --min-moves 1 --seed 1": {
        "": "width height stumps planks start goal version seed"
    },
}
WITHOUT_FIELDS = {"graph dot", "lab starter", "hex gtp", "ttr bot"}  # text, and two protocols


def fields_at(value, place):
    """The names in each object that the words of `place` lead to."""
    if isinstance(value, list):
        return {fields for each in value for fields in fields_at(each, place)}
    return fields_at(value[place[0]], place[1:]) if place else {frozenset(value)}


@pytest.mark.parametrize("line", ANSWERS)
def test_an_answer_has_its_listed_fields(frontier, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    failing_build = ["--build", f'"{sys.executable}" -S absent.py'] * ("lab grade" in line)
    answer = frontier(*line.split(), *failing_build, "--json").json
    for place, fields in ANSWERS[line].items():
        assert fields_at(answer, place.split()) == {frozenset(fields.split())}, place


def test_every_command_with_json_is_listed():
    flags = [path.split("/") for path, _ in commands()]
    offered = {" ".join(flag[1:-1]) for flag in flags if flag[-1] == "--json"}
    named = (" ".join(line.split()[:2]) for line in ANSWERS)
    named = {line.removesuffix(" game.sgf").removesuffix(" hex") for line in named}
    assert offered == named | WITHOUT_FIELDS
