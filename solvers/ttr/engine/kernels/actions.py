"""Listing the actions that are worth considering, each with its inputs to the policy.

A route is listed with just one payment: the one that leaves the plan the fewest cards to find.
"""

import math

from solvers.ttr.engine import records as r
from solvers.ttr.engine.inputs import ACTION_INPUTS, ActionInput
from solvers.ttr.engine.kernels.network import clamp_inputs
from solvers.ttr.engine.kernels.planning import (
    NO_DETOUR,
    POINT,
    draws_needed,
    ends_touched,
    is_at_path_end,
    largest_set,
    plan_tickets,
)
from solvers.ttr.engine.kernels.rules import bartered_count
from solvers.ttr.engine.kernels.scoring import ticket_score
from solvers.ttr.engine.kernels.seat_analysis import detour
from solvers.ttr.engine.record_types import Matrix, Vector
from solvers.ttr.engine.records import (
    COLOURS,
    GREY,
    KINDS,
    NOBODY,
    NOTHING,
    WILD,
    Action,
    BoardData,
    Decision,
    GameData,
    PlanData,
    SeatAnalysis,
)

LONG_ROUTE = 5  # a route of this length is worth claiming for its points alone
TRAINS_A_KEEP_UNIT = 4  # for a choice of tickets, `ActionInput.LENGTH` counts trains in these units
_TICKETS_COMPARED = 4  # for `ActionInput.SAVING`
_SAVING_FOR_A_STATION = 0.6  # from which one that the plan does not have is worth considering
_TUNNEL_RESERVE = 2  # the cards of its colour that it is best to have left over
_WANTED = 0.3  # the demand or link from which a seat seems to want a route


def list_actions(
    board: BoardData,
    game: GameData,
    analyses: Matrix[SeatAnalysis],
    plan: PlanData,
    decision: Decision,
    every_claim: bool,
) -> None:
    """Fill the decision's actions and their inputs. The plan must be complete.

    Without `every_claim`, claims that serve no purpose are left out, and so are the stations that
    the plan does not have.
    """
    decision.action_count = 0
    for card in range(KINDS):
        plan.surplus[card] = plan.spare[card]
        plan.required_surplus[card] = plan.required_spare[card]
    can_draw = game.deck_size + game.discard_count > 0
    if game.phase == r.KEEP_TICKETS:
        _list_keeps(board, game, plan, decision)
    elif game.phase == r.TUNNEL:
        _list_tunnel_answers(board, game, analyses, plan, decision)
    else:
        if game.phase == r.TURN:
            _list_claims(board, game, analyses, plan, decision, every_claim or not can_draw)
            if game.station_count[game.seat] < board.stations:
                _list_stations(board, game, analyses, plan, decision, every_claim)
        if can_draw or game.phase == r.SECOND_CARD:
            _list_cards(board, game, plan, decision, can_draw)
        if game.phase == r.TURN and game.tickets_left:
            _list_ticket_draw(game, plan, decision)
    if not decision.action_count:
        inputs = decision.action_inputs[_add_action(decision, r.PASS, 0, 0, 0)]
        inputs[ActionInput.IS_IDLE] = 1
    for index in range(decision.action_count):
        clamp_inputs(decision.action_inputs[index], ACTION_INPUTS)


def _add_action(decision: Decision, kind: int, target: int, colour: int, wild: int) -> int:
    """Append an action whose inputs are all 0, and return its index."""
    index = decision.action_count
    decision.action_count += 1
    action = decision.actions[index]
    action.kind = kind
    action.target = target
    action.colour = colour
    action.wild = wild
    action.bartered = 0
    inputs = decision.action_inputs[index]
    for column in range(ACTION_INPUTS):
        inputs[column] = 0
    return index


def _set_draws_saved(plan: PlanData, inputs: Vector[float], after: tuple[float, float]) -> None:
    """Set the draws that an action saves, given what `draws_needed` returns for after it."""
    required_draws, draws = after
    inputs[ActionInput.REQUIRED_DRAWS_SAVED] = plan.required_draws - required_draws
    inputs[ActionInput.DRAWS_SAVED] = plan.draws - draws


# Cards


