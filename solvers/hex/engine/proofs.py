"""Depth-first proof-number search: it goes where a proof or a disproof looks cheapest.

proof number:    the estimated work to show that the mover wins: the least over his moves.
disproof number: the work to show that he loses: the sum over his moves.
carrier:         the empty cells that a winner needs. He still wins if the loser is given the rest.

One refuted move therefore refutes every move outside the refutation's carrier. The network only
sets the first estimates, so a proof never depends on it.

A set of cells is an int with a byte for each spot, to which a kernel's array converts quickly.
"""

import math
import time
from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solvers.hex.engine import inferior, network, playouts
from solvers.hex.engine.connections import WIN, examine, new_h_search_memory
from solvers.hex.engine.grid import BLACK, EMPTY, Stones, grid_of
from solvers.hex.rules import Cell, Position

MAX_BYTES = 300_000_000
_SLICE = 0.04  # seconds between pauses
_THRESHOLD_FACTOR = 1.08  # a move is searched until its number is this many times the next's
_VALUE_EXPONENT = 0.5  # the power of the network's odds in a first estimate of the work
_PRIOR_EXPONENT = 0.4  # the power of a move's prior in it
_KILLER_DISCOUNT = 0.3  # multiplies the estimate for a reply that has just refuted another move


class ProvedNode(NamedTuple):
    """A position whose winner has been proved."""

    mover_wins: bool
    carrier: int  # the empty cells that the winner needs
    work: int = 1  # how many positions the proof took
    move: int = 0  # the winning spot, if the search had to find it


@dataclass(slots=True)
class OpenNode:
    """A position that is not proved yet. `spots`, `to_win` and `to_refute` are by move."""

    spots: list[int]  # the moves that are left to try
    to_win: list[float]  # the estimated work to show that each wins
    to_refute: list[float]  # the estimated work to show that each loses
    must_play: int  # the cells that no refutation has ruled out
    carrier: int  # the cells that those refutations need
    killers: list[tuple[int, int]]  # the vulnerable spots, each with the reply that kills it
    work: int = 1  # how many positions have been evaluated at or below this one
    reply: int = 0  # the spot that refuted the latest move

    def refute(self, carrier: int) -> None:
        """Drop every move outside a refutation's carrier, since the same refutation beats it."""
        self.must_play &= carrier
        self.carrier |= carrier
        for index in reversed(range(len(self.spots))):
            if not self.must_play & _spot_set(self.spots[index]):
                del self.spots[index], self.to_win[index], self.to_refute[index]

    def lost(self) -> ProvedNode:
        """Return the proof that the mover loses, once every move has been refuted.

        A vulnerable move loses only while its killer is empty, so both cells join the carrier.
        """
        for spot, killer in self.killers:
            if self.must_play & _spot_set(spot):
                self.carrier |= _spot_set(spot) | _spot_set(killer)
        return ProvedNode(False, self.carrier, self.work)


