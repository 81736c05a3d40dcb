"""The final scoring as an animation: each ticket is turned over, then bonuses are given."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from game.ui.layout import eased
from solvers.ttr import Board, Line, Outcome, Route, Score, State, Ticket
from solvers.ttr.planner.paths import Network


class StepKind(Enum):
    """What one step of the final scoring counts."""

    ROUTES = auto()
    TICKET = auto()
    STATIONS = auto()
    PATH = auto()
    GLOBETROTTER = auto()


_SECONDS = {StepKind.TICKET: 0.95, StepKind.PATH: 2.8}
_OTHER_SECONDS = 1.5


class ScoringStep(NamedTuple):
    """One step of the final scoring, which adds one item to one seat's score."""

    kind: StepKind
    seat: int
    score: Score  # the seat's score after this step
    ticket: Ticket | None = None
    path: tuple[Route, ...] = ()  # the routes that join the ticket's cities


class FinalScoring:
    """Plays through the steps of the final scoring, and holds the scores shown so far."""

    def __init__(self, state: State, outcome: Outcome) -> None:
        self._scores = [_routes_alone(score) for score in outcome.scores]
        self._steps = [ScoringStep(StepKind.ROUTES, 0, self._scores[0]), *_steps(state, outcome)]
        self._players = state.players
        self.share = 0.0  # the progress of the present step, from 0 to 1

    @property
    def over(self) -> bool:
        """Whether every step has been shown."""
        return not self._steps

    @property
    def step(self) -> ScoringStep:
        """The step that is being shown. There is none once the scoring is over."""
        return self._steps[0]

    @property
    def scores(self) -> list[Score]:
        """Every seat's score as shown so far, with the present step included."""
        step = self.step
        return [step.score if seat == step.seat else old for seat, old in enumerate(self._scores)]

    @property
    def held(self) -> tuple[Ticket, ...]:
        """The tickets of the seat that is being scored, in the order in which they are turned."""
        return self._players[self.step.seat].tickets

    @property
    def gain(self) -> int:
        """The points that the present step adds. They are negative for a failed ticket."""
        return self.step.score.total - self._scores[self.step.seat].total

    def total(self, seat: int) -> float:
        """Return the total to show for a seat, which moves smoothly during that seat's step."""
        total = self._scores[seat].total
        return total + self.gain * eased(self.share) if seat == self.step.seat else total

    def advance(self, seconds: float) -> None:
        """Move the scoring on by `seconds`, which may finish several steps."""
        while self._steps:
            length = _SECONDS.get(self.step.kind, _OTHER_SECONDS)
            self.share += seconds / length
            if self.share < 1:
                return
            self._scores = self.scores
            seconds = (self.share - 1) * length
            self._steps = self._steps[1:]
            self.share = 0.0


@lru_cache(maxsize=64)
def ticket_path(board: Board, routes: tuple[Route, ...], ticket: Ticket) -> tuple[Route, ...]:
    """Return the shortest path of `routes` between a ticket's cities, or () if there is none."""
    network = Network(board, (), {route: route.length for route in routes})
    return tuple(network.path(*ticket.cities)) if network.joins(*ticket.cities) else ()


def _routes_alone(score: Score) -> Score:
    """Return a score with only its route points, and no tickets, stations or bonuses."""
    return Score(score.route_points, (), (), Line((), ()), 0)


def _steps(state: State, outcome: Outcome) -> Iterator[ScoringStep]:
    """Yield the scoring's steps: each seat's tickets and stations, then the bonuses."""
    so_far = [_routes_alone(score) for score in outcome.scores]
    for seat, final in enumerate(outcome.scores):
        routes = state.players[seat].routes
        for ticket in state.players[seat].tickets:
            score = so_far[seat]
            path = ticket_path(state.board, (*routes, *final.borrowed), ticket)
            if ticket in final.completed:
                so_far[seat] = replace(score, completed=(*score.completed, ticket))
            else:
                so_far[seat] = replace(score, failed=(*score.failed, ticket))
            yield ScoringStep(StepKind.TICKET, seat, so_far[seat], ticket, path)
        so_far[seat] = replace(so_far[seat], station_points=final.station_points)
        if final.station_points:
            yield ScoringStep(StepKind.STATIONS, seat, so_far[seat])
    for seat, final in enumerate(outcome.scores):
        if final.bonus > final.globetrotter:
            bonus = final.bonus - final.globetrotter
            so_far[seat] = replace(so_far[seat], longest_path=final.longest_path, bonus=bonus)
            yield ScoringStep(StepKind.PATH, seat, so_far[seat])
    for seat, final in enumerate(outcome.scores):
        if final.globetrotter:
            yield ScoringStep(StepKind.GLOBETROTTER, seat, final)