def unseen_cards(board: BoardData, game: GameData, card: int) -> int:
    """Return how many cards of a kind are in the deck, or hidden in the opponents' hands."""
    count = game.deck[card]
    for seat in range(board.player_count):
        if seat != game.seat:
            count += game.hand[seat][card] - game.known[seat][card]
    return count


def _list_cards(
    board: BoardData, game: GameData, plan: PlanData, decision: Decision, can_draw: bool
) -> None:
    """List a draw from the deck, if `can_draw`, and each kind of card that can be taken face up."""
    unseen = 1e-3  # never 0
    for card in range(KINDS):
        unseen += unseen_cards(board, game, card)
    deck_index = _add_action(decision, r.DRAW, 0, 0, 0)
    deck = decision.action_inputs[deck_index]
    deck[ActionInput.IS_DRAW] = 1
    deck[ActionInput.UNSEEN_SHARE] = unseen_cards(board, game, WILD) / unseen
    for card in range(KINDS):
        # Every kind is tried, since the deck saves the mean of what each would save.
        inputs = decision.action_inputs[_add_action(decision, r.TAKE, card, 0, 0)]
        _set_draws_saved(plan, inputs, draws_needed(board, game, plan, NOTHING, card, 1, 0))
        share = unseen_cards(board, game, card) / unseen
        deck[ActionInput.REQUIRED_DRAWS_SAVED] += share * inputs[ActionInput.REQUIRED_DRAWS_SAVED]
        deck[ActionInput.DRAWS_SAVED] += share * inputs[ActionInput.DRAWS_SAVED]
        is_whole_draw = card == WILD and board.rules.wild_is_whole_draw
        if not game.face_up[card] or (is_whole_draw and game.phase == r.SECOND_CARD):
            decision.action_count -= 1
            continue
        most_known = 0
        for seat in range(board.player_count):
            if seat != game.seat:
                most_known = max(most_known, game.known[seat][card])
        inputs[ActionInput.IS_TAKE] = not is_whole_draw
        inputs[ActionInput.IS_TAKE_WILD] = is_whole_draw
        inputs[ActionInput.CARDS_HELD] = game.hand[game.seat][card]
        inputs[ActionInput.CARDS_LACKING] = max(-4, -plan.surplus[card])
        inputs[ActionInput.IS_REQUIRED] = min(4, max(0, -plan.required_surplus[card]))
        inputs[ActionInput.IS_IN_SHORTEST] = min(4, max(0, -plan.shortest_spare[card]))
        inputs[ActionInput.CARDS_FACE_UP] = game.face_up[card]
        inputs[ActionInput.UNSEEN_SHARE] = share
        inputs[ActionInput.OPPONENT_CARDS] = most_known
        inputs[ActionInput.LOSS] = _loss_a_card(board, game, plan, card)
        inputs[ActionInput.BEST_ROUTE_RATE] = _best_route_rate(board, game, plan, card)
    if not can_draw:  # the last face-up card takes the deck's place in the list
        decision.action_count -= 1
        last = decision.action_count
        decision.actions[deck_index].kind = decision.actions[last].kind
        decision.actions[deck_index].target = decision.actions[last].target
        for column in range(ACTION_INPUTS):
            deck[column] = decision.action_inputs[last][column]


def _loss_a_card(board: BoardData, game: GameData, plan: PlanData, card: int) -> float:
    """Return the most loss per card lacking, of the required routes that a card could help buy."""
    hand = game.hand[game.seat]
    most = 0.0
    for step in range(plan.required_count):
        route = plan.steps[step]
        if card == WILD:
            suits = board.takes_wild[route] > 0
            held = hand[plan.pay_colour[route]]
        else:
            suits = (board.colour[route] == card) | (board.colour[route] == GREY)
            held = hand[card]
        lacking = board.length[route] - held - hand[WILD] * board.takes_wild[route]
        if suits and lacking > 0:
            most = max(most, plan.loss[route] / lacking)
    return most


