"""The boards that are trained on: the shipped ones, and random maps."""

import math
import random
from functools import cache
from itertools import combinations

from solvers.ttr import Board, load_board, parse_map
from solvers.ttr.rules.cards import COLOURS

_MAPS = 300
_PLAYERS = {2: 14, 3: 2, 4: 3, 5: 1}  # and how often each count is played
_SHARES = {"usa": 52, "europe": 18, "nordic": 9, "usa-1910": 5, "usa-mega": 5, "usa-big-cities": 4}
_RANDOM_SHARE = 7


def random_table(chance: random.Random) -> tuple[Board, int]:
    """A board and a number of players."""
    players = chance.choices(list(_PLAYERS), list(_PLAYERS.values()))[0]
    name = chance.choices([*_SHARES, None], [*_SHARES.values(), _RANDOM_SHARE])[0]
    board = load_board(name) if name else _random_map(chance.randrange(_MAPS))
    return board, min(players, board.rules.most_players)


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
