"""The plan: what the seat to move means to build. This makes it, and the networks judge it.

The fewest trains are not the most points: a six scores 15 in one turn, and three twos score 6 in
three. So routes are priced in hundredths of a point, and all the trains that are left get a use.

step:     a route to claim, or an opponent's route to borrow by building a station
required: the steps that join the tickets, found by Dijkstra's search, one ticket after another
extra:    the routes for the other trains, which score by themselves and lengthen the longest path
shortest: a second set of steps for the tickets, which spares trains. The networks see both
"""

import math

from solvers.ttr.engine import records as r
from solvers.ttr.engine.kernels.scoring import longest_path
from solvers.ttr.engine.record_types import Vector
from solvers.ttr.engine.records import (
    COLOURS,
    GREY,
    KINDS,
    NOBODY,
    NOTHING,
    WILD,
    BoardData,
    GameData,
    PlanData,
)

# Prices
POINT = 100
INFINITE = 10**7
_TRAIN_PRICE = 170
_MIN_TRAIN_PRICE = 40  # however well a route scores
_TURN_PRICE = 400
_CARD_PRICE = 50  # for each card that the hand lacks
_TUNNEL_PRICE = 120
_FERRY_PRICE = 100  # for each locomotive
_STATION_PRICE = 1000
_BORROWING_PRICE = 1  # by a station that is already built
_SHARING_DISCOUNT = 130  # at a city of another ticket, so that the first path tends to pass there
_TRAIN_SURCHARGE = 250  # for when the paths that score best take too many trains

NO_DETOUR = 99  # in `plan.detour`, for a route without which a ticket fails
_ORDERS_TRIED = 3  # how many of the tickets are each tried as the first to be joined
_GRACE_TURNS = 4  # a ticket is given up if it would overrun the expected turns by more
_TRAINS_A_CLAIM = 4.2  # that an opponent is expected to place


def fewest_turns(board: BoardData, game: GameData, seat: int) -> int:
    """Return the fewest turns in which a seat could start the last round, given any cards."""
    to_place = max(1, game.trains[seat] - board.rules.last_round_trains)
    drawing_turns = (max(0, to_place - game.card_count[seat]) + 1) // 2
    claiming_turns = (to_place - 1) // board.longest_claim + 1
    return drawing_turns + claiming_turns


def largest_set(cards: Vector[int]) -> int:
    """Return the most cards of any one colour, given the count of each kind."""
    largest = 0
    for colour in range(COLOURS):
        largest = max(largest, cards[colour])
    return largest


def ends_touched(board: BoardData, game: GameData, seat: int, route: int) -> int:
    """Return how many of a route's two cities are on a seat's routes."""
    degree = game.degree[seat]
    return (degree[board.a[route]] > 0) + (degree[board.b[route]] > 0)


def _estimate_turns(board: BoardData, game: GameData, plan: PlanData) -> None:
    """Set the turns that the seat can expect, and the fewest that it can count on."""
    expected = sure = 1.0 if game.turns_left > 0 else float(board.trains)
    for seat in range(board.player_count):
        if seat != game.seat:
            to_place = max(1, game.trains[seat] - board.rules.last_round_trains)
            drawing_turns = max(0, to_place + 1 - game.card_count[seat]) / 2
            expected = min(expected, 1.5 + drawing_turns + to_place / _TRAINS_A_CLAIM)
            sure = min(sure, 1.0 + fewest_turns(board, game, seat))
    plan.expected_turns = max(expected, sure)
    plan.sure_turns = sure


