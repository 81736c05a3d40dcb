"""A short search on top of the policy and the value, as in backgammon programs.

A few candidates at a time are played some turns on, on the same sampled deals, and the value and
the critic judge what comes of it. A Bayesian regression tells each move's gain from each deal's
luck, with the policy as its prior. The next candidates are those with the highest upper bounds.
"""

import math
import time
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.jobs import Limit
from solvers.ttr.engine.records import STREAMS
from solvers.ttr.engine.simulator import Floats, Option, Simulator, load_kernels
from solvers.ttr.engine.table import MODULUS
from solvers.ttr.engine.world import SURVEY_SLOTS
from solvers.ttr.rules.board import Route
from solvers.ttr.rules.view import View

_TURNS = 2  # that the seat plays on, before the value takes over
_BOLDNESS = 2.0  # standard deviations by which a move may prove better than it looks
_LATENESS = 0, 0.15, 1
# In chances of winning. The spread and the noise are given at each lateness.
_GAIN_A_POINT = 0.001  # so that a decided game is still played well
_LOSS_BY_LOGIT = 0.0005, 0.002, 0  # a polynomial: what a move that the policy dislikes should lose
_MAX_DISLIKE, _POINTS_A_WIN = 15, 60  # logits; and the lead that goes with such a loss
_PRIOR_SPREAD = 0.035, 0.06, 0.13  # how far the playouts stray from that
_SURPRISE = 2.5  # standard deviations, beyond which a result widens its move's prior
_PRIOR_NOISE, _PRIOR_WEIGHT = (0.04, 0.08, 0.18), 12  # of a playout; it counts as so many
# The networks err too, so only a part of a gain shows when games are played to their end.
_TRUST = (0.45, 0.75), (0.3, 0.8)  # at these latenesses, these shares
_WEIGHTS = 0.8, _GAIN_A_POINT, 0.2  # of the critic's chance, its lead, and the value's chance
_BATCH, _CANDIDATES = 24, (4, 6)  # playouts; and the fewest and the most moves that share them
_PROOF = 12  # deals, before a move may take the lead
_VALUE_DEALS = 8  # the position's own value counts as so many deals
_REPORT_SECONDS, _RESERVE = 0.1, 0.03  # the second is a share of the time, for giving the answer
_LIKELY_CLAIM = 0.25


class Sequel(NamedTuple):
    """A claim that often followed a move in the search, and in what share of the deals."""

    seat: int
    route: Route
    share: float


class Estimate(NamedTuple):
    option: Option
    win_chance: float | None = None  # None without a search
    margin: float | None = None
    doubt: float = 0.0  # the standard error of its gain
    deals: int = 0  # with none, the figures rest on the policy alone
    line: tuple[Sequel, ...] = ()


class Verdict(NamedTuple):
    moves: tuple[Estimate, ...]  # best first
    rollouts: int = 0


