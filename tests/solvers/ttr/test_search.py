import json
import random
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from game.bootstrap import ROOT
from solvers import Limit, ttr
from solvers.ttr import Claim, Level
from solvers.ttr.advice.advisor import advising
from solvers.ttr.advice.calibration import calibrated
from solvers.ttr.engine.estimates import Estimate, Ranking
from solvers.ttr.engine.inputs import Figure
from solvers.ttr.engine.kernels.playouts import IS_SCORED, RESULT_FIGURES, VALUE_CHANCE
from solvers.ttr.engine.regression import Regression
from solvers.ttr.engine.simulator import Option, Playouts
from solvers.ttr.rules import cards
from tests.solvers.ttr.tables import (
    EUROPE,
    TINY,
    USA,
    chain,
    random_game,
    route,
    stored_position,
    table,
)

FEW = Limit(playouts=150)


def test_changing_only_hidden_cards_never_changes_the_advice():
    for state in list(random_game(3, 5))[3:-1:45]:
        chance, players = random.Random(state.turn), list(state.players)
        deck, tickets = list(state.piles.deck), list(state.ticket_deck)
        for seat, player in enumerate(players):
            if seat != state.seat:
                hidden = cards.subtract(player.hand, player.known_cards)
                deck += [card for card, count in hidden.items() for _ in range(count)]
                tickets += player.tickets
                chance.shuffle(deck), chance.shuffle(tickets)
                hand = player.known_cards
                for _ in range(sum(hidden.values())):
                    hand = cards.add(hand, {deck.pop(): 1})
                players[seat] = replace(
                    player, hand=hand, tickets=tuple(tickets.pop() for _ in player.tickets)
                )
        other = replace(
            state,
            players=tuple(players),
            piles=replace(state.piles, deck=tuple(deck)),
            ticket_deck=tuple(tickets),
        )
        assert other.players != state.players
        assert ttr.advise(other.view(), FEW, seed=3) == ttr.advise(state.view(), FEW, seed=3)


def test_routes_give_a_ticket_away():
    theirs = {
        "routes": chain("Duluth", "Omaha", "Kansas City", "Oklahoma City", "Dallas", "Houston"),
        "tickets": USA.tickets[:2],
    }
    chances = ttr.likely_tickets(table({}, theirs).view())[1]
    assert next(iter(chances)) == USA.ticket("Duluth", "Houston")
    assert max(chances.values()) > 10 * chances[USA.ticket("Seattle", "NYC")]
    assert sum(chances.values()) == pytest.approx(2)


def test_a_last_turn_is_judged_exactly():
    me = {"routes": chain("Denver", "Santa Fe"), "hand": {"red": 2}}
    me["tickets"] = (USA.ticket("Denver", "El Paso"),)
    view = table(me, {"routes": chain("Helena", "Salt Lake City")}, turns_left=1).view()
    winning = Claim(route("El Paso", "Santa Fe"), {"red": 2})
    best = ttr.advise(view, Limit(playouts=1500)).moves[0]
    assert (best.move, round(best.win_chance, 1)) == (winning, 1)
    assert best.margin == pytest.approx((2 + 2 + 4 + 10) - 4, abs=0.1)


def test_the_commands_simulate_and_repeat_under_a_seed(frontier):
    position = json.dumps(ttr.write_position(ttr.new_game(2, 1, EUROPE).view()))

    def advise(seed):
        return frontier(
            "ttr", "advise", "-", "--rollouts", 200, "--seed", seed, "--json", stdin=position
        ).json

    assert advise(1) == advise(1) != advise(2)
    assert advise(1)["rollouts"] == 200
    assert list(frontier("ttr", "bot", "--rollouts", 50, stdin=position).json) == ["keep"]


@pytest.mark.parametrize("board", [USA, EUROPE, TINY], ids=lambda board: board.name)
def test_the_expert_moves_legally_however_little_it_may_think(board):
    for state in list(random_game(3, 8, board))[:-1:9]:
        for limit in (Limit(playouts=1), Limit(playouts=30), Limit(1e-6)):
            state.play(ttr.choose_move(state.view(), Level.EXPERT, limit=limit))


@pytest.mark.parametrize("threads", [1, 3])
def test_every_move_gets_a_chance_and_the_best_comes_first(threads):
    advice = ttr.advise(list(random_game(2, 3))[40].view(), Limit(playouts=700), threads=threads)
    chances = [hint.win_chance for hint in advice.moves]
    assert (advice.rollouts, chances) == (700, sorted(chances, reverse=True))
    assert 0 <= chances[-1] < chances[0] <= 1
    assert all(hint.as_good for hint in advice.moves if chances[0] - hint.win_chance <= 0.01)
    assert not any(hint.as_good for hint in advice.moves if chances[0] - hint.win_chance > 0.06)


def test_while_hints_stream_the_first_gives_way_only_to_a_plainly_better(monkeypatch):
    monkeypatch.setattr("solvers.ttr.engine.search._REPORT_SECONDS", 0)
    for state in list(random_game(2, 3))[10:70:12]:
        stream = advising(state.view(), Limit(playouts=600))
        reports = [report for report in stream if isinstance(report, ttr.Advice)]
        assert (reports[0].rollouts, reports[-1].rollouts, len(reports) > 10) == (0, 600, True)
        for before, after in pairwise(reports):
            old = next(hint for hint in after.moves if hint.move == before.moves[0].move)
            best = max(hint.win_chance or 0 for hint in after.moves)
            assert (old is after.moves[0]) == (best - old.win_chance <= 0.005)


