"""The longest path, the tickets and the final score, as `solvers/ttr/rules/scoring.py` has them."""

from solvers.ttr.engine.records import NOBODY, NOTHING, Record

_MAX_TRIES = 600  # from one city; only a very dense own map needs more, and the best so far will do


def longest_line(board: Record, game: Record, plan: Record, seat: int, planned: int) -> int:
    """The longest path through a seat's routes and the first steps of the plan, by backtracking.

    It leaves its ends in the plan, and in `plan.reach` the longest that ends in each city.
    """
    for city in range(board.cities):
        plan.head[city] = NOTHING
        plan.reach[city] = 0
    links, laid = 0, game.laid_count[seat]
    for index in range(laid + planned):
        route = game.laid[seat][index] if index < laid else plan.routes[index - laid]
        if index < laid or game.owner[route] == NOBODY:
            plan.used[links // 2] = 0
            for city, onward in (
                (board.a[route], board.b[route]),
                (board.b[route], board.a[route]),
            ):
                plan.link_next[links] = plan.head[city]
                plan.link_city[links] = onward
                plan.link_length[links] = board.length[route]
                plan.head[city] = links
                links += 1
    best = 0
    plan.end_a = plan.end_b = NOTHING
    for start in range(board.cities):
        link = plan.head[start]
        if planned and link != NOTHING and _is_passed_through(plan, link):
            continue  # a line seldom ends here, and a plan needs no more than a good guess
        depth = trains = tries = 0
        while link != NOTHING or depth:
            if link == NOTHING:
                depth -= 1
                link = plan.trail[depth]
                plan.used[link // 2] = 0
                trains -= plan.link_length[link]
                link = plan.link_next[link]
            elif plan.used[link // 2] or tries > _MAX_TRIES:
                link = plan.link_next[link]
            else:
                plan.trail[depth] = link
                plan.used[link // 2] = 1
                depth += 1
                tries += 1
                trains += plan.link_length[link]
                plan.reach[start] = max(plan.reach[start], trains)
                if trains > best:
                    best, plan.end_a, plan.end_b = trains, start, plan.link_city[link]
                link = plan.head[plan.link_city[link]]
    return best


def _is_passed_through(plan: Record, first_link: int) -> bool:
    """Whether a city has exactly two links."""
    second = plan.link_next[first_link]
    return bool(second != NOTHING and plan.link_next[second] == NOTHING)


def ticket_score(
    board: Record, game: Record, plan: Record, seat: int, extra: int
) -> tuple[int, int]:
    """The points of a seat's tickets and how many are complete, with the best use of its stations.

    `extra` is a further route that counts as the seat's, or NOTHING.
    """
    uses = 1
    for station in range(game.built[seat]):
        city = game.station_cities[seat][station]
        uses *= board.first_exit[city + 1] - board.first_exit[city]
    best_points, best_count, group = -(10**9), 0, game.group[seat]
    for use in range(uses):  # its digits choose an exit for each station
        merges = 0 if extra == NOTHING else _merge(board, plan, group, extra, 0)
        for station in range(game.built[seat]):
            city = game.station_cities[seat][station]
            exits = board.first_exit[city + 1] - board.first_exit[city]
            route = board.exit_route[board.first_exit[city] + use % exits]
            use //= exits
            if game.owner[route] != NOBODY:
                merges = _merge(board, plan, group, route, merges)
        points = count = 0
        for index in range(game.ticket_count[seat]):
            ticket = game.tickets[seat][index]
            a, b = group[board.ticket_a[ticket]], group[board.ticket_b[ticket]]
            done = _merged(plan, a, merges) == _merged(plan, b, merges)
            points += board.ticket_points[ticket] if done else -board.ticket_points[ticket]
            count += done
        if points > best_points or (points == best_points and count > best_count):
            best_points, best_count = points, count
    return best_points, best_count


def _merge(board: Record, plan: Record, group: Record, route: int, merges: int) -> int:
    plan.merge_from[merges] = _merged(plan, group[board.a[route]], merges)
    plan.merge_to[merges] = _merged(plan, group[board.b[route]], merges)
    return merges + 1


def _merged(plan: Record, group: int, merges: int) -> int:
    for index in range(merges):
        if group == plan.merge_from[index]:
            group = plan.merge_to[index]
    return group


def final_scores(board: Record, game: Record, plan: Record) -> None:
    """Fill `plan.totals`. The tie-breaks are small fractions of a point."""
    longest = most = 1
    for seat in range(board.players):
        longest = max(longest, game.line[seat])
        if board.most_tickets_bonus:
            most = max(most, ticket_score(board, game, plan, seat, NOTHING)[1])
    for seat in range(board.players):
        points, count = ticket_score(board, game, plan, seat, NOTHING)
        total = game.points[seat] + points + 1e-3 * count
        total += (board.station_points + 1e-4) * (board.stations - game.built[seat])
        total += (board.longest_path_bonus + 1e-6) * (game.line[seat] == longest)
        total += 1e-6 * game.line[seat] * board.ties_to_longer_path
        plan.totals[seat] = total + board.most_tickets_bonus * (count == most)


def result(board: Record, plan: Record, seat: int) -> tuple[float, float]:
    """After `final_scores`: a seat's share of the win, and its lead over the best opponent."""
    best, winners = -1e9, 1
    for other in range(board.players):
        if other != seat:
            best = max(best, plan.totals[other])
            winners += abs(plan.totals[other] - plan.totals[seat]) < 1e-7
    lead = plan.totals[seat] - best
    return (1 / winners if lead > -1e-7 else 0.0), float(round(lead))
