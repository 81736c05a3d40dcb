import json
import random
from dataclasses import replace

import numpy as np
import pytest

from solvers import Limit, ttr
from solvers.jobs import finish
from solvers.ttr import Claim, DrawCard, Holding, Level
from solvers.ttr.advice.advisor import advising
from solvers.ttr.advice.review import reviewing
from solvers.ttr.engine import rollouts
from solvers.ttr.engine.expert import _Tally
from solvers.ttr.engine.records import PASS
from solvers.ttr.engine.simulator import Simulator, action_of, varied_styles
from solvers.ttr.planner.ranking import RankedMove
from solvers.ttr.rules import cards
from tests.solvers.ttr.tables import EUROPE, USA, chain, random_game, route, table

FEW = Limit(playouts=150)
TINY = ttr.parse_map("A:B:1\nB:C:2:red\nB:C:2:blue\nD:E:6", "A:C\nA:B\nA:E:7")
BOARDS = pytest.mark.parametrize("board", [USA, EUROPE, TINY], ids=lambda board: board.name)


def test_changing_only_hidden_cards_never_changes_the_advice():
    for state in list(random_game(3, 5))[3:-1:45]:
        chance, players = random.Random(state.turn), list(state.players)
        deck, tickets = list(state.piles.deck), list(state.ticket_deck)
        for seat, player in enumerate(players):
            if seat != state.seat:
                hidden = cards.subtract(player.hand, player.known_cards)
                deck += [card for card, count in hidden.items() for _ in range(count)]
                tickets += player.tickets
                chance.shuffle(deck), chance.shuffle(tickets)
                hand = player.known_cards
                for _ in range(sum(hidden.values())):
                    hand = cards.add(hand, {deck.pop(): 1})
                players[seat] = replace(
                    player, hand=hand, tickets=tuple(tickets.pop() for _ in player.tickets)
                )
        other = replace(
            state,
            players=tuple(players),
            piles=replace(state.piles, deck=tuple(deck)),
            ticket_deck=tuple(tickets),
        )
        assert other.players != state.players
        assert ttr.advise(other.view(), FEW, seed=3) == ttr.advise(state.view(), FEW, seed=3)


@BOARDS
def test_the_policy_and_the_expert_move_legally(board):
    for index, state in enumerate(list(random_game(3, 8, board))[:-1:3]):
        view = state.view()
        action = Simulator(view, 0).policy_action()
        legal = [action_of(move, view) for move in view.legal_moves()]
        # When all the cards paid are locomotives, their colour means nothing.
        assert action[0] == PASS or any((a[:2], a[3]) == (action[:2], action[3]) for a in legal)
        if index % 9 == 0:
            view.check(ttr.choose_move(view, Level.EXPERT, limit=Limit(playouts=30)))


@pytest.mark.parametrize("players", [2, 4])
def test_simulated_games_keep_the_rules_and_score_as_the_scorer_does(players):
    world = Simulator(ttr.new_game(players, 1).view(), 1).world
    for _ in range(25):
        rollouts.deal(world, varied_styles())
        rollouts.play_on(world, np.full(4, -1, np.int64), rollouts.ENDLESS)
        game, seats = world.games[rollouts.PLAY], world.players[rollouts.PLAY]
        holdings = [
            Holding(
                [r for r in USA.routes if game["owner"][r.number] == seat["seat"]],
                [USA.tickets[n] for n in seat["tickets"][: seat["ticket_count"]]],
            )
            for seat in seats
        ]
        rows = [
            {"routes": [r[:3] for r in h.routes], "tickets": [t[:2] for t in h.tickets]}
            for h in holdings
        ]
        ttr.read_table({"players": rows})  # it refuses doubles, shared tickets and too many trains
        assert seats["total"].round().tolist() == [s.total for s in ttr.score(holdings).scores]
        assert seats["hand"].min() >= 0
        assert (
            seats["hand"].sum()
            + game["deck_left"]
            + game["discarded"]
            + (game["face_up"] >= 0).sum()
            == 110
        )


