"""The advisor: it ranks the moves of a position, and reports on the tickets and the opponents."""

import math
import threading
import time
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from solvers.jobs import Limit, Work, finish, relay
from solvers.ttr.advice.opponents import Block, find_blocks, race_clock
from solvers.ttr.advice.plan_details import PlanDetails, options_without_hand
from solvers.ttr.advice.ranking import by_policy, ranking_moves, unpaid
from solvers.ttr.advice.reasons.explainer import Explainer
from solvers.ttr.engine.estimates import Estimate, LikelyClaim, Ranking
from solvers.ttr.engine.simulator import Simulator, can_simulate, load_kernels
from solvers.ttr.formats.moves import write_move
from solvers.ttr.formats.names import route_name, ticket_names
from solvers.ttr.planner.paths import TicketReport, report_tickets
from solvers.ttr.planner.plan import Plan, planning
from solvers.ttr.rules.board import Route, Ticket
from solvers.ttr.rules.moves import Move
from solvers.ttr.rules.view import View

_DEFAULT_LIMIT = Limit(playouts=6000)
_PLAN_SHARE = 0.3  # the most of the time that the exact plan may take before a search
_PLAN_SHARE_ALONE = 0.7  # the most that it may take when there is no search
_EQUAL_CHANCES = 0.01  # moves whose chances of winning are this near are as good as each other
_DECIDED = 0.05  # with a chance this near to 0 or 1, the margin decides between near ties
_EQUAL_MARGINS = 0.5
_EQUAL_LOGITS = 1.0  # without a search, so are moves whose logits are this near
_SIGNIFICANT_ERRORS = 2  # a difference of fewer standard errors may be noise
_ENOUGH_DEALS = 8  # fewer cannot show that two moves tie


@dataclass(frozen=True)
class Hint:
    """A move with its reason. `win_chance` and `margin` are None when nothing was simulated."""

    move: Move
    why: str
    win_chance: float | None = None
    margin: float | None = None  # the expected final lead, in points
    as_good: bool = False  # whether it is the best move, or cannot be told from the best
    doubt: float = 0.0  # the standard error of its distance from the other moves
    line: tuple[LikelyClaim, ...] = ()  # the claims that often followed it in the search


@dataclass(frozen=True)
class Advice:
    """The ranked moves, with reports on the tickets, the race and the opponents."""

    moves: tuple[Hint, ...]  # best first
    tickets: tuple[TicketReport, ...]  # on those that the seat holds
    offered: tuple[TicketReport, ...]  # on those that it may keep
    plan: Plan  # the routes that join the tickets with the fewest trains
    campaign: tuple[Route, ...]  # the routes to claim for the most points, given the best move
    rollouts: int = 0  # the playouts that were made
    clock: tuple[int | None, ...] = ()  # by seat, the fewest turns to start the last round
    # The held tickets that those routes do not join, each with the reason
    give_up: Mapping[Ticket, str] = field(default_factory=dict, hash=False)
    blocks: tuple[Block, ...] = ()  # the routes that opponents probably need
    outlook: PlanDetails | None = field(default=None, hash=False)  # `campaign` in detail


def advise(
    view: View, limit: Limit | None = None, *, threads: int | None = None, seed: int = 0
) -> Advice:
    """Rank the moves, and report on the tickets. A limit in seconds covers the plan too.

    With `Limit(playouts=0)`, or an unknown hand, the policy ranks the moves with no search.
    """
    return finish(advising(view, limit, threads, seed, streaming=False))


def advising(
    view: View,
    limit: Limit | None = None,
    threads: int | None = None,
    seed: int = 0,
    streaming: bool = True,
) -> Generator[Work | Advice, None, Advice]:
    """Work out what `advise` returns, as a job that yields the advice so far if it is `streaming`.

    Streaming is for the window. The plan's threats, which are slow, are then left out, and a move
    keeps its place until another is plainly better.
    """
    limit = (limit or Limit()).or_else(_DEFAULT_LIMIT)
    will_search = limit.playouts != 0 and can_simulate(view)
    if will_search:
        load_kernels()
    began = time.perf_counter()
    # While streaming, a limit in seconds is for the search alone.
    seconds = limit.seconds if limit.seconds and not streaming else math.inf
    plan_deadline = began + seconds * (_PLAN_SHARE if will_search else _PLAN_SHARE_ALONE)
    plan = yield from planning(view, not streaming, plan_deadline)
    held = report_tickets(view, view.tickets)
    offered = report_tickets(view, view.offered)
    simulator = Simulator(view)
    blocks = find_blocks(view, simulator.ticket_chances())
    clock = race_clock(view)
    if view.hand is None:
        unsearched = Ranking(tuple(map(Estimate, options_without_hand(view))))
    else:
        unsearched = by_policy(view, simulator.options())
    shown = [each.option.move for each in unsearched.moves]  # in the order last reported

    @cache
    def explainer_for(best: Move) -> Explainer:
        return Explainer(view, best, blocks)

    def advice_from(ranking: Ranking) -> Advice:
        estimates = _with_hysteresis(ranking.moves, shown) if streaming else ranking.moves
        shown[:] = [estimate.option.move for estimate in estimates]
        explainer = explainer_for(shown[0])
        details = explainer.details
        give_up = {ticket: why for ticket, why in details.give_up.items() if ticket in view.tickets}
        hints = _hints(estimates, explainer)
        routes = details.build_plan.routes
        return Advice(
            hints, held, offered, plan, routes, ranking.rollouts, clock, give_up, blocks, details
        )

    if not will_search:
        return advice_from(unsearched)
    if seconds < math.inf:
        limit = replace(limit, seconds=max(seconds / 2, began + seconds - time.perf_counter()))
    search = ranking_moves(view, limit, threads=limit.threads(threads), seed=seed, thorough=True)
    if not streaming:
        return advice_from(finish(search))
    yield advice_from(unsearched)
    return advice_from((yield from relay(search, advice_from)))


