"""The ladder of the computer's players, from one that a child can beat to the full engine."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from solvers.hex.bots.habits import Habit
from solvers.opponents import opponent_id


class Level(StrEnum):
    """A bot's strength. Each level is another name for one of the characters."""

    BEGINNER = "beginner"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


class Character(NamedTuple):
    """A computer player: what people are told of it, and how it chooses a move.

    One with playouts searches. Any other moves by a habit, or else picks at random among the
    network's likeliest moves.
    """

    name: str
    style: str
    habits: Mapping[Habit, float] = MappingProxyType({})  # the share of its moves made by each
    temperature: float = 1  # the higher, the more evenly it picks among the network's moves
    playouts: int = 0  # a count and not a time, so that it is as strong on any machine


# The weakest comes first.
CHARACTERS = {
    "doodler": Character(
        "The Doodler",
        "Keeps its stones together, and never tries to block.",
        {Habit.HUDDLE: 0.6, Habit.CHAIN: 0.4},
    ),
    "sprinter": Character(
        "The Sprinter",
        "Heads for the far side, one stone after another.",
        {Habit.HUDDLE: 0.35, Habit.CHAIN: 0.65},
    ),
    "goalkeeper": Character(
        "The Goalkeeper",
        "Blocks right beside your stones, so go round.",
        {Habit.BLOCK: 0.45, Habit.CHAIN: 0.3, Habit.HUDDLE: 0.12},
        temperature=4,
    ),
    "gardener": Character(
        "The Gardener",
        "Has good ideas, but often just tends its own row.",
        {Habit.CHAIN: 0.36},
        temperature=3,
    ),
    "scout": Character(
        "The Scout",
        "Leaps ahead, and often leaves the gaps unguarded.",
        {Habit.BRIDGE: 0.42},
        temperature=3.2,
    ),
    "rambler": Character(
        "The Rambler",
        "Finds a fair way, but wanders off it now and then.",
        {Habit.BRIDGE: 0.18, Habit.BLOCK: 0.1},
        temperature=2.7,
    ),
    "guard": Character(
        "The Guard",
        "Plays sensibly, but sometimes blocks too close.",
        {Habit.BLOCK: 0.16},
        temperature=2.2,
    ),
    "gambler": Character("The Gambler", "Tries any move that looks promising.", temperature=2.2),
    "mason": Character(
        "The Mason", "Builds soundly, with a loose stone now and then.", temperature=1.5
    ),
    "beekeeper": Character(
        "The Beekeeper", "Knows the good shapes, but never looks ahead.", temperature=1
    ),
    "fencer": Character("The Fencer", "Moves by instinct, and seldom slips.", temperature=0.5),
    "detective": Character(
        "The Detective", "Looks a little ahead, and spots forced wins.", playouts=8
    ),
    "navigator": Character("The Navigator", "Compares a few ways before choosing.", playouts=30),
    "architect": Character("The Architect", "Plans several moves ahead.", playouts=90),
    "captain": Character("The Captain", "Looks well ahead, and punishes slips.", playouts=270),
    "professor": Character("The Professor", "Thinks long about every move.", playouts=800),
    "oracle": Character("The Oracle", "Looks furthest ahead of all.", playouts=2400),
}
LEVELS = {
    Level.BEGINNER: "goalkeeper",
    Level.EASY: "scout",
    Level.MEDIUM: "mason",
    Level.HARD: "navigator",
    Level.EXPERT: "oracle",
}


def character_of(level_or_id: str) -> Character:
    """Return the character with an id, or the one that a level names. Raises `BadInput`."""
    return CHARACTERS[opponent_id(level_or_id, CHARACTERS, LEVELS)]
