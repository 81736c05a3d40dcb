"""The rules, as `solvers/ttr/rules/state.py` has them, but played in place and with no checks."""

from solvers.ttr.engine import records as r
from solvers.ttr.engine.kernels.scoring import longest_path
from solvers.ttr.engine.records import KINDS, NOTHING, WILD, Action, BoardData, GameData, PlanData
from solvers.ttr.rules.limits import MAX_ROUTES
from solvers.ttr.rules.piles import DISPLAY_SIZE, TOO_MANY_LOCOMOTIVES

# The constants of the Lehmer generator MINSTD
MODULUS = 2**31 - 1
_MULTIPLIER = 48271


def random_fraction(game: GameData, stream: int) -> float:
    """Return the next random number between 0 and 1 from one of the game's streams."""
    game.streams[stream] = game.streams[stream] * _MULTIPLIER % MODULUS
    return game.streams[stream] / MODULUS


def is_over(board: BoardData, game: GameData) -> bool:
    return game.turns_left == 0 or game.passes >= board.player_count or game.is_board_full


def draw_card(game: GameData, stream: int) -> int:
    """Remove a random card from the deck, which must not be empty, and return its kind."""
    if game.stacked_count:
        game.stacked_count -= 1
        card = int(game.stacked[game.stacked_count])
    else:
        card = 0
        place = int(random_fraction(game, stream) * game.deck_size)
        while place >= game.deck[card]:
            place -= game.deck[card]
            card += 1
    game.deck[card] -= 1
    game.deck_size -= 1
    reshuffle_if_empty(game)
    return card


def discard(game: GameData, card: int, count: int) -> None:
    """Add cards of one kind to the discards."""
    game.discards[card] += count
    game.discard_count += count


def reshuffle_if_empty(game: GameData) -> None:
    """Make a new deck from the discards, if the deck has run out."""
    if not game.deck_size:
        _reshuffle(game)


def _reshuffle(game: GameData) -> None:
    for card in range(KINDS):
        game.deck[card] += game.discards[card]
        game.discards[card] = 0
    game.deck_size += game.discard_count
    game.discard_count = 0


def refill_display(board: BoardData, game: GameData) -> None:
    """Fill the row of face-up cards, and replace it for as long as it has too many locomotives."""
    while True:
        while game.face_up_count < DISPLAY_SIZE and game.deck_size:
            game.face_up[draw_card(game, r.DISPLAY_STREAM)] += 1
            game.face_up_count += 1
        coloured = game.face_up_count + game.deck_size + game.discard_count
        coloured -= game.face_up[WILD] + game.deck[WILD] + game.discards[WILD]
        if (
            not board.rules.wilds_reset_display
            or game.face_up[WILD] < TOO_MANY_LOCOMOTIVES
            or coloured <= DISPLAY_SIZE - TOO_MANY_LOCOMOTIVES
        ):
            return
        # The display and a deck of just its size could take each other's place for ever.
        would_alternate = game.deck_size == DISPLAY_SIZE and not game.discard_count
        for card in range(KINDS):
            game.discards[card] += game.face_up[card]
            game.face_up[card] = 0
        game.discard_count += game.face_up_count
        game.face_up_count = 0
        if not game.deck_size or (would_alternate and game.deck[WILD] >= TOO_MANY_LOCOMOTIVES):
            _reshuffle(game)


def place_route(board: BoardData, game: GameData, plan: PlanData, seat: int, route: int) -> None:
    """Put a seat's trains on a route, and update its points, components and longest path."""
    track = route
    while True:
        for other in range(board.player_count):
            if track == route or board.doubles_close or other == seat:
                game.is_open[other][track] = 0
        track = board.twin[track]
        if track == route:
            break
    game.owner[route] = seat
    game.board_hash ^= board.zobrist[route][seat]
    game.routes[seat][game.route_count[seat]] = route
    game.route_count[seat] += 1
    game.trains[seat] -= board.length[route]
    game.points[seat] += board.points[route]
    a, b = board.a[route], board.b[route]
    game.degree[seat][a] += 1
    game.degree[seat][b] += 1
    game.longest_path[seat] = longest_path(board, game, plan, seat, 0)
    component = game.component[seat]
    kept, merged = component[a], component[b]
    for city in range(board.city_count):
        component[city] = kept if component[city] == merged else component[city]
        game.longest_from[seat][city] = plan.longest_from[city]


