"""The data that the kernels work on. `record_types.py` turns each class into a NumPy record.

Cities, routes, tickets and cards are numbers here, and a pile of cards is a count of each kind.
Every array has room for the largest board, so only its first items are in use.
"""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from solvers.ttr.engine.inputs import ACTION_INPUTS, CRITIC_INPUTS, DECISION_INPUTS, TICKET_INPUTS
from solvers.ttr.engine.record_types import Matrix, Stored, Vector, dtype_of
from solvers.ttr.engine.weights import WIDEST_LAYER, Weights
from solvers.ttr.rules.cards import CARDS
from solvers.ttr.rules.limits import MAX_CITIES, MAX_PLAYERS, MAX_ROUTES, MAX_TICKETS
from solvers.ttr.rules.ruleset import Ruleset

KINDS = len(CARDS)  # of card: the colours, and then the locomotive
COLOURS = KINDS - 1
WILD = COLOURS  # the locomotive's number among the cards
GREY = COLOURS  # grey's number among the colours of routes
BARTER_BITS = 4  # for the count of each kind of card in `Action.bartered`
NOBODY = -1  # in place of a seat
NOTHING = -1  # in place of any other number

MAX_STEPS = 128  # in a plan or a path, which is more than a player has trains and stations
MAX_OFFERED = 6  # tickets at once
MAX_ACTIONS = MAX_ROUTES + MAX_CITIES
MAX_STACKED = 256
MASKED_TICKETS = 62  # that have a bit in `PlanData.completed_mask`
SIMD_WIDTH = 16  # a row of distances is padded to a multiple of this
PADDED_CITIES = (MAX_CITIES + SIMD_WIDTH - 1) // SIMD_WIDTH * SIMD_WIDTH

# The phases of a turn, in the order of `Phase`
TURN, SECOND_CARD, KEEP_TICKETS, TUNNEL = range(4)
# The kinds of action
CLAIM, TAKE, DRAW, TICKETS, KEEP, STATION, PAY, WITHDRAW, PASS = range(9)
# A route's role in a plan. UNPLANNED is 0, so any other role is true.
UNPLANNED, EXTRA, REQUIRED, BORROWED = range(4)
# A ticket's status in a plan
STATUSES = 4
DONE, PLANNED, GIVEN_UP, CUT_OFF = range(STATUSES)
# The rows of `Workspace.games`: what the seat sees, a full game dealt from that, and a copy to play
POSITION, DEAL, PLAY = range(3)

# The streams of random numbers. Each seat draws from its own, so that one more card for one seat
# does not change every card that the next gets. Two moves tried on one deal then stay comparable.
DISPLAY_STREAM = MAX_PLAYERS
DEALING_STREAM = MAX_PLAYERS + 1
STREAMS = MAX_PLAYERS + 2


@dataclass
class Action:
    """A move in the kernels' numbers."""

    kind: int
    target: int = 0  # the route, card or city; or for KEEP, a bit for each ticket on offer
    colour: int = 0  # the colour that is paid
    wild: int = 0  # the locomotives that are paid
    bartered: int = 0  # the cards given in sets that each replace one card, in BARTER_BITS a kind


class Candidate:
    """A move that the search tries."""

    action: Action
    follow_up: Action  # to be taken on the seat's next turn if it can be; of kind NOTHING if none


