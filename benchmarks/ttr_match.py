"""Play Ticket to Ride bots against each other and report win rates.

    python -m benchmarks.ttr_match --games 400 hard medium
    python -m benchmarks.ttr_match --games 400 hard "path/to/some_bot.py"

A player is a level, `expert:SECONDS`, or any command that speaks the `frontier ttr bot` protocol.
Each deal is played once for each rotation of the seats. If the first player is `expert:SECONDS`,
the win chances that it stated are set beside the outcomes.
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

from solvers.jobs import Limit, finish
from solvers.ttr import Level, Move, Outcome, View, choose_move, new_game, read_move, write_position
from solvers.ttr.advice.bots import HARD, plan_within
from solvers.ttr.engine.expert import load_kernels, simulating

Bot = Callable[[View], Move]


def make_bot(name: str, forecasts: list[float] | None = None) -> Bot:
    """`forecasts` collects the win chances that an `expert:SECONDS` states."""
    if name in list(Level):
        return partial(choose_move, level=Level(name))
    if name.startswith("expert:"):
        return partial(forecast_and_move, Limit(float(name.partition(":")[2])), forecasts)
    pipe = subprocess.PIPE
    process = subprocess.Popen(shlex.split(name), stdin=pipe, stdout=pipe, text=True)

    def ask(view: View) -> Move:
        assert process.stdin and process.stdout
        print(json.dumps(write_position(view)), file=process.stdin, flush=True)
        return read_move(json.loads(process.stdout.readline()), view)

    return ask


def forecast_and_move(limit: Limit, forecasts: list[float] | None, view: View) -> Move:
    load_kernels()
    ranking, deadline = plan_within(view, HARD, limit)
    best = finish(simulating(view, ranking, limit, deadline)).moves[0]
    if forecasts is not None and best.win_chance is not None:
        forecasts.append(best.win_chance)
    return best.ranked.move


def print_calibration(stated: Sequence[tuple[float, float]]) -> None:
    """Each pair is a stated chance and the share of the win that followed."""
    for fifth in range(5):
        if pairs := [pair for pair in stated if min(4, int(5 * pair[0])) == fifth]:
            said, won = (fmean(column) for column in zip(*pairs, strict=True))
            print(f"stated {said:.0%} in {len(pairs)} decisions, and won {won:.0%}")


def play(bots: Sequence[Bot], seed: int) -> Outcome:
    state = new_game(len(bots), seed)
    while not state.over:
        state = state.play(bots[state.seat](state.view()))
    return state.outcome()


def wilson_interval(share: float, games: int) -> tuple[float, float]:
    """The 95% interval of a win share."""
    z2 = 1.96**2
    centre = (share * games + z2 / 2) / (games + z2)
    half = math.sqrt(z2 * (share * (1 - share) * games + z2 / 4)) / (games + z2)
    return max(0.0, centre - half), centre + half


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="+")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="of the first deal")
    options = parser.parse_args()
    forecasts, stated = list[float](), list[tuple[float, float]]()
    first, *others = options.players
    bots, count = [make_bot(first, forecasts), *map(make_bot, others)], len(options.players)
    shares: list[list[float]] = [[] for _ in bots]
    totals: list[list[int]] = [[] for _ in bots]
    start = time.perf_counter()
    for game in range(options.games):
        seating = [(seat + game) % count for seat in range(count)]
        outcome = play([bots[player] for player in seating], options.seed + game // count)
        for seat, player in enumerate(seating):
            shares[player].append((seat in outcome.winners) / len(outcome.winners))
            totals[player].append(outcome.scores[seat].total)
        stated += [(chance, shares[0][-1]) for chance in forecasts]
        forecasts.clear()
        print(
            f"{sum(shares[0]):g} of {game + 1}, {fmean(totals[0]):.1f} to {fmean(totals[1]):.1f}",
            file=sys.stderr,
        )
    for name, won, scored in zip(options.players, shares, totals, strict=True):
        low, high = wilson_interval(fmean(won), len(won))
        print(f"{name}: {fmean(won):.1%} ({low:.1%} to {high:.1%}), mean score {fmean(scored):.1f}")
    print_calibration(stated)
    print(f"{options.games} games in {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
