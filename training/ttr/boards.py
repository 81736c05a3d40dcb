"""The boards that are trained on: the shipped ones, and random maps."""

import math
import random
from functools import cache
from itertools import combinations

from solvers.ttr import Board, load_board, parse_map
from solvers.ttr.rules.cards import COLOURS

# How often each number of players, and each board, is chosen
_PLAYERS = {2: 12, 3: 3, 4: 3, 5: 2}
_SHARES = {"usa": 52, "europe": 18, "nordic": 9, "usa-1910": 5, "usa-mega": 5, "usa-big-cities": 4}
_RANDOM_SHARE = 7

_RANDOM_MAPS = 300
_DOUBLE_SHARE = 0.25  # of a random map's routes
_GREY_SHARE = 0.35


def random_setup(rng: random.Random) -> tuple[Board, int]:
    """Return a board and a number of players for some training games."""
    players = rng.choices(list(_PLAYERS), list(_PLAYERS.values()))[0]
    name = rng.choices([*_SHARES, None], [*_SHARES.values(), _RANDOM_SHARE])[0]
    board = load_board(name) if name else _random_map(rng.randrange(_RANDOM_MAPS))
    return board, min(players, board.rules.most_players)


@cache
def _random_map(seed: int) -> Board:
    """Return a map of random points, joined where no third lies between them: a Gabriel graph."""
    rng = random.Random(seed)
    count = rng.choice([8, 14, 24, 32, 40, 50])
    side = math.sqrt(count) * rng.uniform(2.2, 3.6)
    places = [(rng.random() * side, rng.random() * side) for _ in range(count)]
    routes = []
    for a, b in combinations(range(count), 2):
        span = math.dist(places[a], places[b])
        others = (p for n, p in enumerate(places) if n not in (a, b))
        if all(math.hypot(math.dist(p, places[a]), math.dist(p, places[b])) > span for p in others):
            tracks = 2 if rng.random() < _DOUBLE_SHARE else 1
            for _ in range(tracks):
                colour = "grey" if rng.random() < _GREY_SHARE else rng.choice(COLOURS)
                routes.append(f"C{a}:C{b}:{max(1, min(6, round(span)))}:{colour}")
    pairs = rng.sample(list(combinations(range(count), 2)), max(20, count))
    return parse_map("\n".join(routes), "\n".join(f"C{a}:C{b}" for a, b in pairs))