def test_calibration_keeps_distances_and_order_and_calls_nothing_certain():
    view, option = list(random_game(2, 3))[-20].view(), Option(ttr.DrawCard(), 0, [])

    def stated(*chances):
        ranking = Ranking(tuple(Estimate(option, chance) for chance in chances), 1, chances[0])
        return [each.win_chance for each in calibrated(ranking, view).moves]

    assert 0 < stated(0)[0] < 0.01 < 0.99 < stated(1)[0] < 1
    assert stated(None) == [None]
    first, second, hopeless = stated(0.7, 0.65, 0)
    assert 0.45 < first <= 0.7 and (first - second, hopeless) == (pytest.approx(0.05), 0.001)
    rising = [stated(chance / 20)[0] for chance in range(21)]
    assert rising == sorted(set(rising))


def playouts(chances, scored=False):
    """Return playouts with these chances, by deal and move, and with no claims or tickets."""
    results = np.zeros((*np.shape(chances), RESULT_FIGURES))
    results[..., Figure.WIN] = results[..., VALUE_CHANCE] = chances
    results[..., IS_SCORED] = scored
    return Playouts(results, 0, 0)


def test_a_deals_luck_is_not_taken_for_a_moves_merit():
    """The last move meets only the lucky deals, and is as good as the first."""
    view = table({"hand": {"red": 1}}, {}).view()
    regression = Regression(view, [Option(ttr.DrawCard(), 0, [n]) for n in range(3)], (0.5, 0))
    for batch, luck in [([0, 1], 0.2), ([1, 2], 0.8)] * 10:
        chances = [luck + 0.1 * (move == 1) for move in batch]
        regression.add(batch, playouts([chances] * 12, scored=True))
        regression.fit()
    chances = {each.option.inputs[0]: each.win_chance for each in regression.ranking().moves}
    assert chances == pytest.approx({0: 0.5, 1: 0.6, 2: 0.5}, abs=0.01)
    forecasts = [each.forecast.figures[Figure.WIN] for each in regression.ranking().moves]
    assert forecasts == pytest.approx([0.6, 0.5, 0.5], abs=0.01)


def test_a_move_that_is_far_better_than_the_policy_thought_gets_its_true_chance():
    view = table({"hand": {"red": 1}}, {}).view()
    options = [
        Option(move, logit, []) for move, logit in zip(view.legal_moves(), (0, -9), strict=False)
    ]
    regression = Regression(view, options, (0.2, 0))
    results = np.array([(0.2, chance) for chance in (0.7, 0.8, 0.6, 0.9) * 25])
    for batch in np.split(results, 10):
        regression.add([0, 1], playouts(batch))
        regression.fit()
    best = regression.ranking().moves[0]
    assert (best.option, best.win_chance) == (options[1], pytest.approx(0.75, abs=0.01))


def test_a_wide_lead_over_a_collector_of_tickets_is_called_likely_to_win():
    best = ttr.advise(stored_position("far-ahead"), Limit(playouts=400)).moves[0]
    assert (best.margin > 30, best.win_chance > 0.75) == (True, True)


@pytest.mark.parametrize("seed", range(3))
def test_two_stations_that_the_tickets_need_are_not_put_off_when_two_turns_are_sure(seed):
    """The networks alone do not see that a turn spent on cards may cost a ticket."""
    view = stored_position("two-turns-left")
    best = ttr.advise(view, Limit(playouts=600), threads=1, seed=seed).moves[0]
    assert isinstance(best.move, ttr.BuildStation)


def test_no_rollouts_and_the_lower_levels_need_no_numba():
    script = """
import sys
from solvers import Limit, ttr
view = ttr.new_game(2, 1).view()
hint = ttr.advise(view, Limit(playouts=0)).moves[0]
assert (hint.move, hint.win_chance) == (ttr.choose_move(view, "hard"), None)
ttr.choose_move(view, "easy"), ttr.likely_tickets(view)
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


@pytest.mark.parametrize(
    "fields",
    [
        {"discards": {}, "players": [{"routes": []}, {"routes": [], "cards": 108}]},
        {"face_up": ["locomotive"] * 4 + ["red"]},
        {"deck": 0, "discards": {"blue": 3}, "face_up": ["red"]},
        {"players": [{"routes": []}, {"routes": [], "tickets": 29}]},
        {"phase": "second-card", "deck": 0, "face_up": []},
    ],
)
def test_a_typed_position_with_unusual_counts_gets_legal_advice(fields):
    plain = {"tickets": [["Denver", "El Paso"]], "hand": {"red": 2}}
    view = ttr.read_position(plain | {"players": [{"routes": []}] * 2} | fields)
    for hint in ttr.advise(view, FEW).moves:
        assert (view.objection(hint.move), 0 <= hint.win_chance <= 1) == (None, True)
