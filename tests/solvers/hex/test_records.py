import random

import pytest

from solvers import BadInput
from solvers.hex import Place, Position, Record, SetUp, Stone, name_of, parse_game, write_sgf
from solvers.hex.hexworld import write_link
from tests.solvers.hex.oracle import joins


def summary(text):
    end = parse_game(text).end
    black, white = (" ".join(map(name_of, end.cells(c))) for c in (Stone.BLACK, Stone.WHITE))
    return black, white, str(end.to_move)


def test_the_winner_is_the_oracles_and_a_full_board_has_exactly_one():
    for seed in range(40):
        chance, position = random.Random(seed), Position.empty(3 + seed % 6)
        for cell in chance.sample(position.cells(Stone.EMPTY), position.size**2):
            position = position.play(Place(position.to_move, cell))
            axes = ((Stone.BLACK, 1), (Stone.WHITE, 0))
            won = [
                c for c, axis in axes if joins(frozenset(position.cells(c)), position.size, axis)
            ]
            assert [position.winner] == (won or [None])
        assert joins(frozenset(position.winning_chain()), position.size, int(won == [Stone.BLACK]))
        assert position.shortest_path(position.winner.other) is None


def test_own_stones_are_free_on_the_shortest_path():
    position = Position.empty(5).after("c1", "c3", "c2", "b3", "a5")
    assert sum(not position[cell] for cell in position.shortest_path(Stone.WHITE)) == 3
    assert sum(not position[cell] for cell in position.shortest_path(Stone.BLACK)) == 3  # b2 a3 a4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(;GM[11]SZ[5];B[b1];W[swap-pieces];B[c3])", ("c3", "a2", "white")),
        ("(;GM[11]SZ[5];B[b1];W[swap-pieces];W[c3])", ("b1", "c3", "black")),
        ("(;GM[11]SZ[5];B[b1];W[swap-pieces];PL[W];W[d4])", ("", "a2 d4", "black")),
        ("(;GM[11]SZ[5];B[b1];W[swap-pieces];W[resign])", ("", "a2", "black")),
        ("https://hexworld.org/board/#r9c1", ("", "", "black")),
        ("(;FF[4]GM[11]SZ[5];AB[b1]PL[W];W[swap-pieces])", ("", "a2", "black")),
        ("(;GM[11]SZ[5];B[pass];W[b1];B[swap-pieces])", ("a2", "", "white")),
        ("(;GM[11]SZ[5];B[b1];W[c3];AE[c3]PL[W];W[swap-sides])", ("b1", "", "white")),
        ("(;GM[11]SZ[5];B[b1];W[SWAP])", ("", "a2", "black")),
        ("(;GM[11]SZ[5];B[b1];W[swap-sides])", ("b1", "", "white")),
        ("(;FF[4]EV[hex.ch.1]SZ[13];W[am];B[swap];W[gg];B[resign])", ("g7", "m1", "white")),
        (
            "(;gm[11]sz[5:5]C[a \\] (;B[a1\\])];w[A1](;b[b2];W[pass])(;B[c3]))",
            ("b2", "a1", "black"),
        ),
        ("(;GM[11]SZ[5]AB[a1:b1][e5]AW[c3]PL[W];AE[e5])", ("a1 b1", "c3", "white")),
        ("https://hexworld.org/board/#11r9c1,b4:sh4,g8:p:rw", ("h4", "d2 g8", "white")),
        ("hexworld.org/board/#5x5%2Cb1:Sc3", ("b1", "c3", "black")),
    ],
)
def test_records_are_read_and_written_back(text, expected):
    record = parse_game(text)
    assert summary(text) == summary(write_sgf(record)) == summary(write_link(record)) == expected


def test_names_stay_text():
    record = Record(5, (SetUp((Place(Stone.BLACK, (0, 0)),)),), "a];B[b2\\", "Zoë")
    assert parse_game(write_sgf(record)) == record


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(;GM[11]SZ[5];B[a1];W[b", "move 2.*cut off"),
        ("(;GM[11]SZ[5];B[a1](;W[b1])", "cut off"),
        ("(;GM[11]SZ[5];B[a1];W b1)", "move 2.*malformed"),
        ("(;GM[1]SZ[19];B[dd])", "another game"),
        ("(;SZ[19];B[dd];W[pp])", "another game"),
        ("(;GM[11]SZ[5];B[a1];W[a1])", "move 2: a1 is already taken"),
        ("(;GM[11]SZ[5];B[f1])", "move 1: f1 is off"),
        ("(;GM[11]SZ[5];B[a0])", "move 1: a0 is off"),
        ("(;GM[11]SZ[5];B[a1];W[b1];B[swap])", "move 3.*swap"),
        ("(;GM[11]SZ[5:6])", "square"),
        ("(;GM[11]SZ[20])", "3 to 19"),
        ("(;GM[11]" + "(;" * 2000, "nested"),
        ("https://hexworld.org/board/#5,a1b", "move 2"),
        ("(;FF[4]SZ[9]AB[cc][dd]AW[ee])", "another game"),
        ("https://hexworld.org/board/#abc", "not a size"),
        ("hello", "neither"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_records_are_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_game(text)
