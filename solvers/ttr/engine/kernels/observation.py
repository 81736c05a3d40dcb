"""Working out the state's inputs: what the seat to move knows, and nothing that is hidden from it.

`inputs.py` says what each input means.
"""

import math

from solvers.ttr.engine import records as r
from solvers.ttr.engine.inputs import STATE_INPUTS, ActionInput, PlanInput, StateInput
from solvers.ttr.engine.kernels.actions import LONG_ROUTE, list_actions, unseen_cards
from solvers.ttr.engine.kernels.last_turn import rate_last_turn
from solvers.ttr.engine.kernels.network import clamp_inputs, rate_actions
from solvers.ttr.engine.kernels.planning import (
    NO_DETOUR,
    POINT,
    add_extras,
    fewest_turns,
    find_losses,
    largest_set,
    plan_tickets,
)
from solvers.ttr.engine.kernels.seat_analysis import TRAIN, UNREACHABLE, analyse_seat
from solvers.ttr.engine.record_types import Matrix, Vector
from solvers.ttr.engine.records import (
    COLOURS,
    KINDS,
    NOBODY,
    WILD,
    BoardData,
    Decision,
    GameData,
    PlanData,
    SeatAnalysis,
    Workspace,
)


def decide(workspace: Workspace, game: GameData, every_claim: bool) -> None:
    """Plan for the seat to move, fill the decision's inputs and actions, and let the policy choose.

    Without `every_claim`, claims that serve no purpose are left out. A lone action gets no logit.
    On the seat's last turn the points decide, and not the policy.
    """
    board, _, analyses, weights, plan, decision = workspace
    state = decision.state_inputs
    for seat in range(board.player_count):
        plan.slots[seat] = analyse_seat(workspace, game, seat)
    observe_plan(board, game, plan, state, True)
    _observe_shortest(plan, state)
    _observe_risks(board, game, analyses, plan, state)
    _observe_new_tickets(board, game, analyses[game.seat][plan.slots[game.seat]], plan, state)
    decision.rival = _observe_opponents(board, game, analyses, plan, state)
    _observe_rival(board, game, analyses, plan, state, decision.rival)
    is_last_turn = game.turns_left > 0
    list_actions(board, game, analyses, plan, decision, every_claim or is_last_turn)
    _observe_best_actions(game, decision)
    clamp_inputs(state, STATE_INPUTS)
    if is_last_turn:
        decision.chosen = rate_last_turn(board, game, plan, decision)
    else:
        decision.chosen = rate_actions(weights, decision) if decision.action_count > 1 else 0


def observe_plan(
    board: BoardData, game: GameData, plan: PlanData, state: Vector[float], with_shortest: bool
) -> None:
    """Make the whole plan of the seat to move, and set every `PlanInput`, without clamping."""
    plan_tickets(board, game, plan, 0, with_shortest)
    state[PlanInput.REQUIRED_LONGEST_PATH] = plan.longest_path  # before the extras lengthen it
    find_losses(board, game, plan)
    if game.phase != r.KEEP_TICKETS:
        add_extras(board, game, plan)
    _observe_stage(board, game, state)
    _observe_hand(board, game, plan, state)
    _observe_steps(board, game, plan, state)


def _observe_stage(board: BoardData, game: GameData, state: Vector[float]) -> None:
    """Set the inputs for the rules and the stage of the game."""
    long_points = open_length = 0
    for route in range(board.route_count):
        if game.is_open[game.seat][route]:
            open_length += board.length[route]
            if board.length[route] >= LONG_ROUTE:
                long_points += board.points[route]
    state[PlanInput.EXTRA_PLAYERS] = board.player_count - 2
    state[PlanInput.IS_TWO_PLAYER] = board.player_count == 2
    state[PlanInput.DOUBLES_CLOSE] = board.doubles_close
    state[PlanInput.STATIONS_EACH] = board.stations
    state[PlanInput.LONGEST_PATH_BONUS] = board.rules.longest_path_bonus
    state[PlanInput.MOST_TICKETS_BONUS] = board.rules.most_tickets_bonus
    state[PlanInput.OPEN_LONG_POINTS] = long_points
    state[PlanInput.OPEN_LENGTH] = open_length / 2
    state[PlanInput.IS_SECOND_CARD] = game.phase == r.SECOND_CARD
    state[PlanInput.IS_KEEPING_TICKETS] = game.phase == r.KEEP_TICKETS
    state[PlanInput.IS_AT_TUNNEL] = game.phase == r.TUNNEL
    state[PlanInput.IS_OPENING] = game.is_opening
    state[PlanInput.IS_LAST_ROUND] = game.turns_left > 0
    state[PlanInput.TURNS_AFTER_THIS] = max(0, game.turns_left - 1)
    state[PlanInput.CARDS_TO_DRAW] = min(30, game.deck_size + game.discard_count)
    state[PlanInput.TICKETS_TO_DRAW] = min(6, game.tickets_left)


