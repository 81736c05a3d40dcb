"""Gumbel sequential halving (Danihelka and others, 2022), which makes good use of a tiny search.

It samples a few moves, gives each the same visits, drops the worse half, and repeats. The policy
to learn is the prior, shifted toward the moves that turned out well.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.hex.engine.connections import LOSS
from solvers.hex.engine.grid import Numbers, Stones
from solvers.hex.engine.tree import EDGES, OWN_VALUE, PROOF, ROOT, VALUE
from solvers.hex.engine.weights import Floats
from training.hex.batch_search import BatchSearch

ILLEGAL = -1000.0  # the logit of a spot that is taken
_MIN_SPREAD = 0.2  # the least standard deviation that a game's outcome is taken to have
_PROOF_BONUS = 0.1  # added to a proved win's value, so that the network learns to finish


class Schedule(NamedTuple):
    """How a search spends its simulations, and how much its policy counts in learning."""

    rounds: tuple[tuple[int, int], ...]  # the moves in each round, and the visits that each gets
    value_scale: float  # logits for each unit of value
    policy_weight: float  # the weight of this search's policy in the loss

    @property
    def simulations(self) -> int:
        return sum(moves * visits for moves, visits in self.rounds)


SHORT = Schedule(((8, 1), (4, 1), (2, 3)), value_scale=7, policy_weight=0.7)
LONG = Schedule(((16, 1), (8, 3), (4, 7), (2, 16)), value_scale=11, policy_weight=1.9)


class SearchResults(NamedTuple):
    """What one search found in each game. Values are for the mover, from -1 to 1."""

    moves: Numbers  # the spot that was chosen
    values: Floats
    won: NDArray[np.bool_]  # whether the move joins the mover's edges
    policies: Floats  # logits by spot
    move_values: Floats  # by spot, and NaN for a move that was not tried


def search(
    batch: BatchSearch, roots: Stones, schedule: Schedule, rng: np.random.Generator
) -> SearchResults:
    """Search one position in each game, and return the chosen moves and the targets to learn."""
    batch.start(roots)
    forest = batch.forest
    games = np.arange(len(roots))[:, None]
    spots = roots.shape[1]
    legal = np.arange(spots) < forest.nodes[:, ROOT, EDGES, None]
    own_values = forest.values[:, ROOT, OWN_VALUE, None]
    logits = np.log(forest.priors[:, :spots], where=legal, out=np.full(legal.shape, ILLEGAL))
    scores = logits + rng.gumbel(size=logits.shape)
    # Values are measured in the outcome's standard deviation. Otherwise all moves would look alike
    # in a game that is nearly decided.
    scale = schedule.value_scale / np.sqrt(np.maximum(_MIN_SPREAD**2, 1 - own_values**2))

    def values_of(edges: Numbers) -> Floats:
        children = forest.children[games, edges]
        proved = forest.nodes[games, children, PROOF] == LOSS
        values: Floats = _PROOF_BONUS * proved - forest.values[games, children, VALUE]
        return values

    tried = np.argsort(-scores)[:, : schedule.rounds[0][0]]
    tried = edges = np.where(legal[games, tried], tried, tried[:, :1])  # few cells may be left
    for moves, visits in schedule.rounds:
        edges = edges[:, :moves]
        for column in np.repeat(edges.T, visits, axis=0):
            batch.simulate(np.ascontiguousarray(column))
        edges = edges[games, np.argsort(-scores[games, edges] - scale * values_of(edges))]

    # A move that was not tried gets the mean value of the tried ones, weighted by their priors.
    tried_values = values_of(tried)
    priors = forest.priors[games, tried]
    mean_value = (priors * tried_values).sum(1, keepdims=True) / priors.sum(1, keepdims=True)
    logits[games, tried] += scale * (tried_values - mean_value)

    by_spot = np.where(legal, forest.moves[:, :spots], 0)  # spot 0 is a corner of the border
    policies = np.full(legal.shape, ILLEGAL, np.float32)
    policies[games, by_spot] = logits
    move_values = np.full(legal.shape, np.nan, np.float32)
    move_values[games, by_spot[games, tried]] = np.minimum(1, tried_values)
    best = edges[:, :1]
    moves_made = by_spot[games, best]
    ended = forest.nodes[games, forest.children[games, best], EDGES] == 0
    values = move_values[games, moves_made]
    return SearchResults(moves_made[:, 0], values[:, 0], ended[:, 0], policies, move_values)
