"""Computer players. All use the learned policy; the weaker ones have people's faults."""

import json
import random
from collections.abc import Generator
from enum import StrEnum

from solvers.jobs import Limit, Work, finish, relay
from solvers.ttr.advice.outlook import wished_moves
from solvers.ttr.engine import features as f
from solvers.ttr.engine.search import searching
from solvers.ttr.engine.simulator import Option, Simulator, can_simulate
from solvers.ttr.formats.positions import write_position
from solvers.ttr.rules.moves import BuildStation, Claim, DrawTickets, Move
from solvers.ttr.rules.view import View


class Level(StrEnum):
    """A bot's strength. `HARD` plays the advisor's first thought, and `EXPERT` searches."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


# What a person's habits add to a logit, for each unit of a feature: they claim their own routes
# as soon as they can, like the cards that they can see, and seldom block.
_HABITS = {f.IN_CORE: 3, f.IS_TAKE: 2, f.IS_WILD: 3, f.WILD_PAID: 0.5, f.HARM: -0.3}
_BEGINNER = {f.KEPT: 3, f.POINTS: -0.25}  # keeps too many tickets, and undervalues long routes
_FAULTS = {  # how strong the habits are, and by how many logits a move may be misjudged
    Level.MEDIUM: (1.2, 2.4),
    Level.EASY: (2.2, 8.0),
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
    """`choose_move` as a job."""
    yield Work("Thinking")
    limit = (limit or Limit()).or_else(_EXPERT_LIMIT)
    if level is Level.EXPERT and can_simulate(view) and limit.playouts != 0:
        search = searching(view, limit, threads=limit.threads(threads), seed=seed)
        return (yield from relay(search, lambda _: Work("Thinking"))).moves[0].option.move
    if view.hand is None:
        return wished_moves(view)[0].move
    options = Simulator(view).options(every=level not in _FAULTS)
    if not (faults := _FAULTS.get(level)):
        return options[0].move
    strength, error = faults
    habits = _HABITS | (_BEGINNER if level is Level.EASY else {})
    chance = random.Random(f"{seed} {json.dumps(write_position(view))}")

    def appeal(option: Option) -> float:
        habit = sum(bias * option.features[column] for column, bias in habits.items())
        return option.logit + strength * habit + error * chance.uniform(-1, 1)

    return max([options[0], *filter(_is_tempting, options[1:])], key=appeal).move


def choosing_quickly(
    view: View, level: Level, seed: int, *_: object
) -> Generator[Work, None, Move]:
    """With no kernel, so that the expert plays its first thought."""
    return choosing(view, level, seed, Limit(playouts=0))


def _is_tempting(option: Option) -> bool:
    """Whether a person might make this move by mistake."""
    if isinstance(option.move, Claim):
        return bool(option.features[f.IN_CORE] or option.features[f.IN_EXTRAS])
    return (
        not isinstance(option.move, BuildStation | DrawTickets) and not option.features[f.IS_IDLE]
    )
