"""`frontier ttr`: Ticket to Ride. Its solver is imported late, so other commands start fast."""

from __future__ import annotations

import sys
from io import BufferedIOBase
from itertools import count
from typing import TYPE_CHECKING, cast

import click

from game.cli.common import (
    json_option,
    open_window,
    print_json,
    print_table,
    reading,
    seconds_option,
    seed_option,
    unused_seed_option,
)
from solvers import Limit
from solvers.documents import parse_json
from solvers.errors import located
from solvers.files import stream_lines
from solvers.wording import counted, listed

if TYPE_CHECKING:
    from solvers.ttr import Advice, View

_LEVELS = ["easy", "medium", "hard"]
_MOVES_SHOWN = 5

_threads_option = click.option(
    "--threads",
    type=click.IntRange(min=1),
    metavar="N",
    expose_value=False,
    help="The most threads to use. The planner needs only one.",
)


@click.group(invoke_without_command=True)
@seed_option
@click.pass_context
def ttr(context: click.Context, seed: int | None) -> None:
    """Ticket to Ride. Without a command, play it."""
    if context.invoked_subcommand is None:
        open_window("ttr", seed=seed)


@ttr.command()
@click.argument("position")
@seconds_option
@_threads_option
@json_option
@unused_seed_option
def advise(position: str, seconds: float | None, as_json: bool) -> None:
    """Rank the moves in a position, and plan its tickets."""
    from solvers.ttr import advisor, formats

    with reading(position, formats.MAX_FILE_BYTES) as text:
        view = formats.read_position(parse_json(text))
    advice = advisor.advise(view, Limit(seconds))
    if as_json:
        print_json(advisor.write_advice(advice))
    else:
        _print_advice(view, advice)


@ttr.command()
@click.argument("table")
@json_option
@unused_seed_option
def score(table: str, as_json: bool) -> None:
    """Score a finished table."""
    from solvers.ttr import formats, scoring

    with reading(table, formats.MAX_FILE_BYTES) as text:
        result = formats.write_outcome(scoring.score(formats.read_table(parse_json(text))))
    if as_json:
        print_json(result)
        return
    rows = ([seat, *player.values()] for seat, player in enumerate(result["players"]))
    print_table(["Seat", "Routes", "Tickets", "Longest path", "Bonus", "Total"], rows)
    seats = listed([str(seat) for seat in result["winners"]])
    print(f"\nSeats {seats} share the win." if result["winners"][1:] else f"\nSeat {seats} wins.")


@ttr.command()
@click.option(
    "--level",
    type=click.Choice(_LEVELS, case_sensitive=False),
    default=_LEVELS[-1],
    help="The default is the strongest.",
)
@seconds_option
@_threads_option
@seed_option
@click.option("--json", is_flag=True, expose_value=False, hidden=True)
def bot(level: str, seconds: float | None, seed: int | None) -> None:
    """Answer each position on standard input with a move, one a line."""
    from solvers.ttr import Level, choose_move, formats, write_move

    lines = stream_lines(cast(BufferedIOBase, sys.stdin.buffer), formats.MAX_FILE_BYTES)
    for line_number in count(1):
        with located(f"standard input: line {line_number}"):
            line = next(lines, None)
            if line is None:
                return
            if not line.strip():
                continue
            view = formats.read_position(parse_json(line))
        move = choose_move(view, Level(level), seed=seed or 0, limit=Limit(seconds))
        print_json(write_move(move))


def _print_advice(view: View, advice: Advice) -> None:
    from solvers.ttr.cards import describe
    from solvers.ttr.phrases import move_title, threat_cost

    print("Best moves (they aim for the most points, so they may leave the plan below)")
    for rank, hint in enumerate(advice.moves[:_MOVES_SHOWN], 1):
        print(f"{rank}. {move_title(hint.move, with_payment=view.hand is not None)}\n   {hint.why}")
    for title, reports in (("Ticket", advice.tickets), ("On offer", advice.offered)):
        if reports:
            print()
            print_table(
                [title, "Points", "Status", "More trains", "More routes"],
                (
                    [str(r.ticket), r.ticket.points, r.status, r.trains_needed, r.routes_needed]
                    for r in reports
                ),
            )
    plan = advice.plan
    if not plan.routes:
        print("\nPlan: no ticket needs another route.")
        return
    kind = "Plan" if plan.exact else "Plan (an estimate)"
    print(f"\n{kind}: {counted(plan.trains, 'more train')}, with {view.trains} left")
    threats = {threat.route: threat_cost(threat) for threat in plan.threats}
    print_table(
        ["Route", "Colour", "Trains", "If it is lost"],
        ([str(r), r.colour, r.length, threats.get(r, "no loss")] for r in plan.routes),
    )
    print(f"\nCards still needed: {describe(plan.cards_needed)}")
