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
_FIRST_BATCH = 2000  # the fills that each thread makes before its speed is known
_FAST_FILLS = 500_000  # the fills behind the outcome that ends a recording
_NOTHING = Analysis(())


def random_fill(position: Position, move: Cell, rng: random.Random) -> Position:
    """Return the full board after this move, with the other empty cells shared out at random."""
    rest = [cell for cell in position.cells(Stone.EMPTY) if cell != move]
    rng.shuffle(rest)
    mover = position.to_move
    half = len(rest) // 2  # the opponent is next, so gets any odd cell
    stones = [Place(mover, cell) for cell in (move, *rest[:half])]
    return position.play(SetUp((*stones, *(Place(mover.other, cell) for cell in rest[half:]))))


def reached_from_north(position: Position) -> set[Cell]:
    """Return the black stones that are joined to the top edge."""
    black = set(position.cells(Stone.BLACK))
    around = neighbours(position.size)
    reached: set[Cell] = set()
    frontier = [EDGES[Stone.BLACK][0]]
    while frontier:
        fresh = black.intersection(around[frontier.pop()]) - reached
        reached |= fresh
        frontier += fresh
    return reached


def north_reaches_south(position: Position) -> bool:
    return any(row == position.size - 1 for _, row in reached_from_north(position))


@dataclass(frozen=True)
class RecordedFills:
    """The results of a few thousand fills, which the window replays one at a time.

    Each fill tries the next move in turn. Its number is its seed, so it can be made again.
    """

    position: Position
    moves: tuple[Cell, ...]  # the empty cells, in the order in which they are tried
    wins: tuple[bool, ...]  # whether the player to move won each fill
    outcome: Analysis = _NOTHING  # the result of far more fills, as a few thousand are mostly noise

    def fill(self, number: int) -> Position:
        """Return the full board of the fill with this number."""
        move = self.moves[number % len(self.moves)]
        return random_fill(self.position, move, random.Random(number))

    def after(self, count: int) -> Analysis:
        """Return the ranking after the first `count` fills, or `outcome` after the last."""
        if count >= len(self.wins):
            return self.outcome
        results = [self.wins[index : count : len(self.moves)] for index in range(len(self.moves))]
        return Analysis(_ranked(self.moves, map(sum, results), map(len, results)), count)


def _ranked(
    cells: Iterable[Cell], wins: Iterable[int], fills: Iterable[int]
) -> tuple[Candidate, ...]:
    """Return the cells that have had a fill, as candidates with the best win rate first."""
    counts = zip(cells, wins, fills, strict=True)
    moves = (Candidate(cell, won / made, made) for cell, won, made in counts if made)
    return tuple(sorted(moves, key=lambda move: -move.win_rate))


def recording_fills(position: Position, fills: int = 4000) -> Generator[Work, None, RecordedFills]:
    """Make fills in plain Python, the central moves first, and return their results to replay."""
    middle = (position.size - 1) / 2
    empty = position.cells(Stone.EMPTY)
    moves = sorted(empty, key=lambda cell: abs(cell[0] - middle) + abs(cell[1] - middle))
    recording = RecordedFills(position, tuple(moves), ())
    wins: list[bool] = []
    fills = min(fills, 100 * len(moves))
    for number in range(fills):
        wins.append(
            north_reaches_south(recording.fill(number)) == (position.to_move is Stone.BLACK)
        )
        if number % 100 == 0:
            yield Work("Filling boards", number / fills)
    outcome = finish(searching(position, Limit(playouts=_FAST_FILLS), threads=1, seed=0))
    return RecordedFills(position, recording.moves, tuple(wins), outcome)


def searching(
    position: Position, limit: Limit, threads: int, seed: int
) -> Generator[Analysis, None, Analysis]:
    """Rank the moves by random fills in a kernel until the limit, yielding the analysis so far."""
    from solvers.hex.engine.fills import Filler

    rng = random.Random(seed)
    cells = position.cells(Stone.EMPTY)
    fillers = [Filler(position, rng.getrandbits(63)) for _ in range(threads)]
    began = time.perf_counter()
    deadline = limit.deadline()
    done = 0
    batch = _FIRST_BATCH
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
            done += count
            now = time.perf_counter()
            wins, visits = np.sum([filler.tally for filler in fillers], axis=0).T.tolist()
            ranked = _ranked(cells, wins, visits)
            analysis = Analysis(ranked, done, now - began, line=(ranked[0].cell,), depth=1)
            if now >= deadline or done == limit.playouts:
                return analysis
            # The next batch should last one slice, but end well before the deadline.
            fills_a_second = done / threads / (now - began)
            batch = 100 + int(fills_a_second * min(_SLICE, (deadline - now) * 0.7))
            yield analysis
