"""The actions worth considering, each with its features. A route is listed at one payment."""

import math

from solvers.ttr.engine import features as f
from solvers.ttr.engine import records as r
from solvers.ttr.engine.campaign import NO_DETOUR, POINT, at_end, draws_needed, make_plan
from solvers.ttr.engine.network import LARGEST_INPUT
from solvers.ttr.engine.records import COLOURS, GREY, KINDS, NOBODY, NOTHING, WILD, Record, Records
from solvers.ttr.engine.scoring import ticket_score
from solvers.ttr.engine.survey import detour
from solvers.ttr.engine.table import bartered_count

_TICKETS_COMPARED = 4


def list_actions(
    board: Record, game: Record, surveys: Records, plan: Record, choice: Record, every: bool
) -> None:
    """Without `every`, claims that serve nothing are left out. The plan must be complete."""
    choice.count = 0
    for card in range(KINDS):
        plan.surplus[card], plan.core_surplus[card] = plan.spare[card], plan.core_spare[card]
    can_draw = game.deck_size + game.discarded > 0
    if game.phase == r.KEEP_TICKETS:
        _list_keeps(board, game, plan, choice)
    elif game.phase == r.TUNNEL:
        _list_answers(board, game, surveys, plan, choice)
    else:
        if game.phase == r.TURN:
            _list_claims(board, game, surveys, plan, choice, every or not can_draw)
            _list_stations(board, game, plan, choice)
        if can_draw or game.phase == r.SECOND_CARD:
            _list_cards(board, game, plan, choice, can_draw)
        if game.phase == r.TURN and game.tickets_left:
            choice.features[_add(choice, r.TICKETS, 0, 0, 0)][f.IS_TICKETS] = 1
    if not choice.count:
        choice.features[_add(choice, r.PASS, 0, 0, 0)][f.IS_IDLE] = 1
    for action in range(choice.count):
        row = choice.features[action]
        for column in range(r.ACTION_FEATURES):
            row[column] = max(-LARGEST_INPUT, min(LARGEST_INPUT, row[column]))


def _add(choice: Record, kind: int, what: int, colour: int, wild: int) -> int:
    action, row = choice.actions[choice.count], choice.features[choice.count]
    action[0], action[1], action[2], action[3], action[4] = kind, what, colour, wild, 0
    for column in range(r.ACTION_FEATURES):
        row[column] = 0
    choice.count += 1
    return int(choice.count - 1)


def _note_draws(
    board: Record,
    game: Record,
    plan: Record,
    row: Record,
    step: int,
    colour: int,
    plain: int,
    wild: int,
) -> None:
    core, whole = draws_needed(board, game, plan, step, colour, plain, wild)
    row[f.CORE_DRAWS_SAVED] = plan.core_draws - core
    row[f.DRAWS_SAVED] = plan.draws - whole


def unseen_cards(board: Record, game: Record, card: int) -> int:
    """In the deck, or hidden in the opponents' hands."""
    count = int(game.deck[card])
    for seat in range(board.players):
        count += (game.hand[seat][card] - game.known[seat][card]) * (seat != game.seat)
    return count


