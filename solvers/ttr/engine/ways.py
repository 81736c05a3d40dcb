"""Searches on the board: the cheapest way between two cities, and the longest line."""

from solvers.kernels import inlined, kernel
from solvers.ttr.engine.records import (
    COLOURS,
    FAR,
    FREE,
    GREY,
    MOST_STEPS,
    NOBODY,
    NOTHING,
    OPEN,
    Record,
)

_STATION_PRICE, _TUNNEL_PRICE, _FERRY_PRICE, _LOAN_PRICE = 8.0, 1.2, 1.0, 0.01
_LINE_STEPS = 3000  # only a very dense own map needs more, and there the best so far will do


@inlined
def plain_price(board: Record, style: Record, route: int, short: int) -> float:
    """What a route gives up against the usual use of a turn and its trains."""
    length = board.length[route]
    price = style.way_train * length + style.way_turn + style.way_card * short
    price += _TUNNEL_PRICE * board.tunnel[route] + _FERRY_PRICE * board.ferry[route]
    return float(max(price - board.points[route], (0.02 + abs(style.way_least)) * length))


@kernel
def _set_prices(board: Record, game: Record, me: Record, frugality: float) -> None:
    most = 0
    for colour in range(COLOURS):
        most = max(most, me.hand[colour])
    for route in range(board.routes):
        length, colour, price = board.length[route], board.colour[route], FAR
        if me.access[route] == FREE:
            price = 0.0
        elif me.access[route] == OPEN and length <= me.trains:
            short = max(0, length - (most if colour == GREY else me.hand[colour]))
            price = plain_price(board, me.style, route, short) + frugality * length
        elif board.stations and game.owner[route] != NOBODY:
            a, b = board.a[route], board.b[route]
            if me.loose[a] or me.loose[b]:
                price = _LOAN_PRICE
            elif me.stations_left and not (game.has_station[a] and game.has_station[b]):
                price = _STATION_PRICE
        game.price[route] = price


@kernel
def _cheapest(board: Record, game: Record, ticket: int) -> float:
    """Dijkstra's search at `game.price`. With so few cities, a plain list beats a heap."""
    start, goal = board.ticket_a[ticket], board.ticket_b[ticket]
    for each in range(board.cities):
        game.cost[each] = FAR
    game.cost[start], game.frontier[0], size = 0, start, 1
    while size:
        nearest = 0
        cost = game.cost[game.frontier[0]]
        for index in range(1, size):
            other = game.cost[game.frontier[index]]
            nearest = index if other < cost else nearest
            cost = min(cost, other)
        if cost >= game.cost[goal]:
            break
        city = game.frontier[nearest]
        size -= 1
        game.frontier[nearest] = game.frontier[size]
        for exit in range(board.first[city], board.first[city + 1]):
            route, onward = board.exit_route[exit], board.exit_city[exit]
            further = cost + game.price[route]
            if further < game.cost[onward]:
                game.frontier[size] = onward
                size += game.cost[onward] == FAR
                game.cost[onward], game.via[onward] = further, route
    return float(game.cost[goal])


@inlined
def other_end(board: Record, route: int, city: int) -> int:
    return int(board.a[route] + board.b[route] - city)


@kernel
def _measure_way(board: Record, game: Record, ticket: int, pay: bool) -> tuple[int, int, int]:
    """The trains, claims and stations of the way just found. With `pay`, it is free from now on."""
    trains = claims = stations = 0
    city = int(board.ticket_b[ticket])
    while city != board.ticket_a[ticket]:
        route = game.via[city]
        if game.price[route] > 1.5 * _LOAN_PRICE:
            claims += 1
            stations += game.owner[route] != NOBODY
            trains += board.length[route] * (game.owner[route] == NOBODY)
        if pay:
            game.price[route] = 0
        city = other_end(board, route, city)
    return trains, claims, stations


@kernel
def _longest_line(board: Record, game: Record, me: Record, planned: int) -> int:
    """Through the laid routes and the plan's first steps. Its ends are left in the game."""
    for each in range(board.cities):
        game.head[each], game.frontier[each] = NOTHING, 0
    links = 0
    for index in range(min(MOST_STEPS - 1, me.laid_count + planned)):
        laid = index < me.laid_count
        route = me.laid[index] if laid else me.plan[index - me.laid_count]
        if laid or game.owner[route] == NOBODY:
            for city in (board.a[route], board.b[route]):  # so a link's reverse is `link ^ 1`
                game.link_next[links], game.head[city] = game.head[city], links
                game.link_city[links] = other_end(board, route, city)
                game.link_length[links] = board.length[route]
                game.frontier[city] ^= 1
                links += 1
    best = steps = covered = 0
    game.end_a = game.end_b = NOTHING
    for turn in range(2 * links):  # from each odd city; then from any loop that those missed
        start = game.link_city[turn % links]
        if not game.frontier[start] if turn < links else covered >> (turn - links) // 2 & 1:
            continue
        game.frontier[start] = depth = used = trains = 0
        link = game.head[start]
        while steps < _LINE_STEPS and (link != NOTHING or depth):
            if link == NOTHING:
                depth -= 1
                link = game.trail[depth]
                used ^= 1 << (link >> 1)
                trains -= game.link_length[link]
                link = game.link_next[link]
            elif used >> (link >> 1) & 1:
                link = game.link_next[link]
            else:
                game.trail[depth] = link
                depth, steps, used = depth + 1, steps + 1, used | 1 << (link >> 1)
                trains, covered = trains + game.link_length[link], covered | used
                if trains > best:
                    best, game.end_a, game.end_b = trains, start, game.link_city[link]
                link = game.head[game.link_city[link]]
    return best
