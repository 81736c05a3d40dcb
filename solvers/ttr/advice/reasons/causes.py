"""Where the best move's gain comes from: the largest difference between two forecasts."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from solvers.ttr.advice.reasons.facts import Facts
from solvers.ttr.engine.estimates import Forecast
from solvers.ttr.engine.inputs import Figure
from solvers.wording import counted, percent

_LEAST_POINTS = 1.5  # that a difference must be worth
_SIGNIFICANT_ERRORS = 2.5  # more than the usual 2, since any of six figures may stand out by luck
_ENDING_POINTS = 8  # roughly what it is worth to be the one who ends the game
_LEAST_CHANCE = 0.05  # by which a chance must differ
_TICKET_SHARE = 0.05  # by which a ticket's share of the deals must differ, for it to be named


class _Cause(NamedTuple):
    points: float  # that it is worth
    words: str


def cause_words(facts: Facts, best: Forecast, other: Forecast, instead: str) -> str:
    """Return a clause on the largest gain over another move, or "" if none stands out of the noise.

    `instead` names the other move, as in "drawing from the deck".
    """
    causes = [cause for cause in _causes(facts, best, other) if cause.points >= _LEAST_POINTS]
    return f"compared with {instead}, {max(causes).words}" if causes else ""


def _causes(facts: Facts, best: Forecast, other: Forecast) -> Iterator[_Cause]:
    """Yield each way in which one forecast is better than another."""

    def difference(figure: Figure) -> float:
        gap = best.figures[figure] - other.figures[figure]
        error = math.hypot(best.errors[figure], other.errors[figure])
        return gap if abs(gap) > _SIGNIFICANT_ERRORS * error else 0

    def chances(figure: Figure) -> str:
        return f"from {percent(other.figures[figure])} to {percent(best.figures[figure])}"

    they = "your opponent" if len(facts.opponents) == 1 else "each opponent, on average,"
    points = difference(Figure.TICKETS)
    saved = _ticket_saved(facts, best, other)
    yield _Cause(points, f"{saved}your tickets should score {_about(points, 'more point')}")
    points = difference(Figure.ROUTES)
    yield _Cause(points, f"it should lead to {_about(points, 'more point')} from routes")
    points = -difference(Figure.THEIR_TICKETS)
    yield _Cause(points, f"it should cost {they} {_about(points, 'point')} in tickets")
    points = -difference(Figure.THEIR_ROUTES)
    yield _Cause(points, f"it should cost {they} {_about(points, 'point')} in routes")
    if (chance := difference(Figure.LONGEST_PATH)) >= _LEAST_CHANCE:
        # With one opponent, a bonus that the seat wins is also one that the opponent loses.
        swing = facts.rules.longest_path_bonus * (2 if len(facts.opponents) == 1 else 1)
        words = f"it raises your chance of the longest path {chances(Figure.LONGEST_PATH)}"
        yield _Cause(chance * swing, words)
    if (chance := difference(Figure.ENDS_GAME)) >= _LEAST_CHANCE:
        words = (
            f"it raises your chance of being the one to end the game {chances(Figure.ENDS_GAME)}"
        )
        yield _Cause(chance * _ENDING_POINTS, words)


def _ticket_saved(facts: Facts, best: Forecast, other: Forecast) -> str:
    """Return words that name the held ticket that the best move does most for, or ""."""
    gains = {t: best.joined[t] - other.joined[t] for t in facts.view.tickets if t in best.joined}
    helped = [t for t, gain in gains.items() if gain >= _TICKET_SHARE and t in facts.details.paths]
    if not helped:
        return ""
    ticket = max(helped, key=lambda ticket: gains[ticket] * ticket.points)
    return f"it keeps {ticket} safer, and "


def _about(amount: float, noun: str) -> str:
    return f"about {counted(round(amount), noun)}"
