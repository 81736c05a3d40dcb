"""What anyone at the table can tell about a seat: its distances, and the tickets it seems to hold.

interest: how many of its tickets are expected to need a route
stake:    the same, in those tickets' points
bridge:   from 0 to 1, how plainly a route is on the way between two parts of its network
"""

import math

from solvers.ttr.engine.network import LARGEST_INPUT, ticket_odds
from solvers.ttr.engine.records import NOBODY, Record, Records

TRAIN = 16  # the price of a train. An own route costs 1, so that no path runs in a circle
CLAIM_PRICE, UNREACHABLE = 24, 16_000
_STATION_PRICE, _LOAN_PRICE = 9 * TRAIN, TRAIN
_UNLIKELY = 0.04  # tickets below this chance are not traced
_WIDEST_GAP = 16  # trains


def survey_slot(
    board: Record, game: Record, surveys: Records, network: Record, choice: Record, seat: int
) -> int:
    """Where the seat's survey is. Only a claim changes it much, so it is kept in a hash table."""
    key = game.layout + game.ticket_count[seat] + 1
    slot = int(key % len(surveys[seat]))
    survey = surveys[seat][slot]
    if survey.key != key:
        survey.key = key
        _measure(board, game, survey, seat)
        _read_tickets(board, game, survey, network, choice, seat)
        _read_gaps(board, game, survey, seat)
    return slot


def _measure(board: Record, game: Record, survey: Record, seat: int) -> None:
    """All shortest paths, by Floyd and Warshall."""
    width, distance = (board.cities + 15) // 16 * 16, survey.distance  # whole vectors
    for city in range(board.cities):
        for other in range(width):
            distance[city][other] = UNREACHABLE
        distance[city][city] = 0
    for route in range(board.routes):
        a, b, price = board.a[route], board.b[route], UNREACHABLE
        if game.owner[route] == seat:
            price = 1
        elif game.open[seat][route] and board.length[route] <= game.trains[seat]:
            price = TRAIN * board.length[route] + CLAIM_PRICE
        elif board.stations and game.owner[route] != NOBODY:
            if game.station_owner[a] == seat or game.station_owner[b] == seat:
                price = _LOAN_PRICE
            elif game.built[seat] < board.stations:
                price = _STATION_PRICE
        survey.price[route] = price
        survey.interest[route] = survey.stake[route] = survey.bridge[route] = 0
        distance[a][b] = distance[b][a] = min(distance[a][b], price)
    onward, through = survey.onward, survey.through
    for via in range(board.cities):
        for other in range(width):  # a copy, since rows that may overlap are not made vectors
            onward[other] = distance[via][other]
        for city in range(board.cities):
            row = distance[city]
            so_far = row[via]
            for other in range(width):
                through[other] = so_far + onward[other]  # stored, so that it stays 16 bits wide
                row[other] = min(row[other], through[other])


def _read_tickets(
    board: Record, game: Record, survey: Record, network: Record, choice: Record, seat: int
) -> None:
    degree, group, held = game.degree[seat], game.group[seat], game.ticket_count[seat]
    paid = board.trains - game.trains[seat] + game.laid_count[seat] * CLAIM_PRICE / TRAIN
    most_explained = 0
    for ticket in range(board.tickets):
        left = survey.distance[board.ticket_a[ticket]][board.ticket_b[ticket]]
        most_explained = max(most_explained, board.ticket_span[ticket] - left)
    for ticket in range(board.tickets):
        a, b, clues = board.ticket_a[ticket], board.ticket_b[ticket], survey.clues[ticket]
        span = min(40.0, board.ticket_span[ticket] / TRAIN)
        left = min(40.0, survey.distance[a][b] / TRAIN)
        explained = max(-8.0, span - left)
        values = (
            1.0 * min(30, board.ticket_points[ticket]),
            1.0 * board.ticket_long[ticket],
            left,
            explained,
            explained / span,
            explained / (1 + paid),
            explained / (1 + most_explained / TRAIN),
            1.0 * (group[a] == group[b]),
            1.0 * _is_out_of_reach(game, seat, left),
            1.0 * (degree[a] > 0) + (degree[b] > 0),
            1.0 * (degree[a] == 1) + (degree[b] == 1),
            1.0 * (degree[a] > 0 and degree[b] > 0),
            1.0 * game.trains[seat],
            paid,
            1.0 * min(12, held),
            math.log((held + 0.1) / board.tickets),
        )
        for index in range(len(values)):
            clues[index] = values[index]
        survey.odds[ticket] = ticket_odds(network, choice, clues)
    scale_odds(survey.odds, board.tickets, held)
    survey.done = survey.open = survey.lost = survey.unpaid = 0.0
    for ticket in range(board.tickets):
        a, b = board.ticket_a[ticket], board.ticket_b[ticket]
        chance, left = (
            survey.odds[ticket] / (1 + survey.odds[ticket]),
            survey.distance[a][b] / TRAIN,
        )
        points = chance * min(LARGEST_INPUT, board.ticket_points[ticket])
        if group[a] == group[b] or left < CLAIM_PRICE / TRAIN + 1:
            survey.done += points
        elif _is_out_of_reach(game, seat, left):
            survey.lost += points
        else:
            survey.open += points
            survey.unpaid += chance * left
            if chance > _UNLIKELY:
                _trace(board, survey, a, b, chance, points, 0.0)