def _observe_hand(board: BoardData, game: GameData, plan: PlanData, state: Vector[float]) -> None:
    """Set the inputs for the seat's cards, and for those that its plan lacks."""
    hand, spare = game.hand[game.seat], plan.spare
    unseen = 1e-3  # never 0
    known = 0
    for card in range(KINDS):
        unseen += unseen_cards(board, game, card)
        known += game.known[game.seat][card]
    largest = second = colours_lacking = useful_face_up = unused = unseen_lacking = 0
    for colour in range(COLOURS):
        second = max(second, min(largest, hand[colour]))
        largest = max(largest, hand[colour])
        if spare[colour] < 0:
            colours_lacking += 1
            useful_face_up += min(game.face_up[colour], -spare[colour])
            unseen_lacking += unseen_cards(board, game, colour)
        else:
            unused += spare[colour]
    state[PlanInput.CARDS] = game.card_count[game.seat]
    state[PlanInput.LOCOMOTIVES] = hand[WILD]
    state[PlanInput.LARGEST_SET] = largest
    state[PlanInput.SECOND_SET] = second
    state[PlanInput.COLOURS_LACKING] = colours_lacking
    state[PlanInput.USEFUL_FACE_UP] = useful_face_up
    state[PlanInput.UNUSED_CARDS] = unused
    state[PlanInput.KNOWN_CARDS] = known
    state[PlanInput.FACE_UP_LOCOMOTIVES] = game.face_up[WILD]
    state[PlanInput.LOCOMOTIVE_SHARE] = unseen_cards(board, game, WILD) / unseen
    state[PlanInput.LACKING_SHARE] = unseen_lacking / unseen
    state[PlanInput.LOCOMOTIVES_LACKING] = max(0, -spare[WILD])


def _observe_steps(board: BoardData, game: GameData, plan: PlanData, state: Vector[float]) -> None:
    """Set the inputs for the seat's pieces and tickets, the plan's steps, and the time for them."""
    seat = game.seat
    trains = game.trains[seat]
    state[PlanInput.TRAINS] = trains
    state[PlanInput.LAST_TRAINS] = min(trains, 8)
    state[PlanInput.ROUTE_POINTS] = game.points[seat]
    state[PlanInput.STATIONS_LEFT] = board.stations - game.station_count[seat]
    state[PlanInput.DONE_POINTS] = plan.status_points[r.DONE]
    state[PlanInput.PLANNED_POINTS] = plan.status_points[r.PLANNED]
    state[PlanInput.GIVEN_UP_POINTS] = plan.status_points[r.GIVEN_UP]
    state[PlanInput.CUT_OFF_POINTS] = plan.status_points[r.CUT_OFF]
    state[PlanInput.DONE_TICKETS] = plan.status_count[r.DONE]
    state[PlanInput.PLANNED_TICKETS] = plan.status_count[r.PLANNED]

    state[PlanInput.REQUIRED_PRICE] = plan.required_price / POINT
    state[PlanInput.NOTHING_REQUIRED] = plan.required_count == 0
    state[PlanInput.REQUIRED_STEPS] = plan.required_count
    state[PlanInput.REQUIRED_TRAINS] = plan.required_trains
    state[PlanInput.REQUIRED_MISSING] = plan.required_missing
    state[PlanInput.REQUIRED_DRAWS] = plan.required_draws
    state[PlanInput.STEPS] = plan.step_count
    state[PlanInput.UNPLANNED_TRAINS] = trains - plan.required_trains - plan.extra_trains
    state[PlanInput.MISSING] = plan.missing
    state[PlanInput.DRAWS] = plan.draws
    state[PlanInput.LONGEST_PATH] = game.longest_path[seat]
    state[PlanInput.PLANNED_LONGEST_PATH] = plan.longest_path
    state[PlanInput.SPARE_TRAINS] = min(6, trains - plan.required_trains)

    required_turns = plan.required_count + plan.required_draws / 2
    planned_turns = plan.step_count + plan.draws / 2
    sure_slack = plan.sure_turns - required_turns
    odds_in_time = math.exp(max(-20.0, min(20.0, sure_slack)))
    state[PlanInput.EXPECTED_TURNS] = plan.expected_turns
    state[PlanInput.SURE_TURNS] = plan.sure_turns
    state[PlanInput.LAST_SURE_TURNS] = min(4.0, plan.sure_turns)
    state[PlanInput.TURNS_TO_END] = fewest_turns(board, game, seat)
    state[PlanInput.SURE_SLACK] = max(-4.0, min(4.0, sure_slack))
    state[PlanInput.TURNS_SHORT] = max(-6.0, required_turns - plan.expected_turns)
    state[PlanInput.PLAN_SLACK] = plan.expected_turns - planned_turns
    state[PlanInput.POINTS_AT_RISK] = plan.status_points[r.PLANNED] / (1 + odds_in_time)


