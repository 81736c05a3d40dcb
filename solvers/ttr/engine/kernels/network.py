"""The networks: small multilayer perceptrons, which `training/ttr` fits by self-play.

policy:  a logit for each action, from its inputs and the state's
value:   the chance of winning, the final lead and the other `Figure`s, for the seat to move
critic:  a correction to the value in a playout, where the rival's hand and plan are known too
belief:  the odds that a seat holds a ticket, from what its routes show
holding: the odds that a seat's hidden cards and tickets are real, and were not dealt by the belief

A record's array has its shape in its type, so Numba would compile `_layer` again for each shape.
Passing `array[:]`, or a row of a matrix, gives it a plain array and one compile.
"""

import math

from solvers.ttr.engine.inputs import (
    ACTION_INPUTS,
    CHANCE_FIGURES,
    DECISION_INPUTS,
    FIGURES,
    LARGEST_INPUT,
    STATE_INPUTS,
    Figure,
)
from solvers.ttr.engine.record_types import Matrix, Vector
from solvers.ttr.engine.records import Decision, GameData
from solvers.ttr.engine.weights import Weights

POINTS_UNIT = 30.0  # the points that one unit of an output stands for. A chance is a logit.
LARGEST_LOGIT = 12.0  # of the belief and holding networks


def clamp_inputs(inputs: Vector[float], count: int) -> None:
    """Limit the first `count` inputs to `LARGEST_INPUT`, either way from 0."""
    for index in range(count):
        if abs(inputs[index]) > LARGEST_INPUT:
            inputs[index] = math.copysign(LARGEST_INPUT, inputs[index])


def _layer(weights: Matrix[float], inputs: Vector[float], outputs: Vector[float]) -> None:
    """Set the outputs of a linear layer: its biases, plus each input times its row of weights."""
    count, width = len(weights) - 1, len(weights[0])
    biases = weights[count]
    for column in range(width):
        outputs[column] = biases[column]
    # Taking four inputs at a time saves loads, stores and branches. Counting the groups compiles to
    # faster code than a range with a step of 4.
    groups = count // 4
    for group in range(groups):
        index = 4 * group
        a, b, c, d = inputs[index], inputs[index + 1], inputs[index + 2], inputs[index + 3]
        if (a != 0) | (b != 0) | (c != 0) | (d != 0):
            row_a, row_b = weights[index], weights[index + 1]
            row_c, row_d = weights[index + 2], weights[index + 3]
            for column in range(width):
                first_pair = a * row_a[column] + b * row_b[column]
                outputs[column] += first_pair + (c * row_c[column] + d * row_d[column])
    for index in range(4 * groups, count):
        a, row_a = inputs[index], weights[index]
        for column in range(width):
            outputs[column] += a * row_a[column]


def _relu_layer(weights: Matrix[float], inputs: Vector[float], outputs: Vector[float]) -> None:
    """Set the outputs of a linear layer, with those below 0 raised to 0."""
    _layer(weights, inputs, outputs)
    for column in range(len(weights[0])):
        if outputs[column] < 0:
            outputs[column] = 0


def _output(weights: Matrix[float], inputs: Vector[float], column: int) -> float:
    """Return one output of a linear layer."""
    total = weights[len(weights) - 1][column]
    for index in range(len(weights) - 1):
        total += inputs[index] * weights[index][column]
    return float(total)


