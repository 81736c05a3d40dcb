"""A player's view as the simulator's records, and its moves as actions."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from solvers.ttr.engine import rollouts
from solvers.ttr.engine.records import (
    BELIEF,
    BOARD,
    CLAIM,
    CORE,
    DISPLAY,
    DRAW,
    EXTRA,
    GAME,
    KEEP,
    NOBODY,
    NOTHING,
    OPEN,
    PASS,
    PAY,
    PLAYER,
    STATION,
    STYLE,
    TAKE,
    TICKETS,
    UNWANTED,
    Action,
    Record,
    Records,
)
from solvers.ttr.engine.rollouts import POSITION, World
from solvers.ttr.engine.style import Clues, Style
from solvers.ttr.rules import cards
from solvers.ttr.rules.board import Board, Route
from solvers.ttr.rules.cards import CARDS, FULL_DECK, LOCOMOTIVE, Cards, total
from solvers.ttr.rules.limits import MAX_CITIES, MAX_PLAYERS, MAX_TICKETS
from solvers.ttr.rules.moves import (
    BuildStation,
    Claim,
    DrawCard,
    DrawTickets,
    Keep,
    Move,
    PayTunnel,
    Phase,
    TakeCard,
)
from solvers.ttr.rules.ruleset import USUAL
from solvers.ttr.rules.state import new_game
from solvers.ttr.rules.view import View

_SETTLING_GUESSES = 120
_STYLES, _STYLE_SPREAD = 16, 0.2
_HABITS = {"claim": 6, "claim_core": 2, "block": 2, "draw": 4, "card_blind": -0.9}


class Simulator:
    """Deals and plays out games from one view. One thread may use it at a time.

    `core` and `extras` are a plan for the view's own seat; without one, the policy makes its own.
    """

    def __init__(
        self, view: View, seed: int, core: Sequence[Route] = (), extras: Sequence[Route] = ()
    ) -> None:
        self.view, self.world = view, _world(view, seed)
        self._counts = np.zeros((MAX_PLAYERS, MAX_TICKETS), np.int64)
        rollouts.guess(self.world, True, _SETTLING_GUESSES, self._counts)
        self._counts[:] = 0
        if core or extras:
            me = self.world.players[POSITION, view.seat]
            plan = [route.number for route in (*core, *extras)]
            me["plan"][: len(plan)] = plan
            me["wanted"][plan] = [CORE] * len(core) + [EXTRA] * len(extras)
            me["steps"], me["core"], me["stale"] = len(plan), len(core), UNWANTED

    def margins(self, moves: Sequence[Move], deals: int) -> NDArray[np.float64]:
        """The final lead over the best opponent: a row for each deal, a column for each move."""
        actions = np.array([*(action_of(move, self.view) for move in moves), (0,) * 4], np.int64)
        margins = np.zeros((deals, len(moves)))
        rollouts.compare(self.world, varied_styles(), actions, self._counts, margins)
        return margins

    def liked(self, moves: Sequence[Move]) -> list[Move]:
        """Those of the moves that the policy itself would play, however they are paid for."""
        action = self.policy_action()
        return [move for move in moves if action_of(move, self.view)[:2] == action[:2]]

    def policy_action(self) -> Action:
        action = np.full(4, NOTHING, np.int64)
        rollouts.deal(self.world, varied_styles())
        rollouts.play_on(self.world, action, 1)
        kind, what, colour, wild = action.tolist()
        return kind, what, colour, wild

    def ticket_chances(self, guesses: int) -> NDArray[np.float64]:
        """The chance that each opponent holds each ticket, by seat and the ticket's place."""
        counts = np.zeros_like(self._counts)
        rollouts.guess(self.world, False, guesses, counts)
        return counts[: len(self.view.players), : len(self.view.board.tickets)] / guesses


def action_of(move: Move, view: View) -> Action:
    match move:
        case Claim(route, pay):
            return CLAIM, route.number, *_payment(pay)
        case BuildStation(city, pay):
            return STATION, view.board.cities.index(city), *_payment(pay)
        case PayTunnel(pay):
            return PAY, 0, 0, pay.get(LOCOMOTIVE, 0)
        case TakeCard(card):
            return TAKE, CARDS.index(card), 0, 0
        case DrawCard():
            return DRAW, 0, 0, 0
        case DrawTickets():
            return TICKETS, 0, 0, 0
        case Keep(tickets):
            return KEEP, sum(1 << view.offered.index(ticket) for ticket in tickets), 0, 0
    return PASS, 0, 0, 0


