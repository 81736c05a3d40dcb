"""The NumPy pass of the network, and the hints and bots that use it while the kernels compile."""

import numpy as np
import pytest

from solvers import Limit
from solvers.hex import Advisor, Level, Position, Stone, Swap, choose_move, name_of
from solvers.hex.advisor import hinting_quickly
from solvers.hex.bots.play import playing_quickly
from solvers.hex.engine import numpy_network, playouts, quick_hint
from solvers.hex.engine.grid import grid_of
from solvers.hex.engine.weights import Plane
from solvers.hex.swap_map import fairest_openings
from solvers.jobs import finish
from tests.solvers.hex.oracle import random_position, winning_moves


@pytest.mark.parametrize("size", [3, 6, 11, 19])
def test_every_input_plane_is_the_kernels(size):
    grid = grid_of(size)
    memory = playouts.new_playout_memory(grid)
    compiled = np.zeros((len(grid.blank), len(Plane)), np.float32)
    for seed in range(4):
        board = np.array(random_position(seed, size, size * size * 3 // 4).stones, np.int8)
        stones = grid.blank.copy()
        stones[grid.cells] = board
        playouts.compute_features(grid, stones, int(Stone.BLACK), memory, compiled)
        quick = numpy_network.compute_features(board.reshape(size, size))
        for plane in Plane:
            assert np.allclose(quick[..., plane].ravel(), compiled[grid.cells, plane]), plane.name


@pytest.mark.parametrize("size", [3, 6, 11, 19])
def test_the_network_gives_the_kernels_answers(size):
    search = Advisor().search(size)
    for seed in range(4):
        position = random_position(seed, size, empty=size * size * 3 // 4 + seed % 2)
        quick, compiled = quick_hint.policy(position), search.policy(position)
        assert quick[0].win_rate == pytest.approx(compiled[0].win_rate, abs=0.02)
        priors = {move.cell: move.prior for move in compiled}
        quick_priors = {move.cell: move.prior for move in quick}
        # Most priors are tiny, so each is held to its own size. The kernel's rounding moves one by
        # about 10% at most. Two swapped planes, or one transposed tap, move one by 50% or more.
        assert quick_priors == pytest.approx(priors, rel=0.2)
        assert quick_priors == pytest.approx(priors, abs=0.02)
        assert finish(playing_quickly(position, Level.EASY, False, seed)).move == choose_move(
            position, Level.EASY, seed=seed
        )


def test_a_quick_hint_finds_the_win_in_small_endings():
    positions = [random_position(seed, size=5, empty=9 + seed % 2) for seed in range(30)]
    won = [(position, wins) for position in positions if (wins := winning_moves(position))]
    assert len(won) > 10
    for position, wins in won:
        assert finish(hinting_quickly(position, Limit(1), False)).moves[0].cell in wins


def test_a_quick_hint_follows_the_policy_and_claims_no_search():
    position = Position.empty(9).after("e5", "d7", "c6")
    hint = finish(hinting_quickly(position, Limit(1), False))
    likeliest = quick_hint.policy(position)[:4]
    assert [move.cell for move in hint.moves] == [move.cell for move in likeliest]
    assert (hint.playouts, hint.depth, hint.proven) == (0, 0, None)
    for move in hint.moves:
        assert (move.visits, move.line, move.proved) == (0, (move.cell,), False)
        reply = quick_hint.policy(position.after(name_of(move.cell)))[0]
        assert move.win_rate == pytest.approx(1 - reply.win_rate)


@pytest.mark.parametrize("mover", [Stone.BLACK, Stone.WHITE])
def test_a_quick_hint_takes_a_win_in_one_or_else_blocks_it(mover):
    stones = Position.empty(5).after("c1", "b5", "c2", "e1", "c3", "e2", "c4", "e3").stones
    position = Position(5, stones, mover)
    hint = finish(hinting_quickly(position, Limit(1), False))
    assert [name_of(move.cell) for move in hint.moves] == ["c5"]
    assert hint.proven == ("win" if mover is Stone.BLACK else None)
    assert finish(playing_quickly(position, Level.EXPERT, False, 0)).move.cell == hint.line[0]


def test_a_quick_bot_opens_evenly_and_swaps_a_strong_opening():
    empty = Position.empty(7)
    hinted = finish(hinting_quickly(empty, Limit(1), True)).moves
    assert [move.cell for move in hinted] == fairest_openings(7)[:4]
    assert (3, 3) not in fairest_openings(7)
    assert isinstance(finish(playing_quickly(empty.after("d4"), Level.EXPERT, True, 0)).move, Swap)
    assert not isinstance(
        finish(playing_quickly(empty.after("a1"), Level.EXPERT, True, 0)).move, Swap
    )
