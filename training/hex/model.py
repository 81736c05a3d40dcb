"""The network of `solvers/hex/engine/weights.py` in PyTorch, and its losses."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn import functional

from solvers.hex.engine.weights import (
    BLOCKS_PER_POOLING,
    CHANNEL_COUNTS,
    MAX_ACTIVATION,
    PLANE_COUNT,
    TAP_STEPS,
    Floats,
)
from training.hex.gumbel import ILLEGAL

Tensor = Any  # PyTorch is optional, so the type checker does not read it
Parameters = dict[str, Tensor]

# Where the taps lie in a square kernel of 3 by 3. Its other two corners stay 0.
TAP_ROWS, TAP_COLUMNS = ([step + 1 for step in steps] for steps in zip(*TAP_STEPS, strict=True))
LOSS_NAMES = "policy", "soft_policy", "value", "move_values"
LOSS_WEIGHTS = 1.0, 1.0, 3.0, 1.5
_SOFT_TEMPERATURE = 4


class Outputs(NamedTuple):
    """The network's outputs, as logits. The last two are side tasks that only help it to learn."""

    policy: Tensor
    value: Tensor  # its hyperbolic tangent is the value
    soft_policy: Tensor  # KataGo's: a flatter policy, in which the order of the lesser moves counts
    move_values: Tensor  # the value after each move


def initial_weights(channels: int, blocks: int, rng: np.random.Generator) -> dict[str, Floats]:
    """Return random weights in the stored form, in which each block begins by doing nothing."""
    layers = 1 + 2 * blocks
    taps = len(TAP_STEPS)
    weights = {
        "layers": rng.normal(0, (2 / taps / channels) ** 0.5, (layers, taps, channels, channels)),
        "biases": np.zeros((layers, channels)),
        "pooling": np.zeros((blocks // BLOCKS_PER_POOLING, 2 * channels, channels)),
        "policy": rng.normal(0, 0.05, channels),
        "side_heads": np.zeros((2, channels)),
        "hidden": rng.normal(0, 0.08, (2 * channels, channels)),
        "hidden_bias": np.zeros(channels),
        "value": rng.normal(0, 0.03, channels),
    }
    weights["layers"][0] *= (channels / PLANE_COUNT) ** 0.5
    weights["layers"][0, :, PLANE_COUNT:] = weights["layers"][2::2] = 0
    return {name: array.astype(np.float32) for name, array in weights.items()}


def parameters_from(weights: Mapping[str, Floats], device: Any) -> Parameters:
    """Return stored weights as tensors. `layers` is then by layer, output, row, column, input."""
    parameters = {name: torch.tensor(array) for name, array in weights.items()}
    layers, channels = weights["biases"].shape
    kernels = torch.zeros(layers, channels, 3, 3, channels)
    kernels[:, :, TAP_ROWS, TAP_COLUMNS] = parameters["layers"].permute(0, 3, 1, 2)
    return {name: tensor.to(device) for name, tensor in (parameters | {"layers": kernels}).items()}


def weights_of(parameters: Parameters) -> dict[str, Floats]:
    """Return a copy of the parameters in the stored form."""
    tensors = {name: tensor.detach().cpu() for name, tensor in parameters.items()}
    tensors["layers"] = tensors["layers"][:, :, TAP_ROWS, TAP_COLUMNS].permute(0, 2, 3, 1)
    return {name: tensor.numpy().copy() for name, tensor in tensors.items()}


def _activate(sums: Tensor, bias: Tensor, skip: Tensor | None) -> Tensor:
    """Add the bias and any skip connection to a layer's sums, and apply the clipped ReLU.

    Compiled, this passes over a GPU's memory once instead of four times.
    """
    assert sums.shape[-1] in CHANNEL_COUNTS  # which lets the compiler treat it as a constant
    total = sums + bias if skip is None else sums + bias + skip
    return functional.hardtanh(total, 0, MAX_ACTIVATION)


class Network:
    """The forward pass, in one floating-point type. Its arrays are by spot, as the engine's are."""

    def __init__(self, parameters: Parameters, precision: Any, compiled: bool = False) -> None:
        self._parameters = parameters
        self._precision = precision
        self._activate = torch.compile(_activate, dynamic=True) if compiled else _activate

    def __call__(self, features: Tensor) -> Outputs:
        parameters = self._parameters
        size = round(features.shape[1] ** 0.5) - 2
        kernels = parameters["layers"].to(self._precision).unbind()
        biases = parameters["biases"].to(self._precision).unbind()

        def layer(index: int, source: Tensor, bias: Tensor, skip: Tensor | None = None) -> Tensor:
            kernel = kernels[index][..., : source.shape[-1]].contiguous().permute(0, 3, 1, 2)
            image = source.unflatten(1, (size, size)).permute(0, 3, 1, 2)
            sums = functional.conv2d(image, kernel, padding=1).permute(0, 2, 3, 1).flatten(1, 2)
            return self._activate(sums, bias, skip)

        cells = features.unflatten(1, (size + 2, size + 2))[:, 1:-1, 1:-1]
        trunk = layer(0, cells.to(self._precision).flatten(1, 2), biases[0])
        for block, index in enumerate(range(1, len(kernels), 2)):
            bias = biases[index]
            if (block + 1) % BLOCKS_PER_POOLING == 0:
                shift = _pooled(trunk) @ parameters["pooling"][block // BLOCKS_PER_POOLING]
                bias = (bias + shift).to(self._precision)[:, None]
            trunk = layer(index + 1, layer(index, trunk, bias), biases[index + 1], skip=trunk)

        hidden = (_pooled(trunk) @ parameters["hidden"] + parameters["hidden_bias"]).relu()
        value = hidden @ parameters["value"]
        heads = torch.cat([parameters["policy"][None], parameters["side_heads"]])
        planes = (trunk.float() @ heads.T).mT.unflatten(2, (size, size))
        policy, soft_policy, advantages = functional.pad(planes, (1, 1, 1, 1)).flatten(2).unbind(1)
        return Outputs(policy, value, soft_policy, value[:, None] + advantages)


def _pooled(trunk: Tensor) -> Tensor:
    """Return each channel's mean over the board, followed by each channel's maximum."""
    return torch.cat([trunk.mean(1), trunk.amax(1)], 1).float()


def losses(
    outputs: Outputs, value: Tensor, policy_weight: Tensor, policy: Tensor, move_values: Tensor
) -> Tensor:
    """Return the mean of each loss in `LOSS_NAMES`, against a batch's targets."""
    legal = policy > ILLEGAL / 2
    policy = policy.float()

    def policy_loss(logits: Tensor, temperature: float) -> Tensor:
        guess = logits.masked_fill(~legal, ILLEGAL).log_softmax(1)
        return -(policy_weight * ((policy / temperature).softmax(1) * guess).sum(1)).mean()

    def value_loss(logits: Tensor, target: Tensor) -> Tensor:
        chances = (target + 1) / 2
        return functional.binary_cross_entropy_with_logits(2 * logits, chances, reduction="none")

    tried = ~move_values.isnan()
    move_losses = value_loss(outputs.move_values, move_values.float().nan_to_num())
    return torch.stack(
        [
            policy_loss(outputs.policy, 1),
            policy_loss(outputs.soft_policy, _SOFT_TEMPERATURE),
            value_loss(outputs.value, value).mean(),
            (move_losses * tried).sum() / tried.sum(),
        ]
    )
