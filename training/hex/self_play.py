"""Games of the Hex engine against itself, as lessons for its network.

Each move comes from a very small search that is made to count by Gumbel sequential halving
(Danihelka and others, 2022): sample a few moves, give each the same visits, drop the worse half,
and repeat. The lesson is the prior, shifted toward the moves that turned out well.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.hex.engine import tree as trees
from solvers.hex.engine.grid import BLACK, EMPTY, Stones, grid_of, wins
from solvers.hex.engine.network import Weights
from solvers.hex.engine.tree import ANY_MOVE, EDGES, OWN_VALUE, PROOF, ROOT, VALUE, VISITS, Tuning

_TUNING = Tuning(temperature=1.0, examine_after=-1)
_ROUNDS = ((8, 1), (4, 3), (2, 6))  # moves, and the visits that each gets
_DECIDED_ROUNDS = ((3, 1), (2, 1))
_DECIDED = 0.95
_VALUE_SCALE = 7.0  # in logits, for each unit of value
_TD_LAMBDA = 0.85  # how much of a position's target comes from later positions, not its own search


class Lesson(NamedTuple):
    """Its arrays are by spot of the board as it stands, not turned."""

    stones: Stones
    colour: int
    policy: NDArray[np.float32]
    value: float
    final: Stones


class SelfPlay:
    def __init__(self, size: int, seed: int) -> None:
        self._grid, self._chance = grid_of(size), np.random.default_rng([seed, size])
        self._tree = trees.new_tree(200, 200 * size * size)
        self._work = trees.new_worker(self._grid)

    def game(self, weights: Weights) -> list[Lesson]:
        grid, chance, stones, colour = self._grid, self._chance, self._grid.blank.copy(), BLACK
        random_moves, lessons, value = min(grid.size - 2, chance.geometric(0.45)), [], 0.0
        while True:
            if random_moves > 0:
                spot = chance.choice(np.flatnonzero(stones == EMPTY))
                random_moves = random_moves - 1
            else:
                decided = abs(value) > _DECIDED
                spot, policy, value = self._search(weights, stones, colour, decided)
                lessons.append((Lesson(stones.copy(), colour, policy, value, stones), decided))
            stones[spot] = colour
            if wins(grid, stones, spot, self._work.seen, self._work.stack):
                break
            colour = 3 - colour
        kept, target = [], 1.0
        for lesson, decided in reversed(lessons):
            target = _TD_LAMBDA * target + (1 - _TD_LAMBDA) * lesson.value
            if not decided or chance.random() < 0.3:
                kept.append(lesson._replace(value=target))
            target = -target
        return kept

    def _search(
        self, weights: Weights, stones: Stones, colour: int, decided: bool
    ) -> tuple[int, NDArray[np.float32], float]:
        tree = self._tree
        tree.clear()
        position = self._grid, tree, weights, _TUNING, self._work, stones, colour
        trees.simulate(*position, ANY_MOVE, 1)
        count = tree.nodes[ROOT, EDGES]
        priors, children = tree.priors[:count], tree.children[:count]
        scores = np.log(priors) + self._chance.gumbel(size=count)
        edges, values = np.arange(count), np.zeros(count)
        for moves, visits in _DECIDED_ROUNDS if decided else _ROUNDS:
            edges = edges[np.argsort(-(scores + _VALUE_SCALE * values)[edges])[:moves]]
            for edge in edges.tolist():
                trees.simulate(*position, edge, visits)
            values = -tree.values[children, VALUE]
        tried = children > 0
        visits_made = tree.nodes[children[tried], VISITS].sum()
        usual = priors[tried] @ values[tried] / priors[tried].sum()
        values[~tried] = (tree.values[ROOT, OWN_VALUE] + visits_made * usual) / (1 + visits_made)
        values[tried] += 0.2 * (
            tree.nodes[children[tried], PROOF] < 0
        )  # so that it learns to finish
        best = edges[(scores + _VALUE_SCALE * values)[edges].argmax()]
        shifted = priors * np.exp(_VALUE_SCALE * values)
        policy = np.zeros(len(stones), np.float32)
        policy[tree.moves[:count]] = shifted / shifted.sum()
        return int(tree.moves[best]), policy, min(1.0, float(values[best]))
