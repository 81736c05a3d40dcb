"""What stands in for the kernels while they are compiled."""

import pytest

from solvers import Limit
from solvers.hex import Advisor, Level, Position, Swap, choose_move
from solvers.hex.advisor import hinting_quickly, playing_quickly
from solvers.hex.engine import plain_search
from solvers.hex.engine.plain_search import PlainSearch
from solvers.hex.swap_map import fairest_openings
from solvers.jobs import finish
from tests.solvers.hex.oracle import random_position, winning_moves


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(plain_search, "MAX_SECONDS", 600)
    monkeypatch.setattr(plain_search, "MAX_PLAYOUTS", 12)


@pytest.mark.parametrize("size", [3, 6, 11, 19])
def test_the_network_gives_the_kernels_answers(size):
    search = Advisor().search(size)
    for seed in range(4):
        position = random_position(seed, size, empty=size * size * 3 // 4 + seed % 2)
        plain, compiled = PlainSearch().policy(position), search.policy(position)
        assert plain[0].win_rate == pytest.approx(compiled[0].win_rate, abs=0.02)
        priors = {move.cell: move.prior for move in compiled}
        assert {move.cell: move.prior for move in plain} == pytest.approx(priors, abs=0.03)
        assert finish(playing_quickly(position, Level.EASY, False, seed)).move == choose_move(
            position, Level.EASY, seed=seed
        )


def test_a_quick_hint_finds_the_win_in_small_endings():
    positions = [random_position(seed, size=5, empty=9 + seed % 2) for seed in range(30)]
    won = [(position, wins) for position in positions if (wins := winning_moves(position))]
    assert len(won) > 10
    for position, wins in won:
        assert finish(hinting_quickly(position, Limit(1), False)).moves[0].cell in wins


def test_a_quick_bot_opens_evenly_and_swaps_a_strong_opening():
    empty = Position.empty(7)
    hinted = finish(hinting_quickly(empty, Limit(1), True)).moves
    assert [move.cell for move in hinted] == fairest_openings(7)[:4]
    assert (3, 3) not in fairest_openings(7)
    assert isinstance(finish(playing_quickly(empty.after("d4"), Level.EXPERT, True, 0)).move, Swap)
    assert not isinstance(
        finish(playing_quickly(empty.after("a1"), Level.EXPERT, True, 0)).move, Swap
    )
