"""How the simulator's players play, and guess. `benchmarks/tune_expert.py` tunes the defaults."""

from typing import NamedTuple


class Style(NamedTuple):
    """Most are in points. A name that ends in a condition counts only when that holds."""

    # The price of a route on the way to a ticket
    way_train: float = 1.55
    way_turn: float = 3.4
    way_card: float = 0.4  # for each card not yet in hand
    way_least: float = 0.2  # for each train: even a six costs something
    way_pull: float = 0.5  # off a route that touches a city of another ticket
    way_frugal: float = 4.0  # more for each train, when the best way is too long
    give_up: float = 3.0  # turns beyond the expected end, from which a ticket is dropped

    # The clock
    rival_route: float = 3.7  # trains that an opponent lays in a claim
    rival_waste: float = 0.15  # spare cards that an opponent draws for each train
    useful_cards: float = 0.75  # the share of a hand that a new plan can use
    slack: float = 1.0  # turns beyond the expected end that extras may take

    # The worth of an extra route
    extra_train: float = 0.8
    extra_card: float = 0.7
    extra_card_late: float = 3.0
    extra_grey: float = 0.7  # a card missing for a grey route, against one for a coloured route
    extra_depth: float = 0.3  # for each card that its colour lacks already
    extra_line: float = 0.7  # for each train that lengthens the line
    extra_touch: float = 0.5
    extra_gap: float = 2.0  # between two parts of an opponent's network
    extra_finish: float = 2.0  # if it leaves two trains or fewer
    extra_loyalty: float = 1.0  # if it was in the last plan

    # The worth of claiming now, against drawing
    claim: float = -1.0
    claim_core: float = 0.8
    claim_short: float = 1.0  # a ticket's route, divided by its length
    claim_length: float = 0.1
    claim_contested: float = 0.6  # for each end that an opponent has reached
    claim_joined: float = 0.2  # for each end on one's own network
    claim_gap: float = 1.0  # a ticket's route between two parts of one's own network
    claim_crowd: float = 0.3  # for each opponent beyond the first
    claim_wild: float = 0.8  # against each locomotive, while cards are still to be drawn
    claim_haste: float = 4.0
    hurry: float = 2.0  # turns to spare, below which haste begins
    block: float = 0.0  # a gap that an opponent has just opened
    block_train: float = 0.7
    block_card: float = 0.7  # for each card that the plan needed

    # The worth of a card
    card_depth: float = 0.2  # for each that its colour lacks
    card_core: float = 0.5
    card_spare: float = 0.15  # of one that the plan does not need, for each held
    card_wild: float = 0.3
    card_blind: float = 0.2

    # Drawing and keeping tickets
    draw: float = -1.0
    draw_trains: float = 1.0
    draw_time: float = 1.0
    draw_cities: float = 0.5
    draw_core: float = 1.5  # against each route that tickets still need
    keep_price: float = 1.0
    keep_caution: float = 2.0
    keep_margin: float = 3.0  # turns
    keep_doubt: float = 2.4  # turns


class Clues(NamedTuple):
    """What each fact about a set of tickets adds to the logarithm of its likelihood."""

    explained: float = 0.4  # the price of its way that the player's routes have paid
    unpaid: float = -0.02  # the price that is left
    unpaid_late: float = -0.2  # the same, times the share of the trains that are laid
    out_of_reach: float = -2.0  # tickets
    points: float = 0.0
    reached: float = 0.3  # ends of tickets that the routes touch
    dead_ends: float = 0.5  # ends of tickets at which a line stops
    done: float = 0.0  # tickets
