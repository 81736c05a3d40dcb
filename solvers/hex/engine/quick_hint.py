"""Advice from the network alone, with no search, for the time while the kernels are compiled."""

import time

import numpy as np

from solvers.hex.analysis import MAX_CANDIDATES, Analysis, Candidate, Proof
from solvers.hex.engine import numpy_network
from solvers.hex.engine.weights import POLICY_TEMPERATURE, Floats
from solvers.hex.rules import Cell, Place, Position, Stone, winning_cell


def analyse(position: Position) -> Analysis:
    """Return the network's few likeliest moves in an unfinished game, each with its win rate.

    A cell that wins at once, or else stops the opponent from doing so, is the only move returned.
    Nothing is searched, so no move has visits, and a move's line is only the move itself.
    """
    began = time.perf_counter()
    mover = position.to_move
    moves = policy(position)
    win = winning_cell(position, mover)
    if forced := win or winning_cell(position, mover.other):
        moves = [move for move in moves if move.cell == forced]
    rated = tuple(_with_own_win_rate(position, move) for move in moves[:MAX_CANDIDATES])
    return Analysis(
        rated,
        seconds=time.perf_counter() - began,
        proven=Proof.WIN if win else None,
        line=rated[0].line,
    )


def policy(position: Position) -> list[Candidate]:
    """Return every move with its prior, the likeliest first. All have the position's win rate."""
    logits, value = _evaluate(position)
    cells = position.cells(Stone.EMPTY)
    legal_logits = np.array([logits[row, column] for column, row in cells])
    odds = np.exp((legal_logits - legal_logits.max()) / POLICY_TEMPERATURE)
    priors: dict[Cell, float] = dict(zip(cells, (odds / odds.sum()).tolist(), strict=True))
    moves = [Candidate(cell, (1 + value) / 2, 0, prior) for cell, prior in priors.items()]
    return sorted(moves, key=lambda move: -move.prior)


def _with_own_win_rate(position: Position, move: Candidate) -> Candidate:
    """Return the move with the win rate that the network gives to the position after it."""
    after = position.play(Place(position.to_move, move.cell))
    if after.winner:
        return move._replace(win_rate=1.0, line=(move.cell,), proved=True)
    _, opponents_value = _evaluate(after)
    return move._replace(win_rate=(1 - opponents_value) / 2, line=(move.cell,))


def _evaluate(position: Position) -> tuple[Floats, float]:
    """Return the network's logits by row and column, and its value for the player to move."""
    shape = position.size, position.size
    if position.to_move is Stone.BLACK:
        return numpy_network.evaluate(np.array(position.stones, np.int8).reshape(shape))
    # The network always plays Black, so for White the board is mirrored and the colours swapped.
    swapped = np.array([stone.other for stone in position.stones], np.int8).reshape(shape)
    logits, value = numpy_network.evaluate(swapped.T)
    return logits.T, value
