"""A game of Hex with its players and its other lines, and how those are saved."""

from pathlib import Path
from typing import Annotated, Any

import msgspec

from game.shell.match import Match
from solvers.documents import convert
from solvers.errors import BadInput, IllegalMove, located, printable
from solvers.files import decode
from solvers.hex import (
    Level,
    Place,
    Position,
    Record,
    SetUp,
    Stone,
    Swap,
    cell_named,
    name_of,
    parse_game,
)
from solvers.hex.record import MAX_MOVES, read_move, write_move
from solvers.hex.rules import USUAL_SIZE, Move

MOST_LINES = 50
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
    other_lines: Annotated[tuple[list[Any], ...], msgspec.Meta(max_length=MOST_LINES)] = ()


class _Move(msgspec.Struct, omit_defaults=True):
    colour: str = ""
    move: str = ""
    stones: dict[str, str] | None = None  # a set-up, in which `colour` is who moves next


class HexMatch(Match[Position, Move]):
    """Playing from an earlier position starts a new line, and keeps the old in `other_lines`."""

    game = "hex"

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.other_lines = [list(map(self.read_move, line)) for line in setup.other_lines]
        for line in self.other_lines:
            with located("other_lines"):
                Record(setup.size, tuple(line))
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
        match = cls(
            Setup(black, white, record.size, any(isinstance(m, Swap) for m in record.moves))
        )
        for move in record.moves:
            match.play(move)
        match.cursor = match.cursor if record.shown is None else record.shown
        return match

    @property
    def at_end(self) -> bool:
        return self.cursor == len(self.moves)

    @property
    def over(self) -> bool:
        return self.state.victor is not None

    def player(self, colour: Stone) -> Player:
        return self.setup.black if colour is Stone.BLACK else self.setup.white

    def record(self) -> Record:
        return Record(
            self.setup.size, tuple(self.moves), self.setup.black.name, self.setup.white.name
        )

    def hand_over(self, colour: Stone, bot: Level | None) -> None:
        player = Player((bot or colour.name).title(), bot)
        self.setup = msgspec.structs.replace(self.setup, **{str(colour): player})

    def set_up(self, move: SetUp) -> None:
        """Changes in a row make one entry of the list."""
        last = self.moves[-1] if self.moves and self.at_end else None
        if isinstance(last, SetUp):
            stones = {cell: stone for stone, cell in (*last.stones, *move.stones)}
            move = SetUp(
                tuple(Place(s, c) for c, s in stones.items()), move.to_move or last.to_move
            )
            self.cursor -= 1
            super().play(move)
        else:
            self.play(move)

    def branches(self) -> list[list[Move]]:
        """The other lines that part from this one here."""
        here, played = self.cursor, self.moves[: self.cursor + 1]
        lines = (n for n in self.other_lines if len(n) > here and n[:here] == played[:here])
        return list({repr(n[here]): n for n in lines if n[: here + 1] != played}.values())

    def follow(self, line: list[Move]) -> None:
        """Change to one of the `branches`, and stand just after its first own move."""
        here = self.cursor
        self.other_lines.remove(line)
        for move in line[here:]:
            self.play(move)
        self.cursor = here + 1

    def play(self, move: Move) -> None:
        if not self.at_end and self.moves[self.cursor] == move:
            self.cursor += 1
            return
        old = None if self.at_end else list(self.moves)
        super().play(move)
        if old and old not in self.other_lines:
            self.other_lines = [*self.other_lines, old][-MOST_LINES:]

    def execute(self, state: Position, move: Move) -> Position:
        if self.cursor >= MAX_MOVES:
            raise IllegalMove(f"a game holds at most {MAX_MOVES:,} moves")
        return state.play(move)

    def pauses_at(self, state: Position) -> bool:
        return not self.player(state.to_move).bot or bool(self.player(state.to_move.other).bot)

    def write_setup(self) -> Any:
        lines = tuple(list(map(self.write_move, line)) for line in self.other_lines)
        return msgspec.to_builtins(msgspec.structs.replace(self.setup, other_lines=lines))

    def write_move(self, move: Move) -> Any:
        if isinstance(move, SetUp):
            stones = {name_of(cell): str(stone) for stone, cell in move.stones}
            return msgspec.to_builtins(_Move(str(move.to_move or ""), stones=stones))
        return msgspec.to_builtins(_Move(str(move.colour), write_move(move)))

    def read_move(self, value: Any) -> Move:
        given = convert(value, _Move)
        colour = _STONES.get(given.colour) or None
        if given.stones is not None and set(given.stones.values()) <= set(_STONES):
            return SetUp(
                tuple(Place(_STONES[s], cell_named(c)) for c, s in given.stones.items()), colour
            )
        if not colour or given.stones is not None:
            raise BadInput('a colour is "black" or "white"')
        return read_move(colour, given.move)

    def summary(self) -> str:
        stage = "finished" if self.over else f"move {self.state.turns + 1}"
        return f"{self.setup.size} × {self.setup.size} · {stage}"
