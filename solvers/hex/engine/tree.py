"""Monte Carlo tree search, guided by the network and cut short by proofs.

One simulation walks down from the root, at each node taking the move with the best value plus a
bonus for a high prior and few visits (PUCT). It adds one node, evaluates it, and backs that up.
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
    HSearchMemory,
    new_h_search_memory,
)
from solvers.hex.engine.grid import BLACK, EMPTY, Grid, Numbers, Stones, wins
from solvers.hex.engine.intrinsics import try_lock, unlock
from solvers.hex.engine.network import Activations, Weights, new_activations
from solvers.hex.engine.playouts import PlayoutMemory, new_playout_memory
from solvers.hex.engine.weights import POLICY_TEMPERATURE, Floats
from solvers.kernels import inlined, kernel, subroutine

# The columns of `nodes`: a node's first edge, its number of edges, its visits, what is proved
# there, whether H-search has examined it, and how many threads are at it or below it now.
FIRST, EDGES, VISITS, PROOF, EXAMINED, BUSY = range(6)
# The columns of `values`: the mean over the node's subtree, and the network's value of it alone.
VALUE, OWN_VALUE = range(2)
NODES_USED, EDGES_USED, DEEPEST = range(3)  # the places in `counts`
ROOT = NO_CHILD = 0
ANY_MOVE = -1


class Tree(NamedTuple):
    """A search tree in flat arrays. A node's edges lie together, with the highest prior first."""

    nodes: NDArray[np.int32]
    values: NDArray[np.float32]
    moves: NDArray[np.int16]  # each edge's spot
    priors: NDArray[np.float32]  # by edge
    children: NDArray[np.int32]  # each edge's node, or `NO_CHILD`
    counts: Numbers
    lock: Numbers

    def clear(self) -> None:
        """Remove every node but the root, and reset that."""
        self.nodes[ROOT] = self.counts[:] = 0
        self.counts[NODES_USED] = 1


class SearchParameters(NamedTuple):
    """The constants that steer the tree search."""

    c_puct: float = 1.3  # the weight of the exploration bonus
    fpu_reduction: float = 0.25  # first-play urgency: how far below its parent an untried move is
    temperature: float = POLICY_TEMPERATURE
    examine_after: int = 2  # the visits that a node gets before H-search examines it; -1 for never
    examine_below: int = 56  # a node with fewer empty cells than this is examined at once
    corridor_delay: int = 8  # multiplies `examine_after` while only a corridor fits in H-search
    # The most edges of any node but the root. If moves are left out, a proved loss is only a guess.
    most_edges: int = 361


class ThreadMemory(NamedTuple):
    """One thread's own memory for its simulations."""

    stones: Stones
    seen: Stones
    stack: Numbers
    path: Numbers  # the nodes of the current simulation, from the root down
    playouts: PlayoutMemory
    activations: Activations
    connections: HSearchMemory


def new_tree(nodes: int, edges: int) -> Tree:
    """Return an empty tree with room for this many nodes and edges."""
    return Tree(
        np.zeros((nodes, 6), np.int32),
        np.zeros((nodes, 2), np.float32),
        np.zeros(edges, np.int16),
        np.zeros(edges, np.float32),
        np.zeros(edges, np.int32),
        np.array([1, 0, 0], np.int64),
        np.zeros(1, np.int64),
    )


def new_thread_memory(grid: Grid, weights: Weights) -> ThreadMemory:
    return ThreadMemory(
        stones=grid.blank.copy(),
        seen=grid.blank.copy(),
        stack=np.zeros(len(grid.blank), np.int64),
        path=np.zeros(len(grid.blank), np.int64),
        playouts=new_playout_memory(grid),
        activations=new_activations(grid, weights),
        connections=new_h_search_memory(grid),
    )


@inlined
def _lock(tree: Tree) -> None:
    """Take the tree's lock, spinning until it is free."""
    while not try_lock(tree.lock):
        pass


