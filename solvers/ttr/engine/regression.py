"""Telling each move's gain from each deal's luck, by a Bayesian regression.

The policy is its prior. The moves to play next are those with the highest upper bounds.
"""

from collections.abc import Sequence

import numpy as np

from solvers.ttr.engine.estimates import GAIN_A_POINT, Estimate, Estimator, game_progress
from solvers.ttr.engine.inputs import CHANCE_FIGURES, FIGURES, Figure
from solvers.ttr.engine.kernels.playouts import IS_SCORED, RESULT_FIGURES, VALUE_CHANCE
from solvers.ttr.engine.simulator import Floats, Option, Playouts
from solvers.ttr.rules.view import View

_FEWEST_CANDIDATES = 4  # that share a batch
_MOST_CANDIDATES = 6

# A playout's worth, in chances of winning
_WORTH_FIGURES = [Figure.WIN, Figure.LEAD, VALUE_CHANCE]
_WORTH_WEIGHTS = 0.8, GAIN_A_POINT, 0.2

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


class Regression(Estimator):
    """The estimates of each move's gain, from the playouts so far.

    A playout's result is its move's gain, plus its deal's luck, plus noise. Taking each deal's mean
    away removes its luck, and the sums that are kept are the normal equations of the rest.
    """

    def __init__(self, view: View, options: Sequence[Option], value: tuple[float, float]) -> None:
        """Start from the prior. `value` is the position's chance and lead, without a search."""
        super().__init__(view, options, value[0])
        count = len(options)
        self._value = np.array(value)
        self._chance = value[0]  # of winning with the best move
        self._progress = game_progress(view)
        logits = np.array([option.logit for option in options])
        gaps = np.minimum(logits.max() - logits, _WIDEST_LOGIT_GAP)
        self._prior_losses = np.polyval(_LOSS_BY_LOGIT, gaps)

        self._deal_shares = np.zeros(count)  # each move's deals, with each shared among its moves
        self._normal_matrix = np.zeros((count, count))
        self._degrees_of_freedom = 0.0
        self._totals = np.zeros((count, RESULT_FIGURES))  # of each move's results as they came
        # These are measured from each deal's mean.
        self._gain_sums = np.zeros(count)
        self._gain_squares = 0.0
        self._figure_sums = np.zeros((count, FIGURES))
        self._figure_squares = np.zeros(FIGURES)
        self.fit()

    def add(self, batch: list[int], playouts: Playouts) -> None:
        super().add(batch, playouts)
        results = playouts.results
        deals, moves = results.shape[:2]
        centred = results - results.mean(1, keepdims=True)
        gains = centred[:, :, _WORTH_FIGURES] @ _WORTH_WEIGHTS
        figures = centred[:, :, :FIGURES]
        self._deal_shares[batch] += deals / moves
        self._normal_matrix[np.ix_(batch, batch)] += deals * (np.eye(moves) - 1 / moves)
        self._degrees_of_freedom += deals * (moves - 1)
        self._totals[batch] += results.sum(0)
        self._gain_sums[batch] += gains.sum(0)
        self._gain_squares += (gains * gains).sum()
        self._figure_sums[batch] += figures.sum(0)
        self._figure_squares += (figures * figures).sum((0, 1))

    @property
    def _unscored_share(self) -> float:
        """The share of the playouts that the networks judged, since they did not end the game."""
        return 1 - float(self._totals[:, IS_SCORED].sum()) / max(1, self.rollouts)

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
        trusted = np.interp(self._progress, _TRUST_PROGRESS, _TRUSTED_SHARE)
        trust = 1 - prior_variance * (1 - trusted) * self._unscored_share / variances
        self._playout_gains = prior + shifts  # what the playouts would show in the long run
        self._gains = prior + trust * shifts  # what is expected to last to the end of the game
        prior_leads = -_POINTS_A_WIN * self._prior_losses
        self._leads = prior_leads + shift_from(prior_leads, self._figure_sums[:, Figure.LEAD])

        has_few_deals = self._deals < min(_DEALS_TO_LEAD, self._deals.max())
        self._best = best = int(np.lexsort((-self._gains, has_few_deals))[0])
        own = covariance.diagonal()
        self._errors = trust * np.sqrt(np.abs(own + own[best] - 2 * covariance[best]))
        self._upper_bounds = self._gains + _UPPER_BOUND * self._errors
        self.contenders = int((self._upper_bounds >= self._gains[best]).sum())  # that may be best
        self._chance = float(np.clip(self._best_chance_and_lead()[0], 0, 1))

    def candidates(self, must_try: int | None) -> list[int]:
        """Return the indices of the moves to play next: the best, and those that may beat it."""
        ranked = [self._best, *np.argsort(-self._upper_bounds, kind="stable").tolist()]
        if must_try is not None:
            ranked.insert(0, must_try)
        count = np.clip(self.contenders, _FEWEST_CANDIDATES, _MOST_CANDIDATES)
        return list(dict.fromkeys(ranked))[:count]

    def _estimates(self) -> list[Estimate]:
        best = self._best
        gains = np.minimum(0, self._gains - self._gains[best])
        chances = np.clip(self._chance + gains, 0, 1)
        margins = self._best_chance_and_lead()[1] + self._leads - self._leads[best]
        errors = self._errors.copy()
        # The best move is at no distance from itself, so it takes the smallest of the other errors.
        errors[best] = min(np.delete(errors, best), default=0)
        figures, figure_errors = self._forecasts()
        return [
            self._estimate(
                index,
                chances[index],
                margins[index],
                errors[index],
                figures[index],
                figure_errors[index],
            )
            for index in np.lexsort((np.arange(len(gains)) != best, -gains)).tolist()
        ]

    def _forecasts(self) -> tuple[Floats, Floats]:
        """Return each move's mean of each `Figure` without the deals' luck, and their errors."""
        # The prior, which counts as one deal, is that all moves are alike.
        matrix = self._normal_matrix + np.eye(len(self._deals))
        offsets = np.linalg.solve(matrix, self._figure_sums)
        level = (self._totals[:, :FIGURES].sum(0) - self._deals @ offsets) / self.rollouts
        figures = level + offsets
        figures[:, CHANCE_FIGURES] = figures[:, CHANCE_FIGURES].clip(0, 1)
        residuals = self._figure_squares - (offsets * self._figure_sums).sum(0)
        variances = np.maximum(0, residuals) / max(1, self._degrees_of_freedom)
        return figures, np.sqrt(variances / np.maximum(1, self._deals)[:, None])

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
        residual = self._gain_squares - gains @ self._gain_sums[tried]
        freedom = self._degrees_of_freedom - len(tried) + 1 + _PRIOR_NOISE_WEIGHT
        return surprises, float((residual + _PRIOR_NOISE_WEIGHT * prior_noise) / freedom)

    def _best_chance_and_lead(self) -> Floats:
        """Return the best move's chance of winning and its expected lead."""
        best = self._best
        # Every playout speaks of the best move, once its own move's distance is allowed for.
        points = GAIN_A_POINT * self._leads
        chances_behind = self._gains[best] - self._playout_gains - (points[best] - points)
        behind = np.stack([chances_behind, self._leads[best] - self._leads], 1)
        weights = self._deal_shares / np.maximum(1, self._deals)
        # The value's chance is used here because it varies less than the critic's.
        played = weights @ self._totals[:, [VALUE_CHANCE, Figure.LEAD]] + self._deal_shares @ behind
        # The position's value supposes that the policy's favourite is played.
        unplayed = self._value + behind[self._prior_losses.argmin()]
        value_weight = _VALUE_WEIGHT * self._unscored_share
        return np.array(
            (played + value_weight * unplayed) / (self._deal_shares.sum() + value_weight)
        )
