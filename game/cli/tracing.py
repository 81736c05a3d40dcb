"""`--trace`: a command's own search, written for Posthoc and for the search lab.

The lab is imported late, so that a command without it starts fast.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from game.cli import common
from game.progress_line import working
from solvers.errors import BadInput, LimitReached, printable
from solvers.files import MEGABYTE, STANDARD_STREAM
from solvers.notes import note

if TYPE_CHECKING:
    from solvers.search.method import Method
    from solvers.search.problem import StoredProblem

trace_option = click.option(
    "--trace", metavar="FILE", help="Also write the search as a Posthoc trace, for `frontier open`."
)


def check(trace: str | None, *others: str) -> None:
    """Refuse, before any work, a trace file that cannot be written or is one of the `others`."""
    if trace == STANDARD_STREAM:
        raise click.UsageError("give --trace the name of a file.")
    if trace is None:
        return
    common.check_output(trace)
    if os.path.realpath(trace) in map(os.path.realpath, others):
        raise BadInput(f"{printable(trace)}: the trace needs a file of its own")


def write(
    path: str,
    problem: StoredProblem[Any],
    method: Method,
    order: Sequence[Any],
    heuristic: Callable[[Any], float] | None = None,
) -> None:
    """Write the trace of a search that expanded the nodes with these ids, in this order.

    A command calls this last, so that a failure here does not cost its answer.
    """
    from solvers.lab.posthoc import MAX_FILE_BYTES, SUFFIXES, write_trace
    from solvers.search.tracing import adding_events

    try:
        trace = common.with_progress(adding_events(problem, method, order, heuristic))
    except LimitReached as error:
        raise LimitReached(f"{printable(path)}: not written: {error}") from None
    with working("Writing the trace"):
        data = write_trace(trace)
    common.write_output(path, data)
    if not path.lower().endswith(SUFFIXES):
        note(f"{printable(path)}: Posthoc opens a trace only if its name ends in {SUFFIXES[0]}")
    if len(data) > MAX_FILE_BYTES:
        size = f"it is past the {MAX_FILE_BYTES // MEGABYTE} MB that the search lab opens"
        common.warn(f"{printable(path)}: {size}")
