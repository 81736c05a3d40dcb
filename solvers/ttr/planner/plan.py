"""The plan: the fewest more trains that join all the tickets together."""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass

from solvers.jobs import Work, finish
from solvers.ttr.planner.paths import Status, open_network, report_tickets, with_loans
from solvers.ttr.rules.board import Route, Ticket, trains_in
from solvers.ttr.rules.cards import COLOURS, GREY, LOCOMOTIVE, Cards
from solvers.ttr.rules.view import View

_THREAT_TERMINALS = 12  # a threat costs a whole plan for each route, so it stays exact less far


@dataclass(frozen=True)
class Threat:
    """What it would cost if an opponent took a route of the plan."""

    route: Route
    extra_trains: int  # for the tickets that could still be joined
    tickets_lost: tuple[Ticket, ...]  # cut off, or out of reach of the trains left
    exact: bool


@dataclass(frozen=True)
class Plan:
    """The fewest more trains that join the tickets, and what losing each route would cost."""

    routes: tuple[Route, ...]
    exact: bool
    cards_needed: Cards  # by route colour, after the hand's coloured cards; locomotives fill any
    threats: tuple[Threat, ...]  # the costliest first, leaving out routes that cost nothing to lose

    @property
    def trains(self) -> int:
        """The trains on all its routes."""
        return trains_in(self.routes)


def make_plan(view: View) -> Plan:
    """The cheapest network for every ticket of the view's that is not impossible."""
    return finish(planning(view))


def planning(view: View, with_threats: bool = True) -> Generator[Work, None, Plan]:
    """`make_plan` as a job."""
    yield Work("Joining the tickets")
    view = with_loans(view)
    tickets = _open_tickets(view, view.tickets)
    routes, exact = open_network(view, view.seat, view.network).join(tickets)
    routes = _best_halves(view, routes)
    if routes and view.players[view.seat].stations:
        exact = False  # what the stations lend was chosen by an estimate
    threats = []
    for route in routes if with_threats else ():
        yield Work("Testing the plan's weak spots")
        threats.append(_threat(view, route, routes, tickets, exact))
    threats.sort(key=lambda t: (-sum(lost.points for lost in t.tickets_lost), -t.extra_trains))
    costly = tuple(threat for threat in threats if threat.tickets_lost or threat.extra_trains)
    return Plan(routes, exact, cards_needed(routes, view.hand or {}), costly)


def cards_needed(routes: Sequence[Route], hand: Cards) -> dict[str, int]:
    """The cards that the routes lack. Grey routes take the sets that coloured ones leave over."""
    spare = Counter({colour: hand.get(colour, 0) for colour in COLOURS})
    spare.subtract(Counter(r.colour for r in routes for _ in range(r.length - r.ferry)))
    needed = {colour: -spare[colour] for colour in COLOURS if spare[colour] < 0}
    sets = [spare[colour] for colour in COLOURS if spare[colour] > 0]
    greys = sorted((r.length - r.ferry for r in routes if r.colour == GREY), reverse=True)
    if short := sum(greys) - _most_cards_used(greys, sets):
        needed[GREY] = short
    if (wild := sum(route.ferry for route in routes) - hand.get(LOCOMOTIVE, 0)) > 0:
        needed[LOCOMOTIVE] = wild
    return needed


def _most_cards_used(lengths: list[int], sets: list[int]) -> int:
    """How many cards the grey routes can take from the sets, when each route uses just one set."""
    leftovers = {tuple(sorted(sets))}
    for length in lengths:
        leftovers = {
            tuple(sorted((*left[:i], max(0, left[i] - length), *left[i + 1 :])))
            for left in leftovers
            for i in range(len(left))
        } or leftovers
    return sum(sets) - min(map(sum, leftovers))


def _open_tickets(view: View, tickets: Sequence[Ticket]) -> list[Ticket]:
    return [r.ticket for r in report_tickets(view, tickets) if r.status is Status.OPEN]


def _best_halves(view: View, routes: tuple[Route, ...]) -> tuple[Route, ...]:
    """The same network, taking of each double the colour with more cards to spare."""
    spare = Counter(view.hand or {})
    halves = {
        r: [
            h
            for h in view.board.between(*r.cities)
            if h in view.open_routes and h.length == r.length
        ]
        for r in routes
    }
    chosen = []
    for route in sorted(routes, key=lambda route: len(halves[route])):
        best = max(halves[route], key=lambda half: spare[half.colour])
        spare[best.colour] -= best.length
        chosen.append(best)
    return tuple(sorted(chosen))


def _threat(
    view: View, route: Route, plan: Sequence[Route], tickets: list[Ticket], exact: bool
) -> Threat:
    network = open_network(view, view.seat, view.network, route)
    needs = ((ticket, network.trains(*ticket.cities)) for ticket in tickets)
    lost = tuple(ticket for ticket, trains in needs if trains is None or trains > view.trains)
    rest = [ticket for ticket in tickets if ticket not in lost]
    routes, still_exact = network.join(rest, _THREAT_TERMINALS)
    if not still_exact and network.joins(*route.cities):  # going round may beat a fresh estimate
        others = [other for other in plan if other != route]
        detour = open_network(view, view.seat, (*view.network, *others), route).path(*route.cities)
        routes = min(routes, (*others, *detour), key=trains_in)
    return Threat(route, max(0, trains_in(routes) - trains_in(plan)), lost, exact and still_exact)
