"""Moves and threats in a few words, for the command line and the window alike."""

from solvers.ttr.planner.plan import Threat
from solvers.ttr.rules.cards import LOCOMOTIVE, describe
from solvers.ttr.rules.moves import (
    BuildStation,
    Claim,
    DrawCard,
    DrawTickets,
    Keep,
    Move,
    Pass,
    PayTunnel,
    TakeCard,
    Withdraw,
)
from solvers.wording import counted, listed


def move_title(move: Move, with_payment: bool = False) -> str:
    """
    >>> move_title(TakeCard("red"))
    'Take the red card'
    """
    match move:
        case Claim(route, pay):
            return f"Claim {route}" + (f" with {describe(pay)}" if with_payment else "")
        case TakeCard(card):
            return "Take the locomotive" if card == LOCOMOTIVE else f"Take the {card} card"
        case DrawCard():
            return "Draw from the deck"
        case DrawTickets():
            return "Draw tickets"
        case Keep(tickets):
            return f"Keep {listed([str(ticket) for ticket in tickets])}"
        case BuildStation(city, pay):
            return f"Build a station in {city}" + (f" with {describe(pay)}" if with_payment else "")
        case PayTunnel(pay):
            return f"Pay {describe(pay)} more"
        case Withdraw():
            return "Withdraw from the tunnel"
        case Pass():
            return "Pass"


def threat_cost(threat: Threat) -> str:
    if threat.tickets_lost:
        return f"fails {counted(len(threat.tickets_lost), 'ticket')}"
    return ("" if threat.exact else "about ") + counted(threat.extra_trains, "more train")
