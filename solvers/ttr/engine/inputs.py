"""The name and the meaning of each input of each network, and of what the value foresees.

To add an input, add a member here and assign it where its neighbours are assigned. All sizes follow
from these lists. The weights store the names, so they must then be trained again, and
`training/README.md` tells how to go on from the present ones.

"The seat" is the player to move, and "the rival" is the opponent who seems strongest.
`kernels/planning.py` explains the plan's terms, and `kernels/seat_analysis.py` those of the guesses
about tickets.
"""

from enum import IntEnum, auto, unique

LARGEST_INPUT = 250  # the tickets of a user's own map can be worth far more than any in training


@unique
class PlanInput(IntEnum):
    """The rules, the seat's hand and its plan. The state's and a holding's inputs begin so."""

    # The rules and the stage of the game
    EXTRA_PLAYERS = 0  # the players beyond two
    IS_TWO_PLAYER = auto()  # whether there are just two players
    DOUBLES_CLOSE = auto()  # whether claiming one track of a double route closes the other
    STATIONS_EACH = auto()  # the stations that a player starts with
    LONGEST_PATH_BONUS = auto()  # the points for the longest path
    MOST_TICKETS_BONUS = auto()  # the points for the most completed tickets
    OPEN_LONG_POINTS = auto()  # the points of the routes of 5 or more that are open to the seat
    OPEN_LENGTH = auto()  # half the length of all routes that are open to the seat
    IS_SECOND_CARD = auto()  # whether the seat is taking its second card
    IS_KEEPING_TICKETS = auto()  # whether it is choosing among tickets
    IS_AT_TUNNEL = auto()  # whether it must pay more for a tunnel, or withdraw
    IS_OPENING = auto()  # whether the first tickets are still being chosen
    IS_LAST_ROUND = auto()  # whether the last round has begun
    TURNS_AFTER_THIS = auto()  # the turns of the last round that follow this one
    CARDS_TO_DRAW = auto()  # the cards in the deck and the discards, up to 30
    TICKETS_TO_DRAW = auto()  # the tickets in their deck, up to 6

    # The hand
    CARDS = auto()  # the cards held
    LOCOMOTIVES = auto()  # the locomotives held
    LARGEST_SET = auto()  # the most cards held of one colour
    SECOND_SET = auto()  # the most cards held of another colour
    COLOURS_LACKING = auto()  # the colours of which the plan lacks cards
    USEFUL_FACE_UP = auto()  # the face-up coloured cards that the plan lacks
    UNUSED_CARDS = auto()  # the coloured cards held for which the plan has no use
    KNOWN_CARDS = auto()  # the cards held that the opponents have seen
    FACE_UP_LOCOMOTIVES = auto()  # the locomotives that are face up
    LOCOMOTIVE_SHARE = auto()  # the share of the unseen cards that are locomotives
    LACKING_SHARE = auto()  # the share of the unseen cards that have a colour that the plan lacks
    LOCOMOTIVES_LACKING = auto()  # the locomotives that the plan's ferries lack

    # The seat's pieces and tickets
    TRAINS = auto()  # the trains left
    LAST_TRAINS = auto()  # the trains left, up to 8
    ROUTE_POINTS = auto()  # the points scored for routes
    STATIONS_LEFT = auto()  # the stations not yet built
    DONE_POINTS = auto()  # the points of the tickets that are complete
    PLANNED_POINTS = auto()  # the points of the tickets that the plan will complete
    GIVEN_UP_POINTS = auto()  # the points of the tickets that lack the trains or the time
    CUT_OFF_POINTS = auto()  # the points of the tickets that have no path
    DONE_TICKETS = auto()  # how many tickets are complete
    PLANNED_TICKETS = auto()  # how many tickets the plan will complete

    # The plan
    REQUIRED_PRICE = auto()  # the planner's price for the required steps, in points
    NOTHING_REQUIRED = auto()  # whether there is no required step
    REQUIRED_STEPS = auto()  # how many required steps there are
    REQUIRED_TRAINS = auto()  # the trains that the required steps take
    REQUIRED_MISSING = auto()  # the cards that the required steps lack
    REQUIRED_DRAWS = auto()  # the draws expected to find those cards
    STEPS = auto()  # how many steps the whole plan has
    UNPLANNED_TRAINS = auto()  # the trains that the whole plan leaves over
    MISSING = auto()  # the cards that the whole plan lacks
    DRAWS = auto()  # the draws expected to find those cards
    LONGEST_PATH = auto()  # the seat's longest path now
    REQUIRED_LONGEST_PATH = auto()  # its longest path once the required steps are built
    PLANNED_LONGEST_PATH = auto()  # its longest path once the whole plan is built
    SPARE_TRAINS = auto()  # the trains that the required steps leave over, up to 6

    # The time
    EXPECTED_TURNS = auto()  # the turns that the seat can expect
    SURE_TURNS = auto()  # the turns that it can count on
    LAST_SURE_TURNS = auto()  # the turns that it can count on, up to 4
    TURNS_TO_END = auto()  # the fewest turns in which it could start the last round itself
    SURE_SLACK = auto()  # the sure turns less those that the required steps take, from -4 to 4
    TURNS_SHORT = auto()  # the turns that the required steps take less those expected, from -6
    PLAN_SLACK = auto()  # the expected turns less those that the whole plan takes
    POINTS_AT_RISK = auto()  # the planned tickets' points, weighted by the risk of too few turns


