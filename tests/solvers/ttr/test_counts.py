import pytest

from solvers import BadInput, ttr
from tests.solvers.ttr.tables import EUROPE, TINY, USA, L, random_game

TUNNEL = {"route": ["Munchen", "Zurich"], "pay": {"yellow": 2}, "turned": ["yellow"]}


def position(mine=None, other=None, **fields):
    players = [{"routes": [], **(each or {})} for each in (mine, other)]
    return {"tickets": [], "players": players, **fields}


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (
            position(deck=110, hand={"red": 12, "blue": 12}, face_up=["green"] * 5),
            "139 cards, but the game has 110: 24 in hand, 5 in face_up and 110 in deck",
        ),
        (position(other={"cards": 1, "known_cards": {"blue": 9}}), "9 cards, but .* holds 1"),
        (position(other={"known_cards": {"red": 7}}, discards={"red": 6}), "13 red cards"),
        (position(other={"known_cards": {L: 14}}, deck=97), "111 cards"),
        (position(other={"cards": 100}, discards={"red": 11}), "111 cards"),
        (position({"known_cards": {"red": 2}}, hand={"red": 1}), "1 red more than the hand"),
        (position(other={"tickets": 30}, tickets=[["Denver", "El Paso"]]), "31 tickets"),
        (position(other={"tickets": 3}, ticket_deck=28), "31 tickets, but the game has 30"),
        (position(map="europe", ticket_deck=41), "41 tickets that are not long"),
        (
            position(map="europe", hand={"yellow": 12}, tunnel=TUNNEL),
            "13 yellow cards",
        ),
    ],
)
def test_an_impossible_position_is_refused_with_its_count(value, cause):
    with pytest.raises(BadInput, match=cause):
        ttr.read_position(value)


@pytest.mark.parametrize("board", [USA, EUROPE, TINY], ids=lambda board: board.name)
def test_a_real_position_may_leave_out_any_count(board):
    for state in list(random_game(3, 1, board))[:-1:40]:
        whole = ttr.write_position(state.view())
        bare = [{"routes": player["routes"]} for player in whole["players"]]
        for left_out in ({}, {"players": bare}, {"deck": None, "ticket_deck": None}):
            view = ttr.read_position(whole | left_out)
            assert ttr.read_position(ttr.write_position(view)) == view


def test_counts_may_have_a_point():
    assert ttr.read_position(position(hand={"red": 3.0}, deck=50.0)).hand == {"red": 3}
