"""What a move is for, as routes or tickets that the board can show one by one."""

from typing import NamedTuple

from solvers.ttr.advice.plan_details import claimed_by
from solvers.ttr.planner.paths import open_network
from solvers.ttr.rules import moves
from solvers.ttr.rules.board import Route, Ticket
from solvers.ttr.rules.cards import GREY, LOCOMOTIVE
from solvers.ttr.rules.moves import Move
from solvers.ttr.rules.view import View
from solvers.wording import counted

_TICKETS_SHOWN = 6


class Purpose(NamedTuple):
    """The routes or tickets that a move is for, under a title."""

    title: str
    items: tuple[tuple[Route | Ticket, str], ...]  # each with a short caption


def purpose_of(view: View, move: Move, plan: tuple[Route, ...]) -> Purpose:
    """Return the routes or tickets that a move is for. `plan` has the plan's unclaimed routes."""
    if claim := claimed_by(view, move):
        plan = (claim[0], *(route for route in plan if route.cities != claim[0].cities))
        return _routes("This claim, and the plan", plan)
    match move:
        case moves.DrawTickets():
            return _nearest_tickets(view)
        case moves.Keep(tickets):
            return Purpose("You keep", tuple((t, counted(t.points, "point")) for t in tickets))
        case moves.BuildStation(city):
            foreign = (route for route, seat in view.owners.items() if seat != view.seat)
            lent = tuple(route for route in foreign if city in route.cities)
            return _routes("It can lend you one of", lent)
        case moves.TakeCard(card) if card != LOCOMOTIVE:
            if fitting := tuple(r for r in plan if r.colour in (card, GREY) and r.length > r.ferry):
                return _routes(f"Planned routes that take {card}", fitting)
    return _routes("The plan", plan) if plan else _routes("Your routes", view.routes)


def _routes(title: str, routes: tuple[Route, ...]) -> Purpose:
    """Return a list of routes under a title, each captioned with its length and colour."""
    return Purpose(title, tuple((route, f"{route.length} {route.colour}") for route in routes))


def _nearest_tickets(view: View) -> Purpose:
    """List the tickets that the player might draw and that need the fewest more trains."""
    board = view.board
    network = open_network(view, view.seat, view.network)
    others = (t for t in board.tickets if t not in view.tickets and t not in board.long_tickets)
    needs = {t: trains for t in others if (trains := network.trains(*t.cities)) is not None}
    nearest = sorted(needs, key=lambda ticket: (needs[ticket], -ticket.points))[:_TICKETS_SHOWN]
    items = ((t, counted(needs[t], "more train") if needs[t] else "joined") for t in nearest)
    return Purpose("Unseen tickets nearest your routes", tuple(items))