@unique
class StateInput(IntEnum):
    """The rest of what the policy, the value and the critic know of a position."""

    # What the opponents could do to the required routes. A loss is in points.
    TOTAL_LOSS = len(PlanInput)  # the sum of the losses, were each route taken
    WORST_LOSS = auto()  # the largest loss
    SECOND_LOSS = auto()  # the second largest loss
    VITAL_POINTS = auto()  # the most ticket points that depend on a route with no detour
    CONTESTED_LOSS = auto()  # the losses, weighted by how much the opponents want each route
    EXPOSED_LOSS = auto()  # the losses, weighted by how plainly the seat wants each route
    UNAFFORDABLE_LOSS = auto()  # the losses of the routes that the seat cannot yet pay for
    LOSS_PER_TRAIN = auto()  # the losses, each divided by its route's length

    # What one more ticket would gain, over all the tickets that the seat does not hold
    MEAN_TICKET_GAIN = auto()  # the mean gain in points
    MEAN_TICKET_UPSIDE = auto()  # the mean gain, with a loss counted as 0
    RMS_TICKET_UPSIDE = auto()  # the root mean square of the gain, with a loss counted as 0
    JOINED_TICKET_SHARE = auto()  # the share of those tickets that the seat's routes already join

    # The shortest plan, which joins the tickets with few trains however little those score
    SHORTEST_SAVES_TRAINS = auto()  # the trains that it takes fewer than the required steps do
    SHORTEST_SAVES_STEPS = auto()  # the steps that it takes fewer
    SHORTEST_SAVES_DRAWS = auto()  # the expected draws that it takes fewer
    SHORTEST_JOINS_MORE = auto()  # the further points of tickets that it joins
    SHORTEST_SLACK = auto()  # the sure turns less those that it takes, from -4 to 4

    # The rival
    RIVAL_TRAINS = auto()  # its trains left
    RIVAL_ROUTE_POINTS = auto()  # its points for routes
    RIVAL_CARDS = auto()  # how many cards it holds
    RIVAL_STATIONS = auto()  # the stations that it has built
    RIVAL_KNOWN_CARDS = auto()  # the coloured cards that it is known to hold
    RIVAL_LARGEST_SET = auto()  # the most cards of one colour that it is known to hold
    RIVAL_LOCOMOTIVES = auto()  # the locomotives that it is known to hold
    RIVAL_TICKETS = auto()  # how many tickets it holds
    RIVAL_DONE_POINTS = auto()  # the expected points of its complete tickets
    RIVAL_OPEN_POINTS = auto()  # the expected points of the tickets that it can still complete
    RIVAL_LOST_POINTS = auto()  # the expected points of the tickets that it cannot complete
    RIVAL_DISTANCE_LEFT = auto()  # the expected distance that its open tickets still need
    RIVAL_OVERLOAD = auto()  # that distance for each train that it has left, up to 4
    RIVAL_COMPONENTS = auto()  # the separate parts of its network
    RIVAL_GAP = auto()  # the sum of the distances from each of those parts to the nearest other
    RIVAL_LONGEST_PATH = auto()  # its longest path
    RIVAL_ROUTES = auto()  # how many routes it has claimed

    # The race against all the opponents
    COMPONENTS = auto()  # the separate parts of the seat's own network
    GAP = auto()  # the sum of the distances from each of those parts to the nearest other
    FEWEST_OPPONENT_TRAINS = auto()  # the fewest trains that an opponent has left, up to 12
    MOST_OPPONENT_CARDS = auto()  # the most cards that an opponent holds
    LONGEST_OPPONENT_PATH = auto()  # the longest path of any opponent
    OPPONENT_PATH_BOUND = auto()  # the most that an opponent's longest path and trains add up to
    MOST_OPPONENT_TICKETS = auto()  # the most tickets that an opponent holds
    RIVAL_PLAYABLE_TRAINS = auto()  # the rival's trains, up to 6, or 0 if it has no turn left
    LEAD_NOW = auto()  # the lead over the rival, if the seat's planned tickets were to fail
    LEAD_PLANNED = auto()  # the lead, if the plan and the rival's open tickets were to succeed
    PLAN_ROUTE_POINTS = auto()  # the points of the plan's routes, less those of its new stations
    RUNNER_UP_NEARNESS = auto()  # 40 less how far the next opponent trails the rival, from 0
    PATH_LEAD = auto()  # the seat's longest path less the opponents' longest, from -3 to 3
    PLANNED_PATH_LEAD = auto()  # that lead once the whole plan is built, from -12 to 12
    HAS_LONGEST_PATH = auto()  # whether the seat's longest path beats every opponent's
    TRAILS_IN_PATH = auto()  # whether an opponent's longest path beats the seat's

    # The best that any action offers
    BEST_GAIN = auto()  # the largest `GAIN`, discounted by its tunnel's risk
    BEST_HARM = auto()  # the largest `HARM`
    BEST_DRAWS_SAVED = auto()  # the most `DRAWS_SAVED` by an action that `IS_TAKE`
    BEST_BONUS_SWING = auto()  # the largest `BONUS_SWING`


