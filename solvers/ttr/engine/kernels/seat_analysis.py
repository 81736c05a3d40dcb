"""What any player can work out about a seat: its distances, and the tickets that it seems to hold.

A distance counts the trains and the claims that the seat still needs. Each route gets three scores:

demand: how many of the seat's tickets are expected to need it
stake:  the expected points of those tickets
link:   from 0 to 1, how plainly it is on the way between two parts of the seat's network
"""

import math

from solvers.ttr.engine.inputs import LARGEST_INPUT, TicketInput
from solvers.ttr.engine.kernels.network import ticket_odds
from solvers.ttr.engine.record_types import Vector
from solvers.ttr.engine.records import (
    NOBODY,
    SIMD_WIDTH,
    BoardData,
    GameData,
    SeatAnalysis,
    Workspace,
)

# What each thing adds to a distance
TRAIN = 16
CLAIM_COST = 24
_OWN_COST = 1  # more than 0, so that no shortest path runs in a circle
_BORROWED_COST = TRAIN  # an opponent's route at one of the seat's stations
_NEW_STATION_COST = 9 * TRAIN
UNREACHABLE = 16_000  # two of these still fit in 16 bits

_UNLIKELY = 0.04  # a ticket with a lower chance adds to no route's demand
_WIDEST_GAP = 16 * TRAIN  # parts of a network that are further apart are not expected to be linked
_LONGEST_DETOUR = 26 * TRAIN
_DISTANCE_A_TRAIN = 1.6  # the distance, in trains, that one train covers at best with its claims


def analyse_seat(workspace: Workspace, game: GameData, seat: int) -> int:
    """Bring a seat's analysis up to date, and return its slot in `workspace.analyses[seat]`.

    Only routes, stations and the number of tickets change it, so it is kept in a hash table.
    """
    board, table = workspace.board, workspace.analyses[seat]
    key = game.board_hash + game.ticket_count[seat] + 1  # never 0, which marks an empty slot
    slot = key % len(table)
    analysis = table[slot]
    if analysis.key != key:
        analysis.key = key
        _find_distances(board, game, analysis, seat)
        _set_ticket_inputs(board, game, analysis, seat)
        for ticket in range(board.ticket_count):
            inputs = analysis.ticket_inputs[ticket]
            analysis.odds[ticket] = ticket_odds(workspace.weights, workspace.decision, inputs)
        scale_odds(analysis.odds, board.ticket_count, game.ticket_count[seat])
        _add_up_tickets(board, game, analysis, seat)
        _find_gaps(board, game, analysis, seat)
    return slot


def _find_distances(board: BoardData, game: GameData, analysis: SeatAnalysis, seat: int) -> None:
    """Set each route's cost to the seat, clear its scores, and run Floyd–Warshall on the costs."""
    width = (board.city_count + SIMD_WIDTH - 1) // SIMD_WIDTH * SIMD_WIDTH
    distance = analysis.distance
    for city in range(board.city_count):
        for other in range(width):
            distance[city][other] = UNREACHABLE
        distance[city][city] = 0
    for route in range(board.route_count):
        a, b = board.a[route], board.b[route]
        cost = UNREACHABLE
        if game.owner[route] == seat:
            cost = _OWN_COST
        elif game.is_open[seat][route] and board.length[route] <= game.trains[seat]:
            cost = TRAIN * board.length[route] + CLAIM_COST
        elif board.stations and game.owner[route] != NOBODY:
            if game.station_owner[a] == seat or game.station_owner[b] == seat:
                cost = _BORROWED_COST
            elif game.station_count[seat] < board.stations:
                cost = _NEW_STATION_COST
        analysis.cost[route] = cost
        analysis.demand[route] = analysis.stake[route] = analysis.link[route] = 0
        distance[a][b] = distance[b][a] = min(distance[a][b], cost)
    # Two details let the inner loop use 16-bit SIMD: the row of `via` is copied, since rows might
    # overlap, and the sums are stored, since they would otherwise be widened.
    from_via, through_via = analysis.from_via, analysis.through_via
    for via in range(board.city_count):
        for other in range(width):
            from_via[other] = distance[via][other]
        for city in range(board.city_count):
            row = distance[city]
            to_via = row[via]
            for other in range(width):
                through_via[other] = to_via + from_via[other]
                known, through = row[other], through_via[other]
                row[other] = known if known < through else through  # uncompiled, `min` is slow


def _set_ticket_inputs(board: BoardData, game: GameData, analysis: SeatAnalysis, seat: int) -> None:
    """Fill the belief network's inputs for every ticket."""
    degree, component = game.degree[seat], game.component[seat]
    held = game.ticket_count[seat]
    built = board.trains - game.trains[seat] + game.route_count[seat] * CLAIM_COST / TRAIN
    log_prior = math.log((held + 0.1) / max(1, board.ticket_count))
    best_progress = 0
    for ticket in range(board.ticket_count):
        remaining = analysis.distance[board.ticket_a[ticket]][board.ticket_b[ticket]]
        best_progress = max(best_progress, board.ticket_distance[ticket] - remaining)
    for ticket in range(board.ticket_count):
        a, b = board.ticket_a[ticket], board.ticket_b[ticket]
        whole = min(40.0, board.ticket_distance[ticket] / TRAIN)
        left = min(40.0, analysis.distance[a][b] / TRAIN)
        progress = max(-8.0, whole - left)
        inputs = analysis.ticket_inputs[ticket]
        inputs[TicketInput.POINTS] = min(30, board.ticket_points[ticket])
        inputs[TicketInput.IS_LONG] = board.ticket_is_long[ticket]
        inputs[TicketInput.DISTANCE_LEFT] = left
        inputs[TicketInput.PROGRESS] = progress
        inputs[TicketInput.PROGRESS_SHARE] = progress / whole
        inputs[TicketInput.SHARE_OF_BUILT] = progress / (1 + built)
        inputs[TicketInput.SHARE_OF_BEST] = progress / (1 + best_progress / TRAIN)
        inputs[TicketInput.IS_JOINED] = component[a] == component[b]
        inputs[TicketInput.IS_OUT_OF_REACH] = _is_out_of_reach(game, seat, left)
        inputs[TicketInput.CITIES_TOUCHED] = (degree[a] > 0) + (degree[b] > 0)
        inputs[TicketInput.DEAD_ENDS] = (degree[a] == 1) + (degree[b] == 1)
        inputs[TicketInput.BOTH_TOUCHED] = (degree[a] > 0) & (degree[b] > 0)
        inputs[TicketInput.TRAINS] = game.trains[seat]
        inputs[TicketInput.BUILT] = built
        inputs[TicketInput.TICKETS_HELD] = min(12, held)
        inputs[TicketInput.LOG_PRIOR] = log_prior


