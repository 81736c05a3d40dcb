"""The plan that a move serves, in the detail that hints and the map need."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from solvers.ttr.advice.opponents import race_clock
from solvers.ttr.engine.simulator import BuildPlan, Option, Simulator
from solvers.ttr.planner.paths import (
    Network,
    Status,
    TicketReport,
    open_network,
    report_tickets,
    with_borrowed_routes,
)
from solvers.ttr.planner.plan import cards_needed
from solvers.ttr.rules.board import Route, Ticket, trains_in
from solvers.ttr.rules.cards import COLOURS, GREY, LOCOMOTIVE, Cards, add, subtract, total
from solvers.ttr.rules.moves import BuildStation, Claim, Keep, Move, PayTunnel, Phase, TakeCard
from solvers.ttr.rules.prices import price_of
from solvers.ttr.rules.ruleset import USA_RULES, Ruleset
from solvers.ttr.rules.scoring import completed
from solvers.ttr.rules.view import View
from solvers.wording import counted, listed

_PLANNED_COST = 100  # against 1 for a route in use, so that a ticket's path prefers those


@dataclass(frozen=True)
class PlanDetails:
    """The plan that an advised move serves. Every reason and every drawn route comes from it."""

    build_plan: BuildPlan
    paths: Mapping[Ticket, tuple[Route, ...]]  # of each ticket that it joins, own routes included
    give_up: Mapping[Ticket, str]  # the other tickets, each with the reason
    # The further trains needed if a required route were taken, or None if there is no way round
    detours: Mapping[Route, int | None]


def claimed_by(view: View, move: Move) -> tuple[Route, Cards] | None:
    """Return the route that a move claims and all that is paid for it, or None for other moves."""
    if isinstance(move, PayTunnel) and view.tunnel:
        return view.tunnel.route, add(view.tunnel.pay, move.pay)
    return (move.route, move.pay) if isinstance(move, Claim) else None


def plan_after(view: View, move: Move) -> PlanDetails:
    """Return the plan that the seat would follow if it made a move, the move's route included."""
    tickets = view.tickets + (move.tickets if isinstance(move, Keep) else ())
    plan = _build_plan_with(view, move)
    required = plan.required
    borrowed = plan.to_borrow + plan.borrowed
    costs = dict.fromkeys((*view.routes, *borrowed), 1) | dict.fromkeys(required, _PLANNED_COST)
    network = Network(view.board, (), costs)
    paths = {t: tuple(network.path(*t.cities)) for t in tickets if network.joins(*t.cities)}
    give_up = {t: _why_given_up(view, t, required) for t in tickets if t not in paths}
    detours = {route: _detour(view, route, (*required, *borrowed)) for route in required}
    return PlanDetails(plan, paths, give_up, detours)


def _build_plan_with(view: View, move: Move) -> BuildPlan:
    """Return the engine's plan for after a move, with the move's own route put back in it."""
    after = view_after(view, move)
    if view.turns_left:  # no turn follows this one
        plan = BuildPlan(borrowed=with_borrowed_routes(after).borrowed)
    else:
        plan = Simulator(after).build_plan()
    claim = claimed_by(view, move)
    if not claim:
        return plan
    route = claim[0]
    others = (*view.routes, *plan.required, *plan.to_borrow, *plan.borrowed)
    if completed((*others, route), view.tickets) == completed(others, view.tickets):
        return plan._replace(extras=(route, *plan.extras))
    return plan._replace(required=(route, *plan.required))


def view_after(view: View, move: Move) -> View:
    """Return the view once a move is made, as if the same seat were then to start a turn."""
    player = view.players[view.seat]
    hand = view.hand or {}
    tickets = view.tickets
    if claim := claimed_by(view, move):
        route, pay = claim
        player = replace(player, routes=(*player.routes, route))
        hand = subtract(hand, pay)
    elif isinstance(move, BuildStation):
        player = replace(player, stations=(*player.stations, move.city))
        hand = subtract(hand, move.pay)
    elif isinstance(move, TakeCard):
        hand = add(hand, {move.card: 1})
    elif isinstance(move, Keep):
        tickets += move.tickets
    if view.hand is not None:
        player = replace(player, cards=total(hand))
    players = (*view.players[: view.seat], player, *view.players[view.seat + 1 :])
    after = replace(
        view, players=players, hand=hand, tickets=tickets, phase=Phase.TURN, offered=(), tunnel=None
    )
    # A seat that starts the last round has the very last turn.
    is_last = after.trains <= view.board.rules.last_round_trains and not view.turns_left
    return replace(after, turns_left=1) if is_last else after


