"""The rules, as `solvers/ttr/rules/state.py` has them, but in place and with no checks."""

from solvers.ttr.engine import records as r
from solvers.ttr.engine.records import KINDS, NOTHING, WILD, Action, Record
from solvers.ttr.engine.scoring import longest_line
from solvers.ttr.rules.limits import MAX_ROUTES
from solvers.ttr.rules.piles import DISPLAY_SIZE, TOO_MANY_LOCOMOTIVES

MODULUS = 2**31 - 1


def random_share(game: Record, stream: int) -> float:
    """A number between 0 and 1, from a Lehmer generator."""
    game.streams[stream] = game.streams[stream] * 48271 % MODULUS
    return float(game.streams[stream] / MODULUS)


def is_over(board: Record, game: Record) -> bool:
    return bool(game.turns_left == 0 or game.passes >= board.players or game.filled)


def draw_card(game: Record, stream: int) -> int:
    """Take a card from the deck, which must hold one."""
    if game.stacked_count:
        game.stacked_count -= 1
        card = int(game.stacked[game.stacked_count])
    else:
        card, place = 0, int(random_share(game, stream) * game.deck_size)
        while place >= game.deck[card]:
            place -= game.deck[card]
            card += 1
    game.deck[card] -= 1
    game.deck_size -= 1
    discard(game, card, 0)
    return card


def discard(game: Record, card: int, count: int) -> None:
    """An empty deck is made anew from the discards at once."""
    game.discards[card] += count
    game.discarded += count
    if not game.deck_size:
        _reshuffle(game)


def _reshuffle(game: Record) -> None:
    for card in range(KINDS):
        game.deck[card] += game.discards[card]
        game.discards[card] = 0
    game.deck_size += game.discarded
    game.discarded = 0


def refill(board: Record, game: Record) -> None:
    """Fill the display, and replace it for as long as it shows too many locomotives."""
    while True:
        while game.shown < DISPLAY_SIZE and game.deck_size:
            game.face_up[draw_card(game, r.DISPLAY_STREAM)] += 1
            game.shown += 1
        others = game.shown + game.deck_size + game.discarded
        others -= game.face_up[WILD] + game.deck[WILD] + game.discards[WILD]
        if (
            not board.wilds_reset_display
            or game.face_up[WILD] < TOO_MANY_LOCOMOTIVES
            or others <= DISPLAY_SIZE - TOO_MANY_LOCOMOTIVES
        ):
            return
        would_alternate = game.deck_size == DISPLAY_SIZE and not game.discarded
        for card in range(KINDS):
            game.discards[card] += game.face_up[card]
            game.face_up[card] = 0
        game.discarded += game.shown
        game.shown = 0
        if not game.deck_size or (would_alternate and game.deck[WILD] >= TOO_MANY_LOCOMOTIVES):
            _reshuffle(game)


def lay(board: Record, game: Record, plan: Record, seat: int, route: int) -> None:
    """Put a seat's trains on a route."""
    track = route
    while True:
        for other in range(board.players):
            if track == route or board.doubles_close or other == seat:
                game.open[other][track] = 0
        track = board.twin[track]
        if track == route:
            break
    game.owner[route] = seat
    game.layout ^= board.zobrist[route][seat]
    game.laid[seat][game.laid_count[seat]] = route
    game.laid_count[seat] += 1
    game.trains[seat] -= board.length[route]
    game.points[seat] += board.points[route]
    game.degree[seat][board.a[route]] += 1
    game.degree[seat][board.b[route]] += 1
    group = game.group[seat]
    kept, gone = group[board.a[route]], group[board.b[route]]
    game.line[seat] = longest_line(board, game, plan, seat, 0)
    for city in range(board.cities):
        group[city] = kept if group[city] == gone else group[city]
        game.reach[seat][city] = plan.reach[city]


def build(board: Record, game: Record, seat: int, city: int) -> None:
    game.station_owner[city] = seat
    game.layout ^= board.zobrist[MAX_ROUTES + city][seat]
    game.station_cities[seat][game.built[seat]] = city
    game.built[seat] += 1


def _is_filled(board: Record, game: Record) -> bool:
    for route in range(board.routes):
        for seat in range(board.players):
            if game.open[seat][route] and board.length[route] <= game.trains[seat]:
                return False
    return True


def _give_up(game: Record, card: int, count: int) -> None:
    game.hand[game.seat][card] -= count
    game.known[game.seat][card] = max(0, game.known[game.seat][card] - count)
    game.cards[game.seat] -= count
    game.discards[card] += count
    game.discarded += count


def _spend(board: Record, game: Record, colour: int, cards: int, wild: int) -> None:
    _give_up(game, colour, cards - wild)
    _give_up(game, WILD, wild)
    discard(game, WILD, 0)
    refill(board, game)


def bartered_count(bartered: int, card: int) -> int:
    return (bartered >> card * r.BARTER_BITS) % (1 << r.BARTER_BITS)


