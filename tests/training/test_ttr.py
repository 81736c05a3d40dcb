"""Ticket to Ride's training: its self-play, its upgrade of weights, and its PyTorch models."""

import math
import os

import numpy as np
import pytest

from solvers import ttr
from solvers.ttr.engine.inputs import CHANCE_FIGURES, FIGURES, HOLDING_INPUTS, Figure, PlanInput
from solvers.ttr.engine.kernels import dealing, network
from solvers.ttr.engine.kernels.playouts import VALUE_CHANCE
from solvers.ttr.engine.records import DEAL, NOTHING, PLAY, POSITION, STREAMS
from solvers.ttr.engine.simulator import Option, Simulator, load_kernels
from solvers.ttr.engine.weights import LAYERS, SHIPPED_FILE, read_arrays, shipped_weights
from training.ttr import self_play
from training.ttr.self_play import (
    DEALT,
    REAL,
    League,
    Player,
    empty_experience,
    play_games,
    seating_of,
)
from training.ttr.upgrade import changed_inputs, upgraded


@pytest.fixture
def quick_self_play(monkeypatch):
    """Run the league's loop as plain Python around the compiled engine.

    Compiling the loop would compile the whole engine again. COMPILE_SELF_PLAY=1 asks for that.
    """
    if not os.environ.get("COMPILE_SELF_PLAY"):
        assess = load_kernels().assess
        monkeypatch.setattr(self_play, "play_all", self_play.play_all.py_func)
        monkeypatch.setattr(self_play, "decide", lambda space, _, every: assess(space, DEAL, every))
        monkeypatch.setattr(self_play, "_HOLDING_SHARE", 0.02)  # each takes two uncompiled plans


def test_the_league_plays_whole_games_and_records_each_seats_result(quick_self_play):
    seats = seating_of(Player(temperature=1), Player(habit="hoarder", temperature=1))
    never = np.full(3, -1.0)
    league = League(np.array([shipped_weights()]), np.stack([seats] * 3), never, 1.0, 0.1)
    experience = empty_experience(1000)
    results = play_games(ttr.load_board("usa"), league, experience, np.random.default_rng(1))
    samples, actions, holdings = experience.filled()
    assert results[..., [Figure.WIN, Figure.LEAD]].sum(axis=1).tolist() == [[1, 0]] * 3
    assert (results[:, 0, Figure.TICKETS] == results[:, 1, Figure.THEIR_TICKETS]).all()
    assert (samples["chosen"] < samples["action_count"]).all()
    assert samples["action_count"].sum() == len(actions)
    last = samples[samples["next"] == NOTHING]
    assert last[last["is_learner"]]["figures"].tolist() == results[:, 0].tolist()
    public = [PlanInput.TRAINS, PlanInput.CARDS, PlanInput.KNOWN_CARDS]
    assert (holdings[:, REAL, public] == holdings[:, DEALT, public]).all()
    assert (holdings[:, REAL] != holdings[:, DEALT]).any()


def test_older_weights_keep_each_input_by_its_name_and_start_a_new_one_at_zero():
    shipped = read_arrays(SHIPPED_FILE)
    older = dict(shipped)
    del older["holding_output"]
    # The ticket's first input did not exist yet, and the others were in the opposite order.
    rows, names = shipped["belief_first"], shipped["belief_first.inputs"]
    older["belief_first"] = np.vstack([rows[-2:0:-1], np.ones_like(rows[0]), rows[-1]])
    older["belief_first.inputs"] = np.array([*names[:0:-1], "GONE"])
    older["policy_linear"] = shipped["policy_linear"][:, ::-1]
    older["policy_linear.outputs"] = shipped["policy_linear.outputs"][::-1]
    layers = upgraded(older)
    assert changed_inputs(older) == ([names[0]], ["GONE"])
    assert LAYERS.keys() - layers.keys() == {"holding_output"}
    belief = layers.pop("belief_first")
    assert not belief[0].any() and (belief[1:] == rows[1:]).all()
    assert all((layer == shipped[name]).all() for name, layer in layers.items())


@pytest.fixture(scope="module")
def torch():
    return pytest.importorskip("torch")


