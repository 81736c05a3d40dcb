"""Running the tree search: its threads, its memory, and what to play once the outcome is proved."""

import math
import time
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from solvers.hex.analysis import MAX_CANDIDATES, Analysis, Candidate, Proof
from solvers.hex.engine import tree as trees
from solvers.hex.engine.connections import LOSS, UNKNOWN, WIN, connect, examine
from solvers.hex.engine.corridor import stones_needed
from solvers.hex.engine.fills import Filler
from solvers.hex.engine.grid import Stones, grid_of
from solvers.hex.engine.network import trained_weights
from solvers.hex.engine.proofs import Prover
from solvers.hex.engine.tree import (
    ANY_MOVE,
    EDGES,
    FIRST,
    PROOF,
    ROOT,
    VALUE,
    VISITS,
    SearchParameters,
    Tree,
)
from solvers.hex.rules import Cell, Position, Stone
from solvers.jobs import Limit, finish

# A full tree takes 216 MB, and half as much again while it is pruned.
MAX_NODES = 500_000
MAX_EDGES = 20_000_000
_PRUNED_SHARE = 0.7  # a full tree is pruned until it fills less than this share of its memory
_SLICE = 0.04  # seconds between reports
_BURST = 6  # the simulations that a thread runs between looks at the clock
_MAX_IN_A_SLICE = 400  # the most simulations that a thread runs between reports
_LINE = 7  # the most moves in a reported line
_PROVED = 1e9  # in choosing a line, a proved win counts as this many visits


