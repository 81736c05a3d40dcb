"""Options, output and exit statuses that all commands share."""

import json
import math
import os
import re
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from game.progress_line import working
from solvers.documents import parse_json
from solvers.errors import BadInput, printable, quoted
from solvers.files import (
    STANDARD_STREAM,
    about_file,
    decode,
    is_write_protected,
    os_reason,
    read_bytes,
    whole_number,
    write_atomically,
)
from solvers.graph.formats import FORMATS
from solvers.graph.formats.weights import MAX_WEIGHT, parse_number
from solvers.jobs import MAX_THREADS, Work, finish, relay
from solvers.wording import number

NO_SOLUTION = 1
BAD_INPUT = 2

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


def _inherit_seed(context: click.Context, _: click.Parameter, seed: int | None) -> int | None:
    """Return a command's seed, or else the one that was given to its parent command.

    So `frontier --seed 1 ttr` means the same as `frontier ttr --seed 1`.
    """
    return seed if seed is not None or context.parent is None else context.parent.params.get("seed")


def _check_seconds(_: click.Context, __: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise click.BadParameter("give a number of seconds above 0.")
    return seconds


json_option = click.option("--json", "as_json", is_flag=True, help="Write one JSON value.")
seed_option = click.option(
    "--seed", type=int, metavar="N", callback=_inherit_seed, help="Fix every random choice."
)
# For commands that choose nothing at random, so that a script may pass a seed to any command.
unused_seed_option = click.option("--seed", type=int, expose_value=False, hidden=True)
output_option = click.option(
    "-o",
    "--output",
    default="-",
    metavar="FILE",
    callback=lambda _, __, path: check_output(path),  # before the work, which may be long
    help="The default is standard output.",
)
threads_option = click.option(
    "--threads",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"The default is the spare cores, and the most is {MAX_THREADS}.",
)
# For commands that always answer in one form, so that a script may pass --json to any command.
unused_json_option = click.option("--json", is_flag=True, expose_value=False, hidden=True)
seconds_option = click.option(
    "--seconds", type=float, metavar="S", callback=_check_seconds, help="Time for one answer."
)
_GRAPH_FILE_OPTIONS = (
    click.option(
        "--format",
        type=click.Choice([*FORMATS, "gr"], case_sensitive=False),
        help="The graph file's format. The default goes by its extension and its text.",
    ),
    click.option("--source", metavar="COLUMN", help="Where edges start: a name or a number."),
    click.option("--target", metavar="COLUMN", help="Where edges end."),
    click.option("--weight", metavar="COLUMN", help="The weights' column or attribute, or none."),
    click.option("--header/--no-header", default=None, help="Whether the first row is a header."),
    click.option(
        "--missing-weight",
        type=click.FloatRange(-MAX_WEIGHT, MAX_WEIGHT),
        metavar="N",
        callback=lambda _, __, n: None if n is None else parse_number(str(n), "--missing-weight"),
        help="The weight of an edge that has none, where others have one.",
    ),
    click.option(
        "--decimal",
        type=click.Choice(["point", "comma"], case_sensitive=False),
        help="The weights' decimal mark. The other mark then separates thousands.",
    ),
)


def graph_file_options(command: F) -> F:
    """Give a command `--format`, and a flag for each field of `ReadOptions`."""
    for option in reversed(_GRAPH_FILE_OPTIONS):
        command = option(command)
    return command


def seedless_options(command: F) -> F:
    """Give a command `--json`, and a `--seed` that has no effect."""
    return json_option(unused_seed_option(command))


def choice_option(
    flag: str, choices: Sequence[str], default: str, help: str | None = None
) -> Callable[[F], F]:
    """Return an option that takes one of a few words, in any case.

    If `help` is given, it must name the default itself.
    """
    words = click.Choice(choices, case_sensitive=False)
    return click.option(flag, type=words, default=default, show_default=not help, help=help)


class Numbers(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """The type of an option that takes whole numbers, in a pattern such as "WxH" or "X,Y"."""

    def __init__(self, pattern: str) -> None:
        self.name = pattern
        self._separator = "," if "," in pattern else "x"

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(self, value: Any, param: Any, ctx: Any) -> tuple[int, ...]:
        if isinstance(value, tuple):
            return value
        parts = value.lower().replace("×", "x").split(self._separator)
        whole = all(re.fullmatch(r"\s*-?[0-9]{1,18}(\.0*)?\s*", part) for part in parts)
        if not whole or len(parts) != self.name.count(self._separator) + 1:
            self.fail(f"write {self.name} in whole numbers, not {quoted(value)}.", param, ctx)
        return tuple(map(whole_number, parts))


def chosen_seed(seed: int | None) -> int:
    """Return the seed that was given, or else a random one."""
    return int.from_bytes(os.urandom(4)) % 1_000_000 if seed is None else seed


def check_output(path: str) -> str:
    """Return the path, or raise `BadInput` if it is already plain that it cannot be written."""
    if not path:
        raise BadInput("the name of the file to write is empty")
    if path == STANDARD_STREAM:
        return path
    # These never raise, as pathlib's do for a name that is too long.
    if os.path.isdir(path):  # noqa: PTH112
        raise BadInput(f"{printable(path)}: cannot be written: it is a folder")
    device = os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113
    if os.path.isfile(path) and is_write_protected(path):  # noqa: PTH113
        raise BadInput(f"{printable(path)}: cannot be written: it is write-protected")
    if not device and not os.access(Path(os.path.realpath(path)).parent, os.W_OK | os.X_OK):
        raise BadInput(f"{printable(path)}: cannot be written: its folder is missing or read-only")
    return path


def write_output(path: str, data: bytes) -> None:
    """Write a file atomically, or standard output for `-`."""
    if path == STANDARD_STREAM:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return
    try:
        write_atomically(Path(path), data)
    except OSError as error:
        raise BadInput(f"{printable(path)}: cannot be written: {os_reason(error)}") from None


def write_result(path: str, data: bytes, as_json: bool, value: Callable[[], Any]) -> None:
    """Write a command's file. With --json, standard output has the JSON value and no more."""
    if path != STANDARD_STREAM or not as_json:
        write_output(path, data)
    if as_json:
        print_json(value())


def only_one_from_standard_input(*paths: str) -> None:
    """Raise a usage error if more than one of the paths is `-`."""
    if paths.count(STANDARD_STREAM) > 1:
        raise click.UsageError("only one of the files can be standard input.")


def announce_compiling(kernels: str) -> None:
    """At a terminal, compile a module's kernels if need be, and show the progress."""
    if sys.stderr.isatty():
        from solvers.compiling import compile_now, is_compiled

        if not is_compiled(kernels):
            click.echo("frontier: compiling the solver, only this once ...", err=True)
            with working("Compiling") as show:
                compile_now(kernels, lambda share: show(Work("Compiling", share)))


def with_progress(job: Generator[Work, None, T]) -> T:
    """Run a solver and return its answer, showing its progress at a terminal."""
    with working("Working") as show:
        return finish(relay(job, show))


@contextmanager
def reading(path: str, max_bytes: int, decode: Callable[[bytes], str] = decode) -> Iterator[str]:
    """Yield a file's text. Any `BadInput` from inside the block gets the file's name."""
    with about_file(path):
        data = read_bytes(path, max_bytes)  # before the progress, since a person may be typing
        with working("Reading"):
            yield decode(data)


def read_json(path: str, max_bytes: int, read: Callable[[Any], T]) -> T:
    """Parse a JSON file, and return what `read` makes of its value."""
    with reading(path, max_bytes) as text:
        return read(parse_json(text))


def warn(words: str) -> None:
    """Say on standard error that something is wrong, though the command goes on."""
    click.echo(f"frontier: warning: {words}", err=True)


def print_json(value: Any) -> None:
    print(json.dumps(value), flush=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table, with text aligned left and numbers aligned right."""
    from rich.cells import cell_len  # its `Table` takes seconds to lay out 50,000 rows

    columns = []
    with working("Writing"):
        for column in zip(header, *rows, strict=True):
            numeric = not any(isinstance(value, str) for value in column[1:])
            cells = [printable(_cell(value)) for value in column]
            widths = list(map(cell_len, cells))
            widest = max(widths)
            align = str.rjust if numeric else str.ljust
            padded = zip(cells, widths, strict=True)
            columns.append([align(cell, len(cell) + widest - width) for cell, width in padded])
    print("\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True)))


def print_levels(levels: Sequence[dict[str, Any]], as_json: bool) -> None:
    """Print a game's built-in levels: as JSON, or as a table of all their fields but the text."""
    if as_json:
        print_json({"levels": levels})
        return
    fields = [field for field in levels[0] if field != "text"]
    rows = ([number, *map(level.get, fields)] for number, level in enumerate(levels, 1))
    print_table(["No.", *map(str.title, fields)], rows)


def open_window(
    game: str | None = None, file: str | None = None, seed: int | None = None, **options: Any
) -> None:
    """Open the window. Only this imports pygame, so that other commands start fast."""
    from game.launch import launch

    launch(game, file, seed, **options)


def game_group(game: str, description: str, **seeded_options: Any) -> click.Group:
    """Return the group of a game's commands, which opens its window if none is given.

    The game's first scene gets `seeded_options` only if there is a seed.
    """

    @click.group(game, invoke_without_command=True, help=description)
    @seed_option
    def group(seed: int | None) -> None:
        if click.get_current_context().invoked_subcommand is None:
            open_window(game, seed=seed, **({} if seed is None else seeded_options))

    return group


def _cell(value: object) -> str:
    """Return a value as a table shows it."""
    if value is None:
        return "-"
    return number(value) if isinstance(value, float) else str(value)
