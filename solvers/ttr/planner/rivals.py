"""What the opponents' trains, cards and routes give away."""

import math
from collections import defaultdict
from itertools import combinations

from solvers.ttr.planner.paths import Network
from solvers.ttr.planner.weights import Weights
from solvers.ttr.rules.board import City, Route, trains_in
from solvers.ttr.rules.cards import GREY
from solvers.ttr.rules.longest_path import longest_path
from solvers.ttr.rules.ruleset import USUAL
from solvers.ttr.rules.view import View

Cities = tuple[City, City]

_CLAIM = 2  # in guessing an opponent's way, a claim costs them as much as this many trains
_GAP_FADE = 10.0  # the length of gap over which the belief that they will close it fades
_WORST_DETOUR = 15
_JOINED_UP = 0.5  # the share of their loose routes that will end up in their line


class Rivals:
    """Guesses about all the opponents together.

    horizon: the turns that this seat can still expect, this one included.
    soonest: the same, if an opponent ended the game as fast as the cards could allow.
    line:    the length that the best of their longest paths is likely to reach.
    hazard:  for each route, the chance that it is gone by this seat's next turn.
    harm:    for each pair of cities, the detour that its loss would probably cost them.
    """

    def __init__(self, view: View, weights: Weights) -> None:
        self._view, self._weights = view, weights
        self.horizon = self.soonest = 1.0 if view.turns_left else float(view.board.trains)
        self.line = 0.0
        self.harm: dict[Cities, float] = defaultdict(float)
        self._interest: dict[Route, float] = defaultdict(float)
        for seat in range(len(view.players)):
            if seat != view.seat:
                self._watch_clock(seat)
                self._watch_line(seat)
                self._watch_routes(seat)
        self.hazard = {route: self._hazard(route) for route in view.open_routes}

    def _watch_clock(self, seat: int) -> None:
        to_lay = max(1, self._view.trains_of(seat) - USUAL.last_round_trains)
        cards = self._view.players[seat].cards
        short = to_lay - (USUAL.starting_cards if cards is None else cards)
        draws = max(0.0, short + self._weights.rival_waste * to_lay + 1) / 2
        self.horizon = min(self.horizon, 1.5 + draws + to_lay / self._weights.rival_route)
        self.soonest = min(self.soonest, 1 + math.ceil(max(0, short) / 2) + math.ceil(to_lay / 6))
        self.horizon = max(self.horizon, self.soonest)

    def _watch_line(self, seat: int) -> None:
        routes, trains = self._view.players[seat].routes, self._view.trains_of(seat)
        line: float = longest_path(routes).trains
        loose = trains_in(routes) - line
        if self._view.turns_left:
            trains = min(trains, 3)
        line += self._weights.rival_line * trains + _JOINED_UP * min(loose, 2 * trains)
        self.line = max(self.line, line)

    def _watch_routes(self, seat: int) -> None:
        view, weights, player = self._view, self._weights, self._view.players[seat]
        routes = [r for r in view.routes_open_to(seat) if r.length <= view.trains_of(seat)]
        reached = {city for route in player.routes for city in route.cities}
        gaps = self._gaps(seat, routes)
        for route in routes:
            interest = weights.hazard + weights.gap_hazard * gaps.get(route.cities, 0.0)
            interest += weights.near_hazard * len(reached.intersection(route.cities))
            if route.length >= 5:
                shown = 0 if route.colour == GREY else player.known_cards.get(route.colour, 0)
                interest += weights.long_hazard * (0.5 + shown / 2)
            can_pay = player.cards is None or player.cards >= route.length
            self._interest[route] += interest if can_pay else 0.0

    def _gaps(self, seat: int, routes: list[Route]) -> dict[Cities, float]:
        """How likely each route is to be wanted for joining two parts of their network."""
        board, owned = self._view.board, self._view.players[seat].routes
        if len(owned) < 2:
            return {}
        prices = {route: route.length + _CLAIM for route in routes}
        network = Network(board, owned, prices)
        parts = {network.hub[route.a]: route.a for route in owned}.values()
        wanted: dict[Cities, float] = {}
        for a, b in combinations(parts, 2):
            if not network.joins(a, b):
                continue
            way, price = network.path(a, b), network.price(a, b)
            if trains_in(way) > self._view.trains_of(seat):
                continue
            belief = math.exp(-max(0, price - 2 * _CLAIM) / _GAP_FADE)
            for route in way:
                wanted[route.cities] = max(belief, wanted.get(route.cities, 0.0))
            if len(way) == 1 and self._view.doubles_close:
                others = {r: p for r, p in prices.items() if r.cities != way[0].cities}
                detour = Network(board, owned, others).price(a, b) - price
                self.harm[way[0].cities] += belief * min(detour, _WORST_DETOUR)
        return wanted

    def _hazard(self, route: Route) -> float:
        halves = [h for h in self._view.board.between(*route.cities) if h not in self._view.owners]
        if len(halves) > 1 and not self._view.doubles_close:
            return self._interest[route] ** 2  # both halves would have to go
        return min(1.0, self._interest[route])
