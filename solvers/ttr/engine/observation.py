"""A decision as the networks see it: what the planner knows, and nothing that is hidden."""

import math

from solvers.ttr.engine import features as f
from solvers.ttr.engine import records as r
from solvers.ttr.engine.actions import list_actions, unseen_cards
from solvers.ttr.engine.campaign import (
    NO_DETOUR,
    POINT,
    add_extras,
    fewest_turns,
    make_plan,
    weigh_losses,
)
from solvers.ttr.engine.network import LARGEST_INPUT
from solvers.ttr.engine.records import COLOURS, KINDS, NOBODY, WILD, Record, Records
from solvers.ttr.engine.survey import TRAIN, UNREACHABLE, survey_slot


def observe(
    board: Record,
    game: Record,
    surveys: Records,
    network: Record,
    plan: Record,
    choice: Record,
    every: bool,
) -> None:
    """Make the plan, and fill the choice."""
    for seat in range(board.players):
        plan.slots[seat] = survey_slot(board, game, surveys, network, choice, seat)
    observe_plan(board, game, plan, choice)
    _note_risks(board, game, surveys, plan, choice)
    _note_new_tickets(board, game, surveys[game.seat][plan.slots[game.seat]], plan, choice)
    choice.leader = _note_race(board, game, surveys, plan, choice)
    list_actions(board, game, surveys, plan, choice, every)
    gain, harm, saved, swing = -20.0 if game.phase == r.KEEP_TICKETS else 0.0, 0.0, 0.0, 0.0
    for action in range(choice.count):
        row = choice.features[action]
        gain = max(gain, row[f.GAIN] * (1 - row[f.TUNNEL_RISK]))
        harm = max(harm, row[f.HARM])
        saved = max(saved, row[f.DRAWS_SAVED] * row[f.IS_TAKE])
        swing = max(swing, row[f.BONUS_SWING])
    note(choice, gain, harm, saved, swing)


def observe_plan(board: Record, game: Record, plan: Record, choice: Record) -> None:
    """The first part of the state: the table, the hand and the plan."""
    make_plan(board, game, plan, 0)
    core_line = plan.line
    weigh_losses(board, game, plan)
    if game.phase != r.KEEP_TICKETS:
        add_extras(board, game, plan)
    choice.noted = 0
    _note_table(board, game, choice)
    _note_hand(board, game, plan, choice)
    _note_plan(board, game, plan, choice, core_line)


def note(choice: Record, a: float, b: float, c: float, d: float) -> None:
    for value in (1.0 * a, 1.0 * b, 1.0 * c, 1.0 * d):
        choice.state[choice.noted] = max(-LARGEST_INPUT, min(LARGEST_INPUT, value))
        choice.noted += 1


def _note_table(board: Record, game: Record, choice: Record) -> None:
    long_points = open_trains = 0
    for route in range(board.routes):
        long_points += (
            game.open[game.seat][route] * (board.length[route] >= 5) * board.points[route]
        )
        open_trains += game.open[game.seat][route] * board.length[route]
    phase, last_round = game.phase, game.turns_left > 0
    note(choice, board.players - 2, board.players == 2, board.doubles_close, board.stations)
    note(choice, board.longest_path_bonus, board.most_tickets_bonus, long_points, open_trains / 2)
    note(choice, phase == r.SECOND_CARD, phase == r.KEEP_TICKETS, phase == r.TUNNEL, game.opening)
    cards, tickets = min(30, game.deck_size + game.discarded), min(6, game.tickets_left)
    note(choice, last_round, max(0, game.turns_left - 1), cards, tickets)