def _best_route_rate(board: BoardData, game: GameData, plan: PlanData, card: int) -> float:
    """Return the most points per card lacking, of the open routes of a card's colour."""
    if card == WILD:
        return 0.0
    spare = max(0, plan.required_surplus[card])
    trains_left = game.trains[game.seat] - plan.required_trains
    is_open = game.is_open[game.seat]
    best = 0.0
    for route in range(board.route_count):
        length = board.length[route]
        if board.colour[route] == card and is_open[route] and spare < length <= trains_left:
            best = max(best, board.points[route] / (length - spare + 1))
    return best


# Routes


def _colour_to_pay(
    board: BoardData, game: GameData, plan: PlanData, route: int, need: int, stand_ins: int
) -> int:
    """Return the best colour for `need` cards of any one colour, or NOTHING if none can pay.

    They are for a grey route, or for a station that borrows the route. Up to `stand_ins` of them
    may be replaced by other cards. The best leaves the plan the fewest draws.
    """
    hand = game.hand[game.seat]
    step = route if plan.role[route] else board.twin[route]  # either track serves the plan
    reserve = _TUNNEL_RESERVE * board.tunnel[route] if game.owner[route] == NOBODY else 0
    best_cost, best = 1e9, NOTHING
    for card in range(COLOURS):
        coloured = min(need, hand[card])
        replaced = need - coloured
        if replaced > stand_ins:
            continue
        left = hand[card] - coloured
        if game.turns_left > 0:  # no card has another use, but for getting through a tunnel
            cost = -1.0 * hand[card]
        else:
            wild = min(replaced, hand[WILD])
            required_draws, draws = draws_needed(board, game, plan, step, card, -coloured, -wild)
            cost = 0.5 * required_draws + draws + replaced
            # Breaking up a large set spoils it for a long route that the plan may yet turn to.
            cost += 0.15 * abs(left - reserve) + max(0, reserve - left)
        if cost < best_cost:
            best_cost, best = cost, card
    return best


def _list_claims(
    board: BoardData,
    game: GameData,
    analyses: Matrix[SeatAnalysis],
    plan: PlanData,
    decision: Decision,
    every_claim: bool,
) -> None:
    """List the routes that the seat can pay for. These must be the decision's first actions."""
    seat = game.seat
    hand = game.hand[seat]
    largest = largest_set(hand)
    for route in range(board.route_count):
        length, colour, ferry = board.length[route], board.colour[route], board.ferry[route]
        need = length - ferry
        held = min(need, largest if colour == GREY else hand[colour])
        wild = hand[WILD] * board.takes_wild[route]
        sets = max(0, length - held - wild)  # each set of bartered cards replaces one card
        to_barter = sets * board.barter[route]
        if sets and not 0 < to_barter <= game.card_count[seat] - held - wild:
            continue
        if not game.is_open[seat][route] or length > game.trains[seat]:
            continue
        if _is_listed_by_twin(board, game, plan, route):
            continue
        if every_claim or _has_purpose(board, game, analyses, plan, route):
            paid = colour
            if colour == GREY:
                paid = _colour_to_pay(board, game, plan, route, need, wild + sets - ferry)
            coloured = min(need, hand[paid])
            index = _add_action(decision, r.CLAIM, route, paid, length - coloured - sets)
            claim = decision.actions[index]
            claim.bartered = _cards_to_barter(game, plan, claim, coloured, to_barter)
    for index in range(decision.action_count):
        claim, inputs = decision.actions[index], decision.action_inputs[index]
        route, paid, wild = claim.target, claim.colour, claim.wild
        sets = _set_aside(game, claim.bartered, 1) // max(1, board.barter[route])
        coloured = board.length[route] - wild - sets
        _set_claim_inputs(board, game, analyses, plan, inputs, route, paid, coloured, wild)
        _set_aside(game, claim.bartered, -1)
        inputs[ActionInput.WILD_PAID] += 2 * sets
        if board.tunnel[route]:
            spare = hand[WILD] - wild + (hand[paid] - coloured if coloured else 0)
            risk_with_no_spare = 0.55 if coloured else 0.33
            inputs[ActionInput.TUNNEL_RISK] = risk_with_no_spare / 4.0 ** min(spare, 4)


