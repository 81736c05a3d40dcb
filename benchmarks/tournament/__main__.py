"""Rate a game's characters by a seeded tournament, and write `assets/ratings.json`.

    python -m benchmarks.tournament hex --games 400 --minutes 60
    python -m benchmarks.tournament ttr --check --games 200

Every game is added to a log, so a run can be stopped and taken up again. A game stops counting once
either player's settings or the network have changed. After any other change to how they play,
start a new log. `--check` plays other seeds, and compares them with what the ratings foretell.
"""

import argparse
import math
import sys
from itertools import pairwise
from pathlib import Path

import msgspec

from benchmarks.tournament.games import GAMES
from benchmarks.tournament.log import Log
from benchmarks.tournament.ratings import compare, fit
from solvers import opponents
from solvers.files import write_atomically
from solvers.opponents import Measured, RatingsFile, Tournament


def store(game: str, ratings: dict[str, Measured]) -> None:
    """Replace one game's ratings in the file."""
    tournament = Tournament(GAMES[game].conditions, next(iter(ratings)), ratings)
    games = opponents.stored_ratings().games | {game: tournament}
    text = msgspec.json.format(msgspec.json.encode(RatingsFile(1, games)))
    write_atomically(opponents.RATINGS_FILE, text + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--games", type=int, default=400, help="for each pair, the log's included")
    parser.add_argument("--minutes", type=float, default=math.inf, help="of processor time")
    parser.add_argument("--only", nargs="+", metavar="ID", help="play only among these")
    parser.add_argument("--log", type=Path, help="by default GAME-tournament.jsonl")
    parser.add_argument("--check", action="store_true", help="test the stored ratings")
    options = parser.parse_args()
    rules = GAMES[options.game]
    log = Log(options.log or Path(f"{options.game}-tournament.jsonl"), options.game, options.check)
    pairs = [pair for pair in log.games if set(pair) <= set(options.only or pair)]
    log.extend(pairs, options.games, 60 * options.minutes)
    if options.check:
        sys.exit(bool(compare(log, opponents.stored_ratings().games[options.game].ratings)))
    games = [game for each in log.games.values() for game in each]
    ratings = fit(list(rules.characters), games, rules.anchor_rating)
    store(options.game, ratings)
    compare(log, ratings)
    steps = [0, *(upper.rating - lower.rating for lower, upper in pairwise(ratings.values()))]
    for (id, measured), step in zip(ratings.items(), steps, strict=True):
        print(f"{id:>10} {measured.rating:5} ± {measured.margin:3} {step:+5} {measured.games:6}")


if __name__ == "__main__":
    main()
