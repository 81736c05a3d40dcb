"""A short search on top of the policy and the value, as in backgammon programs.

Each candidate is played a few turns on, on the same sampled deals, and the value and the critic
judge what comes of it. A move's gain over the policy's first choice is then shrunk toward what the
policy expected (Bayesian shrinkage). Moves whose upper confidence bound falls behind are dropped.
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
_LATENESS = 0, 0.15, 1  # the share of its trains that the foremost seat has laid
# In chances of winning. The spread and the noise are given at each lateness.
_GAIN_A_POINT = 0.001  # so that a decided game is still played well
_LOSS_BY_LOGIT = 0.0006, 0.002, 0  # a polynomial: what a move that the policy dislikes should lose
_PRIOR_SPREAD = 0.025, 0.045, 0.15  # how far the truth strays from that
_USUAL_NOISE = 0.05, 0.11, 0.25  # of a gain on one deal
_VALUE_ERROR = 0.02  # what no number of deals takes away
_BATCH, _MOST_CANDIDATES = 24, 6
_VALUE_DEALS = 12  # the position's own value counts as so many deals
_REPORT_SECONDS, _RESERVE = 0.1, 0.03  # the second is a share of the time, for giving the answer
_LIKELY_CLAIM = 0.25


class Sequel(NamedTuple):
    """A claim that often followed a move in the search, and in what share of the deals."""

    seat: int
    route: Route
    share: float


class Estimate(NamedTuple):
    option: Option
    win_chance: float | None = None  # None if there was no time to try the move
    margin: float | None = None
    doubt: float = 0.0  # the standard error of its gain
    deals: int = 0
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

    `options` take the place of all the legal moves. The first is always tried.
    """
    load_kernels()
    now = time.perf_counter()
    deadline, report = now + (1 - _RESERVE) * (limit.seconds or math.inf), now + _REPORT_SECONDS
    budget = math.inf if limit.playouts is None else limit.playouts
    simulators, chance = [Simulator(view, SURVEY_SLOTS)], np.random.default_rng(abs(seed))
    options = options or simulators[0].options(every=thorough)
    tally = _Tally(view, options, simulators[0].value())
    pace = 0.0  # seconds a playout

    def play(lane: int, batch: list[int], seeds: NDArray[np.int64]) -> tuple[Floats, Floats]:
        return simulators[lane].compare([tally.options[index] for index in batch], seeds, _TURNS)

    with ThreadPoolExecutor(threads) as pool:
        while tally.rollouts < budget:
            alive = tally.alive(at_least=1 + thorough)
            batch, deals = alive, max(1, _BATCH * len(simulators) // len(alive))
            if thorough and (untried := np.flatnonzero(tally.deals[1:] == 0) + 1).size:
                batch, deals = [0, *untried[:_BATCH].tolist()], 1
            elif len(alive) == 1 and not thorough:
                break
            began = time.perf_counter()
            room = min(budget - tally.rollouts, (deadline - began) / pace if pace else math.inf)
            if room < len(batch) and (room < budget - tally.rollouts or not thorough):
                break
            batch = batch[: int(min(len(batch), room))]
            seeds = chance.integers(1, MODULUS, (int(min(deals, room // len(batch))), STREAMS))
            lanes = list(enumerate(np.array_split(seeds, len(simulators))))
            others = [pool.submit(play, lane, batch, share) for lane, share in lanes[1:]]
            for results in (play(0, batch, lanes[0][1]), *(other.result() for other in others)):
                tally.add(batch, *results)
            pace = (time.perf_counter() - began) / len(seeds) / len(batch)
            if len(simulators) < threads:  # they join one at a time, so as not to delay the start
                simulators.append(Simulator(view, SURVEY_SLOTS))
            if time.perf_counter() > report:
                yield tally.verdict()
                report = time.perf_counter() + _REPORT_SECONDS
    return tally.verdict()


class _Tally:
    """Sums of each move's differences from the first move, the anchor, on the same deals."""

    def __init__(self, view: View, options: Sequence[Option], value: tuple[float, float]) -> None:
        self.options, self.rollouts = options, 0
        self._view = view
        logits = np.array([option.logit for option in options])
        self._dislikes = np.minimum(logits.max() - logits, 25)
        self.deals, self._gains, self._squares, self._leads = np.zeros((4, len(options)))
        self._claims = np.zeros((len(options), len(view.players), len(view.board.routes), 2))
        # In the last round every deal is played to the end and scored, so the value has no part.
        self._exact = view.turns_left is not None
        self._anchor_deals = 1e-9 if self._exact else _VALUE_DEALS
        self._anchor = self._anchor_deals * np.array(value)

    def add(self, batch: list[int], results: Floats, claims: Floats) -> None:
        differences = results - results[:, :1]
        gains = differences @ (0.5, _GAIN_A_POINT, 0.5)
        self.deals[batch] += len(results)
        self._gains[batch] += gains.sum(0)
        self._squares[batch] += (gains * gains).sum(0)
        self._leads[batch] += differences[:, :, 1].sum(0)
        self._claims[batch] += claims
        self._anchor += results[:, 0, (2, 1)].sum(0)  # the value varies less than the critic
        self._anchor_deals += len(results)
        self.rollouts += len(results) * len(batch)

    def alive(self, at_least: int) -> list[int]:
        """The anchor, and the moves that could still turn out best."""
        gains, doubts = self._posterior()
        bounds = gains + _BOLDNESS * doubts
        others = (1 + np.argsort(-bounds[1:], kind="stable"))[: _MOST_CANDIDATES - 1].tolist()
        hopeful = [index for index in others if bounds[index] >= gains.max()]
        return [0, *(hopeful or others[: at_least - 1])]

    def verdict(self) -> Verdict:
        gains, doubts = self._posterior()
        chance, margin = (self._anchor / self._anchor_deals).tolist()
        leads = self._leads / np.maximum(1, self.deals)
        chance += gains.max() - _GAIN_A_POINT * leads[gains.argmax()]
        estimates = []
        for index in np.lexsort((-gains, self.deals == 0)).tolist():
            estimate, deals = Estimate(self.options[index]), int(self.deals[index])
            if deals:
                own = round(float(np.clip(chance + gains[index] - gains.max(), 0, 1)), 4)
                lead, doubt = round(float(margin + leads[index]), 2), float(doubts[index])
                estimate = Estimate(estimate.option, own, lead, doubt, deals, self._line(index))
            estimates.append(estimate)
        return Verdict(tuple(estimates), self.rollouts)

    def _posterior(self) -> tuple[Floats, Floats]:
        """Each move's gain, and the part of its standard deviation that more deals can remove."""
        deals, view = np.maximum(1, self.deals), self._view
        lateness = 1 - min(map(view.trains_of, range(len(view.players)))) / view.board.trains
        strays = np.interp(lateness, _LATENESS, _PRIOR_SPREAD)
        usual_noise = np.interp(lateness, _LATENESS, _USUAL_NOISE)
        chance = self._anchor[0] / self._anchor_deals
        scale = 0.15 + 3.4 * chance * (1 - chance)  # little is at stake in a decided game
        prior = -scale * (1 + lateness**2) * np.polyval(_LOSS_BY_LOGIT, self._dislikes)
        prior, spread = prior - prior[0], (scale * strays) ** 2
        mean = self._gains / deals
        guess = 6 * (usual_noise * scale) ** 2  # as from six more deals, in case there are few
        noise = (self._squares - self._gains * mean + guess) / (deals + 5) / deals
        error = 0 if self._exact else (scale * _VALUE_ERROR) ** 2
        # Now and then the policy is far out, and a result well beyond chance shows that it is.
        spread += np.maximum(0, (mean - prior) ** 2 - 6 * (noise + error)) * (deals >= _BATCH)
        trust = (self.deals > 0) * spread / (spread + noise + error)
        doubts = np.sqrt(spread * (spread / (spread + error) - trust))
        doubts[0] = doubts[1:].min(initial=doubts[0])  # it is as sure as its surest rival
        return prior + trust * (mean - prior), doubts

    def _line(self, index: int) -> tuple[Sequel, ...]:
        shares, steps = np.moveaxis(self._claims[index], 2, 0) / self.deals[index]
        likely = sorted(
            np.argwhere(shares >= _LIKELY_CLAIM).tolist(), key=lambda at: steps[*at] / shares[*at]
        )
        routes = self._view.board.routes
        return tuple(Sequel(s, routes[n], min(1.0, float(shares[s, n]))) for s, n in likely)
