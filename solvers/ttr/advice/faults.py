"""Naming what is wrong with a move, and hinting at a better one without giving it away."""

from typing import NamedTuple

from solvers.ttr.advice.outlook import Outlook, claimed_by
from solvers.ttr.engine import features as f
from solvers.ttr.engine.simulator import Option
from solvers.ttr.rules.board import Route
from solvers.ttr.rules.cards import LOCOMOTIVE, Cards, subtract
from solvers.ttr.rules.moves import BuildStation, DrawCard, DrawTickets, Keep, Move, TakeCard
from solvers.ttr.rules.view import View
from solvers.wording import counted


class Fault(NamedTuple):
    kind: str
    headline: str


def fault_of(view: View, played: Option, best: Option, outlook: Outlook) -> Fault:
    """`outlook` is the best move's."""
    move, better = played.move, best.move
    claim, missed = claimed_by(view, move), claimed_by(view, better)
    if isinstance(move, Keep) and isinstance(better, Keep):
        more = len(move.tickets) - len(better.tickets)
        words = "too many" if more > 0 else "too few" if more else "the wrong"
        return Fault("Wrong tickets", f"You kept {words} tickets")
    if isinstance(move, DrawTickets):
        return Fault("Wrong tickets", "It was no time for more tickets")
    if isinstance(better, DrawTickets):
        return Fault("Wrong tickets", "It was time to draw tickets")
    if claim and missed and claim[0].cities == missed[0].cities:
        if (wasted := _wild(claim) - _wild(missed)) > 0:
            return Fault(
                "Wasted locomotives", f"You could have saved {counted(wasted, LOCOMOTIVE)}"
            )
        return Fault("Misspent cards", "The right route, but the wrong cards")
    if view.turns_left:
        return Fault("Last turns", "Your last turn had a better use")
    if claim and played.features[f.ENDS_GAME] and not best.features[f.ENDS_GAME]:
        return Fault("Last turns", "You started the last round too soon")
    if missed:
        return _missed(view, claim, missed[0], best, outlook)
    if claim and _wild(claim) > 0:
        spent = counted(_wild(claim), LOCOMOTIVE)
        return Fault("Wasted locomotives", f"{claim[0]} was not worth {spent} yet")
    if claim and not _is_needed(claim[0], outlook):
        return Fault("Needless routes", f"Your tickets did not need {claim[0]}")
    if claim:
        return Fault("Early claims", f"{claim[0]} could wait")
    if isinstance(better, BuildStation):
        return Fault("Stations", f"{better.city} was the place for a station")
    if isinstance(move, BuildStation):
        return Fault("Stations", "That station was not worth its price")
    if view.tunnel:
        return Fault("Misspent cards", "The tunnel was not worth its price")
    return Fault("Wrong cards", "There was a better card to take")


def _missed(
    view: View, claim: tuple[Route, Cards] | None, route: Route, best: Option, outlook: Outlook
) -> Fault:
    if claim and not view.price(route).payments(subtract(view.hand or {}, claim[1])):
        return Fault("Misspent cards", f"You spent the cards that {route} needed")
    if _is_needed(route, outlook):
        return Fault("Late links", f"You left {route} open")
    if best.features[f.ENDS_GAME]:
        return Fault("Last turns", "It was time to start the last round")
    if best.features[f.HARM] and not best.features[f.IN_EXTRAS]:
        return Fault("Missed blocks", f"You could have blocked at {route}")
    return Fault("Missed points", f"You passed up {route}")


def idea_and_place(view: View, move: Move, outlook: Outlook) -> tuple[str, str]:
    if isinstance(move, Keep):
        idea = "Tickets that share routes cost few trains, and one that fails costs its points."
        return idea, f"Keep {len(move.tickets)} of the {len(view.offered)}."
    if view.tunnel:
        needed = "needs" if _is_needed(view.tunnel.route, outlook) else "can do without"
        return "Weigh the extra cards against a lost turn.", f"The best plan {needed} this tunnel."
    if claim := claimed_by(view, move):
        needed = (
            "that your tickets need" if _is_needed(claim[0], outlook) else "beyond your tickets"
        )
        return f"It is time to claim a route {needed}.", f"Look at {claim[0].a}."
    if isinstance(move, BuildStation):
        return "An opponent’s route could serve you.", f"Look at {move.city}."
    if isinstance(move, DrawTickets):
        return "Think beyond the tickets that you hold.", "Look at the deck of tickets."
    if isinstance(move, TakeCard | DrawCard):
        place = (
            "Look at the face-up cards."
            if isinstance(move, TakeCard)
            else "Look past the face-up cards."
        )
        return "Work out which cards your routes still lack, and collect.", place
    return "You have no choice.", "Nothing can be taken."


def _is_needed(route: Route, outlook: Outlook) -> bool:
    return any(route.cities == step.cities for step in outlook.campaign.core)


def _wild(claim: tuple[Route, Cards]) -> int:
    return claim[1].get(LOCOMOTIVE, 0) - claim[0].ferry
