"""The guided first game: a stacked deal on a small map, and the moves that bring in each rule.

Saves replay their moves from this deal, so it must never change.
"""

from collections import Counter
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from solvers.ttr.rules.board import load_board
from solvers.ttr.rules.cards import FULL_DECK, LOCOMOTIVE
from solvers.ttr.rules.moves import Claim, DrawCard, DrawTickets, Keep, Move, TakeCard
from solvers.ttr.rules.piles import Piles, shuffled
from solvers.ttr.rules.state import Player, State, new_game

MAP = "island"
LESSONS = (
    "Drawing cards",
    "Claiming a route",
    "Grey routes",
    "Locomotives",
    "Tickets",
    "How it ends",
)

_HANDS = {"red": 1, "blue": 2, "white": 1}, {"orange": 2, "white": 2}
_FACE_UP = "red", "yellow", "pink", "yellow", "black"
# In the order in which the script turns them up, and then some that serve the learner's ticket
_TOP_OF_DECK = (
    *("black", "white", "pink", "yellow", LOCOMOTIVE, "black", "green", "yellow", "pink"),
    *("green", "red", "green", "red", "orange", "red"),
)
_TOP_TICKETS = (
    ("Flintpit", "Lantern"),
    ("Abbotsea", "Sandwick"),
    ("Gullhaven", "Highfell"),
    ("Applegarth", "Flintpit"),
)


class Step(NamedTuple):
    """One move of the script. The opponent's moves have no lesson and no words."""

    move: Move
    lesson: int = 0  # an index into `LESSONS`
    words: str = ""  # the rule
    task: str = ""  # what to do about it


def first_deal() -> State:
    """Return the guided game before its first move. The learner has the first seat."""
    state = new_game(2, 0, MAP)
    board = state.board
    dealt = sum(map(Counter, (*_HANDS, _FACE_UP, _TOP_OF_DECK)), Counter[str]())
    rest = shuffled(sorted((Counter(FULL_DECK) - dealt).elements()), "first game")
    top = tuple(board.ticket(*cities) for cities in _TOP_TICKETS)
    return replace(
        state,
        players=tuple(Player(hand) for hand in _HANDS),
        piles=Piles(0, _TOP_OF_DECK + rest, _FACE_UP),
        ticket_deck=top + tuple(ticket for ticket in state.ticket_deck if ticket not in top),
    )


@cache
def script() -> tuple[Step, ...]:
    """Return both players' first moves. After them the game is played freely."""
    board = load_board(MAP)

    def claim(a: str, b: str, **pay: int) -> Claim:
        return Claim(board.between(a, b)[0], pay)

    def keep(*tickets: tuple[str, str]) -> Keep:
        return Keep(tuple(board.ticket(*cities) for cities in tickets))

    return (
        Step(
            TakeCard("red"),
            0,
            "You score by building railways, and you pay for them with coloured cards. "
            "Yours are under the map, on the left.",
            "Click the red card among the five that are face up.",
        ),
        Step(
            DrawCard(),
            0,
            "A turn of drawing gives you two cards. Each may be one that is face up, or a "
            "surprise from the deck.",
            "Click Deck for your second card.",
        ),
        Step(DrawCard()),
        Step(DrawCard()),
        Step(
            claim("Gullhaven", "Millbeck", red=2),
            1,
            "A row of spaces between two cities is a route. Instead of drawing, you may claim one "
            "as your own. Each space costs one card of the route’s colour.",
            "Click the red route from Gullhaven to Millbeck.",
        ),
        Step(claim("Abbotsea", "Lantern", orange=2)),
        Step(
            claim("Crossway", "Millbeck", white=2),
            2,
            "That scored 2 points. Two of your trains now fill its spaces, and nobody else may "
            "use it. A grey route takes cards of any one colour.",
            "Click the grey route from Millbeck to Crossway, and pay with your 2 white cards.",
        ),
        Step(TakeCard("pink")),
        Step(DrawCard()),
        Step(
            TakeCard(LOCOMOTIVE),
            3,
            "A locomotive stands for any colour. That is so useful that a face-up one counts as "
            "both of your cards for the turn.",
            "Click the locomotive, which is the rainbow card.",
        ),
        Step(DrawCard()),
        Step(DrawCard()),
        Step(
            claim("Crossway", "Kingsmoor", blue=2, locomotive=1),
            3,
            "The blue route takes 3 cards. You hold 2 blue, and the locomotive makes the third. "
            "Longer routes score more: this one scores 4.",
            "Click the blue route from Crossway to Kingsmoor.",
        ),
        Step(DrawTickets()),
        Step(keep(("Flintpit", "Lantern"), ("Abbotsea", "Sandwick"))),
        Step(
            DrawTickets(),
            4,
            "The third thing that you can do on a turn is to draw tickets. A ticket is a secret "
            "task: to join its two cities with your own routes.",
            "Click Tickets, under the deck.",
        ),
        Step(
            keep(("Gullhaven", "Highfell")),
            4,
            "When the game ends, a finished ticket scores its large number, and an unfinished one "
            "costs as much. You must keep at least one. One of these needs only 2 more trains.",
            "Tick only Gullhaven – Highfell, on the right, and keep it.",
        ),
    )
