"""What has been entered about the table. Each entry is a move, so undo corrects any of them."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from game.ttr.match import Livery, Seat, SeatedMatch, Setup
from solvers import ttr
from solvers.documents import convert, parse_json
from solvers.errors import BadInput
from solvers.files import decode
from solvers.ttr import Holding, Ticket, View
from solvers.ttr.formats.names import Json, Names, read_tickets, route_name, ticket_names
from solvers.ttr.formats.positions import read_uncounted, write_board
from solvers.ttr.rules.scoring import holding
from solvers.wording import counted, listed


@dataclass(frozen=True)
class Ledger:
    """`revealed` has the opponents' tickets by seat, as they are shown at the end."""

    view: View
    revealed: tuple[tuple[Ticket, ...], ...]

    def tickets_of(self, seat: int) -> tuple[Ticket, ...]:
        return self.view.tickets if seat == self.view.seat else self.revealed[seat]

    def free_tickets(self, released: tuple[Ticket, ...]) -> list[Ticket]:
        """Those that nobody holds or is offered, once these have been put back."""
        taken = set(self.view.tickets).union(self.view.offered, *self.revealed) - set(released)
        return [ticket for ticket in self.view.board.tickets if ticket not in taken]

    def holdings(self) -> list[Holding]:
        board, seats = self.view.board, enumerate(self.view.players)
        return [holding(board, p.routes, self.tickets_of(seat), p.stations) for seat, p in seats]

    def with_view(self, **changes: Any) -> "Ledger":
        return replace(self, view=replace(self.view, **changes))

    def with_player(self, seat: int, **changes: Any) -> "Ledger":
        players = list(self.view.players)
        players[seat] = replace(players[seat], **changes)
        return self.with_view(players=tuple(players))


class _Entry(msgspec.Struct):
    position: dict[str, Any]
    revealed: list[Names]
    tracks: list[list[int]]  # a name does not tell the halves of a grey double apart


class CompanionMatch(SeatedMatch[Ledger, Ledger]):
    def __init__(self, setup: Setup) -> None:
        self.seat_players(setup)
        blank: Json = {"tickets": [], "players": [{"routes": []}] * len(self.seats)}
        view = ttr.read_position(blank, self.board)
        super().__init__(Ledger(view, ((),) * len(self.seats)))

    @classmethod
    def from_file(cls, data: bytes, _: Path) -> "CompanionMatch":
        """A position as `ttr advise` reads it, or a table as `ttr score` does."""
        value = parse_json(decode(data))
        revealed = None
        if isinstance(value, dict) and "tickets" not in value:
            table = ttr.read_table(value)
            rows = [
                {**row, "tickets": len(held.tickets)}
                for row, held in zip(value["players"], table, strict=True)
            ]
            own = ticket_names(table[0].tickets)
            value = {"map": value.get("map"), "tickets": own, "players": rows}
            revealed = ((), *(tuple(held.tickets) for held in table[1:]))
        view = ttr.read_position(value)
        seats = tuple(
            Seat("You" if seat == view.seat else f"Player {seat + 1}", colour, None)
            for seat, colour in zip(range(len(view.players)), Livery, strict=False)
        )
        match = cls(Setup(seats, 0, write_board(view.board), companion=True))
        match.play(Ledger(view, revealed or ((),) * len(seats)))
        return match

    def execute(self, state: Ledger, move: Ledger) -> Ledger:
        """An entry is checked as a position file would be. Raises `BadInput`."""
        return self.read_move(state, self.write_move(move))

    def write_move(self, move: Ledger) -> Any:
        position = ttr.write_position(move.view)
        del position["map"]
        tracks = [[route.number for route in player.routes] for player in move.view.players]
        revealed = list(map(ticket_names, move.revealed))
        return {"position": position, "revealed": revealed, "tracks": tracks}

    def read_move(self, state: Ledger, value: Any) -> Ledger:
        entry = convert(value, _Entry)
        view = read_uncounted(entry.position, self.board)
        if not len(view.players) == len(entry.revealed) == len(entry.tracks) == len(self.seats):
            raise BadInput(f"players: there should be {len(self.seats)}")
        held = {*view.tickets, *view.offered}
        revealed = (read_tickets(self.board, "revealed", names, held) for names in entry.revealed)
        ledger = Ledger(view, tuple(revealed))
        for seat, (player, numbers) in enumerate(zip(view.players, entry.tracks, strict=True)):
            halves = (self.board.between(*route.cities) for route in player.routes)
            routes = tuple(half for twins in halves for half in twins if half.number in numbers)
            if list(map(route_name, routes)) != list(map(route_name, player.routes)):
                raise BadInput("tracks: they are not those of the routes")
            ledger = ledger.with_player(seat, routes=routes)
        return ledger

    def describe(self, state: Ledger, move: Ledger) -> str:
        for seat, old, new in zip(self.seats, state.view.players, move.view.players, strict=True):
            if gained := {*new.routes, *new.stations} - {*old.routes, *old.stations}:
                return f"{listed(sorted(map(str, gained)))} ({seat.name})"
        if cleared := state.view.owners.keys() - move.view.owners.keys():
            return f"Clear {min(cleared)}"
        return "Another entry"

    def summary(self) -> str:
        claimed = counted(len(self.state.view.owners), "route")
        return f"{self.board.title} · table companion · {claimed}"


def recounted(ledger: Ledger) -> Ledger:
    """The decks hold whatever has not been entered elsewhere."""
    position = ttr.write_position(ledger.view) | {"deck": None, "ticket_deck": None}
    counts = read_uncounted(position, ledger.view.board)
    return ledger.with_view(deck=counts.deck, ticket_deck=counts.ticket_deck)


def write_table(ledger: Ledger) -> Json:
    players = [
        {"routes": list(map(route_name, held.routes)), "tickets": ticket_names(held.tickets)}
        | ({"stations": list(held.stations)} if ledger.view.board.stations else {})
        for held in ledger.holdings()
    ]
    return {"map": write_board(ledger.view.board), "players": players}
