"""`frontier planks`: the plank swamp. Its solver is imported late, so other commands start fast."""

import json

import click

from game.cli import common, tracing
from game.cli.common import NO_SOLUTION, Numbers, print_json, read_json, with_progress, write_result
from game.progress_line import working
from solvers.errors import IllegalMove, LimitReached
from solvers.files import source_name
from solvers.wording import counted, sentence

Size = tuple[int, int]
_ABOUT_COSTS = "moves (the default) counts planks laid, and steps all actions."

commands = common.game_group("planks", "The plank swamp. Without a command, play it.")


@commands.command()
@click.argument("file", metavar="LEVEL")
@common.choice_option("--cost", ["moves", "steps"], "moves", _ABOUT_COSTS)
@common.choice_option("--algorithm", ["astar", "dijkstra"], "astar")
@click.option(
    "--max-states",
    type=click.IntRange(1, 100_000_000),
    metavar="N",
    help="The most states to keep.",
)
@tracing.trace_option
@common.seedless_options
def solve(
    file: str, cost: str, algorithm: str, max_states: int | None, trace: str | None, as_json: bool
) -> None:
    """Find a best solution, or prove that there is none."""
    from solvers.planks import Algorithm, Cost, formats, solver

    tracing.check(trace, file)
    level = read_json(file, formats.MAX_FILE_BYTES, formats.read_level)
    choices = Cost(cost), Algorithm(algorithm), max_states or solver.MAX_STATES
    common.announce_compiling(solver.KERNELS)
    try:
        found, kernel_search = with_progress(solver.searching(level, level.initial, *choices))
    except LimitReached as error:
        raise LimitReached(f"{source_name(file)}: {error}") from None
    if as_json:
        actions = None if found.actions is None else formats.write_actions(found.actions)
        names = "moves", "steps", "expanded", "table_entries", "seconds"
        print_json({"actions": actions} | {name: getattr(found, name) for name in names})
    else:
        for number, (verb, far) in enumerate(found.actions or (), 1):
            print(f"{number:4}. {verb} {list(far)}")
        size = f"{counted(found.moves or 0, 'move')}, {counted(found.steps or 0, 'step')}"
        print("There is no solution." if found.actions is None else f"Solved in {size}.")
        print(f"Expanded {counted(found.expanded, 'state')} in {found.seconds:.3f} s.")
    if trace:
        from solvers.planks.problem import PlanksProblem

        problem = PlanksProblem(level, None, "steps" if cost == Cost.STEPS else "runs")
        if kernel_search:
            search = kernel_search.trace()
            order = search.ids[: len(search)]
        else:  # the answer needed no search
            order = [problem.id_of(problem.start)] if problem.is_goal(problem.start) else []
        tracing.write(trace, problem, solver.METHODS[Algorithm(algorithm)], order)
    if found.actions is None:
        raise click.exceptions.Exit(NO_SOLUTION)


@commands.command()
@click.argument("file", metavar="LEVEL")
@click.argument("answer", metavar="ACTIONS")
@common.seedless_options
def check(file: str, answer: str, as_json: bool) -> None:
    """Replay a list of actions, or the output of solve --json."""
    from solvers.planks import formats
    from solvers.planks.rules import moves_in

    common.only_one_from_standard_input(file, answer)
    level = read_json(file, formats.MAX_FILE_BYTES, formats.read_level)
    actions = read_json(answer, formats.MAX_FILE_BYTES, formats.read_actions)
    try:
        with working("Checking"):
            end = level.replay(actions).at
        fault = None if end == level.goal else f"the walker ends on {list(end)}, not on the goal"
    except IllegalMove as error:
        fault = str(error)
    moves = moves_in(actions)
    steps = len(actions)
    reason = fault or f"{counted(moves, 'move')}, {counted(steps, 'step')}"
    if as_json:
        print_json({"valid": not fault, "moves": moves, "steps": steps, "reason": reason})
    else:
        print(sentence(f"{'wrong' if fault else 'right'}: {reason}"))
    if fault:
        raise click.exceptions.Exit(NO_SOLUTION)


@commands.command()
@click.option("--size", type=Numbers("WxH"), default="7x7", show_default=True)
@click.option("--planks", "count", type=int, default=3, show_default=True, metavar="N")
@click.option(
    "--min-moves",
    type=click.IntRange(min=0),
    metavar="M",
    help="The fewest moves that its best solution may have.",
)
@common.output_option
@common.seed_option
@common.json_option
def new(
    size: Size, count: int, min_moves: int | None, output: str, seed: int | None, as_json: bool
) -> None:
    """Make a solvable level."""
    from solvers.planks.formats import write_level
    from solvers.planks.generate import generating
    from solvers.planks.solver import KERNELS

    common.announce_compiling(KERNELS)
    moves = min(size) + count - 2 if min_moves is None else min_moves
    seed = common.chosen_seed(seed)
    level = write_level(with_progress(generating(*size, count, moves, seed)))
    text = json.dumps(level) + "\n"
    write_result(output, text.encode(), as_json, lambda: level | {"seed": seed})