def _barter(board: Record, game: Record, route: int, bartered: int) -> int:
    """Give up the cards. Returns how many they replace."""
    given = 0
    for card in range(KINDS):
        _give_up(game, card, bartered_count(bartered, card))
        given += bartered_count(bartered, card)
    return given // max(1, int(board.barter[route]))


def _attempt_tunnel(board: Record, game: Record, route: int, colour: int, wild: int) -> bool:
    """Turn up the cards. True if they call for more."""
    game.tunnel_route, game.tunnel_wild = route, wild
    game.tunnel_colour = WILD if wild == board.length[route] else colour
    game.tunnel_extra = turned = 0
    count = min(board.tunnel_cards, game.deck_size + game.discarded)
    for _ in range(count):  # they are discarded together, so none can come up twice
        turned = turned * KINDS + draw_card(game, r.DISPLAY_STREAM)
    for _ in range(count):
        card = turned % KINDS
        turned //= KINDS
        game.tunnel_extra += (card == game.tunnel_colour) | (card == WILD)
        game.discards[card] += 1
    game.discarded += count
    discard(game, WILD, 0)
    return bool(game.tunnel_extra)


def _take(board: Record, game: Record, card: int) -> bool:
    """Take a face-up card, or with NOTHING a card from the deck. True if a second is to follow."""
    whole_draw = game.phase == r.SECOND_CARD or (card == WILD and board.wild_is_whole_draw > 0)
    if card == NOTHING or not game.face_up[card]:
        if not game.deck_size:  # a typed position may promise more cards than there are
            return False
        card = draw_card(game, game.seat)
    else:
        game.known[game.seat][card] += 1
        game.face_up[card] -= 1
        game.shown -= 1
        refill(board, game)
    game.hand[game.seat][card] += 1
    game.cards[game.seat] += 1
    barred = game.face_up[WILD] * board.wild_is_whole_draw
    return not whole_draw and bool(game.deck_size or game.shown > barred)


def offer_tickets(game: Record, seat: int, count: int) -> None:
    count = min(count, game.tickets_left)
    for index in range(count):
        game.offer[seat][game.offer_count[seat]] = game.ticket_deck[index]
        game.offer_count[seat] += 1
    game.tickets_left -= count
    for place in range(game.tickets_left):
        game.ticket_deck[place] = game.ticket_deck[place + count]


def _keep(board: Record, game: Record, chosen: int) -> None:
    """`chosen` has a bit for each ticket on offer."""
    seat = game.seat
    for index in range(game.offer_count[seat]):
        if chosen >> index & 1:
            game.tickets[seat][game.ticket_count[seat]] = game.offer[seat][index]
            game.ticket_count[seat] += 1
        elif not (board.opening_returns_leave if game.opening else board.drawn_returns_leave):
            game.ticket_deck[game.tickets_left] = game.offer[seat][index]
            game.tickets_left += 1
    game.offer_count[seat] = 0


def play(board: Record, game: Record, plan: Record, action: Action) -> None:
    kind, what, colour, wild, bartered = action
    seat = game.seat
    if kind == r.CLAIM and board.tunnel[what] and _attempt_tunnel(board, game, what, colour, wild):
        game.phase = r.TUNNEL
        return
    card = what if kind == r.TAKE else NOTHING
    if ((kind == r.TAKE) | (kind == r.DRAW)) and _take(board, game, card):
        game.phase = r.SECOND_CARD
        return
    if kind == r.TICKETS:
        offer_tickets(game, seat, board.drawn_tickets)
        game.phase, game.keep_least = r.KEEP_TICKETS, board.drawn_keep
        return
    if kind == r.CLAIM:
        _spend(board, game, colour, board.length[what] - _barter(board, game, what, bartered), wild)
        lay(board, game, plan, seat, what)
    elif kind == r.PAY:
        cards = board.length[game.tunnel_route] + game.tunnel_extra
        _spend(board, game, game.tunnel_colour, cards, game.tunnel_wild + wild)
        lay(board, game, plan, seat, game.tunnel_route)
    elif kind == r.WITHDRAW:  # everyone has seen the cards that were offered
        known, plain = game.known[seat], board.length[game.tunnel_route] - game.tunnel_wild
        known[game.tunnel_colour] = max(known[game.tunnel_colour], plain)
        known[WILD] = max(known[WILD], game.tunnel_wild)
    elif kind == r.STATION:
        _spend(board, game, colour, game.built[seat] + 1, wild)
        build(board, game, seat, what)
    elif kind == r.KEEP:
        _keep(board, game, what)
    game.passes = game.passes + 1 if kind == r.PASS else 0
    if game.turns_left > 0:
        game.turns_left -= 1
    elif game.trains[seat] <= board.last_round_trains:
        game.turns_left = board.players
    elif (kind == r.CLAIM) | (kind == r.PAY):
        game.filled = _is_filled(board, game)
    game.seat = (seat + 1) % board.players
    game.phase = r.KEEP_TICKETS if game.offer_count[game.seat] else r.TURN
    game.opening = game.opening and game.phase == r.KEEP_TICKETS
