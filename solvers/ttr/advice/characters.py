"""The computer's players. Each is the learned policy with some person's habits and errors."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from solvers.errors import unknown
from solvers.ttr.engine.inputs import ActionInput


class Level(StrEnum):
    """A bot's strength. Each level is another name for one of the characters."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


class Character(NamedTuple):
    """A computer player: what people are told of it, and how it departs from the policy."""

    name: str
    style: str
    # What its habits add to a move's logit, for each unit of an input
    habits: Mapping[ActionInput, float] = MappingProxyType({})
    error: float = 0  # the most logits by which it may misjudge a move
    searches: bool = False


# Most people claim their routes as soon as they can, like the cards that they can see, and seldom
# block.
_PEOPLE = {
    ActionInput.IS_REQUIRED: 3.6,
    ActionInput.IS_TAKE: 2.4,
    ActionInput.IS_TAKE_WILD: 3.6,
    ActionInput.WILD_PAID: 0.6,
    ActionInput.HARM: -0.4,
}
_BEGINNERS = {name: 2 * bias for name, bias in _PEOPLE.items()} | {ActionInput.POINTS: -0.5}

CHARACTERS = {
    "tourist": Character(
        "The Tourist",
        "Builds at once, and keeps every ticket.",
        _BEGINNERS | {ActionInput.TICKETS_KEPT: 7},
        error=8,
    ),
    "porter": Character(
        "The Porter", "Short routes, and the cards that are on show.", _BEGINNERS, error=4
    ),
    "collector": Character(
        "The Collector",
        "Finishes the tickets in hand, then draws more.",
        _PEOPLE | {ActionInput.IS_TICKETS: 4},
        error=2.4,
    ),
    "express": Character(
        "The Express",
        "Races to end the game before you are ready.",
        _PEOPLE | {ActionInput.LENGTH: 0.7, ActionInput.ENDS_GAME: 3},
        error=1,
    ),
    "bandit": Character(
        "The Bandit",
        "Takes the one route that you cannot do without.",
        {ActionInput.HARM: 0.8, ActionInput.OPPONENT_LINK: 3},
        error=1,
    ),
    "surveyor": Character(
        "The Surveyor",
        "Builds one unbroken line, for the longest path.",
        {ActionInput.PATH_GAIN: 1, ActionInput.AT_PATH_END: 3},
        error=1,
    ),
    "baron": Character("The Baron", "Saves up cards, then lays long routes in a rush."),
    "advisor": Character(
        "The Advisor", "Looks ahead before each move, as the hints do.", searches=True
    ),
}
LEVELS = {
    Level.EASY: "tourist",
    Level.MEDIUM: "collector",
    Level.HARD: "baron",
    Level.EXPERT: "advisor",
}


def character_of(level_or_id: str) -> Character:
    """Return the character with an id, or the one that a level names. Raises `BadInput`."""
    ids = {level.value: id for level, id in LEVELS.items()} | {id: id for id in CHARACTERS}
    if level_or_id not in ids:
        raise unknown("opponent", level_or_id, ids)
    return CHARACTERS[ids[level_or_id]]
