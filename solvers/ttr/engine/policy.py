"""What a simulated player does. It follows its plan, and reads nothing that is hidden from it."""

import math

from solvers.kernels import inlined, kernel
from solvers.ttr.engine.planning import (
    _plan_core,
    _plan_extras,
    _read_clock,
    _share_cards,
    turns_for,
)
from solvers.ttr.engine.records import (
    CLAIM,
    CLOSED,
    COLOURS,
    CORE,
    DECK,
    DISPLAY,
    DRAW,
    FAR,
    GREY,
    KEEP,
    KEEPING,
    NOBODY,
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
from solvers.ttr.engine.table import is_done
from solvers.ttr.engine.ways import _cheapest, _longest_line, _measure_way, _set_prices
from solvers.ttr.rules.ruleset import USUAL

_REPLAN_TURNS, _ENDGAME_TURNS = 5, 4  # extras are chosen again this often, and each turn at the end
_CARD_ODDS, _WILD_ODDS = 12 / DECK, 14 / DECK


@kernel
def _decide(board: Record, game: Record, players: Records) -> Action:
    me = players[game.seat]
    if game.phase == TUNNEL:
        return _answer_tunnel(board, game, me)
    _read_clock(board, game, players, me)
    if me.stale == CORE:
        _plan_core(board, game, me)
    if game.phase == KEEPING:
        return KEEP, _choose_tickets(board, game, me), 0, 0
    if game.turns_left > 0:
        return _last_turn(board, game, players, me) if game.phase == TURN else (PASS, 0, 0, 0)
    me.age += game.phase == TURN
    if me.stale or me.age >= (1 if me.horizon <= _ENDGAME_TURNS else _REPLAN_TURNS) or not me.steps:
        _plan_extras(board, game, players, me)
    me.stale = UNWANTED
    _share_cards(board, game, me)
    can_draw = game.deck_left + game.discarded > 0
    if game.phase == SECOND_CARD:
        return _choose_card(game, me) if can_draw else (PASS, 0, 0, 0)
    worth, action = _best_claim(board, game, players, me)
    if game.tickets_left and _ticket_appetite(board, me) > max(0.0, worth):
        return TICKETS, 0, 0, 0
    if worth > 0 or (worth > -FAR and not (me.missing and can_draw)):
        return action
    return _choose_card(game, me) if can_draw and me.steps else _cash_in(board, game, me, 0)


@kernel
def _answer_tunnel(board: Record, game: Record, me: Record) -> Action:
    colour, plain = game.tunnel_colour, 0
    if colour != WILD:
        plain = me.hand[colour] - (board.length[game.tunnel_route] - game.tunnel_wild)
    wild = max(0, game.tunnel_extra - plain)
    return (PAY, 0, 0, wild) if wild <= me.hand[WILD] - game.tunnel_wild else (PASS, 0, 0, 0)


@inlined
def _largest_set(me: Record) -> int:
    best = 0
    for colour in range(1, COLOURS):
        best = colour if me.hand[colour] > me.hand[best] else best
    return best


@kernel
def _best_claim(board: Record, game: Record, players: Records, me: Record) -> tuple[float, Action]:
    style, best, action = me.style, -FAR, (PASS, 0, 0, 0)
    haste = max(0.0, min(1.0, (style.hurry - me.soonest + me.steps) / 3))
    for step in range(me.steps):
        route, core = int(me.plan[step]), step < me.core
        length = board.length[route]
        colour = int(me.paint[step])
        a = board.a[route]
        b = board.b[route]
        if game.owner[route] != NOBODY:
            wild = board.stations - me.stations_left + 1 - me.share[step]
            worth = style.claim + 2 * style.claim_haste * haste
            city = int(b if game.has_station[a] else a)
            if game.has_station[city] or not me.stations_left:
                me.stale = CORE
            elif wild <= me.hand[WILD] and worth > best:
                best, action = worth, (STATION, city, colour, wild)
            continue
        held = me.hand[colour]
        if board.colour[route] == GREY:
            if haste > 0.5 and core and me.share[step] + me.hand[WILD] < length:
                colour = _largest_set(me)
                held = me.hand[colour]
            else:
                held = me.share[step]
        wild = max(board.ferry[route], length - held)
        if wild > me.hand[WILD] or length > me.trains:
            continue
        worth = style.claim + style.claim_length * length + style.claim_crowd * (board.players - 2)
        worth -= style.claim_wild * (wild - board.ferry[route]) * min(1.0, me.missing / 4)
        worth += style.claim_haste * haste * (core + board.points[route] / 15)
        worth += style.claim_joined * ((me.degree[a] > 0) + (me.degree[b] > 0))
        if core:
            worth += style.claim_core + style.claim_short / length
            worth += style.claim_gap * (me.degree[a] > 0 and me.degree[b] > 0)
        for seat in range(board.players):
            reached = (players[seat].degree[a] > 0) + (players[seat].degree[b] > 0)
            worth += style.claim_contested * reached * (seat != me.seat) * (1 + core) / 2
        if board.tunnel[route] and me.hand[colour] + me.hand[WILD] == length:
            worth -= 2
        if me.trains - length <= USUAL.last_round_trains and me.steps > 2:
            worth -= 5  # only one more turn would follow
        if worth > best:
            best, action = worth, (CLAIM, route, colour, wild)
    if board.doubles_close:
        worth, block = _best_block(board, players, me)
        if worth > max(0.0, best):
            return worth, block
    return best, action


@kernel
def _best_block(board: Record, players: Records, me: Record) -> tuple[float, Action]:
    """Take the route between two parts of an opponent's network."""
    best, action, needed = -FAR, (PASS, 0, 0, 0), 0
    for step in range(me.core):
        needed += board.length[me.plan[step]]
    for seat in range(board.players):
        rival, route = players[seat], players[seat].gap
        if seat == me.seat or route == NOTHING or me.access[route] != OPEN:
            continue
        length = board.length[route]
        apart = rival.group[board.a[route]] != rival.group[board.b[route]]
        for colour in range(COLOURS * (apart and needed + length <= me.trains)):
            wild = max(board.ferry[route], length - me.hand[colour])
            if board.colour[route] in (GREY, colour) and wild <= me.hand[WILD]:
                lost = wild + max(0, length - wild - max(0, me.spare[colour]))
                worth = me.style.block / (board.players - 1) + board.points[route] / 3
                worth -= me.style.block_train * length + me.style.block_card * lost
                if worth > best:
                    best, action = worth, (CLAIM, route, colour, wild)
    return best, action


@kernel
def _choose_card(game: Record, me: Record) -> Action:
    style, blind, most = me.style, me.style.card_blind, 0.0
    for colour in range(COLOURS):
        game.cost[colour] = style.card_spare * min(4, 1 + me.spare[colour]) / 2
        if me.spare[colour] < 0:
            game.cost[colour] = 1 - style.card_depth * me.spare[colour]
            game.cost[colour] += style.card_core * (me.core_spare[colour] < 0)
        blind += _CARD_ODDS * game.cost[colour]
        most = max(most, game.cost[colour])
    wild = most + style.card_wild + 2 * (me.spare[WILD] < 0)
    best = blind = blind + _WILD_ODDS * wild
    action, wild_shown = (DRAW, 0, 0, 0), False
    for slot in range(DISPLAY):
        card = game.face_up[slot]
        wild_shown |= card == WILD
        if 0 <= card < WILD and game.cost[card] > best:
            best, action = game.cost[card], (TAKE, card, 0, 0)
    if (
        wild_shown
        and game.phase == TURN
        and (wild > best + blind or (me.missing == 1 and best < 1))
    ):
        return TAKE, WILD, 0, 0
    return action


@kernel
def _ticket_appetite(board: Record, me: Record) -> float:
    style = me.style
    appetite = style.draw - style.draw_core * me.core + style.draw_cities * (me.laid_count - 6) / 3
    appetite += style.draw_trains * (min(me.trains, 24) - 16) / 6
    return float(appetite + style.draw_time * (min(me.horizon, 16) - 10) / 3)


@kernel
def _choose_tickets(board: Record, game: Record, me: Record) -> int:
    """The best subset of the offer, as a bit mask."""
    _set_prices(board, game, me, 0.0)
    planned = 0
    for step in range(me.core):
        game.price[me.plan[step]] = 0
        planned += board.length[me.plan[step]]
    for route in range(board.routes):
        game.kept_price[route] = game.price[route]
    style, best, chosen, hopeless = me.style, -FAR, 0, 0
    for subset in range(1, 1 << me.offer_count):
        size = (subset & 1) + (subset >> 1 & 1) + (subset >> 2 & 1) + (subset >> 3 & 1)
        if size < me.keep_least or subset & hopeless:
            continue
        for route in range(board.routes):
            game.price[route] = game.kept_price[route]
        worth, at_stake, trains, claims = 0.0, 0, planned, me.core
        for index in range(me.offer_count):
            if subset >> index & 1:
                ticket = me.offer[index]
                price, points = _cheapest(board, game, ticket), board.ticket_points[ticket]
                worth -= points
                if price < FAR:
                    more, steps, _ = _measure_way(board, game, ticket, True)
                    trains, claims = trains + more, claims + steps
                    if is_done(board, me, ticket):
                        worth += 2 * points
                    elif trains <= me.trains and game.turns_left < 0:
                        cost = style.keep_price * price + style.keep_caution * (steps > 0)
                        worth, at_stake = worth - min(cost, 2 * points), at_stake + 2 * points
        spare = me.horizon - turns_for(me, trains, claims) - style.keep_margin
        worth += at_stake / (1 + math.exp(-spare / max(0.2, style.keep_doubt)))
        if size == 1 and worth < -5:
            hopeless |= subset
        if worth > best:
            best, chosen = worth, subset
    return chosen


@kernel
def _last_turn(board: Record, game: Record, players: Records, me: Record) -> Action:
    rival = 0
    for seat in range(board.players):
        if seat != me.seat:
            rival = max(rival, _longest_line(board, game, players[seat], 0))
    behind = rival - _longest_line(board, game, me, 0)
    return _cash_in(board, game, me, behind if behind >= 0 else board.trains)


@kernel
def _cash_in(board: Record, game: Record, me: Record, behind: int) -> Action:
    """The claim or station that adds most at once. `behind` is the gap to the longest line."""
    best, action, largest = 0.0, (PASS, 0, 0, 0), _largest_set(me)
    for route in range(board.routes):
        a, b, length = int(board.a[route]), int(board.b[route]), board.length[route]
        colour = largest if board.colour[route] == GREY else int(board.colour[route])
        if me.access[route] == OPEN and length <= me.trains:
            wild = max(board.ferry[route], length - me.hand[colour])
            worth = 1.0 * board.points[route]
            if length >= behind and (
                a in (game.end_a, game.end_b) or b in (game.end_a, game.end_b)
            ):
                worth += USUAL.longest_path_bonus
            move = CLAIM, route, colour, wild
        elif me.stations_left and me.access[route] == CLOSED and game.owner[route] != NOBODY:
            wild, worth = max(0, board.stations - me.stations_left + 1 - me.hand[largest]), -4.0
            move = STATION, b if game.has_station[a] else a, largest, wild
        else:
            continue
        if wild > me.hand[WILD] or (move[0] == STATION and game.has_station[move[1]]):
            continue
        for index in range(me.ticket_count * (me.group[a] != me.group[b])):
            ticket = me.tickets[index]
            start, goal = me.group[board.ticket_a[ticket]], me.group[board.ticket_b[ticket]]
            if min(start, goal) == min(me.group[a], me.group[b]):
                worth += (
                    2
                    * board.ticket_points[ticket]
                    * (max(start, goal) == max(me.group[a], me.group[b]))
                )
        if worth > best:
            best, action = worth, move
    return action