def _observe_shortest(plan: PlanData, state: Vector[float]) -> None:
    """Set the inputs for how the shortest plan differs from the required steps."""
    joined = plan.status_points[r.DONE] + plan.status_points[r.PLANNED]
    slack = plan.sure_turns - plan.shortest_steps - plan.shortest_draws / 2
    state[StateInput.SHORTEST_SAVES_TRAINS] = plan.required_trains - plan.shortest_trains
    state[StateInput.SHORTEST_SAVES_STEPS] = plan.required_count - plan.shortest_steps
    state[StateInput.SHORTEST_SAVES_DRAWS] = plan.required_draws - plan.shortest_draws
    state[StateInput.SHORTEST_JOINS_MORE] = plan.shortest_points - joined
    state[StateInput.SHORTEST_SLACK] = max(-4.0, min(4.0, slack))


def _observe_risks(
    board: BoardData,
    game: GameData,
    analyses: Matrix[SeatAnalysis],
    plan: PlanData,
    state: Vector[float],
) -> None:
    """Set the inputs for what the opponents could do to the required routes."""
    total = worst = second = vital = contested = exposed = unaffordable = per_train = 0.0
    hand = game.hand[game.seat]
    for step in range(plan.required_count):
        route = plan.steps[step]
        loss = plan.loss[route]
        total += loss
        second = max(second, min(worst, loss))
        worst = max(worst, loss)
        per_train += loss / board.length[route]
        if plan.detour[route] == NO_DETOUR:
            vital = max(vital, plan.stake[route])
        usable_cards = hand[plan.pay_colour[route]] + hand[WILD] * board.takes_wild[route]
        if usable_cards < board.length[route]:
            unaffordable += loss
        for seat in range(board.player_count):
            analysis = analyses[seat][plan.slots[seat]]
            weighted_loss = loss * (analysis.demand[route] + analysis.link[route])
            if seat == game.seat:
                exposed += weighted_loss
            else:
                contested += weighted_loss
    state[StateInput.TOTAL_LOSS] = total
    state[StateInput.WORST_LOSS] = worst
    state[StateInput.SECOND_LOSS] = second
    state[StateInput.VITAL_POINTS] = vital
    state[StateInput.CONTESTED_LOSS] = contested
    state[StateInput.EXPOSED_LOSS] = exposed
    state[StateInput.UNAFFORDABLE_LOSS] = unaffordable
    state[StateInput.LOSS_PER_TRAIN] = per_train


