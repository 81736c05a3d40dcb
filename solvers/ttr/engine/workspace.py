"""Filling the kernels' records from a board and a player's view."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import accumulate
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from solvers.ttr.engine.kernels.seat_analysis import CLAIM_COST, TRAIN, UNREACHABLE
from solvers.ttr.engine.record_types import Vector, dtype_of, new_record, new_records, plain
from solvers.ttr.engine.records import (
    KEEP_TICKETS,
    NOBODY,
    NOTHING,
    PLAY,
    POSITION,
    BoardData,
    Decision,
    GameData,
    PlanData,
    SeatAnalysis,
    Workspace,
)
from solvers.ttr.engine.weights import Weights, shipped_weights
from solvers.ttr.planner.steiner import Distances
from solvers.ttr.rules.board import Board
from solvers.ttr.rules.cards import CARDS, COLOURS, FULL_DECK, GREY, LOCOMOTIVE, Cards, total
from solvers.ttr.rules.limits import MAX_CITIES, MIN_PLAYERS
from solvers.ttr.rules.moves import Phase
from solvers.ttr.rules.prices import price_of
from solvers.ttr.rules.view import View

T = TypeVar("T")

_LONGEST_USUAL_CLAIM = 6


@lru_cache(maxsize=8)
def board_data(board: Board, players: int) -> BoardData:
    """Return a board as the kernels read it. The record is shared, and must not be changed."""
    data = new_record(BoardData)
    number = {city: index for index, city in enumerate(board.cities)}
    routes, tickets = board.routes, board.tickets
    data.rules = board.rules
    data.city_count = len(number)
    data.route_count = len(routes)
    data.ticket_count = len(tickets)
    data.player_count = players
    data.trains = board.trains
    data.stations = board.stations
    data.doubles_close = players < board.rules.players_for_doubles
    data.longest_claim = min(_LONGEST_USUAL_CLAIM, max(route.length for route in routes))

    prices = [price_of(route, board.rules) for route in routes]
    _put(data.a, (number[route.a] for route in routes))
    _put(data.b, (number[route.b] for route in routes))
    _put(data.colour, ((*COLOURS, GREY).index(route.colour) for route in routes))
    _put(data.length, (route.length for route in routes))
    _put(data.points, (route.points for route in routes))
    _put(data.tunnel, (route.tunnel for route in routes))
    _put(data.ferry, (route.ferry for route in routes))
    _put(data.takes_wild, (price.takes_wild for price in prices))
    _put(data.barter, (price.barter for price in prices))

    edges: list[list[tuple[int, int]]] = [[] for _ in number]
    for route in routes:
        edges[number[route.a]].append((route.number, number[route.b]))
        edges[number[route.b]].append((route.number, number[route.a]))
        tracks = board.between(*route.cities)
        data.twin[route.number] = tracks[(tracks.index(route) + 1) % len(tracks)].number
    _put(data.first_edge, accumulate(map(len, edges), initial=0))
    _put(data.edge_route, (route for leaving in edges for route, _ in leaving))
    _put(data.edge_city, (city for leaving in edges for _, city in leaving))

    costs = [(number[each.a], number[each.b], TRAIN * each.length + CLAIM_COST) for each in routes]
    distances = np.minimum(Distances(len(number), costs).table, UNREACHABLE)
    _put(data.ticket_a, (number[ticket.a] for ticket in tickets))
    _put(data.ticket_b, (number[ticket.b] for ticket in tickets))
    _put(data.ticket_points, (ticket.points for ticket in tickets))
    _put(data.ticket_is_long, (ticket in board.long_tickets for ticket in tickets))
    _put(data.ticket_distance, (distances[number[each.a], number[each.b]] for each in tickets))

    keys = np.asarray(data.zobrist)
    keys[:] = np.random.default_rng(0).integers(1 << 60, size=keys.shape)
    return data


def empty_workspace(board: Board, players: int, weights: Weights, slots: int = 1) -> Workspace:
    """Return a workspace whose position is that before the deal.

    It keeps up to `slots` analyses of each seat. Only playouts gain by more than one.
    """
    games = new_records(GameData, PLAY + 1)
    game = games[POSITION]
    game.phase = KEEP_TICKETS
    game.turns_left = NOTHING
    game.is_opening = True
    game.keep_at_least = board.rules.opening_keep
    game.deck_size = total(FULL_DECK)
    _put(game.deck, _counts(FULL_DECK))
    game.tickets_left = len(board.tickets)
    _set_ticket_deck(game, range(len(board.tickets)))
    np.asarray(game.owner).fill(NOBODY)
    np.asarray(game.station_owner).fill(NOBODY)
    np.asarray(game.is_open).fill(1)
    for seat in range(players):
        game.trains[seat] = board.trains
        game.card_count[seat] = board.rules.starting_cards
        _put(game.component[seat], range(MAX_CITIES))
    analyses = np.zeros((players, slots), dtype_of(SeatAnalysis))
    plan, decision = new_record(PlanData), new_record(Decision)
    return Workspace(board_data(board, players), games, analyses, weights, plan, decision)


def workspace_of(view: View, slots: int = 1) -> Workspace:
    """Return a workspace with a view as its position, but for the routes and stations.

    The kernel `set_up` places those. A lone player is given an idle opponent.
    """
    players = max(MIN_PLAYERS, len(view.players))
    workspace = empty_workspace(view.board, players, shipped_weights(), slots)
    game = workspace.games[POSITION]
    game.seat = view.seat
    game.phase = list(Phase).index(view.phase)
    game.keep_at_least = view.keep_at_least
    game.turns_left = view.turns_left or NOTHING
    game.is_opening = bool(view.offered) and not view.tickets and not view.owners
    if tunnel := view.tunnel:
        game.tunnel_route = tunnel.route.number
        game.tunnel_colour = CARDS.index(tunnel.colour)
        game.tunnel_wild = tunnel.pay.get(LOCOMOTIVE, 0)
        game.tunnel_extra = tunnel.extra
    _place_cards(view, game)
    _place_tickets(view, game)
    return workspace


def plain_workspace_of(view: View) -> Workspace:
    """Return `workspace_of` in plain objects and lists, for kernels that run uncompiled.

    It has only the position, so it can be assessed but not dealt or played out.
    """
    board, games, analyses, _, plan, decision = workspace_of(view)
    tables: list[Vector[SeatAnalysis]] = [[plain(slots[0])] for slots in analyses]
    return Workspace(
        plain(board),
        [plain(games[POSITION])],
        tables,
        _plain_weights(),
        plain(plan),
        plain(decision),
    )


@cache
def _plain_weights() -> Weights:
    return plain(shipped_weights())


def owners_of(view: View) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return the seat that owns each route, and the seat that has a station in each city."""
    routes = [view.owners.get(route, NOBODY) for route in view.board.routes]
    stations = [view.station_owners.get(city, NOBODY) for city in view.board.cities]
    return np.array(routes, np.int64), np.array(stations, np.int64)


