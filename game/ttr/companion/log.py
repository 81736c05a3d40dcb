"""The companion's log: the entries in words, with a line for each turn or correction."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from game.ttr.companion import entries as e
from game.ttr.companion.table_state import TableState
from solvers.ttr import Route
from solvers.ttr.rules.cards import LOCOMOTIVE, describe
from solvers.wording import counted, listed, sentence


class EntryLine(NamedTuple):
    """One line of the log, which tells the entries from `start` up to `stop`."""

    start: int
    stop: int
    seat: int | None  # the seat whose turn it was, or None if the line is not a turn
    words: str
    warning: str | None  # why one of its entries cannot be right
    route: Route | None  # the route to show when the line is pointed at


def read_log(table: TableState) -> list[EntryLine]:
    """Return the lines of the log that lead to this table, oldest first."""
    history = table.history()
    starts = [n for n in range(len(history) - 1) if not _continues(history[n], history[n + 1])]
    return [
        _line(start, stop, history[start : stop + 1])
        for start, stop in pairwise([*starts, len(history) - 1])
    ]


def _continues(before: TableState, after: TableState) -> bool:
    """Return whether the entry that made `after` belongs on the same line as the one before."""
    last = before.entry
    entry = after.entry
    if isinstance(entry, e.TurnedUpCard) and isinstance(last, e.TookCard | e.TurnedUpCard):
        return True
    if (
        before.mid_turn
        and not isinstance(last, e.SetPosition)
        and not isinstance(entry, e.SetPosition)
    ):
        return not isinstance(entry, e.PlayerAction) or before.turn in (entry.seat, None)
    return isinstance(entry, e.SetHand | e.SetCount | e.SetTurn) and _subject(entry) == _subject(
        last
    )


def _subject(entry: e.Entry | None) -> object:
    """Return a key that is equal for corrections of one kind, which the log merges."""
    return (entry.seat, entry.things) if isinstance(entry, e.SetCount) else type(entry)


def _line(start: int, stop: int, tables: Sequence[TableState]) -> EntryLine:
    """Return the log's line for a range of entries, given the tables before and after each."""
    first, last = tables[0], tables[-1]
    entries = [table.entry for table in tables[1:] if table.entry]
    actions = [entry for entry in entries if isinstance(entry, e.PlayerAction)]
    others = (entry for entry in entries if isinstance(entry, e.Correction))
    parts = [_correction(first, last, [*same][-1]) for _, same in groupby(others, _subject)]
    if turned := [entry.card for entry in entries if isinstance(entry, e.TurnedUpCard)]:
        parts.insert(0, f"{listed(turned)} came up")
    if actions:
        parts.insert(0, f"{last.who(actions[0].seat)} {_turn_words(actions)}")
    if first.turns_left is None and last.turns_left is not None and actions:
        parts.append("the last round began")
    warning = next((sentence(table.warning) for table in tables[1:] if table.warning), None)
    route = next((each.route for each in entries if hasattr(each, "route")), None)
    seat = actions[0].seat if actions and last.turn is not None else None
    return EntryLine(start, stop, seat, sentence("; ".join(parts)), warning, route)


def _turn_words(actions: Sequence[e.PlayerAction]) -> str:
    """Return what a player did in one turn, in words and without the player's name."""
    match actions:
        case [e.DrewCard(card=None), e.DrewCard(card=None)]:
            return "drew two from the deck"
        case [e.DrewCard(card=str(one)), e.DrewCard(card=str(other))]:
            return f"drew {describe(Counter([one, other]))} from the deck"
        case [e.TookCard(card=one), e.TookCard(card=other)]:
            return f"took {describe(Counter([one, other]))}"
        case [e.MissedTurn()]:
            return "had a turn that was not entered, counted as two cards"
        case [e.TriedTunnel(), e.ClaimedRoute() | e.WithdrewFromTunnel() as end]:
            return _action_words(end)
    return listed(list(map(_action_words, actions)))


def _action_words(action: e.PlayerAction) -> str:
    """Return one action in words, in the past tense and without the player's name."""
    match action:
        case e.TookCard(card=card):
            return f"took {_card(card)}"
        case e.DrewCard(card=card):
            return f"drew {_card(card) if card else 'one'} from the deck"
        case e.ClaimedRoute(_, route, pay, extra):
            if pay:
                return f"claimed {route} with {describe(pay)}"
            if extra:
                return f"claimed {route} with {counted(extra, 'extra card')}"
            return f"claimed {route}"
        case e.TriedTunnel(_, route, pay, matches):
            return f"offered {describe(pay)} for {route}, which cost {matches} more"
        case e.WithdrewFromTunnel(route=route):
            return f"withdrew from the tunnel {route}"
        case e.BuiltStation(_, city, pay):
            return f"built a station in {city}" + (f" with {describe(pay)}" if pay else "")
        case e.OfferedTickets(tickets=tickets):
            return f"looked at {counted(len(tickets), 'ticket')}"
        case e.KeptTickets(_, count, tickets):
            return f"kept {listed(list(map(str, tickets))) or counted(count, 'new ticket')}"
    return "a card that was not entered"


def _card(card: str) -> str:
    """Return a card's name for a sentence: its colour, or "a locomotive"."""
    return "a locomotive" if card == LOCOMOTIVE else card


def _correction(before: TableState, after: TableState, entry: e.Correction) -> str:
    """Return a correction in words, such as "Ada held 5 cards"."""
    match entry:
        case e.SetHand(cards):
            return "your hand is " + ("not entered" if cards is None else describe(cards))
        case e.SetFaceUpCard(slot, card):
            return f"face-up card {slot + 1} is {_card(card) if card else 'unknown'}"
        case e.SetRouteOwner(route, owner):
            return f"{route} belongs to {'nobody' if owner is None else after.who(owner, 'you')}"
        case e.SetStationOwner(city, owner):
            return f"{city} has {'no' if owner is None else after.whose(owner, 'your')} station"
        case e.SetCount(seat, things, count):
            return f"{after.who(seat, 'you')} held {counted(count, things.removesuffix('s'))}"
        case e.SetTickets(seat, tickets):
            names = listed(list(map(str, tickets))) or "none"
            return f"{after.whose(seat, 'your')} tickets: {names}"
        case e.SetTurn(seat, left):
            last = f", with {counted(left, 'turn')} left" if left else ""
            return f"{after.whose(seat, 'your')} turn{last}"
    owners = after.view.owners
    earlier = before.view.owners
    new = [route for route, seat in owners.items() if earlier.get(route) != seat]
    if len(new) == 1:
        return f"{new[0]} belongs to {after.who(owners[new[0]], 'you')}"
    return f"the table as it stood, with {counted(len(owners), 'route')} claimed"
