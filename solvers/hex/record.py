"""A game as a list of moves, and moves as words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from solvers.errors import BadInput, located
from solvers.files import MEGABYTE
from solvers.hex import rules
from solvers.hex.rules import Move, Pass, Place, Position, Resign, SetUp, Stone, Swap

MAX_FILE_BYTES = 8 * MEGABYTE
MAX_MOVES = 5000


@dataclass(frozen=True)
class Record:
    """A game's moves. Making one plays it through, and raises `BadInput` at a bad move."""

    size: int
    moves: tuple[Move, ...] = ()
    black: str = ""  # the players' names
    white: str = ""
    shown: int | None = None  # how many moves a link says to show

    def __post_init__(self) -> None:
        check_move_count(len(self.moves))
        _ = self.end

    @cached_property
    def end(self) -> Position:
        """The position after the last move."""
        position, number = Position.empty(self.size), 0
        for move in self.moves:
            set_up = isinstance(move, SetUp)
            number += not set_up
            with located(f"set-up after move {number}" if set_up else f"move {number}"):
                position = position.play(move)
        return position


def check_move_count(moves: int) -> None:
    if moves > MAX_MOVES:
        raise BadInput(f"it has more than the limit of {MAX_MOVES:,} moves")


def read_move(colour: Stone, word: str) -> Move:
    word = word.strip().lower() or "pass"
    swaps = Swap(colour), Swap(colour, pieces=False)
    others = Pass(colour), Resign(colour), Resign(colour, forfeit=True)
    special = {write_move(move): move for move in swaps + others} | {"swap": Swap(colour)}
    return special.get(word) or Place(colour, rules.cell_named(word))


def write_move(move: Place | Swap | Pass | Resign) -> str:
    if isinstance(move, Swap):
        return "swap-pieces" if move.pieces else "swap-sides"
    if isinstance(move, Resign):
        return "forfeit" if move.forfeit else "resign"
    return "pass" if isinstance(move, Pass) else rules.name_of(move.cell)


def settled_swaps(moves: list[Move]) -> Iterator[Move]:
    """Old programs write "swap-pieces" and mean sides, so the next move's colour decides."""
    for move, following in zip_longest(moves, moves[1:]):
        if isinstance(move, Swap) and following and not isinstance(following, SetUp):
            move = replace(move, pieces=following.colour != move.colour)
        yield move