class Prover:
    """The solver for one size of board. It keeps its proofs, so later positions can use them."""

    def __init__(self, size: int, most_bytes: int = MAX_BYTES) -> None:
        grid = self._grid = grid_of(size)
        self.nodes = 0  # how many positions it has evaluated
        self._table: dict[tuple[bytes, int], OpenNode | ProvedNode] = {}
        bytes_an_entry = 1000 + 25 * size**2
        self._capacity = most_bytes // bytes_an_entry
        self._board = bytearray(grid.blank)
        self._stones: Stones = np.frombuffer(self._board, np.int8)  # shares the memory of `_board`
        self._captured = grid.blank.copy()
        self._everywhere = _set_of(np.ones_like(grid.blank))
        self._connections = new_h_search_memory(grid, thorough=True)
        self._playouts = playouts.new_playout_memory(grid)
        self._weights = network.trained_weights()
        self._activations = network.new_activations(grid, self._weights)
        self._next_yield = 0.0  # the time at which the search next yields
        self._node_limit = math.inf  # the value of `nodes` at which it gives up

    def proving(
        self, position: Position, most_nodes: float = math.inf
    ) -> Generator[None, None, tuple[bool, Cell | None] | None]:
        """Solve an unfinished position. Return whether the mover wins, and if so a winning cell.

        It returns None if it would take more than `most_nodes` positions.
        """
        grid = self._grid
        colour = int(position.to_move)
        root: OpenNode | ProvedNode | None = yield from self.deciding(position, most_nodes)
        if isinstance(root, ProvedNode) and root.mover_wins and not root.move:
            # H-search proved the win without naming its move, so the moves must be searched.
            self._stones[grid.cells] = position.stones
            free = (self._stones == EMPTY).astype(np.int8)
            root = self._open_node(colour, free, free, 0, [])
            root.to_win = [number * 1e-12 for number in root.to_win]  # so each gets a first look
            root = yield from self._search(root, bytes(self._board), colour, math.inf, math.inf)
        if not isinstance(root, ProvedNode):
            return None
        row, column = divmod(root.move, grid.stride)
        return root.mover_wins, (column - 1, row - 1) if root.mover_wins else None

    def deciding(
        self,
        position: Position,
        most_nodes: float = math.inf,
        most_proof: float = math.inf,
        most_disproof: float = math.inf,
    ) -> Generator[None, None, ProvedNode | None]:
        """Return the proof of who wins a position, or None. A win may come without its move.

        It gives up after `most_nodes` positions, or once the proof number or the disproof number
        passes its bound.
        """
        self._node_limit = self.nodes + most_nodes
        self._next_yield = time.perf_counter() + _SLICE
        self._stones[self._grid.cells] = position.stones
        inferior.fill_in(self._grid, self._stones, self._captured)
        key = bytes(self._board), int(position.to_move)
        root = self._table.get(key) or self._evaluate(key[1])
        if isinstance(root, OpenNode):
            root = yield from self._search(root, *key, most_proof, most_disproof)
        self._remember(key, root)
        return root if isinstance(root, ProvedNode) else None

    def _search(
        self, node: OpenNode, stones: bytes, colour: int, most_proof: float, most_disproof: float
    ) -> Generator[None, None, OpenNode | ProvedNode]:
        """Search below a node, and return it proved, or still open once a bound is passed."""
        while node.spots:
            proof, disproof = min(node.to_win), sum(node.to_refute)
            if proof > most_proof or disproof > most_disproof or self.nodes >= self._node_limit:
                return node
            if time.perf_counter() > self._next_yield:
                yield
                self._next_yield = time.perf_counter() + _SLICE
            index = node.to_win.index(proof)
            spot = node.spots[index]
            before = self.nodes
            key, captured = self._play(stones, spot, colour)
            if not (child := self._table.get(key)):
                child = self._evaluate(3 - colour)
                if isinstance(child, OpenNode) and node.reply in child.spots:
                    child.to_win[child.spots.index(node.reply)] *= _KILLER_DISCOUNT
            if isinstance(child, OpenNode):
                second = min(node.to_win[:index] + node.to_win[index + 1 :], default=math.inf)
                child_bound = (most_disproof - disproof + node.to_refute[index]) * _THRESHOLD_FACTOR
                child = yield from self._search(
                    child, *key, child_bound, min(most_proof, second * _THRESHOLD_FACTOR)
                )
            self._remember(key, child)
            node.work += self.nodes - before
            if isinstance(child, OpenNode):
                node.to_win[index] = sum(child.to_refute)
                node.to_refute[index] = min(child.to_win)
                continue
            winner = 3 - colour if child.mover_wins else colour
            # A captured spot's byte is its colour, so this shift leaves the winner's in bit 0.
            winners_captures = (captured >> (winner - BLACK)) & self._everywhere
            carrier = child.carrier | winners_captures
            if winner == colour:
                return ProvedNode(True, carrier | _spot_set(spot), node.work, spot)
            node.refute(carrier)
            node.reply = child.move or node.reply
        return node.lost()

    def _play(self, stones: bytes, spot: int, colour: int) -> tuple[tuple[bytes, int], int]:
        """Set the board to `stones` plus a move, and fill in its dead and captured cells.

        Return the new position's key in the table, and the captured cells with their colours.
        """
        self._board[:] = stones
        self._board[spot] = colour
        inferior.fill_in(self._grid, self._stones, self._captured)
        return (bytes(self._board), 3 - colour), _set_of(self._captured)

    def _evaluate(self, colour: int) -> OpenNode | ProvedNode:
        """Return a new node for the board as it stands: proved by H-search, or else open."""
        self.nodes += 1
        memory = self._connections
        if proof := examine(self._grid, self._stones, colour, memory):
            return ProvedNode(proof == WIN, _set_of(memory.carrier))
        vulnerable = (memory.must_play > memory.allowed).nonzero()[0].tolist()
        killers = [(spot, memory.killers.item(spot)) for spot in vulnerable]
        return self._open_node(
            colour, memory.allowed, memory.must_play, _set_of(memory.carrier), killers
        )

    def _open_node(
        self,
        colour: int,
        allowed: Stones,
        must_play: Stones,
        carrier: int,
        killers: list[tuple[int, int]],
    ) -> OpenNode:
        """Return an open node with the allowed moves, whose work the network estimates."""
        grid = self._grid
        activations = self._activations
        spots = allowed.nonzero()[0]
        playouts.compute_features(grid, self._stones, colour, self._playouts, activations.features)
        value = network.evaluate(grid, self._weights, activations)
        odds = ((1.001 + value) / (1.001 - value)) ** _VALUE_EXPONENT
        logits = activations.logits[spots if colour == BLACK else grid.mirror[spots]].tolist()
        best = max(logits)
        to_win = [math.exp(_PRIOR_EXPONENT * (best - logit)) / odds for logit in logits]
        to_refute = [odds] * len(logits)
        return OpenNode(spots.tolist(), to_win, to_refute, _set_of(must_play), carrier, killers)

    def _remember(self, key: tuple[bytes, int], node: OpenNode | ProvedNode) -> None:
        """Store a node in the table. A full table first forgets the half that took least work."""
        if len(self._table) >= self._capacity:
            by_work = sorted(self._table.items(), key=lambda entry: entry[1].work)
            self._table = dict(by_work[len(by_work) // 2 + 1 :])
        self._table[key] = node


def _spot_set(spot: int) -> int:
    """Return the set of cells that holds only this spot."""
    return 1 << 8 * spot


def _set_of(marks: Stones) -> int:
    """Return a kernel's array of bytes as a set of cells."""
    return int.from_bytes(marks.tobytes(), "little")