class Search:
    """The tree search for one size of board. It reuses its tree when a game goes on."""

    def __init__(self, size: int, parameters: SearchParameters | None = None) -> None:
        self._grid = grid_of(size)
        self._parameters = parameters or SearchParameters()
        self.weights = trained_weights()
        self._memories = [trees.new_thread_memory(self._grid, self.weights)]
        self._tree = _new_tree()
        self._stones = self._grid.blank.copy()  # the position at the root
        self._mover = 0  # the colour to move there, or 0 if the tree must not be reused
        self._static_proof = UNKNOWN  # what H-search alone proves there

    def searching(
        self, position: Position, limit: Limit, threads: int = 1
    ) -> Generator[Analysis, None, Analysis]:
        """Search an unfinished position until the limit or a proof, yielding each analysis."""
        began = time.perf_counter()
        deadline = limit.deadline()
        while len(self._memories) < threads:
            self._memories.append(trees.new_thread_memory(self._grid, self.weights))
        self._move_to(position)
        most = limit.playouts or math.inf
        done = self._simulate(0, ANY_MOVE, 1)
        with ThreadPoolExecutor(threads) as pool:
            while not self._proof and done < most and time.perf_counter() < deadline:
                self._make_room(threads * _MAX_IN_A_SLICE)
                count = int(min(most - done, threads * _MAX_IN_A_SLICE))
                until = min(deadline, time.perf_counter() + _SLICE)
                share = count // threads
                others = [pool.submit(self._run, t, share, until) for t in range(1, threads)]
                done += self._run(0, count - share * (threads - 1), until)
                done += sum(other.result() for other in others)
                if time.perf_counter() < deadline:
                    yield self._report(done, began)
        if self._proof:
            done += self._try_every_move(most - done, deadline)
        if self._static_proof == WIN:
            done += self._find_winning_move(min(most, MAX_NODES) - done, deadline)
        return self._report(done, began)

    def policy(self, position: Position) -> list[Candidate]:
        """Return every move with its prior, the likeliest first. This discards the search tree."""
        parameters = self._parameters
        self._parameters = parameters._replace(examine_after=-1)
        self._mover = 0
        self._move_to(position)
        self._simulate(0, ANY_MOVE, 1)
        self._parameters = parameters
        self._mover = 0
        return list(map(self._candidate, self._root_edges()))

    def is_lost(self, position: Position) -> bool:
        """Return whether H-search alone proves that the player to move loses."""
        stones = self._grid.blank.copy()
        stones[self._grid.cells] = position.stones
        memory = self._memories[0].connections
        return examine(self._grid, stones, int(position.to_move), memory) == LOSS

    @property
    def _proof(self) -> int:
        """What the tree or H-search has proved at the root: `WIN`, `LOSS` or `UNKNOWN`."""
        return int(self._tree.nodes[ROOT, PROOF]) or self._static_proof

    def _try_every_move(self, most: float, deadline: float) -> int:
        """Give each untried move of the root one simulation, and return how many ran.

        After a proof, this lets the report choose the quickest win or the longest defence.
        """
        self._make_room(len(self._stones))
        done = 0
        for edge in self._root_edges():
            if time.perf_counter() < deadline and done < most and not self._tree.children[edge]:
                done += self._simulate(0, edge, 1)
        return done

    def _find_winning_move(self, most: float, deadline: float) -> int:
        """Search on until a move is proved to win, and return how many simulations ran.

        This is needed because H-search can prove a win without naming its move.
        """
        done = 0
        while not self._tree.nodes[ROOT, PROOF] and done < most and time.perf_counter() < deadline:
            self._make_room(_BURST)
            done += self._simulate(0, ANY_MOVE, int(min(_BURST, most - done)))
        return done

    def _simulate(self, thread: int, edge: int, count: int) -> int:
        """Run simulations in one thread's memory through a root edge, and return how many ran."""
        return trees.simulate(
            self._grid,
            self._tree,
            self.weights,
            self._parameters,
            self._memories[thread],
            self._stones,
            self._mover,
            edge,
            count,
        )

    def _run(self, thread: int, count: int, until: float) -> int:
        """Run up to `count` simulations, until a proof or the time `until`. Return how many."""
        done = 0
        while done < count and not self._tree.nodes[ROOT, PROOF] and time.perf_counter() < until:
            done += self._simulate(thread, ANY_MOVE, min(_BURST, count - done))
        return done

    def _move_to(self, position: Position) -> None:
        """Make a position the root, keeping its subtree if the old tree has one for it."""
        stones = self._grid.blank.copy()
        stones[self._grid.cells] = position.stones
        node = self._descendant(stones, position.to_move)
        self._stones = stones
        self._mover = int(position.to_move)
        examining = self._parameters.examine_after >= 0
        memory = self._memories[0].connections
        self._static_proof = (
            examine(self._grid, stones, self._mover, memory) if examining else UNKNOWN
        )
        # A proof that needed no children names no move, so it must be found again.
        if node is None or self._static_proof or not self._tree.nodes[node, EDGES]:
            self._tree.clear()
        elif node != ROOT:
            self._keep_subtree(node, least_visits=0)

    def _descendant(self, stones: Stones, mover: int) -> int | None:
        """Return the node for a position that is at most two moves from the root, if it has one."""
        changed = np.flatnonzero(stones != self._stones).tolist()
        if not self._mover or len(changed) > 2 or any(self._stones[spot] for spot in changed):
            return None
        node, colour = ROOT, self._mover
        for spot in sorted(changed, key=lambda spot: bool(stones[spot] != self._mover)):
            first, count = self._tree.nodes[node, [FIRST, EDGES]]
            edges = slice(first, first + count)
            children = self._tree.children[edges][self._tree.moves[edges] == spot]
            if stones[spot] != colour or not children.any():
                return None
            node, colour = int(children[0]), Stone(colour).other
        return node if colour == mover else None

    def _make_room(self, simulations: int) -> None:
        """Prune the least visited nodes, if the tree has no room for this many more simulations."""

        def fits(share: float) -> bool:
            nodes, edges = self._tree.counts[[trees.NODES_USED, trees.EDGES_USED]]
            needed = edges + 2 * simulations * len(self._stones)
            return bool(nodes + simulations < share * MAX_NODES and needed < share * MAX_EDGES)

        if fits(1):
            return
        least_visits = 2
        while not fits(_PRUNED_SHARE):
            self._keep_subtree(ROOT, least_visits)
            least_visits *= 2

    def _keep_subtree(self, top: int, least_visits: int) -> None:
        """Replace the tree by its subtree at `top`, without unproved nodes of too few visits."""
        old = self._tree
        self._tree = _new_tree()
        trees.copy_subtree(old, top, self._tree, least_visits)

    def _root_edges(self) -> range:
        first, count = self._tree.nodes[ROOT, [FIRST, EDGES]].tolist()
        return range(first, first + count)

    def _cell(self, edge: int) -> Cell:
        """Return the cell of an edge's move."""
        row, column = divmod(self._tree.moves.item(edge), self._grid.stride)
        return column - 1, row - 1

    def _candidate(self, edge: int) -> Candidate:
        """Return what is known about the move of one of the root's edges, without its line."""
        tree = self._tree
        child = tree.children.item(edge)
        value = -tree.values.item(child, VALUE) if child else tree.values.item(ROOT, VALUE)
        rate = 0.0 if self._proof == LOSS else (1 + value) / 2
        visits = tree.nodes.item(child, VISITS) if child else 0
        proved = self._proof == LOSS or bool(child and tree.nodes[child, PROOF])
        return Candidate(self._cell(edge), rate, visits, tree.priors.item(edge), proved=proved)

    def _rank_key(self, edge: int) -> tuple[float, ...]:
        """Return the key by which the root's moves are sorted. The best move has the largest."""
        tree = self._tree
        child = tree.children.item(edge)
        proof = tree.nodes.item(child, PROOF) if child else UNKNOWN
        visits = tree.nodes.item(child, VISITS) if child else 0
        if self._proof == WIN and proof == LOSS:  # of the winning moves, the quickest
            return 1, -self._stones_needed_after(edge, self._mover), visits
        if self._proof == LOSS:  # put off the end, and then resist where the proof was hardest
            needed = self._stones_needed_after(edge, Stone(self._mover).other)
            return min(needed, 3), visits, needed
        return -proof, 0, visits, -tree.values.item(child, VALUE) if child else -1

    def _stones_needed_after(self, edge: int, colour: int) -> int:
        """Return the stones that a colour needs to join its edges, after a move of the root."""
        stones = self._stones.copy()
        stones[self._tree.moves[edge]] = self._mover
        return int(stones_needed(self._grid, stones, int(colour), self._memories[0].stack))

    def _line(self, edge: int) -> tuple[Cell, ...]:
        """Return the principal variation that begins with a move of the root."""
        tree = self._tree
        line = [self._cell(edge)]
        node = tree.children[edge]
        while node != trees.NO_CHILD and tree.nodes[node, EDGES] and len(line) < _LINE:
            children = tree.children[tree.nodes[node, FIRST] :][: tree.nodes[node, EDGES]]
            wins = tree.nodes[children, PROOF] == LOSS  # a child's proof is for the opponent
            merits = (children != trees.NO_CHILD) * (tree.nodes[children, VISITS] + _PROVED * wins)
            if merits.any():
                line.append(self._cell(tree.nodes[node, FIRST] + merits.argmax()))
            node = children[merits.argmax()]
        return tuple(line)

    def _report(self, playouts: int, began: float) -> Analysis:
        """Return the analysis so far: the moves that have been tried, the best first."""
        tree = self._tree
        edges = sorted(self._root_edges(), key=self._rank_key, reverse=True)
        # A win counts as proved only together with the move that wins.
        proof = LOSS if self._static_proof == LOSS else tree.nodes.item(ROOT, PROOF)
        proven = {WIN: Proof.WIN, LOSS: Proof.LOSS}.get(proof)
        tried = [edge for edge in edges if tree.children[edge] or edge == edges[0]]
        moves = list(map(self._candidate, tried))
        for rank, edge in enumerate(tried[:MAX_CANDIDATES]):
            moves[rank] = moves[rank]._replace(line=self._line(edge))
        seconds = time.perf_counter() - began
        depth = int(tree.counts[trees.DEEPEST])
        return Analysis(tuple(moves), playouts, seconds, proven, moves[0].line, depth)


def _new_tree() -> Tree:
    return trees.new_tree(MAX_NODES, MAX_EDGES)


def warm_up() -> None:
    """Call each of Hex's kernels once, so that all are compiled or loaded from the cache."""
    search = Search(3)
    position = Position.empty(3)
    finish(search.searching(position, Limit(playouts=20)))
    search._keep_subtree(ROOT, 0)
    stones_needed(grid_of(3), grid_of(3).blank, 1, np.zeros(25, np.int64))
    connect(grid_of(3), grid_of(3).blank, 1, search._memories[0].connections)
    Filler(position, 0)
    finish(Prover(5).proving(Position.empty(5).after("a1"), 2))
