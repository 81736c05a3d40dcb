"""Solving a position exactly, as far as the time allows."""

import math
import time
from collections.abc import Generator
from dataclasses import replace
from typing import Any, NamedTuple

from solvers.hex.advisor import load_kernels
from solvers.hex.analysis import Analysis, Candidate, Proof
from solvers.hex.rules import Cell, Position, name_of
from solvers.jobs import Limit, cut_short, finish, relay

DEFAULT_LIMIT = Limit(seconds=10)


class Solution(NamedTuple):
    """What has been proved for the player to move, without the swap rule."""

    proven: Proof | None  # None if the limit was reached first
    move: Cell | None = None  # a move that is proved to win
    nodes: int = 0  # how many positions were evaluated
    seconds: float = 0.0

    def applied_to(self, analysis: Analysis) -> Analysis:
        """Return an analysis of the same position, corrected by what has been proved."""
        if self.move:
            tried = (move for move in analysis.moves if move.cell == self.move)
            best = next(tried, Candidate(self.move, 1, 0, line=(self.move,)))
            best = best._replace(win_rate=1.0, proved=True)
            moves = (best, *(move for move in analysis.moves if move.cell != self.move))
            return replace(analysis, moves=moves, proven=self.proven, line=best.line)
        if self.proven:
            moves = tuple(move._replace(win_rate=0.0, proved=True) for move in analysis.moves)
            return replace(analysis, moves=moves, proven=self.proven)
        return analysis

    def to_json(self) -> dict[str, Any]:
        """Return the answer of `hex solve --json`."""
        return self._asdict() | {"move": name_of(self.move) if self.move else None}


def solve(position: Position, limit: Limit | None = None) -> Solution:
    """Prove who wins, within ten seconds unless there is a limit.

    The limit's `playouts` is the most positions to evaluate.
    """
    return finish(solving(position, limit))


def solving(position: Position, limit: Limit | None = None) -> Generator[Solution, None, Solution]:
    """Prove who wins as `solve` does, yielding the positions and seconds used so far."""
    if position.winner:
        return Solution(Proof.WIN if position.winner is position.to_move else Proof.LOSS)
    from solvers.hex.engine.proofs import Prover

    load_kernels()
    limit = (limit or Limit()).or_else(DEFAULT_LIMIT)
    began = time.perf_counter()
    deadline = limit.deadline()
    prover = Prover(position.size)

    def report(proven: Proof | None = None, move: Cell | None = None) -> Solution:
        return Solution(proven, move, prover.nodes, time.perf_counter() - began)

    most = math.inf if limit.playouts is None else limit.playouts
    search = cut_short(prover.proving(position, most), lambda: time.perf_counter() >= deadline)
    if found := (yield from relay(search, lambda _: report())):
        wins, move = found
        return report(Proof.WIN if wins else Proof.LOSS, move)
    return report()
