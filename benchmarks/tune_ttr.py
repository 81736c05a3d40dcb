"""Tune the planner's weights by simultaneous perturbation (SPSA).

    python -m benchmarks.tune_ttr --deals 2000 hard "path/to/some_bot.py"

Each deal is played twice against one of the opponents, with every weight nudged one way at random
and then the other. All weights then move a little toward the side that did better.
"""

import argparse
import math
import random
from dataclasses import asdict

from benchmarks.ttr_match import Bot, make_bot, play
from solvers.ttr.planner.ranking import rank_moves
from solvers.ttr.planner.weights import Weights

NUDGE = 0.3  # of a weight's logarithm
RATE = 0.012
CLOSE_GAME = 30  # points; a larger margin counts for little more than this
FIXED = {"points"}  # the unit of all the others


def result(logs: dict[str, float], opponent: Bot, deal: int) -> float:
    """From -1 for a heavy loss to 1 for a clear win."""
    weights = Weights(**{name: math.exp(value) for name, value in logs.items()})
    seat = deal % 2
    bots = [opponent, opponent]
    bots[seat] = lambda view: rank_moves(view, weights).moves[0].move
    scores = play(bots, deal).scores
    return math.tanh((scores[seat].total - scores[1 - seat].total) / CLOSE_GAME)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponents", nargs="+")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1_000_000, help="of the first deal")
    options = parser.parse_args()
    opponents, chance = [make_bot(name) for name in options.opponents], random.Random(options.seed)
    logs = {name: math.log(w) for name, w in asdict(Weights()).items() if name not in FIXED}
    for done in range(1, options.deals + 1):
        signs = {name: chance.choice((-1, 1)) for name in logs}
        opponent, deal = chance.choice(opponents), options.seed + done
        up, down = (
            result({name: logs[name] + step * signs[name] for name in logs}, opponent, deal)
            for step in (NUDGE, -NUDGE)
        )
        logs = {name: logs[name] + RATE * (up - down) * signs[name] for name in logs}
        if done % 100 == 0:
            print(done, {name: round(math.exp(v), 3) for name, v in logs.items()}, flush=True)


if __name__ == "__main__":
    main()
