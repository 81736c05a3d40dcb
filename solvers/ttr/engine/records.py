"""The kernels' data: NumPy records, which are read by field name and copied in one step.

Cities, routes, tickets and cards are numbers here, and a pile of cards is a count of each kind.
"""

from typing import Any, NamedTuple

import numpy as np

from solvers.ttr.rules.cards import CARDS
from solvers.ttr.rules.limits import MAX_CITIES, MAX_PLAYERS, MAX_ROUTES, MAX_TICKETS
from solvers.ttr.rules.ruleset import Ruleset

Record = Any
Records = Any  # an array of them
# Its kind, what it names, the colour paid, the locomotives paid, and the cards bartered
Action = tuple[int, int, int, int, int]

KINDS = len(CARDS)
WILD = GREY = COLOURS = KINDS - 1  # a card, a route's colour, and how many come before them
BARTER_BITS = 4  # for the count of each kind, among the cards bartered
NOBODY = NOTHING = -1
MAX_STEPS = 128  # in a plan or a line: more than there are trains and stations
MAX_OFFERED, MAX_ACTIONS = 6, MAX_ROUTES + MAX_CITIES
# Each is a multiple of 4, as a layer's inputs must be.
STATE_FEATURES, ACTION_FEATURES, TICKET_FEATURES, HOLDING_FEATURES = 108, 48, 16, 64
DECISION_FEATURES = STATE_FEATURES + ACTION_FEATURES
CRITIC_FEATURES = STATE_FEATURES + DECISION_FEATURES

TURN, SECOND_CARD, KEEP_TICKETS, TUNNEL = range(4)  # as in `Phase`
CLAIM, TAKE, DRAW, TICKETS, KEEP, STATION, PAY, WITHDRAW, PASS = range(9)
EXTRA, CORE, LENT = range(1, 4)  # a route's part in a plan, where 0 is none
DONE, PLANNED, GIVEN_UP, CUT_OFF = range(4)  # a ticket's fate in a plan
# Each seat draws with random numbers of its own, so that one more card for me does not change
# every card that you get. Two moves tried on the same deal then stay comparable for longer.
DISPLAY_STREAM, DEALING_STREAM, STREAMS = MAX_PLAYERS, MAX_PLAYERS + 1, MAX_PLAYERS + 2
POSITION, DEAL, PLAY = range(3)  # the rows of `World.games`


class World(NamedTuple):
    """All that the kernels work on, since they cannot allocate."""

    board: Record
    games: Records
    surveys: Records  # a hash table for each seat
    network: Record
    plan: Record
    choice: Record


def _record(*groups: list[tuple[Any, ...]]) -> np.dtype[Any]:
    fields = np.dtype([field for group in groups for field in group], align=True)
    return np.dtype((np.record, fields))


def _fields(names: str, kind: Any, *shape: int) -> list[tuple[Any, ...]]:
    return [(name, kind, shape) for name in names.split()]


BOARD = _record(
    _fields(" ".join(Ruleset._fields), np.int64),
    _fields("cities routes tickets players trains stations doubles_close longest", np.int64),
    # `twin` is the next track between the same cities, in a ring.
    _fields("a b colour length points tunnel ferry takes_wild barter twin", np.int16, MAX_ROUTES),
    # A city's exits are those from `first_exit[city]` up to `first_exit[city + 1]`.
    _fields("first_exit", np.int16, MAX_CITIES + 1),
    _fields("exit_route exit_city", np.int16, 2 * MAX_ROUTES),
    _fields("ticket_a ticket_b ticket_points ticket_long ticket_span", np.int16, MAX_TICKETS),
    _fields("zobrist", np.int64, MAX_ROUTES + MAX_CITIES, MAX_PLAYERS),
)

