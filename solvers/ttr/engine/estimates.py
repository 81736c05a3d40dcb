"""What a search finds out about each move, and the base of the classes that work it out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from solvers.ttr.engine.kernels.playouts import CLAIM_COUNT, CLAIM_DELAY, CLAIM_FIGURES
from solvers.ttr.engine.simulator import Floats, Option, Playouts
from solvers.ttr.rules.board import Route, Ticket
from solvers.ttr.rules.view import View

GAIN_A_POINT = 0.001  # in chances of winning. Points count, so that a decided game is played well.
_LIKELY_SHARE = 0.25  # of the deals, in which a claim must follow a move to be reported


class LikelyClaim(NamedTuple):
    """A claim that often followed a move in the search, and in what share of the deals."""

    seat: int
    route: Route
    share: float


class Forecast(NamedTuple):
    """How the game is expected to end after a move. It tells where the move's gain comes from."""

    figures: Sequence[float]  # indexed by `Figure`
    errors: Sequence[float]  # their standard errors, without the luck that all moves share
    joined: Mapping[Ticket, float]  # the share of the deals in which each was done or still planned


class Estimate(NamedTuple):
    """What the search has found out about one move."""

    option: Option
    win_chance: float | None = None  # None without a search
    margin: float | None = None  # the expected final lead, in points
    standard_error: float = 0.0  # of its distance from the best move
    deals: int = 0  # that it was played on; with none, the figures rest on the policy alone
    line: tuple[LikelyClaim, ...] = ()  # the claims that often followed, in their usual order
    forecast: Forecast | None = None  # None if it was played on no deal


class Ranking(NamedTuple):
    """The result of a search: every move's estimate, and the number of playouts behind them."""

    moves: tuple[Estimate, ...]  # best first
    rollouts: int = 0
    value: float = 0.5  # the value network's chance of winning, with no search


class Estimator(ABC):
    """Chooses the moves that a search plays out next, and ranks them all by the results."""

    contenders: int  # how many moves may yet prove the best

    def __init__(self, view: View, options: Sequence[Option], chance: float) -> None:
        """Start with no playouts. `chance` is the value network's, for the position."""
        self.rollouts = 0
        self._view = view
        self._options = options
        self._position_chance = chance
        count, board = len(options), view.board
        self._deals = np.zeros(count)  # that each move was played on
        self._claims = np.zeros((count, len(view.players), len(board.routes), CLAIM_FIGURES))
        self._joined = np.zeros((count, len(board.tickets)))

    @abstractmethod
    def candidates(self, must_try: int | None) -> list[int]:
        """Return the indices of the moves to play next, which include `must_try`."""

    def add(self, batch: list[int], playouts: Playouts) -> None:
        """Count what `Simulator.compare` found for the moves at these indices."""
        deals = len(playouts.results)
        self._claims[batch] += playouts.claims
        self._joined[batch] += playouts.joined
        self._deals[batch] += deals
        self.rollouts += deals * len(batch)

    @abstractmethod
    def fit(self) -> None:
        """Bring the estimates up to date with the playouts that have been added."""

    def ranking(self) -> Ranking:
        """Return every move's estimate, best first. Before any playout, the policy ranks them."""
        if self.rollouts:
            return Ranking(tuple(self._estimates()), self.rollouts, self._position_chance)
        by_policy = sorted(self._options, key=lambda option: -option.logit)
        return Ranking(tuple(map(Estimate, by_policy)), 0, self._position_chance)

    @abstractmethod
    def _estimates(self) -> list[Estimate]:
        """Return every move's estimate, best first, once there has been a playout."""

    def _estimate(
        self,
        index: int,
        chance: float,
        margin: float,
        error: float,
        figures: Floats,
        figure_errors: Floats,
    ) -> Estimate:
        """Return a move's estimate, with the claims and the tickets that its playouts showed."""
        deals = int(self._deals[index])
        estimate = Estimate(
            self._options[index], round(float(chance), 4), round(float(margin), 2), float(error)
        )
        if not deals:
            return estimate
        shares = (self._joined[index] / deals).tolist()
        joined = dict(zip(self._view.board.tickets, shares, strict=True))
        forecast = Forecast(figures.tolist(), figure_errors.tolist(), joined)
        return estimate._replace(deals=deals, line=self._likely_claims(index), forecast=forecast)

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


def game_progress(view: View) -> float:
    """Return how far a game has gone: the largest share of its trains that any seat has placed."""
    return 1 - min(map(view.trains_of, range(len(view.players)))) / view.board.trains
