"""What the companion asks: in the bar under the board, or for tickets in a dialog."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from game.ttr.match import PlayerColour
from solvers.ttr import Board, Ticket
from solvers.ttr.rules.board import City, fold, tidy
from solvers.ttr.rules.cards import CARDS

CARD_KEYS = {card: card[0].upper() for card in CARDS} | {"black": "K"}


class Choice(NamedTuple):
    """One answer to a prompt: a button, with its key and what it does."""

    label: str
    key: str
    action: Callable[[], object]
    tip: str = ""


class Prompt(NamedTuple):
    """A question in the bar under the board, with its answers."""

    words: str
    choices: Sequence[Choice] = ()
    pick: Callable[[str], object] | None = None  # if set, it is called with a card that is clicked
    cards: Sequence[str] = CARDS  # the cards that `pick` offers


class WhichTickets(NamedTuple):
    """A question for the ticket dialog: which tickets a player holds, or was offered."""

    title: str
    player_colour: PlayerColour  # the colour of the player who gets the tickets
    verb: str  # the label of the button that confirms
    board: Board
    holders: Mapping[Ticket, str]  # whose each of the other tickets is, as in "Ada’s"
    ticked: Sequence[Ticket]
    done: Callable[[tuple[Ticket, ...]], object]
    expected: int | None = None  # how many the player is thought to have
    most: int | None = None  # how many may be ticked

    def find(self, typed: str) -> list[Ticket]:
        """Return the tickets whose cities' names contain every typed word, the best match first."""
        words = tidy(typed).replace("–", " ").replace("-", " ").split()

        @cache
        def fit(word: str, city: City) -> int:
            """Return how well a word matches a city's names, from 0 for not at all to 4."""
            key = fold(word)
            names = [fold(name) for name in (city, *self.board.other_names(city))]
            begins = any(name.startswith(key) for name in names)
            within = any(key in name for name in names)
            return sum([within, begins, key in names, within and city in typed])

        def fits(ticket: Ticket) -> list[int]:
            return [max(fit(word, city) for city in ticket.cities) for word in words]

        found = (ticket for ticket in sorted(self.board.tickets) if all(fits(ticket)))
        return sorted(found, key=lambda ticket: -sum(fits(ticket)))
