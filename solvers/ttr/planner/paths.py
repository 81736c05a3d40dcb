"""Shortest paths on the board as one player can use it.

The player's own routes are free, and those that are taken or closed are gone.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from solvers.graph import NoPath, Path, UGraph, dijkstra_path
from solvers.graph.union_find import UnionFind
from solvers.ttr.planner.stations import way_by_stations
from solvers.ttr.planner.steiner import MAX_EXACT_TERMINALS, Distances, Table, steiner_forest
from solvers.ttr.rules.board import Board, City, Route, Ticket, trains_in
from solvers.ttr.rules.scoring import Holding, borrowing_choices
from solvers.ttr.rules.view import View

TRAIN = 256  # the weight of a train. Each route weighs 1 more, which breaks ties toward fewer
_LARGE_BOARD = 50  # with more hubs than this, the largest exact plans would take many seconds


class Status(StrEnum):
    """Whether a ticket is complete, can still be completed, or cannot."""

    DONE = "done"
    OPEN = "open"
    IMPOSSIBLE = "impossible"


@dataclass(frozen=True)
class TicketReport:
    """What one ticket still needs, taken on its own.

    The counts are None, and the path is empty, when its cities are cut off from each other. Further
    stations are counted on only where the ticket cannot be completed without them.
    """

    ticket: Ticket
    status: Status
    trains_needed: int | None
    routes_needed: int | None  # the fewest more routes, perhaps on another path than `path`
    path: tuple[Route, ...]  # a way with the fewest more trains, own routes included
    stations_needed: int = 0  # to be built, so that the path can borrow opponents' routes


class RoutesToClaim(NamedTuple):
    """The routes to claim to complete some tickets, and whether they are surely the cheapest."""

    routes: tuple[Route, ...]
    exact: bool


def usable_graph(view: View, weigh: Callable[[Route], float]) -> UGraph[City]:
    """Return a graph of the routes that the seat can use, each as its edge's label.

    Those that it owns or borrows weigh 0, and those that it could claim weigh `weigh(route)`.
    """
    graph: UGraph[City] = UGraph()
    for city in view.board.cities:
        graph.add_vertex(city)
    for route in view.network:
        graph.add_edge(route.a, route.b, 0, route)
    for route in view.open_routes:
        graph.add_edge(route.a, route.b, weigh(route), route)
    return graph


def routes_on(path: Path[City]) -> tuple[Route, ...]:
    """Return the routes along a path through a `usable_graph`."""
    return tuple(edge.label for edge in path.edges)


def by_trains(route: Route) -> int:
    """Return a route's weight in a search for the fewest trains, and then the fewest routes."""
    return route.length * TRAIN + 1


def report_tickets(view: View, tickets: Iterable[Ticket]) -> tuple[TicketReport, ...]:
    """Report whether each ticket is done, open or impossible, and what it still needs."""
    view = with_borrowed_routes(view)
    trains_graph = usable_graph(view, by_trains)
    routes_graph = usable_graph(view, lambda _: 1)
    reports = []
    for ticket in tickets:
        report = TicketReport(ticket, Status.IMPOSSIBLE, None, None, ())
        with suppress(NoPath):
            path = routes_on(dijkstra_path(trains_graph, *ticket.cities))
            trains = trains_in(route for route in path if route not in view.network)
            routes = int(dijkstra_path(routes_graph, *ticket.cities).cost)
            status = Status.OPEN if trains <= view.trains else Status.IMPOSSIBLE
            report = TicketReport(ticket, status if trains else Status.DONE, trains, routes, path)
        if report.status is Status.IMPOSSIBLE and (way := way_by_stations(view, ticket)):
            to_claim = [route for route in way.routes if route not in view.owners]
            trains = trains_in(to_claim)
            report = TicketReport(
                ticket, Status.OPEN, trains, len(to_claim), way.routes, way.new_stations
            )
        reports.append(report)
    return tuple(reports)


def with_borrowed_routes(view: View) -> View:
    """Return the view with `borrowed` set to the routes that its stations would best use."""
    stations = view.players[view.seat].stations
    if not stations or view.borrowed:
        return view
    opponents_routes = tuple(route for route, seat in view.owners.items() if seat != view.seat)
    held = Holding(view.routes, view.tickets + view.offered, stations)
    return replace(
        view, borrowed=_best_routes_to_borrow(view.board, held, opponents_routes, view.open_routes)
    )


