"""A board and a player's view, as the kernels' records."""

from functools import cache, lru_cache
from itertools import accumulate
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

import assets
from solvers.ttr.engine import records as r
from solvers.ttr.engine.records import NOBODY, NOTHING, POSITION, Record, World
from solvers.ttr.engine.survey import CLAIM_PRICE, TRAIN, UNREACHABLE
from solvers.ttr.planner.steiner import Distances
from solvers.ttr.rules.board import Board
from solvers.ttr.rules.cards import CARDS, COLOURS, FULL_DECK, GREY, LOCOMOTIVE, Cards, total
from solvers.ttr.rules.limits import MAX_CITIES, MIN_PLAYERS
from solvers.ttr.rules.moves import Phase
from solvers.ttr.rules.prices import price_of
from solvers.ttr.rules.view import View

WEIGHTS = assets.ROOT / "ttr" / "network.npz"
SURVEY_SLOTS = 61


def network_record(layers: Any) -> Record:
    """From a mapping of each layer's name to its array."""
    record = np.zeros(1, r.NETWORK)[0]
    for name in r.LAYERS:
        record[name] = layers[name]
    return record


@cache
def shipped_network() -> Record:
    with np.load(WEIGHTS) as layers:
        return network_record(layers)


def plain(record: Record) -> Any:
    """A record as plain objects and lists, on which the kernels run far faster uncompiled."""
    return SimpleNamespace(**{name: record[name].tolist() for name in record.dtype.names})


@lru_cache(maxsize=8)
def board_record(board: Board, players: int) -> Record:
    record, place = np.zeros(1, r.BOARD)[0], {city: n for n, city in enumerate(board.cities)}
    routes, tickets = board.routes, board.tickets
    exits: list[list[tuple[int, int]]] = [[] for _ in place]
    for route in routes:
        exits[place[route.a]].append((route.number, place[route.b]))
        exits[place[route.b]].append((route.number, place[route.a]))
    rings = [board.between(*route.cities) * 2 for route in routes]
    prices = [price_of(route, board.rules) for route in routes]
    links = [(place[each.a], place[each.b], TRAIN * each.length + CLAIM_PRICE) for each in routes]
    spans = np.minimum(Distances(len(place), links).table, UNREACHABLE)
    _put(
        record,
        **board.rules._asdict(),
        cities=len(place),
        routes=len(routes),
        tickets=len(tickets),
        players=players,
        trains=board.trains,
        stations=board.stations,
        doubles_close=players < board.rules.players_for_doubles,
        longest=min(6, max(route.length for route in routes)),
        a=[place[route.a] for route in routes],
        b=[place[route.b] for route in routes],
        colour=[(*COLOURS, GREY).index(route.colour) for route in routes],
        takes_wild=[price.takes_wild for price in prices],
        barter=[price.barter for price in prices],
        twin=[ring[ring.index(each) + 1].number for each, ring in zip(routes, rings, strict=True)],
        first_exit=[0, *accumulate(map(len, exits))],
        exit_route=[route for leaving in exits for route, _ in leaving],
        exit_city=[city for leaving in exits for _, city in leaving],
        ticket_a=[place[ticket.a] for ticket in tickets],
        ticket_b=[place[ticket.b] for ticket in tickets],
        ticket_points=[ticket.points for ticket in tickets],
        ticket_long=[ticket in board.long_tickets for ticket in tickets],
        ticket_span=[spans[place[ticket.a], place[ticket.b]] for ticket in tickets],
        zobrist=np.random.default_rng(0).integers(1 << 60, size=record.zobrist.shape),
    )
    for name in ("length", "points", "tunnel", "ferry"):
        _put(record, **{name: [getattr(route, name) for route in routes]})
    return record


def empty_world(board: Board, players: int, network: Record, slots: int = SURVEY_SLOTS) -> World:
    """Its position is that before the deal."""
    games, surveys = np.zeros(3, r.GAME), np.zeros((players, slots), r.SURVEY)
    game = games[POSITION]
    game.owner = game.station_owner = game.ticket_deck = game.turns_left = NOTHING
    game.open, game.group, game.trains = 1, range(MAX_CITIES), board.trains
    _put(game, phase=r.KEEP_TICKETS, opening=1, keep_least=board.rules.opening_keep)
    _put(
        game, cards=board.rules.starting_cards, deck=_counts(FULL_DECK), deck_size=total(FULL_DECK)
    )
    _put(game, ticket_deck=list(range(len(board.tickets))), tickets_left=len(board.tickets))
    plan, choice = np.zeros(1, r.PLAN)[0], np.zeros(1, r.CHOICE)[0]
    return World(board_record(board, players), games, surveys, network, plan, choice)


def world_of(view: View, network: Record, slots: int = SURVEY_SLOTS) -> World:
    """All but the routes and stations, which `set_up` lays. A lone player gets an idle opponent."""
    world = empty_world(view.board, max(MIN_PLAYERS, len(view.players)), network, slots)
    game, opening = world.games[POSITION], not view.tickets and not view.owners
    _put(game, seat=view.seat, phase=list(Phase).index(view.phase), keep_least=view.keep_at_least)
    _put(game, turns_left=view.turns_left or NOTHING, opening=opening and bool(view.offered))
    if tunnel := view.tunnel:
        _put(game, tunnel_route=tunnel.route.number, tunnel_colour=CARDS.index(tunnel.colour))
        _put(game, tunnel_wild=tunnel.pay.get(LOCOMOTIVE, 0), tunnel_extra=tunnel.extra)
    _place_cards(view, game)
    number = {ticket: index for index, ticket in enumerate(view.board.tickets)}
    game.ticket_count[: len(view.players)] = [seen.tickets for seen in view.players]
    game.ticket_count[view.seat], game.offer_count[view.seat] = len(view.tickets), len(view.offered)
    game.tickets[view.seat, : len(view.tickets)] = [number[each] for each in view.tickets]
    game.offer[view.seat, : len(view.offered)] = [number[each] for each in view.offered]
    game.ticket_deck = NOTHING
    unseen = [n for ticket, n in number.items() if ticket not in view.tickets + view.offered]
    _put(game, ticket_deck=unseen, tickets_left=min(len(unseen), view.ticket_deck))
    return world


def owners_of(view: View) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The seat on each route, and on each city's station."""
    routes = [view.owners.get(route, NOBODY) for route in view.board.routes]
    stations = [view.station_owners.get(city, NOBODY) for city in view.board.cities]
    return np.array(routes, np.int64), np.array(stations, np.int64)


def _place_cards(view: View, game: Record) -> None:
    """All that is unseen is counted in the deck, from which a deal fills the opponents' hands."""
    for seat, seen in enumerate(view.players):
        game.hand[seat] = game.known[seat] = _counts(seen.known_cards)
        if seat == view.seat and view.hand is not None:
            game.hand[seat] = _counts(view.hand)
        held = game.cards[seat] if seen.cards is None else seen.cards
        game.cards[seat] = max(held, game.hand[seat].sum())
    game.face_up, game.discards = (
        [view.face_up.count(card) for card in CARDS],
        _counts(view.discards),
    )
    game.deck = np.maximum(0, game.deck - game.face_up - game.discards - game.hand.sum(0))
    _put(game, deck_size=view.deck, discarded=total(view.discards), shown=len(view.face_up))


def _counts(cards: Cards) -> list[int]:
    return [cards.get(card, 0) for card in CARDS]


def _put(record: Record, **fields: object) -> None:
    """Set fields. An array gets as many of its first items as are given."""
    for name, value in fields.items():
        if isinstance(value, list):
            record[name][: len(value)] = value
        else:
            record[name] = value
