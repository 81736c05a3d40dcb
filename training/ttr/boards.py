"""The boards that are trained on: the shipped ones, other rules for them, and random maps."""

import math
import random
from dataclasses import replace
from functools import cache
from itertools import combinations

from solvers.ttr import Board, Ruleset, load_board, parse_map
from solvers.ttr.rules.cards import COLOURS

_MAPS = 300
_PLAYERS = {2: 14, 3: 2, 4: 3, 5: 1}  # and how often each count is played


def random_table(chance: random.Random) -> tuple[Board, int]:
    """A board and a number of players."""
    players = chance.choices(list(_PLAYERS), list(_PLAYERS.values()))[0]
    kind = chance.random()
    if kind < 0.88:
        return load_board("usa" if kind < 0.6 else "europe"), players
    board = load_board("usa") if kind < 0.92 else _random_map(chance.randrange(_MAPS))
    if kind < 0.94:
        rules = Ruleset(
            opening_tickets=chance.choice([3, 4, 5]),
            drawn_tickets=chance.choice([3, 4]),
            longest_path_bonus=chance.choice([0, 10]),
            most_tickets_bonus=chance.choice([0, 10, 15]),
        )
        board = replace(board, rules=rules, trains=chance.choice([40, 45]))
    return board, players


@cache
def _random_map(seed: int) -> Board:
    """Points on a plane, joined where no third lies between them: a Gabriel graph."""
    chance = random.Random(seed)
    count = chance.choice([8, 14, 24, 32, 40, 50])
    side = math.sqrt(count) * chance.uniform(2.2, 3.6)
    places = [(chance.random() * side, chance.random() * side) for _ in range(count)]
    routes = []
    for a, b in combinations(range(count), 2):
        span = math.dist(places[a], places[b])
        others = (p for n, p in enumerate(places) if n not in (a, b))
        if all(math.hypot(math.dist(p, places[a]), math.dist(p, places[b])) > span for p in others):
            for _ in range(1 + (chance.random() < 0.25)):
                colour = "grey" if chance.random() < 0.35 else chance.choice(COLOURS)
                routes.append(f"C{a}:C{b}:{max(1, min(6, round(span)))}:{colour}")
    pairs = chance.sample(list(combinations(range(count), 2)), max(20, count))
    return parse_map("\n".join(routes), "\n".join(f"C{a}:C{b}" for a, b in pairs))