def plan_tickets(
    board: BoardData, game: GameData, plan: PlanData, kept: int, with_shortest: bool
) -> None:
    """Start a new plan, with the steps that the seat's tickets require.

    The tickets on offer that have a bit in `kept` count as held. The shortest plan is made too if
    it is asked for.
    """
    _estimate_turns(board, game, plan)
    pending = _sort_tickets(board, game, plan, kept)
    _set_prices(board, game, plan)
    if with_shortest:
        _plan_shortest(board, game, plan, pending)
    best_worth = -INFINITE
    best_first = best_surcharge = first = surcharge = 0
    # Each of a few tickets is tried as the first, counting down. If the last of those attempts
    # gave a ticket up, attempt 0 tries again with dearer trains.
    for attempt in range(max(1, min(_ORDERS_TRIED, pending)), -1, -1):
        if attempt == 0 and not plan.status_count[r.GIVEN_UP]:
            break
        first = max(0, attempt - 1)
        surcharge = 0 if attempt else _TRAIN_SURCHARGE
        worth = _join_tickets(board, game, plan, pending, first, surcharge)
        if worth >= best_worth:
            best_worth, best_first, best_surcharge = worth, first, surcharge
    if first != best_first or surcharge != best_surcharge:
        _join_tickets(board, game, plan, pending, best_first, best_surcharge)
    plan.extra_trains = 0
    plan.longest_path = longest_path(board, game, plan, game.seat, plan.required_count)
    plan.required_draws, plan.draws = draws_needed(board, game, plan, NOTHING, 0, 0, 0)


def _plan_shortest(board: BoardData, game: GameData, plan: PlanData, pending: int) -> None:
    """Join the tickets with dear trains, and keep the result as the shortest plan."""
    _join_tickets(board, game, plan, pending, 0, _TRAIN_SURCHARGE)
    plan.shortest_draws = draws_needed(board, game, plan, NOTHING, 0, 0, 0)[0]
    plan.shortest_trains = plan.required_trains
    plan.shortest_steps = plan.required_count
    plan.shortest_points = plan.status_points[r.DONE] + plan.status_points[r.PLANNED]
    for card in range(KINDS):
        plan.shortest_spare[card] = plan.required_spare[card]
    for route in range(board.route_count):
        plan.shortest_role[route] = plan.role[route]


def _sort_tickets(board: BoardData, game: GameData, plan: PlanData, kept: int) -> int:
    """Fill `plan.tickets` in order of priority, and return how many are not yet joined."""
    seat = game.seat
    held = game.ticket_count[seat]
    component = game.component[seat]
    plan.ticket_count = pending = 0
    for index in range(held + game.offer_count[seat]):
        if index < held or kept >> (index - held) & 1:
            ticket = game.tickets[seat][index] if index < held else game.offer[seat][index - held]
            pending += component[board.ticket_a[ticket]] != component[board.ticket_b[ticket]]
            place = plan.ticket_count
            plan.tickets[place] = ticket
            priority = _priority(board, component, plan.tickets[place])
            while place and _priority(board, component, plan.tickets[place - 1]) < priority:
                plan.tickets[place] = plan.tickets[place - 1]
                place -= 1
            plan.tickets[place] = ticket
            plan.ticket_count += 1
    return pending


def _priority(board: BoardData, component: Vector[int], ticket: int) -> int:
    """Return a ticket's sort key: higher for more points, and lowest if it is already joined."""
    priority = board.ticket_points[ticket] * board.ticket_count + ticket
    is_joined = component[board.ticket_a[ticket]] == component[board.ticket_b[ticket]]
    return priority - INFINITE if is_joined else priority


def _set_prices(board: BoardData, game: GameData, plan: PlanData) -> None:
    """Set each route's base price: what it gives up, against the usual use of a turn and trains."""
    seat = game.seat
    hand = game.hand[seat]
    largest = largest_set(hand)
    for route in range(board.route_count):
        length, colour = board.length[route], board.colour[route]
        price = INFINITE
        if game.is_open[seat][route] and length <= game.trains[seat]:
            held = largest if colour == GREY else hand[colour]
            price = _TRAIN_PRICE * length + _TURN_PRICE - POINT * board.points[route]
            price = max(price, _MIN_TRAIN_PRICE * length) + _CARD_PRICE * max(0, length - held)
            price += _TUNNEL_PRICE * board.tunnel[route] + _FERRY_PRICE * board.ferry[route]
        elif game.owner[route] == seat:
            price = 0
        elif game.station_count[seat] < board.stations and game.owner[route] != NOBODY:
            a, b = board.a[route], board.b[route]
            if game.station_owner[a] == NOBODY or game.station_owner[b] == NOBODY:
                price = _STATION_PRICE
        plan.base_price[route] = price