def _is_listed_by_twin(board: BoardData, game: GameData, plan: PlanData, route: int) -> bool:
    """Return whether an identical track is listed in this one's place: the planned or the first."""
    twin = board.twin[route]
    if twin == route or plan.role[route] or not game.is_open[game.seat][twin]:
        return False
    alike = board.colour[twin] == board.colour[route] and board.length[twin] == board.length[route]
    return alike and (twin < route or plan.role[twin] != r.UNPLANNED)


def _cards_to_barter(
    game: GameData, plan: PlanData, claim: Action, coloured: int, count: int
) -> int:
    """Return the `count` cards that the plan can best spare, packed as in `Action.bartered`.

    They are in addition to the claim's locomotives, and to `coloured` cards of its colour.
    """
    bartered = 0
    for _ in range(count):
        best_ease, best = -1e9, NOTHING
        for card in range(KINDS):
            given = bartered_count(bartered, card)
            left = game.hand[game.seat][card] - given
            if card == claim.colour:
                left -= coloured
            if card == WILD:
                left -= claim.wild
            spare = min(1, plan.surplus[card] - given) + min(1, plan.required_surplus[card] - given)
            ease = spare - 0.1 * left - (3 if card == WILD else 0)
            if left > 0 and ease > best_ease:
                best_ease, best = ease, card
        bartered += 1 << best * r.BARTER_BITS
    return bartered


def _set_aside(game: GameData, bartered: int, sign: int) -> int:
    """Take bartered cards from the hand, or with a sign of -1 put them back. Return their count."""
    count = 0
    if bartered:
        for card in range(KINDS):
            game.hand[game.seat][card] -= sign * bartered_count(bartered, card)
            count += bartered_count(bartered, card)
    return count


def _has_purpose(
    board: BoardData, game: GameData, analyses: Matrix[SeatAnalysis], plan: PlanData, route: int
) -> bool:
    """Return whether a claim could serve the plan, the score, the longest path or a block."""
    seat, length = game.seat, board.length[route]
    if plan.role[route] or plan.role[board.twin[route]] or length >= LONG_ROUTE:
        return True
    if _is_in_shortest(board, plan, route):
        return True
    trains_left = game.trains[seat] - length
    is_near_end = plan.sure_turns <= 3 or trains_left <= board.rules.last_round_trains + 2
    if is_near_end and (length >= 3 or ends_touched(board, game, seat, route) > 0):
        return True
    if length >= 3 and is_at_path_end(board, plan, route):
        return True
    for other in range(board.player_count):
        analysis = analyses[other][plan.slots[other]]
        if analysis.link[route] > _WANTED or (other != seat and analysis.demand[route] > _WANTED):
            return True
    return _saving(board, analyses[seat][plan.slots[seat]], plan, route) > 0.85


def _is_in_shortest(board: BoardData, plan: PlanData, route: int) -> bool:
    """Return whether the shortest plan has this track, or its twin."""
    return plan.shortest_role[route] + plan.shortest_role[board.twin[route]] > 0


def _saving(board: BoardData, own: SeatAnalysis, plan: PlanData, route: int) -> float:
    """Return the largest share of a route's cost that it takes off one ticket's distance."""
    a, b = board.a[route], board.b[route]
    best = 0
    for index in range(min(_TICKETS_COMPARED, plan.ticket_count)):
        ticket = plan.tickets[index]
        start, goal = board.ticket_a[ticket], board.ticket_b[ticket]
        from_start, from_goal = own.distance[start], own.distance[goal]
        with_route = min(from_start[a] + from_goal[b], from_start[b] + from_goal[a])
        best = max(best, from_start[goal] - with_route)
    return min(1.0, best / own.cost[route])


def _completed_points(board: BoardData, game: GameData, plan: PlanData, route: int) -> float:
    """Return the points of the tickets that the seat would complete if it could use a route."""
    before = ticket_score(board, game, plan, game.seat, NOTHING)[0]
    after = ticket_score(board, game, plan, game.seat, route)[0]
    return (after - before) / 2  # each goes from minus its points to plus its points


