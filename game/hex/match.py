"""A game of Hex with its players, and how it is saved."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from game.shell.history import Node
from game.shell.match import Match
from solvers.documents import convert
from solvers.errors import BadInput, printable
from solvers.files import decode
from solvers.hex import Analysis, Level, Place, Position, Record, SetUp, Stone, Swap, parse_game
from solvers.hex.advisor import Judgement
from solvers.hex.record import MAX_MOVES, read_move, write_move
from solvers.hex.rules import USUAL_SIZE, Move, cell_named, name_of

_LONGEST_NAME = 60
_STONES = {str(stone): stone for stone in Stone}


class Player(msgspec.Struct, frozen=True):
    name: str
    bot: Level | None = None


class Setup(msgspec.Struct, frozen=True):
    black: Player
    white: Player
    size: int = USUAL_SIZE
    swap: bool = False
    seed: int = 0


class _Move(msgspec.Struct, omit_defaults=True):
    colour: str = ""
    move: str = ""
    stones: dict[str, str] | None = None  # a set-up, in which `colour` is who moves next


@dataclass
class Study:
    """What the engine has found out about one position."""

    reports: list[Analysis] = field(default_factory=list)  # of a hint that ran to its end
    judgement: Judgement | None = None


HexNode = Node[Position, Move, Study]


class HexMatch(Match[Position, Move, Study]):
    game, most_moves = "hex", MAX_MOVES

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        super().__init__(Position.empty(setup.size))

    @classmethod
    def from_setup(cls, value: Any) -> "HexMatch":
        return cls(convert(value, Setup))

    @classmethod
    def from_file(cls, data: bytes, _: Path) -> "HexMatch":
        return cls.from_record(parse_game(decode(data)))

    @classmethod
    def from_record(cls, record: Record) -> "HexMatch":
        names = record.black or "Black", record.white or "White"
        black, white = (Player(printable(name[:_LONGEST_NAME])) for name in names)
        swapped = any(isinstance(move, Swap) for move in record.moves)
        match = cls(Setup(black, white, record.size, swapped))
        for move in record.moves:
            match.play(move)
        match.cursor = match.cursor if record.shown is None else record.shown
        return match

    @property
    def may_swap(self) -> bool:
        return self.setup.swap and self.state.turns < 2

    @property
    def over(self) -> bool:
        return self.state.victor is not None

    def player(self, colour: Stone) -> Player:
        return self.setup.black if colour is Stone.BLACK else self.setup.white

    def record(self) -> Record:
        moves = tuple(node.move for node in self.line if node.move)
        return Record(self.setup.size, moves, self.setup.black.name, self.setup.white.name)

    def hand_over(self, colour: Stone, bot: Level | None) -> None:
        player = Player((bot or colour.name).title(), bot)
        self.setup = msgspec.structs.replace(self.setup, **{str(colour): player})

    def set_up(self, move: SetUp, amending: HexNode | None) -> None:
        """If the line ends at `amending`, the change joins it, so that the list has one entry."""
        if self.at_end and self.node is amending and isinstance(last := self.node.move, SetUp):
            stones = {cell: stone for stone, cell in (*last.stones, *move.stones)}
            places = tuple(Place(stone, cell) for cell, stone in stones.items())
            move = SetUp(places, move.to_move or last.to_move)
            self.retract()
        self.play(move)

    def execute(self, state: Position, move: Move) -> Position:
        return state.play(move)

    def pauses_at(self, state: Position) -> bool:
        return not self.player(state.to_move).bot or bool(self.player(state.to_move.other).bot)

    def write_setup(self) -> Any:
        return msgspec.to_builtins(self.setup)

    def write_move(self, move: Move) -> Any:
        if isinstance(move, SetUp):
            stones = {name_of(cell): str(stone) for stone, cell in move.stones}
            return msgspec.to_builtins(_Move(str(move.to_move or ""), stones=stones))
        return msgspec.to_builtins(_Move(str(move.colour), write_move(move)))

    def read_move(self, state: Position, value: Any) -> Move:
        given = convert(value, _Move)
        colour = _STONES.get(given.colour) or None
        if given.stones is not None and set(given.stones.values()) <= set(_STONES):
            places = (Place(_STONES[s], cell_named(name)) for name, s in given.stones.items())
            return SetUp(tuple(places), colour)
        if not colour or given.stones is not None:
            raise BadInput('a colour is "black" or "white"')
        return read_move(colour, given.move)

    def describe(self, state: Position, move: Move) -> str:
        if isinstance(move, SetUp):
            return "set-up"
        return "swap" if isinstance(move, Swap) else write_move(move)

    def summary(self) -> str:
        stage = "finished" if self.over else f"move {self.state.turns + 1}"
        return f"{self.setup.size} × {self.setup.size} · {stage}"
