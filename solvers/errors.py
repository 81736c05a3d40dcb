"""Errors whose message is meant for the person at the keyboard."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

_LONGEST_QUOTE = 60
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# The zero-width non-joiner and joiner (Persian, Indic scripts, emoji), the zero-width space (Thai,
# Khmer), the word joiner, the soft hyphen, Mongolian's vowel separator and the marks of direction.
_SPELLING = dict.fromkeys(map(ord, "\u200c\u200d\u200b\u2060\xad\u180e\u200e\u200f\u061c"))


class BadInput(ValueError):
    """A file or an argument that cannot be used. The message names the place and the cause."""


class Question(NamedTuple):
    """One thing that a file leaves open, and the answers that a person may choose among."""

    option: str  # the reader's option that settles it
    prompt: str
    answers: Mapping[str, object]  # the option's values, by what each is called
    likely: object = None


class Ambiguous(BadInput):
    """A file that has two readings with different answers.

    The message is the cause, and then the way out on the command line. A window shows the cause
    and the file's first `rows` instead, and asks the `questions`.
    """

    def __init__(
        self,
        cause: str,
        way_out: str = "",
        questions: Sequence[Question] = (),
        rows: Sequence[Sequence[str]] = (),
    ) -> None:
        super().__init__(f"{cause}; {way_out}" if way_out else cause)
        self.way_out, self.questions, self.rows = way_out, questions, rows

    @property
    def cause(self) -> str:
        return str(self).removesuffix(f"; {self.way_out}")


class IllegalMove(ValueError):
    """A move against the rules. The message names the rule."""


class LimitReached(RuntimeError):
    """A search used up what it was allowed, and so has no answer either way."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of any complaint from inside the block.

    >>> with located("roads.txt"), located("line 3"):
    ...     raise BadInput("no weight")
    Traceback (most recent call last):
    solvers.errors.BadInput: roads.txt: line 3: no weight
    """
    try:
        yield
    except Ambiguous as error:
        error.args = (f"{place}: {error}",)
        raise
    except (BadInput, IllegalMove) as error:
        raise BadInput(f"{place}: {error}") from None


def is_printable(text: str) -> bool:
    r"""As `str.isprintable`, but with the unseen marks that belong to a word's spelling.

    >>> is_printable("Bandar\u200cAbbas"), is_printable("\u200c"), is_printable("\x1b[2J")
    (True, False, False)
    """
    return text.isprintable() or bool((seen := text.translate(_SPELLING)) and seen.isprintable())


def printable(text: str) -> str:
    """The text with control characters spelled out, so that it cannot steer a terminal."""
    if is_printable(text):
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def without_controls(text: str) -> str:
    r"""A whole document with its control characters spelled out, but for line ends and tabs.

    >>> print(without_controls("a\x1b[2J\nb"))
    a\x1b[2J
    b
    """
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(text: str) -> str:
    """A user's text, short and safe enough to stand in a one-line message."""
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return f'"{printable(text)}"'


def unknown(kind: str, name: str, choices: Iterable[str], cutoff: float = 0.0) -> BadInput:
    """The error for a name that is not among the choices, offering the nearest one.

    >>> print(unknown("city", "Denvr", ["Dallas", "Denver"]))
    unknown city "Denvr"; did you mean "Denver"?
    """
    folded = {choice.casefold(): choice for choice in choices}
    nearest = difflib.get_close_matches(name.casefold()[:_LONGEST_QUOTE], folded, 1, cutoff)
    offer = f"; did you mean {quoted(folded[nearest[0]])}?" if nearest else ""
    return BadInput(f"unknown {kind} {quoted(name)}{offer}")