def _is_out_of_reach(game: Record, seat: int, distance: float) -> bool:
    return bool(distance > 1.6 * game.trains[seat] + CLAIM_PRICE / TRAIN)


def scale_odds(odds: Record, count: int, total: int) -> None:
    """Multiply the odds so that their chances add up to the total, by Newton's method."""
    for _ in range(6):
        expected, slope = 0.0, 1e-6
        for index in range(count):
            chance = odds[index] / (1 + odds[index])
            expected += chance
            slope += chance * (1 - chance)
        factor = math.exp(max(-2.0, min(2.0, (total - expected) / slope))) if total else 0.0
        for index in range(count):
            odds[index] *= factor
        if abs(total - expected) < 0.05:
            return


def _read_gaps(board: Record, game: Record, survey: Record, seat: int) -> None:
    """From each part of the network to the nearest other."""
    group, degree = game.group[seat], game.degree[seat]
    survey.parts, survey.gap = 0, 0.0
    for city in range(board.cities):
        if degree[city] and group[city] == city:
            survey.parts += 1
            nearest, gap = city, _WIDEST_GAP * TRAIN
            for other in range(board.cities):
                if degree[other] and group[other] != city and survey.distance[city][other] < gap:
                    nearest, gap = other, survey.distance[city][other]
            survey.gap += gap / TRAIN
            _trace(board, survey, city, nearest, 0.0, 0.0, 1 - gap / (_WIDEST_GAP * TRAIN))


def _trace(
    board: Record,
    survey: Record,
    city: int,
    goal: int,
    interest: float,
    stake: float,
    bridge: float,
) -> None:
    """Add to each route of a shortest path, and to its twins."""
    to_goal = survey.distance[goal]
    while city != goal:
        chosen = city
        for exit in range(board.first_exit[city], board.first_exit[city + 1]):
            route, onward = board.exit_route[exit], board.exit_city[exit]
            if survey.price[route] + to_goal[onward] == to_goal[city] and (
                (chosen == city) | (chosen == onward)
            ):
                chosen = onward
                survey.interest[route] += interest
                survey.stake[route] += stake
                survey.bridge[route] = max(survey.bridge[route], bridge)
        city = chosen


def detour(board: Record, survey: Record, route: int) -> float:
    """What it costs the seat to go round a route, in trains and claims.

    The best way round crosses once from the cities nearer one end to those nearer the other.
    """
    from_a, from_b = survey.distance[board.a[route]], survey.distance[board.b[route]]
    best = (_WIDEST_GAP + 10) * TRAIN
    for other in range(board.routes):
        near, far = board.a[other], board.b[other]
        twin = near == board.a[route] and far == board.b[route]
        if from_a[near] > from_b[near]:
            near, far = far, near
        crosses = from_a[near] <= from_b[near] and from_a[far] > from_b[far]
        if crosses and other != route and not (twin and board.doubles_close):
            best = min(best, from_a[near] + survey.price[other] + from_b[far])
    return float(max(0, best - survey.price[route]) / TRAIN)
