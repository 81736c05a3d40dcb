"""The kernels against the Python rules, and compiled against uncompiled."""

import random
from collections import Counter
from dataclasses import replace
from enum import IntEnum

import numpy as np
import pytest

from solvers import ttr
from solvers.errors import BadInput
from solvers.ttr import Keep, Phase, Ruleset
from solvers.ttr.engine import inputs, records
from solvers.ttr.engine.kernels import dealing, network, playouts, rules, scoring
from solvers.ttr.engine.record_types import plain
from solvers.ttr.engine.simulator import Option, Simulator, action_of, load_kernels
from solvers.ttr.engine.weights import SHIPPED_FILE, read_arrays, read_weights, write_weights
from solvers.ttr.engine.workspace import owners_of, plain_workspace_of, workspace_of
from solvers.ttr.rules import piles
from solvers.ttr.rules.board import shipped_maps
from solvers.ttr.rules.cards import CARDS
from solvers.ttr.rules.longest_path import longest_path
from tests.solvers.ttr.tables import TINY, USA, random_game
from tests.solvers.ttr.tables import table as state_with

EVERY_RULE_CHANGED = Ruleset(
    5, 5, 3, True, 4, 2, True, 3, 2, 4, 0, 15, 3, 4, True, False, False, True, 2, 3, 6
)
BOARDS = [
    *map(ttr.load_board, shipped_maps()),
    TINY,
    replace(ttr.load_board("europe"), name="variant", trains=30, rules=EVERY_RULE_CHANGED),
]


def counts(cards):
    return [Counter(cards)[card] for card in CARDS]


def as_the_rules_have_it(state):
    board, players = state.board, state.players
    view, numbers = state.view(), {ticket: n for n, ticket in enumerate(board.tickets)}
    return {
        "over": state.over,
        "turn": (state.seat, list(Phase).index(state.phase), state.turns_left or None),
        "piles": [counts(each) for each in (state.piles.deck, state.piles.discards, view.face_up)],
        "ticket deck": [numbers[ticket] for ticket in state.ticket_deck],
        "owners": [view.owners.get(route, -1) for route in board.routes],
        "stations": [view.station_owners.get(city, -1) for city in board.cities],
        "players": [
            (
                counts(player.hand),
                counts(player.known_cards),
                sum(player.hand.values()),
                view.trains_of(seat),
                longest_path(player.routes).trains,
                sorted(numbers[ticket] for ticket in player.tickets),
                [numbers[ticket] for ticket in player.offered],
                [route.number for route in view.routes_open_to(seat)],
            )
            for seat, player in enumerate(players)
        ],
    }


def as_the_kernels_have_it(board, game):
    return {
        "over": rules.is_over(board, game),
        "turn": (game.seat, game.phase, game.turns_left if game.turns_left > 0 else None),
        "piles": [game.deck, game.discards, game.face_up],
        "ticket deck": game.ticket_deck[: game.tickets_left],
        "owners": game.owner[: board.route_count],
        "stations": game.station_owner[: board.city_count],
        "players": [
            (
                game.hand[seat],
                game.known[seat],
                game.card_count[seat],
                game.trains[seat],
                game.longest_path[seat],
                sorted(game.tickets[seat][: game.ticket_count[seat]]),
                game.offer[seat][: game.offer_count[seat]],
                [route for route in range(board.route_count) if game.is_open[seat][route]],
            )
            for seat in range(board.player_count)
        ],
    }


def kernel_game(state):
    """Return the board, game and plan of a new game as plain Python, with nothing hidden."""
    workspace = workspace_of(state.view())
    game, numbers = plain(workspace.games[0]), {t: n for n, t in enumerate(state.board.tickets)}
    game.deck = counts(state.piles.deck)
    game.ticket_deck[: len(state.ticket_deck)] = [numbers[ticket] for ticket in state.ticket_deck]
    for seat, player in enumerate(state.players):
        game.hand[seat], game.offer_count[seat] = counts(player.hand), len(player.offered)
        game.offer[seat][: len(player.offered)] = [numbers[ticket] for ticket in player.offered]
    return plain(workspace.board), game, plain(workspace.plan)


