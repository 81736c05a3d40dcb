"""Tunnels: three cards are turned up, and each that matches the payment costs one more."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import comb

from solvers.ttr.rules.board import Route
from solvers.ttr.rules.cards import LOCOMOTIVE, Cards, payments, subtract
from solvers.ttr.rules.ruleset import USA_RULES


@dataclass(frozen=True)
class Tunnel:
    """An attempt on a tunnel. Until it is settled, `pay` still counts as part of the hand."""

    route: Route
    pay: Cards = field(hash=False)
    turned: tuple[str, ...] = ()

    @property
    def colour(self) -> str:
        """The kind of card that was offered: a colour, or locomotives alone."""
        return next((card for card in self.pay if card != LOCOMOTIVE), LOCOMOTIVE)

    @property
    def extra(self) -> int:
        """How many more cards the tunnel costs: one for each turned card that matches.

        >>> Tunnel(None, {"red": 2}, ("red", "blue", "locomotive")).extra
        2
        """
        return sum(card in (self.colour, LOCOMOTIVE) for card in self.turned)

    def payments(self, hand: Cards) -> list[dict[str, int]]:
        """Return every way to pay the extra cards from what the first payment leaves in hand."""
        least_wild = self.extra if self.colour == LOCOMOTIVE else 0
        return payments(subtract(hand, self.pay), self.colour, self.extra, least_wild)

    def chance(
        self, hand: Cards, odds: Mapping[str, float], turned: int = USA_RULES.tunnel_cards
    ) -> float:
        """Return the probability that the hand can pay the extra cards, before any is turned.

        `odds` gives the probability that a turned card is of each kind.
        """
        matching = {self.colour, LOCOMOTIVE}
        spare = sum(n for card, n in subtract(hand, self.pay).items() if card in matching)
        hit = sum(odds[card] for card in sorted(matching))
        return sum(
            comb(turned, hits) * hit**hits * (1 - hit) ** (turned - hits)
            for hits in range(min(spare, turned) + 1)
        )
