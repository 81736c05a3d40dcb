"""Ranking the legal moves by how well they serve the best campaign.

A move's value is in points, against 0 for a turn of drawing useful cards.
"""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from solvers.ttr.planner import reasons
from solvers.ttr.planner.campaign import CENTS, Campaign, Planner
from solvers.ttr.planner.paths import Network, with_loans
from solvers.ttr.planner.weights import Weights
from solvers.ttr.rules.board import Route, Ticket, trains_in
from solvers.ttr.rules.cards import COLOURS, GREY, LOCOMOTIVE, add, subtract
from solvers.ttr.rules.longest_path import longest_path
from solvers.ttr.rules.moves import (
    BuildStation,
    Claim,
    DrawCard,
    DrawTickets,
    Keep,
    Move,
    Pass,
    PayTunnel,
    Phase,
    TakeCard,
    Withdraw,
)
from solvers.ttr.rules.ruleset import USUAL
from solvers.ttr.rules.scoring import completed
from solvers.ttr.rules.tunnels import Tunnel
from solvers.ttr.rules.view import View

_HOPELESS = -50.0
_PAYMENTS_TRIED = 5
_URGENT = 1.0  # points at risk in a turn that make the risk the reason for a claim


class RankedMove(NamedTuple):
    move: Move
    why: str
    value: float


class Ranking(NamedTuple):
    moves: tuple[RankedMove, ...]  # best first
    campaign: Campaign  # that the best move serves


def rank_moves(view: View, weights: Weights, deadline: float = math.inf) -> Ranking:
    """Every legal move, with each route listed once at its best payment."""
    planner = Planner(with_loans(view), weights, deadline)
    if view.phase is Phase.KEEP_TICKETS:
        return _rank_tickets(planner)
    turn = _Turn(planner)
    moves = sorted(turn.moves(), key=lambda ranked: -ranked.value)
    return Ranking(tuple(moves) or (RankedMove(Pass(), reasons.PASS, 0.0),), turn.campaign)


def _rank_tickets(planner: Planner) -> Ranking:
    view, weights = planner.view, planner.weights
    options = []
    for move in view.legal_moves():
        assert isinstance(move, Keep)
        # Choosing uses up this turn, so the tickets have one turn fewer than it seems.
        campaign = planner.strategy(view.tickets + move.tickets, 1 + weights.ticket_margin).campaign
        unfinished = len(move.tickets) - len(completed(view.network, move.tickets))
        value = campaign.value - weights.ticket_caution * unfinished
        if view.turns_left:
            done = completed(view.network, move.tickets)
            value = sum(t.points if t in done else -t.points for t in move.tickets)
            campaign = campaign._replace(core=(), extras=(), tickets=())
        options.append((RankedMove(move, reasons.keep(view, move, campaign), value), campaign))
    options.sort(key=lambda option: -option[0].value)
    return Ranking(tuple(ranked for ranked, _ in options), options[0][1])