class BoardData:
    """The map, the tickets and the rules, none of which changes during a game."""

    rules: Ruleset
    city_count: int
    route_count: int
    ticket_count: int
    player_count: int
    trains: int  # that each player starts with
    stations: int  # that each player starts with
    doubles_close: bool  # whether claiming one track of a double route closes the other to all
    longest_claim: int  # the length of the longest route, up to 6

    # By route
    a: Annotated[Vector[int], Stored(np.int64, MAX_ROUTES)]  # the city at one end
    b: Annotated[Vector[int], Stored(np.int64, MAX_ROUTES)]  # the city at the other end
    colour: Annotated[Vector[int], Stored(np.int64, MAX_ROUTES)]
    length: Annotated[Vector[int], Stored(np.int16, MAX_ROUTES)]
    points: Annotated[Vector[int], Stored(np.int16, MAX_ROUTES)]
    tunnel: Annotated[Vector[int], Stored(np.int16, MAX_ROUTES)]  # 1 for a tunnel
    ferry: Annotated[Vector[int], Stored(np.int16, MAX_ROUTES)]  # the locomotives that it needs
    takes_wild: Annotated[Vector[int], Stored(np.int16, MAX_ROUTES)]  # 1 if locomotives may pay
    barter: Annotated[Vector[int], Stored(np.int16, MAX_ROUTES)]  # the cards that replace one, or 0
    # The next track between the same cities, in a ring. A single track is its own twin.
    twin: Annotated[Vector[int], Stored(np.int64, MAX_ROUTES)]

    # Adjacency lists. A city's edges run from `first_edge[city]` up to `first_edge[city + 1]`.
    # An unsigned index needs no test for being negative, which speeds up Dijkstra's search.
    first_edge: Annotated[Vector[int], Stored(np.int16, MAX_CITIES + 1)]
    edge_route: Annotated[Vector[int], Stored(np.uint16, 2 * MAX_ROUTES)]
    edge_city: Annotated[Vector[int], Stored(np.uint16, 2 * MAX_ROUTES)]  # where the edge leads

    # By ticket
    ticket_a: Annotated[Vector[int], Stored(np.int64, MAX_TICKETS)]
    ticket_b: Annotated[Vector[int], Stored(np.int64, MAX_TICKETS)]
    ticket_points: Annotated[Vector[int], Stored(np.int64, MAX_TICKETS)]
    ticket_is_long: Annotated[Vector[int], Stored(np.int16, MAX_TICKETS)]
    ticket_distance: Annotated[Vector[int], Stored(np.int16, MAX_TICKETS)]  # on an empty board

    # A random key for each seat's claim of each route, and then for its station in each city
    zobrist: Annotated[Matrix[int], Stored(np.int64, MAX_ROUTES + MAX_CITIES, MAX_PLAYERS)]


class GameData:
    """All that changes during a game. Each playout starts from a copy."""

    seat: int  # the player to move
    phase: int
    turns_left: int  # in the last round, this one included; NOTHING before that round
    ender: int  # the seat that started the last round, once that has begun
    passes: int  # in a row
    is_opening: bool  # whether the first tickets are still being chosen
    is_board_full: bool  # whether nobody can ever claim another route
    keep_at_least: int  # of the tickets on offer
    board_hash: int  # the Zobrist hash of the routes and stations on the board
    streams: Annotated[Vector[int], Stored(np.int64, STREAMS)]  # each random generator's state

    # The piles of cards, as a total and by kind
    deck_size: int
    discard_count: int
    face_up_count: int
    deck: Annotated[Vector[int], Stored(np.int16, KINDS)]
    discards: Annotated[Vector[int], Stored(np.int16, KINDS)]
    face_up: Annotated[Vector[int], Stored(np.int16, KINDS)]
    # Cards that are fixed to be drawn next, from the end. Tests use them to replay a real game.
    stacked_count: int
    stacked: Annotated[Vector[int], Stored(np.int8, MAX_STACKED)]

    tickets_left: int
    ticket_deck: Annotated[Vector[int], Stored(np.int16, MAX_TICKETS)]  # the top one first

    # The tunnel that is being attempted
    tunnel_route: int
    tunnel_colour: int  # the colour that was offered, or WILD if only locomotives were
    tunnel_wild: int  # the locomotives that were offered
    tunnel_extra: int  # the further cards that it asks for

    owner: Annotated[Vector[int], Stored(np.int8, MAX_ROUTES)]  # of each route, or NOBODY
    station_owner: Annotated[Vector[int], Stored(np.int8, MAX_CITIES)]  # in each city, or NOBODY

    # By seat
    trains: Annotated[Vector[int], Stored(np.int64, MAX_PLAYERS)]  # that are left
    points: Annotated[Vector[int], Stored(np.int64, MAX_PLAYERS)]  # for routes
    longest_path: Annotated[Vector[int], Stored(np.int64, MAX_PLAYERS)]  # in trains
    card_count: Annotated[Vector[int], Stored(np.int64, MAX_PLAYERS)]
    route_count: Annotated[Vector[int], Stored(np.int64, MAX_PLAYERS)]
    station_count: Annotated[Vector[int], Stored(np.int64, MAX_PLAYERS)]  # that are built
    ticket_count: Annotated[Vector[int], Stored(np.int64, MAX_PLAYERS)]
    offer_count: Annotated[Vector[int], Stored(np.int64, MAX_PLAYERS)]
    hand: Annotated[Matrix[int], Stored(np.int16, MAX_PLAYERS, KINDS)]
    known: Annotated[Matrix[int], Stored(np.int16, MAX_PLAYERS, KINDS)]  # the cards seen by all
    routes: Annotated[Matrix[int], Stored(np.int16, MAX_PLAYERS, MAX_STEPS)]  # that it claimed
    stations: Annotated[Matrix[int], Stored(np.int16, MAX_PLAYERS, MAX_STEPS)]  # their cities
    tickets: Annotated[Matrix[int], Stored(np.int16, MAX_PLAYERS, MAX_TICKETS)]
    offer: Annotated[Matrix[int], Stored(np.int16, MAX_PLAYERS, MAX_OFFERED)]  # tickets to choose
    is_open: Annotated[Matrix[int], Stored(np.int8, MAX_PLAYERS, MAX_ROUTES)]  # to its claim
    # The inputs of the seat's last decision and of the action that it chose, for the critic
    last_decision: Annotated[Matrix[float], Stored(np.float32, MAX_PLAYERS, DECISION_INPUTS)]

    # By seat and city: a label that the cities joined by the seat's routes share, how many of those
    # routes meet in the city, and the longest path through them that ends there
    component: Annotated[Matrix[int], Stored(np.int8, MAX_PLAYERS, MAX_CITIES)]
    degree: Annotated[Matrix[int], Stored(np.int8, MAX_PLAYERS, MAX_CITIES)]
    longest_from: Annotated[Matrix[int], Stored(np.int16, MAX_PLAYERS, MAX_CITIES)]


