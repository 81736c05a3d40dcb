"""The half of the companion's controller that adds entries, and rewrites earlier ones."""

import json
import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.shell.controller import Export, Host
from game.ttr.companion import entries as e
from game.ttr.companion.clerk import record
from game.ttr.companion.journal import Line, read_journal
from game.ttr.companion.ledger import Ledger, write_table
from game.ttr.companion.match import CompanionMatch
from game.ttr.companion.questions import Prompt
from game.ttr.desk import Desk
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
    ledger: Ledger  # the table after the new entries


class Bookkeeper(Desk[CompanionMatch]):
    """Adds entries to the match or rewrites earlier ones, and keeps what is shown up to date."""

    def __init__(self, host: Host, match: CompanionMatch) -> None:
        super().__init__(host, match)
        self.correcting = False  # whether clicks say how things stand, rather than what was done
        self.chosen: int | None = None  # the player who was clicked, if not the one to move
        self.rewrite: Rewrite | None = None
        self.question: Prompt | None = None  # the question that an unfinished entry waits on
        self.typed: str | None = None  # the label typed so far, or None if no labels are shown
        self.skipped: set[str] = set()  # the questions that need not be asked again
        if self.ledger.turn is not None and not any(self.ledger.display):
            self.skipped.add("display")  # this game has been entered without it
        self.journal: list[Line] = []
        self._whole_journal: list[Line] = []  # the log with the lines after a rewrite too
        self.latest = 0  # the number of the entry last made, counting from 1
        self.scoring = any(self.ledger.revealed)  # whether the scores are shown
        self._was_over = False
        self.jobs.asking.add(self.ledger.you)
        self.changed(None)

    @property
    def ledger(self) -> Ledger:
        """The table that is shown: the present one, or during a rewrite the one in the past."""
        return self.rewrite.ledger if self.rewrite else self.match.state

    @property
    def mover(self) -> int:
        """The seat whose turn the next click enters, or whose pieces it corrects."""
        seats = self.chosen, self.ledger.turn, self.ledger.you
        return next(seat for seat in seats if seat is not None)

    @property
    def latest_line(self) -> Line | None:
        """The line of the log that holds the entry last made."""
        return next((line for line in self.journal if line.start < self.latest <= line.stop), None)

    @property
    def lines_after_rewrite(self) -> int:
        """How many lines of the log come after the ones that are being rewritten."""
        stop = self.rewrite.stop if self.rewrite else math.inf
        return sum(line.start >= stop for line in self._whole_journal)

    @property
    def awaits_card(self) -> bool:
        """Whether a face-up card is unknown, and the companion should ask for it."""
        wanted = None in self.ledger.display and self.ledger.view.can_draw
        return wanted and "display" not in self.skipped

    def passed_over(self, seat: int) -> list[int]:
        """Return the seats that would miss their turns if this seat moved now."""
        turn = self.ledger.turn
        if turn is None:
            return []
        count = len(self.match.seats)
        return [(turn + n) % count for n in range((seat - turn) % count)]

    def enter(self, *entries: e.Entry) -> None:
        """Add entries as one step of undo, or tell the user why they are impossible.

        If they are a move out of turn, the turns before it are entered as missed.
        """
        first = entries[0]
        if isinstance(first, e.Deed):
            if self.ledger.view.offered and not isinstance(first, e.Kept | e.Offered):
                self.refuse("first tick the tickets that you keep")
                return
            entries = (*map(e.Missed, self.passed_over(first.seat)), *entries)
        after = record(self.ledger, entries)
        failures = [each for each in after.history()[-len(entries) :] if each.void]
        if failures:
            self.refuse(failures[0].doubt or "")
        elif self.rewrite:
            self.rewrite = self.rewrite._replace(
                entries=self.rewrite.entries + entries, ledger=after
            )
            self.go_on()
        else:
            self._edit(e.Edit(entries))

    def amend(self, entry: e.Entry) -> None:
        """Replace the entry last made with this one."""
        self._edit(e.Edit((entry,), (self.latest - 1, self.latest)))

    def delete(self, line: Line) -> None:
        """Remove the entries of one line of the log, and replay those after it."""
        self._edit(e.Edit((), (line.start, line.stop)))

    def enter_again(self, line: Line) -> None:
        """Go back to before a line's turn, so that the turn can be entered again.

        A line that is not a turn is kept instead, and corrections are added after it.
        """
        self._begin_rewrite(line.stop if line.seat is None else line.start, line.stop)
        self.correcting = line.seat is None

    def insert_before(self, line: Line) -> None:
        """Go back to before a line of the log, so that a turn can be added there."""
        self._begin_rewrite(line.start, line.start)

    def go_on(self) -> None:
        """Show the table after an entry, and finish any rewrite whose turn is now complete."""
        entries = self.rewrite.entries if self.rewrite and not self.correcting else ()
        took = any(isinstance(entry, e.Took) for entry in entries)
        is_turn = any(isinstance(entry, e.Deed) for entry in entries)
        if is_turn and not self.ledger.mid_turn and not (took and self.awaits_card):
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
        ledger = self.ledger
        view = self.ledger.view
        if ledger.over != self._was_over and not (self.rewrite or self.correcting):
            self.scoring = self._was_over = ledger.over
        self.journal = read_journal(ledger)
        if not self.rewrite:
            self._whole_journal = self.journal
        self.latest = self.journal[-1].stop if self.journal else 0
        if move and move.replaces:
            self.latest = move.replaces[0] + len(move.entries)
        self.question = self.typed = None
        self.siting = False
        self.keeping = []
        if not self.correcting:
            self.chosen = None
        self.outcome = ttr.score(ledger.holdings()) if self.scoring else None
        if not self.outcome:
            self.shown_seat = ledger.you
        if self.rewrite:  # advice on the past must not be stored on the present node
            self.view = view
            self.jobs.look(view, {})
        else:
            self.look(None if self.outcome else view)
        # Advice from while hints were held back must not be shown as the new position's plan.
        if self.hints_wait and not self.jobs.hints:
            self.jobs.advice = None
        self.hints_wait = self._why_no_hints()
        yours = ledger.turn == ledger.you and not ledger.mid_turn
        self.pieces = pieces_of(view, self.match.liveries, yours and not self.outcome)
        self.choices = [] if self.outcome else list(self.match.board.routes)
        self.last_turns = {} if self.outcome else _last_turns(ledger)

    def exports(self) -> list[Export]:
        """Return a JSON export: the table for `ttr score`, or the position for `ttr advise`."""
        if self.outcome:
            label, value = "Table", write_table(self.ledger)
        else:
            label, value = "Position", ttr.write_position(self.ledger.view)
        return [Export(".json", label, partial(str.encode, json.dumps(value, indent=1) + "\n"))]

    def _begin_rewrite(self, start: int, stop: int) -> None:
        """Show the table after `start` entries, ready to replace the entries up to `stop`."""
        self.rewrite = Rewrite(start, stop, (), self.match.state.history()[start])
        self.correcting = self.scoring = False
        self.changed(None)

    def _edit(self, edit: e.Edit) -> None:
        """Play an edit, and tell the user of the first line that it makes break a rule."""
        earlier = {(line.words, line.doubt) for line in self._whole_journal}
        if not self.play(edit):
            return
        for line in self.journal:
            if line.doubt and (line.words, line.doubt) not in earlier:
                reason = line.doubt[0].lower() + line.doubt[1:]
                self.refuse(f"{line.words} That cannot be right: {reason}")
                return

    def _why_no_hints(self) -> str | None:
        """Return why no move can be hinted on this table, or None if one can."""
        ledger = self.ledger
        view = self.ledger.view
        if ledger.excess:
            return sentence(f"there are {ledger.excess}. Correct that, and hints will return")
        if ledger.turns_left is not None and ledger.turns_left <= len(self.passed_over(ledger.you)):
            return "You have had your last turn."
        if not (view.tickets or view.offered or view.owners):
            return "Hints begin once you have entered some tickets or routes."
        return None


