"""Dealing what is hidden: the opponents' cards and tickets, and the decks.

Tickets are drawn by their own odds, and cards at random. But a real player's tickets go together,
and the cards suit them. So the Metropolis algorithm mends each opponent's share: it draws again,
and keeps the new draw by how much more plausible a network finds it.
"""

from typing import Any

from solvers.ttr.engine import records as r
from solvers.ttr.engine.network import plausibility
from solvers.ttr.engine.observation import note, observe_plan
from solvers.ttr.engine.records import DEAL, DEALING_STREAM, NOTHING, PLAY, POSITION, Record, World
from solvers.ttr.engine.survey import TRAIN, scale_odds, survey_slot
from solvers.ttr.engine.table import discard, draw_card, offer_tickets, random_share, refill

_SHORT = 3  # trains; so short a route is seldom claimed for its points


def deal(world: World, seeds: Any, redraws: int) -> None:
    """Make a whole game from the position, whose decks hold all that is unseen."""
    board, games, surveys, network, plan, choice = world
    games[DEAL] = games[POSITION]
    game = games[DEAL]
    for stream in range(r.STREAMS):
        game.streams[stream] = seeds[stream]
    _deal_cards(board, game)
    tickets_left, game.tickets_left = game.tickets_left, 0
    while game.tickets_left < board.tickets and game.ticket_deck[game.tickets_left] != NOTHING:
        _shuffle_in(game, game.ticket_deck[game.tickets_left])
    for seat in range(board.players):
        if seat != game.seat and game.ticket_count[seat]:
            survey = surveys[seat][survey_slot(board, game, surveys, network, choice, seat)]
            _deal_held_tickets(game, survey, plan, seat)
            _mend(world, survey, seat, redraws)
    regular = 0
    for place in range(game.tickets_left):
        ticket = game.ticket_deck[place]
        game.ticket_deck[regular] = ticket
        regular += not board.ticket_long[ticket]
        for seat in range(board.players if game.opening and board.ticket_long[ticket] else 0):
            if not game.ticket_count[seat] and not game.offer_count[seat]:
                game.offer[seat][0], game.offer_count[seat] = ticket, 1
                break
    game.tickets_left = regular
    each = min(board.opening_tickets, max(1, board.tickets // board.players))
    for seat in range(board.players if game.opening else 0):
        if not game.ticket_count[seat] and not games[POSITION].offer_count[seat]:
            offer_tickets(game, seat, each)
    game.tickets_left = min(game.tickets_left, tickets_left)


def _mend(world: World, survey: Record, seat: int, redraws: int) -> None:
    game, trial, weight = world.games[DEAL], world.games[PLAY], 0.0
    for step in range(redraws):
        world.games[PLAY] = game
        if step % 3 == 2:
            _redraw_cards(trial, seat)
        elif step:
            for index in range(trial.ticket_count[seat]):
                _shuffle_in(trial, trial.tickets[seat][index])
            _deal_held_tickets(trial, survey, world.plan, seat)
        observe_holding(world, trial, seat)
        new_weight = plausibility(world.network, world.choice)
        if random_share(trial, DEALING_STREAM) * weight < new_weight:
            world.games[DEAL], weight = trial, new_weight
        game.streams[DEALING_STREAM] = trial.streams[DEALING_STREAM]


def observe_holding(world: World, game: Record, seat: int) -> None:
    """Note the plan that a seat's cards and tickets make, and how well they explain its routes."""
    board, _, surveys, network, plan, choice = world
    mover, phase, game.seat, game.phase = game.seat, game.phase, seat, r.TURN
    observe_plan(board, game, plan, choice)
    game.seat, game.phase = mover, phase
    survey = surveys[seat][survey_slot(board, game, surveys, network, choice, seat)]
    idle = idle_trains = idle_short = 0
    for index in range(game.laid_count[seat]):
        route, used = game.laid[seat][index], False
        a, b = survey.distance[board.a[route]], survey.distance[board.b[route]]
        for goal in range(plan.goal_count):
            here, there = board.ticket_a[plan.goals[goal]], board.ticket_b[plan.goals[goal]]
            used |= min(a[here] + b[there], b[here] + a[there]) < survey.distance[here][there]
        idle += not used
        idle_trains += board.length[route] * (not used)
        idle_short += (board.length[route] <= _SHORT) * (not used)
    note(choice, idle, idle_trains, idle_short, game.laid_count[seat])
    span = expected = least = 0.0
    for goal in range(plan.goal_count):
        odds = survey.odds[plan.goals[goal]]
        span += board.ticket_span[plan.goals[goal]] / TRAIN
        expected += odds / (1 + odds)
        least = max(least, 1 / (1 + odds))
    note(choice, span, expected, least, plan.goal_count)


def _shuffle_in(game: Record, ticket: int) -> None:
    place = int(random_share(game, DEALING_STREAM) * (game.tickets_left + 1))
    game.ticket_deck[game.tickets_left] = game.ticket_deck[place]
    game.ticket_deck[place] = ticket
    game.tickets_left += 1


def _redraw_cards(game: Record, seat: int) -> None:
    for card in range(r.KINDS):
        hidden = game.hand[seat][card] - game.known[seat][card]
        game.hand[seat][card] -= hidden
        game.deck[card] += hidden
        game.deck_size += hidden
    _fill_hand(game, seat)


def _fill_hand(game: Record, seat: int) -> None:
    held = 0
    for card in range(r.KINDS):
        held += game.hand[seat][card]
    while held < game.cards[seat] and game.deck_size:
        game.hand[seat][draw_card(game, DEALING_STREAM)] += 1
        held += 1
    game.cards[seat] = held


def _deal_cards(board: Record, game: Record) -> None:
    deck_size, game.deck_size = game.deck_size, 0
    for card in range(r.KINDS):
        game.deck_size += game.deck[card]
    discard(game, 0, 0)
    for seat in range(board.players):
        _fill_hand(game, seat)
    refill(board, game)  # a typed position need not list the display, or the discards
    for _ in range(game.deck_size - max(1, deck_size)):
        discard(game, draw_card(game, DEALING_STREAM), 1)


def _deal_held_tickets(game: Record, survey: Record, plan: Record, seat: int) -> None:
    """Systematic sampling from the shuffled deck: each ticket is taken with just its own chance."""
    wanted, taken = min(game.ticket_count[seat], game.tickets_left), 0
    for place in range(game.tickets_left):
        plan.odds[place] = survey.odds[game.ticket_deck[place]]
    scale_odds(plan.odds, game.tickets_left, wanted)
    total = random_share(game, DEALING_STREAM)
    for place in range(game.tickets_left):
        ticket = game.ticket_deck[place]
        total += plan.odds[place] / (1 + plan.odds[place])
        if taken < wanted and (total >= taken + 1 or game.tickets_left - place <= wanted - taken):
            game.tickets[seat][taken] = ticket
            taken += 1
        else:
            game.ticket_deck[place - taken] = ticket
    game.ticket_count[seat] = taken
    game.tickets_left -= taken
