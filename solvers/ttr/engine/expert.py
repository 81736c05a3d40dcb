"""The expert: the planner's ranking, corrected by playing each move out many times.

Every move is played on the same deals as the planner's first, the anchor, and judged by how much
better it does. A few hundred noisy games cannot overrule a good planner by themselves, so the
planner's values give the prior: a move's estimate slides from there to its result as games pile up.
Games go to the moves that could still turn out best.
"""

from __future__ import annotations

import math
import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.jobs import Limit
from solvers.ttr.engine.priors import lateness, priors, turns_left
from solvers.ttr.planner.ranking import RankedMove, Ranking
from solvers.ttr.rules.board import Ticket
from solvers.ttr.rules.moves import DrawTickets, Keep
from solvers.ttr.rules.view import View

KERNELS = "solvers.ttr.engine.simulator"
Floats = NDArray[np.float64]

_RIVALS = 3  # moves that play beside the anchor in a batch
_DEALS, _FIRST_DEALS = 6, 3  # in a batch, and in the one that every move gets
_BOLDNESS = 1.5  # standard deviations by which a move may prove better than it looks
_BEYOND_CHANCE, _ENOUGH_DEALS = 2.6, 24  # standard errors, and deals to know their size by
_REPORT_SECONDS = 0.1
_TICKET_GUESSES = 3000


class Estimate(NamedTuple):
    ranked: RankedMove
    win_chance: float | None  # None if there was no time to play the move out
    margin: float | None


class Verdict(NamedTuple):
    moves: tuple[Estimate, ...]  # best first
    rollouts: int


def can_simulate(view: View) -> bool:
    return view.hand is not None and len(view.players) > 1


@cache
def load_kernels() -> None:
    """Call this before any clock starts. Raises `BadInput` where Numba is missing."""
    from solvers.ttr.engine.simulator import warm_up

    warm_up()


def simulating(
    view: View,
    ranking: Ranking,
    limit: Limit,
    deadline: float,
    *,
    threads: int = 1,
    seed: int = 0,
    thorough: bool = False,
) -> Generator[Verdict, None, Verdict]:
    """Play moves out until the deadline or the limit's count. `thorough` tries every move first."""
    from solvers.ttr.engine.simulator import Simulator

    # Once tickets are chosen the plan changes, so the policy makes that one itself.
    plan = ((), ()) if view.offered else (ranking.campaign.core, ranking.campaign.extras)
    simulators = [Simulator(view, seed * 1009, *plan)]
    liked = simulators[0].liked([ranked.move for ranked in ranking.moves])
    tally = _Tally(view, ranking.moves, priors(view, ranking, liked))
    budget = math.inf if limit.playouts is None else limit.playouts
    report, slowest = time.perf_counter() + _REPORT_SECONDS, 0.0

    def play(lane: int, batch: list[int], deals: int) -> Floats:
        return simulators[lane].margins([ranking.moves[index].move for index in batch], deals)

    with ThreadPoolExecutor(threads) as pool:
        for batch, deals in _batches(tally, thorough):
            allowed = budget - tally.rollouts
            batch = batch[: int(min(len(batch), allowed))]
            late = time.perf_counter() + slowest > deadline
            if not batch or (late and (tally.rollouts or not thorough)):
                break
            most = allowed // len(batch) if limit.playouts else deals * threads
            lanes, deals = _shared_out(deals, int(most), min(threads, len(simulators) + 1))
            if len(simulators) < lanes:  # they join one at a time, since each takes a while to make
                simulators.append(Simulator(view, seed * 1009 + len(simulators), *plan))
            began = time.perf_counter()
            others = [pool.submit(play, lane, batch, deals) for lane in range(1, lanes)]
            for margins in (play(0, batch, deals), *(other.result() for other in others)):
                tally.add(batch, margins)
            slowest = max(0.8 * slowest, time.perf_counter() - began)
            if time.perf_counter() > report:
                yield tally.verdict()
                report = time.perf_counter() + _REPORT_SECONDS
    return tally.verdict()


def likely_tickets(view: View, seed: int = 0) -> dict[int, dict[Ticket, float]]:
    """For each opponent's seat, the chance that it holds each ticket, the likeliest first."""
    from solvers.ttr.engine.simulator import Simulator

    chances = Simulator(view, seed).ticket_chances(_TICKET_GUESSES).tolist()
    return {
        seat: dict(sorted(zip(view.board.tickets, row, strict=True), key=lambda pair: -pair[1]))
        for seat, row in enumerate(chances)
        if seat != view.seat
    }