def _last_turns(ledger: Ledger) -> dict[int, LastTurn]:
    """Return the other players' turns since your last whole turn, by seat."""
    turns: dict[int, LastTurn] = {}
    recent = (each for each in ledger.history() if each.turns > ledger.turns - len(ledger.names))
    for each in recent:
        deed = each.entry
        if not isinstance(deed, e.Deed) or not each.before or each.void:
            continue
        if deed.seat == ledger.you:
            if not each.mid_turn:
                turns = {}
        elif moves := _as_moves(deed):
            earlier = turns[deed.seat].moves if each.before.drawn and deed.seat in turns else ()
            route = deed.route if isinstance(deed, e.Claimed) else None
            turns[deed.seat] = LastTurn((*earlier, *moves), route)
    return turns


def _as_moves(deed: e.Deed) -> Sequence[Move]:
    """Return a list of the move that an entry stands for, empty if the board does not show it."""
    match deed:
        case e.Took(card=card):
            return [ttr.TakeCard(card)]
        case e.Drew():
            return [ttr.DrawCard()]
        case e.Claimed(_, route, pay):
            return [ttr.Claim(route, pay or {})]
        case e.Built(_, city, pay):
            return [ttr.BuildStation(city, pay or {})]
        case e.Withdrew():
            return [ttr.Withdraw()]
    return []