def _add_up_tickets(board: BoardData, game: GameData, analysis: SeatAnalysis, seat: int) -> None:
    """Set the expected points of the seat's tickets, and each route's demand and stake."""
    component = game.component[seat]
    analysis.done_points = analysis.open_points = analysis.lost_points = 0.0
    analysis.distance_left = 0.0
    for ticket in range(board.ticket_count):
        a, b = board.ticket_a[ticket], board.ticket_b[ticket]
        chance = analysis.odds[ticket] / (1 + analysis.odds[ticket])
        left = analysis.distance[a][b] / TRAIN
        points = chance * min(LARGEST_INPUT, board.ticket_points[ticket])
        needs_no_claim = left < CLAIM_COST / TRAIN + 1  # as when a station joins it
        if component[a] == component[b] or needs_no_claim:
            analysis.done_points += points
        elif _is_out_of_reach(game, seat, left):
            analysis.lost_points += points
        else:
            analysis.open_points += points
            analysis.distance_left += chance * left
            if chance > _UNLIKELY:
                _score_path(board, analysis, a, b, chance, points, 0.0)


def _is_out_of_reach(game: GameData, seat: int, distance: float) -> bool:
    """Return whether a seat has too few trains for a distance that is given in trains."""
    return distance > _DISTANCE_A_TRAIN * game.trains[seat] + CLAIM_COST / TRAIN


def scale_odds(odds: Vector[float], count: int, total: int) -> None:
    """Multiply the first `count` odds by one factor, so that their chances add up to `total`.

    It takes at most six steps of Newton's method, so the sum is only close.
    """
    for _ in range(6):
        expected = 0.0
        slope = 1e-6
        for index in range(count):
            chance = odds[index] / (1 + odds[index])
            expected += chance
            slope += chance * (1 - chance)
        step = max(-2.0, min(2.0, (total - expected) / slope))
        factor = math.exp(step) if total else 0.0
        for index in range(count):
            odds[index] *= factor
        if abs(total - expected) < 0.05:
            return


def _find_gaps(board: BoardData, game: GameData, analysis: SeatAnalysis, seat: int) -> None:
    """Count the parts of the seat's network, and score the path from each to the nearest other."""
    component, degree = game.component[seat], game.degree[seat]
    analysis.components = 0
    analysis.gap = 0.0
    for city in range(board.city_count):
        if degree[city] and component[city] == city:
            analysis.components += 1
            distance = analysis.distance[city]
            nearest, gap = city, _WIDEST_GAP
            for other in range(board.city_count):
                if degree[other] and component[other] != city and distance[other] < gap:
                    nearest, gap = other, distance[other]
            analysis.gap += gap / TRAIN
            _score_path(board, analysis, city, nearest, 0.0, 0.0, 1 - gap / _WIDEST_GAP)


def _score_path(
    board: BoardData,
    analysis: SeatAnalysis,
    city: int,
    goal: int,
    demand: float,
    stake: float,
    link: float,
) -> None:
    """Add to the scores of each route on a shortest path, and of its twins that cost the same."""
    to_goal = analysis.distance[goal]
    while city != goal:
        chosen = city
        for edge in range(board.first_edge[city], board.first_edge[city + 1]):
            route, onward = board.edge_route[edge], board.edge_city[edge]
            is_shortest = analysis.cost[route] + to_goal[onward] == to_goal[city]
            if is_shortest and (chosen == city) | (chosen == onward):
                chosen = onward
                analysis.demand[route] += demand
                analysis.stake[route] += stake
                analysis.link[route] = max(analysis.link[route], link)
        city = chosen


def detour(board: BoardData, analysis: SeatAnalysis, route: int) -> float:
    """Return the further distance, in trains, that the analysed seat needs to go round a route.

    The best way round crosses just once from the cities nearer one end to those nearer the other.
    """
    from_a, from_b = analysis.distance[board.a[route]], analysis.distance[board.b[route]]
    best = _LONGEST_DETOUR
    for other in range(board.route_count):
        near, far = board.a[other], board.b[other]
        is_twin = near == board.a[route] and far == board.b[route]
        if from_a[near] > from_b[near]:
            near, far = far, near
        crosses = from_a[near] <= from_b[near] and from_a[far] > from_b[far]
        if crosses and other != route and not (is_twin and board.doubles_close):
            best = min(best, from_a[near] + analysis.cost[other] + from_b[far])
    return max(0, best - analysis.cost[route]) / TRAIN