def place_station(board: BoardData, game: GameData, seat: int, city: int) -> None:
    game.station_owner[city] = seat
    game.board_hash ^= board.zobrist[MAX_ROUTES + city][seat]
    game.stations[seat][game.station_count[seat]] = city
    game.station_count[seat] += 1


def _is_board_full(board: BoardData, game: GameData) -> bool:
    """Return whether no seat has the trains for any route that is open to it."""
    for route in range(board.route_count):
        for seat in range(board.player_count):
            if game.is_open[seat][route] and board.length[route] <= game.trains[seat]:
                return False
    return True


def _discard_from_hand(game: GameData, card: int, count: int) -> None:
    game.hand[game.seat][card] -= count
    game.known[game.seat][card] = max(0, game.known[game.seat][card] - count)
    game.card_count[game.seat] -= count
    discard(game, card, count)


def _pay(board: BoardData, game: GameData, colour: int, cards: int, wild: int) -> None:
    """Discard `cards` cards from the hand: `wild` locomotives, and the rest of one colour."""
    _discard_from_hand(game, colour, cards - wild)
    _discard_from_hand(game, WILD, wild)
    reshuffle_if_empty(game)
    refill_display(board, game)


def bartered_count(bartered: int, card: int) -> int:
    """Return how many cards of one kind are packed in an `Action.bartered`."""
    return (bartered >> card * r.BARTER_BITS) % (1 << r.BARTER_BITS)


def _barter(board: BoardData, game: GameData, route: int, bartered: int) -> int:
    """Discard the bartered cards, and return how many of the route's cards they replace."""
    given = 0
    for card in range(KINDS):
        count = bartered_count(bartered, card)
        _discard_from_hand(game, card, count)
        given += count
    return given // max(1, board.barter[route])


def _attempt_tunnel(board: BoardData, game: GameData, claim: Action) -> bool:
    """Turn up cards for a claim of a tunnel, and return whether they raise its price."""
    game.tunnel_route = claim.target
    game.tunnel_wild = claim.wild
    game.tunnel_colour = WILD if claim.wild == board.length[claim.target] else claim.colour
    game.tunnel_extra = 0
    count = min(board.rules.tunnel_cards, game.deck_size + game.discard_count)
    # All are drawn before any is discarded, so that none can come up twice. Meanwhile they are
    # kept as the digits of one number.
    turned = 0
    for _ in range(count):
        turned = turned * KINDS + draw_card(game, r.DISPLAY_STREAM)
    for _ in range(count):
        card = turned % KINDS
        turned //= KINDS
        game.tunnel_extra += (card == game.tunnel_colour) | (card == WILD)
        discard(game, card, 1)
    reshuffle_if_empty(game)
    return game.tunnel_extra > 0


def _take_card(board: BoardData, game: GameData, card: int) -> bool:
    """Take a face-up card, or with NOTHING one from the deck. Return whether a second follows."""
    wild_is_whole_draw = board.rules.wild_is_whole_draw
    ends_turn = game.phase == r.SECOND_CARD or (card == WILD and wild_is_whole_draw)
    if card == NOTHING or not game.face_up[card]:
        if not game.deck_size:  # a position that was typed in may promise more cards than there are
            return False
        card = draw_card(game, game.seat)
    else:
        game.known[game.seat][card] += 1
        game.face_up[card] -= 1
        game.face_up_count -= 1
        refill_display(board, game)
    game.hand[game.seat][card] += 1
    game.card_count[game.seat] += 1
    barred = game.face_up[WILD] if wild_is_whole_draw else 0
    return not ends_turn and (game.deck_size > 0 or game.face_up_count > barred)


