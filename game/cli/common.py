"""Options, output and exit statuses that all commands share."""

import json
import math
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from solvers.errors import located, printable
from solvers.files import read_text, source_name

NO_SOLUTION, BAD_INPUT = 1, 2


def _inherit_seed(context: click.Context, _: click.Parameter, seed: int | None) -> int | None:
    """`frontier --seed 1 ttr` means the same as `frontier ttr --seed 1`."""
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
seconds_option = click.option(
    "--seconds", type=float, metavar="S", callback=_check_seconds, help="Time for one answer."
)


@contextmanager
def reading(path: str, max_bytes: int) -> Iterator[str]:
    """The file's text. Complaints from inside the block get the file's name."""
    with located(source_name(path)):
        yield read_text(path, max_bytes)


def print_json(value: Any) -> None:
    print(json.dumps(value), flush=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns of text to the left and of numbers to the right. A user's text is never markup."""
    from rich.cells import cell_len

    body = [list(row) for row in rows]
    numeric = [all(not isinstance(row[i], str) for row in body) for i in range(len(header))]
    lines = [list(header)] + [[printable(_cell(value)) for value in row] for row in body]
    widths = [max(cell_len(line[i]) for line in lines) for i in range(len(header))]
    for line in lines:
        gaps = (" " * (width - cell_len(text)) for text, width in zip(line, widths, strict=True))
        cells = zip(line, gaps, numeric, strict=True)
        print("  ".join(gap + text if right else text + gap for text, gap, right in cells).rstrip())


def number(value: float) -> str:
    """
    >>> number(0.1 + 0.2), number(7.0)
    ('0.3', '7')
    """
    return str(value) if isinstance(value, int) else f"{value:.12g}"


def open_window(game: str | None = None, file: str | None = None, seed: int | None = None) -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from game.launch import launch

    launch(game, file, seed)


def _cell(value: object) -> str:
    return "-" if value is None else number(value) if isinstance(value, float) else str(value)
