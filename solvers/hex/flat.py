"""Flat Monte Carlo, the engine to learn from.

A full board always has exactly one winner. So to judge a move: play it, deal out the other empty
cells at random in equal shares, and test once whether north reaches south. Do that many times, and
the move that wins most often is a good one.
"""

import random
import time
from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from solvers.hex.analysis import Analysis, Candidate
from solvers.hex.rules import EDGES, Cell, Place, Position, SetUp, Stone, neighbours
from solvers.jobs import Limit, Work, finish

_SLICE = 0.04  # seconds between reports
_FIRST_BATCH = 2000
_FAST_FILLS = 500_000
_NOTHING = Analysis(())


def random_fill(position: Position, move: Cell, chance: random.Random) -> Position:
    rest = [cell for cell in position.cells(Stone.EMPTY) if cell != move]
    chance.shuffle(rest)
    mover, half = position.to_move, len(rest) // 2  # the opponent is next, so gets any odd cell
    stones = [Place(mover, cell) for cell in (move, *rest[:half])]
    return position.play(SetUp((*stones, *(Place(mover.other, cell) for cell in rest[half:]))))


def reached_from_north(position: Position) -> set[Cell]:
    """The black stones that are joined to the top edge."""
    black, around = set(position.cells(Stone.BLACK)), neighbours(position.size)
    reached, frontier = set[Cell](), [EDGES[Stone.BLACK][0]]
    while frontier:
        fresh = black.intersection(around[frontier.pop()]) - reached
        reached |= fresh
        frontier += fresh
    return reached


def north_reaches_south(position: Position) -> bool:
    return any(row == position.size - 1 for _, row in reached_from_north(position))


@dataclass(frozen=True)
class Demonstration:
    """Fills made slowly enough to watch. The moves take turns; any fill can be made again."""

    position: Position
    moves: tuple[Cell, ...]
    wins: tuple[bool, ...]
    outcome: Analysis = _NOTHING  # of far more fills, since a few thousand are mostly noise

    def fill(self, number: int) -> Position:
        move = self.moves[number % len(self.moves)]
        return random_fill(self.position, move, random.Random(number))

    def after(self, count: int) -> Analysis:
        """The tally of the first `count` fills; after the last, the outcome."""
        if count >= len(self.wins):
            return self.outcome
        results = [self.wins[index : count : len(self.moves)] for index in range(len(self.moves))]
        return Analysis(_ranked(self.moves, map(sum, results), map(len, results)), count)


def _ranked(
    cells: Iterable[Cell], wins: Iterable[int], fills: Iterable[int]
) -> tuple[Candidate, ...]:
    moves = (Candidate(c, w / n, n) for c, w, n in zip(cells, wins, fills, strict=True) if n)
    return tuple(sorted(moves, key=lambda move: -move.win_rate))


def demonstrating(position: Position, fills: int = 4000) -> Generator[Work, None, Demonstration]:
    middle, empty = (position.size - 1) / 2, position.cells(Stone.EMPTY)
    moves = sorted(empty, key=lambda cell: abs(cell[0] - middle) + abs(cell[1] - middle))
    shown, wins = Demonstration(position, tuple(moves), ()), list[bool]()
    for number in range(fills := min(fills, 100 * len(moves))):
        wins.append(north_reaches_south(shown.fill(number)) == (position.to_move is Stone.BLACK))
        if number % 100 == 0:
            yield Work("Filling boards", number / fills)
    outcome = finish(searching(position, Limit(playouts=_FAST_FILLS), threads=1, seed=0))
    return Demonstration(position, shown.moves, tuple(wins), outcome)


def searching(
    position: Position, limit: Limit, threads: int, seed: int
) -> Generator[Analysis, None, Analysis]:
    """The same method in a kernel."""
    from solvers.hex.engine.fills import Filler

    chance, cells = random.Random(seed), position.cells(Stone.EMPTY)
    fillers = [Filler(position, chance.getrandbits(63)) for _ in range(threads)]
    began, deadline, done, batch = time.perf_counter(), limit.deadline(), 0, _FIRST_BATCH
    with ThreadPoolExecutor(threads) as pool:
        while True:
            count = batch * threads
            if limit.playouts is not None:
                count = min(count, limit.playouts - done)
            bounds = [done + count * share // threads for share in range(threads + 1)]
            others = [pool.submit(fillers[t].run, *bounds[t : t + 2]) for t in range(1, threads)]
            fillers[0].run(*bounds[:2])
            for other in others:
                other.result()
            done, now = done + count, time.perf_counter()
            wins, visits = np.sum([filler.tally for filler in fillers], axis=0).T.tolist()
            ranked = _ranked(cells, wins, visits)
            analysis = Analysis(ranked, done, now - began, line=(ranked[0].cell,), depth=1)
            if now >= deadline or done == limit.playouts:
                return analysis
            batch = 100 + int(done / threads / (now - began) * min(_SLICE, (deadline - now) * 0.7))
            yield analysis
