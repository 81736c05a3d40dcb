"""Route points, tickets and the longest path."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solvers.graph import UnionFind
from solvers.ttr.board import City, Route, Ticket, trains_in

LONGEST_PATH_BONUS = 10


class Holding(NamedTuple):
    """What a player has on the table at the end."""

    routes: Sequence[Route]
    tickets: Sequence[Ticket]


class Line(NamedTuple):
    """A continuous path: its routes in order, and the cities along them, both ends included."""

    routes: tuple[Route, ...]
    cities: tuple[City, ...]

    @property
    def trains(self) -> int:
        return trains_in(self.routes)


@dataclass(frozen=True)
class Score:
    route_points: int
    completed: tuple[Ticket, ...]
    failed: tuple[Ticket, ...]
    longest_path: Line
    bonus: int

    @property
    def ticket_points(self) -> int:
        return sum(t.points for t in self.completed) - sum(t.points for t in self.failed)

    @property
    def total(self) -> int:
        return self.route_points + self.ticket_points + self.bonus


@dataclass(frozen=True)
class Outcome:
    scores: tuple[Score, ...]
    winners: tuple[int, ...]


def score(table: Sequence[Holding]) -> Outcome:
    """Score a finished table. Ties go to completed tickets, then to the bonus, or are shared."""
    lines = [longest_path(holding.routes) for holding in table]
    longest = max(line.trains for line in lines)
    scores = []
    for (routes, tickets), line in zip(table, lines, strict=True):
        done = completed(routes, tickets)
        failed = tuple(ticket for ticket in tickets if ticket not in done)
        bonus = LONGEST_PATH_BONUS if 0 < line.trains == longest else 0
        scores.append(Score(route_points(routes), done, failed, line, bonus))
    ranks = [(each.total, len(each.completed), each.bonus) for each in scores]
    winners = tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))
    return Outcome(tuple(scores), winners)


def route_points(routes: Iterable[Route]) -> int:
    return sum(route.points for route in routes)


def completed(routes: Iterable[Route], tickets: Iterable[Ticket]) -> tuple[Ticket, ...]:
    """The tickets whose cities the routes join, by any branch."""
    joined = UnionFind(route.cities for route in routes)
    return tuple(ticket for ticket in tickets if joined.connected(ticket.a, ticket.b))


def longest_path(routes: Sequence[Route]) -> Line:
    """The line with the most trains. It may pass a city again, but not a route."""
    exits: dict[City, list[tuple[int, City, Route]]] = defaultdict(list)
    for index, route in enumerate(routes):
        exits[route.a].append((1 << index, route.b, route))
        exits[route.b].append((1 << index, route.a, route))
    known: dict[tuple[City, int], int] = {}

    def reach(city: City, used: int) -> int:
        """The most trains onward from a city, avoiding the routes whose bits are in `used`."""
        best = known.get((city, used))
        if best is None:
            best = 0
            for bit, onward, route in exits[city]:
                if not used & bit:
                    best = max(best, route.length + reach(onward, used | bit))
            known[city, used] = best
        return best

    if not routes:
        return Line((), ())
    cities, line, used = [max(_starts(routes, exits), key=lambda city: reach(city, 0))], [], 0
    while remaining := reach(cities[-1], used):
        bit, onward, route = next(
            (bit, onward, route)
            for bit, onward, route in exits[cities[-1]]
            if not used & bit and route.length + reach(onward, used | bit) == remaining
        )
        used |= bit
        cities.append(onward)
        line.append(route)
    return Line(tuple(line), tuple(cities))


def _starts(
    routes: Sequence[Route], exits: dict[City, list[tuple[int, City, Route]]]
) -> list[City]:
    """Where a longest line can begin.

    A line that cannot be extended ends at cities with an odd number of routes. A network with no
    such city is one loop, which can begin anywhere.
    """
    networks = UnionFind(route.cities for route in routes)
    odd = [city for city, leaving in exits.items() if len(leaving) % 2]
    loops = {networks.find(city) for city in exits} - {networks.find(city) for city in odd}
    return odd + sorted(loops)
