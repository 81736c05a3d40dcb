"""The plan: the fewest more trains that join all the tickets together."""

import math
import time
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from solvers.graph import NoPath, UGraph, dijkstra_path
from solvers.jobs import Work, finish
from solvers.ttr.planner.paths import (
    Status,
    TicketReport,
    open_network,
    report_tickets,
    usable_graph,
    with_borrowed_routes,
)
from solvers.ttr.rules.board import City, Route, Ticket, trains_in
from solvers.ttr.rules.cards import COLOURS, GREY, LOCOMOTIVE, Cards
from solvers.ttr.rules.view import View

_THREAT_TERMINALS = 12  # lower than a plan's limit, since each route needs a whole new plan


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
    exact: bool  # if not, the routes are an estimate, and fewer trains might do
    cards_needed: Cards  # by route colour, after the hand's coloured cards; locomotives fill any
    threats: tuple[Threat, ...]  # the costliest first, leaving out routes that cost nothing to lose

    @property
    def trains(self) -> int:
        """The total length of the plan's routes."""
        return trains_in(self.routes)


def make_plan(view: View) -> Plan:
    """Return the cheapest plan that completes all the view's tickets that are still possible."""
    return finish(planning(view))


def planning(
    view: View, with_threats: bool = True, deadline: float = math.inf
) -> Generator[Work, None, Plan]:
    """Make the plan as `make_plan` does, yielding progress on the way.

    What is not done by the `time.perf_counter` deadline is estimated.
    """
    yield Work("Joining the tickets")
    view = with_borrowed_routes(view)
    usable = {*view.network, *view.open_routes}  # a plan counts on no further station
    reports = [
        report
        for report in report_tickets(view, view.tickets)
        if report.status is Status.OPEN and usable.issuperset(report.path)
    ]
    tickets = [report.ticket for report in reports]
    routes, exact = open_network(view, view.seat, view.network).join(tickets, deadline=deadline)
    routes = _best_halves(view, routes)
    if routes and view.players[view.seat].stations:
        exact = False  # the routes that the stations borrow were chosen by an estimate
    # An estimate that nobody has the trains for is not worth making again for each of its routes.
    worth_replanning = exact or trains_in(routes) <= view.board.trains
    threats = []
    detours = _Detours(view, routes, reports)
    for index, route in enumerate(routes if with_threats else ()):
        yield Work("Testing the plan's weak spots", index / len(routes))
        if worth_replanning and time.perf_counter() < deadline:
            threats.append(_threat(view, route, routes, tickets, exact, deadline))
        else:
            threats.append(detours.threat(route))
    threats.sort(key=lambda t: (-sum(lost.points for lost in t.tickets_lost), -t.extra_trains))
    costly = tuple(threat for threat in threats if threat.tickets_lost or threat.extra_trains)
    return Plan(routes, exact, cards_needed(routes, view.hand or {}), costly)


def cards_needed(routes: Sequence[Route], hand: Cards) -> dict[str, int]:
    """Return the cards that the hand lacks to pay for all the routes, by route colour.

    Grey routes use the sets that the coloured routes leave over. The hand's locomotives count only
    toward ferries.
    """
    spare = Counter({colour: hand.get(colour, 0) for colour in COLOURS})
    spare.subtract(Counter(r.colour for r in routes for _ in range(r.length - r.ferry)))
    needed = {colour: -spare[colour] for colour in COLOURS if spare[colour] < 0}
    sets = [spare[colour] for colour in COLOURS if spare[colour] > 0]
    greys = sorted((r.length - r.ferry for r in routes if r.colour == GREY), reverse=True)
    if short := sum(greys) - _most_cards_used(tuple(greys), tuple(sets)):
        needed[GREY] = short
    wild = sum(route.ferry for route in routes) - hand.get(LOCOMOTIVE, 0)
    if wild > 0:
        needed[LOCOMOTIVE] = wild
    return needed


