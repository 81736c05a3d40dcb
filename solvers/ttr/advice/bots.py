"""How each of the computer's characters chooses a move."""

import json
import random
from collections.abc import Generator

from solvers.jobs import Limit, Work, finish, relay
from solvers.ttr.advice.characters import Level, character_of
from solvers.ttr.advice.plan_details import options_without_hand
from solvers.ttr.advice.ranking import by_policy, ranking_moves
from solvers.ttr.engine.inputs import ActionInput
from solvers.ttr.engine.simulator import Option, Simulator, can_simulate
from solvers.ttr.formats.positions import write_position
from solvers.ttr.rules.moves import BuildStation, Claim, Move
from solvers.ttr.rules.view import View

_EXPERT_LIMIT = Limit(playouts=2000)
# What a claim must serve, for a person to think of it
_PURPOSES = (
    ActionInput.IS_REQUIRED,
    ActionInput.IS_EXTRA,
    ActionInput.IS_IN_SHORTEST,
    ActionInput.HARM,
    ActionInput.AT_PATH_END,
)


def choose_move(
    view: View,
    level: str = Level.HARD,
    *,
    seed: int = 0,
    limit: Limit | None = None,
    threads: int | None = None,
) -> Move:
    """Choose a bot's move, given a `Level` or an opponent's id.

    The move depends only on the view, the bot and the seed, unless time limits it.
    """
    return finish(choosing(view, level, seed, limit, threads))


def choosing(
    view: View, level: str, seed: int, limit: Limit | None = None, threads: int | None = None
) -> Generator[Work, None, Move]:
    """Choose a bot's move as `choose_move` does, as a job."""
    yield Work("Thinking")
    limit = (limit or Limit()).or_else(_EXPERT_LIMIT)
    character = character_of(level)
    if character.searches and can_simulate(view) and limit.playouts != 0:
        search = ranking_moves(view, limit, threads=limit.threads(threads), seed=seed)
        ranking = yield from relay(search, lambda _: Work("Thinking"))
        return ranking.moves[0].option.move
    if view.hand is None:
        return options_without_hand(view)[0].move
    options = Simulator(view).options(every_claim=not character.habits)
    if not character.habits:
        return by_policy(view, options).moves[0].option.move
    rng = random.Random(f"{seed} {json.dumps(write_position(view))}")

    def appeal(option: Option) -> float:
        habit = sum(bias * option.inputs[name] for name, bias in character.habits.items())
        return option.logit + habit + character.error * rng.uniform(-1, 1)

    return max([options[0], *filter(_is_tempting, options[1:])], key=appeal).move


def choosing_quickly(view: View, level: str, seed: int, *_: object) -> Generator[Work, None, Move]:
    """Choose a bot's move with no compiled kernels, so the expert plays as the hard bot does."""
    return choosing(view, level, seed, Limit(playouts=0))


def _is_tempting(option: Option) -> bool:
    """Return whether a person might make this move, out of habit or by mistake."""
    if isinstance(option.move, Claim):
        return any(option.inputs[purpose] for purpose in _PURPOSES)
    return not (isinstance(option.move, BuildStation) or option.inputs[ActionInput.IS_IDLE])
