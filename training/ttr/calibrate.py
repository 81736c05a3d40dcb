"""Fit the slopes and shifts of `solvers/ttr/advice/calibration.py`, in games between two experts.

    python -m training.ttr.calibrate LOG --games 300

A run resumes from its log.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from solvers import Limit, ttr
from solvers.jobs import finish
from solvers.ttr.advice.calibration import LATENESS
from solvers.ttr.engine.search import lateness_of, searching

_LIMIT = Limit(playouts=200)
_NEWTON_STEPS, _SUREST = 20, 0.995
_PRIOR = np.repeat([5, 0.2], len(LATENESS))  # precisions, of slopes near 1 and shifts near 0


def play(seed: int) -> list[tuple[float, float, float]]:
    """For each decision that was searched: the lateness, the chance, and the share of the win."""
    state, stated = ttr.new_game(2, seed), []
    while not state.over:
        best = finish(searching(view := state.view(), _LIMIT, seed=seed)).moves[0]
        if best.win_chance is not None:
            stated.append((lateness_of(view), best.win_chance, view.seat))
        state = state.play(best.option.move)
    winners = state.outcome().winners
    return [(late, chance, (seat in winners) / len(winners)) for late, chance, seat in stated]


def fit(games: list[list[tuple[float, float, float]]]) -> list[list[float]]:
    """Logistic regression. A game's decisions share one result, so together they count as four."""
    lateness, chances, won = np.concatenate(games).T
    weight, chances = 4 * len(games) / len(won), chances.clip(1 - _SUREST, _SUREST)
    knots = np.stack([np.interp(lateness, LATENESS, row) for row in np.eye(len(LATENESS))], 1)
    inputs = np.hstack([knots * np.log(chances / (1 - chances))[:, None], knots])
    fitted = usual = np.repeat([1.0, 0.0], len(LATENESS))
    for _ in range(_NEWTON_STEPS):
        guess = 1 / (1 + np.exp(-inputs @ fitted))
        gradient = weight * inputs.T @ (won - guess) - _PRIOR * (fitted - usual)
        curvature = weight * inputs.T * guess * (1 - guess) @ inputs + np.diag(_PRIOR)
        fitted = fitted + np.linalg.solve(curvature, gradient)
    return list(fitted.round(2).reshape(2, -1).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1, help="of the first deal")
    options = parser.parse_args()
    with options.log.open("a+") as log:
        log.seek(0)
        games = list(map(json.loads, log))
        for number in range(len(games), options.games):
            games.append(play(options.seed + number))
            print(json.dumps(games[-1]), file=log, flush=True)
    print("Slopes {}, shifts {}".format(*fit(games)))


if __name__ == "__main__":
    main()
