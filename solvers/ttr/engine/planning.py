"""A simulated player's plan: a quick, greedy form of the campaign in `solvers/ttr/campaign.py`."""

from solvers.kernels import inlined, kernel
from solvers.ttr.engine.records import (
    COLOURS,
    CORE,
    DISPLAY,
    EXTRA,
    FAR,
    GREY,
    NOBODY,
    NOTHING,
    OPEN,
    UNWANTED,
    WILD,
    Record,
    Records,
)
from solvers.ttr.engine.table import _join, is_done
from solvers.ttr.engine.ways import (
    _cheapest,
    _longest_line,
    _measure_way,
    _set_prices,
    other_end,
)
from solvers.ttr.rules.ruleset import USUAL


@kernel
def _read_clock(board: Record, game: Record, players: Records, me: Record) -> None:
    """The turns that the player can expect, and the fewest that the opponents could leave."""
    me.horizon = me.soonest = 1.0 if game.turns_left > 0 else 1.0 * board.trains
    for seat in range(board.players):
        if seat != me.seat:
            to_lay = max(1, players[seat].trains - USUAL.last_round_trains)
            short = to_lay - players[seat].cards
            draws = max(0.0, short + me.style.rival_waste * to_lay + 1) / 2
            me.horizon = min(me.horizon, 1.5 + draws + to_lay / max(1.0, me.style.rival_route))
            me.soonest = min(me.soonest, 1 + (max(0, short) + 1) // 2 + (to_lay + 5) // 6)
    me.horizon = max(me.horizon, me.soonest)


@inlined
def turns_for(me: Record, trains: int, claims: int) -> float:
    return float(claims + max(0.0, trains - me.cards * me.style.useful_cards) * 0.6)


@inlined
def _want(me: Record, route: int, part: int) -> None:
    me.plan[me.steps], me.wanted[route] = route, part
    me.steps += 1


@kernel
def _plan_core(board: Record, game: Record, me: Record) -> None:
    """Join the tickets one by one, the dearest first, with the earlier ways free."""
    for attempt in range(2):
        for step in range(me.core):
            me.wanted[me.plan[step]] = UNWANTED
        _set_prices(board, game, me, attempt * abs(me.style.way_frugal))
        _pull_toward_tickets(board, game, me)
        me.steps = trains = stations = too_long = 0
        for index in range(me.ticket_count):
            ticket = me.tickets[index]
            if is_done(board, me, ticket) or _cheapest(board, game, ticket) >= FAR:
                continue
            more, claims, built = _measure_way(board, game, ticket, False)
            late = turns_for(me, trains + more, me.steps + claims) > me.horizon + me.style.give_up
            if (
                trains + more > me.trains
                or stations + built > me.stations_left
                or (late and claims)
            ):
                too_long += 1
                continue
            trains, stations = trains + more, stations + built
            _adopt_way(board, game, me, ticket)
        me.core = me.steps
        if not too_long:
            return


@kernel
def _pull_toward_tickets(board: Record, game: Record, me: Record) -> None:
    """So that the first ticket's way passes near the cities of the others."""
    for index in range(1, me.ticket_count):
        ticket = me.tickets[index]
        if not is_done(board, me, ticket):
            for city in (board.ticket_a[ticket], board.ticket_b[ticket]):
                for exit in range(board.first[city], board.first[city + 1]):
                    route = board.exit_route[exit]
                    if me.access[route] == OPEN and game.price[route] < FAR:
                        game.price[route] = max(game.price[route] - me.style.way_pull, 0.1)


@kernel
def _adopt_way(board: Record, game: Record, me: Record, ticket: int) -> None:
    city = int(board.ticket_b[ticket])
    while city != board.ticket_a[ticket]:
        route = game.via[city]
        onward = other_end(board, route, city)
        if game.price[route]:
            game.price[route] = 0
            if game.owner[route] != NOBODY and (me.loose[city] or me.loose[onward]):
                me.loose[city if me.loose[city] else onward] = 0
                _join(board, me, route)
            else:
                _want(me, route, CORE)
        city = onward


@kernel
def _share_cards(board: Record, game: Record, me: Record) -> None:
    """Give each step its colour and its cards. What is left over, or lacking, is `spare`."""
    for card in range(COLOURS + 1):
        me.spare[card] = me.core_spare[card] = me.hand[card]
    for greys in range(2):
        for step in range(me.steps):
            route = me.plan[step]
            station = game.owner[route] != NOBODY
            if (station or board.colour[route] == GREY) == greys:
                _give_cards(board, game, me, step)
    me.missing = -me.spare[WILD]
    for colour in range(COLOURS):
        me.missing += max(0, -me.spare[colour])
    me.missing = max(0, me.missing, -me.spare[WILD])


@kernel
def _give_cards(board: Record, game: Record, me: Record, step: int) -> None:
    route = me.plan[step]
    colour, ferry = board.colour[route], board.ferry[route]
    need = board.length[route] - ferry + board.tunnel[route]
    if game.owner[route] != NOBODY:
        colour, ferry, need = GREY, 0, board.stations - me.stations_left + 1
    if colour == GREY:  # the smallest set that is enough, or else the largest
        best = -FAR
        for other in range(COLOURS):
            fit = 100 - me.spare[other] if me.spare[other] >= need else me.spare[other]
            if fit + 0.5 * (other == game.face_up[step % DISPLAY]) > best:
                best, colour = fit + 0.5 * (other == game.face_up[step % DISPLAY]), other
    me.paint[step], me.share[step] = colour, max(0, min(need, me.spare[colour]))
    me.spare[colour] -= need
    me.spare[WILD] -= ferry
    me.core_spare[colour] -= need * (step < me.core)


@kernel
def _plan_extras(board: Record, game: Record, players: Records, me: Record) -> None:
    """Spend the trains that the core leaves on whatever scores best, while there is time."""
    style, left = me.style, me.trains
    for route in range(board.routes):  # the prices' room holds what does not change below
        game.price[route] = -FAR
        if me.access[route] == OPEN and board.length[route] <= left:
            game.price[route] = _lone_worth(board, players, me, route)
        if me.wanted[route] == EXTRA:
            me.wanted[route] = UNWANTED
    me.steps, me.age = me.core, 0
    for step in range(me.core):
        left -= board.length[me.plan[step]] * (game.owner[me.plan[step]] == NOBODY)
        _rule_out(board, game, me.plan[step])
    _longest_line(board, game, me, me.core)
    card_price = style.extra_card + style.extra_card_late / me.horizon
    while left > 0:
        _share_cards(board, game, me)
        if me.steps and me.steps + me.missing * 0.6 >= me.horizon + style.slack:
            return
        most = 0
        for colour in range(COLOURS):
            most = max(most, me.spare[colour])
        best, chosen, wild = -FAR / 2, NOTHING, max(0, me.spare[WILD]) * (not me.missing)
        for route in range(board.routes):
            length, colour = board.length[route], board.colour[route]
            if length > left or game.price[route] == -FAR:
                continue
            held = most if colour == GREY else me.spare[colour]
            short = max(0.0, length - max(0, held) - 0.5 * wild) + board.ferry[route]
            worth = game.price[route] - style.extra_depth * max(0, -held)
            worth -= card_price * short * (style.extra_grey if colour == GREY else 1.0)
            worth += style.extra_finish * (left - length <= USUAL.last_round_trains)
            a, b = board.a[route], board.b[route]
            at_end = (a == game.end_a) | (a == game.end_b) | (b == game.end_a) | (b == game.end_b)
            worth += style.extra_line * length * at_end
            if worth > best:
                best, chosen = worth, route
        if chosen == NOTHING:
            return
        _want(me, chosen, EXTRA)
        _rule_out(board, game, chosen)
        left -= board.length[chosen]
        _lengthen(game, board.a[chosen], board.b[chosen])


@inlined
def _lone_worth(board: Record, players: Records, me: Record, route: int) -> float:
    style, a, b = me.style, board.a[route], board.b[route]
    worth = board.points[route] - style.extra_train * board.length[route] - board.tunnel[route]
    worth += style.extra_touch * ((me.degree[a] > 0) + (me.degree[b] > 0))
    worth += style.extra_loyalty * (me.wanted[route] == EXTRA)
    if board.players == 2:
        rival = players[1 - me.seat]
        gap = (rival.degree[a] > 0) & (rival.degree[b] > 0) & (rival.group[a] != rival.group[b])
        worth += style.extra_gap * gap
    return float(worth)


@kernel
def _rule_out(board: Record, game: Record, route: int) -> None:
    game.price[route], track = -FAR, board.twin[route]
    while track != route:
        game.price[track], track = -FAR, board.twin[track]


@inlined
def _lengthen(game: Record, a: int, b: int) -> None:
    if game.end_a == NOTHING:
        game.end_a, game.end_b = a, b
    elif game.end_a in (a, b):
        game.end_a = a + b - game.end_a
    elif game.end_b in (a, b):
        game.end_b = a + b - game.end_b