@unique
class HoldingInput(IntEnum):
    """How well the tickets that were dealt to an opponent explain the routes that it claimed."""

    UNEXPLAINED_ROUTES = len(PlanInput)  # its routes that are on no shortest path of those tickets
    UNEXPLAINED_TRAINS = auto()  # the length of those routes
    UNEXPLAINED_SHORT_ROUTES = auto()  # how many of those routes are too short to be worth points
    ROUTES = auto()  # how many routes it has claimed


@unique
class ActionInput(IntEnum):
    """What the policy knows of one action. An input is 0 for an action that it does not concern.

    Some inputs of a claim have a second meaning for a card, or for a choice of tickets to keep.
    """

    # The kind of action
    IS_CLAIM = 0  # claiming a route, or paying for a tunnel
    IS_TAKE = auto()  # taking a face-up card that counts as one card
    IS_TAKE_WILD = auto()  # taking a face-up locomotive that counts as two cards
    IS_DRAW = auto()  # drawing a card from the deck
    IS_TICKETS = auto()  # drawing tickets
    IS_KEEP = auto()  # keeping some of the tickets on offer
    IS_STATION = auto()  # building a station
    IS_UNPLANNED_STATION = auto()  # building one that the plan does not have
    IS_IDLE = auto()  # passing, or withdrawing from a tunnel

    # The expected draws that the action saves
    REQUIRED_DRAWS_SAVED = auto()  # for the required steps; for tickets, a quarter of that
    DRAWS_SAVED = auto()  # for the whole plan

    # A route, and what is paid for it
    LENGTH = auto()  # its length; for tickets, a quarter of the trains that they add to the plan
    POINTS = auto()  # its points
    IS_GREY = auto()  # whether any colour pays for it
    WILD_PAID = auto()  # the locomotives paid beyond a ferry's, and 2 for each set bartered
    TUNNEL_RISK = auto()  # roughly the chance that a tunnel will ask for more than the seat has

    # A route's place in the plan
    IS_REQUIRED = auto()  # whether it is required; for a card, how many those steps lack, up to 4
    IS_EXTRA = auto()  # whether it is one of the plan's extra routes
    LOSS = auto()  # the points lost if it were taken; for a card, the most such per card lacking
    IS_VITAL = auto()  # whether it is required, and has no detour
    IS_IN_SHORTEST = auto()  # whether the shortest plan has it; for a card, how many that lacks
    SAVING = auto()  # from 0 to 1, how nearly it lies on a ticket's shortest path
    COMPLETED_POINTS = auto()  # the points of the tickets that the action completes

    # A route's place in the seat's own network
    PATH_GAIN = auto()  # the trains added to the longest path; for tickets, a quarter of that
    BONUS_SWING = auto()  # the gain toward the bonus for the longest path, or for the most tickets
    TOUCHES = auto()  # how many of its ends touch it; for tickets, a third of the steps added
    JOINS = auto()  # whether it joins two parts of the network
    AT_PATH_END = auto()  # whether it is at an end of the planned longest path
    EXPOSURE = auto()  # how plainly the opponents can see that the seat wants it

    # A route's place in the opponents' networks
    OPPONENT_DEMAND = auto()  # how many of their tickets are expected to need it
    OPPONENT_LINK = auto()  # from 0 to 1, how plainly it links two parts of one's network
    OPPONENT_TOUCHES = auto()  # the most of its ends that one's network touches
    OPPONENT_CARDS = auto()  # the most cards of its colour, or of the card's, that one has shown
    OPPONENT_DETOUR = auto()  # the longest detour that it forces on one who seems to want it
    HARM = auto()  # the most points at stake for one of them, weighted by the detour
    LOSS_AT_RISK = auto()  # `LOSS`, weighted by the exposure and by how much they want the route

    # What is left afterwards
    ENDS_GAME = auto()  # whether it starts the last round
    STRANDED_POINTS = auto()  # the points of planned tickets that can then no longer be completed
    TRAINS_LEFT = auto()  # the trains left, up to 12; for tickets, those that no step requires
    GAIN = auto()  # the points that it gains at once; for tickets, those that the plan gains

    # A card
    CARDS_HELD = auto()  # how many of its kind the seat holds
    CARDS_LACKING = auto()  # how many the whole plan lacks, or down to -4 for those to spare
    CARDS_FACE_UP = auto()  # how many are face up
    UNSEEN_SHARE = auto()  # their share of the unseen cards; for the deck, that of locomotives
    BEST_ROUTE_RATE = auto()  # the most points per card lacking, of an open route of its colour

    # Drawing tickets
    TICKETS_HELD = auto()  # how many the seat holds, up to 12
    TICKETS_UNFINISHED = auto()  # how many of those are not complete, up to 12
    FREE_TRAINS = auto()  # the trains that no required step takes, up to 20

    # A choice of tickets to keep
    TICKETS_KEPT = auto()  # how many are kept
    PLANNED_POINTS = auto()  # the points that they add to the tickets that the plan will complete
    LOST_POINTS = auto()  # the points that they add to the tickets that will fail
    PRICE = auto()  # what they add to the planner's price for the required steps, in points
    SLACK = auto()  # the turns that the required steps then leave to spare, up to 8


