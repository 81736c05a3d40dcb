"""Fit the correction of the search's chance to games between experts, and store it in the weights.

    python -m training.ttr.calibrate LOG --games 300

The games are played with the shipped weights, which are then rewritten. A run resumes from its log.
"""

import argparse
import json
import random
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solvers import Limit, ttr
from solvers.jobs import finish
from solvers.ttr.advice.calibration import correction_terms, log_odds
from solvers.ttr.engine.inputs import CALIBRATION_NAMES
from solvers.ttr.engine.search import searching
from solvers.ttr.engine.simulator import Simulator
from solvers.ttr.engine.weights import LAYERS, SHIPPED_FILE, read_arrays, write_weights
from training.ttr.boards import random_setup

Row = list[float]  # a decision's share of the win, the log-odds of its chance, and then its terms

_LIMIT = Limit(playouts=150)
_NEWTON_STEPS = 20
_WEIGHT_A_SEAT = 3  # a seat's decisions share one result, so together they count as only so many
# The precision of each weight's prior, which is about 0. A shift needs little, since the seats of a
# game share exactly one win, and so its luck cancels out of their mean.
_SLOPE_PRECISION = 30
_SHIFT_PRECISION = 2
_PRIOR = [
    _SLOPE_PRECISION if name.endswith(("search", "value")) else _SHIFT_PRECISION
    for name in (*CALIBRATION_NAMES, "shift")
]


def play(seed: int) -> list[list[Row]]:
    """Play a game on one of training's boards, and return each seat's rows."""
    board, players = random_setup(random.Random(seed))
    state = ttr.new_game(players, seed, board)
    stated: list[list[Row]] = [[] for _ in range(players)]
    while not state.over:
        view = state.view()
        options = Simulator(view).options(every_claim=False)
        ranking = finish(searching(view, options, _LIMIT, seed=seed))
        chance = ranking.moves[0].win_chance
        if chance is not None:
            terms = correction_terms(view, chance, ranking.value).round(3).tolist()
            stated[view.seat].append([log_odds(chance), *terms])
        state = state.play(ranking.moves[0].option.move)
    winners = state.outcome().winners
    return [
        [[(seat in winners) / len(winners), *row] for row in rows]
        for seat, rows in enumerate(stated)
    ]


def fit(seats: list[list[Row]]) -> NDArray[np.float64]:
    """Return the weights of the terms that fit the results, by ridge logistic regression."""
    rows = np.array([row for seat in seats for row in seat])
    won, stated, terms = rows[:, 0], rows[:, 1], rows[:, 2:]
    weight = _WEIGHT_A_SEAT * len(seats) / len(rows)
    prior = np.diag(_PRIOR)
    fitted = np.zeros(terms.shape[1])
    for _ in range(_NEWTON_STEPS):
        guess = 1 / (1 + np.exp(-stated - terms @ fitted))
        gradient = weight * terms.T @ (won - guess) - prior @ fitted
        curvature = weight * terms.T * guess * (1 - guess) @ terms + prior
        fitted = fitted + np.linalg.solve(curvature, gradient)
    return fitted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1, help="the seed of the first game")
    options = parser.parse_args()
    with options.log.open("a+") as log:
        log.seek(0)
        games = list(map(json.loads, log))
        for number in range(len(games), options.games):
            games.append(play(options.seed + number))
            print(json.dumps(games[-1]), file=log, flush=True)
    fitted = fit([seat for game in games for seat in game])
    stored = read_arrays(SHIPPED_FILE)
    layers = {name: stored[name] for name in LAYERS}
    write_weights(SHIPPED_FILE, layers | {"calibration": fitted[:, None].astype(np.float32)})
    for name, weight in zip((*CALIBRATION_NAMES, "shift"), fitted, strict=True):
        print(f"{name}: {weight:+.2f}")


if __name__ == "__main__":
    main()
