"""Route points, tickets, stations and the bonus for the longest path."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from solvers.errors import BadInput
from solvers.graph import UnionFind
from solvers.ttr.board import STATION_POINTS, City, Route, Ticket
from solvers.ttr.lines import Line, longest_path

LONGEST_PATH_BONUS = 10


class Holding(NamedTuple):
    """What a player has on the table at the end."""

    routes: Sequence[Route]
    tickets: Sequence[Ticket]
    stations: Sequence[City] = ()
    unused_stations: int = 0


@dataclass(frozen=True)
class Score:
    route_points: int
    completed: tuple[Ticket, ...]
    failed: tuple[Ticket, ...]
    longest_path: Line
    bonus: int
    station_points: int | None = None  # None on a board without stations
    borrowed: tuple[Route, ...] = ()  # the opponents' routes that the stations lend

    @property
    def ticket_points(self) -> int:
        return sum(t.points for t in self.completed) - sum(t.points for t in self.failed)

    @property
    def total(self) -> int:
        return self.route_points + self.ticket_points + self.bonus + (self.station_points or 0)


@dataclass(frozen=True)
class Outcome:
    scores: tuple[Score, ...]
    winners: tuple[int, ...]


def score(table: Sequence[Holding]) -> Outcome:
    """Score a finished table, with each station put to its best use.

    Ties go to completed tickets, then to fewer stations used, then to the bonus, or are shared.
    """
    if not table:
        raise BadInput("a table needs at least one player")
    lines = [longest_path(holding.routes) for holding in table]
    longest = max(line.trains for line in lines)
    scores = []
    for seat, (holding, line) in enumerate(zip(table, lines, strict=True)):
        routes, tickets, stations, unused = holding
        foreign = [r for other in (*table[:seat], *table[seat + 1 :]) for r in other.routes]
        uses = {lent: completed((*routes, *lent), tickets) for lent in lendings(stations, foreign)}
        borrowed, done = max(
            uses.items(), key=lambda use: (ticket_points(use[1]), len(use[1]), -len(use[0]))
        )
        failed = tuple(ticket for ticket in tickets if ticket not in done)
        bonus = LONGEST_PATH_BONUS if 0 < line.trains == longest else 0
        spare = STATION_POINTS * unused if stations or unused else None
        scores.append(Score(route_points(routes), done, failed, line, bonus, spare, borrowed))
    ranks = [(s.total, len(s.completed), s.station_points or 0, s.bonus) for s in scores]
    winners = tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))
    return Outcome(tuple(scores), winners)


def lendings(stations: Sequence[City], foreign: Sequence[Route]) -> Iterator[tuple[Route, ...]]:
    """Every way for the stations to lend one of the opponents' routes each, or none."""
    choices = [[None, *(r for r in foreign if city in r.cities)] for city in stations]
    return (tuple(route for route in chosen if route) for chosen in product(*choices))


def route_points(routes: Iterable[Route]) -> int:
    return sum(route.points for route in routes)


def ticket_points(tickets: Iterable[Ticket]) -> int:
    return sum(ticket.points for ticket in tickets)


def completed(routes: Iterable[Route], tickets: Iterable[Ticket]) -> tuple[Ticket, ...]:
    """The tickets whose cities the routes join, by any branch."""
    joined = UnionFind(route.cities for route in routes)
    return tuple(ticket for ticket in tickets if joined.connected(ticket.a, ticket.b))