def rate_actions(weights: Weights, decision: Decision) -> int:
    """Fill `decision.logits` from the policy, and return the index of the best action.

    A logit is the sum of two scores of the action's inputs: a linear one whose coefficients come
    from the state, and a deeper one to which the state gives a context.
    """
    first, second = decision.activations[0], decision.activations[1]
    trunk = decision.activations[2]
    context = decision.activations[3]
    coefficients = decision.activations[4]
    _relu_layer(weights.policy_trunk[:], decision.state_inputs[:], trunk)
    _layer(weights.policy_context[:], trunk, context)
    _layer(weights.policy_linear[:], trunk, coefficients)
    best = 0
    for action in range(decision.action_count):
        inputs = decision.action_inputs[action]
        _layer(weights.policy_action[:], inputs, first)
        for column in range(len(weights.policy_action[0])):
            first[column] = max(first[column] + context[column], 0)
        _relu_layer(weights.policy_hidden[:], first, second)
        logit = _output(weights.policy_output[:], second, 0)
        for column in range(ACTION_INPUTS):
            logit += coefficients[column] * inputs[column]
        decision.logits[action] = logit
        if logit > decision.logits[best]:
            best = action
    return best


def value(weights: Weights, decision: Decision) -> tuple[float, float]:
    """Return the value network's chance of winning and final lead, for the seat to move."""
    outputs = decision.activations[2]
    _run_value(weights, decision, outputs)
    return _sigmoid(outputs[Figure.WIN]), POINTS_UNIT * outputs[Figure.LEAD]


def _run_value(weights: Weights, decision: Decision, outputs: Vector[float]) -> None:
    """Set the value network's raw output for each `Figure`."""
    first, second = decision.activations[0], decision.activations[1]
    _relu_layer(weights.value_first[:], decision.state_inputs[:], first)
    _relu_layer(weights.value_second[:], first, second)
    _layer(weights.value_output[:], second, outputs)


def _sigmoid(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2


def remember_decision(game: GameData, decision: Decision) -> None:
    """Keep the inputs that the seat to move saw, and those of its chosen action, for the critic."""
    kept = game.last_decision[game.seat]
    for column in range(STATE_INPUTS):
        kept[column] = decision.state_inputs[column]
    for column in range(ACTION_INPUTS):
        kept[STATE_INPUTS + column] = decision.action_inputs[decision.chosen][column]


def add_critic_inputs(game: GameData, decision: Decision) -> None:
    """Append the rival's last decision to the state's inputs."""
    for column in range(DECISION_INPUTS):
        decision.state_inputs[STATE_INPUTS + column] = game.last_decision[decision.rival][column]


def foresee(weights: Weights, game: GameData, decision: Decision, figures: Vector[float]) -> float:
    """Set every `Figure` as the critic corrects the value, and return the value's own chance.

    The critic knows the rival's plan, so it can see how much a block has hurt.
    """
    add_critic_inputs(game, decision)
    first, second = decision.activations[0], decision.activations[1]
    outputs, corrections = decision.activations[2], decision.activations[3]
    _run_value(weights, decision, outputs)
    _relu_layer(weights.critic_first[:], decision.state_inputs[:], first)
    _relu_layer(weights.critic_second[:], first, second)
    _layer(weights.critic_output[:], second, corrections)
    for figure in range(FIGURES):
        output = float(outputs[figure] + corrections[figure])
        figures[figure] = _sigmoid(output) if figure in CHANCE_FIGURES else POINTS_UNIT * output
    return _sigmoid(outputs[Figure.WIN])


def ticket_odds(weights: Weights, decision: Decision, inputs: Vector[float]) -> float:
    """Return the belief network's odds that a seat holds the ticket with these inputs."""
    first = decision.activations[0]
    _relu_layer(weights.belief_first[:], inputs, first)
    return _odds(_output(weights.belief_output[:], first, 0))


def holding_odds(weights: Weights, decision: Decision) -> float:
    """Return the odds that the holding last given to `observe_holding` is a real player's."""
    first, second = decision.activations[0], decision.activations[1]
    _relu_layer(weights.holding_first[:], decision.state_inputs[:], first)
    _relu_layer(weights.holding_second[:], first, second)
    return _odds(_output(weights.holding_output[:], second, 0))


def _odds(logit: float) -> float:
    return math.exp(max(-LARGEST_LOGIT, min(LARGEST_LOGIT, logit)))
