"""Dealing what is hidden, and playing a few turns on from there."""

from typing import Any, NamedTuple

from solvers.ttr.engine import records as r
from solvers.ttr.engine.network import rate_actions, value
from solvers.ttr.engine.observation import observe
from solvers.ttr.engine.records import DEALING_STREAM, NOTHING, Action, Record, Records
from solvers.ttr.engine.scoring import final_scores, result
from solvers.ttr.engine.survey import scale_odds, survey_slot
from solvers.ttr.engine.table import (
    build,
    discard,
    draw_card,
    is_over,
    lay,
    offer_tickets,
    play,
    random_share,
    refill,
)

Array = Any
POSITION, DEAL, PLAY = range(3)  # the rows of `World.games`
ENDLESS = 1500  # decisions; no game takes so many


class World(NamedTuple):
    """All that the kernels work on, since they cannot allocate."""

    board: Record
    games: Records
    surveys: Records  # a hash table for each seat
    network: Record
    plan: Record
    choice: Record


def set_up(world: World, owners: Array, stations: Array) -> None:
    """Put the routes and stations of the position on the board."""
    for route in range(len(owners)):
        if owners[route] != r.NOBODY:
            lay(world.board, world.games[POSITION], world.plan, owners[route], route)
    for city in range(len(stations)):
        if stations[city] != r.NOBODY:
            build(world.board, world.games[POSITION], stations[city], city)


def as_action(row: Array) -> Action:
    return row[0], row[1], row[2], row[3], row[4]


def assess(world: World, row: int, every: bool) -> Action:
    """Observe one of the games and rate its actions. Returns the policy's choice."""
    board, games, surveys, network, plan, choice = world
    observe(board, games[row], surveys, network, plan, choice, every)
    return as_action(choice.actions[rate_actions(network, choice) if choice.count > 1 else 0])


def evaluate(world: World) -> tuple[float, float]:
    """The value of the game that was last assessed."""
    return value(world.network, world.choice)


def deal(world: World, seeds: Array) -> None:
    """Make a whole game from the position, whose decks hold all that is unseen."""
    board, games, surveys, network, plan, choice = world
    games[DEAL] = games[POSITION]
    game = games[DEAL]
    for stream in range(r.STREAMS):
        game.streams[stream] = seeds[stream]
    _deal_cards(board, game)
    tickets_left, game.tickets_left = game.tickets_left, 0
    while game.tickets_left < board.tickets and game.ticket_deck[game.tickets_left] != NOTHING:
        place = int(random_share(game, DEALING_STREAM) * (game.tickets_left + 1))
        last, deck = game.tickets_left, game.ticket_deck
        deck[place], deck[last] = deck[last], deck[place]
        game.tickets_left += 1
    for seat in range(board.players):
        if seat != game.seat and game.ticket_count[seat]:
            slot = survey_slot(board, game, surveys, network, choice, seat)
            _deal_held_tickets(game, surveys[seat][slot], plan, seat)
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


def _deal_cards(board: Record, game: Record) -> None:
    deck_size, game.deck_size = game.deck_size, 0
    for card in range(r.KINDS):
        game.deck_size += game.deck[card]
    discard(game, 0, 0)
    for seat in range(board.players):
        held = 0
        for card in range(r.KINDS):
            held += game.hand[seat][card]
        while held < game.cards[seat] and game.deck_size:
            game.hand[seat][draw_card(game, DEALING_STREAM)] += 1
            held += 1
        game.cards[seat] = held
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


def compare(
    world: World, actions: Array, seeds: Array, turns: int, results: Array, claims: Array
) -> None:
    """Fill `results[deal, action]` with a chance and a lead. All actions meet the same deals.

    The policy plays on until the seat has had so many more turns, or has come to its last, and the
    value takes over there. After that last turn, the game is scored. `claims[action, seat, route]`
    counts the claims that followed, and adds up how many decisions later they came.
    """
    board, games, plan = world.board, world.games, world.plan
    seat, game = games[POSITION].seat, games[PLAY]
    for row in range(len(seeds)):
        deal(world, seeds[row])
        for index in range(len(actions)):
            games[PLAY] = games[DEAL]
            action = as_action(actions[index])
            left, outcome = turns, (0.0, 0.0)
            for step in range(ENDLESS):
                if step and action[0] == r.CLAIM:
                    claims[index][game.seat][action[1]][0] += 1
                    claims[index][game.seat][action[1]][1] += step
                play(board, game, plan, action)
                if is_over(board, game):
                    final_scores(board, game, plan)
                    outcome = result(board, plan, seat)
                    break
                action = assess(world, PLAY, False)
                mine = game.seat == seat and game.phase == r.TURN
                left -= mine
                if mine and (left == 0 or game.turns_left > 0):
                    outcome = evaluate(world)
                    break
            results[row][index][0], results[row][index][1] = outcome
