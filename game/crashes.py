"""Logging an unexpected error, so that it can be reported."""

import os
import platform
import tempfile
import time
import traceback
from contextlib import suppress

from game import __version__
from game.folders import data_folder
from solvers.errors import printable

LOG = "errors.log"
_LONGEST_LOG = 1_000_000  # bytes; a longer log is emptied before the next entry


def describe(error: BaseException) -> str:
    """Return an error's type and message as one short, printable line."""
    return printable(f"{type(error).__name__}: {error}"[:300])


def log_error(error: BaseException) -> str:
    """Add the error's traceback to the log, and return a sentence that says where the log is."""
    head = f"{time.strftime('%Y-%m-%d %H:%M:%S')} Frontier {__version__}"
    head += f", Python {platform.python_version()}, {platform.platform()}\n"
    entry = head + "".join(traceback.format_exception(error)) + "\n"
    with suppress(OSError):
        path = data_folder() / LOG
        path.parent.mkdir(parents=True, exist_ok=True)
        mode = "w" if path.exists() and path.stat().st_size > _LONGEST_LOG else "a"
        with path.open(mode, encoding="utf-8", errors="replace") as file:
            file.write(entry)
        return f"The details are in {path}."
    with suppress(OSError):
        handle, name = tempfile.mkstemp(prefix="frontier-", suffix=".log")
        with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
            file.write(entry)
        return f"The details are in {name}."
    return "No log could be written."
