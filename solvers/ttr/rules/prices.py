"""What a route costs under a ruleset, and the ways to pay it.

barter: giving any few cards in place of one, which some editions allow on some routes
"""

from typing import NamedTuple

from solvers.ttr.rules.board import Route
from solvers.ttr.rules.cards import (
    COLOURS,
    GREY,
    LOCOMOTIVE,
    Cards,
    add,
    describe,
    payments,
    subtract,
    total,
)
from solvers.ttr.rules.ruleset import USUAL, Ruleset
from solvers.wording import counted, listed


class Payment(NamedTuple):
    """Cards by the part that they play."""

    colour: str
    plain: int
    wild: int
    bartered: Cards


class Price(NamedTuple):
    """
    >>> ferry = Price("red", 2, ferry=1, barter=3)
    >>> ferry.payments({"red": 1, "blue": 2, "pink": 1})
    [{'blue': 2, 'pink': 1, 'red': 1}]
    """

    colour: str
    length: int
    ferry: int = 0
    takes_wild: bool = True  # whether a locomotive stands for a colour
    barter: int = 0  # the cards that replace one, or 0

    def payments(self, hand: Cards) -> list[dict[str, int]]:
        """Every way to pay without barter, and then for each count of locomotives one with it."""
        usable = hand if self.takes_wild else {**hand, LOCOMOTIVE: 0}
        ways = payments(usable, self.colour, self.length, self.ferry)
        for wild in range(usable.get(LOCOMOTIVE, 0) + 1) if self.barter else ():
            colour, plain = self._best_colour(hand)
            direct = add({colour: plain}, {LOCOMOTIVE: wild})
            rest, count = subtract(hand, direct), (self.length - plain - wild) * self.barter
            if 0 < count <= total(rest):
                ways.append(add(direct, _odd_cards(rest, count)))
        return ways

    def read(self, pay: Cards) -> Payment | None:
        """How these cards meet the price, or None if they do not."""
        over = total(pay) - self.length  # each bartered set is all but one card over
        sets, odd = divmod(over, self.barter - 1) if self.barter else (0, over)
        wild = min(pay.get(LOCOMOTIVE, 0) * self.takes_wild, self.length - sets)
        (colour, most), plain = self._best_colour(pay), self.length - sets - wild
        if odd or not 0 <= sets <= self.length or plain > most:
            return None
        return Payment(colour, plain, wild, subtract(pay, {colour: plain, LOCOMOTIVE: wild}))

    def lacking(self, hand: Cards) -> str:
        """What a hand would need besides, without barter."""
        (colour, plain), held = self._best_colour(hand), hand.get(LOCOMOTIVE, 0)
        wild = max(0, self.ferry - held)
        short = max(0, self.length - plain - wild - held * self.takes_wild)
        cards = cards_of_one_colour(short) if self.colour == GREY and not plain else ""
        cards = cards or counted(short, f"{colour} card")
        return listed([counted(wild, LOCOMOTIVE)] * bool(wild) + [cards] * bool(short))

    def held_in(self, hand: Cards) -> str:
        """The cards of a hand that suit it best."""
        colour = self._best_colour(hand)[0]
        kinds = [colour] * (self.length > self.ferry) + [LOCOMOTIVE] * self.takes_wild
        useful = add({card: hand.get(card, 0) for card in kinds}, {})
        best = " at best" * (self.colour == GREY and colour in useful)
        return describe(useful) + best if useful else "none"

    def __str__(self) -> str:
        plain, grey = self.length - self.ferry, self.colour == GREY
        cards = cards_of_one_colour(plain) if grey else counted(plain, f"{self.colour} card")
        return listed([counted(self.ferry, LOCOMOTIVE)] * bool(self.ferry) + [cards] * bool(plain))

    def _best_colour(self, cards: Cards) -> tuple[str, int]:
        """The colour of which most can be used, and how many."""
        colours = COLOURS if self.colour == GREY else (self.colour,)
        colour = max(colours, key=lambda card: cards.get(card, 0))
        return colour, min(cards.get(colour, 0), self.length - self.ferry)


def price_of(route: Route, rules: Ruleset = USUAL) -> Price:
    takes_wild = rules.wild_on_plain_routes or route.tunnel or route.ferry > 0
    barter = rules.long_route_barter * (route.length >= rules.long_route)
    barter = rules.ferry_barter if route.ferry else barter * (not route.tunnel)
    return Price(route.colour, route.length, route.ferry, takes_wild, barter)


def cards_of_one_colour(count: int) -> str:
    return f"{count} cards of one colour" if count > 1 else "1 card of any colour"


def _odd_cards(hand: Cards, count: int) -> Cards:
    """Those that are easiest to spare: the smallest sets, and locomotives last."""
    chosen: dict[str, int] = {}
    for card in sorted(hand, key=lambda card: (card == LOCOMOTIVE, hand[card])):
        chosen[card] = min(hand[card], count - total(chosen))
    return chosen
