"""Monte Carlo tree search, guided by the network and cut short by proofs.

One simulation walks down from the root, at each node taking the move with the best value plus a
bonus for a high prior and few visits (PUCT). It adds one node, judges it, and updates the way back.
A node's value and proof are for the player to move there. Threads share a tree under one lock,
which they hold only while walking it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.hex.engine import connections, network, playouts
from solvers.hex.engine.connections import (
    LOSS,
    MAX_EMPTY,
    UNKNOWN,
    WIN,
    Connections,
    new_connections,
)
from solvers.hex.engine.grid import BLACK, EMPTY, Grid, Numbers, Stones, wins
from solvers.hex.engine.intrinsics import try_lock, unlock
from solvers.hex.engine.network import Activations, Weights, new_activations
from solvers.hex.engine.playouts import Playouts, new_playouts
from solvers.hex.engine.weights import POLICY_TEMPERATURE, Floats
from solvers.kernels import inlined, kernel, subroutine

FIRST, EDGES, VISITS, PROOF, EXAMINED, BUSY = range(6)  # the columns of `nodes`
VALUE, OWN_VALUE = range(2)  # the columns of `values`: with its subtree, and the network's alone
NODES_USED, EDGES_USED, DEEPEST = range(3)  # the places in `counts`
ROOT = NO_CHILD = 0
ANY_MOVE = -1


class Tree(NamedTuple):
    """A node's edges lie together, with the highest prior first."""

    nodes: NDArray[np.int32]
    values: NDArray[np.float32]
    moves: NDArray[np.int16]
    priors: NDArray[np.float32]
    children: NDArray[np.int32]
    counts: Numbers
    lock: Numbers

    def clear(self) -> None:
        """Leave only an empty root."""
        self.nodes[ROOT] = self.counts[:] = 0
        self.counts[NODES_USED] = 1


class Tuning(NamedTuple):
    c_puct: float = 1.3
    fpu_reduction: float = 0.25  # first-play urgency: how far below its parent an untried move is
    temperature: float = POLICY_TEMPERATURE
    examine_after: int = 2  # the visits before a node's connections are worked out; -1 for never
    examine_below: int = 56  # with fewer empty cells, they are worked out at once
    corridor_delay: int = 8  # times the visits, while only a corridor fits in H-search
    most_edges: int = 361  # below the root. With fewer than all, a proved loss is only a guess


class Worker(NamedTuple):
    """One thread's own memory."""

    stones: Stones
    seen: Stones
    stack: Numbers
    path: Numbers
    playouts: Playouts
    activations: Activations
    connections: Connections


def new_tree(nodes: int, edges: int) -> Tree:
    return Tree(
        np.zeros((nodes, 6), np.int32),
        np.zeros((nodes, 2), np.float32),
        np.zeros(edges, np.int16),
        np.zeros(edges, np.float32),
        np.zeros(edges, np.int32),
        np.array([1, 0, 0], np.int64),
        np.zeros(1, np.int64),
    )


def new_worker(grid: Grid, weights: Weights) -> Worker:
    stack, path = np.zeros((2, len(grid.blank)), np.int64)
    parts = new_playouts(grid), new_activations(grid, weights), new_connections(grid)
    return Worker(grid.blank.copy(), grid.blank.copy(), stack, path, *parts)


@inlined
def _lock(tree: Tree) -> None:
    while not try_lock(tree.lock):
        pass


@subroutine
def select(tree: Tree, tuning: Tuning, node: int) -> int:
    """The edge to follow. Moves that are proved to lose are left out, and so are their priors."""
    nodes, first = tree.nodes, tree.nodes[node, FIRST]
    tried, lost = 0.0, 0.0
    for edge in range(first, first + nodes[node, EDGES]):
        if tree.children[edge] != NO_CHILD:
            losing = nodes[tree.children[edge], PROOF] == WIN
            lost = lost + losing * tree.priors[edge]
            tried = tried + (not losing) * tree.priors[edge]
    live = max(1e-6, 1 - lost)
    bonus = tuning.c_puct * np.sqrt(nodes[node, VISITS] + nodes[node, BUSY]) / live
    untried = tree.values[node, VALUE] - tuning.fpu_reduction * np.sqrt(tried / live)
    best, chosen = -np.inf, first
    for edge in range(first, first + nodes[node, EDGES]):
        child = tree.children[edge]
        if child == NO_CHILD:
            score = untried + bonus * tree.priors[edge]
        elif nodes[child, PROOF] == WIN:
            continue
        else:  # virtual loss: another thread's visit counts as lost until it is over
            visits, busy = nodes[child, VISITS], nodes[child, BUSY]
            value = (-tree.values[child, VALUE] * visits - busy) / max(1, visits + busy)
            score = value + bonus * tree.priors[edge] / (1 + visits + busy)
        if score > best:
            best, chosen = score, edge
    return int(chosen)


