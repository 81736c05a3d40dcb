"""The habits of the league's sparring partners: the characters' own, and some that go further."""

from collections.abc import Mapping

from solvers.ttr.advice.characters import CHARACTERS
from solvers.ttr.engine.inputs import ActionInput

# What each habit adds to an action's logit, for each unit of an input
_HOARDING = {ActionInput.IS_DRAW: 4.0, ActionInput.IS_TICKETS: -3.0}
HABITS: dict[str, Mapping[ActionInput, float]] = {
    "none": {},
    "hoarder": _HOARDING,
    "blocker": {
        ActionInput.HARM: 0.8,
        ActionInput.OPPONENT_LINK: 3.0,
        ActionInput.OPPONENT_DETOUR: 0.3,
    },
    "rusher": {
        ActionInput.LENGTH: 0.7,
        ActionInput.ENDS_GAME: 3.0,
        ActionInput.IS_TICKETS: -4.0,
        ActionInput.TICKETS_KEPT: -2.0,
    },
    "ticket hunter": {
        ActionInput.IS_TICKETS: 4.0,
        ActionInput.TICKETS_KEPT: 2.0,
        ActionInput.IS_REQUIRED: 2.0,
    },
    "hoarding blocker": {
        **_HOARDING,
        ActionInput.HARM: 0.5,
        ActionInput.OPPONENT_LINK: 6.0,
        ActionInput.OPPONENT_DETOUR: 0.6,
    },
    "ticket collector": {
        ActionInput.IS_TICKETS: 13.0,
        ActionInput.TICKETS_UNFINISHED: -2.5,
        ActionInput.TICKETS_KEPT: 2.0,
        ActionInput.IS_REQUIRED: 3.0,
    },
    "reckless collector": {
        ActionInput.IS_TICKETS: 14.0,
        ActionInput.TICKETS_HELD: -0.7,
        ActionInput.TICKETS_KEPT: 3.0,
    },
    "builder": {ActionInput.IS_REQUIRED: 4.0, ActionInput.IS_TAKE: 1.5, ActionInput.HARM: -0.5},
    "early builder": {
        ActionInput.IS_CLAIM: 3.0,
        ActionInput.IS_IN_SHORTEST: 4.0,
        ActionInput.IS_TAKE: 2.0,
        ActionInput.IS_TAKE_WILD: 4.0,
        ActionInput.WILD_PAID: 1.0,
    },
    "path builder": {ActionInput.PATH_GAIN: 1.0, ActionInput.AT_PATH_END: 3.0},
    **{id: each.habits for id, each in CHARACTERS.items() if each.habits},
}
