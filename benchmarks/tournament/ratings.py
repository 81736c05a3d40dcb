"""Fitting ratings to games, and comparing them with other games."""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

import numpy as np

from benchmarks import ttr_match
from benchmarks.tournament.log import Log, Played
from solvers.opponents import ELO_SCALE, Measured, expected_score

_POINTS = ELO_SCALE / math.log(10)  # for each unit of log odds
_TOLERANCE = 0.08  # how far a share of wins may lie from the one foretold


def fit(ids: Sequence[str], games: Iterable[Played], anchor_rating: int) -> dict[str, Measured]:
    """Return the ratings of greatest likelihood in the Bradley-Terry model, by Newton's method.

    The first id is the anchor. As a prior, each two neighbours are also given four games, of which
    the later id wins three. That keeps a rating finite after a clean sweep.
    """
    wins = np.zeros((len(ids), len(ids)))
    for game in games:
        first, second = map(ids.index, game.pair)
        wins[first, second] += game.score
        wins[second, first] += 1 - game.score
    counts = (wins + wins.T).sum(1)
    wins += np.eye(len(ids), k=1) + 3 * np.eye(len(ids), k=-1)
    met = wins + wins.T
    strengths = np.zeros(len(ids))
    while True:
        chances = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        weights = met * chances * (1 - chances)
        covariance = np.linalg.inv((np.diag(weights.sum(1)) - weights)[1:, 1:])
        step = covariance @ (wins - met * chances).sum(1)[1:]
        strengths[1:] += step / max(1, abs(step).max())  # a whole step may overshoot
        if abs(step).max() < 1e-9:
            break
    margins = 1.96 * _POINTS * np.sqrt([0, *covariance.diagonal()])
    return {
        id: Measured(round(anchor_rating + _POINTS * strength), round(margin), round(count))
        for id, strength, margin, count in zip(ids, strengths, margins, counts, strict=True)
    }


def compare(log: Log, ratings: Mapping[str, Measured]) -> int:
    """Print each pair's share of wins beside the one foretold, and return how many are refuted.

    A forecast is refuted if it lies further than the tolerance from the share's whole interval.
    """
    refuted = 0
    misses = []
    for (first, second), games in log.games.items():
        if games:
            share = 1 - fmean(game.score for game in games)
            foretold = expected_score(ratings[second].rating, ratings[first].rating)
            low, high = ttr_match.wilson_interval(share, len(games))
            wrong = not low - _TOLERANCE <= foretold <= high + _TOLERANCE
            refuted += wrong
            misses += [abs(share - foretold)] * len(games)
            real = f"{share:4.0%} of {len(games):4} ({low:.0%} to {high:.0%})"
            print(f"{second:>10} v {first:10} foretold {foretold:4.0%}, won {real}", "!" * wrong)
    if misses:
        print(f"{len(misses):,} games, and a mean miss of {100 * fmean(misses):.1f} points")
    return refuted