@unique
class TicketInput(IntEnum):
    """What the belief network knows of one ticket and one seat, all of which is public.

    A distance is in trains, with one and a half more for each claim, and is at most 40.
    """

    POINTS = 0  # the ticket's points, up to 30
    IS_LONG = auto()  # whether it is one of the long tickets that are dealt only at the start
    DISTANCE_LEFT = auto()  # the distance that the seat still needs to join its cities
    PROGRESS = auto()  # the distance on an empty board, less the distance left, from -8
    PROGRESS_SHARE = auto()  # the progress, as a share of the distance on an empty board
    SHARE_OF_BUILT = auto()  # the progress, as a share of all that the seat has built
    SHARE_OF_BEST = auto()  # the progress, as a share of the most on any ticket
    IS_JOINED = auto()  # whether the seat's routes join its cities
    IS_OUT_OF_REACH = auto()  # whether the seat has too few trains to join them
    CITIES_TOUCHED = auto()  # how many of its two cities the seat's routes touch
    DEAD_ENDS = auto()  # how many of its two cities just one of those routes touches
    BOTH_TOUCHED = auto()  # whether the seat's routes touch both cities
    TRAINS = auto()  # the seat's trains left
    BUILT = auto()  # the distance that the seat has built
    TICKETS_HELD = auto()  # how many tickets the seat holds, up to 12
    LOG_PRIOR = auto()  # the logarithm of the share of all tickets that it holds


