"""A Ticket to Ride match: its seats and options, and how its moves are saved."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

import msgspec

from game.shell.history import M, Node, S
from game.shell.match import Contest, Match
from game.ttr.geometry import geometry
from solvers import ttr
from solvers.errors import BadInput
from solvers.opponents import opponent_id
from solvers.ttr import Advice, DrawCard, DrawTickets, Keep, Move, Route, State, View
from solvers.ttr.advice.characters import CHARACTERS, LEVELS
from solvers.ttr.advice.phrases import move_title
from solvers.ttr.course import first_game
from solvers.ttr.formats.moves import write_exact_move
from solvers.ttr.formats.positions import read_board
from solvers.ttr.rules.board import OWN_MAP, Board, City
from solvers.ttr.rules.limits import MAX_PLAYERS, MIN_PLAYERS
from solvers.wording import counted

LONGEST_NAME = 16


class PlayerColour(StrEnum):
    """The colour of a player's trains. The values are what saves store, so they must stay."""

    BLUE = "navy"
    RED = "wine"
    GREEN = "teal"
    YELLOW = "brown"
    BLACK = "violet"


class Seat(msgspec.Struct, frozen=True):
    """One player's name and colour, and for a bot its level or its character's id."""

    name: Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST_NAME)]
    colour: PlayerColour
    bot: str | None  # None for a person

    @property
    def opponent(self) -> str | None:
        """The id of the seat's character, or None for a person. Raises `BadInput`."""
        return None if self.bot is None else opponent_id(self.bot, CHARACTERS, LEVELS)


class Setup(msgspec.Struct, frozen=True):
    """All that is chosen before a game starts. Saves store these fields by name."""

    seats: Annotated[tuple[Seat, ...], msgspec.Meta(min_length=1, max_length=MAX_PLAYERS)]
    seed: int
    map: Any = "usa"  # a shipped map's name or a whole own map, as in a position's JSON
    hints: bool = True
    free_undo: bool = True  # whether undo may go back past a revealed card
    companion: bool = False  # whether the game is on a physical board
    guided: bool = False  # whether it is the guided first game, whose deal ignores the seed


class Pieces(NamedTuple):
    """The trains and stations on the board, and the routes that are marked open or closed."""

    trains: frozenset[tuple[Route, PlayerColour]] = frozenset()
    affordable: frozenset[Route] = frozenset()  # the routes that the player can claim now
    closed: frozenset[Route] = frozenset()  # halves of doubles that nobody can claim any more
    stations: frozenset[tuple[City, PlayerColour]] = frozenset()


def pieces_of(view: View, player_colours: Iterable[PlayerColour], acting: bool = False) -> Pieces:
    """Return the pieces on the board. The affordable routes are listed only if `acting`."""
    pairs = list(zip(view.players, player_colours, strict=False))
    trains = frozenset(
        (route, player_colour) for player, player_colour in pairs for route in player.routes
    )
    stations = frozenset(
        (city, player_colour) for player, player_colour in pairs for city in player.stations
    )
    taken = {route.cities for route in view.owners} if view.doubles_close else set()
    closed = frozenset(route for route in view.board.routes if route.cities in taken)
    ready = [route for route in view.open_routes if not view.obstacle(route)] if acting else []
    return Pieces(trains, frozenset(ready), closed, stations)


@dataclass
class Study:
    """The advice that is kept on a node of the history, so that going back costs nothing."""

    advice: dict[int, list[Advice]] = field(default_factory=dict)  # finished reports, by seat


def study_of(node: Node[S, M, Study]) -> Study:
    """Return the advice that is kept on a node, first giving the node an empty store if needed."""
    node.analysis = node.analysis or Study()
    return node.analysis