@cache
def varied_styles() -> Records:
    """The tuned style, and others around it: some claim early, some block, some love tickets."""
    chance, usual = np.random.default_rng(0), np.array(Style())
    rows = usual * chance.lognormal(0, _STYLE_SPREAD, (_STYLES, len(usual)))
    for name, most in _HABITS.items():
        rows[:, Style._fields.index(name)] += most * chance.random(_STYLES)
    rows[: _STYLES // 4] = usual
    return np.array(list(map(tuple, rows)), STYLE)


def warm_up() -> None:
    simulator = Simulator(new_game(2, 0).view(), 0)
    simulator.margins(simulator.view.legal_moves()[:1], 1)
    simulator.policy_action()


def _payment(pay: Cards) -> tuple[int, int]:
    return min(CARDS.index(card) for card in pay if pay[card]), pay.get(LOCOMOTIVE, 0)


def _counted(held: Cards) -> NDArray[np.int64]:
    return np.array([held.get(card, 0) for card in CARDS], np.int64)


def _put(record: Record, **fields: object) -> None:
    """Set fields. An array gets as many of its first items as are given."""
    for name, value in fields.items():
        if isinstance(value, list | np.ndarray):
            record[name][: len(value)] = value
        else:
            record[name] = value


@lru_cache(maxsize=4)
def _board_record(board: Board, players: int, doubles_close: bool) -> Records:
    record, place = np.zeros(1, BOARD), {city: n for n, city in enumerate(board.cities)}
    exits = [
        [(r.number, place[r.b if r.a == city else r.a]) for r in board.routes if city in r.cities]
        for city in board.cities
    ]
    rings = [board.between(*route.cities) * 2 for route in board.routes]
    _put(
        record[0],
        cities=len(place),
        routes=len(board.routes),
        tickets=len(board.tickets),
        players=players,
        trains=board.trains,
        stations=board.stations,
        doubles_close=doubles_close,
        a=[place[route.a] for route in board.routes],
        b=[place[route.b] for route in board.routes],
        colour=[(*cards.COLOURS, cards.GREY).index(route.colour) for route in board.routes],
        twin=[ring[ring.index(r) + 1].number for r, ring in zip(board.routes, rings, strict=True)],
        first=[0, *accumulate(map(len, exits))],
        exit_route=[route for leaving in exits for route, _ in leaving],
        exit_city=[city for leaving in exits for _, city in leaving],
        ticket_a=[place[ticket.a] for ticket in board.tickets],
        ticket_b=[place[ticket.b] for ticket in board.tickets],
        ticket_points=[ticket.points for ticket in board.tickets],
        ticket_long=[ticket in board.long_tickets for ticket in board.tickets],
    )
    for name in ("length", "points", "tunnel", "ferry"):
        _put(record[0], **{name: [getattr(route, name) for route in board.routes]})
    return record


def _world(view: View, seed: int) -> World:
    board, count = view.board, len(view.players)
    record = _board_record(board, count, view.doubles_close)
    world = World(record, np.zeros(3, GAME), np.zeros((3, count), PLAYER), np.zeros(count, BELIEF))
    game, players = world.games[POSITION], world.players[POSITION]
    game["owner"], players["access"], players["gap"] = NOBODY, OPEN, NOTHING
    players["style"], players["trains"] = tuple(Style()), board.trains
    players["seat"], players["group"] = range(count), range(MAX_CITIES)
    rollouts.lay_routes(
        world, np.array([view.owners.get(r, NOBODY) for r in board.routes], np.int64)
    )
    players["stale"], world.beliefs["weights"] = CORE, Clues()
    for seat, seen in enumerate(view.players):
        stations = [board.cities.index(city) for city in seen.stations]
        game["has_station"][stations] = players[seat]["loose"][stations] = 1
        _put(players[seat], stations_left=board.stations - len(stations), ticket_count=seen.tickets)
    _put(
        game,
        seat=view.seat,
        phase=list(Phase).index(view.phase),
        turns_left=view.turns_left or NOTHING,
        opening=bool(view.offered) and not view.tickets and not view.owners,
        chance=int(np.random.SeedSequence(abs(seed)).generate_state(1, np.uint64)[0]),
    )
    if tunnel := view.tunnel:
        colour, wild = _payment(tunnel.pay)
        _put(game, tunnel_route=tunnel.route.number, tunnel_colour=colour, tunnel_wild=wild)
        _put(game, tunnel_extra=tunnel.extra)
    _place_cards(view, world)
    _place_tickets(view, world)
    return world


def _place_cards(view: View, world: World) -> None:
    """All that is unseen goes in the deck, from which each deal fills the opponents' hands."""
    game, discards = world.games[POSITION], _counted(view.discards)
    face_up = [CARDS.index(card) for card in view.face_up]
    unseen = _counted(FULL_DECK) - discards - np.bincount(face_up, minlength=len(CARDS))
    for seat, seen in enumerate(view.players):
        shown = view.hand if seat == view.seat and view.hand is not None else seen.known_cards
        _put(world.players[POSITION, seat], hand=_counted(shown), cards=total(shown))
        held = USUAL.starting_cards if seen.cards is None else seen.cards
        world.beliefs[seat]["hidden_cards"] = max(0, held - total(shown))
        unseen -= _counted(shown)
    deck = np.repeat(range(len(CARDS)), np.maximum(unseen, 0))
    _put(game, deck=deck, deck_size=len(deck), discards=discards, discarded=discards.sum())
    _put(game, face_up=[*face_up, *[NOTHING] * DISPLAY][:DISPLAY])


def _place_tickets(view: View, world: World) -> None:
    place = {ticket: number for number, ticket in enumerate(view.board.tickets)}
    mine = sorted(view.tickets, key=lambda ticket: -ticket.points)
    _put(
        world.players[POSITION, view.seat],
        tickets=[place[ticket] for ticket in mine],
        offer=[place[ticket] for ticket in view.offered],
        offer_count=len(view.offered),
        keep_least=view.keep_at_least,
    )
    unseen = [n for ticket, n in place.items() if ticket not in view.tickets + view.offered]
    _put(world.games[POSITION], ticket_deck=unseen, tickets_left=len(unseen))
    _put(world.games[POSITION], most_tickets=view.ticket_deck)