def _reprice_around(board: BoardData, game: GameData, plan: PlanData, station: int) -> None:
    """Price the opponents' routes at a station's city: nearly free while the station is unused."""
    for edge in range(board.first_edge[station], board.first_edge[station + 1]):
        route = board.edge_route[edge]
        if plan.price[route] and game.owner[route] != NOBODY:
            can_borrow = plan.unused_station[station] or plan.unused_station[board.edge_city[edge]]
            plan.price[route] = _BORROWING_PRICE if can_borrow else plan.base_price[route]


def _clear_steps(board: BoardData, game: GameData, plan: PlanData, surcharge: int) -> None:
    """Empty the plan, and reset the prices, with a surcharge for each train still to be placed."""
    plan.step_count = plan.required_trains = plan.required_price = 0
    for status in range(r.STATUSES):
        plan.status_count[status] = plan.status_points[status] = 0
    for route in range(board.route_count):
        plan.price[route] = plan.base_price[route]
        plan.role[route] = r.UNPLANNED
        plan.stake[route] = 0
    if surcharge:
        for route in range(board.route_count):
            if game.owner[route] == NOBODY:
                plan.price[route] += surcharge * board.length[route]
    for city in range(board.city_count):
        plan.unused_station[city] = game.station_owner[city] == game.seat
    if game.station_count[game.seat]:
        for city in range(board.city_count):
            if plan.unused_station[city]:
                _reprice_around(board, game, plan, city)


def _join_tickets(
    board: BoardData, game: GameData, plan: PlanData, pending: int, first: int, surcharge: int
) -> int:
    """Plan a path for each ticket in turn, and return the plan's worth in the units of a price.

    The ticket at index `first` goes first, and each path is free to those that follow. Only the
    first `pending` tickets need a path.
    """
    _clear_steps(board, game, plan, surcharge)
    for index in range(pending):
        if index != first:
            _discount_around(board, game, plan, board.ticket_a[plan.tickets[index]])
            _discount_around(board, game, plan, board.ticket_b[plan.tickets[index]])
    stations = game.station_count[game.seat]
    for turn in range(plan.ticket_count):
        index = turn
        if turn <= first:  # `first` has moved to the front, and those before it have moved back
            index = turn - 1 if turn else first
        ticket = plan.tickets[index]
        start, goal = board.ticket_a[ticket], board.ticket_b[ticket]
        points = board.ticket_points[ticket]
        if index >= pending:
            status = r.DONE
        elif _find_path(board, plan, start, goal) >= INFINITE:
            status = r.CUT_OFF
        else:
            trains, steps, new_stations = _follow_path(board, game, plan, start, goal, 0)
            if steps and not _fits(board, game, plan, trains, steps, stations + new_stations):
                status = r.GIVEN_UP
            else:
                stations += new_stations
                _follow_path(board, game, plan, start, goal, points)
                status = r.PLANNED if plan.step_count else r.DONE
        plan.is_planned[ticket] = (status == r.DONE) | (status == r.PLANNED)
        plan.status_count[status] += 1
        plan.status_points[status] += points
    plan.required_count = plan.step_count
    # A ticket that is joined gains its points twice over, since it would otherwise lose them.
    joined_points = plan.status_points[r.DONE] + plan.status_points[r.PLANNED]
    return 2 * POINT * joined_points - plan.required_price


def _discount_around(board: BoardData, game: GameData, plan: PlanData, city: int) -> None:
    """Lower the price of the open routes at a city, unless the seat has already reached it."""
    if game.degree[game.seat][city]:
        return
    for edge in range(board.first_edge[city], board.first_edge[city + 1]):
        route = board.edge_route[edge]
        if game.owner[route] == NOBODY and plan.price[route] < INFINITE:
            plan.price[route] = max(plan.price[route] - _SHARING_DISCOUNT, _MIN_TRAIN_PRICE)


