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

_LONG_SHARE = 0.25  # of the searches, as in KataGo's playout cap randomisation
_TD_LAMBDA = 0.9  # how much of a position's target comes from later positions, not its own search
_EMPTY_SHARE, _FRESH_SHARE = 0.01, 0.42  # of the games: from an empty board, and from one stone
_BRANCH_TEMPERATURES = 2.0, 4.0, 50.0  # of the policy that a branch's first move is drawn from
_DROPPED_SHARE = 0.85  # of the games that begin wholly one-sided
_DECIDED, _STOP_CHANCE = 0.94, 0.3  # beyond this value, a game may stop at each move
_FINISHED_SHARE = 0.12  # of the games are played to the end, whatever the values
_OPPONENTS = np.array([EMPTY, WHITE, BLACK], np.int8)


class SelfPlay:
    """Each board is kept turned, so that its mover is Black."""

    def __init__(self, grid: Grid, evaluator: Evaluator, chance: np.random.Generator) -> None:
        self.grid, self._chance = grid, chance
        games = len(evaluator.features)
        self._search = BatchSearch(grid, evaluator, gumbel.LONG.simulations)
        self._records = np.zeros((games, len(grid.cells)), sample_type(grid))
        self._lengths = np.zeros(games, np.int64)
        self._parents: list[Samples] = [self._records[0, :0]] * games
        self._boards = np.stack([self._opening(parent) for parent in self._parents])
        self._may_stop = chance.random(games) > _FINISHED_SHARE

    def move(self) -> list[Samples]:
        """Make a move in every game, and return the samples of each game that it ends."""
        chance, games = self._chance, np.arange(len(self._boards))
        schedule = gumbel.LONG if chance.random() < _LONG_SHARE else gumbel.SHORT
        found = gumbel.search(self._search, self._boards, schedule, chance)
        now = games, self._lengths
        self._records["stones"][now] = self._boards
        self._records["value"][now] = found.values
        self._records["policy"][now] = found.policies
        self._records["policy_weight"][now] = schedule.policy_weight
        self._records["move_values"][now] = found.move_values
        stop_chances = np.where(
            self._lengths == 0,
            _DROPPED_SHARE * found.values**2,
            _STOP_CHANCE * self._may_stop * (abs(found.values) > _DECIDED),
        )
        self._lengths += 1
        self._boards[games, found.moves] = BLACK
        self._boards = self._turned(self._boards)
        ended = found.won | (chance.random(len(games)) < stop_chances)
        return [self._restart(game) for game in np.flatnonzero(ended).tolist()]

    def _restart(self, game: int) -> Samples:
        """Begin a new game in this place, and return the old one's samples."""
        samples = self._records[game, : self._lengths[game]].copy()
        samples["value"] = td_returns(samples["value"].tolist())
        if len(samples) > 1:
            self._parents[game] = samples
        self._boards[game], self._lengths[game] = self._opening(self._parents[game]), 0
        self._may_stop[game] = self._chance.random() > _FINISHED_SHARE
        return samples

    def _opening(self, parent: Samples) -> Stones:
        """Return a new game's first position, which may be a branch of the game `parent`."""
        grid, chance = self.grid, self._chance
        kind, depth = chance.random(), chance.geometric(2 / grid.size) - 1
        stones = grid.blank.copy()
        if kind < _EMPTY_SHARE:
            return stones
        if kind < _FRESH_SHARE or depth >= len(parent):
            stones[chance.choice(grid.cells)] = BLACK
            return self._turned(stones)
        stones[:] = parent["stones"][depth]
        temperature = _BRANCH_TEMPERATURES[chance.integers(len(_BRANCH_TEMPERATURES))]
        spots = np.flatnonzero(stones == EMPTY)
        scores = parent["policy"][depth, spots] / temperature + chance.gumbel(size=len(spots))
        spot = int(spots[scores.argmax()])
        stones[spot] = BLACK
        if wins(grid, stones, spot, grid.blank.copy(), np.zeros(len(stones), np.int64)):
            return self._opening(parent)
        return self._turned(stones)

    def _turned(self, boards: Stones) -> Stones:
        """Return the boards as the other player sees them: mirrored, with the colours swapped."""
        return np.ascontiguousarray(_OPPONENTS[boards[..., self.grid.mirror]])


def td_returns(values: list[float]) -> list[float]:
    """Return each position's value target, from the searches' values for alternating movers."""
    returns = [values[-1]]
    for value in reversed(values[:-1]):
        returns.append((1 - _TD_LAMBDA) * value - _TD_LAMBDA * returns[-1])
    return returns[::-1]