class SeatedMatch(Match[S, M, Study]):
    """What a game on screen and the companion's match share: a board and its seats."""

    game = "ttr"

    def seat_players(self, setup: Setup) -> None:
        """Take the seats and the board from a set-up. Raises `BadInput` if colours repeat."""
        if len({seat.colour for seat in setup.seats}) < len(setup.seats):
            raise BadInput("seats: two have the same colour")
        self.setup = setup
        self.seats = setup.seats
        self.board = read_board(setup.map)
        self.people = [index for index, seat in enumerate(self.seats) if not seat.opponent]
        self.player_colours = [seat.colour for seat in self.seats]
        # Fill the cache here, off the window's thread, as an own map is slow to lay out.
        geometry(self.board)

    def write_setup(self) -> Any:
        return msgspec.to_builtins(self.setup)


class TtrMatch(SeatedMatch[State, Move]):
    """A game that is played on screen, from the deal that its seed gives."""

    def __init__(self, setup: Setup) -> None:
        if len(setup.seats) < MIN_PLAYERS:
            raise BadInput(f"seats: the game needs {MIN_PLAYERS} players")
        self.seat_players(setup)
        if not setup.guided:
            super().__init__(ttr.new_game(len(self.seats), setup.seed, self.board))
        elif (self.board.name, self.people, len(self.seats)) == (first_game.MAP, [0], 2):
            super().__init__(first_game.first_deal())
        else:
            raise BadInput("guided: that game is for a person and then a bot, on the island")

    @property
    def mover(self) -> Seat:
        """The seat whose turn it is."""
        return self.seats[self.state.seat]

    def contest(self) -> Contest:
        return contest_on(self.board, self.setup.seed, [seat.opponent for seat in self.seats])

    def has_ended(self, state: State) -> bool:
        return state.over

    def places(self) -> tuple[int, ...] | None:
        """Return each seat's place by points. Only a tie for the win is broken by the rules."""
        if not (end := self.line[-1].state).over:
            return None
        outcome = end.outcome()
        ranks = [(seat in outcome.winners, s.total) for seat, s in enumerate(outcome.scores)]
        return tuple(sum(other > rank for other in ranks) for rank in ranks)

    def execute(self, state: State, move: Move) -> State:
        return state.play(move)

    def write_move(self, move: Move) -> Any:
        return write_exact_move(move, self.board)

    def read_move(self, state: State, value: Any) -> Move:
        return ttr.read_move(value, state.view())

    def describe(self, state: State, move: Move) -> str:
        """Return a move's title and its player's name, without naming any tickets kept."""
        words = move_title(move, with_payment=True)
        if isinstance(move, Keep):  # only their number is public
            words = f"Keep {counted(len(move.tickets), 'ticket')}"
        return f"{words} ({self.seats[state.seat].name})"

    @property
    def stage(self) -> str:
        """Words for how far the game has come, such as "round 3" or "finished"."""
        return "finished" if self.state.over else f"round {max(1, self.state.round)}"

    def summary(self) -> str:
        return f"{self.board.title} · {len(self.seats)} players · {self.stage}"

    def pauses_at(self, state: State) -> bool:
        """Return whether undo and redo stop here: on a person's turn, or on any among bots."""
        return not self.people or state.seat in self.people

    def return_objection(self, cursor: int) -> str | None:
        """Return why undo may not go back to this place in the line, or None if it may."""
        if not self.setup.free_undo and any(_reveals(*step) for step in self.played()[cursor:]):
            return "In this game, undo cannot go back past a revealed card or ticket"
        return None


def contest_on(board: Board, seed: int, bots: Iterable[str | None]) -> Contest:
    """Return the contest on a board. Whoever plays, the same seed deals the same cards."""
    objections = {
        OWN_MAP: "ratings are for the maps that come with Frontier",
        first_game.MAP: "the island is for learning",
    }
    return Contest(f"{board.name} {seed}", tuple(bots), objections.get(board.name))


def _reveals(before: State, move: Move, after: State) -> bool:
    """Return whether a move showed anyone a card or a ticket that was hidden before."""
    dealt = before.piles.face_up != after.piles.face_up or before.piles.deck != after.piles.deck
    drew = isinstance(move, DrawCard | DrawTickets)
    return drew or dealt or after.over  # the end shows everyone's tickets