class _Turn:
    """The values of claiming and drawing, given the campaign."""

    def __init__(self, planner: Planner) -> None:
        self.planner, self.view, self.weights = planner, planner.view, planner.weights
        self.hand, self.draws = planner.hand, planner.supply.draws
        self.campaign, self.losses = planner.strategy(self.view.tickets)
        self.draws_left = self.draws(self.campaign.routes, self.hand)
        self.core_draws_left = self.draws(self.campaign.core, self.hand)
        self.planned = {route.cities for route in self.campaign.routes}
        self.spare = Counter(self.hand)
        for route in self.campaign.routes:
            if route.colour != GREY:
                self.spare[route.colour] = max(0, self.spare[route.colour] - route.length)

    def moves(self) -> Iterator[RankedMove]:
        if self.view.tunnel:
            yield from self._tunnel_answers(self.view.tunnel)
            return
        if self.view.phase is Phase.TURN:
            yield from self._claims()
            yield from self._stations()
            if self.view.ticket_deck:
                yield self._draw_tickets()
        yield from self._cards()

    def _claims(self) -> Iterator[RankedMove]:
        if self.view.hand is None:
            last = {route[:3]: route for route in self.planner.routes}.values()
            planned = [route for route in self.campaign.routes if route.length]
            yield from map(self._wished_claim, last if self.view.turns_left else planned)
            return
        seen = set()
        for route in sorted(self.planner.routes, key=lambda r: r not in self.campaign.routes):
            # The halves of a grey double are one move.
            if route[:3] not in seen and (ways := self._sensible_payments(route)):
                seen.add(route[:3])
                if self.view.turns_left and not route.tunnel:
                    yield self._last_claim(Claim(route, ways[0]))
                else:
                    yield max((self._attempt(Claim(route, pay)) for pay in ways), key=_value)

    def _sensible_payments(self, route: Route) -> list[dict[str, int]]:
        """A large hand can pay in dozens of ways, and each is slow to value."""
        ways = self.view.payments(route)
        ways.sort(
            key=lambda pay: sum(
                max(0, n - self.spare[c]) + (c == LOCOMOTIVE) * n for c, n in pay.items()
            )
        )
        return ways[: _PAYMENTS_TRIED if route.cities in self.planned else 1]

    def _attempt(self, claim: Claim) -> RankedMove:
        """A claim, allowing for a tunnel that may cost more than the hand holds."""
        ranked = self._last_claim(claim) if self.view.turns_left else self._claim(claim)
        if not claim.route.tunnel:
            return ranked
        chance = Tunnel(claim.route, claim.pay).chance(self.hand, self.planner.supply.odds)
        failure = 0.0 if self.view.turns_left else min(ranked.value, 0.0) - self.weights.turn
        value = chance * ranked.value + (1 - chance) * failure
        return RankedMove(claim, reasons.tunnel_risk(ranked.why, chance), value)

    def _tunnel_answers(self, tunnel: Tunnel) -> Iterator[RankedMove]:
        judge = self._last_claim if self.view.turns_left else self._claim
        ways = tunnel.payments(self.hand)
        for extra in ways:
            _, why, value = judge(Claim(tunnel.route, add(tunnel.pay, extra)))
            yield RankedMove(PayTunnel(extra), why, value)
        lost = 0.0 if self.view.turns_left else -self.weights.turn - self.weights.off_plan
        yield RankedMove(Withdraw(), reasons.withdraw(bool(ways)), lost)

    def _stations(self) -> Iterator[RankedMove]:
        """Those that the campaign needs. Others are listed only if nothing else is legal."""
        view, weights = self.view, self.weights
        ways = view.station_payments()
        if view.hand is None and view.stations_left:
            ways = [{COLOURS[0]: view.station_price}]
        if not ways:
            return
        wanted = self.planner.crossings if view.turns_left else self.campaign.core
        for crossing in (route for route in wanted if not route.length):
            rest = [route for route in self.campaign.routes if route != crossing]
            pay = min(ways, key=lambda way: self.draws(rest, subtract(self.hand, way)))
            city = next(city for city in crossing.cities if city not in view.station_owners)
            joined = completed((*view.network, crossing), view.tickets)
            new = [t for t in joined if t not in completed(view.network, view.tickets)]
            if view.turns_left:
                value = 2.0 * sum(ticket.points for ticket in new) + crossing.points
            else:  # nobody can take the route away, so a station can wait
                redraws = self.draws(rest, subtract(self.hand, pay)) - self.draws_left
                value = weights.turn * (2 * self._haste() - redraws / 2) - 2 * weights.patience
            if new or not view.turns_left:
                yield RankedMove(BuildStation(city, pay), reasons.station(crossing, new), value)
        if not view.can_draw and view.hand is not None:
            city = next(city for city in view.board.cities if city not in view.station_owners)
            yield RankedMove(
                BuildStation(city, ways[0]), reasons.IDLE_STATION, -2 * weights.off_plan
            )

    def _claim(self, claim: Claim) -> RankedMove:
        planner, weights, campaign, route = self.planner, self.weights, self.campaign, claim.route
        planned = route.cities in self.planned
        core = [other for other in campaign.core if other.cities != route.cities]
        rest = [other for other in campaign.routes if other.cities != route.cities]
        hand, trains = subtract(self.hand, claim.pay), self.view.trains - route.length

        # Paying with cards that other routes need means drawing for those routes again.
        redraws = self.draws(rest, hand) - self.draws_left
        redraws += weights.ticket_cards * max(0.0, self.draws(core, hand) - self.core_draws_left)
        value = -weights.turn * redraws / 2 - weights.patience
        value -= weights.locomotive * claim.pay.get(LOCOMOTIVE, 0) * min(1, self.draws_left / 4)
        needed = len(core) < len(campaign.core)
        loss = next((n for r, n in self.losses.items() if r.cities == route.cities), None)
        stake = route.points / 3 if loss is None else 1 + loss
        at_risk = planner.rivals.hazard[route] * stake if planned else 0.0
        value += at_risk + self._haste() * (planner.worth(route) / 2 + weights.turn * 2 * needed)
        if not planned:
            value += planner.worth(route) - weights.train * route.length
            value -= weights.turn + weights.off_plan

        stranded = trains_in(core) > trains
        if trains <= USUAL.last_round_trains:  # this starts the last round, which has one more turn
            stranded |= len(core) > 1 or self.draws(core, hand) > 0
            value -= weights.turn * max(0, len(rest) - 1)
        if stranded:
            value -= weights.turn + 2 * sum(ticket.points for ticket in campaign.tickets)
        blocks = planner.rivals.harm.get(route.cities, 0.0) >= _URGENT
        why = reasons.claim(self.view, route, campaign, at_risk >= _URGENT, stranded, blocks)
        return RankedMove(claim, why, value)

    def _haste(self) -> float:
        """From 0 to 1: how likely the game is to end before the campaign's claims are all made."""
        spare = self.planner.rivals.soonest - len(self.campaign.routes)
        return max(0.0, min(1.0, (self.weights.hurry - spare) / 3))

    def _last_claim(self, claim: Claim) -> RankedMove:
        """Nothing follows, so the value is exactly what the claim adds to the final score."""
        view, before = self.view, self.view.routes
        after = (*before, claim.route)
        done = completed(view.network, view.tickets)
        new = [t for t in completed(after + view.borrowed, view.tickets) if t not in done]
        others = [p.routes for seat, p in enumerate(view.players) if seat != view.seat]
        rival = max((longest_path(routes).trains for routes in others), default=0)
        lead_before, lead = (longest_path(routes).trains - rival for routes in (before, after))
        swing = (lead >= 0) - (lead_before >= 0) + (lead > 0) - (lead_before > 0)
        value = (
            claim.route.points + 2 * sum(t.points for t in new) + USUAL.longest_path_bonus * swing
        )
        why = reasons.last_claim(claim.route, new, swing > 0)
        return RankedMove(claim, why, value + min(lead, 6) / 100)

    def _wished_claim(self, route: Route) -> RankedMove:
        """With the hand unknown, advise on routes: the most urgent first, at its plain price."""
        colour = COLOURS[0] if route.colour == GREY else route.colour
        claim = Claim(route, add({colour: route.length - route.ferry}, {LOCOMOTIVE: route.ferry}))
        if self.view.turns_left:
            _, why, value = self._last_claim(claim)
        else:
            hazard = self.planner.rivals.hazard[route]
            value = 1 + hazard * (1 + self.losses[route]) if route in self.losses else 0.1
            why = reasons.claim(self.view, route, self.campaign)
        return RankedMove(claim, reasons.if_affordable(route, why), value)

    def _cards(self) -> Iterator[RankedMove]:
        view, weights = self.view, self.weights
        gains = {card: self._gain(card) for card in self.planner.supply.odds}
        blind = sum(odds * gains[card] for card, odds in self.planner.supply.odds.items())
        values: dict[Move, float] = {TakeCard(card): gains[card] for card in view.face_up}
        values[DrawCard()] = blind + weights.secrecy
        values = {move: value for move, value in values.items() if not view.objection(move)}
        if (wild := TakeCard(LOCOMOTIVE)) in values:  # it costs the turn's second card
            plain = sorted(value for move, value in values.items() if move != wild)
            values[wild] -= max([blind, *plain[-2:-1]])
        # Drawing is the yardstick while cards are lacking, and a lost turn once none are.
        base = 0.0 if self.draws_left else -weights.turn
        best = max(values.values(), default=0.0)
        for move, value in values.items():
            why = reasons.card(view, move, self.campaign)
            yield RankedMove(move, why, (0.0 if view.turns_left else base) + value - best)

    def _gain(self, card: str) -> float:
        """What one more card is worth."""
        weights, hand = self.weights, add(self.hand, {card: 1})
        saved = self.draws_left - self.draws(self.campaign.routes, hand)
        saved += weights.ticket_cards * (
            self.core_draws_left - self.draws(self.campaign.core, hand)
        )
        kept = weights.locomotive if card == LOCOMOTIVE else 0.0
        return max(weights.turn * saved / 2, weights.spare_card) + kept

    def _draw_tickets(self) -> RankedMove:
        gains = sorted(self._ticket_gains(), reverse=True)
        count = min(USUAL.drawn_tickets, self.view.ticket_deck, len(gains))
        # The best of those drawn is kept, and any other that gains counts for half.
        ways, gain = math.comb(len(gains), count), 0.0 if count else _HOPELESS
        for place, each in enumerate(gains if count else ()):
            best = math.comb(len(gains) - 1 - place, count - 1) / ways
            gain += best * each + (count / len(gains) - best) * max(0.0, each) / 2
        if self.view.turns_left:
            value = gain
        else:
            unsafe = max(0, len(self.campaign.core) - 1)  # tickets in hand come first
            value = gain - self.weights.turn * (1 + unsafe) - self.weights.ticket_draw
        return RankedMove(DrawTickets(), reasons.draw_tickets(self.view, gain, value > 0), value)

    def _ticket_gains(self) -> Iterator[float]:
        """For each ticket that might be drawn, the points from keeping it."""
        view, planner = self.view, self.planner
        core = () if view.turns_left else self.campaign.core
        prices = {route: round(CENTS * price) for route, price in planner.prices.items()}
        network = Network(view.board, view.network + core, {} if view.turns_left else prices)
        for ticket in view.board.tickets:
            if ticket not in view.tickets and ticket not in view.board.long_tickets:
                yield max(-ticket.points, self._ticket_gain(ticket, network, core))

    def _ticket_gain(self, ticket: Ticket, network: Network, core: tuple[Route, ...]) -> float:
        if not network.joins(*ticket.cities):
            return _HOPELESS
        routes = [*core, *network.path(*ticket.cities)]
        if not routes:
            return ticket.points
        if trains_in(routes) > self.view.trains:
            return _HOPELESS
        chance = self.planner.chance(self.planner.turns(routes) + 1 + self.weights.ticket_margin)
        return ticket.points * (2 * chance - 1) - network.price(*ticket.cities) / CENTS


def _value(ranked: RankedMove) -> float:
    return ranked.value
