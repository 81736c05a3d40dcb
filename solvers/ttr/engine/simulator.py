"""The kernels, in terms of views and moves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.ttr.engine import playouts
from solvers.ttr.engine import records as r
from solvers.ttr.engine.records import POSITION, World
from solvers.ttr.engine.survey import scale_odds
from solvers.ttr.engine.table import bartered_count
from solvers.ttr.engine.world import owners_of, plain, shipped_network, world_of
from solvers.ttr.rules import moves
from solvers.ttr.rules.board import Route, Ticket
from solvers.ttr.rules.cards import CARDS, LOCOMOTIVE, Cards, add, total
from solvers.ttr.rules.moves import Move, Phase
from solvers.ttr.rules.view import View

KERNELS = "solvers.ttr.engine.compiled"
Floats = NDArray[np.float64]

_PLAIN_MOVES: dict[int, Move] = {
    r.DRAW: moves.DrawCard(),
    r.TICKETS: moves.DrawTickets(),
    r.WITHDRAW: moves.Withdraw(),
    r.PASS: moves.Pass(),
}


class Option(NamedTuple):
    move: Move
    logit: float  # the policy's
    features: Sequence[float]  # by the columns of `features.py`
    then: Move | None = None  # for the seat's next turn, if it can still be made


class Campaign(NamedTuple):
    """What a seat means to build. `campaign.py` has the terms."""

    core: tuple[Route, ...] = ()
    extras: tuple[Route, ...] = ()
    crossings: tuple[Route, ...] = ()
    lent: tuple[Route, ...] = ()  # by the stations that stand already

    @property
    def routes(self) -> tuple[Route, ...]:
        return self.core + self.extras


def can_simulate(view: View) -> bool:
    return view.hand is not None and len(view.players) > 1


@cache
def load_kernels() -> Any:
    """Call this before any clock starts. Raises `BadInput` where Numba is missing."""
    from solvers.ttr.engine import compiled

    compiled.warm_up()
    return compiled


class Simulator:
    """One view in the kernels. Until they have been loaded, it runs them as plain Python."""

    def __init__(self, view: View, slots: int = 1) -> None:
        """`slots` are for each seat's surveys, and only playouts gain by more."""
        self.view = view
        if load_kernels.cache_info().currsize:
            self._kernels, self._world = load_kernels(), world_of(view, shipped_network(), slots)
        else:
            self._kernels, self._world = playouts, _plain_world(view)
        self._kernels.set_up(self._world, *owners_of(view))

    def options(self, every: bool = True) -> list[Option]:
        """The legal moves, the policy's best first. Of stations, only those of the plan."""
        legal = [option for option in self.rated(every) if not self.view.objection(option.move)]
        return legal or [Option(self.view.legal_moves()[0], 0, [0] * r.ACTION_FEATURES)]

    def rated(self, every: bool = True) -> list[Option]:
        """The same without the rules' own check, which is most of the time."""
        choice = self._world.choice
        self._kernels.assess(self._world, POSITION, every)
        rows = zip(choice.actions[: choice.count], choice.logits, choice.features, strict=False)
        options = [Option(move_of(a, self.view), float(n), list(f)) for a, n, f in rows]
        return sorted(options, key=lambda option: -option.logit)

    def value(self) -> tuple[float, float]:
        """The chance of winning and the final lead, with no search."""
        self._kernels.assess(self._world, POSITION, False)
        chance, lead = self._kernels.evaluate(self._world)
        return float(chance), float(lead)

    def campaign(self) -> Campaign:
        """For the tickets that the seat holds."""
        view, plan = self.view, self._world.plan
        if view.offered:
            return Simulator(replace(view, offered=(), phase=Phase.TURN)).campaign()
        self._kernels.assess(self._world, POSITION, False)
        steps = [view.board.routes[number] for number in plan.routes[: plan.steps]]
        return Campaign(
            tuple(route for route in steps[: plan.core] if route not in view.owners),
            tuple(steps[plan.core :]),
            tuple(route for route in steps if route in view.owners),
            tuple(route for route in view.owners if plan.part[route.number] == r.LENT),
        )

    def ticket_chances(self) -> dict[int, dict[Ticket, float]]:
        """For each opponent's seat, the chance that it holds each ticket, the likeliest first."""
        view, world, guesses = self.view, self._world, {}
        self._kernels.assess(world, POSITION, False)
        unseen = [ticket not in view.tickets + view.offered for ticket in view.board.tickets]
        for seat, seen in enumerate(view.players):
            if seat != view.seat:
                survey = world.surveys[seat][world.plan.slots[seat]]
                odds = (np.array(survey.odds[: len(unseen)]) * unseen).tolist()
                for _ in range(3):
                    scale_odds(odds, len(odds), seen.tickets)
                chances = zip(view.board.tickets, (n / (1 + n) for n in odds), strict=True)
                guesses[seat] = dict(sorted(chances, key=lambda pair: -pair[1]))
        return guesses

    def compare(self, tried: Sequence[Option], seeds: Any, turns: int) -> tuple[Floats, Floats]:
        """The results and the claims of `playouts.compare`, on one deal for each row of seeds."""
        actions = np.full((len(tried), 7), r.NOTHING, np.int64)
        for row, option in zip(actions, tried, strict=True):
            row[:5] = action_of(option.move, self.view)
            if option.then:
                row[5:] = action_of(option.then, self.view)[:2]
        results = np.zeros((len(seeds), len(tried), 3))
        claims = np.zeros((len(tried), len(self.view.players), len(self.view.board.routes), 2))
        self._kernels.compare(self._world, actions, seeds, turns, results, claims)
        return results, claims


