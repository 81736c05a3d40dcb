"""Games of the network against itself, many at a time on one size of board.

A game begins with a random stone, or branches from an early position of the last one. Most games
that begin lopsided are dropped after one search, and most others stop once they are decided. A
value target is a TD(λ) return, so a game that stops early is judged by its last search.
"""

import numpy as np

from solvers.hex.engine.grid import BLACK, EMPTY, WHITE, Grid, Stones, wins
from training.hex import gumbel
from training.hex.batch_search import BatchSearch, Evaluator
from training.hex.replay import Samples, sample_type

_LONG_SHARE = 0.25  # the share of long searches, as in KataGo's playout cap randomisation
_TD_LAMBDA = 0.9  # how much of a position's target comes from later positions, not its own search
_EMPTY_SHARE = 0.01  # the share of the games that begin on an empty board
_FRESH_SHARE = 0.42  # the share that begin so or with one random stone. The others try to branch
_BRANCH_TEMPERATURES = 2.0, 4.0, 50.0  # a branch's first move is drawn at one of these
_DROPPED_SHARE = 0.85  # the chance of dropping a game that begins wholly one-sided
_DECIDED = 0.94  # a game whose value passes this counts as decided
_STOP_CHANCE = 0.3  # the chance that a decided game stops, at each move
_FINISHED_SHARE = 0.12  # the share of the games that do not stop when they are decided
_OPPONENTS = np.array([EMPTY, WHITE, BLACK], np.int8)


class SelfPlay:
    """A batch of games on one size of board. Each board is kept so that its mover is Black."""

    def __init__(self, grid: Grid, evaluator: Evaluator, rng: np.random.Generator) -> None:
        self.grid = grid
        self._rng = rng
        games = len(evaluator.features)
        self._search = BatchSearch(grid, evaluator, gumbel.LONG.simulations)
        self._samples = np.zeros((games, len(grid.cells)), sample_type(grid))
        self._lengths = np.zeros(games, np.int64)
        self._parents: list[Samples] = [self._samples[0, :0]] * games
        self._boards = np.stack([self._opening(parent) for parent in self._parents])
        self._may_stop = rng.random(games) > _FINISHED_SHARE

    def move(self) -> list[Samples]:
        """Make a move in every game, and return the samples of each game that it ends."""
        rng = self._rng
        games = np.arange(len(self._boards))
        schedule = gumbel.LONG if rng.random() < _LONG_SHARE else gumbel.SHORT
        found = gumbel.search(self._search, self._boards, schedule, rng)
        now = games, self._lengths
        self._samples["stones"][now] = self._boards
        self._samples["value"][now] = found.values
        self._samples["policy"][now] = found.policies
        self._samples["policy_weight"][now] = schedule.policy_weight
        self._samples["move_values"][now] = found.move_values
        stop_chances = np.where(
            self._lengths == 0,
            _DROPPED_SHARE * found.values**2,
            _STOP_CHANCE * self._may_stop * (abs(found.values) > _DECIDED),
        )
        self._lengths += 1
        self._boards[games, found.moves] = BLACK
        self._boards = self._from_other_side(self._boards)
        ended = found.won | (rng.random(len(games)) < stop_chances)
        return [self._restart(game) for game in np.flatnonzero(ended).tolist()]

    def _restart(self, game: int) -> Samples:
        """Begin a new game in one row of the batch, and return the old game's samples."""
        samples = self._samples[game, : self._lengths[game]].copy()
        samples["value"] = td_returns(samples["value"].tolist())
        if len(samples) > 1:
            self._parents[game] = samples
        self._boards[game] = self._opening(self._parents[game])
        self._lengths[game] = 0
        self._may_stop[game] = self._rng.random() > _FINISHED_SHARE
        return samples

    def _opening(self, parent: Samples) -> Stones:
        """Return a new game's first position, which may be a branch of the game `parent`."""
        grid = self.grid
        rng = self._rng
        kind = rng.random()
        depth = rng.geometric(2 / grid.size) - 1
        stones = grid.blank.copy()
        if kind < _EMPTY_SHARE:
            return stones
        if kind < _FRESH_SHARE or depth >= len(parent):
            stones[rng.choice(grid.cells)] = BLACK
            return self._from_other_side(stones)
        stones[:] = parent["stones"][depth]
        temperature = _BRANCH_TEMPERATURES[rng.integers(len(_BRANCH_TEMPERATURES))]
        spots = np.flatnonzero(stones == EMPTY)
        scores = parent["policy"][depth, spots] / temperature + rng.gumbel(size=len(spots))
        spot = int(spots[scores.argmax()])
        stones[spot] = BLACK
        if wins(grid, stones, spot, grid.blank.copy(), np.zeros(len(stones), np.int64)):
            return self._opening(parent)
        return self._from_other_side(stones)

    def _from_other_side(self, boards: Stones) -> Stones:
        """Return the boards as the other player sees them: mirrored, with the colours swapped."""
        return np.ascontiguousarray(_OPPONENTS[boards[..., self.grid.mirror]])


def td_returns(values: list[float]) -> list[float]:
    """Return each position's value target, from the searches' values for alternating movers."""
    returns = [values[-1]]
    for value in reversed(values[:-1]):
        returns.append((1 - _TD_LAMBDA) * value - _TD_LAMBDA * returns[-1])
    return returns[::-1]
