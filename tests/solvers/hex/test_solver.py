from dataclasses import replace

import numpy as np

from solvers import Limit
from solvers.hex import Place, Position, SetUp, Stone, advise, name_of, solve
from solvers.hex.engine.proofs import Proved, Prover
from solvers.jobs import finish
from tests.solvers.hex.oracle import random_position, winning_moves


def conceded(stones, mover, proof):
    """The 6x6 position in which the loser has every cell outside the carrier."""
    loser = mover.other if proof.mover_wins else mover
    given = [stone or loser * (not proof.carrier >> 8 * n & 1) for n, stone in enumerate(stones)]
    return Position(6, tuple(map(Stone, np.reshape(given, (8, 8))[1:-1, 1:-1].ravel())), mover)


def test_it_agrees_with_brute_force():
    for seed in range(200):
        position = random_position(seed, size=4 + seed % 3, empty=7 + seed % 4)
        found, winning = solve(position), winning_moves(position)
        assert found.proven == ("win" if winning else "loss")
        assert found.move in (winning or {None})


def test_it_agrees_with_the_tree_search_where_both_must_search():
    searched = 0
    for seed in range(30):
        position = random_position(seed, size=6, empty=25 + seed % 5)
        found = solve(position)
        after = position.play(Place(position.to_move, found.move)) if found.move else position
        assert advise(after, Limit(playouts=20_000)).proven == "loss"
        searched += found.nodes > 5
    assert searched > 5


def test_the_winner_needs_no_cell_outside_his_carrier():
    prover = Prover(6)
    for seed in range(12):
        finish(prover.proving(random_position(seed, size=6, empty=31)))
    proofs = [(key, node) for key, node in prover._table.items() if isinstance(node, Proved)]
    small = [(key, node) for key, node in proofs if node.carrier.bit_count() <= 9]
    assert len(small) > 30
    for (stones, colour), node in small[:60]:
        worst = conceded(stones, Stone(colour), node)
        wins = worst.winner is worst.to_move if worst.winner else bool(winning_moves(worst))
        assert wins == node.mover_wins
    searched = [(key, node) for key, node in proofs if node.work > 1]
    assert len(searched) > 30
    for (stones, colour), node in searched[:60]:
        analysis = advise(conceded(stones, Stone(colour), node), Limit(playouts=20_000))
        assert analysis.proven == ("win" if node.mover_wins else "loss")


def test_the_losing_openings_on_5x5():
    openings = map(name_of, Position.empty(5).cells(Stone.EMPTY))
    losing = {name for name in openings if solve(Position.empty(5).after(name)).move}
    assert losing == {"a1", "b1", "c1", "d1", "a2", "a3", "e3", "e4", "b5", "c5", "d5", "e5"}


def test_a_small_table_stays_small_and_only_costs_time():
    prover = Prover(6, most_bytes=60_000)
    assert finish(prover.proving(Position.empty(6).after("a4"))) == (False, None)
    assert len(prover._table) <= 31 < prover.nodes


def test_an_ending_on_the_largest_board():
    wall = tuple(Place(Stone.BLACK, (9, row)) for row in range(19) if row != 9)
    position = Position.empty(19).play(SetUp(wall, Stone.BLACK))
    assert solve(position).move == (9, 9)
    assert solve(replace(position, to_move=Stone.WHITE), Limit(playouts=1)).proven is None


def test_the_command(frontier):
    link = "https://hexworld.org/board/#5c1,c3"
    found = frontier("hex", "solve", link, "--json").json
    assert (found["proven"], found["move"], [*found][2:]) == ("loss", None, ["nodes", "seconds"])
    assert "Black to move wins with" in frontier("hex", "solve", link, "--to-move", "black").out
    late = frontier(
        "hex", "solve", "https://hexworld.org/board/#11c1,a2", "--seconds=0.1", "--json"
    )
    assert (late.status, late.json["proven"]) == (0, None)
