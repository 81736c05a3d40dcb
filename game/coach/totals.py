"""Adding up a review: each player's accuracy, losses and luck.

Everyone starts with an even share of the win. What one player gains, the others lose in equal
parts. Losses and draws are measured move by move. What they leave unexplained of the result is the
unforeseen: how the hidden cards and tickets lay, and the engine's own error.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from game.coach.judge import AnyJudge, Line
from game.shell.verdict import Grade, Verdict

DECISIONS_IN_A_TURN = 2  # at most


class PlayerTotals(NamedTuple):
    """One player's totals over a review."""

    accuracy: float | None  # the share of best moves among those that mattered
    loss: float  # what the moves gave up, added together
    drawn: float = 0  # the chance gained by the cards and tickets drawn
    unforeseen: float = 0  # the part of the result that moves and draws do not explain

    @property
    def luck(self) -> float:
        """The chance gained by draws and by the unforeseen together."""
        return self.drawn + self.unforeseen


def totals_by_seat(judge: AnyJudge, line: Line) -> list[PlayerTotals]:
    """Return each seat's accuracy, loss and luck, from the verdicts on a line."""
    by_seat: list[list[Verdict]] = [[] for _ in judge.players]
    for node in judge.decisions(line):
        if node.verdict:
            by_seat[judge.mover(node)].append(node.verdict)
    totals = [
        PlayerTotals(_accuracy(each), sum(v.loss for v in each), sum(v.luck for v in each))
        for each in by_seat
    ]
    result = judge.result(line[-1])
    if not (judge.has_luck and result and all(by_seat)):
        return totals
    gains = [own.drawn - own.loss for own in totals]
    seats = len(totals)
    gaps = [share - 1 / seats - net(gains, seat) for seat, share in enumerate(result.shares)]
    scale = (seats - 1) / seats  # since `net` credits each with a part of the others' gaps too
    return [each._replace(unforeseen=scale * gap) for each, gap in zip(totals, gaps, strict=True)]


def net(gains: Sequence[float], seat: int) -> float:
    """Return one seat's gain, less the mean of the other seats' gains.

    >>> net([0.5, 0.25, 0.75], 1)
    -0.375
    """
    others = [gain for other, gain in enumerate(gains) if other != seat]
    return gains[seat] - (fmean(others) if others else 0)


def what_decided(moves: float, draws: float, unforeseen: float, change: float) -> str:
    """Return a sentence on whether moves or luck did more for a change in a player's chance.

    More than a whole win left unforeseen is no luck: it shows that the other figures are off.

    >>> what_decided(0.4, 0.05, 0.05, 0.5)
    'Moves decided it more than luck.'
    >>> what_decided(0.1, -0.4, -0.2, -0.5)
    'Luck decided it more than moves.'
    >>> what_decided(2.48, 0.04, -3.02, -0.5)
    'The review cannot tell what decided it.'
    """
    if not change:
        return "The win was shared evenly."
    if moves * change > (draws + unforeseen) * change:
        return "Moves decided it more than luck."
    if abs(unforeseen) > 1:
        return "The review cannot tell what decided it."
    return "Luck decided it more than moves."


def _accuracy(verdicts: Sequence[Verdict]) -> float | None:
    """Return the share of best moves among those that mattered, or None with no moves.

    A better move that is passed over turn after turn is one oversight, and counts once.
    """
    hits: list[bool] = []
    missed_at: dict[str, int] = {}  # by better move: when it was last passed over
    mattered = [verdict for verdict in verdicts if not verdict.idle]
    for place, verdict in enumerate(mattered or verdicts):
        if verdict.grade is Grade.BEST:
            hits.append(True)
            continue
        if place - missed_at.get(verdict.best, -math.inf) > DECISIONS_IN_A_TURN:
            hits.append(False)
        missed_at[verdict.best] = place
    return fmean(hits) if hits else None
