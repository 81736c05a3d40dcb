"""Positions, tables, moves and results as JSON values. `docs/ticket-to-ride.md` has the fields."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial
from typing import Annotated, Any, TypeVar

import msgspec

from solvers.documents import convert
from solvers.errors import BadInput, located, quoted, unknown
from solvers.files import MEGABYTE
from solvers.ttr.board import Board, Route, Ticket, load_board, trains_in
from solvers.ttr.cards import CARDS, COLOURS, FULL_DECK, GREY, LOCOMOTIVE, Cards, add, total
from solvers.ttr.moves import Claim, DrawCard, DrawTickets, Keep, Move, Pass, Phase, TakeCard
from solvers.ttr.piles import DISPLAY_SIZE
from solvers.ttr.rules import MAX_PLAYERS, OPENING_KEEP, STARTING_CARDS, TICKETS_OFFERED
from solvers.ttr.scoring import Holding, Outcome
from solvers.ttr.view import PLAYERS_FOR_DOUBLES, Seen, View
from solvers.wording import counted

MAX_FILE_BYTES = MEGABYTE

T = TypeVar("T")
Json = dict[str, Any]
Count = Annotated[int, msgspec.Meta(ge=0, le=1000)]
Names = list[list[str]]

_SYNONYMS = {"gray": GREY, "purple": "pink", "wild": LOCOMOTIVE, "locomotives": LOCOMOTIVE}


class _Player(msgspec.Struct):
    routes: Names
    cards: Count | None = None
    known_cards: dict[str, int] | None = None
    tickets: Count | None = None


class _Position(msgspec.Struct):
    players: list[Any]
    tickets: Names
    map: str = "usa"
    seat: Count = 0
    phase: str | None = None
    hand: dict[str, int] | None = None
    offered: Names | None = None
    keep_at_least: Count | None = None
    face_up: list[str] | None = None
    deck: Count | None = None
    discards: dict[str, int] | None = None
    ticket_deck: Count | None = None
    turns_left: Count | None = None


class _Holding(msgspec.Struct):
    routes: Names
    tickets: Names


class _Table(msgspec.Struct):
    players: list[Any]
    map: str = "usa"


class _Move(msgspec.Struct):
    claim: list[str] | None = None
    pay: dict[str, Count] = {}
    half: Count | None = None
    draw: str | None = None
    slot: Count | None = None
    keep: Names | None = None
    pass_: bool = msgspec.field(default=False, name="pass")


def read_position(value: Any) -> View:
    """The view that a JSON position describes. Raises `BadInput`, naming the field.

    >>> view = read_position({"tickets": [["denver", "EL PASO"]], "players": [{"routes": []}] * 2})
    >>> view.tickets, view.hand
    ((Ticket(a='Denver', b='El Paso', points=4),), None)
    """
    given = convert(value, _Position)
    board = _board(given.map)
    rows = _players(given.players, _Player)
    if given.seat >= len(rows):
        raise BadInput(f"seat: {given.seat} is not among the seats 0 to {len(rows) - 1}")
    if given.turns_left is not None and not 1 <= given.turns_left <= len(rows):
        raise BadInput(f"turns_left: it is null until the last round, then 1 to {len(rows)}")
    owned = _owned_routes(board, [row.routes for row in rows])
    held: set[Ticket] = set()
    tickets = _tickets(board, "tickets", given.tickets, held)
    offered = _tickets(board, "offered", given.offered or [], held)
    phase, keep_at_least = _phase(given, len(offered))
    hand = None if given.hand is None else _cards("hand", given.hand)
    discards = _cards("discards", given.discards or {})
    face_up = _each("face_up", given.face_up or [], _card)
    if len(face_up) > DISPLAY_SIZE:
        raise BadInput(f"face_up: {len(face_up)} cards, but the display holds {DISPLAY_SIZE}")
    with located("hand, face_up and discards together"):
        _cards_exist(Counter(face_up) + Counter(hand) + Counter(discards))
    if (given.deck or 0) > total(FULL_DECK):
        raise BadInput(f"deck: {given.deck} cards, but the game has {total(FULL_DECK)}")

    players = []
    for seat, (row, routes) in enumerate(zip(rows, owned, strict=True)):
        mine = seat == given.seat
        cards = total(hand) if mine and hand is not None else row.cards
        known = _cards(f"players[{seat}].known_cards", row.known_cards or {})
        kept = len(tickets) if mine else OPENING_KEEP if row.tickets is None else row.tickets
        players.append(Seen(routes, cards, known, kept))
    in_hands = sum(STARTING_CARDS if p.cards is None else p.cards for p in players)
    spare_cards = total(FULL_DECK) - in_hands - len(face_up) - total(discards)
    spare_tickets = len(board.tickets) - len(offered) - sum(p.tickets for p in players)
    return View(
        board=board,
        players=tuple(players),
        seat=given.seat,
        phase=phase,
        hand=hand,
        tickets=tickets,
        offered=offered,
        keep_at_least=keep_at_least,
        face_up=face_up,
        deck=max(0, spare_cards) if given.deck is None else given.deck,
        discards=discards,
        ticket_deck=max(0, spare_tickets) if given.ticket_deck is None else given.ticket_deck,
        turns_left=given.turns_left,
    )


def write_position(view: View) -> Json:
    return {
        "map": view.board.name,
        "seat": view.seat,
        "phase": view.phase.value,
        "hand": None if view.hand is None else dict(view.hand),
        "tickets": ticket_names(view.tickets),
        "offered": ticket_names(view.offered),
        "keep_at_least": view.keep_at_least,
        "face_up": list(view.face_up),
        "deck": view.deck,
        "discards": dict(view.discards),
        "ticket_deck": view.ticket_deck,
        "turns_left": view.turns_left,
        "players": [
            {
                "routes": [route_name(route) for route in player.routes],
                "cards": player.cards,
                "known_cards": dict(player.known_cards),
                "tickets": player.tickets,
            }
            for player in view.players
        ],
    }


def read_table(value: Any) -> list[Holding]:
    """The holdings of a finished table, ready for `score`. Raises `BadInput`."""
    given = convert(value, _Table)
    board = _board(given.map)
    rows = _players(given.players, _Holding)
    held: set[Ticket] = set()
    return [
        Holding(routes, _tickets(board, f"players[{seat}].tickets", rows[seat].tickets, held))
        for seat, routes in enumerate(_owned_routes(board, [row.routes for row in rows]))
    ]


def write_outcome(outcome: Outcome) -> Json:
    players = [
        {
            "routes": each.route_points,
            "tickets": each.ticket_points,
            "longest_path": each.longest_path.trains,
            "bonus": each.bonus,
            "total": each.total,
        }
        for each in outcome.scores
    ]
    return {"players": players, "winners": list(outcome.winners)}


def read_move(value: Any, view: View) -> Move:
    """The move that a JSON value names; `View.check` says if it is legal. Raises `BadInput`."""
    given = convert(value, _Move)
    if sum(kind is not None for kind in (given.claim, given.draw, given.keep)) + given.pass_ != 1:
        raise BadInput('a move has exactly one of "claim", "draw", "keep" and "pass"')
    if given.claim is not None:
        halves = _routes_named(view.board, given.claim)
        if given.half is not None and given.half < len(halves):
            halves = [halves[given.half]]
        return Claim(_first_free(halves, view.owners) or halves[0], _cards("pay", given.pay))
    if given.keep is not None:
        return Keep(_tickets(view.board, "keep", given.keep, set()))
    if given.draw is None:
        return Pass()
    piles: dict[str, Move] = {"deck": DrawCard(), "tickets": DrawTickets()}
    return piles.get(given.draw.strip().lower()) or TakeCard(_card(given.draw), given.slot)


def write_move(move: Move) -> Json:
    match move:
        case Claim(route, pay):
            return {"claim": route_name(route), "pay": dict(pay)}
        case TakeCard(card):
            return {"draw": card}
        case DrawCard():
            return {"draw": "deck"}
        case DrawTickets():
            return {"draw": "tickets"}
        case Keep(tickets):
            return {"keep": ticket_names(tickets)}
        case Pass():
            return {"pass": True}


def write_exact_move(move: Move, board: Board) -> Json:
    """A move for a save: it also says which of two alike cards or grey tracks was meant."""
    value = write_move(move)
    if isinstance(move, TakeCard) and move.slot is not None:
        value["slot"] = move.slot
    if isinstance(move, Claim) and len(halves := _routes_named(board, value["claim"])) > 1:
        value["half"] = halves.index(move.route)
    return value


def route_name(route: Route) -> list[str]:
    return [route.a, route.b, route.colour]


def ticket_names(tickets: Iterable[Ticket]) -> Names:
    return [[ticket.a, ticket.b] for ticket in tickets]


def _each(field: str, items: Iterable[Any], read: Callable[[Any], T]) -> tuple[T, ...]:
    results = []
    for index, item in enumerate(items):
        with located(f"{field}[{index}]"):
            results.append(read(item))
    return tuple(results)


def _board(name: str) -> Board:
    with located("map"):
        return load_board(name)


def _players(rows: list[Any], shape: type[T]) -> tuple[T, ...]:
    """One player is allowed: someone may want advice on, or a score for, just their own routes."""
    if not 1 <= len(rows) <= MAX_PLAYERS:
        raise BadInput(f"players: {len(rows)} are listed, but the game is for 2 to {MAX_PLAYERS}")
    return _each("players", rows, lambda row: convert(row, shape))


def _phase(given: _Position, offered: int) -> tuple[Phase, int]:
    """The phase, and how many tickets must be kept."""
    default = Phase.KEEP_TICKETS if offered else Phase.TURN
    name = (given.phase or default).strip().lower().replace("_", "-").replace(" ", "-")
    if name not in list(Phase):
        raise unknown("phase", name, Phase)
    if (name == Phase.KEEP_TICKETS) != bool(offered):
        raise BadInput('offered: it lists tickets exactly when the phase is "keep-tickets"')
    if offered > TICKETS_OFFERED:
        raise BadInput(f"offered: {offered} tickets, but at most {TICKETS_OFFERED} are drawn")
    if not offered:
        return Phase(name), 0
    keep = given.keep_at_least or min(offered, 1 if given.tickets else OPENING_KEEP)
    if keep > offered:
        raise BadInput(f"keep_at_least: {keep} cannot be kept of {offered} offered")
    return Phase(name), keep


def _colour(name: str, kind: str, choices: Sequence[str]) -> str:
    word = name.strip().lower()
    word = _SYNONYMS.get(word, word)
    if word not in choices:
        raise BadInput(f"unknown {kind} {quoted(name)}; use {', '.join(choices)}")
    return word


def _card(name: str) -> str:
    return _colour(name, "card", CARDS)


def _cards(field: str, counts: dict[str, int]) -> Cards:
    cards: Counter[str] = Counter()
    with located(field):
        for name, count in counts.items():
            if count < 0:
                raise BadInput(f"the number of {_card(name)} cards is negative")
            cards[_card(name)] += count
        _cards_exist(cards)
    return add(cards, {})


def _cards_exist(cards: Counter[str]) -> None:
    for card, count in cards.items():
        if count > FULL_DECK[card]:
            raise BadInput(f"{count} {card} cards, but the game has {FULL_DECK[card]}")


def _tickets(board: Board, field: str, names: Names, held: set[Ticket]) -> tuple[Ticket, ...]:
    def read(name: list[str]) -> Ticket:
        if len(name) != 2:
            raise BadInput("a ticket is [city, city]")
        ticket = board.ticket(*name)
        if ticket in held:
            raise BadInput(f"the ticket {ticket} is listed twice")
        held.add(ticket)
        return ticket

    return _each(field, names, read)


def _routes_named(board: Board, name: list[str]) -> list[Route]:
    """The route with this name, or both halves of a grey double."""
    if len(name) not in (2, 3):
        raise BadInput("a route is [city, city, colour]")
    a, b = board.city(name[0]), board.city(name[1])
    routes = board.between(a, b)
    if not routes:
        raise BadInput(f"no route joins {a} and {b} directly")
    colours = list(dict.fromkeys(route.colour for route in routes))
    if len(name) == 2 and len(colours) > 1:
        raise BadInput(f"{routes[0]} is a double route; add its colour, {' or '.join(colours)}")
    colour = _colour(name[2], "colour", (*COLOURS, GREY)) if len(name) == 3 else colours[0]
    if colour not in colours:
        raise BadInput(f"the route {routes[0]} is {' or '.join(colours)}, not {colour}")
    return [route for route in routes if route.colour == colour]


def _first_free(halves: list[Route], taken: Container[Route]) -> Route | None:
    return next((route for route in halves if route not in taken), None)


def _owned_routes(board: Board, names: list[Names]) -> list[tuple[Route, ...]]:
    owners: dict[Route, int] = {}

    def claim(seat: int, name: list[str]) -> Route:
        halves = _routes_named(board, name)
        route = _first_free(halves, owners)
        if route is None:
            first = owners[halves[0]]
            raise BadInput(f"the route {halves[0]} is owned twice; players[{first}] has it already")
        for twin in board.between(*route.cities):
            if owners.get(twin) == seat:
                raise BadInput(f"{route} is owned twice: nobody may own both halves of a double")
            if twin in owners and len(names) < PLAYERS_FOR_DOUBLES:
                raise BadInput(
                    f"{route} is owned twice: with {len(names)} players, the half that "
                    f"players[{owners[twin]}] has closes the other half of the double"
                )
        owners[route] = seat
        return route

    owned = []
    for seat, listed in enumerate(names):
        field = f"players[{seat}].routes"
        routes = _each(field, listed, partial(claim, seat))
        if (used := trains_in(routes)) > board.trains:
            raise BadInput(f"{field}: {counted(used, 'train')}, but a player has {board.trains}")
        owned.append(routes)
    return owned