def searching(
    view: View,
    limit: Limit,
    *,
    threads: int = 1,
    seed: int = 0,
    thorough: bool = False,
    options: Sequence[Option] = (),
) -> Generator[Verdict, None, Verdict]:
    """Search until the limit. Unless `thorough`, it skips unlikely moves and ends once one is left.

    `options` take the place of all the legal moves. The first is then tried on every deal.
    """
    load_kernels()
    now = time.perf_counter()
    deadline, report = now + (1 - _RESERVE) * (limit.seconds or math.inf), now + _REPORT_SECONDS
    budget = math.inf if limit.playouts is None else limit.playouts
    simulators, chance = [Simulator(view, SURVEY_SLOTS)], np.random.default_rng(abs(seed))
    pinned, options = bool(options), options or simulators[0].options(every=thorough)
    tally = _Tally(view, options, simulators[0].value())
    pace = 0.0  # seconds a playout

    def play(lane: int, batch: list[int], seeds: NDArray[np.int64]) -> tuple[Floats, Floats]:
        return simulators[lane].compare([tally.options[index] for index in batch], seeds, _TURNS)

    with ThreadPoolExecutor(threads) as pool:
        while tally.rollouts < budget:
            began = time.perf_counter()
            room = min(budget - tally.rollouts, (deadline - began) / pace if pace else math.inf)
            batch = tally.candidates(pinned)
            deals = max(1, _BATCH * len(simulators) // len(batch))
            if tally.hopeful == 1 and not thorough:
                break
            if room < len(batch) and (room < budget - tally.rollouts or not thorough):
                break
            batch = batch[: int(min(len(batch), room))]
            seeds = chance.integers(1, MODULUS, (int(min(deals, room // len(batch))), STREAMS))
            lanes = list(enumerate(np.array_split(seeds, len(simulators))))
            others = [pool.submit(play, lane, batch, share) for lane, share in lanes[1:]]
            for results in (play(0, batch, lanes[0][1]), *(other.result() for other in others)):
                tally.add(batch, *results)
            tally.fit()
            pace = (time.perf_counter() - began) / len(seeds) / len(batch)
            if len(simulators) < threads:  # they join one at a time, so as not to delay the start
                simulators.append(Simulator(view, SURVEY_SLOTS))
            if time.perf_counter() > report:
                yield tally.verdict()
                report = time.perf_counter() + _REPORT_SECONDS
    return tally.verdict()


def lateness_of(view: View) -> float:
    """The share of its trains that the foremost seat has laid."""
    return 1 - min(map(view.trains_of, range(len(view.players)))) / view.board.trains


class _Tally:
    """A playout's result is its move's gain, plus its deal's luck, plus noise.

    Taking each deal's mean away removes its luck. The sums are the normal equations of the rest.
    """

    def __init__(self, view: View, options: Sequence[Option], value: tuple[float, float]) -> None:
        self.options, self.rollouts = options, 0
        self._view, self._value, count = view, np.array(value), len(options)
        logits = np.array([option.logit for option in options])
        self._losses = np.polyval(_LOSS_BY_LOGIT, np.minimum(logits.max() - logits, _MAX_DISLIKE))
        self._lateness = lateness_of(view)
        # In the last round every deal is played to the end and scored, so the value has no part.
        self._exact = view.turns_left is not None
        self.deals, self._shares, self._gain_sums, self._lead_sums = np.zeros((4, count))
        self._meetings, self._totals = np.zeros((count, count)), np.zeros((count, 2))
        self._squares = self._freedom = 0.0
        self._claims = np.zeros((count, len(view.players), len(view.board.routes), 2))
        self._chance = value[0]
        self.fit()

    def add(self, batch: list[int], results: Floats, claims: Floats) -> None:
        deals, moves = results.shape[:2]
        centred = results - results.mean(1, keepdims=True)
        gains = centred @ _WEIGHTS
        self._meetings[np.ix_(batch, batch)] += deals * (np.eye(moves) - 1 / moves)
        self._gain_sums[batch] += gains.sum(0)
        self._lead_sums[batch] += centred[:, :, 1].sum(0)
        self._squares += (gains * gains).sum()
        self._freedom += deals * (moves - 1)
        self._totals[batch] += results[:, :, (2, 1)].sum(0)  # the value varies less than the critic
        self._claims[batch] += claims
        self.deals[batch] += deals
        self._shares[batch] += deals / moves
        self.rollouts += deals * moves

    def fit(self) -> None:
        """Each move's gain, and the doubt about its distance from the best that deals remove."""
        scale = 0.15 + 3.4 * self._chance * (1 - self._chance)  # a decided game has little at stake
        prior = -scale * self._losses
        spread = (scale * np.interp(self._lateness, _LATENESS, _PRIOR_SPREAD)) ** 2
        surprises, noise = self._least_squares(prior, scale)
        # Now and then the policy is far out, and a result well beyond chance shows that it is.
        expected = spread + noise / np.maximum(1, self.deals)
        variances = spread + np.maximum(0, surprises**2 - _SURPRISE**2 * expected)
        covariance, tried = np.diag(variances), np.ix_(self.deals > 0, self.deals > 0)
        covariance[tried] = np.linalg.inv((self._meetings / noise + np.diag(1 / variances))[tried])
        strays = covariance @ (self._gain_sums - self._meetings @ prior) / noise
        error = 0 if self._exact else spread * (1 - np.interp(self._lateness, *_TRUST))
        trust, unsure = 1 - error / variances, covariance.diagonal()
        self._means, self._gains = prior + strays, prior + trust * strays
        leads = -_POINTS_A_WIN * self._losses  # their prior, which weighs as the gains' does
        self._leads = leads + covariance @ (self._lead_sums - self._meetings @ leads) / noise
        unproven = self.deals < min(_PROOF, self.deals.max())
        self._best = best = int(np.lexsort((-self._gains, unproven))[0])
        self._doubts = trust * np.sqrt(np.abs(unsure + unsure[best] - 2 * covariance[best]))
        self._bounds = self._gains + _BOLDNESS * self._doubts
        self.hopeful = int((self._bounds >= self._gains[best]).sum())  # moves that may prove best
        self._chance = float(np.clip(self._outlook()[0], 0, 1))

    def candidates(self, pinned: bool) -> list[int]:
        ranked = [0] * pinned + [self._best] + np.argsort(-self._bounds, kind="stable").tolist()
        return list(dict.fromkeys(ranked))[: np.clip(self.hopeful, *_CANDIDATES)]

    def verdict(self) -> Verdict:
        if not self.rollouts:
            return Verdict(tuple(map(Estimate, sorted(self.options, key=lambda each: -each.logit))))
        best, doubts = self._best, self._doubts.copy()
        gains = np.minimum(0, self._gains - self._gains[best])
        chances = np.clip(self._chance + gains, 0, 1)
        margins = self._outlook()[1] + self._leads - self._leads[best]
        doubts[best] = min(np.delete(doubts, best), default=0)  # as sure as its surest rival
        estimates = (
            Estimate(
                self.options[index],
                round(chances.item(index), 4),
                round(margins.item(index), 2),
                doubts.item(index),
                int(self.deals[index]),
                self._line(index) if self.deals[index] else (),
            )
            for index in np.lexsort((np.arange(len(gains)) != best, -gains)).tolist()
        )
        return Verdict(tuple(estimates), self.rollouts)

    def _least_squares(self, prior: Floats, scale: float) -> tuple[Floats, float]:
        """How far the playouts alone put each move from the prior, and the noise's variance."""
        tried, surprises = np.flatnonzero(self.deals), np.zeros(len(prior))
        gains = np.linalg.solve(self._meetings[np.ix_(tried, tried)] + 1, self._gain_sums[tried])
        if tried.size:
            surprises[tried] = (strays := gains - prior[tried]) - np.median(strays)
        usual = (scale * np.interp(self._lateness, _LATENESS, _PRIOR_NOISE)) ** 2
        squares = self._squares - gains @ self._gain_sums[tried] + _PRIOR_WEIGHT * usual
        return surprises, float(squares / (self._freedom - len(tried) + 1 + _PRIOR_WEIGHT))

    def _outlook(self) -> Floats:
        """The best move's chance and lead."""
        best = self._best
        if self._exact and self.deals[best]:
            return np.array(self._totals[best] / self.deals[best])
        # Every playout speaks of the best move, once its own move's distance is allowed for.
        points = _GAIN_A_POINT * self._leads
        behind = np.stack([self._gains[best] - self._means, self._leads[best] - self._leads], 1)
        behind[:, 0] -= points[best] - points
        each = self._shares / np.maximum(1, self.deals)
        played = each @ self._totals + self._shares @ behind
        unplayed = self._value + behind[self._losses.argmin()]  # the value follows the policy
        return np.array((played + _VALUE_DEALS * unplayed) / (self._shares.sum() + _VALUE_DEALS))

    def _line(self, index: int) -> tuple[Sequel, ...]:
        shares, steps = np.moveaxis(self._claims[index], 2, 0) / self.deals[index]
        likely = sorted(
            np.argwhere(shares >= _LIKELY_CLAIM).tolist(), key=lambda at: steps[*at] / shares[*at]
        )
        routes = self._view.board.routes
        return tuple(Sequel(s, routes[n], min(1.0, float(shares[s, n]))) for s, n in likely)
