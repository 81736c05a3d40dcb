"""What a reader has inferred about a file, for whoever asked to be told.

A reader calls `note` wherever it takes the one sensible reading of something that the file does not
spell out. The command line prints the notes, and the window shows them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_collected: ContextVar[list[str] | None] = ContextVar("notes", default=None)


def note(words: str) -> None:
    """Tell the innermost `collecting` block, if there is one. `words` is a clause."""
    notes = _collected.get()
    if notes is not None and words not in notes:
        notes.append(words)


@contextmanager
def collecting() -> Iterator[list[str]]:
    """Gather the notes that this thread makes inside the block.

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
