"""The rules, as `solvers/ttr/rules.py` has them, but in place and with no checks."""

import numpy as np

from solvers.kernels import inlined, kernel
from solvers.ttr.engine.records import (
    CLAIM,
    CLOSED,
    COLOURS,
    CORE,
    DISPLAY,
    DRAW,
    FREE,
    KEEP,
    KEEPING,
    NOTHING,
    OPEN,
    PASS,
    PAY,
    SECOND_CARD,
    STATION,
    TAKE,
    TICKETS,
    TUNNEL,
    TURN,
    UNWANTED,
    WILD,
    Action,
    Record,
    Records,
)
from solvers.ttr.rules.ruleset import USUAL

_RESETS = 3  # of the display in a row; the real rule has no limit


@inlined
def below(game: Record, count: int) -> int:
    """A random number, from a linear congruential generator's high bits."""
    game.chance = game.chance * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.int64(game.chance >> np.uint64(33)) * count >> 31)


@inlined
def is_over(board: Record, game: Record) -> bool:
    return bool(game.turns_left == 0 or game.passes >= board.players)


@inlined
def is_done(board: Record, me: Record, ticket: int) -> bool:
    return bool(me.group[board.ticket_a[ticket]] == me.group[board.ticket_b[ticket]])


@kernel
def _shuffle(board: Record, game: Record) -> None:
    """Each seat, and the display, then draws from a place of its own in the deck.

    That is as random as drawing from the top. But one more card for me no longer changes every
    card that you get, so two moves tried on the same deal stay comparable for longer.
    """
    for index in range(1, game.deck_size):
        other = below(game, index + 1)
        game.deck[index], game.deck[other] = game.deck[other], game.deck[index]
    game.deck_left = game.deck_size
    for lane in range(board.players + 1):
        game.cursor[lane] = lane * game.deck_size // (board.players + 1)


@kernel
def _draw(board: Record, game: Record, lane: int) -> int:
    if not game.deck_left:
        if not game.discarded:
            return NOTHING
        game.deck_size = game.discarded = 0
        for kind in range(COLOURS + 1):
            for _ in range(game.discards[kind]):
                game.deck[game.deck_size] = kind
                game.deck_size += 1
            game.discards[kind] = 0
        _shuffle(board, game)
    at = game.cursor[lane]
    while game.deck[at] == NOTHING:
        at = at + 1 if at + 1 < game.deck_size else 0
    card = int(game.deck[at])
    game.deck[at], game.cursor[lane] = NOTHING, at
    game.deck_left -= 1
    return card


@inlined
def _discard(game: Record, card: int, count: int) -> None:
    game.discards[card] += count
    game.discarded += count


@kernel
def _refill(board: Record, game: Record) -> None:
    for resets in range(_RESETS + 1):
        wild = 0
        for slot in range(DISPLAY):
            if game.face_up[slot] == NOTHING:
                game.face_up[slot] = _draw(board, game, board.players)
            wild += game.face_up[slot] == WILD
        if wild < 3 or resets == _RESETS:
            return
        for slot in range(DISPLAY):
            if game.face_up[slot] != NOTHING:
                _discard(game, game.face_up[slot], 1)
            game.face_up[slot] = NOTHING


@kernel
def _join(board: Record, me: Record, route: int) -> None:
    """The route counts for the player's tickets from now on."""
    me.access[route] = FREE
    kept, gone = me.group[board.a[route]], me.group[board.b[route]]
    for city in range(board.cities):
        me.group[city] = kept if me.group[city] == gone else me.group[city]


@kernel
def _hold(board: Record, me: Record, ticket: int) -> None:
    index = me.ticket_count
    while index and board.ticket_points[me.tickets[index - 1]] < board.ticket_points[ticket]:
        me.tickets[index] = me.tickets[index - 1]
        index -= 1
    me.tickets[index] = ticket
    me.ticket_count += 1


@kernel
def _strike(me: Record, route: int) -> bool:
    """Take a route off the plan. False if it was not on it."""
    if not me.wanted[route]:
        return False
    me.core -= me.wanted[route] == CORE
    me.wanted[route] = UNWANTED
    kept = 0
    for step in range(me.steps):
        me.plan[kept] = me.plan[step]
        kept += me.plan[step] != route
    me.steps = kept
    return True


