"""What an edition may change. A board's data names what differs from the USA's rules."""

from typing import NamedTuple


class Ruleset(NamedTuple):
    """The rules that differ between editions. The Python rules and the kernels both read these."""

    starting_cards: int = 4
    opening_tickets: int = 3  # dealt to each player, besides any long ticket
    opening_keep: int = 2  # the fewest of those that must be kept
    opening_returns_leave: bool = False  # whether the others leave the game, or go under the deck
    drawn_tickets: int = 3
    drawn_keep: int = 1
    drawn_returns_leave: bool = False
    players_for_doubles: int = 4  # with fewer, claiming one half of a double closes the other
    tunnel_cards: int = 3  # turned up for an attempt
    last_round_trains: int = 2  # a player left with no more than this starts the last round
    longest_path_bonus: int = 10
    most_tickets_bonus: int = 0  # for the most completed tickets
    station_points: int = 4  # for each that is left unused


USUAL = Ruleset()
