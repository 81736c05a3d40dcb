"""Correcting the search's chance of winning before it is shown, by logistic regression.

The search finds the best of several noisy estimates, against opponents who do not search, so its
chance is too high. The correction's weights are stored with the networks, and
`training/ttr/calibrate.py` fits them to the results of games.
"""

import math

import numpy as np

from solvers.ttr.engine.estimates import Ranking, game_progress
from solvers.ttr.engine.inputs import STAGES
from solvers.ttr.engine.simulator import Floats
from solvers.ttr.engine.weights import shipped_weights
from solvers.ttr.rules.view import View

_SUREST = 0.999  # either way. A sample of deals cannot show that a result is certain.


def calibrated(ranking: Ranking, view: View) -> Ranking:
    """Return a ranking whose best chance is corrected, and whose others move by as much."""
    chance = ranking.moves[0].win_chance
    if chance is None:
        return ranking
    weights = np.asarray(shipped_weights().calibration)[:, 0]
    correction = correction_terms(view, chance, ranking.value) @ weights
    change = _clipped(1 / (1 + math.exp(-log_odds(chance) - correction))) - chance
    moves = (
        each._replace(win_chance=round(_clipped((each.win_chance or 0) + change), 4))
        for each in ranking.moves
    )
    return ranking._replace(moves=tuple(moves))


def correction_terms(view: View, searched: float, unsearched: float) -> Floats:
    """Return the terms whose weighted sum is added to the log-odds of the search's chance.

    They are those of `CALIBRATION_NAMES`, and then a 1. `unsearched` is the value's chance.
    """
    even = log_odds(1 / len(view.players))
    stages = np.zeros(len(STAGES))
    if view.turns_left:
        stages[-1] = 1
    else:  # a position counts toward the two stages that it lies between
        place = game_progress(view) * (len(STAGES) - 2)
        stages[:-1] = np.maximum(0, 1 - abs(np.arange(len(STAGES) - 1) - place))
    terms = log_odds(searched) - even, log_odds(unsearched) - log_odds(searched), 1
    return np.array([*np.outer(stages, terms).flat, len(view.players) - 2, 1])


def log_odds(chance: float) -> float:
    """Return the logarithm of a chance's odds, which is finite even for 0 and 1."""
    chance = _clipped(chance)
    return math.log(chance / (1 - chance))


def _clipped(chance: float) -> float:
    return min(_SUREST, max(1 - _SUREST, chance))