def _observe_new_tickets(
    board: BoardData, game: GameData, own: SeatAnalysis, plan: PlanData, state: Vector[float]
) -> None:
    """Set the inputs for what one more ticket would gain, given the routes built and required."""
    seat = game.seat
    to_plan = plan.distance_to_plan
    for city in range(board.city_count):
        to_plan[city] = UNREACHABLE
    required = plan.required_count
    for index in range(required + game.route_count[seat]):
        route = plan.steps[index] if index < required else game.routes[seat][index - required]
        from_a, from_b = own.distance[board.a[route]], own.distance[board.b[route]]
        for city in range(board.city_count):
            to_plan[city] = min(to_plan[city], min(from_a[city], from_b[city]))
    can_be_drawn = plan.ticket_weight
    for ticket in range(board.ticket_count):
        can_be_drawn[ticket] = 1 - board.ticket_is_long[ticket]
    for index in range(plan.ticket_count):
        can_be_drawn[plan.tickets[index]] = 0
    affordable = 0.0  # the further distance that the seat has the trains and the time for
    if game.turns_left <= 0:
        affordable = min(1.5 * (game.trains[seat] - plan.required_trains), 3 * plan.expected_turns)
    count = 1e-3  # never 0
    total = upside = squares = joined = 0.0
    for ticket in range(board.ticket_count):
        if can_be_drawn[ticket]:
            a, b = board.ticket_a[ticket], board.ticket_b[ticket]
            points = board.ticket_points[ticket]
            cost = min(own.distance[a][b], to_plan[a] + to_plan[b]) / TRAIN
            gain = max(-points, points - cost) if cost <= affordable + 1 else -points
            count += 1
            total += gain
            upside += max(0.0, gain)
            squares += max(0.0, gain) ** 2
            joined += game.component[seat][a] == game.component[seat][b]
    state[StateInput.MEAN_TICKET_GAIN] = total / count
    state[StateInput.MEAN_TICKET_UPSIDE] = upside / count
    state[StateInput.RMS_TICKET_UPSIDE] = math.sqrt(squares / count)
    state[StateInput.JOINED_TICKET_SHARE] = joined / count


def _projected_score(board: BoardData, game: GameData, analysis: SeatAnalysis, seat: int) -> float:
    """Return a rough guess at an opponent's final score."""
    to_come = 1.3 * game.trains[seat] + 0.6 * min(game.card_count[seat], game.trains[seat])
    stations = board.rules.station_points * (board.stations - game.station_count[seat])
    tickets = analysis.done_points + 0.6 * analysis.open_points - analysis.lost_points
    return game.points[seat] + stations + tickets + 0.6 * to_come + 0.2 * game.longest_path[seat]


def _observe_opponents(
    board: BoardData,
    game: GameData,
    analyses: Matrix[SeatAnalysis],
    plan: PlanData,
    state: Vector[float],
) -> int:
    """Set the inputs for the race against all opponents, and return the strongest one's seat."""
    seat = game.seat
    rival = NOBODY
    best = runner_up = -1e9
    longest = path_bound = most_cards = most_tickets = 0
    fewest_trains = board.trains
    for other in range(board.player_count):
        if other != seat:
            score = _projected_score(board, game, analyses[other][plan.slots[other]], other)
            runner_up = max(runner_up, min(best, score))
            if score > best:
                rival, best = other, score
            longest = max(longest, game.longest_path[other])
            path_bound = max(path_bound, game.longest_path[other] + game.trains[other])
            most_cards = max(most_cards, game.card_count[other])
            most_tickets = max(most_tickets, game.ticket_count[other])
            fewest_trains = min(fewest_trains, game.trains[other])
    own = analyses[seat][plan.slots[seat]]
    state[StateInput.COMPONENTS] = own.components
    state[StateInput.GAP] = own.gap
    state[StateInput.FEWEST_OPPONENT_TRAINS] = min(fewest_trains, 12)
    state[StateInput.MOST_OPPONENT_CARDS] = most_cards
    state[StateInput.LONGEST_OPPONENT_PATH] = longest
    state[StateInput.OPPONENT_PATH_BOUND] = path_bound
    state[StateInput.MOST_OPPONENT_TICKETS] = most_tickets
    state[StateInput.RUNNER_UP_NEARNESS] = max(-40.0, runner_up - best) + 40
    state[StateInput.PATH_LEAD] = max(-3, min(3, game.longest_path[seat] - longest))
    state[StateInput.PLANNED_PATH_LEAD] = max(-12, min(12, plan.longest_path - longest))
    state[StateInput.HAS_LONGEST_PATH] = game.longest_path[seat] > longest
    state[StateInput.TRAILS_IN_PATH] = game.longest_path[seat] < longest
    _observe_lead(board, game, analyses[rival][plan.slots[rival]], plan, state, rival, most_tickets)
    return rival


