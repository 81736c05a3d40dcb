"""The computer's players as people meet them: by name, style and Elo rating.

`python -m benchmarks.tournament` measures the ratings, and writes them to `RATINGS_FILE`.
"""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple, Protocol, TypeVar

import msgspec

import assets
from solvers.errors import unknown

L = TypeVar("L", bound=str)

RATINGS_FILE = assets.ROOT / "ratings.json"
ELO_SCALE = 400  # the lead in points that means odds of ten to one


class Opponent(NamedTuple):
    """One of the computer's players. `style` is a sentence on how it plays."""

    id: str
    name: str
    rating: int
    style: str


class Described(Protocol):
    """What is needed here of a game's own record of a character."""

    @property
    def name(self) -> str: ...
    @property
    def style(self) -> str: ...


class Measured(msgspec.Struct, frozen=True):
    """A character's rating, as a tournament found it."""

    rating: int
    margin: int  # half the width of its 95% interval, given the anchor's rating
    games: int


class Tournament(msgspec.Struct, frozen=True):
    """The result of one game's tournament."""

    conditions: str
    anchor: str  # the character whose rating was fixed, to place the scale
    ratings: dict[str, Measured]


class RatingsFile(msgspec.Struct, frozen=True):
    version: int
    games: dict[str, Tournament]


def expected_score(rating: float, other: float) -> float:
    """Return the share of games that a player should win against another, by Elo's formula.

    >>> round(expected_score(1400, 1000), 3)
    0.909
    """
    return float(1 / (1 + 10 ** ((other - rating) / ELO_SCALE)))


def ladder(game: str, characters: Mapping[str, Described]) -> tuple[Opponent, ...]:
    """Return a game's characters with their ratings, the weakest first."""
    measured = stored_ratings().games[game].ratings
    opponents = (Opponent(id, c.name, measured[id].rating, c.style) for id, c in characters.items())
    return tuple(sorted(opponents, key=lambda opponent: opponent.rating))


def opponent_id(level_or_id: str, ids: Collection[str], levels: Mapping[L, str]) -> str:
    """Return the id that a level stands for, or an id as it is. Raises `BadInput`."""
    known = {str(level): id for level, id in levels.items()} | {id: id for id in ids}
    if level_or_id not in known:
        raise unknown("opponent", str(level_or_id), known)
    return known[level_or_id]


@cache
def stored_ratings() -> RatingsFile:
    return msgspec.json.decode(RATINGS_FILE.read_bytes(), type=RatingsFile)