class SeatAnalysis:
    """What any player can work out about one seat. `kernels/seat_analysis.py` has the terms."""

    key: int  # a hash of what this was worked out from
    components: int  # the separate parts of the seat's network
    gap: float  # the sum of the distances from each part to the nearest other, in trains
    done_points: float  # expected, of its tickets that are complete
    open_points: float  # expected, of its tickets that can still be completed
    lost_points: float  # expected, of its tickets that cannot be completed
    distance_left: float  # that its open tickets are expected to need, in trains

    # By route
    cost: Annotated[Vector[int], Stored(np.int16, MAX_ROUTES)]  # what it adds to a distance
    demand: Annotated[Vector[float], Stored(np.float32, MAX_ROUTES)]
    stake: Annotated[Vector[float], Stored(np.float32, MAX_ROUTES)]
    link: Annotated[Vector[float], Stored(np.float32, MAX_ROUTES)]

    # By ticket
    ticket_inputs: Annotated[Matrix[float], Stored(np.float32, MAX_TICKETS, TICKET_INPUTS)]
    odds: Annotated[Vector[float], Stored(np.float64, MAX_TICKETS)]  # that the seat holds it

    # The distance between any two cities, and two rows of scratch space for finding it
    distance: Annotated[Matrix[int], Stored(np.int16, MAX_CITIES, PADDED_CITIES)]
    from_via: Annotated[Vector[int], Stored(np.int16, PADDED_CITIES)]
    through_via: Annotated[Vector[int], Stored(np.int16, PADDED_CITIES)]


