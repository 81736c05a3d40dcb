"""Computer players. All use the advisor's planner; the weaker ones care about less."""

import json
import math
import random
import time
from collections.abc import Generator
from dataclasses import replace
from enum import StrEnum

from solvers.jobs import Limit, Work, finish, relay
from solvers.ttr.engine.expert import can_simulate, load_kernels, simulating
from solvers.ttr.formats.positions import write_position
from solvers.ttr.planner.ranking import Ranking, rank_moves
from solvers.ttr.planner.weights import Weights
from solvers.ttr.rules.moves import DrawTickets, Move
from solvers.ttr.rules.view import View


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


HARD = Weights()
# Takes the shortest ways, claims as soon as it can, and neither counts cards nor plans a line.
MEDIUM = replace(HARD, points=0.6, line=0, scarcity=0, denial=0, patience=-0.5, locomotive=0)
# Besides, hardly sees that long routes score more, and claims routes that it has no use for.
EASY = replace(MEDIUM, points=0.3, patience=-1.5, off_plan=1.0, ticket_caution=0, hurry=0)

_WEIGHTS = {Level.EASY: EASY, Level.MEDIUM: MEDIUM}
_MISJUDGEMENT = {Level.EASY: 2.0, Level.MEDIUM: 0.6}  # points, either way
_EXPERT_LIMIT = Limit(playouts=2000)
_PLANNING = 0.55  # of a time limit; the step that is running then must still end within it
_RESERVE = 0.02  # of a time limit, for reading the position and writing the move


def choose_move(
    view: View,
    level: Level = Level.HARD,
    *,
    seed: int = 0,
    limit: Limit | None = None,
    threads: int | None = None,
) -> Move:
    """A bot's move. It depends only on the view, the level and the seed, unless time limits it."""
    return finish(choosing(view, Level(level), seed, limit, threads))


def choosing(
    view: View, level: Level, seed: int, limit: Limit | None = None, threads: int | None = None
) -> Generator[Work, None, Move]:
    """`choose_move` as a job."""
    yield Work("Thinking")
    if level is Level.EXPERT and can_simulate(view):
        limit = (limit or Limit()).or_else(_EXPERT_LIMIT)
        load_kernels()
        ranking, deadline = plan_within(view, HARD, limit)
        if len(ranking.moves) == 1:
            return ranking.moves[0].move
        job = simulating(view, ranking, limit, deadline, threads=limit.threads(threads), seed=seed)
        return (yield from relay(job, lambda _: Work("Thinking"))).moves[0].ranked.move
    moves = plan_within(view, _WEIGHTS.get(level, HARD), limit)[0].moves
    if not (spread := _MISJUDGEMENT.get(level)):
        return moves[0].move
    chance = random.Random(f"{seed} {json.dumps(write_position(view))}")
    sensible = [m for m in moves if m is moves[0] or not isinstance(m.move, DrawTickets)]
    return max(sensible, key=lambda m: m.value + spread * (2 * chance.random() - 1)).move


def plan_within(view: View, weights: Weights, limit: Limit | None) -> tuple[Ranking, float]:
    """The planner's ranking, and the moment by which any further thinking must end."""
    seconds = math.inf if limit is None or limit.seconds is None else limit.seconds
    start = time.perf_counter()
    return rank_moves(view, weights, start + _PLANNING * seconds), start + (1 - _RESERVE) * seconds
