"""The companion's match. Its moves are edits of the entries, so undo can take back any edit."""

from pathlib import Path
from typing import Any

from game.ttr.companion import entries as e
from game.ttr.companion.log import read_log
from game.ttr.companion.replay import apply_entries
from game.ttr.companion.table_state import TableState, initial_table, write_position_entry
from game.ttr.match import PlayerColour, Seat, SeatedMatch, Setup, TtrMatch
from solvers import ttr
from solvers.documents import convert, parse_json
from solvers.errors import BadInput, IllegalMove, quoted
from solvers.files import decode
from solvers.ttr import Ticket
from solvers.ttr.formats.names import ticket_names
from solvers.ttr.formats.positions import read_position_unchecked, write_board
from solvers.ttr.rules.cards import CARDS
from solvers.wording import counted


class CompanionMatch(SeatedMatch[TableState, e.Edit]):
    """The history of edits that describe a game on a physical board."""

    def __init__(self, setup: Setup) -> None:
        self.seat_players(setup)
        most = self.board.rules.most_players
        if len(self.seats) > most:
            raise BadInput(f"seats: the game is for at most {most} players")
        super().__init__(initial_table(self.board, tuple(seat.name for seat in self.seats)))

    @classmethod
    def from_file(cls, data: bytes, _: Path) -> "CompanionMatch":
        """Return a match that starts from a file for `ttr advise` or for `ttr score`."""
        value = parse_json(decode(data))
        revealed: tuple[tuple[Ticket, ...], ...] = ()
        if isinstance(value, dict) and "tickets" not in value:
            table = ttr.read_table(value)
            rows = [
                {**row, "tickets": len(held.tickets)}
                for row, held in zip(value["players"], table, strict=True)
            ]
            own = ticket_names(table[0].tickets)
            view = read_position_unchecked(
                {"map": value.get("map"), "tickets": own, "players": rows}
            )
            revealed = ((), *(tuple(held.tickets) for held in table[1:]))
        else:
            view = ttr.read_position(value)
        seats = tuple(
            Seat("You" if seat == view.seat else f"Player {seat + 1}", colour, None)
            for seat, colour in zip(range(len(view.players)), PlayerColour, strict=False)
        )
        match = cls(Setup(seats, 0, write_board(view.board), companion=True))
        match.play(e.Edit((write_position_entry(view, revealed or ((),) * len(seats)),)))
        return match

    def execute(self, state: TableState, move: e.Edit) -> TableState:
        """Return the table after an edit, replaying any entries that follow those it replaces."""
        if not move.replaces:
            return apply_entries(state, move.entries)
        (start, stop) = move.replaces
        history = state.history()
        if not 0 <= start <= stop < len(history):
            raise IllegalMove(f"there are no entries {start} to {stop}")
        later = (table.entry for table in history[stop + 1 :] if table.entry)
        return apply_entries(history[start], (*move.entries, *later))

    def read_move(self, state: TableState, value: Any) -> e.Edit:
        """Read an edit from a save. A save of format 1 has a whole position in its place."""
        is_snapshot = isinstance(value, dict) and "position" in value
        edit = e.Edit((convert(value, e.SetPosition),)) if is_snapshot else convert(value, e.Edit)
        for entry in edit.entries:
            self._check_names(entry)
        return edit

    def describe(self, state: TableState, move: e.Edit) -> str:
        if move.replaces or not move.entries:
            return "A correction"
        return read_log(self.execute(state, move))[-1].words.removesuffix(".")

    def summary(self) -> str:
        claimed = counted(len(self.state.view.owners), "route")
        return f"{self.board.title} · table companion · {claimed}"

    def _check_names(self, entry: e.Entry) -> None:
        """Raise `BadInput` if an entry repeats a name, or names something not in this game."""
        board = self.board
        seats = range(len(self.seats))
        choices: dict[str, Any] = {
            "seat": seats,
            "owner": seats,
            "turns_left": [*seats, len(seats)],
        }
        choices |= {"route": board.routes, "city": board.cities, "tickets": board.tickets}
        choices |= dict.fromkeys(("card", "cards", "pay"), CARDS)
        for field, allowed in choices.items():
            if (value := getattr(entry, field, None)) is not None:
                named = [*value] if field in ("tickets", "cards", "pay") else [value]
                for index, each in enumerate(named):
                    if each not in allowed or each in named[:index]:
                        raise BadInput(f"{field}: {quoted(str(each))} has no place here")


def read_setup(value: Any) -> SeatedMatch[Any, Any]:
    """Return a new match for a saved set-up: the companion's, or a game on screen."""
    setup = convert(value, Setup)
    return CompanionMatch(setup) if setup.companion else TtrMatch(setup)
