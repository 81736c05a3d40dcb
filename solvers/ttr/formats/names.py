"""How cards, routes, tickets and stations are named in JSON. Readers raise `BadInput`."""

from collections import Counter
from collections.abc import Callable, Container, Iterable
from functools import partial
from typing import Annotated, Any, TypeVar

import msgspec

from solvers.errors import BadInput, located
from solvers.ttr.rules.board import Board, City, Route, Ticket, trains_in
from solvers.ttr.rules.cards import CARDS, COLOURS, FULL_DECK, GREY, Cards, add, colour_named
from solvers.wording import counted

T = TypeVar("T")
Json = dict[str, Any]
Count = Annotated[int, msgspec.Meta(ge=0, le=1000)]
Names = list[list[str]]


def route_name(route: Route) -> list[str]:
    """Return a route as JSON names it: `[city, city, colour]`."""
    return [route.a, route.b, route.colour]


def ticket_names(tickets: Iterable[Ticket]) -> Names:
    """Return tickets as JSON names them, each as `[city, city]`."""
    return [[ticket.a, ticket.b] for ticket in tickets]


def each(field: str, items: Iterable[Any], read: Callable[[Any], T]) -> tuple[T, ...]:
    """Return what `read` makes of each item of a JSON list. An error names `field[index]`."""
    results = []
    for index, item in enumerate(items):
        with located(f"{field}[{index}]"):
            results.append(read(item))
    return tuple(results)


def read_card(name: str) -> str:
    """Return the kind of card that a word such as "Red" or "wild" means."""
    return colour_named(name, "card", CARDS)


def read_cards(field: str, counts: dict[str, int]) -> Cards:
    """Return the cards in a JSON object of counts. An error names the `field`."""
    cards: Counter[str] = Counter()
    with located(field):
        for name, count in counts.items():
            if count < 0:
                raise BadInput(f"the number of {read_card(name)} cards is negative")
            cards[read_card(name)] += count
        for card, count in cards.items():
            if count > FULL_DECK[card]:
                raise BadInput(f"{count} {card} cards, but the game has {FULL_DECK[card]}")
    return add(cards, {})


def read_tickets(board: Board, field: str, names: Names, held: set[Ticket]) -> tuple[Ticket, ...]:
    """Return the named tickets, and add them to `held`. One that is there already is an error."""

    def read(name: list[str]) -> Ticket:
        if len(name) != 2:
            raise BadInput("a ticket is [city, city]")
        ticket = board.ticket(*name)
        if ticket in held:
            raise BadInput(f"the ticket {ticket} is listed twice")
        held.add(ticket)
        return ticket

    return each(field, names, read)


def routes_named(board: Board, name: list[str]) -> list[Route]:
    """Return the routes that `[city, city, colour]` names: one, or both halves of a grey double."""
    if len(name) not in (2, 3):
        raise BadInput("a route is [city, city, colour]")
    a, b = board.city(name[0]), board.city(name[1])
    routes = board.between(a, b)
    if not routes:
        raise BadInput(f"no route joins {a} and {b} directly")
    colours = list(dict.fromkeys(route.colour for route in routes))
    if len(name) == 2 and len(colours) > 1:
        raise BadInput(f"{routes[0]} is a double route; add its colour, {' or '.join(colours)}")
    colour = colour_named(name[2], "colour", (*COLOURS, GREY)) if len(name) == 3 else colours[0]
    if colour not in colours:
        raise BadInput(f"the route {routes[0]} is {' or '.join(colours)}, not {colour}")
    return [route for route in routes if route.colour == colour]


def first_free(halves: list[Route], taken: Container[Route]) -> Route | None:
    """Return the first of these routes that is not taken, or None."""
    return next((route for route in halves if route not in taken), None)


def read_owned_routes(board: Board, names: list[Names]) -> list[tuple[Route, ...]]:
    """Return each player's routes. Raises `BadInput` if they could not all be owned at once."""
    owners: dict[Route, int] = {}

    def claim(seat: int, name: list[str]) -> Route:
        halves = routes_named(board, name)
        route = first_free(halves, owners)
        if route is None:
            first = owners[halves[0]]
            raise BadInput(f"the route {halves[0]} is owned twice; players[{first}] has it already")
        for twin in board.between(*route.cities):
            if owners.get(twin) == seat:
                raise BadInput(f"{route} is owned twice: nobody may own both halves of a double")
            if twin in owners and len(names) < board.rules.players_for_doubles:
                raise BadInput(
                    f"{route} is owned twice: with {len(names)} players, the half that "
                    f"players[{owners[twin]}] has closes the other half of the double"
                )
        owners[route] = seat
        return route

    owned = []
    for seat, listed in enumerate(names):
        field = f"players[{seat}].routes"
        routes = each(field, listed, partial(claim, seat))
        if (used := trains_in(routes)) > board.trains:
            raise BadInput(f"{field}: {counted(used, 'train')}, but a player has {board.trains}")
        owned.append(routes)
    return owned


def read_stations(board: Board, names: list[list[str]]) -> list[tuple[City, ...]]:
    """Return the cities of each player's stations. Raises `BadInput` if they break the rules."""
    built: set[City] = set()

    def build(name: str) -> City:
        if (city := board.city(name)) in built:
            raise BadInput(f"{city} has two stations")
        built.add(city)
        return city

    for seat, listed in enumerate(names):
        if len(listed) > board.stations:
            most = f"a player has {board.stations}" if board.stations else "this map has none"
            raise BadInput(f"players[{seat}].stations: {len(listed)} are listed, but {most}")
    return [each(f"players[{seat}].stations", listed, build) for seat, listed in enumerate(names)]
