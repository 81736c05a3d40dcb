"""The half of the companion's controller that adds entries, and rewrites earlier ones."""

import json
import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.shell.controller import Export, Host
from game.ttr.base_controller import BaseController
from game.ttr.companion import entries as e
from game.ttr.companion.log import EntryLine, read_log
from game.ttr.companion.match import CompanionMatch
from game.ttr.companion.questions import Prompt
from game.ttr.companion.replay import apply_entries
from game.ttr.companion.table_state import TableState, write_table
from game.ttr.log import LastTurn
from game.ttr.match import pieces_of
from solvers import ttr
from solvers.ttr import Move
from solvers.wording import sentence


class Rewrite(NamedTuple):
    """A correction in progress: new entries that are to replace those from `start` to `stop`."""

    start: int
    stop: int
    entries: tuple[e.Entry, ...]
    table: TableState  # the table after the new entries


class EntryBuilder(BaseController[CompanionMatch]):
    """Adds entries to the match or rewrites earlier ones, and keeps what is shown up to date."""

    def __init__(self, host: Host, match: CompanionMatch) -> None:
        super().__init__(host, match)
        self.correcting = False  # whether clicks say how things stand, rather than what was done
        self.chosen: int | None = None  # the player who was clicked, if not the one to move
        self.rewrite: Rewrite | None = None
        self.question: Prompt | None = None  # the question that an unfinished entry waits on
        self.typed: str | None = None  # the label typed so far, or None if no labels are shown
        self.skipped: set[str] = set()  # the questions that need not be asked again
        if self.table.turn is not None and not any(self.table.display):
            self.skipped.add("display")  # this game has been entered without it
        self.log: list[EntryLine] = []
        self._whole_log: list[EntryLine] = []  # the log with the lines after a rewrite too
        self.latest = 0  # the number of the entry last made, counting from 1
        self.scoring = any(self.table.revealed)  # whether the scores are shown
        self._was_over = False
        self.jobs.hinted_seats.add(self.table.you)
        self.changed(None)

    @property
    def table(self) -> TableState:
        """The table that is shown: the present one, or during a rewrite the one in the past."""
        return self.rewrite.table if self.rewrite else self.match.state

    @property
    def mover(self) -> int:
        """The seat whose turn the next click enters, or whose pieces it corrects."""
        seats = self.chosen, self.table.turn, self.table.you
        return next(seat for seat in seats if seat is not None)

    @property
    def latest_line(self) -> EntryLine | None:
        """The line of the log that holds the entry last made."""
        return next((line for line in self.log if line.start < self.latest <= line.stop), None)

    @property
    def lines_after_rewrite(self) -> int:
        """How many lines of the log come after the ones that are being rewritten."""
        stop = self.rewrite.stop if self.rewrite else math.inf
        return sum(line.start >= stop for line in self._whole_log)

    @property
    def awaits_card(self) -> bool:
        """Whether a face-up card is unknown, and the companion should ask for it."""
        wanted = None in self.table.display and self.table.view.can_draw
        return wanted and "display" not in self.skipped

    def passed_over(self, seat: int) -> list[int]:
        """Return the seats that would miss their turns if this seat moved now."""
        turn = self.table.turn
        if turn is None:
            return []
        count = len(self.match.seats)
        return [(turn + n) % count for n in range((seat - turn) % count)]

    def enter(self, *entries: e.Entry) -> None:
        """Add entries as one step of undo, or tell the user why they are impossible.

        If they are a move out of turn, the turns before it are entered as missed.
        """
        first = entries[0]
        if isinstance(first, e.PlayerAction):
            if self.table.view.offered and not isinstance(first, e.KeptTickets | e.OfferedTickets):
                self.refuse("first tick the tickets that you keep")
                return
            entries = (*map(e.MissedTurn, self.passed_over(first.seat)), *entries)
        after = apply_entries(self.table, entries)
        failures = [each for each in after.history()[-len(entries) :] if each.impossible]
        if failures:
            self.refuse(failures[0].warning or "")
        elif self.rewrite:
            self.rewrite = self.rewrite._replace(
                entries=self.rewrite.entries + entries, table=after
            )
            self.continue_rewrite()
        else:
            self._edit(e.Edit(entries))

    def amend(self, entry: e.Entry) -> None:
        """Replace the entry last made with this one."""
        self._edit(e.Edit((entry,), (self.latest - 1, self.latest)))

    def delete(self, line: EntryLine) -> None:
        """Remove the entries of one line of the log, and replay those after it."""
        self._edit(e.Edit((), (line.start, line.stop)))

    def enter_again(self, line: EntryLine) -> None:
        """Go back to before a line's turn, so that the turn can be entered again.

        A line that is not a turn is kept instead, and corrections are added after it.
        """
        self._begin_rewrite(line.stop if line.seat is None else line.start, line.stop)
        self.correcting = line.seat is None

    def insert_before(self, line: EntryLine) -> None:
        """Go back to before a line of the log, so that a turn can be added there."""
        self._begin_rewrite(line.start, line.start)

    def continue_rewrite(self) -> None:
        """Show the table after an entry, and finish any rewrite whose turn is now complete."""
        entries = self.rewrite.entries if self.rewrite and not self.correcting else ()
        took = any(isinstance(entry, e.TookCard) for entry in entries)
        is_turn = any(isinstance(entry, e.PlayerAction) for entry in entries)
        if is_turn and not self.table.mid_turn and not (took and self.awaits_card):
            self.end_rewrite(keep=True)
        else:
            self.changed(None)

    def end_rewrite(self, keep: bool) -> None:
        """Return to the present, putting the rewrite's entries in the match if `keep` is true."""
        rewrite = self.rewrite
        self.rewrite = None
        self.correcting = False
        if rewrite and rewrite.entries and keep:
            self._edit(e.Edit(rewrite.entries, (rewrite.start, rewrite.stop)))
        else:
            self.changed(None)

    def refresh(self, move: e.Edit | None = None) -> None:
        if self.rewrite:  # a jump in the history abandons it
            self.rewrite = None
            self.correcting = False
        super().refresh(move)

    def undo(self) -> None:
        """Cancel the rewrite if one is in progress, or else take back the last edit."""
        if self.rewrite:
            self.end_rewrite(keep=False)
        else:
            super().undo()

    def changed(self, move: e.Edit | None) -> None:
        """Rebuild the log, the pieces and the advice from the table, and drop any open question."""
        table = self.table
        view = self.table.view
        if table.over != self._was_over and not (self.rewrite or self.correcting):
            self.scoring = self._was_over = table.over
        self.log = read_log(table)
        if not self.rewrite:
            self._whole_log = self.log
        self.latest = self.log[-1].stop if self.log else 0
        if move and move.replaces:
            self.latest = move.replaces[0] + len(move.entries)
        self.question = self.typed = None
        self.placing_station = False
        self.ticked_tickets = []
        if not self.correcting:
            self.chosen = None
        self.outcome = ttr.score(table.holdings()) if self.scoring else None
        if not self.outcome:
            self.shown_seat = table.you
        if self.rewrite:  # advice on the past must not be stored on the present node
            self.view = view
            self.jobs.set_view(view, {})
        else:
            self.set_view(None if self.outcome else view)
        # Advice from while hints were held back must not be shown as the new position's plan.
        if self.why_no_hints and not self.jobs.hints:
            self.jobs.advice = None
        self.why_no_hints = self._hint_obstacle()
        yours = table.turn == table.you and not table.mid_turn
        self.pieces = pieces_of(view, self.match.player_colours, yours and not self.outcome)
        self.clickable_routes = [] if self.outcome else list(self.match.board.routes)
        self.last_turns = {} if self.outcome else _last_turns(table)

    def exports(self) -> list[Export]:
        """Return a JSON export: the table for `ttr score`, or the position for `ttr advise`."""
        if self.outcome:
            label, value = "Table", write_table(self.table)
        else:
            label, value = "Position", ttr.write_position(self.table.view)
        return [Export(".json", label, partial(str.encode, json.dumps(value, indent=1) + "\n"))]

    def _begin_rewrite(self, start: int, stop: int) -> None:
        """Show the table after `start` entries, ready to replace the entries up to `stop`."""
        self.rewrite = Rewrite(start, stop, (), self.match.state.history()[start])
        self.correcting = self.scoring = False
        self.changed(None)

    def _edit(self, edit: e.Edit) -> None:
        """Play an edit, and tell the user of the first line that it makes break a rule."""
        earlier = {(line.words, line.warning) for line in self._whole_log}
        if not self.play(edit):
            return
        for line in self.log:
            if line.warning and (line.words, line.warning) not in earlier:
                reason = line.warning[0].lower() + line.warning[1:]
                self.refuse(f"{line.words} That cannot be right: {reason}")
                return

    def _hint_obstacle(self) -> str | None:
        """Return why no move can be hinted on this table, or None if one can."""
        table = self.table
        view = self.table.view
        if table.excess:
            return sentence(f"there are {table.excess}. Correct that, and hints will return")
        if table.turns_left is not None and table.turns_left <= len(self.passed_over(table.you)):
            return "You have had your last turn."
        if not (view.tickets or view.offered or view.owners):
            return "Hints begin once you have entered some tickets or routes."
        return None