@subroutine
def back_up(tree: Tree, node: int) -> None:
    """Work out the node's value and proof afresh from its children."""
    nodes, first = tree.nodes, tree.nodes[node, FIRST]
    total, weight, hopeless = float(tree.values[node, OWN_VALUE]), 1, 0
    for child in tree.children[first : first + nodes[node, EDGES]]:
        if child == NO_CHILD:
            continue
        if nodes[child, PROOF] == LOSS:
            nodes[node, PROOF] = WIN
        # A refuted move counts only as a hint that the position is worse than it seemed.
        visits = 1 if nodes[child, PROOF] == WIN else nodes[child, VISITS]
        total = total - visits * tree.values[child, VALUE]
        weight = weight + visits
        hopeless += nodes[child, PROOF] == WIN
    if hopeless and hopeless == nodes[node, EDGES]:
        nodes[node, PROOF] = LOSS
    tree.values[node, VALUE] = nodes[node, PROOF] if nodes[node, PROOF] else total / weight


@subroutine
def expand(
    grid: Grid, tree: Tree, tuning: Tuning, node: int, stones: Stones, colour: int, logits: Floats
) -> None:
    """Give a node its edges, from the network's logits for the turned board."""
    first, count = tree.counts[EDGES_USED], 0
    most = tuning.most_edges if node != ROOT else len(stones)
    for spot in grid.cells:
        logit = logits[spot if colour == BLACK else grid.mirror[spot]]
        if stones[spot] != EMPTY or (count == most and logit <= tree.priors[first + count - 1]):
            continue
        count = min(count + 1, most)
        edge = first + count - 1
        while edge > first and tree.priors[edge - 1] < logit:
            tree.priors[edge], tree.moves[edge] = tree.priors[edge - 1], tree.moves[edge - 1]
            edge -= 1
        tree.priors[edge], tree.moves[edge] = logit, spot
    highest = tree.priors[first]
    for edge in range(first, first + count):
        scaled = np.float32((tree.priors[edge] - highest) / tuning.temperature)
        tree.priors[edge] = np.exp(scaled) + 1e-9
        tree.children[edge] = NO_CHILD
    tree.nodes[node, FIRST], tree.nodes[node, EDGES] = first, count
    tree.counts[EDGES_USED] += count
    _normalise(tree, node)


@subroutine
def _normalise(tree: Tree, node: int) -> None:
    first, total = tree.nodes[node, FIRST], 0.0
    for edge in range(first, first + tree.nodes[node, EDGES]):
        total += tree.priors[edge]
    for edge in range(first, first + tree.nodes[node, EDGES]):
        tree.priors[edge] /= total


@subroutine
def _prune(tree: Tree, node: int, allowed: Stones) -> None:
    first = kept = tree.nodes[node, FIRST]
    for edge in range(first, first + tree.nodes[node, EDGES]):
        if allowed[tree.moves[edge]]:
            tree.moves[kept], tree.priors[kept] = tree.moves[edge], tree.priors[edge]
            tree.children[kept] = tree.children[edge]
            kept += 1
    tree.nodes[node, EDGES] = kept - first
    _normalise(tree, node)


@subroutine
def follow(
    grid: Grid, tree: Tree, edge: int, stones: Stones, colour: int, seen: Stones, stack: Numbers
) -> int:
    """Play an edge's move on `stones`, and return its node, which is added if it is new."""
    stones[tree.moves[edge]] = colour
    if tree.children[edge] == NO_CHILD:
        child = tree.children[edge] = tree.counts[NODES_USED]
        tree.counts[NODES_USED] += 1
        tree.nodes[child, :], tree.values[child, :] = 0, 0
        if wins(grid, stones, tree.moves[edge], seen, stack):
            tree.nodes[child, PROOF] = LOSS
    return int(tree.children[edge])


