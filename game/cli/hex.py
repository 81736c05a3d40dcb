"""`frontier hex`. Its solver is imported late, so other commands start fast."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

import click

from game import __version__
from game.cli import common
from game.cli.common import print_json, print_table, reading
from game.progress_line import working
from solvers import Limit
from solvers.errors import BadInput, located, without_controls
from solvers.files import MEGABYTE, STANDARD_STREAM, standard_input, stream_lines
from solvers.jobs import Work, finish, relay
from solvers.notes import note
from solvers.wording import counted, percent

if TYPE_CHECKING:
    from solvers.hex import Advisor, Record

T = TypeVar("T")

_MOVES_SHOWN = 8
_LOSSES = {"resign": "gave up.", "time": "ran out of time.", "forfeit": "forfeited the game."}


def _engine_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that choose the engine, its limits, threads and seed."""
    engine = common.choice_option("--engine", ["flat", "mcts"], "mcts")
    playouts = click.option(
        "--playouts", type=click.IntRange(1, 10**15), metavar="N", help="Playouts per answer."
    )
    command = common.threads_option(common.seed_option(command))
    return common.seconds_option(playouts(engine(command)))


commands = common.game_group(
    "hex", "Hex. Without a command, play it. GAME is an SGF file or a HexWorld link."
)


@commands.command()
@click.argument("game")
@common.seedless_options
def show(game: str, as_json: bool) -> None:
    """Show the end of a game's main line."""
    from solvers.hex import Stone, name_of

    record = _read_game(game)
    end = record.end
    result = record.result
    if as_json:
        stones = {str(c): list(map(name_of, end.cells(c))) for c in (Stone.BLACK, Stone.WHITE)}
        winner = str(end.winner) if end.winner else None
        turn = {"to_move": str(end.to_move), "winner": winner}
        ended = {"winner": str(result.winner), "by": result.by} if result else None
        print_json({"size": end.size, **stones, **turn, "result": ended})
        return
    print(f"{end.diagram()}\n\nBlack (X) joins top to bottom, and White (O) left to right.")
    if end.winner:
        print(f"{end.winner.name.title()} has won.")
    elif result:
        print(result.winner.other.name.title(), _LOSSES[result.by])
    else:
        print(f"{end.to_move.name.title()} is to move.")


@commands.command()
@click.argument("game")
@common.output_option
@common.seedless_options
def convert(game: str, output: str, as_json: bool) -> None:
    """Write a record as UTF-8 SGF, with every game, variation, comment and property."""
    from solvers.hex import convert_game

    text = _read(game, convert_game)
    written = without_controls(text) if output == STANDARD_STREAM else text
    if written != text and not as_json:
        note("control characters have been spelled out. With -o FILE they are kept as they are")
    common.write_result(output, written.encode(), as_json, lambda: {"sgf": text})


@commands.command()
@click.argument("game")
@_engine_options
@common.json_option
def advise(game: str, as_json: bool, **options: Any) -> None:
    """Rank the moves at the end of a game's main line. The default limit is a second."""
    from solvers.hex import name_of

    end = _read_game(game).end
    advisor, limit = _advisor(**options)
    with working("Thinking"):
        analysis = advisor.advise(end, limit)
    if as_json:
        print_json(analysis.to_json())
    elif end.winner:
        print(f"The game is over: {end.winner.name.title()} has won.")
    else:
        if end.resigned:
            print(f"{end.resigned.name.title()} gave up. Had the game gone on:")
        proof = f", a proven {analysis.proven}" if analysis.proven else ""
        work = f"{counted(analysis.playouts, 'playout')} in {analysis.seconds:.2f} s"
        print(f"{end.to_move.name.title()} to move{proof}: {work}")
        shown = analysis.moves[:_MOVES_SHOWN]
        rates = (percent(m.win_rate)[:-1] if analysis.is_reliable(m) else "?" for m in shown)
        rows = ([name_of(m.cell), rate, m.visits] for m, rate in zip(shown, rates, strict=True))
        print_table(["Move", "Win %", "Visits"], rows)
        print("Expected line:", *map(name_of, analysis.line))


