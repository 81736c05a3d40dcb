"""What lies ahead of a move: the one plan that it serves."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from solvers.ttr.advice.rivals import race_clock
from solvers.ttr.engine.records import ACTION_FEATURES
from solvers.ttr.engine.simulator import Campaign, Option, Simulator
from solvers.ttr.planner.paths import Network, Status, open_network, report_tickets, with_loans
from solvers.ttr.planner.plan import cards_needed
from solvers.ttr.rules.board import Route, Ticket, trains_in
from solvers.ttr.rules.cards import COLOURS, GREY, LOCOMOTIVE, Cards, add, subtract, total
from solvers.ttr.rules.moves import BuildStation, Claim, Keep, Move, PayTunnel, Phase, TakeCard
from solvers.ttr.rules.prices import price_of
from solvers.ttr.rules.ruleset import USUAL, Ruleset
from solvers.ttr.rules.scoring import completed
from solvers.ttr.rules.view import View
from solvers.wording import counted


@dataclass(frozen=True)
class Outlook:
    """The plan that the advised move serves. Every word and every drawn route comes from it."""

    campaign: Campaign
    paths: Mapping[Ticket, tuple[Route, ...]]  # of each ticket that it joins, own routes included
    give_up: Mapping[Ticket, str]  # the other tickets, each with the reason
    detours: Mapping[Route, int | None]  # more trains, if a route of the core is lost; None: no way
    turns: int  # the fewest that the core takes, without barter


def claimed_by(view: View, move: Move) -> tuple[Route, Cards] | None:
    """The route that a move lays, with all that is paid for it."""
    if isinstance(move, PayTunnel) and view.tunnel:
        return view.tunnel.route, add(view.tunnel.pay, move.pay)
    return (move.route, move.pay) if isinstance(move, Claim) else None


def look_ahead(view: View, move: Move) -> Outlook:
    tickets = view.tickets + (move.tickets if isinstance(move, Keep) else ())
    campaign = _campaign_with(view, move)
    core, loans = campaign.core, campaign.crossings + campaign.lent
    network = Network(
        view.board, (), dict.fromkeys((*view.routes, *loans), 1) | dict.fromkeys(core, 100)
    )
    paths = {t: tuple(network.path(*t.cities)) for t in tickets if network.joins(*t.cities)}
    give_up = {t: _why_given_up(view, t, core) for t in tickets if t not in paths}
    detours = {route: _detour(view, route, (*core, *loans)) for route in core}
    short = cards_short(core, view.hand or {}, view.board.rules) - (view.phase is Phase.SECOND_CARD)
    turns = len(core) + len(campaign.crossings) + math.ceil(max(0, short) / 2)
    return Outlook(campaign, paths, give_up, detours, turns)


def _campaign_with(view: View, move: Move) -> Campaign:
    """The plan once the move is made, with the move's own route put back in it."""
    me, hand, claim = view.players[view.seat], view.hand or {}, claimed_by(view, move)
    after = replace(view, phase=Phase.TURN, offered=(), tunnel=None)
    if claim:
        me, hand = replace(me, routes=(*me.routes, claim[0])), subtract(hand, claim[1])
    elif isinstance(move, BuildStation):
        me, hand = replace(me, stations=(*me.stations, move.city)), subtract(hand, move.pay)
    elif isinstance(move, TakeCard):
        hand = add(hand, {move.card: 1})
    elif isinstance(move, Keep):
        after = replace(after, tickets=view.tickets + move.tickets)
    me = replace(me, cards=me.cards if view.hand is None else total(hand))
    players = (*view.players[: view.seat], me, *view.players[view.seat + 1 :])
    after = replace(after, players=players, hand=hand)
    if view.turns_left:  # no turn follows this one
        campaign = Campaign(lent=with_loans(after).borrowed)
    else:
        ending = after.trains <= view.board.rules.last_round_trains
        campaign = Simulator(replace(after, turns_left=1 if ending else None)).campaign()
    if not claim:
        return campaign
    others = (*view.routes, *campaign.core, *campaign.crossings, *campaign.lent)
    if completed((*others, claim[0]), view.tickets) == completed(others, view.tickets):
        return campaign._replace(extras=(claim[0], *campaign.extras))
    return campaign._replace(core=(claim[0], *campaign.core))


def cards_short(routes: Sequence[Route], hand: Cards, rules: Ruleset = USUAL) -> int:
    """How many more cards the routes take without barter, once spare locomotives have been used."""
    strict = [route for route in routes if not price_of(route, rules).takes_wild]
    wild = max(0, hand.get(LOCOMOTIVE, 0) - sum(route.ferry for route in routes))
    return max(total(cards_needed(routes, hand)) - wild, total(cards_needed(strict, hand)))


def _why_given_up(view: View, ticket: Ticket, core: Sequence[Route]) -> str:
    (report,) = report_tickets(view, [ticket])
    trains = report.trains_needed
    if trains is None:
        return "it is cut off"
    if report.status is Status.IMPOSSIBLE:
        return f"it takes {counted(trains, 'more train')}, and you have {view.trains}"
    if view.turns_left:
        return "this is your last turn"
    network = open_network(view, view.seat, (*with_loans(view).network, *core))
    more, spare = trains_in(network.path(*ticket.cities)), view.trains - trains_in(core)
    if more > spare:
        return f"it takes {counted(more, 'more train')}, and your other tickets leave {spare}"
    soonest = min((n for n in race_clock(view) if n is not None), default=0)
    clock = f"the last round could start in {counted(soonest, 'turn')}"
    return f"it takes {counted(more, 'more train')}, and {clock}"


def _detour(view: View, route: Route, planned: Sequence[Route]) -> int | None:
    rest = (*view.routes, *(other for other in planned if other != route))
    way_round = open_network(view, view.seat, rest, route).trains(*route.cities)
    return way_round and max(0, way_round - route.length)


def wished_moves(view: View) -> list[Option]:
    """With the hand unknown: the plan's routes at their plain prices, the most urgent first."""
    simulator = Simulator(replace(view, hand={}))
    options = simulator.options()
    if view.phase is not Phase.TURN:
        return options
    campaign, network = simulator.campaign(), with_loans(view).network
    done, planned = completed(network, view.tickets), campaign.core + campaign.crossings

    def urgency(route: Route) -> float:
        new = (t.points for t in completed((*network, route), view.tickets) if t not in done)
        if view.turns_left:
            return route.points + 2 * sum(new)
        detour = _detour(view, route, planned) if route in campaign.core else -1
        return math.inf if detour is None else detour

    affordable = {route[:3]: route for route in view.open_routes if route.length <= view.trains}
    wishes: list[Move] = []
    for route in sorted(
        affordable.values() if view.turns_left else campaign.routes, key=lambda r: -urgency(r)
    ):
        colour = COLOURS[0] if route.colour == GREY else route.colour
        wishes.append(
            Claim(route, add({colour: route.length - route.ferry}, {LOCOMOTIVE: route.ferry}))
        )
    for crossing in campaign.crossings:
        city = next(city for city in crossing.cities if city not in view.station_owners)
        wishes.append(BuildStation(city, {COLOURS[0]: view.station_price}))
    return [Option(move, 0, [0] * ACTION_FEATURES) for move in wishes] + options