def _place_cards(view: View, game: GameData) -> None:
    """Set the hands and piles. The deck gets every unseen card, and a deal later shares them."""
    for seat, seen in enumerate(view.players):
        hand = view.hand if seat == view.seat and view.hand is not None else seen.known_cards
        _put(game.known[seat], _counts(seen.known_cards))
        _put(game.hand[seat], _counts(hand))
        held = game.card_count[seat] if seen.cards is None else seen.cards
        game.card_count[seat] = max(held, total(hand))
    _put(game.face_up, (view.face_up.count(card) for card in CARDS))
    _put(game.discards, _counts(view.discards))
    located = np.asarray(game.hand).sum(0) + game.face_up + game.discards
    _put(game.deck, np.maximum(0, game.deck - located))
    game.deck_size = view.deck
    game.discard_count = total(view.discards)
    game.face_up_count = len(view.face_up)


def _place_tickets(view: View, game: GameData) -> None:
    """Set the tickets. Their deck gets every unseen ticket, and a deal later shares them."""
    number = {ticket: index for index, ticket in enumerate(view.board.tickets)}
    _put(game.ticket_count, (seen.tickets for seen in view.players))
    game.ticket_count[view.seat] = len(view.tickets)
    game.offer_count[view.seat] = len(view.offered)
    _put(game.tickets[view.seat], (number[ticket] for ticket in view.tickets))
    _put(game.offer[view.seat], (number[ticket] for ticket in view.offered))
    unseen = [number[ticket] for ticket in number if ticket not in view.tickets + view.offered]
    _set_ticket_deck(game, unseen)
    game.tickets_left = min(len(unseen), view.ticket_deck)


def _set_ticket_deck(game: GameData, tickets: Iterable[int]) -> None:
    np.asarray(game.ticket_deck).fill(NOTHING)
    _put(game.ticket_deck, tickets)


def _counts(cards: Cards) -> list[int]:
    """Return how many cards there are of each kind."""
    return [cards.get(card, 0) for card in CARDS]


def _put(array: Vector[T], values: Iterable[T]) -> None:
    """Set the first items of an array, and leave the rest."""
    items = list(values)
    array[: len(items)] = items
