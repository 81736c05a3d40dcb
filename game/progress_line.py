"""The line that tells a person at a terminal what a slow command is doing."""

import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from solvers.jobs import Work

_QUIET_SECONDS = 0.7  # a command that is done sooner shows no line
_PAUSE = 0.1  # seconds between redraws
_BAR = 20  # characters

# Time counts from the start of the command, so that many short stages make no long silence.
_began = time.perf_counter()
_stages: list[Work] = []  # the innermost is shown


@contextmanager
def working(words: str) -> Iterator[Callable[[Work], None]]:
    """Show a progress line on the terminal while the block runs.

    The line has these words, or the last `Work` given to the yielded function. It is wiped at the
    end, so the block itself must print nothing.
    """
    done = threading.Event()
    # A thread, so that the line appears even during one long call.
    thread = threading.Thread(target=_show, args=(done,), daemon=True)
    _stages.append(Work(words))
    try:
        if len(_stages) == 1 and sys.stderr and sys.stderr.isatty():
            thread.start()
        yield lambda work: _stages.__setitem__(-1, work)
    finally:
        done.set()
        if thread.is_alive():
            thread.join()
        _stages.pop()


def _show(done: threading.Event) -> None:
    """Keep redrawing the progress line until `done` is set, and then wipe it."""
    shown = ""
    with suppress(OSError):  # the terminal has gone
        while not done.wait(_PAUSE):
            if (seconds := time.perf_counter() - _began) > _QUIET_SECONDS:
                line = _line(_stages[-1], seconds)[: shutil.get_terminal_size().columns - 1]
                if line != shown:
                    print(f"\r{line:{len(shown)}}", end="", file=sys.stderr, flush=True)
                    shown = line
        if shown:
            print(f"\r{'':{len(shown)}}\r", end="", file=sys.stderr, flush=True)


def _line(work: Work, seconds: float) -> str:
    """Return the text of the progress line.

    >>> _line(Work("Shooting", 0.25), 2.2), _line(Work("Reading"), 1)
    ('Shooting [=====               ] 25% (2 s)', 'Reading ... (1 s)')
    """
    share = work.share
    bar = "..." if share is None else f"[{'=' * round(share * _BAR):{_BAR}}] {share:.0%}"
    return f"{work.words} {bar} ({seconds:.0f} s)"
