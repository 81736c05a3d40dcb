"""The training of the Hex network, which calls deep into the engine."""

import numpy as np
import pytest

from solvers.hex import Position, Stone
from solvers.hex.engine import network, numpy_network, playouts
from solvers.hex.engine.grid import BLACK, EMPTY, grid_of
from solvers.hex.engine.network import trained_weights
from solvers.hex.engine.weights import MAX_VALUE, stored_weights
from tests.solvers.hex.oracle import random_position, winning_moves
from training.hex.batch_search import kernel_evaluator
from training.hex.gumbel import ILLEGAL
from training.hex.replay import ReplayBuffer, sample_type
from training.hex.self_play import SelfPlay, td_returns


def players(size, games, seed):
    grid = grid_of(size)
    return SelfPlay(
        grid, kernel_evaluator(grid, games, trained_weights), np.random.default_rng(seed)
    )


def test_hex_self_play_teaches_legal_moves_and_who_wins():
    player, agreement = players(4, 8, seed=1), []
    samples = np.concatenate([game for _ in range(40) for game in player.move()])
    for sample in samples:
        stones = sample["stones"][player.grid.cells]
        legal = sample["policy"][player.grid.cells] > ILLEGAL
        assert (legal == (stones == EMPTY)).all() and abs(sample["value"]) <= 1
        assert np.isnan(sample["move_values"][player.grid.cells][~legal]).all()
        position = Position(4, tuple(map(Stone, stones)))
        assert not position.winner
        if legal.sum() <= 11:
            agreement.append((sample["value"] > 0) == bool(winning_moves(position)))
    assert len(agreement) > 20 and np.mean(agreement) > 0.9


def test_a_value_target_is_mostly_that_of_the_next_position_for_the_other_side():
    assert td_returns([0.2, 0.0, 1.0]) == pytest.approx([0.83, -0.9, 1.0])


def test_the_replay_buffer_is_bounded_keeps_the_latest_and_comes_back_from_its_window():
    grid = grid_of(4)
    buffer, samples = ReplayBuffer(grid, 50), np.zeros(30, sample_type(grid))
    samples["stones"] = grid.blank
    for start in range(0, 300, 30):
        samples["value"] = np.arange(start, start + 30)
        buffer.add(samples)
    assert buffer.window()["value"].tolist() == list(range(250, 300))
    (again := ReplayBuffer(grid, 50)).restore(buffer.window(), buffer.added)
    assert set(again.batch(2000, np.random.default_rng(1)).value) == set(range(250, 300))


@pytest.mark.parametrize(("size", "empty"), [(5, 18), (11, 100), (19, 300)])
def test_the_pytorch_model_gives_the_kernels_answers(size, empty):
    torch = pytest.importorskip("torch")
    from training.hex import model

    grid, position = grid_of(size), random_position(1, size, empty)
    stones = grid.blank.copy()
    stones[grid.cells] = position.stones
    memory = network.new_activations(grid, trained_weights())
    playout_memory = playouts.new_playout_memory(grid)
    playouts.compute_features(grid, stones, BLACK, playout_memory, memory.features)
    value = network.evaluate(grid, trained_weights(), memory)

    parameters = model.parameters_from(stored_weights(), "cpu")
    outputs = model.Network(parameters, torch.float32)(torch.from_numpy(memory.features[None]))
    errors = abs(outputs.policy[0].numpy() - memory.logits)[grid.cells]  # the kernel's rounding
    assert errors.max() < 0.2 and errors.mean() < 0.05
    models_value = MAX_VALUE * outputs.value.tanh().item()
    assert models_value == pytest.approx(value, abs=0.08)

    # The NumPy pass has no fixed point, so it must agree far more closely.
    logits, value = numpy_network.evaluate(stones[grid.cells].reshape(size, size))
    assert outputs.policy[0].numpy()[grid.cells] == pytest.approx(logits.ravel(), abs=1e-3)
    assert models_value == pytest.approx(value, abs=1e-4)
    for name, array in model.weights_of(parameters).items():
        assert (array == stored_weights()[name]).all(), name
