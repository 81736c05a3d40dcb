"""Route points, tickets, stations and the bonuses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from solvers.errors import BadInput
from solvers.graph import UnionFind
from solvers.ttr.rules.board import Board, City, Route, Ticket
from solvers.ttr.rules.longest_path import Line, longest_path
from solvers.ttr.rules.ruleset import USUAL, Ruleset


class Holding(NamedTuple):
    """What a player has on the table at the end."""

    routes: Sequence[Route]
    tickets: Sequence[Ticket]
    stations: Sequence[City] = ()
    unused_stations: int = 0
    rules: Ruleset = USUAL


def holding(
    board: Board, routes: Sequence[Route], tickets: Sequence[Ticket], stations: Sequence[City]
) -> Holding:
    return Holding(routes, tickets, stations, board.stations - len(stations), board.rules)


@dataclass(frozen=True)
class Score:
    """One player's final score, part by part."""

    route_points: int
    completed: tuple[Ticket, ...]
    failed: tuple[Ticket, ...]
    longest_path: Line
    bonus: int  # the sum of the bonuses
    station_points: int | None = None  # None on a board without stations
    borrowed: tuple[Route, ...] = ()  # the opponents' routes that the stations lend
    globetrotter: int = 0  # the part of the bonus that is for the most completed tickets

    @property
    def ticket_points(self) -> int:
        """Those of the completed tickets, less those of the failed."""
        return sum(t.points for t in self.completed) - sum(t.points for t in self.failed)

    @property
    def total(self) -> int:
        """The sum of all the parts."""
        return self.route_points + self.ticket_points + self.bonus + (self.station_points or 0)


@dataclass(frozen=True)
class Outcome:
    """Each seat's score, and the seats that win or share the win."""

    scores: tuple[Score, ...]
    winners: tuple[int, ...]


def score(table: Sequence[Holding]) -> Outcome:
    """Score a finished table, with each station put to its best use.

    Ties go to completed tickets, then to fewer stations used, then to the longest path.
    """
    if not table:
        raise BadInput("a table needs at least one player")
    rules, lines = table[0].rules, [longest_path(held.routes) for held in table]
    uses = [_best_use(held, (*table[:seat], *table[seat + 1 :])) for seat, held in enumerate(table)]
    longest, most = max(line.trains for line in lines), max(len(done) for _, done in uses)
    scores, ranks = [], []
    for held, line, (borrowed, done) in zip(table, lines, uses, strict=True):
        failed = tuple(ticket for ticket in held.tickets if ticket not in done)
        has_longest = 0 < line.trains == longest
        globetrotter = rules.most_tickets_bonus * (0 < len(done) == most)
        bonus = rules.longest_path_bonus * has_longest + globetrotter
        unused = held.unused_stations
        spare = rules.station_points * unused if held.stations or unused else None
        points = route_points(held.routes)
        scores.append(Score(points, done, failed, line, bonus, spare, borrowed, globetrotter))
        path = line.trains if rules.ties_to_longer_path else has_longest
        ranks.append((scores[-1].total, len(done), unused, path))
    winners = tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))
    return Outcome(tuple(scores), winners)


def _best_use(
    held: Holding, others: Sequence[Holding]
) -> tuple[tuple[Route, ...], tuple[Ticket, ...]]:
    """The routes that a player's stations should lend, and the tickets that are then complete."""
    foreign = [route for other in others for route in other.routes]
    uses = (
        (lent, completed((*held.routes, *lent), held.tickets))
        for lent in lendings(held.stations, foreign)
    )
    return max(uses, key=lambda use: (ticket_points(use[1]), len(use[1]), -len(use[0])))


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