@unique
class Figure(IntEnum):
    """What the value and the critic foresee of a game's end, from the side of the seat.

    The search ranks moves by the first two. The others say where a move's gain comes from.
    """

    WIN = 0  # its share of the win
    LEAD = auto()  # its points less those of the best opponent
    ROUTES = auto()  # its points for routes
    TICKETS = auto()  # its points for tickets, less those of the ones that fail
    THEIR_ROUTES = auto()  # the opponents' mean points for routes
    THEIR_TICKETS = auto()  # their mean net points for tickets
    LONGEST_PATH = auto()  # whether it has the longest path
    ENDS_GAME = auto()  # whether it is the one who starts the last round


CHANCE_FIGURES = (Figure.WIN.value, Figure.LONGEST_PATH.value, Figure.ENDS_GAME.value)


def _names(*lists: type[IntEnum], prefix: str = "") -> tuple[str, ...]:
    """Return the names of some lists of inputs, whose numbers must run on from 0."""
    members = [member for each in lists for member in each]
    assert members == list(range(len(members)))
    return tuple(prefix + member.name for member in members)


STATE_NAMES = _names(PlanInput, StateInput)
HOLDING_NAMES = _names(PlanInput, HoldingInput)
ACTION_NAMES = _names(ActionInput)
TICKET_NAMES = _names(TicketInput)
FIGURE_NAMES = _names(Figure)
# The correction of the search's chance has three terms for each stage of the game.
STAGES = "opening", "middle", "end", "last round"
CALIBRATION_NAMES = (
    *(f"{stage}: {term}" for stage in STAGES for term in ("search", "value", "shift")),
    "extra players",
)
# The critic also sees the rival's last decision as the rival saw it, with the action that it chose.
CRITIC_NAMES = (
    *STATE_NAMES,
    *_names(PlanInput, StateInput, prefix="rival state: "),
    *_names(ActionInput, prefix="rival action: "),
)

FIGURES = len(FIGURE_NAMES)
STATE_INPUTS = len(STATE_NAMES)
HOLDING_INPUTS = len(HOLDING_NAMES)
ACTION_INPUTS = len(ACTION_NAMES)
TICKET_INPUTS = len(TICKET_NAMES)
CRITIC_INPUTS = len(CRITIC_NAMES)
DECISION_INPUTS = STATE_INPUTS + ACTION_INPUTS