def offer_tickets(game: GameData, seat: int, count: int) -> None:
    """Move up to `count` tickets from the top of their deck to a seat's offer."""
    count = min(count, game.tickets_left)
    for index in range(count):
        game.offer[seat][game.offer_count[seat]] = game.ticket_deck[index]
        game.offer_count[seat] += 1
    game.tickets_left -= count
    for place in range(game.tickets_left):
        game.ticket_deck[place] = game.ticket_deck[place + count]


def _keep_tickets(board: BoardData, game: GameData, kept: int) -> None:
    """Keep the tickets on offer that have a bit in `kept`, and give back the others."""
    seat, rules = game.seat, board.rules
    others_leave = rules.opening_returns_leave if game.is_opening else rules.drawn_returns_leave
    for index in range(game.offer_count[seat]):
        if kept >> index & 1:
            game.tickets[seat][game.ticket_count[seat]] = game.offer[seat][index]
            game.ticket_count[seat] += 1
        elif not others_leave:
            game.ticket_deck[game.tickets_left] = game.offer[seat][index]
            game.tickets_left += 1
    game.offer_count[seat] = 0


def play(board: BoardData, game: GameData, plan: PlanData, action: Action) -> None:
    """Make a legal move for the seat to move. `plan` serves only as scratch space."""
    seat, kind, target = game.seat, action.kind, action.target
    if kind == r.CLAIM:
        if board.tunnel[target] and _attempt_tunnel(board, game, action):
            game.phase = r.TUNNEL
            return
        cards = board.length[target] - _barter(board, game, target, action.bartered)
        _pay(board, game, action.colour, cards, action.wild)
        place_route(board, game, plan, seat, target)
    elif (kind == r.TAKE) | (kind == r.DRAW):
        if _take_card(board, game, target if kind == r.TAKE else NOTHING):
            game.phase = r.SECOND_CARD
            return
    elif kind == r.TICKETS:
        offer_tickets(game, seat, board.rules.drawn_tickets)
        game.phase = r.KEEP_TICKETS
        game.keep_at_least = board.rules.drawn_keep
        return
    elif kind == r.PAY:
        cards = board.length[game.tunnel_route] + game.tunnel_extra
        _pay(board, game, game.tunnel_colour, cards, game.tunnel_wild + action.wild)
        place_route(board, game, plan, seat, game.tunnel_route)
    elif kind == r.WITHDRAW:  # everyone has seen the cards that were offered
        known = game.known[seat]
        coloured = board.length[game.tunnel_route] - game.tunnel_wild
        known[game.tunnel_colour] = max(known[game.tunnel_colour], coloured)
        known[WILD] = max(known[WILD], game.tunnel_wild)
    elif kind == r.STATION:
        _pay(board, game, action.colour, game.station_count[seat] + 1, action.wild)
        place_station(board, game, seat, target)
    elif kind == r.KEEP:
        _keep_tickets(board, game, target)
    _end_turn(board, game, kind)


def _end_turn(board: BoardData, game: GameData, kind: int) -> None:
    """Count down to the game's end after an action of this kind, and move on to the next seat."""
    game.passes = game.passes + 1 if kind == r.PASS else 0
    if game.turns_left > 0:
        game.turns_left -= 1
    elif game.trains[game.seat] <= board.rules.last_round_trains:
        game.turns_left = board.player_count
        game.ender = game.seat
    elif (kind == r.CLAIM) | (kind == r.PAY):
        game.is_board_full = _is_board_full(board, game)
    game.seat = (game.seat + 1) % board.player_count
    game.phase = r.KEEP_TICKETS if game.offer_count[game.seat] else r.TURN
    game.is_opening = game.is_opening and game.phase == r.KEEP_TICKETS
