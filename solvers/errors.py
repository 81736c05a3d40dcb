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
_SPELLING_MARKS = dict.fromkeys(map(ord, "\u200c\u200d\u200b\u2060\xad\u180e\u200e\u200f\u061c"))


class BadInput(ValueError):
    """A file or an argument that cannot be used. The message names the place and the cause."""


class Question(NamedTuple):
    """A choice that a file leaves open, with the answers that a person may pick from."""

    option: str  # the name of the field of `ReadOptions` that the answer sets
    prompt: str
    answers: Mapping[str, object]  # each answer's caption, and the value that it gives the option
    likely: object = None  # the value to offer first, if one is more likely than the others


class Ambiguous(BadInput):
    """A file that can be read in two ways, which would give different answers.

    The message is the `cause` followed by the `remedy`, which names the flags that choose a
    reading. The window shows the cause and the file's first `rows` instead, and asks the
    `questions`.
    """

    def __init__(
        self,
        cause: str,
        remedy: str = "",
        questions: Sequence[Question] = (),
        rows: Sequence[Sequence[str]] = (),
    ) -> None:
        super().__init__(f"{cause}; {remedy}" if remedy else cause)
        self.remedy = remedy
        self.questions = questions
        self.rows = rows

    @property
    def cause(self) -> str:
        """The message without its advice about command-line flags."""
        return str(self).removesuffix(f"; {self.remedy}")


class IllegalMove(ValueError):
    """A move against the rules. The message names the rule."""


class LimitReached(RuntimeError):
    """A search reached its limit before it could tell whether there is a solution."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of the message of any `BadInput` raised inside the block.

    An `IllegalMove` is treated alike, and becomes a `BadInput`.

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
    r"""Return whether the text is printable.

    Invisible marks of spelling, such as joiners, are allowed beside visible characters.

    >>> is_printable("Bandar\u200cAbbas"), is_printable("\u200c"), is_printable("\x1b[2J")
    (True, False, False)
    """
    if text.isprintable():
        return True
    visible = text.translate(_SPELLING_MARKS)
    return bool(visible) and visible.isprintable()


def printable(text: str) -> str:
    """Return the text with its control characters escaped, so that it cannot steer a terminal."""
    if is_printable(text):
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def without_controls(text: str) -> str:
    r"""Return the text with its control characters escaped, except for newlines and tabs.

    >>> print(without_controls("a\x1b[2J\nb"))
    a\x1b[2J
    b
    """
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(text: str) -> str:
    """Return a user's text in quotes, shortened and escaped to fit a one-line message."""
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return f'"{printable(text)}"'


def unknown(kind: str, name: str, choices: Iterable[str], cutoff: float = 0.0) -> BadInput:
    """Return the error for a name that is not among the choices, suggesting the nearest one.

    >>> print(unknown("city", "Denvr", ["Dallas", "Denver"]))
    unknown city "Denvr"; did you mean "Denver"?
    """
    folded = {choice.casefold(): choice for choice in choices}
    nearest = difflib.get_close_matches(name.casefold()[:_LONGEST_QUOTE], folded, 1, cutoff)
    offer = f"; did you mean {quoted(folded[nearest[0]])}?" if nearest else ""
    return BadInput(f"unknown {kind} {quoted(name)}{offer}")
