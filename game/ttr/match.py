"""Who sits at the table, and how their moves are saved."""

from typing import Annotated, Any, Literal

import msgspec

from game.shell.history import M, S
from game.shell.match import Match
from game.ttr.geometry import geometry
from solvers import ttr
from solvers.errors import BadInput
from solvers.ttr import DrawCard, DrawTickets, Level, Move, State
from solvers.ttr.formats.moves import write_exact_move
from solvers.ttr.formats.positions import read_board
from solvers.ttr.rules.limits import MAX_PLAYERS, MIN_PLAYERS

LONGEST_NAME = 16
Livery = Literal["teal", "violet", "wine", "navy", "brown"]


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


class SeatedMatch(Match[S, M, Any]):
    game = "ttr"

    def seat_players(self, setup: Setup) -> None:
        if len({seat.colour for seat in setup.seats}) < len(setup.seats):
            raise BadInput("seats: two have the same colour")
        self.setup, self.seats, self.board = setup, setup.seats, read_board(setup.map)
        self.people = [index for index, seat in enumerate(self.seats) if seat.bot is None]
        geometry(
            self.board
        )  # an own map takes a moment, and files are read off the window's thread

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

    def summary(self) -> str:
        stage = "finished" if self.state.over else f"round {max(1, self.state.round)}"
        return f"{self.board.title} · {len(self.seats)} players · {stage}"

    def pauses_at(self, state: State) -> bool:
        return not self.people or state.seat in self.people

    def return_objection(self, cursor: int) -> str | None:
        if not self.setup.free_undo and any(map(self._reveals, range(cursor, self.cursor))):
            return "In this game, undo cannot go back past a revealed card or ticket"
        return None

    def _reveals(self, index: int) -> bool:
        before, after = self.states[index : index + 2]
        drew = isinstance(self.moves[index], DrawCard | DrawTickets)
        dealt = before.piles.face_up != after.piles.face_up or before.piles.deck != after.piles.deck
        return drew or dealt or after.over  # the end shows everyone's tickets
