"""The engine's tree search for many games at once, so that the network sees them in one batch.

A simulation is cut in two: `descend` finds each game's next leaf and computes its features, and
`ascend` takes the network's answers. Every root is in its mover's view, so that Black is to move.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.hex.engine import network, playouts
from solvers.hex.engine import tree as trees
from solvers.hex.engine.grid import BLACK, Grid, Numbers, Stones
from solvers.hex.engine.network import Activations, Weights
from solvers.hex.engine.playouts import PlayoutMemory
from solvers.hex.engine.tree import (
    ANY_MOVE,
    EDGES,
    NODES_USED,
    OWN_VALUE,
    PROOF,
    ROOT,
    VISITS,
    SearchParameters,
    Tree,
)
from solvers.hex.engine.weights import PLANE_COUNT, Floats
from solvers.kernels import inlined, kernel

_PARAMETERS = SearchParameters(temperature=1.0, most_edges=12)


class Evaluator(NamedTuple):
    """A network that is set up for batches of one shape."""

    features: Floats  # the input, which the caller fills, by game, spot and plane
    run: Callable[[], tuple[Floats, Floats]]  # returns the logits by game and spot, and the values


class _Walks(NamedTuple):
    """Where each game's simulation has got to, and scratch memory that the games share."""

    stones: Stones  # each game's board at its leaf
    paths: Numbers  # each game's nodes, from the root down
    depths: Numbers  # the depth of each game's leaf
    seen: Stones
    stack: Numbers
    playouts: PlayoutMemory


class BatchSearch:
    """The search trees of a batch of games. Each array of `forest` has a row for each game."""

    def __init__(self, grid: Grid, evaluator: Evaluator, most_simulations: int) -> None:
        self._grid = grid
        self._evaluator = evaluator
        games, spots, _ = evaluator.features.shape
        nodes = most_simulations + 1
        tree = trees.new_tree(nodes, spots + nodes * _PARAMETERS.most_edges)
        self.forest = Tree._make(np.stack([array] * games) for array in tree)
        self._roots: Stones = np.tile(grid.blank, (games, 1))
        self._walks = _Walks(
            stones=self._roots.copy(),
            paths=np.zeros((games, nodes), np.int64),
            depths=np.zeros(games, np.int64),
            seen=grid.blank.copy(),
            stack=np.zeros(spots, np.int64),
            playouts=playouts.new_playout_memory(grid),
        )

    def start(self, roots: Stones) -> None:
        """Begin a new tree for each game, and expand its root."""
        self._roots = roots
        self.forest.nodes[:, ROOT] = self.forest.counts[:] = 0
        self.forest.counts[:, NODES_USED] = 1
        self.simulate(np.full(len(roots), ANY_MOVE))

    def simulate(self, edges: NDArray[np.int64]) -> None:
        """Run one simulation in each game, through the given edge of its root."""
        grid = self._grid
        features = self._evaluator.features
        descend(grid, self.forest, _PARAMETERS, self._roots, edges, self._walks, features)
        ascend(grid, self.forest, _PARAMETERS, self._walks, *self._evaluator.run())


@inlined
def _tree_of(forest: Tree, game: int) -> Tree:
    """Return one game's tree, as views into the forest's arrays."""
    return Tree(
        forest.nodes[game],
        forest.values[game],
        forest.moves[game],
        forest.priors[game],
        forest.children[game],
        forest.counts[game],
        forest.lock[game],
    )


@kernel
def descend(
    grid: Grid,
    forest: Tree,
    parameters: SearchParameters,
    roots: Stones,
    edges: Numbers,
    walks: _Walks,
    features: Floats,
) -> None:
    """Walk each tree down to a leaf or a proof, and write the leaf's features."""
    for game in range(len(roots)):
        tree = _tree_of(forest, game)
        stones = walks.stones[game]
        for spot in range(len(stones)):
            stones[spot] = roots[game, spot]
        node = ROOT
        colour = BLACK
        depth = 0
        while tree.nodes[node, EDGES] and not (depth and tree.nodes[node, PROOF]):
            edge = trees.select(tree, parameters, node) if depth else edges[game]
            node = trees.follow(grid, tree, edge, stones, colour, walks.seen, walks.stack)
            colour = 3 - colour
            depth += 1
            walks.paths[game, depth] = node
        walks.depths[game] = depth
        if not tree.nodes[node, PROOF]:
            playouts.compute_features(grid, stones, colour, walks.playouts, features[game])


@kernel
def ascend(
    grid: Grid,
    forest: Tree,
    parameters: SearchParameters,
    walks: _Walks,
    logits: Floats,
    values: Floats,
) -> None:
    """Expand each tree's leaf by the network's answer, and update the way back to the root."""
    for game in range(len(values)):
        tree = _tree_of(forest, game)
        depth = walks.depths[game]
        leaf = walks.paths[game, depth]
        if not tree.nodes[leaf, PROOF]:
            tree.values[leaf, OWN_VALUE] = values[game]
            colour = BLACK + depth % 2
            trees.expand(grid, tree, parameters, leaf, walks.stones[game], colour, logits[game])
        for node in walks.paths[game, depth::-1]:
            tree.nodes[node, VISITS] += 1
            trees.back_up(tree, node)


def kernel_evaluator(grid: Grid, games: int, latest: Callable[[], Weights]) -> Evaluator:
    """Return an evaluator that runs the engine's kernel with the weights that `latest` gives.

    On a processor, the kernel is several times as fast as PyTorch.
    """
    features = np.zeros((games, len(grid.blank), PLANE_COUNT), np.float32)
    logits = np.zeros(features.shape[:2], np.float32)
    values = np.zeros(games, np.float32)
    memory = network.new_activations(grid, latest())

    def run() -> tuple[Floats, Floats]:
        evaluate_all(grid, latest(), memory, features, logits, values)
        return logits, values

    return Evaluator(features, run)


@kernel
def evaluate_all(
    grid: Grid,
    weights: Weights,
    memory: Activations,
    features: Floats,
    logits: Floats,
    values: Floats,
) -> None:
    """Run the network on each game's features, and write its logits and its value."""
    for game in range(len(values)):
        for spot in grid.cells:
            for plane in range(PLANE_COUNT):
                memory.features[spot, plane] = features[game, spot, plane]
        values[game] = network.evaluate(grid, weights, memory)
        for spot in grid.cells:
            logits[game, spot] = memory.logits[spot]
