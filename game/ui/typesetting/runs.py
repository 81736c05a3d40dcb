"""Cutting a line into runs of one script and one direction, in the order in which they are seen.

SDL shapes one run with HarfBuzz, but orders none. This is the part of Unicode's bidirectional
algorithm (UAX 9) that names need, with two differences that keep a sentence true. A number after a
name stays after it in an English line, and an arrow keeps the names on either side of it in place.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from unicodedata import bidirectional

from game.ui.typesetting.scripts import LATIN, Script, has_kana, is_plain, script_of

JOINERS = "\u200c\u200d"  # invisible, but part of a word's spelling in Persian and Hindi

# `_kinds` writes each character as L (left to right), R (right to left), D (digit), S (separator
# in a number), a bracket, or a space if it is neutral. The patterns below match those letters.
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D", "CS": "S", "NSM": "M", "BN": "M"}
_SPECIAL = {"(": "(", ")": ")", "→": "L", "←": "L"}
# A stretch that is drawn from right to left. It runs from such a letter to the last one before any
# left-to-right letter, and takes in the closing bracket of a pair that it has opened.
_BACKWARD = re.compile(r"R[^L]*\([^L()R]*R[^L()]*\)(?![^L]*R)|R(?:[^L]*R)?")
_NUMBER = re.compile("D+(?:SD+)*")


class Run(NamedTuple):
    """A piece of a line that is in one script and one direction."""

    start: int  # its index in the line
    text: str
    script: Script
    backward: bool  # whether it is written from right to left


def runs(line: str) -> list[Run]:
    """Cut a line into runs, and return them in the order in which they are drawn from the left.

    >>> [(run.start, len(run.text), run.backward) for run in runs("To \u05d0\u05d1 \u05d2, 12")]
    [(0, 3, False), (6, 1, True), (5, 1, True), (3, 2, True), (7, 4, False)]
    """
    if is_plain(line):
        return [Run(0, line, LATIN, False)]
    kinds = _kinds(line)
    done = 0  # how much of the line has been ordered
    ordered: list[Run] = []
    spans = [(0, len(line))] if is_backward(line) else [m.span() for m in _BACKWARD.finditer(kinds)]
    for start, end in spans:
        ordered += _by_script(line, done, start, False)
        pieces: list[list[Run]] = []
        for number in _NUMBER.finditer(kinds, start, end):
            pieces += [[run] for run in _by_script(line, start, number.start(), True)]
            pieces.append([*_by_script(line, *number.span(), False)])
            start = number.end()
        pieces += [[run] for run in _by_script(line, start, end, True)]
        ordered += [run for piece in reversed(pieces) for run in piece]
        done = end
    return [*ordered, *_by_script(line, done, len(line), False)]


def is_backward(line: str) -> bool:
    """Return whether a line has letters, all of which are written from right to left."""
    kinds = _kinds(line)
    return "R" in kinds and "L" not in kinds


def _kinds(line: str) -> str:
    """Return a string with one letter for the direction class of each character of the line."""
    kinds = " "
    for character in line:
        kind = _SPECIAL.get(character) or _KINDS.get(bidirectional(character), " ")
        kinds += kinds[-1] if kind == "M" else kind  # a mark goes with its letter
    return kinds[1:]


def _by_script(line: str, start: int, end: int, backward: bool) -> Iterator[Run]:
    """Yield the runs of `line[start:end]`, cutting it wherever the script changes."""
    japanese = has_kana(line)
    script = LATIN
    scripts = []
    for character in line[start:end]:
        if character not in JOINERS:
            script = script_of(character, japanese)
        scripts.append(script)
    for script, same in groupby(scripts):
        end = start + len([*same])
        yield Run(start, line[start:end], script, backward)
        start = end