GAME = _record(
    _fields("seat phase turns_left passes opening filled keep_least", np.int64),
    _fields("layout", np.int64),  # a Zobrist hash of the routes and stations on the board
    _fields("streams", np.int64, STREAMS),
    _fields("deck_size discarded shown tickets_left stacked_count", np.int64),
    _fields("deck discards face_up", np.int16, KINDS),
    _fields("stacked", np.int8, 256),  # cards that are known to come next, the first one last
    _fields("ticket_deck", np.int16, MAX_TICKETS),
    _fields("tunnel_route tunnel_colour tunnel_wild tunnel_extra", np.int64),
    _fields("owner", np.int8, MAX_ROUTES),
    _fields("station_owner", np.int8, MAX_CITIES),
    # By seat
    _fields("trains points cards built line", np.int64, MAX_PLAYERS),
    _fields("laid_count ticket_count offer_count", np.int64, MAX_PLAYERS),
    _fields("hand known", np.int16, MAX_PLAYERS, KINDS),
    _fields("open", np.int8, MAX_PLAYERS, MAX_ROUTES),
    _fields("group degree", np.int8, MAX_PLAYERS, MAX_CITIES),  # one group's cities are joined
    _fields("reach", np.int16, MAX_PLAYERS, MAX_CITIES),  # the longest line that ends in a city
    _fields("laid station_cities", np.int16, MAX_PLAYERS, MAX_STEPS),
    _fields("tickets", np.int16, MAX_PLAYERS, MAX_TICKETS),
    _fields("offer", np.int16, MAX_PLAYERS, MAX_OFFERED),
    _fields("latest", np.float32, MAX_PLAYERS, DECISION_FEATURES),  # for the critic
)

# What anyone at the table can tell about one seat.
SURVEY = _record(
    _fields("key parts", np.int64),
    _fields("gap done open lost unpaid", np.float64),
    _fields("price", np.int16, MAX_ROUTES),
    _fields("distance", np.int16, MAX_CITIES, 128),
    _fields("onward through", np.int16, 128),
    _fields("clues", np.float32, MAX_TICKETS, TICKET_FEATURES),
    _fields("odds", np.float64, MAX_TICKETS),  # that the seat holds each ticket
    _fields("interest stake bridge", np.float32, MAX_ROUTES),
)

# The plan of the seat to move, and the room in which it and much else is worked out.
PLAN = _record(
    _fields("goal_count steps core core_trains extra_trains core_price", np.int64),
    _fields("line end_a end_b missing core_missing wild_room", np.int64),
    _fields("horizon soonest draws core_draws", np.float64),
    _fields("goals fate", np.int16, MAX_TICKETS),  # the tickets, the most points first
    _fields("fate_points fate_count", np.int64, 4),
    _fields("routes", np.int16, MAX_STEPS),  # the core, and then the extras
    _fields("part paint detour", np.int16, MAX_ROUTES),  # `paint` is the colour to pay with
    _fields("base_price price stake", np.int32, MAX_ROUTES),
    _fields("loss worth", np.float32, MAX_ROUTES),
    _fields("spare core_spare surplus core_surplus", np.int64, KINDS),
    _fields("slots", np.int64, MAX_PLAYERS),  # of each seat's survey
    _fields("totals", np.float64, MAX_PLAYERS),
    _fields("cost_so_far", np.int32, MAX_CITIES),
    _fields("came_by frontier loose head reach near", np.int16, 128),
    _fields("link_next link_city link_length", np.int16, 2 * MAX_STEPS),
    _fields("trail used merge_from merge_to", np.int16, MAX_STEPS),
    _fields("shortlist", np.int16, MAX_ROUTES),
    _fields("odds", np.float64, MAX_TICKETS),
)

# A decision as the networks see it, and what they make of it.
CHOICE = _record(
    _fields("count noted chosen", np.int64),
    _fields("leader", np.int64),  # the opponent who seems strongest
    _fields("state", np.float32, CRITIC_FEATURES),  # the critic adds to what is observed
    _fields("actions", np.int64, MAX_ACTIONS, 5),
    _fields("features", np.float32, MAX_ACTIONS, ACTION_FEATURES),
    _fields("logits", np.float64, MAX_ACTIONS),
    _fields("trunk context taste first second", np.float32, 192),  # activations
)

# Each layer's inputs and outputs. Its array has a row for each input, and then one of biases.
LAYERS = {
    "trunk": (STATE_FEATURES, 96),
    "context": (96, 64),
    "taste": (96, ACTION_FEATURES),
    "action": (ACTION_FEATURES, 64),
    "mixing": (64, 32),
    "logit": (32, 1),
    "value_first": (STATE_FEATURES, 192),
    "value_second": (192, 64),
    "value": (64, 2),
    "critic_first": (CRITIC_FEATURES, 128),
    "critic_second": (128, 64),
    "critic": (64, 2),
    "belief_first": (TICKET_FEATURES, 32),
    "belief": (32, 1),
    "holding_first": (HOLDING_FEATURES, 96),
    "holding_second": (96, 32),
    "holding": (32, 1),
}
NETWORK = _record(
    *(_fields(name, np.float32, inputs + 1, outputs) for name, (inputs, outputs) in LAYERS.items())
)
