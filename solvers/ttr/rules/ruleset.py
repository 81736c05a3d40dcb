"""The rules that an edition may change. A board's data names those that differ from the USA's."""

from typing import NamedTuple


class Ruleset(NamedTuple):
    """The rules that differ between editions. The Python rules and the kernels both read these."""

    starting_cards: int = 4
    opening_tickets: int = 3  # dealt to each player, besides any long ticket
    opening_keep: int = 2  # the fewest of those that must be kept
    opening_returns_leave: bool = False  # whether the others leave the game, or go under the deck
    drawn_tickets: int = 3  # offered by a later draw of tickets
    drawn_keep: int = 1  # the fewest of those that must be kept
    drawn_returns_leave: bool = False  # whether the others leave the game, or go under the deck
    players_for_doubles: int = 4  # with fewer, claiming one half of a double closes the other
    tunnel_cards: int = 3  # how many cards are turned up for an attempt on a tunnel
    last_round_trains: int = 2  # a player left with no more than this starts the last round
    longest_path_bonus: int = 10
    most_tickets_bonus: int = 0  # the Globetrotter bonus, for the most completed tickets
    station_points: int = 4  # for each station that is left unused
    most_players: int = 5
    # Whether the longer path breaks a tie. If not, only the longest path of all does.
    ties_to_longer_path: bool = False
    wild_is_whole_draw: bool = True  # whether a face-up locomotive counts as two cards
    wilds_reset_display: bool = True  # whether three face-up locomotives clear the display
    wild_on_plain_routes: bool = True  # if not, locomotives count only on tunnels and ferries
    ferry_barter: int = 0  # how many cards of any kind may replace one on a ferry; 0 if none may
    long_route_barter: int = 0  # how many may replace one on a long route; 0 if none may
    long_route: int = 9  # the fewest trains in a long route


USA_RULES = Ruleset()
