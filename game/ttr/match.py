"""Who sits at the table, and how their moves are saved."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

import msgspec

from game.shell.history import M, Node, S
from game.shell.match import Match
from game.ttr.geometry import geometry
from solvers import ttr
from solvers.errors import BadInput
from solvers.ttr import Advice, DrawCard, DrawTickets, Keep, Level, Move, Route, State, View
from solvers.ttr.advice.phrases import move_title
from solvers.ttr.formats.moves import write_exact_move
from solvers.ttr.formats.positions import read_board
from solvers.ttr.rules.board import City
from solvers.ttr.rules.limits import MAX_PLAYERS, MIN_PLAYERS
from solvers.wording import counted

LONGEST_NAME = 16


class Livery(StrEnum):
    """The colour of a player's trains. Its value is the word that saves have always had for it."""

    BLUE = "navy"
    RED = "wine"
    GREEN = "teal"
    YELLOW = "brown"
    BLACK = "violet"


class Seat(msgspec.Struct, frozen=True):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST_NAME)]
    colour: Livery
    bot: Level | None  # None for a person


class Setup(msgspec.Struct, frozen=True):
    seats: Annotated[tuple[Seat, ...], msgspec.Meta(min_length=1, max_length=MAX_PLAYERS)]
    seed: int
    map: Any = "usa"  # as in a position
    hints: bool = True
    free_undo: bool = True  # whether undo may go back past a revealed card
    companion: bool = False  # whether the game is on a physical board


class Pieces(NamedTuple):
    trains: frozenset[tuple[Route, Livery]] = frozenset()
    affordable: frozenset[Route] = frozenset()
    closed: frozenset[Route] = frozenset()  # halves of doubles that nobody can claim any more
    stations: frozenset[tuple[City, Livery]] = frozenset()


def pieces_of(view: View, liveries: Iterable[Livery], acting: bool = False) -> Pieces:
    """What stands on the board, and if the seat is acting, the routes that it can afford."""
    pairs = list(zip(view.players, liveries, strict=False))
    trains = frozenset((route, livery) for player, livery in pairs for route in player.routes)
    stations = frozenset((city, livery) for player, livery in pairs for city in player.stations)
    taken = {route.cities for route in view.owners} if view.doubles_close else set()
    closed = frozenset(route for route in view.board.routes if route.cities in taken)
    ready = [route for route in view.open_routes if not view.obstacle(route)] if acting else []
    return Pieces(trains, frozenset(ready), closed, stations)


@dataclass
class Study:
    """What the solvers have found out about a node."""

    advice: dict[int, list[Advice]] = field(default_factory=dict)  # by seat, once it is finished


def study_of(node: Node[S, M, Study]) -> Study:
    node.analysis = node.analysis or Study()
    return node.analysis


class SeatedMatch(Match[S, M, Study]):
    game = "ttr"

    def seat_players(self, setup: Setup) -> None:
        if len({seat.colour for seat in setup.seats}) < len(setup.seats):
            raise BadInput("seats: two have the same colour")
        self.setup, self.seats, self.board = setup, setup.seats, read_board(setup.map)
        self.people = [index for index, seat in enumerate(self.seats) if seat.bot is None]
        self.liveries = [seat.colour for seat in self.seats]
        geometry(self.board)  # slow for an own map, and files are read off the window's thread

    def write_setup(self) -> Any:
        return msgspec.to_builtins(self.setup)


class TtrMatch(SeatedMatch[State, Move]):
    def __init__(self, setup: Setup) -> None:
        if len(setup.seats) < MIN_PLAYERS:
            raise BadInput(f"seats: the game needs {MIN_PLAYERS} players")
        self.seat_players(setup)
        super().__init__(ttr.new_game(len(self.seats), setup.seed, self.board))

    @property
    def mover(self) -> Seat:
        return self.seats[self.state.seat]

    def execute(self, state: State, move: Move) -> State:
        return state.play(move)

    def write_move(self, move: Move) -> Any:
        return write_exact_move(move, self.board)

    def read_move(self, state: State, value: Any) -> Move:
        return ttr.read_move(value, state.view())

    def describe(self, state: State, move: Move) -> str:
        words = move_title(move, with_payment=True)
        if isinstance(move, Keep):  # only their number is public
            words = f"Keep {counted(len(move.tickets), 'ticket')}"
        return f"{words} ({self.seats[state.seat].name})"

    @property
    def stage(self) -> str:
        return "finished" if self.state.over else f"round {max(1, self.state.round)}"

    def summary(self) -> str:
        return f"{self.board.title} · {len(self.seats)} players · {self.stage}"

    def pauses_at(self, state: State) -> bool:
        return not self.people or state.seat in self.people

    def return_objection(self, cursor: int) -> str | None:
        if not self.setup.free_undo and any(_reveals(*step) for step in self.played()[cursor:]):
            return "In this game, undo cannot go back past a revealed card or ticket"
        return None


def _reveals(before: State, move: Move, after: State) -> bool:
    dealt = before.piles.face_up != after.piles.face_up or before.piles.deck != after.piles.deck
    drew = isinstance(move, DrawCard | DrawTickets)
    return drew or dealt or after.over  # the end shows everyone's tickets
