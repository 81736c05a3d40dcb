"""Everything that the advisor says about a position."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from solvers.jobs import Limit, Work, finish, relay
from solvers.ttr.advice.bots import HARD, plan_within
from solvers.ttr.engine.expert import (
    Verdict,
    can_simulate,
    likely_tickets,
    load_kernels,
    simulating,
)
from solvers.ttr.formats.moves import write_move
from solvers.ttr.formats.names import route_name, ticket_names
from solvers.ttr.planner.paths import TicketReport, report_tickets
from solvers.ttr.planner.plan import Plan, planning
from solvers.ttr.planner.reasons import overruled
from solvers.ttr.rules.board import Route, Ticket
from solvers.ttr.rules.moves import Move
from solvers.ttr.rules.view import View

_USUAL_LIMIT = Limit(playouts=6000)


@dataclass(frozen=True)
class Hint:
    """A move with its reason. `win_chance` and `margin` are None when nothing was simulated."""

    move: Move
    why: str
    win_chance: float | None = None
    margin: float | None = None


@dataclass(frozen=True)
class Advice:
    moves: tuple[Hint, ...]  # best first
    tickets: tuple[TicketReport, ...]
    offered: tuple[TicketReport, ...]
    plan: Plan  # the fewest trains for the tickets
    campaign: tuple[Route, ...]  # what the best move builds toward: the most points, all told
    rollouts: int = 0


def advise(
    view: View, limit: Limit | None = None, *, threads: int | None = None, seed: int = 0
) -> Advice:
    """Rank the moves, and report on the tickets. The limit covers the ranking, not the plan.

    With `Limit(playouts=0)`, or an unknown hand, the planner ranks the moves by itself.
    """
    return finish(advising(view, limit, threads, seed))


def advising(
    view: View, limit: Limit | None = None, threads: int | None = None, seed: int = 0
) -> Generator[Work | Advice, None, Advice]:
    """`advise` as a job. Its progress is what it is doing, in words, and then the advice so far."""
    limit = (limit or Limit()).or_else(_USUAL_LIMIT)
    plan = yield from planning(view)
    reports = report_tickets(view, view.tickets), report_tickets(view, view.offered)
    yield Work("Ranking the moves")
    simulate = limit.playouts != 0 and can_simulate(view)
    if simulate:
        load_kernels()
    ranking, deadline = plan_within(view, HARD, limit)
    hints = tuple(Hint(ranked.move, ranked.why) for ranked in ranking.moves)
    campaign = tuple(route for route in ranking.campaign.routes if route.length)
    advice = Advice(hints, *reports, plan, campaign)
    if not simulate:
        return advice
    yield advice
    job = simulating(
        view, ranking, limit, deadline, threads=limit.threads(threads), seed=seed, thorough=True
    )
    sharpen = partial(_sharpened, advice)
    return sharpen((yield from relay(job, sharpen)))


def guessing(view: View) -> Generator[Work, None, dict[int, dict[Ticket, float]]]:
    """`likely_tickets` as a job."""
    yield Work("Reading the opponents' routes")
    return likely_tickets(view)


def _sharpened(advice: Advice, verdict: Verdict) -> Advice:
    hints = [Hint(ranked.move, ranked.why, *figures) for ranked, *figures in verdict.moves]
    if hints[0].move != advice.moves[0].move:
        hints[0] = replace(hints[0], why=overruled(hints[0].why))
    return replace(advice, moves=tuple(hints), rollouts=verdict.rollouts)


def write_advice(advice: Advice) -> dict[str, Any]:
    plan = advice.plan
    return {
        "moves": [
            {
                "move": write_move(h.move),
                "why": h.why,
                "win_chance": h.win_chance,
                "margin": h.margin,
            }
            for h in advice.moves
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
    }


def _write_report(report: TicketReport) -> dict[str, Any]:
    return {
        "cities": list(report.ticket.cities),
        "points": report.ticket.points,
        "status": report.status.value,
        "trains_needed": report.trains_needed,
        "routes_needed": report.routes_needed,
    }
