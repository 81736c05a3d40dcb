"""`frontier planks`: the plank swamp. Its solver is imported late, so other commands start fast."""

import json

import click

from game.cli.common import (
    NO_SOLUTION,
    Numbers,
    announce_compiling,
    chosen_seed,
    json_option,
    open_window,
    output_option,
    print_json,
    reading,
    seed_option,
    unused_seed_option,
    with_progress,
    write_output,
)
from solvers.documents import parse_json
from solvers.errors import IllegalMove
from solvers.wording import counted, sentence


@click.group(invoke_without_command=True)
@seed_option
@click.pass_context
def planks(context: click.Context, seed: int | None) -> None:
    """The plank swamp. Without a command, play it."""
    if context.invoked_subcommand is None:
        open_window("planks", seed=seed)


@planks.command()
@click.argument("file", metavar="LEVEL")
@click.option(
    "--cost",
    type=click.Choice(["moves", "steps"], case_sensitive=False),
    default="moves",
    help="moves (the default) counts planks laid, and steps all actions.",
)
@click.option(
    "--algorithm",
    type=click.Choice(["astar", "dijkstra"], case_sensitive=False),
    default="astar",
    show_default=True,
)
@click.option(
    "--max-states", type=click.IntRange(1, 100_000_000), metavar="N", help="The most to keep."
)
@json_option
@unused_seed_option
def solve(file: str, cost: str, algorithm: str, max_states: int | None, as_json: bool) -> None:
    """Find a best solution, or prove that there is none."""
    from solvers.planks import Algorithm, Cost, formats, solver

    with reading(file, formats.MAX_FILE_BYTES) as text:
        level = formats.read_level(parse_json(text))
    choices = Cost(cost), Algorithm(algorithm), max_states or solver.MAX_STATES
    announce_compiling(solver.KERNELS)
    found = with_progress(solver.solving(level, level.initial, *choices))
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
    if found.actions is None:
        raise click.exceptions.Exit(NO_SOLUTION)


@planks.command()
@click.argument("file", metavar="LEVEL")
@click.argument("answer", metavar="ACTIONS")
@json_option
@unused_seed_option
def check(file: str, answer: str, as_json: bool) -> None:
    """Replay a list of actions, or the output of solve --json."""
    from solvers.planks import formats
    from solvers.planks.rules import moves_in

    with reading(file, formats.MAX_FILE_BYTES) as text:
        level = formats.read_level(parse_json(text))
    with reading(answer, formats.MAX_FILE_BYTES) as text:
        actions = formats.read_actions(parse_json(text))
    try:
        end = level.replay(actions).at
        fault = None if end == level.goal else f"the walker ends on {list(end)}, not on the goal"
    except IllegalMove as error:
        fault = str(error)
    moves, steps = moves_in(actions), len(actions)
    if as_json:
        print_json({"valid": not fault, "moves": moves, "steps": steps, "error": fault})
    else:
        right = f"right: {counted(moves, 'move')}, {counted(steps, 'step')}"
        print(sentence(f"wrong: {fault}" if fault else right))
    if fault:
        raise click.exceptions.Exit(NO_SOLUTION)


@planks.command()
@click.option("--size", type=Numbers("WxH"), default="7x7", show_default=True)
@click.option("--planks", "count", type=int, default=3, show_default=True, metavar="N")
@click.option("--min-moves", type=click.IntRange(min=0), metavar="M", help="Of its best solution.")
@output_option
@seed_option
@json_option
def new(
    size: tuple[int, int],
    count: int,
    min_moves: int | None,
    output: str,
    seed: int | None,
    as_json: bool,
) -> None:
    """Make a solvable level."""
    from solvers.planks.formats import write_level
    from solvers.planks.generate import generating
    from solvers.planks.solver import KERNELS

    announce_compiling(KERNELS)
    moves = min(size) + count - 2 if min_moves is None else min_moves
    level = write_level(with_progress(generating(*size, count, moves, chosen_seed(seed))))
    write_output(output, (json.dumps(level) + "\n").encode())
    if as_json and output != "-":
        print_json(level)
