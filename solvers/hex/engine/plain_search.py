"""A short tree search in plain Python, which stands in for `search.py` while that is compiled.

It is the same PUCT with the same network, but it has no virtual connections, and proves nothing.
"""

import math
import time
from collections.abc import Generator

import numpy as np

from solvers.hex.analysis import Analysis, Candidate
from solvers.hex.engine.plain_network import evaluate
from solvers.hex.rules import Cell, Place, Position, Stone
from solvers.jobs import Limit

MAX_SECONDS, MAX_PLAYOUTS = 0.6, 100
_C_PUCT, _FPU_REDUCTION, _TEMPERATURE = 1.3, 0.25, 1.15  # as in `tree.Tuning`
_LINE = 7
_BURST = 8  # simulations between reports


class _Node:
    """Its values are for the player to move."""

    def __init__(self, position: Position) -> None:
        self.position, self.visits, self.total = position, 1, -1.0
        self.children: dict[Cell, _Node] = {}
        self.priors: dict[Cell, float] = {}  # the likeliest first
        if position.winner:
            return
        size, cells = position.size, position.cells(Stone.EMPTY)
        board = np.array(position.stones, np.int8).reshape(size, size)
        black = position.to_move is Stone.BLACK
        logits, self.total = evaluate(board if black else (3 - board.T) % 3)
        logits = logits[[y * size + x if black else x * size + y for x, y in cells]]
        odds = np.exp((logits - logits.max()) / _TEMPERATURE) + 1e-9
        priors = zip(cells, (odds / odds.sum()).tolist(), strict=True)
        self.priors = dict(sorted(priors, key=lambda pair: -pair[1]))

    @property
    def value(self) -> float:
        return self.total / self.visits

    def simulate(self) -> float:
        """Add one node below, and return what that says of this one."""
        if not self.priors:
            value = -1.0
        elif child := self.children.get(cell := self._select()):
            value = -child.simulate()
        else:
            value = -self.expand(cell).value
        self.visits += 1
        self.total += value
        return value

    def expand(self, cell: Cell) -> "_Node":
        self.children[cell] = _Node(self.position.play(Place(self.position.to_move, cell)))
        return self.children[cell]

    def ranked(self) -> list[Cell]:
        children = self.children
        return sorted(children, key=lambda cell: (-children[cell].visits, children[cell].value))

    def line(self) -> tuple[Cell, ...]:
        return next(((cell, *self.children[cell].line()) for cell in self.ranked()), ())

    def candidate(self, cell: Cell) -> Candidate:
        child = self.children[cell]
        rate, line = (1 - child.value) / 2, (cell, *child.line())[:_LINE]
        return Candidate(cell, rate, child.visits, self.priors[cell], line)

    def _select(self) -> Cell:
        bonus = _C_PUCT * math.sqrt(self.visits)
        tried = sum(self.priors[cell] for cell in self.children)
        untried = self.value - _FPU_REDUCTION * math.sqrt(tried)

        def score(cell: Cell) -> float:
            child = self.children.get(cell)
            value, visits = (-child.value, child.visits) if child else (untried, 0)
            return value + bonus * self.priors[cell] / (1 + visits)

        return max(self.priors, key=score)


class PlainSearch:
    """With the methods of `Search`. Whatever the limit, it ends within `MAX_SECONDS`."""

    def searching(
        self, position: Position, limit: Limit, threads: int = 1
    ) -> Generator[Analysis, None, Analysis]:
        began, root = time.perf_counter(), _Node(position)
        deadline = min(limit.deadline(), began + MAX_SECONDS)
        mover = position.to_move
        if forced := _winning_cell(position, mover) or _winning_cell(position, mover.other):
            root.priors = {forced: 1}
        for done in range(1, min(limit.playouts or MAX_PLAYOUTS, MAX_PLAYOUTS) + 1):
            root.simulate()
            if time.perf_counter() > deadline:
                break
            if done % _BURST == 0:
                yield _report(root, root.ranked(), began)
        return _report(root, root.ranked(), began)

    def policy(self, position: Position) -> list[Candidate]:
        root = _Node(position)
        return [Candidate(cell, (1 + root.value) / 2, 0, p) for cell, p in root.priors.items()]

    def is_lost(self, position: Position) -> bool:
        """It proves nothing, so it never knows."""
        return False


def _winning_cell(position: Position, colour: Stone) -> Cell | None:
    gaps = [cell for cell in position.shortest_path(colour) or () if not position[cell]]
    return gaps[0] if len(gaps) == 1 else None


def _report(root: _Node, cells: list[Cell], began: float) -> Analysis:
    moves, seconds = tuple(map(root.candidate, cells)), time.perf_counter() - began
    playouts, depth = sum(move.visits for move in moves), max(len(move.line) for move in moves)
    return Analysis(moves, playouts, seconds, None, moves[0].line, depth)
