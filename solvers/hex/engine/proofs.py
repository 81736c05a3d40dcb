"""Depth-first proof-number search: it goes where a proof or a disproof looks cheapest.

proof number:    the estimated work to show that the mover wins: the least over his moves.
disproof number: the work to show that he loses: the sum over his moves.
carrier:         the empty cells that a winner needs. He still wins if the loser is given the rest.

One refuted move therefore refutes every move outside the refutation's carrier. The network only
sets the first estimates, so a proof never depends on it.

A set of cells is an int with a byte for each spot, as the kernels' arrays convert to that at once.
"""

import math
import time
from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solvers.hex.engine import inferior, network, playouts
from solvers.hex.engine.connections import WIN, examine, new_connections
from solvers.hex.engine.grid import BLACK, EMPTY, Stones, grid_of
from solvers.hex.rules import Cell, Position

MAX_BYTES = 300_000_000
_SLICE = 0.04  # seconds between pauses
_PATIENCE = 1.08  # how far a move's number may pass the next one's before the search turns to that
_BY_VALUE, _BY_PRIOR = 0.5, 0.4  # the exponents of the network's odds and priors in an estimate
_FAMILIAR = 0.3  # of the estimate for a reply that has just refuted another move


class Proved(NamedTuple):
    mover_wins: bool
    carrier: int
    work: int = 1  # the positions that it took
    move: int = 0  # the winning spot, if the search had to find it


@dataclass(slots=True)
class Open:
    """A position with no verdict yet. The lists are by move."""

    spots: list[int]
    to_win: list[float]
    to_refute: list[float]
    must_play: int  # the cells that no refutation has ruled out
    carrier: int  # of those refutations
    killers: list[tuple[int, int]]  # the vulnerable spots, each with the reply that kills it
    work: int = 1
    reply: int = 0  # the latest refutation

    def refute(self, carrier: int) -> None:
        self.must_play &= carrier
        self.carrier |= carrier
        for index in reversed(range(len(self.spots))):
            if not self.must_play & _cell(self.spots[index]):
                del self.spots[index], self.to_win[index], self.to_refute[index]

    def lost(self) -> Proved:
        """Once no move is left. A vulnerable one loses only while its killer is free."""
        for spot, killer in self.killers:
            if self.must_play & _cell(spot):
                self.carrier |= _cell(spot) | _cell(killer)
        return Proved(False, self.carrier, self.work)


