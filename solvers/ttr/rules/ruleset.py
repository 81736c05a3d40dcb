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
    most_players: int = 5
    ties_to_longer_path: bool = False  # or only to the holder of the longest of all
    wild_is_whole_draw: bool = True  # whether a face-up locomotive counts as two cards
    wilds_reset_display: bool = True  # when three are face up
    wild_on_plain_routes: bool = True  # or locomotives stand in only on tunnels and ferries
    ferry_barter: int = 0  # any so many cards may replace one on a ferry; 0 if none may
    long_route_barter: int = 0  # the same, on a route of at least
    long_route: int = 9  # so many trains


USUAL = Ruleset()