def _fits(
    board: BoardData, game: GameData, plan: PlanData, trains: int, steps: int, stations: int
) -> bool:
    """Return whether the seat can afford more trains and steps, and so many stations in all."""
    trains += plan.required_trains
    steps += plan.step_count
    cards = game.card_count[game.seat]
    if trains > game.trains[game.seat] or stations > board.stations:
        return False
    if game.turns_left > 0:
        claims_left = 1 if (game.phase == r.TURN) | (game.phase == r.TUNNEL) else 0
        return steps <= claims_left and trains <= cards
    return steps + max(0, trains - cards) / 2 <= plan.expected_turns + _GRACE_TURNS


def _find_path(board: BoardData, plan: PlanData, start: int, goal: int) -> int:
    """Return the price of the cheapest path, or INFINITE, and leave the path in `plan.came_by`.

    This is Dijkstra's search. With so few cities, a plain list makes a faster frontier than a heap.
    """
    cost_so_far, frontier = plan.cost_so_far, plan.frontier
    for city in range(board.city_count):
        cost_so_far[city] = INFINITE
    cost_so_far[start] = 0
    frontier[0] = start
    size = 1
    while size:
        nearest = 0
        cost = cost_so_far[frontier[0]]
        for index in range(1, size):
            other = cost_so_far[frontier[index]]
            nearest = index if other < cost else nearest
            cost = min(cost, other)
        if cost >= cost_so_far[goal]:
            break
        current = frontier[nearest]
        size -= 1
        frontier[nearest] = frontier[size]
        for edge in range(board.first_edge[current], board.first_edge[current + 1]):
            route, onward = board.edge_route[edge], board.edge_city[edge]
            further = cost + plan.price[route]
            if further < cost_so_far[onward]:
                # The city stays in the frontier only if it is new, which needs no branch.
                frontier[size] = onward
                size += cost_so_far[onward] == INFINITE
                cost_so_far[onward] = further
                plan.came_by[onward] = route
    return cost_so_far[goal]


def _follow_path(
    board: BoardData, game: GameData, plan: PlanData, start: int, goal: int, stake: int
) -> tuple[int, int, int]:
    """Return the trains, steps and new stations that the path from `_find_path` takes.

    A `stake` above 0 is the points of the path's ticket, and then the path is added to the plan.
    """
    trains = steps = stations = 0
    city = goal
    station = NOTHING  # the city whose station borrowed the route before this one
    while city != start:
        route = plan.came_by[city]
        onward = board.a[route] + board.b[route] - city
        plan.stake[route] += stake
        if plan.price[route]:  # it is neither the seat's nor in the plan already
            is_opponents = game.owner[route] != NOBODY
            station = city if plan.unused_station[city] and station != city else onward
            if is_opponents and plan.unused_station[station]:
                if stake:
                    plan.price[route] = plan.unused_station[station] = 0
                    plan.role[route] = r.BORROWED
                    _reprice_around(board, game, plan, station)
            else:
                station = NOTHING
                steps += 1
                if not is_opponents:
                    trains += board.length[route]
                elif plan.base_price[route] < INFINITE:
                    stations += 1
                else:  # no station can be built here, so count more than there are
                    stations += board.stations + 1
                if stake:
                    plan.price[route] = 0
                    plan.required_price += plan.base_price[route]
                    _add_step(plan, route, r.REQUIRED)
        city = onward
    if stake:
        plan.required_trains += trains
    return trains, steps, stations


def _add_step(plan: PlanData, route: int, role: int) -> None:
    plan.steps[plan.step_count] = route
    plan.role[route] = role
    plan.step_count += 1


