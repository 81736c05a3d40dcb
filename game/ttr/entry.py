"""Ticket to Ride's entry in the list of games."""

from game.shell.scene import Game
from game.ttr.match import TtrMatch
from game.ttr.preview import Preview
from game.ttr.scene import TtrTable
from game.ttr.setup import NewGame

_RULES = {
    "The aim": (
        "Score the most points: for routes, for tickets whose two cities your routes join, and 10 "
        "for the longest continuous path. A ticket that you fail costs its points."
    ),
    "On your turn, do one of three things": (
        "•  Draw two cards, face up or from the deck. A face-up locomotive is your whole draw, "
        "and cannot be your second card.\n"
        "•  Claim a route, by paying one card of its colour for each slot. A grey route takes any "
        "one colour, and a locomotive stands for any. Those you can afford have a green rim.\n"
        "•  Draw three tickets, and keep at least one. At the start you keep at least two."
    ),
    "Routes": (
        "Lengths 1 to 6 score 1, 2, 4, 7, 10 and 15. Nobody may own both halves of a double route, "
        "and with two or three players, claiming one half closes the other."
    ),
    "The cards": (
        "When three face-up cards are locomotives, all five are replaced. The discards are "
        "reshuffled when the deck runs out. While both are empty, nobody can begin to draw."
    ),
    "The end": (
        "You have 45 trains. When someone ends a turn with two or fewer, everyone has one more "
        "turn, that player too. A tie goes to the most completed tickets, then the longest path."
    ),
    "The advisor": (
        "Hint ranks your moves, and shows in gold the routes that they build toward. Its Plan tab "
        "has the fewest trains that join your tickets, which may score less. Point at a "
        "ticket for its best path. Click it, or any two cities, to watch the search: each number "
        "is the trains needed to get there, with your own routes free."
    ),
}
_KEYS = {
    "1 to 5": "Take a card, or tick a ticket",
    "D, T": "Draw from the deck, tickets",
    "H": "Hints on or off",
    "P, W": "Play the hint, watch its search",
    "Arrows": "Choose a route; Enter claims",
}

TICKET_TO_RIDE = Game(
    key=TtrMatch.game,
    title="Ticket to Ride",
    icon="train-front",
    blurb="Claim railways across the map, and join your cities before your rivals cut you off.",
    method="Dijkstra · Steiner forest",
    rules=_RULES,
    keys=_KEYS,
    preview=Preview,
    start=NewGame,
    read_setup=TtrMatch.from_setup,
    table=TtrTable,
)