def _note_hand(board: Record, game: Record, plan: Record, choice: Record) -> None:
    hand, spare = game.hand[game.seat], plan.spare
    largest = second = colours = useful = wasted = known = 0
    unseen, unseen_needed = 1e-3, 0
    for card in range(KINDS):
        unseen += unseen_cards(board, game, card)
        known += game.known[game.seat][card]
    for colour in range(COLOURS):
        second = max(second, min(largest, hand[colour]))
        largest = max(largest, hand[colour])
        colours += spare[colour] < 0
        useful += min(game.face_up[colour], max(0, -spare[colour]))
        wasted += max(0, spare[colour])
        unseen_needed += unseen_cards(board, game, colour) * (spare[colour] < 0)
    note(choice, game.cards[game.seat], hand[WILD], largest, second)
    note(choice, colours, useful, wasted, known)
    wild_odds = unseen_cards(board, game, WILD) / unseen
    note(choice, game.face_up[WILD], wild_odds, unseen_needed / unseen, max(0, -spare[WILD]))


def _note_plan(board: Record, game: Record, plan: Record, choice: Record, core_line: int) -> None:
    seat, points, count = game.seat, plan.fate_points, plan.fate_count
    trains, core_turns = game.trains[seat], plan.core + plan.core_draws / 2
    turns = plan.steps + plan.draws / 2
    note(choice, trains, min(trains, 8), game.points[seat], board.stations - game.built[seat])
    note(choice, points[r.DONE], points[r.PLANNED], points[r.GIVEN_UP], points[r.CUT_OFF])
    note(choice, count[r.DONE], count[r.PLANNED], plan.core_price / POINT, plan.core == 0)
    note(choice, plan.core, plan.core_trains, plan.core_missing, plan.core_draws)
    note(
        choice, plan.steps, trains - plan.core_trains - plan.extra_trains, plan.missing, plan.draws
    )
    note(choice, game.line[seat], core_line, plan.line, min(6, trains - plan.core_trains))
    note(
        choice, plan.horizon, plan.soonest, min(4.0, plan.soonest), fewest_turns(board, game, seat)
    )
    sure_slack, late = plan.soonest - core_turns, core_turns - plan.horizon
    at_risk = points[r.PLANNED] / (1 + math.exp(max(-20.0, min(20.0, sure_slack))))
    note(choice, max(-4.0, min(4.0, sure_slack)), max(-6.0, late), plan.horizon - turns, at_risk)


def _note_risks(
    board: Record, game: Record, surveys: Records, plan: Record, choice: Record
) -> None:
    """What the opponents could do to the core, and how plainly they can see it."""
    total = worst = second = vital = contested = exposed = unpaid = short_links = 0.0
    hand, mine = game.hand[game.seat], surveys[game.seat][plan.slots[game.seat]]
    for step in range(plan.core):
        route = plan.routes[step]
        loss, wild = plan.loss[route], hand[WILD] * board.takes_wild[route]
        total += loss
        second = max(second, min(worst, loss))
        worst = max(worst, loss)
        vital = max(vital, plan.stake[route] * (plan.detour[route] == NO_DETOUR))
        exposed += loss * (mine.bridge[route] + mine.interest[route])
        unpaid += loss * (hand[plan.paint[route]] + wild < board.length[route])
        short_links += loss / board.length[route]
        for seat in range(board.players):
            survey = surveys[seat][plan.slots[seat]]
            contested += (
                loss * (survey.interest[route] + survey.bridge[route]) * (seat != game.seat)
            )
    note(choice, total, worst, second, vital)
    note(choice, contested, exposed, unpaid, short_links)


def _note_new_tickets(
    board: Record, game: Record, mine: Record, plan: Record, choice: Record
) -> None:
    """What a ticket from the deck would add, given the routes that are built and planned."""
    seat, near = game.seat, plan.near  # the distance from those routes
    for city in range(board.cities):
        near[city] = UNREACHABLE
    for index in range(game.laid_count[seat] + plan.core):
        laid = index >= plan.core
        route = game.laid[seat][index - plan.core] if laid else plan.routes[index]
        from_a, from_b = mine.distance[board.a[route]], mine.distance[board.b[route]]
        for city in range(board.cities):
            near[city] = min(near[city], min(from_a[city], from_b[city]))
    for ticket in range(board.tickets):
        plan.odds[ticket] = 1 - board.ticket_long[ticket]
    for index in range(plan.goal_count):
        plan.odds[plan.goals[index]] = 0
    room = (
        0.0
        if game.turns_left > 0
        else min(1.5 * (game.trains[seat] - plan.core_trains), 3 * plan.horizon)
    )
    count, total, good, squares, done = 1e-3, 0.0, 0.0, 0.0, 0.0
    for ticket in range(board.tickets):
        a, b, points = board.ticket_a[ticket], board.ticket_b[ticket], board.ticket_points[ticket]
        cost = min(mine.distance[a][b], near[a] + near[b]) / TRAIN
        gain = plan.odds[ticket] * (max(-points, points - cost) if cost <= room + 1 else -points)
        count += plan.odds[ticket]
        total += gain
        good += max(0.0, gain)
        squares += max(0.0, gain) ** 2
        done += plan.odds[ticket] * (game.group[seat][a] == game.group[seat][b])
    note(choice, total / count, good / count, math.sqrt(squares / count), done / count)