def test_deals_keep_the_cards_that_were_seen():
    view = table(
        {"hand": {"red": 4}}, {"hand": {"pink": 3, "black": 2}, "known_cards": {"pink": 3}}
    ).view()
    world, hands = Simulator(view, 0).world, []
    for _ in range(40):
        rollouts.deal(world, varied_styles())
        hands.append(world.players[rollouts.DEAL, 1]["hand"].copy())
    assert {hand.sum() for hand in hands} == {5}
    assert min(hand[cards.CARDS.index("pink")] for hand in hands) == 3
    assert len({hand.tobytes() for hand in hands}) > 10


def test_routes_give_a_ticket_away():
    theirs = {
        "routes": chain("Duluth", "Omaha", "Kansas City", "Oklahoma City", "Dallas", "Houston"),
        "tickets": USA.tickets[:2],
    }
    chances = ttr.likely_tickets(table({}, theirs).view())[1]
    assert chances[USA.ticket("Duluth", "Houston")] > 0.5 > chances[USA.ticket("Seattle", "NYC")]
    assert sum(chances.values()) == pytest.approx(2)


def test_a_last_turn_is_judged_exactly_and_the_review_finds_the_blunder():
    me = {"routes": chain("Denver", "Santa Fe"), "hand": {"red": 2}}
    me["tickets"] = (USA.ticket("Denver", "El Paso"),)
    view = table(me, {"routes": chain("Helena", "Salt Lake City")}, turns_left=1).view()
    winning = Claim(route("El Paso", "Santa Fe"), {"red": 2})
    best = ttr.advise(view, Limit(playouts=1500)).moves[0]
    assert (best.move, round(best.win_chance, 1)) == (winning, 1)
    assert best.margin == pytest.approx((2 + 2 + 4 + 10) - 4, abs=0.1)
    good, bad = finish(reviewing([(view, winning), (view, DrawCard())]))
    assert good.cost < 0.01
    assert (bad.best, round(bad.cost, 1), round(bad.win_chance, 1)) == (winning, 1, 0)


@pytest.mark.parametrize("threads", [1, 3])
def test_hints_stream_and_every_move_gets_a_chance(threads):
    view, reports = list(random_game(2, 3))[40].view(), []
    job = advising(view, Limit(playouts=2500), threads)
    with pytest.raises(StopIteration) as stop:
        while True:
            reports.append(next(job))
    counts = [report.rollouts for report in reports if isinstance(report, ttr.Advice)]
    advice = stop.value.value
    assert (counts[0], counts, advice.rollouts) == (0, sorted(counts), 2500)
    chances = [hint.win_chance for hint in advice.moves]
    assert chances == sorted(chances, reverse=True)
    assert 0 <= chances[-1] < chances[0] <= 1


def test_the_commands_simulate_and_repeat_under_a_seed(frontier):
    position = json.dumps(ttr.write_position(ttr.new_game(2, 1, EUROPE).view()))

    def advise(seed):
        return frontier(
            "ttr", "advise", "-", "--rollouts", 200, "--seed", seed, "--json", stdin=position
        ).json

    assert advise(1) == advise(1) != advise(2)
    assert advise(1)["rollouts"] == 200
    assert list(frontier("ttr", "bot", "--rollouts", 50, stdin=position).json) == ["keep"]


def test_a_move_that_is_far_better_than_the_planner_thought_gets_its_true_chance():
    view = table({"hand": {"red": 1}}, {}, turns_left=2).view()
    moves = [RankedMove(move, "", 0) for move in view.legal_moves()[:2]]
    tally = _Tally(view, moves, np.zeros(2))
    tally.add([0, 1], np.array([[-40, 25], [-35, 20], [-45, -10], [-30, 30]] * 25, float))
    best = tally.verdict().moves[0]
    assert (best.ranked, best.win_chance) == (moves[1], pytest.approx(0.75, abs=0.05))
