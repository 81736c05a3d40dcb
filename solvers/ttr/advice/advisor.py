"""Everything that the advisor says about a position."""

import math
import threading
import time
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from solvers.jobs import Limit, Work, finish, relay
from solvers.ttr.advice.calibration import calibrated
from solvers.ttr.advice.outlook import Outlook, look_ahead, wished_moves
from solvers.ttr.advice.reasons import Reasons
from solvers.ttr.advice.rivals import Block, find_blocks, race_clock
from solvers.ttr.engine.search import Estimate, Sequel, Verdict, searching
from solvers.ttr.engine.simulator import Simulator, can_simulate, load_kernels
from solvers.ttr.formats.moves import write_move
from solvers.ttr.formats.names import route_name, ticket_names
from solvers.ttr.planner.paths import TicketReport, report_tickets
from solvers.ttr.planner.plan import Plan, planning
from solvers.ttr.rules.board import Route, Ticket
from solvers.ttr.rules.moves import Move
from solvers.ttr.rules.view import View

_DEFAULT_LIMIT = Limit(playouts=6000)
_PLAN_SHARE = 0.3  # of the time at most; or, with no search, all but this
_AS_GOOD, _AS_LIKELY = 0.01, 1.0  # in chance of winning; and with no search, in the policy's logits
_SIGNIFICANT, _ENOUGH_DEALS = 2, 8  # standard errors; and fewer deals cannot show that moves tie


@dataclass(frozen=True)
class Hint:
    """A move with its reason. `win_chance` and `margin` are None when nothing was simulated."""

    move: Move
    why: str
    win_chance: float | None = None
    margin: float | None = None
    as_good: bool = False  # whether it is the first, or cannot be told from the first
    doubt: float = 0.0  # the standard error of its distance from the other moves
    line: tuple[Sequel, ...] = ()  # the claims that often followed it in the search


@dataclass(frozen=True)
class Advice:
    """The ranked moves, with reports on the tickets, the race and the opponents."""

    moves: tuple[Hint, ...]  # best first
    tickets: tuple[TicketReport, ...]
    offered: tuple[TicketReport, ...]
    plan: Plan  # the fewest trains for the tickets
    campaign: tuple[Route, ...]  # what the best move builds toward: the most points, all told
    rollouts: int = 0
    clock: tuple[int | None, ...] = ()  # by seat, the fewest turns to start the last round
    give_up: Mapping[Ticket, str] = field(default_factory=dict, hash=False)  # with the reasons
    blocks: tuple[Block, ...] = ()
    outlook: Outlook | None = field(default=None, hash=False)  # the campaign in detail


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
    """`advise` as a job.

    Streaming is for the window. The plan's slow threats are left out, and a move keeps its place
    until another is plainly better.
    """
    limit = (limit or Limit()).or_else(_DEFAULT_LIMIT)
    if simulate := limit.playouts != 0 and can_simulate(view):
        load_kernels()
    seconds, began = math.inf if streaming else limit.seconds or math.inf, time.perf_counter()
    deadline = began + seconds * (_PLAN_SHARE if simulate else 1 - _PLAN_SHARE)
    plan = yield from planning(view, not streaming, deadline)
    held, offered = report_tickets(view, view.tickets), report_tickets(view, view.offered)
    simulator = Simulator(view)
    blocks, clock = find_blocks(view, simulator.ticket_chances()), race_clock(view)
    options = wished_moves(view) if view.hand is None else simulator.options()
    shown = [option.move for option in options]

    @cache
    def reasons_for(best: Move) -> Reasons:
        return Reasons(view, look_ahead(view, best), blocks)

    def advice_from(verdict: Verdict) -> Advice:
        verdict = calibrated(verdict, view)
        estimates = _steadied(verdict.moves, shown) if streaming else verdict.moves
        shown[:] = [estimate.option.move for estimate in estimates]
        reasons = reasons_for(shown[0])
        hints, outlook = _hints(estimates, reasons), reasons.outlook
        give_up = {ticket: why for ticket, why in outlook.give_up.items() if ticket in view.tickets}
        ahead = outlook.campaign.routes, verdict.rollouts, clock, give_up, blocks, outlook
        return Advice(hints, held, offered, plan, *ahead)

    first_thought = Verdict(tuple(map(Estimate, options)))
    if not simulate:
        return advice_from(first_thought)
    if seconds < math.inf:
        limit = replace(limit, seconds=max(seconds / 2, began + seconds - time.perf_counter()))
    search = searching(view, limit, threads=limit.threads(threads), seed=seed, thorough=True)
    if not streaming:
        return advice_from(finish(search))
    yield advice_from(first_thought)
    return advice_from((yield from relay(search, advice_from)))


def _hints(estimates: Sequence[Estimate], reasons: Reasons) -> tuple[Hint, ...]:
    whys, good = [reasons.why(each.option) for each in estimates], _count_as_good(estimates)
    if estimates[1:]:
        whys[0] = reasons.why(estimates[0].option, estimates[1].option, close=good > 1)
    return tuple(
        Hint(e.option.move, whys[rank], e.win_chance, e.margin, rank < good, e.doubt, e.line)
        for rank, e in enumerate(estimates)
    )


def _count_as_good(estimates: Sequence[Estimate]) -> int:
    """How many moves, from the first on, are as good as the first."""
    first = estimates[0]

    def is_as_good(other: Estimate) -> bool:
        if first.win_chance is None:
            rated = any(first.option.features)  # a claim that is only wished for is not
            return rated and first.option.logit - other.option.logit < _AS_LIKELY
        noise = _SIGNIFICANT * max(other.doubt, first.doubt) * (other.deals >= _ENOUGH_DEALS)
        return first.win_chance - (other.win_chance or 0) <= max(_AS_GOOD, noise)

    return max((count for count, each in enumerate(estimates, 1) if is_as_good(each)), default=1)


def _steadied(estimates: Sequence[Estimate], order: Sequence[Move]) -> Sequence[Estimate]:
    """Best first, but with hysteresis: near ties keep their earlier order."""
    waiting = sorted(estimates, key=lambda estimate: order.index(estimate.option.move))
    steadied: list[Estimate] = []
    while waiting:
        best = min(waiting, key=estimates.index)
        near = (best.win_chance or 0) - (waiting[0].win_chance or 0) <= _AS_GOOD / 2
        waiting.remove(kept := waiting[0] if near else best)
        if steadied and (kept.win_chance or 0) > (steadied[-1].win_chance or 0):
            # A hint must not read higher than the one above it.
            kept = kept._replace(win_chance=steadied[-1].win_chance)
        steadied.append(kept)
    return steadied


def likely_tickets(view: View, seed: int = 0) -> dict[int, dict[Ticket, float]]:
    """Give, for each opponent's seat, the chance that it holds each ticket, the likeliest first.

    The answer needs no sampling, so the seed changes nothing.
    """
    return Simulator(view).ticket_chances()


def preloading() -> Generator[Work, None, None]:
    """Load the compiled kernels in a thread, so that the first hint need not wait for them."""
    threading.Thread(target=load_kernels, daemon=True).start()
    yield Work("Starting the advisor")


def guessing(view: View) -> Generator[Work, None, dict[int, dict[Ticket, float]]]:
    """`likely_tickets` as a job."""
    yield Work("Reading the opponents' routes")
    return likely_tickets(view)


def write_advice(advice: Advice) -> dict[str, Any]:
    """Write advice as the JSON value that `ttr advise` prints."""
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
    }