def _list_cards(board: Record, game: Record, plan: Record, choice: Record, can_draw: bool) -> None:
    hand, unseen = game.hand[game.seat], 1e-3
    for card in range(KINDS):
        unseen += unseen_cards(board, game, card)
    blind = choice.features[_add(choice, r.DRAW, 0, 0, 0)]
    blind[f.IS_DRAW] = 1
    for card in range(KINDS):
        row = choice.features[_add(choice, r.TAKE, card, 0, 0)]
        _note_draws(board, game, plan, row, NOTHING, card, 1, 0)
        odds = unseen_cards(board, game, card) / unseen
        is_double = card == WILD and board.wild_is_whole_draw > 0
        blind[f.CORE_DRAWS_SAVED] += odds * row[f.CORE_DRAWS_SAVED]
        blind[f.DRAWS_SAVED] += odds * row[f.DRAWS_SAVED]
        blind[f.UNSEEN] = odds  # at last, that of a locomotive
        if not game.face_up[card] or (is_double and game.phase == r.SECOND_CARD):
            choice.count -= 1
            continue
        row[f.IS_WILD if is_double else f.IS_TAKE] = 1
        row[f.HELD] = hand[card]
        row[f.LACKING] = max(-4, -plan.surplus[card])
        row[f.IN_CORE] = min(4, max(0, -plan.core_surplus[card]))
        row[f.SHOWN] = game.face_up[card]
        row[f.UNSEEN] = odds
        for seat in range(board.players):
            row[f.RIVAL_CARDS] = max(
                row[f.RIVAL_CARDS], game.known[seat][card] * (seat != game.seat)
            )
        _note_prospects(board, game, plan, row, card)
    if not can_draw:  # the last card of the display takes the place of the deck
        choice.count -= 1
        for part in range(len(choice.actions[0])):
            choice.actions[0][part] = choice.actions[choice.count][part]
        for column in range(r.ACTION_FEATURES):
            blind[column] = choice.features[choice.count][column]


def _note_prospects(board: Record, game: Record, plan: Record, row: Record, card: int) -> None:
    """What one more card of a kind brings within reach."""
    hand, spare = game.hand[game.seat], max(0, plan.core_surplus[card])
    for step in range(plan.core):
        route = plan.routes[step]
        suits = (board.colour[route] == card) | (board.colour[route] == GREY)
        suits = board.takes_wild[route] > 0 if card == WILD else suits
        colour = plan.paint[route] if card == WILD else card
        short = board.length[route] - hand[colour] - hand[WILD] * board.takes_wild[route]
        if suits and short > 0:
            row[f.LOSS] = max(row[f.LOSS], plan.loss[route] / short)
    left = game.trains[game.seat] - plan.core_trains
    for route in range(board.routes if card != WILD else 0):
        length = board.length[route]
        if board.colour[route] == card and game.open[game.seat][route] and spare < length <= left:
            row[f.PROSPECT] = max(row[f.PROSPECT], board.points[route] / (length - spare + 1))


def _payment(
    game: Record, plan: Record, route: int, colour: int, need: int, wild: int, spares: int
) -> int:
    """The colour in which to pay `need` cards, with up to `wild` stand-ins, or NOTHING.

    `spares` more cards of that colour would be welcome.
    """
    hand, best, chosen = game.hand[game.seat], 1e9, NOTHING
    for card in range(COLOURS) if colour == GREY else range(colour, colour + 1):
        plain = min(need, hand[card])
        cost = 1.5 * (need - plain) + 0.15 * abs(hand[card] - plain - spares)
        if not plan.part[route] or plan.paint[route] != card:
            cost += max(0, plain - max(0, plan.surplus[card]))
            cost += 0.5 * max(0, plain - max(0, plan.core_surplus[card]))
        if need - plain <= wild and cost < best:
            best, chosen = cost, card
    return chosen


def _list_claims(
    board: Record, game: Record, surveys: Records, plan: Record, choice: Record, every: bool
) -> None:
    seat, largest = game.seat, 0
    hand = game.hand[seat]
    for colour in range(COLOURS):
        largest = max(largest, hand[colour])
    draws_needed(board, game, plan, NOTHING, 0, 0, 0)
    for route in range(board.routes):
        length, colour, ferry = board.length[route], board.colour[route], board.ferry[route]
        held = min(length - ferry, largest if colour == GREY else hand[colour])
        wild = hand[WILD] * board.takes_wild[route]
        sets = max(0, length - held - wild)  # of cards to barter
        if sets and not 0 < sets * board.barter[route] <= game.cards[seat] - held - wild:
            continue
        if not game.open[seat][route] or length > game.trains[seat]:
            continue
        twin = board.twin[route]
        alike = twin != route and board.colour[twin] == colour and board.length[twin] == length
        if (
            alike
            and game.open[seat][twin]
            and not plan.part[route]
            and (twin < route or plan.part[twin])
        ):
            continue
        if every or _is_of_use(board, game, surveys, plan, route):
            need, spares = length - ferry, 2 * board.tunnel[route]
            paid = _payment(game, plan, route, colour, need, wild + sets - ferry, spares)
            plain = min(need, hand[paid])
            action = choice.actions[_add(choice, r.CLAIM, route, paid, length - plain - sets)]
            action[4] = _odd_cards(game, plan, paid, plain, action[3], sets * board.barter[route])
    for index in range(choice.count):  # only now, since this changes the plan's colours
        action, row = choice.actions[index], choice.features[index]
        route, paid, wild = action[1], action[2], action[3]
        sets = _set_aside(game, action[4], 1) // max(1, board.barter[route])
        plain = board.length[route] - wild - sets
        _note_claim(board, game, surveys, plan, row, route, paid, plain, wild)
        _set_aside(game, action[4], -1)
        row[f.WILD_PAID] += 2 * sets
        if board.tunnel[route]:
            spare = hand[WILD] - wild + (hand[paid] - plain if plain else 0)
            row[f.TUNNEL_RISK] = (0.55 if plain else 0.33) / 4.0 ** min(spare, 4)