@subroutine
def select(tree: Tree, parameters: SearchParameters, node: int) -> int:
    """Return the node's edge with the best PUCT score.

    Moves that are proved to lose are left out, and their priors are shared among the others.
    """
    nodes = tree.nodes
    first = nodes[node, FIRST]
    tried = lost = 0.0  # the total priors of the tried moves that may yet win, and of the others
    for edge in range(first, first + nodes[node, EDGES]):
        if tree.children[edge] == NO_CHILD:
            continue
        if nodes[tree.children[edge], PROOF] == WIN:
            lost += tree.priors[edge]
        else:
            tried += tree.priors[edge]
    live = max(1e-6, 1 - lost)
    bonus = parameters.c_puct * np.sqrt(nodes[node, VISITS] + nodes[node, BUSY]) / live
    untried = tree.values[node, VALUE] - parameters.fpu_reduction * np.sqrt(tried / live)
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
    nodes = tree.nodes
    first = nodes[node, FIRST]
    total = float(tree.values[node, OWN_VALUE])
    weight = 1
    refuted = 0
    for child in tree.children[first : first + nodes[node, EDGES]]:
        if child == NO_CHILD:
            continue
        if nodes[child, PROOF] == LOSS:
            nodes[node, PROOF] = WIN
        # A refuted move counts only as a hint that the position is worse than it seemed.
        visits = 1 if nodes[child, PROOF] == WIN else nodes[child, VISITS]
        total -= visits * tree.values[child, VALUE]
        weight += visits
        refuted += nodes[child, PROOF] == WIN
    if refuted and refuted == nodes[node, EDGES]:
        nodes[node, PROOF] = LOSS
    tree.values[node, VALUE] = nodes[node, PROOF] if nodes[node, PROOF] else total / weight


@subroutine
def expand(
    grid: Grid,
    tree: Tree,
    parameters: SearchParameters,
    node: int,
    stones: Stones,
    colour: int,
    logits: Floats,
) -> None:
    """Give a node an edge for each empty cell, with priors from the network's logits.

    The logits are by spot of the mover's view of the board. Below the root, only the likeliest
    `parameters.most_edges` moves are kept.
    """
    first = tree.counts[EDGES_USED]
    count = 0
    most = parameters.most_edges if node != ROOT else len(stones)
    # This is an insertion sort, during which `priors` holds the logits.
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
        scaled = np.float32((tree.priors[edge] - highest) / parameters.temperature)
        tree.priors[edge] = np.exp(scaled) + 1e-9
        tree.children[edge] = NO_CHILD
    tree.nodes[node, FIRST] = first
    tree.nodes[node, EDGES] = count
    tree.counts[EDGES_USED] += count
    _normalise(tree, node)


@subroutine
def _normalise(tree: Tree, node: int) -> None:
    """Scale the priors of a node's edges so that they add up to 1."""
    first = tree.nodes[node, FIRST]
    total = 0.0
    for edge in range(first, first + tree.nodes[node, EDGES]):
        total += tree.priors[edge]
    for edge in range(first, first + tree.nodes[node, EDGES]):
        tree.priors[edge] /= total


@subroutine
def _prune(tree: Tree, node: int, allowed: Stones) -> None:
    """Remove a node's edges whose spots are not marked in `allowed`."""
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
        tree.nodes[child, :] = 0
        tree.values[child, :] = 0
        if wins(grid, stones, tree.moves[edge], seen, stack):
            tree.nodes[child, PROOF] = LOSS
    return int(tree.children[edge])