def cards_short(routes: Sequence[Route], hand: Cards, rules: Ruleset = USA_RULES) -> int:
    """Return how many more cards a hand needs for some routes, if it uses its spare locomotives.

    Barter is not counted.
    """
    no_wilds = [route for route in routes if not price_of(route, rules).takes_wild]
    wild = max(0, hand.get(LOCOMOTIVE, 0) - sum(route.ferry for route in routes))
    return max(total(cards_needed(routes, hand)) - wild, total(cards_needed(no_wilds, hand)))


def _why_given_up(view: View, ticket: Ticket, required: Sequence[Route]) -> str:
    """Return a clause that says why a plan with these routes leaves a ticket unjoined."""
    (report,) = report_tickets(view, [ticket])
    trains = report.trains_needed
    if trains is None:
        return "it is cut off"
    if report.status is Status.IMPOSSIBLE:
        return f"it takes {counted(trains, 'more train')}, and you have {view.trains}"
    if view.turns_left:
        return "this is your last turn"
    if not {*with_borrowed_routes(view).network, *view.open_routes}.issuperset(report.path):
        return f"it takes {station_needs(report)}"
    network = open_network(view, view.seat, (*with_borrowed_routes(view).network, *required))
    more = trains_in(network.path(*ticket.cities))
    spare = view.trains - trains_in(required)
    if more > spare:
        return f"it takes {counted(more, 'more train')}, and your other tickets leave {spare}"
    soonest = min((turns for turns in race_clock(view) if turns is not None), default=0)
    clock = f"the last round could start in {counted(soonest, 'turn')}"
    return f"it takes {counted(more, 'more train')}, and {clock}"


def station_needs(report: TicketReport) -> str:
    """Return what a ticket that borrows a route still needs, such as "1 station and 3 trains"."""
    needs = {"station": report.stations_needed, "train": report.trains_needed}
    parts = [counted(count, f"more {noun}") for noun, count in needs.items() if count]
    return listed(parts) or "a station that another ticket uses"


def _detour(view: View, route: Route, planned: Sequence[Route]) -> int | None:
    """Return the further trains needed to go round a planned route, or None if there is no way."""
    rest = (*view.routes, *(other for other in planned if other != route))
    way_round = open_network(view, view.seat, rest, route).trains(*route.cities)
    return None if way_round is None else max(0, way_round - route.length)


def options_without_hand(view: View) -> list[Option]:
    """Return moves for a seat whose cards are unknown: the plan's routes, the most urgent first.

    Each is paid for in its own colour. The plan's stations follow, and then the moves that need no
    cards. In the last round, any open route is considered.
    """
    simulator = Simulator(replace(view, hand={}))
    options = simulator.options()
    if view.phase is not Phase.TURN:
        return options
    plan = simulator.build_plan()
    network = with_borrowed_routes(view).network
    done = completed(network, view.tickets)

    def urgency(route: Route) -> float:
        if view.turns_left:
            joined = completed((*network, route), view.tickets)
            return route.points + 2 * sum(ticket.points for ticket in joined if ticket not in done)
        if route not in plan.required:
            return -1
        detour = _detour(view, route, plan.required + plan.to_borrow)
        return math.inf if detour is None else detour

    routes = plan.routes
    if view.turns_left:  # of two tracks that are alike, one is enough
        fitting = {route[:3]: route for route in view.open_routes if route.length <= view.trains}
        routes = tuple(fitting.values())
    moves: list[Move] = []
    for route in sorted(routes, key=lambda route: -urgency(route)):
        colour = COLOURS[0] if route.colour == GREY else route.colour
        pay = add({colour: route.length - route.ferry}, {LOCOMOTIVE: route.ferry})
        moves.append(Claim(route, pay))
    for route in plan.to_borrow:
        city = next(city for city in route.cities if city not in view.station_owners)
        moves.append(BuildStation(city, {COLOURS[0]: view.station_price}))
    return [*map(Option, moves), *options]
