"""Play Ticket to Ride bots against each other and report win rates.

    python -m benchmarks.ttr_match --games 400 hard medium
    python -m benchmarks.ttr_match --games 400 --map europe expert:0.1 "path/to/some_bot.py"

A player is a level, `expert:SECONDS`, a count of rollouts as in `expert:x2000`, or any command that
speaks the `frontier ttr bot` protocol. Each deal is played once for each rotation of the seats.
"""

import argparse
import json
import math
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean

from solvers.jobs import Limit
from solvers.ttr import Level, Move, Outcome, View, choose_move, new_game, read_move, write_position
from solvers.ttr.advice.characters import CHARACTERS
from solvers.ttr.engine.simulator import load_kernels

Bot = Callable[[View], Move]


def make_bot(name: str) -> Bot:
    """Return the bot that a name stands for: a level, a limited expert, or a command."""
    if name in (*Level, *CHARACTERS):
        return partial(choose_move, level=name)
    if name.startswith("expert:"):
        effort = name.removeprefix("expert:")
        limit = Limit(playouts=int(effort[1:])) if effort[0] == "x" else Limit(float(effort))
        return partial(choose_move, level=Level.EXPERT, limit=limit, threads=1)
    pipe = subprocess.PIPE
    process = subprocess.Popen(shlex.split(name), stdin=pipe, stdout=pipe, text=True)

    def ask(view: View) -> Move:
        assert process.stdin and process.stdout
        print(json.dumps(write_position(view)), file=process.stdin, flush=True)
        return read_move(json.loads(process.stdout.readline()), view)

    return ask


def play(bots: Sequence[Bot], seed: int, board: str) -> Outcome:
    """Play one game between bots, and return its outcome."""
    state = new_game(len(bots), seed, board)
    while not state.over:
        state = state.play(bots[state.seat](state.view()))
    return state.outcome()


def wilson_interval(share: float, games: int) -> tuple[float, float]:
    """Return the 95% Wilson interval of a share of wins."""
    z2 = 1.96**2
    centre = (share * games + z2 / 2) / (games + z2)
    half = math.sqrt(z2 * (share * (1 - share) * games + z2 / 4)) / (games + z2)
    return max(0.0, centre - half), centre + half


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="+")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="of the first deal")
    parser.add_argument("--map", default="usa")
    options = parser.parse_args()
    load_kernels()
    bots = list(map(make_bot, options.players))
    count = len(options.players)
    shares: list[list[float]] = [[] for _ in bots]
    totals: list[list[int]] = [[] for _ in bots]
    start = time.perf_counter()
    for game in range(options.games):
        seating = [(seat + game) % count for seat in range(count)]
        outcome = play([bots[each] for each in seating], options.seed + game // count, options.map)
        for seat, player in enumerate(seating):
            shares[player].append((seat in outcome.winners) / len(outcome.winners))
            totals[player].append(outcome.scores[seat].total)
        so_far = f"{sum(shares[0]):g} of {game + 1}"
        print(f"{so_far}, {fmean(totals[0]):.1f} to {fmean(totals[1]):.1f}", file=sys.stderr)
    for name, won, scored in zip(options.players, shares, totals, strict=True):
        low, high = wilson_interval(fmean(won), len(won))
        print(f"{name}: {fmean(won):.1%} ({low:.1%} to {high:.1%}), mean score {fmean(scored):.1f}")
    print(f"{options.games} games in {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
