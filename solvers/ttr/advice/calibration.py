"""Correcting the search's chance of winning before it is shown, by Platt scaling.

The search finds the best move against opponents who play as the policy does. Those who search as
well upset more plans, so its chance is too high. `training/ttr/calibrate.py` fits by how much.
"""

import math

import numpy as np

from solvers.ttr.engine.search import Ranking, game_progress
from solvers.ttr.rules.view import View

PROGRESS = 0, 0.5, 1  # the stages of the game at which the slopes and shifts are given
_SLOPES = 1.1, 1.12, 0.83  # of the log-odds
_SHIFTS = -0.15, -0.36, -0.9


def calibrated(ranking: Ranking, view: View) -> Ranking:
    """Return a ranking whose best chance is corrected, and whose others move by as much."""
    chance = ranking.moves[0].win_chance
    if chance is None or chance in (0, 1):
        return ranking
    slope = np.interp(game_progress(view), PROGRESS, _SLOPES)
    shift = np.interp(game_progress(view), PROGRESS, _SHIFTS)
    even = -math.log(len(view.players) - 1)  # the log-odds if every player's chance were the same
    odds = math.exp(even + slope * (math.log(chance / (1 - chance)) - even) + shift)
    change = odds / (1 + odds) - chance
    moves = (
        each._replace(win_chance=round(max(0, (each.win_chance or 0) + change), 4))
        for each in ranking.moves
    )
    return ranking._replace(moves=tuple(moves))
