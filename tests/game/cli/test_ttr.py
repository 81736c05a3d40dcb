import json
import subprocess
import sys

import pytest

from game.bootstrap import ROOT
from tests.solvers.ttr.tables import USA

POSITION = {
    "hand": {"Purple": 3, "wild": 1},
    "tickets": [["denver", "PITTSBURGH"], ["El Paso", "Denver"]],
    "face_up": ["red", "red", "blue", "white", "locomotive"],
    "players": [
        {"routes": [["Santa Fe", "Denver", "gray"], ["Santa Fe", "El Paso", "grey"]]},
        {"routes": [["Chicago", "St. Louis", "green"]], "cards": 3},
    ],
}


def with_routes(*rows):
    return {"tickets": [], "players": [{"routes": routes} for routes in rows]}


def test_advice_has_the_promised_fields_however_the_file_was_saved(frontier, as_saved):
    advice = frontier(
        "ttr",
        "advise",
        "-",
        "--json",
        "--rollouts=0",
        stdin=as_saved(json.dumps(POSITION, indent=1)),
    ).json
    assert set(advice["moves"][0]) == {"move", "why", "win_chance", "margin", "as_good"}
    claim = {"claim": ["Denver", "Omaha", "pink"], "pay": {"pink": 3, "locomotive": 1}}
    assert claim in [hint["move"] for hint in advice["moves"]]
    assert [(t["cities"], t["status"], t["trains_needed"]) for t in advice["tickets"]] == [
        (["Denver", "Pittsburgh"], "open", 11),
        (["Denver", "El Paso"], "done", 0),
    ]
    assert (advice["plan"]["trains"], advice["plan"]["exact"]) == (11, True)


def test_advice_for_people(frontier):
    out = frontier("ttr", "advise", "-", "--rollouts=0", stdin=json.dumps(POSITION)).out
    assert "Shortest way: 11 more trains, with 41 left" in out
    assert "\n1. " in out


def test_score(frontier):
    mine = {"routes": POSITION["players"][0]["routes"], "tickets": POSITION["tickets"]}
    table = json.dumps({"players": [mine, {"routes": [], "tickets": []}]})
    assert frontier("ttr", "score", "-", "--json", stdin=table).json == {
        "players": [
            {
                "routes": 4,
                "tickets": -7,
                "longest_path": 4,
                "bonus": 10,
                "globetrotter": 0,
                "total": 7,
            },
            {
                "routes": 0,
                "tickets": 0,
                "longest_path": 0,
                "bonus": 0,
                "globetrotter": 0,
                "total": 0,
            },
        ],
        "winners": [0],
    }
    assert "Seat 0 wins." in frontier("ttr", "score", "-", stdin=table).out


SIXES = [[r.a, r.b, r.colour] for r in USA.routes if r.length == 6]
ROUTE = ["Denver", "Omaha", "pink"]
GREY_DOUBLE = ["Dallas", "Houston", "grey"]


@pytest.mark.parametrize(
    ("position", "causes"),
    [
        (with_routes([["Denvr", "Omaha", "pink"]], []), ["players[0].routes[0]", 'mean "Denver"']),
        (with_routes([ROUTE], [ROUTE]), ["players[1].routes[0]", "owned twice"]),
        (with_routes([GREY_DOUBLE], [GREY_DOUBLE]), ["closes the other half"]),
        (with_routes(SIXES[:8], []), ["48 trains", "45"]),
        (with_routes([["Denver", "Miami", "red"]], []), ["no route joins"]),
        (with_routes([["Denver", "Omaha", "red"]], []), ["is pink, not red"]),
        ({**POSITION, "seat": 2}, ["seat"]),
        ({**POSITION, "hand": {"red": -1}}, ["hand"]),
        ({**POSITION, "map": "moon"}, ["unknown map"]),
        ({"players": []}, ['"tickets" is missing']),
        ([], ["expected {names: values}, got a [list]"]),
    ],
)
def test_bad_positions_are_refused(frontier, position, causes):
    frontier("ttr", "advise", "-", "--json", stdin=json.dumps(position)).refused(*causes)


def test_broken_json_and_bad_limits_are_refused(frontier):
    frontier("ttr", "score", "-", stdin='{"players": [').refused("broken JSON", "column 14")
    frontier("ttr", "bot", "--seconds", "nan").refused("--seconds")
    frontier("ttr", "bot", stdin="\n{}\n").refused("line 2")


def test_a_weak_bot_is_fixed_by_its_seed_and_keeps_no_state(frontier):
    line = json.dumps(POSITION) + "\n"
    answers = [
        frontier("ttr", "bot", "--level", "easy", "--seed", seed, stdin=line * 2).out.splitlines()
        for seed in range(12)
    ]
    assert all(first == second for first, second in answers)
    assert len({first for first, _ in answers}) > 1


def test_the_bot_answers_each_line_before_the_next_arrives():
    command = [sys.executable, ROOT / "main.py", "ttr", "bot", "--level=hard"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as bot:
        for _ in range(2):
            print(json.dumps(POSITION), file=bot.stdin, flush=True)
            assert set(json.loads(bot.stdout.readline())) & {"draw", "claim"}
    assert bot.returncode == 0


def test_own_maps_and_europe_are_chosen_by_flags(frontier, tmp_path):
    (routes := tmp_path / "routes.txt").write_text("Mill:Pond:2:red\nPond:Inn:3")
    (tickets := tmp_path / "tickets.txt").write_text("Mill:Inn")
    flags = "--map", routes, "--tickets", tickets, "--json"
    players = [{"routes": [["mill", "pond", "red"]], "tickets": [["Inn", "Mill"]]}]
    scores = frontier("ttr", "score", "-", *flags, stdin=json.dumps({"players": players})).json
    assert scores["players"][0]["total"] == 2 - 5 + 10
    position = {"tickets": [["Inn", "Mill"]], "players": [{"routes": players[0]["routes"]}]}
    assert (
        frontier("ttr", "advise", "-", *flags, stdin=json.dumps(position)).json["plan"]["trains"]
        == 3
    )
    table = json.dumps({"players": [{"routes": [], "tickets": [], "stations": ["Wien"]}]})
    scores = frontier("ttr", "score", "-", "--map", "europe", "--json", stdin=table).json
    assert scores["players"][0]["stations"] == 8
    tickets.write_text("Mill:Inn\nMill")
    frontier("ttr", "bot", *flags).refused("tickets.txt: line 2", "is not a ticket")


def test_more_cards_than_the_game_has_are_refused(frontier):
    players = [{"routes": []}, {"routes": [], "known_cards": {"red": 9}}]
    position = json.dumps({"tickets": [], "hand": {"red": 4}, "players": players})
    frontier("ttr", "advise", "-", stdin=position).refused("known_cards", "13 red cards")