@lru_cache(maxsize=256)  # the advisor asks the same question for many moves
def _most_cards_used(lengths: tuple[int, ...], sets: tuple[int, ...]) -> int:
    """Return the most cards that grey routes of these lengths can take from sets of these sizes.

    Each route takes from only one set, since it must be paid in one colour.
    """
    leftovers = {tuple(sorted(sets))}
    for length in lengths:
        leftovers = {
            tuple(sorted((*left[:i], max(0, left[i] - length), *left[i + 1 :])))
            for left in leftovers
            for i in range(len(left))
        } or leftovers
    return sum(sets) - min(map(sum, leftovers))


def _best_halves(view: View, routes: tuple[Route, ...]) -> tuple[Route, ...]:
    """Return the routes, with each double's half chosen as the one that the hand suits better."""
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
        best = max(halves[route], key=lambda half: (-half.ferry, spare[half.colour]))
        spare[best.colour] -= best.length - best.ferry
        chosen.append(best)
    return tuple(sorted(chosen))


def _threat(
    view: View,
    route: Route,
    plan: Sequence[Route],
    tickets: list[Ticket],
    exact: bool,
    deadline: float,
) -> Threat:
    """Return what losing one route of the plan would cost, by planning again without it."""
    network = open_network(view, view.seat, view.network, route)
    needs = ((ticket, network.trains(*ticket.cities)) for ticket in tickets)
    lost = tuple(ticket for ticket, trains in needs if trains is None or trains > view.trains)
    rest = [ticket for ticket in tickets if ticket not in lost]
    routes, still_exact = network.join(rest, _THREAT_TERMINALS, deadline)
    if not still_exact and network.joins(*route.cities):  # going round may beat a fresh estimate
        others = [other for other in plan if other != route]
        detour = open_network(view, view.seat, (*view.network, *others), route).path(*route.cities)
        routes = min(routes, (*others, *detour), key=trains_in)
    return Threat(route, max(0, trains_in(routes) - trains_in(plan)), lost, exact and still_exact)


class _Detours:
    """Estimates threats quickly, by keeping the rest of the plan and going round the lost route."""

    def __init__(self, view: View, plan: Sequence[Route], reports: Sequence[TicketReport]) -> None:
        self._view = view
        self._reports = reports
        planned = set(plan)
        self._current_graph = usable_graph(view, lambda route: route.length)
        self._graph_with_plan = usable_graph(
            view, lambda route: 0 if route in planned else route.length
        )

    def threat(self, route: Route) -> Threat:
        """Estimate what it would cost if an opponent took this route of the plan."""
        view = self._view
        twins = view.board.between(*route.cities) if view.doubles_close else (route,)
        with _without(self._current_graph, twins), _without(self._graph_with_plan, twins):
            users = [r for r in self._reports if any(step in twins for step in r.path)]
            longer = _path_cost(self._current_graph, *route.cities) - route.length if users else 0
            lost = tuple(
                report.ticket
                for report in users
                if (report.trains_needed or 0) + longer > view.trains
                and _path_cost(self._current_graph, *report.ticket.cities) > view.trains
            )
            extra = _path_cost(self._graph_with_plan, *route.cities) - route.length
        return Threat(route, int(extra) if 0 < extra < math.inf else 0, lost, False)


@contextmanager
def _without(graph: UGraph[City], twins: Sequence[Route]) -> Iterator[None]:
    """Take some routes between the same two cities out of the graph during the block."""
    edges = [edge for edge in graph.edges_between(*twins[0].cities) if edge.label in twins]
    for edge in edges:
        graph.remove_edge(edge.source, edge.target, edge.label)
    yield
    for edge in edges:
        graph.add_edge(edge.source, edge.target, edge.weight, edge.label)


def _path_cost(graph: UGraph[City], start: City, goal: City) -> float:
    """Return the cost of the shortest path between two cities, or infinity if there is none."""
    try:
        return dijkstra_path(graph, start, goal).cost
    except NoPath:
        return math.inf
