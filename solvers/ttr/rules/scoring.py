"""Scoring a game: its routes, tickets, stations and bonuses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from solvers.errors import BadInput
from solvers.graph.union_find import UnionFind
from solvers.ttr.rules.board import Board, City, Route, Ticket
from solvers.ttr.rules.longest_path import Line, longest_path
from solvers.ttr.rules.ruleset import USA_RULES, Ruleset


class Holding(NamedTuple):
    """The routes, tickets and stations on which one player is scored."""

    routes: Sequence[Route]
    tickets: Sequence[Ticket]
    stations: Sequence[City] = ()
    unused_stations: int = 0
    rules: Ruleset = USA_RULES


def holding(
    board: Board, routes: Sequence[Route], tickets: Sequence[Ticket], stations: Sequence[City]
) -> Holding:
    """Return a `Holding` with the board's rules and its count of unused stations filled in."""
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
        """The points of the completed tickets, less those of the failed ones."""
        return sum(t.points for t in self.completed) - sum(t.points for t in self.failed)

    @property
    def total(self) -> int:
        """The player's points from routes, tickets, bonuses and stations together."""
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
    rules = table[0].rules
    lines = [longest_path(held.routes) for held in table]
    uses = [
        _best_use_of_stations(held, (*table[:seat], *table[seat + 1 :]))
        for seat, held in enumerate(table)
    ]
    longest = max(line.trains for line in lines)
    most_completed = max(len(done) for _, done in uses)
    scores = []
    ranks = []
    for held, line, (borrowed, done) in zip(table, lines, uses, strict=True):
        failed = tuple(ticket for ticket in held.tickets if ticket not in done)
        has_longest = 0 < line.trains == longest
        globetrotter = rules.most_tickets_bonus if 0 < len(done) == most_completed else 0
        bonus = globetrotter + (rules.longest_path_bonus if has_longest else 0)
        unused = held.unused_stations
        spare = rules.station_points * unused if held.stations or unused else None
        points = route_points(held.routes)
        scores.append(Score(points, done, failed, line, bonus, spare, borrowed, globetrotter))
        path = line.trains if rules.ties_to_longer_path else has_longest
        ranks.append((scores[-1].total, len(done), unused, path))
    winners = tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))
    return Outcome(tuple(scores), winners)


def _best_use_of_stations(
    held: Holding, others: Sequence[Holding]
) -> tuple[tuple[Route, ...], tuple[Ticket, ...]]:
    """Return the best routes for a player's stations to borrow, and the tickets then complete."""
    opponents_routes = [route for other in others for route in other.routes]
    uses = (
        (lent, completed((*held.routes, *lent), held.tickets))
        for lent in borrowing_choices(held.stations, opponents_routes)
    )
    return max(uses, key=lambda use: (ticket_points(use[1]), len(use[1]), -len(use[0])))


def borrowing_choices(
    stations: Sequence[City], opponents_routes: Sequence[Route]
) -> Iterator[tuple[Route, ...]]:
    """Return every way for the stations to borrow one opponent's route each, or none."""
    choices = [[None, *(r for r in opponents_routes if city in r.cities)] for city in stations]
    return (tuple(route for route in chosen if route) for chosen in product(*choices))


def route_points(routes: Iterable[Route]) -> int:
    return sum(route.points for route in routes)


def ticket_points(tickets: Iterable[Ticket]) -> int:
    return sum(ticket.points for ticket in tickets)


def completed(routes: Iterable[Route], tickets: Iterable[Ticket]) -> tuple[Ticket, ...]:
    """Return the tickets whose two cities the routes connect."""
    joined = UnionFind(route.cities for route in routes)
    return tuple(ticket for ticket in tickets if joined.connected(ticket.a, ticket.b))