@subroutine
def _evaluate(
    grid: Grid,
    tree: Tree,
    weights: Weights,
    tuning: Tuning,
    work: Worker,
    node: int,
    colour: int,
    examining: bool,
) -> None:
    """Examine the node, expand it, or both. The slow work is done without the lock."""
    nodes = tree.nodes
    proof, value = UNKNOWN, 0.0
    expanding = not nodes[node, EDGES]
    nodes[node, EXAMINED] |= examining
    unlock(tree.lock)
    if examining:
        proof = connections.examine(grid, work.stones, colour, work.connections)
    if proof and node == ROOT:  # the root needs a move, which only its children can show
        proof, examining = UNKNOWN, False
    if expanding and not proof:
        playouts.describe(grid, work.stones, colour, work.playouts, work.activations.features)
        value = network.evaluate(grid, weights, work.activations)
    _lock(tree)
    if proof:
        nodes[node, PROOF] = proof
        return
    if not nodes[node, EDGES]:
        tree.values[node, OWN_VALUE] = value
        expand(grid, tree, tuning, node, work.stones, colour, work.activations.logits)
    if examining:
        _prune(tree, node, work.connections.allowed)


@kernel
def simulate(
    grid: Grid,
    tree: Tree,
    weights: Weights,
    tuning: Tuning,
    work: Worker,
    root: Stones,
    mover: int,
    forced: int,
    count: int,
) -> int:
    """Run simulations, all through the root's edge `forced` unless that is `ANY_MOVE`.

    Returns how many ran: fewer if the root has been proved. The caller sees that there is room.
    """
    nodes, stones = tree.nodes, work.stones
    vacant = 0
    for spot in range(len(root)):
        vacant += root[spot] == EMPTY
    for done in range(count):
        if nodes[ROOT, PROOF] and forced == ANY_MOVE:
            return done
        for spot in range(len(root)):
            stones[spot] = root[spot]
        node, colour, depth = ROOT, mover, 0
        _lock(tree)
        while True:
            work.path[depth] = node
            nodes[node, BUSY] += 1
            if nodes[node, PROOF] and depth:
                break
            empty = vacant - depth
            wait = tuning.examine_after * (tuning.corridor_delay if empty > MAX_EMPTY else 1)
            due = depth < 2 or empty < tuning.examine_below or nodes[node, VISITS] >= wait
            examining = tuning.examine_after >= 0 and due and not nodes[node, EXAMINED]
            leaf = not nodes[node, EDGES]
            if examining or leaf:
                _evaluate(grid, tree, weights, tuning, work, node, colour, examining)
                if leaf or nodes[node, PROOF]:
                    break
            edge = forced if forced != ANY_MOVE and not depth else select(tree, tuning, node)
            node = follow(grid, tree, edge, stones, colour, work.seen, work.stack)
            colour, depth = 3 - colour, depth + 1
        tree.counts[DEEPEST] = max(tree.counts[DEEPEST], depth)
        for node in work.path[depth::-1]:
            nodes[node, VISITS] += 1
            nodes[node, BUSY] -= 1
            back_up(tree, node)
        unlock(tree.lock)
    return count


@kernel
def copy_subtree(old: Tree, top: int, new: Tree, least_visits: int) -> None:
    """Make `new` the tree below `top`, forgetting unproved nodes with fewer visits."""
    new.nodes[ROOT, FIRST] = top
    used, edges, node = 1, 0, ROOT
    while node < used:  # until its turn comes, a new node's FIRST says which old one it is
        source = new.nodes[node, FIRST]
        for column in range(old.nodes.shape[1]):
            new.nodes[node, column] = old.nodes[source, column]
        new.values[node, VALUE] = old.values[source, VALUE]
        new.values[node, OWN_VALUE] = old.values[source, OWN_VALUE]
        first, new.nodes[node, FIRST] = old.nodes[source, FIRST], edges
        if old.nodes[source, PROOF] and old.nodes[source, VISITS] < least_visits:
            new.nodes[node, EDGES] = 0
        for edge in range(first, first + new.nodes[node, EDGES]):
            child = old.children[edge]
            new.moves[edges] = old.moves[edge]
            new.priors[edges] = old.priors[edge]
            new.children[edges] = NO_CHILD
            if child != NO_CHILD and (
                old.nodes[child, VISITS] >= least_visits or old.nodes[child, PROOF]
            ):
                new.children[edges], new.nodes[used, FIRST] = used, child
                used += 1
            edges += 1
        node += 1
    new.counts[NODES_USED], new.counts[EDGES_USED], new.counts[DEEPEST] = used, edges, 0