@commands.command()
@click.argument("game")
@common.seconds_option
@click.option(
    "--to-move",
    type=click.Choice(["black", "white"], case_sensitive=False),
    help="In place of the player whose turn it is.",
)
@common.seedless_options
def solve(game: str, seconds: float | None, to_move: str | None, as_json: bool) -> None:
    """Prove who wins at the end of a game's main line. The default limit is ten seconds."""
    from solvers.hex import Stone, name_of
    from solvers.hex.advisor import KERNELS
    from solvers.hex.solver import solving

    end = _read_game(game).end
    if to_move:
        end = replace(end, to_move=Stone[to_move.upper()])
    common.announce_compiling(KERNELS)
    with working("Solving") as show:
        search = solving(end, Limit(seconds))
        found = finish(relay(search, lambda s: show(Work(f"Solving, {s.nodes:,} positions"))))
    if as_json:
        print_json(found.to_json())
    elif end.winner:
        print(f"The game is over: {end.winner.name.title()} has won.")
    else:
        if found.move:
            verdict = f"wins with {name_of(found.move)}"
        elif found.proven:
            verdict = "loses"
        else:
            verdict = "is not solved. More --seconds may help"
        print(f"{end.to_move.name.title()} to move {verdict}.")
        print(f"{counted(found.nodes, 'position')} in {found.seconds:.2f} s")


@commands.command()
@click.option("--size", type=int, default=11, metavar="N", help="The board's side, by default 11.")
@common.seedless_options
def swaps(size: int, as_json: bool) -> None:
    """Say which first moves the second player should take over."""
    from solvers.hex import name_of
    from solvers.hex.swap_map import Advice, swap_map, swap_map_to_json

    if as_json:
        print_json(swap_map_to_json(size))
        return
    openings = swap_map(size)
    signs = {Advice.SWAP: "S", Advice.KEEP: ".", Advice.CLOSE: "=", Advice.UNKNOWN: "?"}
    print("  ", *(name_of((column, 0))[0] for column in range(size)))
    for row in range(size):
        cells = (signs[openings[column, row].advice] for column in range(size))
        print(f"{' ' * row}{row + 1:2}", *cells)
    print("\nS: swap it.  .: let it stand.  =: a fair opening.  ?: the engine cannot tell.")
    proved = sum(opening.proved for opening in openings.values())
    print(f"{proved} of the {len(openings)} cells are proved.")


@commands.command()
@_engine_options
@click.option("--swap", is_flag=True, help="Play by the swap rule.")
@click.option("--opponent", metavar="ID", help='Play as this character: see "opponents hex".')
@common.unused_json_option
def gtp(swap: bool, opponent: str | None, **options: Any) -> None:
    """Be an engine for HexGui or a match runner."""
    from solvers.hex import Position
    from solvers.hex.bots.characters import character_of
    from solvers.hex.gtp import Gtp

    if opponent is not None:
        opponent = opponent.lower()
        character_of(opponent)
        if options["playouts"] or options["engine"] != "mcts":
            raise BadInput("--opponent sets its own engine and playouts, so leave those out")
    advisor, limit = _advisor(**options)
    advisor.advise(Position.empty(), Limit(playouts=1))  # so that no move waits for the kernels
    talk = Gtp(advisor, limit, swap, __version__, options["seed"] or 0, opponent)
    with located("standard input"):
        for line in stream_lines(standard_input(), 16 * MEGABYTE):
            sys.stdout.buffer.write(talk.answer(line).encode())
            sys.stdout.buffer.flush()
            if talk.finished:
                return


def _advisor(
    seconds: float | None, playouts: int | None, engine: str, threads: int | None, seed: int | None
) -> tuple[Advisor, Limit]:
    """Return the advisor and the limit that a command's options ask for."""
    from solvers.hex.advisor import KERNELS, Advisor, Engine

    if engine == Engine.MCTS:
        common.announce_compiling(KERNELS)
    return Advisor(Engine(engine), threads, seed or 0), Limit(seconds, playouts)


def _read_game(game: str) -> Record:
    """Read a record from an SGF file or a link."""
    from solvers.hex import parse_game

    return _read(game, parse_game)


def _read(game: str, parse: Callable[[str], T]) -> T:
    """Return what `parse` makes of a link, or of the text of an SGF file."""
    from solvers.hex import decode_sgf, hexworld, record

    if hexworld.is_link(game):
        with located("the link"):
            return parse(game)
    with reading(game, record.MAX_FILE_BYTES, decode_sgf) as text:
        return parse(text)
