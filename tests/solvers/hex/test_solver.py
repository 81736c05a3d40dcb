import random
from dataclasses import replace
from itertools import count, islice

import numpy as np
import pytest

from solvers import Limit
from solvers.hex import Place, Position, SetUp, Stone, advise, name_of, solve
from solvers.hex.engine.connections import MAX_EMPTY, WIN, examine, new_h_search_memory
from solvers.hex.engine.grid import grid_of
from solvers.hex.engine.proofs import ProvedNode, Prover
from solvers.jobs import finish
from tests.solvers.hex.oracle import random_position, winning_moves

TO_THE_END = Limit(playouts=10**7)  # a proof stops the search


def conceded(stones, mover, proof):
    """The 6x6 position in which the loser has every cell outside the carrier."""
    loser = mover.other if proof.mover_wins else mover
    given = [stone or loser * (not proof.carrier >> 8 * n & 1) for n, stone in enumerate(stones)]
    return Position(6, tuple(map(Stone, np.reshape(given, (8, 8))[1:-1, 1:-1].ravel())), mover)


def test_it_agrees_with_brute_force():
    for seed in range(100):
        position = random_position(seed, size=4 + seed % 3, empty=7 + seed % 4)
        found, winning = solve(position), winning_moves(position)
        assert found.proven == ("win" if winning else "loss")
        assert found.move in (winning or {None})


def needing_search(empty):
    """6x6 positions that connections alone do not settle, so the weights have no say in which."""
    positions = (random_position(seed, 6, empty) for seed in count())
    return (each for each in positions if not finish(Prover(6).deciding(each, most_nodes=1)))


def test_it_agrees_with_the_tree_search_where_both_must_search():
    for position in islice(needing_search(empty=26), 8):
        found = solve(position)
        after = position.play(Place(position.to_move, found.move)) if found.move else position
        assert advise(after, TO_THE_END).proven == "loss"


def test_the_winner_needs_no_cell_outside_his_carrier():
    prover, positions, small, searched = Prover(6), needing_search(empty=29), [], []
    while len(small) < 20 or len(searched) < 20:
        finish(prover.proving(next(positions)))
        proofs = [
            (key, node) for key, node in prover._table.items() if isinstance(node, ProvedNode)
        ]
        small = [(key, node) for key, node in proofs if node.carrier.bit_count() <= 9]
        searched = [(key, node) for key, node in proofs if node.work > 1]
    for (stones, colour), node in small[:20]:
        worst = conceded(stones, Stone(colour), node)
        wins = worst.winner is worst.to_move if worst.winner else bool(winning_moves(worst))
        assert wins == node.mover_wins
    for (stones, colour), node in searched[:20]:
        analysis = advise(conceded(stones, Stone(colour), node), TO_THE_END)
        assert analysis.proven == ("win" if node.mover_wins else "loss")


def test_the_losing_openings_on_5x5():
    openings = map(name_of, Position.empty(5).cells(Stone.EMPTY))
    losing = {name for name in openings if solve(Position.empty(5).after(name)).move}
    assert losing == {"a1", "b1", "c1", "d1", "a2", "a3", "e3", "e4", "b5", "c5", "d5", "e5"}


def test_a_small_table_stays_small_and_only_costs_time():
    prover, positions = Prover(6, most_bytes=12_000), needing_search(empty=26)
    while prover.nodes < 100:
        position = next(positions)
        assert finish(prover.deciding(position)).mover_wins == bool(solve(position).move)
        assert len(prover._table) <= 6


@pytest.mark.parametrize("size", [13, 19])
def test_connections_on_a_large_board_hold_within_their_carriers(size):
    grid, verdicts = grid_of(size), set()
    work = new_h_search_memory(grid)
    for seed in range(30):
        position, stones = broken_wall(seed, size), grid.blank.copy()
        stones[grid.cells] = position.stones
        verdict = examine(grid, stones, int(position.to_move), work)
        filled, carrier = work.filled[grid.cells], work.carrier[grid.cells]
        assert sum(filled == 0) > MAX_EMPTY
        if carrier.any() and carrier.sum() <= 8:
            winner = position.to_move if verdict == WIN else position.to_move.other
            given = np.where(filled | carrier, filled, winner.other)
            worst = replace(position, stones=tuple(map(Stone, given)))
            needed = work.must_play[grid.cells].reshape(size, size)
            winning = winning_moves(worst)
            assert bool(winning) == (verdict == WIN) or not verdict
            assert verdict or all(needed[row, column] for column, row in winning)
            verdicts.add(verdict)
    assert len(verdicts) == 3


def broken_wall(seed, size):
    """A black chain from top to bottom, with two or three stones gone and some white ones near."""
    chance, stones, column = random.Random(seed), {}, size - 2
    for row in range(size):
        stones[column, row] = Stone.BLACK
        column -= chance.random() < 0.5 and column > 1
    for column, row in chance.sample(sorted(stones), chance.choice((2, 3))):
        del stones[column, row]
        stones.setdefault((column + chance.choice((-1, 1)), row), Stone.WHITE)
    places = tuple(Place(stone, cell) for cell, stone in stones.items())
    return Position.empty(size).play(SetUp(places, Stone(1 + seed % 2)))


def test_a_chain_of_bridges_across_the_largest_board():
    chain = tuple(Place(Stone.BLACK, (13 - step, 1 + 2 * step)) for step in range(9))
    linked = Position.empty(19).play(SetUp(chain, Stone.WHITE))
    assert solve(linked, Limit(playouts=1)).proven == "loss"
    assert solve(linked.after("m3")).move is not None


def test_the_command(frontier):
    link = "https://hexworld.org/board/#5c1,c3"
    found = frontier("hex", "solve", link, "--json").json
    assert (found["proven"], found["move"], [*found][2:]) == ("loss", None, ["nodes", "seconds"])
    assert "Black to move wins with" in frontier("hex", "solve", link, "--to-move", "black").out
    late = frontier(
        "hex", "solve", "https://hexworld.org/board/#11c1,a2", "--seconds=0.1", "--json"
    )
    assert (late.status, late.json["proven"]) == (0, None)
