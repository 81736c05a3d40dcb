"""The final scoring, one beat at a time: each ticket is turned, and then the bonuses are given."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from game.ui.layout import eased
from solvers.ttr import Board, Line, Outcome, Route, Score, State, Ticket
from solvers.ttr.planner.paths import Network


class Part(Enum):
    ROUTES = auto()
    TICKET = auto()
    STATIONS = auto()
    PATH = auto()
    GLOBETROTTER = auto()


_SECONDS = {Part.TICKET: 0.95, Part.PATH: 2.8}
_OTHER_SECONDS = 1.5


class Beat(NamedTuple):
    part: Part
    seat: int
    score: Score  # the seat's, as far as it is known after this beat
    ticket: Ticket | None = None
    path: tuple[Route, ...] = ()  # that joins the ticket


class Ceremony:
    def __init__(self, state: State, outcome: Outcome) -> None:
        self._scores = [_routes_alone(score) for score in outcome.scores]
        self._beats = [Beat(Part.ROUTES, 0, self._scores[0]), *_beats(state, outcome)]
        self._players = state.players
        self.share = 0.0  # of the present beat

    @property
    def over(self) -> bool:
        return not self._beats

    @property
    def beat(self) -> Beat:
        return self._beats[0]

    @property
    def scores(self) -> list[Score]:
        """What has been shown so far."""
        beat = self.beat
        return [beat.score if seat == beat.seat else old for seat, old in enumerate(self._scores)]

    @property
    def held(self) -> tuple[Ticket, ...]:
        """The tickets of the beat's seat, in the order in which they are turned."""
        return self._players[self.beat.seat].tickets

    @property
    def gain(self) -> int:
        return self.beat.score.total - self._scores[self.beat.seat].total

    def total(self, seat: int) -> float:
        """It climbs, or falls, during the seat's beat."""
        return self._scores[seat].total + (seat == self.beat.seat) * self.gain * eased(self.share)

    def advance(self, seconds: float) -> None:
        while self._beats:
            length = _SECONDS.get(self.beat.part, _OTHER_SECONDS)
            self.share += seconds / length
            if self.share < 1:
                return
            self._scores, seconds = self.scores, (self.share - 1) * length
            self._beats, self.share = self._beats[1:], 0.0


@lru_cache(maxsize=64)
def way_of(board: Board, routes: tuple[Route, ...], ticket: Ticket) -> tuple[Route, ...]:
    """How these routes join a ticket, if they do."""
    network = Network(board, (), {route: route.length for route in routes})
    return tuple(network.path(*ticket.cities)) if network.joins(*ticket.cities) else ()


def _routes_alone(score: Score) -> Score:
    return Score(score.route_points, (), (), Line((), ()), 0)


def _beats(state: State, outcome: Outcome) -> Iterator[Beat]:
    known = [_routes_alone(score) for score in outcome.scores]
    for seat, final in enumerate(outcome.scores):
        routes = state.players[seat].routes
        for ticket in state.players[seat].tickets:
            score, path = known[seat], way_of(state.board, (*routes, *final.borrowed), ticket)
            if ticket in final.completed:
                known[seat] = replace(score, completed=(*score.completed, ticket))
            else:
                known[seat] = replace(score, failed=(*score.failed, ticket))
            yield Beat(Part.TICKET, seat, known[seat], ticket, path)
        known[seat] = replace(known[seat], station_points=final.station_points)
        if final.station_points:
            yield Beat(Part.STATIONS, seat, known[seat])
    for seat, final in enumerate(outcome.scores):
        if final.bonus > final.globetrotter:
            bonus = final.bonus - final.globetrotter
            known[seat] = replace(known[seat], longest_path=final.longest_path, bonus=bonus)
            yield Beat(Part.PATH, seat, known[seat])
    for seat, final in enumerate(outcome.scores):
        if final.globetrotter:
            yield Beat(Part.GLOBETROTTER, seat, final)
