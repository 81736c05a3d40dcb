"""How many more cards must be drawn before a set of routes can be paid for.

Each missing card takes a draw or so. But while many colours are wanted almost any card helps, and
when only one is, few do: so the colours that lack the most add further draws, and locomotives are
best spent on them.
"""

from collections import Counter
from collections.abc import Iterable

from solvers.ttr.planner.weights import Weights
from solvers.ttr.rules.board import Route
from solvers.ttr.rules.cards import CARDS, COLOURS, FULL_DECK, GREY, LOCOMOTIVE, Cards
from solvers.ttr.rules.view import View

_INDEX = {colour: index for index, colour in enumerate(COLOURS)}
_RECYCLED = 0.4  # a discard comes round again, but later than a card in the deck
_FERRY_DRAWS = 2.0  # for a locomotive: taking one face up is a whole turn


class Supply:
    """Card counting from one view."""

    def __init__(self, view: View, weights: Weights) -> None:
        self._weights = weights
        hand = view.hand or {}
        elsewhere: Counter[str] = Counter()
        for seat, player in enumerate(view.players):
            elsewhere.update(hand if seat == view.seat else player.known_cards)
        unseen = {
            card: max(0, FULL_DECK[card] - elsewhere[card] - view.face_up.count(card))
            for card in CARDS
        }
        in_deck = {card: max(0.01, unseen[card] - view.discards.get(card, 0)) for card in CARDS}
        self.odds = {card: in_deck[card] / sum(in_deck.values()) for card in CARDS}
        coming = [
            1 + in_deck[c] + view.face_up.count(c) + _RECYCLED * view.discards.get(c, 0)
            for c in COLOURS
        ]
        usual = sum(coming) / len(coming)
        self._difficulty = [(usual / count) ** weights.scarcity for count in coming]

    def draws(self, routes: Iterable[Route], hand: Cards) -> float:
        """The expected number of cards to draw. 0 when the hand pays for all the routes."""
        weights = self._weights
        spare = [hand.get(colour, 0) for colour in COLOURS]
        greys, wild = [], hand.get(LOCOMOTIVE, 0)
        for route in routes:
            wild -= route.ferry
            if route.colour == GREY:
                greys.append(route.length - route.ferry if route.length else 1)  # or a station
            else:
                spare[_INDEX[route.colour]] -= route.length
        # Each shortage is [how deep it is, how much a card changes that].
        shortages = [[-n * d, d] for n, d in zip(spare, self._difficulty, strict=True) if n < 0]
        missing = sum(-n for n in spare if n < 0)
        for length in sorted(greys, reverse=True):
            enough = [n for n in spare if n >= length]
            chosen = min(enough) if enough else max(spare)
            held = max(0, min(chosen, length))
            spare[spare.index(chosen)] -= held
            if held < length:
                missing += length - held
                shortages.append([(length - held) * weights.grey_card, weights.grey_card])
        ferries, wild = _FERRY_DRAWS * max(0, -wild), max(0, wild)
        if missing <= wild:
            return ferries
        for _ in range(wild):
            deepest = max(shortages)
            deepest[0] -= deepest[1]
        depth: float = sum(size * size * size for size, _ in shortages if size > 0) ** (1 / 3)
        return ferries + weights.any_card * (missing - wild) + weights.narrow_card * depth


def cards_short(route: Route, hand: Cards) -> int:
    """The cards that one route lacks, not counting locomotives."""
    colours = COLOURS if route.colour == GREY else (route.colour,)
    return max(0, route.length - max(hand.get(colour, 0) for colour in colours))