def find_losses(board: BoardData, game: GameData, plan: PlanData) -> None:
    """Set `plan.loss` and `plan.detour`: what it would cost if each required route were taken."""
    spare_trains = game.trains[game.seat] - plan.required_trains
    for step in range(plan.required_count):
        route = plan.steps[step]
        plan.loss[route] = plan.detour[route] = 0
        if game.owner[route] != NOBODY:
            continue
        a, b = board.a[route], board.b[route]
        twin = board.twin[route]
        twin_price = plan.price[twin]
        if board.doubles_close:
            plan.price[twin] = INFINITE
        plan.price[route] = INFINITE
        price = _find_path(board, plan, a, b)
        detour = NO_DETOUR
        if price < INFINITE:
            more_trains = _follow_path(board, game, plan, a, b, 0)[0] - board.length[route]
            if more_trains <= spare_trains:
                detour = more_trains
        plan.price[twin] = twin_price
        plan.price[route] = 0
        plan.detour[route] = detour
        plan.loss[route] = 2 * plan.stake[route]  # as if its tickets failed
        if detour != NO_DETOUR:
            dearer_by = (price - plan.base_price[route]) / POINT
            plan.loss[route] = max(0, min(plan.loss[route], dearer_by))


def draws_needed(
    board: BoardData,
    game: GameData,
    plan: PlanData,
    skipped: int,
    colour: int,
    coloured: int,
    wild: int,
) -> tuple[float, float]:
    """Return the draws expected to find the cards for the required steps, and for the whole plan.

    It leaves out the route `skipped`, and supposes that the hand has `coloured` more cards of one
    colour and `wild` more locomotives. It overwrites the plan's colours, and its counts of the
    cards that are spare or missing.
    """
    spare = plan.spare
    for card in range(KINDS):
        spare[card] = game.hand[game.seat][card]
    spare[colour] += coloured
    spare[WILD] += wild
    plan.wild_limit = 0
    grey_missing = 0
    required_draws = draws = 0.0
    for first, last in ((0, plan.required_count), (plan.required_count, plan.step_count)):
        for greys in range(2):  # the coloured routes choose their cards before the grey ones
            for step in range(first, last):
                route = plan.steps[step]
                is_grey = board.colour[route] == GREY or game.owner[route] != NOBODY
                if is_grey == greys and route != skipped:
                    grey_missing += _reserve_cards(board, game, plan, route)
        missing = grey_missing
        squares = 0.1 * grey_missing * grey_missing
        for card in range(COLOURS):
            lacking = max(0, -spare[card])
            missing += lacking
            squares += lacking * lacking
        wilds = min(spare[WILD], plan.wild_limit)
        plan.missing = max(0, missing - wilds)
        # Many cards of one colour take longer to find than as many of several colours.
        draws_a_card = 0.65 + 1.2 * math.sqrt(squares) / max(1, missing)
        draws = draws_a_card * max(0, missing - max(0, wilds))
        draws += 3 * max(0, -spare[WILD])  # for the locomotives that ferries lack
        if first == 0 and last == plan.required_count:
            required_draws = draws
            plan.required_missing = plan.missing
            for card in range(KINDS):
                plan.required_spare[card] = spare[card]
    return required_draws, draws


def _reserve_cards(board: BoardData, game: GameData, plan: PlanData, route: int) -> int:
    """Choose the colour to pay for a step, and take its cards from `plan.spare`.

    Return the cards that a grey route or a station lacks, which are counted against no colour.
    """
    spare = plan.spare
    colour = board.colour[route]
    ferry = board.ferry[route]
    need = board.length[route] - ferry + board.tunnel[route]
    if game.owner[route] != NOBODY:  # the step is a station
        colour = GREY
        ferry = 0
        need = game.station_count[game.seat] + 1
    spare[WILD] -= ferry
    plan.wild_limit += need * board.takes_wild[route]
    lacking = 0
    if colour == GREY:  # use the smallest set that is enough, or else the largest
        best_fit = -INFINITE
        for other in range(COLOURS):
            fit = INFINITE - spare[other] if spare[other] >= need else spare[other]
            if fit > best_fit:
                best_fit, colour = fit, other
        lacking = max(0, need - max(0, spare[colour]))
    plan.pay_colour[route] = colour
    spare[colour] -= need - lacking
    return lacking


