"""`frontier maze`: the heap maze. Its solver is imported late, so other commands start fast."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click
from msgspec.structs import replace

from game.cli import common, tracing
from game.cli.common import NO_SOLUTION, Numbers, print_json, reading, with_progress, write_result
from game.progress_line import working
from solvers.errors import BadInput
from solvers.search.method import MAX_WEIGHT, Method
from solvers.wording import counted

if TYPE_CHECKING:
    from solvers.maze import Algorithm, Maze, Solution
    from solvers.maze.evaluation import Evaluation, Figures

_SEARCHERS = ["stack", "queue", "heap", "dijkstra", "greedy"]
_ABOUT_SEARCHERS = (
    "heap (A*, the default) and dijkstra find the least cost, and queue the fewest steps."
)
_HEURISTICS = ["manhattan", "euclidean", "octile", "chebyshev", "zero"]
_ABOUT_HEURISTICS = "The h of heap and greedy: by default manhattan, or with --diagonal octile."
_STYLES = ["backtracker", "prim", "kruskal"]
_MAX_MAZES = 10_000
_MAX_SHOTS = 1000
_WIDEST_DRAWN = 120

Pair = tuple[int, int]


class _Searched(NamedTuple):
    """What `solve` has found, how many positions that took, and how to write it as a trace."""

    solution: Solution
    positions: int
    write_trace: Callable[[str], None] | None


_size_option = click.option(
    "--size", type=Numbers("WxH"), default="50x50", show_default=True, help="From 5x5 to 2001x2001."
)
_generator_option = common.choice_option("--generator", _STYLES, _STYLES[0])
_SHOTS = click.IntRange(0, _MAX_SHOTS)

commands = common.game_group("maze", "The heap maze. Without a command, play it.", sandbox=True)


@commands.command()
@click.argument("file")
@common.choice_option("--searcher", _SEARCHERS, "heap", _ABOUT_SEARCHERS)
@click.option("--from", "start", type=Numbers("X,Y"), help="In place of the file's S.")
@click.option("--to", "goal", type=Numbers("X,Y"), help="In place of the file's G.")
@click.option("--diagonal", is_flag=True, help="Allow diagonal steps, at √2 times the cost.")
@click.option(
    "--heuristic", type=click.Choice(_HEURISTICS, case_sensitive=False), help=_ABOUT_HEURISTICS
)
@click.option("--weight", type=float, default=1.0, metavar="W", help="For heap: f = g + W × h.")
@click.option("--shots", type=_SHOTS, metavar="N", help="Aimed shots, each of which clears one #.")
@tracing.trace_option
@common.seedless_options
def solve(
    file: str,
    searcher: str,
    start: Pair | None,
    goal: Pair | None,
    diagonal: bool,
    heuristic: str | None,
    weight: float,
    shots: int | None,
    trace: str | None,
    as_json: bool,
) -> None:
    """Find a path through maze text or a Moving AI map."""
    from solvers import maze as mazes
    from solvers.maze import formats
    from solvers.maze.methods import METHODS
    from solvers.maze.shots.solver import cells_of, hedges_on

    if not 0 <= weight <= MAX_WEIGHT:
        raise BadInput(f"--weight is a number from 0 to {MAX_WEIGHT:,}, not {weight:g}")
    tracing.check(trace, file)
    with reading(file, formats.MAX_FILE_BYTES) as text:
        grid = mazes.parse_maze(text, start, goal)
        if formats.is_map(text) and not (start and goal):
            raise BadInput("a Moving AI map marks no start or goal, so give --from and --to")
    algorithm = mazes.Algorithm(searcher)
    method = replace(METHODS[algorithm], heuristic=heuristic, weight=weight)
    if shots:
        found, positions, write_trace = _search_with_shots(
            grid, shots, diagonal, method, bool(trace)
        )
    else:
        found, positions, write_trace = _search_on_foot(grid, algorithm, diagonal, method)
    path = None if found.path is None else found.path.tolist()
    shot = hedges_on(grid, cells_of(found)) if shots else []
    if as_json:
        figures = {"cost": found.cost, "visited": found.visited, "open": grid.open_cells}
        answer = {"path": path, **figures, "seconds": found.seconds, "method": found.method}
        print_json(answer if shots is None else answer | {"shot": shot, "positions": positions})
    else:
        _print_solution(grid, found, shots or 0, shot, positions)
    if trace and write_trace:
        write_trace(trace)
    if path is None:
        raise click.exceptions.Exit(NO_SOLUTION)


def _print_solution(
    grid: Maze, found: Solution, shots: int, shot: list[Pair], positions: int
) -> None:
    """Print a path on its maze with the walls that it has `shot`, or why there is none."""
    from solvers.maze import formats

    path = None if found.path is None else found.path.tolist()
    if path and max(grid.width, grid.height) <= _WIDEST_DRAWN:
        print(formats.draw_maze(grid, path))
    if path:
        print(f"A path of {counted(len(path) - 1, 'step')} that costs {found.cost:.10g}.")
        if shots:
            cells = ", ".join(f"{x},{y}" for x, y in shot)
            print(f"It shoots {counted(len(shot), 'wall')}{': ' if shot else ''}{cells}.")
    elif grid.cost(grid.goal):
        even = f", even with {counted(shots, 'shot')}" if shots else ""
        print(f"No path: the goal is walled off{even}.")
    else:
        print("No path: one end is on land and the other on water.")
    share = f"{found.visited / grid.open_cells:.1%} of {counted(grid.open_cells, 'open cell')}"
    if shots:  # It may have visited walls too, so a share of the open cells would mislead.
        share = f"{counted(positions, 'position')}, counting the shots left"
    taken = f"{1000 * found.seconds:.2f} ms"
    print(f"Visited {found.visited:,} ({share}) in {taken}: {found.method}.")


def _search_on_foot(grid: Maze, algorithm: Algorithm, diagonal: bool, method: Method) -> _Searched:
    from solvers.maze.problem import MazeProblem
    from solvers.maze.solver import trace_search

    with working("Searching"):
        found, search = trace_search(grid, algorithm, diagonal, method.heuristic, method.weight)

    def write_trace(path: str) -> None:
        tracing.write(path, MazeProblem(grid, diagonal), method, search.expanded.tolist())

    return _Searched(found, found.visited, write_trace)


def _search_with_shots(
    grid: Maze, shots: int, diagonal: bool, method: Method, traced: bool
) -> _Searched:
    """Search over cells and shots left. A search that is `traced` cannot use the kernel."""
    from solvers.maze.problem import ShotsProblem
    from solvers.maze.shots import solver

    if not traced:
        return _Searched(*with_progress(solver.solving(grid, shots, diagonal, method)), None)
    problem = ShotsProblem(grid, shots, diagonal)
    found, search = with_progress(solver.searching_by_loop(problem, method))
    order = search.expanded.tolist()
    return _Searched(found, len(order), lambda path: tracing.write(path, problem, method, order))


@commands.command()
@common.seedless_options
def levels(as_json: bool) -> None:
    """List the built-in levels. With --json, each has its maze text."""
    from solvers.maze import write_maze
    from solvers.maze.shots.levels import built_in_levels

    rows = [
        {"name": name, "pack": pack, "text": write_maze(maze), "shots": shots, "best": best}
        for name, pack, (maze, shots), best, _ in built_in_levels()
    ]
    common.print_levels(rows, as_json)


@commands.command()
@_size_option
@click.option("--shotgun", "shots", type=_SHOTS, default=0, metavar="N", help="Shots to fire.")
@_generator_option
@common.output_option
@common.seed_option
@common.json_option
def new(
    size: Pair, shots: int, generator: str, output: str, seed: int | None, as_json: bool
) -> None:
    """Make a maze."""
    from solvers.maze import Style, write_maze
    from solvers.maze.generate import generating

    seed = common.chosen_seed(seed)
    text = write_maze(with_progress(generating(*size, seed, Style(generator), shots)))
    write_result(output, text.encode(), as_json, lambda: {"seed": seed, "rows": text.split()})


@commands.command()
@click.option("--mazes", type=click.IntRange(1, _MAX_MAZES), default=10, show_default=True)
@_size_option
@click.option(
    "--shotgun", "shots", type=_SHOTS, default=1, show_default=True, help="Shots at each."
)
@_generator_option
@click.option("--csv", metavar="FILE", help="Also write the figures as CSV.")
@click.option("--plot", metavar="FILE.png", help="Also draw them as a chart.")
@common.seed_option
@common.json_option
def evaluate(
    mazes: int,
    size: Pair,
    shots: int,
    generator: str,
    csv: str | None,
    plot: str | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Compare Stack, Queue and Heap over random mazes."""
    from solvers.maze import Style
    from solvers.maze.evaluation import evaluating

    _check_outputs(csv, plot, as_json)
    seed = common.chosen_seed(seed)
    result = with_progress(evaluating(mazes, size, shots, seed, Style(generator)))
    title = f"{counted(mazes, 'random maze')} of {size[0]} × {size[1]}"
    title += f", {counted(shots, 'shot')} each"
    if plot:
        from game.maze.views.chart import chart_png

        with working("Drawing"):
            chart = chart_png(result, title)
        common.write_output(plot, chart)
    if csv:
        common.write_output(csv, result.to_csv().encode())
    if as_json:
        print_json(result.to_json())
    elif "-" not in (csv, plot):
        print(f"{title}: the share of open cells visited, and the trail's length\n")
        _print_evaluation(result)


