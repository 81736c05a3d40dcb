"""Train cards, and the ways to pay for a route with them."""

from collections.abc import Mapping, Sequence

from solvers.errors import BadInput, quoted
from solvers.wording import listed

COLOURS = ("black", "blue", "green", "orange", "pink", "red", "white", "yellow")
LOCOMOTIVE = "locomotive"
GREY = "grey"  # the colour of a route that can be paid in any one colour
CARDS = (*COLOURS, LOCOMOTIVE)
FULL_DECK = {**dict.fromkeys(COLOURS, 12), LOCOMOTIVE: 14}

Cards = Mapping[str, int]  # how many of each kind; kinds with none are left out

_SYNONYMS = {"gray": GREY, "purple": "pink", "wild": LOCOMOTIVE, "locomotives": LOCOMOTIVE}


def colour_named(name: str, kind: str, choices: Sequence[str]) -> str:
    """Return the colour among `choices` that a word such as "Gray" means, or raise `BadInput`.

    The error calls the word a `kind`, such as "card".
    """
    word = name.strip().lower()
    word = _SYNONYMS.get(word, word)
    if word not in choices:
        raise BadInput(f"unknown {kind} {quoted(name)}; use {', '.join(choices)}")
    return word


def add(cards: Cards, more: Cards) -> dict[str, int]:
    """Return the sum of two sets of cards, in the order of `CARDS` and without counts of zero."""
    return {card: n for card in CARDS if (n := cards.get(card, 0) + more.get(card, 0))}


def subtract(cards: Cards, less: Cards) -> dict[str, int]:
    """Return the cards that are left when `less` are taken away. No count goes below zero."""
    return {card: n for card in CARDS if (n := cards.get(card, 0) - less.get(card, 0)) > 0}


def total(cards: Cards) -> int:
    return sum(cards.values())


def payments(hand: Cards, colour: str, length: int, least_wild: int = 0) -> list[dict[str, int]]:
    """Return every way to pay for a route from a hand, the fewest locomotives first.

    Each way has at least `least_wild` locomotives.

    >>> payments({"red": 2, "locomotive": 2}, "red", 2)
    [{'red': 2}, {'red': 1, 'locomotive': 1}, {'locomotive': 2}]
    """
    ways: list[dict[str, int]] = []
    for wild in range(least_wild, min(hand.get(LOCOMOTIVE, 0), length) + 1):
        if wild == length:
            ways.append({LOCOMOTIVE: wild})
            break
        for card in COLOURS if colour == GREY else (colour,):
            if hand.get(card, 0) >= length - wild:
                ways.append({card: length - wild, LOCOMOTIVE: wild} if wild else {card: length})
    return ways


def describe(cards: Cards) -> str:
    """Return a set of cards in words.

    >>> describe({"pink": 3, "locomotive": 2})
    '3 pink and 2 locomotives'
    """
    parts = [
        f"{n} {card}{'s' if card == LOCOMOTIVE and n > 1 else ''}" for card, n in cards.items() if n
    ]
    return listed(parts) or "no cards"