def _observe_lead(
    board: BoardData,
    game: GameData,
    analysis: SeatAnalysis,
    plan: PlanData,
    state: Vector[float],
    rival: int,
    most_tickets: int,
) -> None:
    """Set the inputs for the seat's lead over the rival. No opponent has over `most_tickets`."""
    seat, rules, points = game.seat, board.rules, plan.status_points
    route_points = 0
    for step in range(plan.step_count):
        route = plan.steps[step]
        is_station = game.owner[route] != NOBODY
        route_points += -rules.station_points if is_station else board.points[route]
    own_points = game.points[seat] + points[r.DONE] - points[r.GIVEN_UP] - points[r.CUT_OFF]
    own_points += rules.station_points * (game.station_count[rival] - game.station_count[seat])
    lead = own_points - (game.points[rival] + analysis.done_points - analysis.lost_points)
    joined = plan.status_count[r.DONE] + plan.status_count[r.PLANNED]
    opponents_joined = most_tickets - 0.3  # they may fail one
    lead += rules.most_tickets_bonus * math.tanh(joined - opponents_joined)
    state[StateInput.LEAD_NOW] = lead - points[r.PLANNED]
    state[StateInput.LEAD_PLANNED] = lead + points[r.PLANNED] + route_points - analysis.open_points
    state[StateInput.PLAN_ROUTE_POINTS] = route_points


def _observe_rival(
    board: BoardData,
    game: GameData,
    analyses: Matrix[SeatAnalysis],
    plan: PlanData,
    state: Vector[float],
    rival: int,
) -> None:
    """Set the inputs that describe the strongest opponent."""
    analysis = analyses[rival][plan.slots[rival]]
    known = 0
    for colour in range(COLOURS):
        known += game.known[rival][colour]
    has_turn = game.turns_left < 0 or (rival - game.seat) % board.player_count < game.turns_left
    state[StateInput.RIVAL_TRAINS] = game.trains[rival]
    state[StateInput.RIVAL_ROUTE_POINTS] = game.points[rival]
    state[StateInput.RIVAL_CARDS] = game.card_count[rival]
    state[StateInput.RIVAL_STATIONS] = game.station_count[rival]
    state[StateInput.RIVAL_KNOWN_CARDS] = known
    state[StateInput.RIVAL_LARGEST_SET] = largest_set(game.known[rival])
    state[StateInput.RIVAL_LOCOMOTIVES] = game.known[rival][WILD]
    state[StateInput.RIVAL_TICKETS] = game.ticket_count[rival]
    state[StateInput.RIVAL_DONE_POINTS] = analysis.done_points
    state[StateInput.RIVAL_OPEN_POINTS] = analysis.open_points
    state[StateInput.RIVAL_LOST_POINTS] = analysis.lost_points
    state[StateInput.RIVAL_DISTANCE_LEFT] = analysis.distance_left
    state[StateInput.RIVAL_OVERLOAD] = min(4.0, analysis.distance_left / (1 + game.trains[rival]))
    state[StateInput.RIVAL_COMPONENTS] = analysis.components
    state[StateInput.RIVAL_GAP] = analysis.gap
    state[StateInput.RIVAL_LONGEST_PATH] = game.longest_path[rival]
    state[StateInput.RIVAL_ROUTES] = game.route_count[rival]
    state[StateInput.RIVAL_PLAYABLE_TRAINS] = min(6, game.trains[rival]) if has_turn else 0


def _observe_best_actions(game: GameData, decision: Decision) -> None:
    """Set the inputs for the best that any of the listed actions offers."""
    gain = -20.0 if game.phase == r.KEEP_TICKETS else 0.0  # every choice of tickets may be a loss
    harm = draws_saved = bonus_swing = 0.0
    for index in range(decision.action_count):
        inputs = decision.action_inputs[index]
        gain = max(gain, inputs[ActionInput.GAIN] * (1 - inputs[ActionInput.TUNNEL_RISK]))
        harm = max(harm, inputs[ActionInput.HARM])
        bonus_swing = max(bonus_swing, inputs[ActionInput.BONUS_SWING])
        if inputs[ActionInput.IS_TAKE]:
            draws_saved = max(draws_saved, inputs[ActionInput.DRAWS_SAVED])
    state = decision.state_inputs
    state[StateInput.BEST_GAIN] = gain
    state[StateInput.BEST_HARM] = harm
    state[StateInput.BEST_DRAWS_SAVED] = draws_saved
    state[StateInput.BEST_BONUS_SWING] = bonus_swing
