"""Reading and writing positions, finished tables and results as JSON values.

`docs/ticket-to-ride.md` lists the fields.
"""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, TypeVar

import msgspec

from solvers.documents import convert
from solvers.errors import BadInput, located, quoted, unknown
from solvers.files import MEGABYTE
from solvers.notes import note
from solvers.ttr.formats.counts import check_counts
from solvers.ttr.formats.names import (
    Count,
    Json,
    Names,
    each,
    first_free,
    read_card,
    read_cards,
    read_owned_routes,
    read_stations,
    read_tickets,
    route_name,
    routes_named,
    ticket_names,
)
from solvers.ttr.formats.own_maps import parse_map, write_map
from solvers.ttr.rules.board import OWN_MAP, Board, Ticket, load_board, shipped_maps
from solvers.ttr.rules.cards import FULL_DECK, Cards, total
from solvers.ttr.rules.moves import Claim, Phase
from solvers.ttr.rules.piles import DISPLAY_SIZE
from solvers.ttr.rules.scoring import Holding, Outcome, holding
from solvers.ttr.rules.tunnels import Tunnel
from solvers.ttr.rules.view import Seen, View

MAX_FILE_BYTES = MEGABYTE
_MAP_WORDS = "edition", "board", "variant", "expansion"

T = TypeVar("T")


class _Player(msgspec.Struct):
    """The JSON fields of one player in a position."""

    routes: Names
    cards: Count | None = None
    known_cards: dict[str, int] | None = None
    tickets: Count | None = None
    stations: list[str] | None = None


class _OwnMap(msgspec.Struct):
    """The JSON fields of an own map, which hold the lines of its two files."""

    routes: list[str]
    tickets: list[str]
    title: Annotated[str, msgspec.Meta(max_length=100)] = "Own map"


class _Tunnel(msgspec.Struct):
    """The JSON fields of an attempt on a tunnel."""

    route: list[str]
    pay: dict[str, int]
    turned: list[str]


class _Position(msgspec.Struct):
    """The JSON fields of a position."""

    players: list[Any]
    tickets: Names
    map: Any = None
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
    tunnel: Any = None


class _Holding(msgspec.Struct):
    """The JSON fields of one player at a finished table."""

    routes: Names
    tickets: Names
    stations: list[str] | None = None


class _Table(msgspec.Struct):
    """The JSON fields of a finished table."""

    players: list[Any]
    map: Any = None


def read_position(value: Any, board: Board | None = None) -> View:
    """Return the view that a JSON position describes. Raises `BadInput`, naming the field.

    A `board` takes the place of the one that the position names.

    >>> view = read_position({"tickets": [["denver", "EL PASO"]], "players": [{"routes": []}] * 2})
    >>> view.tickets, view.hand
    ((Ticket(a='Denver', b='El Paso', points=4),), None)
    """
    view = read_position_unchecked(value, board)
    check_counts(view)
    return view


def read_position_unchecked(value: Any, board: Board | None = None) -> View:
    """Read a position as `read_position` does, but allow more cards or tickets than exist."""
    given = _convert(value, _Position)
    board = board or read_board(given.map)
    rows = _read_players(given.players, _Player, board)
    stations = read_stations(board, [row.stations or [] for row in rows])
    if given.seat >= len(rows):
        raise BadInput(f"seat: {given.seat} is not among the seats 0 to {len(rows) - 1}")
    if given.turns_left is not None and not 1 <= given.turns_left <= len(rows):
        raise BadInput(f"turns_left: it is null until the last round, then 1 to {len(rows)}")
    owned = read_owned_routes(board, [row.routes for row in rows])
    held: set[Ticket] = set()
    tickets = read_tickets(board, "tickets", given.tickets, held)
    offered = read_tickets(board, "offered", given.offered or [], held)
    phase, keep_at_least = _read_phase(given, len(offered), board)
    hand, face_up, discards = _cards_in_view(given)
    # What is left out is inferred so that it fits. Long tickets are never in the deck.
    stated = [row.tickets or 0 for seat, row in enumerate(rows) if seat != given.seat]
    spare_tickets = len(board.tickets) - len(board.long_tickets) - len(held) - sum(stated)
    players = []
    for seat, (row, routes) in enumerate(zip(rows, owned, strict=True)):
        cards = row.cards
        kept = row.tickets
        if seat == given.seat:
            kept = len(tickets)
            if hand is not None:
                cards = total(hand)
        elif kept is None:
            kept = max(0, min(board.rules.opening_keep, spare_tickets - (given.ticket_deck or 0)))
            spare_tickets -= kept
        known = read_cards(f"players[{seat}].known_cards", row.known_cards or {})
        players.append(Seen(routes, cards, known, kept, stations[seat], row.tickets is not None))
    dealt = board.rules.starting_cards
    in_hands = sum(
        max(dealt, total(p.known_cards)) if p.cards is None else p.cards for p in players
    )
    spare_cards = total(FULL_DECK) - in_hands - len(face_up) - total(discards)
    view = View(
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
    with located("tunnel"):
        return (
            replace(view, tunnel=_read_tunnel(given.tunnel, view))
            if phase is Phase.TUNNEL
            else view
        )


def write_position(view: View) -> Json:
    """Write a view as the JSON value that `read_position` reads."""
    position: Json = {
        "map": write_board(view.board),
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
            | ({"stations": list(player.stations)} if view.board.stations else {})
            for player in view.players
        ],
    }
    if tunnel := view.tunnel:
        position["tunnel"] = {
            "route": route_name(tunnel.route),
            "pay": dict(tunnel.pay),
            "turned": list(tunnel.turned),
        }
    return position


