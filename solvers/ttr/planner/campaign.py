"""Choosing what to build for the rest of the game.

The fewest trains are not the most points: a six scores 15 in one turn, and three twos score 6 in
three. So the planner prices routes in points, and plans for all the trains that are left.

core:     routes that join the tickets: a Steiner forest under those prices, or a variation of one.
extras:   routes for the remaining trains, which score by themselves and lengthen the line.
crossing: an opponent's route that a new station would lend, as a route of length 0.
campaign: a core with its extras, valued by its points less the turns that it takes.
"""

import math
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solvers.ttr.planner.paths import Network
from solvers.ttr.planner.rivals import Rivals
from solvers.ttr.planner.supply import Supply, cards_short
from solvers.ttr.planner.weights import Weights
from solvers.ttr.rules.board import City, Route, Ticket, trains_in
from solvers.ttr.rules.cards import COLOURS, GREY
from solvers.ttr.rules.longest_path import longest_path
from solvers.ttr.rules.ruleset import USUAL
from solvers.ttr.rules.scoring import completed
from solvers.ttr.rules.view import View

CENTS = 100  # networks are priced in whole numbers
_LEAST_PRICE = 0.15  # even a six costs something, or the way would wander
_TUNNEL_PRICE, _FERRY_PRICE = 1.2, 1.0  # for the extra cards, and for each locomotive
_FRUGALITY = (0.0, 1.5, 8.0)  # extra prices of a train, for when the best way is too long
_LIKELY = 0.7  # the chance of finishing from which a core is neither shortened nor given up
_EXACT_TERMINALS = 8
_THOROUGH_SECONDS = 0.04  # what a careful core for many tickets may take
_THOROUGH_TICKETS = 7
_CORES_EXTENDED = 3
_BEAM_WIDTH = 4
_LONE_ROUTES = 4  # tried at each step, away from the ends of the line
_PATIENT_STEPS = 2  # extras that may fail to improve a campaign before its search ends


class Campaign(NamedTuple):
    core: tuple[Route, ...]
    extras: tuple[Route, ...]
    tickets: tuple[Ticket, ...]  # the unfinished ones that the core joins
    line: int  # trains in the longest path
    ends: tuple[City, ...]  # of that path
    earned: float  # points from routes and tickets, less their risks
    value: float = 0.0  # if nothing more is built
    promise: float = 0.0  # if the trains left over are used as well as usual

    @property
    def routes(self) -> tuple[Route, ...]:
        return self.core + self.extras


class Strategy(NamedTuple):
    campaign: Campaign
    losses: dict[Route, float]  # for each route of the core, the points that its loss would cost