@pytest.fixture(scope="module")
def model(torch):
    """The shipped weights, in a model that has standardised its inputs as in training."""
    from training.ttr.model import Model

    model = Model()
    torch.manual_seed(1)
    firsts = "critic_first", "policy_action", "belief_first", "holding_first"
    model.standardise(*(1 + 3 * torch.randn(20, LAYERS[name].inputs) for name in firsts))
    model.load_arrays(read_arrays(SHIPPED_FILE))
    return model.requires_grad_(False)


@pytest.fixture(scope="module")
def playouts():
    """Workspaces from games on three boards, each with the results of its last playout."""
    load_kernels()
    found = []
    for seed, (board, players) in enumerate([("usa", 2), ("europe", 3), ("nordic", 2)]):
        state = ttr.new_game(players, seed, board)
        for _ in range(3):
            simulator = Simulator(state.view())
            seeds = np.arange(1, STREAMS + 1)[None]
            results = simulator.compare([Option(simulator.options()[0].move)], seeds, 2).results
            found.append((simulator._workspace, results[0, 0]))
            for _ in range(27):
                state = state.play(ttr.choose_move(state.view()))
    return found


def test_the_policy_in_pytorch_agrees_with_its_kernel(torch, model, playouts):
    for workspace, _ in playouts:
        decision = workspace.decision
        count = decision.action_count
        states = torch.tensor(decision.state_inputs)[None]
        actions = torch.tensor(decision.action_inputs[:count])
        logits = model.logits(states, actions, torch.zeros(count, dtype=torch.long))
        assert count > 1
        assert logits.numpy() == pytest.approx(decision.logits[:count], abs=1e-3)


def test_the_value_and_the_critic_in_pytorch_agree_with_their_kernels(torch, model, playouts):
    for workspace, result in playouts:
        assert workspace.games[PLAY].turns_left == NOTHING  # so the networks judged the playout
        inputs = torch.tensor(workspace.decision.state_inputs)
        value = model.run("value", inputs)
        critic = value + model.run("critic", inputs)
        figures = network.POINTS_UNIT * critic
        figures[list(CHANCE_FIGURES)] = critic[list(CHANCE_FIGURES)].sigmoid()
        value_lead = load_kernels().evaluate(workspace)[1]
        assert figures[Figure.WIN] == pytest.approx(result[Figure.WIN], abs=1e-4)
        assert figures.tolist() == pytest.approx(result[:FIGURES].tolist(), abs=3e-3)
        assert value[Figure.WIN].sigmoid() == pytest.approx(result[VALUE_CHANCE], abs=1e-4)
        assert network.POINTS_UNIT * value[Figure.LEAD] == pytest.approx(value_lead, abs=3e-3)


def test_the_belief_in_pytorch_agrees_with_its_kernel(torch, model, playouts):
    for workspace, _ in playouts:
        analysis, count = workspace.analyses[1][0], workspace.board.ticket_count
        inputs = analysis.ticket_inputs[:count]
        logits = model.run("belief", torch.tensor(inputs))[:, 0].numpy()
        logits = logits.clip(-network.LARGEST_LOGIT, network.LARGEST_LOGIT)
        first = network.ticket_odds(workspace.weights, workspace.decision, inputs[0])
        assert logits[0] == pytest.approx(math.log(first), abs=1e-3)
        # The compiled kernel has since multiplied all the odds by one factor.
        log_odds = np.log(analysis.odds[:count])
        assert logits - logits[0] == pytest.approx(log_odds - log_odds[0], abs=1e-3)


def test_the_holding_network_in_pytorch_agrees_with_its_kernel(torch, model, playouts):
    for workspace, _ in playouts:
        board, games, analyses, weights, plan, decision = workspace
        decision = decision.copy()  # the other tests read the original
        seat = (games[POSITION].seat + 1) % board.player_count
        inputs = decision.state_inputs
        dealing.observe_holding(board, games[PLAY], analyses[seat][0], plan, inputs, seat)
        logit = model.run("holding", torch.tensor(inputs[:HOLDING_INPUTS])).item()
        assert logit == pytest.approx(math.log(network.holding_odds(weights, decision)), abs=1e-3)
