"""What the companion asks: in the bar under the board, or for tickets in a dialog."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from game.ttr.match import Livery
from solvers.ttr import Board, Ticket
from solvers.ttr.rules.board import City, fold, tidy
from solvers.ttr.rules.cards import CARDS

CARD_KEYS = {card: card[0].upper() for card in CARDS} | {"black": "K"}


class Choice(NamedTuple):
    label: str
    key: str
    action: Callable[[], object]
    tip: str = ""


class Prompt(NamedTuple):
    """With `pick`, one of the `cards` is an answer too."""

    words: str
    choices: Sequence[Choice] = ()
    pick: Callable[[str], object] | None = None
    cards: Sequence[str] = CARDS


class WhichTickets(NamedTuple):
    title: str
    livery: Livery  # of the player who gets them
    verb: str  # on the button that gives them
    board: Board
    holders: Mapping[Ticket, str]  # whose the others are said to be, as in "Ada’s"
    ticked: Sequence[Ticket]
    done: Callable[[tuple[Ticket, ...]], object]
    expected: int | None = None
    most: int | None = None

    def find(self, typed: str) -> list[Ticket]:
        """The tickets in whose cities' names all the words stand, the closest fit first."""
        words = tidy(typed).replace("–", " ").replace("-", " ").split()

        @cache
        def fit(word: str, city: City) -> int:
            key, names = fold(word), [fold(name) for name in (city, *self.board.other_names(city))]
            begins = any(name.startswith(key) for name in names)
            within = any(key in name for name in names)
            return (city in typed) * within + (key in names) + begins + within

        def fits(ticket: Ticket) -> list[int]:
            return [max(fit(word, city) for city in ticket.cities) for word in words]

        found = (ticket for ticket in sorted(self.board.tickets) if all(fits(ticket)))
        return sorted(found, key=lambda ticket: -sum(fits(ticket)))
