import random
from itertools import combinations

import numpy as np
import pytest

from solvers import Limit
from solvers.errors import BadInput
from solvers.hex import (
    Advisor,
    Analysis,
    Candidate,
    Engine,
    Level,
    Place,
    Position,
    Stone,
    Swap,
    advise,
    choose_move,
    flat,
    name_of,
)
from solvers.hex.engine import connections, network, playouts, search
from solvers.hex.engine.grid import grid_of
from solvers.hex.engine.weights import PLANE_NAMES, read_weights, stored_weights, write_weights
from tests.solvers.hex.oracle import joins, random_position, winning_moves


def spots(position):
    grid = grid_of(position.size)
    stones = grid.blank.copy()
    stones[grid.cells] = position.stones
    return grid, stones


def test_proofs_and_pruning_are_sound():
    proofs = pruned = 0
    for seed in range(300):
        position = random_position(seed, size=4 + seed % 3, empty=7 + seed % 4)
        (grid, stones), winning = spots(position), winning_moves(position)
        work = connections.new_h_search_memory(grid)
        verdict = connections.examine(grid, stones, int(position.to_move), work)
        allowed = {
            (x, y)
            for x, y in position.cells(Stone.EMPTY)
            if work.allowed[(y + 1) * grid.stride + x + 1]
        }
        if verdict:
            assert (verdict == connections.WIN) == bool(winning)
        else:
            assert not winning or winning & allowed
        proofs, pruned = proofs + bool(verdict), pruned + (not verdict)
        analysis = advise(position, Limit(playouts=500))
        assert analysis.proven == ("win" if winning else "loss")
        assert not winning or analysis.moves[0].cell in winning
    assert proofs > 100 and pruned > 3


def test_the_only_winning_openings_on_4x4_are_the_short_diagonal():
    for cell in Position.empty(4).cells(Stone.EMPTY):
        reply = advise(Position.empty(4).after(name_of(cell)), Limit(playouts=3000))
        assert reply.proven == ("loss" if sum(cell) == 3 else "win")


@pytest.mark.parametrize("size", [7, 11, 14])
def test_a_win_in_one_is_taken_and_a_loss_in_one_is_blocked(size):
    black = [f"c{row}" for row in range(1, size)]
    white = [f"{column}{size}" for column in "b"] + [f"f{row}" for row in range(1, size - 1)]
    position = Position.empty(size).after(
        *(name for pair in zip(black, white, strict=True) for name in pair)
    )
    for level in Level:
        assert choose_move(position, level).cell == (2, size - 1)
    defending = Position(size, position.stones, Stone.WHITE)
    assert advise(defending, Limit(playouts=400)).moves[0].cell == (2, size - 1)


