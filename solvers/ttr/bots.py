"""Computer players. All use the advisor's planner; the weaker ones care about less."""

import json
import random
from dataclasses import replace
from enum import StrEnum

from solvers.jobs import Limit
from solvers.ttr.formats import write_position
from solvers.ttr.moves import DrawTickets, Move
from solvers.ttr.ranking import rank_moves
from solvers.ttr.view import View
from solvers.ttr.weights import Weights


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


HARD = Weights()
# Takes the shortest ways, claims as soon as it can, and neither counts cards nor plans a line.
MEDIUM = replace(HARD, points=0.6, line=0, scarcity=0, denial=0, patience=-0.5, locomotive=0)
# Besides, hardly sees that long routes score more, and claims routes that it has no use for.
EASY = replace(MEDIUM, points=0.3, patience=-1.5, off_plan=1.0, ticket_caution=0, hurry=0)

_WEIGHTS = {Level.EASY: EASY, Level.MEDIUM: MEDIUM, Level.HARD: HARD}
_MISJUDGEMENT = {Level.EASY: 2.0, Level.MEDIUM: 0.6, Level.HARD: 0.0}  # points, either way
_SAFETY = 0.6  # of a time limit; the rest is for the step that is running when time is up


def choose_move(
    view: View, level: Level = Level.HARD, *, seed: int = 0, limit: Limit | None = None
) -> Move:
    """A bot's move. It depends only on the view, the level and the seed, unless time runs out."""
    level = Level(level)
    moves = rank_moves(view, _WEIGHTS[level], thinking_deadline(limit)).moves
    if not _MISJUDGEMENT[level]:
        return moves[0].move
    chance = random.Random(f"{seed} {json.dumps(write_position(view))}")
    sensible = [m for m in moves if m is moves[0] or not isinstance(m.move, DrawTickets)]
    spread = _MISJUDGEMENT[level]
    return max(sensible, key=lambda m: m.value + spread * (2 * chance.random() - 1)).move


def thinking_deadline(limit: Limit | None) -> float:
    seconds = limit.seconds if limit else None
    return Limit(None if seconds is None else seconds * _SAFETY).deadline()
