"""Computer players. All use the learned policy; the weaker ones add a person's faults."""

import json
import random
from collections.abc import Generator
from enum import StrEnum
from typing import NamedTuple

from solvers.jobs import Limit, Work, finish, relay
from solvers.ttr.advice.plan_details import options_without_hand
from solvers.ttr.engine.inputs import ActionInput
from solvers.ttr.engine.search import searching
from solvers.ttr.engine.simulator import Option, Simulator, can_simulate
from solvers.ttr.formats.positions import write_position
from solvers.ttr.rules.moves import BuildStation, Claim, DrawTickets, Move
from solvers.ttr.rules.view import View


class Level(StrEnum):
    """A bot's strength. `HARD` plays the policy's favourite move, and `EXPERT` searches."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


class _Weakness(NamedTuple):
    """How a weaker bot's judgement differs from the policy's."""

    habits: dict[ActionInput, float]
    habit_strength: float
    error: float  # the most logits by which it may misjudge a move


# What a person's habits add to a logit, for each unit of an input: they claim their own routes
# as soon as they can, like the cards that they can see, and seldom block.
_HABITS = {
    ActionInput.IS_REQUIRED: 3,
    ActionInput.IS_TAKE: 2,
    ActionInput.IS_TAKE_WILD: 3,
    ActionInput.WILD_PAID: 0.5,
    ActionInput.HARM: -0.3,
}
# A beginner also keeps too many tickets, and undervalues long routes.
_BEGINNER_HABITS = _HABITS | {ActionInput.TICKETS_KEPT: 3, ActionInput.POINTS: -0.25}
_WEAKNESSES = {
    Level.MEDIUM: _Weakness(_HABITS, habit_strength=1.2, error=2.4),
    Level.EASY: _Weakness(_BEGINNER_HABITS, habit_strength=2.2, error=8.0),
}
_EXPERT_LIMIT = Limit(playouts=2000)


def choose_move(
    view: View,
    level: Level = Level.HARD,
    *,
    seed: int = 0,
    limit: Limit | None = None,
    threads: int | None = None,
) -> Move:
    """Choose a bot's move. It depends only on the view, level and seed, unless time limits it."""
    return finish(choosing(view, Level(level), seed, limit, threads))


def choosing(
    view: View, level: Level, seed: int, limit: Limit | None = None, threads: int | None = None
) -> Generator[Work, None, Move]:
    """Choose a bot's move as `choose_move` does, as a job."""
    yield Work("Thinking")
    limit = (limit or Limit()).or_else(_EXPERT_LIMIT)
    if level is Level.EXPERT and can_simulate(view) and limit.playouts != 0:
        search = searching(view, limit, threads=limit.threads(threads), seed=seed)
        ranking = yield from relay(search, lambda _: Work("Thinking"))
        return ranking.moves[0].option.move
    if view.hand is None:
        return options_without_hand(view)[0].move
    weakness = _WEAKNESSES.get(level)
    options = Simulator(view).options(every_claim=weakness is None)
    if weakness is None:
        return options[0].move
    rng = random.Random(f"{seed} {json.dumps(write_position(view))}")

    def appeal(option: Option) -> float:
        habit = sum(bias * option.inputs[name] for name, bias in weakness.habits.items())
        return option.logit + weakness.habit_strength * habit + weakness.error * rng.uniform(-1, 1)

    return max([options[0], *filter(_is_tempting, options[1:])], key=appeal).move


def choosing_quickly(
    view: View, level: Level, seed: int, *_: object
) -> Generator[Work, None, Move]:
    """Choose a bot's move with no compiled kernels, so the expert plays as the hard bot does."""
    return choosing(view, level, seed, Limit(playouts=0))


def _is_tempting(option: Option) -> bool:
    """Return whether a person might make this move by mistake."""
    if isinstance(option.move, Claim):
        return bool(option.inputs[ActionInput.IS_REQUIRED] or option.inputs[ActionInput.IS_EXTRA])
    if isinstance(option.move, BuildStation | DrawTickets):
        return False
    return not option.inputs[ActionInput.IS_IDLE]
