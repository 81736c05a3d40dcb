"""A game of Hex with its players, and how it is saved."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any, Literal

import msgspec

from game.shell.history import Node
from game.shell.match import Assist, Contest, Match
from solvers.documents import convert
from solvers.errors import BadInput, printable
from solvers.hex import Analysis, Pass, Place, Position, Record, Resign, SetUp, Stone, Swap
from solvers.hex.advisor import PositionValue
from solvers.hex.bots.characters import CHARACTERS, LEVELS
from solvers.hex.ideas.reasons import Reason
from solvers.hex.record import MAX_MOVES, read_move, write_move
from solvers.hex.rules import DEFAULT_SIZE, Cell, Move, cell_named, name_of
from solvers.hex.sgf_syntax import Properties, escaped, parse_properties, unescaped
from solvers.hex.solver import Solution
from solvers.hex.virtual_connections import BoardLinks
from solvers.opponents import opponent_id

NO_MOVE = SetUp()  # the move of an SGF node that holds only a comment or marks
_STONES = {str(stone): stone for stone in Stone}

Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
# The properties of SGF that a study can change: the marks, and the game's details. They are in
# lower case, as every key of a save is.
Editable = Literal[
    "cr", "sq", "tr", "ma", "sl", "lb", "pb", "pw", "gn", "ev", "ro", "pc", "dt", "re"
]
Edits = dict[Editable, list[str]]  # each one's new values as plain text; with none, it is removed
LONGEST_NAME = 60
MAX_HANDICAP = 5
_SMALLEST_RATED = 9  # on a smaller board, whoever starts can learn a win by heart


class Player(msgspec.Struct, frozen=True):
    """One side of a game: its name, and for the computer its level or its character's id."""

    name: str
    bot: str | None = None

    @property
    def opponent(self) -> str | None:
        """The id of the side's character, or None for a person. Raises `BadInput`."""
        return None if self.bot is None else opponent_id(self.bot, CHARACTERS, LEVELS)


