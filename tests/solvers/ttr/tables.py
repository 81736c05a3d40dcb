"""Short ways to set up positions."""

import json
import random
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from solvers.ttr import (
    BuildStation,
    Claim,
    DrawTickets,
    Phase,
    load_board,
    new_game,
    parse_map,
    read_position,
)
from solvers.ttr.rules.piles import Piles
from solvers.ttr.rules.state import Player

USA = load_board()
EUROPE = load_board("europe")
TINY = parse_map("A:B:1\nB:C:2:red\nB:C:2:blue\nD:E:6", "A:C\nA:B\nA:E:7")
L = "locomotive"


def stored_position(name):
    path = Path(__file__).parents[2] / "data" / "ttr" / f"{name}.json"
    return read_position(json.loads(path.read_text()))


def route(a, b, half=0):
    return USA.between(a, b)[half]


def chain(*cities):
    """Return the USA's routes that lead through these cities in turn."""
    return tuple(route(a, b) for a, b in pairwise(cities))


def table(*players, seats=2, deck=("blue",) * 20, face_up=("red",) * 5, discards=(), **rest):
    """Return a state in mid-game. Each player is given as a dictionary of `Player` fields."""
    rows = [Player(**fields) for fields in players] + [Player()] * (seats - len(players))
    piles = Piles(0, tuple(deck), tuple(face_up), tuple(discards))
    fields = {"players": tuple(rows), "piles": piles, "phase": Phase.TURN, "turn": 10, **rest}
    return replace(new_game(len(rows), 0), **fields)


def random_game(players, seed, board=None):
    """Yield every state of a game of random legal moves, with few ticket draws."""
    chance = random.Random(seed)
    state = new_game(players, seed, board)
    yield state
    while not state.over:
        moves = state.view().legal_moves()
        kind = chance.choice([Claim, object, object, object])
        likely = [m for m in moves if isinstance(m, kind) and not isinstance(m, DrawTickets)]
        draws = [m for m in likely if kind is Claim or not isinstance(m, Claim | BuildStation)]
        state = state.play(chance.choice(draws if draws and chance.random() > 0.05 else moves))
        yield state
