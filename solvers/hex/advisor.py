"""Advice from either engine."""

from __future__ import annotations

import random
from collections.abc import Generator
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from solvers.errors import IllegalMove
from solvers.hex import flat
from solvers.hex.analysis import MAX_CANDIDATES, Analysis, Candidate, Proof
from solvers.hex.engine import quick_hint
from solvers.hex.rules import Cell, Place, Position, Stone, Swap
from solvers.hex.swap_map import (
    fairest_openings,
    is_swappable_opening,
    opening_on,
    seen_by,
    swap_map,
)
from solvers.jobs import Limit, Work, finish

if TYPE_CHECKING:
    from solvers.hex.engine.search import Search

KERNELS = "solvers.hex.engine.search"
_DEFAULT_LIMIT = Limit(seconds=1)


class Engine(StrEnum):
    """The method of search: flat Monte Carlo, or Monte Carlo tree search."""

    FLAT = "flat"
    MCTS = "mcts"


class PositionValue(NamedTuple):
    """What an analysis concluded about a position, for the graph of a game and its mistakes."""

    black_rate: float  # Black's chance of winning, whoever is to move
    best: Cell | None  # the best move, if one is known


class Advisor:
    """Ranks and chooses moves, and keeps its search tree from one position to the next."""

    def __init__(
        self, engine: Engine = Engine.MCTS, threads: int | None = None, seed: int = 0
    ) -> None:
        self._engine = Engine(engine)
        self._threads = threads
        self._seed = seed
        self._search: tuple[int, Search] | None = None  # the size of its board, and the search

    def advise(self, position: Position, limit: Limit | None = None) -> Analysis:
        """Rank the moves, thinking for a second unless there is a limit."""
        return finish(self.advising(position, limit))

    def advising(
        self, position: Position, limit: Limit | None = None
    ) -> Generator[Analysis, None, Analysis]:
        """Rank the moves as `advise` does, yielding the analysis so far."""
        limit = (limit or Limit()).or_else(_DEFAULT_LIMIT)
        if limit.playouts == 0:  # it takes one to name a move
            limit = Limit(limit.seconds, 1)
        if position.winner:
            proven = Proof.WIN if position.winner is position.to_move else Proof.LOSS
            return Analysis((), proven=proven)
        threads = limit.threads(self._threads)
        if self._engine is Engine.FLAT:
            return (yield from flat.searching(position, limit, threads, self._seed))
        return (yield from self.search(position.size).searching(position, limit, threads))

    def choosing(
        self, position: Position, limit: Limit | None, may_swap: bool, chance: random.Random
    ) -> Generator[Analysis, None, Place | Swap]:
        """Choose a move, yielding the analysis so far. Raises `IllegalMove` if the game is over.

        With `may_swap`, it opens with a fair move, and swaps an opening that favours its owner.
        """
        if position.winner:
            raise IllegalMove("the game is over")
        if may_swap and (move := swap_rule_move(position, chance)):
            return move
        return Place(position.to_move, (yield from self.advising(position, limit)).moves[0].cell)

    def search(self, size: int) -> Search:
        """Return the tree search for boards of this size. It replaces one for any other size."""
        from solvers.hex.engine.search import Search

        load_kernels()
        if not self._search or self._search[0] != size:
            self._search = size, Search(size)
        return self._search[1]


def advise(
    position: Position,
    limit: Limit | None = None,
    *,
    engine: Engine = Engine.MCTS,
    threads: int | None = None,
    seed: int = 0,
) -> Analysis:
    """Rank the moves, thinking for a second unless there is a limit."""
    return Advisor(engine, threads, seed).advise(position, limit)


def swap_rule_move(position: Position, rng: random.Random) -> Place | Swap | None:
    """Return a fair opening or a swap, from the swap map, or None if neither is called for."""
    mover = position.to_move
    if is_swappable_opening(position, may_swap=True):
        return Place(mover, seen_by(mover, rng.choice(fairest_openings(position.size))))
    return Swap(mover) if should_swap(position) else None


def should_swap(position: Position) -> bool:
    """Return whether the opponent's first stone may be taken over, and is worth it."""
    own = position.to_move in position.stones
    return position.swappable and not own and opening_on(position).favours_owner


def hinting(
    position: Position, limit: Limit, may_swap: bool
) -> Generator[Analysis, None, Analysis]:
    """Rank the moves for a hint, yielding the analysis so far, and keep the tree for the next hint.

    For a first move that may be swapped, the swap map's fairest openings are returned instead.
    """
    if is_swappable_opening(position, may_swap):
        return _fair_openings(position)
    return (yield from _hint_advisor().advising(position, limit))


def hinting_quickly(
    position: Position, limit: Limit, may_swap: bool
) -> Generator[Work, None, Analysis]:
    """Rank the moves of an unfinished game by the network alone, without any kernel.

    This stands in for `hinting` while the kernels are compiled. The limit is not used.
    """
    if is_swappable_opening(position, may_swap):
        return _fair_openings(position)
    yield Work("Thinking")
    return quick_hint.analyse(position)


def _fair_openings(position: Position) -> Analysis:
    """Return the fairest first moves, each with its chance if the opponent chooses well."""
    moves = []
    for fair in fairest_openings(position.size)[:MAX_CANDIDATES]:
        cell = seen_by(position.to_move, fair)
        moves.append(Candidate(cell, swap_map(position.size)[fair].worth, 0, line=(cell,)))
    return Analysis(tuple(moves), line=moves[0].line)


def position_value(position: Position, analysis: Analysis) -> PositionValue:
    """Return Black's chance and the best move, from an analysis of this position."""
    rate = analysis.win_rate if position.to_move is Stone.BLACK else 1 - analysis.win_rate
    return PositionValue(rate, analysis.moves[0].cell if analysis.moves else None)


@cache
def _hint_advisor() -> Advisor:
    """Return this process's advisor for hints, whose tree outlives any one job."""
    return Advisor()


@cache
def load_kernels() -> None:
    """Compile the kernels or load them from the cache, so that no timed search has to."""
    from solvers.hex.engine.search import warm_up

    warm_up()
