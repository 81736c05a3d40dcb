"""A game as a list of moves with its result, and the words that SGF and GTP use for moves."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from solvers.errors import BadInput, located
from solvers.files import MEGABYTE
from solvers.hex import rules
from solvers.hex.rules import Move, Pass, Place, Position, Resign, SetUp, Stone, Swap

MAX_FILE_BYTES = 8 * MEGABYTE
MAX_MOVES = 5000


class Ending(StrEnum):
    """How a game was won."""

    CONNECTION = "connection"
    RESIGN = "resign"
    TIME = "time"
    FORFEIT = "forfeit"


class Result(NamedTuple):
    """Who won a game, and how."""

    winner: Stone
    by: Ending


@dataclass(frozen=True)
class Record:
    """A game's moves. Creating one replays them, and raises `BadInput` at an illegal move."""

    size: int
    moves: tuple[Move, ...] = ()
    black: str = ""  # the players' names
    white: str = ""
    shown: int | None = None  # how many moves a link says to show
    stated: Result | None = field(default=None, compare=False)  # what SGF's RE says

    def __post_init__(self) -> None:
        check_move_count(len(self.moves))
        _ = self.end

    @cached_property
    def end(self) -> Position:
        """The position after the last move."""
        position = Position.empty(self.size)
        number = 0
        for move in self.moves:
            set_up = isinstance(move, SetUp)
            number += not set_up
            with located(f"set-up after move {number}" if set_up else f"move {number}"):
                position = position.play(move)
        return position

    @property
    def result(self) -> Result | None:
        """The result that the moves show, or else the one that the record states."""
        if self.end.winner:
            return Result(self.end.winner, Ending.CONNECTION)
        if not self.end.resigned:
            return self.stated
        winner = self.end.resigned.other
        stated = self.stated
        if stated and stated.winner is winner and stated.by is not Ending.RESIGN:
            return stated
        last = next(move for move in reversed(self.moves) if isinstance(move, Resign))
        return Result(winner, Ending.FORFEIT if last.forfeit else Ending.RESIGN)


def check_move_count(moves: int) -> None:
    """Raise `BadInput` if a game has more moves than the limit."""
    if moves > MAX_MOVES:
        raise BadInput(f"it has more than the limit of {MAX_MOVES:,} moves")


def read_move(colour: Stone, word: str) -> Move:
    """Return the move for a word such as c4, pass or swap-pieces. Raises `BadInput`.

    An empty word is a pass.
    """
    word = word.strip().lower() or "pass"
    if word[-1].isdigit():
        return Place(colour, rules.cell_named(word))
    swaps = Swap(colour), Swap(colour, pieces=False)
    others = Pass(colour), Resign(colour), Resign(colour, forfeit=True)
    special = {write_move(move): move for move in swaps + others} | {"swap": Swap(colour)}
    return special.get(word) or Place(colour, rules.cell_named(word))


def write_move(move: Place | Swap | Pass | Resign) -> str:
    """Return the word for a move, such as c4, pass or swap-pieces."""
    if isinstance(move, Swap):
        return "swap-pieces" if move.pieces else "swap-sides"
    if isinstance(move, Resign):
        return "forfeit" if move.forfeit else "resign"
    return "pass" if isinstance(move, Pass) else rules.name_of(move.cell)


def turn_taker(move: Move | None) -> Stone | None:
    """Return the colour that takes its turn by a move, or None for a resignation or a set-up."""
    return move.colour if isinstance(move, Place | Pass | Swap) else None


def with_swap_corrected(move: Move, next_colour: Stone | None) -> Move:
    """Return the move, with a swap's kind corrected by the colour that moves next.

    Old programs write "swap-pieces" and mean a swap of sides.
    """
    if isinstance(move, Swap) and next_colour:
        return replace(move, pieces=next_colour != move.colour)
    return move


def with_swaps_corrected(moves: list[Move]) -> Iterator[Move]:
    """Return the moves, with each swap's kind corrected by the colour of the move after it."""
    return (
        with_swap_corrected(move, turn_taker(after))
        for move, after in zip_longest(moves, moves[1:])
    )
