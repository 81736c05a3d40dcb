"""The three networks: small multilayer perceptrons, which `training/ttr` fits by self-play.

policy: a logit for each action, from its features and the state's
value:  the chance of winning and the final lead, for the seat to move
belief: the odds that a seat holds a ticket, from what its routes show
"""

import math

from solvers.ttr.engine.records import ACTION_FEATURES, Record

MARGIN_UNIT = 30.0  # points for each unit of the value's second output
LARGEST_INPUT = 250  # an own map's tickets can be worth far more than any that were seen


def _layer(weights: Record, inputs: Record, outputs: Record) -> None:
    """Most inputs are 0, so each of the others adds its row."""
    count, width = len(weights) - 1, len(weights[0])
    biases = weights[count]
    for column in range(width):
        outputs[column] = biases[column]
    for index in range(count):
        factor = inputs[index]
        if factor != 0:
            row = weights[index]
            for column in range(width):
                outputs[column] += factor * row[column]


def _hidden_layer(weights: Record, inputs: Record, outputs: Record) -> None:
    _layer(weights, inputs, outputs)
    for column in range(len(weights[0])):
        if outputs[column] < 0:
            outputs[column] = 0


def _output(weights: Record, inputs: Record, column: int) -> float:
    total = weights[len(weights) - 1][column]
    for index in range(len(weights) - 1):
        total += inputs[index] * weights[index][column]
    return float(total)


def rate_actions(network: Record, choice: Record) -> int:
    """Fill `choice.logits`, and return the best action's place.

    The state sets the weights of a linear score, its `taste`, and the context of a deeper one.
    """
    _hidden_layer(network.trunk, choice.state, choice.trunk)
    _layer(network.context, choice.trunk, choice.context)
    _layer(network.taste, choice.trunk, choice.taste)
    best = 0
    for action in range(choice.count):
        features = choice.features[action]
        _layer(network.action, features, choice.first)
        for column in range(len(network.action[0])):
            choice.first[column] = max(choice.first[column] + choice.context[column], 0)
        _hidden_layer(network.mixing, choice.first, choice.second)
        logit = _output(network.logit, choice.second, 0)
        for column in range(ACTION_FEATURES):
            logit += choice.taste[column] * features[column]
        choice.logits[action] = logit
        best = action if logit > choice.logits[best] else best
    return best


def value(network: Record, choice: Record) -> tuple[float, float]:
    _hidden_layer(network.value_first, choice.state, choice.first)
    _hidden_layer(network.value_second, choice.first, choice.second)
    chance = (1 + math.tanh(_output(network.value, choice.second, 0) / 2)) / 2
    return chance, MARGIN_UNIT * _output(network.value, choice.second, 1)


def ticket_odds(network: Record, choice: Record, clues: Record) -> float:
    _hidden_layer(network.belief_first, clues, choice.first)
    return math.exp(max(-12.0, min(12.0, _output(network.belief, choice.first, 0))))
