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
from solvers.ttr.rules.ruleset import USA_RULES, Ruleset
from solvers.wording import counted, listed


class Payment(NamedTuple):
    """The cards that pay for a route, sorted by the part that each plays."""

    colour: str
    plain: int  # how many cards of that colour
    wild: int  # how many locomotives
    bartered: Cards  # the cards that are given several for one


class Price(NamedTuple):
    """The cards that a route costs, and what may stand in for them.

    >>> ferry = Price("red", 2, ferry=1, barter=3)
    >>> ferry.payments({"red": 1, "blue": 2, "pink": 1})
    [{'blue': 2, 'pink': 1, 'red': 1}]
    """

    colour: str
    length: int
    ferry: int = 0  # how many of the cards must be locomotives
    takes_wild: bool = True  # whether a locomotive stands for a colour
    barter: int = 0  # how many cards of any kind may replace one, or 0 if none may

    def payments(self, hand: Cards) -> list[dict[str, int]]:
        """Return the ways to pay from a hand.

        Every way without barter comes first, and then one with barter for each count of
        locomotives.
        """
        usable = hand if self.takes_wild else {**hand, LOCOMOTIVE: 0}
        ways = payments(usable, self.colour, self.length, self.ferry)
        if not self.barter:
            return ways
        for wild in range(usable.get(LOCOMOTIVE, 0) + 1):
            colour, plain = self._best_colour(hand)
            direct = add({colour: plain}, {LOCOMOTIVE: wild})
            rest = subtract(hand, direct)
            count = (self.length - plain - wild) * self.barter
            if 0 < count <= total(rest):
                ways.append(add(direct, _spare_cards(rest, count)))
        return ways

    def read(self, pay: Cards) -> Payment | None:
        """Return how these cards pay the price exactly, or None if they do not."""
        over = total(pay) - self.length  # each bartered set is all but one card over
        sets, remainder = divmod(over, self.barter - 1) if self.barter else (0, over)
        wild = min(self._usable_locomotives(pay), self.length - sets)
        plain = self.length - sets - wild
        colour, most = self._best_colour(pay)
        if remainder or not 0 <= sets <= self.length or plain > most:
            return None
        return Payment(colour, plain, wild, subtract(pay, {colour: plain, LOCOMOTIVE: wild}))

    def lacking(self, hand: Cards) -> str:
        """Return, in words, the further cards that a hand needs to pay without barter."""
        colour, plain = self._best_colour(hand)
        wild = max(0, self.ferry - hand.get(LOCOMOTIVE, 0))
        short = max(0, self.length - plain - wild - self._usable_locomotives(hand))
        any_colour = self.colour == GREY and not plain
        return _in_words(wild, short, GREY if any_colour else colour)

    def held_in(self, hand: Cards) -> str:
        """Return, in words, the cards of a hand that count toward the price."""
        colour, _ = self._best_colour(hand)
        plain = hand.get(colour, 0) if self.length > self.ferry else 0
        useful = add({colour: plain}, {LOCOMOTIVE: self._usable_locomotives(hand)})
        if not useful:
            return "none"
        return describe(useful) + (" at best" if self.colour == GREY and plain else "")

    def __str__(self) -> str:
        return _in_words(self.ferry, self.length - self.ferry, self.colour)

    def _usable_locomotives(self, cards: Cards) -> int:
        return cards.get(LOCOMOTIVE, 0) if self.takes_wild else 0

    def _best_colour(self, cards: Cards) -> tuple[str, int]:
        """Return the colour of which the most cards can go toward the price, and how many can."""
        colours = COLOURS if self.colour == GREY else (self.colour,)
        colour = max(colours, key=lambda card: cards.get(card, 0))
        return colour, min(cards.get(colour, 0), self.length - self.ferry)


def price_of(route: Route, rules: Ruleset = USA_RULES) -> Price:
    """Return what a route costs under these rules."""
    takes_wild = rules.wild_on_plain_routes or route.tunnel or route.ferry > 0
    if route.ferry:
        barter = rules.ferry_barter
    elif route.length >= rules.long_route and not route.tunnel:
        barter = rules.long_route_barter
    else:
        barter = 0
    return Price(route.colour, route.length, route.ferry, takes_wild, barter)


def cards_of_one_colour(count: int) -> str:
    """Return the words for a price that any one colour can pay, such as "3 cards of one colour"."""
    return f"{count} cards of one colour" if count > 1 else "1 card of any colour"


def _in_words(locomotives: int, plain: int, colour: str) -> str:
    """Return words such as "1 locomotive and 2 red cards", leaving out a count of zero."""
    parts = []
    if locomotives:
        parts.append(counted(locomotives, LOCOMOTIVE))
    if plain and colour == GREY:
        parts.append(cards_of_one_colour(plain))
    elif plain:
        parts.append(counted(plain, f"{colour} card"))
    return listed(parts)


def _spare_cards(hand: Cards, count: int) -> Cards:
    """Return the `count` cards that a hand can best spare: small sets first, locomotives last."""
    chosen: dict[str, int] = {}
    for card in sorted(hand, key=lambda card: (card == LOCOMOTIVE, hand[card])):
        chosen[card] = min(hand[card], count - total(chosen))
    return chosen
