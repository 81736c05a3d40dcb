"""The colours of an own map's routes, as words or as the single letters of published tables."""

from collections.abc import Iterable

from solvers.errors import BadInput
from solvers.notes import note
from solvers.ttr.rules.cards import COLOURS, GREY, colour_named

_LETTERS = {colour[0]: colour for colour in COLOURS} | {"b": "blue", "k": "black", "x": GREY}
_NO_COLOUR = ("", "none", "any")


def route_colour(text: str) -> str:
    """Return the route colour that a word or a letter means. No colour at all means grey.

    >>> route_colour("Gray"), route_colour("K"), route_colour("")
    ('grey', 'black', 'grey')
    """
    word = text.lower()
    if word in _NO_COLOUR:
        return GREY
    return _LETTERS.get(word) or colour_named(text, "colour", (*COLOURS, GREY))


def is_colour(text: str) -> bool:
    try:
        route_colour(text)
    except BadInput:
        return False
    return True


def check_letters(colours: Iterable[str]) -> None:
    """Make a note of which colours the single letters among these are taken for.

    Raises `BadInput` for a B or a G, unless a K or an X shows that black and grey have their own.
    """
    letters = sorted({colour.lower() for colour in colours} & _LETTERS.keys())
    unclear = {"b": "blue or black", "g": "green or grey"}
    for letter in letters:
        if letter in unclear and {"k", "x"}.isdisjoint(letters):
            raise BadInput(f"the colour {letter.upper()} may be {unclear[letter]}; write it out")
    if letters:
        note(", ".join(f"{letter.upper()} is {_LETTERS[letter]}" for letter in letters))