def _odd_cards(game: Record, plan: Record, colour: int, plain: int, wild: int, count: int) -> int:
    """The cards to barter: those that the plan can best spare, beside the rest of the payment."""
    bartered = 0
    for _ in range(count):
        best, chosen = -1e9, NOTHING
        for card in range(KINDS):
            given = bartered_count(bartered, card)
            left = game.hand[game.seat][card] - given - plain * (card == colour)
            left -= wild * (card == WILD)
            spare = min(1, plan.surplus[card] - given) + min(1, plan.core_surplus[card] - given)
            ease = spare - 0.1 * left - 3 * (card == WILD)
            if left > 0 and ease > best:
                best, chosen = ease, card
        bartered += 1 << chosen * r.BARTER_BITS
    return bartered


def _set_aside(game: Record, bartered: int, sign: int) -> int:
    """Take the cards from the hand, or with -1 put them back. Returns how many they are."""
    count = 0
    for card in range(KINDS if bartered else 0):
        game.hand[game.seat][card] -= sign * bartered_count(bartered, card)
        count += bartered_count(bartered, card)
    return count


def _is_of_use(board: Record, game: Record, surveys: Records, plan: Record, route: int) -> bool:
    seat, length, a, b = game.seat, board.length[route], board.a[route], board.b[route]
    if plan.part[route] or plan.part[board.twin[route]] or length >= 5:
        return True
    touches = game.degree[seat][a] or game.degree[seat][b]
    ending = plan.soonest <= 3 or game.trains[seat] - length <= board.last_round_trains + 2
    if (ending and (touches or length >= 3)) or (length >= 3 and at_end(board, plan, route)):
        return True
    for other in range(board.players):
        survey = surveys[other][plan.slots[other]]
        if survey.bridge[route] > 0.3 or (other != seat and survey.interest[route] > 0.3):
            return True
    return bool(_saving(board, surveys[seat][plan.slots[seat]], plan, route) > 0.85)


def _saving(board: Record, mine: Record, plan: Record, route: int) -> float:
    best, a, b = 0, board.a[route], board.b[route]
    for index in range(min(_TICKETS_COMPARED, plan.goal_count)):
        ticket = plan.goals[index]
        here, there = mine.distance[board.ticket_a[ticket]], mine.distance[board.ticket_b[ticket]]
        best = max(best, here[board.ticket_b[ticket]] - min(here[a] + there[b], here[b] + there[a]))
    return float(min(1.0, best / mine.price[route]))