@lru_cache(maxsize=16)
def _best_routes_to_borrow(
    board: Board, held: Holding, opponents_routes: tuple[Route, ...], open_routes: tuple[Route, ...]
) -> tuple[Route, ...]:
    """Return the opponents' routes that a player's stations should borrow.

    The best choice keeps the most ticket points within reach. Next, it has the most points already
    complete, less the trains that the other tickets would each need.
    """
    network = Network(board, held.routes, {route: by_trains(route) for route in open_routes})
    hub = network.hub
    trains_left = board.trains - trains_in(held.routes)
    starts = [hub[ticket.a] for ticket in held.tickets]
    goals = [hub[ticket.b] for ticket in held.tickets]
    points = np.array([ticket.points for ticket in held.tickets])

    @cache
    def distances(borrowed: tuple[Route, ...]) -> Table:
        """Return the distances between all hubs when these routes are free too."""
        if not borrowed:
            return network.distances.table
        table = distances(borrowed[:-1])
        across = table[hub[borrowed[-1].a], :, None] + table[hub[borrowed[-1].b]]
        shorter: Table = np.minimum(table, np.minimum(across, across.T))
        return shorter

    def merit(borrowed: tuple[Route, ...]) -> tuple[int, int, int]:
        trains = distances(borrowed)[starts, goals] // TRAIN
        near = trains <= trains_left
        return points[near].sum(), points[trains == 0].sum() - trains[near].sum(), -len(borrowed)

    return max(borrowing_choices(held.stations, opponents_routes), key=merit)


class Network:
    """The routes that a player could claim, with the cheapest paths between all cities.

    Its vertices are hubs. A hub is one city, or all the cities that the owned routes join.
    """

    def __init__(self, board: Board, owned: Iterable[Route], prices: Mapping[Route, int]) -> None:
        joined = UnionFind(route.cities for route in owned)
        numbers: dict[City, int] = {}
        self.hub = {c: numbers.setdefault(joined.find(c), len(numbers)) for c in board.cities}
        self._routes = list(prices)
        links = [(self.hub[r.a], self.hub[r.b], price) for r, price in prices.items()]
        self.distances = Distances(len(numbers), links)

    def joins(self, a: City, b: City) -> bool:
        """Return whether any path leads from one city to the other."""
        return self.distances.joins((self.hub[a], self.hub[b]))

    def path(self, a: City, b: City) -> list[Route]:
        """Return the routes to claim on the cheapest path between two cities, which must exist."""
        return [self._routes[link] for link in self.distances.path(self.hub[a], self.hub[b])]

    def trains(self, a: City, b: City) -> int | None:
        """Return the trains on the cheapest path between two cities, or None if there is none."""
        return trains_in(self.path(a, b)) if self.joins(a, b) else None

    def join(
        self,
        tickets: Sequence[Ticket],
        max_terminals: int = MAX_EXACT_TERMINALS,
        deadline: float = math.inf,
    ) -> RoutesToClaim:
        """Return the cheapest routes that complete all the tickets that are not cut off."""
        pairs = [(self.hub[ticket.a], self.hub[ticket.b]) for ticket in tickets]
        if len(self.distances.table) > _LARGE_BOARD:
            max_terminals = min(max_terminals, MAX_EXACT_TERMINALS - 2)
        forest = steiner_forest(self.distances, pairs, max_terminals, deadline)
        return RoutesToClaim(
            tuple(self._routes[link] for link in sorted(forest.links)), forest.exact
        )


def open_network(
    view: View, seat: int, free: Iterable[Route], lost: Route | None = None
) -> Network:
    """Return the `Network` of the routes open to a seat, priced by their trains.

    The `free` routes cost nothing. A `lost` route is treated as if an opponent had taken it.
    """
    gone = view.board.between(*lost.cities) if lost and view.doubles_close else (lost,)
    prices = {route: by_trains(route) for route in view.routes_open_to(seat) if route not in gone}
    return Network(view.board, free, prices)
