"""Ticket to Ride's entry in the list of games."""

import re
from typing import Any

from game.shell.scene import App, Game, Reader, Scene
from game.ttr.companion.match import CompanionMatch
from game.ttr.match import SeatedMatch, Setup, TtrMatch
from game.ttr.scene import CompanionTable, TtrTable
from game.ttr.setup import NewGame
from game.ttr.views.preview import Preview
from solvers.documents import convert
from solvers.ttr.engine.simulator import KERNELS
from solvers.ttr.formats.positions import MAX_FILE_BYTES

_INTRODUCTION = (
    "Each ticket names two cities. Join them with your own routes to score its points, or lose as "
    "many. Long routes score most, and the last round begins when someone runs low on trains.",
    "First tick the tickets that you keep. Then, each turn, either take two cards from the row "
    "below the map, or click a route and pay for it with cards of its colour.",
    "Hint gives your chance of winning with each move. Click a ticket to watch the search for its "
    "path.",
)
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
    "Europe": (
        "•  A ferry needs a locomotive for each that its slots show.\n"
        "•  A tunnel has a toothed rim. Three cards are turned up, and each that is a locomotive "
        "or the colour paid costs one more. If you cannot or will not pay, the turn is lost.\n"
        "•  A turn may build a station, for 1, 2, then 3 cards of one colour. It lends your "
        "tickets one opponent's route into its city. An unused one scores 4, and an 8 scores 21."
    ),
    "The table companion": (
        "For a game on a physical board: choose it under New. Pick a player and click their "
        "routes, enter your tickets and, if you like, the cards. Score totals the table."
    ),
    "The advisor": (
        "Hint ranks your moves by their chance of winning, if all play as well as the advisor, "
        "and shows in gold the routes that they build toward. Watch replays its search. Plan has "
        "the cards that you need, and Rivals guesses the others' tickets. Point at a ticket for "
        "its path. Click it, or any two cities, to watch the search for the shortest: each number "
        "is the trains needed to get there, with your own routes free."
    ),
}
_KEYS = {
    "1 to 5": "Take a card, or tick a ticket",
    "D": "Draw from the deck",
    "T": "Draw tickets",
    "S": "Build a station",
    "Arrows, Enter": "Choose a route, claim it",
    "C": "Choose cities instead",
    "H, P": "Hint, play the hint",
    "W": "Watch a ticket’s search",
    "V": "Review a finished game",
    "O, T, F": "Companion: offer, tickets, score",
}


def _read_setup(value: Any) -> SeatedMatch[Any, Any]:
    setup = convert(value, Setup)
    return CompanionMatch(setup) if setup.companion else TtrMatch(setup)


def _table(app: App, game: Game, match: SeatedMatch[Any, Any]) -> Scene:
    return (CompanionTable if match.setup.companion else TtrTable)(app, game, match)


def _is_position(head: str, _: str) -> bool:
    return head.startswith("{") and bool(re.search(r'(?i)"(players|tickets|map|hand)"\s*:', head))


TICKET_TO_RIDE = Game(
    key=TtrMatch.game,
    title="Ticket to Ride",
    icon="train-front",
    blurb="Claim railways across the map, and join your cities before your rivals cut you off.",
    method="Learned value · search",
    introduction=_INTRODUCTION,
    rules=_RULES,
    keys=_KEYS,
    preview=Preview,
    start=NewGame,
    read_setup=_read_setup,
    table=_table,
    readers=(Reader(_is_position, CompanionMatch.from_file, MAX_FILE_BYTES),),
    kernels=(KERNELS,),
)