@kernel
def _lay(board: Record, game: Record, players: Records, seat: int, route: int) -> None:
    me, planned, track = players[seat], False, route
    while True:
        planned |= _strike(me, track)
        for other in range(board.players):
            player = players[other]
            if track == route or board.doubles_close or other == seat:
                player.access[track] = CLOSED
                player.stale = max(player.stale, player.wanted[track])
        track = board.twin[track]
        if track == route:
            break
    if not planned:
        me.stale = CORE
    game.owner[route], me.laid[me.laid_count] = seat, route
    me.laid_count += 1
    me.trains -= board.length[route]
    me.points += board.points[route]
    _join(board, me, route)
    for city in (board.a[route], board.b[route]):
        me.degree[city] += 1
        for exit in range(board.first[city], board.first[city + 1]):
            far, onward = board.exit_city[exit], board.exit_route[exit]
            if me.degree[far] and me.group[far] != me.group[city] and me.access[onward] == OPEN:
                me.gap = onward


@kernel
def _spend(board: Record, game: Record, me: Record, colour: int, plain: int, wild: int) -> None:
    me.hand[colour] -= plain
    me.hand[WILD] -= wild
    me.cards -= plain + wild
    _discard(game, colour, plain)
    _discard(game, WILD, wild)
    _refill(board, game)


@kernel
def _claim(board: Record, game: Record, players: Records, action: Action) -> bool:
    """Also the answer to a tunnel. False if the turn goes on."""
    kind, route, colour, wild = action
    extra = 0
    if kind == PAY:
        route, colour, extra = game.tunnel_route, game.tunnel_colour, game.tunnel_extra
        wild += game.tunnel_wild
    elif board.tunnel[route]:
        colour = WILD if wild == board.length[route] else colour
        for _ in range(USUAL.tunnel_cards):
            card = _draw(board, game, board.players)
            if card != NOTHING:
                extra += (card == colour) | (card == WILD)
                _discard(game, card, 1)
        if extra:
            game.tunnel_route, game.tunnel_colour, game.tunnel_wild = route, colour, wild
            game.tunnel_extra, game.phase = extra, TUNNEL
            return False
    _spend(board, game, players[game.seat], colour, board.length[route] + extra - wild, wild)
    _lay(board, game, players, game.seat, route)
    return True


@kernel
def _take(board: Record, game: Record, me: Record, kind: int, card: int) -> bool:
    """False if the turn goes on."""
    if kind == DRAW:
        card = _draw(board, game, game.seat)
    else:
        for slot in range(DISPLAY):
            if game.face_up[slot] == card:
                game.face_up[slot] = NOTHING
                break
        _refill(board, game)
    if card != NOTHING:
        me.hand[card] += 1
        me.cards += 1
    if game.phase == SECOND_CARD or (kind == TAKE and card == WILD):
        return True
    game.phase = SECOND_CARD
    return False


@kernel
def _offer_tickets(game: Record, me: Record) -> None:
    """Even seats draw from one end of the deck and odd seats from the other, as with the cards."""
    me.offer_count, me.keep_least = min(USUAL.drawn_tickets, game.tickets_left), 1
    for index in range(me.offer_count):
        game.tickets_left -= 1
        if game.seat % 2:
            me.offer[index] = game.ticket_deck[game.tickets_left]
        else:
            me.offer[index] = game.ticket_deck[0]
            for place in range(game.tickets_left):
                game.ticket_deck[place] = game.ticket_deck[place + 1]


@kernel
def _keep(board: Record, game: Record, me: Record, chosen: int) -> None:
    for index in range(me.offer_count):
        if chosen >> index & 1:
            _hold(board, me, me.offer[index])
        elif not (board.stations and game.opening):  # in the middle is the last to be drawn
            for place in range(game.tickets_left, game.tickets_left // 2, -1):
                game.ticket_deck[place] = game.ticket_deck[place - 1]
            game.ticket_deck[game.tickets_left // 2] = me.offer[index]
            game.tickets_left += 1
    me.offer_count, me.stale = 0, CORE


@kernel
def _play(board: Record, game: Record, players: Records, action: Action) -> None:
    kind, what, colour, wild = action
    me = players[game.seat]
    if kind in (CLAIM, PAY):
        if not _claim(board, game, players, action):
            return
    elif kind in (TAKE, DRAW):
        if not _take(board, game, me, kind, what):
            return
    elif kind == TICKETS:
        _offer_tickets(game, me)
        game.phase = KEEPING
        return
    elif kind == KEEP:
        _keep(board, game, me, what)
    elif kind == STATION:
        _spend(board, game, me, colour, board.stations - me.stations_left + 1 - wild, wild)
        me.stations_left -= 1
        game.has_station[what] = me.loose[what] = 1
        me.stale = CORE
    game.passes = game.passes + 1 if kind == PASS and game.phase == TURN else 0
    if game.turns_left > 0:
        game.turns_left -= 1
    elif me.trains <= USUAL.last_round_trains:
        game.turns_left = board.players
    game.seat = game.seat + 1 if game.seat + 1 < board.players else 0
    game.phase = KEEPING if players[game.seat].offer_count else TURN
    game.opening &= game.phase == KEEPING
