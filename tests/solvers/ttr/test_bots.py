import json
from dataclasses import replace

import pytest

from solvers import Limit
from solvers.ttr import (
    Claim,
    Level,
    Pass,
    TakeCard,
    advise,
    choose_move,
    new_game,
    read_move,
    read_position,
    write_move,
    write_position,
)
from tests.solvers.ttr.tables import USA, L, chain, random_game, route, table

PLANNER = Limit(playouts=0)
PLANNING_LEVELS = [Level.EASY, Level.MEDIUM, Level.HARD]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_hint_is_legal_in_odd_positions_and_the_hard_bot_plays_the_first(players):
    for state in list(random_game(players, 20 + players))[:-1:29]:
        view = read_position(json.loads(json.dumps(write_position(state.view()))))
        hints = advise(view, PLANNER).moves
        assert choose_move(view, Level.HARD) == hints[0].move
        for hint in hints:
            assert hint.why.endswith(".")
            state.play(read_move(write_move(hint.move), state.view()))
        state.play(read_move(write_move(choose_move(view, limit=Limit(1e-6))), state.view()))


def test_the_levels_play_whole_games_and_the_hard_bot_outscores_the_easy():
    state = new_game(3, 0)
    while not state.over:
        state = state.play(choose_move(state.view(), PLANNING_LEVELS[state.seat]))
    easy, _, hard = state.outcome().scores
    assert hard.total > easy.total > 0


def test_the_last_turn_completes_a_ticket_rather_than_claim_a_six():
    me = {
        "routes": chain("Denver", "Santa Fe") + chain("Winnipeg", "Calgary", "Vancouver"),
        "tickets": (USA.ticket("Vancouver", "Santa Fe"),),
        "hand": {"yellow": 6, "green": 4},
    }
    me["routes"] += chain("Calgary", "Helena")
    move = choose_move(table(me, turns_left=1).view())
    assert move == Claim(route("Denver", "Helena"), {"green": 4})


def test_the_card_that_a_ticket_lacks_is_taken():
    south = chain("Portland", "San Francisco", "Los Angeles", "El Paso", "Houston", "New Orleans")
    south += chain("New Orleans", "Miami", "Charleston")
    me = {  # too few trains are left for any longer way
        "routes": chain("Vancouver", "Calgary", "Helena") + chain("Denver", "Santa Fe") + south,
        "tickets": (USA.ticket("Vancouver", "Santa Fe"),),
        "hand": {"green": 3},
    }
    hints = advise(table(me, face_up=["pink", "green", "white", "pink", L]).view(), PLANNER).moves
    assert hints[0].move == TakeCard("green")
    assert "pay for Denver – Helena" in hints[0].why


def test_a_bot_with_no_move_passes():
    view = table(deck=[], face_up=[], ticket_deck=()).view()
    assert {choose_move(view, level) for level in PLANNING_LEVELS} == {Pass()}


def test_routes_are_advised_when_the_cards_are_unknown():
    view = replace(table({"tickets": (USA.ticket("Denver", "El Paso"),)}).view(), hand=None)
    best = advise(view).moves[0]
    assert isinstance(best.move, Claim)
    assert best.why.startswith("If you hold")


def test_last_turn_advice_without_cards_puts_the_ticket_first():
    me = {"routes": chain("Denver", "Santa Fe"), "tickets": (USA.ticket("Denver", "El Paso"),)}
    hints = advise(replace(table(me).view(), hand=None, turns_left=1)).moves
    finishing = next(h for h in hints if "El Paso – Santa Fe" in str(getattr(h.move, "route", "")))
    assert "completes Denver – El Paso" in finishing.why
    assert hints[0].move.route.length == 6