class Planner:
    """Searches for the best campaign from one view. After `deadline` it tries no alternatives."""

    def __init__(self, view: View, weights: Weights, deadline: float = math.inf) -> None:
        self.view, self.weights, self._deadline = view, weights, deadline
        self.hand = view.hand or {}
        self.supply = Supply(view, weights)
        self.rivals = Rivals(view, weights)
        self.routes = [route for route in view.open_routes if route.length <= view.trains]
        self._worths = {route: self.worth(route) for route in self.routes}
        self.prices = {route: self._price(route) for route in self.routes}
        self.crossings = {crossing: self._price(crossing) for crossing in _crossings(view)}
        self._touching: dict[City, list[Route]] = {city: [] for city in view.board.cities}
        for route in self.routes:
            self._touching[route.a].append(route)
            self._touching[route.b].append(route)
        self._networks: dict[tuple[float, tuple[City, ...], bool], Network] = {}

    def strategy(self, tickets: Sequence[Ticket], margin: float = 0.0) -> Strategy:
        """The best campaign for these tickets, if `margin` turns must be left to spare."""
        done = completed(self.view.network, tickets)
        pending = [ticket for ticket in tickets if ticket not in done]
        # Every ticket starts out as failed, and one that a core joins wins its points back twice.
        base = float(sum(t.points for t in done) - sum(t.points for t in pending))
        first = self._first_core(pending, base, margin)
        variations = {
            route: self._core(first.tickets, pending, base, margin, avoiding=route.cities)
            for route in first.core
            if self._has_time()
        }
        cores = {core.core: core for core in (first, *variations.values())}
        ranked = sorted(cores.values(), key=lambda core: -core.promise)[:_CORES_EXTENDED]
        extended = [self._extend(core) for core in ranked if core is ranked[0] or self._has_time()]
        best = max(extended, key=lambda campaign: campaign.value)
        losses = {}
        for route in best.core:
            others = [c for c in cores.values() if all(r.cities != route.cities for r in c.core)]
            fallback = max((core.promise for core in others), default=None)
            loss = self.weights.turn if fallback is None else ranked[0].promise - fallback
            losses[route] = max(0.0, loss)
        return Strategy(best, losses)

    def turns(self, routes: Sequence[Route]) -> float:
        """The turns that it takes to draw for the routes and claim them."""
        return len(routes) + self.supply.draws(routes, self.hand) / 2

    def chance(self, turns: float) -> float:
        """That work of so many turns gets done before the game ends."""
        doubt = self.weights.doubt * math.sqrt(turns / 16) + 0.1
        return _logistic((self.rivals.horizon + 0.5 - turns) / doubt)

    def worth(self, route: Route) -> float:
        """The route's own points, and the harm that losing it does to the opponents."""
        harm = self.rivals.harm.get(route.cities, 0.0)
        return self.weights.points * route.points + self.weights.denial * harm

    def _has_time(self) -> bool:
        return time.perf_counter() < self._deadline

    def _price(self, route: Route) -> float:
        """What a route gives up against the usual use of a turn and its trains."""
        weights = self.weights
        short = cards_short(route, self.hand) * (weights.grey_card if route.colour == GREY else 1)
        usual = (weights.train + weights.turn / 4) * route.length + weights.turn
        price = usual + weights.exposure + weights.card_price * short - self.worth(route)
        price += _TUNNEL_PRICE * route.tunnel + _FERRY_PRICE * route.ferry
        return max(price, _LEAST_PRICE * route.length)

    def _network(self, frugality: float, avoiding: tuple[City, ...], crossing: bool) -> Network:
        key = frugality, avoiding, crossing
        if key not in self._networks:
            prices = {
                route: round(CENTS * (price + frugality * route.length))
                for route, price in (
                    self.prices | self.crossings if crossing else self.prices
                ).items()
                if route.cities != avoiding
            }
            self._networks[key] = Network(self.view.board, self.view.network, prices)
        return self._networks[key]

    def _first_core(self, pending: list[Ticket], base: float, margin: float) -> Campaign:
        """A core for all the tickets, giving them up one by one while they are unlikely to fit."""
        best = self._core(pending, pending, base, margin)
        aims: Sequence[Ticket] = pending
        while aims:
            fits = bool(best.tickets)
            likely = self.chance(self.turns(best.core) + margin) > _LIKELY
            if fits and (likely or not self._has_time()):
                break
            fewer = [[ticket for ticket in aims if ticket != dropped] for dropped in aims]
            fewer.sort(key=lambda rest: -sum(ticket.points for ticket in rest))
            options = [
                (self._core(rest, pending, base, margin), rest)
                for rest in fewer
                if rest is fewer[0] or self._has_time()
            ]
            option, aims = max(options, key=lambda o: (o[0].promise, -sum(t.points for t in o[1])))
            if option.promise > best.promise:
                best = option
            elif fits and self.chance(self.turns(best.core) + margin) > 0.5:
                break
        return best

    def _core(
        self,
        aims: Sequence[Ticket],
        pending: Sequence[Ticket],
        base: float,
        margin: float,
        avoiding: tuple[City, ...] = (),
    ) -> Campaign:
        """The best-priced way to join the aims within the trains left; no routes if none fits."""
        options = []
        for frugality in _FRUGALITY:
            late = time.perf_counter() + _THOROUGH_SECONDS > self._deadline
            hurried = late or len(pending) > _THOROUGH_TICKETS
            terminals = _EXACT_TERMINALS - 2 if hurried else _EXACT_TERMINALS
            for crossing in (True, False):  # by stations, unless that needs more than are left
                network = self._network(frugality, avoiding, crossing)
                routes = network.join(aims, terminals, hurried).routes
                if sum(not route.length for route in routes) <= self.view.stations_left:
                    break
            if trains_in(routes) <= self.view.trains:
                options.append(self._appraise(self._best_halves(routes), pending, base, margin))
                if self.chance(self.turns(options[-1].core) + margin) > _LIKELY:
                    break
        options = options or [self._appraise((), pending, base, margin)]
        return max(options, key=lambda campaign: campaign.promise)

    def _best_halves(self, routes: tuple[Route, ...]) -> tuple[Route, ...]:
        """Of each two-coloured double, the half that makes the whole easier to collect."""
        for index, route in enumerate(routes):
            for half in self.view.board.between(*route.cities):
                if (
                    half.colour != route.colour
                    and half.length == route.length
                    and half in self.prices
                ):
                    other = (*routes[:index], half, *routes[index + 1 :])
                    routes = min(routes, other, key=self.turns)
        return routes

    def _appraise(
        self, core: tuple[Route, ...], pending: Sequence[Ticket], base: float, margin: float
    ) -> Campaign:
        joined = completed((*self.view.network, *core), pending)
        line = longest_path([*self.view.routes, *(route for route in core if route.length)])
        at_stake = 2 * sum(ticket.points for ticket in joined)
        earned = base + at_stake * self.chance(self.turns(core) + margin)
        earned += sum(self.worth(route) - self.weights.exposure for route in core)
        ends = line.cities[:1] + line.cities[-1:]
        return self._valued(Campaign(core, (), joined, line.trains, ends, earned))

    def _valued(self, campaign: Campaign) -> Campaign:
        weights, horizon, routes = self.weights, self.rivals.horizon, campaign.routes
        turns, left = self.turns(routes), self.view.trains - trains_in(routes)
        if (
            left == 0
            and routes
            and min(route.length for route in routes) <= USUAL.last_round_trains
        ):
            turns -= 1  # the last round's turn is given anyway
        late = weights.overrun * _softplus(turns - horizon)
        length = min(turns, horizon) if left <= USUAL.last_round_trains else horizon
        value = campaign.earned + self._line_value(campaign.line) - weights.turn * length - late
        grown = campaign.line + weights.rival_line * left
        promise = campaign.earned + self._line_value(grown) - weights.turn * turns - late
        room = max(0.0, min(left, 2 * (horizon - turns)))  # trains that there is time to lay
        promise += weights.train * (room + left) / 2
        return campaign._replace(value=value, promise=promise)

    def _line_value(self, line: float) -> float:
        doubt = 1 + self.rivals.horizon / 6
        return self.weights.line * _logistic((line - self.rivals.line) / doubt)

    def _extend(self, core: Campaign) -> Campaign:
        """Add extras by beam search: keep the few most promising campaigns at each size."""
        best, beam, failures = core, [core], 0
        while beam and failures <= (_PATIENT_STEPS if self._has_time() else 0):
            grown = {frozenset(c.extras): c for campaign in beam for c in self._additions(campaign)}
            valued = [self._valued(campaign) for campaign in grown.values()]
            leader = max(valued, key=lambda campaign: campaign.value, default=best)
            best, failures = (leader, 0) if leader.value > best.value else (best, failures + 1)
            width = _BEAM_WIDTH if self._has_time() else 1
            beam = sorted(valued, key=lambda campaign: -campaign.promise)[:width]
        return best

    def _additions(self, campaign: Campaign) -> Iterator[Campaign]:
        routes = campaign.routes
        left, used = self.view.trains - trains_in(routes), {route.cities for route in routes}
        spare = {colour: self.hand.get(colour, 0) for colour in COLOURS}
        for route in routes:
            if route.colour != GREY:
                spare[route.colour] -= route.length
        spare[GREY] = max(spare.values())

        def appeal(route: Route) -> float:
            return self._worths[route] - max(0, route.length - spare[route.colour])

        def adding(route: Route, line: int, ends: tuple[City, ...]) -> Campaign:
            extras, earned = (*campaign.extras, route), campaign.earned + self._worths[route]
            return Campaign(campaign.core, extras, campaign.tickets, line, ends, earned)

        fitting = [r for r in self.routes if r.length <= left and r[:2] not in used]
        for route in sorted(fitting, key=appeal, reverse=True)[:_LONE_ROUTES]:
            if campaign.ends:
                yield adding(route, campaign.line, campaign.ends)
            else:
                yield adding(route, route.length, route.cities)
        for end, other_end in zip(campaign.ends, reversed(campaign.ends), strict=True):
            for route in self._touching[end]:
                if route.length <= left and route.cities not in used:
                    onward = route.b if route.a == end else route.a
                    yield adding(route, campaign.line + route.length, (onward, other_end))


def _crossings(view: View) -> list[Route]:
    return [
        Route(route.a, route.b, GREY, 0, route.number)
        for route, seat in view.owners.items()
        if view.stations_left and seat != view.seat
        if not view.station_owners.keys() >= set(route.cities)
    ]


def _logistic(x: float) -> float:
    return (1 + math.tanh(x / 2)) / 2


def _softplus(x: float) -> float:
    """Like max(0, x), with the corner rounded."""
    return (x + math.sqrt(x * x + 1)) / 2