def _note_claim(
    board: Record,
    game: Record,
    surveys: Records,
    plan: Record,
    row: Record,
    route: int,
    colour: int,
    plain: int,
    wild: int,
) -> None:
    seat, length, a, b = game.seat, board.length[route], board.a[route], board.b[route]
    step = route if plan.part[route] else board.twin[route]
    mine, in_core = surveys[seat][plan.slots[seat]], plan.part[step] == r.CORE
    _note_draws(board, game, plan, row, step, colour, -plain, -wild)
    row[f.IS_CLAIM] = 1
    row[f.LENGTH] = length
    row[f.POINTS] = board.points[route]
    row[f.IS_GREY] = board.colour[route] == GREY
    row[f.WILD_PAID] = wild - board.ferry[route]
    row[f.IN_CORE] = in_core
    row[f.IN_EXTRAS] = plan.part[step] == r.EXTRA
    row[f.LOSS] = plan.loss[step] if in_core else 0
    row[f.IS_VITAL] = in_core and plan.detour[step] == NO_DETOUR
    row[f.SAVING] = _saving(board, mine, plan, route)
    row[f.JOINS] = joins = game.group[seat][a] != game.group[seat][b]
    row[f.TOUCHES] = (game.degree[seat][a] > 0) + (game.degree[seat][b] > 0)
    row[f.JOINS] *= row[f.TOUCHES] == 2
    row[f.AT_PLANNED_END] = at_end(board, plan, route)
    row[f.SHOWS] = mine.bridge[route] + mine.interest[route]
    if joins and (in_core or game.turns_left > 0 or not game.built[seat]):
        before = ticket_score(board, game, plan, seat, NOTHING)[0]
        row[f.COMPLETES] = (ticket_score(board, game, plan, seat, route)[0] - before) / 2
    near, far = game.reach[seat][a], game.reach[seat][b]
    line, rival_line = max(game.line[seat], length + (near + far if joins else max(near, far))), 0
    for other in range(board.players):
        if other != seat:
            rival_line = max(rival_line, game.line[other])
            _note_rival(board, game, surveys[other][plan.slots[other]], row, other, route)
    swing = (line >= rival_line) + (line > rival_line)
    swing -= (game.line[seat] >= rival_line) + (game.line[seat] > rival_line)
    row[f.LINE_GAIN] = line - game.line[seat]
    row[f.BONUS_SWING] = swing * board.longest_path_bonus
    row[f.LOSS_AT_RISK] = row[f.LOSS] * (row[f.SHOWS] + row[f.INTEREST] + row[f.BRIDGE])
    row[f.GAIN] = row[f.POINTS] + 2 * row[f.COMPLETES] + row[f.BONUS_SWING]
    left = game.trains[seat] - length
    row[f.TRAINS_LEFT] = min(left, 12)
    row[f.ENDS_GAME] = ends = left <= board.last_round_trains and game.turns_left < 0
    too_late = ends and (plan.core - in_core > 1 or plan.core_missing > 0)
    if too_late or plan.core_trains - length * in_core > left:
        row[f.STRANDS] = plan.fate_points[r.PLANNED] - row[f.COMPLETES]


def _note_rival(
    board: Record, game: Record, survey: Record, row: Record, seat: int, route: int
) -> None:
    colour = board.colour[route]
    row[f.INTEREST] += survey.interest[route]
    row[f.BRIDGE] = max(row[f.BRIDGE], survey.bridge[route])
    touches = (game.degree[seat][board.a[route]] > 0) + (game.degree[seat][board.b[route]] > 0)
    row[f.RIVAL_TOUCHES] = max(row[f.RIVAL_TOUCHES], touches)
    row[f.RIVAL_CARDS] = max(row[f.RIVAL_CARDS], 0 if colour == GREY else game.known[seat][colour])
    if survey.bridge[route] or survey.interest[route] > 0.15:
        way_round = detour(board, survey, route)
        row[f.DETOUR] = max(row[f.DETOUR], way_round)
        stake = survey.stake[route] + 5 * survey.bridge[route]
        row[f.HARM] = max(row[f.HARM], stake * min(2.0, 2 * way_round / (1 + game.trains[seat])))