class SgfSource(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a match keeps of the file or link that it came from, as SGF."""

    root: str  # the properties of the game's first node
    unplayable: tuple[str, ...] = ()  # variations from there that break the rules
    before: tuple[str, ...] = ()  # the other games of its collection
    after: tuple[str, ...] = ()


class Setup(msgspec.Struct, frozen=True):
    """What a save holds of a game besides its moves."""

    black: Player
    white: Player
    size: int = DEFAULT_SIZE
    swap: bool = False  # whether the swap rule holds
    seed: int = 0
    source: SgfSource | None = None
    studying: bool = False  # whether it is a study, in which the computer never moves
    clock: tuple[Seconds, Seconds] | None = None  # each player's time, and the increment
    spent: Seconds = 0  # the time used on the current turn, when the game was saved
    edits: Edits = {}  # the changes to the first node's properties
    # How many more stones Black places before White's first
    handicap: Annotated[int, msgspec.Meta(ge=0, le=MAX_HANDICAP)] = 0
    hints: bool = True  # whether hints, the tutor and analysis are allowed during the game
    free_undo: bool = True  # whether moves may be taken back during the game


class SavedMove(msgspec.Struct, omit_defaults=True):
    """A move as it is saved, with all that a record says at its node but the comment."""

    colour: str = ""
    move: str = ""
    stones: dict[str, str] | None = None  # a set-up, in which `colour` is who moves next
    rank: int | None = None  # its fixed place among its alternatives: the lowest is the main line
    sgf: str | None = None  # its other properties; None unless it came from a record
    left: Seconds | None = None  # the time on the mover's clock after the move
    joined: bool = False  # whether it shared one node of SGF with the move before it
    unplayable: tuple[str, ...] = ()  # variations from here that break the rules, as SGF
    edits: Edits = {}  # the changes to this node's properties

    def read(self) -> Move:
        """Return the move itself. Raises `BadInput`."""
        colour = _STONES.get(self.colour) or None
        if self.stones is not None and set(self.stones.values()) <= set(_STONES):
            places = (Place(_STONES[s], cell_named(name)) for name, s in self.stones.items())
            return SetUp(tuple(places), colour)
        if not colour or self.stones is not None:
            raise BadInput('a colour is "black" or "white"')
        return read_move(colour, self.move)


@dataclass
class Findings:
    """What the engine has found out about one position."""

    reports: list[Analysis] = field(default_factory=list)  # every report of a finished hint
    analysis: Analysis | None = None  # the deepest analysis so far
    value: PositionValue | None = None
    solution: Solution | None = None
    links: BoardLinks | None = None
    reasons: dict[Cell, Reason] = field(default_factory=dict)
    # For each move that has seemed better than the one that led here: whether the solver agrees.
    confirmed: dict[Cell, bool] = field(default_factory=dict)


HexNode = Node[Position, Move, Findings]


def alternatives(node: HexNode) -> list[HexNode]:
    """Return a node's children, the main line first: by rank, or else the last played first."""
    if len(node.children) < 2:
        return node.children[:]
    return sorted(node.children, key=lambda child: child.written.get("rank", math.inf))


def main_line(node: HexNode) -> list[HexNode]:
    """Return a node and all that follow it on the main line."""
    nodes = [node]
    while nodes[-1].children:
        nodes.append(alternatives(nodes[-1])[0])
    return nodes


def amend(node: HexNode, **fields: Any) -> None:
    """Change some fields of a node's saved move."""
    node.written = node.written | fields  # a copy, since an autosave may be writing the old one


def _ranked(nodes: list[HexNode]) -> list[HexNode]:
    """Fix the order of some alternatives by giving each its rank, and return them."""
    for rank, node in enumerate(nodes):
        amend(node, rank=rank)
    return nodes


def edited(properties: Properties, edits: Edits) -> Properties:
    """Return SGF properties with a study's edits applied."""
    changes = {name.upper(): list(map(escaped, values)) for name, values in edits.items()}
    return {name: values for name, values in (properties | changes).items() if values}


def player_named(name: str, colour: Stone) -> str:
    """Return a record's name for a player as the window shows it, or else the colour's name."""
    return printable(name[:LONGEST_NAME]) or colour.name.title()


def most_handicap(size: int) -> int:
    """Return the greatest handicap on a board, with which Black cannot win before White moves."""
    return min(MAX_HANDICAP, size - 2)


def contest_of(setup: Setup) -> Contest:
    """Return the contest in a set-up. With the same seed, the computer answers the same way."""
    bots = setup.black.opponent, setup.white.opponent
    objection = None
    if setup.handicap:
        objection = "it has a handicap"
    elif setup.size < _SMALLEST_RATED:
        objection = f"ratings are for boards of {_SMALLEST_RATED} × {_SMALLEST_RATED} or more"
    return Contest(f"{setup.size} {setup.seed} {bots}", bots, objection)


def lost_on_time(node: HexNode) -> bool:
    return isinstance(node.move, Resign) and node.move.forfeit and node.written.get("left") == 0


@lru_cache(maxsize=1024)  # a large record has the same few hundred moves again and again
def _written(move: Place | Swap | Pass | Resign) -> Any:
    """Return a move as a JSON value. Nodes share it, so only `amend` may change theirs."""
    return msgspec.to_builtins(SavedMove(str(move.colour), write_move(move)))


class HexMatch(Match[Position, Move, Findings]):
    """A game of Hex: its set-up, its tree of moves, its clocks and its SGF properties."""

    game = "hex"
    max_moves = MAX_MOVES

    def __init__(self, setup: Setup) -> None:
        contest_of(setup)  # which checks that its characters exist
        if setup.handicap and (setup.swap or setup.handicap > most_handicap(setup.size)):
            raise BadInput("handicap: it cannot go with the swap rule, or on so small a board")
        self.setup = setup
        self.spent = setup.spent  # the seconds used on the current turn
        self.fresh = False  # whether it has just been read from a record
        super().__init__(Position.empty(setup.size))

    @classmethod
    def from_setup(cls, value: Any) -> "HexMatch":
        return cls(convert(value, Setup))

    @property
    def may_swap(self) -> bool:
        return self.setup.swap and self.state.turns < 2

    @property
    def over(self) -> bool:
        return self.state.victor is not None

    @property
    def help_objection(self) -> str | None:
        """Why there may be no hint or analysis now, or None if there may."""
        return (
            "Hints are off until this game is over"
            if not self.setup.hints and self.in_play
            else None
        )

    def contest(self) -> Contest | None:
        return None if self.setup.source else contest_of(self.setup)

    def has_ended(self, state: Position) -> bool:
        return state.victor is not None

    def places(self) -> tuple[int, ...] | None:
        end = self.line[-1].state
        if not end.victor:
            return None
        return (0, 1) if self._first_colour(end.victor, end) is Stone.BLACK else (1, 0)

    def return_objection(self, cursor: int) -> str | None:
        if not self.setup.free_undo and cursor < self.cursor and self.in_play:
            return "In this game, no move can be taken back"
        return None

    def is_extra_stone(self, state: Position) -> bool:
        """Return whether a stone placed in this state is one of the handicap's extra ones."""
        return state.turns < self.setup.handicap and state.to_move is Stone.BLACK

    @property
    def in_collection(self) -> bool:
        """Whether the game came from a file that holds other games too."""
        source = self.setup.source
        return bool(source and (source.before or source.after))

    def player(self, colour: Stone, position: Position | None = None) -> Player:
        """Return who has this colour in a position, by default the one on show."""
        first = self._first_colour(colour, position or self.state)
        return self.players[first is Stone.WHITE]

    @property
    def players(self) -> list[Player]:
        """The player who began as Black, and the one who began as White.

        After a swap of sides, the names "Black" and "White" would mislead, so they are replaced.
        """
        players = [self.setup.black, self.setup.white]
        for seat, name in enumerate(("First player", "Second player")):
            if self.line[-1].state.sides_swapped and players[seat].name in ("Black", "White"):
                players[seat] = Player(name, players[seat].bot)
        return players

    @staticmethod
    def _first_colour(colour: Stone, position: Position) -> Stone:
        """Return the colour with which this colour's player began, before any swap of sides."""
        return colour.other if position.sides_swapped else colour

    def record(self) -> Record:
        """Return the line being followed as a record, with the move on show marked."""
        moves = [node.move for node in self.line if node.move and node.move != NO_MOVE]
        shown = sum(move != NO_MOVE for _, move, _ in self.played())
        names = self.setup.black.name, self.setup.white.name
        return Record(self.setup.size, tuple(moves), *names, shown)

    def time_left(self, colour: Stone) -> float | None:
        """Return the seconds on a colour's clock in the position on show, or None with no clock."""
        if not self.setup.clock:
            return None
        own = (n for n in self.line[self.cursor : 0 : -1] if getattr(n.move, "colour", 0) == colour)
        left = next((n.written["left"] for n in own if "left" in n.written), self.setup.clock[0])
        spent = self.spent if colour is self.state.to_move else 0
        return max(0.0, float(left) - spent)

    def set_studying(self, studying: bool) -> None:
        """Make the match a study, or a game again.

        A study fixes the order of the lines, so that trying a move leaves the main line as it is.
        """
        self.setup = msgspec.structs.replace(self.setup, studying=studying)
        nodes = self.line[:1] if studying else []
        for node in nodes:
            nodes += _ranked(alternatives(node))

    def promote(self) -> None:
        """Make the line being followed the main line."""
        self._note_rewriting(self.ending is not self.line[-1])
        self.ending = None
        for node, followed in pairwise(self.line):
            _ranked([followed, *(other for other in alternatives(node) if other is not followed)])

    def _note_rewriting(self, changes_result: bool) -> None:
        """Mark a finished game as edited, if its first ending is about to be set aside."""
        if self.ending and changes_result and Assist.EDITING not in self.helped:
            self.helped += (Assist.EDITING,)

    def play(self, move: Move) -> None:
        clock = None if self.setup.studying or isinstance(move, SetUp) else self.setup.clock
        left = self.time_left(getattr(move, "colour", self.state.to_move)) or 0
        super().play(move)
        if clock:
            increment = 0 if isinstance(move, Resign) else clock[1]
            amend(self.node, left=round(left + increment, 2))

    def properties(self, node: HexNode) -> Properties:
        """Return a node's SGF properties with any edits, apart from its move and its comment."""
        source = self.setup.source
        text = node.written.get("sgf") if node.parent else source and source.root
        return edited(parse_properties(text or ""), self._edits(node))

    def edit(self, node: HexNode, changes: Properties) -> None:
        """Replace some of a node's properties. One with no values is removed."""
        plain = {name.lower(): list(map(unescaped, values)) for name, values in changes.items()}
        edits = self._edits(node) | msgspec.convert(plain, Edits)
        if node.parent:
            amend(node, edits=edits)
        else:
            self.setup = msgspec.structs.replace(self.setup, edits=edits)

    def _edits(self, node: HexNode) -> Edits:
        return node.written.get("edits", {}) if node.parent else self.setup.edits

    def set_details(self, details: dict[str, str]) -> None:
        """Change the game's details, which are given by their properties in SGF."""
        changes = {name: [escaped(text)] if text else [] for name, text in details.items()}
        self.edit(self.line[0], changes)
        for name, colour in (("PB", Stone.BLACK), ("PW", Stone.WHITE)):
            if name in details:
                bot = getattr(self.setup, str(colour)).bot
                player = Player(player_named(details[name], colour), bot)
                self.setup = msgspec.structs.replace(self.setup, **{str(colour): player})

    def variation_start(self) -> HexNode | None:
        """Return the first move of the variation on show, or None on the main line."""
        for node in self.line[self.cursor : 0 : -1]:
            if node.parent and node is not alternatives(node.parent)[0]:
                return node
        return None

    def delete(self, node: HexNode) -> None:
        self._note_rewriting(self.ending in node.subtree())
        super().delete(node)
        if self.setup.studying:
            _ranked(alternatives(self.node))

    def hand_over(self, colour: Stone, player: Player, person: str = "") -> None:
        """Give a colour to another player. `person` is their id, if they are of this computer."""
        self.note_assist(Assist.EDITING)
        self._note_rewriting(True)
        first = self._first_colour(colour, self.state)
        self.setup = msgspec.structs.replace(self.setup, **{str(first): player})
        persons = [self.person_at(0), self.person_at(1)]
        persons[first is Stone.WHITE] = person
        self.persons = tuple(persons)

    def set_up(self, move: SetUp, amending: HexNode | None) -> None:
        """Play a set-up. If the line ends at the set-up `amending`, the two are merged into one."""
        self.note_assist(Assist.EDITING)
        last = self.node.move
        if self.at_end and self.node is amending and isinstance(last, SetUp):
            stones = {cell: stone for stone, cell in (*last.stones, *move.stones)}
            places = tuple(Place(stone, cell) for cell, stone in stones.items())
            move = SetUp(places, move.to_move or last.to_move)
            self.retract()
        self.play(move)

    def execute(self, state: Position, move: Move) -> Position:
        if isinstance(move, Place) and move.colour is Stone.BLACK and self.is_extra_stone(state):
            return replace(state.play(move), to_move=Stone.BLACK)
        return state if move == NO_MOVE else state.play(move)

    def child(self, parent: HexNode, move: Move) -> HexNode:
        known = next((child for child in parent.children if child.move == move), None)
        rank = {"rank": len(parent.children)} if self.setup.studying else {}
        return known or self.extend(parent, move, self.write_move(move) | rank)

    def restore(self, parent: HexNode, written: Any) -> HexNode:
        """Add a saved move below a node, and return the node that it leads to.

        Two variations of a record may begin with the same move, and they stay two.
        """
        saved = convert(written, SavedMove)
        move = saved.read()
        if saved.rank is None and saved.left is None and not saved.edits:
            return self.child(parent, move)
        return self.extend(parent, move, msgspec.to_builtins(saved))

    def pauses_at(self, state: Position) -> bool:
        mover = self.player(state.to_move, state)
        other = self.player(state.to_move.other, state)
        return self.setup.studying or not mover.bot or bool(other.bot)

    def write_setup(self) -> Any:
        return msgspec.to_builtins(msgspec.structs.replace(self.setup, spent=round(self.spent, 2)))

    def write_move(self, move: Move) -> Any:
        if isinstance(move, SetUp):
            stones = {name_of(cell): str(stone) for stone, cell in move.stones}
            return msgspec.to_builtins(SavedMove(str(move.to_move or ""), stones=stones))
        return _written(move)

    def read_move(self, state: Position, value: Any) -> Move:
        return convert(value, SavedMove).read()

    def describe(self, state: Position, move: Move) -> str:
        if isinstance(move, SetUp):
            return "note" if move == NO_MOVE else "set-up"
        return "swap" if isinstance(move, Swap) else write_move(move)

    def summary(self) -> str:
        stage = "finished" if self.over else f"move {self.state.turns + 1}"
        stage = "study" if self.setup.studying else stage
        return f"{self.setup.size} × {self.setup.size} · {stage}"