def _convert(value: Any, shape: type[T]) -> T:
    """Convert a JSON object to a struct, making a note of each unknown field.

    An unknown field that seems meant to name the map is refused.
    """
    given = convert(value, shape)
    known = getattr(shape, "__struct_fields__", ())
    fields = {str(name).strip().lower(): field for name, field in value.items()}
    for name, field in fields.items():
        if name in known:
            continue
        names_map = isinstance(field, str) and field.strip().lower() in shipped_maps()
        if "map" in known and fields.get("map") is None and (names_map or name in _MAP_WORDS):
            raise BadInput(f'the field {quoted(name)} seems to name a map; call it "map"')
        note(f"the field {quoted(name)} is unknown, and has been left out")
    return given


def read_board(value: Any) -> Board:
    """Return the board that a `map` field gives: a shipped one's name, or an own map's lines."""
    with located("map"):
        if value is None or isinstance(value, str):
            return load_board("usa" if value is None else value)
        own = convert(value, _OwnMap)
        return _own_board("\n".join(own.routes), "\n".join(own.tickets), own.title)


def write_board(board: Board) -> str | Json:
    """Write a board as the JSON value that `read_board` reads."""
    if board.name != OWN_MAP:
        return board.name
    routes, tickets = write_map(board)
    return {"title": board.title, "routes": routes.splitlines(), "tickets": tickets.splitlines()}


def read_table(value: Any, board: Board | None = None) -> list[Holding]:
    """Return each player's holding at a finished table, ready for `score`. Raises `BadInput`."""
    given = _convert(value, _Table)
    board = board or read_board(given.map)
    rows = _read_players(given.players, _Holding, board)
    stations = read_stations(board, [row.stations or [] for row in rows])
    held: set[Ticket] = set()
    return [
        holding(
            board,
            routes,
            read_tickets(board, f"players[{seat}].tickets", rows[seat].tickets, held),
            stations[seat],
        )
        for seat, routes in enumerate(read_owned_routes(board, [row.routes for row in rows]))
    ]


def write_outcome(outcome: Outcome) -> Json:
    """Write an outcome as the JSON value that `ttr score` prints."""
    players = [
        {
            "routes": score.route_points,
            "tickets": score.ticket_points,
            "longest_path": score.longest_path.trains,
            "bonus": score.bonus,
            "globetrotter": score.globetrotter,
            **({} if score.station_points is None else {"stations": score.station_points}),
            "total": score.total,
        }
        for score in outcome.scores
    ]
    return {"players": players, "winners": list(outcome.winners)}


_own_board = lru_cache(maxsize=4)(parse_map)


def _cards_in_view(given: _Position) -> tuple[Cards | None, tuple[str, ...], Cards]:
    """Return a position's hand, face-up cards and discards."""
    hand = None if given.hand is None else read_cards("hand", given.hand)
    discards = read_cards("discards", given.discards or {})
    face_up = each("face_up", given.face_up or [], read_card)
    if len(face_up) > DISPLAY_SIZE:
        raise BadInput(f"face_up: {len(face_up)} cards, but the display holds {DISPLAY_SIZE}")
    return hand, face_up, discards


def _read_tunnel(value: Any, view: View) -> Tunnel:
    """Return the attempt that a `tunnel` field describes. Raises `BadInput` if it is impossible."""
    given = convert(value, _Tunnel)
    halves = routes_named(view.board, given.route)
    route = first_free(halves, view.owners) or halves[0]
    pay = read_cards("pay", given.pay)
    if not route.tunnel:
        raise BadInput(f"{route} is not a tunnel")
    replace(view, phase=Phase.TURN).check(Claim(route, pay))
    most = view.board.rules.tunnel_cards
    if len(given.turned) > most:
        raise BadInput(f"turned: {len(given.turned)} cards, but at most {most} are turned up")
    tunnel = Tunnel(route, pay, each("turned", given.turned, read_card))
    if not tunnel.extra:
        raise BadInput("none of the turned cards matches, so there is nothing to decide")
    return tunnel


def _read_players(rows: list[Any], shape: type[T], board: Board) -> tuple[T, ...]:
    """Convert each entry of a `players` field to a struct, after checking how many there are.

    One player is allowed: someone may want advice on, or a score for, just their own routes.
    """
    most = board.rules.most_players
    if not 1 <= len(rows) <= most:
        raise BadInput(f"players: {len(rows)} are listed, but the game is for 2 to {most}")
    return each("players", rows, lambda row: _convert(row, shape))


def _read_phase(given: _Position, offered: int, board: Board) -> tuple[Phase, int]:
    """Return a position's phase, and how many of the offered tickets must be kept."""
    rules = board.rules
    most_offered = max(rules.drawn_tickets, rules.opening_tickets + bool(board.long_tickets))
    if offered:
        default = Phase.KEEP_TICKETS
    elif given.tunnel:
        default = Phase.TUNNEL
    else:
        default = Phase.TURN
    name = (given.phase or default).strip().lower().replace("_", "-").replace(" ", "-")
    if name not in list(Phase):
        raise unknown("phase", name, Phase)
    if (name == Phase.KEEP_TICKETS) != bool(offered):
        raise BadInput('offered: it lists tickets exactly when the phase is "keep-tickets"')
    if (name == Phase.TUNNEL) != bool(given.tunnel):
        raise BadInput('tunnel: it is given exactly when the phase is "tunnel"')
    if offered > most_offered:
        raise BadInput(f"offered: {offered} tickets, but at most {most_offered} are drawn")
    if not offered:
        return Phase(name), 0
    keep = given.keep_at_least or min(
        offered, rules.drawn_keep if given.tickets else rules.opening_keep
    )
    if keep > offered:
        raise BadInput(f"keep_at_least: {keep} cannot be kept of {offered} offered")
    return Phase(name), keep
