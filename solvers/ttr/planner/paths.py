"""Today's board as one player can use it: own routes are free, others' and closed ones are gone."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from solvers.graph import NoPath, Path, UGraph, UnionFind, dijkstra_path
from solvers.ttr.planner.steiner import MAX_EXACT_TERMINALS, Distances, Table, steiner_forest
from solvers.ttr.rules.board import Board, City, Route, Ticket, trains_in
from solvers.ttr.rules.scoring import Holding, lendings
from solvers.ttr.rules.view import View

TRAIN = 256  # the weight of a train, where 1 more for each route breaks ties toward fewer routes
_LARGE_BOARD = 50  # hubs; beyond this, the largest exact plans would take many seconds


class Status(StrEnum):
    """Whether a ticket is complete, can still be completed, or cannot."""

    DONE = "done"
    OPEN = "open"
    IMPOSSIBLE = "impossible"


@dataclass(frozen=True)
class TicketReport:
    """One ticket on its own. The counts are None, and the path empty, when it is cut off."""

    ticket: Ticket
    status: Status
    trains_needed: int | None
    routes_needed: int | None  # the fewest more routes, which may be by another way
    path: tuple[Route, ...]  # a way with the fewest more trains, own routes included


class Joining(NamedTuple):
    routes: tuple[Route, ...]
    exact: bool


def usable_graph(view: View, weigh: Callable[[Route], float]) -> UGraph[City]:
    """The routes that the seat owns, at weight 0, or could claim. An edge's label is its route."""
    graph: UGraph[City] = UGraph()
    for city in view.board.cities:
        graph.add_vertex(city)
    for route in view.network:
        graph.add_edge(route.a, route.b, 0, route)
    for route in view.open_routes:
        graph.add_edge(route.a, route.b, weigh(route), route)
    return graph


def routes_on(path: Path[City]) -> tuple[Route, ...]:
    return tuple(edge.label for edge in path.edges)


def by_trains(route: Route) -> int:
    return route.length * TRAIN + 1


def report_tickets(view: View, tickets: Iterable[Ticket]) -> tuple[TicketReport, ...]:
    """Whether each ticket is done, open or impossible, and what it still takes."""
    view = with_loans(view)
    trains_graph, routes_graph = usable_graph(view, by_trains), usable_graph(view, lambda _: 1)
    reports = []
    for ticket in tickets:
        report = TicketReport(ticket, Status.IMPOSSIBLE, None, None, ())
        with suppress(NoPath):
            path = routes_on(dijkstra_path(trains_graph, *ticket.cities))
            trains = trains_in(route for route in path if route not in view.network)
            routes = int(dijkstra_path(routes_graph, *ticket.cities).cost)
            status = Status.OPEN if trains <= view.trains else Status.IMPOSSIBLE
            report = TicketReport(ticket, status if trains else Status.DONE, trains, routes, path)
        reports.append(report)
    return tuple(reports)


def with_loans(view: View) -> View:
    """The view, with its stations lending whichever routes serve its tickets best."""
    stations = view.players[view.seat].stations
    if not stations or view.borrowed:
        return view
    foreign = tuple(route for route, seat in view.owners.items() if seat != view.seat)
    held = Holding(view.routes, view.tickets + view.offered, stations)
    return replace(view, borrowed=_best_loans(view.board, held, foreign, view.open_routes))


@lru_cache(maxsize=16)
def _best_loans(
    board: Board, held: Holding, foreign: tuple[Route, ...], open_routes: tuple[Route, ...]
) -> tuple[Route, ...]:
    """The most points within reach; then the most done, and the fewest trains ticket by ticket."""
    network = Network(board, held.routes, {route: by_trains(route) for route in open_routes})
    hub, left = network.hub, board.trains - trains_in(held.routes)
    starts, goals = [hub[t.a] for t in held.tickets], [hub[t.b] for t in held.tickets]
    points = np.array([ticket.points for ticket in held.tickets])

    @cache
    def distances(lent: tuple[Route, ...]) -> Table:
        if not lent:
            return network.distances.table
        table = distances(lent[:-1])
        across = table[hub[lent[-1].a], :, None] + table[hub[lent[-1].b]]
        shorter: Table = np.minimum(table, np.minimum(across, across.T))
        return shorter

    def merit(lent: tuple[Route, ...]) -> tuple[int, int, int]:
        trains = distances(lent)[starts, goals] // TRAIN
        near = trains <= left
        return points[near].sum(), points[trains == 0].sum() - trains[near].sum(), -len(lent)

    return max(lendings(held.stations, foreign), key=merit)


class Network:
    """Priced routes between hubs. A hub is a city, or all the cities that owned routes join."""

    def __init__(self, board: Board, owned: Iterable[Route], prices: Mapping[Route, int]) -> None:
        joined, numbers = UnionFind(route.cities for route in owned), dict[City, int]()
        self.hub = {c: numbers.setdefault(joined.find(c), len(numbers)) for c in board.cities}
        self._routes = list(prices)
        links = [(self.hub[r.a], self.hub[r.b], price) for r, price in prices.items()]
        self.distances = Distances(len(numbers), links)

    def joins(self, a: City, b: City) -> bool:
        return self.distances.joins((self.hub[a], self.hub[b]))

    def path(self, a: City, b: City) -> list[Route]:
        """The routes to claim on the cheapest way between two cities that it `joins`."""
        return [self._routes[link] for link in self.distances.path(self.hub[a], self.hub[b])]

    def trains(self, a: City, b: City) -> int | None:
        """On that way, or None if the cities are cut off."""
        return trains_in(self.path(a, b)) if self.joins(a, b) else None

    def join(
        self,
        tickets: Sequence[Ticket],
        max_terminals: int = MAX_EXACT_TERMINALS,
        deadline: float = math.inf,
    ) -> Joining:
        """The cheapest routes that complete all the tickets that are not cut off."""
        pairs = [(self.hub[ticket.a], self.hub[ticket.b]) for ticket in tickets]
        if len(self.distances.table) > _LARGE_BOARD:
            max_terminals = min(max_terminals, MAX_EXACT_TERMINALS - 2)
        forest = steiner_forest(self.distances, pairs, max_terminals, deadline)
        return Joining(tuple(self._routes[link] for link in sorted(forest.links)), forest.exact)


def open_network(
    view: View, seat: int, free: Iterable[Route], lost: Route | None = None
) -> Network:
    """What a seat could claim, by trains, beside some free routes and if an opponent took one."""
    gone = view.board.between(*lost.cities) if lost and view.doubles_close else (lost,)
    prices = {route: by_trains(route) for route in view.routes_open_to(seat) if route not in gone}
    return Network(view.board, free, prices)
