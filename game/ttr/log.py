"""The game so far in words. It tells only what everyone at the table saw."""

import re
from typing import NamedTuple

from game.ttr.match import TtrMatch
from game.ttr.views import art
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.ttr import (
    BuildStation,
    Claim,
    DrawCard,
    DrawTickets,
    Keep,
    Move,
    Pass,
    PayTunnel,
    Phase,
    Route,
    TakeCard,
    Tunnel,
)
from solvers.ttr.rules.cards import LOCOMOTIVE, describe
from solvers.wording import counted, listed

RESET = "Three locomotives were face up, so all five cards were replaced."


class Entry(NamedTuple):
    words: str
    seat: int | None = None  # None for the game's own announcements
    route: Route | None = None


def last_round(name: str) -> str:
    return f"Last round! {name} ran low on trains, so everyone has one more turn."


def read_log(match: TtrMatch) -> list[Entry]:
    """One entry a turn, the oldest first."""
    entries: list[Entry] = []
    turn = 0  # where the present turn's entry is
    for index, move in enumerate(match.moves[: match.cursor]):
        before, after = match.states[index : index + 2]
        name = match.seats[before.seat].name
        if before.phase is Phase.TURN or not before.round:
            turn = len(entries)
            route = move.route if isinstance(move, Claim) else None
            entries.append(Entry(f"{name} {_deed(move, after.tunnel)}.", before.seat, route))
        elif before.tunnel and before.phase is Phase.TUNNEL:
            end = "withdrew"
            if isinstance(move, PayTunnel):
                end = f"paid {describe(move.pay)} more, and scored {before.tunnel.route.points}"
            entries[turn] = entries[turn]._replace(words=f"{entries[turn].words[:-1]}, then {end}.")
        else:
            rest = f"kept {len(move.tickets)}" if isinstance(move, Keep) else _card(move)
            words = f"{entries[turn].words[:-1]} and {rest}."
            twice = f"{_card(DrawCard())} and {_card(DrawCard())}"
            words = re.sub(r"took (\w+) and \1\.$", r"took two \1.", words)
            entries[turn] = Entry(words.replace(twice, "two from the deck"), before.seat)
        if after.piles.resets > before.piles.resets:
            entries.append(Entry(RESET))
        if before.turns_left is None and after.turns_left is not None:
            entries.append(Entry(last_round(name)))
    return entries


def draw_log(ui: Ui, box: Box, match: TtrMatch, entries: list[Entry]) -> Route | None:
    """The newest on top. Returns the route of the entry under the mouse."""
    canvas, pointed = ui.canvas, None
    with scrolling(ui, box, "Log") as column:
        if not entries:
            canvas.text(
                "Each move will be listed here.", column.take(24), theme.CAPTION, theme.FAINT
            )
        for age, (words, seat, route) in enumerate(reversed(entries)):
            row = column.take(canvas.height_of(words, theme.CAPTION, column.w - 26) + 8)
            if row.bottom < box.y or row.y > box.bottom:
                continue
            if route and ui.cover(f"Log entry {age}", row).hovered:
                canvas.rect(row, theme.RAISED, 6)
                pointed = route
            ink = theme.TEXT if age < len(match.seats) else theme.FAINT
            if seat is not None:
                colour = art.LIVERIES[match.seats[seat].colour]
                canvas.circle((row.x + 11, row.y + 12), 5.5, colour, art.PARCHMENT, 1)
            words_box = Box(row.x + 24, row.y + 4, column.w - 26, 0)
            canvas.paragraph(words, words_box, theme.CAPTION, theme.GOLD if seat is None else ink)
    return pointed


def turned_up(tunnel: Tunnel) -> str:
    return (
        f"the cards turned up were {listed(tunnel.turned)}"
        if tunnel.turned
        else "no card was left to turn up"
    )


def _deed(move: Move, tunnel: Tunnel | None) -> str:
    match move:
        case Claim(route, pay) if tunnel and tunnel.extra:
            return f"tried the tunnel {route} with {describe(pay)}; {turned_up(tunnel)}"
        case BuildStation(city, pay):
            return f"built a station in {city} with {describe(pay)}"
        case Claim(route, pay):
            return f"claimed {route} with {describe(pay)}, for {counted(route.points, 'point')}"
        case Keep(tickets):
            return f"kept {counted(len(tickets), 'ticket')}"
        case DrawTickets():
            return "drew tickets"
        case Pass():
            return "had no move, and passed"
    return f"took {_card(move)}"


def _card(move: Move) -> str:
    if isinstance(move, TakeCard):
        return "a locomotive" if move.card == LOCOMOTIVE else move.card
    return "one from the deck"