class Prover:
    """Keeps what it has proved, so that later positions of the same size can use it."""

    def __init__(self, size: int, most_bytes: int = MAX_BYTES) -> None:
        grid = self._grid = grid_of(size)
        self.nodes = 0
        self._table: dict[tuple[bytes, int], Open | Proved] = {}
        self._room = most_bytes // (1000 + 25 * size**2)
        self._board = bytearray(grid.blank)
        self._stones: Stones = np.frombuffer(self._board, np.int8)
        self._captured, self._everywhere = grid.blank.copy(), _cells(np.ones_like(grid.blank))
        self._connections = new_connections(grid, thorough=True)
        self._fills = playouts.new_playouts(grid)
        self._weights = network.trained_weights()
        self._activations = network.new_activations(grid, self._weights)
        self._pause, self._most = 0.0, math.inf

    def proving(
        self, position: Position, most_nodes: float = math.inf
    ) -> Generator[None, None, tuple[bool, Cell | None] | None]:
        """Whether the mover wins, and how; or None if the nodes run out. It must not be over."""
        grid, colour = self._grid, int(position.to_move)
        root: Open | Proved | None = yield from self.deciding(position, most_nodes)
        if isinstance(root, Proved) and root.mover_wins and not root.move:  # won by a connection
            self._stones[grid.cells] = position.stones
            free = (self._stones == EMPTY).astype(np.int8)
            root = self._open(colour, free, free, 0, [])
            root.to_win = [number * 1e-12 for number in root.to_win]  # so each gets a first look
            root = yield from self._search(root, bytes(self._board), colour, math.inf, math.inf)
        if not isinstance(root, Proved):
            return None
        row, column = divmod(root.move, grid.stride)
        return root.mover_wins, (column - 1, row - 1) if root.mover_wins else None

    def deciding(
        self,
        position: Position,
        most_nodes: float = math.inf,
        most_proof: float = math.inf,
        most_disproof: float = math.inf,
    ) -> Generator[None, None, Proved | None]:
        """As `proving`, but a win may come without its move.

        It also gives up once the position's proof number or disproof number passes its bound.
        """
        self._most, self._pause = self.nodes + most_nodes, time.perf_counter() + _SLICE
        self._stones[self._grid.cells] = position.stones
        inferior.fill_in(self._grid, self._stones, self._captured)
        key = bytes(self._board), int(position.to_move)
        root = self._table.get(key) or self._judge(key[1])
        if isinstance(root, Open):
            root = yield from self._search(root, *key, most_proof, most_disproof)
        self._remember(key, root)
        return root if isinstance(root, Proved) else None

    def _search(
        self, node: Open, stones: bytes, colour: int, most_proof: float, most_disproof: float
    ) -> Generator[None, None, Open | Proved]:
        """Stay below this node until it has a verdict, or one of its numbers passes its bound."""
        while node.spots:
            proof, disproof = min(node.to_win), sum(node.to_refute)
            if proof > most_proof or disproof > most_disproof or self.nodes >= self._most:
                return node
            if time.perf_counter() > self._pause:
                yield
                self._pause = time.perf_counter() + _SLICE
            index = node.to_win.index(proof)
            spot, before = node.spots[index], self.nodes
            key, captured = self._play(stones, spot, colour)
            if not (child := self._table.get(key)):
                child = self._judge(3 - colour)
                if isinstance(child, Open) and node.reply in child.spots:
                    child.to_win[child.spots.index(node.reply)] *= _FAMILIAR
            if isinstance(child, Open):
                second = min(node.to_win[:index] + node.to_win[index + 1 :], default=math.inf)
                room = (most_disproof - disproof + node.to_refute[index]) * _PATIENCE
                child = yield from self._search(
                    child, *key, room, min(most_proof, second * _PATIENCE)
                )
            self._remember(key, child)
            node.work += self.nodes - before
            if isinstance(child, Open):
                node.to_win[index], node.to_refute[index] = sum(child.to_refute), min(child.to_win)
                continue
            winner = 3 - colour if child.mover_wins else colour
            carrier = child.carrier | captured >> winner - BLACK & self._everywhere
            if winner == colour:
                return Proved(True, carrier | _cell(spot), node.work, spot)
            node.refute(carrier)
            node.reply = child.move or node.reply
        return node.lost()

    def _play(self, stones: bytes, spot: int, colour: int) -> tuple[tuple[bytes, int], int]:
        """Set the board. Returns its key, and the stones that the move has captured."""
        self._board[:] = stones
        self._board[spot] = colour
        inferior.fill_in(self._grid, self._stones, self._captured)
        return (bytes(self._board), 3 - colour), _cells(self._captured)

    def _judge(self, colour: int) -> Open | Proved:
        """The board, which has been filled in, as its connections and the network see it."""
        self.nodes += 1
        work = self._connections
        if verdict := examine(self._grid, self._stones, colour, work):
            return Proved(verdict == WIN, _cells(work.carrier))
        vulnerable = (work.must_play > work.allowed).nonzero()[0].tolist()
        killers = [(spot, work.killers.item(spot)) for spot in vulnerable]
        return self._open(colour, work.allowed, work.must_play, _cells(work.carrier), killers)

    def _open(
        self,
        colour: int,
        allowed: Stones,
        must_play: Stones,
        carrier: int,
        killers: list[tuple[int, int]],
    ) -> Open:
        grid, activations, spots = self._grid, self._activations, allowed.nonzero()[0]
        playouts.describe(grid, self._stones, colour, self._fills, activations.features)
        value = network.evaluate(grid, self._weights, activations)
        odds = ((1.001 + value) / (1.001 - value)) ** _BY_VALUE
        logits = activations.logits[spots if colour == BLACK else grid.mirror[spots]].tolist()
        best = max(logits)
        to_win = [math.exp(_BY_PRIOR * (best - logit)) / odds for logit in logits]
        to_refute = [odds] * len(logits)
        return Open(spots.tolist(), to_win, to_refute, _cells(must_play), carrier, killers)

    def _remember(self, key: tuple[bytes, int], node: Open | Proved) -> None:
        """When the table is full, the half that took least work is forgotten."""
        if len(self._table) >= self._room:
            dearest = sorted(self._table.items(), key=lambda entry: entry[1].work)
            self._table = dict(dearest[len(dearest) // 2 + 1 :])
        self._table[key] = node


def _cell(spot: int) -> int:
    return 1 << 8 * spot


def _cells(marks: Stones) -> int:
    return int.from_bytes(marks.tobytes(), "little")
