"""Dealing what is hidden (determinisation): the opponents' cards and tickets, and the decks.

Tickets are drawn by their own odds, and cards at random. But a real player's tickets go together,
and the cards suit them. So each opponent's holding, its hidden cards and tickets, is then improved
by the Metropolis algorithm: draw again, and accept the new draw by how much more plausible the
holding network finds it.
"""

from solvers.ttr.engine import records as r
from solvers.ttr.engine.inputs import HOLDING_INPUTS, HoldingInput
from solvers.ttr.engine.kernels.network import clamp_inputs, holding_odds
from solvers.ttr.engine.kernels.observation import observe_plan
from solvers.ttr.engine.kernels.rules import (
    discard,
    draw_card,
    offer_tickets,
    random_fraction,
    refill_display,
    reshuffle_if_empty,
)
from solvers.ttr.engine.kernels.seat_analysis import analyse_seat, scale_odds
from solvers.ttr.engine.record_types import Vector
from solvers.ttr.engine.records import (
    DEAL,
    DEALING_STREAM,
    NOTHING,
    PLAY,
    POSITION,
    BoardData,
    GameData,
    PlanData,
    SeatAnalysis,
    Workspace,
)

_SHORT_ROUTE = 3  # a route up to this length is seldom claimed for its points


def deal(workspace: Workspace, seeds: Vector[int], redraws: int) -> None:
    """Make the game at DEAL a copy of the position, with all that is hidden dealt at random.

    `seeds` start the streams of random numbers, and each opponent's holding gets `redraws` steps of
    the Metropolis algorithm. The game at PLAY is overwritten.
    """
    board, games, analyses, weights, plan, decision = workspace
    games[DEAL] = games[POSITION]
    game, trial = games[DEAL], games[PLAY]
    for stream in range(r.STREAMS):
        game.streams[stream] = seeds[stream]
    _deal_cards(board, game)
    _shuffle_unseen_tickets(board, game)
    for seat in range(board.player_count):
        if seat == game.seat or not game.ticket_count[seat]:
            continue
        analysis = analyses[seat][analyse_seat(workspace, game, seat)]
        _deal_tickets(game, analysis, plan, seat)
        odds = 0.0
        for step in range(redraws):  # step 0 only finds the odds of the first draw
            games[PLAY] = game
            if step % 3 == 2:
                _redraw_cards(trial, seat)
            elif step:
                for index in range(trial.ticket_count[seat]):
                    _shuffle_in(trial, trial.tickets[seat][index])
                _deal_tickets(trial, analysis, plan, seat)
            observe_holding(board, trial, analysis, plan, decision.state_inputs, seat)
            trial_odds = holding_odds(weights, decision)
            if random_fraction(trial, DEALING_STREAM) * odds < trial_odds:
                games[DEAL] = trial
                odds = trial_odds
            game.streams[DEALING_STREAM] = trial.streams[DEALING_STREAM]
    _deal_opening_offers(board, game, games[POSITION])
    game.tickets_left = min(game.tickets_left, games[POSITION].tickets_left)


def observe_holding(
    board: BoardData,
    game: GameData,
    analysis: SeatAnalysis,
    plan: PlanData,
    inputs: Vector[float],
    seat: int,
) -> None:
    """Set the holding network's inputs for a seat's cards and tickets, as if it were to move."""
    mover, phase = game.seat, game.phase
    game.seat, game.phase = seat, r.TURN
    observe_plan(board, game, plan, inputs, False)
    game.seat, game.phase = mover, phase
    routes = trains = short_routes = 0
    for index in range(game.route_count[seat]):
        route = game.routes[seat][index]
        if not _serves_a_ticket(board, analysis, plan, route):
            routes += 1
            trains += board.length[route]
            short_routes += board.length[route] <= _SHORT_ROUTE
    inputs[HoldingInput.UNEXPLAINED_ROUTES] = routes
    inputs[HoldingInput.UNEXPLAINED_TRAINS] = trains
    inputs[HoldingInput.UNEXPLAINED_SHORT_ROUTES] = short_routes
    inputs[HoldingInput.ROUTES] = game.route_count[seat]
    clamp_inputs(inputs, HOLDING_INPUTS)


def _serves_a_ticket(board: BoardData, analysis: SeatAnalysis, plan: PlanData, route: int) -> bool:
    """Return whether one of the seat's own routes is on a shortest path of a ticket in its plan."""
    from_a, from_b = analysis.distance[board.a[route]], analysis.distance[board.b[route]]
    for index in range(plan.ticket_count):
        start, goal = board.ticket_a[plan.tickets[index]], board.ticket_b[plan.tickets[index]]
        to_its_ends = min(from_a[start] + from_b[goal], from_b[start] + from_a[goal])
        if to_its_ends < analysis.distance[start][goal]:
            return True
    return False


