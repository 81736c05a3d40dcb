"""The companion's log: the entries in words, with a line for each turn or correction."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from game.ttr.companion import entries as e
from game.ttr.companion.ledger import Ledger
from solvers.ttr import Route
from solvers.ttr.rules.cards import LOCOMOTIVE, describe
from solvers.wording import counted, listed, sentence


class Line(NamedTuple):
    """One line of the log, which tells the entries from `start` up to `stop`."""

    start: int
    stop: int
    seat: int | None  # the seat whose turn it was, or None if the line is not a turn
    words: str
    doubt: str | None  # why one of its entries cannot be right
    route: Route | None  # the route to show when the line is pointed at


def read_journal(ledger: Ledger) -> list[Line]:
    """Return the lines of the log that lead to this table, oldest first."""
    history = ledger.history()
    starts = [n for n in range(len(history) - 1) if not _continues(history[n], history[n + 1])]
    return [
        _line(start, stop, history[start : stop + 1])
        for start, stop in pairwise([*starts, len(history) - 1])
    ]


def _continues(before: Ledger, after: Ledger) -> bool:
    """Return whether the entry that made `after` belongs on the same line as the one before."""
    last = before.entry
    entry = after.entry
    if isinstance(entry, e.Turned) and isinstance(last, e.Took | e.Turned):
        return True
    if before.mid_turn and not isinstance(last, e.Stood) and not isinstance(entry, e.Stood):
        return not isinstance(entry, e.Deed) or before.turn in (entry.seat, None)
    return isinstance(entry, e.Hand | e.Counted | e.Next) and _subject(entry) == _subject(last)


def _subject(entry: e.Entry | None) -> object:
    """Return a key that is equal for corrections of one kind, which the log merges."""
    return (entry.seat, entry.things) if isinstance(entry, e.Counted) else type(entry)


def _line(start: int, stop: int, ledgers: Sequence[Ledger]) -> Line:
    """Return the log's line for a range of entries, given the tables before and after each."""
    first, last = ledgers[0], ledgers[-1]
    entries = [ledger.entry for ledger in ledgers[1:] if ledger.entry]
    deeds = [entry for entry in entries if isinstance(entry, e.Deed)]
    others = (entry for entry in entries if isinstance(entry, e.Correction))
    parts = [_correction(first, last, [*same][-1]) for _, same in groupby(others, _subject)]
    if turned := [entry.card for entry in entries if isinstance(entry, e.Turned)]:
        parts.insert(0, f"{listed(turned)} came up")
    if deeds:
        parts.insert(0, f"{last.who(deeds[0].seat)} {_deeds(deeds)}")
    if first.turns_left is None and last.turns_left is not None and deeds:
        parts.append("the last round began")
    doubt = next((sentence(ledger.doubt) for ledger in ledgers[1:] if ledger.doubt), None)
    route = next((each.route for each in entries if hasattr(each, "route")), None)
    seat = deeds[0].seat if deeds and last.turn is not None else None
    return Line(start, stop, seat, sentence("; ".join(parts)), doubt, route)


def _deeds(deeds: Sequence[e.Deed]) -> str:
    """Return what a player did in one turn, in words and without the player's name."""
    match deeds:
        case [e.Drew(card=None), e.Drew(card=None)]:
            return "drew two from the deck"
        case [e.Drew(card=str(one)), e.Drew(card=str(other))]:
            return f"drew {describe(Counter([one, other]))} from the deck"
        case [e.Took(card=one), e.Took(card=other)]:
            return f"took {describe(Counter([one, other]))}"
        case [e.Missed()]:
            return "had a turn that was not entered, counted as two cards"
        case [e.Tried(), e.Claimed() | e.Withdrew() as end]:
            return _deed(end)
    return listed(list(map(_deed, deeds)))


def _deed(deed: e.Deed) -> str:
    """Return one action in words, in the past tense and without the player's name."""
    match deed:
        case e.Took(card=card):
            return f"took {_card(card)}"
        case e.Drew(card=card):
            return f"drew {_card(card) if card else 'one'} from the deck"
        case e.Claimed(_, route, pay, extra):
            if pay:
                return f"claimed {route} with {describe(pay)}"
            if extra:
                return f"claimed {route} with {counted(extra, 'extra card')}"
            return f"claimed {route}"
        case e.Tried(_, route, pay, matches):
            return f"offered {describe(pay)} for {route}, which cost {matches} more"
        case e.Withdrew(route=route):
            return f"withdrew from the tunnel {route}"
        case e.Built(_, city, pay):
            return f"built a station in {city}" + (f" with {describe(pay)}" if pay else "")
        case e.Offered(tickets=tickets):
            return f"looked at {counted(len(tickets), 'ticket')}"
        case e.Kept(_, count, tickets):
            return f"kept {listed(list(map(str, tickets))) or counted(count, 'new ticket')}"
    return "a card that was not entered"


def _card(card: str) -> str:
    """Return a card's name for a sentence: its colour, or "a locomotive"."""
    return "a locomotive" if card == LOCOMOTIVE else card


def _correction(before: Ledger, after: Ledger, entry: e.Correction) -> str:
    """Return a correction in words, such as "Ada held 5 cards"."""
    match entry:
        case e.Hand(cards):
            return "your hand is " + ("not entered" if cards is None else describe(cards))
        case e.Shown(slot, card):
            return f"face-up card {slot + 1} is {_card(card) if card else 'unknown'}"
        case e.Placed(route, owner):
            return f"{route} belongs to {'nobody' if owner is None else after.who(owner, 'you')}"
        case e.Sited(city, owner):
            return f"{city} has {'no' if owner is None else after.whose(owner, 'your')} station"
        case e.Counted(seat, things, count):
            return f"{after.who(seat, 'you')} held {counted(count, things.removesuffix('s'))}"
        case e.Holds(seat, tickets):
            names = listed(list(map(str, tickets))) or "none"
            return f"{after.whose(seat, 'your')} tickets: {names}"
        case e.Next(seat, left):
            last = f", with {counted(left, 'turn')} left" if left else ""
            return f"{after.whose(seat, 'your')} turn{last}"
    owners = after.view.owners
    earlier = before.view.owners
    new = [route for route, seat in owners.items() if earlier.get(route) != seat]
    if len(new) == 1:
        return f"{new[0]} belongs to {after.who(owners[new[0]], 'you')}"
    return f"the table as it stood, with {counted(len(owners), 'route')} claimed"
