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
from solvers.ttr.advice.calibration import PROGRESS
from solvers.ttr.engine.search import game_progress, searching

_LIMIT = Limit(playouts=200)
_NEWTON_STEPS = 20
_SUREST = 0.995  # chances are clipped to this, either way
_WEIGHT_A_GAME = 4  # a game's decisions share one result, so together they count as only so many
_PRIOR = np.repeat([5, 0.2], len(PROGRESS))  # the precisions of slopes near 1, and shifts near 0


def play(seed: int) -> list[tuple[float, float, float]]:
    """Play a game, and return each searched decision's progress, chance, and share of the win."""
    state = ttr.new_game(2, seed)
    stated = []
    while not state.over:
        view = state.view()
        best = finish(searching(view, _LIMIT, seed=seed)).moves[0]
        if best.win_chance is not None:
            stated.append((game_progress(view), best.win_chance, view.seat))
        state = state.play(best.option.move)
    winners = state.outcome().winners
    return [(when, chance, (seat in winners) / len(winners)) for when, chance, seat in stated]


def fit(games: list[list[tuple[float, float, float]]]) -> list[list[float]]:
    """Return the slopes and the shifts that fit the games' results, by logistic regression."""
    progress, chances, won = np.concatenate(games).T
    weight = _WEIGHT_A_GAME * len(games) / len(won)
    chances = chances.clip(1 - _SUREST, _SUREST)
    knots = np.stack([np.interp(progress, PROGRESS, row) for row in np.eye(len(PROGRESS))], 1)
    inputs = np.hstack([knots * np.log(chances / (1 - chances))[:, None], knots])
    fitted = uncorrected = np.repeat([1.0, 0.0], len(PROGRESS))
    for _ in range(_NEWTON_STEPS):
        guess = 1 / (1 + np.exp(-inputs @ fitted))
        gradient = weight * inputs.T @ (won - guess) - _PRIOR * (fitted - uncorrected)
        curvature = weight * inputs.T * guess * (1 - guess) @ inputs + np.diag(_PRIOR)
        fitted = fitted + np.linalg.solve(curvature, gradient)
    return list(fitted.round(2).reshape(2, -1).tolist())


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
    print("Slopes {}, shifts {}".format(*fit(games)))


if __name__ == "__main__":
    main()
