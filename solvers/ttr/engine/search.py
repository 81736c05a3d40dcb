"""A short search on top of the policy and the value, like the rollouts of backgammon programs.

A few candidates at a time are played some turns on, on the same sampled deals, and the value and
the critic judge what comes of it. An `Estimator` ranks the moves by those results, and chooses the
next candidates.
"""

import math
import time
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from solvers.jobs import Limit
from solvers.ttr.engine.estimates import Estimator, Ranking, game_progress
from solvers.ttr.engine.kernels.rules import MODULUS
from solvers.ttr.engine.last_turn_tally import LastTurnTally
from solvers.ttr.engine.records import STREAMS
from solvers.ttr.engine.regression import Regression
from solvers.ttr.engine.simulator import Option, Playouts, Simulator, load_kernels
from solvers.ttr.rules.view import View

_EARLY_TURNS = 2  # that the seat plays on, before the networks judge the position
_LATE_PROGRESS = 0.4  # the share of a game after which playouts go further
_LATE_TURNS = {2: 5, 3: 4, 4: 3, 5: 3}  # by the number of players, each of whom adds to the cost
_ANALYSIS_SLOTS = 61  # in each seat's hash table
_BATCH = 24  # the playouts of each thread between two fits
_REPORT_SECONDS = 0.1
_TIME_RESERVE = 0.03  # the share of the time that is kept for giving the answer


def searching(
    view: View,
    options: Sequence[Option],
    limit: Limit,
    *,
    threads: int = 1,
    seed: int = 0,
    thorough: bool = False,
    must_try: int | None = None,
) -> Generator[Ranking, None, Ranking]:
    """Rank some moves by playouts until the limit, and yield the ranking so far now and then.

    Unless `thorough`, it ends once only one move can be the best. The option at the index
    `must_try` is played on every deal.
    """
    load_kernels()
    now = time.perf_counter()
    deadline = now + (1 - _TIME_RESERVE) * (limit.seconds or math.inf)
    next_report = now + _REPORT_SECONDS
    budget = math.inf if limit.playouts is None else limit.playouts
    simulators = [Simulator(view, _ANALYSIS_SLOTS)]  # one for each thread
    rng = np.random.default_rng(abs(seed))
    value = simulators[0].value()
    estimator: Estimator
    if view.turns_left:
        estimator = LastTurnTally(view, options, value[0])
    else:
        estimator = Regression(view, options, value)
    turns = _playout_turns(view)
    seconds_a_playout = 0.0

    def play(thread: int, batch: list[int], seeds: NDArray[np.int64]) -> Playouts:
        return simulators[thread].compare([options[index] for index in batch], seeds, turns)

    with ThreadPoolExecutor(threads) as pool:
        while estimator.rollouts < budget:
            if estimator.contenders == 1 and not thorough:
                break
            began = time.perf_counter()
            in_budget = budget - estimator.rollouts
            in_time = (deadline - began) / seconds_a_playout if seconds_a_playout else math.inf
            room = min(in_budget, in_time)
            batch = estimator.candidates(must_try)
            deals = max(1, _BATCH * len(simulators) // len(batch))
            # A thorough search spends the last of its playouts on a smaller batch.
            if room < len(batch) and (in_time < in_budget or not thorough):
                break
            batch = batch[: int(min(len(batch), room))]
            deals = int(min(deals, room // len(batch)))
            seeds = rng.integers(1, MODULUS, (deals, STREAMS))
            shares = np.array_split(seeds, min(deals, len(simulators)))
            others = [pool.submit(play, n, batch, shares[n]) for n in range(1, len(shares))]
            estimator.add(batch, play(0, batch, shares[0]))
            for other in others:
                estimator.add(batch, other.result())
            estimator.fit()
            seconds_a_playout = (time.perf_counter() - began) / deals / len(batch)
            if len(simulators) < threads:  # threads join one at a time, to keep the start quick
                simulators.append(Simulator(view, _ANALYSIS_SLOTS))
            if time.perf_counter() > next_report:
                yield estimator.ranking()
                next_report = time.perf_counter() + _REPORT_SECONDS
    return estimator.ranking()


def _playout_turns(view: View) -> int:
    """Return how many of its turns the seat plays on in a playout.

    Late in a game much hangs on who has how many turns left, which the networks judge poorly.
    Early on, further turns add only noise.
    """
    if game_progress(view) < _LATE_PROGRESS:
        return _EARLY_TURNS
    return _LATE_TURNS[len(view.players)]