@commands.command()
@click.argument("map_file", metavar="MAP")
@click.argument("scenario_file", metavar="SCEN")
@click.option("--every", type=click.IntRange(min=1), default=1, metavar="K", help="Run every K-th.")
@common.seedless_options
def scenarios(map_file: str, scenario_file: str, every: int, as_json: bool) -> None:
    """Run Moving AI scenarios, and compare the costs with the stated lengths."""
    from solvers.maze import formats
    from solvers.maze.jumps import running_scenarios

    common.only_one_from_standard_input(map_file, scenario_file)
    with reading(map_file, formats.MAX_FILE_BYTES) as text:
        grid = formats.parse_maze(text)
    with reading(scenario_file, formats.MAX_FILE_BYTES) as text:
        chosen = formats.parse_scenarios(text, grid)[::every]
    run = with_progress(running_scenarios(grid, chosen))
    if as_json:
        print_json(vars(run))
        return
    done = counted(len(chosen), "scenario")
    blocked = f", {run.blocked} of them with an end on a wall" if run.blocked else ""
    print(f"{done} in {run.seconds:.3f} s; {run.mismatches} mismatched{blocked}.")
    wrong = [(s, cost) for s, cost in zip(chosen, run.costs, strict=True) if not s.matches(cost)]
    if wrong:
        rows = ([str(s.start), str(s.goal), s.length, cost] for s, cost in wrong)
        common.print_table(["From", "To", "Stated", "Found"], rows)


