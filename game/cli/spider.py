"""`frontier spider`: the 3D maze. Its solver is imported late, so other commands start fast."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli import common, tracing
from game.cli.common import NO_SOLUTION, Numbers, print_json, with_progress, write_result
from game.progress_line import working
from solvers.errors import BadInput, printable
from solvers.files import about_file, read_bytes, source_name
from solvers.jobs import Work, relay
from solvers.wording import counted

if TYPE_CHECKING:
    from solvers.search.trace import Trace
    from solvers.spider.formats import Backend
    from solvers.spider.maze import Maze, Place

_MAZES_LISTED = 20

commands = common.game_group(
    "spider", "The Itsy-Bitsy Spider. Without a command, play it.", sandbox=True
)


@commands.command()
@click.argument("file", metavar="[INPUT]", default="input.txt")
@click.option("-o", "--output", default="output.txt", show_default=True, metavar="OUTPUT")
@tracing.trace_option
@click.option(
    "--trace-maze",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Which maze of INPUT to trace: by default the first.",
)
@common.seedless_options
def solve(file: str, output: str, trace: str | None, trace_maze: int, as_json: bool) -> None:
    """Write a shortest path for each maze of INPUT, which is input.txt by default."""
    from solvers.spider import formats, solver

    with suppress(OSError):
        if "-" not in (file, output) and Path(output).is_file() and Path(file).samefile(output):
            raise BadInput(f"{printable(output)}: the answers would overwrite the mazes")
    tracing.check(trace, file, output)
    mazes, backend = _read_mazes(file)
    if trace and trace_maze > len(mazes):
        held = counted(len(mazes), "maze")
        raise BadInput(f"--trace-maze is {trace_maze}, but the file has {held}")
    paths = with_progress(solver.solving(mazes, backend))

    def spelled(path: bytes | None) -> dict[str, object]:
        if path is None:
            return {"path": None, "moves": None}
        return {"path": formats.spaced(path).decode(), "moves": len(path)}

    answers = formats.write_answers(paths)
    write_result(output, answers, as_json, lambda: {"mazes": list(map(spelled, paths))})
    if output != "-" and not as_json:
        for number, path in enumerate(paths[:_MAZES_LISTED], 1):
            print(f"Maze {number}: {'no path' if path is None else counted(len(path), 'move')}")
        stuck = f"; {paths.count(None):,} with no path" if None in paths else ""
        print(f"Wrote {counted(len(paths), 'answer')} to {printable(output)}{stuck}.")
    if trace:
        _write_trace(trace, mazes[trace_maze - 1], backend)
    if None in paths:
        raise click.exceptions.Exit(NO_SOLUTION)


@commands.command()
@click.argument("file", metavar="INPUT")
@click.argument("answer_file", metavar="ANSWERS")
@common.seedless_options
def check(file: str, answer_file: str, as_json: bool) -> None:
    """Replay a file of answers. A longer path is valid, and is said to be longer."""
    from solvers.spider import formats, solver

    common.only_one_from_standard_input(file, answer_file)
    mazes, backend = _read_mazes(file)
    with about_file(answer_file):
        data = read_bytes(answer_file, formats.MAX_FILE_BYTES)
        with working("Reading"):
            answers = formats.parse_answers(data, mazes)
    best = with_progress(solver.solving(mazes, backend))
    with working("Checking"):
        verdicts = [
            solver.check_answer(*each, backend) for each in zip(mazes, answers, best, strict=False)
        ]
    for path in best[len(answers) :]:
        shortest = None if path is None else len(path)
        verdicts.append(solver.AnswerCheck(False, None, shortest, "no answer is given"))
    surplus = max(0, len(answers) - len(mazes))
    valid = not surplus and all(verdict.valid for verdict in verdicts)
    if as_json:
        print_json({"valid": valid, "mazes": [v._asdict() for v in verdicts], "surplus": surplus})
    else:
        for number, verdict in enumerate(verdicts, 1):
            print(f"Maze {number}: {'right' if verdict.valid else 'wrong'}: {verdict.reason}.")
        if surplus:
            print(f"Wrong: {counted(len(answers), 'answer')} for {counted(len(mazes), 'maze')}.")
    if not valid:
        raise click.exceptions.Exit(NO_SOLUTION)


@commands.command()
@click.option(
    "--size",
    type=Numbers("LxRxC"),
    default="5x4x4",
    show_default=True,
    help="Levels, rows, columns.",
)
@common.output_option
@common.seed_option
@common.json_option
def new(size: Place, output: str, seed: int | None, as_json: bool) -> None:
    """Make a maze."""
    from solvers.spider import generate, write_mazes

    seed = common.chosen_seed(seed)
    maze = with_progress(generate.generating(size, seed))
    with working("Writing"):
        text = write_mazes([maze])
    write_result(output, text, as_json, lambda: {"seed": seed, "text": text.decode()})


@commands.command()
@common.seedless_options
def levels(as_json: bool) -> None:
    """List the built-in boxes. With --json, each has the text of its file."""
    from solvers.spider import write_mazes
    from solvers.spider.levels import built_in_boxes, difficulty

    rows = [
        {"name": name, "pack": pack, "text": write_mazes([maze]).decode(), "best": best}
        | {"descents": difficulty(maze).descents}
        for name, pack, maze, best, _ in built_in_boxes()
    ]
    common.print_levels(rows, as_json)


def _write_trace(path: str, maze: Maze, backend: Backend) -> None:
    """Run the search that solved a maze once more, this time with a trace, and write that."""
    from solvers.search.method import Algorithm
    from solvers.spider.methods import METHODS
    from solvers.spider.problem import SpiderProblem

    problem = SpiderProblem(maze)
    order: list[int] = []

    def keep(part: Trace) -> Work:
        order.extend(part.expanded.tolist())
        return Work("Tracing", len(order) / len(maze))

    parts = backend.tracing(maze, maze.cell(maze.start), maze.cell(maze.goal), Algorithm.BFS)
    keep(with_progress(relay(parts, keep)))
    tracing.write(path, problem, METHODS[Algorithm.BFS], order)


def _read_mazes(file: str) -> tuple[list[Maze], Backend]:
    """Read a file of mazes, and return them with the backend that suits its size."""
    from solvers.spider import formats

    with about_file(file):
        data = read_bytes(file, formats.MAX_FILE_BYTES)
        with working("Loading the solver"):
            backend = formats.backend_for(len(data))
        mazes, warning = with_progress(formats.parsing(data, backend))
    if warning:
        common.warn(f"{source_name(file)}: {warning}")
    return mazes, backend