def _standing(board: Record, game: Record, survey: Record, seat: int) -> float:
    """A rough guess at an opponent's final score."""
    to_come = 1.3 * game.trains[seat] + 0.6 * min(game.cards[seat], game.trains[seat])
    stations = board.station_points * (board.stations - game.built[seat])
    tickets = survey.done + 0.6 * survey.open - survey.lost
    return float(game.points[seat] + stations + tickets + 0.6 * to_come + 0.2 * game.line[seat])


def _note_race(board: Record, game: Record, surveys: Records, plan: Record, choice: Record) -> int:
    """The strongest opponent in full, and the others as far as they can matter."""
    seat, leader, best, runner_up = game.seat, NOBODY, -1e9, -1e9
    line = potential = most_cards = most_tickets = 0
    fewest_trains = board.trains
    for other in range(board.players):
        if other != seat:
            standing = _standing(board, game, surveys[other][plan.slots[other]], other)
            runner_up = max(runner_up, min(best, standing))
            if standing > best:
                leader, best = other, standing
            line = max(line, game.line[other])
            potential = max(potential, game.line[other] + game.trains[other])
            most_cards = max(most_cards, game.cards[other])
            most_tickets = max(most_tickets, game.ticket_count[other])
            fewest_trains = min(fewest_trains, game.trains[other])
    rival, mine = surveys[leader][plan.slots[leader]], surveys[seat][plan.slots[seat]]
    known = largest = 0
    for colour in range(COLOURS):
        known += game.known[leader][colour]
        largest = max(largest, game.known[leader][colour])
    note(choice, game.trains[leader], game.points[leader], game.cards[leader], game.built[leader])
    note(choice, known, largest, game.known[leader][WILD], game.ticket_count[leader])
    note(choice, rival.done, rival.open, rival.lost, rival.unpaid)
    note(choice, rival.parts, rival.gap, game.line[leader], game.laid_count[leader])
    note(choice, mine.parts, mine.gap, min(fewest_trains, 12), most_cards)
    has_turn = game.turns_left < 0 or (leader - seat) % board.players < game.turns_left
    note(choice, line, potential, most_tickets, has_turn * min(6, game.trains[leader]))
    points, planned = plan.fate_points, 0
    for step in range(plan.steps):
        route = plan.routes[step]
        planned += board.points[route] if game.owner[route] == NOBODY else -board.station_points
    now = game.points[seat] + points[r.DONE] - points[r.GIVEN_UP] - points[r.CUT_OFF]
    now += board.station_points * (game.built[leader] - game.built[seat])
    now -= game.points[leader] + rival.done - rival.lost
    done, held = plan.fate_count[r.DONE], most_tickets - 0.3  # they may fail one
    now += board.most_tickets_bonus * math.tanh(done + plan.fate_count[r.PLANNED] - held)
    gap = max(-40.0, runner_up - best) + 40
    note(
        choice,
        now - points[r.PLANNED],
        now + points[r.PLANNED] + planned - rival.open,
        planned,
        gap,
    )
    ahead, will_be = max(-3, min(3, game.line[seat] - line)), max(-12, min(12, plan.line - line))
    note(choice, ahead, will_be, game.line[seat] > line, game.line[seat] < line)
    return leader
