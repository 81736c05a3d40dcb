"""Completing a ticket with the help of stations, each of which lends one opponent's route."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from solvers.search.loop import Strategy, expansions
from solvers.search.method import Algorithm, Method, Ties
from solvers.search.problem import Problem
from solvers.ttr.rules.board import City, Route, Ticket
from solvers.ttr.rules.view import View


class Way(NamedTuple):
    """A ticket's path, and how many stations must still be built for the routes that it borrows."""

    routes: tuple[Route, ...]
    new_stations: int


class _Place(NamedTuple):
    """Where a path has got to."""

    city: City
    new_stations: int = 0  # that it has needed so far
    has_lent: bool = False  # whether this city's station lent the route that led here
    route: Route | None = None  # that led here


class _StationProblem(Problem[_Place]):
    """Joining a ticket's cities with the fewest trains, and at most so many new stations."""

    def __init__(self, view: View, ticket: Ticket, most_stations: int) -> None:
        self.start = _Place(ticket.a)
        self._view = view
        self._goal = ticket.b
        self._most_stations = most_stations
        usable = (*view.owners, *view.open_routes)
        self._routes_at = cache(lambda city: [route for route in usable if city in route.cities])

    def is_goal(self, node: _Place) -> bool:
        return node.city == self._goal

    def neighbours(self, node: _Place) -> Iterator[tuple[_Place, float]]:
        view = self._view
        for route in self._routes_at(node.city):
            onward = route.b if route.a == node.city else route.a
            owner = view.owners.get(route)
            if owner in (None, view.seat):
                trains = route.length if owner is None else 0
                yield _Place(onward, node.new_stations, False, route), trains
                continue
            for lender in (onward,) if node.has_lent else (node.city, onward):
                stations = node.new_stations + (lender not in view.station_owners)
                is_free_or_own = view.station_owners.get(lender, view.seat) == view.seat
                if is_free_or_own and stations <= self._most_stations:
                    yield _Place(onward, stations, lender == onward, route), 0


def way_by_stations(view: View, ticket: Ticket) -> Way | None:
    """Return a way that the seat's trains can finish, with the fewest new stations, or None.

    The stations that it has built may lend whichever routes this ticket needs.
    """
    if not view.board.stations:
        return None
    method = Method(Algorithm.DIJKSTRA, ties=Ties.OLDEST)
    for most in range(view.stations_left + 1):
        problem = _StationProblem(view, ticket, most)
        for entry, _ in expansions(Strategy(problem, method)):
            if entry.g > view.trains:
                break
            if problem.is_goal(entry.node):
                routes = tuple(place.route for place in entry.path() if place.route)
                return Way(routes, entry.node.new_stations)
    return None
