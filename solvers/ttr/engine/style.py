"""How the simulator's players play, and guess. `benchmarks/tune_expert.py` tunes the defaults."""

from typing import NamedTuple


class Style(NamedTuple):
    """Most are in points. A name that ends in a condition counts only when that holds."""

    # The price of a route on the way to a ticket
    way_train: float = 1.56
    way_turn: float = 4.7
    way_card: float = 0.55  # for each card not yet in hand
    way_least: float = -0.19  # for each train: even a six costs something
    way_pull: float = 1.34  # off a route that touches a city of another ticket
    way_frugal: float = 1.99  # more for each train, when the best way is too long
    give_up: float = 2.87  # turns beyond the expected end, from which a ticket is dropped

    # The clock
    rival_route: float = 10.38  # trains that an opponent lays in a claim
    rival_waste: float = -0.63  # spare cards that an opponent draws for each train
    useful_cards: float = 1.32  # the share of a hand that a new plan can use
    slack: float = 1.89  # turns beyond the expected end that extras may take

    # The worth of an extra route
    extra_train: float = 0.64
    extra_card: float = 1.51
    extra_card_late: float = 6.0
    extra_grey: float = 0.07  # a card missing for a grey route, against one for a coloured route
    extra_depth: float = 1.2  # for each card that its colour lacks already
    extra_line: float = 0.78  # for each train that lengthens the line
    extra_touch: float = 1.52
    extra_gap: float = -1.15  # between two parts of an opponent's network
    extra_finish: float = 1.46  # if it leaves two trains or fewer
    extra_loyalty: float = 0.93  # if it was in the last plan

    # The worth of claiming now, against drawing
    claim: float = -6.79
    claim_core: float = -0.93
    claim_short: float = 1.51  # a ticket's route, divided by its length
    claim_length: float = 0.75
    claim_contested: float = 1.61  # for each end that an opponent has reached
    claim_joined: float = 0.41  # for each end on one's own network
    claim_gap: float = 0.22  # a ticket's route between two parts of one's own network
    claim_crowd: float = -0.11  # for each opponent beyond the first
    claim_wild: float = 1.82  # against each locomotive, while cards are still to be drawn
    claim_haste: float = 8.43
    hurry: float = 0.79  # turns to spare, below which haste begins
    block: float = 1.25  # a gap that an opponent has just opened
    block_train: float = 0.64
    block_card: float = 1.37  # for each card that the plan needed

    # The worth of a card
    card_depth: float = 0.24  # for each that its colour lacks
    card_core: float = 0.91
    card_spare: float = -1.79  # of one that the plan does not need, for each held
    card_wild: float = -0.27
    card_blind: float = 0.96

    # Drawing and keeping tickets
    draw: float = -4.44
    draw_trains: float = 1.85
    draw_time: float = 2.9
    draw_cities: float = -0.05
    draw_core: float = 2.46  # against each route that tickets still need
    keep_price: float = 0.57
    keep_caution: float = 1.16
    keep_margin: float = -3.89  # turns
    keep_doubt: float = 4.69  # turns


class Clues(NamedTuple):
    """What each fact about a set of tickets adds to the logarithm of its likelihood."""

    explained: float = 0.192  # the price of its way that the player's routes have paid
    unpaid: float = -0.109  # the price that is left
    unpaid_late: float = -0.165  # the same, times the share of the trains that are laid
    out_of_reach: float = -1.32  # tickets
    points: float = 0.073
    reached: float = 1.296  # ends of tickets that the routes touch
    dead_ends: float = -0.214  # ends of tickets at which a line stops
    done: float = 0.463  # tickets


class Traits(NamedTuple):
    """What each trait of a move adds to its prior, in points. See `solvers/ttr/priors.py`."""

    value: float = 0.5  # the planner's
    value_late: float = -0.09
    liked_late: float = 0.79  # by the policy
    blind_late: float = 0.01
    locomotive: float = -1.11
    claimed: float = -1.95
    claimed_late: float = 1.08
    claimed_value: float = 0.51
    core: float = 1.88
    core_late: float = -2.23
    planned: float = -2.96
    length: float = 0.6
    wild: float = -0.22
    contested: float = 0.89  # ends that an opponent has reached
    joined: float = 0.71  # ends on one's own network
    grey: float = 1.42
    keep_value: float = 1.01
    keep_liked: float = 1.22
    keep_count: float = 3.62
    keep_points: float = -0.54
