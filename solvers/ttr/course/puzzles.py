"""The puzzles: positions from the engine's own games, in each of which one move is clearly best.

`training/ttr/puzzles.py` finds them.
"""

from enum import StrEnum
from functools import cache
from typing import Any

import msgspec

import assets
from solvers.ttr.formats.moves import read_move
from solvers.ttr.rules.moves import Claim, Keep, Move
from solvers.ttr.rules.state import State, new_game

FILE = assets.ROOT / "ttr" / "puzzles.json"
VERSION = 1


class Theme(StrEnum):
    """What a puzzle teaches. Each value is its title in the course."""

    TICKETS = "Tickets"
    PAYING = "Paying"
    RACE = "The race"
    BLOCKING = "Blocking"
    LONGEST_PATH = "The longest path"


ABOUT = {
    Theme.TICKETS: "Keep what fits your routes, your trains and the time that is left.",
    Theme.PAYING: "Any colour pays for a grey route, but your other routes need some of them.",
    Theme.RACE: "Count the turns that you are sure of, and end the game when that suits you.",
    Theme.BLOCKING: "An opponent’s routes show where they must go next.",
    Theme.LONGEST_PATH: "Whoever ends the game with the longest unbroken line gets 10 points.",
}


class Puzzle(msgspec.Struct, frozen=True):
    """A game up to one decision, with the best move there and what a long search made of it."""

    theme: Theme
    map: str
    seed: int
    opponent: str  # the id of the character that played the other seat
    moves: tuple[Any, ...]  # that lead to the position, as JSON
    answer: Any  # as JSON
    chance: float  # of winning with the answer
    next_chance: float  # with the best of the moves that count as wrong
    idea: str  # the first two steps of a hint
    place: str
    why: str

    @property
    def key(self) -> str:
        """What the store of progress knows the puzzle by."""
        return f"{self.map} {self.seed} {len(self.moves)}"

    def position(self) -> State:
        """Return the game at the decision, by replaying its moves."""
        state = new_game(2, self.seed, self.map)
        for move in self.moves:
            state = state.play(read_move(move, state.view()))
        return state


class PuzzleFile(msgspec.Struct):
    version: int
    puzzles: tuple[Puzzle, ...]


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """Return the course's puzzles, theme by theme, and in each the clearest first."""
    return msgspec.json.decode(FILE.read_bytes(), type=PuzzleFile).puzzles


def counts_as(move: Move, answer: Move, theme: Theme) -> bool:
    """Return whether a move is a puzzle's answer. Only a puzzle on paying minds the payment."""
    if isinstance(move, Claim) and isinstance(answer, Claim):
        is_paid_alike = theme is not Theme.PAYING or move.pay == answer.pay
        return move.route.cities == answer.route.cities and is_paid_alike
    if isinstance(move, Keep) and isinstance(answer, Keep):
        return set(move.tickets) == set(answer.tickets)
    return move == answer
