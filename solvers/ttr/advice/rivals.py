"""What the opponents can do, and what they seem to need: the race clock and blocks."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

from solvers.ttr.planner.paths import open_network
from solvers.ttr.rules.board import Route, Ticket, trains_in
from solvers.ttr.rules.moves import Phase
from solvers.ttr.rules.view import View

_PROBABLE, _WORTH_TRACING, _ROUTES_TESTED = 0.5, 0.03, 6  # two chances, and a count


@dataclass(frozen=True)
class Block:
    """A route that an opponent probably needs, and what its loss would do to a likely ticket."""

    route: Route
    seat: int
    chance: float  # that they hold a ticket whose shortest way needs it
    extra_trains: int  # 0 if the ticket could not be joined at all
    ticket: Ticket


def race_clock(view: View) -> tuple[int | None, ...]:
    """The fewest turns in which each seat could start the last round, if every card suited it.

    That is 0 once it has started, and None if the open routes cannot take so many trains.
    """

    def turns(seat: int) -> int | None:
        trains, rules = view.trains_of(seat), view.board.rules
        to_lay, cards = trains - rules.last_round_trains, view.players[seat].cards
        cards = rules.starting_cards if cards is None else cards
        cards += seat == view.seat and view.phase is Phase.SECOND_CARD
        routes = sorted(view.routes_open_to(seat), key=lambda route: route.length)
        lengths = {route.cities: route.length for route in routes if route.length <= trains}
        laid = accumulate(sorted(lengths.values(), reverse=True))
        claims = next((count for count, most in enumerate(laid, 1) if most >= to_lay), None)
        return claims and claims + math.ceil(max(0, to_lay - cards) / 2)

    return tuple(0 if view.turns_left else turns(seat) for seat in range(len(view.players)))


def find_blocks(view: View, guesses: Mapping[int, Mapping[Ticket, float]]) -> tuple[Block, ...]:
    """The costliest first. `guesses` has the chance of each ticket, for each opponent."""
    blocks = []
    for seat, chances in guesses.items():
        owned, trains = view.players[seat].routes, view.trains_of(seat)
        network = open_network(view, seat, owned)
        likely = (t for t, n in chances.items() if n >= _WORTH_TRACING and network.joins(*t.cities))
        ways = {t: way for t in likely if trains_in(way := network.path(*t.cities)) <= trains}
        need = {r: sum(chances[t] for t in ways if r in ways[t]) for r in view.open_routes}
        needed = sorted((r for r in need if owned and need[r] >= _PROBABLE), key=lambda r: -need[r])
        for route in needed[:_ROUTES_TESTED]:
            without = open_network(view, seat, owned, route)
            hurt = [t for t, way in ways.items() if without.trains(*t.cities) != trains_in(way)]
            if (chance := 1 - math.prod(1 - chances[ticket] for ticket in hurt)) >= _PROBABLE:
                longer = without.trains(*hurt[0].cities)
                extra = 0 if longer is None else longer - trains_in(ways[hurt[0]])
                blocks.append(Block(route, seat, round(chance, 3), extra, hurt[0]))
    return tuple(sorted(blocks, key=lambda b: -b.chance * (b.extra_trains or math.inf)))