def _shared_out(deals: int, most: int, threads: int) -> tuple[int, int]:
    """How many threads play a batch, and on how many deals each, within `most` deals in all."""
    lanes = min(threads, most)
    return lanes, min(deals * (2 * lanes - 1), most // lanes)  # longer, to be worth handing over


def _batches(tally: _Tally, thorough: bool) -> Iterator[tuple[list[int], int]]:
    """Which moves to play next, the anchor first, and on how many deals."""
    others = list(range(1, len(tally.moves)))
    for first in range(0, len(others) * thorough, 2 * _RIVALS):
        yield [0, *others[first : first + 2 * _RIVALS]], _FIRST_DEALS
    while True:
        gains, doubts = tally.gains()
        hope = gains + _BOLDNESS * doubts
        hopeful = sorted(others, key=lambda index: -hope[index])[:_RIVALS]
        alive = [index for index in hopeful if hope[index] >= gains.max()] or hopeful[:1]
        yield [0, *alive], _DEALS


class _Tally:
    """The games so far, as sums of each move's differences from the anchor."""

    def __init__(self, view: View, moves: Sequence[RankedMove], prior: Floats) -> None:
        self.moves, self.rollouts, turns = moves, 0, turns_left(view)
        # Real players are not the policy, so a simulated lead counts as a likely win, not a win.
        self._blur = 0.02 + 2.2 * math.sqrt(turns)
        self._prior = prior
        # How far the planner's values stray from those of long simulations, in points.
        stray = 1.3 + 3.2 * min(1.0, 1.6 * lateness(view))
        strays = [
            max(stray, 5.0) if isinstance(m.move, Keep | DrawTickets) else stray for m in moves
        ]
        self._stray = np.array(strays) - 0.25 * (prior - prior.max())
        self._deals = np.zeros(len(moves))
        self._wins, self._squares, self._points = np.zeros((3, len(moves)))
        self._anchor_wins = self._anchor_points = self._anchor_slope = 0.0

    def add(self, batch: list[int], margins: Floats) -> None:
        worth = self._worth(margins)
        gains = worth - worth[:, :1]
        self._deals[batch] += len(margins)
        self._wins[batch] += gains.sum(0)
        self._squares[batch] += (gains * gains).sum(0)
        self._points[batch] += (margins - margins[:, :1]).sum(0)
        anchor = margins[:, 0]
        self._anchor_wins += worth[:, 0].sum()
        self._anchor_points += anchor.sum()
        self._anchor_slope += (self._worth(anchor + 10) - self._worth(anchor - 10)).sum() / 20
        self.rollouts += margins.size

    def gains(self) -> tuple[Floats, Floats]:
        """Each move's chance of winning beyond the anchor's, and the doubt about that."""
        trust, slope = self._trust(), self._slope
        gains = trust * self._wins / np.maximum(self._deals, 1) + (1 - trust) * self._prior * slope
        return gains, self._stray * slope * np.sqrt(1 - trust)

    def verdict(self) -> Verdict:
        if not self.rollouts:
            return Verdict(tuple(Estimate(move, None, None) for move in self.moves), 0)
        trust, deals = self._trust(), np.maximum(self._deals, 1)
        chances = self._anchor_wins / deals[0] + self.gains()[0]
        margins = self._anchor_points / deals[0] + trust * self._points / deals
        margins += (1 - trust) * self._prior
        estimates = [
            Estimate(move, round(min(1.0, max(0.0, chance)), 4), round(margin, 2))
            if played
            else Estimate(move, None, None)
            for move, chance, margin, played in zip(
                self.moves, chances.tolist(), margins.tolist(), self._deals, strict=True
            )
        ]
        order = sorted(range(len(deals)), key=lambda i: (not self._deals[i], -chances[i]))
        return Verdict(tuple(estimates[index] for index in order), self.rollouts)

    def _worth(self, margins: Floats) -> Floats:
        """The chance of a win, and a little for points, so that a decided game is played well."""
        chance: Floats = (
            0.5 + 0.49 * np.tanh(margins / self._blur / 2) + 0.01 * np.tanh(margins / 60)
        )
        return chance

    @property
    def _slope(self) -> float:
        """What a point is worth, in chance of winning."""
        return float((self._anchor_slope + 0.01) / (self._deals[0] + 1))

    def _trust(self) -> Floats:
        """From 0 to 1: the weight of each move's games against the planner's value."""
        deals, slope = np.maximum(self._deals, 1), self._slope
        guess = 3 * (4 * self._blur * slope) ** 2  # as from three more deals, in case there are few
        variance = (self._squares - self._wins**2 / deals + guess) / (deals + 2)
        # Now and then the planner is far out, and a result well beyond chance shows that it is.
        surprise = self._deals * (self._wins / deals - self._prior * slope) ** 2
        spread = self._deals * (self._stray * slope) ** 2
        spread += np.maximum(0, surprise - _BEYOND_CHANCE**2 * variance) * (deals >= _ENOUGH_DEALS)
        trust: Floats = spread / (spread + np.maximum(variance, 1e-18))
        return trust
