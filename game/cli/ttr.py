"""`frontier ttr`: Ticket to Ride. Its solver is imported late, so other commands start fast."""

from __future__ import annotations

import gc
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar

import click

from game.cli.common import (
    announce_compiling,
    json_option,
    open_window,
    print_json,
    print_table,
    read_json,
    seconds_option,
    seed_option,
    threads_option,
    unused_json_option,
    unused_seed_option,
)
from game.progress_line import working
from solvers import Limit
from solvers.documents import parse_json
from solvers.errors import BadInput, located
from solvers.files import standard_input, stream_lines
from solvers.wording import counted, listed, percent

if TYPE_CHECKING:
    from solvers.ttr import Advice, Board, TicketReport, View

_LEVELS = ["easy", "medium", "hard", "expert"]
_MOVES_SHOWN = 5

F = TypeVar("F", bound=Callable[..., Any])


def _map_options(command: F) -> F:
    """Give a command `--map` and `--tickets`."""
    command = click.option("--tickets", metavar="FILE", help="The tickets of an own map.")(command)
    words = "usa, europe, usa-1910, usa-mega, usa-big-cities, nordic, or the routes of an own map."
    return click.option("--map", "routes", metavar="NAME|FILE", help=words)(command)


def _thinking_options(command: F) -> F:
    """Give a command `--seconds`, `--rollouts`, `--threads` and `--seed`."""
    rollouts = click.option(
        "--rollouts", type=click.IntRange(min=0), metavar="N", help="Lines of play to try."
    )
    return seconds_option(rollouts(threads_option(seed_option(command))))


def _board(routes: str | None, tickets: str | None, cities: str | None = None) -> Board | None:
    """Return the board that the map flags name, or None if there are none.

    The flags may stand before the command or after it.
    """
    from solvers.ttr.formats.own_maps import choose_board

    parent = click.get_current_context().parent
    outer = parent.params if parent else {}
    routes = routes or outer.get("routes")
    tickets = tickets or outer.get("tickets")
    if tickets and not routes:
        raise BadInput("--tickets needs --map, with the file of routes")
    if cities and not tickets:
        raise BadInput("--cities needs an own map, with --map and --tickets")
    return choose_board(routes, tickets, cities) if routes else None


@click.group("ttr", invoke_without_command=True)
@_map_options
@click.option("--cities", metavar="FILE", help="The coordinates of an own map, as CSV.")
@click.option("--companion", is_flag=True, help="Follow a game on a physical board.")
@seed_option
@click.pass_context
def commands(
    context: click.Context,
    routes: str | None,
    tickets: str | None,
    cities: str | None,
    companion: bool,
    seed: int | None,
) -> None:
    """Ticket to Ride. Without a command, play it."""
    if context.invoked_subcommand is None:
        open_window("ttr", seed=seed, board=_board(routes, tickets, cities), companion=companion)