def _list_answers(
    board: Record, game: Record, surveys: Records, plan: Record, choice: Record
) -> None:
    hand, route, colour = game.hand[game.seat], game.tunnel_route, game.tunnel_colour
    offered = board.length[route] - game.tunnel_wild
    plain = 0 if colour == WILD else min(game.tunnel_extra, hand[colour] - offered)
    wild = game.tunnel_extra - plain
    if game.tunnel_wild + wild <= hand[WILD]:
        row = choice.features[_add(choice, r.PAY, route, colour, wild)]
        _note_claim(
            board, game, surveys, plan, row, route, colour, offered + plain, game.tunnel_wild + wild
        )
    choice.features[_add(choice, r.WITHDRAW, 0, 0, 0)][f.IS_IDLE] = 1


def _list_stations(board: Record, game: Record, plan: Record, choice: Record) -> None:
    """One for each crossing of the core."""
    seat, first = game.seat, choice.count
    cards = game.built[seat] + 1
    for step in range(plan.core):
        route = plan.routes[step]
        city = board.a[route] if game.station_owner[board.a[route]] == NOBODY else board.b[route]
        if game.owner[route] == NOBODY:
            continue
        for action in range(first, choice.count):  # a city holds only one
            city = board.b[route] if choice.actions[action][1] == city else city
        colour = _payment(game, plan, route, GREY, cards, game.hand[seat][WILD], 0)
        if colour != NOTHING and game.station_owner[city] == NOBODY:
            wild = max(0, cards - game.hand[seat][colour])
            row = choice.features[_add(choice, r.STATION, city, colour, wild)]
            _note_draws(board, game, plan, row, route, colour, wild - cards, -wild)
            before = ticket_score(board, game, plan, seat, NOTHING)[0]
            row[f.IS_STATION] = 1
            row[f.WILD_PAID] = wild
            row[f.COMPLETES] = (ticket_score(board, game, plan, seat, route)[0] - before) / 2
            row[f.GAIN] = 2 * row[f.COMPLETES] - board.station_points


def _list_keeps(board: Record, game: Record, plan: Record, choice: Record) -> None:
    """This makes a plan for each set of tickets, in place of the seat's own."""
    offered = game.offer_count[game.seat]
    least = min(offered, game.keep_least)
    done, planned = plan.fate_points[r.DONE], plan.fate_points[r.PLANNED]
    lost = plan.fate_points[r.GIVEN_UP] + plan.fate_points[r.CUT_OFF]
    trains, steps, price, draws, line = (
        plan.core_trains,
        plan.core,
        plan.core_price,
        plan.core_draws,
        plan.line,
    )
    rival_tickets = board.opening_keep
    for seat in range(board.players):
        rival_tickets = max(rival_tickets, game.ticket_count[seat] * (seat != game.seat))
    for kept in range(1, 1 << offered):
        count = 0
        for index in range(offered):
            count += kept >> index & 1
        if count < least:
            continue
        make_plan(board, game, plan, kept)
        row = choice.features[_add(choice, r.KEEP, kept, 0, 0)]
        row[f.IS_KEEP] = 1
        row[f.KEPT] = count
        row[f.COMPLETES] = plan.fate_points[r.DONE] - done
        row[f.KEPT_POINTS] = plan.fate_points[r.PLANNED] - planned
        row[f.LOST_POINTS] = plan.fate_points[r.GIVEN_UP] + plan.fate_points[r.CUT_OFF] - lost
        row[f.PRICE] = (plan.core_price - price) / POINT
        row[f.LENGTH] = (plan.core_trains - trains) / 4
        row[f.TOUCHES] = (plan.core - steps) / 3
        row[f.CORE_DRAWS_SAVED] = (draws - plan.core_draws) / 4
        row[f.LINE_GAIN] = (plan.line - line) / 4
        row[f.TRAINS_LEFT] = min(12, game.trains[game.seat] - plan.core_trains)
        row[f.SLACK] = min(8.0, plan.horizon - 1 - plan.core - plan.core_draws / 2)
        row[f.GAIN] = row[f.COMPLETES] + row[f.KEPT_POINTS] - row[f.LOST_POINTS] - row[f.PRICE]
        joined = plan.fate_count[r.DONE] + plan.fate_count[r.PLANNED]
        row[f.BONUS_SWING] = board.most_tickets_bonus * math.tanh(joined - rival_tickets) / 2