def _check_outputs(csv: str | None, plot: str | None, as_json: bool) -> None:
    """Refuse output files that clash or cannot be written.

    This comes before the work, so that one file is not replaced before the other fails.
    """
    if [csv, plot].count("-") + as_json > 1:
        raise click.UsageError("only one of --json, --csv and --plot can have standard output.")
    if csv and plot and os.path.realpath(csv) == os.path.realpath(plot):
        raise click.UsageError("give --csv and --plot different files.")
    if plot and Path(plot).suffix.lower() not in ("", ".png"):
        raise click.UsageError("the chart is a PNG, so give --plot a name that ends in .png.")
    for path in (csv, plot):
        if path is not None:
            common.check_output(path)


def _print_evaluation(result: Evaluation) -> None:
    """Print a table of each searcher's figures on each maze, and their means."""
    from solvers.maze.methods import RACERS

    def columns(figures: Iterable[Figures]) -> list[Decimal]:
        return [Decimal(f"{n:.1f}") for each in figures for n in (each.percent, each.cost)]

    rows: list[list[object]] = [
        [str(number), trial.open_cells, *columns(trial.figures[racer] for racer in RACERS)]
        for number, trial in enumerate(result.trials, 1)
    ]
    rows.append(["Mean", None, *columns(map(result.mean, RACERS))])
    header = [name for racer in RACERS for name in (f"{racer.title()} %", "length")]
    common.print_table(["Maze", "Open", *header], rows)