@pytest.mark.parametrize(("size", "empty"), [(7, 30), (11, 100), (19, 250)])
def test_the_network_kernel_is_the_convolution_that_it_claims_to_be(size, empty):
    position, fixed = random_position(1, size, empty), network.trained_weights()
    grid, stones = spots(position)
    work, cells, weights = network.new_activations(grid, fixed), grid.cells, stored_weights()
    playouts.compute_features(grid, stones, 2, playouts.new_playout_memory(grid), work.features)
    layers, channels = weights["layers"], len(weights["policy"])

    def layer(index, source):
        taps = np.stack([source[cells + offset] for offset in (*grid.ring[:6], 0)], 1)
        result = np.zeros_like(source)
        result[cells] = np.einsum("cti,tio->co", taps, layers[index]) + weights["biases"][index]
        return result

    def pooled(trunk):
        return np.concatenate([trunk[cells].mean(0), trunk[cells].max(0)])

    trunk = layer(0, np.pad(work.features, ((0, 0), (0, channels - 16)))).clip(0, 15.875)
    for block, index in enumerate(range(1, len(layers), 2), 1):
        branch = layer(index, trunk)
        if block % 4 == 0:
            branch[cells] += pooled(trunk) @ weights["pooling"][block // 4 - 1]
        trunk = (trunk + layer(index + 1, branch.clip(0, 15.875))).clip(0, 15.875)
    hidden = (pooled(trunk) @ weights["hidden"] + weights["hidden_bias"]).clip(0)
    value = np.tanh(hidden @ weights["value"])
    assert network.evaluate(grid, fixed, work) == pytest.approx(value, abs=0.08)
    errors = work.logits[cells] - trunk[cells] @ weights["policy"]  # of the fixed point
    assert abs(errors).max() < 0.3 and abs(errors.mean()) < 0.05


def test_weights_of_another_version_are_refused(tmp_path):
    np.savez(tmp_path / "old.npz", layers=np.zeros(3))
    with pytest.raises(BadInput, match="version 3"):
        read_weights(tmp_path / "old.npz")


def test_written_weights_name_their_input_planes_and_are_read_back(tmp_path):
    write_weights(path := tmp_path / "network.npz", {"policy": stored_weights()["policy"]})
    with np.load(path, allow_pickle=False) as arrays:
        assert tuple(arrays["planes"]) == PLANE_NAMES
    ((name, policy),) = read_weights(path).items()
    assert name == "policy" and (policy == stored_weights()["policy"]).all()


@pytest.mark.parametrize(
    ("planes", "cause"),
    [
        (
            ("ones", "their_stone", "my_stone", *PLANE_NAMES[3:]),
            "plane 1 is their_stone in the file, and my_stone in the engine",
        ),
        (PLANE_NAMES[:-1], "plane 15 is missing in the file, and empty_share in the engine"),
        ((*PLANE_NAMES, "ladders"), "plane 16 is ladders in the file, and missing in the engine"),
        ((), "plane 0 is missing in the file"),
    ],
)
def test_weights_for_other_input_planes_are_refused_at_the_first_difference(
    tmp_path, planes, cause
):
    np.savez(tmp_path / "other.npz", version=3, planes=np.array(planes))
    with pytest.raises(BadInput, match=cause):
        read_weights(tmp_path / "other.npz")


def test_a_move_with_few_visits_has_no_reliable_rate_unless_it_is_proved():
    rates = [(6000, False), (50, False), (3, False), (3, True)]
    moves = tuple(Candidate((n, 0), 0.5, v, proved=proved) for n, (v, proved) in enumerate(rates))
    answer = Analysis(moves).to_json()["moves"]
    assert [move["reliable"] for move in answer] == [True, True, False, True]
    early = Analysis((Candidate((0, 0), 0.5, 20), Candidate((1, 0), 0.5, 3)))
    assert early.is_reliable(early.moves[1])


def test_flat_win_rates_are_those_of_all_equal_fills():
    for seed in range(6):
        position = random_position(seed, size=5 + seed * 2, empty=8 + seed % 2)
        mine, empty = frozenset(position.cells(position.to_move)), position.cells(Stone.EMPTY)
        analysis = advise(position, Limit(playouts=45_000), engine=Engine.FLAT, seed=seed)
        assert analysis.playouts == sum(move.visits for move in analysis.moves) == 45_000
        for move in analysis.moves:
            shares = combinations(set(empty) - {move.cell}, (len(empty) - 1) // 2)
            axis = int(position.to_move is Stone.BLACK)
            exact = [joins(mine | {move.cell, *share}, position.size, axis) for share in shares]
            assert move.win_rate == pytest.approx(np.mean(exact), abs=0.03)
        fill = flat.random_fill(position, empty[0], random.Random(seed))
        assert flat.north_reaches_south(fill) == (fill.winner is Stone.BLACK)


@pytest.mark.parametrize("engine", Engine)
def test_a_count_of_playouts_gives_the_same_answer_again(engine):
    one, other = (
        advise(Position.empty(9), Limit(playouts=200), engine=engine, seed=3) for _ in "12"
    )
    assert (one.moves, one.playouts) == (other.moves, 200)


def test_the_tree_is_reused_shared_by_threads_and_kept_within_its_memory(monkeypatch):
    monkeypatch.setattr(search, "MAX_NODES", 1500)
    advisor, position = Advisor(threads=2), Position.empty(9)
    first = advisor.advise(position, Limit(playouts=2500))
    assert first.playouts == 2500
    later = advisor.advise(position.after(*map(name_of, first.line[:2])), Limit(playouts=1))
    assert sum(move.visits for move in later.moves) > 10


def test_the_computer_swaps_a_strong_opening_only_and_opens_away_from_the_middle():
    empty = Position.empty(9)
    assert isinstance(choose_move(empty.after("e5"), Level.HARD, may_swap=True), Swap)
    assert isinstance(choose_move(empty.after("a1"), Level.HARD, may_swap=True), Place)
    column, row = choose_move(empty, Level.HARD, may_swap=True).cell
    assert max(abs(column - 4), abs(row - 4)) >= 2
