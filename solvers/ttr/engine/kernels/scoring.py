"""The longest path, the tickets and the final score, as `solvers/ttr/rules/scoring.py` has them."""

from solvers.ttr.engine.inputs import Figure
from solvers.ttr.engine.record_types import Vector
from solvers.ttr.engine.records import (
    MASKED_TICKETS,
    NOBODY,
    NOTHING,
    BoardData,
    GameData,
    PlanData,
)

_MAX_TRIES = 600  # from one city. Only a very dense map needs more, and the best so far will do.
# The tie-breaks, as fractions of a point, from the one that counts first
_FOR_A_TICKET = 1e-3
_FOR_A_STATION = 1e-4
_FOR_THE_PATH = 1e-6
_TIED = 1e-7  # totals that are nearer than this are equal


def longest_path(board: BoardData, game: GameData, plan: PlanData, seat: int, planned: int) -> int:
    """Return the length of the longest path through a seat's routes and the plan's first steps.

    `planned` is the number of those steps. The path's ends are left in `plan.end_a` and
    `plan.end_b`, and the longest path from each city in `plan.longest_from`.
    """
    _link_arcs(board, game, plan, seat, planned)
    best = 0
    plan.end_a = plan.end_b = NOTHING
    for start in range(board.city_count):
        plan.longest_from[start] = 0
        arc = plan.first_arc[start]
        if planned and arc != NOTHING and _has_two_arcs(plan, arc):
            continue  # a longest path seldom ends here, and a plan needs only a good guess
        depth = trains = tries = 0
        while arc != NOTHING or depth:
            if arc == NOTHING:  # backtrack
                depth -= 1
                arc = plan.arc_stack[depth]
                plan.on_path[arc // 2] = 0
                trains -= plan.arc_length[arc]
                arc = plan.next_arc[arc]
            elif plan.on_path[arc // 2] or tries > _MAX_TRIES:
                arc = plan.next_arc[arc]
            else:
                plan.arc_stack[depth] = arc
                plan.on_path[arc // 2] = 1
                depth += 1
                tries += 1
                trains += plan.arc_length[arc]
                plan.longest_from[start] = max(plan.longest_from[start], trains)
                if trains > best:
                    best = trains
                    plan.end_a, plan.end_b = start, plan.arc_city[arc]
                arc = plan.first_arc[plan.arc_city[arc]]
    return best


def _link_arcs(board: BoardData, game: GameData, plan: PlanData, seat: int, planned: int) -> None:
    """Build each city's list of arcs, from a seat's routes and the plan's first `planned` steps."""
    for city in range(board.city_count):
        plan.first_arc[city] = NOTHING
    arcs = 0
    claimed = game.route_count[seat]
    for index in range(claimed + planned):
        route = game.routes[seat][index] if index < claimed else plan.steps[index - claimed]
        if index < claimed or game.owner[route] == NOBODY:  # a borrowed route does not count
            plan.on_path[arcs // 2] = 0
            a, b = board.a[route], board.b[route]
            for city, onward in ((a, b), (b, a)):
                plan.next_arc[arcs] = plan.first_arc[city]
                plan.arc_city[arcs] = onward
                plan.arc_length[arcs] = board.length[route]
                plan.first_arc[city] = arcs
                arcs += 1


def _has_two_arcs(plan: PlanData, first_arc: int) -> bool:
    """Return whether the city whose list begins with this arc has exactly two."""
    second = plan.next_arc[first_arc]
    return second != NOTHING and plan.next_arc[second] == NOTHING


def ticket_score(
    board: BoardData, game: GameData, plan: PlanData, seat: int, extra: int
) -> tuple[int, int]:
    """Return the net points of a seat's tickets and how many are complete.

    Its stations borrow the routes that score best. `extra` is a further route that counts as the
    seat's, or NOTHING. Which tickets are complete is left in `plan.completed_mask`.
    """
    combinations = 1
    for station in range(game.station_count[seat]):
        city = game.stations[seat][station]
        combinations *= board.first_edge[city + 1] - board.first_edge[city]
    best_points, best_count = -(10**9), 0
    component = game.component[seat]
    for combination in range(combinations):
        merges = 0 if extra == NOTHING else _merge(board, plan, component, extra, 0)
        digits = combination  # each digit chooses an edge for one station
        for station in range(game.station_count[seat]):
            city = game.stations[seat][station]
            edges = board.first_edge[city + 1] - board.first_edge[city]
            route = board.edge_route[board.first_edge[city] + digits % edges]
            digits //= edges
            if game.owner[route] != NOBODY:
                merges = _merge(board, plan, component, route, merges)
        points = count = mask = 0
        for index in range(game.ticket_count[seat]):
            ticket = game.tickets[seat][index]
            a, b = component[board.ticket_a[ticket]], component[board.ticket_b[ticket]]
            done = _merged(plan, a, merges) == _merged(plan, b, merges)
            points += board.ticket_points[ticket] if done else -board.ticket_points[ticket]
            count += done
            if done and index < MASKED_TICKETS:
                mask |= 1 << index
        if points > best_points or (points == best_points and count > best_count):
            best_points, best_count = points, count
            plan.completed_mask = mask
    return best_points, best_count


def _merge(
    board: BoardData, plan: PlanData, component: Vector[int], route: int, merges: int
) -> int:
    """Record that a route merges the components at its ends, and return the new count of merges."""
    plan.merge_from[merges] = _merged(plan, component[board.a[route]], merges)
    plan.merge_to[merges] = _merged(plan, component[board.b[route]], merges)
    return merges + 1


def _merged(plan: PlanData, component: int, merges: int) -> int:
    """Return the label that a component has after the first `merges` merges."""
    for index in range(merges):
        if component == plan.merge_from[index]:
            component = plan.merge_to[index]
    return component


def final_scores(board: BoardData, game: GameData, plan: PlanData) -> None:
    """Put each seat's final score in `plan.totals`, with the tie-breaks as tiny fractions."""
    rules = board.rules
    longest = most_tickets = 1
    for seat in range(board.player_count):
        longest = max(longest, game.longest_path[seat])
        if rules.most_tickets_bonus:
            most_tickets = max(most_tickets, ticket_score(board, game, plan, seat, NOTHING)[1])
    for seat in range(board.player_count):
        points, completed = ticket_score(board, game, plan, seat, NOTHING)
        stations_left = board.stations - game.station_count[seat]
        total = game.points[seat] + points + _FOR_A_TICKET * completed
        total += (rules.station_points + _FOR_A_STATION) * stations_left
        if game.longest_path[seat] == longest:
            total += rules.longest_path_bonus + _FOR_THE_PATH
        if rules.ties_to_longer_path:
            total += _FOR_THE_PATH * game.longest_path[seat]
        if completed == most_tickets:
            total += rules.most_tickets_bonus
        plan.totals[seat] = total


def result(board: BoardData, plan: PlanData, seat: int) -> tuple[float, float]:
    """Return a seat's share of the win and its lead over the best opponent.

    `final_scores` must have been called.
    """
    best_opponent = -1e9
    winners = 1
    for other in range(board.player_count):
        if other != seat:
            best_opponent = max(best_opponent, plan.totals[other])
            winners += abs(plan.totals[other] - plan.totals[seat]) < _TIED
    lead = plan.totals[seat] - best_opponent
    share = 1 / winners if lead > -_TIED else 0.0
    return share, float(round(lead))


def final_figures(
    board: BoardData, game: GameData, plan: PlanData, seat: int, figures: Vector[float]
) -> None:
    """Set every `Figure` of a game that is over, from the side of one seat.

    The seat's complete tickets are left in `plan.completed_mask`.
    """
    final_scores(board, game, plan)
    figures[Figure.WIN], figures[Figure.LEAD] = result(board, plan, seat)
    routes = tickets = 0
    longest = 1
    for other in range(board.player_count):
        if other != seat:
            routes += game.points[other]
            tickets += ticket_score(board, game, plan, other, NOTHING)[0]
            longest = max(longest, game.longest_path[other])
    figures[Figure.THEIR_ROUTES] = routes / (board.player_count - 1)
    figures[Figure.THEIR_TICKETS] = tickets / (board.player_count - 1)
    figures[Figure.ROUTES] = game.points[seat]
    figures[Figure.TICKETS] = ticket_score(board, game, plan, seat, NOTHING)[0]
    figures[Figure.LONGEST_PATH] = game.longest_path[seat] >= longest
    figures[Figure.ENDS_GAME] = game.turns_left == 0 and game.ender == seat
