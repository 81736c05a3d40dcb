"""The log of a game in words. It tells only what everyone at the table saw."""

import re
from typing import NamedTuple

from game.ttr.match import TtrMatch
from solvers import ttr
from solvers.ttr import Move, Phase, Route, State, Tunnel
from solvers.ttr.rules.cards import LOCOMOTIVE, describe
from solvers.wording import counted, listed

RESET = "Three locomotives were face up, so all five cards were replaced."
_MOVES_A_TURN = 2  # the most moves that one turn can have


class LogLine(NamedTuple):
    """One line of the log: a player's turn, or an announcement."""

    words: str
    seat: int | None = None  # None for the game's own announcements
    route: Route | None = None  # the route that was claimed or tried


class LastTurn(NamedTuple):
    """The moves of a player's latest turn."""

    moves: tuple[Move, ...]
    route: Route | None  # the route on which the turn put a train


def laid_by(before: State, after: State) -> Route | None:
    """Return the route that the mover gained between two states, or None.

    The move alone does not tell, since a tunnel is gained only once it is paid for.
    """
    seat = before.seat
    return next(iter(after.players[seat].routes[len(before.players[seat].routes) :]), None)


def last_round(name: str) -> str:
    """Return the announcement that this player has started the last round."""
    return f"Last round! {name} ran low on trains, so everyone has one more turn."


def read_log(match: TtrMatch) -> list[LogLine]:
    """Return the match's log, oldest first: a line for each turn and each announcement."""
    lines: list[LogLine] = []
    turn = 0  # the index of the present turn's line
    for before, move, after in match.played():
        name = match.seats[before.seat].name
        if before.phase is Phase.TURN or not before.round:
            turn = len(lines)
            route = move.route if isinstance(move, ttr.Claim) else None
            lines.append(
                LogLine(f"{name} {_action_words(move, after.tunnel)}.", before.seat, route)
            )
        elif before.tunnel and before.phase is Phase.TUNNEL:
            end = "withdrew"
            if isinstance(move, ttr.PayTunnel):
                end = f"paid {describe(move.pay)} more, and scored {before.tunnel.route.points}"
            lines[turn] = lines[turn]._replace(words=f"{lines[turn].words[:-1]}, then {end}.")
        else:
            rest = f"kept {len(move.tickets)}" if isinstance(move, ttr.Keep) else _card(move)
            words = f"{lines[turn].words[:-1]} and {rest}."
            twice = f"{_card(ttr.DrawCard())} and {_card(ttr.DrawCard())}"
            words = re.sub(r"took (\w+) and \1\.$", r"took two \1.", words)
            lines[turn] = LogLine(words.replace(twice, "two from the deck"), before.seat)
        if after.piles.resets > before.piles.resets:
            lines.append(LogLine(RESET))
        if before.turns_left is None and after.turns_left is not None:
            lines.append(LogLine(last_round(name)))
    return lines


def last_turns(match: TtrMatch, seat: int) -> dict[int, LastTurn]:
    """Return the other players' turns since this seat's last whole turn, by seat, oldest first."""
    turns: dict[int, LastTurn] = {}
    for before, move, after in match.played()[-_MOVES_A_TURN * (len(match.seats) + 1) :]:
        if before.seat == seat:
            if after.seat != seat or not before.round:  # the seat's own turn has ended
                turns = {}
        elif before.round:
            earlier = turns.get(before.seat) if before.phase is not Phase.TURN else None
            moves = (*earlier.moves, move) if earlier else (move,)
            turns[before.seat] = LastTurn(moves, laid_by(before, after))
    return turns


def turned_up(tunnel: Tunnel) -> str:
    """Return words that list the cards turned up for a tunnel."""
    if not tunnel.turned:
        return "no card was left to turn up"
    return f"the cards turned up were {listed(tunnel.turned)}"


def _action_words(move: Move, tunnel: Tunnel | None) -> str:
    """Return the first move of a turn in words, in the past tense and without the player's name."""
    match move:
        case ttr.Claim(route, pay) if tunnel and tunnel.extra:
            return f"tried the tunnel {route} with {describe(pay)}; {turned_up(tunnel)}"
        case ttr.BuildStation(city, pay):
            return f"built a station in {city} with {describe(pay)}"
        case ttr.Claim(route, pay):
            return f"claimed {route} with {describe(pay)}, for {counted(route.points, 'point')}"
        case ttr.Keep(tickets):
            return f"kept {counted(len(tickets), 'ticket')}"
        case ttr.DrawTickets():
            return "drew tickets"
        case ttr.Pass():
            return "had no move, and passed"
    return f"took {_card(move)}"


def _card(move: Move) -> str:
    """Return words for the card that a move took, without naming one from the deck."""
    if isinstance(move, ttr.TakeCard):
        return "a locomotive" if move.card == LOCOMOTIVE else move.card
    return "one from the deck"
