"""The `frontier` command."""

import errno
import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

import click

from game import __version__
from game.catalogue import GAME_KEYS
from game.cli.coach import games, review
from game.cli.common import BAD_INPUT, graph_file_options, open_window, seed_option
from game.cli.graph import graph
from game.cli.lab import lab
from game.cli.opponents import opponents
from solvers.errors import BadInput, LimitReached, printable
from solvers.files import os_reason
from solvers.notes import collecting

__all__ = ["main"]

_FAULT = 70  # an error in Frontier itself
_INTERRUPTED = 130  # as a shell reports SIGINT
_PIPE_CLOSED = 141  # as a shell reports SIGPIPE


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="frontier")
@seed_option
@click.pass_context
def frontier(context: click.Context, seed: int | None) -> None:
    """Games on graphs, with solvers that show their search. Without a command, open the menu."""
    if context.invoked_subcommand is None:
        open_window(seed=seed)


@frontier.command("open")
@click.argument("file")
@graph_file_options
@seed_option
def open_file(file: str, seed: int | None, **choices: Any) -> None:
    """Open a file in the game that it belongs to."""
    open_window(file=file, seed=seed, graph_choices=choices)


for command in (graph, lab, games, opponents, review):
    frontier.add_command(command)
for key in GAME_KEYS:
    frontier.add_command(import_module(f"game.cli.{key}").commands)


def main() -> NoReturn:
    """Run the command line, and exit with its status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name must not fail on a legacy code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.stdout is None:  # it was closed, or a windowed Python has none
        sys.stdout = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    _start_quickly()
    try:
        status = run(sys.argv[1:])
    except Exception as error:
        from game.crashes import describe, log_error

        words = f"an unexpected error ({describe(error)}). {log_error(error)}"
        click.echo(f"frontier: {words}", err=True)
        status = _FAULT
    gc.freeze()  # so that exiting does not search all of Numba for garbage
    sys.exit(status)


def _start_quickly() -> None:
    """Take a third off the time to load Numba, which is most of a solve's time."""
    gc.set_threshold(100_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.modules.setdefault("scipy", None)  # type: ignore[arg-type]  # Numba would load it unused


def run(arguments: list[str]) -> int:
    """Run a command, and return its exit status. Bad input is reported in one line."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        with collecting() as notes:
            status = _invoke(arguments)
        sys.stdout.flush()  # here, where a closed pipe can still be met quietly
        for words in notes:  # only beside an answer, since a refusal is one line
            click.echo(f"frontier: note: {printable(words)}", err=True)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message(), err=True)
        return BAD_INPUT
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "frontier"
        words = error.format_message()
        if isinstance(error, click.MissingParameter):  # its choices come one to a line
            words = " ".join(words.split()).removesuffix(".") + "."
        return _refuse(f'{printable(words)} See "{path} --help".')
    except (BadInput, LimitReached) as error:
        return _refuse(str(error))
    except (KeyboardInterrupt, click.Abort):
        return _INTERRUPTED
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # exit flushes it again
        # On Windows, writing to a closed pipe is an invalid argument.
        invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or invalid:
            return _PIPE_CLOSED
        return _refuse(f"{error.filename or 'standard output'}: {os_reason(error)}")
    return status


def _invoke(arguments: list[str]) -> int:
    """Run a command with click, and return its exit status. Errors are left to the caller."""
    try:
        with frontier.make_context("frontier", arguments) as context:
            frontier.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    return 0


def _refuse(message: str) -> int:
    """Print why the input is refused, and return the exit status for bad input."""
    click.echo(f"frontier: {message}", err=True)
    return BAD_INPUT
