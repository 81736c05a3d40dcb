"""The state of a physical table, as far as the entries tell it."""

from dataclasses import dataclass, replace

from game.ttr.companion.entries import Entry, SetPosition
from solvers import ttr
from solvers.errors import BadInput
from solvers.ttr import Board, Holding, Phase, Seen, Ticket, View
from solvers.ttr.formats.names import Json, read_tickets, route_name, ticket_names
from solvers.ttr.formats.positions import read_position_unchecked, write_board
from solvers.ttr.rules.cards import FULL_DECK, total
from solvers.ttr.rules.piles import DISPLAY_SIZE
from solvers.ttr.rules.scoring import holding


@dataclass(frozen=True, eq=False, repr=False)
class TableState:
    """What is known of the table after one entry. It keeps that entry and the state before it."""

    view: View  # your view, as if you were to move
    names: tuple[str, ...]
    revealed: tuple[tuple[Ticket, ...], ...]  # the opponents' tickets by seat, shown at the end
    ticket_deck_limit: int  # the most tickets that the deck can still hold
    # The face-up cards by slot; None if unknown.
    display: tuple[str | None, ...] = (None,) * DISPLAY_SIZE
    unknown_discards: int = 0  # how many discards have no entered colour
    turn: int | None = None  # the seat to move, once play has begun
    drawn: bool = False  # whether that seat has taken the first of its two cards
    turns: int = 0  # how many turns have been finished
    turns_left: int | None = None  # in the last round: this turn and those after it
    excess: str | None = None  # what there is too much of, which only an old save can have
    entry: Entry | None = None  # the entry that made this state
    before: "TableState | None" = None
    warning: str | None = None  # why the entry cannot be right
    impossible: bool = False  # whether the entry could not be carried out at all

    @property
    def you(self) -> int:
        """The seat of the user, who gets the advice."""
        return self.view.seat

    @property
    def over(self) -> bool:
        return self.turns_left == 0

    @property
    def mid_turn(self) -> bool:
        """Whether the mover has still to take a card, settle a tunnel or keep tickets."""
        return self.drawn or bool(self.view.tunnel or self.view.offered)

    @property
    def most_offered(self) -> int:
        """How many tickets a player is offered at once: at the deal, or later in a draw."""
        board = self.view.board
        opening = board.rules.opening_tickets + bool(board.long_tickets)
        return board.rules.drawn_tickets if self.turn is not None else opening

    def history(self) -> list["TableState"]:
        """Return the state before any entry, followed by the state after each entry."""
        tables = [self]
        while tables[-1].before:
            tables.append(tables[-1].before)
        return tables[::-1]

    def who(self, seat: int, own: str = "You") -> str:
        """Return a seat's name, or `own` if the seat is yours."""
        return own if seat == self.you else self.names[seat]

    def whose(self, seat: int, own: str = "Your") -> str:
        """Return a seat's possessive, such as "Ada’s", or `own` if the seat is yours."""
        return own if seat == self.you else f"{self.names[seat]}’s"

    def tickets_of(self, seat: int) -> tuple[Ticket, ...]:
        """Return the tickets that have been entered for a seat."""
        return self.view.tickets if seat == self.you else self.revealed[seat]

    def holdings(self) -> list[Holding]:
        """Return each seat's routes, tickets and stations, ready to be scored."""
        board = self.view.board
        seats = enumerate(self.view.players)
        return [holding(board, p.routes, self.tickets_of(seat), p.stations) for seat, p in seats]


def initial_table(board: Board, names: tuple[str, ...], you: int = 0) -> TableState:
    """Return the table just after the deal, with nothing entered.

    Until their tickets are counted, the other players are taken to keep the fewest allowed.
    """
    rules = board.rules
    regular = len(board.tickets) - len(board.long_tickets)
    dealt = min(rules.opening_tickets, regular // len(names))
    kept = [0 if seat == you else min(dealt, rules.opening_keep) for seat in range(len(names))]
    room = regular - dealt * len(names) if rules.opening_returns_leave else regular
    view = View(
        board=board,
        players=tuple(Seen(cards=rules.starting_cards, tickets=count) for count in kept),
        seat=you,
        phase=Phase.TURN,
        hand=None,
        tickets=(),
        offered=(),
        keep_at_least=0,
        face_up=(),
        deck=total(FULL_DECK) - rules.starting_cards * len(names),
        discards={},
        ticket_deck=min(room, regular - sum(kept)),
        turns_left=None,
    )
    return TableState(view, names, ((),) * len(names), room)


def write_position_entry(view: View, revealed: tuple[tuple[Ticket, ...], ...]) -> SetPosition:
    """Return the entry that sets the table to this view and these revealed tickets."""
    position = ttr.write_position(view)
    del position["map"]
    tracks = [[route.number for route in player.routes] for player in view.players]
    return SetPosition(position, list(map(ticket_names, revealed)), tracks)


def apply_position_entry(table: TableState, entry: SetPosition) -> TableState:
    """Return the table that a whole position describes, with you to move.

    Raises `BadInput` if the position does not fit the board or the seats.
    """
    board = table.view.board
    seats = len(table.names)
    view = read_position_unchecked(entry.position, board)
    if not len(view.players) == len(entry.revealed) == len(entry.tracks) == seats:
        raise BadInput(f"players: there should be {seats}")
    held = {*view.tickets, *view.offered}
    players = []
    revealed = tuple(read_tickets(board, "revealed", names, held) for names in entry.revealed)
    for player, numbers in zip(view.players, entry.tracks, strict=True):
        halves = (board.between(*route.cities) for route in player.routes)
        routes = tuple(half for twins in halves for half in twins if half.number in numbers)
        if list(map(route_name, routes)) != list(map(route_name, player.routes)):
            raise BadInput("tracks: they are not those of the routes")
        players.append(replace(player, routes=routes))
    return TableState(
        replace(view, players=tuple(players)),
        table.names,
        revealed,
        view.ticket_deck + len(view.offered),
        (*view.face_up, *[None] * (DISPLAY_SIZE - len(view.face_up))),
        turn=view.seat if view.tickets or view.owners else None,
        drawn=view.phase is Phase.SECOND_CARD,
        turns=table.turns,
        turns_left=view.turns_left,
    )


def write_table(table: TableState) -> Json:
    """Return every player's routes, tickets and stations as the JSON that `ttr score` reads."""
    players = [
        {"routes": list(map(route_name, held.routes)), "tickets": ticket_names(held.tickets)}
        | ({"stations": list(held.stations)} if table.view.board.stations else {})
        for held in table.holdings()
    ]
    return {"map": write_board(table.view.board), "players": players}
