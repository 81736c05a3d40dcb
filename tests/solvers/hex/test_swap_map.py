import json
from pathlib import Path

import pytest

from solvers.hex import Level, Place, Position, Stone, Swap, choose_move, name_of
from solvers.hex.swap_map import Advice, fairest_openings, opening_on, swap_map
from tests.solvers.hex.oracle import winning_moves

# Every winning first move, as Benzene's solver has proved them.
WINNING = json.loads((Path(__file__).parents[2] / "data" / "hex-openings.json").read_bytes())


@pytest.mark.parametrize("size", range(3, 20))
def test_a_swap_map_is_whole_alike_under_a_half_turn_and_mostly_decided(size):
    openings = swap_map(size)
    assert list(openings) == Position.empty(size).cells(Stone.EMPTY)
    assert list(openings.values()) == list(reversed(openings.values()))
    assert openings[0, 0].advice is Advice.KEEP
    assert openings[size // 2, (size - 1) // 2].advice is Advice.SWAP
    assert sum(opening.decided for opening in openings.values()) >= size**2 / 2
    close = {cell for cell, opening in openings.items() if opening.advice is Advice.CLOSE}
    assert close <= set(fairest_openings(size))


def test_the_smallest_swap_map_is_that_of_brute_force():
    winning = winning_moves(Position.empty(3))
    assert {cell for cell, opening in swap_map(3).items() if opening.chance == 1} == winning


@pytest.mark.parametrize("size", WINNING)
def test_no_decided_cell_contradicts_the_known_solution(size):
    for cell, opening in swap_map(int(size)).items():
        if opening.decided:
            assert (opening.advice is Advice.SWAP) == (name_of(cell) in WINNING[size]), cell


@pytest.mark.parametrize("colour", [Stone.BLACK, Stone.WHITE])
def test_a_bot_swaps_by_the_map_whoever_began(colour):
    for cell in Position.empty(6).cells(Stone.EMPTY):
        opened = Position.empty(6).play(Place(colour, cell))
        as_black = name_of(cell if colour is Stone.BLACK else cell[::-1])
        assert opening_on(opened).favours_owner == (as_black in WINNING["6"])
        swaps = isinstance(choose_move(opened, Level.EASY, may_swap=True), Swap)
        assert swaps == (as_black in WINNING["6"])
