"""The computer's players. Each is the learned policy with some person's habits and errors."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from solvers.opponents import opponent_id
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


def _together(*habits: Mapping[ActionInput, float]) -> dict[ActionInput, float]:
    """Return the sum of some habits."""
    return {name: sum(each.get(name, 0) for each in habits) for habit in habits for name in habit}


# Most people claim their routes as soon as they can, like the cards that they can see, and seldom
# block.
_PEOPLE = {
    ActionInput.IS_REQUIRED: 7,
    ActionInput.IS_TAKE: 1.5,
    ActionInput.IS_TAKE_WILD: 3,
    ActionInput.WILD_PAID: 0.3,
    ActionInput.HARM: -0.4,
}
# Beginners also take the shortest way, whatever it scores, and spend locomotives at once.
_BEGINNERS = _together(
    _PEOPLE,
    {
        ActionInput.IS_IN_SHORTEST: 7,
        ActionInput.POINTS: -0.3,
        ActionInput.IS_TAKE_WILD: 4,
        ActionInput.WILD_PAID: 1.3,
    },
)
# Drawing tickets once those in hand are done, while there are trains to spare
_MORE_TICKETS = {
    ActionInput.IS_TICKETS: 6,
    ActionInput.TICKETS_UNFINISHED: -8,
    ActionInput.FREE_TRAINS: 0.4,
}

CHARACTERS = {
    "tourist": Character(
        "The Tourist",
        "Builds at once, and keeps every ticket.",
        _together(
            _BEGINNERS,
            _MORE_TICKETS,
            {
                ActionInput.TICKETS_KEPT: 60,
                ActionInput.IS_TICKETS: 4,
                ActionInput.TICKETS_UNFINISHED: 1.5,
            },
        ),
        error=7.5,
    ),
    "porter": Character(
        "The Porter",
        "Short routes, and the cards that are on show.",
        _together(
            _BEGINNERS,
            _MORE_TICKETS,
            {ActionInput.IS_TAKE: 3, ActionInput.POINTS: -0.4, ActionInput.IS_TICKETS: 3},
        ),
        error=3,
    ),
    "collector": Character(
        "The Collector",
        "Finishes the tickets in hand, then draws more.",
        _together(_PEOPLE, _MORE_TICKETS),
        error=1.5,
    ),
    "surveyor": Character(
        "The Surveyor",
        "Builds one unbroken line, for the longest path.",
        {
            ActionInput.PATH_GAIN: 2,
            ActionInput.LENGTH: -0.6,
            ActionInput.AT_PATH_END: 2,
            ActionInput.JOINS: 2,
            ActionInput.IS_REQUIRED: 3,
        },
        error=1,
    ),
    "express": Character(
        "The Express",
        "Races to end the game before you are ready.",
        {
            ActionInput.IS_REQUIRED: 2,
            ActionInput.POINTS: 0.45,
            ActionInput.WILD_PAID: 0.4,
            ActionInput.IS_TAKE_WILD: -4,
            ActionInput.ENDS_GAME: 6,
            ActionInput.IS_TICKETS: -6,
            ActionInput.TICKETS_KEPT: -4,
        },
        error=1,
    ),
    "bandit": Character(
        "The Bandit",
        "Takes the one route that you cannot do without.",
        {ActionInput.HARM: 0.8, ActionInput.OPPONENT_LINK: 4, ActionInput.OPPONENT_DETOUR: 0.4},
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
    return CHARACTERS[opponent_id(level_or_id, CHARACTERS, LEVELS)]
