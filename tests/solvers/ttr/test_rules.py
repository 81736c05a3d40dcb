from collections import Counter
from dataclasses import replace

import networkx as nx
import pytest

from solvers import IllegalMove
from solvers.ttr import Claim, DrawCard, DrawTickets, Keep, Pass, Phase, TakeCard, new_game
from solvers.ttr.rules.cards import FULL_DECK
from tests.solvers.ttr.tables import USA, L, chain, random_game, route, table

FORTY_TRAINS = chain(
    "Portland",
    "Salt Lake City",
    "San Francisco",
    "Los Angeles",
    "El Paso",
    "Houston",
    "New Orleans",
) + chain("New Orleans", "Miami", "Atlanta", "Nashville")


def test_the_board_has_its_published_totals():
    graph = nx.Graph([(r.a, r.b, {"weight": r.length}) for r in USA.routes])
    assert (len(graph), len(graph.edges), len(USA.routes)) == (36, 78, 100)
    assert sum(r.length for r in USA.routes) == 309
    assert (len(USA.tickets), sum(t.points for t in USA.tickets)) == (30, 349)
    assert nx.minimum_spanning_tree(graph).size("weight") == 78


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_random_games_end_and_lose_nothing(players):
    for seed in range(5):
        for state in random_game(players, seed):
            piles = state.piles
            cards = Counter(piles.deck + piles.face_up + piles.discards)
            plain = sum(n for card, n in cards.items() if card != L)
            assert sum((Counter(p.hand) for p in state.players), cards) == FULL_DECK
            tickets = sum((p.tickets + p.offered for p in state.players), state.ticket_deck)
            assert sorted(tickets) == sorted(USA.tickets)
            assert len(piles.face_up) == 5 or not piles.deck + piles.discards
            assert piles.face_up.count(L) < 3 or plain < 3
            assert all(Counter(p.known_cards) <= Counter(p.hand) for p in state.players)
        assert state.over


def test_a_seed_reproduces_a_game():
    assert list(random_game(3, 8)) == list(random_game(3, 8))
    assert new_game(3, 8).piles.deck != new_game(3, 9).piles.deck


def test_the_opening_keeps_two_of_three_and_later_draws_one():
    state = new_game(2, 1)
    offered = state.view().offered
    with pytest.raises(IllegalMove, match="at least 2"):
        state.play(Keep(offered[:1]))
    assert state.play(Keep(offered[:2])).ticket_deck[-1] == offered[2]
    later = table(ticket_deck=offered[:2]).play(DrawTickets())
    assert (later.view().offered, later.view().keep_at_least) == (offered[:2], 1)
    assert later.play(Keep(offered[1:2])).ticket_deck == offered[:1]


def test_the_locomotive_reset_is_repeated():
    deck = [L, L, L, L, "red", "red", *["green"] * 5, "pink"]
    state = table(face_up=[L, L, "red", "red", "red"], deck=deck).play(TakeCard("red"))
    assert state.piles.face_up == ("green",) * 5
    assert len(state.piles.discards) == 10


def test_there_is_no_reset_when_no_good_display_exists():
    state = table(face_up=[L, L, "red", "red", "red"], deck=[L, L]).play(TakeCard("red"))
    assert state.piles.face_up == (L, L, L, "red", "red")


def test_two_bad_displays_do_not_replace_each_other_for_ever():
    deck = [L, L, L, L, "blue", "blue"]
    state = table(face_up=[L, L, "red", "red", "red"], deck=deck).play(TakeCard("red"))
    assert state.piles.face_up.count(L) < 3


def test_a_face_up_locomotive_is_the_whole_draw_and_never_the_second_card():
    state = table(face_up=[L, "red", "red", "red", "red"], deck=[L, "blue", "blue"])
    assert state.play(TakeCard(L)).seat == 1
    second = state.play(DrawCard())  # one from the deck counts as one card
    assert (second.seat, second.phase, second.players[0].hand) == (0, Phase.SECOND_CARD, {L: 1})
    with pytest.raises(IllegalMove, match="second card"):
        second.play(TakeCard(L))
    with pytest.raises(IllegalMove, match="take a second"):
        second.play(DrawTickets())


def test_the_display_refills_as_soon_as_cards_are_spent():
    state = table({"hand": {"green": 4}}, deck=[], face_up=["red", "red"])
    with pytest.raises(IllegalMove, match="empty"):
        state.play(TakeCard("red"))
    after = state.play(Claim(route("Denver", "Helena"), {"green": 4}))
    assert after.piles.face_up == ("red", "red", "green", "green", "green")


def test_a_turn_ends_when_no_second_card_can_be_taken():
    assert table(deck=["red"], face_up=[L, L]).play(DrawCard()).seat == 1


@pytest.mark.parametrize(("seats", "allowed"), [(2, False), (3, False), (4, True), (5, True)])
def test_doubles(seats, allowed):
    first, second = USA.between("Dallas", "Houston")
    hand, claim = {"red": 1}, Claim(second, {"red": 1})
    assert (
        claim in table({"hand": hand}, {"routes": (first,)}, seats=seats).view().legal_moves()
    ) is allowed
    with pytest.raises(IllegalMove, match="both halves"):
        table({"hand": hand, "routes": (first,)}, seats=seats).play(claim)


@pytest.mark.parametrize(
    "pay", [{"red": 1, "blue": 1}, {"red": 1}, {"red": 3}, {"green": 2}, {"red": 3, L: -1}]
)
def test_a_wrong_payment_is_refused(pay):
    state = table({"hand": {"red": 3, "blue": 1}})
    with pytest.raises(IllegalMove):
        state.play(Claim(route("Denver", "Santa Fe"), pay))


def test_everyone_has_one_whole_last_turn_the_trigger_too():
    assert sum(r.length for r in FORTY_TRAINS) == 40
    state = table({"routes": FORTY_TRAINS, "hand": {"red": 9}}, seats=3)
    with pytest.raises(IllegalMove, match="5 left"):
        state.play(Claim(route("Sault St. Marie", "Winnipeg"), {"red": 6}))
    assert state.play(Claim(route("Denver", "Santa Fe"), {"red": 2})).turns_left is None
    state = state.play(Claim(route("Chicago", "Duluth"), {"red": 3}))
    for seat, left in [(1, 3), (2, 2)]:
        assert (state.seat, state.turns_left) == (seat, left)
        state = state.play(DrawCard()).play(DrawCard())
    assert not state.play(DrawCard()).over
    assert state.play(DrawCard()).play(DrawCard()).over
    choosing = state.play(DrawTickets())
    assert not choosing.over
    assert choosing.play(Keep(choosing.view().offered[:1])).over


def test_a_player_with_no_move_passes_and_all_passing_ends_the_game():
    stuck = table(deck=[], face_up=[], ticket_deck=())
    assert stuck.view().legal_moves() == [Pass()]
    assert not stuck.play(Pass()).over
    assert stuck.play(Pass()).play(Pass()).over
    assert replace(stuck, turns_left=1).play(Pass()).over
    with pytest.raises(IllegalMove, match="only when"):
        table().play(Pass())


def test_a_view_holds_no_hidden_cards():
    one = table({}, {"hand": {"red": 2}, "tickets": USA.tickets[:2]}, deck=["blue", "pink"])
    other = table({}, {"hand": {"pink": 2}, "tickets": USA.tickets[2:4]}, deck=["red", L])
    assert one.view() == replace(other, ticket_deck=other.ticket_deck[::-1]).view()
