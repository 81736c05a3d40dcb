"""Rating the actions of a seat's last turn by the points that they gain, in place of the policy.

Nothing follows that turn for the seat, so its points can be counted. They are exact for a route, a
station and a choice of tickets, and expected for a tunnel and for drawing tickets.
"""

from solvers.ttr.engine import records as r
from solvers.ttr.engine.inputs import ActionInput
from solvers.ttr.engine.kernels.actions import unseen_cards
from solvers.ttr.engine.kernels.scoring import longest_path, ticket_score
from solvers.ttr.engine.records import (
    NOTHING,
    WILD,
    Action,
    BoardData,
    Decision,
    GameData,
    PlanData,
)

_FOR_A_BLOCK = 1e-3  # for each unit of harm. It only decides between actions that gain alike.
_FAILS_A_TICKET = 0.3  # the chance that the opponent with the most tickets fails one


def rate_last_turn(board: BoardData, game: GameData, plan: PlanData, decision: Decision) -> int:
    """Set each action's logit to the points that it adds to the seat's lead. Return the best."""
    before = _ticket_worth(board, game, plan, NOTHING)
    best = 0
    for index in range(decision.action_count):
        action = decision.actions[index]
        gain = 0.0
        if (action.kind == r.CLAIM) | (action.kind == r.PAY):
            gain = board.points[action.target] + _path_gain(board, game, plan, decision, action)
            gain += _ticket_worth(board, game, plan, action.target) - before
            if action.kind == r.CLAIM and board.tunnel[action.target]:
                gain *= _tunnel_chance(board, game, action)
            if game.turns_left > 1:
                gain += _FOR_A_BLOCK * decision.action_inputs[index][ActionInput.HARM]
        elif action.kind == r.STATION:
            gain = _worth_with_station(board, game, plan, action.target) - before
        elif action.kind == r.KEEP:
            gain = _worth_with_tickets(board, game, plan, action.target) - before
        elif action.kind == r.TICKETS:
            gain = _gain_from_new_tickets(board, game, plan)
        decision.logits[index] = gain
        if gain > decision.logits[best]:
            best = index
    return best


def _ticket_worth(board: BoardData, game: GameData, plan: PlanData, extra: int) -> float:
    """Return the net points of the seat's tickets and their bonus, given an `extra` route."""
    points, completed = ticket_score(board, game, plan, game.seat, extra)
    most = 1
    for seat in range(board.player_count):
        if seat != game.seat:
            most = max(most, game.ticket_count[seat])
    chance = 0.0
    if completed >= most:
        chance = 1.0
    elif completed == most - 1:
        chance = _FAILS_A_TICKET
    return points + chance * board.rules.most_tickets_bonus


def _worth_with_station(board: BoardData, game: GameData, plan: PlanData, city: int) -> float:
    """Return `_ticket_worth` with a new station in a city, less the points that it costs."""
    seat = game.seat
    game.stations[seat][game.station_count[seat]] = city
    game.station_count[seat] += 1
    worth = _ticket_worth(board, game, plan, NOTHING)
    game.station_count[seat] -= 1
    return worth - board.rules.station_points


def _worth_with_tickets(board: BoardData, game: GameData, plan: PlanData, kept: int) -> float:
    """Return `_ticket_worth` with the tickets on offer that have a bit in `kept`."""
    seat = game.seat
    held = game.ticket_count[seat]
    for index in range(game.offer_count[seat]):
        if kept >> index & 1:
            game.tickets[seat][game.ticket_count[seat]] = game.offer[seat][index]
            game.ticket_count[seat] += 1
    worth = _ticket_worth(board, game, plan, NOTHING)
    game.ticket_count[seat] = held
    return worth


def _path_gain(
    board: BoardData, game: GameData, plan: PlanData, decision: Decision, claim: Action
) -> int:
    """Return what a claim adds to the lead through the bonus for the longest path."""
    seat = game.seat
    theirs = 1
    for other in range(board.player_count):
        if other != seat:
            theirs = max(theirs, game.longest_path[other])
    old = game.longest_path[seat]
    longest_possible = board.trains - game.trains[seat] + board.length[claim.target]
    if old > theirs or longest_possible < theirs:
        return 0
    game.routes[seat][game.route_count[seat]] = claim.target
    game.route_count[seat] += 1
    new = longest_path(board, game, plan, seat, 0)
    game.route_count[seat] -= 1
    wins_it = old < theirs <= new
    takes_it = new > theirs and game.longest_path[decision.rival] == theirs
    return board.rules.longest_path_bonus * (int(wins_it) + int(takes_it))


def _tunnel_chance(board: BoardData, game: GameData, claim: Action) -> float:
    """Return roughly the chance that the seat has the further cards that a tunnel will ask for."""
    hand = game.hand[game.seat]
    coloured = board.length[claim.target] - claim.wild
    spare = hand[WILD] - claim.wild
    matching = unseen_cards(board, game, WILD)
    if coloured:
        spare += hand[claim.colour] - coloured
        matching += unseen_cards(board, game, claim.colour)
    unseen = 1e-3  # never 0
    for card in range(r.KINDS):
        unseen += unseen_cards(board, game, card)
    share = matching / unseen
    turned = board.rules.tunnel_cards
    chance = 0.0
    ways = 1.0  # to choose which of the turned cards match
    for matches in range(min(spare, turned) + 1):
        chance += ways * share**matches * (1 - share) ** (turned - matches)
        ways *= (turned - matches) / (matches + 1)
    return chance


def _gain_from_new_tickets(board: BoardData, game: GameData, plan: PlanData) -> float:
    """Return the expected points from drawing tickets that the seat does not hold, at random.

    It keeps all that its routes join, or else the one that loses the fewest points.
    """
    seat = game.seat
    component = game.component[seat]
    losses = plan.ticket_weight  # by ticket: what keeping it would lose, or 0
    for ticket in range(board.ticket_count):
        losses[ticket] = board.ticket_points[ticket] * (1 - board.ticket_is_long[ticket])
    for index in range(game.ticket_count[seat]):
        losses[game.tickets[seat][index]] = 0
    unseen = 0
    joined_points = 0.0
    for ticket in range(board.ticket_count):
        if losses[ticket]:
            unseen += 1
            if component[board.ticket_a[ticket]] == component[board.ticket_b[ticket]]:
                joined_points += losses[ticket]
                losses[ticket] = 0
    drawn = min(board.rules.drawn_tickets, game.tickets_left, unseen)
    gain = drawn * joined_points / max(1, unseen)
    for ticket in range(board.ticket_count):
        if losses[ticket]:
            # It is kept if it is drawn, and all that are drawn with it would lose more.
            worse = 0
            for other in range(board.ticket_count):
                is_tied = losses[other] == losses[ticket]
                worse += losses[other] > losses[ticket] or (is_tied and other > ticket)
            chance = drawn / unseen
            for earlier in range(drawn - 1):
                chance *= max(0, worse - earlier) / (unseen - 1 - earlier)
            gain -= chance * losses[ticket]
    return gain
