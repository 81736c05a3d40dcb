"""What the seat to move means to build. The networks judge the plan; this only makes it.

The fewest trains are not the most points: a six scores 15 in one turn, and three twos score 6 in
three. So routes are priced in hundredths of a point, and all the trains that are left get a use.

core:     the routes that join the tickets, found by Dijkstra's search, one ticket after another
extras:   routes for the other trains, which score by themselves and lengthen the line
crossing: a step of the core that is an opponent's route, to be borrowed by a new station
"""

import math

from solvers.ttr.engine import records as r
from solvers.ttr.engine.records import COLOURS, GREY, KINDS, NOBODY, NOTHING, WILD, Record
from solvers.ttr.engine.scoring import longest_line

POINT, FAR = 100, 10**7
NO_DETOUR = 99  # in `plan.detour`: without this route, a ticket fails
_TRAIN_PRICE, _MIN_TRAIN_PRICE, _TURN_PRICE, _CARD_PRICE = 170, 40, 400, 50
_TUNNEL_PRICE, _FERRY_PRICE, _STATION_PRICE, _LOAN_PRICE = 120, 100, 1000, 1
_PULL = 130  # off a route at a city of another ticket, so that the first way passes there
_FRUGAL = 250  # more for each train, when the best-scoring ways are too long
_ORDERS = 3  # of the tickets, that are tried
_GRACE = 4  # turns beyond the expected end, from which a ticket is given up


