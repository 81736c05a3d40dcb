"""How soon the opponents could end the game, and which routes they seem to need."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

from solvers.ttr.planner.paths import open_network
from solvers.ttr.rules.board import Route, Ticket, trains_in
from solvers.ttr.rules.moves import Phase
from solvers.ttr.rules.view import View

_PROBABLE = 0.5  # the chance from which an opponent is said to need a route
_NEGLIGIBLE = 0.03  # a ticket with a lower chance is ignored
_ROUTES_TESTED = 6  # for each opponent


@dataclass(frozen=True)
class Block:
    """A route that an opponent probably needs, and what its loss would do to a likely ticket."""

    route: Route
    seat: int  # the opponent
    chance: float  # that they hold a ticket whose shortest way needs it
    extra_trains: int  # that the ticket would take without it, or 0 if it would be cut off
    ticket: Ticket  # the likeliest that needs it


def race_clock(view: View) -> tuple[int | None, ...]:
    """Return the fewest turns in which each seat could start the last round, given any cards.

    That is 0 once it has started, and None if the open routes cannot take so many trains.
    """

    def turns(seat: int) -> int | None:
        rules = view.board.rules
        trains = view.trains_of(seat)
        to_place = trains - rules.last_round_trains
        cards = view.players[seat].cards
        if cards is None:
            cards = rules.starting_cards
        if seat == view.seat and view.phase is Phase.SECOND_CARD:
            cards += 1
        routes = sorted(view.routes_open_to(seat), key=lambda route: route.length)
        lengths = {route.cities: route.length for route in routes if route.length <= trains}
        longest_first = sorted(lengths.values(), reverse=True)
        for claims, placed in enumerate(accumulate(longest_first), 1):
            if placed >= to_place:
                return claims + math.ceil(max(0, to_place - cards) / 2)
        return None

    return tuple(0 if view.turns_left else turns(seat) for seat in range(len(view.players)))


def find_blocks(view: View, guesses: Mapping[int, Mapping[Ticket, float]]) -> tuple[Block, ...]:
    """Return the routes that opponents probably need, the costliest to lose first.

    `guesses` has each opponent's chance of holding each ticket, the likeliest first.
    """
    blocks = [block for seat in guesses for block in _blocks_against(view, seat, guesses[seat])]
    return tuple(sorted(blocks, key=lambda b: -b.chance * (b.extra_trains or math.inf)))


def _blocks_against(view: View, seat: int, chances: Mapping[Ticket, float]) -> Iterator[Block]:
    """Yield the routes that one opponent probably needs, if it has claimed any yet."""
    owned = view.players[seat].routes
    if not owned:
        return
    network = open_network(view, seat, owned)
    paths = {}
    for ticket, chance in chances.items():
        if chance >= _NEGLIGIBLE and network.joins(*ticket.cities):
            path = network.path(*ticket.cities)
            if trains_in(path) <= view.trains_of(seat):
                paths[ticket] = path
    demand = {
        route: sum(chances[ticket] for ticket, path in paths.items() if route in path)
        for route in view.open_routes
    }
    wanted = [route for route in demand if demand[route] >= _PROBABLE]
    for route in sorted(wanted, key=lambda route: -demand[route])[:_ROUTES_TESTED]:
        without = open_network(view, seat, owned, route)
        hurt = [t for t, path in paths.items() if without.trains(*t.cities) != trains_in(path)]
        chance = 1 - math.prod(1 - chances[ticket] for ticket in hurt)
        if chance >= _PROBABLE:
            longer = without.trains(*hurt[0].cities)
            extra = 0 if longer is None else longer - trains_in(paths[hurt[0]])
            yield Block(route, seat, round(chance, 3), extra, hurt[0])
