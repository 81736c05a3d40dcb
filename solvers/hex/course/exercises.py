"""The course's lessons and puzzles. In each position the learner moves, and can force a win."""

import hashlib
from dataclasses import replace
from functools import cache
from typing import Literal

import msgspec

import assets
from solvers.hex.ideas.idea import IdeaKind
from solvers.hex.routes import shortest_route
from solvers.hex.rules import Cell, Place, Position, SetUp, Stone, cell_named

LESSONS_FILE = assets.ROOT / "hex" / "lessons.toml"
PUZZLES_FILE = assets.ROOT / "hex" / "puzzles.json"


class CourseExercise(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One position of a lesson, or one puzzle. Cells are listed by name, with spaces between."""

    size: int
    black: str
    white: str
    answers: str  # the first moves that are accepted, which all win; "swap" is one too
    to_move: Literal["black", "white"] = "black"
    words: str = ""  # a lesson's text. A puzzle has none
    marked: str = ""  # the cells that the words speak of
    swap: bool = False  # whether the swap rule holds
    play_out: bool = False  # whether even bridges must be filled in
    idea: IdeaKind | None = None  # the idea that the lesson teaches
    binding: bool = False  # whether later moves must show the idea too, wherever a winning one can
    reminder: str = ""  # what is said to a move that wins, but not by the lesson's idea

    @property
    def learner(self) -> Stone:
        return Stone[self.to_move.upper()]

    @property
    def position(self) -> Position:
        sides = (Stone.BLACK, self.black), (Stone.WHITE, self.white)
        stones = tuple(Place(colour, cell) for colour, names in sides for cell in cells_in(names))
        position = Position.empty(self.size).play(SetUp(stones, self.learner))
        return replace(position, turns=len(stones))

    @property
    def key(self) -> str:
        """A fingerprint of the position, so that progress survives a change of words or order."""
        asked = self.size, sorted(self.black.split()), sorted(self.white.split()), self.to_move
        return hashlib.sha256(msgspec.json.encode(asked)).hexdigest()[:16]

    def may_swap(self, position: Position) -> bool:
        return self.swap and position.swappable

    def is_won(self, position: Position) -> bool:
        """Return whether the last move has made a chain, or a route with only bridges to fill.

        With `play_out`, only a chain will do.
        """
        if position.winner or self.play_out:
            return position.winner is not None
        route = shortest_route(position, position.to_move.other)
        return route is not None and not route.needed


class Unit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A lesson, or the puzzles of one grade."""

    title: str
    about: str
    exercises: tuple[CourseExercise, ...]


def cells_in(names: str) -> list[Cell]:
    """Return the cells in a list of names with spaces between them."""
    return list(map(cell_named, names.split()))


@cache
def lessons() -> list[Unit]:
    """Return the lessons, in the order in which they are taught."""
    return msgspec.toml.decode(LESSONS_FILE.read_bytes(), type=dict[str, list[Unit]])["lessons"]


@cache
def grades() -> list[Unit]:
    """Return the puzzles by grade, from the easiest up."""
    return msgspec.json.decode(PUZZLES_FILE.read_bytes(), type=list[Unit])
