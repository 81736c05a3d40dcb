"""What the planner values. Prices are in points; `benchmarks/tune_ttr.py` tunes the defaults."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    # Time and trains
    turn: float = 2.9  # what the opponents gain while one spends a turn
    train: float = 0.84  # what an unplanned train will earn, after its turns and cards
    points: float = 1.0  # of a route's own point
    overrun: float = 1.8  # for each turn that a campaign needs beyond the expected end
    doubt: float = 2.4  # turns by which the tickets' time may be misjudged
    rival_route: float = 3.7  # trains that an opponent lays in a claim
    rival_waste: float = 0.15  # spare cards that an opponent draws for each train left

    # Cards
    any_card: float = 0.64  # draws for each missing card
    narrow_card: float = 1.4  # further draws for the depth of the colours that lack most
    grey_card: float = 0.55  # a card missing for a grey route, against one for a coloured route
    scarcity: float = 0.5  # how far counting the seen cards changes a colour's difficulty
    card_price: float = 0.43  # in choosing a way between cities: of a card not yet in hand
    locomotive: float = 0.66  # of keeping one for later
    spare_card: float = 0.37  # of a card that no planned route needs
    ticket_cards: float = 0.47  # extra for cards that the tickets' routes need
    secrecy: float = 0.12  # of drawing unseen

    # Routes
    exposure: float = 0.59  # of each route that tickets depend on, until it is claimed
    line: float = 15.0  # the swing of the longest path bonus
    rival_line: float = 0.42  # the share of an opponent's trains that will lengthen their line
    hazard: float = 0.017  # the chance a turn that an opponent takes any given route
    near_hazard: float = 0.022  # further, at the ends of their network
    gap_hazard: float = 0.12  # further, between two parts of their network
    long_hazard: float = 0.038  # further, for a long route
    denial: float = 0.15  # of each point that a route's loss costs an opponent
    patience: float = 0.41  # of waiting to claim, which keeps the plan open and hidden
    hurry: float = 1.4  # turns to spare, below which routes are claimed before it is too late
    off_plan: float = 3.7  # against a claim outside the campaign

    # Tickets
    ticket_draw: float = 3.8  # the gain, beyond the turn, that makes new tickets worth the risk
    ticket_margin: float = 2.3  # turns to leave spare when taking tickets on
    ticket_caution: float = 2.2  # against each ticket kept that is not yet joined