def _set_claim_inputs(
    board: BoardData,
    game: GameData,
    analyses: Matrix[SeatAnalysis],
    plan: PlanData,
    inputs: Vector[float],
    route: int,
    colour: int,
    coloured: int,
    wild: int,
) -> None:
    """Set the inputs of a claim that pays `coloured` cards of one colour and `wild` locomotives."""
    seat, length = game.seat, board.length[route]
    a, b = board.a[route], board.b[route]
    own = analyses[seat][plan.slots[seat]]
    step = route if plan.role[route] else board.twin[route]  # either track serves the plan
    is_required = plan.role[step] == r.REQUIRED
    is_new_link = game.component[seat][a] != game.component[seat][b]
    touches = ends_touched(board, game, seat, route)
    _set_draws_saved(plan, inputs, draws_needed(board, game, plan, step, colour, -coloured, -wild))
    inputs[ActionInput.IS_CLAIM] = 1
    inputs[ActionInput.LENGTH] = length
    inputs[ActionInput.POINTS] = board.points[route]
    inputs[ActionInput.IS_GREY] = board.colour[route] == GREY
    inputs[ActionInput.WILD_PAID] = wild - board.ferry[route]
    inputs[ActionInput.IS_REQUIRED] = is_required
    inputs[ActionInput.IS_EXTRA] = plan.role[step] == r.EXTRA
    inputs[ActionInput.LOSS] = plan.loss[step] if is_required else 0
    inputs[ActionInput.IS_VITAL] = is_required and plan.detour[step] == NO_DETOUR
    inputs[ActionInput.IS_IN_SHORTEST] = _is_in_shortest(board, plan, route)
    inputs[ActionInput.SAVING] = _saving(board, own, plan, route)
    inputs[ActionInput.TOUCHES] = touches
    inputs[ActionInput.JOINS] = is_new_link and touches == 2
    inputs[ActionInput.AT_PATH_END] = is_at_path_end(board, plan, route)
    inputs[ActionInput.EXPOSURE] = own.link[route] + own.demand[route]
    completed = 0.0
    # With stations, scoring is slow, so it is done only where it is likely to matter.
    if is_new_link and (is_required or game.turns_left > 0 or not game.station_count[seat]):
        completed = _completed_points(board, game, plan, route)
    inputs[ActionInput.COMPLETED_POINTS] = completed

    opponents_path = 0
    for other in range(board.player_count):
        if other != seat:
            opponents_path = max(opponents_path, game.longest_path[other])
            _add_opponent(board, game, analyses[other][plan.slots[other]], inputs, other, route)
    attention = inputs[ActionInput.EXPOSURE] + inputs[ActionInput.OPPONENT_DEMAND]
    attention += inputs[ActionInput.OPPONENT_LINK]
    inputs[ActionInput.LOSS_AT_RISK] = inputs[ActionInput.LOSS] * attention

    from_a, from_b = game.longest_from[seat][a], game.longest_from[seat][b]
    old_path = game.longest_path[seat]
    new_path = max(old_path, length + (from_a + from_b if is_new_link else max(from_a, from_b)))
    # Drawing level with the opponents' longest path counts once, and passing it counts again.
    swing = (new_path >= opponents_path) + (new_path > opponents_path)
    swing -= (old_path >= opponents_path) + (old_path > opponents_path)
    bonus_swing = swing * board.rules.longest_path_bonus
    inputs[ActionInput.PATH_GAIN] = new_path - old_path
    inputs[ActionInput.BONUS_SWING] = bonus_swing
    inputs[ActionInput.GAIN] = board.points[route] + 2 * completed + bonus_swing

    trains_left = game.trains[seat] - length
    ends_game = trains_left <= board.rules.last_round_trains and game.turns_left < 0
    inputs[ActionInput.TRAINS_LEFT] = min(trains_left, 12)
    inputs[ActionInput.ENDS_GAME] = ends_game
    steps_needed, trains_needed = plan.required_count, plan.required_trains
    if is_required:
        steps_needed -= 1
        trains_needed -= length
    is_too_late = ends_game and (steps_needed > 1 or plan.required_missing > 0)
    if is_too_late or trains_needed > trains_left:
        inputs[ActionInput.STRANDED_POINTS] = plan.status_points[r.PLANNED] - completed


