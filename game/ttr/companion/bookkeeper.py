"""The part of the companion that makes entries, enters a turn again, and shows the result."""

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
    """New entries on their way to the place of a range of old ones."""

    start: int
    stop: int
    entries: tuple[e.Entry, ...]
    ledger: Ledger  # after them


class Bookkeeper(Desk[CompanionMatch]):
    def __init__(self, host: Host, match: CompanionMatch) -> None:
        super().__init__(host, match)
        self.correcting = False  # whether clicks say how things stand, rather than what was done
        self.chosen: int | None = None  # the player who was clicked, if not the one to move
        self.rewrite: Rewrite | None = None
        self.question: Prompt | None = None  # that an entry waits for
        self.typed: str | None = None  # of a label, while routes or cities show theirs
        self.skipped: set[str] = set()  # the questions that need not be asked again
        if self.ledger.turn is not None and not any(self.ledger.display):
            self.skipped.add("display")  # this game has been entered without it
        self.journal: list[Line] = []
        self._whole_journal: list[Line] = []  # during a rewrite, with the later lines too
        self.latest = 0  # the number of the entry last made, which a correction may have replaced
        self.scoring = any(self.ledger.revealed)
        self._was_over = False
        self.jobs.asking.add(self.ledger.you)
        self.changed(None)

    @property
    def ledger(self) -> Ledger:
        return self.rewrite.ledger if self.rewrite else self.match.state

    @property
    def mover(self) -> int:
        """Whose turn the next click enters, or whom it corrects."""
        seats = self.chosen, self.ledger.turn, self.ledger.you
        return next(seat for seat in seats if seat is not None)

    @property
    def latest_line(self) -> Line | None:
        return next((line for line in self.journal if line.start < self.latest <= line.stop), None)

    @property
    def lines_after_rewrite(self) -> int:
        stop = self.rewrite.stop if self.rewrite else math.inf
        return sum(line.start >= stop for line in self._whole_journal)

    @property
    def awaits_card(self) -> bool:
        """Whether a face-up card is unknown, and worth asking for."""
        wanted = None in self.ledger.display and self.ledger.view.can_draw
        return wanted and "display" not in self.skipped

    def passed_over(self, seat: int) -> list[int]:
        """The seats whose turns come before this one's."""
        turn, count = self.ledger.turn, len(self.match.seats)
        return [] if turn is None else [(turn + n) % count for n in range((seat - turn) % count)]

    def enter(self, *entries: e.Entry) -> None:
        """Record them, or say why they cannot be. Any turns before theirs count as missed."""
        if isinstance(deed := entries[0], e.Deed):
            if self.ledger.view.offered and not isinstance(deed, e.Kept | e.Offered):
                self.refuse("first tick the tickets that you keep")
                return
            entries = (*map(e.Missed, self.passed_over(deed.seat)), *entries)
        after = record(self.ledger, entries)
        if void := next((each for each in after.history()[-len(entries) :] if each.void), None):
            self.refuse(void.doubt or "")
        elif self.rewrite:
            self.rewrite = self.rewrite._replace(
                entries=self.rewrite.entries + entries, ledger=after
            )
            self.go_on()
        else:
            self._edit(e.Edit(entries))

    def amend(self, entry: e.Entry) -> None:
        """Put a better account in the place of the latest entry."""
        self._edit(e.Edit((entry,), (self.latest - 1, self.latest)))

    def delete(self, line: Line) -> None:
        self._edit(e.Edit((), (line.start, line.stop)))

    def enter_again(self, line: Line) -> None:
        """Show the table as it stood before a turn. Other entries stay, to be corrected."""
        self._begin_rewrite(line.stop if line.seat is None else line.start, line.stop)
        self.correcting = line.seat is None

    def insert_before(self, line: Line) -> None:
        self._begin_rewrite(line.start, line.start)

    def go_on(self) -> None:
        """End a rewrite if its turn is whole."""
        entries = self.rewrite.entries if self.rewrite and not self.correcting else ()
        took = any(isinstance(entry, e.Took) for entry in entries)
        is_turn = any(isinstance(entry, e.Deed) for entry in entries)
        if is_turn and not self.ledger.mid_turn and not (took and self.awaits_card):
            self.end_rewrite(keep=True)
        else:
            self.changed(None)

    def end_rewrite(self, keep: bool) -> None:
        rewrite, self.rewrite, self.correcting = self.rewrite, None, False
        if rewrite and rewrite.entries and keep:
            self._edit(e.Edit(rewrite.entries, (rewrite.start, rewrite.stop)))
        else:
            self.changed(None)

    def refresh(self, move: e.Edit | None = None) -> None:
        if self.rewrite:  # undo and redo leave the entries that it was to replace
            self.rewrite, self.correcting = None, False
        super().refresh(move)

    def undo(self) -> None:
        if self.rewrite:
            self.end_rewrite(keep=False)
        else:
            super().undo()

    def changed(self, move: e.Edit | None) -> None:
        ledger, view = self.ledger, self.ledger.view
        if ledger.over != self._was_over and not (self.rewrite or self.correcting):
            self.scoring = self._was_over = ledger.over
        self.journal = read_journal(ledger)
        if not self.rewrite:
            self._whole_journal = self.journal
        self.latest = self.journal[-1].stop if self.journal else 0
        if move and move.replaces:
            self.latest = move.replaces[0] + len(move.entries)
        self.question = self.typed = None
        self.siting, self.keeping = False, []
        self.chosen = self.chosen if self.correcting else None
        self.outcome = ttr.score(ledger.holdings()) if self.scoring else None
        self.shown_seat = self.shown_seat if self.outcome else ledger.you
        if self.rewrite:  # its advice must not be kept as that of the position at the end
            self.view = view
            self.jobs.look(view, {})
        else:
            self.look(None if self.outcome else view)
        if self.hints_wait:  # a plan made for want of tickets must not stand in for the next
            self.jobs.advice = self.jobs.advice if self.jobs.hints else None
        self.hints_wait = self._why_no_hints()
        yours = ledger.turn == ledger.you and not ledger.mid_turn
        self.pieces = pieces_of(view, self.match.liveries, yours and not self.outcome)
        self.choices = [] if self.outcome else list(self.match.board.routes)
        self.last_turns = {} if self.outcome else _last_turns(ledger)

    def exports(self) -> list[Export]:
        if self.outcome:
            label, value = "Table", write_table(self.ledger)
        else:
            label, value = "Position", ttr.write_position(self.ledger.view)
        return [Export(".json", label, partial(str.encode, json.dumps(value, indent=1) + "\n"))]

    def _begin_rewrite(self, start: int, stop: int) -> None:
        self.rewrite = Rewrite(start, stop, (), self.match.state.history()[start])
        self.correcting = self.scoring = False
        self.changed(None)

    def _edit(self, edit: e.Edit) -> None:
        """Say what it has made doubtful, there or later."""
        earlier = {(line.words, line.doubt) for line in self._whole_journal}
        if self.play(edit):
            new = (each for each in self.journal if (each.words, each.doubt) not in earlier)
            if (line := next((line for line in new if line.doubt), None)) and line.doubt:
                self.refuse(
                    f"{line.words} That cannot be right: {line.doubt[0].lower()}{line.doubt[1:]}"
                )

    def _why_no_hints(self) -> str | None:
        ledger, view = self.ledger, self.ledger.view
        if ledger.excess:
            return sentence(f"there are {ledger.excess}. Correct that, and hints will return")
        if ledger.turns_left is not None and ledger.turns_left <= len(self.passed_over(ledger.you)):
            return "You have had your last turn."
        if not (view.tickets or view.offered or view.owners):
            return "Hints begin once you have entered some tickets or routes."
        return None


def _last_turns(ledger: Ledger) -> dict[int, LastTurn]:
    """What the others have done since your last whole turn."""
    turns: dict[int, LastTurn] = {}
    recent = (each for each in ledger.history() if each.turns > ledger.turns - len(ledger.names))
    for each in recent:
        if isinstance(deed := each.entry, e.Deed) and each.before and not each.void:
            if deed.seat == ledger.you:
                turns = turns if each.mid_turn else {}
            elif moves := _as_moves(deed):
                earlier = turns[deed.seat].moves if each.before.drawn and deed.seat in turns else ()
                route = deed.route if isinstance(deed, e.Claimed) else None
                turns[deed.seat] = LastTurn((*earlier, *moves), route)
    return turns


def _as_moves(deed: e.Deed) -> Sequence[Move]:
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
