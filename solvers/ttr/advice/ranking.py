"""Ranking a position's moves as the advisor does: payments, the search, and then calibration."""

import time
from collections.abc import Generator, Sequence
from dataclasses import replace

from solvers.jobs import Limit, relay
from solvers.ttr.advice.calibration import calibrated
from solvers.ttr.advice.payments import with_payments
from solvers.ttr.engine.estimates import Estimate, Ranking
from solvers.ttr.engine.search import searching
from solvers.ttr.engine.simulator import Option, Simulator, load_kernels
from solvers.ttr.rules.moves import BuildStation, Claim, Move
from solvers.ttr.rules.view import View

_MOVES_WITH_PAYMENTS = 4  # the policy's favourites, for which other payments are weighed
_THOROUGH_MOVES_WITH_PAYMENTS = 16


def ranking_moves(
    view: View, limit: Limit, *, threads: int = 1, seed: int = 0, thorough: bool = False
) -> Generator[Ranking, None, Ranking]:
    """Search a view's moves until the limit, and yield the calibrated ranking now and then.

    Each route is ranked once, with its best payment. Unless `thorough`, claims that serve no
    purpose are left out, and the search ends once only one move can be the best.
    """
    load_kernels()
    began = time.perf_counter()
    count = _THOROUGH_MOVES_WITH_PAYMENTS if thorough else _MOVES_WITH_PAYMENTS
    options = with_payments(view, Simulator(view).options(every_claim=thorough), count)
    if seconds := limit.seconds:
        limit = replace(limit, seconds=max(seconds / 2, began + seconds - time.perf_counter()))

    def finished(ranking: Ranking) -> Ranking:
        return calibrated(ranking._replace(moves=_best_payments(ranking.moves)), view)

    search = searching(view, options, limit, threads=threads, seed=seed, thorough=thorough)
    return finished((yield from relay(search, finished)))


def by_policy(view: View, options: Sequence[Option]) -> Ranking:
    """Return the ranking of the policy's options with no search. The first has its best payment."""
    first = with_payments(view, options[:1], 1)[0]
    return Ranking(tuple(map(Estimate, (first, *options[1:]))))


def unpaid(move: Move) -> object:
    """Return what a move does apart from what it pays, which is the same for every payment."""
    if isinstance(move, Claim):
        return move.route
    return move.city if isinstance(move, BuildStation) else move


def _best_payments(estimates: Sequence[Estimate]) -> tuple[Estimate, ...]:
    """Return the estimates without any that pays in another way for an earlier one's move."""
    firsts: dict[object, Estimate] = {}
    for estimate in estimates:
        firsts.setdefault(unpaid(estimate.option.move), estimate)
    return tuple(firsts.values())