@pytest.mark.parametrize(
    ("board", "players"),
    [
        pytest.param(board, players, id=f"{board.name}-{players}")
        for board in BOARDS
        for players in ((2, 3, 4, 5) if board.name == "usa" else (2, board.rules.most_players))
    ],
)
def test_the_kernels_follow_the_rules_move_by_move(board, players, monkeypatch):
    decks, shuffled = [], piles.shuffled
    monkeypatch.setattr(piles, "shuffled", lambda *a: decks.append(shuffled(*a)) or decks[-1])
    load_kernels()
    chance, state = random.Random(players), ttr.new_game(players, players, board)
    record, game, plan = kernel_game(state)
    while not state.over:
        view = state.view()
        options = [option.move for option in Simulator(view).options()]
        move = chance.choice(view.legal_moves()) if chance.random() < 0.3 else options[0]
        assert ttr.Pass() not in options or view.legal_moves() == [ttr.Pass()]
        decks[:] = [state.piles.deck]
        state = state.play(move)
        game.stacked = [CARDS.index(card) for deck in decks for card in deck][::-1]
        game.stacked_count = len(game.stacked)
        rules.play(record, game, plan, action_of(move, view))
        assert as_the_kernels_have_it(record, game) == as_the_rules_have_it(state), move
        if view.offered and isinstance(move, Keep) and state.phase is Phase.KEEP_TICKETS:
            assert (
                min(game.keep_at_least, game.offer_count[game.seat]) == state.view().keep_at_least
            )
    scoring.final_scores(record, game, plan)
    outcome = state.outcome()
    assert list(map(round, plan.totals[:players])) == [score.total for score in outcome.scores]
    shares = [scoring.result(record, plan, seat)[0] for seat in range(players)]
    assert shares == [(seat in outcome.winners) / len(outcome.winners) for seat in range(players)]


@pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.name)
def test_the_kernels_offer_only_legal_moves_and_agree_with_their_plain_selves(board):
    kernels = load_kernels()
    for state in list(random_game(3, 8, board))[:-1:19]:
        view, compiled = state.view(), Simulator(state.view())
        options, decision = compiled.options(), compiled._workspace.decision
        count = decision.action_count
        assert len(options) == count  # none had to be left out as illegal
        claims = {move.route[:3] for move in view.legal_moves() if isinstance(move, ttr.Claim)}
        assert {o.move.route[:3] for o in options if isinstance(o.move, ttr.Claim)} == claims
        workspace = plain_workspace_of(view)
        playouts.set_up(workspace, *owners_of(view))
        playouts.assess(workspace, records.POSITION, True)
        uncompiled = workspace.decision
        assert np.array(uncompiled.state_inputs) == pytest.approx(decision.state_inputs, abs=0.01)
        assert uncompiled.logits[:count] == pytest.approx(decision.logits[:count], abs=0.02)
    assert kernels.assess is not playouts.assess


class Assignments(list):
    """A list that notes the name of each input that is assigned."""

    def __init__(self, length):
        super().__init__([0] * length)
        self.names = []

    def __setitem__(self, index, value):
        if isinstance(index, IntEnum):  # clamping goes by number
            self.names.append(index.name)
        super().__setitem__(index, value)


def test_every_input_of_a_state_a_ticket_and_a_holding_is_assigned_once_by_its_name():
    view = state_with({"hand": {"red": 4}, "tickets": USA.tickets[3:5]}, {}).view()
    workspace = plain_workspace_of(view)
    board, (game,), ((analysis,), _), _, plan, decision = workspace
    state = decision.state_inputs = Assignments(inputs.STATE_INPUTS)
    ticket = analysis.ticket_inputs[0] = Assignments(inputs.TICKET_INPUTS)
    playouts.assess(workspace, records.POSITION, True)
    holding = Assignments(inputs.HOLDING_INPUTS)
    dealing.observe_holding(board, game, analysis, plan, holding, 0)
    assert sorted(state.names) == sorted(inputs.STATE_NAMES)
    assert sorted(ticket.names) == sorted(inputs.TICKET_NAMES)
    assert sorted(holding.names) == sorted(inputs.HOLDING_NAMES)


@pytest.mark.parametrize("count", [3, 8, 9])
def test_a_layer_takes_any_number_of_inputs(count):
    rng = np.random.default_rng(count)
    weights, values, outputs = rng.normal(size=(count + 1, 5)), rng.normal(size=count), np.zeros(5)
    network._layer(weights, values, outputs)
    assert outputs == pytest.approx(values @ weights[:-1] + weights[-1])


def test_weights_come_back_from_their_file(tmp_path):
    shipped = read_weights(SHIPPED_FILE)
    write_weights(tmp_path / "copy.npz", {name: shipped[name] for name in shipped.dtype.names})
    assert read_weights(tmp_path / "copy.npz") == shipped