class PlanData:
    """The plan of the seat to move, and the kernels' scratch space.

    `kernels/planning.py` has the terms.
    """

    expected_turns: float  # that the seat still has, this one included
    sure_turns: float  # that it has however fast the opponents play

    # The seat's tickets: first those that its routes do not join, and the most points first
    ticket_count: int
    tickets: Annotated[Vector[int], Stored(np.int64, MAX_TICKETS)]
    status_count: Annotated[Vector[int], Stored(np.int64, STATUSES)]  # the tickets of each status
    status_points: Annotated[Vector[int], Stored(np.int64, STATUSES)]  # and their points
    is_planned: Annotated[Vector[int], Stored(np.int8, MAX_TICKETS)]  # by ticket: DONE or PLANNED
    completed_mask: (
        int  # from `ticket_score`: a bit for each of a seat's first tickets that is done
    )

    # The route of each step: first the required steps, and then the extras
    steps: Annotated[Vector[int], Stored(np.int64, MAX_STEPS)]
    step_count: int
    required_count: int
    required_trains: int
    extra_trains: int
    required_price: int

    # The longest path that the seat will have, and the cities at its ends
    longest_path: int
    end_a: int
    end_b: int

    # The cards, for the whole plan and for the required steps alone
    missing: int  # how many are lacking
    required_missing: int
    draws: float  # how many draws are expected to find them
    required_draws: float
    wild_limit: int  # how many of the plan's cards could be replaced by locomotives
    # The cards left over of each kind, negative where they are lacking. `draws_needed` overwrites
    # the first pair whenever it tries another hand, and the second pair keeps the real hand's.
    spare: Annotated[Vector[int], Stored(np.int64, KINDS)]
    required_spare: Annotated[Vector[int], Stored(np.int64, KINDS)]
    surplus: Annotated[Vector[int], Stored(np.int64, KINDS)]
    required_surplus: Annotated[Vector[int], Stored(np.int64, KINDS)]

    # The shortest plan: its trains, steps, expected draws and points of tickets, its cards left
    # over of each kind, and its role for each route
    shortest_trains: int
    shortest_steps: int
    shortest_draws: float
    shortest_points: int
    shortest_spare: Annotated[Vector[int], Stored(np.int64, KINDS)]
    shortest_role: Annotated[Vector[int], Stored(np.int16, MAX_ROUTES)]

    # By route
    role: Annotated[Vector[int], Stored(np.int16, MAX_ROUTES)]
    pay_colour: Annotated[Vector[int], Stored(np.int16, MAX_ROUTES)]
    base_price: Annotated[Vector[int], Stored(np.int32, MAX_ROUTES)]
    price: Annotated[Vector[int], Stored(np.int32, MAX_ROUTES)]  # given the steps so far
    stake: Annotated[Vector[int], Stored(np.int32, MAX_ROUTES)]  # the points of tickets that use it
    loss: Annotated[Vector[float], Stored(np.float32, MAX_ROUTES)]  # in points, if it were taken
    detour: Annotated[Vector[int], Stored(np.int16, MAX_ROUTES)]  # the further trains in that case

    # By seat
    slots: Annotated[Vector[int], Stored(np.int64, MAX_PLAYERS)]  # where its analysis is
    totals: Annotated[Vector[float], Stored(np.float64, MAX_PLAYERS)]  # its final score

    # Scratch space for Dijkstra's search, by city
    cost_so_far: Annotated[Vector[int], Stored(np.int32, MAX_CITIES)]
    came_by: Annotated[Vector[int], Stored(np.int64, MAX_CITIES)]  # the route
    frontier: Annotated[Vector[int], Stored(np.uint16, PADDED_CITIES)]
    # 1 where the seat has a station that borrows no route yet
    unused_station: Annotated[Vector[int], Stored(np.int16, MAX_CITIES)]

    # Scratch space for choosing extras: the routes to consider, and what each is worth by itself
    shortlist: Annotated[Vector[int], Stored(np.int64, MAX_ROUTES)]
    worth: Annotated[Vector[float], Stored(np.float32, MAX_ROUTES)]

    # Scratch space for the longest path. Each route is two arcs, in a linked list for each city.
    first_arc: Annotated[Vector[int], Stored(np.int16, MAX_CITIES)]
    next_arc: Annotated[Vector[int], Stored(np.int16, 2 * MAX_STEPS)]
    arc_city: Annotated[Vector[int], Stored(np.int16, 2 * MAX_STEPS)]  # where the arc leads
    arc_length: Annotated[Vector[int], Stored(np.int16, 2 * MAX_STEPS)]
    arc_stack: Annotated[Vector[int], Stored(np.int16, MAX_STEPS)]  # the path so far
    on_path: Annotated[Vector[int], Stored(np.int16, MAX_STEPS)]  # for each pair of arcs
    longest_from: Annotated[Vector[int], Stored(np.int16, MAX_CITIES)]

    # Scratch space for scoring tickets: the components that borrowed routes merge
    merge_from: Annotated[Vector[int], Stored(np.int16, MAX_STEPS)]
    merge_to: Annotated[Vector[int], Stored(np.int16, MAX_STEPS)]

    # Scratch space for judging and dealing tickets
    distance_to_plan: Annotated[Vector[int], Stored(np.int16, MAX_CITIES)]
    ticket_weight: Annotated[Vector[float], Stored(np.float64, MAX_TICKETS)]


class Decision:
    """One decision as the networks see it, and what the policy makes of it."""

    rival: int  # the opponent who seems strongest
    # The state's inputs. The critic adds its own after them, and a holding's may take their place.
    state_inputs: Annotated[Vector[float], Stored(np.float32, CRITIC_INPUTS)]
    action_count: int
    actions: Annotated[Vector[Action], Stored(dtype_of(Action), MAX_ACTIONS)]
    action_inputs: Annotated[Matrix[float], Stored(np.float32, MAX_ACTIONS, ACTION_INPUTS)]
    logits: Annotated[Vector[float], Stored(np.float64, MAX_ACTIONS)]
    chosen: int  # the index of the action to take
    activations: Annotated[Matrix[float], Stored(np.float32, 5, WIDEST_LAYER)]  # scratch space


class Workspace(NamedTuple):
    """All the memory that one thread's kernels use, since they cannot allocate any."""

    board: BoardData
    games: Vector[GameData]  # at POSITION, DEAL and PLAY
    analyses: Matrix[SeatAnalysis]  # a hash table for each seat
    weights: Weights
    plan: PlanData
    decision: Decision