@subroutine
def _evaluate(
    grid: Grid,
    tree: Tree,
    weights: Weights,
    parameters: SearchParameters,
    memory: ThreadMemory,
    node: int,
    colour: int,
    examining: bool,
) -> None:
    """Expand a node by the network if it has no edges, after H-search on it if `examining`.

    H-search may prove the node or prune its edges. The caller holds the tree's lock, which is
    released during the slow work and then taken again.
    """
    nodes = tree.nodes
    proof = UNKNOWN
    value = 0.0
    expanding = not nodes[node, EDGES]
    nodes[node, EXAMINED] |= examining
    unlock(tree.lock)
    if examining:
        proof = connections.examine(grid, memory.stones, colour, memory.connections)
    if proof and node == ROOT:  # the root needs a move, which only its children can show
        proof = UNKNOWN
        examining = False
    if expanding and not proof:
        playouts.compute_features(
            grid, memory.stones, colour, memory.playouts, memory.activations.features
        )
        value = network.evaluate(grid, weights, memory.activations)
    _lock(tree)
    if proof:
        nodes[node, PROOF] = proof
        return
    if not nodes[node, EDGES]:
        tree.values[node, OWN_VALUE] = value
        expand(grid, tree, parameters, node, memory.stones, colour, memory.activations.logits)
    if examining:
        _prune(tree, node, memory.connections.allowed)


@kernel
def simulate(
    grid: Grid,
    tree: Tree,
    weights: Weights,
    parameters: SearchParameters,
    memory: ThreadMemory,
    root: Stones,
    mover: int,
    forced: int,
    count: int,
) -> int:
    """Run `count` simulations, and return how many ran: fewer if the root gets proved.

    All go through the root's edge `forced`, unless that is `ANY_MOVE`. The caller must see that the
    tree has room for the new nodes.
    """
    nodes = tree.nodes
    stones = memory.stones
    vacant = 0
    for spot in range(len(root)):
        vacant += root[spot] == EMPTY
    for done in range(count):
        if nodes[ROOT, PROOF] and forced == ANY_MOVE:
            return done
        for spot in range(len(root)):
            stones[spot] = root[spot]
        node = ROOT
        colour = mover
        depth = 0
        _lock(tree)
        while True:
            memory.path[depth] = node
            nodes[node, BUSY] += 1
            if nodes[node, PROOF] and depth:
                break
            empty = vacant - depth
            wait = parameters.examine_after * (
                parameters.corridor_delay if empty > MAX_EMPTY else 1
            )
            due = depth < 2 or empty < parameters.examine_below or nodes[node, VISITS] >= wait
            examining = parameters.examine_after >= 0 and due and not nodes[node, EXAMINED]
            leaf = not nodes[node, EDGES]
            if examining or leaf:
                _evaluate(grid, tree, weights, parameters, memory, node, colour, examining)
                if leaf or nodes[node, PROOF]:
                    break
            edge = forced if forced != ANY_MOVE and not depth else select(tree, parameters, node)
            node = follow(grid, tree, edge, stones, colour, memory.seen, memory.stack)
            colour = 3 - colour
            depth += 1
        tree.counts[DEEPEST] = max(tree.counts[DEEPEST], depth)
        for node in memory.path[depth::-1]:
            nodes[node, VISITS] += 1
            nodes[node, BUSY] -= 1
            back_up(tree, node)
        unlock(tree.lock)
    return count


@kernel
def copy_subtree(old: Tree, top: int, new: Tree, least_visits: int) -> None:
    """Copy the subtree at `top` into `new`, leaving out unproved nodes with too few visits."""
    new.nodes[ROOT, FIRST] = top
    used = 1
    edges = 0
    node = ROOT
    while node < used:  # until its turn comes, a new node's FIRST says which old one it is
        source = new.nodes[node, FIRST]
        for column in range(old.nodes.shape[1]):
            new.nodes[node, column] = old.nodes[source, column]
        new.values[node, VALUE] = old.values[source, VALUE]
        new.values[node, OWN_VALUE] = old.values[source, OWN_VALUE]
        first = old.nodes[source, FIRST]
        new.nodes[node, FIRST] = edges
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
                new.children[edges] = used
                new.nodes[used, FIRST] = child
                used += 1
            edges += 1
        node += 1
    new.counts[NODES_USED] = used
    new.counts[EDGES_USED] = edges
    new.counts[DEEPEST] = 0
