"""Everything that the advisor says about a position."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

from solvers.jobs import Limit, finish
from solvers.ttr.board import Route
from solvers.ttr.bots import HARD, Level, choose_move, thinking_deadline
from solvers.ttr.moves import Move
from solvers.ttr.names import route_name, ticket_names
from solvers.ttr.network import TicketReport, report_tickets
from solvers.ttr.notation import write_move
from solvers.ttr.plan import Plan, planning
from solvers.ttr.ranking import rank_moves
from solvers.ttr.view import View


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


def advise(view: View, limit: Limit | None = None) -> Advice:
    """Rank the moves, and report on the tickets. The limit covers the ranking, not the plan."""
    return finish(advising(view, limit))


def advising(view: View, limit: Limit | None = None) -> Generator[str, None, Advice]:
    """`advise` as a job. Its progress is what it is doing, in words."""
    yield "Ranking the moves"
    ranking = rank_moves(view, HARD, thinking_deadline(limit))
    plan = yield from planning(view)
    return Advice(
        tuple(Hint(ranked.move, ranked.why) for ranked in ranking.moves),
        report_tickets(view, view.tickets),
        report_tickets(view, view.offered),
        plan,
        ranking.campaign.routes,
    )


def choosing(view: View, level: Level, seed: int) -> Generator[str, None, Move]:
    """`choose_move` as a job."""
    yield "Choosing a move"
    return choose_move(view, level, seed=seed)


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
    }


def _write_report(report: TicketReport) -> dict[str, Any]:
    return {
        "cities": list(report.ticket.cities),
        "points": report.ticket.points,
        "status": report.status.value,
        "trains_needed": report.trains_needed,
        "routes_needed": report.routes_needed,
    }
