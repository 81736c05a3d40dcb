"""The last turn is held to a brute force over the rules' own moves and scores."""

from dataclasses import replace

import pytest

from solvers import Limit, ttr
from solvers.ttr import Claim, DrawTickets, Phase
from solvers.ttr.engine.simulator import load_kernels
from tests.solvers.ttr.tables import chain, stored_position, table


def last_turns(board, seed):
    """Yield states near the end of one game, each turned into the very last turn."""
    load_kernels()
    state = ttr.new_game(2, seed, board)
    while not state.over:
        if state.phase is Phase.TURN and state.view().trains < 24 and state.turn % 3 != 0:
            yield replace(state, turns_left=1)
        state = state.play(ttr.choose_move(state.view(), "porter"))


def lead_after(state, move):
    """Return the mover's final lead, without the opponent's tickets, which it cannot know."""
    after = state.play(move)
    while not after.over:
        after = after.play(after.view().legal_moves()[0])
    scores = after.outcome().scores
    theirs = scores[1 - state.seat]
    return scores[state.seat].total - theirs.total + theirs.ticket_points


def is_sure(move):
    return move != DrawTickets() and not (isinstance(move, Claim) and move.route.tunnel)


@pytest.mark.parametrize(("board", "seed"), [("usa", 1), ("usa", 2), ("europe", 3)])
def test_no_sure_move_of_a_last_turn_scores_more_than_the_one_advised(board, seed):
    checked = 0
    for state in last_turns(board, seed):
        view = state.view()
        # One payment stands for all, since cards score nothing.
        moves = {repr(move).split("pay=")[0]: move for move in view.legal_moves() if is_sure(move)}
        most = max(lead_after(state, move) for move in moves.values())
        for limit in (Limit(playouts=0), Limit(playouts=60)):
            hints = ttr.advise(view, limit).moves
            assert lead_after(state, next(h.move for h in hints if is_sure(h.move))) == most
        checked += 1
    assert checked >= 4


@pytest.mark.parametrize("seed", range(5))
def test_a_decided_last_turn_takes_the_most_points_on_every_seed(seed):
    view = stored_position("last-turn")
    best = ttr.advise(view, Limit(playouts=300), seed=seed).moves[0].move
    assert best.route.points == 4


def test_a_player_who_is_sure_to_lose_gambles_on_tickets():
    west = chain("Vancouver", "Seattle", "Portland", "San Francisco", "Los Angeles", "El Paso")
    me = {"routes": west + chain("El Paso", "Houston")}
    theirs = {"routes": chain("Winnipeg", "Sault St. Marie", "Montreal", "Boston")}
    theirs["routes"] += chain("Atlanta", "Miami", "New Orleans") + chain("Denver", "Phoenix")
    view = table(me, theirs, turns_left=1).view()
    first, second = ttr.advise(view, Limit(playouts=600)).moves[:2]
    assert (first.move, second.win_chance) == (DrawTickets(), 0.001)
    assert first.win_chance > 0.01 and first.margin < second.margin