def _deal_cards(board: BoardData, game: GameData) -> None:
    """Share the unseen cards among the hands, the display, the deck and the discards."""
    real_deck_size = game.deck_size
    game.deck_size = 0
    for card in range(r.KINDS):
        game.deck_size += game.deck[card]
    reshuffle_if_empty(game)
    for seat in range(board.player_count):
        _fill_hand(game, seat)
    # A position that was typed in need not list the face-up cards, or the discards.
    refill_display(board, game)
    for _ in range(game.deck_size - max(1, real_deck_size)):
        discard(game, draw_card(game, DEALING_STREAM), 1)


def _fill_hand(game: GameData, seat: int) -> None:
    """Draw cards until a seat has as many as it should, or the deck is empty."""
    held = 0
    for card in range(r.KINDS):
        held += game.hand[seat][card]
    while held < game.card_count[seat] and game.deck_size:
        game.hand[seat][draw_card(game, DEALING_STREAM)] += 1
        held += 1
    game.card_count[seat] = held


def _redraw_cards(game: GameData, seat: int) -> None:
    """Put a seat's hidden cards back in the deck, and draw as many again."""
    for card in range(r.KINDS):
        hidden = game.hand[seat][card] - game.known[seat][card]
        game.hand[seat][card] -= hidden
        game.deck[card] += hidden
        game.deck_size += hidden
    _fill_hand(game, seat)


def _shuffle_unseen_tickets(board: BoardData, game: GameData) -> None:
    """Shuffle all that the position lists in the ticket deck, which includes the opponents'."""
    game.tickets_left = 0
    while game.tickets_left < board.ticket_count and game.ticket_deck[game.tickets_left] != NOTHING:
        _shuffle_in(game, game.ticket_deck[game.tickets_left])


def _shuffle_in(game: GameData, ticket: int) -> None:
    """Add a ticket to the ticket deck at a random place."""
    place = int(random_fraction(game, DEALING_STREAM) * (game.tickets_left + 1))
    game.ticket_deck[game.tickets_left] = game.ticket_deck[place]
    game.ticket_deck[place] = ticket
    game.tickets_left += 1


def _deal_tickets(game: GameData, analysis: SeatAnalysis, plan: PlanData, seat: int) -> None:
    """Give a seat its number of tickets from the shuffled deck, by the odds that it holds each.

    This is systematic sampling, which takes each ticket with exactly its own chance.
    """
    wanted = min(game.ticket_count[seat], game.tickets_left)
    odds = plan.ticket_weight
    for place in range(game.tickets_left):
        odds[place] = analysis.odds[game.ticket_deck[place]]
    scale_odds(odds, game.tickets_left, wanted)
    taken = 0
    total = random_fraction(game, DEALING_STREAM)
    for place in range(game.tickets_left):
        ticket = game.ticket_deck[place]
        total += odds[place] / (1 + odds[place])
        needs_all_the_rest = game.tickets_left - place <= wanted - taken
        if taken < wanted and (total >= taken + 1 or needs_all_the_rest):
            game.tickets[seat][taken] = ticket
            taken += 1
        else:
            game.ticket_deck[place - taken] = ticket
    game.ticket_count[seat] = taken
    game.tickets_left -= taken


def _deal_opening_offers(board: BoardData, game: GameData, position: GameData) -> None:
    """Take the long tickets out of the deck, and make an offer to each seat that awaits its first.

    Such a seat gets one long ticket, if the board has any, and its share of the others.
    """
    regular = 0
    for place in range(game.tickets_left):
        ticket = game.ticket_deck[place]
        if not board.ticket_is_long[ticket]:
            game.ticket_deck[regular] = ticket
            regular += 1
        elif game.is_opening:
            for seat in range(board.player_count):
                if not game.ticket_count[seat] and not game.offer_count[seat]:
                    game.offer[seat][0] = ticket
                    game.offer_count[seat] = 1
                    break
    game.tickets_left = regular
    if game.is_opening:
        each = min(board.rules.opening_tickets, max(1, board.ticket_count // board.player_count))
        for seat in range(board.player_count):
            if not game.ticket_count[seat] and not position.offer_count[seat]:
                offer_tickets(game, seat, each)