def add_extras(board: BoardData, game: GameData, plan: PlanData) -> None:
    """Add the routes that score best for the trains that no ticket needs, while there is time."""
    trains_left = game.trains[game.seat] - plan.required_trains
    count = _shortlist_extras(board, game, plan, trains_left)
    turns = plan.expected_turns + 1 if game.turns_left < 0 else plan.expected_turns
    while trains_left > 0 and plan.step_count + plan.missing * 0.6 < turns:
        route = _best_extra(board, plan, count, trains_left)
        if route == NOTHING:
            break
        _add_step(plan, route, r.EXTRA)
        trains_left -= board.length[route]
        plan.extra_trains += board.length[route]
        _extend_longest_path(board, plan, route)
        plan.required_draws, plan.draws = draws_needed(board, game, plan, NOTHING, 0, 0, 0)


def _shortlist_extras(board: BoardData, game: GameData, plan: PlanData, trains_left: int) -> int:
    """Fill `plan.shortlist` and `plan.worth` with the routes that could be extras. Count them."""
    wants_short_routes = trains_left < 9 or plan.expected_turns < 4
    count = 0
    for route in range(board.route_count):
        length = board.length[route]
        is_possible = game.is_open[game.seat][route] > 0 and length <= trains_left
        if is_possible and (length > 2 or wants_short_routes):
            net_points = board.points[route] - 0.75 * length - board.tunnel[route]
            plan.worth[route] = net_points + ends_touched(board, game, game.seat, route) / 2
            plan.shortlist[count] = route
            count += 1
    return count


def _best_extra(board: BoardData, plan: PlanData, count: int, trains_left: int) -> int:
    """Return the best of the first `count` routes of the shortlist to add next, or NOTHING."""
    spare = plan.spare
    largest = largest_set(spare)
    wild = 0 if plan.missing else max(0, spare[WILD])
    points_a_card = 1 + 4 / plan.expected_turns
    best_worth, best = -1e9, NOTHING
    for index in range(count):
        route = plan.shortlist[index]
        length, colour = board.length[route], board.colour[route]
        held = largest if colour == GREY else spare[colour]
        held_wild = 0.75 * wild * board.takes_wild[route]
        lacking = max(0.0, length - max(0, held) - held_wild) + board.ferry[route]
        worth = plan.worth[route] - points_a_card * lacking * (0.75 if colour == GREY else 1.0)
        ending_bonus = 1.5 if trains_left - length <= board.rules.last_round_trains else 0.0
        worth += ending_bonus + min(0, held)
        if is_at_path_end(board, plan, route):
            worth += 0.06 * board.rules.longest_path_bonus * length
        if worth > best_worth and length <= trains_left and not _is_planned(board, plan, route):
            best_worth, best = worth, route
    return best


def _is_planned(board: BoardData, plan: PlanData, route: int) -> bool:
    """Return whether the plan has this track, or another between the same cities."""
    track = board.twin[route]
    while track != route and not plan.role[track]:
        track = board.twin[track]
    return plan.role[track] != r.UNPLANNED


def is_at_path_end(board: BoardData, plan: PlanData, route: int) -> bool:
    """Return whether a route touches an end of the plan's longest path."""
    a, b = board.a[route], board.b[route]
    return (a == plan.end_a) | (a == plan.end_b) | (b == plan.end_a) | (b == plan.end_b)


def _extend_longest_path(board: BoardData, plan: PlanData, route: int) -> None:
    """Add a route to the plan's longest path, if it touches an end or there is no path yet."""
    a, b = board.a[route], board.b[route]
    if plan.end_a == NOTHING:
        plan.end_a, plan.end_b = a, b
    elif a == plan.end_a or b == plan.end_a:
        plan.end_a = a + b - plan.end_a
    elif a == plan.end_b or b == plan.end_b:
        plan.end_b = a + b - plan.end_b
    else:
        return
    plan.longest_path += board.length[route]