def _add_opponent(
    board: BoardData,
    game: GameData,
    analysis: SeatAnalysis,
    inputs: Vector[float],
    opponent: int,
    route: int,
) -> None:
    """Add what a route means to one opponent to the inputs of its claim."""
    colour = board.colour[route]
    link = analysis.link[route]
    touches = ends_touched(board, game, opponent, route)
    cards = 0 if colour == GREY else game.known[opponent][colour]
    inputs[ActionInput.OPPONENT_DEMAND] += analysis.demand[route]
    inputs[ActionInput.OPPONENT_LINK] = max(inputs[ActionInput.OPPONENT_LINK], link)
    inputs[ActionInput.OPPONENT_TOUCHES] = max(inputs[ActionInput.OPPONENT_TOUCHES], touches)
    inputs[ActionInput.OPPONENT_CARDS] = max(inputs[ActionInput.OPPONENT_CARDS], cards)
    if link or analysis.demand[route] > 0.15:
        way_round = detour(board, analysis, route)
        stake = analysis.stake[route] + 5 * link
        harm = stake * min(2.0, 2 * way_round / (1 + game.trains[opponent]))
        inputs[ActionInput.OPPONENT_DETOUR] = max(inputs[ActionInput.OPPONENT_DETOUR], way_round)
        inputs[ActionInput.HARM] = max(inputs[ActionInput.HARM], harm)


def _list_tunnel_answers(
    board: BoardData,
    game: GameData,
    analyses: Matrix[SeatAnalysis],
    plan: PlanData,
    decision: Decision,
) -> None:
    """List paying a tunnel's extra cards, if the seat can, and withdrawing."""
    hand = game.hand[game.seat]
    route, colour = game.tunnel_route, game.tunnel_colour
    offered = board.length[route] - game.tunnel_wild
    more_coloured = 0 if colour == WILD else min(game.tunnel_extra, hand[colour] - offered)
    more_wild = game.tunnel_extra - more_coloured
    coloured, wild = offered + more_coloured, game.tunnel_wild + more_wild
    if wild <= hand[WILD]:
        inputs = decision.action_inputs[_add_action(decision, r.PAY, route, colour, more_wild)]
        _set_claim_inputs(board, game, analyses, plan, inputs, route, colour, coloured, wild)
    inputs = decision.action_inputs[_add_action(decision, r.WITHDRAW, 0, 0, 0)]
    inputs[ActionInput.IS_IDLE] = 1


def _list_stations(
    board: BoardData,
    game: GameData,
    analyses: Matrix[SeatAnalysis],
    plan: PlanData,
    decision: Decision,
    beyond_plan: bool,
) -> None:
    """List a station for each opponent's route that the plan means to borrow.

    With `beyond_plan`, so do the routes that would complete a ticket or shorten its way.
    """
    first = decision.action_count
    for step in range(plan.required_count):
        if game.owner[plan.steps[step]] != NOBODY:
            _list_station(board, game, plan, decision, first, plan.steps[step])
    if not beyond_plan or plan.status_count[r.DONE] == plan.ticket_count:
        return
    own = analyses[game.seat][plan.slots[game.seat]]
    for route in range(board.route_count):
        is_opponents = game.owner[route] != NOBODY and game.owner[route] != game.seat
        if is_opponents and plan.role[route] != r.REQUIRED:
            shortens = not plan.role[route] and (
                _saving(board, own, plan, route) >= _SAVING_FOR_A_STATION
            )
            if shortens or _completed_points(board, game, plan, route) > 0:
                _list_station(board, game, plan, decision, first, route)