def _hints(estimates: Sequence[Estimate], explainer: Explainer) -> tuple[Hint, ...]:
    """Return a hint for each estimate. The first also says why it beats the second."""
    as_good = _count_as_good(estimates)
    hints = []
    for rank, each in enumerate(estimates):
        if rank == 0:
            runner_up = estimates[1] if len(estimates) > 1 else None
            why = explainer.why_best(each, runner_up, close=as_good > 1)
        else:
            why = explainer.why(each.option)
        hints.append(
            Hint(
                each.option.move,
                why,
                each.win_chance,
                each.margin,
                as_good=rank < as_good,
                doubt=each.standard_error,
                line=each.line,
            )
        )
    return tuple(hints)


def _count_as_good(estimates: Sequence[Estimate]) -> int:
    """Return how many moves there are down to the last that cannot be told from the first."""
    first = estimates[0]

    def is_as_good(other: Estimate) -> bool:
        if first.win_chance is None:
            is_rated = any(first.option.inputs)  # a claim for an unknown hand is not
            return is_rated and first.option.logit - other.option.logit < _EQUAL_LOGITS
        tolerance = _EQUAL_CHANCES
        if other.deals >= _ENOUGH_DEALS:
            error = max(other.standard_error, first.standard_error)
            tolerance = max(tolerance, _SIGNIFICANT_ERRORS * error)
        return first.win_chance - (other.win_chance or 0) <= tolerance

    return max((count for count, each in enumerate(estimates, 1) if is_as_good(each)), default=1)


def _with_hysteresis(estimates: Sequence[Estimate], order: Sequence[Move]) -> Sequence[Estimate]:
    """Return the estimates best first, except that near ties keep the order that they had."""
    places = {unpaid(move): place for place, move in enumerate(order)}
    waiting = sorted(estimates, key=lambda each: places.get(unpaid(each.option.move), len(places)))
    placed: list[Estimate] = []
    while waiting:
        best = min(waiting, key=estimates.index)
        is_near = (best.win_chance or 0) - (waiting[0].win_chance or 0) <= _EQUAL_CHANCES / 2
        if best.win_chance is not None and not _DECIDED < best.win_chance < 1 - _DECIDED:
            is_near &= (best.margin or 0) - (waiting[0].margin or 0) <= _EQUAL_MARGINS
        chosen = waiting[0] if is_near else best
        waiting.remove(chosen)
        if placed and (chosen.win_chance or 0) > (placed[-1].win_chance or 0):
            # A hint must not read higher than the one above it.
            chosen = chosen._replace(win_chance=placed[-1].win_chance)
        placed.append(chosen)
    return placed


def likely_tickets(view: View, seed: int = 0) -> dict[int, dict[Ticket, float]]:
    """Return, for each opponent's seat, the chance that it holds each ticket, the likeliest first.

    The answer needs no sampling, so the seed changes nothing.
    """
    return Simulator(view).ticket_chances()


def preloading() -> Generator[Work, None, None]:
    """Load the compiled kernels in a thread, so that the first hint need not wait for them."""
    threading.Thread(target=load_kernels, daemon=True).start()
    yield Work("Starting the advisor")


def guessing_tickets(view: View) -> Generator[Work, None, dict[int, dict[Ticket, float]]]:
    """Work out the opponents' chances of holding each ticket, as a job."""
    yield Work("Reading the opponents' routes")
    return likely_tickets(view)


def write_advice(advice: Advice) -> dict[str, Any]:
    """Return advice as the JSON value that `ttr advise` prints."""
    plan = advice.plan
    return {
        "moves": [
            {
                "move": write_move(hint.move),
                "why": hint.why,
                "win_chance": hint.win_chance,
                "margin": hint.margin,
                "as_good": hint.as_good,
            }
            for hint in advice.moves
        ],
        "tickets": [_write_report(report) for report in advice.tickets],
        "offered": [_write_report(report) for report in advice.offered],
        "plan": {
            "routes": [route_name(route) for route in plan.routes],
            "trains": plan.trains,
            "exact": plan.exact,
            "cards_needed": dict(plan.cards_needed),
            "threats": [
                {
                    "route": route_name(threat.route),
                    "extra_trains": threat.extra_trains,
                    "tickets_lost": ticket_names(threat.tickets_lost),
                    "exact": threat.exact,
                }
                for threat in plan.threats
            ],
        },
        "campaign": [route_name(route) for route in advice.campaign],
        "rollouts": advice.rollouts,
        "clock": list(advice.clock),
        "give_up": ticket_names(advice.give_up),
        "give_up_why": list(advice.give_up.values()),
        "blocks": [
            {
                "route": route_name(block.route),
                "seat": block.seat,
                "chance": block.chance,
                "extra_trains": block.extra_trains,
                "ticket": list(block.ticket.cities),
            }
            for block in advice.blocks
        ],
    }


def _write_report(report: TicketReport) -> dict[str, Any]:
    return {
        "cities": list(report.ticket.cities),
        "points": report.ticket.points,
        "status": report.status.value,
        "trains_needed": report.trains_needed,
        "routes_needed": report.routes_needed,
        "stations_needed": report.stations_needed,
    }
