"""`--trace`: a command's own search, written for Posthoc and for the search lab.

The lab is imported late, so that a command without it starts fast.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING

import click

from game.cli import common
from game.progress import working
from solvers.errors import BadInput, LimitReached, printable
from solvers.files import MEGABYTE, STANDARD_STREAM
from solvers.notes import note

if TYPE_CHECKING:
    from solvers.jobs import Work
    from solvers.lab.record import Record

trace_option = click.option(
    "--trace", metavar="FILE", help="Also write the search as a Posthoc trace, which open plays."
)


def check(trace: str | None, *others: str) -> None:
    """Before the work. `others` are the files that the command reads or writes besides."""
    if trace == STANDARD_STREAM:
        raise click.UsageError("give --trace the name of a file.")
    if trace is not None and os.path.realpath(common.check_output(trace)) in map(
        os.path.realpath, others
    ):
        raise BadInput(f"{printable(trace)}: the trace needs a file of its own")


def write(trace: str, recording: Callable[[], Generator[Work, None, Record]]) -> None:
    """Record the search and write it. It comes last, so that its failure costs no answer."""
    from solvers.lab.posthoc import MAX_FILE_BYTES, SUFFIXES, write_trace

    try:
        record = common.with_progress(recording())
    except LimitReached as error:
        raise LimitReached(f"{printable(trace)}: not written: {error}") from None
    with working("Writing the trace"):
        data = write_trace(record)
    common.write_output(trace, data)
    if not trace.lower().endswith(SUFFIXES):
        note(f"{printable(trace)}: Posthoc opens a trace only if its name ends in {SUFFIXES[0]}")
    if len(data) > MAX_FILE_BYTES:
        size = f"it is past the {MAX_FILE_BYTES // MEGABYTE} MB that the search lab opens"
        click.echo(f"frontier: warning: {printable(trace)}: {size}", err=True)
