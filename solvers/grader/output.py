"""Picking the lines that count out of what a student's program has printed."""

import re
from collections.abc import Iterator

from solvers.errors import quoted

# Runs of digits are bounded, so that a flood of them is neither slow nor a number.
_WHOLE = r"[ \t]++[+-]?\d{1,18}(?:\.0{0,20})?"
_ANY = r"[ \t]++[+-]?\d{1,30}(?:\.\d{0,30})?(?:[eE][+-]?\d{1,2})?"
_FORMS = {
    "expand": _WHOLE,
    "generate": _WHOLE + _ANY,
    "path": f"(?:{_WHOLE}){{0,1000}}+",
    "heap": f"(?:{_WHOLE}){{0,1000}}+",
}
_USAGE = {"expand": "expand NODE", "path": "path NODE...", "heap": "heap KEY..."}
_HEAD = 10_000  # characters, among which the start's line is looked for


def lines_of(output: str, *keywords: str) -> Iterator[tuple[str, list[float]]]:
    r"""Yield the keyword and the numbers of each line that has exactly a keyword's form.

    >>> list(lines_of("expand 3\r\nexpand called\npath so far 1\n path\n", "expand", "path"))
    [('expand', [3.0]), ('path', [])]
    """
    forms = "|".join(keyword + _FORMS[keyword] for keyword in keywords)
    for line in re.finditer(rf"^[ \t\ufeff]*+({forms})[ \t\r]*+$", output, re.MULTILINE | re.ASCII):
        keyword, *numbers = line[1].split()
        yield keyword, list(map(float, numbers))


def why_none(output: str, keyword: str) -> str:
    """Say that there is no line of this keyword, and quote one that may have been meant as it.

    >>> print(why_none("Path: [0, 2]", "path"))
    It prints no line of the form "path NODE...". The line "Path: [0, 2]" is ignored.
    """
    words = f'It prints no line of the form "{_USAGE[keyword]}".'
    near = line_like(output, keyword)
    return f"{words} The line {quoted(near)} is ignored." if near else words


def why_start_is_missed(output: str, start: int) -> str | None:
    """Say that the start's line is ignored, if other text has run into it, as a prompt does.

    >>> print(why_start_is_missed("Size? expand 0\\nexpand 1", 0))
    The line "Size? expand 0" is ignored, since it does not begin with "expand".
    """
    found = re.search(rf"\S.{{0,60}}expand {start}[ \t\r]*+$", output[:_HEAD], re.MULTILINE)
    if not found:
        return None
    return f'The line {quoted(found[0].strip())} is ignored, since it does not begin with "expand".'


def line_like(output: str, keyword: str) -> str | None:
    """Return the start of the first line that begins with a keyword in any case, if one does."""
    found = re.search(rf"^[ \t]*+{keyword}.{{0,80}}", output, re.MULTILINE | re.IGNORECASE)
    return found[0].strip() if found else None
