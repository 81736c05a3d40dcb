"""The train cards on the table: deck, face-up display and discards."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from solvers.ttr.rules.cards import FULL_DECK, LOCOMOTIVE, Cards

T = TypeVar("T")
DISPLAY_SIZE = 5
TOO_MANY_LOCOMOTIVES = 3


def shuffled(items: Iterable[T], seed: str) -> tuple[T, ...]:
    """Return the items in an order that the seed fixes, in every version of Python.

    Saves are replayed from a seed, and Python promises to keep only `random()` unchanged, not
    `shuffle`.
    """
    generator = random.Random(seed)
    return tuple(sorted(items, key=lambda _: generator.random()))


@dataclass(frozen=True)
class Piles:
    """The deck, the face-up cards and the discards. Each method returns new piles.

    The top of the deck is its first card. The discards are shuffled as soon as the deck is empty,
    so an empty deck means that there are none.
    """

    seed: int
    deck: tuple[str, ...]
    face_up: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    shuffles: int = 0
    resets: int = 0  # how often locomotives have cleared the display
    may_reset: bool = True  # whether three face-up locomotives clear the display

    @classmethod
    def new(cls, seed: int, may_reset: bool = True) -> "Piles":
        """Return a full shuffled deck, with no cards face up yet."""
        return cls(seed, deck=(), may_reset=may_reset).discard(FULL_DECK)

    def draw(self) -> tuple[str, "Piles"]:
        """Return the top card of the deck, and the piles without it."""
        return self.deck[0], replace(self, deck=self.deck[1:])._reshuffled()

    def take(self, slot: int) -> "Piles":
        """Return the piles after a face-up card is taken, and its slot filled from the deck."""
        face_up = self.face_up[:slot] + self.deck[:1] + self.face_up[slot + 1 :]
        return replace(self, deck=self.deck[1:], face_up=face_up)._reshuffled().refilled()

    def discard(self, cards: Cards) -> "Piles":
        spent = tuple(card for card in sorted(cards) for _ in range(cards[card]))
        return replace(self, discards=self.discards + spent)._reshuffled()

    def refilled(self) -> "Piles":
        """Return the piles with the display filled, and reset while it has three locomotives."""
        piles = self._filled()
        while piles._must_reset():
            deck, discards = piles.deck, piles.discards + piles.face_up
            if piles._would_alternate():
                deck, discards = (), discards + deck
            piles = replace(piles, deck=deck, face_up=(), discards=discards)
            piles = replace(piles, resets=piles.resets + 1)._reshuffled()._filled()
        return piles

    def _filled(self) -> "Piles":
        piles = self
        while len(piles.face_up) < DISPLAY_SIZE and piles.deck:
            card, piles = piles.draw()
            piles = replace(piles, face_up=(*piles.face_up, card))
        return piles

    def _must_reset(self) -> bool:
        """Return whether the display has too many locomotives, and a better one can be dealt."""
        if not self.may_reset or self.face_up.count(LOCOMOTIVE) < TOO_MANY_LOCOMOTIVES:
            return False
        others = sum(card != LOCOMOTIVE for card in self.face_up + self.deck + self.discards)
        return others > DISPLAY_SIZE - TOO_MANY_LOCOMOTIVES  # or no good display exists

    def _would_alternate(self) -> bool:
        """Return whether resetting would never end, as the only other five cards are as bad."""
        five_left = len(self.deck) == DISPLAY_SIZE and not self.discards
        return five_left and self.deck.count(LOCOMOTIVE) >= TOO_MANY_LOCOMOTIVES

    def _reshuffled(self) -> "Piles":
        """Return the piles with the discards shuffled into a new deck, if the deck is empty."""
        if self.deck or not self.discards:
            return self
        deck = shuffled(self.discards, f"cards {self.seed} {self.shuffles}")
        return replace(self, deck=deck, discards=(), shuffles=self.shuffles + 1)
