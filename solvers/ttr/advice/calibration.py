"""From the search's chance to the one that is stated (Platt scaling).

The search finds the best move against opponents who play as the policy does. Those who search as
well upset more plans, so its chance is too high. `training/ttr/calibrate.py` fits by how much.
"""

import math

import numpy as np

from solvers.ttr.engine.search import Verdict, lateness_of
from solvers.ttr.rules.view import View

LATENESS = 0, 0.5, 1
_SLOPES = 1.1, 1.12, 0.83  # of the log-odds, at each lateness
_SHIFTS = -0.15, -0.36, -0.9


def calibrated(verdict: Verdict, view: View) -> Verdict:
    """The moves keep their distances from the first."""
    first = verdict.moves[0].win_chance
    if first is None or first in (0, 1):
        return verdict
    slope, shift = (np.interp(lateness_of(view), LATENESS, each) for each in (_SLOPES, _SHIFTS))
    even = -math.log(len(view.players) - 1)
    odds = math.exp(even + slope * (math.log(first / (1 - first)) - even) + shift)
    change = odds / (1 + odds) - first
    moves = (
        each._replace(win_chance=round(max(0, (each.win_chance or 0) + change), 4))
        for each in verdict.moves
    )
    return verdict._replace(moves=tuple(moves))