def move_of(action: Sequence[int], view: View) -> Move:
    kind, what, colour, wild, bartered = map(int, action)

    def pay(cards: int) -> Cards:
        return add({CARDS[colour]: cards - wild}, {LOCOMOTIVE: wild})

    if kind == r.CLAIM:
        route = view.board.routes[what]
        given = {card: bartered_count(bartered, n) for n, card in enumerate(CARDS)}
        sets = total(given) // (view.price(route).barter or 1)
        return moves.Claim(route, add(pay(route.length - sets), given))
    if kind == r.STATION:
        return moves.BuildStation(view.board.cities[what], pay(view.station_price))
    if kind == r.PAY and view.tunnel:
        return moves.PayTunnel(pay(view.tunnel.extra))
    if kind == r.KEEP:
        return moves.Keep(tuple(each for bit, each in enumerate(view.offered) if what >> bit & 1))
    return moves.TakeCard(CARDS[what]) if kind == r.TAKE else _PLAIN_MOVES[kind]


def action_of(move: Move, view: View) -> r.Action:
    match move:
        case moves.Claim(route, pay) if paid := view.price(route).read(pay):
            given = (n << CARDS.index(card) * r.BARTER_BITS for card, n in paid.bartered.items())
            return r.CLAIM, route.number, CARDS.index(paid.colour), paid.wild, sum(given)
        case moves.BuildStation(city, pay):
            return r.STATION, view.board.cities.index(city), *_payment(pay)
        case moves.PayTunnel(pay):
            return r.PAY, 0, *_payment(pay)
        case moves.TakeCard(card):
            return r.TAKE, CARDS.index(card), 0, 0, 0
        case moves.Keep(tickets):
            return r.KEEP, sum(1 << view.offered.index(ticket) for ticket in tickets), 0, 0, 0
    return next(kind for kind, each in _PLAIN_MOVES.items() if each == move), 0, 0, 0, 0


def _payment(pay: Cards) -> tuple[int, int, int]:
    return min(CARDS.index(card) for card in pay if pay[card]), pay.get(LOCOMOTIVE, 0), 0


def _plain_world(view: View) -> World:
    board, games, surveys, _, plan, choice = world_of(view, shipped_network(), slots=1)
    tables = [[plain(survey) for survey in slots] for slots in surveys]
    game = plain(games[POSITION])
    return World(plain(board), [game], tables, _plain_network(), plain(plan), plain(choice))


@cache
def _plain_network() -> Any:
    return plain(shipped_network())
