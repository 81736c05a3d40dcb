"""Moves, threats and the race in a few words, for the command line and the window alike."""

from collections.abc import Sequence

from solvers.ttr.advice.advisor import Advice
from solvers.ttr.advice.opponents import Block
from solvers.ttr.advice.race import race_of
from solvers.ttr.planner.plan import Threat
from solvers.ttr.rules import moves
from solvers.ttr.rules.board import Ticket
from solvers.ttr.rules.cards import LOCOMOTIVE, describe
from solvers.ttr.rules.moves import Move
from solvers.ttr.rules.view import View
from solvers.wording import counted, listed, percent


def move_title(move: Move, with_payment: bool = False) -> str:
    """Return a move as a short command.

    >>> move_title(moves.TakeCard("red"))
    'Take the red card'
    """
    match move:
        case moves.Claim(route, pay):
            return f"Claim {route}" + (f" with {describe(pay)}" if with_payment else "")
        case moves.TakeCard(card):
            return "Take the locomotive" if card == LOCOMOTIVE else f"Take the {card} card"
        case moves.DrawCard():
            return "Draw from the deck"
        case moves.DrawTickets():
            return "Draw tickets"
        case moves.Keep(tickets):
            return f"Keep {listed([str(ticket) for ticket in tickets])}"
        case moves.BuildStation(city, pay):
            return f"Build a station in {city}" + (f" with {describe(pay)}" if with_payment else "")
        case moves.PayTunnel(pay):
            return f"Pay {describe(pay)} more"
        case moves.Withdraw():
            return "Withdraw from the tunnel"
        case moves.Pass():
            return "Pass"


def threat_cost(threat: Threat) -> str:
    """Return what losing a route would cost, such as "2 more trains" or "fails 1 ticket"."""
    if threat.tickets_lost:
        return f"fails {counted(len(threat.tickets_lost), 'ticket')}"
    return ("" if threat.exact else "about ") + counted(threat.extra_trains, "more train")


def give_up_words(ticket: Ticket, why: str) -> str:
    """Return a sentence that says that the plan gives up a ticket, and why."""
    return f"The plan gives up {ticket}, which costs {counted(ticket.points, 'point')}: {why}."


def block_words(view: View, block: Block, names: Sequence[str]) -> str:
    """Return sentences that say which opponent needs a route, and what its loss would cost."""
    more = counted(block.extra_trains, "more train")
    harm = f"would take {more}" if block.extra_trains else "would be cut off"
    need = f"{names[block.seat]} probably needs {block.route} ({percent(block.chance)})"
    lacking = "it or a station" if view.board.stations else "it"
    return f"{need}. Without {lacking}, {block.ticket} {harm}."


def race_words(view: View, advice: Advice, names: Sequence[str]) -> str:
    """Return sentences on how soon the game can end, and how long the plan's tickets take."""
    if view.turns_left or not advice.outlook:
        return "The last round has begun: this is your last turn."
    race = race_of(view, advice.moves[0].move, advice.outlook, advice.clock)
    if race.rival is None:
        return race.summary()
    turns = counted(race.rival_turns, "turn")
    return f"{names[race.rival]} could start the last round in {turns}. {race.summary()}"
