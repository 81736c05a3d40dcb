"""The halves of training that need no PyTorch. They call deep into the engines."""

import numpy as np
import pytest

from solvers import ttr
from solvers.hex.engine.grid import BLACK, EMPTY, WHITE, grid_of
from solvers.hex.engine.network import trained_weights
from solvers.ttr.engine.records import NOTHING
from solvers.ttr.engine.world import shipped_network
from tests.solvers.hex.oracle import joins
from training.hex.self_play import SelfPlay
from training.ttr.self_play import League, empty_games, play_games, seats_of


def winner_of(size, stones):
    board = stones[grid_of(size).cells].reshape(size, size).T
    axes = {BLACK: 1, WHITE: 0}
    return next((c for c in axes if joins(np.argwhere(board == c).tolist(), size, axes[c])), None)


def test_a_hex_lesson_teaches_legal_moves_and_who_went_on_to_win():
    player, agreement = SelfPlay(6, seed=1), []
    for lesson in (each for _ in range(6) for each in player.game(trained_weights())):
        assert lesson.policy[lesson.stones == EMPTY].sum() == pytest.approx(1, abs=1e-4)
        assert abs(lesson.value) <= 1
        winner = winner_of(6, lesson.final)
        assert winner
        agreement.append((lesson.value > 0) == (winner == lesson.colour))
    assert np.mean(agreement) > 0.8


def test_the_league_plays_whole_games_and_records_each_seats_result():
    seats = seats_of((0, "none", 1.0), (0, "hoarder", 1.0))
    league = League(np.array([shipped_network()]), np.stack([seats] * 3), 0.1)
    games = empty_games(1000)
    results = play_games(ttr.load_board("usa"), league, games, np.random.default_rng(1))
    decisions, actions, _ = games.used()
    assert results.sum(axis=1).tolist() == [[1, 0]] * 3
    assert (decisions["chosen"] < decisions["actions"]).all()
    assert decisions["actions"].sum() == len(actions)
    last = decisions[decisions["next"] == NOTHING]
    assert last[last["learner"]]["lead"].tolist() == results[:, 0, 1].tolist()