@commands.command()
@click.argument("position")
@_map_options
@_thinking_options
@json_option
def advise(
    position: str,
    routes: str | None,
    tickets: str | None,
    seconds: float | None,
    rollouts: int | None,
    threads: int | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Rank the moves in a position, and plan its tickets."""
    from solvers.ttr.advice import advisor
    from solvers.ttr.engine import simulator
    from solvers.ttr.formats import positions as formats

    board = _board(routes, tickets)
    view = read_json(position, formats.MAX_FILE_BYTES, partial(formats.read_position, board=board))
    if simulator.can_simulate(view) and rollouts != 0:
        announce_compiling(simulator.KERNELS)
    with working("Thinking"):
        advice = advisor.advise(view, Limit(seconds, rollouts), threads=threads, seed=seed or 0)
    if as_json:
        print_json(advisor.write_advice(advice))
    else:
        _print_advice(view, advice)


@commands.command()
@click.argument("table")
@_map_options
@json_option
@unused_seed_option
def score(table: str, routes: str | None, tickets: str | None, as_json: bool) -> None:
    """Score a finished table."""
    from solvers.ttr.formats import positions as formats
    from solvers.ttr.rules import scoring

    board = _board(routes, tickets)
    holdings = read_json(table, formats.MAX_FILE_BYTES, partial(formats.read_table, board=board))
    result = formats.write_outcome(scoring.score(holdings))
    if as_json:
        print_json(result)
        return
    rows = ([seat, *player.values()] for seat, player in enumerate(result["players"]))
    print_table(
        ["Seat", *(name.replace("_", " ").capitalize() for name in result["players"][0])], rows
    )
    seats = listed([str(seat) for seat in result["winners"]])
    print(f"\nSeats {seats} share the win." if result["winners"][1:] else f"\nSeat {seats} wins.")


@commands.command()
@click.option(
    "--level",
    type=click.Choice(_LEVELS, case_sensitive=False),
    help="The default is the strongest.",
)
@click.option("--opponent", metavar="ID", help='Play as this character: see "opponents ttr".')
@_map_options
@_thinking_options
@unused_json_option
def bot(
    level: str | None,
    opponent: str | None,
    routes: str | None,
    tickets: str | None,
    seconds: float | None,
    rollouts: int | None,
    threads: int | None,
    seed: int | None,
) -> None:
    """Answer each position on standard input with a move, one a line."""
    from solvers.ttr import Level, choose_move, write_move
    from solvers.ttr.advice.characters import character_of
    from solvers.ttr.engine import simulator
    from solvers.ttr.formats import positions as formats

    if level and opponent is not None:
        raise BadInput("--level and --opponent both choose the player, so give only one")
    player = (level or Level.EXPERT) if opponent is None else opponent.lower()
    board = _board(routes, tickets)
    limit = Limit(seconds, rollouts)
    loaded = not character_of(player).searches
    with located("standard input"):
        lines = stream_lines(standard_input(), formats.MAX_FILE_BYTES)
    for line_number in count(1):
        with located(f"standard input: line {line_number}"):
            line = next(lines, None)
            if line is None:
                return
            if not line.strip():
                continue
            view = formats.read_position(parse_json(line), board)
        if not loaded:
            announce_compiling(simulator.KERNELS)
            simulator.load_kernels()
            gc.freeze()  # collecting all that Numba loaded would overrun a short limit
            loaded = True
        move = choose_move(view, player, seed=seed or 0, limit=limit, threads=threads)
        print_json(write_move(move))


def _status(report: TicketReport) -> str:
    """Return a ticket's status, with the stations that it cannot do without."""
    stations = counted(report.stations_needed, "station")
    return f"{report.status}, with {stations}" if report.stations_needed else report.status


def _print_advice(view: View, advice: Advice) -> None:
    """Print the best moves, the race, any blocks, the tickets and the plan."""
    from solvers.ttr.advice.phrases import (
        block_words,
        give_up_words,
        move_title,
        race_words,
        threat_cost,
    )
    from solvers.ttr.rules.cards import describe

    if advice.rollouts:
        print("Best moves (chances assume that all play as well as the advisor)")
    else:
        print("Best moves")
    for rank, hint in enumerate(advice.moves[:_MOVES_SHOWN], 1):
        title = move_title(hint.move, with_payment=view.hand is not None)
        if hint.win_chance is not None and hint.margin is not None:
            title += f" ({percent(hint.win_chance)} to win, {hint.margin:+.0f} points)"
        if hint.as_good and rank > 1:
            title += ", as good"
        print(f"{rank}. {title}\n   {hint.why}")
    names = [f"Seat {seat}" for seat in range(len(view.players))]
    borrowed = advice.outlook.build_plan.to_borrow if advice.outlook else ()
    if steps := [*map(str, advice.campaign), *(f"a station to use {each}" for each in borrowed)]:
        print(f"\nThe plan behind the first move: {listed(steps)}")
    print(f"\n{race_words(view, advice, names)}")
    for ticket, why in advice.give_up.items():
        print(give_up_words(ticket, why))
    for block in advice.blocks:
        print(block_words(view, block, names))
    for title, reports in (("Ticket", advice.tickets), ("On offer", advice.offered)):
        if reports:
            print()
            print_table(
                [title, "Points", "Status", "More trains", "More routes"],
                (
                    [str(r.ticket), r.ticket.points, _status(r), r.trains_needed, r.routes_needed]
                    for r in reports
                ),
            )
    plan = advice.plan
    if not plan.routes:
        print("\nShortest way: no ticket needs another route.")
        return
    kind = "Shortest way" if plan.exact else "Shortest way (an estimate)"
    print(f"\n{kind}: {counted(plan.trains, 'more train')}, with {view.trains} left")
    threats = {threat.route: threat_cost(threat) for threat in plan.threats}
    print_table(
        ["Route", "Colour", "Trains", "If it is lost"],
        ([str(r), r.colour, r.length, threats.get(r, "no loss")] for r in plan.routes),
    )
    print(f"\nCards still needed that way: {describe(plan.cards_needed)}")
