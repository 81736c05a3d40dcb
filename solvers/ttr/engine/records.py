"""The simulator's data: NumPy records, which kernels read by field name and copy in one step.

Cities, routes, tickets and cards are numbers here. An action is `(kind, what, colour, wild)`.
"""

from typing import Any

import numpy as np

from solvers.ttr.engine.style import Clues, Style
from solvers.ttr.rules.cards import CARDS, FULL_DECK
from solvers.ttr.rules.limits import MAX_CITIES, MAX_PLAYERS, MAX_ROUTES, MAX_TICKETS

Record = Any
Records = Any  # an array of them
Action = tuple[int, int, int, int]

WILD = COLOURS = len(CARDS) - 1  # as a route's colour, the same number means grey
GREY = WILD
DECK, DISPLAY = sum(FULL_DECK.values()), 5
NOBODY = NOTHING = -1
FAR = 1e6
MOST_STEPS = 64  # in a plan or a line: more than there are trains and stations
CLUES = len(Clues._fields)

TURN, SECOND_CARD, KEEPING, TUNNEL = range(4)
CLAIM, TAKE, DRAW, TICKETS, KEEP, STATION, PAY, PASS = range(8)
CLOSED, OPEN, FREE = range(3)  # a route, to one player; the free ones are owned or lent
UNWANTED, EXTRA, CORE = range(3)  # a route's part in a plan, and how much of a plan is stale


def _record(*groups: list[tuple[Any, ...]]) -> np.dtype[np.void]:
    return np.dtype([field for group in groups for field in group], align=True)


def _fields(names: str, kind: Any, *shape: int) -> list[tuple[Any, ...]]:
    return [(name, kind, shape) for name in names.split()]


STYLE = _record(_fields(" ".join(Style._fields), np.float64))

BOARD = _record(
    _fields("cities routes tickets players trains stations doubles_close", np.int64),
    # `twin` is the next track between the same cities, in a ring.
    _fields("a b colour length points tunnel ferry twin", np.int16, MAX_ROUTES),
    # A city's exits are those from `first[city]` up to `first[city + 1]`.
    _fields("first", np.uint16, MAX_CITIES + 1),
    _fields("exit_route exit_city", np.uint16, 2 * MAX_ROUTES),
    _fields("ticket_a ticket_b ticket_points ticket_long", np.int16, MAX_TICKETS),
)

GAME = _record(
    _fields("seat phase turns_left passes opening", np.int64),
    _fields("chance", np.uint64),
    _fields("owner", np.int8, MAX_ROUTES),
    _fields("has_station", np.uint8, MAX_CITIES),
    _fields("deck_size deck_left discarded tickets_left most_tickets", np.int64),
    _fields("deck", np.int8, DECK),
    _fields("cursor", np.int64, MAX_PLAYERS + 1),
    _fields("face_up", np.int64, DISPLAY),
    _fields("discards", np.int64, COLOURS + 1),
    _fields("ticket_deck", np.int16, MAX_TICKETS),
    _fields("tunnel_route tunnel_colour tunnel_wild tunnel_extra", np.int64),
    # Room to think in
    _fields("price kept_price", np.float32, MAX_ROUTES),
    _fields("cost", np.float32, MAX_CITIES),
    _fields("via frontier", np.uint16, MAX_CITIES),
    _fields("head", np.int16, MAX_CITIES),
    _fields("link_next link_city link_length", np.int16, 2 * MOST_STEPS),
    _fields("trail", np.int16, MOST_STEPS + 1),
    _fields("end_a end_b", np.int64),
)

PLAYER = _record(
    [("style", STYLE)],
    _fields("seat trains points cards stations_left", np.int64),
    _fields("hand", np.int64, COLOURS + 1),
    _fields("access", np.uint8, MAX_ROUTES),
    # Cities in one group are joined. A loose station has not yet been given a route to lend.
    _fields("group degree loose", np.uint8, MAX_CITIES),
    _fields("laid_count ticket_count offer_count keep_least", np.int64),
    _fields("laid", np.int16, MOST_STEPS),
    _fields("tickets", np.int16, MAX_TICKETS),  # the most points first
    _fields("offer", np.int16, 4),
    # The plan: its core comes first. Each step has a colour to pay with, and a share of the hand.
    _fields("steps core stale age missing gap", np.int64),
    _fields("plan paint share", np.int16, MOST_STEPS),
    _fields("wanted", np.uint8, MAX_ROUTES),
    _fields("spare core_spare", np.int64, COLOURS + 1),
    _fields("horizon soonest", np.float64),
    _fields("total", np.float64),
)

# What is believed about one opponent's tickets: the present guess is in their PLAYER.
BELIEF = _record(
    _fields("weights clues", np.float64, CLUES),
    _fields("energy", np.float64),
    _fields("price_then price_now", np.float32, MAX_ROUTES),
    _fields("appeal", np.float64, MAX_TICKETS),  # how often each ticket is proposed
    _fields("hidden_cards", np.int64),
)