@pytest.mark.parametrize(
    ("key", "change", "words"),
    [
        (
            "value_first.inputs",
            lambda names: names[[0, 2, 1, *range(3, len(names))]],
            "at 1 in the inputs of value_first, "
            "the weights have DOUBLES_CLOSE and the engine has IS_TWO_PLAYER",
        ),
        ("belief_first.inputs", lambda names: names[:-1], "nothing and the engine has LOG_PRIOR"),
        ("holding_first.inputs", lambda names: [*names, "NEW"], "NEW and the engine has nothing"),
        ("critic_first.inputs", lambda names: names[::-1], "have rival action: SLACK and"),
        ("policy_action.inputs", None, "have nothing and the engine has IS_CLAIM"),
        ("policy_linear.outputs", lambda names: names[1:], "at 0 in the outputs of policy_linear"),
        ("value_second", lambda rows: rows[:1], "value_second has the shape"),
        ("critic_output", None, "no layer critic_output"),
        ("version", lambda version: version + 1, "the weights' version is"),
        ("version", None, "the weights' version is none"),
    ],
)
def test_weights_that_do_not_fit_are_refused_with_the_first_difference(
    tmp_path, key, change, words
):
    stored = read_arrays(SHIPPED_FILE)
    old = stored.pop(key)
    if change:
        stored[key] = change(old)
    np.savez(tmp_path / "other.npz", **stored)
    with pytest.raises(BadInput, match=words):
        read_weights(tmp_path / "other.npz")


def test_a_deal_keeps_what_was_seen_and_deals_all_the_rest():
    theirs = {
        "hand": {"pink": 3, "black": 2},
        "known_cards": {"pink": 3},
        "tickets": USA.tickets[:3],
    }
    view = state_with(
        {"hand": {"red": 4}, "tickets": USA.tickets[3:5]}, theirs, ticket_deck=USA.tickets[5:]
    ).view()
    load_kernels()
    game, hands, held = Simulator(view), set(), Counter()
    for seeds in np.random.default_rng(0).integers(1, 2**31 - 1, (300, 1, records.STREAMS)):
        game.compare([Option(ttr.DrawCard())], seeds, 1)
        deal = game._workspace.games[records.DEAL]
        assert (deal.hand[1].sum(), deal.hand[1][CARDS.index("pink")] >= 3) == (5, True)
        cards = deal.hand.sum(0) + deal.deck + deal.discards + deal.face_up
        assert cards.tolist() == [12] * 8 + [14]
        tickets = [
            *deal.tickets[0][:2],
            *deal.tickets[1][:3],
            *deal.ticket_deck[: deal.tickets_left],
        ]
        assert sorted(tickets) == list(range(30))
        hands.add(deal.hand[1].tobytes())
        held.update(deal.tickets[1][:3].tolist())
    assert len(hands) > 20
    for ticket, chance in ttr.likely_tickets(view)[1].items():
        assert held[USA.tickets.index(ticket)] / 300 == pytest.approx(chance, abs=0.12)


def test_redrawing_makes_a_holding_likelier_by_just_its_odds(monkeypatch):
    view = state_with({}, {"hand": {"red": 1}, "tickets": USA.tickets[:1]}).view()
    workspace, wild, weights = workspace_of(view), records.WILD, []
    monkeypatch.setattr(dealing, "holding_odds", lambda *_: weights.pop())
    monkeypatch.setattr(
        dealing,
        "observe_holding",
        lambda _, game, *rest: weights.append(1 + 5 * game.hand[rest[-1]][wild]),
    )
    monkeypatch.setattr(dealing, "analyse_seat", lambda *_: 0)
    monkeypatch.setattr(dealing, "_deal_tickets", lambda *_: None)
    monkeypatch.setattr(dealing, "_shuffle_in", lambda game, _: setattr(game, "tickets_left", 30))
    held = []
    for seeds in np.random.default_rng(0).integers(1, 2**31 - 1, (150, records.STREAMS)):
        dealing.deal(workspace, seeds, 45)
        held.append(workspace.games[records.DEAL].hand[1][wild])
    unseen = workspace.games[records.POSITION].deck
    odds = 6 * unseen[wild] / (unseen.sum() - unseen[wild])
    assert np.mean(held) == pytest.approx(odds / (1 + odds), abs=0.1)


def test_a_move_that_is_put_off_is_made_on_the_next_turn():
    load_kernels()
    view = state_with({"hand": {"red": 4}, "tickets": USA.tickets[3:5]}, {}).view()
    game, seeds = Simulator(view), np.random.default_rng(0).integers(1, 2**31 - 1, (20, 7))
    claim = next(o.move for o in reversed(game.options()) if isinstance(o.move, ttr.Claim))
    draw = Option(ttr.DrawCard())
    claims = game.compare([draw, draw._replace(follow_up=claim)], seeds, 2).claims
    assert claims[:, view.seat, claim.route.number, 0].tolist() == [0, 20]


def test_a_long_playout_counts_only_the_seats_next_claim():
    load_kernels()
    view = state_with({"hand": {"locomotive": 12}, "tickets": USA.tickets[3:5]}, {}).view()
    game, seeds = Simulator(view), np.random.default_rng(0).integers(1, 2**31 - 1, (20, 7))
    claim = next(o.move for o in game.options() if isinstance(o.move, ttr.Claim))
    claims = game.compare([Option(ttr.DrawCard(), follow_up=claim)], seeds, 30).claims
    assert claims[0, view.seat, :, 0].sum() == 20
