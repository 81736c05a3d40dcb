"""Mark Glickman's Glicko rating: Elo's scale, with a deviation that says how uncertain it is."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from solvers.opponents import ELO_SCALE

NEW_DEVIATION = 350
_LEAST_DEVIATION = 60  # so that a rating can still follow someone who improves
_DAILY_VARIANCE = 110  # by which a settled rating is as uncertain as a new one after three years
_LOWEST = 100
_Q = math.log(10) / ELO_SCALE


class Rating(NamedTuple):
    value: float
    deviation: float = NEW_DEVIATION

    @property
    def margin(self) -> int:
        """Half the width of the 95% interval, to the nearest ten points."""
        return round(1.96 * self.deviation / 10) * 10

    def after_days(self, days: float) -> "Rating":
        """Return the rating after a time without games, which makes it less certain."""
        deviation = math.sqrt(self.deviation**2 + _DAILY_VARIANCE * max(0, days))
        return Rating(self.value, min(NEW_DEVIATION, deviation))

    def after_games(self, games: Iterable[tuple["Rating", float]]) -> "Rating":
        """Return the rating after some games, each an opponent's rating and a score from 0 to 1."""
        precision = 1 / self.deviation**2
        surprise = 0.0
        for other, score in games:
            weight = _attenuation(other.deviation)
            expected = 1 / (1 + math.exp(-_Q * weight * (self.value - other.value)))
            precision += (_Q * weight) ** 2 * expected * (1 - expected)
            surprise += weight * (score - expected)
        value = self.value + _Q * surprise / precision
        return Rating(max(_LOWEST, value), max(_LEAST_DEVIATION, precision**-0.5))

    def chance_against(self, others: Iterable[float]) -> float:
        """Return the chance of coming first among opponents with these ratings, by Luce's rule.

        The less certain this rating is, the nearer the chance lies to an even share.
        """
        slope = _Q * _attenuation(self.deviation)
        return 1 / (1 + sum(math.exp(slope * (other - self.value)) for other in others))


def _attenuation(deviation: float) -> float:
    """Return Glickman's g: the factor by which uncertainty shrinks a difference of ratings."""
    return 1 / math.sqrt(1 + 3 * (_Q * deviation / math.pi) ** 2)