def fewest_turns(board: Record, game: Record, seat: int) -> int:
    """In which a seat could start the last round, if every card suited it."""
    to_lay = max(1, game.trains[seat] - board.last_round_trains)
    return int((max(0, to_lay - game.cards[seat]) + 1) // 2 + (to_lay - 1) // board.longest + 1)


def _read_clock(board: Record, game: Record, plan: Record) -> None:
    """The turns that the seat can expect, and the fewest that it can count on, with this one."""
    plan.horizon = plan.soonest = 1.0 if game.turns_left > 0 else 1.0 * board.trains
    for seat in range(board.players):
        if seat != game.seat:
            to_lay = max(1, game.trains[seat] - board.last_round_trains)
            draws = max(0, to_lay + 1 - game.cards[seat]) / 2
            plan.horizon = min(plan.horizon, 1.5 + draws + to_lay / 4.2)
            plan.soonest = min(plan.soonest, 1 + fewest_turns(board, game, seat))
    plan.horizon = max(plan.horizon, plan.soonest)


def make_plan(board: Record, game: Record, plan: Record, kept: int) -> None:
    """The core for the seat's tickets, and those on offer that have a bit in `kept`."""
    _read_clock(board, game, plan)
    _set_goals(board, game, plan, kept)
    _set_prices(board, game, plan)
    group, pending = game.group[game.seat], 0
    for index in range(plan.goal_count):  # those that are not done come first
        ticket = plan.goals[index]
        pending += group[board.ticket_a[ticket]] != group[board.ticket_b[ticket]]
    best, best_first, best_frugality = -FAR, 0, 0
    first = frugality = 0
    for attempt in range(max(1, min(_ORDERS, pending)), -1, -1):
        if not attempt and best_frugality == 0 and not plan.fate_count[r.GIVEN_UP]:
            break
        first, frugality = max(0, attempt - 1), 0 if attempt else _FRUGAL
        worth = _join(board, game, plan, pending, first, frugality)
        if worth >= best:
            best, best_first, best_frugality = worth, first, frugality
    if (first, frugality) != (best_first, best_frugality):
        _join(board, game, plan, pending, best_first, best_frugality)
    plan.extra_trains = 0
    plan.line = longest_line(board, game, plan, game.seat, plan.core)
    plan.core_draws, plan.draws = draws_needed(board, game, plan, NOTHING, 0, 0, 0)


def _set_goals(board: Record, game: Record, plan: Record, kept: int) -> None:
    seat, plan.goal_count = game.seat, 0
    held, group = game.ticket_count[seat], game.group[seat]
    for index in range(held + game.offer_count[seat]):
        if index < held or kept >> (index - held) & 1:
            ticket = game.tickets[seat][index] if index < held else game.offer[seat][index - held]
            place, rank = plan.goal_count, _rank(board, group, ticket)
            while place and _rank(board, group, plan.goals[place - 1]) < rank:
                plan.goals[place] = plan.goals[place - 1]
                place -= 1
            plan.goals[place] = ticket
            plan.goal_count += 1


def _rank(board: Record, group: Record, ticket: int) -> int:
    done = group[board.ticket_a[ticket]] == group[board.ticket_b[ticket]]
    return int(board.ticket_points[ticket] * board.tickets + ticket - FAR * done)


def _set_prices(board: Record, game: Record, plan: Record) -> None:
    """What each route gives up, against the usual use of a turn and its trains."""
    seat, largest = game.seat, 0
    for colour in range(COLOURS):
        largest = max(largest, game.hand[seat][colour])
    for route in range(board.routes):
        length, colour, price = board.length[route], board.colour[route], FAR
        if game.open[seat][route] and length <= game.trains[seat]:
            short = max(0, length - (largest if colour == GREY else game.hand[seat][colour]))
            price = _TRAIN_PRICE * length + _TURN_PRICE - POINT * board.points[route]
            price = max(price, _MIN_TRAIN_PRICE * length) + _CARD_PRICE * short
            price += _TUNNEL_PRICE * board.tunnel[route] + _FERRY_PRICE * board.ferry[route]
        elif game.owner[route] == seat:
            price = 0
        elif board.stations and game.owner[route] != NOBODY:
            price = _crossing_price(board, game, route)
        plan.base_price[route] = price


def _crossing_price(board: Record, game: Record, route: int) -> int:
    free = (game.station_owner[board.a[route]] == NOBODY) | (
        game.station_owner[board.b[route]] == NOBODY
    )
    return _STATION_PRICE if free and game.built[game.seat] < board.stations else FAR


def _reprice_around(board: Record, game: Record, plan: Record, station: int) -> None:
    """A loose station, which lends nothing yet, makes the opponents' routes there nearly free."""
    for exit in range(board.first_exit[station], board.first_exit[station + 1]):
        route = board.exit_route[exit]
        if plan.price[route] and game.owner[route] != NOBODY:
            lent = plan.loose[station] or plan.loose[board.exit_city[exit]]
            plan.price[route] = _LOAN_PRICE if lent else plan.base_price[route]


def _join(
    board: Record, game: Record, plan: Record, pending: int, first: int, frugality: int
) -> int:
    """Join the tickets one by one from the `first`, with earlier ways free. Returns the worth."""
    seat = game.seat
    for route in range(board.routes):
        plan.price[route] = plan.base_price[route]
        plan.part[route] = plan.stake[route] = 0
    for route in range(board.routes if frugality else 0):
        plan.price[route] += frugality * board.length[route] * (game.owner[route] == NOBODY)
    for city in range(board.cities):
        plan.loose[city] = game.station_owner[city] == seat
    for station in range(game.built[seat]):
        _reprice_around(board, game, plan, game.station_cities[seat][station])
    for index in range(pending):
        if index != first:
            _pull(board, game, plan, board.ticket_a[plan.goals[index]])
            _pull(board, game, plan, board.ticket_b[plan.goals[index]])
    for fate in range(len(plan.fate_count)):
        plan.fate_count[fate] = plan.fate_points[fate] = 0
    plan.steps = plan.core_trains = plan.core_price = 0
    stations = game.built[seat]
    for turn in range(plan.goal_count):
        index = first if turn == 0 else turn - (turn <= first)
        ticket, fate = plan.goals[index], r.DONE
        start, goal, points = (
            board.ticket_a[ticket],
            board.ticket_b[ticket],
            board.ticket_points[ticket],
        )
        if index < pending and cheapest(board, plan, start, goal) >= FAR:
            fate = r.CUT_OFF
        elif index < pending:
            trains, steps, built = follow_way(board, game, plan, start, goal, 0)
            fate = r.GIVEN_UP
            if not steps or _fits(board, game, plan, trains, steps, stations + built):
                stations += built
                follow_way(board, game, plan, start, goal, points)
                fate = r.PLANNED if plan.steps else r.DONE
        plan.fate[index] = fate
        plan.fate_count[fate] += 1
        plan.fate_points[fate] += points
    plan.core = plan.steps
    return int(
        2 * POINT * (plan.fate_points[r.DONE] + plan.fate_points[r.PLANNED]) - plan.core_price
    )


def _pull(board: Record, game: Record, plan: Record, city: int) -> None:
    for exit in range(board.first_exit[city], board.first_exit[city + 1]):
        route = board.exit_route[exit]
        if (
            game.owner[route] == NOBODY
            and plan.price[route] < FAR
            and not game.degree[game.seat][city]
        ):
            plan.price[route] = max(plan.price[route] - _PULL, _MIN_TRAIN_PRICE)


def _fits(
    board: Record, game: Record, plan: Record, trains: int, steps: int, stations: int
) -> bool:
    """Whether the trains, the stations and the time allow so much more."""
    trains += plan.core_trains
    steps += plan.steps
    if trains > game.trains[game.seat] or stations > board.stations:
        return False
    if game.turns_left > 0:
        return bool(
            steps <= ((game.phase == r.TURN) | (game.phase == r.TUNNEL))
            and trains <= game.cards[game.seat]
        )
    return bool(steps + max(0, trains - game.cards[game.seat]) / 2 <= plan.horizon + _GRACE)


def cheapest(board: Record, plan: Record, start: int, goal: int) -> int:
    """Dijkstra's search at `plan.price`. With so few cities, a plain list beats a heap."""
    cost_so_far, frontier = plan.cost_so_far, plan.frontier
    for city in range(board.cities):
        cost_so_far[city] = FAR
    cost_so_far[start], frontier[0], size = 0, start, 1
    while size:
        nearest, cost = 0, cost_so_far[frontier[0]]
        for index in range(1, size):
            other = cost_so_far[frontier[index]]
            nearest = index if other < cost else nearest
            cost = min(cost, other)
        if cost >= cost_so_far[goal]:
            break
        current = frontier[nearest]
        size -= 1
        frontier[nearest] = frontier[size]
        for exit in range(board.first_exit[current], board.first_exit[current + 1]):
            route, onward = board.exit_route[exit], board.exit_city[exit]
            further = cost + plan.price[route]
            if further < cost_so_far[onward]:
                frontier[size] = onward
                size += cost_so_far[onward] == FAR
                cost_so_far[onward], plan.came_by[onward] = further, route
    return int(cost_so_far[goal])


def follow_way(
    board: Record, game: Record, plan: Record, start: int, city: int, stake: int
) -> tuple[int, int, int]:
    """The trains, steps and new stations of the way just found. With a stake, it joins the core."""
    trains = steps = stations = 0
    lender = NOTHING
    while city != start:
        route = plan.came_by[city]
        onward = board.a[route] + board.b[route] - city
        plan.stake[route] += stake
        if plan.price[route]:
            foreign = game.owner[route] != NOBODY
            lender = city if plan.loose[city] and lender != city else onward
            if foreign and plan.loose[lender]:
                if stake:
                    plan.price[route] = plan.loose[lender] = 0
                    plan.part[route] = r.LENT
                    _reprice_around(board, game, plan, lender)
            else:
                lender = NOTHING
                steps += 1
                stations += foreign * (1 if plan.base_price[route] < FAR else board.stations + 1)
                trains += 0 if foreign else board.length[route]
                if stake:
                    plan.price[route] = 0
                    plan.core_price += plan.base_price[route]
                    _add_step(plan, route, r.CORE)
        city = onward
    plan.core_trains += trains if stake else 0
    return trains, steps, stations


def _add_step(plan: Record, route: int, part: int) -> None:
    plan.routes[plan.steps], plan.part[route] = route, part
    plan.steps += 1


def weigh_losses(board: Record, game: Record, plan: Record) -> None:
    """For each route of the core: the points that its loss would cost, and the further trains."""
    spare = game.trains[game.seat] - plan.core_trains
    for step in range(plan.core):
        route = plan.routes[step]
        plan.loss[route] = plan.detour[route] = 0
        if game.owner[route] != NOBODY:
            continue
        a, b, twin = board.a[route], board.b[route], board.twin[route]
        twin_price = plan.price[twin]
        plan.price[twin] = FAR if board.doubles_close else twin_price
        plan.price[route] = FAR
        cost, more = cheapest(board, plan, a, b), NO_DETOUR
        if cost < FAR:
            more = follow_way(board, game, plan, a, b, 0)[0] - board.length[route]
        plan.price[twin], plan.price[route] = twin_price, 0
        plan.detour[route] = more if cost < FAR and more <= spare else NO_DETOUR
        plan.loss[route] = 2 * plan.stake[route]
        if plan.detour[route] != NO_DETOUR:
            plan.loss[route] = max(
                0, min(plan.loss[route], (cost - plan.base_price[route]) / POINT)
            )


def draws_needed(
    board: Record, game: Record, plan: Record, skipped: int, colour: int, plain: int, wild: int
) -> tuple[float, float]:
    """The cards expected to be drawn for the core, and for the whole plan, but for one route.

    That is with `plain` more cards of a colour in hand, and `wild` more locomotives. It gives each
    step a colour, and leaves in `plan.spare` the cards that are over or lacking.
    """
    spare = plan.spare
    for card in range(KINDS):
        spare[card] = game.hand[game.seat][card]
    spare[colour] += plain
    spare[WILD] += wild
    plan.wild_room = 0  # the cards of the plan that locomotives could stand for
    grey_short, core_draws, draws = 0, 0.0, 0.0
    for first, last in ((0, plan.core), (plan.core, plan.steps)):
        for greys in range(2):
            for step in range(first, last):
                route = plan.routes[step]
                is_grey = board.colour[route] == GREY or game.owner[route] != NOBODY
                if is_grey == greys and route != skipped:
                    grey_short += _share_cards(board, game, plan, route)
        missing, depth = grey_short, 0.1 * grey_short * grey_short
        for card in range(COLOURS):
            missing += max(0, -spare[card])
            depth += max(0, -spare[card]) ** 2
        wilds = min(spare[WILD], plan.wild_room)
        plan.missing = max(0, missing - wilds)
        # Many cards of one colour take longer to find than as many of several.
        draws = (0.65 + 1.2 * math.sqrt(depth) / max(1, missing)) * max(0, missing - max(0, wilds))
        draws += 3 * max(0, -spare[WILD])
        if first == 0 and last == plan.core:
            core_draws, plan.core_missing = draws, plan.missing
            for card in range(KINDS):
                plan.core_spare[card] = spare[card]
    return core_draws, draws


def _share_cards(board: Record, game: Record, plan: Record, route: int) -> int:
    """Set a route's cards aside. Returns those that a grey one lacks, which no colour owes yet."""
    spare, colour, ferry = plan.spare, int(board.colour[route]), board.ferry[route]
    need = board.length[route] - ferry + board.tunnel[route]
    if game.owner[route] != NOBODY:
        colour, ferry, need = GREY, 0, game.built[game.seat] + 1
    spare[WILD] -= ferry
    plan.wild_room += need * board.takes_wild[route]
    short = 0
    if colour == GREY:  # the smallest set that is enough, or else the largest
        best = -FAR
        for other in range(COLOURS):
            fit = 200 - spare[other] if spare[other] >= need else spare[other]
            if fit > best:
                best, colour = fit, other
        short = max(0, need - max(0, spare[colour]))
    plan.paint[route] = colour
    spare[colour] -= need - short
    return short


def add_extras(board: Record, game: Record, plan: Record) -> None:
    """Spend the trains that the core leaves on whatever scores best, while there is time."""
    seat, spare, count = game.seat, plan.spare, 0
    left, degree = game.trains[seat] - plan.core_trains, game.degree[seat]
    for route in range(board.routes):
        length = board.length[route]
        if (
            game.open[seat][route]
            and length <= left
            and (length > 2 or left < 9 or plan.horizon < 4)
        ):
            touching = (degree[board.a[route]] > 0) + (degree[board.b[route]] > 0)
            plan.worth[route] = (
                board.points[route] - 0.75 * length - board.tunnel[route] + touching / 2
            )
            plan.shortlist[count] = route
            count += 1
    card_price = 1 + 4 / plan.horizon
    while left > 0 and plan.steps + plan.missing * 0.6 < plan.horizon + (game.turns_left < 0):
        largest = 0
        for colour in range(COLOURS):
            largest = max(largest, spare[colour])
        best, chosen, wild = -1e9, NOTHING, 0 if plan.missing else max(0, spare[WILD])
        for index in range(count):
            route = plan.shortlist[index]
            length, colour = board.length[route], board.colour[route]
            held = largest if colour == GREY else spare[colour]
            held_wild = 0.75 * wild * board.takes_wild[route]
            short = max(0.0, length - max(0, held) - held_wild) + board.ferry[route]
            worth = plan.worth[route] - card_price * short * (0.75 if colour == GREY else 1.0)
            worth += 1.5 * (left - length <= board.last_round_trains) + min(0, held)
            worth += 0.06 * board.longest_path_bonus * length * at_end(board, plan, route)
            if worth > best and length <= left and not is_planned(board, plan, route):
                best, chosen = worth, route
        if chosen == NOTHING:
            break
        _add_step(plan, chosen, r.EXTRA)
        left -= board.length[chosen]
        plan.extra_trains += board.length[chosen]
        _lengthen(board, plan, chosen)
        plan.core_draws, plan.draws = draws_needed(board, game, plan, NOTHING, 0, 0, 0)


def is_planned(board: Record, plan: Record, route: int) -> bool:
    """Whether the plan has this track, or another between the same cities."""
    track = board.twin[route]
    while track != route and not plan.part[track]:
        track = board.twin[track]
    return bool(plan.part[track])


def at_end(board: Record, plan: Record, route: int) -> bool:
    a, b = board.a[route], board.b[route]
    return bool((a == plan.end_a) | (a == plan.end_b) | (b == plan.end_a) | (b == plan.end_b))


def _lengthen(board: Record, plan: Record, route: int) -> None:
    a, b = board.a[route], board.b[route]
    if plan.end_a == NOTHING:
        plan.end_a, plan.end_b = a, b
    elif a == plan.end_a or b == plan.end_a:
        plan.end_a = a + b - plan.end_a
    elif a == plan.end_b or b == plan.end_b:
        plan.end_b = a + b - plan.end_b
    else:
        return
    plan.line += board.length[route]
