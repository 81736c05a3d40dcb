"""A short search on top of the policy and the value, like the rollouts of backgammon programs.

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
from solvers.ttr.engine.kernels.playouts import (
    CLAIM_COUNT,
    CLAIM_DELAY,
    CLAIM_FIGURES,
    LEAD,
    VALUE_CHANCE,
)
from solvers.ttr.engine.kernels.rules import MODULUS
from solvers.ttr.engine.records import STREAMS
from solvers.ttr.engine.simulator import Floats, Option, Simulator, load_kernels
from solvers.ttr.rules.board import Route
from solvers.ttr.rules.view import View

# Playing
_TURNS = 2  # that the seat plays on, before the networks judge the position
_ANALYSIS_SLOTS = 61  # in each seat's hash table
_BATCH = 24  # the playouts of each thread between two fits
_FEWEST_CANDIDATES = 4  # that share a batch
_MOST_CANDIDATES = 6
_REPORT_SECONDS = 0.1
_TIME_RESERVE = 0.03  # the share of the time that is kept for giving the answer

# A playout's worth, in chances of winning. Points count too, so that a decided game is played well.
_GAIN_A_POINT = 0.001
_RESULT_WEIGHTS = 0.8, _GAIN_A_POINT, 0.2  # of the critic's chance, its lead and the value's chance

# The prior. A move is expected to lose a polynomial of how far its logit is below the best.
_LOSS_BY_LOGIT = 0.0005, 0.002, 0
_WIDEST_LOGIT_GAP = 15
_POINTS_A_WIN = 60  # the lead that is expected to go with a loss of 1
_PROGRESS = 0, 0.15, 1  # the stages of the game at which the next two are given
_PRIOR_SPREAD = 0.035, 0.06, 0.13  # the standard deviation of a move's gain
_PRIOR_NOISE = 0.04, 0.08, 0.18  # the standard deviation of one playout
_PRIOR_NOISE_WEIGHT = 12  # the playouts that this guess at the noise counts as
_OUTLIER = 2.5  # the standard deviations beyond which a result widens its move's prior
_VALUE_WEIGHT = 8  # the deals that the position's own value counts as

# The networks err too, so only a share of a gain shows when games are played to their end.
_TRUST_PROGRESS = 0.45, 0.75
_TRUSTED_SHARE = 0.3, 0.8  # at each of those stages

_UPPER_BOUND = 2.0  # the standard errors by which a move may prove better than it looks
_DEALS_TO_LEAD = 12  # that a move needs before it may be ranked first
_LIKELY_SHARE = 0.25  # of the deals, in which a claim must follow a move to be reported


class LikelyClaim(NamedTuple):
    """A claim that often followed a move in the search, and in what share of the deals."""

    seat: int
    route: Route
    share: float


class Estimate(NamedTuple):
    """What the search has found out about one move."""

    option: Option
    win_chance: float | None = None  # None without a search
    margin: float | None = None  # the expected final lead, in points
    standard_error: float = 0.0  # of its distance from the best move
    deals: int = 0  # that it was played on; with none, the figures rest on the policy alone
    line: tuple[LikelyClaim, ...] = ()  # the claims that often followed, in their usual order


class Ranking(NamedTuple):
    """The result of a search: every move's estimate, and the number of playouts behind them."""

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
) -> Generator[Ranking, None, Ranking]:
    """Rank a view's moves by playouts until the limit, and yield the ranking so far now and then.

    Unless `thorough`, it skips claims that serve no purpose, and ends once only one move can be the
    best. `options` replace the legal moves, and the first of them is then tried on every deal.
    """
    load_kernels()
    now = time.perf_counter()
    deadline = now + (1 - _TIME_RESERVE) * (limit.seconds or math.inf)
    next_report = now + _REPORT_SECONDS
    budget = math.inf if limit.playouts is None else limit.playouts
    simulators = [Simulator(view, _ANALYSIS_SLOTS)]  # one for each thread
    rng = np.random.default_rng(abs(seed))
    always_try_first = bool(options)
    options = options or simulators[0].options(every_claim=thorough)
    regression = _Regression(view, options, simulators[0].value())
    seconds_a_playout = 0.0

    def play(thread: int, batch: list[int], seeds: NDArray[np.int64]) -> tuple[Floats, Floats]:
        return simulators[thread].compare([options[index] for index in batch], seeds, _TURNS)

    with ThreadPoolExecutor(threads) as pool:
        while regression.rollouts < budget:
            if regression.contenders == 1 and not thorough:
                break
            began = time.perf_counter()
            in_budget = budget - regression.rollouts
            in_time = (deadline - began) / seconds_a_playout if seconds_a_playout else math.inf
            room = min(in_budget, in_time)
            batch = regression.candidates(always_try_first)
            deals = max(1, _BATCH * len(simulators) // len(batch))
            # A thorough search spends the last of its playouts on a smaller batch.
            if room < len(batch) and (in_time < in_budget or not thorough):
                break
            batch = batch[: int(min(len(batch), room))]
            deals = int(min(deals, room // len(batch)))
            seeds = rng.integers(1, MODULUS, (deals, STREAMS))
            shares = np.array_split(seeds, len(simulators))
            others = [pool.submit(play, n, batch, shares[n]) for n in range(1, len(shares))]
            regression.add(batch, *play(0, batch, shares[0]))
            for other in others:
                regression.add(batch, *other.result())
            regression.fit()
            seconds_a_playout = (time.perf_counter() - began) / deals / len(batch)
            if len(simulators) < threads:  # threads join one at a time, to keep the start quick
                simulators.append(Simulator(view, _ANALYSIS_SLOTS))
            if time.perf_counter() > next_report:
                yield regression.ranking()
                next_report = time.perf_counter() + _REPORT_SECONDS
    return regression.ranking()


def game_progress(view: View) -> float:
    """Return how far a game has gone: the largest share of its trains that any seat has placed."""
    return 1 - min(map(view.trains_of, range(len(view.players)))) / view.board.trains


class _Regression:
    """The estimates of each move's gain, from the playouts so far.

    A playout's result is its move's gain, plus its deal's luck, plus noise. Taking each deal's mean
    away removes its luck, and the sums that are kept are the normal equations of the rest.
    """

    def __init__(self, view: View, options: Sequence[Option], value: tuple[float, float]) -> None:
        """Start from the prior. `value` is the position's chance and lead, without a search."""
        count = len(options)
        self.rollouts = 0
        self._view = view
        self._options = options
        self._value = np.array(value)
        self._chance = value[0]  # of winning with the best move
        self._progress = game_progress(view)
        # In the last round every deal is played to the end and scored, so the value has no part.
        self._is_exact = view.turns_left is not None
        logits = np.array([option.logit for option in options])
        gaps = np.minimum(logits.max() - logits, _WIDEST_LOGIT_GAP)
        self._prior_losses = np.polyval(_LOSS_BY_LOGIT, gaps)

        self._deals = np.zeros(count)  # that each move was played on
        self._deal_shares = np.zeros(count)  # the same, with each deal shared among its moves
        self._normal_matrix = np.zeros((count, count))
        self._gain_sums = np.zeros(count)  # measured from each deal's mean
        self._lead_sums = np.zeros(count)  # measured from each deal's mean
        self._sum_of_squares = 0.0
        self._degrees_of_freedom = 0.0
        self._totals = np.zeros((count, 2))  # of each move's chances and leads as they came
        self._claims = np.zeros((count, len(view.players), len(view.board.routes), CLAIM_FIGURES))
        self.fit()

    def add(self, batch: list[int], results: Floats, claims: Floats) -> None:
        """Count what `Simulator.compare` found for the moves at these indices."""
        deals, moves = results.shape[:2]
        centred = results - results.mean(1, keepdims=True)
        gains = centred @ _RESULT_WEIGHTS
        self._normal_matrix[np.ix_(batch, batch)] += deals * (np.eye(moves) - 1 / moves)
        self._gain_sums[batch] += gains.sum(0)
        self._lead_sums[batch] += centred[:, :, LEAD].sum(0)
        self._sum_of_squares += (gains * gains).sum()
        self._degrees_of_freedom += deals * (moves - 1)
        # The value's chance is used here because it varies less than the critic's.
        self._totals[batch] += results[:, :, (VALUE_CHANCE, LEAD)].sum(0)
        self._claims[batch] += claims
        self._deals[batch] += deals
        self._deal_shares[batch] += deals / moves
        self.rollouts += deals * moves

    def fit(self) -> None:
        """Estimate each move's gain, and the standard error of its distance from the best."""
        scale = 0.15 + 3.4 * self._chance * (1 - self._chance)  # a decided game has little at stake
        prior = -scale * self._prior_losses
        prior_variance = (scale * np.interp(self._progress, _PROGRESS, _PRIOR_SPREAD)) ** 2
        surprises, noise = self._least_squares(prior, scale)
        # Now and then the policy is far out, and a result well beyond chance shows that it is.
        expected = prior_variance + noise / np.maximum(1, self._deals)
        variances = prior_variance + np.maximum(0, surprises**2 - _OUTLIER**2 * expected)

        tried = np.ix_(self._deals > 0, self._deals > 0)
        precision = self._normal_matrix / noise + np.diag(1 / variances)
        covariance = np.diag(variances)
        covariance[tried] = np.linalg.inv(precision[tried])

        def shift_from(expected: Floats, sums: Floats) -> Floats:
            return np.asarray(covariance @ (sums - self._normal_matrix @ expected) / noise)

        shifts = shift_from(prior, self._gain_sums)
        trusted = (
            1 if self._is_exact else np.interp(self._progress, _TRUST_PROGRESS, _TRUSTED_SHARE)
        )
        trust = 1 - prior_variance * (1 - trusted) / variances
        self._playout_gains = prior + shifts  # what the playouts would show in the long run
        self._gains = prior + trust * shifts  # what is expected to last to the end of the game
        prior_leads = -_POINTS_A_WIN * self._prior_losses
        self._leads = prior_leads + shift_from(prior_leads, self._lead_sums)

        has_few_deals = self._deals < min(_DEALS_TO_LEAD, self._deals.max())
        self._best = best = int(np.lexsort((-self._gains, has_few_deals))[0])
        own = covariance.diagonal()
        self._errors = trust * np.sqrt(np.abs(own + own[best] - 2 * covariance[best]))
        self._upper_bounds = self._gains + _UPPER_BOUND * self._errors
        self.contenders = int((self._upper_bounds >= self._gains[best]).sum())  # that may be best
        self._chance = float(np.clip(self._best_chance_and_lead()[0], 0, 1))

    def candidates(self, always_try_first: bool) -> list[int]:
        """Return the indices of the moves to play next: the best, and those that may beat it."""
        ranked = [self._best, *np.argsort(-self._upper_bounds, kind="stable").tolist()]
        if always_try_first:
            ranked.insert(0, 0)
        count = np.clip(self.contenders, _FEWEST_CANDIDATES, _MOST_CANDIDATES)
        return list(dict.fromkeys(ranked))[:count]

    def ranking(self) -> Ranking:
        """Return every move's estimate, best first. Before any playout, the policy ranks them."""
        if not self.rollouts:
            by_policy = sorted(self._options, key=lambda option: -option.logit)
            return Ranking(tuple(map(Estimate, by_policy)))
        best = self._best
        gains = np.minimum(0, self._gains - self._gains[best])
        chances = np.clip(self._chance + gains, 0, 1)
        margins = self._best_chance_and_lead()[1] + self._leads - self._leads[best]
        errors = self._errors.copy()
        # The best move is at no distance from itself, so it takes the smallest of the other errors.
        errors[best] = min(np.delete(errors, best), default=0)
        estimates = (
            Estimate(
                self._options[index],
                round(chances.item(index), 4),
                round(margins.item(index), 2),
                errors.item(index),
                int(self._deals[index]),
                self._likely_claims(index) if self._deals[index] else (),
            )
            for index in np.lexsort((np.arange(len(gains)) != best, -gains)).tolist()
        )
        return Ranking(tuple(estimates), self.rollouts)

    def _least_squares(self, prior: Floats, scale: float) -> tuple[Floats, float]:
        """Return each move's distance from the prior by the playouts alone, and their variance."""
        tried = np.flatnonzero(self._deals)
        # Only differences between gains are known. Adding 1 throughout fixes their sum at 0.
        matrix = self._normal_matrix[np.ix_(tried, tried)] + 1
        gains = np.linalg.solve(matrix, self._gain_sums[tried])
        surprises = np.zeros(len(prior))
        if tried.size:
            shifts = gains - prior[tried]
            surprises[tried] = shifts - np.median(shifts)
        prior_noise = (scale * np.interp(self._progress, _PROGRESS, _PRIOR_NOISE)) ** 2
        residual = self._sum_of_squares - gains @ self._gain_sums[tried]
        freedom = self._degrees_of_freedom - len(tried) + 1 + _PRIOR_NOISE_WEIGHT
        return surprises, float((residual + _PRIOR_NOISE_WEIGHT * prior_noise) / freedom)

    def _best_chance_and_lead(self) -> Floats:
        """Return the best move's chance of winning and its expected lead."""
        best = self._best
        if self._is_exact and self._deals[best]:
            return np.array(self._totals[best] / self._deals[best])
        # Every playout speaks of the best move, once its own move's distance is allowed for.
        points = _GAIN_A_POINT * self._leads
        chances_behind = self._gains[best] - self._playout_gains - (points[best] - points)
        behind = np.stack([chances_behind, self._leads[best] - self._leads], 1)
        weights = self._deal_shares / np.maximum(1, self._deals)
        played = weights @ self._totals + self._deal_shares @ behind
        # The position's value supposes that the policy's favourite is played.
        unplayed = self._value + behind[self._prior_losses.argmin()]
        deals = self._deal_shares.sum() + _VALUE_WEIGHT
        return np.array((played + _VALUE_WEIGHT * unplayed) / deals)

    def _likely_claims(self, index: int) -> tuple[LikelyClaim, ...]:
        """Return the claims that often followed a move, in the order in which they usually came."""
        means = self._claims[index] / self._deals[index]
        shares, delays = means[:, :, CLAIM_COUNT], means[:, :, CLAIM_DELAY]
        likely = np.argwhere(shares >= _LIKELY_SHARE).tolist()
        likely.sort(key=lambda place: delays[*place] / shares[*place])
        routes = self._view.board.routes
        return tuple(
            LikelyClaim(seat, routes[number], min(1.0, float(shares[seat, number])))
            for seat, number in likely
        )