def _last_turns(table: TableState) -> dict[int, LastTurn]:
    """Return the other players' turns since your last whole turn, by seat."""
    turns: dict[int, LastTurn] = {}
    recent = (each for each in table.history() if each.turns > table.turns - len(table.names))
    for each in recent:
        action = each.entry
        if not isinstance(action, e.PlayerAction) or not each.before or each.impossible:
            continue
        if action.seat == table.you:
            if not each.mid_turn:
                turns = {}
        elif moves := _as_moves(action):
            earlier = turns[action.seat].moves if each.before.drawn and action.seat in turns else ()
            route = action.route if isinstance(action, e.ClaimedRoute) else None
            turns[action.seat] = LastTurn((*earlier, *moves), route)
    return turns


def _as_moves(action: e.PlayerAction) -> Sequence[Move]:
    """Return a list of the move that an entry stands for, empty if the board does not show it."""
    match action:
        case e.TookCard(card=card):
            return [ttr.TakeCard(card)]
        case e.DrewCard():
            return [ttr.DrawCard()]
        case e.ClaimedRoute(_, route, pay):
            return [ttr.Claim(route, pay or {})]
        case e.BuiltStation(_, city, pay):
            return [ttr.BuildStation(city, pay or {})]
        case e.WithdrewFromTunnel():
            return [ttr.Withdraw()]
    return []
