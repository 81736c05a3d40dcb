"""Dealing what is hidden so that it fits what has been seen.

Cards seen taken stay with their owners, and the rest are shuffled. An opponent's tickets are a walk
by the Metropolis-Hastings rule over sets of tickets: it swaps one ticket at a time, and lingers on
the sets that best explain the routes claimed.
"""

import math

from solvers.kernels import kernel
from solvers.ttr.engine.records import (
    CLOSED,
    CLUES,
    DISPLAY,
    FAR,
    FREE,
    NOTHING,
    Record,
    Records,
)
from solvers.ttr.engine.table import _draw, _hold, _refill, _shuffle, below, is_done
from solvers.ttr.engine.ways import _cheapest, _measure_way, plain_price
from solvers.ttr.rules.ruleset import USUAL

_TICKETS_EXPLAINED = 8  # a hand's smaller tickets are left to chance, which bounds the work
_PROPOSAL_SHARPNESS = 0.6


@kernel
def _gather_clues(board: Record, game: Record, rival: Record, belief: Record) -> float:
    """Note the `Clues` of the rival's present tickets, and return their weighted sum."""
    clues, count = belief.clues, min(rival.ticket_count, _TICKETS_EXPLAINED)
    for clue in range(CLUES):
        clues[clue] = 0
    for now in range(2):
        for route in range(board.routes):
            game.price[route] = belief.price_now[route] if now else belief.price_then[route]
        trains = 0
        for index in range(count):
            ticket = rival.tickets[index]
            if now and is_done(board, rival, ticket):
                continue
            price = _cheapest(board, game, ticket)
            if price < FAR:
                trains += _measure_way(board, game, ticket, True)[0]
                clues[0] += -price if now else price
                clues[1] += price * now
            clues[3] += now and (price >= FAR or trains > rival.trains)
    clues[2] = clues[1] * (1 - rival.trains / board.trains)
    for index in range(count):
        ticket = rival.tickets[index]
        clues[4] += board.ticket_points[ticket]
        for city in (board.ticket_a[ticket], board.ticket_b[ticket]):
            clues[5] += rival.degree[city] > 0
            clues[6] += rival.degree[city] == 1
        clues[7] += is_done(board, rival, ticket)
    energy = 0.0
    for clue in range(CLUES):
        energy += belief.weights[clue] * clues[clue]
    return energy


@kernel
def _price_for_rival(board: Record, game: Record, rival: Record, belief: Record) -> None:
    """Prices before and after the rival's own claims."""
    for route in range(board.routes):
        price = plain_price(board, rival.style, route, board.length[route])
        belief.price_then[route] = FAR if rival.access[route] == CLOSED else price
        belief.price_now[route] = 0 if rival.access[route] == FREE else belief.price_then[route]


@kernel
def _swap_ticket(board: Record, game: Record, rival: Record, index: int, place: int) -> None:
    """One of the rival's tickets for one in the deck."""
    ticket, game.ticket_deck[place] = game.ticket_deck[place], rival.tickets[index]
    rival.ticket_count -= 1
    for later in range(index, rival.ticket_count):
        rival.tickets[later] = rival.tickets[later + 1]
    _hold(board, rival, ticket)


@kernel
def _first_guess(board: Record, game: Record, rival: Record, belief: Record) -> None:
    """Judge each unseen ticket by itself, and give the rival any of them to begin with."""
    _price_for_rival(board, game, rival, belief)
    held, rival.ticket_count = rival.ticket_count, 1
    for ticket in range(board.tickets):
        rival.tickets[0] = ticket
        energy = _PROPOSAL_SHARPNESS * _gather_clues(board, game, rival, belief)
        belief.appeal[ticket] = math.exp(max(-6.0, min(6.0, energy)))
    rival.ticket_count = 0
    for place in range(game.tickets_left - 1, -1, -1):
        ticket = game.ticket_deck[place]
        if rival.ticket_count < held and not board.ticket_long[ticket]:
            _hold(board, rival, ticket)
            game.tickets_left -= 1
            game.ticket_deck[place] = game.ticket_deck[game.tickets_left]
    belief.energy = _gather_clues(board, game, rival, belief)


@kernel
def _guess_again(board: Record, game: Record, rival: Record, belief: Record) -> None:
    if not rival.ticket_count or not game.tickets_left:
        return
    total, long = 0.0, 0
    for each in range(game.tickets_left):
        total += belief.appeal[game.ticket_deck[each]]
    place, rest = 0, total * below(game, 1 << 20) / (1 << 20)
    while place + 1 < game.tickets_left and rest > belief.appeal[game.ticket_deck[place]]:
        rest -= belief.appeal[game.ticket_deck[place]]
        place += 1
    index = below(game, rival.ticket_count)
    old, new = rival.tickets[index], game.ticket_deck[place]
    for each in range(rival.ticket_count):
        long += board.ticket_long[rival.tickets[each]] * (each != index)
    if long and board.ticket_long[new]:
        return
    _swap_ticket(board, game, rival, index, place)
    energy = _gather_clues(board, game, rival, belief)
    forth = belief.appeal[new] / total
    back = belief.appeal[old] / (total - belief.appeal[new] + belief.appeal[old])
    if (
        below(game, 1 << 20)
        < (1 << 20) * math.exp(min(20.0, energy - belief.energy)) * back / forth
    ):
        belief.energy = energy
        return
    for each in range(rival.ticket_count):
        index = each if rival.tickets[each] == new else index
    _swap_ticket(board, game, rival, index, place)


@kernel
def _deal(board: Record, game: Record, players: Records, beliefs: Records) -> None:
    """Turn a position whose decks hold all that is unseen into one whole game."""
    _shuffle(board, game)
    for index in range(1, game.tickets_left):
        other = below(game, index + 1)
        game.ticket_deck[index], game.ticket_deck[other] = (
            game.ticket_deck[other],
            game.ticket_deck[index],
        )
    for seat in range(board.players):
        player = players[seat]
        for _ in range(min(beliefs[seat].hidden_cards, game.deck_left)):
            player.hand[_draw(board, game, seat)] += 1
            player.cards += 1
        if game.opening and not player.offer_count and not player.ticket_count:
            _deal_offer(board, game, player)
    kept = 0
    for place in range(game.tickets_left):  # the long tickets that nobody holds are out of the game
        game.ticket_deck[kept] = game.ticket_deck[place]
        kept += not board.ticket_long[game.ticket_deck[place]]
    game.tickets_left = min(kept, game.most_tickets)
    if game.face_up[DISPLAY - 1] == NOTHING:  # a typed position need not list them
        _refill(board, game)


@kernel
def _deal_offer(board: Record, game: Record, player: Record) -> None:
    long = regular = 0
    for place in range(game.tickets_left - 1, -1, -1):
        ticket = game.ticket_deck[place]
        if not long if board.ticket_long[ticket] else regular < USUAL.drawn_tickets:
            player.offer[long + regular] = ticket
            long = long + board.ticket_long[ticket]
            regular = regular + 1 - board.ticket_long[ticket]
            game.tickets_left -= 1
            game.ticket_deck[place] = game.ticket_deck[game.tickets_left]
    player.offer_count, player.keep_least = long + regular, min(long + regular, USUAL.opening_keep)
