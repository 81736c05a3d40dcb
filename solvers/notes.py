"""Notes that tell a person what a reader has inferred about their file.

A reader calls `note` wherever it takes the one sensible reading of something that the file does not
spell out. The command line prints the notes, and the window shows them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_collected: ContextVar[list[str] | None] = ContextVar("notes", default=None)


def note(words: str) -> None:
    """Add a clause to the notes of the innermost `collecting` block. Outside one, do nothing."""
    notes = _collected.get()
    if notes is not None and words not in notes:
        notes.append(words)


@contextmanager
def collecting() -> Iterator[list[str]]:
    """Collect the notes that this thread makes inside the block, each once, in a list.

    >>> with collecting() as notes:
    ...     note("line 1 is a header")
    >>> notes
    ['line 1 is a header']
    """
    notes: list[str] = []
    token = _collected.set(notes)
    try:
        yield notes
    finally:
        _collected.reset(token)
