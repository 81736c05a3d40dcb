"""The networks: small multilayer perceptrons, which `training/ttr` fits by self-play.

policy:  a logit for each action, from its features and the state's
value:   the chance of winning and the final lead, for the seat to move
critic:  the same in a playout, where the strongest opponent's hand and plan are known too
belief:  the odds that a seat holds a ticket, from what its routes show
holding: the odds that a seat's cards and tickets are real, and not dealt by the belief
"""

import math

from solvers.ttr.engine.records import ACTION_FEATURES, DECISION_FEATURES, STATE_FEATURES, Record

MARGIN_UNIT = 30.0  # points for each unit of the value's second output
LARGEST_INPUT = 250  # an own map's tickets can be worth far more than any that were seen


def _layer(weights: Record, inputs: Record, outputs: Record) -> None:
    """Each input adds its row. Four go together, which saves loads, stores and branches."""
    count, width = len(weights) - 1, len(weights[0])
    biases = weights[count]
    for column in range(width):
        outputs[column] = biases[column]
    for index in range(0, count, 4):
        a, b, c, d = inputs[index], inputs[index + 1], inputs[index + 2], inputs[index + 3]
        if (a != 0) | (b != 0) | (c != 0) | (d != 0):
            row_a, row_b = weights[index], weights[index + 1]
            row_c, row_d = weights[index + 2], weights[index + 3]
            for column in range(width):
                outputs[column] += (a * row_a[column] + b * row_b[column]) + (
                    c * row_c[column] + d * row_d[column]
                )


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
    logit, lead = _value_outputs(network, choice)
    return _sigmoid(logit), MARGIN_UNIT * lead


def _value_outputs(network: Record, choice: Record) -> tuple[float, float]:
    _hidden_layer(network.value_first, choice.state, choice.first)
    _hidden_layer(network.value_second, choice.first, choice.second)
    return _output(network.value, choice.second, 0), _output(network.value, choice.second, 1)


def _sigmoid(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2


def remember(game: Record, choice: Record) -> None:
    """Keep what the seat to move saw and chose."""
    latest = game.latest[game.seat]
    for column in range(STATE_FEATURES):
        latest[column] = choice.state[column]
    for column in range(ACTION_FEATURES):
        latest[STATE_FEATURES + column] = choice.features[choice.chosen][column]


def critic(network: Record, game: Record, choice: Record) -> tuple[float, float]:
    """It corrects the value, which cannot see, for one, how much a block has hurt."""
    for column in range(DECISION_FEATURES):
        choice.state[STATE_FEATURES + column] = game.latest[choice.leader][column]
    logit, lead = _value_outputs(network, choice)
    _hidden_layer(network.critic_first, choice.state, choice.first)
    _hidden_layer(network.critic_second, choice.first, choice.second)
    logit += _output(network.critic, choice.second, 0)
    return _sigmoid(logit), MARGIN_UNIT * (lead + _output(network.critic, choice.second, 1))


def ticket_odds(network: Record, choice: Record, clues: Record) -> float:
    _hidden_layer(network.belief_first, clues, choice.first)
    return _odds(_output(network.belief, choice.first, 0))


def plausibility(network: Record, choice: Record) -> float:
    _hidden_layer(network.holding_first, choice.state, choice.first)
    _hidden_layer(network.holding_second, choice.first, choice.second)
    return _odds(_output(network.holding, choice.second, 0))


def _odds(logit: float) -> float:
    return math.exp(max(-12.0, min(12.0, logit)))