def _list_station(
    board: BoardData, game: GameData, plan: PlanData, decision: Decision, first: int, route: int
) -> None:
    """List a station at one end of a route, if the seat can pay and the city has room.

    The actions from `first` on are the stations so far, and no city is listed twice.
    """
    city = NOTHING
    for end in (board.b[route], board.a[route]):
        is_free = game.station_owner[end] == NOBODY
        for index in range(first, decision.action_count):
            is_free &= decision.actions[index].target != end
        if is_free:
            city = end
    hand = game.hand[game.seat]
    cards = game.station_count[game.seat] + 1
    colour = _colour_to_pay(board, game, plan, route, cards, min(cards, hand[WILD]))
    if city == NOTHING or colour == NOTHING:
        return
    wild = max(0, cards - hand[colour])
    inputs = decision.action_inputs[_add_action(decision, r.STATION, city, colour, wild)]
    _set_draws_saved(
        plan, inputs, draws_needed(board, game, plan, route, colour, wild - cards, -wild)
    )
    completed = _completed_points(board, game, plan, route)
    inputs[ActionInput.IS_STATION] = 1
    inputs[ActionInput.WILD_PAID] = wild
    inputs[ActionInput.IS_IN_SHORTEST] = _is_in_shortest(board, plan, route)
    inputs[ActionInput.IS_UNPLANNED_STATION] = plan.role[route] != r.REQUIRED
    inputs[ActionInput.COMPLETED_POINTS] = completed
    inputs[ActionInput.GAIN] = 2 * completed - board.rules.station_points


# Tickets


def _list_ticket_draw(game: GameData, plan: PlanData, decision: Decision) -> None:
    """List drawing more tickets."""
    inputs = decision.action_inputs[_add_action(decision, r.TICKETS, 0, 0, 0)]
    inputs[ActionInput.IS_TICKETS] = 1
    inputs[ActionInput.TICKETS_HELD] = min(12, plan.ticket_count)
    inputs[ActionInput.TICKETS_UNFINISHED] = min(12, plan.ticket_count - plan.status_count[r.DONE])
    inputs[ActionInput.FREE_TRAINS] = min(20, game.trains[game.seat] - plan.required_trains)


def _list_keeps(board: BoardData, game: GameData, plan: PlanData, decision: Decision) -> None:
    """List each set of the tickets on offer that may be kept. This overwrites the seat's plan."""
    offered = game.offer_count[game.seat]
    points = plan.status_points
    old_done = points[r.DONE]
    old_planned = points[r.PLANNED]
    old_lost = points[r.GIVEN_UP] + points[r.CUT_OFF]
    old_trains = plan.required_trains
    old_steps = plan.required_count
    old_price = plan.required_price
    old_draws = plan.required_draws
    old_path = plan.longest_path
    opponents_tickets = board.rules.opening_keep
    for seat in range(board.player_count):
        if seat != game.seat:
            opponents_tickets = max(opponents_tickets, game.ticket_count[seat])
    for kept in range(1, 1 << offered):
        count = 0
        for index in range(offered):
            count += kept >> index & 1
        if count < min(offered, game.keep_at_least):
            continue
        plan_tickets(board, game, plan, kept, False)
        done = points[r.DONE] - old_done
        planned = points[r.PLANNED] - old_planned
        lost = points[r.GIVEN_UP] + points[r.CUT_OFF] - old_lost
        slack = plan.expected_turns - 1 - plan.required_count - plan.required_draws / 2
        joined = plan.status_count[r.DONE] + plan.status_count[r.PLANNED]
        bonus = board.rules.most_tickets_bonus * math.tanh(joined - opponents_tickets)
        inputs = decision.action_inputs[_add_action(decision, r.KEEP, kept, 0, 0)]
        inputs[ActionInput.IS_KEEP] = 1
        inputs[ActionInput.TICKETS_KEPT] = count
        inputs[ActionInput.COMPLETED_POINTS] = done
        inputs[ActionInput.PLANNED_POINTS] = planned
        inputs[ActionInput.LOST_POINTS] = lost
        inputs[ActionInput.PRICE] = (plan.required_price - old_price) / POINT
        inputs[ActionInput.LENGTH] = (plan.required_trains - old_trains) / TRAINS_A_KEEP_UNIT
        inputs[ActionInput.TOUCHES] = (plan.required_count - old_steps) / 3
        inputs[ActionInput.REQUIRED_DRAWS_SAVED] = (old_draws - plan.required_draws) / 4
        inputs[ActionInput.PATH_GAIN] = (plan.longest_path - old_path) / 4
        inputs[ActionInput.TRAINS_LEFT] = min(12, game.trains[game.seat] - plan.required_trains)
        inputs[ActionInput.SLACK] = min(8.0, slack)
        inputs[ActionInput.GAIN] = done + planned - lost - inputs[ActionInput.PRICE]
        inputs[ActionInput.BONUS_SWING] = bonus / 2
